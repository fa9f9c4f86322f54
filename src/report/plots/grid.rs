//! A heat map: a figure in each cell, on a shade that deepens with it.

use super::margins::{margin, note_the_widest};
use super::row_names::{RowNames, tallest};
use super::{Drawn, Heading, Value, how_many, note_the_rest, texts};
use crate::report::drawing::{Align, Area, Canvas, Hue, Pen};

#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    pub rows: Edge,
    pub columns: Edge,
    /// By row, then column.
    pub cells: Vec<Vec<Option<Value>>>,
    pub hue: Hue,
    /// The row and column of a cell that is outlined, and what the footer says of it.
    pub outlined: Option<((usize, usize), String)>,
}

/// The rows or the columns.
#[derive(Debug, Clone, PartialEq)]
pub struct Edge {
    /// Written beside the headings, unless it is empty.
    pub title: String,
    pub headings: Vec<Heading>,
    /// What they are, in the plural.
    pub things: String,
    /// Too many steps of a range are thinned out evenly; too many of anything else are cut off.
    pub is_range: bool,
    /// The indexes of those that are shown whatever else is not.
    pub kept: Vec<usize>,
}

impl Edge {
    pub fn of(things: &str, headings: Vec<Heading>) -> Self {
        Self {
            title: String::new(),
            headings,
            things: things.into(),
            is_range: false,
            kept: Vec::new(),
        }
    }

    /// The indexes of those that fit, and their headings.
    fn shown(&self, canvas: &mut Canvas, most: usize) -> (Vec<usize>, Vec<Heading>) {
        let all = self.headings.len();
        let mut indexes: Vec<usize> = (0..all).collect();
        if all > most {
            let room = most.saturating_sub(self.kept.len()).max(1);
            let every = if self.is_range { all.div_ceil(room) } else { 1 };
            let others = (0..all)
                .step_by(every)
                .filter(|index| !self.kept.contains(index));
            indexes = self.kept.iter().copied().chain(others).take(most).collect();
            indexes.sort_unstable();
            indexes.dedup();
            note_the_rest(canvas, indexes.len(), all, &self.things);
        }
        let headings = indexes
            .iter()
            .map(|&index| self.headings[index].clone())
            .collect();
        (indexes, headings)
    }
}

/// How the width of a grid is shared out.
struct Widths {
    /// Of the rows' names, with a gap. 0 if they stand above their rows.
    names: f64,
    most_columns: usize,
}

impl Drawn for Grid {
    fn draw(&self, canvas: &mut Canvas, area: Area) -> f64 {
        // A narrow chart has room for many rows and few columns.
        if canvas.is_narrow() {
            let turned = self.transposed();
            if turned.cells_that_fit(canvas, area) > self.cells_that_fit(canvas, area) {
                return turned.draw_as_it_is(canvas, area);
            }
        }
        self.draw_as_it_is(canvas, area)
    }

    fn phrases(&self) -> Vec<String> {
        let phrase = |(heading, cells): (&Heading, &Vec<Option<Value>>)| {
            let cells = self.columns.headings.iter().zip(cells);
            let cells = cells.filter_map(|(column, cell)| {
                Some(format!("{} at {}", cell.as_ref()?.text, column.text))
            });
            format!(
                "{} {}: {}",
                self.rows.title,
                heading.text,
                cells.collect::<Vec<_>>().join(", ")
            )
        };
        self.rows
            .headings
            .iter()
            .zip(&self.cells)
            .map(phrase)
            .collect()
    }

    fn values(&self) -> Vec<&Value> {
        self.cells.iter().flatten().flatten().collect()
    }
}

fn name_pen(canvas: &Canvas) -> Pen {
    canvas
        .pen(if canvas.is_narrow() { 12.0 } else { 13.0 })
        .bold()
}

impl Grid {
    fn transposed(&self) -> Self {
        let column = |index: usize| self.cells.iter().map(|row| row[index].clone()).collect();
        Self {
            rows: self.columns.clone(),
            columns: self.rows.clone(),
            cells: (0..self.columns.headings.len()).map(column).collect(),
            hue: self.hue,
            outlined: self
                .outlined
                .clone()
                .map(|((row, column), note)| ((column, row), note)),
        }
    }

    fn widths(&self, canvas: &Canvas, area: Area) -> Widths {
        let pen = name_pen(canvas);
        let widest = canvas.widest(texts(&self.rows.headings), pen);
        let with_title = widest.max(canvas.width(&self.rows.title, pen));
        let names = if !canvas.is_narrow() {
            with_title.min(area.width() * 0.3) + 10.0
        } else if widest <= area.width() * 0.4 {
            with_title.min(widest.max(area.width() * 0.3)) + 10.0
        } else {
            0.0
        };
        let heading_width = canvas.widest(texts(&self.columns.headings), pen) + 5.0;
        let least_width = self.figure_width(canvas).max(heading_width.min(64.0));
        Widths {
            names,
            most_columns: how_many(area.width() - names, least_width),
        }
    }

    /// The width of the narrowest cell that holds any figure.
    pub(super) fn figure_width(&self, canvas: &Canvas) -> f64 {
        let texts = self.values().into_iter().map(|value| &value.text);
        canvas.widest(texts, canvas.pen(canvas.least_size())) + 7.0
    }

