//! The frame of every chart: the finding, what is shown, the plot, and how the figures were got.

use super::Plot;
use crate::report::drawing::{Area, Canvas, Colours, Fonts, Pen, one_line, shortened};
use crate::report::{Look, Theme};
use crate::text::listed;

const MARGIN: f64 = 24.0;
const NARROW_MARGIN: f64 = 10.0;
/// The tallest that a plot on a phone may grow, which is about two screens.
const TALLEST_NARROW_PLOT: f64 = 1200.0;

#[derive(Debug, Clone)]
pub struct Chart {
    /// What its file is named after.
    pub name: String,
    /// The finding.
    pub title: String,
    /// What is shown.
    pub subtitle: String,
    pub notes: Vec<String>,
    /// The scenario and the method.
    pub source: String,
    pub plot: Plot,
    /// A caption for the pages.
    pub about: Option<String>,
}

impl Chart {
    pub fn draw<'a>(&self, look: &Look, fonts: &'a Fonts) -> Canvas<'a> {
        // What a plot leaves out is noted in the footer, whose height decides what the plot leaves
        // out. So draw it again until the footer has room enough.
        let mut footer_lines = 1;
        loop {
            let mut canvas = Canvas::new(look.size, Colours::of(look.theme), fonts);
            let inside = Area {
                top: 16.0,
                bottom: canvas.area.bottom - 12.0,
                ..canvas.area.grown(-MARGIN)
            };
            let pen = canvas.quiet_pen(canvas.least_size());
            let footer_top = |lines: usize| inside.bottom - lines as f64 * pen.line();
            let area = Area {
                top: self.draw_head(&mut canvas, inside) + 10.0,
                bottom: footer_top(footer_lines) - 8.0,
                ..inside
            };
            self.plot.drawn().draw(&mut canvas, area);

            let footer = self.footer(&canvas, pen, inside.width());
            if footer.len() <= footer_lines {
                canvas.paragraph((inside.left, footer_top(footer.len())), &footer, pen);
                canvas.break_rules();
                return canvas;
            }
            footer_lines = footer.len();
        }
    }

    /// The chart laid out for a phone, as tall as it needs to be.
    pub fn draw_narrow<'a>(&self, theme: Theme, fonts: &'a Fonts) -> Canvas<'a> {
        let mut canvas = Canvas::narrow(Colours::of(theme), fonts);
        let inside = canvas.area.grown(-NARROW_MARGIN);
        let top = self.draw_narrow_head(&mut canvas, inside) + 12.0;
        let area = Area {
            top,
            bottom: top + TALLEST_NARROW_PLOT,
            ..inside
        };
        let bottom = self.plot.drawn().draw(&mut canvas, area);

        let pen = canvas.quiet_pen(canvas.least_size());
        let footer = self.footer(&canvas, pen, inside.width());
        let end = canvas.paragraph((inside.left, bottom + 12.0), &footer, pen);
        canvas.break_rules();
        canvas.end_at(end + NARROW_MARGIN);
        canvas
    }

    /// The lines of the notes, the plot's own first, and of the source.
    fn footer(&self, canvas: &Canvas, pen: Pen, width: f64) -> Vec<String> {
        let cut_short = listed(&canvas.cut_short);
        let showing = (!cut_short.is_empty())
            .then(|| format!("Showing {cut_short}; the CSV files have them all."));
        let notes = [showing.as_slice(), &canvas.notes, &self.notes]
            .concat()
            .join(" ");
        let (note_lines, source_lines) = if canvas.is_narrow() { (12, 5) } else { (4, 2) };
        [
            canvas.wrap_sentences(&notes, pen, width, note_lines),
            canvas.wrap_sentences(&self.source, pen, width, source_lines),
        ]
        .concat()
    }

    /// Returns where the title and subtitle end.
    fn draw_narrow_head(&self, canvas: &mut Canvas, inside: Area) -> f64 {
        let is_long = canvas
            .wrap(&self.title, canvas.pen(17.0).bold(), inside.width(), 5)
            .len()
            > 4;
        let pen = canvas.pen(if is_long { 15.0 } else { 17.0 }).bold();
        let is_one_line = canvas.width(&self.title, pen) <= inside.width();
        let title = self
            .broken_at_a_pause(canvas, pen, inside.width())
            .filter(|_| !is_one_line)
            .unwrap_or_else(|| canvas.wrap_evenly(&self.title, pen, inside.width(), 8));
        let top = canvas.paragraph((inside.left, inside.top), &title, pen) + 4.0;

        let pen = canvas.quiet_pen(12.5);
        let subtitle = canvas.wrap_sentences(&self.subtitle, pen, inside.width(), 8);
        canvas.paragraph((inside.left, top), &subtitle, pen)
    }

    /// Returns where the title and subtitle end.
    fn draw_head(&self, canvas: &mut Canvas, inside: Area) -> f64 {
        let fits = |&(size, lines): &(f64, usize)| {
            canvas
                .wrap(
                    &self.title,
                    canvas.pen(size).bold(),
                    inside.width(),
                    lines + 1,
                )
                .len()
                <= lines
        };
        // Sizes and numbers of lines, best first.
        let shapes = [
            (22.0, 1),
            (21.0, 1),
            (20.0, 1),
            (19.0, 1),
            (20.0, 2),
            (18.0, 2),
        ];
        let (size, lines) = shapes.into_iter().find(fits).unwrap_or((16.0, 3));
        let pen = canvas.pen(size).bold();
        let title = self
            .broken_at_a_pause(canvas, pen, inside.width())
            .filter(|_| lines == 2);
        let title =
            title.unwrap_or_else(|| canvas.wrap_evenly(&self.title, pen, inside.width(), lines));
        let top = canvas.paragraph((inside.left, inside.top), &title, pen) + 4.0;

        let is_long = canvas
            .wrap(&self.subtitle, canvas.pen(14.0), inside.width(), 3)
            .len()
            > 2;
        let pen = canvas.quiet_pen(if is_long { 12.5 } else { 14.0 });
        let subtitle = canvas.wrap_sentences(&self.subtitle, pen, inside.width(), 3);
        canvas.paragraph((inside.left, top), &subtitle, pen)
    }

    /// The title as two lines that fit, broken where a reader would pause.
    fn broken_at_a_pause(&self, canvas: &Canvas, pen: Pen, width: f64) -> Option<Vec<String>> {
        // Each pause, best first, and how many of its characters stay on the first line.
        let pauses = [
            (": ", 1),
            (", ", 1),
            (" with ", 0),
            (" as ", 0),
            (" on ", 0),
            (" “", 0),
        ];
        let breaks = pauses.into_iter().flat_map(|(pause, kept)| {
            self.title
                .match_indices(pause)
                .map(move |(at, _)| (pause, at + kept))
        });
        let mut halves =
            breaks.map(|(pause, at)| (pause, [&self.title[..at], self.title[at..].trim_start()]));
        let (_, lines) = halves.find(|(pause, lines)| {
            let is_lopsided =
                *pause != ": " && lines.iter().any(|line| 4 * line.len() < self.title.len());
            !is_lopsided && canvas.widest(lines, pen) <= width
        })?;
        Some(lines.map(String::from).into())
    }

    /// The chart in words.
    pub fn description(&self) -> String {
        let figures = shortened(&self.plot.drawn().phrases().join("; "), 500);
        let title = self.title.trim_end_matches('.');
        one_line(&format!("{title}. {} {figures}.", self.subtitle))
    }
}
