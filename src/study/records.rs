//! What a study found, as plain records. Every exporter reads these and nothing else.

use super::subject::same_name;
use crate::rules::Measure;
use crate::stats::Estimate;

/// The results of `run`, `compare`, `sweep` or `tune`.
#[derive(Debug, Clone)]
pub struct Findings {
    /// One, except in a comparison of several.
    pub scenarios: Vec<ScenarioAsRun>,
    pub seed: u64,
    /// By scenario, then variant, then side. Empty for `sweep` and `tune`.
    pub cases: Vec<CaseResult>,
    pub differences: Vec<Difference>,
    pub sweeps: Vec<SweepResult>,
    /// The measures that `--show` named, in its order; empty if it named none.
    pub shown: Vec<String>,
    /// The answer of `compare`, `sweep` or `tune`, in plain sentences.
    pub answer: Vec<String>,
    /// What the reader should know, a line each: a measure too big to solve, a cell skipped.
    pub caveats: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct ScenarioAsRun {
    /// The file's stem, or the built-in name: the `scenario` column.
    pub name: String,
    pub title: String,
    pub about: Option<String>,
    /// A scenario file that gives these results, with each `--set` and `--measure` in it.
    pub text: String,
    pub charts: Vec<crate::scenario::ChartRequest>,
}

/// One side under one variant.
#[derive(Debug, Clone)]
pub struct CaseResult {
    pub scenario: String,
    pub variant: String,
    pub about: Option<String>,
    pub side: Option<String>,
    /// Whether differences on this side are taken from this case.
    pub is_yardstick: bool,
    pub turns: u32,
    /// Empty if nothing was simulated.
    pub games: Option<u64>,
    pub zones: Vec<ZoneInfo>,
    pub measures: Vec<MeasureResult>,
    /// Likeliest first. Empty if it was not worked out.
    pub spread: Vec<SpreadRow>,
}

impl CaseResult {
    /// The measure of this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<&MeasureResult> {
        let as_written = self
            .measures
            .iter()
            .find(|result| result.measure.name == name);
        as_written.or_else(|| {
            self.measures
                .iter()
                .find(|result| same_name(&result.measure.name, name))
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ZoneInfo {
    pub name: String,
    pub units: Option<u32>,
}

/// A mean or a chance, from either engine or both. Both are empty for a word, or a share of nothing.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Figure {
    pub simulated: Option<Estimate>,
    pub exact: Option<f64>,
}

impl Figure {
    /// The exact figure where there is one.
    pub fn value(&self) -> Option<f64> {
        self.exact.or(self.simulated.map(|estimate| estimate.value))
    }

    /// Where the truth lies: the exact figure twice, or else the 95% interval.
    pub fn range(&self) -> Option<(f64, f64)> {
        self.exact
            .map(|exact| (exact, exact))
            .or(self.simulated.map(|estimate| (estimate.low, estimate.high)))
    }
}

#[derive(Debug, Clone)]
pub struct MeasureResult {
    pub measure: Measure,
    pub figure: Figure,
    /// By rising value, then `other`.
    pub distribution: Vec<DistributionRow>,
    /// From turn 1, for a turn measure.
    pub by_turn: Vec<Figure>,
    /// Whether the by-turn figures differ by more than rounding or sampling error.
    pub changes_by_turn: bool,
    /// Whether the published figure is the true one, rounded or cut to its digits.
    pub published_is_right: Option<bool>,
}

#[derive(Debug, Clone)]
pub struct DistributionRow {
    pub outcome: Outcome,
    pub chance: Figure,
    /// From the exact chances where there are any. Empty for a word and for `other`.
    pub at_least: Option<f64>,
    pub at_most: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// A yes/no is 1 or 0.
    Number(i64),
    Word(String),
    /// Everything past the 10,000 likeliest.
    Other,
}

#[derive(Debug, Clone)]
pub struct SpreadRow {
    /// For each zone; empty for `other`.
    pub orders: Option<Vec<i64>>,
    pub chance: Figure,
}

/// A measure of one case, less the same measure of its yardstick.
#[derive(Debug, Clone)]
pub struct Difference {
    /// Places in [`Findings::cases`].
    pub case: usize,
    pub against: usize,
    pub measure: String,
    pub value: f64,
    pub difference: f64,
    /// Empty where both figures are exact.
    pub interval: Option<(f64, f64)>,
}

#[derive(Debug, Clone)]
pub struct SweepResult {
    /// Empty for a sweep from the command line.
    pub name: Option<String>,
    pub about: Option<String>,
    pub paths: Vec<VariedPath>,
    /// By variant, then side, then the values of the paths, the last changing fastest.
    pub cells: Vec<SweepCell>,
    /// For `tune`, a place among the cells for the setting that ranks first.
    pub winner: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct VariedPath {
    pub path: String,
    pub values: Vec<String>,
    /// The place among `values` of what the baseline has.
    pub unchanged: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct SweepCell {
    pub variant: String,
    pub side: Option<String>,
    /// For each path, a place among its values.
    pub at: Vec<usize>,
    pub games: Option<u64>,
    /// The shown measures.
    pub measures: Vec<(std::sync::Arc<Measure>, Figure)>,
}

impl SweepCell {
    /// The measure of this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<(&Measure, Figure)> {
        let found = self
            .measures
            .iter()
            .find(|(measure, _)| same_name(&measure.name, name));
        found.map(|(measure, figure)| (&**measure, *figure))
    }
}
