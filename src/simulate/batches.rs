//! Splits the games into fixed batches, shares those among threads, and gathers their tallies.
//!
//! Dice belong to a batch, and batches depend only on the games and the plan. So neither the number
//! of threads nor the CPU changes a figure.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::Level;
use rayon::prelude::*;

use super::cost::steps_in_a_turn;
use super::machine::{Closing, Dice, LANES, Machine, Memory, Stop};
use super::questions::{Questions, Series};
use super::sampled::Sampling;
use super::settled::outcomes;
use super::step::Plan;
use super::tally::{Histograms, Sums, Tally};
use crate::progress::{Pacer, Poll};
use crate::rules::code::{Array, Fault, Per};

/// Enough batches to judge a figure's error by how they differ.
const USUAL_BATCHES: u64 = 64;
/// A step takes about as long for one game as for a few blocks of them.
const BATCHES_OF_LONG_GAMES: u64 = 8;
const FEW_GAMES: u64 = USUAL_BATCHES * 8 * LANES as u64;
const LONG_GAME_STEPS: u64 = 250_000;
const MOST_TURNS_IN_A_BATCH: u64 = 1 << 20;
/// Where a distribution can have countless outcomes, this limits a batch's, and with that its memory.
const MOST_OUTCOMES_IN_A_BATCH: u64 = 1 << 17;

pub struct Run<'a> {
    /// About how many turns a game has.
    pub usual_length: u32,
    pub plan: &'a Plan,
    pub asked: &'a Questions,
    pub sampling: Sampling,
    pub level: Level,
    pub poll: Poll<'a>,
}

/// What one thread keeps from batch to batch.
struct Worker<'a> {
    machine: Machine<'a>,
    tally: Tally<'a>,
}

impl<'a> Run<'a> {
    /// Fails with a cancel, or else with the first fault of the first batch that has one.
    pub fn play(&self) -> Result<(Sums, Histograms), Stop> {
        let (games, batches) = (self.sampling.games, self.batches());
        let histograms = Mutex::new(Histograms::new(self.asked.distributions.len()));
        // Batches are handed out in order, so all those before a failed one are still played.
        let (next, stop_at) = (AtomicU64::new(0), AtomicU64::new(batches));
        let play_batches = |worker: &mut Option<Worker<'a>>| {
            let pacer = Pacer::new(self.poll);
            loop {
                let batch = next.fetch_add(1, Relaxed);
                if batch >= stop_at.load(Relaxed) {
                    return None;
                }
                let worker = worker.get_or_insert_with(|| self.worker());
                let games = share(games, batches, batch);
                let is_backed_up = self
                    .play_batch(worker, batch, games, &pacer)
                    .and_then(|()| {
                        let counts = worker.tally.take_counts(&pacer)?;
                        let mut histograms =
                            histograms.lock().unwrap_or_else(PoisonError::into_inner);
                        histograms.add(batch, counts, &pacer)?;
                        let (admitted, is_backed_up) =
                            (histograms.admitted.clone(), histograms.is_backed_up());
                        drop(histograms);
                        worker.tally.count_only(&admitted);
                        Ok(is_backed_up)
                    });
                match is_backed_up {
                    Ok(false) => {}
                    Ok(true) => return None,
                    Err(stop) => {
                        // A cancel outranks any fault, since it may have hidden an earlier one.
                        let rank = if stop == Stop::Cancelled { 0 } else { batch };
                        stop_at.fetch_min(rank, Relaxed);
                        return Some((rank, stop));
                    }
                }
            }
        };

        // A thread that gets too far ahead drops out, and starts again once the others have too.
        let mut workers: Vec<_> = (0..rayon::current_num_threads()).map(|_| None).collect();
        while next.load(Relaxed) < batches {
            let stops = workers
                .par_iter_mut()
                .with_max_len(1)
                .filter_map(play_batches);
            if let Some((_, stop)) = stops.min() {
                return Err(stop);
            }
        }

