//! Figures in, what may be said of them out: which is higher, which tie, and how each is written on a chart.

use std::cmp::Ordering;

use super::plots::Value;
use crate::report::figures;
use crate::rules::{Measure, MeasureKind};
use crate::scenario::Better;
use crate::study::records::Figure;

/// More than the solver's rounding can add to a figure.
fn rounding(figure: f64) -> f64 {
    1e-11 * figure.abs() + 1e-15
}

/// Where the true figure lies: within the solver's rounding, or the simulator's interval.
fn bounds(figure: Figure) -> Option<(f64, f64)> {
    match (figure.exact, figure.simulated) {
        (Some(exact), _) => Some((exact - rounding(exact), exact + rounding(exact))),
        (None, estimate) => estimate.map(|estimate| (estimate.low - 1e-12, estimate.high + 1e-12)),
    }
}

/// `Equal` unless the difference is more than rounding or sampling error.
pub fn compare(a: Figure, b: Figure) -> Ordering {
    match (bounds(a), bounds(b)) {
        (Some(a), Some(b)) if a.0 > b.1 => Ordering::Greater,
        (Some(a), Some(b)) if a.1 < b.0 => Ordering::Less,
        _ => Ordering::Equal,
    }
}

pub fn beats(a: Figure, b: Figure, better: Better) -> bool {
    compare(a, b)
        == if better == Better::Higher {
            Ordering::Greater
        } else {
            Ordering::Less
        }
}

/// The figure as a number that rises as it gets better.
pub fn merit(figure: Figure, better: Better) -> f64 {
    figure.value().map_or(f64::NEG_INFINITY, |value| {
        if better == Better::Higher {
            value
        } else {
            -value
        }
    })
}

/// The places of the figures that the best one doesn't clearly beat, in their order.
pub fn leaders(figures: &[Figure], better: Better) -> Vec<usize> {
    let Some(best) = best(figures, better) else {
        return Vec::new();
    };
    (0..figures.len())
        .filter(|&place| {
            figures[place].value().is_some() && !beats(figures[best], figures[place], better)
        })
        .collect()
}

/// The place of the best figure, and the first such.
pub fn best(figures: &[Figure], better: Better) -> Option<usize> {
    let known = (0..figures.len()).filter(|&place| figures[place].value().is_some());
    known.reduce(|best, place| {
        let to_beat = merit(figures[best], better);
        if merit(figures[place], better) > to_beat + rounding(to_beat) {
            place
        } else {
            best
        }
    })
}

/// Whether any two figures clearly differ.
pub fn vary(figures: &[Figure]) -> bool {
    let ends = best(figures, Better::Higher).zip(best(figures, Better::Lower));
    ends.is_some_and(|(high, low)| compare(figures[high], figures[low]).is_ne())
}

/// Whether two lists hold the very same figures, and not merely ones that can't be told apart.
pub fn are_twins(a: &[Figure], b: &[Figure]) -> bool {
    let same = |(a, b): (&Figure, &Figure)| match (a.value(), b.value()) {
        (Some(a), Some(b)) => (a - b).abs() < 1e-10,
        (a, b) => a == b,
    };
    a.len() == b.len() && a.iter().zip(b).all(same)
}

pub fn is_simulated(figure: Figure) -> bool {
    figure.exact.is_none() && figure.simulated.is_some()
}

/// Which kinds of figure a chart or table holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Exact,
    Simulated,
    /// The simulated figures are marked with `~`.
    Mixed,
}

impl Method {
    pub fn of(figures: impl IntoIterator<Item = Figure>) -> Self {
        let known = figures
            .into_iter()
            .filter(|figure| figure.value().is_some());
        let kinds = known.map(|figure| {
            if is_simulated(figure) {
                Self::Simulated
            } else {
                Self::Exact
            }
        });
        kinds
            .reduce(|a, b| if a == b { a } else { Self::Mixed })
            .unwrap_or(Self::Exact)
    }

    pub fn marked(self, figure: Figure, text: String) -> String {
        let needs_mark =
            self == Self::Mixed && is_simulated(figure) && !text.starts_with(char::is_alphabetic);
        if needs_mark { format!("~{text}") } else { text }
    }

    /// A measure's figure as it is drawn.
    pub fn value(self, measure: &Measure, figure: Figure, decimals: usize) -> Option<Value> {
        self.written(figure, brief(measure, figure, decimals))
    }

    pub fn written(self, figure: Figure, text: String) -> Option<Value> {
        let interval = figure
            .simulated
            .filter(|_| is_simulated(figure))
            .map(|estimate| (estimate.low, estimate.high));
        Some(Value {
            amount: figure.value().filter(|value| value.is_finite())?,
            interval,
            text: self.marked(figure, text),
        })
    }

    /// "exact odds", or the games and the seed.
    pub fn described(self, games: impl IntoIterator<Item = Option<u64>>, seed: u64) -> String {
        let games: Vec<u64> = games.into_iter().flatten().collect();
        let fewest = games.iter().copied().min().unwrap_or(0);
        let bound = if games.iter().any(|&count| count > fewest) {
            "at least "
        } else {
            ""
        };
        let simulation = format!(
            "{bound}{}, seed {seed}",
            figures::counted(fewest, "simulated game")
        );
        match self {
            Self::Exact => "exact odds".into(),
            Self::Simulated => simulation,
            Self::Mixed => format!("exact odds; ~ marks a figure from {simulation}"),
        }
    }
}

/// A figure among others on a chart, where an exact `never` is plainer as `0%`.
pub fn brief(measure: &Measure, figure: Figure, decimals: usize) -> String {
    match measure.kind {
        MeasureKind::Chance => brief_chance(figure, decimals),
        _ => figures::figure_to(measure, figure, decimals),
    }
}

pub fn brief_chance(figure: Figure, decimals: usize) -> String {
    match figure.exact {
        Some(exact) => figures::percent(
            exact,
            if exact == 0.0 || exact == 1.0 {
                0
            } else {
                decimals
            },
        ),
        // Among exact figures, `every time` would pass for a certainty.
        None if figure
            .simulated
            .is_some_and(|seen| seen.value == 1.0 && seen.low > 0.99) =>
        {
            ">99%".into()
        }
        None => figures::chance(figure, decimals),
    }
}

/// The fewest decimals that show how the highest and lowest of these figures differ.
pub fn decimals_for(measure: &Measure, figures: &[Figure]) -> usize {
    let values = || figures.iter().filter_map(Figure::value);
    let range = values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min);
    let last_digits = range
        * if figures::is_percentage(measure) {
            100.0
        } else {
            10.0
        };
    if !vary(figures) {
        0
    } else {
        [10.0, 0.5, 0.05]
            .iter()
            .filter(|&&enough| last_digits < enough)
            .count()
    }
}

/// Two figures, with at least so many decimals, and enough to tell them apart if they differ.
pub fn contrast(measure: &Measure, a: Figure, b: Figure, decimals: usize) -> (String, String) {
    let written = |decimals| (brief(measure, a, decimals), brief(measure, b, decimals));
    let apart = (decimals..=8)
        .map(written)
        .find(|(first, second)| first != second);
    apart
        .filter(|_| compare(a, b).is_ne())
        .unwrap_or_else(|| written(decimals))
}
