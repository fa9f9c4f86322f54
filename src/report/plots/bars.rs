//! Level bars: a row for each thing compared, in one or more columns on one scale.

use super::bar_layout::{Layout, SHORTEST_SCALE, cells, figure_room};
use super::legend::{blocks, legend};
use super::row_names::{RowNames, tallest};
use super::{
    Bound, Drawn, Heading, LABEL, Limit, SMALL, Value, how_many, kept, note_the_rest, texts,
};
use crate::report::drawing::{Area, Canvas};

#[derive(Debug, Clone, PartialEq)]
pub struct Bars {
    /// A lone column needs no text. Bars take the colour of a column that is not plain.
    pub columns: Vec<Heading>,
    /// The most important first.
    pub rows: Vec<Row>,
    pub legend: Vec<Heading>,
    /// Each is a dashed line down every column.
    pub limits: Vec<Limit>,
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

/// From the furthest figure of one column to the start of the next.
const COLUMN_GAP: f64 = 16.0;

fn names(rows: &[Row]) -> Vec<&Heading> {
    rows.iter().map(|row| &row.name).collect()
}

impl Row {
    pub fn new(name: Heading, is_bold: bool, cells: Vec<Option<Value>>) -> Self {
        Self {
            name,
            is_yardstick: false,
            is_bold,
            cells,
        }
    }
}

impl Bars {
    /// With no legend and no limits.
    pub fn of(things: &'static str, columns: Vec<Heading>, rows: Vec<Row>) -> Self {
        Self {
            columns,
            rows,
            legend: Vec::new(),
            limits: Vec::new(),
            things,
        }
    }

    /// At most so many rows, in their order. The yardstick and the bold are left out last.
    fn shown(&self, canvas: &mut Canvas, most: usize) -> Vec<Row> {
        let rank = |row: usize| (!self.rows[row].is_yardstick, !self.rows[row].is_bold);
        let rows = kept(self.rows.len(), most, rank);
        note_the_rest(canvas, rows.len(), self.rows.len(), self.things);
        rows.into_iter().map(|row| self.rows[row].clone()).collect()
    }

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
        let rows = &self.shown(canvas, how_many(area.bottom - top, 16.0));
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
            (rows, &self.limits),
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
        let fitted = |canvas: &Canvas, rows: &[Row]| {
            RowNames::narrow(
                canvas,
                &names(rows),
                pen.bold(),
                area.width() * 0.4,
                area.width(),
            )
        };
        let pitch_with =
            |names: &RowNames| names.height + if names.are_above() { 20.0 } else { 23.0 };
        let pitch = pitch_with(&fitted(canvas, &self.rows));

        // Rows are left out before columns are, but a comparison needs a few.
        let head = tallest(&headings, heading_pen) + 3.0 + PANEL_GAP;
        let least_height = head + self.rows.len().min(4) as f64 * pitch;
        let count = self
            .columns
            .len()
            .min(how_many(area.height(), least_height));
        let most_rows = how_many(area.height() / count as f64 - head, pitch);
        let rows = &self.shown(canvas, most_rows);
        note_the_rest(canvas, count, self.columns.len(), "panels");

        // The rows that are left may have shorter names, and then need less room.
        let names = fitted(canvas, rows);
        let pitch = pitch_with(&names);
        let left = area.left + names.width;
        let layout = Layout::new(
            canvas,
            (rows, &self.limits),
            names,
            pen,
            pitch,
            area.right - left,
            true,
        );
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
        for Limit { text, bound, .. } in &self.limits {
            let meaning = match bound {
                Bound::Upper => "a longer bar misses it",
                Bound::Lower => "a shorter bar misses it",
                Bound::Target => "nearer is better",
            };
            canvas.note(format!("{text}, at the dashed line; {meaning}."));
        }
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
