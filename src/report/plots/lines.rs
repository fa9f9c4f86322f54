//! Lines over the steps of a range, each named at its end.

use super::axes::{FOOT, level_grid, level_title, tick_width};
use super::legend::legend;
use super::line_names::{self, LineNames};
use super::{Bound, Drawn, Heading, Limit, Value, how_many, kept, note_the_rest};
use crate::report::drawing::{Align, Area, Canvas, Hue, Point, Scale};

#[derive(Debug, Clone, PartialEq)]
pub struct Lines {
    /// What the steps are.
    pub axis: String,
    /// Each step's position along the axis, rising, and its text.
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
pub(super) const MOST_DOTS: usize = 16;
const NARROW_HEIGHT: f64 = 210.0;

/// Where the figures fall on the canvas.
pub(super) struct Axes {
    /// From the first step to the last.
    pub plot: Area,
    /// A little wider than the plot.
    pub grid: Area,
    along: Scale,
    up: Scale,
}

impl Axes {
    pub fn x(&self, position: f64) -> f64 {
        self.along
            .position(position, (self.plot.left, self.plot.right))
    }

    pub fn y(&self, amount: f64) -> f64 {
        self.up.position(amount, (self.plot.bottom, self.plot.top))
    }

    pub fn at(&self, position: f64, amount: f64) -> Point {
        (self.x(position), self.y(amount))
    }
}

impl Drawn for Lines {
    fn draw(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let room = area.height() - FOOT - 4.0;
        let shown = self.shown(MOST_LINES.min(how_many(room, 17.0)));
        let series: Vec<&Series> = shown.iter().map(|&index| &self.series[index]).collect();
        note_the_rest(canvas, series.len(), self.series.len(), "lines");
        let (top, bottom) = if canvas.is_narrow() {
            let top = legend(canvas, area, &line_names::key(&series)) + 25.0;
            (top, top + NARROW_HEIGHT)
        } else {
            (area.top + 22.0, area.bottom - FOOT)
        };
        let up = self.upright_scale(&series, bottom - top);
        if up.low > 0.0 {
            canvas.note("The upright axis does not start at 0.");
        }

        // The names take one end of the plot, and the figures of the grid the other.
        let names = LineNames::new(
            canvas,
            &series,
            up,
            Area {
                top,
                bottom,
                ..area
            },
        );
        let ticks = tick_width(canvas, up, self.is_percentage);
        let inset = if canvas.is_narrow() { 12.0 } else { 18.0 };
        let (span, grid, align) = if names.are_on_left {
            let (left, right) = (area.left + names.width, area.right - ticks);
            ((left, right - inset), (left, right), Align::Left)
        } else {
            let (left, right) = (area.left + ticks, area.right - names.width);
            ((left + inset, right), (left, right), Align::Right)
        };
        let axes = Axes {
            plot: Area::between(span, (top, bottom)),
            grid: Area::between(grid, (top, bottom)),
            along: Scale::tight(self.steps.iter().map(|&(position, _)| position)),
            up,
        };

        // From the back to the front.
        self.shade_limits(canvas, &axes);
        level_grid(canvas, axes.grid, align, up, self.is_percentage);
        self.draw_limits(canvas, &axes);
        let stagger = self.draw_steps(canvas, &axes);
        let winners = self.winners.iter().filter(|(line, _)| shown.contains(line));
        let winners: Vec<_> = winners
            .filter_map(|&(line, step)| Some((line, self.point(&axes, line, step)?.0)))
            .collect();
        for &(_, at) in &winners {
            canvas.ring(at);
        }
        for line in series.iter().rev() {
            self.draw_line(canvas, &axes, line);
        }
        for &(line, at) in &winners {
            let Series { name, side, .. } = &self.series[line];
            canvas.dot(*side, at, 3.5, canvas.colours.stroke(name.hue));
        }

        let end = |line: &&Series| match line.end(names.are_on_left) {
            Some((step, value)) => axes.at(self.steps[step].0, value.amount),
            None => (axes.plot.right, bottom),
        };
        names.draw(
            canvas,
            &series,
            &series.iter().map(end).collect::<Vec<_>>(),
            axes.plot,
        );
        self.draw_labels(canvas, &axes, &shown, names.are_on_left);
        level_title(
            canvas,
            &self.axis,
            Area {
                bottom: bottom + stagger,
                ..axes.plot
            },
        )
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
    /// The indexes of at most so many series. The first, the winners and those that the title
    /// speaks of are the last to be left out.
    fn shown(&self, most: usize) -> Vec<usize> {
        let is_among =
            |points: &[(usize, usize)], index| points.iter().any(|&(line, _)| line == index);
        kept(self.series.len(), most, |index| {
            (
                !is_among(&self.winners, index),
                index != 0,
                !is_among(&self.called_out, index),
            )
        })
    }

    fn upright_scale(&self, series: &[&Series], height: f64) -> Scale {
        let values = series.iter().flat_map(|line| line.points.iter().flatten());
        let mut amounts: Vec<f64> = values.flat_map(Value::ends).collect();
        amounts.extend(self.limits.iter().map(|limit| limit.amount));
        let tight = Scale::tight(amounts.iter().copied());
        // A limit needs some room beyond it for its shading, though not past 0 or 100%.
        for limit in &self.limits {
            let room = 0.05 * (tight.high - tight.low);
            let floor = if tight.low >= 0.0 { 0.0 } else { f64::MIN };
            let ceiling = if self.is_percentage {
                tight.high.max(1.0)
            } else {
                f64::MAX
            };
            let beyond = limit.amount
                + if limit.bound == Bound::Upper {
                    room
                } else {
                    -room
                };
            amounts.push(beyond.clamp(floor, ceiling));
        }
        // From 0, unless that would flatten the lines.
        amounts.extend((tight.low < 0.7 * tight.high).then_some(0.0));
        Scale::rounded(amounts, (height / 30.0).clamp(2.0, 6.0))
    }

    /// Shades the side of each limit on which a figure misses it.
    fn shade_limits(&self, canvas: &mut Canvas, axes: &Axes) {
        let shade = canvas
            .colours
            .paper
            .toward(canvas.colours.fill(Hue::Alarm), 0.08);
        let grid = axes.grid;
        for limit in self
            .limits
            .iter()
            .filter(|limit| limit.bound != Bound::Target)
        {
            let edge = if limit.bound == Bound::Upper {
                grid.top
            } else {
                grid.bottom
            };
            canvas.block(
                Area::between((grid.left, grid.right), (axes.y(limit.amount), edge)),
                shade,
            );
            canvas.note("Figures in the shading miss the limit.");
        }
    }

    fn draw_limits(&self, canvas: &mut Canvas, axes: &Axes) {
        for limit in &self.limits {
            let y = axes.y(limit.amount);
            let (from, to) = ((axes.grid.left, y), (axes.grid.right, y));
            canvas.rule(from, to, 1.3, canvas.colours.fill(Hue::Alarm));
            canvas.keep_clear(from, to);
        }
    }

    /// Where a series is at a step, and its figure. `None` if it has no figure there.
    pub(super) fn point(&self, axes: &Axes, line: usize, step: usize) -> Option<(Point, &Value)> {
        let value = self.series.get(line)?.points.get(step)?.as_ref()?;
        Some((axes.at(self.steps[step].0, value.amount), value))
    }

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

    fn draw_line(&self, canvas: &mut Canvas, axes: &Axes, line: &Series) {
        let colour = canvas.colours.stroke(line.name.hue);
        let points = self.points(axes, line);
        let edge = |end: usize| {
            points
                .iter()
                .map(move |(at, value)| (at.0, axes.y(value.ends()[end])))
        };
        if edge(0).zip(edge(1)).any(|(low, high)| low.1 - high.1 > 5.0) {
            canvas.shape(edge(0).chain(edge(1).rev()).collect(), colour);
            canvas.note("Bands show 95% intervals.");
        }
        let is_plain = line.name.hue.is_plain();
        // A line breaks at a step that has no figure.
        let mut drawn = points.iter().map(|&(at, _)| at);
        for stretch in line
            .points
            .split(Option::is_none)
            .filter(|stretch| !stretch.is_empty())
        {
            let stretch: Vec<Point> = drawn.by_ref().take(stretch.len()).collect();
            canvas.side_line(
                line.side,
                &stretch,
                if is_plain { 1.5 } else { 2.5 },
                colour,
            );
        }
        // A line of many points has dots only at its ends.
        let every = if points.len() <= MOST_DOTS {
            1
        } else {
            points.len() - 1
        };
        let radius = if is_plain || points.len() > 12 {
            2.8
        } else {
            3.5
        };
        for &(at, _) in points.iter().step_by(every) {
            canvas.dot(line.side, at, radius, colour);
        }
    }
}
