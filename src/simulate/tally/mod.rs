//! Tallies the columns at the end of each turn. Tallies are whole numbers, so they don't depend on
//! which thread counted what.

mod column_sums;
mod counter;
mod histograms;
mod keys;
mod outcome;
mod sums;
mod weighing;

use fearless_simd::{Level, dispatch};

pub use histograms::{Admitted, Bin, Histograms};
pub use sums::{Sums, Totals};

use super::machine::{Closing, TurnEnd, View, with_blocks};
use super::questions::Questions;
use super::settled::follow;
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::Per;
use counter::Counter;
use outcome::{Counts, Outcome};
use sums::Accumulator;
use weighing::Weighing;

/// One thread's tallies.
pub struct Tally<'a> {
    asked: &'a Questions,
    level: Level,
    accumulator: Accumulator<'a>,
    /// One for each distribution.
    counters: Vec<Counter<'a>>,
    weighings: Vec<Weighing>,
    /// Room to work out, for one spread, the values that follow from it.
    worked_out: Vec<i64>,
}

impl<'a> Tally<'a> {
    pub fn new(asked: &'a Questions, level: Level) -> Self {
        let mut counters: Vec<_> = asked
            .distributions
            .iter()
            .map(|distribution| Counter::new(&distribution.of, distribution.left_out))
            .collect();
        for settled in &asked.settled {
            counters[settled.distribution].keep_to(&settled.bounds);
        }
        let weighings = asked.settled.iter().map(|it| Weighing::new(asked, it));
        Self {
            asked,
            level,
            accumulator: Accumulator::new(asked),
            counters,
            weighings: weighings.collect(),
            worked_out: Vec::new(),
        }
    }

    /// A rough effort of tallying one turn of one game: sums go in vectors, and counts do not.
    pub fn effort_per_turn(&self) -> u64 {
        (1 + self.asked.series.len() / 4 + 4 * self.counters.len()) as u64
    }

    /// Turns come in order, from 1. Where games can end, `closing` is set to those that do.
    pub fn add_turn(
        &mut self,
        turn: u32,
        end: TurnEnd,
        closing: &mut Closing,
        pacer: &Pacer,
    ) -> Result<(), Cancelled> {
        let (asked, is_last) = (self.asked, turn == self.asked.code.turns);
        dispatch!(self.level, simd => self.accumulator.add_turn(simd, turn, end));
        match asked.ending.map(|(_, ends)| end.view(ends)) {
            Some(ends) if !is_last || asked.code.is_unlimited() => with_blocks!(ends, ends => {
                dispatch!(self.level, simd => closing.find(simd, ends, 1, end.games()))
            }, else unreachable!("a yes/no is never wide")),
            Some(_) => closing.end_all(end.games()),
            None if is_last => dispatch!(self.level, simd => self.accumulator.end_games(simd, end)),
            None => {}
        }
        if !closing.ended.is_empty() {
            self.accumulator.end_some_games(turn, end, closing);
            if closing.games == 0 {
                dispatch!(self.level, simd => self.accumulator.add_finished_games(simd));
            }
        }
        for (counter, distribution) in self.counters.iter_mut().zip(&asked.distributions) {
            if distribution.from_spread.is_some() {
                continue;
            }
            if distribution.per == Per::Turn || is_last && asked.ending.is_none() {
                counter.make_room(end.games(), pacer)?;
                dispatch!(self.level, simd => counter.add(simd, end));
            } else if !closing.ended.is_empty() {
                counter.make_room(closing.ended.len(), pacer)?;
                counter.add_lanes(end, &closing.ended);
            }
        }
        for weighing in &mut self.weighings {
            let (counts, sums) = (
                self.counters[weighing.distribution].by_key(),
                &mut self.accumulator.sums,
            );
            dispatch!(self.level, simd => weighing.add_turn(simd, turn, counts, sums));
        }
        Ok(())
    }

    /// Saves counting, from now on, the outcomes that would be thrown away.
    pub fn count_only(&mut self, admitted: &[Option<Admitted>]) {
        for (counter, admitted) in self.counters.iter_mut().zip(admitted) {
            if let Some(admitted) = admitted {
                counter.count_only(admitted);
            }
        }
    }

    /// The counts of each distribution since this was last called.
    pub fn take_counts(&mut self, pacer: &Pacer) -> Result<Vec<Counts>, Cancelled> {
        self.weighings.iter_mut().for_each(Weighing::start_batch);
        let mut counts = Vec::with_capacity(self.counters.len());
        for (counter, distribution) in self.counters.iter_mut().zip(&self.asked.distributions) {
            let mut taken = counter.take();
            pacer.tick_rows(taken.len())?;
            if distribution.left_out.is_some() {
                taken.retain(|outcome, _| outcome.numbers().next() != distribution.left_out);
            }
            counts.push(taken);
        }
        for (index, spread) in self.asked.spreads.iter().enumerate() {
            let mut followers = self
                .asked
                .distributions
                .iter()
                .flat_map(|one| one.from_spread);
            if followers.any(|(own, _)| own == index) {
                let spreads = std::mem::take(&mut counts[spread.distribution]);
                for (orders, &count) in &spreads {
                    pacer.tick_rows(spread.followers.len() + counts.len())?;
                    self.follow_from_spread(index, orders, count, &mut counts);
                }
                counts[spread.distribution] = spreads;
            }
        }
        Ok(counts)
    }

    /// Counts, for one outcome of a spread, the value of each distribution that it settles.
    fn follow_from_spread(
        &mut self,
        index: usize,
        orders: &Outcome,
        count: u32,
        counts: &mut [Counts],
    ) {
        let (known, code, spread) = (
            &mut self.worked_out,
            &self.asked.code,
            &self.asked.spreads[index],
        );
        known.resize(code.nodes.len(), 0);
        for (value, orders) in spread.orders.iter().zip(orders.numbers()) {
            known[value.index()] = orders;
        }
        follow(code, &spread.followers, known);
        for (counts, distribution) in counts.iter_mut().zip(&self.asked.distributions) {
            if let Some((_, value)) = distribution.from_spread.filter(|&(own, _)| own == index) {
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
