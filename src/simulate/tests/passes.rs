//! Random code, compiled by every pass, must give in each lane what its nodes give one by one.

use std::sync::Arc;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::writer::Writer;
use super::{levels, play};
use crate::progress::Pacer;
use crate::rules::code::{
    Access, Array, Binary, Bounds, Carry, Code, Instruction, Op, Per, Running, Value,
};
use crate::rules::scalar::work_out;
use crate::simulate::compile::compile;
use crate::simulate::machine::{Dice, Machine};
use crate::simulate::step::{Column, Formula, Fused, Input, Step, Test, Width};

const LIMITS: [i64; 7] = [1, 6, 40, 127, 128, 32_767, 1_000_000];

struct Inventor {
    to: Writer,
    chance: Xoshiro256PlusPlus,
    in_scope: Vec<Value>,
    counts: Vec<Value>,
    /// Some of the [`LIMITS`], so that some code is nearly all in bytes.
    limits: &'static [i64],
}

impl Inventor {
    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.chance.random_range(0..choices.len())]
    }

    fn number(&mut self) -> i64 {
        let (limit, edge) = (
            self.one_of(self.limits),
            self.one_of(&[0, 0, 1, -129, -128, 127, 128, -32_768, 32_767, 32_768]),
        );
        if self.chance.random_bool(0.3) {
            edge
        } else {
            self.chance.random_range(-limit..=limit)
        }
    }

    fn value(&mut self) -> Value {
        let reach = self.one_of(&[1, 3, usize::MAX]).min(self.in_scope.len());
        self.in_scope[self.in_scope.len() - self.chance.random_range(1..=reach)]
    }

    fn operand(&mut self) -> Value {
        let number = self.number();
        if self.chance.random_bool(0.4) {
            self.to.number(number)
        } else {
            self.value()
        }
    }

    fn yes_no(&mut self) -> Value {
        use Binary::*;
        match self.chance.random_range(0..7) {
            0 => {
                let (a, b, op) = (
                    self.yes_no(),
                    self.yes_no(),
                    self.one_of(&[Min, Min, Max, Multiply]),
                );
                self.to.binary(op, a, b)
            }
            1 => {
                let negated = self.yes_no();
                self.to.with(Equal, negated, 0)
            }
            2 => self.lookup(|me| me.chance.random_range(0..=1)),
            _ => {
                let (a, b, op) = (
                    self.operand(),
                    self.operand(),
                    self.one_of(&[Equal, NotEqual, Less, AtMost]),
                );
                self.to.binary(op, a, b)
            }
        }
    }

    fn lookup(&mut self, entry: fn(&mut Self) -> i64) -> Value {
        let entries: Vec<i64> = (0..self.one_of(&[1, 3, 4, 8, 9, 32, 33, 128, 129]))
            .map(|_| entry(self))
            .collect();
        let (index, first) = (self.value(), self.chance.random_range(-3..=3));
        self.to.lookup(index, first, &entries)
    }

    fn formula(&mut self) -> Value {
        use Binary::*;
        let (a, b, when) = (self.operand(), self.operand(), self.yes_no());
        match self.chance.random_range(0..8) {
            0 => self.to.select(when, a, b),
            1 => {
                let more = self.to.binary(Add, a, b);
                self.to.select(when, more, a)
            }
            2 | 3 => {
                let zero = self.to.number(0);
                let terms = [
                    when,
                    self.to.select(when, b, zero),
                    self.to.binary(Multiply, b, when),
                ];
                let (term, op) = (self.one_of(&terms), self.one_of(&[Add, Subtract]));
                self.to.binary(op, a, term)
            }
            4 => self.lookup(|me| me.chance.random_range(-300..300)),
            5 => when,
            _ => {
                let op = self.one_of(&[Add, Subtract, Multiply, Divide, Min, Max]);
                self.to.binary(op, a, b)
            }
        }
    }

    fn block(&mut self, depth: u32) {
        for _ in 0..self.chance.random_range(0..12) {
            if depth < 2 && self.chance.random_bool(0.1) {
                self.repeat(depth);
            } else if self.chance.random_bool(0.1) {
                self.sort_into_counts();
            } else if self.chance.random_bool(0.1) {
                self.nest_guards();
            } else {
                let (formula, limit) = (self.formula(), self.one_of(&self.limits[2..]));
                self.in_scope
                    .push(self.to.clamp(formula, -limit - 1, limit));
            }
        }
    }

    /// As `orders[where[d6]] += 1` does.
    fn sort_into_counts(&mut self) {
        let (guard, sorted) = (self.yes_no(), self.value());
        let sorted = self.to.clamp(sorted, 0, 20);
        let has_guard = self.chance.random_bool(0.5);
        let counts: Vec<Value> = (0..self.chance.random_range(2..=5))
            .map(|_| {
                let count = self.value();
                self.to.clamp(count, -100, 100)
            })
            .collect();
        for (number, count) in (0..).zip(counts) {
            let mut hit = self.to.with(Binary::Equal, sorted, number);
            if has_guard {
                hit = self.to.binary(Binary::Min, guard, hit);
            }
            let count = self.to.binary(Binary::Add, count, hit);
            self.in_scope.push(count);
            self.counts.push(count);
        }
    }

    /// As nested `if`s make, with tests that overlap.
    fn nest_guards(&mut self) {
        use Binary::*;
        let tested = [self.value(), self.value(), self.value()];
        let mut guards = vec![self.yes_no()];
        for _ in 0..self.chance.random_range(2..8) {
            let value = self.one_of(&tested);
            let Bounds { low, high } = self.to.0.bounds(value);
            let edge = self.one_of(&[low, high, (low + high) / 2, (low + high) / 2 + 1]);
            let (edge, other) = (self.to.number(edge), self.one_of(&tested));
            let other = self.one_of(&[edge, edge, other]);
            let (a, b) = self.one_of(&[(value, other), (other, value)]);
            let op = self.one_of(&[Equal, NotEqual, Less, AtMost]);
            let test = self.to.binary(op, a, b);
            let outer = self.one_of(&guards);
            let inner = self.one_of(&[test, test, test, guards[guards.len() - 1]]);
            guards.push(self.to.binary(Min, outer, inner));
        }
        self.in_scope.extend(&guards);
        self.counts.extend(guards);
    }

    /// From a deck whose numbers may fit a byte, or fit one once lowered, or not.
    fn draw(&mut self) -> Value {
        let low = self.one_of(&[-30_000, -140, 1, 100, 125, 30_000]);
        let high = low + self.one_of(&[7, 60, 255, 256]);
        let array = Arc::new(Array {
            id: 0,
            first: 0,
            start: vec![low, low + 1, (low + high) / 2, high - 1, high, high],
            bounds: Bounds { low, high },
            lasts: true,
        });
        let (after, position) = (self.to.number(0), self.to.die(6));
        let access = Access::Draw {
            top: after,
            position,
        };
        let op = Op::Array {
            array,
            after,
            access,
        };
        self.to.node(op, low, high)
    }

    fn carries(&mut self, first: fn(&mut Self) -> Value) -> Vec<Carry> {
        let mut carries = Vec::new();
        for _ in 0..self.chance.random_range(0..5) {
            let (first, limit) = (first(self), self.one_of(&self.limits[1..]));
            let first = match *self.to.0.op(first) {
                Op::Constant(number) => self.to.number(number.clamp(-limit - 1, limit)),
                _ => self.to.clamp(first, -limit - 1, limit),
            };
            carries.push(self.to.carry(first, -limit - 1, limit));
        }
        self.in_scope
            .extend(carries.iter().map(|carry| carry.value));
        carries
    }

    fn next_of(&mut self, carry: Carry) -> Value {
        let (next, bounds) = (self.operand(), self.to.0.bounds(carry.value));
        self.to.clamp(next, bounds.low, bounds.high)
    }

    fn repeat(&mut self, depth: u32) {
        let (passes, most) = (self.value(), self.one_of(&[1, 3]));
        let passes = self.to.clamp(passes, 0, most);
        let mut carries = self.carries(Self::operand);
        let (outside, mut to) = (
            self.in_scope.len(),
            std::mem::replace(&mut self.to, Writer::new(0)),
        );
        to.repeat(passes, Some(0), |to, active| {
            std::mem::swap(to, &mut self.to);
            self.block(depth + 1);
            for carry in &mut carries {
                let next = self.next_of(*carry);
                carry.next = self.to.select(active, next, carry.value);
            }
            std::mem::swap(to, &mut self.to);
            carries
        });
        self.to = to;
        self.in_scope.truncate(outside);
    }
}

