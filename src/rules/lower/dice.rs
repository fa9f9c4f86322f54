//! Lowers dice and kept throws. A throw is a count of dice for each face.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::{NO, YES};
use super::loops::LoopPlan;
use super::slot::Slot;
use super::{Lowering, Showing};
use crate::rules::EventKind;
use crate::rules::check::{Class, Dice, Expr, ExprKind, Function, TableId, VariableId};
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::limits::{MOST_DICE, MOST_FACES, grouped};

type Throw = BTreeMap<i64, Value>;

/// Past this many, dice that few games roll cost more written out than in a loop that ends early.
const MOST_UNSURE_DICE: i64 = 24;
/// The most dice times counters that one roll is written out as.
const MOST_WRITTEN_OUT: i64 = 1_000;
/// Up to this many highest or lowest dice are sorted as they come, with no count for each face.
const MOST_SORTED: i64 = 8;

/// Dice that are about to be rolled.
struct Handful<'e> {
    written: &'e Expr,
    count: Value,
    sides: Value,
    /// The tables that may give the faces, each with whether it does.
    tables: Vec<(TableId, Value)>,
}

impl Lowering<'_> {
    /// Works out how many dice there are and what faces they have, and checks the limits.
    fn handful<'e>(&mut self, dice: &'e Expr, Dice { count, faces }: &Dice) -> Handful<'e> {
        let (rules, span) = (self.rules, &dice.span);
        let count = self.value(count);
        let too_many = self.code.at_least(count, MOST_DICE + 1);
        self.fail_if(too_many, span, || {
            let message = format!(
                "`{}` is past the limit of {} dice in a roll",
                span.excerpt(),
                grouped(MOST_DICE)
            );
            (message, "cap the number of dice with `min`".into())
        });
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
                tables,
            };
        }
        let sides = self.value(faces);
        let (no_such_die, any) = (
            self.code.outside(sides, 1, MOST_FACES),
            self.code.at_least(count, 1),
        );
        let failed = self.code.and(no_such_die, any);
        self.fail_if(failed, span, || {
            let message = format!(
                "`{}` asks for a die outside the limit of 1 to {} faces",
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
            sides: self.code.clamp(sides, 1, MOST_FACES),
            tables: Vec::new(),
        }
    }

    fn faces(&self, dice: &Handful) -> BTreeSet<i64> {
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
        if dice.tables.is_empty() {
            Bounds {
                low: 1,
                ..self.code.bounds(dice.sides)
            }
        } else {
            Bounds::around(self.faces(dice))
        }
    }

    fn roll_one(&mut self, dice: &Handful) -> Value {
        let mut face = self.code.roll(dice.sides, self.guard, MOST_FACES);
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
    fn roll_all(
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
        let counters = [(
            dice.count,
            Bounds {
                low: 0,
                high: high.max(1),
            },
        )]
        .into_iter()
        .chain(counters)
        .collect();
        let enter = self.code.at_least(dice.count, 1);
        let plan = LoopPlan {
            name: ("dice", &dice.written.span),
            enter,
            counters,
            open_ended: false,
            too_long: None,
        };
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
        // A kept throw has a count for each face, so each face is weighed by its count.
        let ExprKind::Dice(parts) = &pool.kind else {
            return self.throw(pool).into_iter().fold(NO, |sum, (face, count)| {
                let face = self.code.constant(face);
                let worth = of_die(self, face);
                let term = self.code.binary(Binary::Multiply, count, worth);
                self.code.add(sum, term)
            });
        };
        let dice = self.handful(pool, parts);
        // Fresh dice need only a running sum.
        let most = Bounds {
            low: 0,
            high: self.code.bounds(dice.count).high,
        };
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
        // Keeping a few of some fresh dice needs a counter for each kept die, and not for each
        // face.
        if let (ExprKind::Dice(parts), Some(kept @ 1..=MOST_SORTED)) =
            (&pool[0].kind, self.code.fixed(how_many))
        {
            let dice = self.handful(&pool[0], parts);
            return self.keep_sorted(&dice, highest, kept);
        }
        // Otherwise go through the faces from the best, taking dice until no more are wanted.
        let mut throw: Vec<(i64, Value)> = self.throw(&pool[0]).into_iter().collect();
        if highest {
            throw.reverse();
        }
        let (mut wanted, mut sum) = (self.code.binary(Binary::Max, how_many, NO), NO);
        let most = Bounds {
            low: 0,
            high: self.code.bounds(wanted).high,
        };
        let faces = Bounds::around(throw.iter().map(|&(face, _)| face));
        for (face, count) in throw {
            let taken = self.code.binary(Binary::Min, count, wanted);
            let (left, worth) = (
                self.code.subtract(wanted, taken),
                self.code.with_constant(Binary::Multiply, taken, face),
            );
            (wanted, sum) = (
                self.code.known_within(left, most),
                self.code.add(sum, worth),
            );
        }
        self.code
            .known_within(sum, Bounds::of(Binary::Multiply, most, faces))
    }

    fn keep_sorted(&mut self, dice: &Handful, highest: bool, kept: i64) -> Value {
        let faces = self.face_bounds(dice);
        let (keep, pass_on, worst) = if highest {
            (Binary::Max, Binary::Min, faces.low)
        } else {
            (Binary::Min, Binary::Max, faces.high)
        };
        // An insertion sort. Every rank starts with the worst face. Each die is offered to the
        // ranks in turn, which keep the better die and pass the other on.
        let ranks = vec![(self.code.constant(worst), faces.with(Bounds::YES_NO)); kept as usize];
        let sorted = self.roll_all(dice, ranks, |lowering, ranks, mut face| {
            let next = ranks.iter().map(|&held| {
                let better = lowering.code.binary(keep, held, face);
                face = lowering.code.binary(pass_on, held, face);
                better
            });
            next.collect()
        });
        // A rank past the number of dice still holds the stand-in, and counts as 0.
        (1..).zip(sorted).fold(NO, |sum, (nth, face)| {
            let rolled = self.code.at_least(dice.count, nth);
            let face = self.code.select(rolled, face, NO);
            self.code.add(sum, face)
        })
    }

    /// `throw[n]`
    pub fn ranked_die(&mut self, throw: &Expr, rank: &Expr) -> Value {
        let (throw, rank) = (self.throw(throw), self.value(rank));
        // The die is the highest face that at least `rank` dice reach. A rank off either end gives
        // 0.
        let mut arms = vec![(NO, self.code.with_constant(Binary::Less, rank, 1))];
        let mut at_least = NO;
        for (face, count) in throw.into_iter().rev() {
            at_least = self.code.add(at_least, count);
            arms.push((
                self.code.constant(face),
                self.code.binary(Binary::AtMost, rank, at_least),
            ));
        }
        arms.push((NO, YES));
        self.choose(arms)
    }

    /// How many dice show each face, for fresh dice or a kept throw.
    fn throw(&mut self, expr: &Expr) -> Throw {
        match &expr.kind {
            _ if self.is_too_big() => Throw::new(),
            ExprKind::Call {
                function: Function::Roll,
                arguments: dice,
            } => self.throw(&dice[0]),
            ExprKind::Dice(parts) => {
                let dice = self.handful(expr, parts);
                let faces = self.faces(&dice);
                let counter = (
                    NO,
                    Bounds {
                        low: 0,
                        high: self.code.bounds(dice.count).high.max(1),
                    },
                );
                let counts = self.roll_all(
                    &dice,
                    vec![counter; faces.len()],
                    |lowering, counts, rolled| {
                        let next = faces.iter().zip(counts).map(|(&face, &count)| {
                            let shows = lowering.code.is(rolled, face);
                            lowering.code.add(count, shows)
                        });
                        next.collect()
                    },
                );
                faces.into_iter().zip(counts).collect()
            }
            &ExprKind::Variable {
                variable,
                cell: ref index,
            } => {
                let cells = self.cells(index.as_deref());
                let faces = self.guesses.faces_of(variable);
                self.effort += faces.len() * cells.len();
                let count = |face| {
                    (
                        face,
                        self.pick(&cells, |lowering, cell| {
                            lowering.read(Slot::Variable {
                                variable,
                                cell,
                                face,
                            })
                        }),
                    )
                };
                faces.into_iter().map(count).collect()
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
            _ => Throw::new(),
        }
    }

    /// The first throw whose condition holds, or else the last.
    fn one_of_throws(&mut self, arms: &[(Throw, Value)]) -> Throw {
        let faces: BTreeSet<i64> = arms
            .iter()
            .flat_map(|(throw, _)| throw.keys().copied())
            .collect();
        let count = |face| {
            let counts = arms
                .iter()
                .map(|(throw, when)| (throw.get(&face).copied().unwrap_or(NO), *when));
            (face, self.choose(counts.collect()))
        };
        faces.into_iter().map(count).collect()
    }

    pub fn keep_throw(&mut self, variable: VariableId, cells: &[(i64, Value)], value: &Expr) {
        let throw = self.throw(value);
        // Every throw that the variable keeps must write the same slots, so that a face which this
        // one lacks is set to 0.
        self.guesses.confirm_faces(variable, throw.keys().copied());
        for face in self.guesses.faces_of(variable) {
            for &(cell, when) in cells {
                let slot = Slot::Variable {
                    variable,
                    cell,
                    face,
                };
                let old = self.read(slot);
                let count = self
                    .code
                    .select(when, throw.get(&face).copied().unwrap_or(NO), old);
                self.write(slot, count);
            }
        }
    }
}
