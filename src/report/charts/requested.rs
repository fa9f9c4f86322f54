//! The charts that a scenario's `[charts.NAME]` ask for. One request gives several where one chart
//! could not hold it.

use super::sweep::Sweep;
use super::view::{View, families};
use super::{
    Candidate, by_turn, control, distribution, results, spread, sweep, trade_off, variants,
};
use crate::conclusions::Group;
use crate::records::{CaseResult, same_name};
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::{ChartKind, ChartRequest, Name};
use std::sync::Arc;

const MOST_FROM_ONE_REQUEST: usize = 12;

pub fn charts(view: &View, warnings: &mut Vec<String>) -> Vec<Candidate> {
    let findings = view.findings;
    let mut charts = Vec::new();
    for request in findings
        .scenarios
        .iter()
        .flat_map(|scenario| &scenario.charts)
    {
        let is_sweep = request.kind == ChartKind::Sweep;
        let mut built = if is_sweep {
            of_sweep(view, request)
        } else {
            of_cases(view, request)
        };
        // A run that leaves out sweeps or measures was not asked for the charts that need them.
        let could_have = if is_sweep {
            !findings.sweeps.is_empty()
        } else {
            findings.shown.is_empty()
        };
        let name = &request.name;
        if built.is_empty() && could_have {
            warnings.push(format!(
                "The chart `{name}` was left out: it needs {}.",
                needs(request.kind)
            ));
        } else if built.len() > MOST_FROM_ONE_REQUEST {
            warnings.push(format!(
                "Only the first {MOST_FROM_ONE_REQUEST} charts of `{name}` were drawn: name fewer \
                 measures, variants or sides."
            ));
            built.truncate(MOST_FROM_ONE_REQUEST);
        }
        for Candidate { chart, .. } in &mut built {
            chart.name = name.to_string();
            chart.about = request.about.clone().or(chart.about.take());
            for (own, text) in [
                (&request.title, &mut chart.title),
                (&request.subtitle, &mut chart.subtitle),
            ] {
                if let Some(own) = own {
                    text.clone_from(own);
                }
            }
        }
        charts.extend(built);
    }
    charts
}

fn needs(kind: ChartKind) -> &'static str {
    match kind {
        ChartKind::Distribution => {
            "a measure that has a distribution, in a variant and side of this run"
        }
        ChartKind::Spread => {
            "a spread that stands out from sampling noise, in a variant and side of this run"
        }
        ChartKind::Variants => "a measure that has a figure, in a variant and side of this run",
        ChartKind::TradeOff => "two measures that have figures, in a variant and side of this run",
        ChartKind::Sweep => "a sweep of this run that shows its measures, variants and sides",
        ChartKind::Control => {
            "a rule that chooses and plays its best, in a variant and side of this run"
        }
        ChartKind::Results => "a rule that counts `results`, in a variant and side of this run",
        ChartKind::ByTurn => "a measure that is taken each turn, in a variant and side of this run",
    }
}

/// An empty list names everything.
fn is_named(names: &[Name], name: Option<&str>) -> bool {
    names.is_empty()
        || name.is_none_or(|name| names.iter().any(|named| same_name(&named.shown, name)))
}

fn is_wanted(view: &View, request: &ChartRequest, variant: usize, side: &Option<String>) -> bool {
    let variant = &view.findings.scenarios[0].variants[variant].name;
    is_named(&request.variants, Some(variant)) && is_named(&request.sides, side.as_deref())
}

