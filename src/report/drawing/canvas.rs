//! Collects the marks of one chart, and finds free places for its labels.

use super::{Area, Colour, Colours, Fonts, Point, one_line};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// How text is written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
    pub align: Align,
}

impl Pen {
    pub fn bold_if(self, bold: bool) -> Self {
        Self { bold, ..self }
    }

    pub fn bold(self) -> Self {
        self.bold_if(true)
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// From one line to the next.
    pub fn line(self) -> f64 {
        self.size * 1.27
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Mark {
    Block(Area, Colour),
    Line(Vec<Point>, f64, Colour),
    Shape(Vec<Point>, Colour),
    Dot(Point, f64, Colour),
    /// The point is half-way up the capitals.
    Text(Point, String, Pen),
}

#[derive(Clone)]
pub struct Canvas<'a> {
    pub colours: &'static Colours,
    /// The whole picture, in points.
    pub area: Area,
    /// What the footer should tell the reader, such as what a whisker means.
    pub notes: Vec<String>,
    /// Each list that was cut short, as in `12 of 30 variants`.
    pub cut_short: Vec<String>,
    pub(super) pixels: (u32, u32),
    pub(super) marks: Vec<Mark>,
    fonts: &'a Fonts<'a>,
    /// The text and dots, and the lines of data, which a label must keep clear of.
    taken: Vec<Area>,
    strokes: Vec<(Point, Point)>,
    dots: Vec<Point>,
}

impl<'a> Canvas<'a> {
    pub fn new(pixels: (u32, u32), colours: &'static Colours, fonts: &'a Fonts) -> Self {
        let (width, height) = (f64::from(pixels.0), f64::from(pixels.1));
        let pixels_per_point = (width / 600.0).min(height / 400.0);
        let area = Area::between(
            (0.0, width / pixels_per_point),
            (0.0, height / pixels_per_point),
        );
        Self {
            colours,
            area,
            notes: vec![],
            cut_short: vec![],
            pixels,
            marks: vec![],
            fonts,
            taken: vec![],
            strokes: vec![],
            dots: vec![],
        }
    }

    pub fn pen(&self, size: f64) -> Pen {
        Pen {
            size,
            colour: self.colours.ink,
            bold: false,
            align: Align::Left,
        }
    }

    /// For text that explains, where [`Self::pen`] is for text that states.
    pub fn quiet_pen(&self, size: f64) -> Pen {
        self.pen(size).coloured(self.colours.secondary)
    }

    pub fn width(&self, text: &str, pen: Pen) -> f64 {
        self.fonts.width(text, pen.bold) * pen.size
    }

    pub fn widest<Text: AsRef<str>>(&self, texts: impl IntoIterator<Item = Text>, pen: Pen) -> f64 {
        texts
            .into_iter()
            .map(|text| self.width(text.as_ref(), pen))
            .fold(0.0, f64::max)
    }

    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn block(&mut self, area: Area, colour: Colour) {
        self.marks.push(Mark::Block(area, colour));
    }

    pub fn shape(&mut self, corners: Vec<Point>, colour: Colour) {
        self.marks.push(Mark::Shape(corners, colour));
    }

    /// A level or upright line, which a label may cross.
    pub fn rule(&mut self, from: Point, to: Point, thickness: f64, colour: Colour) {
        let line = Area::between((from.0, to.0), (from.1, to.1));
        self.block(
            Area::around(
                line.centre(),
                line.width().max(thickness),
                line.height().max(thickness),
            ),
            colour,
        );
    }

    /// Keeps labels off a line.
    pub fn keep_clear(&mut self, from: Point, to: Point) {
        self.strokes.push((from, to));
    }

    pub fn dashes(&mut self, from: Point, to: Point, colour: Colour) {
        let length = (to.0 - from.0).abs() + (to.1 - from.1).abs();
        let along = |gone: f64| {
            (
                from.0 + (to.0 - from.0) * gone / length,
                from.1 + (to.1 - from.1) * gone / length,
            )
        };
        for dash in 0..(length / 7.0).ceil() as u32 {
            let start = f64::from(dash) * 7.0;
            self.rule(along(start), along((start + 4.0).min(length)), 1.0, colour);
        }
    }

    /// A line that labels keep clear of.
    pub fn line(&mut self, points: Vec<Point>, thickness: f64, colour: Colour) {
        self.strokes
            .extend(points.windows(2).map(|pair| (pair[0], pair[1])));
        self.marks.push(Mark::Line(points, thickness, colour));
    }

    pub fn dot(&mut self, at: Point, radius: f64, colour: Colour) {
        self.dots.push(at);
        self.taken
            .push(Area::around(at, 2.0 * radius, 2.0 * radius));
        self.marks.extend([
            Mark::Dot(at, radius + 1.0, self.colours.paper),
            Mark::Dot(at, radius, colour),
        ]);
    }

    /// The interval of a simulated figure, if it is wide enough to see.
    pub fn whisker(&mut self, from: Point, to: Point) {
        let span = Area::between((from.0, to.0), (from.1, to.1));
        if span.width().max(span.height()) < 3.0 {
            return;
        }
        let (cap_width, cap_height) = if span.width() > span.height() {
            (1.0, 6.0)
        } else {
            (6.0, 1.0)
        };
        self.keep_clear(from, to);
        // A rim of paper keeps it visible on a dark bar.
        self.rule(from, to, 2.0, self.colours.paper);
        self.rule(from, to, 1.0, self.colours.ink);
        for end in [from, to] {
            self.block(Area::around(end, cap_width, cap_height), self.colours.ink);
        }
        self.note("Whiskers show 95% intervals.");
    }

    /// Where a text would lie.
    pub fn extent(&self, (x, y): Point, text: &str, pen: Pen) -> Area {
        let width = self.width(text, pen);
        let left = match pen.align {
            Align::Left => x,
            Align::Centre => x - width / 2.0,
            Align::Right => x - width,
        };
        Area::between(
            (left, left + width),
            (y - 0.6 * pen.size, y + 0.6 * pen.size),
        )
    }

    pub fn text(&mut self, at: Point, text: &str, pen: Pen) -> Area {
        let text = one_line(text);
        let extent = self.extent(at, &text, pen);
        if !text.is_empty() {
            self.taken.push(extent);
            self.marks.push(Mark::Text(at, text, pen));
        }
        extent
    }

    /// Lines of text, with the point half-way down them all.
    pub fn lines(&mut self, (x, y): Point, lines: &[String], pen: Pen) {
        for (place, line) in lines.iter().enumerate() {
            self.text(
                (
                    x,
                    y + (place as f64 - (lines.len() - 1) as f64 / 2.0) * pen.line(),
                ),
                line,
                pen,
            );
        }
    }

    /// Writes a text that the chart can do without, unless it would touch something or leave the bounds.
    pub fn text_if_free(&mut self, at: Point, text: &str, pen: Pen, bounds: Area) -> bool {
        let extent = self.extent(at, text, pen);
        let is_free = bounds.holds(&extent) && self.is_free(extent.grown(1.0));
        if is_free {
            self.text(at, text, pen);
            self.part_grid(extent.grown(1.0));
        }
        is_free
    }

    /// Breaks each level grid line that would strike through a label.
    fn part_grid(&mut self, label: Area) {
        let pieces = |mark| match mark {
            Mark::Block(line, colour)
                if colour == self.colours.grid && line.height() < 2.0 && line.overlaps(&label) =>
            {
                let pieces = [
                    Area {
                        right: label.left - 2.0,
                        ..line
                    },
                    Area {
                        left: label.right + 2.0,
                        ..line
                    },
                ];
                pieces
                    .into_iter()
                    .filter(|piece| piece.width() > 0.0)
                    .map(|piece| Mark::Block(piece, colour))
                    .collect()
            }
            mark => vec![mark],
        };
        self.marks = std::mem::take(&mut self.marks)
            .into_iter()
            .flat_map(pieces)
            .collect();
    }

    pub fn is_free(&self, area: Area) -> bool {
        !self.taken.iter().any(|taken| taken.overlaps(&area))
            && !self
                .strokes
                .iter()
                .any(|&(from, to)| area.is_crossed(from, to))
    }

    /// Writes a label at the first free place this far from a dot, trying the directions in their order.
    /// One that is not right beside its dot is joined to it by a line.
    pub fn label(
        &mut self,
        dot: Point,
        text: &str,
        pen: Pen,
        bounds: Area,
        directions: &[Point],
        reach: f64,
    ) -> bool {
        let width = self.width(text, pen);
        for &(across, down) in directions {
            let distance = if across != 0.0 && down != 0.0 {
                reach * 0.72
            } else {
                reach
            };
            let centre = (
                dot.0 + across * (distance + width / 2.0),
                dot.1 + down * (distance + 0.55 * pen.size),
            );
            let extent = Area::around(centre, width, 1.2 * pen.size);
            let end = extent.grown(1.5).nearest(dot);
            let length = ((end.0 - dot.0).powi(2) + (end.1 - dot.1).powi(2)).sqrt();
            let start = (
                dot.0 + (end.0 - dot.0) * 8.0 / length,
                dot.1 + (end.1 - dot.1) * 8.0 / length,
            );
            let is_joined = reach > 14.0;
            let is_rival = |&other: &Point| {
                let apart = |a: Point, b: Point| (a.0 - b.0).powi(2) + (a.1 - b.1).powi(2);
                apart(other, dot) > 9.0
                    && (other.1 - centre.1).abs() < 0.6 * pen.size + reach
                    && apart(other, extent.nearest(other)) < (1.8 * reach).powi(2)
            };
            let is_unclear = match is_joined {
                true => self.taken.iter().any(|taken| taken.is_crossed(start, end)),
                false => self.dots.iter().any(is_rival),
            };
            if is_unclear {
                continue;
            }
            if self.text_if_free(centre, text, pen.aligned(Align::Centre), bounds) {
                if is_joined {
                    self.line(vec![start, end], 0.8, self.colours.secondary);
                }
                return true;
            }
        }
        false
    }
}
