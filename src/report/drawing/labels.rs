//! Finds free places on a canvas for labels.

use super::geometry::{distance, part_way};
use super::{Align, Area, Canvas, Pen, Point};

/// A label further than this from its dot is joined to it by a line.
const FURTHEST_UNJOINED: f64 = 14.0;

impl Canvas<'_> {
    pub fn is_free(&self, area: Area) -> bool {
        !self.taken.iter().any(|taken| taken.overlaps(&area))
            && !self
                .strokes
                .iter()
                .any(|&(from, to)| area.is_crossed(from, to))
    }

    /// Writes a text, unless it would touch something or leave the bounds.
    pub fn text_if_free(&mut self, at: Point, text: &str, pen: Pen, bounds: Area) -> bool {
        let extent = self.extent(at, text, pen);
        let is_free = bounds.holds(&extent) && self.is_free(extent.grown(1.0));
        if is_free {
            self.text(at, text, pen);
        }
        is_free
    }

    /// Writes a label at the first free place this far from a dot, trying the directions in their
    /// order. One that is not right beside its dot is joined to it by a line.
    pub fn label(
        &mut self,
        dot: Point,
        lines: &[String],
        pen: Pen,
        bounds: Area,
        directions: &[Point],
        reach: f64,
    ) -> bool {
        let width = self.widest(lines, pen);
        let height = 1.2 * pen.size + lines.len().saturating_sub(1) as f64 * pen.line();
        let is_joined = reach > FURTHEST_UNJOINED;
        for &(across, down) in directions {
            let is_diagonal = across != 0.0 && down != 0.0;
            let gap = if is_diagonal { reach * 0.72 } else { reach };
            let centre = (
                dot.0 + across * (gap + width / 2.0),
                dot.1 + down * (gap + height / 2.0 - 0.05 * pen.size),
            );
            let extent = Area::around(centre, width, height);
            let end = extent.grown(1.5).nearest(dot);
            let start = part_way(dot, end, 8.0 / distance(dot, end));

            // It must be plain whose label it is: its line crosses nothing, or no rival is near.
            let is_unclear = if is_joined {
                let mut others = self
                    .taken
                    .iter()
                    .filter(|taken| distance(taken.centre(), dot) > 0.5);
                others.any(|taken| taken.is_crossed(start, end))
            } else {
                self.dots.iter().any(|&other| {
                    distance(other, dot) > 3.0
                        && (other.1 - centre.1).abs() < height / 2.0 + reach
                        && distance(other, extent.nearest(other)) < 1.8 * reach
                })
            };
            if !is_unclear && bounds.holds(&extent) && self.is_free(extent.grown(1.0)) {
                self.lines(centre, lines, pen.aligned(Align::Centre));
                if is_joined {
                    self.line(vec![start, end], 0.8, self.colours.secondary);
                }
                return true;
            }
        }
        false
    }
}
