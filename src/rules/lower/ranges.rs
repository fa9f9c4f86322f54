//! Lowers a range whose ends change in play.
//!
//! A short one is written out, with a yes/no for whether each number is in it. A long one is counted
//! through in a loop.

use super::Lowering;
use super::builder::{NO, YES};
use super::loops::LoopPlan;
use crate::rules::check::{Aggregator, Expr, ForClause, Statement};
use crate::rules::code::{Binary, Bounds, Value};
use crate::rules::limits::{MOST_FACES, MOST_INSTRUCTIONS};

/// Past this many, numbers that few games reach cost more written out than in a loop.
const MOST_UNSURE_NUMBERS: i64 = 32;

/// The two ends of a range, worked out.
#[derive(Clone, Copy)]
pub struct Ends {
    pub low: Value,
    pub high: Value,
}

impl Lowering<'_> {
    /// Every number that the range can hold.
    fn reach(&self, Ends { low, high }: Ends) -> Bounds {
        Bounds::between(self.code.bounds(low).low, self.code.bounds(high).high)
    }

    pub fn is_long_and_unsure(&self, ends: Ends) -> bool {
        let (reach, sure) = (
            self.reach(ends),
            self.reach(Ends {
                low: ends.high,
                high: ends.low,
            }),
        );
        reach.high - reach.low - (sure.low - sure.high).max(0) > MOST_UNSURE_NUMBERS
    }

    /// Each number, with whether it is in the range.
    pub fn numbers(&mut self, ends: Ends) -> Vec<(i64, Value)> {
        let Bounds { low, high } = self.reach(ends);
        let length = usize::try_from(high - low + 1).unwrap_or(0);
        self.effort += if length > MOST_INSTRUCTIONS {
            super::MOST_EFFORT
        } else {
            length
        };
        let is_fixed = [ends.low, ends.high]
            .iter()
            .all(|&end| self.code.fixed(end).is_some());
        let numbers = (low..=high).take(if self.is_too_big() { 0 } else { length });
        let with_presence = |number| {
            if is_fixed {
                return (number, YES);
            }
            let value = self.code.constant(number);
            (number, self.within(value, ends.low, ends.high))
        };
        numbers.map(with_presence).collect()
    }

    /// Whether to go in, and the loop's counter.
    fn start_counting(&mut self, ends: Ends) -> (Value, (Value, Bounds)) {
        let bounds = self.code.bounds(ends.low).with(self.reach(ends));
        (
            self.code.binary(Binary::AtMost, ends.low, ends.high),
            (ends.low, bounds),
        )
    }

    /// Whether to go round again, and the counter's next value.
    fn count_on(&mut self, counter: Value, ends: Ends) -> (Value, Value) {
        let next = self.code.add(counter, YES);
        let next = self
            .code
            .with_constant(Binary::Min, next, self.code.bounds(counter).high);
        (self.code.binary(Binary::Less, counter, ends.high), next)
    }

    pub fn for_loop_in_play(&mut self, clause: &ForClause, ends: Ends, body: &[Statement]) {
        let (enter, counter) = self.start_counting(ends);
        self.counted_loop(&clause.span, enter, Some(counter), |lowering, counters| {
            lowering.item_counters.insert(clause.item, counters[0]);
            let known = lowering.known_in(clause, Some(ends), counters[0]);
            lowering.in_loop(&known, |lowering| lowering.block(body));
            lowering.item_counters.remove(&clause.item);
            let (again, next) = lowering.count_on(counters[0], ends);
            (again, vec![next])
        });
    }

    /// The counters are the item, the result so far, how many tie for it, and the best item.
    pub fn aggregate_in_play(
        &mut self,
        whole: &Expr,
        aggregator: Aggregator,
        clause: &ForClause,
        ends: Ends,
        value: &Expr,
    ) -> Value {
        let (enter, counter) = self.start_counting(ends);
        let limit = self.number_limit;
        let any_number = Bounds::between(-limit, limit);
        let (start, bounds) = match aggregator {
            Aggregator::Any => (0, Bounds::YES_NO),
            Aggregator::All => (1, Bounds::YES_NO),
            Aggregator::Sum | Aggregator::Count => (0, any_number),
            Aggregator::Min => (limit, any_number),
            Aggregator::Max | Aggregator::Best => (-limit, any_number),
        };
        if matches!(
            aggregator,
            Aggregator::Min | Aggregator::Max | Aggregator::Best
        ) {
            self.refuse_an_empty_list(whole, enter);
        }
        let mut counters = vec![counter, (self.code.constant(start), bounds)];
        if aggregator == Aggregator::Best {
            counters.extend([(NO, Bounds::up_to(MOST_FACES)), counter]);
        }
        let too_long = Some(self.too_many_passes(&clause.span, "go through a shorter range"));
        let plan = LoopPlan {
            too_long,
            ..LoopPlan::new(("list", &clause.span), enter, counters)
        };
        let results = self.run_loop(plan, |lowering, counters| {
            lowering.item_counters.insert(clause.item, counters[0]);
            let term = lowering.value(value);
            lowering.item_counters.remove(&clause.item);
            let (again, next) = lowering.count_on(counters[0], ends);
            let (again, rest) = lowering.take_term(whole, aggregator, counters, term, again);
            (again, [vec![next], rest].concat())
        });
        results[if aggregator == Aggregator::Best { 3 } else { 1 }]
    }

    /// Gives whether to go on, and the counters after the item.
    fn take_term(
        &mut self,
        whole: &Expr,
        aggregator: Aggregator,
        counters: &[Value],
        term: Value,
        again: Value,
    ) -> (Value, Vec<Value>) {
        let so_far = counters[1];
        match aggregator {
            Aggregator::Any => (self.code.select(term, NO, again), vec![term]),
            Aggregator::All => (self.code.and(again, term), vec![term]),
            Aggregator::Sum | Aggregator::Count => {
                let sum = self.code.add(so_far, term);
                (again, vec![self.limited(sum, &whole.span)])
            }
            Aggregator::Min => (again, vec![self.code.binary(Binary::Min, so_far, term)]),
            Aggregator::Max => (again, vec![self.code.binary(Binary::Max, so_far, term)]),
            // The nth item to tie takes over with a chance of 1 in n, so each is as likely.
            Aggregator::Best => {
                let (leads, ties) = (
                    self.code.binary(Binary::Less, so_far, term),
                    self.code.binary(Binary::AtMost, so_far, term),
                );
                let tied = self.code.select(leads, NO, counters[2]);
                let tied = self.code.add(tied, ties);
                self.refuse_too_many_ties(whole, tied);
                let tied = self.code.clamp(tied, 0, MOST_FACES);
                let roll = self.code.roll(tied, ties, MOST_FACES);
                let is_one = self.code.is(roll, 1);
                let takes_over = self.code.and(ties, is_one);
                let (top, best) = (
                    self.code.binary(Binary::Max, so_far, term),
                    self.code.select(takes_over, counters[0], counters[3]),
                );
                (again, vec![top, tied, best])
            }
        }
    }
}
