//! Lines over the steps of a range, each named at its end.

use super::line_names::LineNames;
use super::{
    Drawn, Heading, LABEL, Limit, SMALL, Value, how_many, level_grid, note_the_rest, ticks,
};
use crate::report::drawing::{Align, Area, Canvas, Colour, Hue, Point, Scale};

#[derive(Debug, Clone, PartialEq)]
pub struct Lines {
    /// What the steps are.
    pub axis: String,
    /// Each step's place along the axis, rising, and its text.
    pub steps: Vec<(f64, String)>,
    /// A step that an upright line marks, and its name.
    pub marked: Option<(usize, String)>,
    pub is_percentage: bool,
    /// The most important first.
    pub series: Vec<Series>,
    /// The series and step of each point that the title speaks of.
    pub called_out: Vec<(usize, usize)>,
    pub limits: Vec<Limit>,
    /// The series and step of each point that is ringed as the winner.
    pub winners: Vec<(usize, usize)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Series {
    pub name: Heading,
    /// The index of its side, which gives the line its dashes and the dots their shape.
    pub side: usize,
    /// One for each step.
    pub points: Vec<Option<Value>>,
}

impl Series {
    /// The first or last step that has a figure.
    pub(super) fn end(&self, is_first: bool) -> Option<(usize, &Value)> {
        let mut known = self
            .points
            .iter()
            .enumerate()
            .filter_map(|(step, point)| Some((step, point.as_ref()?)));
        if is_first {
            known.next()
        } else {
            known.next_back()
        }
    }
}

const MOST_LINES: usize = 12;
const MOST_DOTS: usize = 16;
const DIRECTIONS: [Point; 6] = [
    (0.0, -1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (0.0, 1.0),
    (-1.0, 1.0),
    (1.0, 1.0),
];

/// Where the figures fall on the canvas.
struct Axes {
    plot: Area,
    along: Scale,
    up: Scale,
}

impl Axes {
    fn at(&self, step: f64, amount: f64) -> Point {
        (
            self.along.place(step, (self.plot.left, self.plot.right)),
            self.up.place(amount, (self.plot.bottom, self.plot.top)),
        )
    }
}

impl Drawn for Lines {
    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (top, bottom) = (area.top + 22.0, area.bottom - 42.0);
        let series = &self.series[..self
            .series
            .len()
            .min(MOST_LINES)
            .min(how_many(bottom - top + 16.0, 17.0))];
        note_the_rest(canvas, series.len(), self.series.len(), "lines");

        let amounts = || {
            series
                .iter()
                .flat_map(|line| line.points.iter().flatten())
                .flat_map(Value::ends)
        };
        let (tight, steps) = (
            Scale::tight(amounts()),
            ((bottom - top) / 38.0).clamp(2.0, 6.0),
        );
        // From 0, unless that would flatten the lines.
        let up = Scale::rounded(
            amounts().chain((tight.low < 0.7 * tight.high).then_some(0.0)),
            steps,
        );
        if up.low > 0.0 {
            canvas.note("The upright axis does not start at 0.");
        }
        let tick_width = canvas.widest(
            ticks(up, self.is_percentage).iter().map(|(_, text)| text),
            canvas.pen(SMALL),
        );
        // The names go where the lines are further apart.
        let crowding = |is_first: bool| {
            let ends = series.iter().filter_map(|line| line.end(is_first));
            let mut heights: Vec<f64> = ends
                .map(|(_, value)| up.place(value.amount, (bottom, top)))
                .collect();
            heights.sort_by(f64::total_cmp);
            heights
                .windows(2)
                .map(|pair| (26.0 - (pair[1] - pair[0])).max(0.0))
                .sum::<f64>()
        };
        let are_on_left = crowding(true) + 15.0 < crowding(false);
        let names = LineNames::new(
            canvas,
            series,
            are_on_left,
            area.width() * 0.26,
            bottom - top + 16.0,
        );
        let (span, grid, align) = if are_on_left {
            let (left, right) = (area.left + names.width, area.right - tick_width - 6.0);
            ((left, right - 18.0), (left, right), Align::Left)
        } else {
            let (left, right) = (area.left + tick_width + 6.0, area.right - names.width);
            ((left + 18.0, right), (left, right), Align::Right)
        };
        let plot = Area::between(span, (top, bottom));
        let axes = Axes {
            plot,
            along: Scale::tight(self.steps.iter().map(|&(place, _)| place)),
            up,
        };

        level_grid(canvas, grid, (bottom, top), align, up, self.is_percentage);
        self.draw_steps(canvas, &axes, area);
        for line in series.iter().rev() {
            self.draw_line(canvas, &axes, line);
        }
        let end = |line: &Series| {
            line.end(are_on_left)
                .map_or((plot.right, bottom), |(step, value)| {
                    axes.at(self.steps[step].0, value.amount)
                })
        };
        names.draw(
            canvas,
            series,
            &series.iter().map(end).collect::<Vec<_>>(),
            plot,
        );
        let bounds = Area::between((grid.0 - 8.0, grid.1 + 8.0), (area.top - 6.0, bottom));
        self.label_points(canvas, &axes, series, bounds, names.are_on_left);
    }

    fn phrases(&self) -> Vec<String> {
        let phrase = |line: &Series| {
            let points = self
                .steps
                .iter()
                .zip(&line.points)
                .step_by(self.steps.len().div_ceil(8).max(1));
            let points = points.filter_map(|((_, step), point)| {
                Some(format!("{} at {step}", point.as_ref()?.text))
            });
            format!(
                "{}: {}",
                line.name.text,
                points.collect::<Vec<_>>().join(", ")
            )
        };
        self.series.iter().map(phrase).collect()
    }

    fn values(&self) -> Vec<&Value> {
        self.series
            .iter()
            .flat_map(|line| line.points.iter().flatten())
            .collect()
    }
}

impl Lines {
    fn points<'a>(&self, axes: &Axes, line: &'a Series) -> Vec<(Point, &'a Value)> {
        let steps = self.steps.iter().zip(&line.points);
        steps
            .filter_map(|(&(step, _), point)| {
                point
                    .as_ref()
                    .map(|value| (axes.at(step, value.amount), value))
            })
            .collect()
    }

