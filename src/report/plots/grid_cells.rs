//! The cells of a heat map: their shades, figures and margins of error.

use super::grid::Grid;
use super::margins::{Stand, margin};
use super::{Drawn, LABEL, Value};
use crate::report::drawing::{Align, Area, Canvas, Pen, Scale};

/// How all the cells are drawn.
pub struct CellStyle {
    scale: Scale,
    pen: Pen,
    /// `None` if there is no room for margins.
    stand: Option<Stand>,
}

impl Grid {
    /// The largest text that fits a cell, with the margins if there is any way to fit them all.
    pub(super) fn cell_style(&self, canvas: &Canvas, shown: &[&Value], cell: Area) -> CellStyle {
        let is_roomy = cell.width() >= self.figure_width(canvas) * 1.25 && cell.height() > 19.0;
        let least = canvas.least_size();
        let largest = if is_roomy {
            LABEL.min(least + 2.0)
        } else {
            least
        };
        let pen = |size: f64| canvas.quiet_pen(size).aligned(Align::Centre);
        let fits = |&(stand, size): &(Stand, f64)| {
            shown.iter().all(|value| {
                margin(value)
                    .is_none_or(|margin| stand.fits(canvas, cell, &value.text, &margin, pen(size)))
            })
        };
        let ways = [largest, least].map(|size| [(Stand::Below, size), (Stand::Beside, size)]);
        let way = ways.into_iter().flatten().find(fits);
        CellStyle {
            scale: Scale::tight(self.values().iter().map(|value| value.amount)),
            pen: pen(way.map_or(largest, |(_, size)| size)),
            stand: way.map(|(stand, _)| stand),
        }
    }

    pub(super) fn draw_cell(
        &self,
        canvas: &mut Canvas,
        (row, column): (usize, usize),
        area: Area,
        style: &CellStyle,
    ) {
        let Some(value) = &self.cells[row][column] else {
            canvas.text(area.centre(), "–", style.pen);
            return canvas.note("A dash marks a cell with no figure.");
        };
        let depth = style.scale.position(value.amount, (0.07, 1.0));
        let shade = canvas
            .colours
            .paper
            .toward(canvas.colours.fill(self.hue), depth);
        match &self.outlined {
            Some((cell, note)) if *cell == (row, column) => {
                canvas.block(area.grown(1.0), canvas.colours.ink);
                canvas.block(area.grown(-0.8), canvas.colours.paper);
                canvas.block(area.grown(-1.6), shade);
                canvas.note(note);
            }
            _ => canvas.block(area, shade),
        }
        let pen = style.pen.coloured(shade.lettering());
        if let Some((stand, margin)) = style.stand.zip(margin(value)) {
            stand.write(canvas, area, &value.text, &margin, pen);
        } else {
            canvas.text(area.centre(), &value.text, pen);
        }
    }
}
