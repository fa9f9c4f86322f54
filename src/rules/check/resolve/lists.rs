//! Resolves what follows `for NAME in`.

use super::Resolver;
use super::names::Meaning;
use crate::rules::check::hir::{ExprKind, ForClause, List};
use crate::rules::syntax::ast;
use crate::scenario::{Name, Span};

impl Resolver<'_, '_> {
    /// Resolves `for item in list`, and `inside` with the item in scope.
    pub fn for_clause<T>(
        &mut self,
        item: &Name,
        list: &ast::List,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (ForClause, T) {
        let (list, span) = self.list(list);
        let (id, inside) = self.with_item(item, inside);
        (ForClause::new(id, Some(item.clone()), list, span), inside)
    }

    pub fn list(&mut self, list: &ast::List) -> (List, Span) {
        match list {
            ast::List::Range { low, high, span } => (
                List::Range {
                    low: self.value(low),
                    high: self.value(high),
                },
                span.clone(),
            ),
            ast::List::Named(expr) => (self.named_list(expr), expr.span.clone()),
        }
    }

    pub fn passing_over_the_lost(&self, clause: ForClause) -> ForClause {
        ForClause {
            skips_lost: self.actions.loses && clause.list.is_of_units(),
            ..clause
        }
    }

    fn named_list(&mut self, expr: &ast::Expr) -> List {
        let list = match &expr.kind {
            ast::ExprKind::Name(name) => match &*name.key {
                "zones" | "units"
                    if self.is_for_battle()
                        && (&*name.key == "units"
                            || self.symbols.zones(self.side).next().is_none()) =>
                {
                    self.say_whose(name);
                    None
                }
                "zones" => Some(List::Zones(self.side)),
                "units" => Some(List::Units(self.side)),
                "sides" if self.is_battle() => Some(List::Sides),
                _ => self.throw_as_list(expr),
            },
            ast::ExprKind::Field { base, field }
                if let Some(list) = self.list_of_side(base, field) =>
            {
                list
            }
            ast::ExprKind::Field { base, field } if &*field.key == "units" => {
                let zone = self.value(base);
                self.doubt(&zone, field);
                Some(List::UnitsOf(self.side, zone))
            }
            _ => self.throw_as_list(expr),
        };
        list.unwrap_or_else(|| List::UnitsOf(self.side, self.expr(&expr.span, ExprKind::Unknown)))
    }

    /// Whether it is spelt as a variable. Only its type tells whether that holds a throw.
    pub fn may_be_a_throw(&self, expr: &ast::Expr) -> bool {
        match &expr.kind {
            ast::ExprKind::Name(name) => matches!(
                self.meanings[self.side].get(&name.key),
                Some(Meaning::Variable(_))
            ),
            ast::ExprKind::Index { base, .. } => self.may_be_a_throw(base),
            ast::ExprKind::Field { .. } => self.is_battle(),
            _ => false,
        }
    }

    fn throw_as_list(&mut self, expr: &ast::Expr) -> Option<List> {
        if self.may_be_a_throw(expr) {
            return Some(List::Throw(self.value(expr)));
        }
        let shown = expr.span.excerpt();
        let advice = match &expr.kind {
            ast::ExprKind::Name(name) if &*name.key == "sides" => {
                "sides meet only in a battle: add a [battle] heading".into()
            }
            ast::ExprKind::Dice { .. } => {
                self.mark_read([expr]);
                format!(
                    "keep the dice first, as in `throw = roll({shown})`, and go through `throw`"
                )
            }
            ast::ExprKind::Call { function, .. } if &*function.key == "roll" => {
                self.mark_read([expr]);
                format!("keep the dice first, as in `throw = {shown}`, and go through `throw`")
            }
            _ => "write `zones`, `units`, `ZONE.units`, a range such as `1..6`, or a kept throw"
                .into(),
        };
        self.reject(&expr.span, format!("`{shown}` is not a list"), advice)
    }
}