    fn draw_steps(&self, canvas: &mut Canvas, axes: &Axes, area: Area) {
        let Axes { plot, .. } = *axes;
        let pen = canvas.pen(13.5).aligned(Align::Centre);
        let x = |step: usize| axes.at(self.steps[step].0, 0.0).0;
        let write = |canvas: &mut Canvas, step: usize, pen| {
            let text = canvas.cut(
                &self.steps[step].1,
                pen,
                (plot.width() / self.steps.len() as f64).clamp(70.0, 130.0),
            );
            if canvas.is_free(Area::around(
                (x(step), plot.bottom + 15.0),
                canvas.width(&text, pen) + 12.0,
                4.0,
            )) {
                canvas.text_if_free(
                    (x(step), plot.bottom + 15.0),
                    &text,
                    pen,
                    canvas.area.grown(-4.0),
                );
            }
        };
        if let Some((step, name)) = &self.marked {
            canvas.dashes(
                (x(*step), plot.bottom),
                (x(*step), plot.top - 6.0),
                canvas.colours.bar,
            );
            canvas.text(
                (x(*step), plot.top - 17.0),
                name,
                canvas.quiet_pen(SMALL).aligned(Align::Centre),
            );
            write(canvas, *step, pen.bold());
        }
        let widest = canvas
            .widest(self.steps.iter().map(|(_, text)| text), pen)
            .min(70.0);
        let needed = self.steps.len().div_ceil(how_many(
            plot.width() + widest,
            widest
                + if self.steps.len() > MOST_DOTS {
                    28.0
                } else {
                    10.0
                },
        ));
        let every = (0..6)
            .flat_map(|power| [1, 2, 5].map(|round| round * 10usize.pow(power)))
            .find(|&every| every >= needed);
        let every = every.unwrap_or(needed);
        // Round numbers make the best ticks.
        let first = self
            .steps
            .iter()
            .take(every)
            .position(|(place, _)| place % every as f64 == 0.0)
            .unwrap_or(0);
        for step in [0, self.steps.len().saturating_sub(1)]
            .into_iter()
            .chain((first..self.steps.len()).step_by(every))
        {
            write(canvas, step, pen);
        }
        let pen = canvas.quiet_pen(LABEL).aligned(Align::Centre);
        canvas.text(
            (plot.centre().0, area.bottom - 8.0),
            &canvas.cut(&self.axis, pen, plot.width()),
            pen,
        );
    }

