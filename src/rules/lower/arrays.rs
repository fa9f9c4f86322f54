//! Lowers long rows of cells, and decks of many kinds, to arrays. Only the simulator takes these.
//!
//! Ordinary code spends a step on every cell that an index can mean, and on every kind of card that
//! a draw can give. An array costs about a dozen steps however long it is. So the ordinary lowering
//! keeps a [`Ledger`] of what arrays would save, and where that is anything the rule is lowered again.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Lowering;
use super::builder::{NO, YES};
use super::slot::{Heap, Slot};
use crate::rules::check::{DeckId, Expr, Statement, VariableId};
use crate::rules::code::{Access, Array, Binary, Bounds, MOST_CELLS, Op, Value};
use crate::rules::limits::MOST_FACES;

/// What one use of an array costs, in steps of ordinary code.
const STEPS_PER_ACCESS: i64 = 12;
/// A guess at how often a use in a loop is made.
const USUAL_PASSES: i64 = 16;
/// Long arrays leave room for fewer games side by side. So many cards cost one more step.
const CARDS_PER_STEP: i64 = 16;

/// What an array can hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Holder {
    Cells(VariableId),
    Deck(DeckId),
}

pub type Arrays = BTreeMap<Holder, Arc<Array>>;
pub static NO_ARRAYS: Arrays = Arrays::new();
pub type Ledger = BTreeMap<Holder, Account>;

#[derive(Default)]
pub struct Account {
    steps_saved: i64,
    /// The cells that are used.
    cells: Option<Bounds>,
    /// What is read from them.
    read: Option<Bounds>,
}

/// Which of the arrays and pools that a rule could have are made.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Wanted {
    #[default]
    ThoseThatPay,
    #[cfg(test)]
    All,
}

fn widen(known: &mut Option<Bounds>, more: Bounds) {
    *known = Some(known.map_or(more, |known| known.with(more)));
}

