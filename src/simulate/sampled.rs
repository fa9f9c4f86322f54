//! What a simulation is asked for, and its results.

use crate::stats::Estimate;

#[derive(Debug, Clone, Copy)]
pub struct Sampling {
    /// At least 1.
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
    /// One for each of the code's spreads. Empty without detail.
    pub spreads: Vec<SampledChances<Vec<i64>>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SampledReading {
    /// `None` for a share of nothing, or where nothing counted.
    pub mean: Option<Estimate>,
    pub distribution: SampledChances<i64>,
    /// The mean in each turn, for a turn measure.
    pub by_turn: Vec<Option<Estimate>>,
    /// How many independent games the mean is surely worth, and then each turn's.
    pub worth: Vec<u64>,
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
    /// How many independent games the chances are surely worth.
    pub worth: u64,
    /// How many batches the rows' standard errors are judged from, where that is not from the games.
    pub batches: Option<u64>,
}
