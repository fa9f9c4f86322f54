//! Lowers throws as pools: how many dice reach each face, with no single die. Only the solver takes
//! these.
//!
//! Ordinary code rolls die by die, so the solver must keep apart every set of faces that a throw can
//! show. The ordinary lowering reckons how many those are, and where they are many the rule is
//! lowered again. What is read of a pool is then a sum or a maximum with a term for each face, which
//! the solver can take in any order.

use std::collections::BTreeMap;

use super::Lowering;
use super::arrays::Wanted;
use super::builder::{NO, YES};
use super::dice::Handful;
use crate::rules::check::{LookUpRows, TableId};
use crate::rules::code::{Binary, Bounds, Op, Value};
use crate::rules::limits::MOST_FACES;

/// Throws that can fall in no more ways than this are solved sooner than they are lowered again.
const FEW_WAYS: f64 = 500.0;
/// A throw that can fall in more ways than this is surely better off as a pool.
const MANY_WAYS: f64 = 5_000.0;
/// What a second lowering costs, and what one more roll in the solver does, in rows of its table.
const ROWS_PER_LOWERING: f64 = 2_000.0;
const ROWS_PER_ROLL: f64 = 50.0;
/// About how many rounds of exploding dice the solver follows.
const USUAL_ROUNDS: f64 = 10.0;

/// Whether this lowering makes pools, and whether another should.
pub struct Pools {
    pub are_made: bool,
    wanted: Wanted,
    /// How many sets of faces the throws so far can show between them.
    ways: f64,
    pub would_pay: bool,
    pub has_large: bool,
}

impl Pools {
    pub fn new(are_made: bool, wanted: Wanted) -> Self {
        Self {
            are_made,
            wanted,
            ways: 1.0,
            would_pay: false,
            has_large: false,
        }
    }

    /// Notes a place that could have a pool, and tells whether it gets one now.
    fn offer(&mut self, pays: bool) -> bool {
        let is_wanted = pays || self.wanted != Wanted::ThoseThatPay;
        self.would_pay |= is_wanted;
        is_wanted && self.are_made
    }
}

/// How many sets of faces so many dice can show.
fn multisets(dice: i64, faces: i64) -> f64 {
    let each = (1..=dice).map(|die| (faces + die - 1) as f64 / die as f64);
    each.product()
}

