//! Checks that a table has a row for whatever it is looked up with.

use rustc_hash::FxHashMap;

use super::Verifier;
use super::dice::plain_number;
use super::words::Named;
use crate::rules::check::diagnostics::listed;
use crate::rules::check::hir::{Expr, ExprKind};
use crate::rules::check::ids::VariableId;
use crate::rules::check::tables::{LookUp, LookUpRows};
use crate::rules::check::types::Class;
use crate::rules::check::{Rules, Write};
use crate::rules::syntax::ast::Assign;
use crate::scenario::rolls::{ENDLESS, Stretch};

/// For each variable that a step sets, the dice that it holds. `None` if it holds anything else.
pub fn held_by_variables<'r>(rules: &'r Rules) -> FxHashMap<VariableId, Option<Vec<&'r Expr>>> {
    let mut held: FxHashMap<VariableId, Option<Vec<&Expr>>> = FxHashMap::default();
    for Write {
        variable,
        how,
        value,
        ..
    } in rules.writes()
    {
        let dice = held
            .entry(variable)
            .or_insert_with(|| rules.variables[variable].state.is_none().then(Vec::new));
        let range = roll_range(rules, value).filter(|_| how == Assign::Set);
        match dice {
            Some(dice) if range.is_some() => {
                // One for each range is enough, and keeps a long file from taking quadratic time.
                if !dice
                    .iter()
                    .take(16)
                    .any(|known| roll_range(rules, known) == range)
                {
                    dice.push(value);
                }
            }
            _ => *dice = None,
        }
    }
    held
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

impl Verifier<'_, '_> {
    pub(super) fn look_up(&mut self, base: &Expr, index: &Expr) {
        self.single(index);
        let rules = self.rules;
        let tables: Vec<&LookUp> = self
            .types(base)
            .tables
            .iter()
            .map(|&table| &rules.tables[table])
            .collect();
        let has_row = |table: &LookUp, word| match &table.rows {
            LookUpRows::Words(rows) => rows.contains_key(&rules.symbols.word(word)),
            LookUpRows::Rolls { .. } => false,
        };
        // In `chart[u.kind][u.weapon]` each unit's word meets only its own table.
        let in_step = [base, index].iter().all(|part| {
            part.find(&|part| matches!(part.kind, ExprKind::Item(_)))
                .is_some()
        });
        for &table in &tables {
            match (&table.rows, self.class(index)) {
                (LookUpRows::Rolls { .. }, Class::Word) => {
                    let problem = format!("is a word, but the rows of `{}` are rolls", table.name);
                    self.report(index, problem, "look it up with a number or dice");
                }
                (LookUpRows::Rolls { .. }, _) => self.dice_land_on_rows(table, index),
                (LookUpRows::Words(rows), class) => {
                    let keys = || rows.keys().map(|&key| rules.symbols.shown(key));
                    let advice = || format!("its rows are {}", listed(keys()));
                    let fits = |word| {
                        has_row(table, word)
                            || in_step && tables.iter().any(|other| has_row(other, word))
                    };
                    if matches!(class, Class::Number | Class::YesNo) {
                        let problem = format!(
                            "is {}, but the rows of `{}` are words",
                            class.described(),
                            table.name
                        );
                        self.report(index, problem, advice());
                    } else if let Some(word) = self.misfit(index, fits) {
                        let problem = format!("is not in the table `{}`", table.name);
                        self.report_misfit(
                            index,
                            word,
                            &problem,
                            &keys().collect::<Vec<_>>(),
                            advice(),
                        );
                    }
                }
            }
        }
    }

    fn dice_land_on_rows(&mut self, table: &LookUp, index: &Expr) {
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
}
