//! Takes the games that have ended out of a column, by moving the last games into their lanes.

use fearless_simd::prelude::*;

use super::blocks::{LANES, Loadable};

#[derive(Debug, Clone, Default)]
pub struct Closing {
    /// The lanes of the games that have ended, rising.
    pub ended: Vec<u32>,
    /// From and to.
    pub(super) moves: Vec<(u32, u32)>,
    /// How many games go on.
    pub games: usize,
}

impl Closing {
    /// Of so many games, those have ended that have the number `ended` in this column.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, column: &[impl Loadable], ended: i16, games: usize) {
        self.ended.clear();
        for (first, block) in (0..).step_by(LANES).zip(column) {
            let mut lanes = block.load(simd).simd_eq(ended).to_bitmask();
            while lanes != 0 {
                self.ended.push(first + lanes.trailing_zeros());
                lanes &= lanes - 1;
            }
        }
        self.ended.retain(|&lane| (lane as usize) < games);
        self.games = games - self.ended.len();
        let goes_on = |&lane: &usize| column[lane / LANES].lane(lane % LANES) != ended;
        let movers = (self.games..games).filter(goes_on).map(|lane| lane as u32);
        self.moves.clear();
        self.moves.extend(movers.zip(self.ended.iter().copied()));
    }

    pub fn end_all(&mut self, games: usize) {
        *self = Self {
            ended: (0..games as u32).collect(),
            ..Self::default()
        };
    }

    /// The lanes that are then spare repeat their block's first game.
    #[inline]
    pub fn apply<T: Copy>(&self, lanes: &mut [T]) {
        for &(from, to) in &self.moves {
            lanes[to as usize] = lanes[from as usize];
        }
        echo_first_game(lanes, self.games);
    }
}

/// Fills the spare lanes of the last block.
#[inline]
pub fn echo_first_game<T: Copy>(lanes: &mut [T], games: usize) {
    if let Some(last) = lanes.get_mut(games / LANES * LANES..games.next_multiple_of(LANES))
        && let Some(&first) = last.first()
    {
        last[games % LANES..].fill(first);
    }
}
