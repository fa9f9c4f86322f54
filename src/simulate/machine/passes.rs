//! Counts each game's loop passes in a turn, to stop a loop that never ends.

use fearless_simd::Simd;

use super::blocks::{Block, LANES, Loadable};
use super::columns::Either;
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
    pub fn one_too_many<S: Simd>(&mut self, simd: S, active: Either, blocks: usize) -> bool {
        if self.recent.len() < blocks {
            self.recent.resize(blocks, Block::default());
        }
        for (at, recent) in self.recent[..blocks].iter_mut().enumerate() {
            *recent = Block::of(recent.load(simd) + active.get(simd, at));
        }
        self.until_settling -= 1;
        self.until_settling == 0 && self.settle()
    }

    /// The counts of so many blocks of games, to be moved with them. Either is empty while it is all 0.
    pub fn counts(&mut self, blocks: usize) -> (&mut [Block], &mut [[u32; LANES]]) {
        if !self.recent.is_empty() {
            self.recent.resize(blocks, Block::default());
        }
        if !self.settled.is_empty() {
            self.settled.resize(blocks, [0; LANES]);
        }
        (&mut self.recent, &mut self.settled)
    }

    #[cold]
    fn settle(&mut self) -> bool {
        let blocks = self.settled.len().max(self.recent.len());
        self.settled.resize(blocks, [0; LANES]);
        for (settled, recent) in self
            .settled
            .as_flattened_mut()
            .iter_mut()
            .zip(self.recent.drain(..).flat_map(|block| block.0))
        {
            *settled += recent as u32;
        }
        let most = self
            .settled
            .as_flattened()
            .iter()
            .copied()
            .max()
            .unwrap_or(0);
        // No game can pass the limit sooner than the one that is now nearest to it.
        self.until_settling = (MOST_LOOP_PASSES + 1 - most).min(Self::MOST_RECENT);
        most > MOST_LOOP_PASSES
    }
}
