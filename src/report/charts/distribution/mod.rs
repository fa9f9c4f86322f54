//! The `distribution` kind: how likely each value of a measure is, for one case or zone, or for
//! several on one scale.

mod headline;

use super::bins::{Bin, binned};
use super::view::{View, file_name};
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{Basis, Fact, Field, are_identical};
use crate::records::{CaseResult, Figure, MeasureResult};
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::columns::{Bar, Columns, Panel};
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::{Heading, Plot};
use crate::report::wording::{capitalised, in_game};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::{Better, ChartKind};
use crate::text::some_of;
use headline::Headline;
use std::sync::Arc;

const MOST_PANELS: usize = 3;

/// One of the distributions on a chart.
struct Subject<'a> {
    case: &'a CaseResult,
    result: &'a MeasureResult,
    /// Whether it stands for every zone of its case, since they all have the same odds.
    is_each_zone: bool,
    heading: Heading,
    /// How a title says that a figure is this one's: ` for the left with “pull”`.
    whose: String,
    /// One for each bin.
    chances: Vec<Figure>,
}

impl Subject<'_> {
    fn fact(&self, figure: Figure) -> Fact {
        Fact {
            figure,
            ..Fact::of_case(self.case, &self.result.measure)
        }
    }
}

/// One measure, or one family of them, in each of the cases.
pub fn chart(view: &View, cases: &[&CaseResult], measures: &[&Arc<Measure>]) -> Option<Candidate> {
    let writer = &view.writer;
    let pairs = cases.iter().flat_map(|&case| {
        measures
            .iter()
            .filter_map(move |m| Some((case, case.find(&m.name)?)))
    });
    let is_drawn = |(case, result): &(&CaseResult, &MeasureResult)| {
        !result.distribution.is_empty() && !case.is_moot(&result.measure)
    };
    let pairs: Vec<_> = pairs.filter(is_drawn).collect();
    let &(first, MeasureResult { measure, .. }) = pairs.first()?;
    let has_zones = measures.len() > 1;
    let (pairs, each_zone): (Vec<_>, Vec<bool>) =
        with_like_zones_as_one(&pairs).into_iter().unzip();
    let (bins, chances) = binned(&pairs, if pairs.len() > MOST_PANELS { 12 } else { 21 });
    if bins.is_empty() {
        return None;
    }

    // A subject is named by what sets it apart, and the subtitle has the rest.
    let by_variant = (pairs.iter()).any(|(case, _)| !case.name.has_variant_of(&first.name));
    let has_sides = view.groups()[0].side.is_some() && !view.findings.is_of_battle(measure);
    let by_side = pairs
        .iter()
        .any(|(case, _)| case.name.side != first.name.side)
        && (has_sides || !by_variant);
    let subject = |((&(case, result), is_each_zone), chances): ((&(_, _), bool), _)| {
        let (case, result): (&CaseResult, &MeasureResult) = (case, result);
        let zone = result
            .measure
            .zone_name
            .as_deref()
            .filter(|_| has_zones && !is_each_zone);
        let variant = by_variant.then(|| view.variant(&case.name));
        let side = (by_side && case.name.side.is_some()).then(|| view.side(&case.name.side));
        let parts: Vec<Heading> = variant
            .into_iter()
            .chain(side)
            .chain(zone.map(|zone| view.zone(zone)))
            .collect();
        let texts: Vec<&str> = parts.iter().map(|part| part.text.as_str()).collect();
        let hue = if zone.is_some() {
            parts.last()
        } else {
            parts.first()
        }
        .map_or(Hue::Plain, |part| part.hue);
        let whose = [
            zone.map(|zone| format!(" in {}", writer.zone(zone))),
            by_side.then(|| writer.for_side(&case.name.side)),
            by_variant.then(|| writer.with(&case.name)),
        ];
        let whose = whose.into_iter().flatten().collect();
        Subject {
            case,
            result,
            is_each_zone,
            heading: Heading::new(texts.join(", "), hue),
            whose,
            chances,
        }
    };
    let mut subjects: Vec<Subject> = pairs
        .iter()
        .zip(each_zone)
        .zip(chances)
        .map(subject)
        .collect();

    let turns = first.name.turns;
    let length = pairs
        .iter()
        .all(|(case, _)| case.name.turns == turns)
        .then(|| turns.fixed())
        .flatten();
    let mut subtitle = format!(
        "Chance of each {} in {}{}{}.",
        match &measure.kind {
            MeasureKind::Word => "outcome",
            _ if measure.role == Role::Length => "length",
            _ if bins.iter().any(Bin::is_range) => "range of values",
            _ => "value",
        },
        if measure.per == Per::Turn {
            "a turn".into()
        } else {
            in_game(length)
        },
        if by_side || !has_sides {
            String::new()
        } else {
            writer.for_side(&first.name.side)
        },
        if by_variant {
            String::new()
        } else {
            writer.with(&first.name)
        },
    );
    if has_zones && subjects.iter().all(|subject| subject.is_each_zone) {
        subtitle += " It is the same for every zone.";
    }
    let label = if has_zones {
        writer.family_label(measure)
    } else {
        writer.label(measure)
    };
    let drawn_facts: Vec<Fact> = subjects
        .iter()
        .flat_map(|s| s.chances.iter().map(|&chance| s.fact(chance)))
        .collect();
    let is_twin = |other: &Subject| {
        subjects[0]
            .chances
            .iter()
            .zip(&other.chances)
            .all(|(a, b)| are_identical(*a, *b))
    };
    if subjects.len() > 1 && subjects.iter().all(is_twin) && !Basis::of(&drawn_facts).is_simulated {
        let names: Vec<&str> = subjects
            .iter()
            .map(|subject| subject.heading.text.as_str())
            .collect();
        subtitle += &format!(" {} have the same odds.", some_of(&names, 3));
        subjects.truncate(1);
        subjects[0].whose.clear();
    }
    if let ([only], MeasureKind::Number) = (&subjects[..], &measure.kind) {
        subtitle += &format!(
            " The average is {}.",
            writer.amount(&only.fact(only.result.figure), 0)
        );
    }

    let headline = Headline::of(view, &subjects, &bins, &label);
    let varies = subjects.len() > 1
        || subjects[0]
            .chances
            .iter()
            .filter(|chance| chance.value() > Some(0.0))
            .count()
            > 1;
    let as_chance = Measure {
        is_percentage: true,
        ..(**measure).clone()
    };
    let named = |fact| Drawn {
        measure: &as_chance,
        ..Drawn::of(fact)
    };
    // A title that gives means must have their caveats too.
    let means: Vec<Fact> = subjects
        .iter()
        .filter(|s| subjects.len() > 1 || s.result.figure.many_left_out().is_some())
        .map(|s| s.fact(s.result.figure))
        .collect();
    let mut chart = view.chart(Draft {
        kind: Some(ChartKind::Distribution),
        name: format!(
            "distribution {}{}",
            file_name(measures),
            if by_variant { " by variant" } else { "" }
        ),
        plot: plot(view, &subjects, &bins, &headline, label),
        title: headline.title,
        subtitle,
        drawn: drawn_facts
            .iter()
            .map(named)
            .chain(means.iter().map(Drawn::of))
            .collect(),
    });
    chart.measures = measures
        .iter()
        .map(|measure| measure.name.clone())
        .collect();
    let not_yet = bins
        .contains(&Bin::Never)
        .then(|| "“Not yet” is a game that ended first.".into());
    Some(chart.varying(varies).noting(not_yet))
}

