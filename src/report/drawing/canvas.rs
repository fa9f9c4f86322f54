//! The canvas, which collects the marks of one chart.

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
    is_narrow: bool,
    /// The text, dots and bars, and the lines of data, which a label must keep clear of.
    pub(super) taken: Vec<Area>,
    pub(super) strokes: Vec<(Point, Point)>,
    pub(super) dots: Vec<Point>,
    /// The index in `marks` of each line that gives way to text.
    pub(super) rules: Vec<usize>,
}

/// The width in points of a chart for a phone, which is that of the narrowest column in pixels.
const NARROW_WIDTH: u32 = 328;
const NARROW_PIXELS_PER_POINT: u32 = 3;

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
            rules: vec![],
            is_narrow: false,
        }
    }

    /// A canvas for a phone. It is taller than any chart, until [`Self::end_at`] trims it.
    pub fn narrow(colours: &'static Colours, fonts: &'a Fonts) -> Self {
        let (width, height) = (NARROW_WIDTH, 10 * NARROW_WIDTH);
        let pixels = (
            width * NARROW_PIXELS_PER_POINT,
            height * NARROW_PIXELS_PER_POINT,
        );
        Self {
            area: Area::between((0.0, width.into()), (0.0, height.into())),
            is_narrow: true,
            ..Self::new(pixels, colours, fonts)
        }
    }

    pub fn end_at(&mut self, bottom: f64) {
        self.area.bottom = bottom.ceil();
        self.pixels.1 = (self.area.bottom * self.pixels_per_point()).round() as u32;
    }

    /// The width and height of the picture.
    pub fn pixels(&self) -> (u32, u32) {
        self.pixels
    }

    pub fn pixels_per_point(&self) -> f64 {
        f64::from(self.pixels.0) / self.area.width()
    }

    pub fn is_narrow(&self) -> bool {
        self.is_narrow
    }

    /// The size of the smallest text. It is 11 pixels on a phone, and when a 16:9 picture is shown
    /// 640 pixels wide.
    pub fn least_size(&self) -> f64 {
        if self.is_narrow { 11.0 } else { 12.25 }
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

    /// A block that labels keep clear of.
    pub fn bar(&mut self, area: Area, colour: Colour) {
        self.taken.push(area);
        self.block(area, colour);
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
        for (index, line) in lines.iter().enumerate() {
            self.text(
                (
                    x,
                    y + (index as f64 - (lines.len() - 1) as f64 / 2.0) * pen.line(),
                ),
                line,
                pen,
            );
        }
    }

    /// Lines of text from a top edge. Returns where they end.
    pub fn paragraph(&mut self, (x, top): Point, lines: &[String], pen: Pen) -> f64 {
        let height = lines.len() as f64 * pen.line();
        self.lines((x, top + height / 2.0), lines, pen);
        top + height
    }

    /// Each text, with where it lies and its pen.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Area, Pen)> {
        self.marks.iter().filter_map(|mark| match mark {
            Mark::Text(at, text, pen) => Some((text.as_str(), self.extent(*at, text, *pen), *pen)),
            _ => None,
        })
    }
}
