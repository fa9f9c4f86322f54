//! The level axis of a line plot: its steps, and the upright line that marks one of them.

use super::axes::{STAGGER, needs_two_rows};
use super::lines::{Axes, Lines, MOST_DOTS};
use super::{SMALL, how_many};
use crate::report::drawing::{Align, Area, Canvas, Pen};

impl Lines {
    /// Returns the extra height that a second row of steps takes.
    pub(super) fn draw_steps(&self, canvas: &mut Canvas, axes: &Axes) -> f64 {
        let plot = axes.plot;
        let texts: Vec<&str> = self.steps.iter().map(|(_, text)| text.as_str()).collect();
        let pitch = plot.width() / texts.len() as f64;
        let is_staggered = needs_two_rows(canvas, &texts, pitch);
        let stagger = if is_staggered { STAGGER } else { 0.0 };
        let write = |canvas: &mut Canvas, step: usize, pen: Pen| {
            let text = canvas.cut(texts[step], pen, pitch.clamp(70.0, 130.0));
            let at = (
                axes.x(self.steps[step].0),
                plot.bottom + 17.0 + stagger * (step % 2) as f64,
            );
            if canvas.is_free(Area::around(at, canvas.width(&text, pen) + 12.0, 4.0)) {
                canvas.text_if_free(at, &text, pen, canvas.area.grown(-2.0));
            }
        };
        let size = if is_staggered {
            canvas.least_size()
        } else if canvas.is_narrow() {
            SMALL
        } else {
            13.5
        };
        let pen = canvas.pen(size).aligned(Align::Centre);

        // The marked step and the ends get their room first.
        if let Some((step, name)) = &self.marked {
            mark(canvas, axes, axes.x(self.steps[*step].0), name);
            write(canvas, *step, pen.bold());
        }
        let (first, every) = if is_staggered {
            (0, 1)
        } else {
            self.thinned(plot.width(), canvas.widest(&texts, pen).min(70.0))
        };
        let ends = [0, texts.len().saturating_sub(1)];
        for step in ends.into_iter().chain((first..texts.len()).step_by(every)) {
            write(canvas, step, pen);
        }
        stagger
    }

    /// The first step to write and how many steps on the next is, for texts up to `widest` wide.
    fn thinned(&self, width: f64, widest: f64) -> (usize, usize) {
        let gap = if self.steps.len() > MOST_DOTS {
            28.0
        } else {
            10.0
        };
        let needed = self
            .steps
            .len()
            .div_ceil(how_many(width + widest, widest + gap));
        // Round numbers make the best ticks.
        let mut round = (0..6).flat_map(|power| [1, 2, 5].map(|round| round * 10usize.pow(power)));
        let every = round.find(|&every| every >= needed).unwrap_or(needed);
        let mut starts = self.steps.iter().take(every);
        let first = starts.position(|(position, _)| position % every as f64 == 0.0);
        (first.unwrap_or(0), every)
    }
}

fn mark(canvas: &mut Canvas, axes: &Axes, x: f64, name: &str) {
    let grid = axes.grid;
    canvas.dashed_rule((x, grid.bottom), (x, grid.top - 6.0), canvas.colours.bar);
    // The name stays over the grid, clear of the lines' names.
    let pen = canvas.quiet_pen(SMALL).aligned(Align::Centre);
    let name = canvas.cut(name, pen, grid.width());
    let half = canvas.width(&name, pen) / 2.0;
    let middle = x.max(grid.left + half - 8.0).min(grid.right - half + 8.0);
    canvas.text((middle, grid.top - 17.0), &name, pen);
}
