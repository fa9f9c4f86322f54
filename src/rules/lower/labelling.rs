//! Gives the state and the rolls their labels.

use super::Lowering;
use super::slot::Slot;
use crate::rules::Label;
use crate::rules::check::DeckId;
use crate::rules::code::{Op, Value};

impl Lowering<'_> {
    /// Labels the rolls that `lower` makes, unless it has labelled them itself.
    pub fn with_label<T>(&mut self, label: Label, lower: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.code.nodes.len();
        let lowered = lower(self);
        for (index, node) in (first as u32..).zip(&self.code.nodes[first..]) {
            if matches!(node.op, Op::Roll { .. }) {
                self.labels.push((Value(index), label.clone()));
            }
        }
        lowered
    }

    pub fn deck_label(&self, deck: DeckId) -> Label {
        Label::Deck(self.rules.decks[deck].stated.name.shown.clone())
    }

    /// `value` carries the slot from turn to turn.
    pub fn label_state(&mut self, slot: Slot, value: Value) {
        let label = match slot {
            Slot::Variable { variable, .. } => {
                Label::Variable(self.rules.variables[variable].name.shown.clone())
            }
            Slot::Cards { deck, .. } => self.deck_label(deck),
            Slot::Lost(..) | Slot::LostUnit(_) => Label::Losses,
            _ => return,
        };
        self.labels.push((value, label));
    }
}
