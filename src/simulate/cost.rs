//! Reckons how much work a turn is, by playing a few on dice of its own and counting the steps.
//!
//! Games that are played side by side wait for the longest loop among them, unless it uses an array.
//! So each turn is reckoned at the longest that it was in any game.
//!
//! The figure depends on the code alone, and so is the same on every machine.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rustc_hash::FxHashMap;

use crate::rules::code::{Access, Array, Carry, Code, Instruction, Op, Value};
use crate::rules::scalar::work_out;

/// Whole games are played until they make so many turns.
const ENOUGH_TURNS: u64 = 100;
/// While one of the rule's loops has been entered fewer times than this, play goes on to so many.
const ENOUGH_ENTRIES: u32 = 30;
const MOST_TURNS: u64 = 10_000;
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
        by_turn: Vec::new(),
        entries: FxHashMap::default(),
    };
    while !pilot.has_seen_enough() {
        pilot.play_game();
    }
    let has_arrays = (code.nodes.iter()).any(|node| matches!(node.op, Op::Array { .. }));
    let waiting = pilot.by_turn.iter().map(|(games, longest)| games * longest);
    (if has_arrays {
        pilot.steps
    } else {
        waiting.sum()
    }) / pilot.turns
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
    /// How many games played each turn, and the most steps that one took.
    by_turn: Vec<(u64, u64)>,
    /// For each loop that the rule wrote, by its `active`.
    entries: FxHashMap<Value, u32>,
}

impl Pilot<'_> {
    fn read(&self, value: Value) -> i64 {
        self.values[value.index()]
    }

    fn has_seen_enough(&self) -> bool {
        let has_a_rare_loop = self.entries.values().any(|&times| times < ENOUGH_ENTRIES);
        let wanted = if has_a_rare_loop {
            MOST_TURNS
        } else {
            ENOUGH_TURNS
        };
        self.turns >= wanted || self.steps >= MOST_STEPS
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
            let before = self.steps;
            self.run(&code.turn);
            self.by_turn
                .resize(self.by_turn.len().max(turn as usize), (0, 0));
            let (games, longest) = &mut self.by_turn[turn as usize - 1];
            (*games, *longest) = (*games + 1, (*longest).max(self.steps - before));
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
                    if inner.too_long.is_some() {
                        let is_entered = self.read(inner.active) != 0;
                        *self.entries.entry(inner.active).or_default() += u32::from(is_entered);
                    }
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
