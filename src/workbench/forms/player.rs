//! The fields of `[player]`, and the measures that are worth offering as a goal.

use std::sync::Arc;

use super::model::{Control, Field, Value};
use crate::rules::{Endings, Measure, MeasureKind, Program, Role, Rulebook};
use crate::scenario::{Case, Change, key_of};
use crate::workbench::view::{View, all_cases, path};

/// A longer menu is no help.
const MOST_MEASURES: usize = 200;
/// Each side that is asked must be compiled.
const MOST_SIDES: usize = 16;

/// None if the rule leaves nothing to a player, and states none.
pub fn fields(view: &View) -> Vec<Field> {
    let cases = all_cases(&view.file);
    let endings = Endings::of_cases(&cases);
    if !endings.chooses && view.rules.get("player").is_none() {
        return Vec::new();
    }
    let field = |key: &str, usual: &str, control, label: &str, about: &str| {
        let path = path(&["player", key]);
        let stated = view.rules.get("player").and_then(|player| player.text(key));
        Field {
            value: Value {
                overridden: view.overrides(&path),
                value: stated.unwrap_or_else(|| usual.to_owned()),
                path,
                control,
            },
            label: label.to_owned(),
            about: Some(about.to_owned()),
        }
    };
    let can_be_unstated = view.beneath.at(&path(&["player", "goal"])).is_none();
    let goal = Control::Goal {
        measures: goals(view, &cases).unwrap_or_else(|| own_measures(view)),
        unstated: can_be_unstated.then_some(if endings.wins { "to win" } else { "none" }),
    };
    let words = path(&["best", "random"]);
    let mut plays = field(
        "plays",
        "best",
        Control::Choice { words },
        "Plays",
        "At random, each option is as likely as the next.",
    );
    plays.value.value = key_of(&plays.value.value);
    let about = "What the player tries for, wherever the rule says choose.";
    vec![field("goal", "", goal, "Goal", about), plays]
}

/// The measures that suit every side in view. `None` if the rule has a mistake.
fn goals(view: &View, cases: &[Arc<Case>]) -> Option<Vec<String>> {
    // The present goal may be missing or wrong, so one that suits any rule stands in for it.
    let stand_in = ["player.plays=random", "player.goal=highest total_used"].map(Change::parse);
    let stand_in: Vec<_> = stand_in.into_iter().collect::<Result<_, _>>().ok()?;
    let rulebook = Rulebook::of_file(&view.file, cases, &[]).ok()?;
    let sides = view.sides_in_view().into_iter().take(MOST_SIDES);
    let programs = sides.map(|side| {
        let case = view.file.case(view.variant, side, &stand_in).ok()?;
        rulebook.lower(&case).ok()
    });
    let programs: Vec<Program> = programs.collect::<Option<_>>()?;
    let suits_all = |measure: &&Measure| {
        programs.iter().all(|program| {
            let mut own = program.measures.iter();
            own.any(|own| own.name == measure.name && suits(own, program))
        })
    };
    let measures = programs.first()?.measures.iter().filter(suits_all);
    let mut measures: Vec<_> = measures.take(MOST_MEASURES).collect();
    measures.sort_by_key(|measure| (measure.is_built_in(), measure.role != Role::Length));
    let names = measures.into_iter().map(|measure| measure.name.clone());
    Some(names.collect())
}

fn suits(measure: &Measure, program: &Program) -> bool {
    // A result can be a goal, but one for each zone and word would swamp the menu.
    let is_offered = measure.role != Role::Idle && !matches!(measure.kind, MeasureKind::Result(_));
    is_offered && measure.unfit_as_goal(program.length).is_none()
}

fn own_measures(view: &View) -> Vec<String> {
    let own = view.rules.section("measures").into_iter();
    let names = own.map(|(name, _)| name).take(MOST_MEASURES);
    names.chain(["total_used".to_owned()]).collect()
}
