//! Lines over the steps of a range, each named at its end.

use super::{Drawn, Heading, LABEL, SMALL, Value, how_many, level_grid, note_the_rest, ticks};
use crate::report::illustrated::drawing::{Align, Area, Canvas, Colour, Hue, Point, Scale};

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
}

#[derive(Debug, Clone, PartialEq)]
pub struct Series {
    pub name: Heading,
    /// One for each step.
    pub points: Vec<Option<Value>>,
}

const MOST_LINES: usize = 12;
const MOST_DOTS: usize = 25;
const DIRECTIONS: [Point; 6] = [(0.0, -1.0), (1.0, -1.0), (-1.0, -1.0), (0.0, 1.0), (-1.0, 1.0), (1.0, 1.0)];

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
        let (top, bottom) = (area.top + if self.marked.is_some() { 22.0 } else { 18.0 }, area.bottom - 42.0);
        let series = &self.series[..self.series.len().min(MOST_LINES).min(how_many(bottom - top + 16.0, 17.0))];
        note_the_rest(canvas, series.len(), self.series.len(), "lines");

        let amounts = || series.iter().flat_map(|line| line.points.iter().flatten()).flat_map(Value::ends);
        let (tight, steps) = (Scale::tight(amounts()), ((bottom - top) / 38.0).clamp(2.0, 6.0));
        // From 0, unless that would flatten the lines.
        let up = Scale::rounded(amounts().chain((tight.low < 0.7 * tight.high).then_some(0.0)), steps);
        if up.low > 0.0 {
            canvas.note("The upright axis does not start at 0.");
        }
        let labels_end =
            area.left + canvas.widest(ticks(up, self.is_percentage).iter().map(|(_, text)| text), canvas.pen(SMALL));
        let ends = EndLabels::new(canvas, series, area.width() * 0.27, bottom - top + 16.0);
        let plot = Area::between((labels_end + 22.0, area.right - ends.width - 16.0), (top, bottom));
        let axes = Axes { plot, along: Scale::tight(self.steps.iter().map(|&(place, _)| place)), up };

        level_grid(canvas, plot, labels_end, up, self.is_percentage);
        self.draw_steps(canvas, &axes, area);
        for line in series.iter().rev() {
            self.draw_line(canvas, &axes, line);
        }
        let last_points =
            series.iter().map(|line| self.points(&axes, line).last().map_or((plot.right, bottom), |&(at, _)| at));
        ends.draw(canvas, series, last_points.collect(), plot);
        self.label_points(
            canvas,
            &axes,
            series,
            Area { left: labels_end + 2.0, top: area.top - 6.0, right: plot.right + 12.0, bottom },
        );
    }

    fn phrases(&self) -> Vec<String> {
        let phrase = |line: &Series| {
            let points = self.steps.iter().zip(&line.points).step_by(self.steps.len().div_ceil(8).max(1));
            let points = points.filter_map(|((_, step), point)| Some(format!("{} at {step}", point.as_ref()?.text)));
            format!("{}: {}", line.name.text, points.collect::<Vec<_>>().join(", "))
        };
        self.series.iter().map(phrase).collect()
    }

    fn values(&self) -> Vec<&Value> {
        self.series.iter().flat_map(|line| line.points.iter().flatten()).collect()
    }
}

