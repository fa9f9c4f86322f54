//! The figures of a grid of settings.

use super::{CaseName, Figure, PathValue, each_once, grouped, same_name};
use crate::rules::{GameLength, Measure, Role};
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct SweepResult {
    /// `None` for a sweep from the command line.
    pub name: Option<String>,
    pub about: Option<String>,
    /// Empty where `tune` only chooses among variants.
    pub paths: Vec<VariedPath>,
    /// By variant, then side, then the values of the paths, the last changing fastest.
    pub cells: Vec<SweepCell>,
}

impl SweepResult {
    /// Each measure that any cell has, in the order shown.
    pub fn measures(&self) -> Vec<&Arc<Measure>> {
        let all = self.cells.iter().flat_map(|cell| &cell.measures);
        each_once(all.map(|(measure, _)| measure))
    }

    pub fn tracks(&self) -> Vec<Track<'_>> {
        let same_case = |a: &SweepCell, b: &SweepCell| a.variant == b.variant && a.side == b.side;
        let stretches = self.cells.chunk_by(same_case);
        stretches.map(|cells| Track { cells }).collect()
    }

    pub fn name_of(&self, cell: &SweepCell) -> CaseName {
        let value = |(path, &step): (&VariedPath, &usize)| PathValue {
            path: path.path.clone(),
            label: path.label.clone(),
            value: path.values[step].clone(),
        };
        CaseName {
            scenario: 0,
            variant: cell.variant,
            side: cell.side.clone(),
            setting: self.paths.iter().zip(&cell.at).map(value).collect(),
            turns: cell.turns,
        }
    }
}

#[derive(Debug, Clone)]
pub struct VariedPath {
    pub path: String,
    /// The parameter's own label.
    pub label: Option<String>,
    pub values: Vec<String>,
}

impl VariedPath {
    /// The values as numbers, if they all are.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.values.iter().map(|value| value.parse().ok()).collect()
    }

    /// Whether the values are rising numbers, and so lie along an axis.
    pub fn is_range(&self) -> bool {
        let is_rising = |numbers: Vec<i64>| numbers.is_sorted_by(|a, b| a < b);
        self.numbers().is_some_and(is_rising)
    }
}

#[derive(Debug, Clone, Default)]
pub struct SweepCell {
    /// An index into the scenario's variants.
    pub variant: usize,
    pub side: Option<String>,
    /// For each path, an index into its values.
    pub at: Vec<usize>,
    /// Whether each path has the value that this variant and side have anyway.
    pub is_unchanged: bool,
    pub turns: GameLength,
    /// The indexes of the zones that have no units.
    pub empty_zones: Vec<usize>,
    pub games: Option<u64>,
    /// The shown measures.
    pub measures: Vec<(Arc<Measure>, Figure)>,
}

impl SweepCell {
    /// The measure of this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<(&Arc<Measure>, Figure)> {
        let measures = || self.measures.iter();
        let as_written = measures().find(|(measure, _)| measure.name == name);
        let found = as_written.or_else(|| measures().find(|(m, _)| same_name(&m.name, name)));
        found.map(|(measure, figure)| (measure, *figure))
    }

    /// Whether one of its own measures is a built-in one of a zone with no units.
    pub fn lacks_units_for(&self, measure: &Measure) -> bool {
        let is_empty = |zone| self.empty_zones.contains(&zone);
        measure.is_built_in() && measure.zone.is_some_and(is_empty)
    }

    /// It has no value if this cell lacks the measure.
    pub fn figure(&self, measure: &Measure) -> Figure {
        match self.find(&measure.name) {
            Some((_, figure)) => figure,
            // A program has no row for a result that never comes up.
            None if measure.role == Role::Results => Figure::exact(0.0),
            None => Figure::default(),
        }
    }
}

/// The cells of one side under one variant. It is never empty.
#[derive(Debug, Clone, Copy)]
pub struct Track<'a> {
    pub cells: &'a [SweepCell],
}

impl<'a> Track<'a> {
    /// The tracks of each side.
    pub fn by_side(tracks: &[Self]) -> Vec<Vec<Self>> {
        grouped(tracks.iter().copied(), |a, b| a.side() == b.side())
    }

    pub fn variant(&self) -> usize {
        self.cells[0].variant
    }

    pub fn side(&self) -> &'a Option<String> {
        &self.cells[0].side
    }

    /// `None` where the cell failed a check.
    pub fn cell(&self, at: &[usize]) -> Option<&'a SweepCell> {
        let found = self.cells.binary_search_by(|cell| cell.at[..].cmp(at));
        found.ok().map(|index| &self.cells[index])
    }

    pub fn figure(&self, at: &[usize], measure: &Measure) -> Figure {
        let cell = self.cell(at);
        cell.map(|cell| cell.figure(measure)).unwrap_or_default()
    }
}
