//! The key to a plot's colours, dot shapes and line styles.

use super::Heading;
use crate::report::drawing::{Area, Canvas, Colour, Hue, Point};

/// The sample that stands before a name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Swatch {
    Block,
    /// A paler block.
    Tint,
    /// A short level line.
    Tick,
    /// In the shape of this side.
    Dot(usize),
    /// In the style of this side.
    Line(usize),
}

impl Swatch {
    /// With the gap after it.
    pub fn width(self) -> f64 {
        match self {
            Self::Block | Self::Tint | Self::Tick | Self::Dot(_) => 17.0,
            Self::Line(_) => 42.0,
        }
    }

    /// Draws it to the right of a point.
    pub fn draw(self, canvas: &mut Canvas, (x, y): Point, hue: Hue) {
        let (fill, stroke) = (canvas.colours.fill(hue), canvas.colours.stroke(hue));
        match self {
            Self::Block => canvas.bar(Area::around((x + 6.0, y), 12.0, 12.0), fill),
            Self::Tint => canvas.bar(Area::around((x + 6.0, y), 12.0, 12.0), tint(canvas, hue)),
            Self::Tick => canvas.line(vec![(x, y), (x + 12.0, y)], 2.0, fill),
            Self::Dot(side) => canvas.dot(side, (x + 6.0, y), 4.5, stroke),
            Self::Line(side) => {
                // The dot is at the end, where it hides none of the dashes.
                canvas.side_line(side, &[(x, y), (x + 31.0, y)], 2.2, stroke);
                canvas.dot(side, (x + 32.0, y), 3.5, stroke);
            }
        }
    }
}

pub fn tint(canvas: &Canvas, hue: Hue) -> Colour {
    canvas.colours.paper.toward(canvas.colours.fill(hue), 0.4)
}

pub fn blocks(headings: &[Heading]) -> Vec<(Swatch, Heading)> {
    headings
        .iter()
        .map(|heading| (Swatch::Block, heading.clone()))
        .collect()
}

/// Draws the entries in rows from the top left of an area. Returns where they end.
pub fn legend(canvas: &mut Canvas, area: Area, entries: &[(Swatch, Heading)]) -> f64 {
    let Some((first, _)) = entries.first() else {
        return area.top;
    };
    // A narrow chart has height to spare, so its names are wrapped and seldom cut.
    let (size, least_in_a_row, most_lines) = match entries.len() {
        _ if canvas.is_narrow() => (12.0, 1.0, 2),
        ..=4 => (13.0, 2.0, 1),
        _ => (13.0, 3.0, 1),
    };
    let pen = canvas.pen(size);
    let names: Vec<&str> = entries.iter().map(|(_, name)| name.text.as_str()).collect();
    let widest = (area.width() + 14.0) / least_in_a_row - first.width() - 15.0;
    let names = canvas.wrap_names(&names, pen, widest, most_lines);

    let (mut x, mut top, mut bottom) = (area.left, area.top, area.top);
    for ((swatch, heading), name) in entries.iter().zip(&names) {
        let width = swatch.width() + canvas.widest(name, pen);
        if x + width > area.right {
            (x, top) = (area.left, bottom + 2.0);
        }
        swatch.draw(canvas, (x, top + pen.line() / 2.0), heading.hue);
        let end = canvas.paragraph((x + swatch.width(), top), name, pen);
        bottom = bottom.max(end).max(top + pen.line());
        x += width + 14.0;
    }
    bottom + 7.0
}
