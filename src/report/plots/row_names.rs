//! The names of a plot's rows: beside them, or above them on a narrow chart where they are long.

use super::how_many;
use crate::report::drawing::{Canvas, Name, Pen};

pub struct RowNames {
    /// The lines of each name.
    pub lines: Vec<Vec<String>>,
    /// The room that they take at the left of the rows, with a gap. 0 if they are above.
    pub width: f64,
    /// The room that they take above each row. 0 if they are beside.
    pub height: f64,
}

impl RowNames {
    /// Names beside rows that are `pitch` apart.
    pub fn beside(
        canvas: &Canvas,
        names: &[impl Name],
        pen: Pen,
        most_width: f64,
        pitch: f64,
    ) -> Self {
        let most_lines = how_many(pitch - 2.0, pen.line()).min(3);
        let lines = canvas.wrap_names(names, pen, most_width, most_lines);
        let width = canvas.widest(lines.iter().flatten(), pen) + 10.0;
        Self {
            lines,
            width,
            height: 0.0,
        }
    }

    /// Names for a narrow plot of this width: beside the rows if they take no more than
    /// `most_width` there.
    pub fn narrow(
        canvas: &Canvas,
        names: &[impl Name],
        pen: Pen,
        most_width: f64,
        width: f64,
    ) -> Self {
        if canvas.widest(names, pen) <= most_width {
            return Self::beside(canvas, names, pen, most_width, pen.line());
        }
        let lines = canvas.wrap_names(names, pen, width, 2);
        // The spare room is above the name, so that it is plain which row it belongs to.
        let height = tallest(&lines, pen) + 7.0;
        Self {
            lines,
            width: 0.0,
            height,
        }
    }

    pub fn are_above(&self) -> bool {
        self.height > 0.0
    }

    /// Writes the name of a row that reaches from `top` to `bottom`, with the room above it.
    pub fn write(
        &self,
        canvas: &mut Canvas,
        index: usize,
        x: f64,
        (top, bottom): (f64, f64),
        pen: Pen,
    ) {
        let lines = &self.lines[index];
        let y = if self.are_above() {
            top + self.height - lines.len() as f64 * pen.line() / 2.0
        } else {
            (top + bottom) / 2.0
        };
        canvas.lines((x, y), lines, pen);
    }
}

/// The height of the tallest of some wrapped names.
pub fn tallest(names: &[Vec<String>], pen: Pen) -> f64 {
    names.iter().map(Vec::len).max().unwrap_or(0) as f64 * pen.line()
}
