//! Keeps exact sums and sums of squares of each series: over whole games, and for each turn.

use fearless_simd::Simd;

use super::column_sums::{BoundedView, GameTotals, moments, products};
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

    /// `totals` has a column for each series, unless that is sampled by turn.
    #[inline(always)]
    fn add<S: Simd>(
        &mut self,
        simd: S,
        asked: &Questions,
        totals: &[Option<BoundedView>],
        games: usize,
    ) {
        for (sum, &total) in self.moments.iter_mut().zip(totals) {
            if let Some(total) = total {
                *sum += moments(simd, total, games);
            }
        }
        for (&Pair { top, bottom, .. }, sum) in asked.pairs.iter().zip(&mut self.products) {
            if let (Some(top), Some(bottom)) = (totals[top], totals[bottom]) {
                *sum += products(simd, top, bottom, games);
            }
        }
    }
}

#[derive(Debug, Clone)]
pub struct Sums {
    /// Of each game's total, or of each turn for a series that is sampled by turn.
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
    /// For each series, the totals of the games that have ended, which wait there for the rest.
    finished: Vec<GameTotals>,
    games_finished: usize,
    pub sums: Sums,
}

impl<'a> Accumulator<'a> {
    pub fn new(asked: &'a Questions) -> Self {
        Self {
            asked,
            so_far: vec![GameTotals::default(); asked.series.len()],
            finished: vec![GameTotals::default(); asked.series.len()],
            games_finished: 0,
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
        if turn == 1 && asked.ending.is_some() {
            self.finished
                .iter_mut()
                .for_each(|totals| totals.start(games));
            self.games_finished = 0;
        }
        let mut this_turn = self.sums.by_turn.get_mut(turn as usize - 1);
        // Add each turn series to its games' totals, and with detail to this turn's sums.
        for (index, (series, so_far)) in asked.series.iter().zip(&mut self.so_far).enumerate() {
            if series.per == Per::Turn {
                if turn == 1 && !series.is_sampled_by_turn {
                    so_far.start(games);
                }
                if series.is_zero() || series.is_settled {
                    continue;
                }
                let column = BoundedView::new(simd, end.view(index), series);
                match &mut this_turn {
                    this_turn if series.is_sampled_by_turn => {
                        let moments = moments(simd, column, games);
                        self.sums.games.moments[index] += moments;
                        if let Some(totals) = this_turn {
                            totals.moments[index] += moments;
                        }
                    }
                    Some(totals) => {
                        totals.moments[index] += so_far.add_and_measure(simd, column, games)
                    }
                    None => so_far.add(simd, column),
                }
            }
        }
        // A share's error needs the products of its top and bottom.
        for (index, pair) in asked.pairs.iter().enumerate() {
            let (top, bottom) = (&asked.series[pair.top], &asked.series[pair.bottom]);
            let by_turn = this_turn.as_mut().filter(|_| pair.is_by_turn);
            if top.is_settled || by_turn.is_none() && !top.is_sampled_by_turn {
                continue;
            }
            let sum = products(
                simd,
                BoundedView::new(simd, end.view(pair.top), top),
                BoundedView::new(simd, end.view(pair.bottom), bottom),
                games,
            );
            if let Some(totals) = by_turn {
                totals.products[index] += sum;
            }
            if top.is_sampled_by_turn {
                self.sums.games.products[index] += sum;
            }
        }
    }

    /// Sets aside the totals of the games that have ended.
    pub fn end_some_games(&mut self, turn: u32, end: TurnEnd, closing: &Closing) {
        self.sums.longest = self.sums.longest.max(turn);
        let first = self.games_finished;
        for (index, (series, finished)) in
            self.asked.series.iter().zip(&mut self.finished).enumerate()
        {
            match series.per {
                // Its totals are the zeros that it starts with.
                _ if series.is_zero() => {}
                Per::Turn => self.so_far[index].take_ended(closing, finished, first),
                Per::Game => finished.enter(first, end.view(index), &closing.ended),
            }
        }
        self.games_finished += closing.ended.len();
    }

    /// Adds each of those games as one sample, once none goes on.
    #[inline(always)]
    pub fn add_finished_games<S: Simd>(&mut self, simd: S) {
        let mut totals = Vec::with_capacity(self.finished.len());
        for finished in &mut self.finished {
            finished.finish_entering(simd, self.games_finished);
            totals.push(Some(finished.view()));
        }
        self.sums
            .games
            .add(simd, self.asked, &totals, self.games_finished);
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
            totals.push((!series.is_sampled_by_turn).then_some(total));
        }
        self.sums.games.add(simd, self.asked, &totals, end.games());
    }
}
