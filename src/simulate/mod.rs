//! The simulator: estimates odds by playing many games side by side, one to a vector lane.
//!
//! 1. `questions` lists what has to be tallied.
//! 2. `compile` turns the code into a plan of `step`s, each over a whole column of games.
//! 3. `batches` shares the games among threads. Each plays them on a `machine`, and keeps a
//!    `tally`.
//! 4. `figures` turns the tallies into estimates.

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

use crate::progress::{Cancelled, Pacer, Poll};
use crate::rules::code::{Code, Fault};
use machine::Stop;
use questions::Questions;

/// Plays the games on the current rayon pool. The inner result is a fault if some game had one.
///
/// `poll` hears the turns as they are played, which come to the games times their length.
pub fn simulate(
    code: &Code,
    sampling: Sampling,
    poll: Poll,
) -> Result<Result<Sampled, Fault>, Cancelled> {
    match simulate_on(Level::new(), code, sampling, poll) {
        Ok(sampled) => Ok(Ok(sampled)),
        Err(Stop::Fault(fault)) => Ok(Err(fault)),
        Err(Stop::Cancelled) => Err(Cancelled),
    }
}

fn simulate_on(level: Level, code: &Code, sampling: Sampling, poll: Poll) -> Result<Sampled, Stop> {
    let pacer = Pacer::new(poll);
    pacer.poll()?;
    let asked = &Questions::new(code, sampling.detail);
    let plan = &compile::compile(code, &asked.values(), &pacer)?;
    let run = batches::Run {
        code,
        plan,
        asked,
        sampling,
        level,
        poll,
    };
    let (sums, histograms) = run.play()?;
    let tallies = figures::Tallies {
        asked,
        games: sampling.games,
        sums,
        histograms,
    };
    Ok(tallies.figures(code, &pacer)?)
}
