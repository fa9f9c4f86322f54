//! Upright bars: the chance of each outcome, in one or more panels on one scale.

use super::{Drawn, Heading, LABEL, SMALL, Value, texts};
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

/// Ways to write the figures over the bars, best first: the size, whether brief, and whether with a `%`.
const FIGURE_STYLES: [(f64, bool, bool); 5] = [
    (15.0, false, true),
    (SMALL, false, true),
    (13.0, true, true),
    (11.5, true, true),
    (11.5, true, false),
];

impl Drawn for Columns {
    fn draw(&self, canvas: &mut Canvas, area: Area) {
        // Few outcomes leave room for panels side by side; many are easier to compare one above another.
        let is_stacked = self.outcomes.len() * self.panels.len() > 21;
        let count = self.panels.len() as f64;
        let width = if is_stacked {
            area.width()
        } else {
            (area.width() - PANEL_GAP * (count - 1.0)) / count
        };
        let floor = area.bottom - 42.0;
        let height = (floor - area.top) / if is_stacked { count } else { 1.0 };
        let scale = Scale::tight(self.values().into_iter().flat_map(Value::ends).chain([0.0]));
        let headings: Vec<Heading> = self
            .panels
            .iter()
            .map(|panel| panel.heading.clone())
            .collect();
        let names = canvas.wrap_names(&texts(&headings), canvas.pen(LABEL).bold(), width, 1);

        for (place, (panel, name)) in self.panels.iter().zip(&names).enumerate() {
            let (across, down) = if is_stacked {
                (0.0, place as f64)
            } else {
                (place as f64, 0.0)
            };
            let (left, top) = (
                area.left + across * (width + PANEL_GAP),
                area.top + down * height,
            );
            let pen = canvas
                .pen(LABEL)
                .bold()
                .coloured(canvas.colours.text(panel.heading.hue));
            canvas.lines((left, top + if down > 0.0 { 13.0 } else { 8.0 }), name, pen);
            let head_room = if name.is_empty() { 22.0 } else { 42.0 };
            let plot = Area::between(
                (left, left + width),
                ((top + head_room).min(top + height - 4.0), top + height),
            );
            self.draw_bars(canvas, panel, plot, scale);
            if !is_stacked || place + 1 == self.panels.len() {
                self.draw_outcomes(canvas, plot);
            }
        }
        let pen = canvas.quiet_pen(LABEL).aligned(Align::Centre);
        canvas.text(
            (area.centre().0, area.bottom - 8.0),
            &canvas.cut(&self.axis, pen, area.width()),
            pen,
        );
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

impl Columns {
    fn draw_bars(&self, canvas: &mut Canvas, panel: &Panel, plot: Area, scale: Scale) {
        let pitch = plot.width() / self.outcomes.len() as f64;
        let written = |bar: &Bar, (_, is_brief, has_sign): (f64, bool, bool)| {
            let text = if is_brief {
                &bar.brief
            } else {
                &bar.value.text
            };
            text.trim_end_matches(|c| c == '%' && !has_sign).to_owned()
        };
        let fits = |&style: &(f64, bool, bool)| {
            let texts = self
                .panels
                .iter()
                .flat_map(|panel| &panel.bars)
                .map(|bar| written(bar, style));
            canvas.widest(texts, canvas.pen(style.0).bold()) <= pitch - 2.0
        };
        let style = FIGURE_STYLES
            .into_iter()
            .find(fits)
            .unwrap_or(FIGURE_STYLES[4]);
        if !style.2 {
            canvas.note("Figures are percentages.");
        }
        let y = |amount: f64| scale.place(amount, (plot.bottom, plot.top));
        for (place, bar) in panel.bars.iter().enumerate() {
            let (x, half) = (
                plot.left + (place as f64 + 0.5) * pitch,
                (pitch * 0.42).min(55.0),
            );
            if bar.value.amount > 0.0 {
                canvas.block(
                    Area::between((x - half, x + half), (y(bar.value.amount), plot.bottom)),
                    canvas.colours.fill(bar.hue),
                );
            }
            let [low, high] = bar.value.ends();
            canvas.whisker((x, y(low)), (x, y(high)));
            if panel.bars.len() > 12 && bar.value.amount < 0.005 && scale.high > 0.05 {
                canvas.note("Values with no figure have under 1%.");
                continue;
            }
            let pen = canvas
                .pen(style.0)
                .bold()
                .aligned(Align::Centre)
                .coloured(canvas.colours.text(bar.hue));
            let pen = if bar.value.amount > 0.0 {
                pen
            } else {
                canvas.quiet_pen(style.0).aligned(Align::Centre)
            };
            canvas.text_if_free(
                (x, y(high) - 3.0 - style.0 * 0.6),
                &written(bar, style),
                pen,
                canvas.area,
            );
        }
        canvas.rule(
            (plot.left, plot.bottom),
            (plot.right, plot.bottom),
            1.0,
            canvas.colours.secondary,
        );
    }

    fn draw_outcomes(&self, canvas: &mut Canvas, plot: Area) {
        let pitch = plot.width() / self.outcomes.len() as f64;
        let is_roomy = canvas.widest(&self.outcomes, canvas.pen(LABEL)) < pitch - 6.0;
        let pen = canvas
            .pen(if is_roomy { LABEL } else { 12.0 })
            .aligned(Align::Centre);
        let last = self.outcomes.len().saturating_sub(1);
        let every = ((canvas.widest(self.outcomes.iter().take(last).skip(1), pen) + 4.0) / pitch)
            .ceil() as usize;
        // The ends go first, since they may stand for a whole tail.
        for place in [last].into_iter().chain((0..last).step_by(every.max(1))) {
            let at = (plot.left + (place as f64 + 0.5) * pitch, plot.bottom + 13.0);
            if canvas.is_free(canvas.extent(at, &self.outcomes[place], pen).grown(3.0)) {
                canvas.text_if_free(at, &self.outcomes[place], pen, canvas.area.grown(-4.0));
            }
        }
    }
}
