//! The `by-turn` kind: how a turn measure changes as the game goes on, with a line for each variant or zone.

use super::distribution::name_of;
use super::trends::{self, Trend};
use super::{Candidate, glossary};
use crate::report::cases::{self, Cases};
use crate::report::drawing::Hue;
use crate::report::plots::lines::Lines;
use crate::report::plots::{Heading, Plot};
use crate::report::reading::{self, Method};
use crate::report::wording::{self, capitalised};
use crate::rules::Measure;
use crate::study::records::{CaseResult, Figure, MeasureResult};

/// Whether a measure's line would look anything but level.
pub fn changes_visibly(result: &MeasureResult) -> bool {
    let values = || result.by_turn.iter().filter_map(Figure::value);
    let (low, high) = (
        values().fold(f64::MAX, f64::min),
        values().fold(f64::MIN, f64::max),
    );
    result.changes_by_turn && high - low > 0.03 * high.abs().max(0.1)
}

pub fn chart(cases: &Cases, among: &[&CaseResult], measures: &[&Measure]) -> Option<Candidate> {
    let turns = among.iter().map(|case| case.turns as usize).max()?;
    let is_family = measures.len() > 1 && cases::families(measures).len() == 1;
    let (mut trends, mut owners) = (Vec::new(), Vec::new());
    for (&case, measure) in among
        .iter()
        .flat_map(|case| measures.iter().map(move |measure| (case, measure)))
    {
        let Some(result) = case
            .find(&measure.name)
            .filter(|result| !result.by_turn.is_empty())
        else {
            continue;
        };
        let zone = result
            .measure
            .zone
            .filter(|_| is_family)
            .map(|zone| cases.zone(case, zone));
        let subject = zone
            .as_ref()
            .map_or(wording::label(measure), |zone| zone.text.clone());
        let name = match (among.len(), measures.len()) {
            (1, _) => Heading::new(subject, zone.map_or(Hue::Plain, |zone| zone.hue)),
            (_, 1) if cases.has_several_scenarios() && case.variant == cases::BASELINE => {
                Heading::new(
                    capitalised(&cases.name(case)),
                    cases::scenario_hue(cases.scenario_of(case)),
                )
            }
            (_, 1) => Heading::new(
                capitalised(&cases.name(case)),
                if trends.is_empty() {
                    Hue::Strong
                } else {
                    Hue::Plain
                },
            ),
            _ => Heading::new(format!("{subject}, {}", cases.name(case)), Hue::Plain),
        };
        let mut figures = result.by_turn.clone();
        figures.resize(turns, Figure::default());
        trends.push(Trend {
            name,
            measure: &result.measure,
            figures,
        });
        owners.push((case, result));
    }

    // From the first turn to the last, unless it strays much further on the way.
    let reach = |place: usize| {
        let (trend, (_, result)) = (&trends[place], owners[place]);
        let last = result.by_turn.len().min(turns) - 1;
        let furthest = (0..=last)
            .rev()
            .max_by(|&a, &b| trend.change(0, a).total_cmp(&trend.change(0, b)))
            .unwrap_or(last);
        let turn = if trend.change(0, furthest) > 1.5 * trend.change(0, last) {
            furthest
        } else {
            last
        };
        (
            turn,
            if result.changes_by_turn {
                trend.change(0, turn)
            } else {
                0.0
            },
        )
    };
    let (focus, (turn, change)) = (0..trends.len())
        .rev()
        .map(|place| (place, reach(place)))
        .max_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
    let (trend, (case, result)) = (&trends[focus], owners[focus]);
    let all = trends::all_figures(&trends);
    let decimals = reading::decimals_for(trend.measure, &all);
    let with = if among.len() > 1 {
        format!(" with {}", cases.mention(case))
    } else {
        String::new()
    };
    let (from, to) = reading::contrast(
        trend.measure,
        trend.figures[0],
        trend.figures[turn],
        decimals,
    );
    let finding =
        match wording::direction(trend.figures[0], trend.figures[turn]).filter(|_| change > 0.0) {
            Some(way) => format!(
                "{way} from {from} on turn 1 to {to} on turn {}{with}",
                turn + 1
            ),
            None if result.changes_by_turn => {
                format!("{from} on turn 1, {to} on turn {}{with}", turn + 1)
            }
            None => format!(
                "{}{with}, all game long",
                wording::roughly(trend.measure, &trend.figures, 0)
            ),
        };

    let steps = (1..=turns)
        .map(|turn| (turn as f64, turn.to_string()))
        .collect();
    let lines = Lines {
        axis: "Turn".into(),
        steps,
        ..trends::lines(&trends, (focus, &[0, turn]), decimals)
    };
    let setting = if among.len() > 1 {
        cases.for_side(case)
    } else {
        cases.setting(case)
    };
    let subtitle = format!(
        "{} on each turn of the game{setting}.",
        wording::unit(trend.measure, None).split(' ').next()?
    );
    let name = cases.file_name(
        &format!("by turn {}", name_of(measures[0], is_family)),
        case,
    );
    let source = cases.source(Method::of(all), among.iter().map(|case| case.games));
    let title = format!("{}: {finding}", wording::label(trend.measure));
    let is_visible = change > 0.0 && changes_visibly(result);
    Some(
        Candidate::new(name, title, subtitle, source, Plot::Lines(lines))
            .varying(is_visible)
            .noting(glossary(measures)),
    )
}
