//! Two figures in each row, as dots on one scale, with the gap between them as a band.

use super::legend::{Swatch, legend};
use super::row_names::RowNames;
use super::{Drawn, Heading, LABEL, SMALL, Value, axes, how_many, kept, note_the_rest};
use crate::report::drawing::{Align, Area, Canvas, Hue, Pen, Scale};

#[derive(Debug, Clone, PartialEq)]
pub struct Gaps {
    /// What the two dots of a row stand for.
    pub ends: [Heading; 2],
    /// Heads the column of gaps.
    pub gap: String,
    /// The most important first.
    pub rows: Vec<Row>,
    /// What the rows are, in the plural.
    pub things: &'static str,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub name: Heading,
    pub is_bold: bool,
    pub ends: [Value; 2],
    pub gap: Value,
}

const RADIUS: f64 = 5.0;
/// From the middle of a dot to its figure.
const FIGURE_GAP: f64 = 11.0;
/// The room below the rows for the ticks.
const FOOT: f64 = 18.0;
const LEAST_PITCH: f64 = 17.0;

/// Where the parts of every row go.
struct Layout {
    names: RowNames,
    pen: Pen,
    pitch: f64,
    scale: Scale,
    /// Where the two ends of the scale are.
    span: (f64, f64),
}

impl Gaps {
    /// At most so many rows, in their order. The bold are left out last.
    fn shown(&self, canvas: &mut Canvas, most: usize) -> Vec<&Row> {
        let rows = kept(self.rows.len(), most, |row| !self.rows[row].is_bold);
        note_the_rest(canvas, rows.len(), self.rows.len(), self.things);
        rows.into_iter().map(|row| &self.rows[row]).collect()
    }

    fn lay_out(&self, canvas: &Canvas, rows: &[&Row], area: Area) -> Layout {
        let names: Vec<&Heading> = rows.iter().map(|row| &row.name).collect();
        let (names, pen, pitch) = if canvas.is_narrow() {
            // The scale needs the whole width, so the names go above their rows.
            let pen = canvas.pen(SMALL);
            let names = RowNames::narrow(canvas, &names, pen.bold(), 0.0, area.width());
            let pitch = names.height + 20.0;
            (names, pen, pitch)
        } else {
            let pitch = ((area.height() - FOOT) / rows.len() as f64).min(60.0);
            let pen = canvas.pen(if pitch < 20.0 { SMALL } else { LABEL });
            let width = area.width() * 0.3;
            (
                RowNames::beside(canvas, &names, pen.bold(), width, pitch),
                pen,
                pitch,
            )
        };
        let ends = || rows.iter().flat_map(|row| &row.ends);
        let figures = canvas.widest(ends().map(|end| &end.text), pen.bold()) + FIGURE_GAP;
        let gaps = rows.iter().map(|row| &row.gap.text).chain([&self.gap]);
        let left = area.left + names.width + figures;
        let right = area.right - canvas.widest(gaps, pen.bold()) - 14.0 - figures;
        let steps = ((right - left) / (figures + 25.0)).clamp(1.0, 8.0);
        let scale = Scale::rounded(ends().map(|end| end.amount), steps);
        Layout {
            names,
            pen,
            pitch,
            scale,
            span: (left, right.max(left + 8.0)),
        }
    }

