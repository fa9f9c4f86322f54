//! Lowers lists, and the functions that go over them.

use super::Lowering;
use super::builder::{NO, YES};
use crate::rules::check::{Aggregator, Expr, ForClause, ItemId, List};
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::limits::{MOST_FACES, MOST_INSTRUCTIONS, grouped};
use crate::rules::syntax::ast::Logic;

/// An item of a list or a kind of card, with a value that was worked out for it.
#[derive(Clone, Copy)]
pub struct Scored {
    /// The number that stands for it in play.
    pub item: i64,
    /// Whether it is in the list or hand.
    pub present: Value,
    pub value: Value,
}

impl Lowering<'_> {
    /// Each item, with whether it is in the list: `target.units` has those of every zone that
    /// `target` can be.
    pub fn items(&mut self, clause: &ForClause) -> Vec<(i64, Value)> {
        let symbols = &self.rules.symbols;
        let zones = match &clause.list {
            List::Zones => return symbols.zones().map(|zone| (zone.number(), YES)).collect(),
            List::Range { low, high } => {
                let [low, high] = [low, high].map(|end| {
                    let end = self.value(end);
                    self.code.bounds(end).low
                });
                let length = usize::try_from(high - low + 1).unwrap_or(0);
                self.effort += if length > MOST_INSTRUCTIONS {
                    super::MOST_EFFORT
                } else {
                    length
                };
                return (low..=high)
                    .take(if self.is_too_big() { 0 } else { length })
                    .map(|item| (item, YES))
                    .collect();
            }
            List::Units => (0..self.rules.case.zones.len())
                .map(|zone| (zone, YES))
                .collect(),
            List::UnitsOf(zone) => self.zones(zone),
        };
        let mut items = Vec::new();
        for (zone, when) in zones {
            match symbols.units_of(zone) {
                Some(units) => items.extend(units.map(|unit| (unit.number(), when))),
                None => {
                    let name = &self.rules.case.zones[zone].name;
                    self.fail_if(when, &clause.span, || {
                        (
                            format!("the zone `{name}` has no `units` to read"),
                            "say how many it has, under [zones]".into(),
                        )
                    });
                }
            }
        }
        self.effort += items.len();
        items
    }

    /// Lowers a value once for each item that some game has in the list.
    pub fn for_items(
        &mut self,
        variable: ItemId,
        items: &[(i64, Value)],
        lower: impl Fn(&mut Self) -> Value,
    ) -> Vec<Scored> {
        let lowered = items.iter().filter_map(|&(item, present)| {
            self.item_values[variable] = item;
            let value = self.guarded(present, |lowering| lowering.in_pass(item, &lower))?;
            Some(Scored {
                item,
                present,
                value,
            })
        });
        lowered.collect()
    }

    pub fn aggregate(
        &mut self,
        whole: &Expr,
        aggregator: Aggregator,
        clause: &ForClause,
        value: &Expr,
    ) -> Value {
        let items = self.items(clause);
        if let Aggregator::Any | Aggregator::All = aggregator {
            let (logic, start) = if aggregator == Aggregator::All {
                (Logic::And, YES)
            } else {
                (Logic::Or, NO)
            };
            return items.into_iter().fold(start, |so_far, (item, present)| {
                self.item_values[clause.item] = item;
                self.lazily(logic, so_far, present, |lowering| {
                    lowering.in_pass(item, |lowering| lowering.value(value))
                })
            });
        }
        let values = self.for_items(clause.item, &items, |lowering| lowering.value(value));
        if let Aggregator::Sum | Aggregator::Count = aggregator {
            return values
                .into_iter()
                .fold(NO, |sum, Scored { present, value, .. }| {
                    let term = self.code.select(present, value, NO);
                    let sum = self.code.add(sum, term);
                    self.limited(sum, &whole.span)
                });
        }
        let any = values
            .iter()
            .fold(NO, |any, scored| self.code.or(any, scored.present));
        let empty = self.code.not(any);
        self.fail_if(empty, &whole.span, || {
            (
                format!("`{}` has nothing to choose from", whole.span.excerpt()),
                "test first that the list is not empty".into(),
            )
        });
        match aggregator {
            Aggregator::Best => self.best(whole, &values),
            _ => self.extreme(
                if aggregator == Aggregator::Min {
                    Binary::Min
                } else {
                    Binary::Max
                },
                &values,
            ),
        }
    }

    /// The lowest or highest value among the items that are present.
    pub fn extreme(&mut self, op: Binary, values: &[Scored]) -> Value {
        let all = values
            .iter()
            .map(|scored| self.code.bounds(scored.value))
            .reduce(Bounds::with)
            .unwrap_or(Bounds::only(0));
        // An absent item stands in as a value that cannot win.
        let neutral = self
            .code
            .constant(if op == Binary::Min { all.high } else { all.low });
        values.iter().fold(neutral, |so_far, scored| {
            let value = self.code.select(scored.present, scored.value, neutral);
            self.code.binary(op, so_far, value)
        })
    }

    /// Rolls a die with a face for each item that ties for the top.
    fn best(&mut self, whole: &Expr, values: &[Scored]) -> Value {
        // Count the tied items, keeping the count so far at each one that can tie.
        let top = self.extreme(Binary::Max, values);
        let (mut contenders, mut tied_so_far, mut tied) = (Vec::new(), Vec::new(), NO);
        for &Scored {
            item,
            present,
            value,
        } in values
        {
            let is_top = self.code.binary(Binary::Equal, value, top);
            let is_top = self.code.and(is_top, present);
            if is_top != NO {
                tied = self.code.add(tied, is_top);
                contenders.push((contenders.len() as i64, item));
                tied_so_far.push(tied);
            }
        }
        let too_many = self.code.at_least(tied, MOST_FACES + 1);
        self.fail_if(too_many, &whole.span, || {
            let message = format!(
                "the die that settles this tie is past the limit of {} faces",
                grouped(MOST_FACES)
            );
            (message, "choose from a shorter list".into())
        });
        // Roll among them. The winner comes after every contender whose count is still short of the
        // roll.
        let pick = self.code.roll(tied, self.guard, MOST_FACES);
        tied_so_far.pop();
        let passed = tied_so_far.into_iter().fold(NO, |passed, so_far| {
            let is_later = self.code.binary(Binary::Less, so_far, pick);
            self.code.add(passed, is_later)
        });
        self.code.rows(passed, &contenders)
    }
}
