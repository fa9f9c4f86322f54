//! Chooses the charts of a report, picks their figures and words their titles.
//!
//! There is a module for each kind. It builds a chart from whatever it is given, with a title that
//! words a verdict from `conclusions`. `standard` and `requested` choose what to give it.

mod bins;
mod by_turn;
mod control;
pub mod dice;
mod distribution;
mod heat_map;
mod luck;
mod odds;
mod requested;
mod results;
mod settings;
mod spread;
mod standard;
mod sweep;
mod trade_off;
mod trends;
mod variants;
mod view;
mod wins;

use super::Study;
use super::plots::{Chart, Plot};
use super::wording::Term;
use crate::conclusions::Conclusion;
use crate::records::Findings;
use crate::rules::{GameLength, Measure};
use crate::scenario::ChartKind;
pub use bins::Bin;
use view::View;

/// A chart, and what the choice of charts and the page need to know of it.
pub struct Candidate {
    pub chart: Chart,
    /// What a stranger needs explained to read it.
    pub terms: Vec<Term>,
    /// Whether it shows anything but a constant.
    varies: bool,
    /// Whether it shows none of the player's own measures.
    is_built_in: bool,
    /// `None` for a kind that no file can ask for.
    kind: Option<ChartKind>,
    /// The names of the measures that it shows.
    measures: Vec<String>,
    sides: Vec<String>,
    /// The saved sweep that it comes from.
    sweep: Option<String>,
}

impl Candidate {
    fn varying(self, varies: bool) -> Self {
        Self { varies, ..self }
    }

    fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.chart.notes.extend(notes);
        self
    }

    /// Whether it shows nothing that another does not.
    fn repeats(&self, other: &Self) -> bool {
        let within =
            |ours: &[String], theirs: &[String]| ours.iter().all(|name| theirs.contains(name));
        let is_same_question = self.kind.is_some()
            && (self.kind, &self.sweep) == (other.kind, &other.sweep)
            && (self.kind == Some(ChartKind::TradeOff) || within(&self.measures, &other.measures));
        within(&self.sides, &other.sides) && is_same_question || self.looks_like(other)
    }

    /// Two questions of the player's may have answers of one shape, and each still gets its chart.
    fn looks_like(&self, other: &Self) -> bool {
        (self.is_built_in || self.measures == other.measures)
            && self.chart.plot.repeats(&other.chart.plot)
    }
}

/// What a kind's module gives [`View::chart`], which adds the notes and the source.
struct Draft<'a> {
    kind: Option<ChartKind>,
    name: String,
    title: String,
    subtitle: String,
    plot: Plot,
    /// Every figure that is drawn.
    drawn: Vec<Drawn<'a>>,
}

/// A figure on a chart.
#[derive(Clone, Copy)]
struct Drawn<'a> {
    measure: &'a Measure,
    figure: crate::records::Figure,
    side: &'a Option<String>,
    turns: GameLength,
}

/// The file's own charts and then, unless `only_own`, the standard ones.
pub fn choose(
    study: &Study,
    findings: &Findings,
    conclusions: &[Conclusion],
    only_own: bool,
    warnings: &mut Vec<String>,
) -> Vec<Candidate> {
    let view = View::new(study, findings, conclusions);
    if matches!(study, Study::Luck) {
        return luck::charts(&view, conclusions, warnings);
    }
    let mut charts = requested::charts(&view, warnings);
    if !only_own {
        charts.extend(standard::charts(&view, &charts));
    } else if charts.is_empty() {
        warnings.push(
            "No chart was drawn: --own-charts gives only the [charts] of a file that is run."
                .into(),
        );
    }
    charts
}
