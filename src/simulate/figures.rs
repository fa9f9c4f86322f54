//! Turns the tallies of a run into estimates with intervals.
//!
//! The game is the sampling unit, since its turns may depend on each other.

use std::cmp::Reverse;

use super::questions::{Answer, Questions};
use super::sampled::{Sampled, SampledChances, SampledReading};
use super::tally::{Bin, Histograms, Sums, Totals};
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::{Code, Per, Reading};
use crate::stats::{self, Estimate, Moments, Pairs, Scale};

const MOST_ROWS: usize = 10_000;

pub struct Tallies<'a> {
    pub asked: &'a Questions,
    pub games: u64,
    pub sums: Sums,
    pub histograms: Histograms,
}

impl Tallies<'_> {
    pub fn figures(&self, code: &Code, pacer: &Pacer) -> Result<Sampled, Cancelled> {
        let mut readings = Vec::with_capacity(code.readings.len());
        for (&answer, reading) in self.asked.answers.iter().zip(&code.readings) {
            let figures = self.reading(answer, reading);
            // A row of a distribution is picked from many, sorted, and given an interval.
            pacer.tick_rows(1 + figures.by_turn.len() + 4 * figures.distribution.rows.len())?;
            readings.push(figures);
        }
        let spread = match self.asked.spread {
            Some(index) => self.chances(index, |numbers| numbers),
            None => self.no_rows(self.games),
        };
        Ok(Sampled {
            games: self.games,
            readings,
            spread,
        })
    }

    fn reading(&self, answer: Answer, reading: &Reading) -> SampledReading {
        let readings_per_game = self.asked.readings_per_game(reading.per);
        let turns = if reading.per == Per::Turn {
            &self.sums.by_turn[..]
        } else {
            &[]
        };
        let distribution = match answer.distribution {
            Some(index) => self.chances(index, |numbers| numbers[0]),
            None if reading.distribution && self.asked.detail => self.yes_and_no(answer.series),
            None => self.no_rows(self.games),
        };
        SampledReading {
            mean: self.mean(answer, &self.sums.games, readings_per_game),
            distribution,
            by_turn: turns
                .iter()
                .map(|turn| self.mean(answer, turn, 1))
                .collect(),
        }
    }

    fn mean(&self, answer: Answer, totals: &Totals, readings: u32) -> Option<Estimate> {
        let Some(share) = answer.share else {
            return Some(stats::mean(
                totals.moments[answer.series],
                self.games,
                self.scale(answer.series, readings),
            ));
        };
        let (top, bottom) = self.asked.shares[share];
        let never_negative = [top, bottom]
            .iter()
            .all(|&series| self.asked.series[series].bounds.low >= 0);
        let (top, bottom) = (totals.moments[top], totals.moments[bottom]);
        stats::ratio(
            Pairs {
                samples: self.games,
                top,
                bottom,
                products: totals.products[share],
            },
            never_negative,
        )
    }

    fn scale(&self, series: usize, readings: u32) -> Scale {
        let series = self.asked.series[series];
        Scale {
            readings,
            low: series.bounds.low,
            high: series.bounds.high,
            independent: series.independent,
        }
    }

    fn no_rows<Outcome>(&self, independent_trials: u64) -> SampledChances<Outcome> {
        SampledChances {
            rows: Vec::new(),
            other: None,
            unseen: stats::chance(0.0, independent_trials),
        }
    }

    /// The distribution of a yes/no, which its mean settles.
    fn yes_and_no(&self, series: usize) -> SampledChances<i64> {
        let scale = self.scale(
            series,
            self.asked.readings_per_game(self.asked.series[series].per),
        );
        let yes = stats::mean(self.sums.games.moments[series], self.games, scale);
        let rows = [(0, yes.complement()), (1, yes)]
            .into_iter()
            .filter(|(_, chance)| chance.value > 0.0)
            .collect();
        let trials = if scale.independent {
            self.games * u64::from(scale.readings)
        } else {
            self.games
        };
        SampledChances {
            rows,
            ..self.no_rows(trials)
        }
    }

    fn chances<Outcome: Ord>(
        &self,
        index: usize,
        outcome: impl Fn(Vec<i64>) -> Outcome,
    ) -> SampledChances<Outcome> {
        let distribution = &self.asked.distributions[index];
        let readings = self.asked.readings_per_game(distribution.per);
        let trials = self.games * u64::from(readings);
        // Independent turns each count as a trial. Otherwise their worth is judged from how batches
        // differ, and is at least a trial for each game.
        let independent = readings == 1
            || distribution
                .of
                .iter()
                .all(|&series| self.asked.series[series].independent);
        let worth = if independent { trials } else { self.games };
        let chance = |bin: &Bin| {
            if independent {
                stats::chance(bin.counts.sum as f64 / trials as f64, trials)
            } else {
                stats::clustered_chance(self.batches(bin, readings), self.games)
            }
        };

        // Keep the likeliest outcomes, with ties settled by the outcome, and lump the rest
        // together.
        let mut seen: Vec<_> = self.histograms.bins[index].iter().collect();
        if seen.len() > MOST_ROWS {
            seen.select_nth_unstable_by_key(MOST_ROWS, |&(key, bin)| {
                (Reverse(bin.counts.sum), key)
            });
            seen.truncate(MOST_ROWS);
        }
        let left_out =
            i128::from(trials) - seen.iter().map(|(_, bin)| bin.counts.sum).sum::<i128>();
        let other = (left_out > 0).then(|| stats::chance(left_out as f64 / trials as f64, worth));
        let mut rows: Vec<_> = seen
            .into_iter()
            .map(|(key, bin)| (outcome(key.numbers().collect()), chance(bin)))
            .collect();
        rows.sort_by(|(a, _), (b, _)| a.cmp(b));
        SampledChances {
            rows,
            other,
            ..self.no_rows(worth)
        }
    }

    /// An outcome's count and the number of readings, in each batch. Batches hold whole games, so
    /// they are independent even where turns are not.
    fn batches(&self, bin: &Bin, readings: u32) -> Pairs {
        let (games, readings) = (self.histograms.games, i128::from(readings));
        let bottom = Moments {
            sum: games.sum * readings,
            squares: games.squares * readings * readings,
        };
        Pairs {
            samples: self.histograms.batches,
            top: bin.counts,
            bottom,
            products: bin.times_games * readings,
        }
    }
}
