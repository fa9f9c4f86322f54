//! The frame of every chart: the finding, what is shown, the plot, and how the figures were got.

use super::Plot;
use crate::report::drawing::{Area, Canvas, Colours, Fonts, Pen, shortened};
use crate::report::figures;
use crate::report::illustrated::Look;

const MARGIN: f64 = 24.0;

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
        // What a plot leaves out is noted in the footer, whose height decides what the plot leaves out.
        let mut note_lines = 0;
        loop {
            let mut canvas = Canvas::new(look.size, Colours::of(look.theme), fonts);
            let inside = Area {
                top: 18.0,
                bottom: canvas.area.bottom - 14.0,
                ..canvas.area.grown(-MARGIN)
            };
            let pen = canvas.quiet_pen(11.5);
            let source = canvas.wrap_sentences(&self.source, pen, inside.width(), 2);
            let footer = inside.bottom - (note_lines + source.len()) as f64 * pen.line();
            let top = self.draw_head(&mut canvas, inside);
            self.plot.drawn().draw(
                &mut canvas,
                Area {
                    top: top + 12.0,
                    bottom: footer - 9.0,
                    ..inside
                },
            );

            let cut_short = figures::listed(&canvas.cut_short);
            let showing = (!cut_short.is_empty())
                .then(|| format!("Showing {cut_short}; the CSV files have them all."));
            let notes = [showing.as_slice(), &canvas.notes, &self.notes]
                .concat()
                .join(" ");
            let notes = canvas.wrap_sentences(&notes, pen, inside.width(), 3);
            if notes.len() <= note_lines {
                let lines = [notes, source].concat();
                paragraph(
                    &mut canvas,
                    inside.bottom - lines.len() as f64 * pen.line(),
                    &lines,
                    pen,
                );
                return canvas;
            }
            note_lines = notes.len();
        }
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
        let top = paragraph(canvas, inside.top, &title, pen) + 4.0;

        let is_long = canvas
            .wrap(&self.subtitle, canvas.pen(14.0), inside.width(), 3)
            .len()
            > 2;
        let pen = canvas.quiet_pen(if is_long { 12.5 } else { 14.0 });
        paragraph(
            canvas,
            top,
            &canvas.wrap_sentences(&self.subtitle, pen, inside.width(), 3),
            pen,
        )
    }

    /// The title as two lines that fit, broken where a reader would pause.
    fn broken_at_a_pause(&self, canvas: &Canvas, pen: Pen, width: f64) -> Option<Vec<String>> {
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
        format!(
            "{}. {} {figures}.",
            self.title.trim_end_matches('.'),
            self.subtitle
        )
    }
}

/// Writes lines from the left margin, and returns where they end.
fn paragraph(canvas: &mut Canvas, top: f64, lines: &[String], pen: Pen) -> f64 {
    let height = lines.len() as f64 * pen.line();
    canvas.lines((MARGIN, top + height / 2.0), lines, pen);
    top + height
}
