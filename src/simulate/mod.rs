//! Code in, sampled figures out: plays columns of games side by side.

use crate::rules::code::{Code, Fault};
use crate::stats::Estimate;

#[derive(Debug, Clone, Copy)]
pub struct Sampling {
    pub games: u64,
    pub seed: u64,
    /// Tells this case's dice from those of every other case with the same seed.
    pub stream: u64,
    /// Whether distributions and by-turn figures are wanted, as well as means.
    pub detail: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sampled {
    pub games: u64,
    /// One for each of the code's readings.
    pub readings: Vec<SampledReading>,
    pub spread: SampledChances<Vec<i64>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SampledReading {
    /// Empty for a share of nothing.
    pub mean: Option<Estimate>,
    pub distribution: SampledChances<i64>,
    /// The mean in each turn, for a turn measure.
    pub by_turn: Vec<Option<Estimate>>,
}

/// The chance of each outcome that was seen.
#[derive(Debug, Clone, PartialEq)]
pub struct SampledChances<Outcome> {
    /// By rising outcome; the 10,000 likeliest at most. Empty if not asked for.
    pub rows: Vec<(Outcome, Estimate)>,
    /// All the outcomes that `rows` leaves out, together.
    pub other: Option<Estimate>,
    /// The figure for an outcome that was never seen.
    pub unseen: Estimate,
}

/// Plays the games on the current rayon pool. `progress` hears how many more have been played.
pub fn simulate(_code: &Code, _sampling: Sampling, _progress: &(dyn Fn(u64) + Sync)) -> Result<Sampled, Fault> {
    todo!()
}

/// One turn of a single game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayedTurn {
    /// The notes whose `when` held, in order, each with its value.
    pub notes: Vec<(usize, i64)>,
    /// The `value` of each reading.
    pub readings: Vec<i64>,
}

/// Plays one game, up to its end or its first fault. A turn that fails has notes and no readings.
pub fn play_one_game(_code: &Code, _seed: u64, _stream: u64) -> (Vec<PlayedTurn>, Option<Fault>) {
    todo!()
}
