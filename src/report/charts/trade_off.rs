//! The `trade-off` kind: two measures against each other, with a point for each variant and side.

use super::view::View;
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{Basis, Contest, Fact, Group, Scores};
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::plots::Plot;
use crate::report::plots::scatter::{Axis, Scatter, Spot};
use crate::report::wording::occasions;
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::{Better, ChartKind};
use crate::text::counted;
use std::sync::Arc;

/// With more variants than this, only those that the title names get their own colours.
const MOST_COLOURED: usize = 5;

/// Something wanted and something feared, from the measures that differ between the cases.
pub fn likely_pair<'a>(view: &View<'a>, groups: &[Group]) -> Option<[&'a Arc<Measure>; 2]> {
    let varies = |measure: &Measure| groups.iter().any(|group| group.field(measure).varies());
    let mut measures = view.measures();
    measures.retain(|m| m.zone.is_none() && m.role != Role::Never && varies(m));
    // How a whole game goes is the more telling cost.
    measures.sort_by_key(|measure| {
        (
            view.prominence(measure),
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
    let up = with(Better::Lower).filter(|measure| measure.name != across.name);
    Some([across, up.or_else(other)?])
}

pub fn chart(view: &View, groups: &[Group], pair: [&Arc<Measure>; 2]) -> Option<Candidate> {
    let writer = &view.writer;
    let facts: Vec<[Vec<Fact>; 2]> = groups
        .iter()
        .map(|group| pair.map(|m| group.facts(m)))
        .collect();
    let is_contest =
        pair.iter().all(|measure| measure.better.is_some()) && groups[0].cases.len() > 1;
    let (mut spots, mut clauses, mut left_out) = (Vec::new(), Vec::new(), 0);
    for (group, [across, up]) in groups.iter().zip(&facts) {
        let winners = if is_contest {
            Scores::new(group, &pair).better_on_all()
        } else {
            Vec::new()
        };
        let clause = if is_contest {
            let names: Vec<String> = winners
                .iter()
                .map(|&row| writer.mention(&across[row].case))
                .collect();
            Some(writer.better_on_both(
                &names,
                across.len() - 1,
                &writer.mention(&across[0].case),
                Basis::of(across.iter().chain(up)),
            ))
        } else {
            let brief = |contest: Contest| {
                if groups.len() > 1 {
                    writer.brief_contest(&contest)
                } else {
                    writer.contest_title(&contest, 0)
                }
            };
            Contest::of(across.iter().cloned()).map(brief)
        };
        clauses.extend(clause.map(|clause| (group.side.clone(), clause)));
        for (row, (across, up)) in across.iter().zip(up).enumerate() {
            let is_bold = row == 0 || winners.contains(&row);
            let mut name = view.variant(&across.case);
            if !is_bold && group.cases.len() > MOST_COLOURED && !view.has_several_scenarios() {
                name.hue = Hue::Plain;
            }
            let [across, up] =
                [across, up].map(|fact| view.value(Unit::of(&fact.measure), fact.figure, 0));
            let side = view.side_index(&group.side);
            match across.zip(up) {
                Some((across, up)) => spots.push(Spot {
                    name,
                    is_bold,
                    side,
                    across,
                    up,
                }),
                None => left_out += 1,
            }
        }
    }
    // The corner is measured from the first spot, which must then be the reference.
    let has_better_corner = is_contest
        && groups.len() == 1
        && facts[0]
            .iter()
            .all(|column| column[0].figure.value().is_some());
    spots.first()?;
    spots.sort_by_key(|spot| !spot.is_bold);
    let sides = groups.iter().filter(|_| groups.len() > 1);
    let plot = Scatter {
        across: axis(view, pair[0], facts.iter().flat_map(|[across, _]| across)),
        up: axis(view, pair[1], facts.iter().flat_map(|[_, up]| up)),
        spots,
        has_better_corner,
        legend: view.scenario_legend(),
        sides: sides
            .map(|group| (view.side_index(&group.side), view.side(&group.side).text))
            .collect(),
    };

    let finding = writer
        .briefly_by_side(&clauses)
        .unwrap_or_else(|| "the sides differ in what does best".into());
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
    let whose = if groups.len() > 1 {
        " and side".into()
    } else {
        writer.for_side(&groups[0].side)
    };
    let all = || facts.iter().flatten().flatten();
    let notes = [
        Basis::of(all())
            .length()
            .map(|turns| format!("Games of {}.", counted(turns.into(), "turn"))),
        (left_out > 0).then(|| {
            format!(
                "Left out for want of a figure: {}.",
                counted(left_out, "point")
            )
        }),
    ];
    let chart = view.chart(Draft {
        kind: Some(ChartKind::TradeOff),
        name: "trade-off".into(),
        title: if is_contest {
            finding
        } else {
            format!("{}: {finding}", writer.label(pair[0]))
        },
        subtitle: format!("One point for each {}{whose}.{better}", writer.rival_noun()),
        plot: Plot::Scatter(plot),
        drawn: all().map(Drawn::of).collect(),
    });
    Some(
        chart
            .varying(groups[0].cases.len() > 2)
            .noting(notes.into_iter().flatten()),
    )
}

fn axis<'a>(view: &View, measure: &Measure, facts: impl Iterator<Item = &'a Fact>) -> Axis {
    let unit = match measure.kind {
        MeasureKind::Chance => format!(", % of {}", occasions(measure)),
        MeasureKind::Share => String::new(),
        // A point has no figure beside it to carry the mark of a lower bound.
        _ if Basis::of(facts).cut_off.is_some() => ", on average at least".into(),
        _ => ", on average".into(),
    };
    Axis {
        title: view.writer.label(measure) + &unit,
        is_percentage: measure.is_percentage,
        better: measure.better,
    }
}
