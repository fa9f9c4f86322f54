//! Level bars: a row for each thing compared, in one or more columns on one scale.

use super::{Drawn, Heading, LABEL, SMALL, Value, how_many, legend, note_the_rest, texts};
use crate::report::drawing::{Align, Area, Canvas, Hue, Scale};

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

impl Drawn for Bars {
    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let heading_pen = canvas.pen(13.5).bold();
        let heading_width = area.width() * 0.58 / self.columns.len() as f64 - 8.0;
        let headings = canvas.wrap_names(&texts(&self.columns), heading_pen, heading_width, 3);
        let headings_height =
            headings.iter().map(Vec::len).max().unwrap_or(0) as f64 * heading_pen.line();
        let top = legend(canvas, area, &self.legend) + headings_height + 2.0;
        let rows = &self.rows[..self.rows.len().min(how_many(area.bottom - top, 16.5))];
        note_the_rest(canvas, rows.len(), self.rows.len(), self.things);
        let pitch = ((area.bottom - top) / rows.len() as f64).min(90.0);
        let pen = canvas.pen(if pitch < 19.0 { SMALL } else { LABEL });

        let names: Vec<&str> = rows.iter().map(|row| row.name.text.as_str()).collect();
        let most_for_names = area.width()
            * match self.columns.len() {
                ..3 => 0.42,
                3 => 0.34,
                _ => 0.3,
            };
        let names = canvas.wrap_names(
            &names,
            pen.bold(),
            most_for_names,
            how_many(pitch - 2.0, pen.line()).min(3),
        );
        let name_widths = rows
            .iter()
            .zip(&names)
            .map(|(row, name)| canvas.widest(name, pen.bold_if(row.is_bold)));
        let left = area.left + name_widths.fold(0.0, f64::max) + 10.0;
        let column_width = (area.right - left) / self.columns.len() as f64;
        let values = || rows.iter().flat_map(|row| row.cells.iter().flatten());
        let figure_width = canvas.widest(
            values().map(|value| value.text.as_str()).chain(["n/a"]),
            pen.bold(),
        ) + 6.0;
        let scale = Scale::tight(values().flat_map(Value::ends).chain([0.0]));
        let middle = |row: usize| top + (row as f64 + 0.5) * pitch;

        for (place, (row, name)) in rows.iter().zip(&names).enumerate() {
            if row.is_yardstick {
                let band =
                    Area::around((area.centre().0, middle(place)), area.width() + 12.0, pitch);
                canvas.block(band, canvas.colours.band);
            }
            canvas.lines((area.left, middle(place)), name, pen.bold_if(row.is_bold));
        }
        for (column, (heading, text)) in self.columns.iter().zip(&headings).enumerate() {
            let start = left + column as f64 * column_width;
            let gap = if column + 1 < self.columns.len() {
                10.0
            } else {
                0.0
            };
            let span = (
                start + figure_width,
                (start + column_width - gap).max(start + figure_width + 1.0),
            );
            let x = |amount: f64| scale.place(amount, span);
            let heading_start = span
                .0
                .min(span.1 - canvas.widest(text, heading_pen))
                .max(start);
            let heading_middle = top - 3.0 - text.len() as f64 * heading_pen.line() / 2.0;
            canvas.lines(
                (heading_start, heading_middle),
                text,
                heading_pen.coloured(canvas.colours.text(heading.hue)),
            );
            let bottom = top + rows.len() as f64 * pitch;
            canvas.rule((x(0.0), top), (x(0.0), bottom), 1.0, canvas.colours.grid);

            for (place, row) in rows.iter().enumerate() {
                let (y, pen) = (middle(place), pen.aligned(Align::Right));
                let Some(value) = &row.cells[column] else {
                    canvas.text(
                        (span.0 - 6.0, y),
                        "n/a",
                        pen.coloured(canvas.colours.secondary),
                    );
                    continue;
                };
                canvas.text((span.0 - 6.0, y), &value.text, pen.bold_if(row.is_bold));
                let hue = if heading.hue == Hue::Plain {
                    row.name.hue
                } else {
                    heading.hue
                };
                if value.amount != 0.0 {
                    let half = (pitch * 0.32).min(22.0);
                    let bar = Area::between((x(0.0), x(value.amount)), (y - half, y + half));
                    canvas.block(bar, canvas.colours.fill(hue));
                }
                let [low, high] = value.ends();
                canvas.whisker((x(low), y), (x(high), y));
            }
            if let Some(value) = rows
                .iter()
                .find(|row| row.is_yardstick)
                .and_then(|row| row.cells[column].as_ref())
            {
                canvas.rule(
                    (x(value.amount), top),
                    (x(value.amount), bottom),
                    1.0,
                    canvas.colours.ink,
                );
            }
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
        self.rows
            .iter()
            .flat_map(|row| row.cells.iter().flatten())
            .collect()
    }
}