impl Lowering<'_> {
    fn account(&mut self, holder: Holder, steps_saved: i64) -> &mut Account {
        let times = if self.code.is_in_a_loop() {
            USUAL_PASSES
        } else {
            1
        };
        let account = self.ledger.entry(holder).or_default();
        account.steps_saved += times * steps_saved;
        account
    }

    /// Notes a use of one of these cells. `is_read` unless it is only set.
    pub fn count_cells(&mut self, variable: VariableId, cells: &[(i64, Value)], is_read: bool) {
        if self.rules.variables[variable].has_cells != Some(true) {
            return;
        }
        let steps_saved = cells.len() as i64 - STEPS_PER_ACCESS;
        let mut account = std::mem::take(self.account(Holder::Cells(variable), steps_saved));
        for &(cell, _) in cells {
            widen(&mut account.cells, Bounds::only(cell));
            if is_read {
                let held = self.read(Slot::cell(variable, cell));
                widen(&mut account.read, self.code.bounds(held));
            }
        }
        self.ledger.insert(Holder::Cells(variable), account);
    }

    pub fn count_draw(&mut self, deck: DeckId) {
        let layout = &self.decks[deck];
        let cost = STEPS_PER_ACCESS + layout.size() / CARDS_PER_STEP;
        self.account(Holder::Deck(deck), layout.kinds.len() as i64 - cost);
    }

    /// For a finished turn, whose guesses have held.
    pub fn arrays_to_make(&self, wanted: Wanted) -> Arrays {
        let mut arrays = Arrays::new();
        for (&holder, account) in &self.ledger {
            if account.steps_saved <= 0 && wanted == Wanted::ThoseThatPay {
                continue;
            }
            let array = match holder {
                Holder::Cells(variable) => self.array_of_cells(variable, account, arrays.len()),
                Holder::Deck(deck) => self.array_of_cards(deck, arrays.len()),
            };
            arrays.extend(array.filter(fits).map(|array| (holder, Arc::new(array))));
        }
        arrays
    }

    /// The cell before the first takes what is written in games that do not get there.
    fn array_of_cells(&self, variable: VariableId, account: &Account, id: usize) -> Option<Array> {
        let (cells, bounds) = (account.cells?, account.read?);
        let start = |cell| self.start_of(Slot::cell(variable, cell)).unwrap_or(0);
        let start =
            (cells.low - 1..=cells.high).map(|cell| start(cell).clamp(bounds.low, bounds.high));
        Some(Array {
            id,
            first: cells.low - 1,
            start: start.collect(),
            bounds,
            lasts: self.rules.variables[variable].state.is_some(),
        })
    }

    /// A hand, and `remove`, need the count of each kind.
    fn array_of_cards(&self, deck: DeckId, id: usize) -> Option<Array> {
        let mut statements = self.rules.statements().into_iter();
        let removes =
            |one: &Statement| matches!(one, Statement::Remove { deck: own, .. } if *own == deck);
        if !self.rules.decks[deck].hands.is_empty() || statements.any(removes) {
            return None;
        }
        let start = self.decks[deck].every_card();
        let bounds = Bounds::around(start.iter().copied());
        (bounds.low < bounds.high).then_some(Array {
            id,
            first: 0,
            start,
            bounds,
            lasts: true,
        })
    }

    fn access(&mut self, holder: Holder, access: Access) -> Value {
        let (array, after) = (self.arrays[&holder].clone(), self.read(Slot::Array(holder)));
        let bounds = array.bounds;
        let op = Op::Array {
            array,
            after,
            access,
        };
        if let Access::Read { .. } = access {
            return self.code.node(op, bounds);
        }
        let change = self.code.in_order(op, bounds);
        self.write(Slot::Array(holder), change);
        change
    }

    pub fn has_array(&self, holder: Holder) -> bool {
        self.arrays.contains_key(&holder)
    }

    pub fn read_cell(&mut self, variable: VariableId, index: Option<&Expr>) -> Value {
        let (cell, cells) = self.cell_and_cases(index);
        if self.has_array(Holder::Cells(variable)) {
            return self.read_array(variable, cell);
        }
        self.count_cells(variable, &cells, true);
        self.pick(&cells, |lowering, cell| {
            lowering.read(Slot::cell(variable, cell))
        })
    }

    pub fn read_array(&mut self, variable: VariableId, index: Value) -> Value {
        self.access(Holder::Cells(variable), Access::Read { index })
    }

    pub fn write_array(&mut self, variable: VariableId, cell: Value, value: Value) {
        let holder = Holder::Cells(variable);
        let Array { first, bounds, .. } = *self.arrays[&holder];
        if bounds.low == bounds.high {
            return;
        }
        // The ordinary lowering has shown that a number outside the bounds is never read back.
        let value = self.code.clamp(value, bounds.low, bounds.high);
        let nowhere = self.code.constant(first);
        let index = self.code.select(self.guard, cell, nowhere);
        self.access(holder, Access::Write { index, value });
    }

    /// One step of a Fisher-Yates shuffle. The cards lie in a ring: the pile from its top on, then
    /// the discards, then those drawn in this turn. So no card moves when the discards become the pile.
    pub fn draw_from_array(&mut self, deck: DeckId, size: Value) -> Value {
        let top = self.read(Slot::Top(deck));
        // In a game that does not get here, this only stirs the pile.
        let position = self.code.roll(size, self.guard, MOST_FACES);
        let card = self.access(Holder::Deck(deck), Access::Draw { top, position });
        self.shift(deck, Heap::Pile, Binary::Subtract, &[self.guard]);
        self.shift(deck, Heap::Out, Binary::Add, &[self.guard]);
        let next = self.code.add(top, self.guard);
        let is_round = self.code.is(next, self.decks[deck].size());
        let next = self.code.select(is_round, NO, next);
        let next = self.code.known_within(next, self.decks[deck].places());
        self.write(Slot::Top(deck), next);
        card
    }

    /// Once every game has all its cards in the pile, their order and its top no longer matter.
    pub fn shuffle_array(&mut self, deck: DeckId) {
        if self.guard == YES && self.has_array(Holder::Deck(deck)) {
            self.write(Slot::Top(deck), NO);
            self.write(Slot::Array(Holder::Deck(deck)), NO);
        }
    }
}

/// Whether the simulator has room for it, in 16-bit lanes.
fn fits(array: &Array) -> bool {
    let last = array.first + array.start.len() as i64;
    let numbers = [array.bounds.low, array.bounds.high, last];
    array.start.len() <= MOST_CELLS
        && numbers
            .into_iter()
            .all(|number| i16::try_from(number).is_ok())
}
