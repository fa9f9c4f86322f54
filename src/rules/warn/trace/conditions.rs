//! Traces comparisons, and narrows a variable to what a condition allows.

use smallvec::SmallVec;

use super::{Compared, Counted, Numbers, Tracer};
use crate::rules::check::{Class, Expr, ExprKind};
use crate::rules::syntax::ast::{Comparison, Logic};

/// What holds, if the comparison has this truth.
fn given(comparison: Comparison, truth: bool) -> Comparison {
    match comparison {
        _ if truth => comparison,
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::Greater,
        Comparison::Greater => Comparison::AtMost,
        Comparison::AtLeast => Comparison::Less,
    }
}

/// With its sides swapped.
fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal | Comparison::NotEqual => comparison,
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::Greater => Comparison::Less,
        Comparison::AtLeast => Comparison::AtMost,
    }
}

/// What the first operand of a comparison can be, if the comparison is to have this truth.
fn allowed(test: &Expr, truth: bool, others: &[Numbers]) -> Numbers {
    match (&test.kind, others) {
        (&ExprKind::Compare { comparison, .. }, [other]) => {
            other.allowed_by(given(comparison, truth))
        }
        (_, [low, high]) if truth => Numbers::between(low.low(), high.high()),
        (_, [low, high]) => Numbers::between(low.high(), high.low()).outside(),
        _ => Numbers::any(),
    }
}

impl<'a> Tracer<'a, '_> {
    fn operands(&mut self, test: &'a Expr) -> SmallVec<[Numbers; 3]> {
        let parts = test.parts().into_iter();
        parts.map(|part| self.value(part).numbers).collect()
    }

    pub(super) fn comparison(&mut self, test: &'a Expr) -> Numbers {
        let operands = self.operands(test);
        let can_be = |truth| {
            !operands[0]
                .and(&allowed(test, truth, &operands[1..]))
                .is_empty()
        };
        let (can_hold, can_fail) = (can_be(true), can_be(false));
        let seen = self
            .trace
            .comparisons
            .entry(test.id)
            .or_insert_with(|| Compared {
                whole: test,
                can_hold: false,
                operands: Vec::from_iter(
                    test.parts()
                        .into_iter()
                        .map(|part| (part, Numbers::default())),
                ),
            });
        seen.can_hold |= can_hold;
        for ((_, seen), now) in seen.operands.iter_mut().zip(&operands) {
            *seen = seen.or(now);
        }
        // One that never holds is taken as if it could, so that what follows from it is not blamed.
        if can_hold && !can_fail {
            Numbers::only(1)
        } else if !can_hold && matches!(test.parts()[0].kind, ExprKind::Turn) {
            Numbers::only(0)
        } else {
            Numbers::between(0, 1)
        }
    }

    /// Each operand is worked out only if those before it leave the answer open.
    pub(super) fn logic(&mut self, logic: Logic, operands: &'a [Expr]) -> Numbers {
        let before = self.saved();
        for operand in operands {
            self.value(operand);
            self.assume(operand, logic == Logic::And);
        }
        self.memory = before;
        Numbers::between(0, 1)
    }

    /// `count(5d6 >= 5)`
    pub(super) fn count(&mut self, call: &'a Expr, test: &'a Expr) -> Numbers {
        let parts = test.parts();
        let is_throw = |part: &Expr| self.checked.types(part).class() == Class::Throw;
        let at = (parts.iter().position(|part| is_throw(part))).or(parts
            .iter()
            .position(|part| matches!(part.kind, ExprKind::Dice(_))));
        let (Some(at @ 0..2), true) = (at, parts.len() > 1) else {
            return Numbers::any();
        };
        let (pool, (faces, dice)) = (parts[at], self.pool(parts[at]));
        let target = self.value(parts[1 - at]).numbers;
        for high in &parts[2..] {
            self.value(high);
        }
        if self.checked.types(pool).face_class() == Class::Number {
            let seen = self.trace.counts.entry(test.id).or_insert(Counted {
                call,
                pool,
                highest_face: i64::MIN,
                lowest_target: i64::MAX,
            });
            seen.highest_face = seen.highest_face.max(faces.high());
            seen.lowest_target = seen.lowest_target.min(target.low());
        }
        Numbers::between(0, dice.high().max(0))
    }

    pub(super) fn assume(&mut self, condition: &'a Expr, truth: bool) {
        match &condition.kind {
            ExprKind::Not(inner) => self.assume(inner, !truth),
            ExprKind::Logic { logic, operands } if (*logic == Logic::And) == truth => {
                for operand in operands {
                    self.assume(operand, truth);
                }
            }
            ExprKind::Compare { .. } | ExprKind::Within { .. } => {
                let parts = condition.parts();
                if parts.iter().all(|part| self.holder(part).is_none()) {
                    return;
                }
                let operands = self.operands(condition);
                self.narrow(parts[0], &allowed(condition, truth, &operands[1..]));
                if let ExprKind::Compare { comparison, .. } = condition.kind {
                    let comparison = given(comparison, truth);
                    self.narrow(parts[1], &operands[0].allowed_by(mirrored(comparison)));
                }
            }
            _ => {}
        }
    }

    /// Its place in the memory, if it is a whole variable.
    fn holder(&self, expr: &Expr) -> Option<usize> {
        match expr.kind {
            ExprKind::Variable {
                variable,
                cell: None,
            } => Some(variable.0),
            ExprKind::Item(item) => Some(self.place_of(item)),
            _ => None,
        }
    }

    fn narrow(&mut self, expr: &Expr, allowed: &Numbers) {
        let Some(held) = self.holder(expr).map(|holder| &mut self.memory.0[holder]) else {
            return;
        };
        let narrowed = held.values.numbers.and(allowed);
        if !narrowed.is_empty() && narrowed != held.values.numbers {
            (held.values.numbers, held.values.roll) = (narrowed, None);
        }
    }
}
