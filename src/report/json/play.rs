//! How the choices are made, what they are worth and their rules of thumb, as JSON.

use super::conclusions::case;
use super::{goal, joined};
use crate::conclusions::Worth;
use crate::records::{Aim, CaseResult, Choice, Findings, Player};
use serde_json::{Value, json};

/// `None` for a side that plays to win.
fn written(aim: &Aim) -> Option<String> {
    Some(goal(&aim.measure.as_ref()?.name, aim.wants_highest))
}

/// One for each case that has a `choose`.
pub fn players(findings: &Findings) -> Value {
    let player = |Player {
                      case: name, aim, ..
                  }: &Player| {
        let plays = if aim.is_some() { "best" } else { "random" };
        let goal = aim.as_ref().and_then(written);
        joined([
            case(findings, name),
            json!({ "plays": plays, "goal": goal }),
        ])
    };
    let choosers = findings.players.iter().filter(|player| player.chooses);
    choosers.map(player).collect()
}

/// One for each case that has `control`.
pub fn best_play(findings: &Findings) -> Value {
    let choice = |choice: &Choice| {
        json!({
            "step": choice.step,
            "choice": choice.variable,
            "statement": choice.statement,
            "occurrence": choice.occurrence,
            "matters": choice.matters,
            "rule_of_thumb": choice.rule_of_thumb,
        })
    };
    let of_case = |result: &CaseResult| {
        let (play, worth) = (result.play.as_ref()?, Worth::of(result)?);
        let habit = play
            .habit
            .map(|it| json!({ "figure": it.figure, "keeps": it.keeps }));
        let figures = json!({
            "goal": written(&play.aim),
            "best": worth.best.value(),
            "at_random": worth.at_random.value(),
            "control": worth.control.value(),
            "opposed": play.is_opposed,
            "habit": habit,
            "choices": play.choices.iter().map(choice).collect::<Value>(),
        });
        Some(joined([case(findings, &result.name), figures]))
    };
    findings.cases.iter().filter_map(of_case).collect()
}
