//! The `by-turn` kind: how a turn measure changes as the game goes on, with a line for each
//! variant, side or zone.

use super::trends::{self, Apart, Line};
use super::view::{View, file_name};
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{Change, Drift, Fact};
use crate::records::{CaseResult, Figure};
use crate::report::plots::Plot;
use crate::report::plots::lines::Lines;
use crate::report::wording::way;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::ChartKind;
use std::sync::Arc;

/// Turns that few games reach would take over the chart and its title.
fn usual_turns(case: &CaseResult) -> usize {
    const FEWEST_GAMES: f64 = 0.05;
    let lengths = case
        .of_side(Role::Length)
        .map(|length| &length.distribution);
    let last = lengths.and_then(|rows| rows.iter().rfind(|row| row.at_least >= Some(FEWEST_GAMES)));
    last.and_then(|row| row.outcome.number())
        .map_or(usize::MAX, |turn| turn as usize)
}

/// The measures have one unit.
pub fn chart(view: &View, cases: &[&CaseResult], measures: &[&Arc<Measure>]) -> Option<Candidate> {
    let writer = &view.writer;
    let drawn_turns = |case: &&CaseResult| {
        let results = measures.iter().filter_map(|m| case.find(&m.name));
        results
            .map(|result| result.by_turn.len().min(usual_turns(case)))
            .max()
    };
    let turns = cases.iter().filter_map(drawn_turns).max()?;
    let (mut lines, mut drifts) = (Vec::new(), Vec::new());
    for case in cases {
        for (&measure, result) in measures
            .iter()
            .filter_map(|m| Some((m, case.find(&m.name)?)))
        {
            let mut result = result.clone();
            result.by_turn.truncate(usual_turns(case));
            if result.by_turn.iter().any(|figure| figure.value().is_some()) {
                let mut figures = result.by_turn.clone();
                figures.resize(turns, Figure::default());
                lines.push(Line {
                    case: case.name.clone(),
                    measure,
                    figures,
                });
                drifts.push((Drift::of(&result), result.figure));
            }
        }
    }
    let size = |line: usize| drifts[line].0.map_or(0.0, |drift| drift.size);
    let focus = (0..lines.len())
        .rev()
        .max_by(|&a, &b| size(a).total_cmp(&size(b)))?;
    let (line, (drift, mean), apart) = (&lines[focus], drifts[focus], Apart::of(&lines));
    let fact = |figure| Fact {
        case: line.case.clone(),
        measure: line.measure.clone(),
        figure,
    };
    let whose = [
        apart.by_side.then(|| writer.for_side(&line.case.side)),
        apart.by_variant.then(|| writer.with(&line.case)),
    ];
    let whose: String = whose.into_iter().flatten().collect();
    let (finding, called_out) = match drift.filter(|drift| drift.size > 0.0) {
        Some(Drift { turn, .. }) => {
            let change = Change {
                from: fact(line.figures[0]),
                to: fact(line.figures[turn]),
            };
            let way = way(&change);
            let [first, last] = writer.amounts(&change, trends::decimals(&lines));
            (
                format!(
                    "{way} from {first} on turn 1 to {last} on turn {}{whose}",
                    turn + 1
                ),
                vec![(focus, 0), (focus, turn)],
            )
        }
        None => {
            let steady = match (drift, mean.is_simulated()) {
                (Some(_), _) => "over the whole game",
                (None, true) => "with no clear change through the game",
                (None, false) => "all game long",
            };
            (
                format!("{}{whose}, {steady}", writer.stated(&fact(mean), 0)),
                Vec::new(),
            )
        }
    };

    let what = match line.measure.kind {
        MeasureKind::Chance => "Chance",
        MeasureKind::Share if line.measure.is_percentage => "Share",
        _ => "Average",
    };
    let plot = Lines {
        axis: "Turn".into(),
        steps: (1..=turns)
            .map(|turn| (turn as f64, turn.to_string()))
            .collect(),
        ..trends::plot(view, &lines, &called_out, &[])
    };
    let drawn = lines.iter().flat_map(
        |Line {
             case,
             measure,
             figures,
         }| {
            figures.iter().map(|&figure| Drawn {
                measure,
                figure,
                side: &case.side,
                turns: case.turns,
            })
        },
    );
    let chart = view.chart(Draft {
        kind: Some(ChartKind::ByTurn),
        name: format!("by turn {}", file_name(measures)),
        title: format!("{}: {finding}", writer.label(line.measure)),
        subtitle: format!(
            "{what} on each turn of the game{}.",
            apart.shared(view, &line.case)
        ),
        plot: Plot::Lines(plot),
        drawn: drawn.collect(),
    });
    let can_end = cases.iter().any(|case| case.name.turns.fixed().is_none());
    let survivors =
        can_end.then(|| "Each turn's figure is of the games that last that long.".into());
    Some(
        chart
            .varying(drift.is_some_and(|drift| drift.is_visible))
            .noting(survivors),
    )
}
