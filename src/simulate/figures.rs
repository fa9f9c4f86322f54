//! Turns the tallies of a run into estimates with intervals.
//!
//! The game is the sampling unit, unless a measure's turns are known not to depend on each other. Where
//! games differ in the number of turns that count, a turn measure is the ratio of two sums over games.

use std::cmp::Reverse;

use super::questions::{Answer, Pair, Questions};
use super::sampled::{Sampled, SampledChances, SampledReading};
use super::tally::{Bin, Histograms, Sums, Totals};
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::{Code, Per, RAREST_TURN, Reading};
use crate::stats::{self, Estimate, Pairs, Scale};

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
        let spreads = self
            .asked
            .spreads
            .iter()
            .map(|spread| self.chances(spread.distribution, |numbers| numbers));
        Ok(Sampled {
            games: self.games,
            readings,
            spreads: spreads.collect(),
        })
    }

    fn reading(&self, answer: Answer, reading: &Reading) -> SampledReading {
        // Where games can end, the last turns are played by too few to tell anything.
        let is_usual = |turn: &&Totals| self.playing(turn) * u64::from(RAREST_TURN) >= self.games;
        let turns = self
            .sums
            .by_turn
            .iter()
            .filter(|_| reading.per == Per::Turn)
            .take_while(is_usual);
        let readings_per_game = self.asked.readings_per_game(reading.per);
        let mean = match answer.per_turn {
            Some(pair) => self.mean_per_turn(pair, self.scale(answer, reading, 1)),
            None if self.asked.series[answer.series].is_sampled_by_turn => self.mean(
                answer,
                &self.sums.games,
                self.games * u64::from(readings_per_game),
                self.scale(answer, reading, 1),
            ),
            None => self.mean(
                answer,
                &self.sums.games,
                self.games,
                self.scale(answer, reading, readings_per_game),
            ),
        };
        let (trials, worth) = self.trials(
            answer.counted,
            reading.per,
            self.asked.series[answer.series].independent,
        );
        let distribution = match answer.distribution {
            Some(index) => self.chances(index, |numbers| numbers[0]),
            // The distribution of a yes/no, which its mean settles.
            None if reading.distribution && self.asked.detail => {
                let rows = mean
                    .into_iter()
                    .flat_map(|yes| [(0, yes.complement()), (1, yes)]);
                SampledChances {
                    rows: rows.filter(|(_, chance)| chance.value > 0.0).collect(),
                    ..no_rows(trials, worth)
                }
            }
            None => no_rows(self.games, worth),
        };
        let counted_in = |turn: &Totals| {
            answer
                .counted
                .map_or(self.games, |counted| turn.moments[counted].sum as u64)
        };
        SampledReading {
            mean,
            distribution,
            by_turn: turns
                .clone()
                .map(|turn| {
                    self.mean(
                        answer,
                        turn,
                        self.playing(turn),
                        self.scale(answer, reading, 1),
                    )
                })
                .collect(),
            worth: [worth].into_iter().chain(turns.map(counted_in)).collect(),
        }
    }

    /// How many games played a turn.
    fn playing(&self, turn: &Totals) -> u64 {
        self.asked.ending.map_or(self.games, |(every_turn, _)| {
            turn.moments[every_turn].sum as u64
        })
    }

    /// How many independent trials a chance is taken to rest on, and how many games it is surely worth.
    fn trials(&self, counted: Option<usize>, per: Per, independent: bool) -> (u64, u64) {
        let readings = u64::from(self.asked.readings_per_game(per));
        let Some(counted) = counted.map(|series| self.sums.games.moments[series]) else {
            return (
                self.games * if independent { readings } else { 1 },
                self.games,
            );
        };
        let longest = if self.asked.ending.is_some() {
            readings.min(self.sums.longest.into())
        } else {
            readings
        };
        (
            stats::samples_that_count(counted) as u64,
            counted.sum as u64 / longest.max(1),
        )
    }

    fn pairs(&self, pair: usize, totals: &Totals, samples: u64) -> Pairs {
        let Pair { top, bottom, .. } = self.asked.pairs[pair];
        Pairs {
            samples,
            top: totals.moments[top],
            bottom: totals.moments[bottom],
            products: totals.products[pair],
        }
    }

    /// From totals that so many games went into.
    fn mean(&self, answer: Answer, totals: &Totals, games: u64, scale: Scale) -> Option<Estimate> {
        let Some(share) = answer.share else {
            let samples = answer
                .counted
                .map_or(games, |counted| totals.moments[counted].sum as u64);
            return (samples > 0)
                .then(|| stats::mean(totals.moments[answer.series], samples, scale));
        };
        let Pair { top, bottom, .. } = self.asked.pairs[share];
        let never_negative = [top, bottom]
            .iter()
            .all(|&series| self.asked.series[series].bounds.low >= 0);
        stats::ratio(self.pairs(share, totals, games), never_negative)
    }

    fn mean_per_turn(&self, pair: usize, scale: Scale) -> Option<Estimate> {
        stats::mean_of_groups(
            self.pairs(pair, &self.sums.games, self.games),
            scale.low,
            scale.high,
        )
    }

    fn scale(&self, answer: Answer, reading: &Reading, readings: u32) -> Scale {
        let bounds = self.asked.code.bounds(reading.value);
        Scale {
            readings,
            low: bounds.low,
            high: bounds.high,
            independent: self.asked.series[answer.series].independent,
        }
    }

    fn chances<Outcome: Ord>(
        &self,
        index: usize,
        outcome: impl Fn(Vec<i64>) -> Outcome,
    ) -> SampledChances<Outcome> {
        let distribution = &self.asked.distributions[index];
        let all = self.histograms.trials[index];
        // Independent turns each count as a trial. Otherwise their worth is judged from how batches
        // differ, and is at least a trial for each game.
        let independent =
            distribution.independent || self.asked.readings_per_game(distribution.per) == 1;
        let (fewest, worth) = self.trials(distribution.counted, distribution.per, independent);
        let (trials, fewest) = (
            all.sum as u64,
            if independent { all.sum as u64 } else { fewest },
        );
        // Batches hold whole games, so they are independent even where turns are not.
        let batches = |bin: &Bin| Pairs {
            samples: self.histograms.batches,
            top: bin.counts,
            bottom: all,
            products: bin.times_trials,
        };
        let chance = |bin: &Bin| {
            if independent {
                stats::chance(bin.counts.sum as f64 / trials as f64, trials)
            } else {
                stats::clustered_chance(batches(bin), fewest)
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
        let other = (left_out > 0).then(|| stats::chance(left_out as f64 / trials as f64, fewest));
        let mut rows: Vec<_> = seen
            .into_iter()
            .map(|(key, bin)| (outcome(key.numbers().collect()), chance(bin)))
            .collect();
        rows.sort_by(|(a, _), (b, _)| a.cmp(b));
        SampledChances {
            rows,
            other,
            batches: (!independent).then_some(self.histograms.batches),
            ..no_rows(fewest, worth)
        }
    }
}

fn no_rows<Outcome>(independent_trials: u64, worth: u64) -> SampledChances<Outcome> {
    SampledChances {
        rows: Vec::new(),
        other: None,
        unseen: stats::chance(0.0, independent_trials.max(1)),
        worth,
        batches: None,
    }
}
