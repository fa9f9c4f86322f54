//! The ticks, grid lines and titles of axes.

use super::{LABEL, SMALL};
use crate::report::drawing::{Align, Area, Canvas, Scale};
use crate::report::figures;

/// The amount and text of each tick of an axis.
pub fn ticks(scale: Scale, is_percentage: bool) -> Vec<(f64, String)> {
    let (factor, sign) = if is_percentage {
        (100.0, "%")
    } else {
        (1.0, "")
    };
    let decimals = (-(scale.step * factor * 1.001).log10().floor()).max(0.0) as usize;
    let written = |tick: f64| format!("{}{sign}", figures::fixed(tick * factor, decimals));
    scale.ticks().map(|tick| (tick, written(tick))).collect()
}

/// The room that the figures of [`level_grid`] take beside it.
pub fn tick_width(canvas: &Canvas, scale: Scale, is_percentage: bool) -> f64 {
    let texts = ticks(scale, is_percentage)
        .into_iter()
        .map(|(_, text)| text);
    canvas.widest(texts, canvas.pen(SMALL)) + 6.0
}

/// Level grid lines across an area. Their figures stand to its left if they are aligned right.
pub fn level_grid(
    canvas: &mut Canvas,
    area: Area,
    align: Align,
    scale: Scale,
    is_percentage: bool,
) {
    for (index, (tick, text)) in ticks(scale, is_percentage).into_iter().enumerate() {
        let y = scale.position(tick, (area.bottom, area.top));
        let colour = if index == 0 {
            canvas.colours.secondary
        } else {
            canvas.colours.grid
        };
        canvas.rule((area.left, y), (area.right, y), 1.0, colour);
        let x = if align == Align::Right {
            area.left - 6.0
        } else {
            area.right + 6.0
        };
        canvas.text((x, y), &text, canvas.quiet_pen(SMALL).aligned(align));
    }
}

/// The room below a level axis for its ticks and a line of title.
pub const FOOT: f64 = 44.0;

/// How much lower every other tick of a staggered axis is written.
pub const STAGGER: f64 = 15.0;

/// Whether a narrow chart's ticks, `pitch` apart, need two rows. A reader can fill in numbers that
/// are left out, but not words or ranges.
pub fn needs_two_rows(canvas: &Canvas, texts: &[&str], pitch: f64) -> bool {
    let words = texts.iter().filter(|text| text.parse::<f64>().is_err());
    canvas.is_narrow()
        && texts.len() <= 14
        && canvas.widest(words, canvas.pen(canvas.least_size())) + 6.0 > pitch
}

/// Writes what a level axis shows, below the ticks of a plot. Returns where it ends.
pub fn level_title(canvas: &mut Canvas, title: &str, plot: Area) -> f64 {
    let (size, most_lines) = if canvas.is_narrow() {
        (SMALL, 2)
    } else {
        (LABEL, 1)
    };
    let pen = canvas.quiet_pen(size).aligned(Align::Centre);
    let lines = canvas.wrap(title, pen, plot.width(), most_lines);
    canvas.paragraph((plot.centre().0, plot.bottom + 27.0), &lines, pen)
}
