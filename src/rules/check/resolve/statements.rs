//! Resolves statements. One with a mistake is left out.

use super::Resolver;
use super::names::Meaning;
use crate::rules::check::diagnostics::Cause;
use crate::rules::check::hir::{Branch, Expr, ExprKind, Statement, Target};
use crate::rules::check::ids::SideId;
use crate::rules::syntax::ast::{self, Assign};
use crate::scenario::{Name, Span, is_reserved};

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
                side,
                name,
                indexes,
                target_span,
                how,
                value,
            } => match side {
                Some(side) => {
                    self.assignment_of_side(side, name, indexes, target_span, *how, value)?
                }
                None => self.assignment(self.side, name, indexes, target_span, *how, value)?,
            },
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
                Statement::For {
                    clause: self.passing_over_the_lost(clause),
                    by,
                    body,
                }
            }
            ast::Statement::Stop(span) if self.loop_depth == 0 => {
                return self.reject(
                    span,
                    "`stop` is outside any loop",
                    "to skip the rest, put it under an `if`; to finish the game, write `end game`",
                );
            }
            ast::Statement::Stop(_) => Statement::Stop,
            ast::Statement::EndGame(_) => Statement::EndGame,
            ast::Statement::Call {
                side,
                function,
                arguments,
            } => match side {
                Some(side) => self.action_of_side(side, function, arguments)?,
                None => self.action(function, arguments)?,
            },
        })
    }

    /// Sets a variable of this side. The indexes and the value are the writer's.
    pub fn assignment(
        &mut self,
        side: SideId,
        name: &Name,
        indexes: &[ast::Expr],
        target_span: &Span,
        how: Assign,
        value: &ast::Expr,
    ) -> Option<Statement> {
        let indexes = indexes.iter().map(|index| self.value(index)).collect();
        let target = if side == self.side {
            self.target(name, indexes, how)
        } else {
            self.as_side(side, |resolver| resolver.target(name, indexes, how))
        };
        let value = match &value.kind {
            ast::ExprKind::Choose(options) => {
                self.saved_choice(&value.span, options, (name, target.as_ref()), how)
            }
            _ if how == Assign::Set => self.assigned_value(value),
            _ => self.value(value),
        };
        Some(Statement::Assign {
            target: target?,
            span: name.span.clone(),
            target_span: target_span.clone(),
            how,
            value,
        })
    }

    fn action(&mut self, name: &Name, arguments: &[ast::Expr]) -> Option<Statement> {
        match (&*name.key, arguments) {
            ("shuffle", [deck]) => Some(Statement::Shuffle(self.deck(deck)?)),
            ("lose", _) => self.lose(self.side, name, arguments),
            ("win" | "act" | "skip", _) => self.command(name, arguments),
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
        if let ("orders" | "results", Some(zone)) = (&*name.key, indexes.first()) {
            self.refuse_other_sides_zone(zone, self.side, name);
        }
        let zone = &self.case.zones[0].name;
        match (&*name.key, indexes.len()) {
            ("orders" | "results", _) if self.is_for_battle() => self.reject(
                span,
                format!("the battle's steps can't set `{name}`"),
                "set them in a side's own step, and run that with `act(SIDE)`",
            ),
            ("orders", 0) if self.case.zones.len() == 1 => Some(Target::Orders {
                zone: self.expr(span, ExprKind::Word(self.symbols.zone_word(self.side, 0))),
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
            ("units", _) if how == Assign::Subtract => {
                let zone = indexes
                    .first()
                    .map_or(zone.to_string(), |it| it.span.excerpt());
                self.reject(
                    span,
                    "`units` is what the side began with, and can't be set",
                    format!("to take a unit away, write `lose({zone})`"),
                )
            }
            (key, _) if is_reserved(key) => {
                self.read.insert(name.key.clone());
                let message = format!(
                    "`{name}` has a fixed meaning in rules, so it can't be the name of a variable"
                );
                self.reject(
                    span,
                    message,
                    format!("choose another name, such as `my_{key}`"),
                )
            }
            _ => self.variable_target(name, indexes),
        }
    }

    fn variable_target(&mut self, name: &Name, mut indexes: Vec<Expr>) -> Option<Target> {
        let span = &name.span;
        let variable = match *self.meanings[self.side].get(&name.key)? {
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
                let message = format!("`{name}` is a {}, which no rule can set", fixed.role());
                self.diagnostics
                    .add_once(Cause::Fixed(name.key.clone()), span, message, advice);
                return None;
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
