//! Checks that every word which can reach a zone index, an attribute or a deck belongs there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Verifier;
use crate::rules::check::Rules;
use crate::rules::check::diagnostics::{Missing, listed};
use crate::rules::check::hir::{Expr, ExprKind, Options, Statement};
use crate::rules::check::ids::{DeckId, ItemId, ParameterId, SideId, VariableId};
use crate::rules::check::symbols::{Lack, Symbol};
use crate::rules::check::types::Class;
use crate::scenario::{Name, Span, did_you_mean};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Named {
    Variable(VariableId),
    Item(ItemId),
    Parameter(ParameterId),
}

fn named(expr: &Expr) -> Option<Named> {
    match expr.kind {
        ExprKind::Variable { variable, .. } => Some(Named::Variable(variable)),
        ExprKind::Item(item) => Some(Named::Item(item)),
        ExprKind::Parameter(parameter) => Some(Named::Parameter(parameter)),
        _ => None,
    }
}

/// The names that some condition reads. A rule may be steering round their unwanted values.
pub fn tested_names(rules: &Rules) -> FxHashSet<Named> {
    let mut conditions: Vec<&Expr> = Vec::new();
    let mut tested = FxHashSet::default();
    for statement in rules.statements() {
        if let Statement::If { .. } | Statement::RepeatUntil { .. } = statement {
            conditions.extend(statement.parts());
        }
        // The condition of a `choose` is a test of the variable that saves it.
        if let Some(write) = statement.as_write()
            && let ExprKind::Choose(options) = &write.value.kind
            && let Options::List {
                condition: Some(_), ..
            } = **options
        {
            tested.insert(Named::Variable(write.variable));
        }
    }
    rules.walk(|expr| match &expr.kind {
        ExprKind::Conditional { arms, .. } => {
            conditions.extend(arms.iter().map(|arm| &arm.condition))
        }
        ExprKind::Logic { operands, .. } => conditions.extend(operands),
        _ => {}
    });
    for condition in conditions {
        condition.walk(&mut |expr| tested.extend(named(expr)));
    }
    tested
}

impl Verifier<'_, '_> {
    /// The first word that can reach here and doesn't fit, unless that is left to play.
    pub(super) fn misfit(&self, expr: &Expr, fits: impl Fn(Symbol) -> bool) -> Option<Symbol> {
        let is_tested = |part: &Expr| named(part).is_some_and(|name| self.tested.contains(&name));
        if self.diagnostics.is_full()
            || self.class(expr) != Class::Word
            || expr.find(&is_tested).is_some()
        {
            return None;
        }
        self.types(expr)
            .words
            .iter()
            .copied()
            .find(|&word| word != Symbol::NONE && !fits(word))
    }

    /// Points at the word where it looks misspelt, and else at the use.
    pub(super) fn report_misfit(
        &mut self,
        expr: &Expr,
        word: Symbol,
        problem: &str,
        known: &[&str],
        advice: String,
    ) {
        let (symbols, used) = (&self.rules.symbols, expr.span.excerpt());
        let shown = symbols.shown(word);
        let suggestion = did_you_mean(shown, known.iter().copied());
        let (span, message) = match expr.kind {
            ExprKind::Word(_) => (&expr.span, format!("`{shown}` {problem}")),
            _ => (
                suggestion
                    .as_ref()
                    .and(symbols.span(word))
                    // The zone `army` is written nowhere.
                    .filter(|span| !span.range.is_empty())
                    .unwrap_or(&expr.span),
                format!("`{used}` can be `{shown}`, which {problem}"),
            ),
        };
        self.diagnostics
            .add(span, message, suggestion.unwrap_or(advice));
    }

