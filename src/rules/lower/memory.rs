//! Tracks what each slot holds at this point of the rule, and joins the two sides of a branch.

use std::collections::BTreeMap;

use super::Lowering;
use super::builder::NO;
use super::slot::Slot;
use crate::rules::code::Value;

pub type Changes = BTreeMap<Slot, Value>;

/// A branch that is being lowered.
pub struct OpenBranch {
    outer_guard: Value,
    before: Changes,
}

impl Lowering<'_> {
    pub fn read(&mut self, slot: Slot) -> Value {
        self.memory.get(&slot).copied().unwrap_or_else(|| {
            let start = self.start_of(slot).unwrap_or(0);
            self.code.constant(start)
        })
    }

    /// What a slot holds when a game starts. `None` if it starts each turn at 0.
    pub fn start_of(&self, slot: Slot) -> Option<i64> {
        match slot {
            Slot::Variable { variable, cell, .. } => {
                let start = &self.rules.starts[self.rules.variables[variable].state?];
                Some(
                    start
                        .cells
                        .get(&cell)
                        .or(start.fill.as_ref())
                        .map_or(0, |held| held.number()),
                )
            }
            Slot::Cards { deck, heap, up_to } => self.decks[deck].start(heap, up_to),
            Slot::Array(holder) => self.arrays[&holder].lasts.then_some(0),
            Slot::Top(_) | Slot::Lost(..) | Slot::LostUnit(_) => Some(0),
            Slot::Exploded { .. }
            | Slot::Orders(..)
            | Slot::Result(..)
            | Slot::Stopped(_)
            | Slot::Began(..)
            | Slot::Acted(_)
            | Slot::Skipped(_)
            | Slot::Ended
            | Slot::Winner => None,
        }
    }

    pub fn write(&mut self, slot: Slot, value: Value) {
        self.effort += 1;
        let old = self.read(slot);
        if old != value {
            if let Some(branch) = self.branches.last_mut() {
                branch.before.entry(slot).or_insert(old);
            }
            self.memory.insert(slot, value);
        }
    }

    /// Lowers a value that is needed only where `when` holds. `None` if no game gets here.
    pub fn guarded<T>(&mut self, when: Value, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let outer = self.guard;
        self.guard = self.code.and(outer, when);
        let lowered = (self.guard != NO).then(|| lower(self));
        self.guard = outer;
        lowered
    }

    /// Starts code that only the games where `when` holds get to. What it writes can be undone.
    pub fn open_branch(&mut self, when: Value) {
        self.branches.push(OpenBranch {
            outer_guard: self.guard,
            before: Changes::new(),
        });
        self.guard = self.code.and(self.guard, when);
    }

    /// Puts back what the branch changed, and gives the values that it left.
    pub fn undo_branch(&mut self) -> Changes {
        let Some(OpenBranch {
            outer_guard,
            before,
        }) = self.branches.pop()
        else {
            return Changes::new();
        };
        self.guard = outer_guard;
        before
            .into_iter()
            .filter_map(|(slot, old)| Some((slot, self.memory.insert(slot, old)?)))
            .collect()
    }

    /// Gives what is left to [`Self::merge`].
    pub fn close_branch(&mut self) -> Changes {
        // Decks and arrays were changed under the full guard, so their new values are already right for every
        // game.
        let (guarded, others): (Changes, Changes) = self
            .undo_branch()
            .into_iter()
            .partition(|(slot, _)| slot.is_guarded());
        for (slot, value) in guarded {
            self.write(slot, value);
        }
        others
    }

    /// Sets each slot that either side of a branch changed to the value of the side that was taken.
    pub fn merge(&mut self, when: Value, then: &Changes, otherwise: &Changes) {
        for &slot in then
            .keys()
            .chain(otherwise.keys().filter(|slot| !then.contains_key(slot)))
        {
            let old = self.read(slot);
            let [then, otherwise] =
                [then, otherwise].map(|side| side.get(&slot).copied().unwrap_or(old));
            let merged = self.code.merge(when, then, otherwise);
            self.write(slot, merged);
        }
    }

    /// An `if` with no `else`.
    pub fn only_when(&mut self, when: Value, lower: impl FnOnce(&mut Self)) {
        self.open_branch(when);
        if self.guard != NO {
            lower(self);
        }
        let changes = self.close_branch();
        self.merge(when, &changes, &Changes::new());
    }
}
