//! Counts the work of one command for its host, and passes on a cancel.
//!
//! A command has one [`Progress`]. Each run of an engine is a [`Task`] within it. The engine knows
//! only a [`Poll`] function, which each of its threads calls through a [`Pacer`].

use crate::host::Host;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cell::Cell;
use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// The host asked for the work to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cancelled;

/// A unit of work is about one simulated turn.
pub struct Progress<'a> {
    host: &'a dyn Host,
    /// Held while the host is told, so that it never hears a count fall.
    count: Mutex<Count>,
}

#[derive(Default)]
struct Count {
    done: u64,
    total: u64,
}

impl<'a> Progress<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self {
            host,
            count: Mutex::default(),
        }
    }

    /// Adds work that lies ahead.
    pub fn expect(&self, work: u64) {
        let mut count = self.count.lock().unwrap_or_else(PoisonError::into_inner);
        count.total = count.total.saturating_add(work);
    }

    /// Counts work that was expected and is now done.
    pub fn advance(&self, work: u64) {
        let mut count = self.count.lock().unwrap_or_else(PoisonError::into_inner);
        count.done = count.done.saturating_add(work);
        self.host.progress(count.done, count.total.max(count.done));
    }

    /// Fails once the host has cancelled.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.host.is_cancelled() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }
}

/// One run of an engine, which counts in steps of its own, as a part of the expected work.
pub struct Task<'a> {
    progress: &'a Progress<'a>,
    work: u64,
    steps: u64,
    steps_done: AtomicU64,
}

impl<'a> Task<'a> {
    /// The host hears of a task in about this many parts, or in more if they would be too large.
    const PARTS: u64 = 64;
    const LARGEST_PART: u64 = 1 << 14;

    /// A task of at most `steps` steps, which stands for `work` that is already expected.
    pub fn new(progress: &'a Progress<'a>, work: u64, steps: u64) -> Self {
        Self {
            progress,
            work,
            steps: steps.max(1),
            steps_done: AtomicU64::new(0),
        }
    }

    /// Counts some more steps, which may be none. Fails once the host has cancelled.
    pub fn advance(&self, steps: u64) -> Result<(), Cancelled> {
        if steps > 0 {
            let before = self.steps_done.fetch_add(steps, Relaxed);
            self.report(before, before + steps);
        }
        self.progress.check()
    }

    /// Counts the steps that turned out not to be needed.
    pub fn finish(self) {
        self.report(self.steps_done.load(Relaxed), self.steps);
    }

    fn report(&self, steps_before: u64, steps_after: u64) {
        let work = self.work_at(steps_after) - self.work_at(steps_before);
        if work > 0 {
            self.progress.advance(work);
        }
    }

    /// The work that so many steps stand for, rounded down to whole parts until the last step.
    fn work_at(&self, steps: u64) -> u64 {
        if steps >= self.steps {
            return self.work;
        }
        let work = (u128::from(steps) * u128::from(self.work) / u128::from(self.steps)) as u64;
        work - work % (self.work / Self::PARTS).clamp(1, Self::LARGEST_PART)
    }
}

/// What an engine calls as it works, with the steps done since its last call. An error stops it.
pub type Poll<'a> = &'a (dyn Fn(u64) -> Result<(), Cancelled> + Sync);

/// Spaces out one thread's polls by the effort between them, so that no clock is read.
///
/// A unit of effort is about one sum on one number: a few nanoseconds.
pub struct Pacer<'a> {
    poll: Poll<'a>,
    effort: Cell<u64>,
    steps: Cell<u64>,
    is_cancelled: Cell<bool>,
}

impl<'a> Pacer<'a> {
    /// The effort between two polls. The fuzzer counts them to cut long work short.
    #[allow(unexpected_cfgs)]
    pub const INTERVAL: u64 = if cfg!(fuzzing) { 1 << 12 } else { 1 << 19 };
    /// The effort of finding one row in a table that has outgrown the cache.
    const ROW_EFFORT: u64 = 32;
    /// A long pass over rows should call [`Self::tick_rows`] for every so many.
    pub const CHUNK: usize = (Self::INTERVAL / Self::ROW_EFFORT) as usize;

    pub fn new(poll: Poll<'a>) -> Self {
        Self {
            poll,
            effort: Cell::new(0),
            steps: Cell::new(0),
            is_cancelled: Cell::new(false),
        }
    }

    /// Notes steps for the next poll to report.
    #[inline]
    pub fn count(&self, steps: u64) {
        self.steps.set(self.steps.get() + steps);
    }

    /// Notes some effort, and polls if that is due.
    #[inline]
    pub fn tick(&self, effort: u64) -> Result<(), Cancelled> {
        self.effort.set(self.effort.get().saturating_add(effort));
        if self.effort.get() < Self::INTERVAL {
            Ok(())
        } else {
            self.poll()
        }
    }

    /// As [`Self::tick`], for hashing, sorting or splitting so many rows.
    #[inline]
    pub fn tick_rows(&self, rows: usize) -> Result<(), Cancelled> {
        self.tick(rows as u64 * Self::ROW_EFFORT)
    }

    /// Makes room in a large map for `more` entries, with ticks. Left to grow by itself, it would
    /// move all its entries at one go. A small map is left alone.
    #[inline]
    pub fn make_room<K: Hash + Eq, V>(
        &self,
        map: &mut FxHashMap<K, V>,
        more: usize,
    ) -> Result<(), Cancelled> {
        if map.len() > 4 * Self::CHUNK && map.capacity() < map.len() + more {
            let capacity = (map.len() + more).max(map.capacity() + 1);
            let larger = FxHashMap::with_capacity_and_hasher(capacity, FxBuildHasher);
            for (key, value) in std::mem::replace(map, larger) {
                self.tick_rows(1)?;
                map.insert(key, value);
            }
        }
        Ok(())
    }

    /// Polls now. After one cancel, every tick and poll fails, whatever the host then says.
    #[cold]
    pub fn poll(&self) -> Result<(), Cancelled> {
        if self.is_cancelled.get() || (self.poll)(self.steps.take()).is_err() {
            self.is_cancelled.set(true);
            self.effort.set(Self::INTERVAL);
            return Err(Cancelled);
        }
        self.effort.set(0);
        Ok(())
    }
}