impl Lowering<'_> {
    /// Whether the best `kept` of some fresh dice are read from a pool, or sorted as they fall.
    pub(super) fn keeps_from_pool(&mut self, dice: &Handful, kept: i64) -> bool {
        let (count, faces) = (self.code.bounds(dice.count).high, self.faces(dice).len());
        let sets = multisets(kept.min(count), faces as i64);
        let [count, faces, kept] = [count as f64, faces as f64, kept.min(count) as f64];
        // Each die splits the sets of kept dice. Each face splits the numbers of dice that are left,
        // and once those are all kept, their sums too.
        let by_die = count * (faces * sets / 2.0 + ROWS_PER_ROLL);
        let by_face = faces * (count * count / 2.0 + kept.powi(3) * faces / 6.0 + ROWS_PER_ROLL);
        self.pools.has_large |= sets > MANY_WAYS;
        let rounds = if dice.explodes { USUAL_ROUNDS } else { 1.0 };
        self.pools
            .offer(rounds * (by_die - by_face) > ROWS_PER_LOWERING)
    }

    /// How many of the dice show each face. `None` if they are to be rolled one by one.
    pub(super) fn pool(&mut self, dice: &Handful, faces: &[i64]) -> Option<BTreeMap<i64, Value>> {
        let (most, sides) = (
            self.code.bounds(dice.count).high,
            self.code.bounds(dice.sides).high,
        );
        // A face that is past the limit on numbers is an error only if some die shows it.
        let is_allowed = faces.iter().all(|face| face.abs() <= self.number_limit);
        if most == 0 || self.guard == NO || !(2..=MOST_FACES).contains(&sides) || !is_allowed {
            return None;
        }
        let sets = multisets(most, faces.len() as i64);
        self.pools.ways *= sets;
        self.pools.has_large |= sets > MANY_WAYS;
        // Small throws become pools too, since they may be read beside a large one.
        if !self
            .pools
            .offer(self.pools.are_made || self.pools.ways > FEW_WAYS)
        {
            return None;
        }
        self.effort += faces.len();
        let ways: Vec<Value> = (faces.iter().skip(1))
            .map(|&face| self.ways_to_reach(dice, face))
            .collect();
        let die = self.code.roll(dice.sides, self.guard, MOST_FACES);
        let some = Bounds { low: 0, high: most };
        let mut reaching = vec![dice.count];
        for (&face, ways) in faces.iter().skip(1).zip(ways) {
            let op = Op::Reaching {
                die,
                dice: dice.count,
                ways,
                face,
            };
            reaching.push(self.code.in_order(op, some));
        }
        reaching.push(NO);
        let count = |(&face, pair): (&i64, &[Value])| {
            let count = self.code.subtract(pair[0], pair[1]);
            (face, self.code.known_within(count, some))
        };
        Some(faces.iter().zip(reaching.windows(2)).map(count).collect())
    }

    /// How many of a die's sides show this face or a higher one.
    fn ways_to_reach(&mut self, dice: &Handful, face: i64) -> Value {
        if dice.tables.is_empty() {
            let ways = self.code.with_constant(Binary::Add, dice.sides, 1 - face);
            return self.code.binary(Binary::Max, ways, NO);
        }
        self.pick(&dice.tables, |lowering, table| {
            let ways = lowering.rolls_that_reach(table, face);
            lowering.code.constant(ways)
        })
    }

    fn rolls_that_reach(&mut self, table: TableId, face: i64) -> i64 {
        let LookUpRows::Rolls { rows, highest, .. } = &self.rules.tables[table].rows else {
            return 0;
        };
        self.effort += rows.len();
        let ends = (rows.iter().skip(1).map(|&(from, _)| from)).chain([highest + 1]);
        (rows.iter().zip(ends))
            .filter(|((_, held), _)| held.number() >= face)
            .map(|(&(from, _), end)| end - from)
            .sum()
    }

    /// `a + b`. The counts of neighbouring faces are differences that share a term, and it cancels.
    pub(super) fn add_counts(&mut self, a: Value, b: Value) -> Value {
        let as_difference = |value| match *self.code.op(value) {
            Op::Binary(Binary::Subtract, from, taken) => (from, taken),
            _ => (value, NO),
        };
        let (from, taken) = match (as_difference(a), as_difference(b)) {
            _ if !self.pools.are_made => return self.code.add(a, b),
            ((from, shared), (other, taken)) if shared == other => (from, taken),
            ((other, taken), (from, shared)) if shared == other => (from, taken),
            _ => return self.code.add(a, b),
        };
        let bounds = Bounds::of(Binary::Add, self.code.bounds(a), self.code.bounds(b));
        let sum = self.code.subtract(from, taken);
        self.code.known_within(sum, bounds)
    }

    /// Each face from the best, with how many dice are that good or better.
    fn best_first(&mut self, counts: &BTreeMap<i64, Value>, highest: bool) -> Vec<(i64, Value)> {
        let mut faces = Vec::from_iter(counts.iter().map(|(&face, &count)| (face, count)));
        if highest {
            faces.reverse();
        }
        self.effort += faces.len();
        let mut so_far = NO;
        for (_, count) in &mut faces {
            so_far = self.add_counts(so_far, *count);
            *count = so_far;
        }
        faces
    }

    /// The sum of the best dice. Each step from one face to the next counts once for every kept die
    /// that has made it.
    pub(super) fn keep_of_pool(
        &mut self,
        counts: &BTreeMap<i64, Value>,
        highest: bool,
        wanted: Value,
    ) -> Value {
        if wanted == YES {
            return self.die_of_pool(counts, highest, YES, NO);
        }
        let faces = self.best_first(counts, highest);
        let next_faces = faces.iter().skip(1).map(|&(face, _)| face).chain([0]);
        (faces.iter().zip(next_faces)).fold(NO, |sum, (&(face, as_good), next)| {
            let kept = self.code.binary(Binary::Min, as_good, wanted);
            let worth = self.code.with_constant(Binary::Multiply, kept, face - next);
            self.code.add(sum, worth)
        })
    }

    /// The best face that at least `rank` dice are as good as, or else `otherwise`.
    pub(super) fn die_of_pool(
        &mut self,
        counts: &BTreeMap<i64, Value>,
        highest: bool,
        rank: Value,
        otherwise: Value,
    ) -> Value {
        let faces = self.best_first(counts, highest);
        let Some(&(worst, all)) = faces.last() else {
            return otherwise;
        };
        let better = if highest { Binary::Max } else { Binary::Min };
        let loses = |number| better.apply(number, worst) == worst;
        let always_loses = self.code.fixed(otherwise).is_some_and(loses);
        let floor = if always_loses {
            otherwise
        } else {
            self.code.constant(worst)
        };
        let best = faces.iter().fold(floor, |best, &(face, as_good)| {
            let reaches = self.code.binary(Binary::AtMost, rank, as_good);
            let face = self.code.constant(face);
            let offered = self.code.select(reaches, face, floor);
            self.code.binary(better, best, offered)
        });
        if always_loses {
            return best;
        }
        let is_there = self.code.binary(Binary::AtMost, rank, all);
        self.code.select(is_there, best, otherwise)
    }
}
