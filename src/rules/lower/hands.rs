//! Lowers hands: filling one, and taking a card from it by score or at random.

use super::Lowering;
use super::builder::NO;
use super::lists::Scored;
use super::loops::LoopPlan;
use super::slot::Heap;
use crate::rules::EventKind;
use crate::rules::check::{DeckId, Expr, ItemId, SideId};
use crate::rules::code::{Binary, Value};
use crate::rules::limits::MOST_FACES;
use crate::scenario::Span;

impl Lowering<'_> {
    /// Draws until the hand is full, or until there is no card to draw.
    fn fill_hand(&mut self, side: SideId, deck: DeckId, span: &Span) {
        let has_room = |lowering: &mut Self| {
            let held = lowering.size(deck, Heap::Hand(side));
            lowering
                .code
                .with_constant(Binary::Less, held, lowering.decks[deck].hand(side))
        };
        let plan = LoopPlan::new(("hand", span), has_room(self), Vec::new());
        self.run_loop(plan, |lowering, _| {
            let card = lowering.take_from_pile(deck, Heap::Hand(side), span);
            lowering.reveal(deck, &card, EventKind::Drew);
            let (room, drew) = (has_room(lowering), card.last().copied().unwrap_or(NO));
            (lowering.code.and(room, drew), Vec::new())
        });
    }

    /// Fills a hand that a card is to be played from.
    pub fn take_up_hand(&mut self, side: SideId, deck: DeckId, span: &Span) {
        self.fill_hand(side, deck, span);
        let has_no_room = self
            .code
            .constant((self.decks[deck].hand(side) == 0).into());
        self.fail_for_want_of_a_card(has_no_room, deck, span);
    }

    /// The card leaves the hand, and is out until the turn ends.
    fn lay_down(&mut self, side: SideId, deck: DeckId, card: &[Value]) {
        self.shift(deck, Heap::Hand(side), Binary::Subtract, card);
        self.shift(deck, Heap::Out, Binary::Add, card);
    }

    /// Plays a card at random. Gives the roll that picks it, and the card.
    pub fn any_from_hand(&mut self, side: SideId, deck: DeckId) -> (Value, Value) {
        let (hand, size) = (
            self.heap(deck, Heap::Hand(side)),
            self.size(deck, Heap::Hand(side)),
        );
        let pick = self.code.roll(size, self.guard, MOST_FACES);
        let card = self.card_at(&hand, pick);
        self.lay_down(side, deck, &card);
        (pick, self.face_of(deck, &card))
    }

    pub fn play(
        &mut self,
        side: SideId,
        deck: DeckId,
        item: ItemId,
        score: &Expr,
        span: &Span,
    ) -> Value {
        self.take_up_hand(side, deck, span);
        // Score each kind of card, in the games that hold one.
        let hand = self.heap(deck, Heap::Hand(side));
        let held = self.of_each_kind(&hand);
        let kinds = self.decks[deck].values.clone().into_iter().zip(&held);
        let mut checks = Vec::new();
        let scores: Vec<Scored> = kinds
            .map(|(value, &held)| {
                self.item_values[item] = value;
                let present = self.code.at_least(held, 1);
                // A kind whose score can fail is like no other.
                let before = self.faults.len();
                let score = self.guarded(present, |lowering| lowering.value(score));
                checks.push(Some(self.faults.len()).filter(|&after| after != before));
                Scored {
                    item: value,
                    present,
                    value: score.unwrap_or(NO),
                }
            })
            .collect();
        self.tell_apart(deck, scores.iter().map(|scored| scored.value).zip(checks));
        // Constant scores that fall from kind to kind allow much less work. If they are constant
        // but out of order, ask for the kinds to be sorted the next time that the turn is lowered.
        let fixed: Option<Vec<i64>> = scores
            .iter()
            .map(|scored| self.code.fixed(scored.value))
            .collect();
        // A roll between cards that tie is no throw of the player's.
        let card = self.with_label(self.deck_label(deck), |lowering| match fixed {
            Some(scores) if scores.is_sorted_by(|a, b| a >= b) => {
                lowering.best_of_sorted_hand(&hand, &scores)
            }
            _ => {
                if let Some(scores) = fixed.filter(|_| lowering.size(deck, Heap::Hand(side)) != NO)
                {
                    let mut order: Vec<(usize, i64)> = lowering.decks[deck]
                        .kinds
                        .iter()
                        .copied()
                        .zip(scores)
                        .collect();
                    order.sort_by_key(|&(_, score)| -score);
                    lowering
                        .guesses
                        .wish_card_order(deck, order.into_iter().map(|(kind, _)| kind).collect());
                }
                lowering.best_of_hand(&held, &scores)
            }
        });
        self.lay_down(side, deck, &card);
        self.reveal(deck, &card, EventKind::Played)
    }

    /// With the best kinds first, the tied copies are the first cards of the hand.
    fn best_of_sorted_hand(&mut self, hand: &[Value], scores: &[i64]) -> Vec<Value> {
        // The first score that the hand has any card of is the best, and the running count at its
        // last kind is the number of tied cards.
        let last_of_a_score =
            (0..hand.len()).filter(|&kind| scores.get(kind + 1) != Some(&scores[kind]));
        let arms: Vec<_> = last_of_a_score
            .map(|kind| (hand[kind], self.code.at_least(hand[kind], 1)))
            .collect();
        let tied = self.first_that_holds(&arms);
        self.any_card(hand, tied)
    }

    fn best_of_hand(&mut self, held: &[Value], scores: &[Scored]) -> Vec<Value> {
        // Make a heap of the cards that tie for the top score, and take any of them.
        let top = self.extreme(Binary::Max, scores);
        let mut tied = NO;
        let counts = held.iter().zip(scores).map(|(&held, scored)| {
            let is_top = self.code.binary(Binary::Equal, scored.value, top);
            let copies = self.code.select(is_top, held, NO);
            tied = self.code.add(tied, copies);
            tied
        });
        let counts: Vec<Value> = counts.collect();
        self.any_card(&counts, tied)
    }
}
