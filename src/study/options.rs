//! What a study is asked to cover, and how hard it should work.

use crate::scenario::{MOST_CASES, Mistake};

pub const DEFAULT_SEED: u64 = 1;
pub const MOST_GAMES: u64 = 1_000_000_000_000;

/// Which of the two engines work out the figures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Engine {
    /// Simulate, solve, and check each against the other.
    #[default]
    Both,
    /// Only roll the dice.
    Simulate,
    /// Solve, and simulate only what is too big to solve.
    Exact,
}

#[derive(Debug, Clone)]
pub struct Options {
    /// Empty for all.
    pub variants: Vec<String>,
    /// Empty for all.
    pub sides: Vec<String>,
    /// Measures, or patterns such as `stall.*`. Empty leaves the choice to the study.
    pub show: Vec<String>,
    pub against: Option<String>,
    pub engine: Engine,
    /// `None` for as many as make a fixed number of turns, or fewer if a turn is slow.
    pub games: Option<u64>,
    /// Whether even `games` gives way to a slow turn, as it does in the workbench's first look.
    pub may_play_fewer: bool,
    pub seed: u64,
    /// Whether `run` includes the file's saved sweeps.
    pub sweeps: bool,
    /// Whether play aids are made. They take time, and of `compare` only the JSON shows them.
    pub play_aids: bool,
    /// Whether advice may name a flag. The workbench has none.
    pub has_flags: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            variants: Vec::new(),
            sides: Vec::new(),
            show: Vec::new(),
            against: None,
            engine: Engine::Both,
            games: None,
            may_play_fewer: false,
            seed: DEFAULT_SEED,
            sweeps: true,
            play_aids: true,
            has_flags: true,
        }
    }
}

impl Options {
    /// The end of some advice, or nothing where there are no flags.
    pub fn with_flag(&self, flag: &str) -> String {
        if self.has_flags {
            format!(" with {flag}")
        } else {
            String::new()
        }
    }
}

pub(super) fn refuse_too_many(cases: u128) -> Result<(), Mistake> {
    if cases <= MOST_CASES as u128 {
        return Ok(());
    }
    let size = if cases == u128::MAX {
        "more than 10^38".into()
    } else {
        cases.to_string()
    };
    Err(Mistake::new(format!(
        "this asks for {size} cases, and the limit is {MOST_CASES}"
    ))
    .advise(
        "each cell of a grid is a case for each variant and side: vary fewer values, \
             use a step such as `0..50:10`, or choose fewer variants",
    ))
}
