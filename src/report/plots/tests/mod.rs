//! Tests that draw plots of made-up figures and read the pictures back.

mod lengths;
mod marks;

use super::{Chart, Plot, Value};
use crate::report::drawing::{Canvas, Fonts};
use crate::report::{Look, Theme};

/// The plot at the usual size, and for a phone.
fn both_ways<'a>(plot: Plot, fonts: &'a Fonts<'a>) -> [Canvas<'a>; 2] {
    let chart = Chart {
        name: "sample".into(),
        title: "A title".into(),
        subtitle: "A subtitle.".into(),
        notes: Vec::new(),
        source: "A source.".into(),
        plot,
        about: None,
    };
    let look = Look {
        size: (1600, 900),
        ..Look::default()
    };
    [
        chart.draw(&look, fonts),
        chart.draw_narrow(Theme::Light, fonts),
    ]
}

/// A figure that is exact if its margin is 0.
fn value(amount: f64, margin: f64, text: impl Into<String>) -> Value {
    let text: String = text.into();
    Value {
        amount,
        interval: (margin > 0.0).then_some((amount - margin, amount + margin)),
        is_percentage: text.ends_with('%'),
        text,
    }
}
