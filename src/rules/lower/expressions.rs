//! Lowers expressions.

use super::Lowering;
use super::builder::{NO, YES};
use super::indexes::Few;
use crate::rules::check::{Arm, Class, Expr, ExprKind, Function, Term};
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::syntax::ast::{Comparison, Logic, Operator};
use crate::scenario::Span;

impl Lowering<'_> {
    /// Any value but a kept throw. A table is its number, and a unit or card its own symbol.
    pub fn value(&mut self, expr: &Expr) -> Value {
        self.effort += 1;
        if self.is_too_big() {
            return NO;
        }
        let span = &expr.span;
        let number = match &expr.kind {
            ExprKind::Unknown => 0,
            ExprKind::Number(number) => *number,
            ExprKind::YesNo(yes) => (*yes).into(),
            ExprKind::Word(word) => word.number(),
            ExprKind::Parameter(parameter) => self.rules.parameters[*parameter].value.number(),
            ExprKind::Item(item) if let Some(&counter) = self.item_counters.get(item) => {
                return counter;
            }
            ExprKind::Item(item) => return self.item(*item, self.item_values[*item]),
            ExprKind::Table(table) => table.0 as i64,
            ExprKind::Turns => self.rules.length.most().into(),
            ExprKind::UnitCount => self
                .rules
                .zones(expr.side)
                .iter()
                .filter_map(|zone| zone.units.count())
                .map(i64::from)
                .sum(),
            _ => {
                let value = self.worked_value(expr);
                return if self.checked.types(expr).class() == Class::Number {
                    self.limited(value, span)
                } else {
                    value
                };
            }
        };
        self.code.constant(number)
    }

    fn worked_value(&mut self, expr: &Expr) -> Value {
        match &expr.kind {
            ExprKind::Variable {
                variable,
                cell: index,
            } => self.read_cell(*variable, index.as_deref()),
            ExprKind::Index { base, index } => self.indexed(expr.side, base, index),
            ExprKind::Attribute { owner, name } => self.attribute(expr.side, owner, name),
            ExprKind::Deck { deck, count } => self.deck_count(expr.side, *deck, *count),
            ExprKind::Turn => self.code.turn(),
            ExprKind::Tally { tally, zone: None } => self.tally(*tally, expr.side, None),
            ExprKind::Tally {
                tally,
                zone: Some(zone),
            } => {
                let zones = self.zones(expr.side, zone);
                self.pick(&zones, |lowering, zone| {
                    lowering.tally(*tally, expr.side, Some(zone))
                })
            }
            ExprKind::Lost(loser) => self.lost(expr.side, loser.as_deref()),
            ExprKind::OfSide(of) => {
                let cases = self.cases(of);
                self.pick(&cases, Self::value)
            }
            ExprKind::Measure {
                measure: name,
                zone,
            } => self.named_measure(*name, zone.as_deref()),
            ExprKind::Dice(_) => self.sum_of(expr),
            ExprKind::Negate(inside) => {
                let inside = self.value(inside);
                self.code.subtract(NO, inside)
            }
            ExprKind::Not(inside) => {
                let inside = self.value(inside);
                self.code.not(inside)
            }
            ExprKind::Arithmetic { first, rest } => self.arithmetic(&expr.span, first, rest),
            ExprKind::Compare {
                comparison,
                left,
                right,
            } => {
                let (a, b) = (self.plain(left), self.plain(right));
                self.compare(*comparison, a, b)
            }
            ExprKind::Within { value, low, high } => {
                let [value, low, high] = [value, low, high].map(|part| self.value(part));
                self.within(value, low, high)
            }
            ExprKind::Logic { logic, operands } => {
                let start = if *logic == Logic::And { YES } else { NO };
                operands.iter().fold(start, |so_far, side| {
                    self.lazily(*logic, so_far, YES, |lowering| lowering.value(side))
                })
            }
            ExprKind::Conditional { arms, otherwise } => {
                let arms = self.arms(arms, otherwise, Self::value);
                self.first_that_holds(&arms)
            }
            ExprKind::Call {
                function,
                arguments,
            } => self.call(expr, *function, arguments),
            ExprKind::Aggregate {
                aggregator,
                clause,
                value,
            } => self.aggregate(expr, *aggregator, clause, value),
            // It stands only in an assignment, which lowers it.
            ExprKind::Choose(_) => NO,
            ExprKind::Draw(deck) => self.draw(*deck, &expr.span),
            ExprKind::Play { deck, item, score } => {
                self.play(expr.side, *deck, *item, score, &expr.span)
            }
            _ => self.value(expr),
        }
    }

    fn arithmetic(&mut self, span: &Span, first: &Expr, rest: &[Term]) -> Value {
        rest.iter().fold(self.value(first), |so_far, term| {
            let op = match term.operator {
                Operator::Plus => Binary::Add,
                Operator::Minus => Binary::Subtract,
                Operator::Times => Binary::Multiply,
                Operator::Slash => Binary::Divide,
            };
            let term = self.value(&term.value);
            let result = self.code.binary(op, so_far, term);
            self.limited(result, span)
        })
    }

    pub fn compare(&mut self, comparison: Comparison, a: Value, b: Value) -> Value {
        match comparison {
            Comparison::Equal => self.code.binary(Binary::Equal, a, b),
            Comparison::NotEqual => self.code.binary(Binary::NotEqual, a, b),
            Comparison::Less => self.code.binary(Binary::Less, a, b),
            Comparison::AtMost => self.code.binary(Binary::AtMost, a, b),
            Comparison::Greater => self.code.binary(Binary::Less, b, a),
            Comparison::AtLeast => self.code.binary(Binary::AtMost, b, a),
        }
    }

    pub fn within(&mut self, value: Value, low: Value, high: Value) -> Value {
        let (above, below) = (
            self.code.binary(Binary::AtMost, low, value),
            self.code.binary(Binary::AtMost, value, high),
        );
        self.code.and(above, below)
    }

    /// Joins one more side to an `and` or `or`, working it out only where it is `present` and
    /// matters.
    pub fn lazily(
        &mut self,
        logic: Logic,
        so_far: Value,
        present: Value,
        side: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let (undecided, neutral, op) = match logic {
            Logic::And => (so_far, YES, Binary::Min),
            Logic::Or => (self.code.not(so_far), NO, Binary::Max),
        };
        let needed = self.code.and(undecided, present);
        let side = self.guarded(needed, side).unwrap_or(neutral);
        let side = self.code.select(present, side, neutral);
        self.code.binary(op, so_far, side)
    }

    /// The arms of `A if C else B` that some game takes, each with its condition; the first that
    /// holds wins.
    pub fn arms<T>(
        &mut self,
        arms: &[Arm],
        otherwise: &Expr,
        lower: fn(&mut Self, &Expr) -> T,
    ) -> Vec<(T, Value)> {
        let outer = self.guard;
        let mut taken = Vec::new();
        for (condition, value) in arms
            .iter()
            .map(|arm| (Some(&arm.condition), &arm.value))
            .chain([(None, otherwise)])
        {
            if self.guard == NO {
                break;
            }
            let when = condition.map_or(YES, |condition| self.value(condition));
            taken.extend(self.guarded(when, |lowering| (lower(lowering, value), when)));
            self.guard = self.code.select(when, NO, self.guard);
        }
        self.guard = outer;
        taken
    }

    /// The first value whose condition holds, or else the last.
    pub fn first_that_holds(&mut self, arms: &[(Value, Value)]) -> Value {
        let mut arms = arms.iter().copied();
        let last = arms.next_back().map_or(NO, |(value, _)| value);
        arms.rfold(last, |otherwise, (value, when)| {
            self.code.select(when, value, otherwise)
        })
    }

    /// Reads whichever of several cells, zones or tables is meant.
    pub fn pick<Key: Copy>(
        &mut self,
        keys: &[(Key, Value)],
        mut read: impl FnMut(&mut Self, Key) -> Value,
    ) -> Value {
        if let [(key, YES)] = *keys {
            return self
                .guarded(YES, |lowering| read(lowering, key))
                .unwrap_or(NO);
        }
        let arms: Few<_> = keys
            .iter()
            .filter_map(|&(key, when)| self.guarded(when, |lowering| (read(lowering, key), when)))
            .collect();
        self.first_that_holds(&arms)
    }

    fn call(&mut self, whole: &Expr, function: Function, arguments: &[Expr]) -> Value {
        match function {
            Function::Min | Function::Max => {
                let op = if function == Function::Min {
                    Binary::Min
                } else {
                    Binary::Max
                };
                arguments[1..]
                    .iter()
                    .fold(self.value(&arguments[0]), |so_far, argument| {
                        let value = self.value(argument);
                        self.code.binary(op, so_far, value)
                    })
            }
            Function::Abs => {
                let value = self.value(&arguments[0]);
                self.size_of(value)
            }
            Function::Clamp => {
                let [value, low, high] = [0, 1, 2].map(|nth| self.value(&arguments[nth]));
                self.between(value, low, high)
            }
            Function::Distance => {
                let [a, b] = [0, 1].map(|nth| self.place_of_zone(whole.side, &arguments[nth]));
                let gap = self.code.subtract(a, b);
                self.size_of(gap)
            }
            Function::Toward => self.toward(whole, arguments),
            Function::RoundDown | Function::RoundUp => {
                let [top, bottom] = [0, 1].map(|nth| self.value(&arguments[nth]));
                self.divide(
                    function == Function::RoundUp,
                    top,
                    bottom,
                    &arguments[1].span,
                )
            }
            Function::CountDice => self.count_dice(&arguments[0]),
            Function::Highest | Function::Lowest => {
                self.keep_dice(function == Function::Highest, arguments)
            }
            Function::SumDice | Function::Roll => self.sum_of(&arguments[0]),
            Function::Total | Function::Longest | Function::First | Function::Last => {
                self.over_the_game(function, &arguments[0])
            }
        }
    }

    fn size_of(&mut self, value: Value) -> Value {
        let negated = self.code.subtract(NO, value);
        let size = self.code.binary(Binary::Max, value, negated);
        self.code.known_within(size, Bounds::NOT_NEGATIVE)
    }

    fn between(&mut self, value: Value, low: Value, high: Value) -> Value {
        let raised = self.code.binary(Binary::Max, value, low);
        self.code.binary(Binary::Min, raised, high)
    }

    fn toward(&mut self, whole: &Expr, arguments: &[Expr]) -> Value {
        let of_zones = self.checked.types(whole).class() == Class::Word;
        let [from, to] = [0, 1].map(|nth| {
            if of_zones {
                self.place_of_zone(whole.side, &arguments[nth])
            } else {
                self.value(&arguments[nth])
            }
        });
        let steps = arguments.get(2).map_or(YES, |steps| self.value(steps));
        let moved = self.moved_toward(from, to, steps);
        if of_zones {
            self.zone_at_place(whole.side, moved)
        } else {
            moved
        }
    }

    fn moved_toward(&mut self, from: Value, to: Value, steps: Value) -> Value {
        let steps = self.code.binary(Binary::Max, steps, NO);
        if let (Some(to), Some(steps)) = (self.code.fixed(to), self.code.fixed(steps))
            && let Some(moved) = self
                .code
                .tabulate(from, |from| to.clamp(from - steps, from + steps))
        {
            return moved;
        }
        let (low, high) = (self.code.subtract(from, steps), self.code.add(from, steps));
        let moved = self.between(to, low, high);
        self.code
            .known_within(moved, self.code.bounds(from).with(self.code.bounds(to)))
    }

    fn divide(&mut self, up: bool, top: Value, bottom: Value, span: &Span) -> Value {
        let by_zero = self.code.is(bottom, 0);
        self.fail_if(by_zero, span, || {
            let bottom = span.excerpt();
            (
                format!("the rule divides by zero, as `{bottom}` is 0"),
                format!("guard it: `... if {bottom} != 0 else 0`"),
            )
        });
        let signed = |lowering: &mut Self, value| {
            if up {
                lowering.code.subtract(NO, value)
            } else {
                value
            }
        };
        let top = signed(self, top);
        let quotient = self.code.binary(Binary::Divide, top, bottom);
        signed(self, quotient)
    }
}
