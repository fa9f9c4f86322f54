//! Level bars: a row for each thing compared, in one or more columns on one scale.

use super::legend::{blocks, legend};
use super::row_names::{RowNames, tallest};
use super::{Drawn, Heading, LABEL, SMALL, Value, how_many, note_the_rest, texts};
use crate::report::drawing::{Align, Area, Canvas, Pen, Scale};

#[derive(Debug, Clone, PartialEq)]
pub struct Bars {
    /// A lone column needs no text. Bars take the colour of a column that is not plain.
    pub columns: Vec<Heading>,
    /// The most important first.
    pub rows: Vec<Row>,
    pub legend: Vec<Heading>,
    /// What the rows are, in the plural.
    pub things: &'static str,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub name: Heading,
    /// Stands on a band, and a line down each column marks its figure.
    pub is_yardstick: bool,
    pub is_bold: bool,
    pub cells: Vec<Option<Value>>,
}

/// From the end of a bar or its whisker to its figure.
const FIGURE_GAP: f64 = 5.0;
/// From the furthest figure of one column to the start of the next.
const COLUMN_GAP: f64 = 16.0;
/// The least room for the longest bar, below which a column is left out.
const SHORTEST_SCALE: f64 = 8.0;

/// What all the columns share, so that a figure is one length in each.
struct Layout<'a> {
    rows: &'a [Row],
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
    fn new(
        canvas: &Canvas,
        rows: &'a [Row],
        names: RowNames,
        pen: Pen,
        pitch: f64,
        width: f64,
        is_alone: bool,
    ) -> Self {
        let scale = Scale::tight(cells(rows).flat_map(Value::ends).chain([0.0]));
        let right = figure_room(canvas, cells(rows), pen);
        let left = figure_room(canvas, cells(rows).filter(|value| value.amount < 0.0), pen);
        // Left of its bar, a figure could be taken for the end of a bar in the column before.
        let has_figures_on_left = is_alone && left + right < width / 2.0;
        let left = if has_figures_on_left { left } else { 0.0 };
        let span = (left, (width - right).max(left + SHORTEST_SCALE));
        Self {
            rows,
            names,
            pen,
            pitch,
            scale,
            span,
            has_figures_on_left,
        }
    }

    fn height(&self) -> f64 {
        self.rows.len() as f64 * self.pitch
    }

    /// Draws the names, and the band behind the yardstick, from the top of an area.
    fn draw_names(&self, canvas: &mut Canvas, area: Area) {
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
    fn draw_column(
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
        let yardstick = self.rows.iter().find(|row| row.is_yardstick);
        if let Some(value) = yardstick.and_then(|row| row.cells[column].as_ref()) {
            upright(canvas, value.amount, canvas.colours.ink);
        }
    }
}

fn cells(rows: &[Row]) -> impl Iterator<Item = &Value> {
    rows.iter().flat_map(|row| row.cells.iter().flatten())
}

fn names(rows: &[Row]) -> Vec<&str> {
    rows.iter().map(|row| row.name.text.as_str()).collect()
}

/// The room that the widest of these figures takes beyond its bar.
fn figure_room<'a>(canvas: &Canvas, values: impl Iterator<Item = &'a Value>, pen: Pen) -> f64 {
    let room = |value: &Value| FIGURE_GAP + canvas.width(&value.text, pen.bold());
    values.map(room).fold(0.0, f64::max)
}

