//! Lines, dots and whiskers.
//!
//! No line may strike through text. A rule (a grid line, an axis, a marker) is broken where it
//! meets text, and labels keep clear of every other line.

use super::canvas::Mark;
use super::geometry::{distance, part_way};
use super::{Area, Canvas, Colour, Point};

/// The dashes of each side's lines: lengths drawn and left out, by turns.
const DASHES: [&[f64]; 4] = [&[], &[7.0, 4.0], &[2.2, 3.0], &[9.0, 3.0, 2.2, 3.0]];

/// The corners of the dots that are not round, for a radius of 1. They look about equally large.
const SQUARE: &[Point] = &[(-0.92, -0.92), (0.92, -0.92), (0.92, 0.92), (-0.92, 0.92)];
const TRIANGLE: &[Point] = &[(0.0, -1.35), (1.25, 0.85), (-1.25, 0.85)];
const DIAMOND: &[Point] = &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)];

const RING_RADIUS: f64 = 9.0;

impl Canvas<'_> {
    /// A level or upright line, which gives way to text.
    pub fn rule(&mut self, from: Point, to: Point, thickness: f64, colour: Colour) {
        self.rules.push(self.marks.len());
        self.block(thickened(from, to, thickness), colour);
    }

    pub fn dashed_rule(&mut self, from: Point, to: Point, colour: Colour) {
        for dash in dashed(&[from, to], &[4.0, 3.0]) {
            self.rule(dash[0], dash[1], 1.0, colour);
        }
    }

    /// Breaks each rule where it meets text. Call it when all the text is written.
    pub fn break_rules(&mut self) {
        let labels: Vec<Area> = self.texts().map(|(_, extent, _)| extent).collect();
        let rules = std::mem::take(&mut self.rules);
        for (index, mark) in std::mem::take(&mut self.marks).into_iter().enumerate() {
            match mark {
                Mark::Block(rule, colour) if rules.binary_search(&index).is_ok() => {
                    for piece in clear_of(rule, &labels) {
                        self.block(piece, colour);
                    }
                }
                mark => self.marks.push(mark),
            }
        }
    }

    /// Keeps labels off a line.
    pub fn keep_clear(&mut self, from: Point, to: Point) {
        self.strokes.push((from, to));
    }

    /// A line that labels keep clear of.
    pub fn line(&mut self, points: Vec<Point>, thickness: f64, colour: Colour) {
        self.side_line(0, &points, thickness, colour);
    }

    /// A line in the style of a side: solid, dashed, dotted or dash-dot.
    pub fn side_line(&mut self, side: usize, points: &[Point], thickness: f64, colour: Colour) {
        for pair in points.windows(2) {
            self.keep_clear(pair[0], pair[1]);
        }
        for dash in dashed(points, DASHES[side % DASHES.len()]) {
            self.marks.push(Mark::Line(dash, thickness, colour));
        }
    }

    /// A dot in the shape of a side: round, square, a triangle or a diamond, then those hollow.
    pub fn dot(&mut self, side: usize, at: Point, radius: f64, colour: Colour) {
        let paper = self.colours.paper;
        let corners = [None, Some(SQUARE), Some(TRIANGLE), Some(DIAMOND)][side % 4];
        let reach = if corners.is_some() {
            1.2 * radius
        } else {
            radius
        };
        self.dots.push(at);
        self.taken.push(Area::around(at, 2.0 * reach, 2.0 * reach));
        // A rim of paper sets it off from its line.
        for (radius, colour) in [(radius + 1.0, paper), (radius, colour)] {
            match corners {
                Some(corners) => self.polygon(corners, at, radius, colour),
                None => self.marks.push(Mark::Dot(at, radius, colour)),
            }
        }
        if side % 8 >= 4 {
            self.marks.push(Mark::Dot(at, 0.45 * radius, paper));
        }
    }

    /// A small polygon, filled by an outline that winds inward, as `Mark::Shape` is translucent.
    fn polygon(&mut self, corners: &[Point], at: Point, radius: f64, colour: Colour) {
        const THICKNESS: f64 = 1.4;
        // Centred on a pixel, its corners round alike on both sides.
        let zoom = self.pixels_per_point();
        let (x, y) = ((at.0 * zoom).round() / zoom, (at.1 * zoom).round() / zoom);
        let outermost = radius - THICKNESS / 2.0;
        let laps = (outermost / 0.7).ceil() as u32;
        let mut outline = Vec::new();
        for lap in (0..=laps).rev() {
            let size = outermost * f64::from(lap) / f64::from(laps);
            let lap = corners.iter().chain(&corners[..2]);
            outline.extend(lap.map(|corner| (x + corner.0 * size, y + corner.1 * size)));
        }
        self.marks.push(Mark::Line(outline, THICKNESS, colour));
    }

    /// A ring round a dot. Its inside is opaque, so draw it before the dot and its line.
    pub fn ring(&mut self, at: Point) {
        self.taken
            .push(Area::around(at, 2.0 * RING_RADIUS, 2.0 * RING_RADIUS));
        self.marks.extend([
            Mark::Dot(at, RING_RADIUS, self.colours.ink),
            Mark::Dot(at, RING_RADIUS - 1.8, self.colours.paper),
        ]);
    }

    /// The interval of a simulated figure, if it is wide enough to see.
    pub fn whisker(&mut self, from: Point, to: Point) {
        if distance(from, to) < 3.0 {
            return;
        }
        let is_level = (to.0 - from.0).abs() > (to.1 - from.1).abs();
        let (cap_width, cap_height) = if is_level { (1.0, 6.0) } else { (6.0, 1.0) };
        self.keep_clear(from, to);
        // A rim of paper keeps it visible on a dark bar.
        self.block(thickened(from, to, 2.0), self.colours.paper);
        self.block(thickened(from, to, 1.0), self.colours.ink);
        for end in [from, to] {
            self.bar(Area::around(end, cap_width, cap_height), self.colours.ink);
        }
        self.note("Whiskers show 95% intervals.");
    }

    /// The two ends of each straight piece of every line, and of every block as thin as a line.
    #[cfg(test)]
    pub fn segments(&self) -> Vec<(Point, Point)> {
        let mut segments = Vec::new();
        for mark in &self.marks {
            match mark {
                Mark::Line(points, ..) => {
                    segments.extend(points.windows(2).map(|pair| (pair[0], pair[1])));
                }
                Mark::Block(area, _) if area.width().min(area.height()) <= 2.0 => {
                    segments.push(((area.left, area.top), (area.right, area.bottom)));
                }
                _ => {}
            }
        }
        segments
    }
}

