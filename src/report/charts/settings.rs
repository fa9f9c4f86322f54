//! What `tune` adds to charts: its limits, its winner, and bars for the settings in their ranks.

use super::variants::as_grid;
use super::view::{View, better_note, is_family};
use super::{Candidate, Draft, Drawn};
use crate::conclusions::tuning::{Met, Relative, Setting, Topic};
use crate::conclusions::{Basis, Fact};
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::{Bound, Heading, Limit, Plot};
use crate::report::wording::capitalised;
use crate::rules::Measure;
use crate::text::{count, listed};
use crate::wish::Want;
use std::sync::Arc;

const MOST_SETTINGS: usize = 10;
const MOST_BAR_COLUMNS: usize = 4;

/// The limits and targets of a measure, where they are the same for every case.
pub fn limits(view: &View, measure: &Measure) -> Vec<Limit> {
    let Some(tuning) = view.tuning else {
        return Vec::new();
    };
    let mut limits = Vec::new();
    for goal in &tuning.goals {
        let Topic::Measures(measures) = &goal.topic else {
            continue;
        };
        let ends = match &goal.want {
            Want::Within { low, high, .. } => {
                [(low.as_ref(), Bound::Lower), (high.as_ref(), Bound::Upper)]
            }
            Want::Near(target) => [(Some(target), Bound::Target), (None, Bound::Target)],
            Want::Highest | Want::Lowest => continue,
        };
        let offset = match (&goal.relative, &tuning.baseline.cells[..]) {
            (None, _) => Some(0.0),
            (Some(Relative::Baseline), [only]) => only.figure(measure).value(),
            _ => None,
        };
        let Some(offset) = offset.filter(|_| measures.iter().any(|own| own.name == measure.name))
        else {
            continue;
        };
        for (end, bound) in ends {
            let name = if bound == Bound::Target {
                "Target"
            } else {
                "Limit"
            };
            limits.extend(end.map(|end| {
                let amount = end.value + offset;
                let written = match goal.relative {
                    Some(_) => view.writer.cell(
                        Unit::of(measure),
                        tuning.baseline.cells[0].figure(measure),
                        1,
                    ),
                    None => view.writer.limit(Unit::of(measure), amount),
                };
                Limit {
                    amount,
                    bound,
                    text: format!("{name}: {written}"),
                }
            }));
        }
    }
    limits
}

fn facts(view: &View, setting: &Setting, measure: &Arc<Measure>) -> Vec<Fact> {
    let sweep = &view.findings.sweeps[0];
    let fact = |&cell: &usize| Fact::of_cell(sweep, &sweep.cells[cell], measure);
    setting.entry.cells.iter().map(fact).collect()
}

/// The winner's figures for a measure, in words and as facts. `None` outside `tune`.
pub fn winner_headline(view: &View, measure: &Arc<Measure>) -> Option<(String, Vec<Fact>)> {
    let (writer, winner) = (&view.writer, &view.tuning?.settings[0]);
    let mut facts = facts(view, winner, measure);
    facts.retain(|fact| fact.figure.value().is_some());
    let figure = |fact: &Fact| writer.amount(fact, 1) + &writer.for_side(&fact.case.side);
    let figures: Vec<String> = facts.iter().take(3).map(figure).collect();
    let role = match winner.met {
        Met::Yes if view.winner?.is_sure() => "the winner",
        Met::Yes | Met::Unclear(_) => "the likely winner",
        Met::No => "the nearest",
    };
    let name = writer.setting_name(&winner.name(&view.findings.sweeps[0]));
    (!facts.is_empty()).then(|| (format!("{} with {role}, {name}", listed(&figures)), facts))
}

/// The best few settings as bars, for one measure or one family of them.
pub fn chart(view: &View, measures: &[&Arc<Measure>]) -> Option<Candidate> {
    let (writer, tuning, sweep) = (&view.writer, view.tuning?, &view.findings.sweeps[0]);
    if view.findings.mixes_goals(measures[0]) {
        return None;
    }
    let best = &tuning.settings[..tuning.settings.len().min(MOST_SETTINGS)];
    let row = |setting| {
        measures
            .iter()
            .flat_map(|measure| facts(view, setting, measure))
            .collect()
    };
    let rows: Vec<Vec<Fact>> = best.iter().map(row).collect();
    let (measure, unit) = (measures[0], Unit::of(measures[0]));
    let (finding, _) = winner_headline(view, measure)?;
    let decimals = unit.decimals_for(
        &rows
            .iter()
            .flatten()
            .map(|fact| fact.figure)
            .collect::<Vec<_>>(),
    );
    let has_variants = view.findings.variants().len() > 1;
    let row = |(index, (setting, facts)): (usize, (&Setting, &Vec<Fact>))| {
        let case = setting.name(sweep);
        let variant = (has_variants || case.setting.is_empty()).then(|| writer.variant(&case));
        let values = (!case.setting.is_empty()).then(|| writer.setting(&case.setting));
        let parts: Vec<String> = variant.into_iter().chain(values).collect();
        let hue = match (index, setting.met) {
            (0, _) => Hue::Accent,
            (_, Met::Yes) => Hue::Strong,
            _ => Hue::Plain,
        };
        Row::new(
            Heading {
                text: format!("{}. {}", index + 1, capitalised(&parts.join(", "))),
                hue,
                ends_in_value: !case.setting.is_empty(),
            },
            index == 0,
            facts
                .iter()
                .map(|fact| view.value(unit, fact.figure, decimals))
                .collect(),
        )
    };
    let heading = |fact: &Fact| {
        let side = (best[0].entry.cells.len() > 1).then(|| view.side(&fact.case.side).text);
        let zone = view
            .zone_of(&fact.measure)
            .filter(|_| is_family(measures))
            .map(|zone| zone.text);
        Heading::new(
            side.into_iter().chain(zone).collect::<Vec<_>>().join(": "),
            Hue::Plain,
        )
    };
    let bars = Bars {
        columns: rows[0].iter().map(heading).collect(),
        rows: best.iter().zip(&rows).enumerate().map(row).collect(),
        legend: Vec::new(),
        limits: limits(view, measure),
        things: "settings",
    };
    let is_grid = bars.columns.len() > MOST_BAR_COLUMNS;
    let which = match tuning.settings.len() {
        all if all > best.len() => {
            format!("the best {} of {} settings", best.len(), count(all as u64))
        }
        _ => "each setting".into(),
    };
    let has_misses = !is_grid && best[1..].iter().any(|setting| setting.met != Met::Yes);
    let unit = view.unit(measure, Basis::of(rows.iter().flatten()).length());
    let chart = view.chart(Draft {
        kind: None,
        name: format!("settings {}", super::view::file_name(measures)),
        title: format!("{}: {finding}", writer.label(measure)),
        subtitle: format!(
            "{unit}, for {which}, as ranked by all the wishes.{}",
            better_note(view, measure)
        ),
        plot: if is_grid {
            Plot::Grid(as_grid(bars, 0, measure))
        } else {
            Plot::Bars(bars)
        },
        drawn: rows.iter().flatten().map(Drawn::of).collect(),
    });
    Some(
        chart.noting(
            has_misses.then(|| "A pale bar is a setting that misses a limit, or may.".into()),
        ),
    )
}
