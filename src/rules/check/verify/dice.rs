//! Checks dice, and the slips that look like one roll but are two.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Verifier;
use super::words::Named;
use crate::rules::check::Rules;
use crate::rules::check::hir::{Dice, Expr, ExprKind, Statement, Target};
use crate::rules::check::ids::VariableId;
use crate::rules::check::symbols::Literal;
use crate::rules::check::tables::{LookUp, LookUpRows};
use crate::rules::check::types::Class;
use crate::rules::limits::{MOST_DICE, MOST_FACES, grouped};
use crate::rules::syntax::ast::Assign;
use crate::scenario::rolls::{ENDLESS, Stretch, spell};

/// For each variable that a step sets, the dice that it holds. `None` if it holds anything else.
pub fn held_by_variables<'r>(rules: &'r Rules) -> FxHashMap<VariableId, Option<Vec<&'r Expr>>> {
    let mut held: FxHashMap<VariableId, Option<Vec<&Expr>>> = FxHashMap::default();
    for statement in rules.statements() {
        if let Statement::Assign {
            target: Target::Variable { variable, .. },
            how,
            value,
            ..
        } = statement
        {
            let dice = held
                .entry(*variable)
                .or_insert_with(|| rules.variables[*variable].state.is_none().then(Vec::new));
            match dice {
                Some(dice) if *how == Assign::Set && roll_range(rules, value).is_some() => {
                    // One of each span is enough, and keeps a long file from taking quadratic time.
                    if !dice
                        .iter()
                        .take(16)
                        .any(|known| roll_range(rules, known) == roll_range(rules, value))
                    {
                        dice.push(value);
                    }
                }
                _ => *dice = None,
            }
        }
    }
    held
}

fn plain_number(rules: &Rules, expr: &Expr) -> Option<i64> {
    match expr.kind {
        ExprKind::Number(number) => Some(number),
        ExprKind::Parameter(parameter) => match rules.parameters[parameter].value {
            Literal::Number(number) => Some(number),
            _ => None,
        },
        _ => None,
    }
}

/// The lowest and highest sum of unmodified dice. Exploding ones reach [`ENDLESS`].
fn roll_range(rules: &Rules, expr: &Expr) -> Option<(i64, i64)> {
    let ExprKind::Dice(dice) = &expr.kind else {
        return None;
    };
    let count = plain_number(rules, &dice.count)?.max(0);
    let high = count * plain_number(rules, &dice.faces)?;
    Some((
        count,
        if dice.explodes && high > 0 {
            ENDLESS
        } else {
            high
        },
    ))
}

/// For a table with these rows, and dice with these sums.
pub fn advice_on_missing_rows((first, last): Stretch, (low, high): Stretch) -> String {
    if high == ENDLESS && low >= first {
        format!("exploding dice have no highest roll, so end the table with \"{last} or more\"")
    } else if first == 1 && low > 1 && high < ENDLESS {
        format!(
            "its rows start at 1, as a list's do, so give each its roll, \
                     from `{low} = ...` to `{high} = ...`"
        )
    } else {
        format!(
            "add the missing rows, or leave an end open, \
                     as in \"{last} or more\" or \"{first} or less\""
        )
    }
}

/// Tells the same dice apart from others, however they are spaced or spelt.
pub fn dice_in(condition: &Expr) -> Vec<(String, &Expr)> {
    let spelling = |part: &Expr| match part.kind {
        ExprKind::Number(number) => number.to_string(),
        _ => part
            .span
            .source
            .text
            .get(part.span.range.clone())
            .unwrap_or_default()
            .split_whitespace()
            .collect(),
    };
    let mut found = Vec::new();
    condition.walk(&mut |expr| {
        if let ExprKind::Dice(dice) = &expr.kind {
            let (count, faces) = (spelling(&dice.count), spelling(&dice.faces));
            found.push((
                format!("{count} {faces} {}", dice.explodes).to_lowercase(),
                expr,
            ));
        }
    });
    found
}

impl Verifier<'_, '_> {
    pub(super) fn chain_of_conditions<'e>(&mut self, conditions: impl Iterator<Item = &'e Expr>) {
        self.conditions_rolling_once(
            conditions,
            "is rolled afresh for this condition, though an earlier one of the chain rolled it",
        );
    }

    pub(super) fn sides_of_logic(&mut self, sides: &[Expr]) {
        self.conditions_rolling_once(
            sides.iter(),
            "is rolled afresh on each side of `and` or `or`",
        );
    }

    fn conditions_rolling_once<'e>(
        &mut self,
        conditions: impl Iterator<Item = &'e Expr>,
        problem: &str,
    ) {
        let mut rolled = FxHashSet::default();
        for condition in conditions {
            self.condition(condition);
            let dice = dice_in(condition);
            if let Some((_, again)) = dice.iter().find(|(spelling, _)| rolled.contains(spelling)) {
                let advice = format!(
                    "save the roll first, as in `roll = {}`, and test that; \
                     for two rolls, save both",
                    again.span.excerpt()
                );
                self.report(again, problem, advice);
            }
            rolled.extend(dice.into_iter().map(|(spelling, _)| spelling));
        }
    }

    pub(super) fn dice_land_on_rows(&mut self, table: &LookUp, index: &Expr) {
        let (
            LookUpRows::Rolls {
                open_below,
                open_above,
                ..
            },
            Some((first, last)),
        ) = (&table.rows, table.rolls())
        else {
            return;
        };
        let dice = match index.kind {
            ExprKind::Variable { variable, .. }
                if !self.tested.contains(&Named::Variable(variable)) =>
            {
                self.plain_dice
                    .get(&variable)
                    .cloned()
                    .flatten()
                    .unwrap_or_default()
            }
            _ => vec![index],
        };
        for dice in dice {
            let Some((low, high)) = roll_range(self.rules, dice) else {
                continue;
            };
            let stray = if low < first && !open_below {
                low.to_string()
            } else if high == ENDLESS && !open_above {
                format!("more than {last}")
            } else if high > last && !open_above {
                high.to_string()
            } else {
                continue;
            };
            let message = format!(
                "`{}` can roll {stray}, but the table `{}` has rows only for {first} to {last}",
                dice.span.excerpt(),
                table.name
            );
            let advice = advice_on_missing_rows((first, last), (low, high));
            return self.diagnostics.add(&index.span, message, advice);
        }
    }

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
