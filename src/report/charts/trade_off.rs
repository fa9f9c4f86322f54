//! The `trade-off` kind: two measures against each other, with a point for each variant.

use super::variants::{self, Column};
use super::{Candidate, glossary};
use crate::report::cases::{self, Cases, scenario_hue};
use crate::report::drawing::Hue;
use crate::report::figures;
use crate::report::plots::scatter::{Axis, Scatter, Spot};
use crate::report::plots::{Heading, Plot};
use crate::report::reading::{self, Method};
use crate::report::wording::{self, capitalised};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind};
use crate::scenario::Better;
use crate::study::records::CaseResult;

/// Something wanted and something feared, from the measures that differ between the cases.
pub fn likely_pair<'a>(cases: &Cases<'a>, side: &[&'a CaseResult]) -> Option<[&'a Measure; 2]> {
    let is_telling = |measure: &&Measure| {
        measure.zone.is_none() && reading::vary(&Column::new(measure, side).figures)
    };
    let mut measures: Vec<&Measure> = cases
        .measures(side)
        .into_iter()
        .filter(is_telling)
        .collect();
    // How a whole game goes is the more telling cost.
    measures.sort_by_key(|measure| {
        (
            cases.prominence(measure),
            measure.better == Some(Better::Lower) && measure.per == Per::Turn,
        )
    });
    let with = |better| {
        measures
            .iter()
            .copied()
            .find(|measure| measure.better == Some(better))
    };
    let across = with(Better::Higher).or(measures.first().copied())?;
    let other = || {
        measures
            .iter()
            .copied()
            .find(|measure| measure.name != across.name)
    };
    Some([
        across,
        with(Better::Lower)
            .filter(|measure| measure.name != across.name)
            .or_else(other)?,
    ])
}

/// The cases that clearly beat the first on both measures, if both have a better end.
pub fn winners(side: &[&CaseResult], pair: [&Measure; 2]) -> Option<Vec<usize>> {
    let columns = [
        (Column::new(pair[0], side), pair[0].better?),
        (Column::new(pair[1], side), pair[1].better?),
    ];
    let wins = |&row: &usize| {
        columns
            .iter()
            .all(|(column, better)| reading::beats(column.figures[row], column.figures[0], *better))
    };
    Some((1..side.len()).filter(wins).collect())
}

pub fn chart(cases: &Cases, side: &[&CaseResult], pair: [&Measure; 2]) -> Option<Candidate> {
    let [across, up] = pair.map(|measure| Column::new(measure, side));
    let all = || across.figures.iter().chain(&up.figures).copied();
    let method = Method::of(all());
    let is_drawn = |row: usize| {
        across.figures[row]
            .value()
            .and(up.figures[row].value())
            .is_some()
    };
    let winners = winners(side, pair).filter(|_| side.len() > 1 && is_drawn(0));
    let (yardstick, clearly) = (cases.mention(side[0]), wording::clearly(all()));
    let title = match winners.as_deref() {
        None => variants::finding(cases, side, &across, 0).0,
        Some([]) => format!("No variant {clearly}beats {yardstick} on both counts"),
        Some(&[only]) => format!(
            "Only {} {clearly}beats {yardstick} on both counts",
            cases.mention(side[only])
        ),
        Some(many) if many.len() + 1 == side.len() => {
            format!("Every variant beats {yardstick} on both counts")
        }
        Some(many) => format!(
            "{} of {} variants {clearly}beat {yardstick} on both counts",
            many.len(),
            side.len() - 1
        ),
    };

    let is_winner = |row: usize| {
        winners
            .as_ref()
            .is_some_and(|winners| winners.contains(&row))
    };
    let mut order: Vec<usize> = (0..side.len()).collect();
    order[1..].sort_by_key(|&row| !is_winner(row));
    let spot = |row: usize| {
        let hue = match row {
            _ if cases.has_several_scenarios() => scenario_hue(cases.scenario_of(side[row])),
            0 => Hue::Strong,
            _ if is_winner(row) => Hue::Accent,
            _ => Hue::Plain,
        };
        let is_marked = method == Method::Mixed
            && [&across, &up]
                .iter()
                .any(|column| reading::is_simulated(column.figures[row]));
        Some(Spot {
            name: Heading::new(
                capitalised(&cases.name(side[row])) + if is_marked { " ~" } else { "" },
                hue,
            ),
            side: 0,
            is_bold: row == 0 || is_winner(row),
            across: method.value(pair[0], across.figures[row], 0)?,
            up: method.value(pair[1], up.figures[row], 0)?,
        })
    };
    let spots: Vec<Spot> = order.into_iter().filter_map(spot).collect();
    spots.first()?;
    let left_out = side.len() - spots.len();
    let plot = Scatter {
        across: axis(pair[0]),
        up: axis(pair[1]),
        spots,
        sides: Vec::new(),
        better_corner: winners.map(|_| "Better on both counts".into()),
        legend: cases.scenario_legend(),
    };

    let better = pair[0]
        .better
        .zip(pair[1].better)
        .map_or(String::new(), |(across, up)| {
            let pick = |better, higher, lower| {
                if better == Better::Higher {
                    higher
                } else {
                    lower
                }
            };
            format!(
                " Further {} and {} is better.",
                pick(across, "right", "left"),
                pick(up, "up", "down")
            )
        });
    let subtitle = format!(
        "One point for each variant{}.{better}",
        cases.for_side(side[0])
    );
    let turns = cases::turns(side).filter(|_| pair.iter().any(|measure| measure.per == Per::Game));
    let notes = [
        turns.map(|turns| format!("Games of {}.", figures::counted(turns.into(), "turn"))),
        (left_out > 0).then(|| {
            format!(
                "Left out for want of a figure: {}.",
                figures::counted(left_out as u64, "variant")
            )
        }),
        glossary(&pair),
    ];
    let source = cases.source(method, side.iter().map(|case| case.games));
    let chart = Candidate::new(
        cases.file_name("trade-off", side[0]),
        title,
        subtitle,
        source,
        Plot::Scatter(plot),
    );
    Some(
        chart
            .varying(side.len() > 2)
            .noting(notes.into_iter().flatten()),
    )
}

fn axis(measure: &Measure) -> Axis {
    let unit = match measure.kind {
        MeasureKind::Chance => format!(", % of {}", wording::occasions(measure)),
        MeasureKind::Share => String::new(),
        _ => ", on average".into(),
    };
    Axis {
        title: wording::label(measure) + &unit,
        is_percentage: figures::is_percentage(measure),
        better: measure.better,
    }
}
