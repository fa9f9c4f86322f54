//! One line over bars that show where most others lie at each step.

use super::axes::{FOOT, level_grid, level_title, tick_width};
use super::legend::{Swatch, legend, tint};
use super::{Drawn, Heading, SMALL, Value, how_many};
use crate::report::drawing::{Align, Area, Canvas, Hue, Point, Scale};

#[derive(Debug, Clone, PartialEq)]
pub struct Track {
    /// What the steps are. They are numbered from 1.
    pub axis: String,
    /// Of the line, the means, the inner bars and the outer bars.
    pub names: [String; 4],
    pub steps: Vec<Step>,
    /// Whether each step is drawn less its mean, so that a steady climb does not flatten the rest.
    pub is_centred: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    pub own: Value,
    pub mean: Value,
    /// The ends of the inner bar, and of the outer.
    pub bars: [(i64, i64); 2],
}

const NARROW_HEIGHT: f64 = 220.0;
const MOST_DOTS: usize = 40;
/// How far a bar may pass its ends, so that a dot on one is inside it.
const BAR_END: f64 = 4.0;

impl Drawn for Track {
    fn draw(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let swatches = [
            (Swatch::Line(0), Hue::Accent),
            (Swatch::Tick, Hue::Strong),
            (Swatch::Block, Hue::Plain),
            (Swatch::Tint, Hue::Plain),
        ];
        let entries = (swatches.into_iter().zip(&self.names))
            .map(|((swatch, hue), name)| (swatch, Heading::new(name, hue)));
        let top = legend(canvas, area, &entries.collect::<Vec<_>>()) + 18.0;
        let bottom = if canvas.is_narrow() {
            top + NARROW_HEIGHT
        } else {
            area.bottom - FOOT - BAR_END
        };
        let amounts = self.steps.iter().flat_map(|step| {
            let (low, high) = step.bars[1];
            [step.own.amount, step.mean.amount, low as f64, high as f64]
                .map(|at| self.height(step, at))
        });
        let ends = Scale::tight(amounts.chain([0.0, 1.0]));
        // The values are whole, and so are the ticks.
        let ticks = ((bottom - top) / 30.0).clamp(2.0, 6.0);
        let up = Scale::rounded([ends.low, ends.high], ticks.min(ends.high - ends.low));
        let left = area.left + tick_width(canvas, up, false);
        let plot = Area::between((left, area.right), (top, bottom));
        level_grid(canvas, plot, Align::Right, up, false);

        let pitch = plot.width() / self.steps.len() as f64;
        let half = if pitch < 6.0 { 0.5 } else { 0.36 } * pitch.min(70.0);
        let x = |index: usize| plot.left + (index as f64 + 0.5) * pitch;
        let y = |step: &Step, at: f64| up.position(self.height(step, at), (bottom, top));
        // It stays well short of the next whole number.
        let past = BAR_END
            .min(0.4 * (bottom - top) / (up.high - up.low))
            .max(0.5);
        let fills = [canvas.colours.fill(Hue::Plain), tint(canvas, Hue::Plain)];
        for (index, step) in self.steps.iter().enumerate() {
            let across = (x(index) - half, x(index) + half);
            for (&(low, high), fill) in step.bars.iter().zip(fills).rev() {
                // Below the foot of the scale it would seem to hold values that cannot come.
                let foot = (y(step, low as f64) + past).min(bottom);
                let down = (y(step, high as f64) - past, foot);
                canvas.block(Area::between(across, down), fill);
            }
            let level = y(step, step.mean.amount);
            let tick = vec![(across.0, level), (across.1, level)];
            canvas.line(tick, 2.0, canvas.colours.fill(Hue::Strong));
        }
        let points = self.steps.iter().enumerate();
        let points: Vec<Point> = points
            .map(|(at, step)| (x(at), y(step, step.own.amount)))
            .collect();
        self.draw_own(
            canvas,
            &points,
            Area {
                top: top - 20.0,
                ..plot
            },
        );

        let foot = Area {
            bottom: bottom + BAR_END,
            ..plot
        };
        let pen = canvas.pen(SMALL).aligned(Align::Centre);
        let room = canvas.width(&self.steps.len().to_string(), pen) + 10.0;
        let needed = self.steps.len().div_ceil(how_many(plot.width(), room));
        let mut round = [1, 2, 5, 10, 20, 50, 100].into_iter();
        let every = round.find(|&every| every >= needed).unwrap_or(needed);
        for number in (every..=self.steps.len()).step_by(every).chain([1]) {
            let at = (x(number - 1), foot.bottom + 14.0);
            canvas.text_if_free(at, &number.to_string(), pen, canvas.area.grown(-2.0));
        }
        level_title(canvas, &self.axis, foot)
    }

    fn phrases(&self) -> Vec<String> {
        let steps = self.steps.iter().zip(1..);
        let phrase = |(step, number): (&Step, usize)| {
            let (own, mean) = (&step.own.text, &step.mean.text);
            format!("{} {number}: {own} against {mean}", self.axis)
        };
        let every = self.steps.len().div_ceil(12).max(1);
        steps.step_by(every).map(phrase).collect()
    }

    fn values(&self) -> Vec<&Value> {
        let steps = self.steps.iter();
        steps.flat_map(|step| [&step.own, &step.mean]).collect()
    }
}

impl Track {
    fn height(&self, step: &Step, amount: f64) -> f64 {
        amount
            - if self.is_centred {
                step.mean.amount
            } else {
                0.0
            }
    }

    fn draw_own(&self, canvas: &mut Canvas, points: &[Point], bounds: Area) {
        let colour = canvas.colours.stroke(Hue::Accent);
        canvas.line(points.to_vec(), 2.5, colour);
        // A line of many points has a dot and a figure only at its end.
        let first = if points.len() > MOST_DOTS {
            points.len() - 1
        } else {
            0
        };
        for &at in &points[first..] {
            canvas.dot(0, at, 3.5, colour);
        }
        if self.is_centred {
            return;
        }
        let pen = canvas.pen(SMALL).bold();
        let pen = pen.coloured(canvas.colours.text(Hue::Accent));
        for (step, &at) in self.steps.iter().zip(points).skip(first).rev() {
            // Away from the mean, where the line is seldom in the way.
            let away = if step.own.amount < step.mean.amount {
                1.0
            } else {
                -1.0
            };
            let directions = [(0.0, away), (away, away), (0.0, -away), (-away, away)];
            let text = std::slice::from_ref(&step.own.text);
            canvas.label(at, text, pen, bounds, &directions, 8.0);
        }
    }
}