    /// `y` is the middle of the row's dots.
    fn draw_row(&self, canvas: &mut Canvas, layout: &Layout, row: &Row, (right, y): (f64, f64)) {
        let [first, second] =
            [0, 1].map(|end| layout.scale.position(row.ends[end].amount, layout.span));
        let pen = layout.pen.bold_if(row.is_bold);
        let band = Area::between((first.min(second), first.max(second)), (y - 2.5, y + 2.5));
        canvas.block(band, canvas.colours.fill(Hue::Plain));
        let is_level = row.gap.amount == 0.0;
        // The second must still show behind the first.
        let behind = RADIUS + if is_level { 3.5 } else { 0.5 };
        canvas.dot(
            1,
            (second, y),
            behind,
            canvas.colours.fill(self.ends[1].hue),
        );
        canvas.dot(0, (first, y), RADIUS, canvas.colours.fill(self.ends[0].hue));
        let is_first_lower = !is_level && row.ends[0].amount < row.ends[1].amount;
        for (end, x, is_on_left) in [(0, first, is_first_lower), (1, second, !is_first_lower)] {
            let colour = canvas.colours.text(if is_level {
                Hue::Plain
            } else {
                self.ends[end].hue
            });
            let (x, align) = if is_on_left {
                (x - FIGURE_GAP, Align::Right)
            } else {
                (x + FIGURE_GAP, Align::Left)
            };
            if end == 0 || !is_level {
                canvas.text(
                    (x, y),
                    &row.ends[end].text,
                    pen.coloured(colour).aligned(align),
                );
            }
        }
        canvas.text((right, y), &row.gap.text, pen.aligned(Align::Right));
    }

    /// Draws the grid lines behind each of some stretches, and the ticks below the last.
    fn draw_axis(&self, canvas: &mut Canvas, layout: &Layout, stretches: &[(f64, f64)]) {
        let pen = canvas.quiet_pen(SMALL).aligned(Align::Centre);
        let bottom = stretches.last().map_or(0.0, |&(_, bottom)| bottom);
        let mut free_from = f64::MIN;
        for (tick, text) in axes::ticks(layout.scale, self.rows[0].ends[0].is_percentage) {
            let x = layout.scale.position(tick, layout.span);
            for &(top, bottom) in stretches {
                canvas.rule((x, top), (x, bottom), 1.0, canvas.colours.grid);
            }
            let half = canvas.width(&text, pen) / 2.0;
            if x - half > free_from {
                canvas.text((x, bottom + FOOT / 2.0 + 1.0), &text, pen);
                free_from = x + half + 6.0;
            }
        }
    }
}

impl Drawn for Gaps {
    fn draw(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let heading = canvas.pen(13.0).bold().aligned(Align::Right);
        let width = canvas.width(&self.gap, heading) + 10.0;
        let key = [0, 1].map(|end| (Swatch::Dot(end), self.ends[end].clone()));
        let top = legend(
            canvas,
            Area {
                right: area.right - width,
                ..area
            },
            &key,
        ) - 3.0;
        canvas.text(
            (area.right, area.top + heading.line() / 2.0),
            &self.gap,
            heading,
        );

        let area = Area { top, ..area };
        let least_pitch = if canvas.is_narrow() {
            60.0
        } else {
            LEAST_PITCH
        };
        let rows = self.shown(canvas, how_many(area.height() - FOOT, least_pitch));
        let layout = self.lay_out(canvas, &rows, area);
        let Layout { names, pitch, .. } = &layout;
        let down = |index: usize| (top + index as f64 * pitch, top + (index + 1) as f64 * pitch);
        let stretches: Vec<_> = (0..rows.len())
            .map(down)
            .map(|(top, end)| (top + names.height, end))
            .collect();
        self.draw_axis(canvas, &layout, &stretches);
        for (index, (row, (from, to))) in rows.iter().zip(stretches).enumerate() {
            names.write(
                canvas,
                index,
                area.left,
                down(index),
                layout.pen.bold_if(row.is_bold),
            );
            self.draw_row(canvas, &layout, row, (area.right, (from + to) / 2.0));
        }
        top + rows.len() as f64 * pitch + FOOT
    }

    fn phrases(&self) -> Vec<String> {
        let phrase = |Row {
                          name, ends, gap, ..
                      }: &Row| {
            let [first, second] =
                [0, 1].map(|end| format!("{} {}", self.ends[end].text, ends[end].text));
            format!(
                "{}: {first}, {second}, {} {}",
                name.text, self.gap, gap.text
            )
        };
        self.rows.iter().map(phrase).collect()
    }

    fn values(&self) -> Vec<&Value> {
        self.rows.iter().flat_map(|row| &row.ends).collect()
    }
}