fn of_sweep(view: &View, request: &ChartRequest) -> Vec<Candidate> {
    let mut sweeps = view.findings.sweeps.iter();
    let Some(result) =
        sweeps.find(|sweep| is_named(request.sweep.as_slice(), sweep.name.as_deref()))
    else {
        return Vec::new();
    };
    let mut sweep = Sweep::of(view, result);
    sweep
        .tracks
        .retain(|track| is_wanted(view, request, track.variant(), track.side()));
    if !request.show.is_empty() {
        sweep.measures = result.measures();
        // The chances of a word measure go by its name.
        let is_shown = |name: &str| is_named(&request.show, Some(name));
        sweep
            .measures
            .retain(|m| is_shown(&m.name) || m.zone.is_none() && is_shown(&m.family));
    }
    if sweep.tracks.is_empty() {
        return Vec::new();
    }
    let most = if request.show.is_empty() {
        1
    } else {
        MOST_FROM_ONE_REQUEST + 1
    };
    sweep::charts(view, &sweep).take(most).flatten().collect()
}

fn of_cases(view: &View, request: &ChartRequest) -> Vec<Candidate> {
    let mut groups: Vec<Group> = view.groups().to_vec();
    for group in &mut groups {
        group
            .cases
            .retain(|case| is_wanted(view, request, case.name.variant, &case.name.side));
    }
    groups.retain(|group| !group.cases.is_empty());
    if groups.is_empty() {
        return Vec::new();
    }
    let all = view.findings.measures();
    let named = |name: &Name| {
        all.iter()
            .copied()
            .find(|measure| same_name(&measure.name, &name.shown))
    };
    let mut shown: Vec<&Arc<Measure>> = request.show.iter().filter_map(named).collect();
    shown.retain(|measure| !view.findings.mixes_goals(measure));
    let shown_or = |role: Role| -> Vec<&Arc<Measure>> {
        if request.show.is_empty() {
            all.iter()
                .copied()
                .filter(|m| m.role == role && m.zone.is_some())
                .collect()
        } else {
            shown.clone()
        }
    };
    // Chances and means can't share a scale.
    let by_unit = || {
        let with_means = shown_or(Role::Stall)
            .into_iter()
            .filter(|m| m.kind != MeasureKind::Word);
        let (chances, means): (Vec<_>, Vec<_>) =
            with_means.partition(|measure| measure.is_percentage);
        [chances, means]
            .into_iter()
            .filter(|measures| !measures.is_empty())
    };
    let every = super::standard::side_by_side(&groups, |_| true);
    let first = super::standard::side_by_side(&groups, |row| row == 0);
    let named_or_first: &[&CaseResult] = if request.variants.is_empty() {
        &first
    } else {
        &every
    };
    match request.kind {
        ChartKind::Distribution => (families(&shown_or(Role::Orders)).iter())
            .filter_map(|family| distribution::chart(view, named_or_first, family))
            .collect(),
        ChartKind::Spread => (named_or_first.iter().take(MOST_FROM_ONE_REQUEST + 1))
            .filter_map(|case| spread::chart(view, case))
            .collect(),
        ChartKind::Variants => by_unit()
            .filter_map(|measures| variants::chart(view, &groups, &measures))
            .collect(),
        ChartKind::TradeOff => {
            let pair = if request.show.is_empty() {
                trade_off::likely_pair(view, &groups)
            } else {
                shown.first_chunk().copied()
            };
            Vec::from_iter(pair.and_then(|pair| trade_off::chart(view, &groups, pair)))
        }
        ChartKind::Results => {
            let names_results = shown.iter().any(|measure| measure.role == Role::Results);
            let is_shown =
                |measure: &Measure| !names_results || is_named(&request.show, Some(&measure.name));
            groups
                .iter()
                .filter_map(|group| results::chart(view, &group.cases, &is_shown))
                .collect()
        }
        ChartKind::ByTurn => {
            let drawn = |measures: Vec<&Arc<Measure>>| {
                by_turn::chart(
                    view,
                    if measures.len() > 1 {
                        named_or_first
                    } else {
                        &every
                    },
                    &measures,
                )
            };
            by_unit().filter_map(drawn).collect()
        }
        ChartKind::Control => control::charts(view, &groups),
        ChartKind::Sweep => Vec::new(),
    }
}
