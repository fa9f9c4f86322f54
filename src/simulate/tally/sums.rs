//! Keeps exact sums and sums of squares of each series: over whole games, and for each turn.

use fearless_simd::Simd;

use super::column_sums::{BoundedView, GameTotals, moments, products};
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::Per;
use crate::simulate::machine::TurnEnd;
use crate::simulate::questions::Questions;
use crate::stats::Moments;

/// Sums over games.
#[derive(Debug, Clone)]
pub struct Totals {
    /// One for each series.
    pub moments: Vec<Moments>,
    /// For each share, the sum of its top times its bottom.
    pub products: Vec<i128>,
}

impl Totals {
    fn new(asked: &Questions) -> Self {
        Self {
            moments: vec![Moments::default(); asked.series.len()],
            products: vec![0; asked.shares.len()],
        }
    }
}

#[derive(Debug, Clone)]
pub struct Sums {
    /// Of each game's total.
    pub games: Totals,
    /// Empty without detail.
    pub by_turn: Vec<Totals>,
}

impl Sums {
    pub fn merge(&mut self, other: Self, pacer: &Pacer) -> Result<(), Cancelled> {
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
    pub sums: Sums,
}

impl<'a> Accumulator<'a> {
    pub fn new(asked: &'a Questions) -> Self {
        Self {
            asked,
            so_far: vec![GameTotals::default(); asked.series.len()],
            sums: Sums {
                games: Totals::new(asked),
                by_turn: Vec::new(),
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
            for (&(top, bottom), sum) in asked.shares.iter().zip(&mut totals.products) {
                if asked.series[top].per == Per::Turn {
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
        if turn == asked.turns {
            self.end_games(simd, end);
        }
    }

    /// Adds each finished game as one sample.
    #[inline(always)]
    fn end_games<S: Simd>(&mut self, simd: S, end: TurnEnd) {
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
        for (&(top, bottom), sum) in self.asked.shares.iter().zip(&mut self.sums.games.products) {
            *sum += products(simd, totals[top], totals[bottom], end.games());
        }
    }
}
