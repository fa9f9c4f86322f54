//! All the figures of one case.

use super::{CaseName, Figure, Fraction, Play, same_name};
use crate::rules::{Measure, Role};
use std::sync::Arc;

/// One side under one variant.
#[derive(Debug, Clone, Default)]
pub struct CaseResult {
    pub name: CaseName,
    /// Whether differences on this side are taken from this case.
    pub is_reference: bool,
    /// `None` if nothing was simulated.
    pub games: Option<u64>,
    pub zones: Vec<ZoneInfo>,
    pub measures: Vec<MeasureResult>,
    /// Likeliest first. Empty if it was not worked out.
    pub spread: Vec<SpreadRow>,
    pub play: Option<Play>,
}

impl CaseResult {
    /// The measure of this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<&MeasureResult> {
        let results = || self.measures.iter();
        let as_written = results().find(|result| result.measure.name == name);
        as_written.or_else(|| results().find(|result| same_name(&result.measure.name, name)))
    }

    /// A built-in measure of the whole side.
    pub fn of_side(&self, role: Role) -> Option<&MeasureResult> {
        let mut results = self.measures.iter();
        results.find(|result| result.measure.role == role && result.measure.zone.is_none())
    }

    /// The zone of one of this case's own measures.
    fn zone_of(&self, measure: &Measure) -> Option<&ZoneInfo> {
        self.zones.get(measure.zone?)
    }

    /// A zone with no units stalls in every turn, which says nothing of the rule.
    pub fn is_moot(&self, measure: &Measure) -> bool {
        matches!(measure.role, Role::Stall | Role::Drought)
            && self.zone_of(measure).is_some_and(|z| z.units == Some(0))
    }

    /// As [`Self::is_moot`], for any of some measures that may be another case's.
    pub fn has_moot(&self, measures: &[&Arc<Measure>]) -> bool {
        let mut own = measures
            .iter()
            .filter_map(|measure| self.find(&measure.name));
        own.any(|own| self.is_moot(&own.measure))
    }

    /// The figure to set beside another case's. It has no value if this case lacks the measure.
    pub fn figure(&self, measure: &Measure) -> Figure {
        match self.find(&measure.name) {
            Some(result) if !self.is_moot(&result.measure) => result.figure,
            // A program has no row for a result that never comes up in a zone that it has.
            None if measure.role == Role::Results && self.has_zone_of(measure) => {
                Figure::exact(0.0)
            }
            _ => Figure::default(),
        }
    }

    /// Whether this case has the zone of another case's measure, wherever it lies.
    fn has_zone_of(&self, measure: &Measure) -> bool {
        let zone = measure.zone_name.as_deref().unwrap_or_default();
        self.zones.iter().any(|own| same_name(&own.name, zone))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ZoneInfo {
    pub name: String,
    pub units: Option<u32>,
}

#[derive(Debug, Clone)]
pub struct MeasureResult {
    pub measure: Arc<Measure>,
    pub figure: Figure,
    /// Only the chance of a stall has one, where the dice of one turn settle it.
    pub fraction: Option<Fraction>,
    /// By rising value, then `other`.
    pub distribution: Vec<DistributionRow>,
    /// From turn 1, for a turn measure.
    pub by_turn: Vec<Figure>,
}

impl MeasureResult {
    /// The chance of any outcome that passes a test. It has no value without a distribution.
    pub fn chance_of(&self, is_counted: impl Fn(&Outcome) -> bool) -> Figure {
        let Some(any) = self.distribution.first() else {
            return Figure::default();
        };
        let rows = self.distribution.iter();
        let counted = rows.filter(|row| is_counted(&row.outcome));
        let chances: Vec<Figure> = counted.map(|row| row.chance).collect();
        if chances.len() == self.distribution.len() && !any.chance.is_simulated() {
            return Figure::exact(1.0);
        }
        Figure::sum(&chances, any.chance)
    }
}

#[derive(Debug, Clone)]
pub struct DistributionRow {
    pub outcome: Outcome,
    pub chance: Figure,
    /// From the exact chances where there are any. `None` for a word and for `other`.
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

impl Outcome {
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Word(_) | Self::Other => None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct SpreadRow {
    /// For each zone. `None` for `other`.
    pub orders: Option<Vec<i64>>,
    pub chance: Figure,
}