/// Some code, and values to read from it, among which are all its rolls and draws.
fn invent(seed: u64) -> (Code, Vec<(Value, Per)>) {
    let mut me = Inventor {
        to: Writer::new(4),
        chance: Xoshiro256PlusPlus::seed_from_u64(seed),
        in_scope: vec![],
        counts: vec![],
        limits: &LIMITS[..[4, LIMITS.len()][seed as usize % 2]],
    };
    let mut read: Vec<Value> = [6, 2, 6, 150, 10_000].map(|faces| me.to.die(faces)).into();
    read.extend([me.to.roll(read[3]), me.draw()]);
    me.in_scope = [&[me.to.turn()], &read[..]].concat();
    let mut state = me.carries(|me| {
        let number = me.number();
        me.to.number(number)
    });
    me.block(0);
    me.block(0);
    for carry in &mut state {
        carry.next = me.next_of(*carry);
    }
    me.to.0.state = state;
    let rolls = read.len();
    read.extend([me.operand(), me.value(), me.value()]);
    read.extend(me.counts.iter().filter(|count| me.in_scope.contains(count)));
    let (summed, held) = (me.operand(), me.yes_no());
    let streak = me.to.running(Running::Streak, held);
    read.extend([
        me.to.running(Running::Peak, streak),
        me.to.running(Running::Total, summed),
    ]);
    let read = read.into_iter().enumerate().map(|(at, value)| {
        let is_once = at >= rolls && me.chance.random_bool(0.3);
        (value, if is_once { Per::Game } else { Per::Turn })
    });
    let read = read.collect();
    (me.to.0, read)
}