        let pacer = Pacer::new(self.poll);
        let mut all_sums = workers
            .into_iter()
            .flatten()
            .map(|worker| worker.tally.into_sums());
        let mut sums = all_sums.next().expect("there is a game");
        for more in all_sums {
            sums.merge(more, &pacer)?;
        }
        Ok((
            sums,
            histograms
                .into_inner()
                .unwrap_or_else(PoisonError::into_inner),
        ))
    }

    /// Plays all the games on this thread. They must be able to end.
    pub fn turns_of_one_batch(&self) -> Result<u64, Stop> {
        let mut worker = self.worker();
        self.play_batch(&mut worker, 0, self.sampling.games, &Pacer::new(self.poll))?;
        let (every_turn, _) = self.asked.ending.expect("games can end");
        Ok(worker.tally.into_sums().games.moments[every_turn].sum as u64)
    }

    fn batches(&self) -> u64 {
        let games = self.sampling.games;
        let (needed, blocks) = (
            games.div_ceil(self.most_games_in_a_batch()),
            games.div_ceil(LANES as u64),
        );
        let wanted = if self.has_long_games() {
            BATCHES_OF_LONG_GAMES.min(blocks)
        } else if self.asked.series.iter().any(Series::has_game_totals) {
            USUAL_BATCHES.min(games)
        } else {
            // Where every turn is a sample, no error is judged by batches.
            USUAL_BATCHES.min(blocks)
        };
        needed.max(wanted)
    }

    /// Whether so few games are played, and each for so long, that short columns would be slow.
    fn has_long_games(&self) -> bool {
        self.sampling.games < FEW_GAMES
            && steps_in_a_turn(&self.asked.code) * u64::from(self.usual_length) > LONG_GAME_STEPS
    }

    fn most_games_in_a_batch(&self) -> u64 {
        let (asked, length) = (self.asked, u64::from(self.usual_length));
        let read = asked.values();
        let limits = asked.distributions.iter().filter_map(|distribution| {
            let values: Vec<_> = distribution.of.iter().map(|&index| read[index]).collect();
            let readings = if distribution.per == Per::Turn {
                length
            } else {
                1
            };
            (outcomes(&asked.code, &values) > MOST_OUTCOMES_IN_A_BATCH as i64)
                .then_some(MOST_OUTCOMES_IN_A_BATCH / readings)
        });
        limits
            .fold(MOST_TURNS_IN_A_BATCH / length, u64::min)
            .max(LANES as u64)
    }

    fn worker(&self) -> Worker<'a> {
        Worker {
            machine: Machine::new(self.plan, self.level),
            tally: Tally::new(self.asked, self.level),
        }
    }

    fn play_batch(
        &self,
        worker: &mut Worker,
        batch: u64,
        mut games: u64,
        pacer: &Pacer,
    ) -> Result<(), Stop> {
        let mut dice = Dice::new(self.sampling.seed, self.sampling.stream, batch);
        // Play the batch in rounds of about equal size, each of which fits in one column.
        let blocks = games.div_ceil(LANES as u64);
        let rounds = blocks.div_ceil(self.longest_column());

        for round in 0..rounds {
            let side_by_side = games.min(share(blocks, rounds, round) * LANES as u64);
            games -= side_by_side;
            self.play_round(worker, side_by_side, &mut dice, pacer)?;
        }
        Ok(pacer.poll()?)
    }

    fn play_round(
        &self,
        worker: &mut Worker,
        mut games: u64,
        dice: &mut Dice,
        pacer: &Pacer,
    ) -> Result<(), Stop> {
        let (code, tally_effort) = (&self.asked.code, worker.tally.effort_per_turn());
        let mut closing = Closing::default();
        worker.machine.start(games as usize);
        for turn in 1..=code.turns {
            let end = worker.machine.play_turn(dice, pacer)?;
            worker.tally.add_turn(turn, end, &mut closing, pacer)?;
            pacer.count(games);
            pacer.tick(games.max(LANES as u64) * tally_effort)?;
            games -= closing.ended.len() as u64;
            if games == 0 {
                return Ok(());
            }
            worker.machine.close_ranks(&mut closing);
        }
        match code.ending.and_then(|ending| ending.too_long) {
            Some(fault) => Err(Stop::Fault(Fault {
                turn: code.turns,
                fault,
            })),
            None => Ok(()),
        }
    }

    /// In blocks. Long columns spread the cost of a step over many games, until they outgrow the
    /// cache.
    fn longest_column(&self) -> u64 {
        const CACHE: usize = 512 << 10;
        const MOST_MEMORY: usize = 16 << 20;
        let totals = self
            .asked
            .series
            .iter()
            .filter(|it| it.has_game_totals())
            .count();
        let size_of = |array: &Arc<Array>| array.start.len() * Memory::cell_size(array);
        let cells: usize = self.plan.arrays.iter().map(size_of).sum();
        let [bytes, narrow, wide] = self.plan.columns;
        let block = (bytes + 2 * (narrow + totals) + 8 * wide + cells).max(1) * LANES;
        // A column shrinks as its games end, so it can start longer. A 16-bit lane can still count them.
        let stretch = if self.asked.ending.is_some() { 3 } else { 1 };
        let blocks = (CACHE / block).clamp(8, 128) * stretch;
        blocks.min(MOST_MEMORY / block).max(1) as u64
    }
}

/// The size of one of the `parts` of `whole`, which differ by 1 at most.
fn share(whole: u64, parts: u64, part: u64) -> u64 {
    whole / parts + u64::from(part < whole % parts)
}