    /// A zone of this side.
    pub(super) fn zone(&mut self, side: SideId, expr: &Expr) {
        let rules = self.rules;
        let zones: Vec<&str> = rules
            .zones(side)
            .iter()
            .map(|zone| &*zone.name.shown)
            .collect();
        if zones.is_empty() {
            return self.report(
                expr,
                "is a zone of no one side, and the sides' zones differ",
                "move this to a side's own step",
            );
        }
        let advice = || format!("the zones are {}", listed(zones.iter().copied()));
        self.word(expr, advice);
        if let Some(word) = self.misfit(expr, |word| rules.symbols.zone(side, word).is_some()) {
            if rules.symbols.attribute(side, word, &"zone".into()).is_ok() {
                let problem = format!(
                    "can be `{}`, which is not a zone",
                    rules.symbols.shown(word)
                );
                return self.report(
                    expr,
                    problem,
                    format!("for its zone, write `{}.zone`", expr.span.excerpt()),
                );
            }
            let whose = rules
                .side_name(side)
                .filter(|_| rules.symbols.is_any_sides_zone(word));
            let problem = whose.map_or("is not a zone".into(), |side| {
                format!("is not a zone of `{side}`")
            });
            self.report_misfit(expr, word, &problem, &zones, advice());
        }
    }

    pub(super) fn zone_with_units(&mut self, side: SideId, expr: &Expr) {
        let symbols = &self.rules.symbols;
        if side == symbols.battle() && self.class(expr) == Class::Word {
            let advice = "put the side first, as in `SIDE.lose(ZONE)` or `SIDE.ZONE.units`";
            return self.report(
                expr,
                "is only the name of a zone, and the battle's steps must say whose",
                advice,
            );
        }
        self.zone(side, expr);
        if let Some(zone) = self.misfit(expr, |word| {
            symbols
                .zone(side, word)
                .is_none_or(|zone| symbols.units_of(side, zone).is_some())
        }) {
            self.units_unstated(&expr.span, symbols.shown(zone));
        }
    }

    pub(super) fn all_units_stated(&mut self, side: SideId, span: &Span) {
        if let Some(zone) = self
            .rules
            .zones(side)
            .iter()
            .find(|zone| zone.units.count().is_none())
        {
            self.units_unstated(span, &zone.name.shown);
        }
    }

    fn units_unstated(&mut self, span: &Span, zone: &str) {
        let advice = format!("say how many it has, under [zones]: `{zone} = {{ units = 4 }}`");
        self.diagnostics.add(
            span,
            format!("the zone `{zone}` has no `units` to read"),
            advice,
        );
    }