fn move_carries(carries: &[Carry], from: fn(&Carry) -> Value, known: &mut [i64]) {
    let moved: Vec<i64> = carries
        .iter()
        .map(|carry| known[from(carry).index()])
        .collect();
    for (carry, number) in carries.iter().zip(moved) {
        known[carry.value.index()] = number;
    }
}

/// Works out a block for one game, whose rolls are already known.
fn follow(code: &Code, block: &[Instruction], known: &mut [i64]) {
    for instruction in block {
        match instruction {
            Instruction::Work(value) => {
                let before = known[value.index()];
                known[value.index()] = match *code.op(*value) {
                    Op::Running(Running::Total, of) => before + known[of.index()],
                    Op::Running(Running::Streak, of) => (before + 1) * known[of.index()],
                    Op::Running(Running::Peak, of) => before.max(known[of.index()]),
                    ref op => work_out(op, |operand| known[operand.index()]).unwrap_or(before),
                };
            }
            Instruction::Loop(inner) => {
                move_carries(&inner.carries, |carry| carry.first, known);
                while known[inner.active.index()] == 1 {
                    follow(code, &inner.body, known);
                    move_carries(&inner.carries, |carry| carry.next, known);
                }
            }
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    })]

    #[test]
    fn every_lane_follows_the_code(
        seed: u64,
        games in 1..100_usize,
        level in prop::sample::select(levels()),
    ) {
        follows_the_code(seed, games, level)?;
    }
}

fn follows_the_code(
    seed: u64,
    games: usize,
    level: fearless_simd::Level,
) -> Result<(), TestCaseError> {
    let (code, read) = invent(seed);
    let pacer = Pacer::new(&|_| Ok(()));
    let plan = compile(&code, &read, &pacer).unwrap();
    let (mut machine, mut dice) = (Machine::new(&plan, level), Dice::new(seed, 0, 0));
    machine.start(games);
    let mut start: Vec<i64> = code
        .nodes
        .iter()
        .map(|node| {
            if let Op::Constant(number) = node.op {
                number
            } else {
                0
            }
        })
        .collect();
    move_carries(&code.state, |carry| carry.first, &mut start);
    let mut lanes = vec![start; games];
    for turn in 1..=code.turns {
        let end = machine.play_turn(&mut dice, &pacer).unwrap();
        for (game, known) in lanes.iter_mut().enumerate() {
            known[code
                .nodes
                .iter()
                .position(|node| node.op == Op::Turn)
                .unwrap()] = turn.into();
            let got: Vec<i64> = (0..read.len())
                .map(|index| end.view(index).lane(game))
                .collect();
            for (&(value, _), &got) in read.iter().zip(&got) {
                match code.op(value) {
                    Op::Roll { faces, .. } => {
                        prop_assert!((1..=known[faces.index()]).contains(&got))
                    }
                    Op::Array { array, .. } => prop_assert!(array.start.contains(&got)),
                    _ => continue,
                }
                known[value.index()] = got;
            }
            follow(&code, &code.turn, known);
            for (&(value, per), got) in read.iter().zip(got) {
                if per == Per::Turn || turn == code.turns {
                    prop_assert_eq!(got, known[value.index()], "{:?}", value);
                }
            }
            move_carries(&code.state, |carry| carry.next, known);
        }
    }
    Ok(())
}

