//! Code in, sampled figures out: plays columns of games side by side.

mod batches;
mod compile;
mod figures;
mod machine;
mod one_game;
mod questions;
mod sampled;
mod scalar;
mod step;
mod tally;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

pub use one_game::{PlayedTurn, play_one_game};
pub use sampled::{Sampled, SampledChances, SampledReading, Sampling};

use crate::rules::code::{Code, Fault};
use questions::Questions;

/// Plays the games on the current rayon pool. `progress` hears how many more have been played.
pub fn simulate(
    code: &Code,
    sampling: Sampling,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Sampled, Fault> {
    simulate_on(Level::new(), code, sampling, progress)
}

fn simulate_on(
    level: Level,
    code: &Code,
    sampling: Sampling,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Sampled, Fault> {
    let asked = &Questions::new(code, sampling.detail);
    let plan = &compile::compile(code, &asked.values());
    let (sums, histograms) = batches::Run {
        code,
        plan,
        asked,
        sampling,
        level,
    }
    .play(progress)?;
    Ok(figures::Tallies {
        asked,
        games: sampling.games,
        sums,
        histograms,
    }
    .figures(code))
}
