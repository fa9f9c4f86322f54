//! A scenario's `[charts.NAME]` in, its charts out. One request gives several where one chart could not hold it.

use super::{Candidate, by_turn, distribution, results, spread, sweep, trade_off, variants};
use crate::report::cases::{self, Cases};
use crate::report::figures::is_percentage;
use crate::report::plots::Chart;
use crate::report::sweeps::Sweep;
use crate::rules::{Measure, MeasureKind};
use crate::scenario::{ChartKind, ChartRequest, Name, key_of};
use crate::study::records::CaseResult;

const MOST_FROM_ONE_REQUEST: usize = 12;

pub fn charts(cases: &Cases, warnings: &mut Vec<String>) -> Vec<Chart> {
    let mut charts = Vec::new();
    for request in cases
        .findings
        .scenarios
        .iter()
        .flat_map(|scenario| &scenario.charts)
    {
        let mut built = if request.kind == ChartKind::Sweep {
            of_sweeps(cases, request)
        } else {
            of_cases(cases, request)
        };
        // A run that leaves out sweeps or measures, or has no cases, was not asked for the charts that need them.
        let could_have = match request.kind {
            ChartKind::Sweep => cases
                .findings
                .sweeps
                .iter()
                .any(|sweep| sweep.name.is_some()),
            _ => {
                !cases.sides.is_empty()
                    && cases.findings.shown.is_empty()
                    && !cases.has_several_scenarios()
            }
        };
        if built.is_empty() && could_have {
            warnings.push(format!(
                "The chart `{}` was left out: {}.",
                request.name,
                needs(request.kind)
            ));
        } else if built.len() > MOST_FROM_ONE_REQUEST {
            let advice = "name fewer measures, variants or sides";
            warnings.push(format!(
                "Only the first {MOST_FROM_ONE_REQUEST} charts of `{}` were drawn: {advice}.",
                request.name
            ));
            built.truncate(MOST_FROM_ONE_REQUEST);
        }
        charts.extend(built.into_iter().map(|Candidate { chart, .. }| Chart {
            name: request.name.to_string(),
            title: request.title.clone().unwrap_or(chart.title),
            subtitle: request.subtitle.clone().unwrap_or(chart.subtitle),
            about: request.about.clone(),
            ..chart
        }));
    }
    charts
}

fn needs(kind: ChartKind) -> &'static str {
    match kind {
        ChartKind::Distribution => {
            "it needs a measure that has a distribution, in a variant and side of this run"
        }
        ChartKind::Spread => "it needs a variant and side of this run",
        ChartKind::Variants => {
            "it needs a measure that has a figure, in a variant and side of this run"
        }
        ChartKind::TradeOff => {
            "it needs two measures that have figures, in a variant and side of this run"
        }
        ChartKind::Sweep => {
            "it needs a sweep of this run that shows its measures, variants and sides"
        }
        ChartKind::Results => {
            "it needs a rule that counts `results`, in a variant and side of this run"
        }
        ChartKind::ByTurn => {
            "it needs a measure that is taken each turn, in a variant and side of this run"
        }
    }
}

/// An empty list names everything.
fn is_named(names: &[Name], name: Option<&str>) -> bool {
    names.is_empty() || name.is_none_or(|name| names.iter().any(|named| *named.key == key_of(name)))
}

fn of_sweeps(cases: &Cases, request: &ChartRequest) -> Vec<Candidate> {
    let is_meant = |name: &Option<String>| {
        name.is_some() && is_named(request.sweep.as_slice(), name.as_deref())
    };
    let Some(result) = cases
        .findings
        .sweeps
        .iter()
        .find(|sweep| is_meant(&sweep.name))
    else {
        return Vec::new();
    };
    let mut sweep = Sweep::of(cases, result, |cell| {
        is_named(&request.variants, Some(&cell.variant))
            && is_named(&request.sides, cell.side.as_deref())
    });
    sweep
        .measures
        .retain(|measure| is_named(&request.show, Some(&measure.name)));
    sweep::charts(cases, &sweep)
        .take(if request.show.is_empty() {
            1
        } else {
            MOST_FROM_ONE_REQUEST + 1
        })
        .collect()
}

fn of_cases(cases: &Cases, request: &ChartRequest) -> Vec<Candidate> {
    let is_wanted = |case: &&CaseResult| {
        is_named(&request.variants, Some(&case.variant))
            && is_named(&request.sides, case.side.as_deref())
    };
    let sides = cases
        .sides
        .iter()
        .map(|side| side.iter().copied().filter(is_wanted).collect::<Vec<_>>());
    sides
        .filter(|side| !side.is_empty())
        .take(MOST_FROM_ONE_REQUEST + 1)
        .flat_map(|side| of_side(cases, request, &side))
        .collect()
}

fn of_side<'a>(
    cases: &Cases<'a>,
    request: &ChartRequest,
    side: &[&'a CaseResult],
) -> Vec<Candidate> {
    let all = cases.measures(side);
    let shown: Vec<&Measure> = request
        .show
        .iter()
        .filter_map(|name| {
            all.iter()
                .copied()
                .find(|measure| key_of(&measure.name) == *name.key)
        })
        .collect();
    let shown_or = |family: &str| match request.show.is_empty() {
        true => all
            .iter()
            .copied()
            .filter(|measure| {
                measure.is_built_in() && measure.family == family && measure.zone.is_some()
            })
            .collect(),
        false => shown.clone(),
    };
    // Chances and means can't share a scale.
    let by_unit = |measures: Vec<&'a Measure>| {
        let (chances, means): (Vec<_>, Vec<_>) = measures
            .into_iter()
            .filter(|measure| variants::can_show(measure))
            .partition(|measure| is_percentage(measure));
        [chances, means]
            .into_iter()
            .filter(|measures| !measures.is_empty())
    };
    let named_or_first = if request.variants.is_empty() {
        &side[..1]
    } else {
        side
    };
    match request.kind {
        ChartKind::Distribution => cases::families(&shown_or("orders"))
            .iter()
            .filter_map(|family| distribution::chart(cases, named_or_first, family))
            .collect(),
        ChartKind::Spread => named_or_first
            .iter()
            .filter_map(|case| spread::chart(cases, case))
            .collect(),
        ChartKind::Variants => by_unit(shown_or("stall"))
            .filter_map(|measures| variants::chart(cases, &[side.to_vec()], &measures))
            .collect(),
        ChartKind::TradeOff => {
            let pair = if request.show.is_empty() {
                trade_off::likely_pair(cases, side)
            } else {
                shown.first_chunk().copied()
            };
            pair.and_then(|pair| trade_off::chart(cases, side, pair))
                .into_iter()
                .collect()
        }
        ChartKind::Results => {
            let names_results = shown
                .iter()
                .any(|measure| matches!(measure.kind, MeasureKind::Result(_)));
            results::chart(cases, side, &|measure| {
                !names_results || is_named(&request.show, Some(&measure.name))
            })
            .into_iter()
            .collect()
        }
        ChartKind::ByTurn => {
            let drawn = |measures: Vec<&Measure>| {
                by_turn::chart(
                    cases,
                    if measures.len() > 1 {
                        named_or_first
                    } else {
                        side
                    },
                    &measures,
                )
            };
            by_unit(shown_or("stall")).filter_map(drawn).collect()
        }
        ChartKind::Sweep => Vec::new(),
    }
}
