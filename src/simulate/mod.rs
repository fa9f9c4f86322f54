//! Code in, sampled figures out: plays columns of games side by side.

mod batches;
mod compile;
mod figures;
mod machine;
mod questions;
mod step;
mod tally;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use crate::rules::code::{Code, Fault, Op, Value};
use crate::stats::Estimate;
use machine::{Dice, Machine};
use questions::Questions;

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

/// One turn of a single game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayedTurn {
    /// The notes whose `when` held, in order, each with its value.
    pub notes: Vec<(usize, i64)>,
    /// The `value` of each reading.
    pub readings: Vec<i64>,
}

/// Plays one game, up to its end or its first fault. A turn that fails has notes and no readings.
pub fn play_one_game(code: &Code, seed: u64, stream: u64) -> (Vec<PlayedTurn>, Option<Fault>) {
    let read: Vec<Value> = code.readings.iter().map(|reading| reading.value).collect();
    let plan = compile::compile(code, &read);
    let (mut machine, mut dice) = (
        Machine::new(&plan, Level::new()),
        Dice::new(seed, stream, 0),
    );
    machine.start(1);
    let mut turns = Vec::new();
    for _ in 0..code.turns {
        let played = machine.play_turn(&mut dice).map(|end| {
            (0..read.len())
                .map(|index| end.view(index).lane(0))
                .collect()
        });
        let fault = played.as_ref().err().copied();
        turns.push(PlayedTurn {
            notes: std::mem::take(&mut machine.notes),
            readings: played.unwrap_or_default(),
        });
        if fault.is_some() {
            return (turns, fault);
        }
    }
    (turns, None)
}

/// The result of an operation that its operands alone settle.
fn work_out(op: &Op, read: impl Fn(Value) -> i64) -> Option<i64> {
    match *op {
        Op::Constant(number) => Some(number),
        Op::Binary(op, a, b) => Some(op.apply(read(a), read(b))),
        Op::Select {
            when,
            then,
            otherwise,
        } => Some(read(if read(when) != 0 { then } else { otherwise })),
        Op::Lookup {
            index,
            first,
            ref entries,
        } => Some(entry_at(entries, first, read(index))),
        Op::Turn | Op::Carried | Op::Roll { .. } | Op::Running(..) => None,
    }
}

fn entry_at(entries: &[i64], first: i64, index: i64) -> i64 {
    entries[index
        .saturating_sub(first)
        .clamp(0, entries.len() as i64 - 1) as usize]
}
