//! Lowers throws: dice that are all remembered, and not just summed or counted as they fall.

use std::collections::{BTreeMap, BTreeSet};

use super::Lowering;
use super::builder::{NO, YES};
use super::dice::Handful;
use super::slot::Slot;
use crate::rules::check::{Expr, ExprKind, Function, VariableId};
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::limits::{MOST_DICE, STEP_NUMBERS};

#[derive(Default)]
pub struct Throw {
    /// How many plain dice show each face.
    counts: BTreeMap<i64, Value>,
    /// The most plain dice that there can be.
    most_plain: i64,
    /// Exploding dice have too many faces to count. They are held from the highest, then 0s.
    exploded: Vec<Value>,
}

/// What all the throws that one variable keeps can have between them.
#[derive(Clone, Default, PartialEq)]
pub struct Shape {
    faces: BTreeSet<i64>,
    most_plain: i64,
    most_exploded: usize,
}

impl Shape {
    pub fn widen(&mut self, throw: &Throw) {
        self.faces.extend(throw.counts.keys());
        self.most_plain = self.most_plain.max(throw.most_plain);
        self.most_exploded = self.most_exploded.max(throw.exploded.len());
    }
}

impl Lowering<'_> {
    /// Fresh dice or a kept throw.
    pub(super) fn throw(&mut self, expr: &Expr) -> Throw {
        match &expr.kind {
            _ if self.is_too_big() => Throw::default(),
            ExprKind::Call {
                function: Function::Roll,
                arguments,
            } => self.mixed_throw(expr, arguments),
            ExprKind::Dice(parts) => {
                let dice = self.handful(expr, parts);
                self.throw_of(&dice)
            }
            ExprKind::Variable { variable, cell } => {
                let (_, cells) = self.cell_and_cases(cell.as_deref());
                self.kept_throw(*variable, &cells)
            }
            ExprKind::Conditional { arms, otherwise } => {
                let arms = self.arms(arms, otherwise, Self::throw);
                self.one_of_throws(&arms)
            }
            ExprKind::OfSide(of) => {
                let cases = self.cases(of).into_iter();
                let arms: Vec<_> = cases
                    .filter_map(|(case, when)| {
                        self.guarded(when, |lowering| (lowering.throw(case), when))
                    })
                    .collect();
                self.one_of_throws(&arms)
            }
            _ => Throw::default(),
        }
    }

    pub(super) fn throw_of(&mut self, dice: &Handful) -> Throw {
        let most = self.code.bounds(dice.count).high;
        let from_0 = |high| (NO, Bounds::up_to(high));
        if dice.explodes {
            let ranks = vec![from_0(STEP_NUMBERS); most as usize];
            return Throw {
                exploded: self.roll_all(dice, ranks, |lowering, ranks, face| {
                    lowering.sorted_in(ranks, face, true)
                }),
                ..Throw::default()
            };
        }
        let faces = Vec::from_iter(self.faces(dice));
        if let Some(counts) = self.pool(dice, &faces) {
            return Throw {
                counts,
                most_plain: most,
                exploded: Vec::new(),
            };
        }
        let counters = vec![from_0(most.max(1)); faces.len()];
        let counts = self.roll_all(dice, counters, |lowering, counts, rolled| {
            let next = faces.iter().zip(counts).map(|(&face, &count)| {
                let shows = lowering.code.is(rolled, face);
                lowering.code.add(count, shows)
            });
            next.collect()
        });
        Throw {
            counts: faces.into_iter().zip(counts).collect(),
            most_plain: most,
            exploded: Vec::new(),
        }
    }

    /// `roll(d10, 2d8)`
    fn mixed_throw(&mut self, whole: &Expr, handfuls: &[Expr]) -> Throw {
        let mut all = self.throw(&handfuls[0]);
        for dice in &handfuls[1..] {
            let more = self.throw(dice);
            for (face, count) in more.counts {
                let so_far = all.counts.entry(face).or_insert(NO);
                *so_far = self.code.add(*so_far, count);
            }
            all.most_plain += more.most_plain;
            all.exploded = self.merged(all.exploded, &more.exploded, NO);
        }
        if all.most_plain + all.exploded.len() as i64 > MOST_DICE {
            let count = self.number_of_dice(&all);
            self.refuse_too_many_dice(count, &whole.span);
            all.most_plain = all.most_plain.min(MOST_DICE);
            all.exploded.truncate(MOST_DICE as usize);
        }
        all
    }

    /// Sorts more dice into ranks that run from the highest. No die is below `floor`.
    fn merged(&mut self, mut ranks: Vec<Value>, more: &[Value], floor: Value) -> Vec<Value> {
        for &die in more {
            ranks.push(floor);
            if !self.is_too_big() {
                ranks = self.sorted_in(&ranks, die, true);
            }
        }
        ranks
    }

    fn kept_throw(&mut self, variable: VariableId, cells: &[(i64, Value)]) -> Throw {
        let shape = self.guesses.shape_of(variable);
        self.effort += (shape.faces.len() + shape.most_exploded) * cells.len();
        let mut read = |slot: &dyn Fn(i64) -> Slot| {
            self.pick(cells, |lowering, cell| lowering.read(slot(cell)))
        };
        Throw {
            counts: (shape.faces.iter())
                .map(|&face| (face, read(&|cell| Slot::face(variable, cell, face))))
                .collect(),
            most_plain: shape.most_plain,
            exploded: (0..shape.most_exploded)
                .map(|rank| read(&|cell| Slot::exploded(variable, cell, rank)))
                .collect(),
        }
    }

    /// The first throw whose condition holds, or else the last.
    fn one_of_throws(&mut self, arms: &[(Throw, Value)]) -> Throw {
        let mut shape = Shape::default();
        for (throw, _) in arms {
            shape.widen(throw);
        }
        let mut one_of = |part: &dyn Fn(&Throw) -> Option<&Value>| {
            let parts = (arms.iter()).map(|(throw, when)| (*part(throw).unwrap_or(&NO), *when));
            self.first_that_holds(&Vec::from_iter(parts))
        };
        Throw {
            counts: (shape.faces.iter())
                .map(|&face| (face, one_of(&|throw| throw.counts.get(&face))))
                .collect(),
            most_plain: shape.most_plain,
            exploded: (0..shape.most_exploded)
                .map(|rank| one_of(&|throw| throw.exploded.get(rank)))
                .collect(),
        }
    }

    pub fn keep_throw(&mut self, variable: VariableId, cells: &[(i64, Value)], value: &Expr) {
        let throw = self.throw(value);
        // Every throw that the variable keeps must write the same slots, so that what this one
        // lacks is set to 0.
        self.guesses.confirm_shape(variable, &throw);
        let shape = self.guesses.shape_of(variable);
        let mut write = |slot: &dyn Fn(i64) -> Slot, new: Option<&Value>| {
            for &(cell, when) in cells {
                let old = self.read(slot(cell));
                let new = self.code.select(when, *new.unwrap_or(&NO), old);
                self.write(slot(cell), new);
            }
        };
        for face in shape.faces {
            write(
                &|cell| Slot::face(variable, cell, face),
                throw.counts.get(&face),
            );
        }
        for rank in 0..shape.most_exploded {
            write(
                &|cell| Slot::exploded(variable, cell, rank),
                throw.exploded.get(rank),
            );
        }
    }

    /// Faces, each with a number of dice that show it. A face may come more than once.
    pub(super) fn groups(&mut self, throw: &Throw) -> Vec<(Value, Value)> {
        let plain = throw.counts.iter();
        let mut groups: Vec<_> = plain
            .map(|(&face, &count)| (self.code.constant(face), count))
            .collect();
        groups.extend(
            throw
                .exploded
                .iter()
                .map(|&die| (die, self.code.at_least(die, 1))),
        );
        groups
    }

    /// Adds up something of each die. Like dice are one group, so each face is weighed by its count.
    pub(super) fn add_up_throw(
        &mut self,
        throw: &Throw,
        of_die: impl Fn(&mut Self, Value) -> Value,
    ) -> Value {
        let groups = self.groups(throw).into_iter();
        groups.fold(NO, |sum, (face, count)| {
            let worth = of_die(self, face);
            let term = self.code.binary(Binary::Multiply, count, worth);
            self.add_counts(sum, term)
        })
    }

    fn number_of_dice(&mut self, throw: &Throw) -> Value {
        let groups = self.groups(throw).into_iter();
        groups.fold(NO, |sum, (_, count)| self.add_counts(sum, count))
    }

    /// The highest face that at least `rank` plain dice reach, or else `otherwise`.
    fn plain_die(&mut self, throw: &Throw, rank: Value, otherwise: Value) -> Value {
        if self.pools.are_made {
            return self.die_of_pool(&throw.counts, true, rank, otherwise);
        }
        let (mut arms, mut at_least) = (Vec::new(), NO);
        self.effort += throw.counts.len();
        for (&face, &count) in throw.counts.iter().rev() {
            at_least = self.code.add(at_least, count);
            let reaches = self.code.binary(Binary::AtMost, rank, at_least);
            arms.push((self.code.constant(face), reaches));
        }
        arms.push((otherwise, YES));
        self.first_that_holds(&arms)
    }

    /// Each die from the highest, with whether the throw has that many.
    pub(super) fn dice_in_order(&mut self, throw: &Throw) -> Vec<(Value, Value)> {
        // The lowest face stands in for a die that is not there, and so sorts last.
        let lowest = throw.counts.keys().next().copied();
        let lowest = lowest
            .into_iter()
            .chain(throw.exploded.first().map(|_| 1))
            .min();
        let floor = self.code.constant(lowest.unwrap_or(0));
        let mut plain = Vec::new();
        for rank in 1..=throw.most_plain {
            let rank = self.code.constant(rank);
            if !self.is_too_big() {
                plain.push(self.plain_die(throw, rank, floor));
            }
        }
        let mut exploded = Vec::new();
        for &die in &throw.exploded {
            let is_there = self.code.at_least(die, 1);
            let die = self.code.with_constant(Binary::Max, die, 1);
            exploded.push(self.code.select(is_there, die, floor));
        }
        let (dice, count) = (
            self.merged(exploded, &plain, floor),
            self.number_of_dice(throw),
        );
        let with_presence = |(nth, die)| (die, self.code.at_least(count, nth));
        (1..).zip(dice).map(with_presence).collect()
    }

    /// `throw[n]`. A rank off either end gives 0.
    pub fn ranked_die(&mut self, throw: &Expr, rank: &Expr) -> Value {
        let (throw, rank) = (self.throw(throw), self.value(rank));
        if throw.exploded.is_empty() {
            let too_low = self.code.with_constant(Binary::Less, rank, 1);
            let die = self.plain_die(&throw, rank, NO);
            return self.code.select(too_low, NO, die);
        }
        let mut arms = Vec::new();
        for (nth, (die, is_there)) in (1..).zip(self.dice_in_order(&throw)) {
            let is_meant = self.code.is(rank, nth);
            arms.push((die, self.code.and(is_meant, is_there)));
        }
        arms.push((NO, YES));
        self.first_that_holds(&arms)
    }

    /// Goes through the faces from the best, taking dice until no more are wanted.
    pub(super) fn keep_of_throw(&mut self, throw: &Throw, highest: bool, how_many: Value) -> Value {
        let mut groups = if throw.exploded.is_empty() {
            self.groups(throw)
        } else {
            self.dice_in_order(throw).into_iter().rev().collect()
        };
        if highest {
            groups.reverse();
        }
        let (mut wanted, mut sum) = (self.code.binary(Binary::Max, how_many, NO), NO);
        let most = Bounds::up_to(self.code.bounds(wanted).high);
        let faces = Bounds::covering(groups.iter().map(|&(face, _)| self.code.bounds(face)));
        let bounds = Bounds::of(Binary::Multiply, most, faces);
        if self.pools.are_made && throw.exploded.is_empty() {
            let sum = self.keep_of_pool(&throw.counts, highest, wanted);
            return self.code.known_within(sum, bounds);
        }
        for (face, count) in groups {
            let taken = self.code.binary(Binary::Min, count, wanted);
            let (left, worth) = (
                self.code.subtract(wanted, taken),
                self.code.binary(Binary::Multiply, taken, face),
            );
            (wanted, sum) = (
                self.code.known_within(left, most),
                self.code.add(sum, worth),
            );
        }
        self.code.known_within(sum, bounds)
    }
}
