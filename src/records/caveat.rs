//! What a study left out or could not do.

use super::{CaseName, Figure, Unsolved, VariedPath};
use crate::rules::{GameLength, Measure};

#[derive(Debug, Clone)]
pub enum Caveat {
    Unsolved(Within, Unsolved),
    /// Cells of a sweep that fail a sentence of `[checks]`.
    Skipped {
        sweep: Option<String>,
        check: String,
        cells: Vec<CaseName>,
    },
    /// Cells of a sweep whose best play is too big to work out.
    PlayTooBig {
        sweep: Option<String>,
        cells: Vec<CaseName>,
    },
    /// Cells of a sweep that have no best play to find.
    NoBestPlay {
        sweep: Option<String>,
        /// The message with which one of them alone would be refused.
        reason: String,
        cells: Vec<CaseName>,
    },
    /// Variants or sides whose own value for a path gives way to those of a sweep.
    Overridden {
        sweep: Option<String>,
        path: VariedPath,
        /// Indexes into the scenario's variants.
        variants: Vec<usize>,
        /// Whether the sides differ in it.
        sides: bool,
    },
    /// Measures that only some of the compared scenarios have.
    NotShared(Vec<Measure>),
    /// Measures to which the compared scenarios give one name and different questions.
    DefinedDifferently(Vec<Measure>),
    /// `at_random` or `control` is reported for cases that have different goals.
    GoalsDiffer,
    LengthsDiffer(CaseName, CaseName),
    /// The simulation cannot rank the spreads of this case.
    NoSpreadStandsOut(CaseName, Unranked),
    /// A chart of the file's needs what this run leaves out.
    ChartLeftOut(String),
    /// The scenario of `--like` has no distribution of these.
    NotInModel {
        model: String,
        measures: Vec<Measure>,
    },
    /// The scenario of `--like` was too big to solve.
    ModelSimulated(String),
    ModelLengthDiffers {
        model: String,
        ours: GameLength,
        theirs: GameLength,
    },
    /// The cases in which many games reach `turns` with nothing ending them. The worst is first.
    OutOfTurns(Vec<(CaseName, Figure)>),
    /// The sides that stall in some turns only because they never act. The worst is first.
    Idle(Vec<(CaseName, Figure)>),
    /// The cases, or the cells of a sweep, whose turns are too slow for the usual number of games.
    FewGames {
        sweep: Option<String>,
        /// The one with the fewest is first.
        cases: Vec<(CaseName, FewGames)>,
    },
    /// The same, for the scenario of `--like`.
    ModelHasFewGames(String, FewGames),
}

impl Caveat {
    /// `None` if there are no cases.
    pub fn of_few_games(sweep: Option<&str>, mut cases: Vec<(CaseName, FewGames)>) -> Option<Self> {
        cases.sort_by_key(|&(_, few)| few);
        let sweep = sweep.map(String::from);
        (!cases.is_empty()).then_some(Self::FewGames { sweep, cases })
    }
}

/// A simulation that was cut down, because a turn takes so much work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FewGames {
    pub played: u64,
    pub usual: u64,
}

/// Why a simulation cannot rank some outcomes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unranked {
    /// None was seen often enough.
    TooSeldom,
    /// Some were, and no two clearly differ.
    TooClose,
}

/// Where some figures lie.
#[derive(Debug, Clone)]
pub enum Within {
    /// An index into the scenarios.
    Scenario(usize),
    /// The name is `None` for a sweep from the command line.
    Sweep(Option<String>),
}
