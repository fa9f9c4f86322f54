//! Reckons how much work a turn is, by playing a few on dice of its own and counting the steps.
//!
//! The figure depends on the code alone, and so is the same on every machine.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rustc_hash::FxHashMap;

use crate::rules::code::{Access, Array, Carry, Code, Instruction, Op, Value};
use crate::rules::scalar::work_out;

/// Whole games are played until they make so many turns.
const ENOUGH_TURNS: u64 = 100;
/// Play stops here, even in the middle of a turn.
const MOST_STEPS: u64 = 4_000_000;

/// On average. A turn that is longer than [`MOST_STEPS`] counts as about that long.
pub fn steps_in_a_turn(code: &Code) -> u64 {
    let is_loop = |instruction: &Instruction| matches!(instruction, Instruction::Loop(_));
    if !code.turn.iter().any(is_loop) {
        return (code.turn.len() + code.state.len()) as u64;
    }
    // A constant is its own lower bound.
    let mut pilot = Pilot {
        code,
        values: code.nodes.iter().map(|node| node.bounds.low).collect(),
        arrays: FxHashMap::default(),
        moving: Vec::new(),
        dice: SplitMix64::seed_from_u64(0),
        turns: 0,
        steps: 0,
    };
    while pilot.turns < ENOUGH_TURNS && pilot.steps < MOST_STEPS {
        pilot.play_game();
    }
    pilot.steps / pilot.turns
}

/// It makes no checks and keeps no running values, since no loop or ending depends on those.
struct Pilot<'a> {
    code: &'a Code,
    values: Vec<i64>,
    /// Whether each lasts, and its cells.
    arrays: FxHashMap<usize, (bool, Vec<i64>)>,
    moving: Vec<i64>,
    dice: SplitMix64,
    turns: u64,
    steps: u64,
}

impl Pilot<'_> {
    fn read(&self, value: Value) -> i64 {
        self.values[value.index()]
    }

    fn play_game(&mut self) {
        let code = self.code;
        let clocks = (0..code.nodes.len()).filter(|&node| code.nodes[node].op == Op::Turn);
        let clocks: Vec<usize> = clocks.collect();
        self.arrays.clear();
        self.carry(&code.state, |carry| carry.first);
        for turn in 1..=code.turns {
            for &clock in &clocks {
                self.values[clock] = turn.into();
            }
            self.arrays.retain(|_, &mut (lasts, _)| lasts);
            self.turns += 1;
            self.run(&code.turn);
            let has_ended = code.ending.is_some_and(|it| self.read(it.ends) != 0);
            if has_ended || self.steps >= MOST_STEPS {
                return;
            }
            self.carry(&code.state, |carry| carry.next);
        }
    }

    /// All move at the same moment.
    fn carry(&mut self, carries: &[Carry], source: fn(&Carry) -> Value) {
        self.steps += carries.len() as u64;
        let numbers = (carries.iter()).map(|carry| self.values[source(carry).index()]);
        self.moving.extend(numbers);
        for (carry, number) in carries.iter().zip(self.moving.drain(..)) {
            self.values[carry.value.index()] = number;
        }
    }

    fn run(&mut self, instructions: &[Instruction]) {
        self.steps += instructions.len() as u64;
        for instruction in instructions {
            match instruction {
                &Instruction::Work(value) => self.values[value.index()] = self.work(value),
                Instruction::Loop(inner) => {
                    self.carry(&inner.carries, |carry| carry.first);
                    while self.read(inner.active) != 0 && self.steps < MOST_STEPS {
                        self.run(&inner.body);
                        self.carry(&inner.carries, |carry| carry.next);
                    }
                }
                Instruction::Check { .. } | Instruction::Note { .. } => {}
            }
        }
    }

    fn work(&mut self, value: Value) -> i64 {
        let (op, bounds) = (self.code.op(value), self.code.bounds(value));
        let number = match *op {
            Op::Roll { faces, .. } => {
                (self.dice.next_u64() % self.read(faces).max(1) as u64) as i64 + 1
            }
            Op::Array {
                ref array, access, ..
            } => self.access(array, access),
            _ => work_out(op, |operand| self.read(operand)).unwrap_or(0),
        };
        // Play goes on past a failed check, and must not overflow.
        number.max(bounds.low).min(bounds.high)
    }

    fn access(&mut self, array: &Array, access: Access) -> i64 {
        let read = |value: Value| self.values[value.index()];
        let fresh = || (array.lasts, array.start.clone());
        let (_, cells) = self.arrays.entry(array.id).or_insert_with(fresh);
        let length = cells.len() as i64;
        let place = |index| (read(index) - array.first).clamp(0, length - 1) as usize;
        match access {
            Access::Read { index } => cells[place(index)],
            Access::Write { index, value } => {
                std::mem::replace(&mut cells[place(index)], read(value))
            }
            Access::Draw { top, position } => {
                let drawn = (place(top) as i64 + read(position) - 1).rem_euclid(length);
                cells.swap(place(top), drawn as usize);
                cells[place(top)]
            }
        }
    }
}
