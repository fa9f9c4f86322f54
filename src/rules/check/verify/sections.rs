//! Checks the values that parameters, attributes, cards and state hold.

use super::Verifier;
use crate::rules::check::ids::SideId;
use crate::rules::check::types::Class;
use crate::rules::limits::{STEP_NUMBERS, grouped};
use crate::rules::vocabulary::{Siblings, attributes_of};
use crate::scenario::{Case, Constant, Setting, Span, StateVariable};

impl Verifier<'_, '_> {
    fn sections_of(&mut self, case: &Case) {
        for setting in case
            .parameters
            .iter()
            .chain(attributes_of(case).map(|(_, setting)| setting))
        {
            // Where nothing reads the setting, that is the mistake, whatever it holds.
            if let Constant::Word(word) = &setting.value
                && self.rules.vocabulary.mentions(&setting.name.key)
            {
                self.lone_word(word);
            }
        }
        for (_, Setting { name, .. }) in
            attributes_of(case).filter(|(siblings, _)| *siblings == Siblings::Units)
        {
            let advice = match &*name.key {
                "zone" => {
                    "to move the unit, list it under the other zone; \
                        for anything else, choose another name"
                }
                "side" if self.rules.case.battle.is_some() => "choose another name",
                _ => continue,
            };
            let message = format!(
                "a unit's `{}` is the one that lists it, and can't be set",
                name.key
            );
            self.diagnostics.add(&name.span, message, advice);
        }
    }

    pub(super) fn sections(&mut self) {
        let rules = self.rules;
        for side in rules.side_ids() {
            self.diagnostics.side = side;
            self.sections_of(rules.sides[side]);
        }
        if rules.case.battle.is_some() {
            self.diagnostics.side = SideId(rules.case.place());
            self.sections_of(rules.case);
        }
        for (deck, symbols) in rules.decks.iter().zip(&rules.symbols.decks) {
            self.diagnostics.side = deck.side;
            for (card, &number) in deck
                .stated
                .cards
                .iter()
                .zip(symbols.numbers.iter().flatten())
            {
                self.fits_a_step(number, &card.name.span);
            }
        }
        for (index, variable) in rules.variables.iter().enumerate() {
            let Some(state) = variable.state else {
                continue;
            };
            let start = &rules.starts[state];
            self.diagnostics.side = start.side;
            self.held[index] = start.types();
            if self.held[index].class() == Class::Mixed {
                let message = format!("the cells of `{}` mix words and numbers", variable.name);
                self.diagnostics.add(
                    &variable.name.span,
                    message,
                    "give every cell a word, or every cell a number",
                );
            }
            self.state_variable(index, start.stated);
        }
    }

    fn state_variable(&mut self, index: usize, variable: &StateVariable) {
        let is_mentioned = self.rules.vocabulary.mentions(&variable.name.key);
        let values = variable.cells.iter().map(|cell| (&cell.value, &cell.span));
        for (value, span) in values.chain(variable.fill.iter().map(|(value, span)| (value, span))) {
            match value {
                Constant::Word(word) if is_mentioned => self.lone_word(word),
                Constant::Number(number) => self.fits_a_step(*number, span),
                Constant::Word(_) | Constant::YesNo(_) => {}
            }
        }
        for cell in &variable.cells {
            let is_word = cell.name.key.parse::<i64>().is_err();
            if *self.word_cells[index].get_or_insert(is_word) != is_word {
                let message = format!(
                    "the cells of `{}` are named both by words and by numbers",
                    variable.name
                );
                self.diagnostics
                    .add(&cell.name.span, message, "use one or the other");
            }
            if is_word {
                self.lone_word(&cell.name);
            }
        }
    }

    pub(super) fn fits_a_step(&mut self, number: i64, span: &Span) {
        if number.unsigned_abs() > STEP_NUMBERS.unsigned_abs() {
            let message = format!(
                "{number} is past the limit of ±{} on numbers in steps",
                grouped(STEP_NUMBERS)
            );
            self.diagnostics.add(span, message, "count in larger units");
        }
    }
}
