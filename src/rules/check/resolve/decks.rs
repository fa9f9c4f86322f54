//! Resolves the decks that statements name, and their counts.

use super::Resolver;
use super::names::Meaning;
use crate::rules::check::DeckRule;
use crate::rules::check::hir::{DeckCount, ExprKind};
use crate::rules::check::ids::DeckId;
use crate::rules::syntax::ast;
use crate::scenario::{Name, did_you_mean, key_of};

impl Resolver<'_, '_> {
    pub fn deck_named(&self, name: &Name) -> Option<DeckId> {
        match self.meanings[self.side].get(&name.key) {
            Some(&Meaning::Deck(deck)) => Some(deck),
            _ => None,
        }
    }

    pub fn deck_at(&self, expr: &ast::Expr) -> Option<DeckId> {
        match &expr.kind {
            ast::ExprKind::Name(name) | ast::ExprKind::Quoted(name) => self.deck_named(name),
            _ => None,
        }
    }

    pub fn deck(&mut self, expr: &ast::Expr) -> Option<DeckId> {
        if let Some(deck) = self.deck_at(expr) {
            return Some(deck);
        }
        let shown = expr.span.excerpt();
        let owns_it = |deck: &DeckRule| *deck.stated.name.key == key_of(&shown);
        if self.is_battle() && self.decks.iter().any(owns_it) {
            let advice =
                "take the card in that side's steps, or share the deck under [battle.decks]";
            return self.reject(
                &expr.span,
                format!("the deck `{shown}` belongs to one side"),
                advice,
            );
        }
        let decks = || self.decks.iter().map(|deck| &*deck.stated.name.shown);
        let advice = did_you_mean(&shown, decks())
            .unwrap_or(format!("list its cards under [decks.{shown}.cards]"));
        self.reject(&expr.span, format!("there is no deck `{shown}`"), advice)
    }

    pub fn deck_with_hand(&mut self, expr: &ast::Expr, needs_hand: bool) -> Option<DeckId> {
        let deck = self.deck(expr)?;
        let stated = self.decks[deck].stated;
        let name = &stated.name;
        match (stated.hand, needs_hand) {
            (Some(_), true) if self.is_for_battle() => {
                return self.reject(
                    &expr.span,
                    "the battle's steps hold no hand to play from",
                    "play the card in a side's own step",
                );
            }
            (Some(_), false) => {
                let message =
                    format!("the deck `{name}` has a hand, so its cards are played, not drawn");
                self.refuse(
                    &expr.span,
                    message,
                    format!("write `play(E for c in {name})`, or take its `hand` away"),
                );
            }
            (None, true) => {
                let message = format!("the deck `{name}` has no hand to play from");
                self.refuse(
                    &expr.span,
                    message,
                    format!("write `draw({name})`, or give it a hand, as in `hand = 5`"),
                );
            }
            _ => {}
        }
        Some(deck)
    }

    pub fn deck_count(&mut self, deck: DeckId, name: &Name, field: &Name) -> ExprKind {
        match &*field.key {
            "hand"
                if self.is_for_battle()
                    && self.decks[deck]
                        .hands
                        .windows(2)
                        .any(|pair| pair[0].1 != pair[1].1) =>
            {
                self.refuse(
                    &field.span,
                    format!("the sides hold hands of `{name}` that differ in size"),
                    "read the parameter that gives the size, as in `SIDE.NAME`",
                )
            }
            "hand" if self.decks[deck].hands.is_empty() => self.refuse(
                &field.span,
                format!("the deck `{name}` has no hand"),
                "give it one, as in `hand = 5`",
            ),
            "hand" => ExprKind::Deck {
                deck,
                count: DeckCount::Hand,
            },
            "size" => ExprKind::Deck {
                deck,
                count: DeckCount::Size,
            },
            "remaining" => ExprKind::Deck {
                deck,
                count: DeckCount::Remaining,
            },
            _ => {
                let advice = format!("write `{name}.hand`, `{name}.size` or `{name}.remaining`");
                self.refuse(&field.span, format!("a deck has no `{field}`"), advice)
            }
        }
    }
}
