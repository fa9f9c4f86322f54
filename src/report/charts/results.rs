//! The `results` kind: how the outcomes counted in `results` are shared out, by zone and variant.

use super::Candidate;
use crate::report::cases::Cases;
use crate::report::drawing::{Colours, Hue};
use crate::report::figures;
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::stacks::{Group, Stacks};
use crate::report::plots::{Heading, Plot, Value};
use crate::report::reading::Method;
use crate::report::wording::{self, capitalised, quoted};
use crate::rules::{Measure, MeasureKind};
use crate::study::records::{CaseResult, Figure};

struct Count<'a> {
    measure: &'a Measure,
    zone: usize,
    word: &'a str,
    figure: Figure,
    mean: f64,
}

fn counts<'a>(case: &'a CaseResult, is_wanted: &dyn Fn(&Measure) -> bool) -> Vec<Count<'a>> {
    let count = |result: &'a crate::study::records::MeasureResult| {
        let (measure, figure) = (&result.measure, result.figure);
        let MeasureKind::Result(word) = &measure.kind else {
            return None;
        };
        let mean = figure
            .value()
            .filter(|&mean| mean != 0.0 && is_wanted(measure))?;
        Some(Count {
            measure,
            zone: measure.zone?,
            word,
            figure,
            mean,
        })
    };
    case.measures.iter().filter_map(count).collect()
}

fn total(counts: &[Count], is_counted: impl Fn(&Count) -> bool) -> f64 {
    counts
        .iter()
        .filter(|count| is_counted(count))
        .fold(0.0, |sum, count| sum + count.mean)
}

/// The outcomes of every case, so that each has one colour in all charts. The commonest is last, and plain.
fn outcomes<'a>(cases: &Cases<'a>) -> Vec<(&'a str, Hue)> {
    let mut totals: Vec<(&str, f64)> = Vec::new();
    // Each zone lists its outcomes in the order of the rule's chart, so the fullest list leads.
    let counted: Vec<Vec<Count>> = cases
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
            let place = totals
                .iter()
                .position(|(word, _)| *word == count.word)
                .unwrap_or_else(|| {
                    totals.insert(next, (count.word, 0.0));
                    next
                });
            totals[place].1 += count.mean;
            next = place + 1;
        }
    }
    let commonest = (0..totals.len())
        .max_by(|&a, &b| totals[a].1.total_cmp(&totals[b].1))
        .map(|place| totals.remove(place).0);
    let hues = [0, 4, 2, 3, 1, 5, 6, 7]
        .into_iter()
        .cycle()
        .map(Hue::Series);
    totals
        .into_iter()
        .map(|(word, _)| word)
        .zip(hues)
        .chain(commonest.map(|word| (word, Hue::Plain)))
        .collect()
}