impl Bars {
    fn draw_side_by_side(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let heading_pen = canvas.pen(13.5).bold();
        let share_for_names = match self.columns.len() {
            ..3 => 0.42,
            3 => 0.34,
            _ => 0.3,
        };
        let most_for_names = area.width() * share_for_names;

        // The columns get what the names leave, and each needs room for its figures.
        let widest_name = canvas.widest(names(&self.rows), canvas.pen(LABEL).bold());
        let room = area.width() - widest_name.min(most_for_names) - 10.0 + COLUMN_GAP;
        let least_width = |size: f64| {
            let figures = figure_room(canvas, cells(&self.rows), canvas.pen(size));
            figures.max(26.0) + SHORTEST_SCALE + COLUMN_GAP
        };
        let count = self.columns.len().min(how_many(room, least_width(SMALL)));
        let is_cramped = room / (count as f64) < least_width(LABEL) + 20.0;
        let columns = &self.columns[..count];
        let headings = canvas.wrap_names(
            &texts(columns),
            heading_pen,
            room / count as f64 - COLUMN_GAP,
            3,
        );

        // The rows get what the headings leave.
        let top = area.top + tallest(&headings, heading_pen) + 2.0;
        let rows = &self.rows[..self.rows.len().min(how_many(area.bottom - top, 16.0))];
        note_the_rest(canvas, rows.len(), self.rows.len(), self.things);
        note_the_rest(canvas, count, self.columns.len(), "columns");
        let pitch = ((area.bottom - top) / rows.len() as f64).min(90.0);
        let pen = canvas.pen(if pitch < 19.0 || is_cramped {
            SMALL
        } else {
            LABEL
        });
        let names = RowNames::beside(canvas, &names(rows), pen.bold(), most_for_names, pitch);

        let left = area.left + names.width;
        let stride = (area.right - left + COLUMN_GAP) / count as f64;
        let layout = Layout::new(
            canvas,
            rows,
            names,
            pen,
            pitch,
            stride - COLUMN_GAP,
            count == 1,
        );
        layout.draw_names(canvas, Area { top, ..area });
        for (column, (heading, lines)) in columns.iter().zip(&headings).enumerate() {
            let left = left + column as f64 * stride;
            let pen = heading_pen.coloured(canvas.colours.text(heading.hue));
            canvas.paragraph(
                (left, top - 3.0 - lines.len() as f64 * pen.line()),
                lines,
                pen,
            );
            layout.draw_column(canvas, column, heading, (left, top));
        }
        top + layout.height()
    }

    fn draw_one_above_another(&self, canvas: &mut Canvas, area: Area) -> f64 {
        const PANEL_GAP: f64 = 12.0;
        let (pen, heading_pen) = (canvas.pen(SMALL), canvas.pen(13.5).bold());
        let headings = canvas.wrap_names(&texts(&self.columns), heading_pen, area.width(), 3);
        let names = RowNames::narrow(
            canvas,
            &names(&self.rows),
            pen.bold(),
            area.width() * 0.4,
            area.width(),
        );
        let pitch = names.height + if names.are_above() { 21.0 } else { 23.0 };

        // Rows are left out before columns are, but a comparison needs a few.
        let head = tallest(&headings, heading_pen) + 3.0 + PANEL_GAP;
        let least_height = head + self.rows.len().min(4) as f64 * pitch;
        let count = self
            .columns
            .len()
            .min(how_many(area.height(), least_height));
        let most_rows = how_many(area.height() / count as f64 - head, pitch);
        let rows = &self.rows[..self.rows.len().min(most_rows)];
        note_the_rest(canvas, rows.len(), self.rows.len(), self.things);
        note_the_rest(canvas, count, self.columns.len(), "panels");

        let left = area.left + names.width;
        let layout = Layout::new(canvas, rows, names, pen, pitch, area.right - left, true);
        let mut top = area.top;
        for (column, (heading, lines)) in self.columns[..count].iter().zip(&headings).enumerate() {
            let pen = heading_pen.coloured(canvas.colours.text(heading.hue));
            top = canvas.paragraph((area.left, top), lines, pen) + 3.0;
            layout.draw_names(canvas, Area { top, ..area });
            layout.draw_column(canvas, column, heading, (left, top));
            top += layout.height() + PANEL_GAP;
        }
        top - PANEL_GAP
    }
}

impl Drawn for Bars {
    fn draw(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let area = Area {
            top: legend(canvas, area, &blocks(&self.legend)),
            ..area
        };
        if canvas.is_narrow() {
            self.draw_one_above_another(canvas, area)
        } else {
            self.draw_side_by_side(canvas, area)
        }
    }

    fn phrases(&self) -> Vec<String> {
        let phrase = |row: &Row| {
            let cells = self.columns.iter().zip(&row.cells);
            let cells = cells.filter_map(|(column, cell)| {
                Some(format!("{} {}", column.text, cell.as_ref()?.text))
            });
            format!(
                "{}: {}",
                row.name.text,
                cells.collect::<Vec<_>>().join(", ")
            )
        };
        self.rows.iter().map(phrase).collect()
    }

    fn values(&self) -> Vec<&Value> {
        cells(&self.rows).collect()
    }
}
