//! Tracks what each slot holds at this point of the rule, and joins the two sides of a branch.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Lowering;
use super::builder::NO;
use super::slot::Slot;
use crate::rules::code::Value;

/// In the order of the slots.
pub type Changes = Vec<(Slot, Value)>;
/// The slots that have been written.
pub type Memory = FxHashMap<Slot, Held>;

#[derive(Clone, Copy)]
pub struct Held {
    pub value: Value,
    /// How many branches were open when it was written. The innermost of them can undo that.
    depth: usize,
}

/// A branch that is being lowered.
pub struct OpenBranch {
    outer_guard: Value,
    before: Vec<(Slot, Held)>,
}

fn changed(changes: &Changes, slot: Slot) -> Option<Value> {
    let place = changes.binary_search_by_key(&slot, |&(slot, _)| slot);
    Some(changes[place.ok()?].1)
}

impl Lowering<'_> {
    pub fn read(&mut self, slot: Slot) -> Value {
        match self.memory.get(&slot) {
            Some(held) => held.value,
            None => self.unwritten(slot),
        }
    }

    fn unwritten(&mut self, slot: Slot) -> Value {
        let start = self.start_of(slot).unwrap_or(0);
        self.code.constant(start)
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
        let depth = self.branches.len();
        let new = Held { value, depth };
        let old = match self.memory.entry(slot) {
            Entry::Occupied(held) if held.get().value == value => return,
            Entry::Occupied(mut held) => held.insert(new),
            Entry::Vacant(_) => match self.unwritten(slot) {
                start if start == value => return,
                start => {
                    self.memory.insert(slot, new);
                    Held {
                        value: start,
                        depth: 0,
                    }
                }
            },
        };
        if old.depth < depth {
            self.branches[depth - 1].before.push((slot, old));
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
            before: Vec::new(),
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
        let undo = |(slot, old)| Some((slot, self.memory.insert(slot, old)?.value));
        let mut changes: Changes = before.into_iter().filter_map(undo).collect();
        changes.sort_by_key(|&(slot, _)| slot);
        changes
    }

    /// Gives what is left to [`Self::merge`].
    pub fn close_branch(&mut self) -> Changes {
        // Decks and arrays were changed under the full guard, so their new values are already right
        // for every game.
        let mut changes = self.undo_branch();
        changes.retain(|&(slot, value)| {
            if slot.is_guarded() {
                self.write(slot, value);
            }
            !slot.is_guarded()
        });
        changes
    }

    /// Sets each slot that either side of a branch changed to the value of the side that was taken.
    pub fn merge(&mut self, when: Value, then: &Changes, otherwise: &Changes) {
        let of_then =
            (then.iter()).map(|&(slot, new)| (slot, [Some(new), changed(otherwise, slot)]));
        let others = (otherwise.iter()).filter(|&&(slot, _)| changed(then, slot).is_none());
        for (slot, sides) in of_then.chain(others.map(|&(slot, new)| (slot, [None, Some(new)]))) {
            let old = self.read(slot);
            let [then, otherwise] = sides.map(|side| side.unwrap_or(old));
            let merged = self.code.merge(when, then, otherwise);
            self.write(slot, merged);
        }
    }

    /// Closes the branch for `when`, and opens its `else`. Gives what is left to [`Self::join`].
    pub fn open_else(&mut self, when: Value) -> (Value, Changes) {
        let then = self.close_branch();
        let unless = self.code.not(when);
        self.open_branch(unless);
        (when, then)
    }

    /// Each `else` is a branch inside the one before, so they are joined from the innermost out.
    pub fn join(&mut self, taken: Vec<(Value, Changes)>) {
        for (when, then) in taken.into_iter().rev() {
            let otherwise = self.close_branch();
            if !self.is_too_big() {
                self.merge(when, &then, &otherwise);
            }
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
