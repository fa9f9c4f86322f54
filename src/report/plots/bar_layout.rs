//! Draws the columns of a bar plot, all on one scale.

use super::bars::Row;
use super::row_names::RowNames;
use super::{Heading, Limit, Value};
use crate::report::drawing::{Align, Area, Canvas, Hue, Pen, Scale};

/// From the end of a bar or its whisker to its figure.
const FIGURE_GAP: f64 = 5.0;
/// The least room for the longest bar, below which a column is left out.
pub const SHORTEST_SCALE: f64 = 8.0;

/// What all the columns share, so that a figure is one length in each.
pub struct Layout<'a> {
    rows: &'a [Row],
    limits: &'a [Limit],
    names: RowNames,
    pen: Pen,
    /// From one row to the next.
    pitch: f64,
    scale: Scale,
    /// Where the two ends of the scale are, from the left of a column.
    span: (f64, f64),
    /// Whether the figure of a bar below 0 is at its tip. If not, it is right of the bar's foot.
    has_figures_on_left: bool,
}

impl<'a> Layout<'a> {
    /// `width` is that of one column with its figures.
    pub fn new(
        canvas: &Canvas,
        (rows, limits): (&'a [Row], &'a [Limit]),
        names: RowNames,
        pen: Pen,
        pitch: f64,
        width: f64,
        is_alone: bool,
    ) -> Self {
        let marks = limits.iter().map(|limit| limit.amount).chain([0.0]);
        let scale = Scale::tight(cells(rows).flat_map(Value::ends).chain(marks));
        let right = figure_room(canvas, cells(rows), pen);
        let left = figure_room(canvas, cells(rows).filter(|value| value.amount < 0.0), pen);
        // Left of its bar, a figure could be taken for the end of a bar in the column before.
        let has_figures_on_left = is_alone && left + right < width / 2.0;
        let left = if has_figures_on_left { left } else { 0.0 };
        let span = (left, (width - right).max(left + SHORTEST_SCALE));
        Self {
            rows,
            limits,
            names,
            pen,
            pitch,
            scale,
            span,
            has_figures_on_left,
        }
    }

    pub fn height(&self) -> f64 {
        self.rows.len() as f64 * self.pitch
    }

    /// Draws the names, and the band behind the yardstick, from the top of an area.
    pub fn draw_names(&self, canvas: &mut Canvas, area: Area) {
        for (index, row) in self.rows.iter().enumerate() {
            let top = area.top + index as f64 * self.pitch;
            let down = (top, top + self.pitch);
            if row.is_yardstick {
                let band = Area::between((area.left - 6.0, area.right + 6.0), down);
                canvas.block(band, canvas.colours.band);
            }
            self.names.write(
                canvas,
                index,
                area.left,
                down,
                self.pen.bold_if(row.is_bold),
            );
        }
    }

    /// Draws one column's bars and figures from its top left corner.
    pub fn draw_column(
        &self,
        canvas: &mut Canvas,
        column: usize,
        heading: &Heading,
        (left, top): (f64, f64),
    ) {
        let x = |amount: f64| left + self.scale.position(amount, self.span);
        let room = self.pitch - self.names.height;
        let middle = |index: usize| top + (index + 1) as f64 * self.pitch - room / 2.0;
        let upright = |canvas: &mut Canvas, amount: f64, colour| {
            // Where names lie between the bars, the line is drawn only beside each bar.
            if self.names.are_above() {
                for y in (0..self.rows.len()).map(middle) {
                    canvas.rule(
                        (x(amount), y - room / 2.0 + 1.0),
                        (x(amount), y + room / 2.0 - 1.0),
                        1.0,
                        colour,
                    );
                }
            } else {
                canvas.rule(
                    (x(amount), top),
                    (x(amount), top + self.height()),
                    1.0,
                    colour,
                );
            }
        };

        upright(canvas, 0.0, canvas.colours.grid);
        for (index, row) in self.rows.iter().enumerate() {
            let y = middle(index);
            let Some(value) = &row.cells[column] else {
                canvas.text(
                    (x(0.0) + FIGURE_GAP, y),
                    "n/a",
                    canvas.quiet_pen(self.pen.size),
                );
                continue;
            };
            if value.amount != 0.0 {
                let hue = if heading.hue.is_plain() {
                    row.name.hue
                } else {
                    heading.hue
                };
                let half = (room * 0.34).min(22.0);
                let bar = Area::between((x(0.0), x(value.amount)), (y - half, y + half));
                canvas.bar(bar, canvas.colours.fill(hue));
            }
            let [low, high] = value.ends();
            canvas.whisker((x(low), y), (x(high), y));
            let pen = self.pen.bold_if(row.is_bold);
            if value.amount < 0.0 && self.has_figures_on_left {
                canvas.text(
                    (x(low) - FIGURE_GAP, y),
                    &value.text,
                    pen.aligned(Align::Right),
                );
            } else {
                canvas.text((x(high.max(0.0)) + FIGURE_GAP, y), &value.text, pen);
            }
        }
        for Limit { amount, .. } in self.limits {
            let colour = canvas.colours.fill(Hue::Alarm);
            for y in (0..self.rows.len()).map(middle) {
                canvas.dashed_rule(
                    (x(*amount), y - room / 2.0),
                    (x(*amount), y + room / 2.0),
                    colour,
                );
            }
        }
        let yardstick = self.rows.iter().find(|row| row.is_yardstick);
        if let Some(value) = yardstick.and_then(|row| row.cells[column].as_ref()) {
            upright(canvas, value.amount, canvas.colours.ink);
        }
    }
}

pub fn cells(rows: &[Row]) -> impl Iterator<Item = &Value> {
    rows.iter().flat_map(|row| row.cells.iter().flatten())
}

/// The room that the widest of these figures takes beyond its bar.
pub fn figure_room<'a>(canvas: &Canvas, values: impl Iterator<Item = &'a Value>, pen: Pen) -> f64 {
    let room = |value: &Value| FIGURE_GAP + canvas.width(&value.text, pen.bold());
    values.map(room).fold(0.0, f64::max)
}
