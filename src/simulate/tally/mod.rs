//! Tallies the columns at the end of each turn. Tallies are whole numbers, so they don't depend on
//! which thread counted what.

mod column_sums;
mod counter;
mod histograms;
mod outcome;
mod sums;

use fearless_simd::{Level, dispatch};

pub use histograms::{Bin, Histograms};
pub use sums::{Sums, Totals};

use super::machine::TurnEnd;
use super::questions::Questions;
use super::scalar::work_out;
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::{Code, Per};
use counter::Counter;
use outcome::{Counts, Outcome};
use sums::Accumulator;

/// One thread's tallies.
pub struct Tally<'a> {
    code: &'a Code,
    asked: &'a Questions,
    level: Level,
    accumulator: Accumulator<'a>,
    /// One for each distribution.
    counters: Vec<Counter<'a>>,
    /// Room to work out, for one spread, the values that follow from it.
    worked_out: Vec<i64>,
}

impl<'a> Tally<'a> {
    pub fn new(code: &'a Code, asked: &'a Questions, level: Level) -> Self {
        let counters = asked
            .distributions
            .iter()
            .map(|distribution| Counter::new(&distribution.of))
            .collect();
        Self {
            code,
            asked,
            level,
            accumulator: Accumulator::new(asked),
            counters,
            worked_out: Vec::new(),
        }
    }

    /// A rough effort of tallying one turn of one game: sums go in vectors, and counts do not.
    pub fn effort_per_turn(&self) -> u64 {
        (1 + self.asked.series.len() / 4 + 4 * self.counters.len()) as u64
    }

    /// Turns come in order, from 1.
    pub fn add_turn(&mut self, turn: u32, end: TurnEnd, pacer: &Pacer) -> Result<(), Cancelled> {
        dispatch!(self.level, simd => self.accumulator.add_turn(simd, turn, end));
        for (counter, distribution) in self.counters.iter_mut().zip(&self.asked.distributions) {
            if !distribution.from_spread
                && (distribution.per == Per::Turn || turn == self.asked.turns)
            {
                counter.make_room(end.games(), pacer)?;
                dispatch!(self.level, simd => counter.add(simd, end));
            }
        }
        Ok(())
    }

    /// The counts of each distribution since this was last called.
    pub fn take_counts(&mut self, pacer: &Pacer) -> Result<Vec<Counts>, Cancelled> {
        let mut counts = Vec::with_capacity(self.counters.len());
        for counter in &mut self.counters {
            let taken = counter.take();
            pacer.tick_rows(taken.len())?;
            counts.push(taken);
        }
        if let Some(spread) = self.asked.spread
            && self
                .asked
                .distributions
                .iter()
                .any(|distribution| distribution.from_spread)
        {
            let spreads = std::mem::take(&mut counts[spread]);
            for (orders, &count) in &spreads {
                pacer.tick_rows(self.asked.from_spread.len() + counts.len())?;
                self.follow_from_spread(orders, count, &mut counts);
            }
            counts[spread] = spreads;
        }
        Ok(counts)
    }

    /// Counts, for one spread, the value of each distribution that the spread settles.
    fn follow_from_spread(&mut self, orders: &Outcome, count: u32, counts: &mut [Counts]) {
        let known = &mut self.worked_out;
        known.resize(self.code.nodes.len(), 0);
        for (value, orders) in self.code.spread.iter().zip(orders.numbers()) {
            known[value.index()] = orders;
        }
        for &value in &self.asked.from_spread {
            known[value.index()] = work_out(self.code.op(value), |operand| known[operand.index()])
                .expect("only formulas follow");
        }
        for (counts, distribution) in counts.iter_mut().zip(&self.asked.distributions) {
            if distribution.from_spread {
                let value = self.asked.series[distribution.of[0]].value;
                *counts
                    .entry(Outcome::One(known[value.index()]))
                    .or_default() += count;
            }
        }
    }

    pub fn into_sums(self) -> Sums {
        self.accumulator.sums
    }
}
