//! Checks dice, and the functions that read them one by one.

use super::Verifier;
use crate::rules::check::Rules;
use crate::rules::check::hir::{Dice, Expr, ExprKind};
use crate::rules::check::symbols::Literal;
use crate::rules::check::tables::{LookUp, LookUpRows};
use crate::rules::check::types::Class;
use crate::rules::limits::{MOST_DICE, MOST_FACES, grouped};
use crate::scenario::rolls::spell;

pub fn plain_number(rules: &Rules, expr: &Expr) -> Option<i64> {
    match expr.kind {
        ExprKind::Number(number) => Some(number),
        ExprKind::Parameter(parameter) => match rules.parameters[parameter].value {
            Literal::Number(number) => Some(number),
            _ => None,
        },
        _ => None,
    }
}

impl Verifier<'_, '_> {
    fn dice(
        &mut self,
        Dice {
            count,
            faces,
            explodes,
        }: &Dice,
    ) {
        self.number(count);
        let count_is = plain_number(self.rules, count);
        if count_is.is_some_and(|count| count > MOST_DICE) {
            self.report(
                count,
                format!("is past the limit of {} dice in a roll", grouped(MOST_DICE)),
                "roll fewer",
            );
        }
        if self.class(faces) == Class::Table {
            self.parts(faces);
            if *explodes {
                return self.report(
                    faces,
                    "is a table, and only numbered dice can explode",
                    "take the `!` out; to roll again on some face, use `repeat until`",
                );
            }
            for &table in self.types(faces).tables.iter() {
                self.table_die(faces, &self.rules.tables[table]);
            }
            return;
        }
        // With a parameter, a rule may steer round a die of no faces.
        match (&faces.kind, plain_number(self.rules, faces)) {
            (ExprKind::Number(..=0), _) => {
                self.report(faces, "gives the die no faces", "a die has at least 1")
            }
            (ExprKind::Number(1), _) if *explodes => self.diagnostics.add(
                &faces.span,
                "a die of one face would explode for ever",
                "give it 2 faces or more, or take the `!` out",
            ),
            (_, Some(number)) if number > MOST_FACES => {
                self.report(
                    faces,
                    format!(
                        "is past the limit of {} faces on a die",
                        grouped(MOST_FACES)
                    ),
                    "use fewer",
                );
            }
            _ => self.number(faces),
        }
    }

    fn table_die(&mut self, faces: &Expr, table: &LookUp) {
        let (problem, advice) = match (&table.rows, table.rolls()) {
            (_, None) => (
                "its rows are words".into(),
                "list its faces, as in `[2, 3, 3, 4, 4, 5]`",
            ),
            (
                LookUpRows::Rolls {
                    open_below: true, ..
                }
                | LookUpRows::Rolls {
                    open_above: true, ..
                },
                _,
            ) => (
                "it is open-ended".into(),
                "give its first and last rows fixed ends, such as `5-6`, and no `otherwise`",
            ),
            _ if let Some(&gap) = table.gaps.first() => (
                format!("it has no row for a roll of {}", spell(gap)),
                "number its faces with no gap, or look it up with a roll, as in `TABLE[10 * d6 + d6]`",
            ),
            (_, Some((first, last))) if last - first >= MOST_FACES => (
                format!("it is past the limit of {} faces", grouped(MOST_FACES)),
                "use fewer",
            ),
            _ if table
                .entries()
                .iter()
                .any(|held| matches!(held, Literal::Table(_))) =>
            {
                (
                    "its rows are tables".into(),
                    "choose one of them first, as in `d(TABLE[E])`",
                )
            }
            _ => return,
        };
        self.diagnostics.add(
            &faces.span,
            format!("the table `{}` is no die: {problem}", table.name),
            advice,
        );
    }

    pub(super) fn summed_dice(&mut self, whole: &Expr, dice: &Dice) {
        self.dice(dice);
        if self.class(whole) == Class::Word && !matches!(dice.count.kind, ExprKind::Number(1)) {
            let advice = format!(
                "count them, as in `count({} == WORD)`, or roll a single die",
                whole.span.excerpt()
            );
            self.report(
                whole,
                "has words on its faces, which can't be added up",
                advice,
            );
        }
    }

    /// Dice or a kept throw, whose dice are read one by one.
    pub(super) fn pool(&mut self, pool: &Expr) {
        let ExprKind::Dice(dice) = &pool.kind else {
            return self.parts(pool);
        };
        self.dice(dice);
        if self.class(pool) == Class::Mixed {
            self.report(
                pool,
                "has both words and numbers on its faces",
                "make every face a word, or every one a number",
            );
        }
    }

    fn is_pool(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Dice(_))
            || matches!(
                self.class(expr),
                Class::Throw | Class::Unknown | Class::Mixed
            )
    }

    pub(super) fn pool_of_numbers(&mut self, whole: &Expr, pool: &Expr) {
        self.pool(pool);
        if !self.is_pool(pool) {
            let advice = "give it dice such as `3d6`, or a throw kept with `x = roll(3d6)`; \
                          for plain numbers use `max`, `min` or `+`";
            self.report(pool, "is neither dice nor a kept throw", advice);
        } else if self.types(pool).face_class() == Class::Word {
            self.report(
                whole,
                "ranks or adds dice whose faces are words",
                "such dice can only be counted, with `count(... == WORD)`",
            );
        }
    }

    pub(super) fn throw_as_list(&mut self, throw: &Expr) {
        match self.class(throw) {
            Class::Throw if self.types(throw).face_class() == Class::Word => self.report(
                throw,
                "is no list, as the words on its dice have no order",
                "such dice can only be counted, with `count(... == WORD)`",
            ),
            Class::Throw | Class::Unknown | Class::Mixed => self.parts(throw),
            class => self.report(
                throw,
                format!("is {}, and not a list", class.described()),
                "write `zones`, `units`, `ZONE.units`, a range such as `1..6`, \
                 or a throw kept with `x = roll(3d6)`",
            ),
        }
    }

    /// The two sides of the comparison in a `count`.
    pub(super) fn pool_and_target<'e>(
        &self,
        left: &'e Expr,
        right: &'e Expr,
    ) -> (&'e Expr, &'e Expr) {
        if self.is_pool(left) && self.class(right) != Class::Throw {
            (left, right)
        } else {
            (right, left)
        }
    }

    pub(super) fn counted_dice(&mut self, test: &Expr) {
        match &test.kind {
            ExprKind::Compare {
                comparison,
                left,
                right,
            } if self.is_pool(left) || self.is_pool(right) => {
                let (pool, target) = self.pool_and_target(left, right);
                self.pool(pool);
                self.single(target);
                self.comparable(test, *comparison, [left, right]);
            }
            ExprKind::Within { value, low, high } if self.is_pool(value) => {
                self.pool_of_numbers(test, value);
                self.range(test, low, high);
            }
            ExprKind::Unknown => {}
            _ => {
                let advice = "write `count(5d6 >= 5)`, with any modifier on the other side, \
                              or `count(C for x in LIST)`";
                self.report(
                    test,
                    "is not dice or a kept throw with one comparison, which `count` needs",
                    advice,
                );
            }
        }
    }
}