    /// About how many cells a narrow chart shows.
    fn cells_that_fit(&self, canvas: &Canvas, area: Area) -> usize {
        let Widths {
            names,
            most_columns,
        } = self.widths(canvas, area);
        let pitch = self.narrow_cell_height() + if names > 0.0 { 0.0 } else { 26.0 };
        let rows = self
            .rows
            .headings
            .len()
            .min(how_many(area.height() - 60.0, pitch));
        rows * self.columns.headings.len().min(most_columns)
    }

    fn narrow_cell_height(&self) -> f64 {
        let has_margins = self
            .values()
            .into_iter()
            .any(|value| margin(value).is_some());
        if has_margins { 35.0 } else { 26.0 }
    }

    fn draw_as_it_is(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let widths = self.widths(canvas, area);
        let left = area.left + widths.names;
        let (columns, headings) = self.columns.shown(canvas, widths.most_columns);
        let width = ((area.right - left) / columns.len() as f64).min(170.0);
        let top = self.draw_column_headings(canvas, Area { left, ..area }, &headings, width);
        let (rows, cell_height) = self.draw_row_names(canvas, Area { top, ..area }, widths.names);

        let mut cells = Vec::new();
        for &(row, bottom) in &rows {
            for (index, &column) in columns.iter().enumerate() {
                let centre = (
                    left + (index as f64 + 0.5) * width,
                    bottom - cell_height / 2.0,
                );
                cells.push((
                    (row, column),
                    Area::around(centre, width - 2.0, cell_height - 2.0),
                ));
            }
        }
        let shown: Vec<&Value> = cells
            .iter()
            .filter_map(|&((row, column), _)| self.cells[row][column].as_ref())
            .collect();
        let style = self.cell_style(
            canvas,
            &shown,
            Area::around((0.0, 0.0), width - 2.0, cell_height - 2.0),
        );
        note_the_widest(canvas, shown);
        for (cell, area) in cells {
            self.draw_cell(canvas, cell, area, &style);
        }
        rows.last().map_or(top, |&(_, bottom)| bottom)
    }

    /// Writes the title and headings of columns that are `width` apart. Returns where they end.
    fn draw_column_headings(
        &self,
        canvas: &mut Canvas,
        area: Area,
        headings: &[Heading],
        width: f64,
    ) -> f64 {
        let pen = name_pen(canvas).aligned(Align::Centre);
        let quiet = canvas.quiet_pen(pen.size).aligned(Align::Centre);
        let (title_lines, heading_lines) = if canvas.is_narrow() { (2, 4) } else { (1, 2) };
        let span = width * headings.len() as f64;
        let title = canvas.wrap(&self.columns.title, quiet, span, title_lines);
        let top = canvas.paragraph((area.left + span / 2.0, area.top), &title, quiet);

        let wrapped = canvas.wrap_names(&texts(headings), pen, width - 4.0, heading_lines);
        let height = tallest(&wrapped, pen).max(pen.line());
        for (index, (heading, lines)) in headings.iter().zip(&wrapped).enumerate() {
            let at = (area.left + (index as f64 + 0.5) * width, top + height / 2.0);
            canvas.lines(at, lines, pen.coloured(canvas.colours.text(heading.hue)));
        }
        top + height + 4.0
    }

    /// Writes the title and names of the rows that fit. Returns the index and the bottom of each,
    /// and the height of a cell.
    fn draw_row_names(
        &self,
        canvas: &mut Canvas,
        area: Area,
        names_width: f64,
    ) -> (Vec<(usize, f64)>, f64) {
        let (pen, are_above) = (name_pen(canvas), names_width == 0.0);
        let most_width = if are_above {
            area.width()
        } else {
            names_width - 9.5
        };
        // Names start at the margin, and the steps of a range stand by their cells.
        let (x, align) = if self.rows.is_range && !are_above {
            (area.left + names_width - 10.0, Align::Right)
        } else {
            (area.left, Align::Left)
        };
        let quiet = canvas.quiet_pen(pen.size).aligned(align);
        let title = canvas.cut(&self.rows.title, quiet, most_width);
        let top = if are_above && !title.is_empty() {
            area.top + 18.0
        } else {
            area.top
        };
        canvas.text((x, top - 12.0), &title, quiet);

        let above = |canvas: &Canvas, names: &[Heading]| {
            RowNames::narrow(canvas, names, pen, 0.0, most_width)
        };
        let head = if are_above {
            above(canvas, &self.rows.headings).height
        } else {
            0.0
        };
        let (least_pitch, most_pitch) = if canvas.is_narrow() {
            (
                head + self.narrow_cell_height(),
                head + self.narrow_cell_height(),
            )
        } else {
            (17.0, 64.0)
        };
        let (rows, headings) = self
            .rows
            .shown(canvas, how_many(area.bottom - top, least_pitch));
        let pitch = ((area.bottom - top) / rows.len() as f64).min(most_pitch);
        let names = if are_above {
            RowNames {
                height: head,
                ..above(canvas, &headings)
            }
        } else {
            RowNames::beside(canvas, &headings, pen, most_width, pitch)
        };
        let bottom = |index: usize| top + (index + 1) as f64 * pitch;
        for (index, heading) in headings.iter().enumerate() {
            let pen = pen
                .bold_if(self.rows.is_range || heading.hue != Hue::Plain)
                .aligned(align)
                .coloured(canvas.colours.text(heading.hue));
            names.write(
                canvas,
                index,
                x,
                (bottom(index) - pitch, bottom(index)),
                pen,
            );
        }
        let rows = rows
            .into_iter()
            .enumerate()
            .map(|(index, row)| (row, bottom(index)));
        (rows.collect(), pitch - head)
    }
}
