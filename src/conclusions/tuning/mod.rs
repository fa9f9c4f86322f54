//! How well each setting of a grid meets some wishes, and why the winner wins.
//!
//! A setting is a variant with one value for each path. A wish must hold on each of its sides, and
//! for each measure of a pattern such as `stall.*`, so the worst of them is the one that is judged.

mod judge;
mod winner;

pub use judge::Judge;
pub use winner::{Reason, Winner};

use super::Fact;
use crate::records::{CaseResult, Figure, ScenarioAsRun, SweepResult};
use crate::rules::Measure;
use crate::wish::Want;
use std::sync::Arc;

/// A wish whose names have been looked up.
#[derive(Debug, Clone)]
pub struct Goal {
    /// As written.
    pub text: String,
    pub topic: Topic,
    /// If there is one, the wish is about how far the topic lies above it.
    pub relative: Option<Relative>,
    pub want: Want,
}

#[derive(Debug, Clone)]
pub enum Topic {
    /// Never empty.
    Measures(Vec<Arc<Measure>>),
    /// An index into the varied paths.
    Path(usize),
}

#[derive(Debug, Clone)]
pub enum Relative {
    /// The same measure in the baseline, with no path varied.
    Baseline,
    /// Another measure of the same case.
    Measure(Arc<Measure>),
}

impl Goal {
    pub fn is_limit(&self) -> bool {
        matches!(self.want, Want::Within { .. })
    }

    /// Every measure that it reads.
    pub fn measures(&self) -> Vec<&Arc<Measure>> {
        let mut measures = match &self.topic {
            Topic::Measures(measures) => measures.iter().collect(),
            Topic::Path(_) => Vec::new(),
        };
        if let Some(Relative::Measure(other)) = &self.relative {
            measures.push(other);
        }
        measures
    }
}

/// The settings of a grid, ranked. The grid is the findings' one sweep.
#[derive(Debug, Clone)]
pub struct Tuning {
    /// In the order in which they count.
    pub goals: Vec<Goal>,
    /// Best first, and never empty.
    pub settings: Vec<Setting>,
    /// A cell for each side. It has none unless a wish names the baseline.
    pub baseline: SweepResult,
    /// The scenario that `--like` names, and its baseline on each of its sides.
    pub model: Option<(ScenarioAsRun, Vec<CaseResult>)>,
}

/// A setting before it is judged.
#[derive(Debug, Clone)]
pub struct Entry {
    /// Indexes into the sweep, one for each side.
    pub cells: Vec<usize>,
    /// Indexes of the varied paths that its variant has.
    pub paths: Vec<usize>,
    /// How many things it changes in the rule. A variant counts as one.
    pub changes: usize,
    /// How far its numbers lie from those in the file, added up.
    pub movement: i64,
    /// Whether its figures come from a second simulation, on fresh dice.
    pub run_again: bool,
}

#[derive(Debug, Clone)]
pub struct Setting {
    pub entry: Entry,
    pub met: Met,
    pub misses: Vec<Miss>,
    /// How badly it does by the first aim, if there is one.
    first_aim: Figure,
    pub merit: Merit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Met {
    Yes,
    /// The true figure could lie on either side of a limit.
    Unclear(Doubt),
    No,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// More games would settle it.
    Sampling,
    /// Longer games would settle it.
    CutOff,
}

/// A limit that a setting misses, or may miss.
#[derive(Debug, Clone)]
pub struct Miss {
    /// An index into the goals.
    pub goal: usize,
    /// `None` for a limit on a varied path.
    pub fact: Option<Fact>,
    /// Of the measure or path.
    pub value: Option<f64>,
    /// How far outside the limit the figure is. `None` if there is no figure.
    pub by: Option<f64>,
    pub met: Met,
}

/// Less is better, field by field.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    limits_missed: usize,
    shortfall: i64,
    /// The limits that are kept only by a wait that is cut off.
    limits_in_doubt: usize,
    aims: Vec<i64>,
    changes: usize,
    movement: i64,
}

impl Merit {
    fn by_limits(&self) -> (usize, i64, usize) {
        (self.limits_missed, self.shortfall, self.limits_in_doubt)
    }
}
