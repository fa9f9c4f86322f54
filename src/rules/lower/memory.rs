//! What each variable holds at this point of the rule, through branches, loops and turns.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Lowering;
use super::builder::{NO, YES};
use super::decks::Heap;
use super::widening::{Site, TURN};
use crate::rules::check::{DeckId, Symbol, VariableId};
use crate::rules::code::{Bounds, Carry, Instruction, Loop, Value};
use crate::scenario::Span;

/// A place for one number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    /// `cell` is 0 in a variable that has none. A kept throw is a count for each `face`; else that is 0.
    Variable {
        variable: VariableId,
        cell: i64,
        face: i64,
    },
    Orders(usize),
    Result(usize, Symbol),
    /// Whether `stop` has left the loop at this depth.
    Stopped(usize),
    /// Changed only under the full guard, so branches need not merge it.
    Cards {
        deck: DeckId,
        heap: Heap,
        up_to: usize,
    },
}

pub type Changes = BTreeMap<Slot, Value>;

/// A branch that is being lowered.
pub struct OpenBranch {
    outer_guard: Value,
    before: Changes,
}

/// A loop that runs in play.
pub struct LoopPlan<'p> {
    /// Tells this loop from the others in the same pass of the unrolled rule.
    pub name: (&'static str, &'p Span),
    pub enter: Value,
    /// The loop's own counters: where each starts, and bounds that it keeps.
    pub counters: Vec<(Value, Bounds)>,
    pub open_ended: bool,
    pub too_long: Option<usize>,
}

impl Lowering<'_> {
    pub fn read(&mut self, slot: Slot) -> Value {
        self.memory.get(&slot).copied().unwrap_or_else(|| {
            let start = self.start_of(slot).unwrap_or(0);
            self.code.constant(start)
        })
    }

    /// What a slot holds when a game starts; empty if it starts each turn at 0.
    fn start_of(&self, slot: Slot) -> Option<i64> {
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
            Slot::Orders(_) | Slot::Result(..) | Slot::Stopped(_) => None,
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

    /// Lowers a value that is needed only where `when` holds; empty if no game gets here.
    pub fn guarded<T>(&mut self, when: Value, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let outer = self.guard;
        self.guard = self.code.and(outer, when);
        let lowered = (self.guard != NO).then(|| lower(self));
        self.guard = outer;
        lowered
    }

    pub fn open_branch(&mut self, when: Value) {
        self.branches.push(OpenBranch {
            outer_guard: self.guard,
            before: Changes::new(),
        });
        self.guard = self.code.and(self.guard, when);
    }

    /// Puts back what the branch changed, and gives the values that it left.
    fn undo_branch(&mut self) -> Changes {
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
        let (cards, others): (Changes, Changes) = self
            .undo_branch()
            .into_iter()
            .partition(|(slot, _)| matches!(slot, Slot::Cards { .. }));
        cards
            .into_iter()
            .for_each(|(slot, value)| self.write(slot, value));
        others
    }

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

    /// Lowers one pass of a list or unrolled loop, whose inner loops get guesses of their own.
    pub fn in_pass<T>(&mut self, pass: i64, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.site;
        self.site = FxBuildHasher.hash_one((outer, pass, 1));
        let lowered = lower(self);
        self.site = outer;
        lowered
    }

    /// `pass` gets the counters, and gives whether to go round again and their next values.
    pub fn run_loop(
        &mut self,
        plan: LoopPlan,
        pass: impl FnOnce(&mut Self, &[Value]) -> (Value, Vec<Value>),
    ) -> Vec<Value> {
        let enter = self.code.and(self.guard, plan.enter);
        if enter == NO {
            return plan.counters.iter().map(|&(first, _)| first).collect();
        }
        let (outer_guard, outer_site) = (self.guard, self.site);
        let site = FxBuildHasher.hash_one((outer_site, plan.name, 1));
        self.code.open_loop();
        let active = self.code.carried(Bounds::YES_NO);
        let counters: Vec<Value> = plan
            .counters
            .iter()
            .map(|&(_, bounds)| self.code.carried(bounds))
            .collect();
        let mut slots = self.carry_slots(site);

        (self.guard, self.site) = (YES, site);
        self.open_branch(active);
        let (again, next_counters) = pass(self, &counters);
        let changes = self.undo_branch();
        (self.guard, self.site) = (outer_guard, outer_site);

        for (slot, new) in changes {
            let old = self.read(slot);
            let next = if matches!(slot, Slot::Cards { .. }) {
                new
            } else {
                self.code.merge(active, new, old)
            };
            self.come_round(site, &mut slots, slot, old, next);
        }
        let mut carries = vec![Carry {
            value: active,
            first: enter,
            next: self.code.and(active, again),
        }];
        for ((&value, (first, _)), next) in counters.iter().zip(plan.counters).zip(next_counters) {
            carries.push(Carry {
                value,
                first,
                next: self.code.merge(active, next, value),
            });
        }
        carries.extend(slots.into_values());
        let body = self.code.close_loop();
        self.code.emit(Instruction::Loop(Loop {
            active,
            carries,
            body,
            open_ended: plan.open_ended,
            too_long: plan.too_long,
        }));
        counters
    }

    /// Gives a carried value to each slot that is thought to change at this site.
    pub fn carry_slots(&mut self, site: Site) -> BTreeMap<Slot, Carry> {
        let carried = self
            .guesses
            .carried_at(site)
            .into_iter()
            .map(|(slot, guess)| {
                let first = self.read(slot);
                let bounds = self
                    .sure_bounds(slot)
                    .unwrap_or(guess.with(self.code.bounds(first)));
                let value = if bounds.low == bounds.high {
                    first
                } else {
                    self.code.carried(bounds)
                };
                self.write(slot, value);
                (value != first).then_some((
                    slot,
                    Carry {
                        value,
                        first,
                        next: value,
                    },
                ))
            });
        carried.flatten().collect()
    }

    fn sure_bounds(&self, slot: Slot) -> Option<Bounds> {
        match slot {
            Slot::Cards { deck, heap, up_to } => Some(self.decks[deck].bounds(heap, up_to)),
            _ => None,
        }
    }

    /// `slot` held `old` when the turn or pass began, and holds `next` at its end.
    fn come_round(
        &mut self,
        site: Site,
        carries: &mut BTreeMap<Slot, Carry>,
        slot: Slot,
        old: Value,
        next: Value,
    ) {
        let carry = carries.get_mut(&slot);
        let first = carry.as_ref().map_or(old, |carry| carry.first);
        let needed = self
            .sure_bounds(slot)
            .unwrap_or(self.code.bounds(first).with(self.code.bounds(next)));
        match carry {
            Some(carry) => {
                carry.next = next;
                self.guesses
                    .confirm(site, slot, Some(self.code.bounds(carry.value)), needed);
            }
            None if next != old && needed.low < needed.high => {
                self.guesses.confirm(site, slot, None, needed)
            }
            None => {}
        }
    }

    /// Lowers a turn, and gives the state that it carries on to the next.
    pub fn carry_state(&mut self, turn: impl FnOnce(&mut Self)) -> Vec<Carry> {
        let mut state = self.carry_slots(TURN);
        turn(self);
        let ends: Changes = self
            .memory
            .iter()
            .map(|(&slot, &value)| (slot, value))
            .collect();
        for (slot, next) in ends {
            if let Some(start) = self.start_of(slot) {
                let start = self.code.constant(start);
                self.come_round(TURN, &mut state, slot, start, next);
            }
        }
        state.into_values().collect()
    }
}
