//! Resolves the statements of a whole game: `lose`, `win`, `act`, `skip`, and those with a side
//! before them.

use super::Resolver;
use super::sides::Chosen;
use crate::rules::check::diagnostics::Cause;
use crate::rules::check::hir::Statement;
use crate::rules::check::ids::SideId;
use crate::rules::syntax::ast::{self, Assign};
use crate::scenario::{Name, Span, is_reserved};

impl Resolver<'_, '_> {
    /// `win`, `act` or `skip`.
    pub fn command(&mut self, name: &Name, arguments: &[ast::Expr]) -> Option<Statement> {
        let is_win = &*name.key == "win";
        if !self.is_battle() {
            self.mark_read(arguments);
            let instead = if is_win { "write `end game`, or " } else { "" };
            let advice = format!("{instead}{}", self.advice_on_adding_a_battle());
            let message = format!("`{name}` needs a battle");
            self.diagnostics
                .add_once(Cause::NoBattle, &name.span, message, advice);
            return None;
        }
        let misplaced = if !is_win && !self.is_for_battle() {
            Some((
                "is for the battle's own steps",
                "move it to a step under [battle.steps]",
            ))
        } else if !is_win && self.is_in_set_up {
            Some((
                "can't stand in a set-up step",
                "move it to a step that has no `when`",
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
        if self.refuse_missing_battle(base) {
            self.mark_read(arguments);
            return None;
        }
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
        let owner = base.span.excerpt();
        let is_attribute = self.vocabulary.attribute_names().any(|it| it == &*name.key);
        let advice = if self.refuse_missing_battle(base) {
            self.mark_read([value].into_iter().chain(indexes));
            self.doubtful.insert(name.key.clone());
            return None;
        } else if &*name.key == "units" {
            self.advice_on_losses(base, name, how, value)
        } else if is_attribute && !self.is_battle() {
            format!(
                "an attribute never changes: list `{name}` under [state] instead, \
                 and write `{name}[{owner}]`"
            )
        } else if !self.is_battle() {
            format!("for a variable with cells, write `{owner}[{name}]`")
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

    /// Says whether `base` is a side, in a file that has no battle.
    fn refuse_missing_battle(&mut self, base: &ast::Expr) -> bool {
        match &base.kind {
            ast::ExprKind::Name(name) if self.is_of_a_missing_battle(name) => {
                self.refuse_side_with_no_battle(name);
                true
            }
            ast::ExprKind::Field { base, .. } => self.refuse_missing_battle(base),
            _ => false,
        }
    }

    /// For `base.units -= value`.
    fn advice_on_losses(
        &self,
        base: &ast::Expr,
        units: &Name,
        how: Assign,
        value: &ast::Expr,
    ) -> String {
        let (side, zone) = match &base.kind {
            ast::ExprKind::Field { base, field } if self.is_of_a_side(base, field) => {
                (format!("{}.", base.span.excerpt()), field.to_string())
            }
            _ if self.is_of_a_side(base, units) => (
                format!("{}.", base.span.excerpt()),
                self.case.zones[0].name.to_string(),
            ),
            _ => (String::new(), base.span.excerpt()),
        };
        let count = match (how, &value.kind) {
            (_, ast::ExprKind::Number(1)) | (Assign::Set | Assign::Add, _) => String::new(),
            (Assign::Subtract, _) => format!(", {}", value.span.excerpt()),
        };
        format!(
            "to take units away, write `{side}lose({zone}{count})`; \
             `{side}standing[{zone}]` is how many are left"
        )
    }
}

fn statement_of(chosen: Chosen<Statement>) -> Statement {
    match chosen {
        Chosen::Fixed(statement) => statement,
        Chosen::InPlay(of) => Statement::OfSide(of),
    }
}
