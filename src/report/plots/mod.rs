//! The plots, and the frame that all charts share.
//!
//! A plot knows nothing of games. It shows as much as fits its area, and leaves a note of what it
//! left out. On a narrow canvas the area is tall, and the plot takes only the height that it needs.

mod axes;
mod bar_layout;
pub mod bars;
pub mod columns;
mod frame;
pub mod gaps;
pub mod grid;
mod grid_cells;
mod legend;
mod line_labels;
mod line_names;
mod line_steps;
pub mod lines;
mod margins;
mod row_names;
pub mod scatter;
mod spot_labels;
pub mod spreads;
pub mod stacks;
#[cfg(test)]
mod tests;
pub mod track;

pub use frame::Chart;

use super::drawing::{Area, Canvas, Hue, Name};
use super::figures::Unit;
use crate::records::Figure;
use crate::text::count;

/// Sizes of text, in points.
const LABEL: f64 = 14.0;
const SMALL: f64 = 12.5;

#[derive(Debug, Clone, PartialEq)]
pub enum Plot {
    Bars(bars::Bars),
    Columns(columns::Columns),
    Gaps(gaps::Gaps),
    Grid(grid::Grid),
    Lines(lines::Lines),
    Scatter(scatter::Scatter),
    Spreads(spreads::Spreads),
    Stacks(stacks::Stacks),
    Track(track::Track),
}

/// What every plot does.
trait Drawn {
    /// Returns where the plot ends.
    fn draw(&self, canvas: &mut Canvas, area: Area) -> f64;

    /// The figures as phrases, for a reader who can't see them.
    fn phrases(&self) -> Vec<String>;

    fn values(&self) -> Vec<&Value>;
}

impl Plot {
    fn drawn(&self) -> &dyn Drawn {
        match self {
            Self::Bars(plot) => plot,
            Self::Columns(plot) => plot,
            Self::Gaps(plot) => plot,
            Self::Grid(plot) => plot,
            Self::Lines(plot) => plot,
            Self::Scatter(plot) => plot,
            Self::Spreads(plot) => plot,
            Self::Stacks(plot) => plot,
            Self::Track(plot) => plot,
        }
    }

    pub fn values(&self) -> Vec<&Value> {
        self.drawn().values()
    }

    /// Whether the two have the same shape, as a mean for a turn and its total for a game do.
    pub fn repeats(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.values(), other.values());
        let size = |values: &[&Value]| {
            values
                .iter()
                .map(|value| value.amount.abs())
                .fold(f64::MIN_POSITIVE, f64::max)
        };
        let (our_size, their_size) = (size(&ours), size(&theirs));
        std::mem::discriminant(self) == std::mem::discriminant(other)
            && ours.len() == theirs.len()
            && ours
                .iter()
                .zip(&theirs)
                .all(|(a, b)| (a.amount / our_size - b.amount / their_size).abs() < 1e-9)
    }
}

/// A figure as it is drawn.
#[derive(Debug, Clone, PartialEq)]
pub struct Value {
    pub amount: f64,
    /// `None` for an exact figure.
    pub interval: Option<(f64, f64)>,
    pub text: String,
    pub is_percentage: bool,
}

impl Value {
    /// `None` if the figure has no value.
    pub fn of(unit: Unit, figure: Figure, text: String) -> Option<Self> {
        Some(Self {
            amount: figure.value().filter(|value| value.is_finite())?,
            interval: figure.range().filter(|_| figure.is_simulated()),
            text,
            is_percentage: unit != Unit::Number,
        })
    }

    fn ends(&self) -> [f64; 2] {
        self.interval
            .map_or([self.amount; 2], |(low, high)| [low, high])
    }
}

/// An end of what a wish allows, or what it aims at, drawn as a line across the plot.
#[derive(Debug, Clone, PartialEq)]
pub struct Limit {
    pub amount: f64,
    pub bound: Bound,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Upper,
    Lower,
    Target,
}

/// The name of a row, column or panel.
#[derive(Debug, Clone, PartialEq)]
pub struct Heading {
    pub text: String,
    pub hue: Hue,
    /// Whether it ends in a value, which must not be cut off.
    pub ends_in_value: bool,
}

impl Heading {
    pub fn new(text: impl Into<String>, hue: Hue) -> Self {
        Self {
            text: text.into(),
            hue,
            ends_in_value: false,
        }
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(text, Hue::Plain)
    }
}

impl AsRef<str> for Heading {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl Name for Heading {
    fn keeps_end(&self) -> bool {
        self.ends_in_value
    }
}

fn texts(headings: &[Heading]) -> Vec<&str> {
    headings
        .iter()
        .map(|heading| heading.text.as_str())
        .collect()
}

/// Says so when only the first few of a list are drawn.
fn note_the_rest(canvas: &mut Canvas, shown: usize, all: usize, things: &str) {
    if shown < all {
        canvas
            .cut_short
            .push(format!("{shown} of {} {things}", count(all as u64)));
    }
}

/// The indexes of at most so many of `all` things, rising. Those of the lowest rank are kept.
fn kept<Rank: Ord>(all: usize, most: usize, rank: impl Fn(usize) -> Rank) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..all).collect();
    indexes.sort_by_key(|&index| rank(index));
    indexes.truncate(most);
    indexes.sort_unstable();
    indexes
}

/// How many things of this size fit a length, and at least one.
fn how_many(length: f64, each: f64) -> usize {
    (length / each).max(1.0) as usize
}
