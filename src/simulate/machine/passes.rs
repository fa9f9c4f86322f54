//! Counts each game's loop passes in a turn, to stop a loop that never ends.

use std::cell::Cell;

use fearless_simd::Simd;

use super::columns::{Block, LANES};
use crate::rules::code::MOST_LOOP_PASSES;

/// Counts in 16-bit lanes, and settles up only when a lane might overflow or pass the limit.
#[derive(Default)]
pub struct Passes {
    recent: Vec<Block>,
    settled: Vec<[u32; LANES]>,
    until_settling: u32,
}

impl Passes {
    const MOST_RECENT: u32 = i16::MAX as u32;

    #[inline(always)]
    pub fn start_turn(&mut self) {
        self.recent.clear();
        self.settled.clear();
        self.until_settling = Self::MOST_RECENT;
    }

    /// Counts a pass of the active games, and says whether that takes one past the limit.
    #[inline(always)]
    pub fn one_too_many<S: Simd>(&mut self, simd: S, active: &[Cell<Block>]) -> bool {
        if self.recent.is_empty() {
            self.recent.resize(active.len(), Block::default());
        }
        for (recent, active) in self.recent.iter_mut().zip(active) {
            *recent = Block::of(recent.load(simd) + active.get().load(simd));
        }
        self.until_settling -= 1;
        self.until_settling == 0 && self.settle()
    }

    #[cold]
    fn settle(&mut self) -> bool {
        self.settled.resize(self.recent.len(), [0; LANES]);
        let mut most = 0;
        for (settled, recent) in self
            .settled
            .as_flattened_mut()
            .iter_mut()
            .zip(self.recent.drain(..).flat_map(|block| block.0))
        {
            *settled += recent as u32;
            most = most.max(*settled);
        }
        // No game can pass the limit sooner than the one that is now nearest to it.
        self.until_settling = (MOST_LOOP_PASSES + 1 - most).min(Self::MOST_RECENT);
        most > MOST_LOOP_PASSES
    }
}
