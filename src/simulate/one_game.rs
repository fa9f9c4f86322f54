//! Plays a single game, and keeps what happened in each turn.

use fearless_simd::Level;

use super::compile;
use super::machine::{Dice, Machine, Stop};
use crate::progress::{Cancelled, Pacer, Poll};
use crate::rules::code::{Code, Fault, Per};

/// One turn of a single game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayedTurn {
    /// The notes whose `when` held, in order, each with its value.
    pub notes: Vec<(usize, i64)>,
    /// The `value` of each reading.
    pub readings: Vec<i64>,
    /// For each spread, whether this turn counts.
    pub counts: Vec<bool>,
}

/// Plays one game, up to its end or its first fault. A turn that fails has notes and no readings.
/// `poll` hears the turns as they are played, and can cancel.
pub fn play_one_game(
    code: &Code,
    seed: u64,
    stream: u64,
    poll: Poll,
) -> Result<(Vec<PlayedTurn>, Option<Fault>), Cancelled> {
    let pacer = Pacer::new(poll);
    let values = code.readings.iter().map(|reading| reading.value);
    let counts = code.spreads.iter().filter_map(|spread| spread.counts);
    let read: Vec<_> = values
        .chain(counts)
        .chain(code.ending.map(|ending| ending.ends))
        .map(|value| (value, Per::Turn))
        .collect();
    let plan = compile::compile(code, &read, &pacer)?;
    let mut machine = Machine::new(&plan, Level::new());
    let mut dice = Dice::new(seed, stream, 0);
    machine.start(1);
    let (mut turns, mut fault, mut has_ended) = (Vec::new(), None, false);
    while fault.is_none() && !has_ended && turns.len() < code.turns as usize {
        let mut readings = Vec::new();
        match machine.play_turn(&mut dice, &pacer) {
            Ok(end) => readings.extend((0..read.len()).map(|index| end.view(index).lane(0))),
            Err(Stop::Fault(found)) => fault = Some(found),
            Err(Stop::Cancelled) => return Err(Cancelled),
        }
        let notes = std::mem::take(&mut machine.notes);
        let mut others = readings
            .split_off(readings.len().min(code.readings.len()))
            .into_iter();
        let counts = code
            .spreads
            .iter()
            .map(|spread| spread.counts.is_none() || others.next() != Some(0));
        turns.push(PlayedTurn {
            notes,
            readings,
            counts: counts.collect(),
        });
        has_ended = others.next() == Some(1);
        pacer.count(1);
        pacer.tick_rows(read.len())?;
    }
    pacer.poll()?;
    let too_long = code
        .ending
        .and_then(|ending| ending.too_long)
        .filter(|_| !has_ended);
    Ok((
        turns,
        fault.or(too_long.map(|fault| Fault {
            turn: code.turns,
            fault,
        })),
    ))
}
