//! Margins of error in words, for the plots that have no room for whiskers.

use super::Value;
use crate::report::drawing::{Align, Area, Canvas, Pen};
use crate::report::figures;

/// How far a figure's interval reaches from it, in the unit that the figure is written in.
#[derive(Clone, Copy)]
struct Margin {
    size: f64,
    is_percentage: bool,
    /// Those of the figure.
    decimals: usize,
}

impl Margin {
    fn of(value: &Value) -> Option<Self> {
        let (low, high) = value.interval?;
        let is_percentage = value.is_percentage;
        let fraction = value
            .text
            .split_once('.')
            .map_or("", |(_, fraction)| fraction);
        let reach = (high - value.amount).max(value.amount - low);
        (reach > 0.0 && reach.is_finite()).then(|| Self {
            size: if is_percentage { reach * 100.0 } else { reach },
            is_percentage,
            decimals: fraction.chars().take_while(char::is_ascii_digit).count(),
        })
    }

    /// Whether it is at least half of what the figure's last digit is worth.
    fn matters(self) -> bool {
        self.size * 10f64.powi(self.decimals as i32) >= 0.5
    }

    /// To the figure's decimals, or to as many more as it takes to show a digit.
    fn written(self) -> String {
        let needed = (-self.size.log10().floor()).clamp(0.0, 9.0) as usize;
        let decimals = if self.matters() {
            self.decimals
        } else {
            needed
        };
        // A half goes up, so that a margin that matters is never written as 0.
        format!("±{}", figures::fixed(self.size + 1e-12, decimals))
    }
}

/// `±3`. `None` if the figure is exact, or too sure for its last digit to be in doubt.
pub fn margin(value: &Value) -> Option<String> {
    Margin::of(value)
        .filter(|margin| margin.matters())
        .map(Margin::written)
}

/// Tells the footer how wide the widest interval is.
pub fn note_the_widest<'a>(canvas: &mut Canvas, values: impl IntoIterator<Item = &'a Value>) {
    let margins: Vec<Margin> = values.into_iter().filter_map(Margin::of).collect();
    let mut widest = Vec::new();
    for is_percentage in [true, false] {
        let of_unit = margins
            .iter()
            .filter(|margin| margin.is_percentage == is_percentage);
        if let Some(margin) = of_unit.max_by(|a, b| a.size.total_cmp(&b.size)) {
            let size = margin.written();
            widest.push(match (is_percentage, size.as_str()) {
                (true, "±1") => format!("{size} percentage point"),
                (true, _) => format!("{size} percentage points"),
                (false, _) => size,
            });
        }
    }
    if !widest.is_empty() {
        canvas.note(format!(
            "The widest 95% margin of error is {}.",
            widest.join(", or ")
        ));
    }
}

/// Where a margin stands in relation to its figure.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stand {
    Below,
    Beside,
}

const GAP: f64 = 3.5;

impl Stand {
    /// Whether a figure and its margin fit an area in this way.
    pub fn fits(self, canvas: &Canvas, area: Area, text: &str, margin: &str, pen: Pen) -> bool {
        let small = canvas.pen(canvas.least_size());
        let widths = (canvas.width(text, pen), canvas.width(margin, small));
        match self {
            Self::Below => {
                widths.0.max(widths.1) + 4.0 <= area.width()
                    && pen.line() + small.line() <= area.height() + 1.0
            }
            Self::Beside => widths.0 + GAP + widths.1 + 4.0 <= area.width(),
        }
    }

    /// Writes a figure and its margin in the middle of an area.
    pub fn write(self, canvas: &mut Canvas, area: Area, text: &str, margin: &str, pen: Pen) {
        let (x, y) = area.centre();
        let small = Pen {
            size: canvas.least_size(),
            ..pen
        };
        match self {
            Self::Below => {
                canvas.text((x, y - small.line() / 2.0), text, pen);
                canvas.text((x, y + pen.line() / 2.0), margin, small);
            }
            Self::Beside => {
                let seam = x + (canvas.width(text, pen) - canvas.width(margin, small)) / 2.0;
                let to_baseline = 0.36 * (pen.size - small.size);
                canvas.text((seam - GAP / 2.0, y), text, pen.aligned(Align::Right));
                canvas.text(
                    (seam + GAP / 2.0, y + to_baseline),
                    margin,
                    small.aligned(Align::Left),
                );
            }
        }
    }
}
