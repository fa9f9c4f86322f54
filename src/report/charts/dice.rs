//! The charts of dice questions: one for those that give numbers, one for yes or no, and one for
//! words.

use super::bins::{Bin, number_bins};
use crate::conclusions::Method;
use crate::records::{DiceOdds, Figure, HIGHEST};
use crate::report::Odds;
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::columns::{Bar, Columns, Panel};
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::lines::{Lines, Series};
use crate::report::plots::{Chart, Heading, Plot, Value};
use crate::report::wording::odds::{as_fraction, headline};
use crate::report::wording::short;
use crate::rules::MeasureKind;
use crate::text::some_named;

const MOST_PANELS: usize = 3;
const MOST_STEPS: i64 = 120;

/// Some questions that all give one kind of answer.
type Alike<'a> = [&'a DiceOdds];

pub fn charts(odds: &Odds) -> Vec<Chart> {
    let mut charts = Vec::new();
    for alike in odds.by_kind() {
        let mut chart = |name: &str, title, subtitle: &str, plot| {
            let figures = alike.iter().flat_map(|one| {
                [one.figure, one.distribution.rows[0].1].map(|figure| (Unit::Percent, figure))
            });
            charts.push(Chart {
                name: name.into(),
                title,
                subtitle: subtitle.into(),
                notes: Vec::new(),
                source: format!(
                    "{} Made with friction.",
                    Method::of(figures).brief_of("roll", odds.recipe.seed)
                ),
                plot,
                about: None,
            });
        };
        match alike[0].kind() {
            MeasureKind::Chance => chart(
                "chances",
                title(&alike),
                "Chance in one roll.",
                chances(&alike),
            ),
            MeasureKind::Word => chart(
                "outcomes",
                title(&alike),
                "Chance of each outcome.",
                words(&alike),
            ),
            _ => {
                let most = if alike.len() > MOST_PANELS { 12 } else { 27 };
                let bins = bins(&alike, most);
                let subtitle = if bins.iter().any(Bin::is_range) {
                    "Chance of each range of values."
                } else {
                    "Chance of each value."
                };
                chart("values", title(&alike), subtitle, values(&alike, &bins));
                if alike.len() > 1 {
                    let steps = steps(&alike);
                    chart(
                        "at-least",
                        at_least_title(&alike, &steps),
                        "Chance of each value or more.",
                        at_least(&alike, &steps),
                    );
                }
            }
        }
    }
    charts
}

/// Ranges that suit all these numbers, with about so many at most.
pub fn bins(alike: &Alike, most: i64) -> Vec<Bin> {
    let outcomes = |one: &&DiceOdds| {
        let rows = one.distribution.rows.iter();
        rows.map(|&(value, chance)| (Bin::Numbers(value, value), chance.value().unwrap_or(0.0)))
            .collect()
    };
    number_bins(&alike.iter().map(outcomes).collect::<Vec<_>>(), most)
}

fn title(alike: &Alike) -> String {
    match (alike, alike[0].kind()) {
        ([only], _) => format!("{}: {}", only.question, headline(only)),
        (_, MeasureKind::Word) => format!("The outcomes of {} dice questions", alike.len()),
        ([_, _] | [_, _, _], kind) => {
            let (lead, unit, decimals) = match kind {
                MeasureKind::Chance => ("The chance is", Unit::Percent, 2),
                _ => ("The average is", Unit::Number, 1),
            };
            let figures = for_each(alike, |one| unit.figure(one.figure, decimals));
            format!("{lead} {figures}")
        }
        _ => format!("The odds of {} dice questions", alike.len()),
    }
}

/// It gives the chances at the first step where the lines are furthest apart.
fn at_least_title(alike: &Alike, steps: &[i64]) -> String {
    if alike.len() > MOST_PANELS {
        return title(alike);
    }
    let chance = |one: &DiceOdds, step| one.distribution.within(step, HIGHEST);
    // In millionths, so that rounding does not settle a tie.
    let gap = |step: &i64| {
        let chances = alike.iter().filter_map(|one| chance(one, *step).value());
        let chances = chances.map(|chance| (chance * 1e6).round() as i64);
        chances.clone().max().unwrap_or(0) - chances.min().unwrap_or(0)
    };
    let step = steps.iter().copied().rev().max_by_key(gap).unwrap_or(0);
    let figures = for_each(alike, |one| Unit::Percent.figure(chance(one, step), 0));
    format!("The chance of {step} or more is {figures}")
}

fn for_each(alike: &Alike, figure: impl Fn(&DiceOdds) -> String) -> String {
    let part = |one: &&DiceOdds| format!("{} for {}", figure(one), short(&one.question));
    some_named(alike, MOST_PANELS, part)
}

fn value(chance: Figure, decimals: usize) -> Option<Value> {
    Value::of(
        Unit::Percent,
        chance,
        Unit::Percent.figure(chance, decimals),
    )
}

/// The title names a lone question.
fn heading(alike: &Alike, index: usize) -> Heading {
    match alike {
        [_] => Heading::new("", Hue::Accent),
        _ => Heading::new(&alike[index].question, Hue::Variant(index)),
    }
}

