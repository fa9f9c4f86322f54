//! Finds bounds for the values that come round again, by widening and then narrowing.
//!
//! A turn is first lowered on the guess that nothing changes from turn to turn, or from pass to
//! pass of a loop. Wherever that proves false, the guess is widened and the turn is lowered again,
//! until every guess holds. So state that never changes costs nothing, and most numbers need no
//! overflow check.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::slot::Slot;
use super::throws::{Shape, Throw};
use crate::rules::check::{DeckId, VariableId};
use crate::rules::code::Bounds;
use crate::rules::limits::STEP_NUMBERS;

/// The turn, or one loop in the unrolled rule.
pub type Site = u64;
pub const TURN: Site = 0;

#[derive(Clone)]
struct Guess {
    bounds: Bounds,
    /// What the latest lowering needed.
    needed: Option<Bounds>,
    times_wrong: u32,
}

#[derive(Clone, Default)]
pub struct Guesses {
    carried: FxHashMap<Site, BTreeMap<Slot, Guess>>,
    shapes: FxHashMap<VariableId, Shape>,
    /// The order of each deck's cards, once a `play` has asked for one.
    card_orders: FxHashMap<DeckId, Vec<usize>>,
    /// Whether a guess has failed in this lowering, whose code is then worthless.
    pub failed: bool,
    /// Widen all the way at once: lowering again is slow, or has been done many times.
    pub hurry: bool,
}

impl Guesses {
    /// Forgets what the last lowering needed, and keeps the guesses.
    pub fn begin(&mut self) {
        self.failed = false;
        for guess in self.carried.values_mut().flat_map(BTreeMap::values_mut) {
            guess.needed = None;
        }
    }

    /// The slots that are thought to change at this site, and within what.
    pub fn carried_at(&self, site: Site) -> Vec<(Slot, Bounds)> {
        self.carried
            .get(&site)
            .into_iter()
            .flatten()
            .map(|(&slot, guess)| (slot, guess.bounds))
            .collect()
    }

    /// `slot` comes round again at `site` within `needed`; it was taken to be within `assumed`, or
    /// not to change.
    pub fn confirm(&mut self, site: Site, slot: Slot, assumed: Option<Bounds>, needed: Bounds) {
        // Record what was needed even if the guess held, since narrowing starts from that.
        let guess = self.carried.entry(site).or_default().entry(slot);
        let guess = guess.or_insert(Guess {
            bounds: needed,
            needed: None,
            times_wrong: 0,
        });
        guess.needed = Some(guess.needed.map_or(needed, |earlier| earlier.with(needed)));
        if assumed.is_some_and(|assumed| assumed.covers(needed)) {
            return;
        }
        self.failed = true;
        guess.times_wrong += 1;
        // A counter would grow by one in each round for ever. So widen exactly a few times, which
        // settles small ranges, then jump to 100, then to the limit. A yes/no is never widened
        // further.
        let reach = match guess.times_wrong {
            _ if Bounds::YES_NO.covers(needed.with(guess.bounds)) => 0,
            _ if self.hurry => STEP_NUMBERS,
            ..=4 => 0,
            5 => 100,
            _ => STEP_NUMBERS,
        };
        // Only an end that moved jumps, and a falling one stops at 0 if it can.
        let old = guess.bounds;
        guess.bounds = old.with(needed);
        if reach > 0 && needed.high > old.high {
            guess.bounds.high = needed.high.max(reach);
        }
        if reach > 0 && needed.low < old.low {
            guess.bounds.low = if needed.low >= 0 {
                0
            } else {
                needed.low.min(-reach)
            };
        }
    }

    /// Guesses that widening may have overshot, cut back to what was needed. `None` if there are
    /// none.
    pub fn narrowed(&self) -> Option<Self> {
        let mut narrowed = self.clone();
        let mut any = false;
        for guess in narrowed.carried.values_mut().flat_map(BTreeMap::values_mut) {
            let needed = guess
                .needed
                .filter(|&needed| needed != guess.bounds && guess.bounds.covers(needed));
            any |= needed.is_some();
            guess.bounds = needed.unwrap_or(guess.bounds);
        }
        any.then_some(narrowed)
    }

    pub fn shape_of(&self, variable: VariableId) -> Shape {
        self.shapes.get(&variable).cloned().unwrap_or_default()
    }

    /// A face or die that is new to this variable fails the lowering, since earlier reads missed it.
    pub fn confirm_shape(&mut self, variable: VariableId, throw: &Throw) {
        let known = self.shapes.entry(variable).or_default();
        let before = known.clone();
        known.widen(throw);
        self.failed |= *known != before;
    }

    pub fn card_order(&self, deck: DeckId) -> Option<&[usize]> {
        self.card_orders.get(&deck).map(Vec::as_slice)
    }

    /// The first wish for a deck is granted, from the next lowering on.
    pub fn wish_card_order(&mut self, deck: DeckId, order: Vec<usize>) {
        self.failed |= !self.card_orders.contains_key(&deck);
        self.card_orders.entry(deck).or_insert(order);
    }
}
