//! Keeps exact sums and sums of squares of each series: over whole games, and for each turn.

use fearless_simd::Simd;

use super::column_sums::{BoundedView, GameTotals, moments, products, products_of_few};
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::Per;
use crate::simulate::machine::{Closing, TurnEnd};
use crate::simulate::questions::{Pair, Questions};
use crate::stats::Moments;

/// Sums over games.
#[derive(Debug, Clone)]
pub struct Totals {
    /// One for each series.
    pub moments: Vec<Moments>,
    /// For each pair, the sum of its top times its bottom.
    pub products: Vec<i128>,
}

impl Totals {
    fn new(asked: &Questions) -> Self {
        Self {
            moments: vec![Moments::default(); asked.series.len()],
            products: vec![0; asked.pairs.len()],
        }
    }
}

#[derive(Debug, Clone)]
pub struct Sums {
    /// Of each game's total.
    pub games: Totals,
    /// Empty without detail.
    pub by_turn: Vec<Totals>,
    /// The turns of the longest game, where games can end.
    pub longest: u32,
}

impl Sums {
    pub fn merge(&mut self, mut other: Self, pacer: &Pacer) -> Result<(), Cancelled> {
        if other.by_turn.len() > self.by_turn.len() {
            std::mem::swap(self, &mut other);
        }
        self.longest = self.longest.max(other.longest);
        let ours = std::iter::once(&mut self.games).chain(&mut self.by_turn);
        for (ours, theirs) in ours.zip(std::iter::once(other.games).chain(other.by_turn)) {
            pacer.tick_rows(ours.moments.len())?;
            for (ours, theirs) in ours.moments.iter_mut().zip(theirs.moments) {
                *ours += theirs;
            }
            for (ours, theirs) in ours.products.iter_mut().zip(theirs.products) {
                *ours += theirs;
            }
        }
        Ok(())
    }
}

/// Adds one thread's turns to its [`Sums`].
pub struct Accumulator<'a> {
    asked: &'a Questions,
    /// One for each series.
    so_far: Vec<GameTotals>,
    /// For each series, room for the totals of the games that end in one turn.
    ended: Vec<Vec<i64>>,
    pub sums: Sums,
}

impl<'a> Accumulator<'a> {
    pub fn new(asked: &'a Questions) -> Self {
        Self {
            asked,
            so_far: vec![GameTotals::default(); asked.series.len()],
            ended: vec![Vec::new(); asked.series.len()],
            sums: Sums {
                games: Totals::new(asked),
                by_turn: Vec::new(),
                longest: 0,
            },
        }
    }

    #[inline(always)]
    pub fn add_turn<S: Simd>(&mut self, simd: S, turn: u32, end: TurnEnd) {
        let (asked, games) = (self.asked, end.games());
        // Made turn by turn, since a long game's would take too long to make between two ticks.
        if asked.detail && self.sums.by_turn.len() < turn as usize {
            self.sums.by_turn.push(Totals::new(asked));
        }
        let mut this_turn = self.sums.by_turn.get_mut(turn as usize - 1);
        // Add each turn series to its games' totals, and with detail to this turn's sums.
        for (index, (series, so_far)) in asked.series.iter().zip(&mut self.so_far).enumerate() {
            if series.per == Per::Turn {
                if turn == 1 {
                    so_far.start(games);
                }
                let column = BoundedView::new(simd, end.view(index), series);
                match &mut this_turn {
                    Some(totals) => {
                        totals.moments[index] += so_far.add_and_measure(simd, column, games)
                    }
                    None => so_far.add(simd, column),
                }
            }
        }
        // A share's error needs the products of its top and bottom.
        if let Some(totals) = this_turn {
            for (
                &Pair {
                    top,
                    bottom,
                    is_by_turn,
                },
                sum,
            ) in asked.pairs.iter().zip(&mut totals.products)
            {
                if is_by_turn {
                    let top = BoundedView::new(simd, end.view(top), &asked.series[top]);
                    *sum += products(
                        simd,
                        top,
                        BoundedView::new(simd, end.view(bottom), &asked.series[bottom]),
                        games,
                    );
                }
            }
        }
    }

    /// Adds each game that has ended as one sample.
    pub fn end_some_games(&mut self, turn: u32, end: TurnEnd, closing: &Closing) {
        self.sums.longest = self.sums.longest.max(turn);
        for (index, (series, totals)) in self.asked.series.iter().zip(&mut self.ended).enumerate() {
            totals.clear();
            match series.per {
                Per::Turn => self.so_far[index].take_ended(closing, totals),
                Per::Game => end
                    .view(index)
                    .each_of(&closing.ended, |value| totals.push(value)),
            }
            self.sums.games.moments[index] += Moments {
                sum: totals.iter().sum::<i64>().into(),
                squares: products_of_few(totals, totals),
            };
        }
        for (pair, sum) in self.asked.pairs.iter().zip(&mut self.sums.games.products) {
            *sum += products_of_few(&self.ended[pair.top], &self.ended[pair.bottom]);
        }
    }

    /// Adds every game as one sample.
    #[inline(always)]
    pub fn end_games<S: Simd>(&mut self, simd: S, end: TurnEnd) {
        for so_far in &mut self.so_far {
            so_far.finish();
        }
        let mut totals = Vec::with_capacity(self.so_far.len());
        for (index, (series, so_far)) in self.asked.series.iter().zip(&self.so_far).enumerate() {
            let total = if series.per == Per::Turn {
                so_far.view()
            } else {
                BoundedView::new(simd, end.view(index), series)
            };
            self.sums.games.moments[index] += moments(simd, total, end.games());
            totals.push(total);
        }
        for (&Pair { top, bottom, .. }, sum) in
            self.asked.pairs.iter().zip(&mut self.sums.games.products)
        {
            *sum += products(simd, totals[top], totals[bottom], end.games());
        }
    }
}
