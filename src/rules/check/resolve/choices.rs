//! Resolves `choose`, and refuses one that is not the whole value of a variable in a side's step.

use super::Resolver;
use crate::rules::check::diagnostics::Part;
use crate::rules::check::hir::{Expr, ExprKind, ForClause, Options, Target};
use crate::rules::syntax::ast::{self, Assign};
use crate::scenario::{Name, Span, did_you_mean};

impl Resolver<'_, '_> {
    /// The right side of an assignment to `name`, where that is a `choose`.
    pub fn saved_choice(
        &mut self,
        span: &Span,
        options: &ast::Options,
        (name, target): (&Name, Option<&Target>),
        how: Assign,
    ) -> Expr {
        let pick = format!("save it first, as in `pick = {}`", span.excerpt());
        let misplaced = if self.is_for_battle() {
            Some((
                "the battle's steps belong to no side, so nobody can `choose` there".into(),
                "move the choice to a side's own step, and run that with `act(SIDE, \"STEP\")`"
                    .into(),
            ))
        } else if let Some(Target::Orders { .. } | Target::Results { .. }) = target {
            Some((
                format!("a choice can't go straight into `{name}`"),
                format!("{pick}, and then use `pick`"),
            ))
        } else if how != Assign::Set {
            let sign = if how == Assign::Add { "+=" } else { "-=" };
            Some((
                format!("a choice is saved with `=`, and not with `{sign}`"),
                format!("{pick}, and then write `{sign} pick`"),
            ))
        } else {
            None
        };
        let kind = match misplaced {
            Some((message, advice)) => self.refuse_choice(span, options, message, advice),
            None => self.options(options).map_or(ExprKind::Unknown, |options| {
                ExprKind::Choose(Box::new(options))
            }),
        };
        self.expr(span, kind)
    }

    /// A `choose` that stands where any value could.
    pub fn stray_choice(&mut self, span: &Span, options: &ast::Options) -> ExprKind {
        let saved = format!("`pick = {}`", span.excerpt());
        let (message, advice) = match self.diagnostics.part {
            Part::Measure(_) => (
                "`choose` makes a decision, but a measure only watches",
                format!("choose in a step, as in {saved}, and measure `pick`"),
            ),
            Part::Check => (
                "`choose` makes a decision in play, but a check is made before it",
                "a check can read only parameters, tables, zones and units".into(),
            ),
            Part::Step(_) | Part::Sections => (
                "`choose` needs a statement of its own",
                format!("save the choice first, as in {saved}, and use `pick` here"),
            ),
        };
        self.refuse_choice(span, options, message.into(), advice)
    }

    fn refuse_choice(
        &mut self,
        span: &Span,
        options: &ast::Options,
        message: String,
        advice: String,
    ) -> ExprKind {
        self.quietly(|resolver| resolver.options(options));
        self.refuse(span, message, advice)
    }

    fn options(&mut self, options: &ast::Options) -> Option<Options> {
        match options {
            ast::Options::Values(values) => Some(Options::Values(
                values.iter().map(|value| self.value(value)).collect(),
            )),
            ast::Options::All(list) => match list {
                ast::List::Named(named) if !is_list(named) && !self.may_be_a_throw(named) => {
                    self.hand(named)
                }
                _ => {
                    let (list, span) = self.list(list);
                    let clause = ForClause::new(self.new_item(), None, list, span);
                    Some(Options::List {
                        clause: self.passing_over_the_lost(clause),
                        condition: None,
                    })
                }
            },
            ast::Options::Meeting {
                condition,
                item,
                list,
            } => {
                if let ast::List::Named(named) = &**list
                    && self.deck_at(named).is_some()
                {
                    self.with_item(item, |resolver| resolver.mark_read([condition]));
                    let deck = named.span.excerpt();
                    return self.reject(
                        &named.span,
                        "every card in a hand is an option, so there can be no condition on them",
                        format!(
                            "write `choose({deck})`, and test the card afterwards with an `if`"
                        ),
                    );
                }
                let (clause, condition) =
                    self.for_clause(item, list, |resolver| resolver.value(condition));
                Some(Options::List {
                    clause: self.passing_over_the_lost(clause),
                    condition: Some(condition),
                })
            }
        }
    }

    /// A lone argument that is no list must be a deck with a hand.
    fn hand(&mut self, expr: &ast::Expr) -> Option<Options> {
        let shown = expr.span.excerpt();
        let Some(deck) = self.deck_at(expr) else {
            self.mark_read([expr]);
            let decks = self.decks.iter().map(|deck| &*deck.stated.name.shown);
            let advice = match expr.kind {
                ast::ExprKind::Dice { .. } => Some(format!(
                    "keep the dice first, as in `throw = roll({shown})`, and write `choose(throw)`"
                )),
                _ => did_you_mean(&shown, decks.chain(["zones", "units"])),
            };
            return self.reject(
                &expr.span,
                format!(
                    "`{shown}` is neither a list nor a deck, so there is nothing to choose from"
                ),
                advice.unwrap_or_else(|| {
                    "write a list, as in `choose(zones)` or `choose(1..3)`, \
                     or two values or more, as in `choose(\"halt\", \"press on\")`"
                        .into()
                }),
            );
        };
        if self.decks[deck].stated.hand.is_none() {
            return self.reject(
                &expr.span,
                format!("the deck `{shown}` has no hand to choose from"),
                format!("give it a hand, as in `hand = 5`, or write `draw({shown})`"),
            );
        }
        Some(Options::Hand(deck))
    }
}

/// Whether it is spelt as a list. `units` is also a number, but one value is no choice.
fn is_list(expr: &ast::Expr) -> bool {
    match &expr.kind {
        ast::ExprKind::Name(name) => matches!(&*name.key, "zones" | "units" | "sides"),
        ast::ExprKind::Field { field, .. } => matches!(&*field.key, "zones" | "units"),
        _ => false,
    }
}