type Pair<'a> = (&'a CaseResult, &'a MeasureResult);

/// Where all the zones of a case have the very same odds, keeps the first and says so.
fn with_like_zones_as_one<'a>(pairs: &[Pair<'a>]) -> Vec<(Pair<'a>, bool)> {
    let mut kept = Vec::new();
    for zones in pairs.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
        let (case, first) = zones[0];
        let is_twin = |(_, other): &Pair| {
            let rows = first.distribution.iter().zip(&other.distribution);
            first.distribution.len() == other.distribution.len()
                && rows
                    .into_iter()
                    .all(|(a, b)| a.outcome == b.outcome && are_identical(a.chance, b.chance))
        };
        if zones.len() > 1 && zones.len() == case.zones.len() && zones.iter().all(is_twin) {
            kept.push((zones[0], true));
        } else {
            kept.extend(zones.iter().map(|&pair| (pair, false)));
        }
    }
    kept
}

fn plot(
    view: &View,
    subjects: &[Subject],
    bins: &[Bin],
    headline: &Headline,
    axis: String,
) -> Plot {
    let value = |chance: Figure, decimals| view.value(Unit::Percent, chance, decimals);
    let is_alone = subjects.len() == 1;
    let heading = |subject: &Subject| {
        if is_alone {
            Heading::plain("")
        } else {
            subject.heading.clone()
        }
    };
    let hue = |bin: usize| {
        if headline.bars.contains(&bin) {
            headline.hue
        } else {
            Hue::Plain
        }
    };
    if subjects.len() > MOST_PANELS {
        let outcomes = bins.iter().map(|bin| Heading::plain(bin.label())).collect();
        let row = |subject: &Subject| {
            subject
                .chances
                .iter()
                .map(|&chance| value(chance, 0))
                .collect()
        };
        return Plot::Grid(Grid {
            rows: Edge::of("rows", subjects.iter().map(heading).collect()),
            columns: Edge {
                title: axis,
                ..Edge::of("values", outcomes)
            },
            cells: subjects.iter().map(row).collect(),
            hue: Hue::Accent,
            outlined: None,
        });
    }
    if matches!(bins[0], Bin::Word(_)) {
        let row = |bin: usize| {
            Row::new(
                Heading::new(capitalised(&bins[bin].label()), hue(bin)),
                headline.bars.contains(&bin),
                subjects
                    .iter()
                    .map(|subject| value(subject.chances[bin], 1))
                    .collect(),
            )
        };
        let order = Field::of_one_sample(subjects[0].chances.iter().copied()).order(Better::Higher);
        return Plot::Bars(Bars::of(
            "outcomes",
            subjects.iter().map(heading).collect(),
            order.into_iter().map(row).collect(),
        ));
    }
    let panel = |subject: &Subject| {
        let bar = |(bin, &chance): (usize, &Figure)| {
            Some(Bar {
                value: value(chance, 1)?,
                brief: Unit::Percent.figure(chance, 0),
                hue: if is_alone {
                    hue(bin)
                } else {
                    subject.heading.hue
                },
            })
        };
        let bars = subject.chances.iter().enumerate().filter_map(bar).collect();
        Panel {
            heading: heading(subject),
            bars,
        }
    };
    Plot::Columns(Columns {
        outcomes: bins.iter().map(Bin::label).collect(),
        axis,
        panels: subjects.iter().map(panel).collect(),
    })
}
