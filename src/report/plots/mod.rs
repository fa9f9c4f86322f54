//! Labelled figures in, marks on a canvas out: the frame that all charts share, and the plots that go in it.
//!
//! A plot knows nothing of games. It shows as much as fits its area, and leaves a note of what it left out.

pub mod bars;
pub mod columns;
mod frame;
pub mod grid;
mod line_names;
pub mod lines;
pub mod scatter;
pub mod spreads;
pub mod stacks;

pub use frame::Chart;

use super::drawing::{Align, Area, Canvas, Hue, Scale};
use crate::report::figures;

/// Sizes of text, in points.
const LABEL: f64 = 14.0;
const SMALL: f64 = 12.5;

#[derive(Debug, Clone, PartialEq)]
pub enum Plot {
    Bars(bars::Bars),
    Columns(columns::Columns),
    Grid(grid::Grid),
    Lines(lines::Lines),
    Scatter(scatter::Scatter),
    Spreads(spreads::Spreads),
    Stacks(stacks::Stacks),
}

/// What every plot does.
trait Drawn {
    fn draw(&self, canvas: &mut Canvas, area: Area);

    /// The figures as phrases, for a reader who can't see them.
    fn phrases(&self) -> Vec<String>;

    fn values(&self) -> Vec<&Value>;
}

impl Plot {
    fn drawn(&self) -> &dyn Drawn {
        match self {
            Self::Bars(plot) => plot,
            Self::Columns(plot) => plot,
            Self::Grid(plot) => plot,
            Self::Lines(plot) => plot,
            Self::Scatter(plot) => plot,
            Self::Spreads(plot) => plot,
            Self::Stacks(plot) => plot,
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
    /// Empty for an exact figure.
    pub interval: Option<(f64, f64)>,
    pub text: String,
}

impl Value {
    fn ends(&self) -> [f64; 2] {
        self.interval
            .map_or([self.amount; 2], |(low, high)| [low, high])
    }
}

/// An end of what a wish allows, drawn as a line across the plot.
#[derive(Debug, Clone, PartialEq)]
pub struct Limit {
    pub amount: f64,
    /// Whether the figures that miss it are above it.
    pub is_upper: bool,
    pub text: String,
}

/// The name of a row, column or panel.
#[derive(Debug, Clone, PartialEq)]
pub struct Heading {
    pub text: String,
    pub hue: Hue,
}

impl Heading {
    pub fn new(text: impl Into<String>, hue: Hue) -> Self {
        Self {
            text: text.into(),
            hue,
        }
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
        canvas.cut_short.push(format!(
            "{shown} of {} {things}",
            figures::count(all as u64)
        ));
    }
}

/// How many things of this size fit a length, and at least one.
fn how_many(length: f64, each: f64) -> usize {
    (length / each).max(1.0) as usize
}

/// The place and text of each tick of an axis.
fn ticks(scale: Scale, is_percentage: bool) -> Vec<(f64, String)> {
    let (factor, sign) = if is_percentage {
        (100.0, "%")
    } else {
        (1.0, "")
    };
    let decimals = (-(scale.step * factor * 1.001).log10().floor()).max(0.0) as usize;
    scale
        .ticks()
        .map(|tick| {
            (
                tick,
                format!("{}{sign}", figures::fixed(tick * factor, decimals)),
            )
        })
        .collect()
}

/// Level grid lines from the bottom to the top. Their figures stand to the left, aligned right, or the other way about.
fn level_grid(
    canvas: &mut Canvas,
    (left, right): (f64, f64),
    span: (f64, f64),
    align: Align,
    scale: Scale,
    is_percentage: bool,
) {
    for (place, (tick, text)) in ticks(scale, is_percentage).into_iter().enumerate() {
        let y = scale.place(tick, span);
        let colour = if place == 0 {
            canvas.colours.secondary
        } else {
            canvas.colours.grid
        };
        canvas.rule((left, y), (right, y), 1.0, colour);
        let x = if align == Align::Right {
            left - 6.0
        } else {
            right + 6.0
        };
        canvas.text((x, y), &text, canvas.quiet_pen(SMALL).aligned(align));
    }
}

/// A key to the colours, from the top left of an area. Returns where it ends.
fn legend(canvas: &mut Canvas, area: Area, entries: &[Heading]) -> f64 {
    let pen = canvas.pen(13.0);
    let widest = if entries.len() > 4 {
        area.width() / 3.0 - 32.0
    } else {
        area.width() / 2.0 - 32.0
    };
    let (mut x, mut y) = (area.left, area.top + 8.0);
    for (entry, name) in entries
        .iter()
        .zip(canvas.wrap_names(&texts(entries), pen, widest, 1))
    {
        let width = 17.0 + canvas.widest(&name, pen);
        if x + width > area.right {
            (x, y) = (area.left, y + 18.0);
        }
        canvas.block(
            Area::around((x + 6.0, y), 12.0, 12.0),
            canvas.colours.fill(entry.hue),
        );
        canvas.lines((x + 17.0, y), &name, pen);
        x += width + 14.0;
    }
    if entries.is_empty() {
        area.top
    } else {
        y + 16.0
    }
}
