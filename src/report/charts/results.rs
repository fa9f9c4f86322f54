//! The `results` kind: how the outcomes counted in `results` are shared out, by zone and variant.

use super::view::View;
use super::{Candidate, Draft, Drawn};
use crate::conclusions::Fact;
use crate::records::{CaseResult, Figure, MeasureResult};
use crate::report::drawing::{Colours, Hue};
use crate::report::figures::Unit;
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::stacks::{Group, Stacks};
use crate::report::plots::{Heading, Plot, Value};
use crate::report::wording::capitalised;
use crate::rules::{Measure, MeasureKind};
use crate::scenario::ChartKind;
use crate::stats::Estimate;

struct Count<'a> {
    result: &'a MeasureResult,
    zone: usize,
    word: &'a str,
    mean: f64,
}

fn counts<'a>(case: &'a CaseResult, is_wanted: &dyn Fn(&Measure) -> bool) -> Vec<Count<'a>> {
    let count = |result: &'a MeasureResult| {
        let MeasureKind::Result(word) = &result.measure.kind else {
            return None;
        };
        let mean = result
            .figure
            .value()
            .filter(|&mean| mean != 0.0 && is_wanted(&result.measure))?;
        Some(Count {
            result,
            zone: result.measure.zone?,
            word,
            mean,
        })
    };
    case.measures.iter().filter_map(count).collect()
}

/// One word's share of the results in a zone, or in all. Its interval is that of its own count,
/// as if the whole were known.
fn share(counts: &[Count], word: &str, zone: Option<usize>) -> Figure {
    let here = || {
        counts
            .iter()
            .filter(|count| zone.is_none_or(|zone| count.zone == zone))
    };
    let whole: f64 = here().map(|count| count.mean).sum();
    let own = || here().filter(|count| count.word == word);
    let value = own().fold(0.0, |sum, count| sum + count.mean) / whole.max(f64::MIN_POSITIVE);
    let Some(simulated) = here().find(|count| count.result.figure.is_simulated()) else {
        return Figure::exact(value);
    };
    let margin = own().fold(0.0, |sum, count| sum + count.result.figure.margin()) / whole;
    let estimate = Estimate::around(value, margin).within(0.0, 1.0);
    Figure::simulated(estimate, simulated.result.figure.games)
}

/// The outcomes of every case, so that each has one colour in all charts. The commonest is last,
/// and plain.
fn outcomes<'a>(view: &View<'a>) -> Vec<(&'a str, Hue)> {
    let mut totals: Vec<(&str, f64)> = Vec::new();
    // Each zone lists its outcomes in the order of the rule's chart, so the fullest list leads.
    let counted: Vec<Vec<Count>> = view
        .findings
        .cases
        .iter()
        .map(|case| counts(case, &|_| true))
        .collect();
    let mut lists: Vec<&[Count]> = counted
        .iter()
        .flat_map(|counts| counts.chunk_by(|a, b| a.zone == b.zone))
        .collect();
    lists.sort_by_key(|list| std::cmp::Reverse(list.len()));
    for list in lists {
        let mut next = 0;
        for count in list {
            let index = totals
                .iter()
                .position(|(word, _)| *word == count.word)
                .unwrap_or_else(|| {
                    totals.insert(next, (count.word, 0.0));
                    next
                });
            totals[index].1 += count.mean;
            next = index + 1;
        }
    }
    let commonest = (0..totals.len()).max_by(|&a, &b| totals[a].1.total_cmp(&totals[b].1));
    let commonest = commonest.map(|index| (totals.remove(index).0, Hue::Plain));
    let hues = [0, 4, 2, 3, 1, 5, 6, 7]
        .into_iter()
        .cycle()
        .map(Hue::Series);
    totals
        .into_iter()
        .map(|(word, _)| word)
        .zip(hues)
        .chain(commonest)
        .collect()
}

