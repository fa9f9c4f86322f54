//! Gives a rule a deck whose cards are often alike, and a loop that draws them and fills cells.

use super::generate::{Generator, Kind};
use super::tree::*;

impl Generator {
    /// Before any other step.
    pub fn deal(&mut self) {
        self.uses_deck = true;
        if !self.one_in(4) {
            self.rule.deck.hand = None;
        }
        let is_named = self.card_kind() == Kind::Card;
        for index in 0..self.rule.deck.cards.len() {
            let (count, worth) = (self.between(1, 3) as usize, self.between(0, 1));
            let card = &mut self.rule.deck.cards[index];
            (card.count, card.worth) = (count, is_named.then_some(worth));
        }
        // The simulator lowers numbers that are past a byte.
        let raised = self.one_of(&[0, 0, 125]);
        for card in &mut self.rule.deck.cards {
            if let Datum::Number(number) = &mut card.name {
                *number += raised;
            }
        }
        let repeats = std::mem::replace(&mut self.repeats, 0.5);
        let mut step = Vec::from_iter(self.cards(0));
        self.repeats = repeats;
        step.push(self.reward());
        if self.rule.deck.hand.is_none() && !self.one_in(3) {
            step.push(self.drawing_loop());
            // Or a later draw would mostly find no card.
            if !self.one_in(4) {
                step.push(Action::Shuffle.with(vec![], vec![]));
            }
        }
        self.rule.steps.push(step);
    }

    /// Orders that depend on the card, though not on which it is.
    fn reward(&mut self) -> Statement {
        let card = Form::Variable("card").alone();
        let amount = match self.card_kind() {
            Kind::Card => Form::Attribute("worth").of([card]),
            _ => {
                let Datum::Number(lowest) = self.rule.deck.cards[0].name else {
                    unreachable!("a card that has no name has a number");
                };
                infix(card, ">", number(lowest + self.between(0, 4)))
            }
        };
        Action::Set("orders", "+=").with(vec![amount, self.literal(Kind::Zone)], vec![])
    }

    fn drawing_loop(&mut self) -> Statement {
        let plain = |action: Action| action.with(vec![], vec![]);
        let is_empty = infix(Form::BuiltIn("pack.remaining").alone(), "==", number(0));
        let if_empty = plain(self.one_of(&[Action::Stop, Action::Shuffle]));
        let mut body = vec![
            only_if(is_empty, vec![if_empty]),
            plain(Action::Draw),
            self.reward(),
        ];
        self.repeats *= 4.0;
        let (name, index) = self.one_of(&[("slot", Kind::Number), ("fatigue", Kind::Zone)]);
        let values = vec![self.small(-1, 2), self.index(index)];
        let fill = Action::Set(name, self.one_of(&["=", "+="])).with(values, vec![]);
        body.push(only_if(self.value(Kind::YesNo, 1), vec![fill]));
        self.known
            .extend((!self.known.contains(&name)).then_some(name));
        self.repeats /= 4.0;
        if self.one_in(2) {
            body.extend(self.block(1, true, 4.0));
        }
        let die = die(3);
        if self.one_in(2) {
            return Action::RepeatUntil.with(vec![infix(die, ">", number(1))], vec![body]);
        }
        // Too long to be unrolled, at least where it can stop and has arrays.
        let times = infix(infix(die, "-", number(1)), "*", number(17));
        let times = self.one_of(&[times, number(33)]);
        Action::Repeat.with(vec![times], vec![body])
    }
}