    fn draw_line(&self, canvas: &mut Canvas, axes: &Axes, line: &Series) {
        let colour = line_colour(canvas, line.name.hue);
        let points = self.points(axes, line);
        let edge = |end: usize| {
            points
                .iter()
                .map(move |(at, value)| (at.0, axes.at(0.0, value.ends()[end]).1))
        };
        if edge(0).zip(edge(1)).any(|(low, high)| low.1 - high.1 > 5.0) {
            canvas.shape(edge(0).chain(edge(1).rev()).collect(), colour);
            canvas.note("Bands show 95% intervals.");
        }
        let is_plain = line.name.hue == Hue::Plain;
        // A line breaks at a step that has no figure.
        let mut drawn = points.iter().map(|&(at, _)| at);
        for stretch in line
            .points
            .split(Option::is_none)
            .filter(|stretch| !stretch.is_empty())
        {
            canvas.line(
                drawn.by_ref().take(stretch.len()).collect(),
                if is_plain { 1.5 } else { 2.5 },
                colour,
            );
        }
        for &(at, _) in points.iter().step_by(if points.len() <= MOST_DOTS {
            1
        } else {
            points.len() - 1
        }) {
            canvas.dot(
                at,
                if is_plain || points.len() > 12 {
                    2.5
                } else {
                    3.5
                },
                colour,
            );
        }
    }

    /// The figures that the title quotes, then as many others as stay easy to read.
    fn label_points(
        &self,
        canvas: &mut Canvas,
        axes: &Axes,
        series: &[Series],
        bounds: Area,
        is_named_first: bool,
    ) {
        let far_end = if is_named_first {
            self.steps.len().saturating_sub(1)
        } else {
            0
        };
        let is_wanted = |&(line, step): &(usize, usize)| {
            let text = |step: usize| series[line].points[step].as_ref().map(|value| &value.text);
            match series.len() {
                1 | 2 if self.steps.len() <= 12 => step == 0 || text(step) != text(step - 1),
                count => count <= 4 && step == far_end,
            }
        };
        let others =
            (0..series.len()).flat_map(|line| (0..self.steps.len()).map(move |step| (line, step)));
        let others = others
            .filter(is_wanted)
            .filter(|point| !self.called_out.contains(point));
        for (line, step) in self.called_out.iter().copied().chain(others) {
            let Some(named @ Series { name, points, .. }) = series.get(line) else {
                continue;
            };
            let is_beside_name = named
                .end(is_named_first)
                .is_some_and(|(end, _)| end == step);
            let Some(value) = points[step].as_ref().filter(|_| !is_beside_name) else {
                continue;
            };
            let is_called_out = self.called_out.contains(&(line, step));
            let pen = canvas
                .pen(if is_called_out { LABEL } else { SMALL })
                .bold_if(is_called_out);
            let (at, pen) = (
                axes.at(self.steps[step].0, value.amount),
                pen.coloured(canvas.colours.text(name.hue)),
            );
            let reaches: &[f64] = if is_called_out {
                &[7.0, 12.0, 22.0]
            } else {
                &[7.0]
            };
            let _ = reaches
                .iter()
                .any(|&reach| canvas.label(at, &value.text, pen, bounds, &DIRECTIONS, reach));
        }
    }
}

pub(super) fn line_colour(canvas: &Canvas, hue: Hue) -> Colour {
    canvas.colours.fill(hue).toward(
        canvas.colours.text(hue),
        if hue == Hue::Plain { 0.1 } else { 0.3 },
    )
}
