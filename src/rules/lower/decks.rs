//! Lowers decks to counters.
//!
//! A shuffled pile has no order that anyone knows, so drawing its top card is drawing any of its
//! cards. Each heap is kept as running counts: how many of its cards are of this kind or an earlier
//! one. Taking the card at a random position is then one comparison and one subtraction for each
//! kind.
//! The discards are whatever the other heaps don't hold.

use super::alike_cards::StandIns;
use super::arrays::Holder;
use super::builder::{NO, YES};
use super::loops::LoopPlan;
use super::slot::{Heap, Slot};
use super::{Lowering, Showing};
use crate::rules::EventKind;
use crate::rules::check::{DeckCount, DeckId, Expr, Rules, SideId};
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::limits::MOST_FACES;
use crate::scenario::Span;

/// With more kinds than this, reshuffling is worth skipping in the turns when no game needs it.
const FEW_KINDS: usize = 4;

/// The kinds of card that a deck has any of, in the order of its running counts.
pub struct Layout {
    /// Indexes into the deck's cards. One may stand for others that are just like it.
    pub kinds: Vec<usize>,
    /// What each kind is as a value in play.
    pub values: Vec<i64>,
    running_counts: Vec<i64>,
    hands: Vec<(SideId, u32)>,
}

impl Layout {
    pub fn of(
        rules: &Rules,
        index: DeckId,
        order: Option<&[usize]>,
        stand_ins: Option<&StandIns>,
    ) -> Self {
        let (deck, symbols) = (rules.decks[index].stated, &rules.symbols.decks[index]);
        let mut counts = vec![0; deck.cards.len()];
        for (kind, card) in deck.cards.iter().enumerate() {
            let stand_in = stand_ins.and_then(|stand_ins| stand_ins.get(&kind));
            counts[*stand_in.unwrap_or(&kind)] += i64::from(card.count);
        }
        let in_file_order = || (0..counts.len()).filter(|&kind| counts[kind] > 0).collect();
        let kinds: Vec<usize> = order.map_or_else(in_file_order, <[usize]>::to_vec);
        let value = |&kind: &usize| {
            symbols
                .numbers
                .as_ref()
                .map_or(symbols.cards[kind].number(), |numbers| numbers[kind])
        };
        let running_counts = kinds.iter().scan(0, |sum, &kind| {
            *sum += counts[kind];
            Some(*sum)
        });
        Self {
            values: kinds.iter().map(value).collect(),
            running_counts: running_counts.collect(),
            hands: rules.decks[index].hands.clone(),
            kinds,
        }
    }

    /// For a deck whose cards are in an array: its heaps need only their sizes.
    pub fn into_one_kind(mut self) -> Self {
        self.running_counts = vec![self.size()];
        self.kinds.truncate(1);
        self.values.truncate(1);
        self
    }

    pub fn size(&self) -> i64 {
        self.running_counts.last().copied().unwrap_or(0)
    }

    /// The indexes of its array.
    pub fn places(&self) -> Bounds {
        Bounds {
            low: 0,
            high: self.size() - 1,
        }
    }

    /// The value of each copy of each kind.
    pub fn every_card(&self) -> Vec<i64> {
        let mut cards = Vec::new();
        for (&value, &so_far) in self.values.iter().zip(&self.running_counts) {
            cards.resize(so_far as usize, value);
        }
        cards
    }

    /// The size of this side's hand. The battle itself may read it only if all are alike.
    pub fn hand(&self, side: SideId) -> i64 {
        let own = self.hands.iter().find(|(holder, _)| *holder == side);
        own.or(self.hands.first())
            .map_or(0, |&(_, size)| size.into())
    }

    pub fn start(&self, heap: Heap, up_to: usize) -> Option<i64> {
        match heap {
            Heap::InGame | Heap::Pile => Some(self.running_counts[up_to]),
            Heap::Hand(_) => Some(0),
            Heap::Out => None,
        }
    }

