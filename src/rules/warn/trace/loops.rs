//! Traces loops: each is gone round until another pass would bring nothing new.

use rustc_hash::FxHashMap;

use super::{Held, Numbers, Settings, Tracer};
use crate::rules::check::{
    Class, Expr, ExprKind, ForClause, ItemId, List, Literal, SideId, Statement, VariableId,
};
use crate::scenario::rolls::ENDLESS;

/// Loops are followed pass by pass only up to this many, counting those inside each other.
const MOST_PASSES: usize = 60;
/// In any other loop, a number that still grows after so many passes has no bound.
const PASSES_BEFORE_WIDENING: usize = 2;

impl<'a> Tracer<'a, '_> {
    pub(super) fn repeat(&mut self, count: &'a Expr, body: &'a [Statement]) {
        let most = usize::try_from(self.value(count).numbers.high().max(1)).ok();
        self.with_stops(|tracer| tracer.until_settled(most, &[], |tracer| tracer.block(body)));
    }

    pub(super) fn repeat_until(&mut self, condition: &'a Expr, body: &'a [Statement]) {
        self.with_stops(|tracer| {
            tracer.until_settled(None, &[], |tracer| {
                tracer.block(body);
                tracer.value(condition);
                let before = tracer.saved();
                tracer.assume(condition, true);
                std::mem::replace(&mut tracer.memory, before).add_to(&mut tracer.stopped);
                tracer.assume(condition, false);
            });
            // Every way out is among the stops.
            tracer.memory = tracer.stopped.take().unwrap_or_else(|| tracer.saved());
        });
    }

    pub(super) fn for_loop(
        &mut self,
        clause: &'a ForClause,
        by: Option<&'a Expr>,
        body: &'a [Statement],
    ) {
        let (items, most) = self.list(&clause.list);
        self.set_item(clause.item, items.clone());
        if let Some(by) = by {
            self.value(by);
        }
        let has_repeats = matches!(clause.list, List::Throw(_) | List::OfSide(_));
        let apart = if has_repeats {
            Vec::new()
        } else {
            cells_of_item(clause.item, body)
        };
        self.with_stops(|tracer| {
            tracer.until_settled(most, &apart, |tracer| {
                tracer.set_item(clause.item, items.clone());
                tracer.block(body);
            });
        });
    }

    fn with_stops(&mut self, run: impl FnOnce(&mut Self)) {
        let outer = self.stopped.take();
        run(self);
        if let Some(stopped) = std::mem::replace(&mut self.stopped, outer) {
            self.memory.add(&stopped);
        }
    }

    /// Leaves what any number of passes can, up to the `most`. No pass sees what another did to
    /// the variables that are kept `apart`.
    pub(super) fn until_settled(
        &mut self,
        most: Option<usize>,
        apart: &[VariableId],
        pass: impl Fn(&mut Self),
    ) {
        let outer = self.passes;
        let most = most.filter(|most| most.saturating_mul(outer) <= MOST_PASSES);
        self.passes *= most.unwrap_or(1).max(1);
        let first = self.saved();
        let mut known = first.clone();
        for passes in 1.. {
            for &variable in apart {
                self.memory.0[variable] = first.0[variable].clone();
            }
            pass(self);
            self.memory.add(&known);
            if most.is_none() && passes > PASSES_BEFORE_WIDENING {
                self.widen(&known.0);
            }
            if self.memory == known || most.is_some_and(|most| passes >= most) || !self.spend(1) {
                break;
            }
            known = self.saved();
        }
        self.passes = outer;
    }

    /// There are only so many words, so they settle by themselves.
    fn widen(&mut self, before: &[Held]) {
        let (checked, variables) = (self.checked, self.rules.variables.len());
        for (index, (held, before)) in self.memory.0.iter_mut().zip(before).enumerate() {
            if index >= variables
                || checked.variable_types(VariableId(index)).class() != Class::Word
            {
                held.values.numbers = before.values.numbers.widened(&held.values.numbers);
            }
            if held.values.most_dice > before.values.most_dice {
                held.values.most_dice = ENDLESS;
            }
        }
    }

    pub(super) fn set_item(&mut self, item: ItemId, numbers: Numbers) {
        let place = self.place_of(item);
        self.memory.0[place].values = numbers.into();
    }

    pub(super) fn zones(&self, side: SideId) -> Numbers {
        self.literals(self.rules.symbols.zones(side).map(Literal::Word))
    }

    /// What an item can be, and the most items that there are.
    pub(super) fn list(&mut self, list: &'a List) -> (Numbers, Option<usize>) {
        let symbols = &self.rules.symbols;
        match list {
            &List::Zones(side) => (self.zones(side), Some(symbols.zones(side).count())),
            List::Sides => {
                let sides = symbols.sides().iter().copied().map(Literal::Word);
                (self.literals(sides), Some(symbols.sides().len()))
            }
            &(List::Units(side) | List::UnitsOf(side, _)) => {
                for zone in list.parts() {
                    self.value(zone);
                }
                let zones = 0..symbols.zones(side).count();
                let units = zones
                    .filter_map(|zone| symbols.units_of(side, zone))
                    .flatten();
                let units = Vec::from_iter(units.map(Literal::Word));
                self.spend(units.len());
                if self.settings == Settings::Any || self.is_varied("units") {
                    return (Numbers::any(), None);
                }
                (self.literals(units.iter().copied()), Some(units.len()))
            }
            List::Range { low, high } => {
                let (low, high) = (
                    self.value(low).numbers.low(),
                    self.value(high).numbers.high(),
                );
                let high = high.max(low);
                (
                    Numbers::between(low, high),
                    usize::try_from(high - low + 1).ok(),
                )
            }
            List::Throw(throw) => (self.value(throw).numbers, None),
            List::OfSide(of) => {
                self.value(&of.side);
                let lists = Vec::from_iter(of.cases.iter().map(|(_, list)| self.list(list)));
                let none = (Numbers::default(), Some(0));
                lists
                    .into_iter()
                    .fold(none, |(items, most), (others, length)| {
                        (items.or(&others), most.zip(length).map(|(a, b)| a.max(b)))
                    })
            }
        }
    }
}

/// The variables that a loop's body reads and sets only as `x[item]`.
fn cells_of_item(item: ItemId, body: &[Statement]) -> Vec<VariableId> {
    let mut is_only_so = FxHashMap::default();
    let mut note = |variable: VariableId, cell: Option<&Expr>| {
        let is_so =
            cell.is_some_and(|cell| matches!(cell.kind, ExprKind::Item(own) if own == item));
        *is_only_so.entry(variable).or_insert(true) &= is_so;
    };
    let mut acts = false;
    for statement in body {
        statement.walk(&mut |statement| {
            acts |= matches!(statement, Statement::Act { .. });
            if let Some(write) = statement.as_write() {
                note(write.variable, write.cell);
            }
            for part in statement.parts() {
                part.walk(&mut |expr| {
                    if let ExprKind::Variable { variable, cell } = &expr.kind {
                        note(*variable, cell.as_deref());
                    }
                });
            }
        });
    }
    // A side's steps may touch any cell.
    is_only_so.retain(|_, is_so| *is_so && !acts);
    is_only_so.into_keys().collect()
}
