//! Findings in, charts out: which to draw, their figures, and the words of their titles.
//!
//! There is a module for each kind. A kind's module builds a chart from whatever it is given, and says whether
//! the figures vary; `standard` and `requested` choose what to give it.

mod bins;
mod by_turn;
mod distribution;
mod heat_map;
mod lead;
mod odds;
mod requested;
mod results;
mod spread;
mod standard;
mod sweep;
mod trade_off;
mod trends;
mod variants;

pub use distribution::long_wait;
pub use odds::{printed_and_true, true_figure};
pub use standard::{sweep_findings, trade_off_findings};

use super::cases::Cases;
use super::plots::{Chart, Plot};
use crate::rules::{Measure, MeasureKind};

/// The standard charts, then those that the scenario asks for.
pub fn choose(cases: &Cases, warnings: &mut Vec<String>) -> Vec<Chart> {
    let requested = requested::charts(cases, warnings);
    let mut charts = standard::charts(cases, &requested);
    charts.extend(requested);
    charts
}

/// A chart, and whether it shows anything but a constant.
struct Candidate {
    chart: Chart,
    varies: bool,
}

impl Candidate {
    fn new(name: String, title: String, subtitle: String, source: String, plot: Plot) -> Self {
        Self {
            chart: Chart {
                name,
                title,
                subtitle,
                notes: Vec::new(),
                source,
                plot,
                about: None,
            },
            varies: true,
        }
    }

    fn varying(self, varies: bool) -> Self {
        Self { varies, ..self }
    }

    fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.chart.notes.extend(notes);
        self
    }
}

/// What a built-in word means, for a reader who has only the chart.
fn glossary(measures: &[&Measure]) -> Option<String> {
    let is_about_stalls = |family: &str| family.contains("stall") || family.contains("drought");
    let needs_it = measures
        .iter()
        .any(|measure| measure.is_built_in() && is_about_stalls(&measure.family));
    let is_a_wait = measures
        .iter()
        .any(|measure| measure.kind == MeasureKind::FirstTurn);
    let stall = needs_it.then_some("A stall is a turn in which no unit gets an order.");
    stall
        .or(is_a_wait.then_some("If it never happens, that counts as the turn after the last."))
        .map(Into::into)
}
