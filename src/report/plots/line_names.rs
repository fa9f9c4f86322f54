//! The name of each line, with its figure, beside one end of the plot.

use super::lines::{Series, line_colour};
use crate::report::drawing::{Align, Area, Canvas, Hue, Point};

const SIZE: f64 = 13.0;
/// From the plot to the figures, which leaves room for a line that joins them.
const GAP: f64 = 16.0;

pub struct LineNames {
    pub are_on_left: bool,
    /// With the gap.
    pub width: f64,
    names: Vec<Vec<String>>,
    figure_width: f64,
}

impl LineNames {
    pub fn new(
        canvas: &Canvas,
        series: &[Series],
        are_on_left: bool,
        most_width: f64,
        height: f64,
    ) -> Self {
        let pen = canvas.pen(SIZE).bold();
        let names: Vec<&str> = series.iter().map(|line| line.name.text.as_str()).collect();
        let fits = |names: &Vec<Vec<String>>| {
            names.iter().map(|name| name_height(name)).sum::<f64>() <= height
        };
        let wrapped = |lines| canvas.wrap_names(&names, pen, most_width, lines);
        let names = [3, 2]
            .map(wrapped)
            .into_iter()
            .find(fits)
            .unwrap_or_else(|| wrapped(1));
        let figure_width =
            canvas.widest(series.iter().map(|line| end_figure(line, are_on_left)), pen);
        let width = GAP + figure_width + 7.0 + canvas.widest(names.iter().flatten(), pen);
        Self {
            are_on_left,
            width,
            names,
            figure_width,
        }
    }

    /// `ends` is where each line ends on the side of the names.
    pub fn draw(&self, canvas: &mut Canvas, series: &[Series], ends: &[Point], plot: Area) {
        let (edge, outward) = if self.are_on_left {
            (plot.left, -1.0)
        } else {
            (plot.right, 1.0)
        };
        let (figure_end, name_start) = match self.are_on_left {
            true => (edge - GAP, edge - self.width),
            false => (
                edge + GAP + self.figure_width,
                edge + GAP + self.figure_width + 7.0,
            ),
        };
        let mut order: Vec<usize> = (0..series.len()).collect();
        order.sort_by(|&a, &b| ends[a].1.total_cmp(&ends[b].1));
        let wanted: Vec<(f64, f64)> = order
            .iter()
            .map(|&line| (ends[line].1, name_height(&self.names[line])))
            .collect();
        for (&line, y) in order
            .iter()
            .zip(kept_apart(&wanted, (plot.top - 24.0, plot.bottom + 6.0)))
        {
            let (hue, end) = (series[line].name.hue, ends[line]);
            let pen = canvas.pen(SIZE).coloured(canvas.colours.text(hue));
            if (y - end.1).abs() > 4.0 && (end.0 - edge).abs() < 1.0 {
                let join = vec![
                    (edge + 5.0 * outward, end.1),
                    (edge + (GAP - 2.0) * outward, y),
                ];
                canvas.line(join, 0.8, line_colour(canvas, hue));
            }
            canvas.text(
                (figure_end, y),
                end_figure(&series[line], self.are_on_left),
                pen.aligned(Align::Right),
            );
            canvas.lines(
                (name_start, y),
                &self.names[line],
                pen.bold_if(hue != Hue::Plain),
            );
        }
    }
}

fn name_height(name: &[String]) -> f64 {
    if name.len() > 1 {
        name.len() as f64 * 16.6 + 4.0
    } else {
        17.0
    }
}

fn end_figure(line: &Series, is_on_left: bool) -> &str {
    line.end(is_on_left).map_or("", |(_, value)| &value.text)
}

/// Middles for labels, given from the top down by wanted middle and height, that are as near as can be without touching.
fn kept_apart(wanted: &[(f64, f64)], (top, bottom): (f64, f64)) -> Vec<f64> {
    // Labels that touch move as one block, to where its members want it on average.
    let block_top = |block: &[(f64, f64)]| {
        let (mut above, mut tops) = (0.0, 0.0);
        for (middle, height) in block {
            tops += middle - height / 2.0 - above;
            above += height;
        }
        (
            (tops / block.len() as f64).min(bottom - above).max(top),
            above,
        )
    };
    let mut blocks: Vec<std::ops::Range<usize>> = Vec::new();
    for label in 0..wanted.len() {
        let mut block = label..label + 1;
        while let Some(earlier) = blocks.pop_if(|earlier| {
            let (start, height) = block_top(&wanted[earlier.clone()]);
            start + height > block_top(&wanted[block.clone()]).0
        }) {
            block.start = earlier.start;
        }
        blocks.push(block);
    }
    let mut middles = Vec::new();
    for block in blocks {
        let (mut y, _) = block_top(&wanted[block.clone()]);
        for (_, height) in &wanted[block] {
            middles.push(y + height / 2.0);
            y += height;
        }
    }
    middles
}
