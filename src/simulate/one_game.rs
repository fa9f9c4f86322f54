//! Plays a single game, and keeps what happened in each turn.

use fearless_simd::Level;

use super::compile;
use super::machine::{Dice, Machine};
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
