//! The labels inside a line plot: its winners, its limits and the figures of its points.

use std::slice;

use super::lines::{Axes, Lines};
use super::{LABEL, Limit, SMALL};
use crate::report::drawing::{Align, Area, Canvas, Hue, Point};

const DIRECTIONS: [Point; 6] = [
    (0.0, -1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (0.0, 1.0),
    (-1.0, 1.0),
    (1.0, 1.0),
];

/// How far from its point a winner's label may stand, nearest first. The first clears the ring.
const WINNER_REACHES: [f64; 5] = [12.0, 20.0, 30.0, 44.0, 62.0];

impl Lines {
    /// `shown` is the indexes of the series that are drawn. The most important labels choose first.
    pub(super) fn draw_labels(
        &self,
        canvas: &mut Canvas,
        axes: &Axes,
        shown: &[usize],
        is_named_first: bool,
    ) {
        let bounds = Area {
            top: axes.grid.top - 26.0,
            bottom: axes.grid.bottom,
            ..axes.grid.grown(8.0)
        };
        // The figure at the named end of a line is beside its name already.
        let needs_figure = |line: usize, step: usize| {
            self.series[line]
                .end(is_named_first)
                .is_some_and(|(end, _)| end != step)
        };
        let drawn = |&(line, step): &(usize, usize)| {
            let (at, value) = self
                .point(axes, line, step)
                .filter(|_| shown.contains(&line))?;
            Some((
                at,
                needs_figure(line, step).then_some(&value.text),
                self.series[line].name.hue,
            ))
        };
        let size = if canvas.is_narrow() { 13.0 } else { LABEL };

        for (at, figure, _) in self.winners.iter().filter_map(drawn) {
            let pen = canvas.pen(size).bold();
            let texts = figure
                .map(|figure| format!("Winner: {figure}"))
                .into_iter()
                .chain(["Winner".into()]);
            let mut tries =
                texts.flat_map(|text| WINNER_REACHES.map(|reach| (text.clone(), reach)));
            if !tries
                .any(|(text, reach)| canvas.label(at, &[text], pen, bounds, &DIRECTIONS, reach))
            {
                canvas.note("A ring marks the winner.");
            }
        }
        let called_out = self
            .called_out
            .iter()
            .filter(|point| !self.winners.contains(point));
        for (at, figure, hue) in called_out.filter_map(drawn) {
            let Some(figure) = figure else { continue };
            let pen = canvas.pen(size).bold().coloured(canvas.colours.text(hue));
            for reach in [7.0, 12.0, 22.0, 32.0] {
                if canvas.label(at, slice::from_ref(figure), pen, bounds, &DIRECTIONS, reach) {
                    break;
                }
            }
        }
        for limit in &self.limits {
            label_limit(canvas, axes, limit, bounds);
        }
        for (at, figure, hue) in self
            .other_labelled_points(shown, is_named_first)
            .iter()
            .filter_map(drawn)
        {
            if let Some(figure) = figure {
                let pen = canvas.pen(SMALL).coloured(canvas.colours.text(hue));
                canvas.label(at, slice::from_ref(figure), pen, bounds, &DIRECTIONS, 7.0);
            }
        }
    }

    /// The series and step of as many other points as can have a figure and stay easy to read.
    fn other_labelled_points(&self, shown: &[usize], is_named_first: bool) -> Vec<(usize, usize)> {
        let far_end = if is_named_first {
            self.steps.len().saturating_sub(1)
        } else {
            0
        };
        let is_wanted = |&(line, step): &(usize, usize)| {
            let text = |step: usize| {
                self.series[line].points[step]
                    .as_ref()
                    .map(|value| &value.text)
            };
            match shown.len() {
                1 | 2 if self.steps.len() <= 12 => step == 0 || text(step) != text(step - 1),
                count => count <= 4 && step == far_end,
            }
        };
        shown
            .iter()
            .flat_map(|&line| (0..self.steps.len()).map(move |step| (line, step)))
            .filter(is_wanted)
            .filter(|point| !self.called_out.contains(point) && !self.winners.contains(point))
            .collect()
    }
}

/// Writes a limit's text along its line, or in the footer if no stretch of the line is free.
fn label_limit(canvas: &mut Canvas, axes: &Axes, limit: &Limit, bounds: Area) {
    let pen = canvas
        .pen(SMALL)
        .coloured(canvas.colours.text(Hue::Alarm))
        .aligned(Align::Left);
    let slack = axes.grid.width() - 8.0 - canvas.width(&limit.text, pen);
    let missing_side = if limit.is_upper { -1.0 } else { 1.0 };
    // The two ends of the line come first, and at each place the shaded side does.
    for tenths in [0, 10, 1, 9, 2, 8, 3, 7, 4, 6, 5] {
        for side in [missing_side, -missing_side] {
            let x = axes.grid.left + 4.0 + slack * f64::from(tenths) / 10.0;
            let at = (x, axes.y(limit.amount) + side * 10.0);
            if canvas.text_if_free(at, &limit.text, pen, bounds) {
                return;
            }
        }
    }
    let which = if limit.is_upper { "Upper" } else { "Lower" };
    canvas.note(format!(
        "{which} red line: {}.",
        limit.text.trim_end_matches('.')
    ));
}
