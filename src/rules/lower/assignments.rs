//! Lowers assignments, to a variable, to orders or to a result.

use super::arrays::Holder;
use super::builder::NO;
use super::indexes::Few;
use super::slot::Slot;
use super::{Lowering, Showing};
use crate::rules::EventKind;
use crate::rules::check::{Class, Expr, ExprKind, Symbol, Target, Variable};
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::syntax::ast::Assign;
use crate::scenario::Span;

/// `None` for a plain `=`.
fn operator(how: Assign) -> Option<Binary> {
    match how {
        Assign::Set => None,
        Assign::Add => Some(Binary::Add),
        Assign::Subtract => Some(Binary::Subtract),
    }
}

impl Lowering<'_> {
    pub fn assign(
        &mut self,
        target: &Target,
        [target_span, span]: [&Span; 2],
        how: Assign,
        value: &Expr,
    ) {
        // An index can mean several slots. Each comes with the yes/no of being the one that is
        // meant.
        let targets: Few<(Slot, Value)> = match target {
            Target::Variable {
                variable,
                cell: index,
            } => {
                let (cell, cells) = self.cell_and_cases(index.as_ref());
                if self.checked.variable_types(*variable).class() == Class::Throw {
                    return self.keep_throw(*variable, &cells, value);
                }
                if self.has_array(Holder::Cells(*variable)) {
                    let (value, _) = self.assigned(target_span, value);
                    let new = match operator(how) {
                        Some(op) => {
                            let old = self.read_array(*variable, cell);
                            let sum = self.code.binary(op, old, value);
                            self.limited(sum, span)
                        }
                        None => value,
                    };
                    return self.write_array(*variable, cell, new);
                }
                self.count_cells(*variable, &cells, how != Assign::Set);
                let slot = |(cell, when)| (Slot::cell(*variable, cell), when);
                cells.into_iter().map(slot).collect()
            }
            Target::Orders { zone } => self
                .zones(zone.side, zone)
                .into_iter()
                .map(|(index, when)| (Slot::Orders(zone.side, index), when))
                .collect(),
            Target::Results { zone, outcome } => {
                let (side, symbols) = (zone.side, &self.rules.symbols);
                let (zones, outcomes) = (
                    self.zones(side, zone),
                    self.index_words(outcome, |word| symbols.word(word)).1,
                );
                let pairs = zones
                    .iter()
                    .flat_map(|zone| outcomes.iter().map(move |outcome| (zone, outcome)));
                pairs
                    .map(|(&(zone, here), &(word, this))| {
                        (Slot::Result(side, zone, word), self.code.and(here, this))
                    })
                    .collect()
            }
        };
        let (value, event) = self.assigned(target_span, value);
        for (slot, when) in targets {
            let old = self.read(slot);
            let new = match operator(how) {
                Some(op) => {
                    let change = self.code.select(when, value, NO);
                    let sum = self.code.binary(op, old, change);
                    self.limited(sum, span)
                }
                None => self.code.merge(when, value, old),
            };
            // Remember what can take orders away, to point at if the zone ends below 0.
            let Bounds { low, high } = self.code.bounds(value);
            if let Slot::Orders(side, zone) = slot
                && (if how == Assign::Subtract {
                    high > 0
                } else {
                    low < 0
                })
            {
                self.takes_orders
                    .insert((side, zone), (self.part, span.clone()));
            }
            self.write(slot, new);
            self.note_slot(event, slot, when, new);
        }
    }

    fn assigned(&mut self, target: &Span, value: &Expr) -> (Value, EventKind) {
        match &value.kind {
            ExprKind::Choose(options) => {
                (self.make_choice(target, value, options), EventKind::Chose)
            }
            _ => (self.value(value), EventKind::Set),
        }
    }

    fn note_slot(&mut self, event: EventKind, slot: Slot, when: Value, value: Value) {
        if !self.narrating {
            return;
        }
        let rules = self.rules;
        let (subject, showing) = match slot {
            Slot::Variable { variable, cell, .. } => {
                let Variable { name, side, .. } = &rules.variables[variable];
                let name = match rules.side_name(*side).filter(|_| *side != self.side) {
                    Some(side) => format!("{side}.{name}"),
                    None => name.to_string(),
                };
                let subject = match self.checked.cells_are_words(variable) {
                    None => name,
                    Some(false) => format!("{name}[{cell}]"),
                    Some(true) => format!("{name}[{}]", rules.symbols.shown(Symbol(cell as u32))),
                };
                (
                    subject,
                    Showing::of(self.checked.variable_types(variable).class()),
                )
            }
            Slot::Orders(side, zone) => (
                format!("orders[{}]", rules.zones(side)[zone].name),
                Showing::Number,
            ),
            Slot::Result(side, zone, word) => (
                format!(
                    "results[{}][{}]",
                    rules.zones(side)[zone].name,
                    rules.symbols.shown(word)
                ),
                Showing::Number,
            ),
            _ => return,
        };
        self.guarded(when, |lowering| {
            lowering.note(event, || subject, value, showing)
        });
    }
}
