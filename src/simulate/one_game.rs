//! Plays a single game, and keeps what happened in each turn.

use fearless_simd::Level;

use super::compile;
use super::machine::{Dice, Machine, Stop};
use crate::progress::{Cancelled, Pacer, Poll};
use crate::rules::code::{Code, Fault, Value};

/// One turn of a single game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayedTurn {
    /// The notes whose `when` held, in order, each with its value.
    pub notes: Vec<(usize, i64)>,
    /// The `value` of each reading.
    pub readings: Vec<i64>,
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
    let read: Vec<Value> = code.readings.iter().map(|reading| reading.value).collect();
    let plan = compile::compile(code, &read, &pacer)?;
    let mut machine = Machine::new(&plan, Level::new());
    let mut dice = Dice::new(seed, stream, 0);
    machine.start(1);
    let (mut turns, mut fault) = (Vec::new(), None);
    while fault.is_none() && turns.len() < code.turns as usize {
        let mut readings = Vec::new();
        match machine.play_turn(&mut dice, &pacer) {
            Ok(end) => readings.extend((0..read.len()).map(|index| end.view(index).lane(0))),
            Err(Stop::Fault(found)) => fault = Some(found),
            Err(Stop::Cancelled) => return Err(Cancelled),
        }
        let notes = std::mem::take(&mut machine.notes);
        turns.push(PlayedTurn { notes, readings });
        pacer.count(1);
        pacer.tick_rows(read.len())?;
    }
    pacer.poll()?;
    Ok((turns, fault))
}
