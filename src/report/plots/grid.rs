//! A heat map: a figure in each cell, on a shade that deepens with it.

use super::{Drawn, Heading, LABEL, SMALL, Value, how_many, note_the_rest, texts};
use crate::report::drawing::{Align, Area, Canvas, Hue, Scale};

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
    /// The places that are shown whatever else is not.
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

    /// The places of those that fit, and their headings.
    fn shown(&self, canvas: &mut Canvas, most: usize) -> (Vec<usize>, Vec<Heading>) {
        let all = self.headings.len();
        let mut places: Vec<usize> = (0..all).collect();
        if all > most {
            let room = most.saturating_sub(self.kept.len()).max(1);
            let every = if self.is_range { all.div_ceil(room) } else { 1 };
            let others = (0..all)
                .step_by(every)
                .filter(|place| !self.kept.contains(place));
            places = self.kept.iter().copied().chain(others).take(most).collect();
            places.sort_unstable();
            places.dedup();
            note_the_rest(canvas, places.len(), all, &self.things);
        }
        let headings = places
            .iter()
            .map(|&place| self.headings[place].clone())
            .collect();
        (places, headings)
    }
}

impl Drawn for Grid {
    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let name_pen = canvas.pen(13.0).bold();
        let names = self
            .rows
            .headings
            .iter()
            .map(|heading| &heading.text)
            .chain([&self.rows.title]);
        let names_width = canvas.widest(names, name_pen).min(area.width() * 0.3);
        let left = area.left + names_width + 10.0;
        let figure_width = canvas.widest(
            self.values().iter().map(|value| &value.text),
            canvas.pen(12.0),
        ) + 7.0;
        let heading_width = canvas.widest(texts(&self.columns.headings), name_pen) + 5.0;
        let (columns, headings) = self.columns.shown(
            canvas,
            how_many(area.right - left, figure_width.max(heading_width.min(64.0))),
        );
        let width = ((area.right - left) / columns.len() as f64).min(170.0);

        let mut top = area.top;
        if !self.columns.title.is_empty() {
            let (pen, span) = (
                canvas.quiet_pen(13.0).aligned(Align::Centre),
                width * columns.len() as f64,
            );
            canvas.text(
                (left + span / 2.0, top + 7.0),
                &canvas.cut(&self.columns.title, pen, span),
                pen,
            );
            top += 18.0;
        }
        let wrapped = canvas.wrap_names(&texts(&headings), name_pen, width - 4.0, 2);
        let headings_height =
            wrapped.iter().map(Vec::len).max().unwrap_or(1) as f64 * name_pen.line();
        for (place, (heading, lines)) in headings.iter().zip(&wrapped).enumerate() {
            let pen = name_pen
                .aligned(Align::Centre)
                .coloured(canvas.colours.text(heading.hue));
            canvas.lines(
                (
                    left + (place as f64 + 0.5) * width,
                    top + headings_height / 2.0,
                ),
                lines,
                pen,
            );
        }
        top += headings_height + 4.0;

        let (rows, headings) = self.rows.shown(canvas, how_many(area.bottom - top, 17.0));
        let height = ((area.bottom - top) / rows.len() as f64).min(64.0);
        // Names start at the margin, and the steps of a range stand by their cells.
        let (x, align) = if self.rows.is_range {
            (left - 10.0, Align::Right)
        } else {
            (area.left, Align::Left)
        };
        let pen = canvas.quiet_pen(13.0).aligned(align);
        canvas.text(
            (x, top - 12.0),
            &canvas.cut(&self.rows.title, pen, names_width),
            pen,
        );
        let wrapped = canvas.wrap_names(
            &texts(&headings),
            name_pen,
            names_width,
            if height > 35.0 { 2 } else { 1 },
        );
        for (place, (heading, lines)) in headings.iter().zip(&wrapped).enumerate() {
            let pen = name_pen
                .bold_if(self.rows.is_range || heading.hue != Hue::Plain)
                .aligned(align);
            canvas.lines(
                (x, top + (place as f64 + 0.5) * height),
                lines,
                pen.coloured(canvas.colours.text(heading.hue)),
            );
        }

        let scale = Scale::tight(self.values().iter().map(|value| value.amount));
        let size = if width >= figure_width * 1.2 && height > 21.0 {
            LABEL
        } else {
            SMALL - 0.5
        };
        for (down, &row) in rows.iter().enumerate() {
            for (across, &column) in columns.iter().enumerate() {
                let centre = (
                    left + (across as f64 + 0.5) * width,
                    top + (down as f64 + 0.5) * height,
                );
                self.draw_cell(
                    canvas,
                    (row, column),
                    Area::around(centre, width - 2.0, height - 2.0),
                    scale,
                    size,
                );
            }
        }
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

impl Grid {
    fn draw_cell(
        &self,
        canvas: &mut Canvas,
        (row, column): (usize, usize),
        mut area: Area,
        scale: Scale,
        size: f64,
    ) {
        let pen = canvas.quiet_pen(size).aligned(Align::Centre);
        let Some(value) = &self.cells[row][column] else {
            canvas.text(area.centre(), "–", pen);
            return canvas.note("A dash marks a cell with no figure.");
        };
        if let Some((_, note)) = self
            .outlined
            .as_ref()
            .filter(|(cell, _)| *cell == (row, column))
        {
            canvas.block(area.grown(1.0), canvas.colours.ink);
            canvas.block(area.grown(-1.0), canvas.colours.paper);
            canvas.note(note);
            area = area.grown(-2.0);
        }
        let shade = canvas.colours.paper.toward(
            canvas.colours.fill(self.hue),
            scale.place(value.amount, (0.07, 1.0)),
        );
        canvas.block(area, shade);
        canvas.text(area.centre(), &value.text, pen.coloured(shade.lettering()));
    }
}