/// The cases are those of one side.
pub fn chart(
    view: &View,
    cases: &[&CaseResult],
    is_wanted: &dyn Fn(&Measure) -> bool,
) -> Option<Candidate> {
    let writer = &view.writer;
    let counted = cases.iter().map(|&case| (case, counts(case, is_wanted)));
    let mut counted: Vec<(&CaseResult, Vec<Count>)> =
        counted.filter(|(_, counts)| !counts.is_empty()).collect();
    let case = counted.first()?.0;
    let mut outcomes = outcomes(view);
    // Shares mean nothing where a count can fall below 0, and can't be told apart when many.
    let are_shares = outcomes.len() <= Colours::SERIES + 1
        && counted
            .iter()
            .flat_map(|(_, counts)| counts)
            .all(|count| count.mean > 0.0);
    if !are_shares {
        counted.truncate(1);
    }
    let (first, side) = (&counted[0].1, writer.for_side(&case.name.side));
    outcomes.retain(|(word, _)| {
        counted
            .iter()
            .flat_map(|(_, counts)| counts)
            .any(|count| count.word == *word)
    });

    let (title, subtitle, plot) = if are_shares {
        let with = if counted.len() > 1 {
            String::new()
        } else {
            writer.with(&case.name)
        };
        let title = commonest_share(view, case, first)
            + &side
            + &if counted.len() > 1 {
                writer.with(&case.name)
            } else {
                String::new()
            };
        let subtitle = format!("Each outcome’s share of the results in a turn{with}.");
        (
            title,
            subtitle,
            Plot::Stacks(stacks(view, &counted, &outcomes)),
        )
    } else {
        let top = first
            .iter()
            .max_by(|a, b| a.mean.abs().total_cmp(&b.mean.abs()))?;
        let fact = Fact::of_case(case, &top.result.measure);
        let title = format!(
            "{}: {}{side}",
            writer.label(&fact.measure),
            writer.stated(&fact, 1)
        );
        let subtitle = format!(
            "Average count of each outcome in a turn{}.",
            writer.with(&case.name)
        );
        (title, subtitle, Plot::Grid(means(view, case, first)))
    };
    let drawn = counted.iter().flat_map(|(case, counts)| {
        counts.iter().map(|Count { result, .. }| Drawn {
            measure: &result.measure,
            figure: result.figure,
            side: &case.name.side,
            turns: case.name.turns,
        })
    });
    let chart = view.chart(Draft {
        kind: Some(ChartKind::Results),
        name: format!("results {}", case.name.side.as_deref().unwrap_or_default()),
        title,
        subtitle,
        plot,
        drawn: drawn.collect(),
    });
    Some(chart.varying(outcomes.len() > 1))
}

fn stacks(view: &View, counted: &[(&CaseResult, Vec<Count>)], outcomes: &[(&str, Hue)]) -> Stacks {
    let shares = |counts: &[Count], zone: usize| -> Vec<Value> {
        let value = |&(word, _): &(&str, Hue)| {
            view.value(Unit::Percent, share(counts, word, Some(zone)), 0)
        };
        outcomes.iter().filter_map(value).collect()
    };
    let name = |case: &CaseResult| view.variant(&case.name).text;
    let parts = outcomes
        .iter()
        .map(|&(word, hue)| Heading::new(capitalised(word), hue))
        .collect();
    if counted.iter().all(|(case, _)| case.zones.len() == 1) {
        let row = |(case, counts): &(&CaseResult, Vec<Count>)| {
            (Heading::plain(name(case)), shares(counts, 0))
        };
        let group = Group {
            name: String::new(),
            about: String::new(),
            rows: counted.iter().map(row).collect(),
        };
        return Stacks {
            parts,
            groups: vec![group],
            things: "variants",
        };
    }
    let group = |(case, counts): &(&CaseResult, Vec<Count>)| {
        let variant = &view.findings.scenarios[case.name.scenario].variants[case.name.variant];
        let zones = case.zones.iter().enumerate();
        Group {
            name: if counted.len() > 1 {
                name(case)
            } else {
                String::new()
            },
            about: variant.about.clone().unwrap_or_default(),
            rows: zones
                .map(|(index, zone)| (view.zone(&zone.name), shares(counts, index)))
                .collect(),
        }
    };
    Stacks {
        parts,
        groups: counted.iter().map(group).collect(),
        things: "zones",
    }
}

/// States the share of a common outcome, and claims no more for it than that.
fn commonest_share(view: &View, case: &CaseResult, counts: &[Count]) -> String {
    let overall = |word: &str| share(counts, word, None).value().unwrap_or(0.0);
    let words = counts.iter().rev().map(|count| count.word);
    let word = words
        .max_by(|a, b| overall(a).total_cmp(&overall(b)))
        .unwrap_or_default();
    let written = |zone| Unit::Percent.figure(share(counts, word, zone), 0);
    let is_even = case.zones.len() > 1
        && (0..case.zones.len()).all(|zone| written(Some(zone)) == written(None));
    let start = if is_even { "in every zone, " } else { "" };
    format!(
        "{start}{} of results are {}",
        written(None),
        view.writer.quoted(word)
    )
}

fn means(view: &View, case: &CaseResult, counts: &[Count]) -> Grid {
    let mut by_size: Vec<&Count> = counts.iter().collect();
    by_size.sort_by(|a, b| b.mean.abs().total_cmp(&a.mean.abs()));
    let mut seen = std::collections::HashSet::new();
    let words: Vec<&str> = by_size
        .iter()
        .map(|count| count.word)
        .filter(|word| seen.insert(*word))
        .collect();
    let cell = |word: &str, zone: usize| {
        let count = counts
            .iter()
            .find(|count| count.zone == zone && count.word == word);
        view.value(
            Unit::Number,
            count.map_or(Figure::exact(0.0), |count| count.result.figure),
            1,
        )
    };
    let row = |word: &&str| (0..case.zones.len()).map(|zone| cell(word, zone)).collect();
    Grid {
        rows: Edge::of(
            "outcomes",
            words
                .iter()
                .map(|word| Heading::plain(capitalised(word)))
                .collect(),
        ),
        columns: Edge::of(
            "zones",
            case.zones
                .iter()
                .map(|zone| view.zone(&zone.name))
                .collect(),
        ),
        cells: words.iter().map(row).collect(),
        hue: Hue::Accent,
        outlined: None,
    }
}