    pub fn bounds(&self, heap: Heap, up_to: usize) -> Bounds {
        let all = self.running_counts[up_to];
        Bounds {
            low: 0,
            high: if let Heap::Hand(side) = heap {
                all.min(self.hand(side))
            } else {
                all
            },
        }
    }
}

impl Lowering<'_> {
    pub fn heap(&mut self, deck: DeckId, heap: Heap) -> Vec<Value> {
        self.effort += self.decks[deck].kinds.len();
        (0..self.decks[deck].kinds.len())
            .map(|up_to| self.read(Slot::Cards { deck, heap, up_to }))
            .collect()
    }

    pub fn size(&mut self, deck: DeckId, heap: Heap) -> Value {
        self.decks[deck]
            .kinds
            .len()
            .checked_sub(1)
            .map_or(NO, |up_to| self.read(Slot::Cards { deck, heap, up_to }))
    }

    fn set_heap(&mut self, deck: DeckId, heap: Heap, counts: Vec<Value>) {
        for (up_to, count) in counts.into_iter().enumerate() {
            let count = self
                .code
                .known_within(count, self.decks[deck].bounds(heap, up_to));
            self.write(Slot::Cards { deck, heap, up_to }, count);
        }
    }

    fn each_with(&mut self, op: Binary, counts: &[Value], others: &[Value]) -> Vec<Value> {
        counts
            .iter()
            .zip(others)
            .map(|(&count, &other)| self.code.binary(op, count, other))
            .collect()
    }

    /// Adds a card to a heap or takes one from it. `card` is its running counts.
    pub fn shift(&mut self, deck: DeckId, heap: Heap, op: Binary, card: &[Value]) {
        // A card of the third of four kinds is 0, 0, 1, 1. No card at all is 0, 0, 0, 0.
        let counts = self.heap(deck, heap);
        let counts = self.each_with(op, &counts, card);
        self.set_heap(deck, heap, counts);
    }

    /// Sets a heap in the games that have got here and where `when` holds.
    fn replace_heap(&mut self, deck: DeckId, heap: Heap, when: Value, counts: &[Value]) {
        let (when, old) = (self.code.and(self.guard, when), self.heap(deck, heap));
        let counts = counts
            .iter()
            .zip(old)
            .map(|(&new, old)| self.code.select(when, new, old))
            .collect();
        self.set_heap(deck, heap, counts);
    }

    /// The running counts of the cards that are in no hand, and in none of these heaps.
    fn in_game_but_not_in(&mut self, deck: DeckId, heaps: &[Heap]) -> Vec<Value> {
        let hands = self.rules.decks[deck]
            .hands
            .iter()
            .map(|&(side, _)| Heap::Hand(side));
        let (pile, others) = heaps.split_at(usize::from(heaps.first() == Some(&Heap::Pile)));
        let heaps = pile
            .iter()
            .copied()
            .chain(hands)
            .chain(others.iter().copied());
        heaps.fold(self.heap(deck, Heap::InGame), |left, heap| {
            let counts = self.heap(deck, heap);
            self.each_with(Binary::Subtract, &left, &counts)
        })
    }

    pub fn deck_count(&mut self, side: SideId, deck: DeckId, count: DeckCount) -> Value {
        match count {
            DeckCount::Hand => self.code.constant(self.decks[deck].hand(side)),
            DeckCount::Size => self.size(deck, Heap::InGame),
            DeckCount::Remaining => self.size(deck, Heap::Pile),
        }
    }

    pub fn shuffle(&mut self, deck: DeckId) {
        let pile = self.in_game_but_not_in(deck, &[]);
        self.replace_heap(deck, Heap::Pile, YES, &pile);
        self.replace_heap(deck, Heap::Out, YES, &vec![NO; pile.len()]);
        self.shuffle_array(deck);
    }

    fn reshuffle_if_empty(&mut self, deck: DeckId, span: &Span) {
        let size = self.size(deck, Heap::Pile);
        let empty = self.code.is(size, 0);
        let reshuffle = |lowering: &mut Self, when| {
            let discards = lowering.in_game_but_not_in(deck, &[Heap::Out]);
            lowering.replace_heap(deck, Heap::Pile, when, &discards);
        };
        if self.decks[deck].kinds.len() <= FEW_KINDS {
            return reshuffle(self, empty);
        }
        // Code has no branches, but a loop of at most one pass is skipped when no game enters it.
        let plan = LoopPlan {
            name: ("reshuffle", span),
            enter: empty,
            counters: Vec::new(),
            open_ended: false,
            most_passes: None,
            too_long: None,
        };
        self.run_loop(plan, |lowering, _| {
            reshuffle(lowering, YES);
            (NO, Vec::new())
        });
    }

    /// One of the first `among` cards that `counts` holds, at random; no card in a game that hasn't
    /// got here.
    pub fn any_card(&mut self, counts: &[Value], among: Value) -> Vec<Value> {
        let position = self.code.roll(among, self.guard, MOST_FACES);
        self.card_at(counts, position)
    }

    pub fn card_at(&mut self, counts: &[Value], position: Value) -> Vec<Value> {
        // The card is counted by every running count that reaches its position, and no count
        // reaches `past_all`. It is kept small, so that the simulator can work in bytes.
        let most = counts.iter().map(|&count| self.code.bounds(count).high);
        let past_all = (most.max().unwrap_or(0) + 1).min(MOST_FACES);
        let past_all = self.code.constant(past_all);
        let position = self.code.select(self.guard, position, past_all);
        counts
            .iter()
            .map(|&count| self.code.binary(Binary::AtMost, position, count))
            .collect()
    }

    /// Sees that the pile has a card, and gives its size.
    fn ready_pile(&mut self, deck: DeckId, span: &Span) -> Value {
        self.reshuffle_if_empty(deck, span);
        let size = self.size(deck, Heap::Pile);
        let empty = self.code.is(size, 0);
        self.fail_for_want_of_a_card(empty, deck, span);
        size
    }

    /// Moves a card at random from the pile to another heap, and gives it.
    pub fn take_from_pile(&mut self, deck: DeckId, to: Heap, span: &Span) -> Vec<Value> {
        let size = self.ready_pile(deck, span);
        let pile = self.heap(deck, Heap::Pile);
        let label = self.deck_label(deck);
        let card = self.with_label(label, |lowering| lowering.any_card(&pile, size));
        self.shift(deck, Heap::Pile, Binary::Subtract, &card);
        self.shift(deck, to, Binary::Add, &card);
        card
    }

    pub fn fail_for_want_of_a_card(&mut self, failed: Value, deck: DeckId, span: &Span) {
        let name = &self.rules.decks[deck].stated.name;
        self.fail_if(failed, span, || {
            let advice = format!(
                "cards taken in a turn come back only when it ends: take fewer, \
                 or `shuffle({name})` first"
            );
            let message = format!(
                "a card is needed, \
                 but the deck `{name}` has none in its pile or its discards"
            );
            (message, advice)
        });
    }

    /// What a card is as a value.
    pub fn face_of(&mut self, deck: DeckId, card: &[Value]) -> Value {
        // The 1s of a card, less the last, say how far from the end its kind is.
        let later_kinds = &card[..card.len().saturating_sub(1)];
        let from_the_end = later_kinds
            .iter()
            .fold(NO, |sum, &counted| self.code.add(sum, counted));
        let rows: Vec<(i64, i64)> = (0..)
            .zip(self.decks[deck].values.iter().rev().copied())
            .collect();
        let face = self.code.rows(from_the_end, &rows);
        self.probed_face(deck, face)
    }

    pub fn reveal(&mut self, deck: DeckId, card: &[Value], event: EventKind) -> Value {
        let value = self.face_of(deck, card);
        let showing = if self.rules.symbols.decks[deck].numbers.is_some() {
            Showing::Number
        } else {
            Showing::Word
        };
        let name = &self.rules.decks[deck].stated.name;
        self.note(event, || name.to_string(), value, showing);
        value
    }

    pub fn draw(&mut self, deck: DeckId, span: &Span) -> Value {
        if self.has_array(Holder::Deck(deck)) {
            let size = self.ready_pile(deck, span);
            return self.draw_from_array(deck, size);
        }
        self.count_draw(deck);
        let card = self.take_from_pile(deck, Heap::Out, span);
        self.reveal(deck, &card, EventKind::Drew)
    }

    /// Each kind of card as a value, and how many of it a heap has.
    pub fn copies_in(&mut self, deck: DeckId, heap: Heap) -> Vec<(i64, Value)> {
        let counts = self.heap(deck, heap);
        let copies = self.of_each_kind(&counts);
        self.decks[deck]
            .values
            .iter()
            .copied()
            .zip(copies)
            .collect()
    }

    /// Turns running counts into the count of each kind.
    pub fn of_each_kind(&mut self, running_counts: &[Value]) -> Vec<Value> {
        let earlier: Vec<Value> = [NO]
            .into_iter()
            .chain(running_counts.iter().copied())
            .collect();
        self.each_with(Binary::Subtract, running_counts, &earlier)
    }

    pub fn remove(&mut self, deck: DeckId, card: &Expr) {
        // Find which kind is wanted, and write one card of it as running counts.
        let (symbols, wanted) = (&self.rules.symbols, self.value(card));
        let wanted = self.name_of(card, wanted);
        let names = self.decks[deck]
            .kinds
            .iter()
            .zip(&self.decks[deck].values)
            .map(|(&kind, &value)| match symbols.decks[deck].numbers {
                Some(_) => value,
                None => symbols.word(symbols.decks[deck].cards[kind]).number(),
            });
        let is_kind: Vec<Value> = names.map(|name| self.code.is(wanted, name)).collect();
        let may_be_wanted = (0..)
            .zip(&is_kind)
            .map(|(kind, &is)| (is != NO).then_some(kind));
        self.tell_apart(deck, may_be_wanted);
        let mut so_far = NO;
        let running: Vec<Value> = is_kind
            .iter()
            .map(|&is| {
                so_far = self.code.or(so_far, is);
                so_far
            })
            .collect();

        // Take it from the first heap that has one. The discards have no counters of their own, so
        // taking it out of the game takes it from them.
        let discards = self.in_game_but_not_in(deck, &[Heap::Pile, Heap::Out]);
        let sources = [
            (Some(Heap::Out), self.heap(deck, Heap::Out)),
            (None, discards),
            (Some(Heap::Pile), self.heap(deck, Heap::Pile)),
        ];
        let mut found = NO;
        for (heap, counts) in sources {
            let has_it = self.of_each_kind(&counts).into_iter().zip(&is_kind).fold(
                NO,
                |has_it, (count, &is)| {
                    let any = self.code.at_least(count, 1);
                    let this = self.code.and(is, any);
                    self.code.or(has_it, this)
                },
            );
            let from_here = self.code.select(found, NO, has_it);
            found = self.code.or(found, has_it);
            if let Some(heap) = heap {
                self.take_out(deck, heap, from_here, &running);
            }
        }
        self.take_out(deck, Heap::InGame, found, &running);
        let (missing, name) = (self.code.not(found), &self.rules.decks[deck].stated.name);
        self.fail_if(missing, &card.span, || {
            let message = format!(
                "the deck `{name}` has no such card as `{}` left to remove",
                card.span.excerpt()
            );
            (
                message,
                "remove a card only while one is in the pile, in the discards or just drawn".into(),
            )
        });
    }

    fn take_out(&mut self, deck: DeckId, heap: Heap, when: Value, card: &[Value]) {
        let when = vec![self.code.and(self.guard, when); card.len()];
        let card = self.each_with(Binary::Min, card, &when);
        self.shift(deck, heap, Binary::Subtract, &card);
    }
}
