//! Lowers lists, and the functions that go over them.

use super::Lowering;
use super::builder::{NO, YES};
use super::ranges::Ends;
use crate::rules::check::{Aggregator, Expr, ForClause, ItemId, List, Symbol};
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::limits::{MOST_FACES, grouped};
use crate::rules::syntax::ast::Logic;
use crate::scenario::Span;

/// An item of a list or a kind of card, with a value that was worked out for it.
#[derive(Clone, Copy)]
pub struct Scored {
    /// The number that stands for it in play, or for a die its place.
    pub item: i64,
    /// Whether it is in the list or hand.
    pub present: Value,
    pub value: Value,
}

impl Lowering<'_> {
    /// `None` unless the list is a range.
    pub fn ends(&mut self, clause: &ForClause) -> Option<Ends> {
        let List::Range { low, high } = &clause.list else {
            return None;
        };
        Some(Ends {
            low: self.value(low),
            high: self.value(high),
        })
    }

    /// Each item, with whether it is in the list: `target.units` has those of every zone that
    /// `target` can be. `ends` are what [`Self::ends`] gave.
    pub fn items(&mut self, clause: &ForClause, ends: Option<Ends>) -> Vec<(i64, Value)> {
        match (ends, &clause.list) {
            (Some(ends), _) => self.numbers(ends),
            (None, List::Throw(throw)) => {
                let throw = self.throw(throw);
                let (dice, present): (_, Vec<_>) = self.dice_in_order(&throw).into_iter().unzip();
                self.item_dice.insert(clause.item, dice);
                (0..).zip(present).collect()
            }
            (None, list) => self.words_of(list, &clause.span),
        }
    }

    /// What a loop variable holds at one of the [`Self::items`].
    pub fn item(&mut self, variable: ItemId, item: i64) -> Value {
        match self.item_dice.get(&variable) {
            Some(dice) => dice[item as usize],
            None => self.code.constant(item),
        }
    }

    /// As [`Self::item`], for one that is picked in play.
    pub fn picked_item(&mut self, variable: ItemId, item: Value) -> Value {
        let Some(dice) = self.item_dice.get(&variable) else {
            return item;
        };
        let arms = (0..)
            .zip(dice)
            .map(|(place, &die)| (die, self.code.is(item, place)));
        let arms = Vec::from_iter(arms);
        self.first_that_holds(&arms)
    }

    /// Whether an item of the list is still there, now that its place has come.
    pub fn still_there(&mut self, clause: &ForClause, item: i64, present: Value) -> Value {
        if !clause.skips_lost {
            return present;
        }
        let is_lost = self.is_lost(Symbol(item as u32));
        self.code.select(is_lost, NO, present)
    }

    /// As [`Self::items`], where nothing can be lost between one item and the next.
    pub fn items_still_there(
        &mut self,
        clause: &ForClause,
        ends: Option<Ends>,
    ) -> Vec<(i64, Value)> {
        let mut items = self.items(clause, ends);
        for (item, present) in &mut items {
            *present = self.still_there(clause, *item, *present);
        }
        items
    }

    fn words_of(&mut self, list: &List, span: &Span) -> Vec<(i64, Value)> {
        let symbols = &self.rules.symbols;
        let always = |word: Symbol| (word.number(), YES);
        let (side, zones) = match *list {
            List::Zones(side) => return symbols.zones(side).map(always).collect(),
            List::Sides => return symbols.sides().iter().copied().map(always).collect(),
            List::Range { .. } | List::Throw(_) => return Vec::new(),
            List::OfSide(ref of) => {
                let mut items = Vec::new();
                for (list, when) in self.cases(of) {
                    let own = self.guarded(when, |lowering| lowering.words_of(list, span));
                    items.extend(
                        own.into_iter()
                            .flatten()
                            .map(|(item, present)| (item, self.code.and(when, present))),
                    );
                }
                return items;
            }
            List::Units(side) => (
                side,
                (0..self.rules.zones(side).len())
                    .map(|zone| (zone, YES))
                    .collect(),
            ),
            List::UnitsOf(side, ref zone) => (side, self.zones(side, zone)),
        };
        let mut items = Vec::new();
        for (zone, when) in zones {
            match symbols.units_of(side, zone) {
                Some(units) => items.extend(units.map(|unit| (unit.number(), when))),
                None => {
                    let name = &self.rules.zones(side)[zone].name;
                    self.fail_if(when, span, || {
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
        let ends = self.ends(clause);
        // What looks back over the game, or is checked only later, cannot be inside a loop.
        if let Some(ends) = ends.filter(|&ends| self.is_long_and_unsure(ends))
            && self.waiting.is_none()
            && !whole.spans_the_game(&self.rules.measures)
        {
            return self.aggregate_in_play(whole, aggregator, clause, ends, value);
        }
        let items = self.items_still_there(clause, ends);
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
        self.refuse_an_empty_list(whole, any);
        match aggregator {
            Aggregator::Best => {
                let best = self.best(whole, &values);
                self.picked_item(clause.item, best)
            }
            Aggregator::Min => self.extreme(Binary::Min, &values),
            _ => self.extreme(Binary::Max, &values),
        }
    }

    pub fn refuse_an_empty_list(&mut self, whole: &Expr, has_any: Value) {
        let empty = self.code.not(has_any);
        self.fail_if(empty, &whole.span, || {
            (
                format!("`{}` has nothing to choose from", whole.span.excerpt()),
                "test first that the list is not empty".into(),
            )
        });
    }

    pub fn refuse_too_many_ties(&mut self, whole: &Expr, tied: Value) {
        let too_many = self.code.at_least(tied, MOST_FACES + 1);
        self.fail_if(too_many, &whole.span, || {
            let message = format!(
                "the die that settles this tie is past the limit of {} faces",
                grouped(MOST_FACES)
            );
            (message, "choose from a shorter list".into())
        });
    }

    /// The lowest or highest value among the items that are present.
    pub fn extreme(&mut self, op: Binary, values: &[Scored]) -> Value {
        let all = Bounds::covering(values.iter().map(|scored| self.code.bounds(scored.value)));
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
        let top = self.extreme(Binary::Max, values);
        let is_top = |lowering: &mut Self, scored: &Scored| {
            let is_top = lowering.code.binary(Binary::Equal, scored.value, top);
            (scored.item, lowering.code.and(is_top, scored.present))
        };
        let roll = |lowering: &mut Self, tied| {
            lowering.refuse_too_many_ties(whole, tied);
            lowering.code.roll(tied, lowering.guard, MOST_FACES)
        };
        self.one_of(values, is_top, roll).1
    }

    /// `contends` gives each item with whether it is in the running, and `roll` is given how many
    /// are. Gives the roll, and the item that it picks.
    pub fn one_of<T>(
        &mut self,
        items: &[T],
        contends: impl Fn(&mut Self, &T) -> (i64, Value),
        roll: impl FnOnce(&mut Self, Value) -> Value,
    ) -> (Value, Value) {
        // Keep the count so far at each one that can be in the running.
        let (mut contenders, mut counts, mut count) = (Vec::new(), Vec::new(), NO);
        for item in items {
            let (item, is_in) = contends(self, item);
            if is_in != NO {
                count = self.code.add(count, is_in);
                contenders.push((contenders.len() as i64, item));
                counts.push(count);
            }
        }
        // The winner comes after every contender whose count is still short of the roll.
        let pick = roll(self, count);
        counts.pop();
        let passed = counts.into_iter().fold(NO, |passed, so_far| {
            let is_later = self.code.binary(Binary::Less, so_far, pick);
            self.code.add(passed, is_later)
        });
        (pick, self.code.rows(passed, &contenders))
    }
}
