//! The `distribution` kind: how likely each value of a measure is, for one case or zone, or for
//! several on one scale.

use super::bins::{Bin, binned};
use super::view::{View, file_name};
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{
    Basis, Contest, Fact, Field, Lead, Likeliest, LongWait, Shape, Shift, are_identical,
    median_turn,
};
use crate::records::{CaseResult, Figure, MeasureResult};
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::columns::{Bar, Columns, Panel};
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::{Heading, Plot};
use crate::report::wording::{capitalised, how_often, in_game, occasions};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::{Better, ChartKind};
use crate::text::some_of;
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

/// A title, and the bars that it speaks of.
struct Headline {
    title: String,
    bars: Vec<usize>,
    hue: Hue,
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
    let variant = |case: &CaseResult| (case.name.scenario, case.name.variant);
    let by_variant = pairs
        .iter()
        .any(|(case, _)| variant(case) != variant(first));
    let has_sides = view.groups()[0].side.is_some();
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
        .then_some(turns);
    let mut subtitle = format!(
        "Chance of each {} in {}{}{}.",
        match &measure.kind {
            MeasureKind::Word => "outcome",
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

    let headline = no_orders(view, &subjects, &bins).unwrap_or_else(|| match &subjects[..] {
        [only] => one_subject(view, only, &bins, &label),
        _ => Headline {
            title: several_subjects(view, &subjects, &bins, &label),
            bars: Vec::new(),
            hue: Hue::Plain,
        },
    });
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
        .filter(|_| subjects.len() > 1)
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
            Heading::new("", Hue::Plain)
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
        let outcomes = bins
            .iter()
            .map(|bin| Heading::new(bin.label(), Hue::Plain))
            .collect();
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
        let row = |bin: usize| Row {
            name: Heading::new(capitalised(&bins[bin].label()), hue(bin)),
            is_yardstick: false,
            is_bold: headline.bars.contains(&bin),
            cells: subjects
                .iter()
                .map(|subject| value(subject.chances[bin], 1))
                .collect(),
        };
        let order = Field::of_one_sample(subjects[0].chances.iter().copied()).order(Better::Higher);
        return Plot::Bars(Bars {
            columns: subjects.iter().map(heading).collect(),
            rows: order.into_iter().map(row).collect(),
            legend: Vec::new(),
            limits: Vec::new(),
            things: "outcomes",
        });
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

/// For the orders of zones, the chance of none.
fn no_orders(view: &View, subjects: &[Subject], bins: &[Bin]) -> Option<Headline> {
    let measure = &subjects[0].result.measure;
    if measure.role != Role::Orders || measure.zone.is_none() || bins[0] != Bin::Numbers(0, 0) {
        return None;
    }
    let top = Field::new(subjects.iter().map(|subject| subject.chances[0])).top(Better::Higher)?;
    let Subject {
        case,
        result,
        chances,
        ..
    } = &subjects[top];
    if chances[0].value() < Some(0.01) {
        return None;
    }
    let title =
        if subjects.len() <= MOST_PANELS && subjects.iter().all(|subject| subject.is_each_zone) {
            let part = |(index, subject): (usize, &Subject)| match index {
                0 => how_often(subject.chances[0], "turns", 0) + &subject.whose,
                _ => Unit::Percent.figure(subject.chances[0], 0) + &subject.whose,
            };
            let parts: Vec<String> = subjects.iter().enumerate().map(part).collect();
            format!("Each zone gets no orders {}", parts.join(", "))
        } else {
            let zone = result.measure.zone_name.as_deref()?;
            let who = if subjects[top].is_each_zone {
                "each zone".into()
            } else {
                view.writer.zone(zone)
            };
            let is_alone = subjects.iter().all(|other| std::ptr::eq(other.case, *case));
            let whose = if is_alone {
                String::new()
            } else {
                view.writer.for_side(&case.name.side) + &view.writer.with(&case.name)
            };
            format!(
                "{who} gets no orders {}{whose}",
                how_often(chances[0], "turns", 0)
            )
        };
    Some(Headline {
        title,
        bars: vec![0],
        hue: Hue::Alarm,
    })
}

fn one_subject(view: &View, subject: &Subject, bins: &[Bin], label: &str) -> Headline {
    let Subject { case, result, .. } = *subject;
    let (writer, measure) = (&view.writer, &result.measure);
    // The bars for some numbers, unless a bar straddles an end of them.
    let bars_within = |low: i64, high: i64| {
        let overlaps = |bin: &usize| {
            bins[*bin]
                .ends()
                .is_some_and(|(start, end)| start <= high && low <= end)
        };
        let bars: Vec<usize> = (0..bins.len()).filter(overlaps).collect();
        let is_inside = |bin: &usize| {
            bins[*bin]
                .ends()
                .is_some_and(|(start, end)| low <= start && end <= high)
        };
        if bars.iter().all(is_inside) {
            bars
        } else {
            Vec::new()
        }
    };
    let accent = |finding: String, bars| Headline {
        title: format!("{label}: {finding}"),
        bars,
        hue: Hue::Accent,
    };
    if let Some(wait) = LongWait::of(case).filter(|_| measure.role == Role::WorstDrought) {
        return Headline {
            title: writer.long_wait(&wait),
            bars: bars_within(wait.turns, i64::MAX),
            hue: Hue::Alarm,
        };
    }
    if measure.kind == MeasureKind::FirstTurn {
        if let Some((turn, chance)) = median_turn(case, result) {
            let finding = format!("by turn {turn} {}", how_often(chance, "games", 0));
            return accent(finding, bars_within(i64::MIN, turn));
        }
        if let Some(never) = bins.iter().position(|bin| *bin == Bin::Never) {
            let often = how_often(subject.chances[never], "games", 0);
            return accent(
                format!("not by the end of turn {} {often}", case.name.turns),
                vec![never],
            );
        }
    }
    let Some(likeliest) = Likeliest::of(case, result) else {
        return accent("too many values to list".into(), Vec::new());
    };
    let is_ranged = bins.iter().any(Bin::is_range);
    let ends = result.distribution.first().zip(result.distribution.last());
    let ends = ends.and_then(|(low, high)| low.outcome.number().zip(high.outcome.number()));
    match (likeliest.shape, ends, Likeliest::middle(result)) {
        (Shape::Flat, Some((low, high)), _)
            if high - low > 2 && high - low + 1 == likeliest.outcomes.len() as i64 =>
        {
            accent(
                format!("every value from {low} to {high} is equally likely"),
                Vec::new(),
            )
        }
        (shape, _, Some((low, high, chance)))
            if low < high
                && (is_ranged || matches!(shape, Shape::TooClose(4..) | Shape::Tie(4..))) =>
        {
            accent(
                format!(
                    "from {low} to {high} {}",
                    how_often(chance, occasions(measure), 0)
                ),
                bars_within(low, high),
            )
        }
        (shape, ..) => {
            let leads = |bin: &usize| {
                likeliest
                    .leaders()
                    .iter()
                    .any(|(outcome, _)| bins[*bin] == Bin::of(case, result, outcome))
            };
            let is_marked = !matches!(shape, Shape::Flat | Shape::TooClose(4..));
            accent(
                writer.likeliest(&likeliest, 0),
                (0..bins.len())
                    .filter(|_| is_marked)
                    .filter(leads)
                    .collect(),
            )
        }
    }
}

/// By their means if those differ, or else by the outcome on which they differ most.
fn several_subjects(view: &View, subjects: &[Subject], bins: &[Bin], label: &str) -> String {
    let writer = &view.writer;
    let index_of = |fact: &Fact| {
        let is_its =
            |s: &Subject| s.case.name == fact.case && s.result.measure.name == fact.measure.name;
        subjects.iter().position(is_its).unwrap_or(0)
    };
    let means = Contest::of(
        subjects
            .iter()
            .map(|subject| subject.fact(subject.result.figure)),
    );
    if let Some(means) = means
        .as_ref()
        .filter(|means| !matches!(means.lead, Lead::Alone | Lead::Level | Lead::TooClose))
    {
        let mut ends = means.ends();
        ends.sort_by_key(|fact| index_of(fact));
        let [first, second] = ends;
        let decimals = Unit::of(&first.measure).decimals_apart(first.figure, second.figure, 0);
        let [its, other] = ends.map(|fact| &subjects[index_of(fact)].whose);
        return format!(
            "{label}: {}{its}, {}{other}",
            writer.with_unit(first, decimals),
            writer.amount(second, decimals)
        );
    }
    let column = |bin: usize| {
        subjects
            .iter()
            .map(|subject| subject.fact(subject.chances[bin]))
            .collect()
    };
    let columns: Vec<Vec<Fact>> = (0..bins.len()).map(column).collect();
    let Some(Shift {
        largest, column, ..
    }) = Shift::of(&columns)
    else {
        return format!("{label}: no clear difference");
    };
    let (from, to) = (largest.from.figure, largest.to.figure);
    let decimals = Unit::Percent.decimals_apart(from, to, 0);
    let value = if let Bin::Word(word) = &bins[column] {
        writer.quoted(word)
    } else {
        bins[column].label()
    };
    let often = how_often(from, occasions(&largest.from.measure), decimals);
    let other = Unit::Percent.figure(to, decimals);
    format!(
        "{label}: {value} {often}{}, {other}{}",
        subjects[0].whose,
        subjects[index_of(&largest.to)].whose
    )
}