fn thickened(from: Point, to: Point, thickness: f64) -> Area {
    let line = Area::between((from.0, to.0), (from.1, to.1));
    Area::around(
        line.centre(),
        line.width().max(thickness),
        line.height().max(thickness),
    )
}

/// The pieces of a rule that are left when a gap is made for each label.
fn clear_of(rule: Area, labels: &[Area]) -> Vec<Area> {
    /// A shorter piece would pass for a comma or an apostrophe.
    const SHORTEST: f64 = 10.0;
    let is_level = rule.width() > rule.height();
    let length = |piece: &Area| {
        if is_level {
            piece.width()
        } else {
            piece.height()
        }
    };
    let mut pieces = vec![rule];
    for label in labels {
        let gap = Area {
            left: label.left - 2.5,
            right: label.right + 2.5,
            ..label.grown(0.5)
        };
        while let Some(index) = pieces.iter().position(|piece| piece.overlaps(&gap)) {
            let piece = pieces.remove(index);
            let ends = if is_level {
                [
                    Area {
                        right: gap.left,
                        ..piece
                    },
                    Area {
                        left: gap.right,
                        ..piece
                    },
                ]
            } else {
                [
                    Area {
                        bottom: gap.top,
                        ..piece
                    },
                    Area {
                        top: gap.bottom,
                        ..piece
                    },
                ]
            };
            pieces.extend(ends.into_iter().filter(|end| length(end) >= SHORTEST));
        }
    }
    pieces
}

/// The dashes of a line. `pattern` is the lengths drawn and left out, by turns.
fn dashed(points: &[Point], pattern: &[f64]) -> Vec<Vec<Point>> {
    let (Some(&first), Some(&first_length)) = (points.first(), pattern.first()) else {
        return vec![points.to_vec()];
    };
    // Cut the whole line into stretches, which may turn corners.
    let (mut stretches, mut stretch, mut to_go) = (Vec::new(), vec![first], first_length);
    for pair in points.windows(2) {
        let (mut from, to) = (pair[0], pair[1]);
        while distance(from, to) > to_go {
            from = part_way(from, to, to_go / distance(from, to));
            stretch.push(from);
            stretches.push(std::mem::replace(&mut stretch, vec![from]));
            to_go = pattern[stretches.len() % pattern.len()];
        }
        to_go -= distance(from, to);
        stretch.push(to);
    }
    stretches.push(stretch);
    // Every other stretch is a gap.
    stretches.into_iter().step_by(2).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dash_turns_a_corner() {
        assert_eq!(
            dashed(&[(0.0, 0.0), (8.0, 0.0), (8.0, 4.0)], &[4.0, 2.0]),
            [
                vec![(0.0, 0.0), (4.0, 0.0)],
                vec![(6.0, 0.0), (8.0, 0.0), (8.0, 2.0)]
            ]
        );
    }

    #[test]
    fn a_rule_is_broken_only_where_it_meets_a_label() {
        let upright = |top, bottom| Area::between((10.0, 11.0), (top, bottom));
        let labels = [
            Area::between((0.0, 20.0), (40.0, 50.0)),
            Area::between((30.0, 50.0), (70.0, 80.0)),
        ];
        assert_eq!(
            clear_of(upright(0.0, 100.0), &labels),
            [upright(0.0, 39.5), upright(50.5, 100.0)]
        );
    }
}
