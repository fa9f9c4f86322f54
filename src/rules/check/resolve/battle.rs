//! Resolves the statements of a whole game: `lose`, `win`, `act`, `skip`, and those with a side
//! before them.

use super::Resolver;
use super::sides::Chosen;
use crate::rules::check::hir::Statement;
use crate::rules::check::ids::SideId;
use crate::rules::syntax::ast::{self, Assign};
use crate::rules::syntax::is_reserved;
use crate::scenario::{Name, Span};

impl Resolver<'_, '_> {
    /// `win`, `act` or `skip`.
    pub fn command(&mut self, name: &Name, arguments: &[ast::Expr]) -> Option<Statement> {
        let is_win = &*name.key == "win";
        let misplaced = if !self.is_battle() {
            let instead = if is_win {
                "write `end game`, or let"
            } else {
                "let"
            };
            Some((
                "needs a battle",
                format!("{instead} two sides meet under a [battle] heading"),
            ))
        } else if !is_win && !self.is_for_battle() {
            Some((
                "is for the battle's own steps",
                "move it to a step under [battle.steps]".into(),
            ))
        } else if !is_win && self.is_in_set_up {
            Some((
                "can't stand in a set-up step",
                "move it to a step that has no `when`".into(),
            ))
        } else {
            None
        };
        if let Some((problem, advice)) = misplaced {
            self.mark_read(arguments);
            return self.reject(&name.span, format!("`{name}` {problem}"), advice);
        }
        let (side, step) = match (&*name.key, arguments) {
            (_, [side]) => (self.value(side), None),
            (
                "act",
                [
                    side,
                    ast::Expr {
                        kind: ast::ExprKind::Quoted(step),
                        ..
                    },
                ],
            ) => (self.value(side), Some(step.clone())),
            _ => {
                self.misused(name, arguments);
                return None;
            }
        };
        Some(match &*name.key {
            "win" => Statement::Win(side),
            "skip" => Statement::Skip(side),
            _ => Statement::Act { side, step },
        })
    }

    pub fn lose(
        &mut self,
        side: SideId,
        name: &Name,
        arguments: &[ast::Expr],
    ) -> Option<Statement> {
        let ([target] | [target, _]) = arguments else {
            self.misused(name, arguments);
            return None;
        };
        if let ast::ExprKind::Name(loser) = &target.kind
            && self.is_battle()
            && matches!(&*loser.key, "side" | "enemy")
        {
            let advice = format!("write `{loser}.lose(ZONE)`, or end the game with `win(SIDE)`");
            return self.reject(
                &loser.span,
                "`lose` takes a zone or a unit, and not a side",
                advice,
            );
        }
        let target = self.value(target);
        self.refuse_other_sides_zone(&target, side, name);
        Some(Statement::Lose {
            side,
            target,
            count: arguments.get(1).map(|count| self.value(count)),
        })
    }

    /// `S.lose(...)`
    pub fn action_of_side(
        &mut self,
        base: &ast::Expr,
        name: &Name,
        arguments: &[ast::Expr],
    ) -> Option<Statement> {
        if !self.is_battle() || &*name.key != "lose" {
            self.mark_read(arguments);
            let message = format!("`{name}` can't follow a `.` here");
            let advice = format!(
                "write `{name}(...)` by itself; in a battle, `SIDE.lose(ZONE)` gives that side a loss"
            );
            return self.reject(&name.span, message, advice);
        }
        let chosen = self.for_each_side(base, name, |resolver, side| {
            resolver.lose(side, name, arguments)
        });
        chosen.map(statement_of)
    }

    /// `S.name = value`
    pub fn assignment_of_side(
        &mut self,
        base: &ast::Expr,
        name: &Name,
        indexes: &[ast::Expr],
        target_span: &Span,
        how: Assign,
        value: &ast::Expr,
    ) -> Option<Statement> {
        let whole = base.span.at(base.span.range.start..name.span.range.end);
        let advice = if !self.is_battle() {
            format!(
                "for a variable with cells write `{}[{name}]`; an \
                    attribute never changes, so keep what does in [state]",
                base.span.excerpt()
            )
        } else if is_reserved(&name.key) || matches!(&*name.key, "lost" | "standing") {
            "only a side's variables can be set from outside: \
                set one, and let that side's steps read it"
                .into()
        } else {
            let chosen = self.for_each_side(base, name, |resolver, side| {
                resolver.assignment(side, name, indexes, target_span, how, value)
            });
            return chosen.map(statement_of);
        };
        self.mark_read([base, value].into_iter().chain(indexes));
        self.doubtful.insert(name.key.clone());
        self.reject(
            &whole,
            format!("`{}` can't be set", whole.excerpt()),
            advice,
        )
    }
}

fn statement_of(chosen: Chosen<Statement>) -> Statement {
    match chosen {
        Chosen::Fixed(statement) => statement,
        Chosen::InPlay(of) => Statement::OfSide(of),
    }
}
