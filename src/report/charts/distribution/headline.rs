//! The title of a chart of distributions, and the bars that it speaks of.

use super::{MOST_PANELS, Subject};
use crate::conclusions::{Contest, Fact, Field, Likeliest, LongWait, Shape, Shift, median_turn};
use crate::report::charts::bins::Bin;
use crate::report::charts::view::View;
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::wording::{how_often, occasions};
use crate::rules::{MeasureKind, Role};
use crate::scenario::Better;

pub(super) struct Headline {
    pub title: String,
    pub bars: Vec<usize>,
    pub hue: Hue,
}

impl Headline {
    pub fn of(view: &View, subjects: &[Subject], bins: &[Bin], label: &str) -> Self {
        no_orders(view, subjects, bins).unwrap_or_else(|| match subjects {
            [only] => one_subject(view, only, bins, label),
            _ => Self {
                title: several_subjects(view, subjects, bins, label),
                bars: Vec::new(),
                hue: Hue::Plain,
            },
        })
    }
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
                view.writer.for_case(&case.name)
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
            let games = if result.figure.left_out > 0.0 {
                "games in which it happens"
            } else {
                "games"
            };
            let finding = format!("by turn {turn} {}", how_often(chance, games, 0));
            return accent(finding, bars_within(i64::MIN, turn));
        }
        if let Some(never) = bins.iter().position(|bin| *bin == Bin::Never) {
            let often = how_often(subject.chances[never], "games", 0);
            return accent(
                format!("not by the end of turn {} {often}", case.name.turns.most()),
                vec![never],
            );
        }
    }
    let middle = Likeliest::middle(result).filter(|_| measure.role == Role::Length);
    if let Some((low, high, _)) = middle.filter(|(low, high, _)| low < high) {
        // Out to the ends of its bars, so that they add up to the title's figure.
        let bar = |turns| {
            let mut ends = bins
                .iter()
                .filter(|bin| bin.is_range())
                .filter_map(Bin::ends);
            ends.find(|&(start, end)| start <= turns && turns <= end)
                .unwrap_or((turns, turns))
        };
        let (low, high) = (bar(low).0, bar(high).1);
        let chance = result.chance_of(|outcome| {
            outcome
                .number()
                .is_some_and(|turns| low <= turns && turns <= high)
        });
        return Headline {
            title: format!(
                "play lasts {low} to {high} turns {}",
                how_often(chance, "games", 0)
            ),
            bars: bars_within(low, high),
            hue: Hue::Accent,
        };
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
    if let Some(means) = means.as_ref().filter(|means| means.tells_apart()) {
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
