//! Notes how each case of a study makes its choices, and keeps different goals apart.

use crate::conclusions::tuning::Tuning;
use crate::records::{Aim, CaseName, Caveat, Findings, Player, same_name};
use crate::rules::Rulebook;
use crate::scenario::{Case, Mistake};
use crate::study::Subject;
use std::sync::Arc;

/// The subjects are those of the findings' scenarios.
pub fn note(findings: &mut Findings, subjects: &[Subject]) {
    let scenarios = findings.scenarios.iter().zip(subjects).enumerate();
    // Any other file is spared being compiled again.
    let choosing = scenarios.filter(|(_, (run, _))| may_choose(&run.text));
    let players =
        choosing.filter_map(|(index, (_, subject))| of_scenario(findings, index, subject));
    findings.players = players.flatten().collect();

    let of_sweeps = findings.sweeps.iter().flat_map(|sweep| sweep.measures());
    let mut measures = findings.measures().into_iter().chain(of_sweeps);
    if measures.any(|measure| findings.mixes_goals(measure)) {
        findings.caveats.push(Caveat::GoalsDiffer);
    }
}

fn of_scenario(findings: &Findings, scenario: usize, subject: &Subject) -> Option<Vec<Player>> {
    let Subject { file, changes, .. } = subject;
    let sides: Vec<Option<usize>> = match file.sides().len() {
        0 => vec![None],
        count => (0..count).map(Some).collect(),
    };
    let every = (0..file.variants().len())
        .flat_map(|variant| sides.iter().map(move |&side| (variant, side)));
    let written = every
        .clone()
        .map(|(variant, side)| file.case(variant, side, &[]).ok());
    let written: Vec<Case> = written.collect::<Option<_>>()?;
    let rulebook = Rulebook::of_file(file, &written, changes).ok()?;

    let (variants, reported) = (findings.variants(), findings.sides());
    let player = |((variant, side), written): ((usize, Option<usize>), &Case)| {
        let name = side.map(|side| file.sides()[side].clone());
        let is_reported = |name: &String| reported.iter().any(|side| same_name(side, name));
        let counts = file.is_battle() || name.as_ref().is_none_or(is_reported);
        if !counts || !variants.contains(&(scenario, variant)) {
            return None;
        }
        let case = file.case(variant, side, changes).ok()?;
        // A sweep's cells may pass `[checks]` that the case itself fails.
        let program = rulebook
            .lower_together(&case)
            .or_else(|_| rulebook.lower_together(written))
            .ok()?;
        let (chooses, aim) = if case.player.plays_best {
            let play = program.play.as_ref()?;
            let player = play.players[case.place()].as_ref()?;
            let aim = Aim {
                measure: player.goal.clone().map(Arc::new),
                wants_highest: player.wants_highest,
            };
            (
                play.choices
                    .iter()
                    .any(|choice| choice.side == case.place()),
                Some(aim),
            )
        } else {
            (true, None)
        };
        let case = CaseName {
            scenario,
            variant,
            side: name,
            setting: Vec::new(),
            turns: program.length,
        };
        Some(Player { case, chooses, aim })
    };
    Some(every.zip(&written).filter_map(player).collect())
}

/// Fails if a wish would rank the figures of one goal against those of another.
pub fn check_wishes(findings: &Findings, tuning: &Tuning) -> Result<(), Mistake> {
    for wish in &tuning.goals {
        if let Some(measure) = wish.measures().iter().find(|m| findings.mixes_goals(m)) {
            let problem = format!(
                "in the wish `{}`, `{}` is about a different goal from one case to another",
                wish.text, measure.name
            );
            return Err(Mistake::new(problem).advise(
                "pick the cases of one goal with --variant or --side, or give them one with \
                 --set \"player.goal=...\"",
            ));
        }
    }
    Ok(())
}

/// False for the text of a scenario that surely has no `choose`.
pub fn may_choose(text: &str) -> bool {
    let text = text.to_lowercase();
    text.split("choose")
        .skip(1)
        .any(|after| after.trim_start().starts_with('('))
}