pub fn chart(
    cases: &Cases,
    among: &[&CaseResult],
    is_wanted: &dyn Fn(&Measure) -> bool,
) -> Option<Candidate> {
    let counted = among
        .iter()
        .map(|&case| (case, counts(case, is_wanted)))
        .filter(|(_, counts)| !counts.is_empty());
    let counted: Vec<(&CaseResult, Vec<Count>)> = counted.collect();
    let (case, first) = counted.first()?;
    let all = || counted.iter().flat_map(|(_, counts)| counts);
    let mut outcomes = outcomes(cases);
    let has_colours_enough = outcomes.len() <= Colours::SERIES + 1;
    outcomes.retain(|(word, _)| all().any(|count| count.word == *word));
    let method = Method::of(all().map(|count| count.figure));
    let parts: Vec<Heading> = outcomes
        .iter()
        .map(|&(word, hue)| Heading::new(capitalised(word), hue))
        .collect();

    let (title, subtitle, plot) = if has_colours_enough && all().all(|count| count.mean > 0.0) {
        let shares = |counts: &[Count], zone: usize| -> Vec<Value> {
            let whole = total(counts, |count| count.zone == zone).max(f64::MIN_POSITIVE);
            let share = |&(word, _): &(&str, Hue)| {
                let count = counts
                    .iter()
                    .find(|count| count.zone == zone && count.word == word);
                let amount = count.map_or(0.0, |count| count.mean / whole);
                let text = method.marked(
                    count.map(|count| count.figure).unwrap_or_default(),
                    figures::percent(amount, 0),
                );
                Value {
                    amount,
                    interval: None,
                    text,
                }
            };
            outcomes.iter().map(share).collect()
        };
        let name = |case: &CaseResult| capitalised(&cases.name(case));
        let (groups, things) = if counted.iter().all(|(case, _)| case.zones.len() == 1) {
            let rows = counted
                .iter()
                .map(|(case, counts)| (Heading::new(name(case), Hue::Plain), shares(counts, 0)))
                .collect();
            (
                vec![Group {
                    name: String::new(),
                    about: String::new(),
                    rows,
                }],
                "variants",
            )
        } else {
            let group = |(case, counts): &(&CaseResult, Vec<Count>)| Group {
                name: if cases.sides[0].len() > 1 {
                    name(case)
                } else {
                    String::new()
                },
                about: case.about.clone().unwrap_or_default(),
                rows: (0..case.zones.len())
                    .map(|zone| (cases.zone(case, zone), shares(counts, zone)))
                    .collect(),
            };
            (counted.iter().map(group).collect(), "zones")
        };
        let subtitle = format!(
            "Each outcome’s share of the results in a turn{}.",
            cases.for_side(case)
        );
        let under = if counted.len() > 1 {
            format!(" under {}", cases.mention(case))
        } else {
            String::new()
        };
        (
            commonest_share(case, first, &under),
            subtitle,
            Plot::Stacks(Stacks {
                parts,
                groups,
                things,
            }),
        )
    } else {
        // Shares mean nothing where a count can fall below 0, and can't be told apart when there are many.
        let top = first
            .iter()
            .max_by(|a, b| a.mean.abs().total_cmp(&b.mean.abs()))?;
        let title = format!(
            "{}: {}",
            wording::label(top.measure),
            wording::stated(top.measure, top.figure, 1)
        );
        let subtitle = format!(
            "Average count of each outcome in a turn{}.",
            cases.setting(case)
        );
        (
            title,
            subtitle,
            Plot::Grid(means(cases, case, first, method)),
        )
    };
    let source = cases.source(method, counted.iter().map(|(case, _)| case.games));
    Some(
        Candidate::new(
            cases.file_name("results", case),
            title,
            subtitle,
            source,
            plot,
        )
        .varying(outcomes.len() > 1),
    )
}

/// States the share of a commonest outcome, which stays true if another ties with it.
fn commonest_share(case: &CaseResult, counts: &[Count], under: &str) -> String {
    let share = |word: &str, zone: Option<usize>| {
        let is_here = |count: &Count| zone.is_none_or(|zone| count.zone == zone);
        total(counts, |count| is_here(count) && count.word == word) / total(counts, is_here)
    };
    let words = counts.iter().rev().map(|count| count.word);
    let word = words
        .max_by(|a, b| share(a, None).total_cmp(&share(b, None)))
        .unwrap_or_default();
    let overall = figures::percent(share(word, None), 0);
    let is_even = case.zones.len() > 1
        && (0..case.zones.len())
            .all(|zone| figures::percent(share(word, Some(zone)), 0) == overall);
    capitalised(&format!(
        "{}{overall} of results are {}{under}",
        if is_even { "in every zone, " } else { "" },
        quoted(word)
    ))
}

fn means(cases: &Cases, case: &CaseResult, counts: &[Count], method: Method) -> Grid {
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
        count.map_or(
            Some(Value {
                amount: 0.0,
                interval: None,
                text: "0".into(),
            }),
            |count| method.value(count.measure, count.figure, 1),
        )
    };
    Grid {
        rows: Edge::of(
            "outcomes",
            words
                .iter()
                .map(|word| Heading::new(capitalised(word), Hue::Plain))
                .collect(),
        ),
        columns: Edge::of(
            "zones",
            (0..case.zones.len())
                .map(|zone| cases.zone(case, zone))
                .collect(),
        ),
        cells: words
            .iter()
            .map(|word| (0..case.zones.len()).map(|zone| cell(word, zone)).collect())
            .collect(),
        hue: Hue::Accent,
        outlined: None,
    }
}
