//! Adds up the counts of all the batches, in bounded memory.
//!
//! Once a distribution has very many outcomes it admits no new ones, though it goes on counting
//! those that it has, exactly. Likely outcomes turn up early, so they are among them. Batches are
//! entered in order, so which are admitted doesn't depend on the threads.
//!
//! A spread then also forgets those that it has seen just once. Over many zones nearly every turn
//! is a new outcome, and looking those up would take most of the time.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::outcome::{Counts, Outcome};
use crate::progress::{Cancelled, Pacer};
use crate::stats::Moments;

const MOST_ADMITTED: usize = 100_000;
/// With more outcomes than this waiting for an earlier batch, no further batch should start.
const MOST_WAITING: usize = 200_000;

/// Sums over the batches of one outcome's count.
#[derive(Debug, Clone, Copy, Default)]
pub struct Bin {
    pub counts: Moments,
    /// Each count times all the counts of its batch.
    pub times_trials: i128,
}

/// The only outcomes that a distribution still counts.
pub type Admitted = Arc<[Outcome]>;

pub struct Histograms {
    /// One for each distribution.
    pub bins: Vec<FxHashMap<Outcome, Bin>>,
    /// For each distribution: of all its counts in each batch.
    pub trials: Vec<Moments>,
    /// For each distribution, once it admits no more.
    pub admitted: Vec<Option<Admitted>>,
    pub batches: u64,
    /// The counts of batches that finished ahead of their turn.
    waiting: BTreeMap<u64, Vec<Counts>>,
    outcomes_waiting: usize,
}

impl Histograms {
    pub fn new(distributions: usize) -> Self {
        let bins = vec![FxHashMap::default(); distributions];
        Self {
            bins,
            trials: vec![Moments::default(); distributions],
            admitted: vec![None; distributions],
            batches: 0,
            waiting: BTreeMap::new(),
            outcomes_waiting: 0,
        }
    }

    pub fn add(&mut self, batch: u64, counts: Vec<Counts>, pacer: &Pacer) -> Result<(), Cancelled> {
        let size = |counts: &[Counts]| 1 + counts.iter().map(Counts::len).sum::<usize>();
        self.outcomes_waiting += size(&counts);
        self.waiting.insert(batch, counts);
        while let Some(counts) = self.waiting.remove(&self.batches) {
            self.outcomes_waiting -= size(&counts);
            self.batches += 1;
            for (index, counts) in counts.into_iter().enumerate() {
                let (bins, admitted) = (&mut self.bins[index], &mut self.admitted[index]);
                let trials = counts.values().copied().map(u64::from).sum();
                self.trials[index] += Moments::of(trials as i64, 1);
                enter(bins, counts, trials, admitted.is_none(), pacer)?;
                if admitted.is_none() && bins.len() >= MOST_ADMITTED {
                    pacer.tick_rows(bins.len())?;
                    bins.retain(|outcome, bin| {
                        bin.counts.sum > 1 || matches!(outcome, Outcome::One(_))
                    });
                    bins.shrink_to_fit();
                    *admitted = Some(bins.keys().cloned().collect());
                }
            }
        }
        Ok(())
    }

    pub fn is_backed_up(&self) -> bool {
        self.outcomes_waiting > MOST_WAITING
    }
}

fn enter(
    bins: &mut FxHashMap<Outcome, Bin>,
    counts: Counts,
    trials: u64,
    admits: bool,
    pacer: &Pacer,
) -> Result<(), Cancelled> {
    if admits {
        // Filling a small table in the order of a larger one would pile the keys up.
        pacer.make_room(bins, counts.len())?;
        bins.reserve(counts.len().saturating_sub(bins.len()));
    }
    for (outcome, count) in counts {
        pacer.tick_rows(1)?;
        let bin = if admits {
            Some(bins.entry(outcome).or_default())
        } else {
            bins.get_mut(&outcome)
        };
        if let Some(bin) = bin {
            bin.counts += Moments::of(i64::from(count), 1);
            bin.times_trials += i128::from(count) * i128::from(trials);
        }
    }
    Ok(())
}
