//! The name of each line, with its figure, beside one end of the plot.
//!
//! A narrow chart has only the figures there, and the names in a legend.

use super::Heading;
use super::legend::Swatch;
use super::lines::Series;
use crate::report::drawing::{Align, Area, Canvas, Pen, Point, Scale};

/// From the plot to the figures, which leaves room for a line that joins them.
const GAP: f64 = 16.0;

pub struct LineNames {
    pub are_on_left: bool,
    /// With the gap.
    pub width: f64,
    names: Vec<Vec<String>>,
    figure_width: f64,
    /// 0 unless the lines are of several sides, whose styles are then shown.
    swatch_width: f64,
}

fn pen(canvas: &Canvas) -> Pen {
    canvas.pen(if canvas.is_narrow() { 12.0 } else { 13.0 })
}

/// The entries of a narrow chart's legend. Lines that look alike are told apart by their figures.
pub fn key(series: &[&Series]) -> Vec<(Swatch, Heading)> {
    let entry = |line: &&Series| {
        let Heading { text, hue, .. } = &line.name;
        let is_alike = |other: &&&Series| {
            other.side == line.side
                && (other.name.hue == *hue || other.name.hue.is_plain() && hue.is_plain())
        };
        let text = if series.iter().filter(is_alike).count() > 1 {
            format!("{text} (ends at {})", end_figure(line, false))
        } else {
            text.clone()
        };
        (Swatch::Line(line.side), Heading::new(text, *hue))
    };
    series.iter().map(entry).collect()
}

impl LineNames {
    /// `area` is what the plot and the names share, and `up` is the plot's scale.
    pub fn new(canvas: &Canvas, series: &[&Series], up: Scale, area: Area) -> Self {
        // The names go where the lines are further apart.
        let crowding = |is_first: bool| {
            let ends = series.iter().filter_map(|line| line.end(is_first));
            let mut heights: Vec<f64> = ends
                .map(|(_, value)| up.position(value.amount, (0.0, area.height())))
                .collect();
            heights.sort_by(f64::total_cmp);
            heights
                .windows(2)
                .map(|pair| (26.0 - (pair[1] - pair[0])).max(0.0))
                .sum::<f64>()
        };
        let are_on_left = !canvas.is_narrow() && crowding(true) + 15.0 < crowding(false);
        let pen = pen(canvas).bold();
        let figure_width =
            canvas.widest(series.iter().map(|line| end_figure(line, are_on_left)), pen);
        if canvas.is_narrow() {
            return Self {
                are_on_left,
                width: GAP + figure_width,
                names: vec![Vec::new(); series.len()],
                figure_width,
                swatch_width: 0.0,
            };
        }

        // The names take as many lines as there is room for.
        let names: Vec<&str> = series.iter().map(|line| line.name.text.as_str()).collect();
        let fits = |names: &Vec<Vec<String>>| {
            names.iter().map(|name| name_height(name)).sum::<f64>() <= area.height() + 16.0
        };
        let wrapped = |lines| canvas.wrap_names(&names, pen, area.width() * 0.26, lines);
        let names = [3, 2]
            .map(wrapped)
            .into_iter()
            .find(fits)
            .unwrap_or_else(|| wrapped(1));
        let has_sides = series.iter().any(|line| line.side != series[0].side);
        let swatch_width = if has_sides {
            Swatch::Line(0).width()
        } else {
            0.0
        };
        let names_width = canvas.widest(names.iter().flatten(), pen);
        Self {
            are_on_left,
            width: GAP + figure_width + 7.0 + swatch_width + names_width,
            names,
            figure_width,
            swatch_width,
        }
    }

    /// `ends` is where each line ends on the side of the names.
    pub fn draw(&self, canvas: &mut Canvas, series: &[&Series], ends: &[Point], plot: Area) {
        let (edge, outward) = if self.are_on_left {
            (plot.left, -1.0)
        } else {
            (plot.right, 1.0)
        };
        let (figure_end, name_start) = if self.are_on_left {
            (edge - GAP, edge - self.width)
        } else {
            let figure_end = edge + GAP + self.figure_width;
            (figure_end, figure_end + 7.0)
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
            let pen = pen(canvas).coloured(canvas.colours.text(hue));
            if (y - end.1).abs() > 4.0 && (end.0 - edge).abs() < 1.0 {
                let join = vec![
                    (edge + 5.0 * outward, end.1),
                    (edge + (GAP - 2.0) * outward, y),
                ];
                canvas.line(join, 0.8, canvas.colours.stroke(hue));
            }
            canvas.text(
                (figure_end, y),
                end_figure(series[line], self.are_on_left),
                pen.bold_if(canvas.is_narrow() && !hue.is_plain())
                    .aligned(Align::Right),
            );
            if self.swatch_width > 0.0 {
                Swatch::Line(series[line].side).draw(canvas, (name_start, y), hue);
            }
            canvas.lines(
                (name_start + self.swatch_width, y),
                &self.names[line],
                pen.bold_if(!hue.is_plain()),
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

/// Middles for labels that are as near as can be to those wanted, without touching. `wanted` is the
/// middle and height of each, from the top down.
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
    // Each label starts a block, which takes in those above it for as long as it touches them.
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
