//! Made-up best play.

use super::samples::{exact, measure, result};
use crate::records::{Aim, CaseResult, Choice, Findings, Habit, Play, Player, Situation};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind, Role};
use std::sync::Arc;

/// Gives a case a goal, and its figures when played well and at random.
pub fn play(
    case: &mut CaseResult,
    goal: &Measure,
    wants_highest: bool,
    [best, at_random]: [f64; 2],
) {
    for (name, label, role, value) in [
        ("at_random", "Choosing at random", Role::AtRandom, at_random),
        (
            "control",
            "What the choices are worth",
            Role::Control,
            (best - at_random).abs(),
        ),
    ] {
        let measure = Measure {
            role,
            per: Per::Game,
            is_percentage: goal.is_percentage,
            ..measure(name, label, MeasureKind::Share, None)
        };
        case.measures.push(result(measure, exact(value)));
    }
    case.play = Some(Play {
        aim: Aim {
            measure: Some(Arc::new(goal.clone())),
            wants_highest,
        },
        best: exact(best),
        is_opposed: false,
        choices: Vec::new(),
        habit: None,
    });
}

/// Gives a case that has a goal one choice, in which all the text is `text`.
pub fn choose(case: &mut CaseResult, text: &str) {
    let situation = |number: usize| Situation {
        values: vec![number.to_string()],
        per_game: 1.0 / (number + 1) as f64,
        best: vec![text.into()],
        next_best: Some(("-1".into(), 0.25)),
    };
    let play = case.play.as_mut().unwrap();
    play.choices.push(Choice {
        step: text.into(),
        variable: text.into(),
        statement: text.into(),
        matters: true,
        values: vec![text.into()],
        situations: (0..7).map(situation).collect(),
        left_out: (3, 0.125),
        rule_of_thumb: vec![text.into()],
        needs_long_quotes: false,
        own_copy: None,
        occurrence: None,
    });
    play.habit = Some(Habit {
        figure: play.best.exact.unwrap(),
        keeps: 0.769,
    });
}

/// The findings, with a player for each case that has a goal.
pub fn with_players(mut findings: Findings) -> Findings {
    let player = |case: &CaseResult| {
        let aim = Some(case.play.as_ref()?.aim.clone());
        Some(Player {
            case: case.name.clone(),
            chooses: true,
            aim,
        })
    };
    findings.players = findings.cases.iter().filter_map(player).collect();
    findings
}
