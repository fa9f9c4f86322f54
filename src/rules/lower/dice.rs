//! Lowers fresh dice, and the functions that read dice one by one.

use std::collections::BTreeSet;

use super::builder::{NO, YES};
use super::loops::LoopPlan;
use super::{Lowering, Showing};
use crate::rules::EventKind;
use crate::rules::check::{Class, Dice, Expr, ExprKind, TableId};
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::limits::{MOST_DICE, MOST_FACES, STEP_NUMBERS, grouped};
use crate::scenario::Span;

/// Past this many, dice that few games roll cost more written out than in a loop that ends early.
const MOST_UNSURE_DICE: i64 = 24;
/// The most dice times counters that one roll is written out as.
const MOST_WRITTEN_OUT: i64 = 1_000;
/// Up to this many highest or lowest dice are sorted as they come, with no count for each face.
const MOST_SORTED: i64 = 8;

/// Dice that are about to be rolled.
#[derive(Clone)]
pub struct Handful<'e> {
    pub written: &'e Expr,
    pub count: Value,
    pub sides: Value,
    pub explodes: bool,
    /// The tables that may give the faces, each with whether it does.
    pub tables: Vec<(TableId, Value)>,
}

impl Lowering<'_> {
    pub(super) fn refuse_too_many_dice(&mut self, count: Value, span: &Span) {
        let too_many = self.code.at_least(count, MOST_DICE + 1);
        self.fail_if(too_many, span, || {
            let message = format!(
                "`{}` is past the limit of {} dice in a roll",
                span.excerpt(),
                grouped(MOST_DICE)
            );
            (message, "cap the number of dice with `min`".into())
        });
    }

    /// Works out how many dice there are and what faces they have, and checks the limits.
    pub(super) fn handful<'e>(&mut self, dice: &'e Expr, parts: &Dice) -> Handful<'e> {
        let (rules, span, faces) = (self.rules, &dice.span, &parts.faces);
        let count = self.value(&parts.count);
        self.refuse_too_many_dice(count, span);
        let count = self.code.clamp(count, 0, MOST_DICE);
        if self.checked.types(faces).class() == Class::Table {
            let tables = self.tables(faces);
            let sides = self.pick(&tables, |lowering, table| {
                lowering.code.constant(
                    rules.tables[table]
                        .rolls()
                        .map_or(1, |(first, last)| last - first + 1),
                )
            });
            return Handful {
                written: dice,
                count,
                sides,
                explodes: false,
                tables,
            };
        }
        let sides = self.value(faces);
        let fewest = if parts.explodes { 2 } else { 1 };
        let (no_such_die, any) = (
            self.code.outside(sides, fewest, MOST_FACES),
            self.code.at_least(count, 1),
        );
        let failed = self.code.and(no_such_die, any);
        self.fail_if(failed, span, || {
            let die = if parts.explodes {
                "an exploding die"
            } else {
                "a die"
            };
            let message = format!(
                "`{}` asks for {die} outside the limit of {fewest} to {} faces",
                span.excerpt(),
                grouped(MOST_FACES)
            );
            (
                message,
                "keep the number of faces in range with `max` or `clamp`".into(),
            )
        });
        Handful {
            written: dice,
            count,
            sides: self.code.clamp(sides, fewest, MOST_FACES),
            explodes: parts.explodes,
            tables: Vec::new(),
        }
    }

    /// Of dice that do not explode.
    pub(super) fn faces(&self, dice: &Handful) -> BTreeSet<i64> {
        if dice.tables.is_empty() {
            return (1..=self.code.bounds(dice.sides).high).collect();
        }
        dice.tables
            .iter()
            .flat_map(|&(table, _)| self.rules.tables[table].entries())
            .map(|held| held.number())
            .collect()
    }

    fn face_bounds(&self, dice: &Handful) -> Bounds {
        if dice.explodes {
            Bounds::between(1, STEP_NUMBERS)
        } else if dice.tables.is_empty() {
            Bounds {
                low: 1,
                ..self.code.bounds(dice.sides)
            }
        } else {
            Bounds::around(self.faces(dice))
        }
    }

    fn roll_one(&mut self, dice: &Handful) -> Value {
        let mut face = if dice.explodes {
            self.roll_exploding(dice)
        } else {
            self.code.roll(dice.sides, self.guard, MOST_FACES)
        };
        // A table die rolls for one of its rows, and shows what is written there.
        if !dice.tables.is_empty() {
            let roll = face;
            face = self.pick(&dice.tables, |lowering, table| {
                let first = lowering.rules.tables[table]
                    .rolls()
                    .map_or(1, |(first, _)| first);
                let roll = lowering.code.with_constant(Binary::Add, roll, first - 1);
                lowering.row_for_roll(table, roll)
            });
        }
        let showing = Showing::of(self.checked.types(dice.written).class());
        self.note(
            EventKind::Die,
            || dice.written.span.excerpt(),
            face,
            showing,
        );
        if showing == Showing::Word {
            face
        } else {
            self.limited(face, &dice.written.span)
        }
    }

    /// Rolls the dice one by one. `take` gives the next values of the counters from a die's face.
    pub(super) fn roll_all(
        &mut self,
        dice: &Handful,
        counters: Vec<(Value, Bounds)>,
        take: impl Fn(&mut Self, &[Value], Value) -> Vec<Value>,
    ) -> Vec<Value> {
        let Bounds { low, high } = self.code.bounds(dice.count);
        self.effort += counters.len();
        // A few dice are written out. Each one counts only in the games that roll that many.
        if high - low <= MOST_UNSURE_DICE && high * counters.len() as i64 <= MOST_WRITTEN_OUT {
            let mut values: Vec<Value> = counters.iter().map(|&(first, _)| first).collect();
            for nth in 1..=high {
                let rolled = self.code.at_least(dice.count, nth);
                let next = self.guarded(rolled, |lowering| {
                    let face = lowering.roll_one(dice);
                    take(lowering, &values, face)
                });
                for (value, next) in values.iter_mut().zip(next.into_iter().flatten()) {
                    *value = self.code.merge(rolled, next, *value);
                }
            }
            return values;
        }
        // More are rolled in a loop, whose first counter is the number of dice left.
        let left = (dice.count, Bounds::up_to(high.max(1)));
        let counters = [vec![left], counters].concat();
        let enter = self.code.at_least(dice.count, 1);
        let plan = LoopPlan::new(("dice", &dice.written.span), enter, counters);
        let mut ends = self.run_loop(plan, |lowering, counters| {
            let face = lowering.roll_one(dice);
            let left = lowering.code.subtract(counters[0], YES);
            (
                lowering.code.at_least(counters[0], 2),
                [left]
                    .into_iter()
                    .chain(take(lowering, &counters[1..], face))
                    .collect(),
            )
        });
        ends.split_off(1)
    }

    /// Adds up something of each die, in dice or in a kept throw. `each` bounds it, from the bounds
    /// of a face.
    fn add_up(
        &mut self,
        pool: &Expr,
        each: impl Fn(Bounds) -> Bounds,
        of_die: impl Fn(&mut Self, Value) -> Value,
    ) -> Value {
        let ExprKind::Dice(parts) = &pool.kind else {
            let throw = self.throw(pool);
            return self.add_up_throw(&throw, of_die);
        };
        let dice = self.handful(pool, parts);
        // Fresh dice need only a running sum.
        let most = Bounds::up_to(self.code.bounds(dice.count).high);
        let bounds =
            Bounds::of(Binary::Multiply, most, each(self.face_bounds(&dice))).with(Bounds::YES_NO);
        self.roll_all(&dice, vec![(NO, bounds)], |lowering, sum, face| {
            let worth = of_die(lowering, face);
            vec![lowering.code.add(sum[0], worth)]
        })[0]
    }

    pub fn sum_of(&mut self, pool: &Expr) -> Value {
        self.add_up(pool, |face| face, |_, face| face)
    }

    pub fn count_dice(&mut self, test: &Expr) -> Value {
        match &test.kind {
            ExprKind::Compare {
                comparison,
                left,
                right,
            } => {
                let is_throw = |side: &Expr| self.checked.types(side).class() == Class::Throw;
                let pool_is_first =
                    is_throw(left) || matches!(left.kind, ExprKind::Dice(_)) && !is_throw(right);
                let (pool, target) = if pool_is_first {
                    (left, right)
                } else {
                    (right, left)
                };
                let target = self.plain(target);
                self.add_up(
                    pool,
                    |_| Bounds::YES_NO,
                    |lowering, face| {
                        let (a, b) = if pool_is_first {
                            (face, target)
                        } else {
                            (target, face)
                        };
                        lowering.compare(*comparison, a, b)
                    },
                )
            }
            ExprKind::Within { value, low, high } => {
                let (low, high) = (self.value(low), self.value(high));
                self.add_up(
                    value,
                    |_| Bounds::YES_NO,
                    |lowering, face| lowering.within(face, low, high),
                )
            }
            _ => NO,
        }
    }

    /// `highest` and `lowest`
    pub fn keep_dice(&mut self, highest: bool, arguments: &[Expr]) -> Value {
        let (how_many, pool) = arguments.split_at(arguments.len() - 1);
        let how_many = how_many
            .first()
            .map_or(YES, |how_many| self.value(how_many));
        let ExprKind::Dice(parts) = &pool[0].kind else {
            let throw = self.throw(&pool[0]);
            return self.keep_of_throw(&throw, highest, how_many);
        };
        let dice = self.handful(&pool[0], parts);
        // A story tells what each die came to, which rolling in rounds never works out.
        if dice.explodes && !self.narrating {
            return self.keep_in_rounds(&dice, highest, how_many);
        }
        // Keeping a few of some fresh dice needs a counter for each kept die, and not for each
        // face.
        if let Some(kept @ 1..=MOST_SORTED) = self.code.fixed(how_many)
            && !self.keeps_from_pool(&dice, kept)
        {
            return self.keep_sorted(&dice, highest, kept);
        }
        let throw = self.throw_of(&dice);
        self.keep_of_throw(&throw, highest, how_many)
    }

    fn keep_sorted(&mut self, dice: &Handful, highest: bool, kept: i64) -> Value {
        let ranks = self.empty_ranks(dice, highest, kept);
        let sorted = self.roll_all(dice, ranks, |lowering, ranks, face| {
            lowering.sorted_in(ranks, face, highest)
        });
        self.sum_of_first(&sorted, dice.count)
    }

    /// The counters of an insertion sort. Every rank starts with the worst face.
    pub(super) fn empty_ranks(
        &mut self,
        dice: &Handful,
        highest: bool,
        ranks: i64,
    ) -> Vec<(Value, Bounds)> {
        let faces = self.face_bounds(dice);
        let worst = if highest { faces.low } else { faces.high };
        vec![(self.code.constant(worst), faces.with(Bounds::YES_NO)); ranks as usize]
    }

    /// Offers a die to the ranks in turn, which keep the better die and pass the other on.
    pub(super) fn sorted_in(
        &mut self,
        ranks: &[Value],
        mut face: Value,
        highest: bool,
    ) -> Vec<Value> {
        let (keep, pass_on) = if highest {
            (Binary::Max, Binary::Min)
        } else {
            (Binary::Min, Binary::Max)
        };
        self.effort += ranks.len();
        let next = ranks.iter().map(|&held| {
            let better = self.code.binary(keep, held, face);
            face = self.code.binary(pass_on, held, face);
            better
        });
        next.collect()
    }

    pub(super) fn sum_of_first(&mut self, ranks: &[Value], how_many: Value) -> Value {
        (1..).zip(ranks).fold(NO, |sum, (nth, &face)| {
            let counts = self.code.at_least(how_many, nth);
            let face = self.code.select(counts, face, NO);
            self.code.add(sum, face)
        })
    }
}
