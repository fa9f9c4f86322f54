//! Resolves statements. One with a mistake is left out.

use super::Resolver;
use super::names::Meaning;
use crate::rules::check::hir::{Branch, Expr, ExprKind, Statement, Target};
use crate::rules::check::symbols::Symbol;
use crate::rules::syntax::ast::{self, Assign};
use crate::scenario::{Name, Span};

impl Resolver<'_, '_> {
    pub fn block(&mut self, block: &[ast::Statement]) -> Vec<Statement> {
        block
            .iter()
            .filter_map(|statement| self.statement(statement))
            .collect()
    }

    fn loop_body(&mut self, body: &[ast::Statement]) -> Vec<Statement> {
        self.loop_depth += 1;
        let body = self.block(body);
        self.loop_depth -= 1;
        body
    }

    fn statement(&mut self, statement: &ast::Statement) -> Option<Statement> {
        Some(match statement {
            ast::Statement::Assign {
                name,
                indexes,
                how,
                value,
            } => {
                let indexes = indexes.iter().map(|index| self.value(index)).collect();
                let target = self.target(name, indexes, *how);
                let value = if *how == Assign::Set {
                    self.assigned_value(value)
                } else {
                    self.value(value)
                };
                Statement::Assign {
                    target: target?,
                    span: name.span.clone(),
                    how: *how,
                    value,
                }
            }
            ast::Statement::If {
                branches,
                otherwise,
            } => {
                let branches = branches.iter().map(|branch| Branch {
                    condition: self.value(&branch.condition),
                    body: self.block(&branch.body),
                });
                Statement::If {
                    branches: branches.collect(),
                    otherwise: self.block(otherwise),
                }
            }
            ast::Statement::Repeat { count, body } => Statement::Repeat {
                count: self.value(count),
                body: self.loop_body(body),
            },
            ast::Statement::RepeatUntil { condition, body } => Statement::RepeatUntil {
                condition: self.value(condition),
                body: self.loop_body(body),
            },
            ast::Statement::For {
                item,
                list,
                by,
                body,
            } => {
                let (clause, (by, body)) = self.for_clause(item, list, |inside| {
                    (
                        by.as_ref().map(|by| inside.value(by)),
                        inside.loop_body(body),
                    )
                });
                Statement::For { clause, by, body }
            }
            ast::Statement::Stop(span) if self.loop_depth == 0 => {
                return self.reject(
                    span,
                    "`stop` is outside any loop",
                    "to skip the rest, put it under an `if`",
                );
            }
            ast::Statement::Stop(_) => Statement::Stop,
            ast::Statement::Call {
                function: name,
                arguments,
            } => self.action(name, arguments)?,
        })
    }

    fn reject<T>(
        &mut self,
        span: &Span,
        message: impl Into<String>,
        advice: impl Into<String>,
    ) -> Option<T> {
        self.diagnostics.add(span, message, advice);
        None
    }

    fn action(&mut self, name: &Name, arguments: &[ast::Expr]) -> Option<Statement> {
        match (&*name.key, arguments) {
            ("shuffle", [deck]) => Some(Statement::Shuffle(self.deck(deck)?)),
            ("remove", [deck, card]) => {
                let (deck, card) = (self.deck(deck), self.value(card));
                Some(Statement::Remove { deck: deck?, card })
            }
            _ => {
                self.misused(name, arguments);
                None
            }
        }
    }

    fn target(&mut self, name: &Name, mut indexes: Vec<Expr>, how: Assign) -> Option<Target> {
        let span = &name.span;
        let zone = &self.case.zones[0].name;
        match (&*name.key, indexes.len()) {
            ("orders", 0) if self.case.zones.len() == 1 => Some(Target::Orders {
                zone: self.expr(span, ExprKind::Word(Symbol::of_zone(0))),
            }),
            ("orders", 1) => indexes.pop().map(|zone| Target::Orders { zone }),
            ("orders", _) => self.reject(
                span,
                "`orders` go to one zone",
                format!("write it as in `orders[{zone}] += 1`"),
            ),
            ("results", 2) if how != Assign::Set => {
                let [zone, outcome] = indexes.try_into().ok()?;
                Some(Target::Results { zone, outcome })
            }
            ("results", _) => {
                let advice = format!("write it as in `results[{zone}][\"hold\"] += 1`");
                self.reject(
                    span,
                    "`results` counts an outcome in a zone, with `+=` or `-=`",
                    advice,
                )
            }
            ("used" | "stall", _) => self.reject(
                span,
                format!("`{name}` follows from `orders`, and can't be set"),
                "set `orders` instead",
            ),
            _ if self.refuse_reserved(name, "variable") => None,
            _ => self.variable_target(name, indexes),
        }
    }

    fn variable_target(&mut self, name: &Name, mut indexes: Vec<Expr>) -> Option<Target> {
        let span = &name.span;
        let variable = match *self.meanings.get(&name.key)? {
            // The clash between the loop variable and this one is reported where the loop starts.
            Meaning::Variable(_) if self.item_in_scope(name).is_some() => return None,
            Meaning::Variable(variable) => variable,
            fixed => {
                self.read.insert(name.key.clone());
                let advice = match fixed {
                    Meaning::Parameter(_) => {
                        format!("to have it change in play, move `{name}` to [state]")
                    }
                    _ => "give the variable another name".into(),
                };
                return self.reject(
                    span,
                    format!("`{name}` is a {}, which no rule can set", fixed.role()),
                    advice,
                );
            }
        };
        if indexes.len() > 1 {
            return self.reject(
                span,
                format!("`{name}` can have only one index"),
                "use a variable for each row",
            );
        }
        if self.variables[variable].has_cells != Some(indexes.len() == 1) {
            let message = format!("`{name}` is used both with `[ ]` and without");
            return self.reject(
                span,
                message,
                format!("to set every cell, write `for z in zones {{ {name}[z] = ... }}`"),
            );
        }
        Some(Target::Variable {
            variable,
            cell: indexes.pop(),
        })
    }
}
