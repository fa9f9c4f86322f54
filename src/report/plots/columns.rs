//! Upright bars: the chance of each outcome, in one or more panels on one scale.

use super::axes::{FOOT, STAGGER, level_title, needs_two_rows};
use super::row_names::tallest;
use super::{Drawn, Heading, LABEL, SMALL, Value, how_many, note_the_rest};
use crate::report::drawing::{Align, Area, Canvas, Hue, Scale};

#[derive(Debug, Clone, PartialEq)]
pub struct Columns {
    pub outcomes: Vec<String>,
    /// What the outcomes are.
    pub axis: String,
    pub panels: Vec<Panel>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Panel {
    /// A lone panel needs no text.
    pub heading: Heading,
    /// One for each outcome.
    pub bars: Vec<Bar>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Bar {
    pub value: Value,
    /// The figure in fewer characters, for a narrow bar.
    pub brief: String,
    pub hue: Hue,
}

const PANEL_GAP: f64 = 28.0;

/// The room above the tallest bar for its figure.
const FIGURE_ROOM: f64 = 22.5;

/// A way to write the figures over the bars.
#[derive(Clone, Copy)]
struct FigureStyle {
    size: f64,
    is_brief: bool,
    has_percent_sign: bool,
}

impl FigureStyle {
    /// The best style in which every figure fits over its bar, or else the smallest.
    fn fitting(canvas: &Canvas, panels: &[Panel], pitch: f64) -> Self {
        let style = |size, is_brief, has_percent_sign| Self {
            size,
            is_brief,
            has_percent_sign,
        };
        let least = canvas.least_size();
        let fits = |style: &Self| {
            let texts = panels
                .iter()
                .flat_map(|panel| &panel.bars)
                .map(|bar| style.written(bar));
            canvas.widest(texts, canvas.pen(style.size).bold()) <= pitch - 2.0
        };
        let largest = if canvas.is_narrow() { 13.5 } else { 15.0 };
        [
            style(largest, false, true),
            style(SMALL, false, true),
            style(13.0, true, true),
            style(least, true, true),
        ]
        .into_iter()
        .find(fits)
        .unwrap_or(style(least, true, false))
    }

    fn written(self, bar: &Bar) -> &str {
        let text = if self.is_brief {
            &bar.brief
        } else {
            &bar.value.text
        };
        if self.has_percent_sign {
            text
        } else {
            text.trim_end_matches('%')
        }
    }
}

impl Drawn for Columns {
    fn draw(&self, canvas: &mut Canvas, area: Area) -> f64 {
        // Few outcomes leave room for panels side by side; many are easier to compare one above
        // another.
        let is_narrow = canvas.is_narrow();
        let is_stacked = is_narrow || self.outcomes.len() * self.panels.len() > 21;
        let across = if is_stacked {
            1.0
        } else {
            self.panels.len() as f64
        };
        let width = (area.width() - PANEL_GAP * (across - 1.0)) / across;
        let pen = canvas.pen(if is_narrow { 13.5 } else { LABEL }).bold();
        let names: Vec<&str> = self
            .panels
            .iter()
            .map(|panel| panel.heading.text.as_str())
            .collect();
        let names = canvas.wrap_names(&names, pen, width, if is_narrow { 2 } else { 1 });
        let head = tallest(&names, pen) + FIGURE_ROOM;

        // A phone may show one panel at a time, so there each has the outcomes below it.
        let outcomes: Vec<&str> = self.outcomes.iter().map(String::as_str).collect();
        let pitch = width / outcomes.len() as f64;
        let stagger = if needs_two_rows(canvas, &outcomes, pitch) {
            STAGGER
        } else {
            0.0
        };
        let (gap, least_bar) = if is_narrow {
            (28.0 + stagger, 60.0)
        } else {
            (3.0, 8.0)
        };
        let room = area.height() - FOOT + gap;
        let most = if is_stacked {
            how_many(room, head + least_bar + gap)
        } else {
            usize::MAX
        };
        let panels = &self.panels[..self.panels.len().min(most)];
        note_the_rest(canvas, panels.len(), self.panels.len(), "panels");
        let down = if is_stacked { panels.len() as f64 } else { 1.0 };
        let mut bar_height = (room / down - gap - head).max(least_bar);
        if is_narrow {
            bar_height = bar_height.min(if panels.len() > 1 { 90.0 } else { 160.0 });
        }

        let values = panels
            .iter()
            .flat_map(|panel| &panel.bars)
            .map(|bar| &bar.value);
        let scale = Scale::tight(values.flat_map(Value::ends).chain([0.0]));
        let style = FigureStyle::fitting(canvas, panels, pitch);
        let mut bottom = area.top;
        for (index, (panel, name)) in panels.iter().zip(&names).enumerate() {
            let (left, top) = if is_stacked {
                (
                    area.left,
                    area.top + index as f64 * (head + bar_height + gap),
                )
            } else {
                (area.left + index as f64 * (width + PANEL_GAP), area.top)
            };
            canvas.paragraph(
                (left, top),
                name,
                pen.coloured(canvas.colours.text(panel.heading.hue)),
            );
            bottom = top + head + bar_height;
            let plot = Area::between((left, left + width), (top + head, bottom));
            draw_bars(canvas, &panel.bars, plot, scale, style);
            if is_narrow || !is_stacked || index + 1 == panels.len() {
                self.draw_outcomes(canvas, plot, stagger);
            }
        }
        level_title(
            canvas,
            &self.axis,
            Area {
                bottom: bottom + stagger,
                ..area
            },
        )
    }

    fn phrases(&self) -> Vec<String> {
        let phrase = |panel: &Panel| {
            let bars = self
                .outcomes
                .iter()
                .zip(&panel.bars)
                .map(|(outcome, bar)| format!("{outcome}: {}", bar.value.text));
            format!(
                "{} {}",
                panel.heading.text,
                bars.collect::<Vec<_>>().join(", ")
            )
        };
        self.panels.iter().map(phrase).collect()
    }

    fn values(&self) -> Vec<&Value> {
        self.panels
            .iter()
            .flat_map(|panel| &panel.bars)
            .map(|bar| &bar.value)
            .collect()
    }
}

fn draw_bars(canvas: &mut Canvas, bars: &[Bar], plot: Area, scale: Scale, style: FigureStyle) {
    let pitch = plot.width() / bars.len() as f64;
    let half = (pitch * 0.42).min(55.0);
    let x = |index: usize| plot.left + (index as f64 + 0.5) * pitch;
    let y = |amount: f64| scale.position(amount, (plot.bottom, plot.top));
    for (index, bar) in bars.iter().enumerate() {
        let x = x(index);
        if bar.value.amount > 0.0 {
            let area = Area::between((x - half, x + half), (y(bar.value.amount), y(0.0)));
            canvas.bar(area, canvas.colours.fill(bar.hue));
        }
        let [low, high] = bar.value.ends();
        canvas.whisker((x, y(low)), (x, y(high)));
    }
    canvas.rule(
        (plot.left, y(0.0)),
        (plot.right, y(0.0)),
        1.0,
        canvas.colours.secondary,
    );

    // Where figures compete for room, those of the tallest bars get it.
    let mut tallest_first: Vec<(usize, &Bar)> = bars.iter().enumerate().collect();
    tallest_first.sort_by(|a, b| b.1.value.amount.total_cmp(&a.1.value.amount));
    let (mut is_any_tiny, mut is_any_crowded) = (false, false);
    for (index, Bar { value, hue, .. }) in tallest_first {
        if bars.len() > 12 && value.amount < 0.005 && scale.high > 0.05 {
            is_any_tiny = true;
            continue;
        }
        let pen = if value.amount > 0.0 {
            canvas
                .pen(style.size)
                .bold()
                .coloured(canvas.colours.text(*hue))
        } else {
            canvas.quiet_pen(style.size)
        };
        let at = (x(index), y(value.ends()[1]) - 2.5 - style.size * 0.6);
        let text = style.written(&bars[index]);
        is_any_crowded |= !canvas.text_if_free(at, text, pen.aligned(Align::Centre), canvas.area);
    }
    if !style.has_percent_sign {
        canvas.note("Figures are percentages.");
    }
    // One panel's note must not be untrue of another.
    const TINY: &str = "Values with no figure have under 1%.";
    const CROWDED: &str = "Some bars have no room for a figure.";
    if is_any_crowded {
        canvas.notes.retain(|note| note != TINY);
        canvas.note(CROWDED);
    } else if is_any_tiny && !canvas.notes.iter().any(|note| note == CROWDED) {
        canvas.note(TINY);
    }
}

impl Columns {
    /// Every other outcome is written lower by `stagger`.
    fn draw_outcomes(&self, canvas: &mut Canvas, plot: Area, stagger: f64) {
        let pitch = plot.width() / self.outcomes.len() as f64;
        let is_roomy = canvas.widest(&self.outcomes, canvas.pen(LABEL)) < pitch - 6.0;
        let pen = canvas
            .pen(if is_roomy { LABEL } else { canvas.least_size() })
            .aligned(Align::Centre);
        let last = self.outcomes.len().saturating_sub(1);
        let widest = canvas.widest(self.outcomes.iter().take(last).skip(1), pen);
        let every = if stagger > 0.0 {
            1
        } else {
            ((widest + 4.0) / pitch).ceil() as usize
        };
        // The ends go first, since they may stand for a whole tail.
        for index in [last].into_iter().chain((0..last).step_by(every.max(1))) {
            let at = (
                plot.left + (index as f64 + 0.5) * pitch,
                plot.bottom + 13.0 + stagger * (index % 2) as f64,
            );
            if canvas.is_free(
                canvas
                    .extent(at, &self.outcomes[index], pen)
                    .grown(if stagger > 0.0 { 1.5 } else { 3.0 }),
            ) {
                canvas.text_if_free(at, &self.outcomes[index], pen, canvas.area.grown(-4.0));
            }
        }
    }
}