    pub(super) fn attribute(&mut self, side: SideId, owner: &Expr, name: &Name) {
        self.single(owner);
        let (rules, types) = (self.rules, self.types(owner));
        // Look the attribute up on everything that the owner can be.
        let mut by_number = FxHashMap::default();
        let mut lacks = Vec::new();
        for (number, symbol) in rules
            .owners(types)
            .filter(|&(_, symbol)| symbol != Symbol::NONE)
        {
            match rules.symbols.attribute(side, symbol, &name.key) {
                Ok((siblings, held)) => {
                    self.attributes_read
                        .insert((siblings.clone(), name.key.clone()));
                    if by_number
                        .insert(number, held)
                        .is_some_and(|other| other != held)
                    {
                        lacks.push((symbol, Lack::TwoCards));
                    }
                }
                Err(lack) => lacks.push((symbol, lack)),
            }
        }
        if matches!(types.class(), Class::Number | Class::YesNo) && types.decks.is_empty() {
            let problem = format!("is {}, so it has no `{name}`", types.class().described());
            return self.report(
                owner,
                problem,
                "only a zone, a unit or a card has attributes",
            );
        }
        // A lack is left to play if the rule may be steering round that owner.
        let reached = self.misfit(owner, |word| {
            rules.symbols.attribute(side, word, &name.key).is_ok()
        });
        let certain = |&(symbol, lack): &(Symbol, Lack)| {
            by_number.is_empty() || lack == Lack::TwoCards || reached == Some(symbol)
        };
        let Some((symbol, lack)) = lacks.into_iter().find(certain) else {
            return;
        };
        let shown = rules.symbols.shown(symbol);
        match lack {
            Lack::UnitsUnstated => self.units_unstated(&name.span, shown),
            Lack::NoSide => {
                let message = format!(
                    "each side has its own `{shown}`, so the battle's steps must say whose"
                );
                self.diagnostics.add(
                    &name.span,
                    message,
                    format!("write it as in `SIDE.{}.{name}`", owner.span.excerpt()),
                );
            }
            Lack::TwoCards => {
                let message =
                    format!("two decks have a card `{shown}`, and differ on its `{name}`");
                self.diagnostics.add(
                    &name.span,
                    message,
                    "keep each deck's card in a variable of its own",
                );
            }
            Lack::NoSuchAttribute => {
                if let Some(siblings) = rules.symbols.siblings(side, symbol) {
                    self.diagnostics
                        .missing
                        .push(Missing::Attribute(siblings.clone(), name.clone()));
                }
                let advice = did_you_mean(
                    &name.key,
                    rules.vocabulary.attribute_names().chain(["units", "zone"]),
                );
                let advice = advice.unwrap_or_else(|| match rules.symbols.span(symbol) {
                    _ if matches!(&*name.key, "lost" | "standing") => {
                        format!("for its losses, write `lost[{shown}]`")
                    }
                    Some(_) => format!("add it where `{shown}` is listed, as in `{name} = 1`"),
                    None => format!(
                        "list the zone's units by name, or read the zone's own with `.zone.{name}`"
                    ),
                });
                let message = match owner.kind {
                    ExprKind::Word(_) => format!("`{shown}` has no `{name}`"),
                    _ => format!(
                        "`{}` can be `{shown}`, which has no `{name}`",
                        owner.span.excerpt()
                    ),
                };
                self.diagnostics.add(&name.span, message, advice);
            }
        }
    }

    /// `card[ZONE]`
    pub(super) fn card_for_zone(&mut self, side: SideId, card: &Expr, zone: &Expr) {
        let rules = self.rules;
        let cards: Vec<Symbol> = rules
            .owners(self.types(card))
            .map(|(_, card)| card)
            .filter(|&card| rules.symbols.is_card(side, card))
            .collect();
        if cards.is_empty() {
            let problem = format!(
                "is {}, which can't be read with `[ ]`",
                self.class(card).described()
            );
            return self.report(
                card,
                problem,
                "`[ ]` reads a table, a variable's cell, a kept throw or a card",
            );
        }
        self.zone(side, zone);
        if let Some(word) = self.misfit(card, |word| rules.symbols.is_card(side, word)) {
            self.report_misfit(
                card,
                word,
                "is not a card",
                &[],
                "only a card can be read as `card[ZONE]`".into(),
            );
        }
        for (card, zone) in cards
            .iter()
            .flat_map(|&card| rules.zones(side).iter().map(move |zone| (card, &zone.name)))
        {
            if let Ok((siblings, _)) = rules.symbols.card_attribute(side, card, &zone.key) {
                self.attributes_read
                    .insert((siblings.clone(), zone.key.clone()));
            }
        }
    }

    pub(super) fn card_of(&mut self, deck: DeckId, card: &Expr) {
        let (symbols, name) = (&self.rules.symbols, &self.rules.decks[deck].stated.name);
        if symbols.decks[deck].numbers.is_some() {
            return self.number(card);
        }
        let cards = &symbols.decks[deck].cards;
        let names: Vec<&str> = cards.iter().map(|&card| symbols.shown(card)).collect();
        let advice = || format!("its cards are {}", listed(names.iter().copied()));
        self.word(card, advice);
        let words: FxHashSet<Symbol> = cards.iter().map(|&card| symbols.word(card)).collect();
        if let Some(word) = self.misfit(card, |word| words.contains(&symbols.word(word))) {
            self.report_misfit(
                card,
                word,
                &format!("is not a card of `{name}`"),
                &names,
                advice(),
            );
        }
    }
}
