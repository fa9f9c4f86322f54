//! Lowers losses, and the orders and stalls that depend on them.
//!
//! A zone that only ever loses its last unit needs one count. One that can lose any has a yes/no for
//! each unit.

use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::{NO, YES};
use super::slot::Slot;
use super::{Lowering, Showing};
use crate::rules::EventKind;
use crate::rules::check::{Checked, Expr, SideId, Statement, Symbol, Tally};
use crate::rules::code::{Binary, Bounds, Value};

/// Each tally of a finished turn, with the effort that it counts for.
pub type Tallies = FxHashMap<(Tally, SideId, Option<usize>), (Value, usize)>;

/// What takes a loss.
#[derive(Clone, Copy)]
enum Loser {
    Zone(usize),
    Unit(Symbol),
}

pub fn zones_that_lose_by_unit(checked: &Checked) -> FxHashSet<(SideId, usize)> {
    let mut zones = FxHashSet::default();
    for statement in checked.rules.statements() {
        if let Statement::Lose { side, target, .. } = statement {
            let words = checked.types(target).words.iter();
            let units = words.filter_map(|&word| checked.rules.symbols.unit(*side, word));
            zones.extend(units.map(|(_, post)| (post.side, post.zone)));
        }
    }
    zones
}

impl Lowering<'_> {
    /// Those that the zone began the game with. 0 if they are not stated.
    pub fn units_of(&self, side: SideId, zone: usize) -> i64 {
        self.rules.zones(side)[zone]
            .units
            .count()
            .map_or(0, i64::from)
    }

    fn units(&self, side: SideId, zone: usize) -> Vec<Symbol> {
        self.rules
            .symbols
            .units_of(side, zone)
            .into_iter()
            .flatten()
            .collect()
    }

    fn lost_by_zone(&mut self, side: SideId, zone: usize) -> Value {
        if !self.zones_by_unit.contains(&(side, zone)) {
            return self.read(Slot::Lost(side, zone));
        }
        self.units(side, zone).into_iter().fold(NO, |sum, unit| {
            let is_lost = self.read(Slot::LostUnit(unit));
            self.effort += 1;
            self.code.add(sum, is_lost)
        })
    }

    pub fn is_lost(&mut self, unit: Symbol) -> Value {
        match self.rules.symbols.unit(self.side, unit) {
            Some((_, post)) if !self.zones_by_unit.contains(&(post.side, post.zone)) => {
                let lost = self.read(Slot::Lost(post.side, post.zone));
                self.code
                    .at_least(lost, self.units_of(post.side, post.zone) - post.nth as i64)
            }
            _ => self.read(Slot::LostUnit(unit)),
        }
    }

    fn standing(&mut self, side: SideId, zone: usize) -> Value {
        let (units, lost) = (
            self.code.constant(self.units_of(side, zone)),
            self.lost_by_zone(side, zone),
        );
        self.code.subtract(units, lost)
    }

    /// Each zone of this side or unit that `expr` can be, with whether it is.
    fn losers(&mut self, side: SideId, expr: &Expr) -> Vec<(Loser, Value)> {
        let symbols = &self.rules.symbols;
        let meaning = |word| match (symbols.unit(side, word), symbols.zone(side, word)) {
            (Some((unit, _)), _) => Ok(unit),
            (_, Some(zone)) if symbols.units_of(side, zone).is_some() => Ok(symbols.word(word)),
            (_, Some(_)) => Err("has no `units` to lose".into()),
            _ => Err("is neither a zone nor a unit".into()),
        };
        let loser = |symbol| match symbols.zone(side, symbol) {
            Some(zone) if symbols.word(symbol) == symbol => Loser::Zone(zone),
            _ => Loser::Unit(symbol),
        };
        let (_, each) = self.fitting_words(expr, meaning);
        each.into_iter()
            .map(|(symbol, when)| (loser(symbol), when))
            .collect()
    }

    /// `lost`, `lost[ZONE]` or `lost[UNIT]`
    pub fn lost(&mut self, side: SideId, loser: Option<&Expr>) -> Value {
        let Some(loser) = loser else {
            return self.sum_over_zones(side, |lowering, zone| lowering.lost_by_zone(side, zone));
        };
        let losers = self.losers(side, loser);
        self.pick(&losers, |lowering, loser| match loser {
            Loser::Zone(zone) => lowering.lost_by_zone(side, zone),
            Loser::Unit(unit) => lowering.is_lost(unit),
        })
    }

    pub fn lose(&mut self, side: SideId, target: &Expr, count: Option<&Expr>) {
        let losers = self.losers(side, target);
        let count = count.map_or(YES, |count| self.value(count));
        let count = self.code.binary(Binary::Max, count, NO);
        for (loser, when) in losers {
            let count = self.code.select(when, count, NO);
            match loser {
                Loser::Unit(unit) => drop(self.lose_unit(unit, count)),
                Loser::Zone(zone) if self.zones_by_unit.contains(&(side, zone)) => {
                    let mut left = count;
                    for unit in self.units(side, zone).into_iter().rev() {
                        let taken = self.lose_unit(unit, left);
                        left = self.code.subtract(left, taken);
                    }
                }
                Loser::Zone(zone) => self.lose_last_units(side, zone, count),
            }
        }
    }

    /// Takes the unit if it stands and any is `wanted`, and gives whether it did.
    fn lose_unit(&mut self, unit: Symbol, wanted: Value) -> Value {
        let (was_lost, any) = (
            self.read(Slot::LostUnit(unit)),
            self.code.at_least(wanted, 1),
        );
        let (taken, is_lost) = (
            self.code.select(was_lost, NO, any),
            self.code.or(was_lost, any),
        );
        self.write(Slot::LostUnit(unit), is_lost);
        if self.narrating
            && let Some((_, post)) = self.rules.symbols.unit(self.side, unit)
        {
            let (home, word) = (
                self.zone_name(post.side, post.zone),
                self.code.constant(unit.number()),
            );
            self.guarded(taken, |lowering| {
                lowering.note(EventKind::LostUnit, || home, word, Showing::Word)
            });
        }
        taken
    }

    fn lose_last_units(&mut self, side: SideId, zone: usize, count: Value) {
        let before = self.read(Slot::Lost(side, zone));
        let after = self.code.add(before, count);
        let after = self
            .code
            .with_constant(Binary::Min, after, self.units_of(side, zone));
        self.write(Slot::Lost(side, zone), after);
        if self.narrating {
            let (name, taken) = (
                self.zone_name(side, zone),
                self.code.subtract(after, before),
            );
            let any = self.code.at_least(taken, 1);
            self.guarded(any, |lowering| {
                lowering.note(EventKind::Lost, || name, taken, Showing::Number)
            });
        }
    }

    /// `left`, or in a battle `British left`.
    fn zone_name(&self, side: SideId, zone: usize) -> String {
        let zone = &self.rules.zones(side)[zone].name;
        self.rules
            .side_name(side)
            .map_or(zone.to_string(), |side| format!("{side} {zone}"))
    }

    /// Keeps what each zone has now, unless the side has already begun its turn.
    pub fn note_strength(&mut self, side: SideId) {
        for zone in 0..self.rules.zones(side).len() {
            let strength = self.strength(side, zone);
            if self.rules.actions.loses {
                self.write(Slot::Began(side, zone), strength);
            }
        }
    }

    /// The units that a zone began its side's turn with, or has now if that has not begun.
    fn strength(&mut self, side: SideId, zone: usize) -> Value {
        let now = self.standing(side, zone);
        if !self.rules.actions.loses {
            return now;
        }
        let (acted, began) = (
            self.read(Slot::Acted(side)),
            self.read(Slot::Began(side, zone)),
        );
        self.code.select(acted, began, now)
    }

    /// Whether a zone, or else the side, began its turn having lost all its units.
    pub fn is_wiped_out(&mut self, side: SideId, zone: Option<usize>) -> Value {
        let zones = zone.map_or(0..self.rules.zones(side).len(), |zone| zone..zone + 1);
        let units: Option<u32> = self.rules.zones(side)[zones.clone()]
            .iter()
            .map(|zone| zone.units.count())
            .sum();
        if units.unwrap_or(0) == 0 {
            return NO;
        }
        zones.fold(YES, |all, zone| {
            let strength = self.strength(side, zone);
            let is_empty = self.code.is(strength, 0);
            self.code.and(all, is_empty)
        })
    }

    /// Whether a zone, or else the side, has this turn and someone to give an order to.
    pub fn can_stall(&mut self, side: SideId, zone: Option<usize>) -> Value {
        let (is_wiped_out, has_the_turn) = (self.is_wiped_out(side, zone), self.has_the_turn(side));
        self.code.select(is_wiped_out, NO, has_the_turn)
    }

    /// For a zone, or else for the side.
    pub fn tally(&mut self, tally: Tally, side: SideId, zone: Option<usize>) -> Value {
        let key = (tally, side, zone);
        if let Some(&(value, effort)) = self.tallies.as_ref().and_then(|known| known.get(&key)) {
            self.effort += effort;
            return value;
        }
        let before = self.effort;
        let value = self.work_out_tally(tally, side, zone);
        if let Some(known) = &mut self.tallies {
            known.insert(key, (value, self.effort - before));
        }
        value
    }

    fn work_out_tally(&mut self, tally: Tally, side: SideId, zone: Option<usize>) -> Value {
        match (tally, zone) {
            (Tally::Stall, _) => {
                let used = self.tally(Tally::Used, side, zone);
                let (has_none, can_stall) = (self.code.is(used, 0), self.can_stall(side, zone));
                self.code.and(has_none, can_stall)
            }
            (_, None) => self.sum_over_zones(side, |lowering, zone| {
                lowering.tally(tally, side, Some(zone))
            }),
            (Tally::Standing, Some(zone)) => self.standing(side, zone),
            (Tally::Orders, Some(zone)) => self.read(Slot::Orders(side, zone)),
            (Tally::Used, Some(zone)) => {
                let orders = self.read(Slot::Orders(side, zone));
                let orders = self.code.binary(Binary::Max, orders, NO);
                if self.rules.zones(side)[zone].units.count().is_none() {
                    return orders;
                }
                let strength = self.strength(side, zone);
                let used = self.code.binary(Binary::Min, orders, strength);
                self.code.known_within(used, Bounds::NOT_NEGATIVE)
            }
        }
    }

    fn sum_over_zones(
        &mut self,
        side: SideId,
        of_zone: impl Fn(&mut Self, usize) -> Value,
    ) -> Value {
        (0..self.rules.zones(side).len()).fold(NO, |sum, zone| {
            let term = of_zone(self, zone);
            self.code.add(sum, term)
        })
    }
}
