//! Lowers what comes round again: loops that run in play, and the turn itself.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Lowering;
use super::builder::{NO, YES};
use super::memory::Changes;
use super::slot::Slot;
use super::widening::{Site, TURN};
use crate::rules::code::{Binary, Bounds, Carry, Instruction, Loop, Value};
use crate::rules::limits::STEP_NUMBERS;
use crate::scenario::Span;

/// A loop that runs in play.
pub struct LoopPlan<'p> {
    /// Tells this loop from the others in the same pass of the unrolled rule.
    pub name: (&'static str, &'p Span),
    pub enter: Value,
    /// The loop's own counters: where each starts, and bounds that it keeps.
    pub counters: Vec<(Value, Bounds)>,
    pub open_ended: bool,
    /// That one game can make, where that is known.
    pub most_passes: Option<i64>,
    pub too_long: Option<usize>,
}

impl<'p> LoopPlan<'p> {
    /// Its passes do not count toward the limit.
    pub fn new(
        name: (&'static str, &'p Span),
        enter: Value,
        counters: Vec<(Value, Bounds)>,
    ) -> Self {
        Self {
            name,
            enter,
            counters,
            open_ended: false,
            most_passes: None,
            too_long: None,
        }
    }

    pub fn open_ended(self) -> Self {
        Self {
            open_ended: true,
            ..self
        }
    }
}

impl Lowering<'_> {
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
        self.loops += 1;
        let (outer_guard, outer_site) = (self.guard, self.site);
        let site = FxBuildHasher.hash_one((outer_site, plan.name, 1));
        // Whatever changes from pass to pass becomes a carried value.
        self.code.open_loop();
        let active = self.code.carried(Bounds::YES_NO);
        let counters: Vec<Value> = plan
            .counters
            .iter()
            .map(|&(_, bounds)| self.code.carried(bounds))
            .collect();
        let mut slots = self.carry_slots(site);

        // Lower one pass, as a branch that only the games still in the loop take.
        (self.guard, self.site) = (YES, site);
        self.open_branch(active);
        // A game that has ended leaves the loop.
        self.write(Slot::Ended, NO);
        let (again, next_counters) = pass(self, &counters);
        let ended = self.read(Slot::Ended);
        let again = self.code.select(ended, NO, again);
        let changes = self.undo_branch();
        (self.guard, self.site) = (outer_guard, outer_site);

        // Tie what the pass left to the start of the next one. A game that has finished keeps its
        // values.
        for (slot, new) in changes {
            let old = self.read(slot);
            let next = if slot.is_guarded() {
                new
            } else {
                self.code.merge(active, new, old)
            };
            self.come_round(site, &mut slots, slot, [old, next], plan.most_passes);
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
    fn carry_slots(&mut self, site: Site) -> BTreeMap<Slot, Carry> {
        let carried = self
            .guesses
            .carried_at(site)
            .into_iter()
            .map(|(slot, guess)| {
                let first = self.read(slot);
                // A slot that can hold only one number needs no carrying.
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
            Slot::Array(_) => Some(Bounds::YES_NO),
            Slot::Top(deck) => Some(self.decks[deck].places()),
            Slot::Lost(side, zone) => Some(Bounds::up_to(self.units_of(side, zone))),
            _ => None,
        }
    }

    /// For a slot that each pass only adds to. Widening alone would take it to the limit on numbers,
    /// and its overflow checks would then be a large part of a pass that uses arrays.
    fn counted_bounds(&self, carry: &Carry, next: Value, most_passes: i64) -> Option<Bounds> {
        if self.arrays.is_empty() || self.code.bounds(carry.value).covers(self.code.bounds(next)) {
            return None;
        }
        let passes = Bounds::up_to(most_passes);
        let growth = Bounds::of(
            Binary::Multiply,
            self.code.growth(carry.value, next)?,
            passes,
        );
        let bounds = Bounds::of(Binary::Add, self.code.bounds(carry.first), growth);
        (bounds.low.abs().max(bounds.high) < STEP_NUMBERS).then_some(bounds)
    }

    /// `slot` held `old` when the turn or pass began, and holds `next` at its end.
    fn come_round(
        &mut self,
        site: Site,
        carries: &mut BTreeMap<Slot, Carry>,
        slot: Slot,
        [old, next]: [Value; 2],
        most_passes: Option<i64>,
    ) {
        let carry = carries.get_mut(&slot);
        let first = carry.as_ref().map_or(old, |carry| carry.first);
        let needed = self
            .sure_bounds(slot)
            .or_else(|| self.counted_bounds(carry.as_deref()?, next, most_passes?))
            .unwrap_or(self.code.bounds(first).with(self.code.bounds(next)));
        // Test the guess: a carried slot must keep its bounds, and any other must not have changed.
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
        // Only state and decks last to the next turn.
        let mut ends: Changes = self
            .memory
            .iter()
            .filter(|(slot, _)| self.start_of(**slot).is_some())
            .map(|(&slot, held)| (slot, held.value))
            .collect();
        ends.sort_unstable();
        for (slot, next) in ends {
            if let Some(start) = self.start_of(slot) {
                let start = self.code.constant(start);
                self.come_round(TURN, &mut state, slot, [start, next], None);
            }
        }
        for (&slot, carry) in &state {
            self.label_state(slot, carry.value);
        }
        state.into_values().collect()
    }
}
