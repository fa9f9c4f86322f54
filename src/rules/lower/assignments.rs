//! Lowers assignments, to a variable, to orders or to a result.

use super::builder::NO;
use super::slot::Slot;
use super::{Lowering, Showing};
use crate::rules::EventKind;
use crate::rules::check::{Class, Expr, ExprKind, Symbol, Target, Variable};
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::syntax::ast::Assign;
use crate::scenario::Span;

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
        let targets: Vec<(Slot, Value)> = match target {
            Target::Variable {
                variable,
                cell: index,
            } => {
                let cells = self.cells(index.as_ref());
                if self.checked.variable_types(*variable).class() == Class::Throw {
                    return self.keep_throw(*variable, &cells, value);
                }
                cells
                    .into_iter()
                    .map(|(cell, when)| {
                        (
                            Slot::Variable {
                                variable: *variable,
                                cell,
                                face: 0,
                            },
                            when,
                        )
                    })
                    .collect()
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
                    self.words(outcome, |word| symbols.word(word)),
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
        let (value, event) = match &value.kind {
            ExprKind::Choose(options) => (
                self.make_choice(target_span, value, options),
                EventKind::Chose,
            ),
            _ => (self.value(value), EventKind::Set),
        };
        for (slot, when) in targets {
            let old = self.read(slot);
            let new = match how {
                Assign::Set => self.code.merge(when, value, old),
                Assign::Add | Assign::Subtract => {
                    let change = self.code.select(when, value, NO);
                    let sum = self.code.binary(
                        if how == Assign::Add {
                            Binary::Add
                        } else {
                            Binary::Subtract
                        },
                        old,
                        change,
                    );
                    self.limited(sum, span)
                }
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
