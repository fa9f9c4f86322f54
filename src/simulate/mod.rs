//! The simulator: estimates odds by playing many games side by side, one to a vector lane.
//!
//! 1. `questions` lists what has to be tallied, and `settled` finds what follows from the rest.
//! 2. `compile` turns the code into a plan of `step`s, each over a whole column of games.
//! 3. `batches` shares the games among threads. Each plays them on a `machine`, and keeps a
//!    `tally`.
//! 4. `figures` turns the tallies into estimates.

mod batches;
mod compile;
mod cost;
mod figures;
mod machine;
mod one_game;
mod questions;
mod remembering;
mod sampled;
mod settled;
mod step;
mod tally;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

pub use cost::steps_in_a_turn;
pub use one_game::{PlayedTurn, play_one_game};
pub use sampled::{Sampled, SampledChances, SampledReading, Sampling};

use crate::progress::{Cancelled, Pacer, Poll};
use crate::rules::code::{Code, Fault};
use machine::Stop;
use questions::Questions;

/// Plays the games on the current rayon pool. The inner result is a fault if some game had one.
///
/// `poll` hears the turns as they are played.
pub fn simulate(
    code: &Code,
    sampling: Sampling,
    poll: Poll,
) -> Result<Result<Sampled, Fault>, Cancelled> {
    unless_cancelled(simulate_on(Level::new(), code, sampling, poll))
}

/// About how many turns a game has. Where games can end, a few are played to find out.
pub fn usual_length(code: &Code, poll: Poll) -> Result<Result<u32, Fault>, Cancelled> {
    unless_cancelled(pilot(Level::new(), code, poll))
}

fn unless_cancelled<T>(result: Result<T, Stop>) -> Result<Result<T, Fault>, Cancelled> {
    match result {
        Ok(done) => Ok(Ok(done)),
        Err(Stop::Fault(fault)) => Ok(Err(fault)),
        Err(Stop::Cancelled) => Err(Cancelled),
    }
}

/// Its dice are its own, so the figure depends only on the rule. A rule that never ends fails here.
fn pilot(level: Level, code: &Code, poll: Poll) -> Result<u32, Stop> {
    const GAMES: u64 = 256;
    if code.ending.is_none() {
        return Ok(code.turns);
    }
    let bare = Code {
        readings: Vec::new(),
        spreads: Vec::new(),
        ..code.clone()
    };
    let asked = &Questions::new(&bare, false);
    let uncounted: Poll = &|_| poll(0);
    let run = batches::Run {
        usual_length: 1,
        plan: &compile::compile(&asked.code, &asked.read(), &Pacer::new(uncounted))?,
        asked,
        sampling: Sampling {
            games: GAMES,
            seed: 0,
            stream: 0,
            detail: false,
        },
        level,
        poll: uncounted,
    };
    Ok(run.turns_of_one_batch()?.div_ceil(GAMES) as u32)
}

fn simulate_on(level: Level, code: &Code, sampling: Sampling, poll: Poll) -> Result<Sampled, Stop> {
    let pacer = Pacer::new(poll);
    pacer.poll()?;
    let asked = &Questions::new(code, sampling.detail);
    let plan = &compile::compile(&asked.code, &asked.read(), &pacer)?;
    let run = batches::Run {
        usual_length: pilot(level, code, poll)?,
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