#[test]
fn the_random_code_reaches_each_form_of_step() {
    let is_fused =
        |step: &Step, test: fn(&Fused) -> bool| matches!(step, Step::Fused(it) if test(it));
    let forms: [&dyn Fn(&Step) -> bool; 7] = [
        &|step| matches!(step, Step::Set(out, Formula::Choose { .. }) if out.is_byte()),
        &|step| matches!(step, Step::Set(out, Formula::LookupBytes { .. }) if out.is_byte()),
        &|step| matches!(step, Step::Set(to, Formula::Copy(Input::Column(from))) if to.width != from.width),
        &|step| matches!(step, Step::SetInTurn(..)),
        &|step| is_fused(step, |it| matches!(it, Fused::Streak { .. })),
        &|step| is_fused(step, |it| matches!(it, Fused::Ticks { guard: None, .. })),
        &|step| is_fused(step, |it| matches!(it, Fused::Ticks { guard: Some(_), .. })),
    ];
    let plans: Vec<_> = (0..300)
        .map(invent)
        .map(|(code, read)| compile(&code, &read, &Pacer::new(&|_| Ok(()))).unwrap())
        .collect();
    let reached = forms.map(|form| plans.iter().filter(|it| it.steps.iter().any(form)).count());
    assert!(reached.iter().all(|&plans| plans >= 5), "{reached:?}");
    let lowered = plans.iter().filter(|it| it.arrays[0].bounds.high == 127);
    assert!(lowered.count() >= 5);
}

#[test]
fn a_check_is_dropped_only_if_its_tests_cannot_all_hold() {
    let (ops, mut dropped) = ([Binary::Equal, Binary::NotEqual, Binary::Less], 0);
    let tests = ops.into_iter().flat_map(|op| [(op, 2), (op, 3), (op, 6)]);
    for (first, second) in tests
        .clone()
        .flat_map(|a| tests.clone().map(move |b| (a, b)))
    {
        let mut to = Writer::new(1);
        let (die, other) = (to.die(6), to.die(2));
        let mut failed = to.with(Binary::Equal, other, 1);
        for (op, number) in [first, second] {
            let test = to.with(op, die, number);
            failed = to.binary(Binary::Min, failed, test);
        }
        to.check(failed, 0);
        let holds = |face| {
            [first, second]
                .iter()
                .all(|(op, it)| op.apply(face, *it) == 1)
        };
        assert_eq!(play(&to.0, 500).is_err(), (1..=6).any(holds));
        let plan = compile(&to.0, &[], &Pacer::new(&|_| Ok(()))).unwrap();
        let is_check = |step: &Step| matches!(step, Step::Check { .. });
        dropped += usize::from(!plan.steps.iter().any(is_check));
    }
    assert!(dropped >= 10, "{dropped}");
}

#[test]
fn a_test_of_bytes_passes_the_same_bytes() {
    let edges = [
        i16::MIN,
        -300,
        -129,
        -128,
        -127,
        -1,
        0,
        5,
        127,
        128,
        256,
        i16::MAX,
    ];
    let bytes = || i16::from(i8::MIN)..=i8::MAX.into();
    for (low, end) in edges.iter().flat_map(|&low| edges.map(|end| (low, end))) {
        let test = Test {
            of: Column::new(0, Width::Byte),
            minus: None,
            low,
            length: end.wrapping_sub(low).cast_unsigned(),
        };
        let passing = |test: Test, bits: u16| -> Vec<i16> {
            let holds =
                |byte: &i16| byte.wrapping_sub(test.low).cast_unsigned() & bits < test.length;
            bytes().filter(holds).collect()
        };
        let wanted = passing(test, u16::MAX);
        match test.of_bytes() {
            Some(test) => assert_eq!(passing(test, 0xff), wanted),
            None => assert!([0, 256].contains(&wanted.len()), "{test:?}"),
        }
    }
}

#[test]
fn a_long_chain_of_guarded_sums_is_updated_in_place_with_a_step_each() {
    let mut to = Writer::new(1);
    let zero = to.number(0);
    let mut count = to.carry(zero, 0, 100);
    let roll = to.die(10_000);
    for face in 0..10_000 {
        let hit = to.with(Binary::Equal, roll, face);
        count.next = to.node(Op::Binary(Binary::Add, count.next, hit), 0, 100);
    }
    to.0.state.push(count);
    let plan = compile(&to.0, &[(count.next, Per::Turn)], &Pacer::new(&|_| Ok(()))).unwrap();
    assert_eq!((plan.columns, plan.steps.len()), ([0, 2, 0], 10_005));
    assert!(
        !plan
            .steps
            .iter()
            .any(|step| matches!(step, Step::Set(_, Formula::Copy(Input::Column(_)))))
    );
}