impl Lines {
    fn points<'a>(&self, axes: &Axes, line: &'a Series) -> Vec<(Point, &'a Value)> {
        let steps = self.steps.iter().zip(&line.points);
        steps
            .filter_map(|(&(step, _), point)| point.as_ref().map(|value| (axes.at(step, value.amount), value)))
            .collect()
    }

    fn draw_steps(&self, canvas: &mut Canvas, axes: &Axes, area: Area) {
        let Axes { plot, .. } = *axes;
        let pen = canvas.pen(13.5).aligned(Align::Centre);
        let x = |step: usize| axes.at(self.steps[step].0, 0.0).0;
        let write = |canvas: &mut Canvas, step: usize, pen| {
            let text =
                canvas.cut(&self.steps[step].1, pen, (plot.width() / self.steps.len() as f64).clamp(70.0, 130.0));
            if canvas.is_free(Area::around((x(step), plot.bottom + 15.0), canvas.width(&text, pen) + 6.0, 4.0)) {
                canvas.text_if_free((x(step), plot.bottom + 15.0), &text, pen, canvas.area.grown(-4.0));
            }
        };
        if let Some((step, name)) = &self.marked {
            canvas.dashes((x(*step), plot.bottom), (x(*step), plot.top - 6.0), canvas.colours.bar);
            canvas.text((x(*step), plot.top - 17.0), name, canvas.quiet_pen(SMALL).aligned(Align::Centre));
            write(canvas, *step, pen.bold());
        }
        let widest = canvas.widest(self.steps.iter().map(|(_, text)| text), pen).min(70.0);
        let needed = self.steps.len().div_ceil(how_many(plot.width() + widest, widest + 10.0));
        let every =
            (0..6).flat_map(|power| [1, 2, 5].map(|round| round * 10usize.pow(power))).find(|&every| every >= needed);
        let every = every.unwrap_or(needed);
        // Round numbers make the best ticks.
        let first = self.steps.iter().take(every).position(|(place, _)| place % every as f64 == 0.0).unwrap_or(0);
        for step in [0].into_iter().chain((first..self.steps.len()).step_by(every)) {
            write(canvas, step, pen);
        }
        let pen = canvas.quiet_pen(LABEL).aligned(Align::Centre);
        canvas.text((plot.centre().0, area.bottom - 8.0), &canvas.cut(&self.axis, pen, plot.width()), pen);
    }

    fn draw_line(&self, canvas: &mut Canvas, axes: &Axes, line: &Series) {
        let colour = line_colour(canvas, line.name.hue);
        let points = self.points(axes, line);
        let edge = |end: usize| points.iter().map(move |(at, value)| (at.0, axes.at(0.0, value.ends()[end]).1));
        if edge(0).zip(edge(1)).any(|(low, high)| low.1 - high.1 > 5.0) {
            canvas.shape(edge(0).chain(edge(1).rev()).collect(), colour);
            canvas.note("Bands show 95% intervals.");
        }
        let is_plain = line.name.hue == Hue::Plain;
        // A line breaks at a step that has no figure.
        let mut drawn = points.iter().map(|&(at, _)| at);
        for stretch in line.points.split(Option::is_none).filter(|stretch| !stretch.is_empty()) {
            canvas.line(drawn.by_ref().take(stretch.len()).collect(), if is_plain { 1.5 } else { 2.5 }, colour);
        }
        let dotted = if points.len() <= MOST_DOTS { 0 } else { points.len() - 1 };
        for &(at, _) in &points[dotted..] {
            canvas.dot(at, if is_plain || points.len() > 12 { 2.5 } else { 3.5 }, colour);
        }
    }

    /// The figures that the title quotes, then as many others as stay easy to read.
    fn label_points(&self, canvas: &mut Canvas, axes: &Axes, series: &[Series], bounds: Area) {
        let steps =
            if series.len() <= 2 && self.steps.len() <= 12 { self.steps.len() } else { usize::from(series.len() <= 4) };
        let others = (0..series.len()).flat_map(|line| (0..steps).map(move |step| (line, step)));
        let others = others.filter(|point| !self.called_out.contains(point));
        for (line, step) in self.called_out.iter().copied().chain(others) {
            let Some(Series { name, points }) = series.get(line) else { continue };
            let is_last = points[step + 1..].iter().all(Option::is_none);
            let Some(value) = points[step].as_ref().filter(|_| !is_last) else { continue };
            let is_called_out = self.called_out.contains(&(line, step));
            let pen = canvas.pen(if is_called_out { LABEL } else { SMALL }).bold_if(is_called_out);
            let (at, pen) = (axes.at(self.steps[step].0, value.amount), pen.coloured(canvas.colours.text(name.hue)));
            let reaches: &[f64] = if is_called_out { &[7.0, 12.0, 22.0] } else { &[7.0] };
            let _ = reaches.iter().any(|&reach| canvas.label(at, &value.text, pen, bounds, &DIRECTIONS, reach));
        }
    }
}

fn line_colour(canvas: &Canvas, hue: Hue) -> Colour {
    canvas.colours.fill(hue).toward(canvas.colours.text(hue), if hue == Hue::Plain { 0.1 } else { 0.3 })
}

/// Each line's last figure and its name, to the right of the plot.
struct EndLabels {
    names: Vec<Vec<String>>,
    figure_width: f64,
    width: f64,
}

impl EndLabels {
    const SIZE: f64 = 13.0;

    fn new(canvas: &Canvas, series: &[Series], most_width: f64, height: f64) -> Self {
        let pen = canvas.pen(Self::SIZE).bold();
        let names: Vec<&str> = series.iter().map(|line| line.name.text.as_str()).collect();
        let is_short_enough =
            |names: &Vec<Vec<String>>| names.iter().map(|name| Self::height(name)).sum::<f64>() <= height;
        let wrapped = |lines| canvas.wrap_names(&names, pen, most_width, lines);
        let names = [3, 2].map(wrapped).into_iter().find(is_short_enough).unwrap_or_else(|| wrapped(1));
        let figure_width = canvas.widest(series.iter().map(last_figure), pen);
        Self { width: figure_width + 7.0 + canvas.widest(names.iter().flatten(), pen), names, figure_width }
    }

    fn height(name: &[String]) -> f64 {
        if name.len() > 1 { name.len() as f64 * 16.6 + 4.0 } else { 17.0 }
    }

    fn draw(&self, canvas: &mut Canvas, series: &[Series], ends: Vec<Point>, plot: Area) {
        let mut order: Vec<usize> = (0..series.len()).collect();
        order.sort_by(|&a, &b| ends[a].1.total_cmp(&ends[b].1));
        let wanted: Vec<(f64, f64)> =
            order.iter().map(|&line| (ends[line].1, Self::height(&self.names[line]))).collect();
        for (&line, y) in order.iter().zip(kept_apart(&wanted, (plot.top - 12.0, plot.bottom + 6.0))) {
            let hue = series[line].name.hue;
            let pen = canvas.pen(Self::SIZE).coloured(canvas.colours.text(hue));
            if (y - ends[line].1).abs() > 4.0 && ends[line].0 >= plot.right - 1.0 {
                canvas.line(
                    vec![(plot.right + 5.0, ends[line].1), (plot.right + 14.0, y)],
                    0.8,
                    line_colour(canvas, hue),
                );
            }
            let figure_end = plot.right + 16.0 + self.figure_width;
            canvas.text((figure_end, y), last_figure(&series[line]), pen.aligned(Align::Right));
            canvas.lines((figure_end + 7.0, y), &self.names[line], pen.bold_if(hue != Hue::Plain));
        }
    }
}

fn last_figure(line: &Series) -> &str {
    line.points.iter().flatten().last().map_or("", |value| &value.text)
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
        ((tops / block.len() as f64).min(bottom - above).max(top), above)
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