fn headings(alike: &Alike) -> Vec<Heading> {
    (0..alike.len())
        .map(|index| heading(alike, index))
        .collect()
}

fn with_fraction(one: &DiceOdds, chance: Figure) -> Option<Value> {
    let mut value = value(chance, 2)?;
    if let Some(fraction) = as_fraction(one.fraction_of(chance)) {
        value.text += &format!(" ({fraction})");
    }
    Some(value)
}

fn chances(alike: &Alike) -> Plot {
    let lone = vec![Heading::plain("")];
    let row = |name: &str, hue, one: &DiceOdds, answer| {
        let chance = one.distribution.within(answer, answer);
        Row::new(
            Heading::new(name, hue),
            false,
            vec![with_fraction(one, chance)],
        )
    };
    match alike {
        [only] => {
            let rows = vec![
                row("Yes", Hue::Accent, only, 1),
                row("No", Hue::Plain, only, 0),
            ];
            Plot::Bars(Bars::of("answers", lone, rows))
        }
        _ => {
            let rows = alike
                .iter()
                .map(|one| row(&one.question, Hue::Accent, one, 1));
            Plot::Bars(Bars::of("questions", lone, rows.collect()))
        }
    }
}

fn words(alike: &Alike) -> Plot {
    let (words, chances) = Odds::words(alike);
    if alike.len() > MOST_PANELS {
        let words = words.iter().map(|word| Heading::plain(*word));
        return grid(alike, words.collect(), "Outcome", &chances);
    }
    let row = |(index, word): (usize, &&str)| {
        let cells = alike.iter().zip(&chances);
        let cells = cells.map(|(one, chances)| with_fraction(one, chances[index]));
        Row::new(Heading::plain(*word), false, cells.collect())
    };
    let rows = words.iter().enumerate().map(row);
    Plot::Bars(Bars::of("outcomes", headings(alike), rows.collect()))
}

fn grid(alike: &Alike, outcomes: Vec<Heading>, axis: &str, chances: &[Vec<Figure>]) -> Plot {
    let row = |chances: &Vec<Figure>| chances.iter().map(|&chance| value(chance, 0)).collect();
    let name = |one: &&DiceOdds| Heading::plain(&one.question);
    Plot::Grid(Grid {
        rows: Edge::of("questions", alike.iter().map(name).collect()),
        columns: Edge {
            title: axis.into(),
            ..Edge::of("values", outcomes)
        },
        cells: chances.iter().map(row).collect(),
        hue: Hue::Accent,
        outlined: None,
    })
}

fn values(alike: &Alike, bins: &[Bin]) -> Plot {
    let of_question = |one: &&DiceOdds| {
        let ranges = bins.iter().filter_map(Bin::ends);
        ranges
            .map(|(low, high)| one.distribution.within(low, high))
            .collect()
    };
    let chances: Vec<Vec<Figure>> = alike.iter().map(of_question).collect();
    if alike.len() > MOST_PANELS {
        let outcomes = bins.iter().map(|bin| Heading::plain(bin.label()));
        return grid(alike, outcomes.collect(), "Value", &chances);
    }
    let panel = |(heading, chances): (Heading, &Vec<Figure>)| {
        let bar = |&chance: &Figure| {
            Some(Bar {
                value: value(chance, 1)?,
                brief: Unit::Percent.figure(chance, 0),
                hue: heading.hue,
            })
        };
        let bars = chances.iter().filter_map(bar).collect();
        Panel { heading, bars }
    };
    Plot::Columns(Columns {
        outcomes: bins.iter().map(Bin::label).collect(),
        axis: "Value".into(),
        panels: headings(alike)
            .into_iter()
            .zip(&chances)
            .map(panel)
            .collect(),
    })
}

/// The values that the chance of so many or more is drawn at.
fn steps(alike: &Alike) -> Vec<i64> {
    let middles = || alike.iter().map(|one| one.distribution.middle(0.001));
    let low = middles().map(|(low, _)| low).min().unwrap_or(0);
    let high = middles()
        .map(|(_, high)| high)
        .max()
        .unwrap_or(0)
        .max(low + 1);
    let every = (high - low) / MOST_STEPS + 1;
    (low..high + every).step_by(every as usize).collect()
}

fn at_least(alike: &Alike, steps: &[i64]) -> Plot {
    let series = |(name, one): (Heading, &&DiceOdds)| Series {
        name,
        side: 0,
        points: (steps.iter())
            .map(|&step| value(one.distribution.within(step, HIGHEST), 0))
            .collect(),
    };
    Plot::Lines(Lines {
        axis: "At least".into(),
        steps: (steps.iter())
            .map(|&step| (step as f64, step.to_string()))
            .collect(),
        marked: None,
        is_percentage: true,
        series: headings(alike).into_iter().zip(alike).map(series).collect(),
        called_out: Vec::new(),
        limits: Vec::new(),
        winners: Vec::new(),
    })
}
