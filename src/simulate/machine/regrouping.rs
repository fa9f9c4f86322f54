//! Keeps the games that are still in a loop at the front of the columns, so that a pass costs only
//! as much as they do. When the last has left, every game goes back to its lane.

use fearless_simd::{Level, dispatch};

use super::closing::{Closing, echo_first_game};
use super::columns::{Block, Columns, LANES};
use super::passes::Passes;
use crate::simulate::step::Column;

#[derive(Default)]
pub struct Regrouping {
    /// How many games there were when the loop began. `None` outside it.
    games: Option<usize>,
    leaving: Closing,
    /// The pairs of lanes that have changed places, in order.
    swaps: Vec<(u32, u32)>,
}

/// All that goes with a game from lane to lane.
pub struct Baggage<'a> {
    pub columns: &'a mut Columns,
    pub regrouped: &'a [Column],
    pub homes: &'a mut [Block],
    pub passes: &'a mut Passes,
}

impl Regrouping {
    pub fn start(&mut self) {
        self.games = None;
        self.swaps.clear();
    }

    pub fn before_a_pass(&mut self, level: Level, active: Column, mut baggage: Baggage) {
        let playing = baggage.columns.games();
        let active = baggage.columns.narrow_mut(active);
        let all = *self.games.get_or_insert_with(|| {
            // The spare lanes sit the loop out, as the game that they echo may move.
            Block::lanes_mut(active)[playing..].fill(0);
            playing
        });
        let active = &active[..playing.div_ceil(LANES)];
        dispatch!(level, simd => self.leaving.find(simd, active, 0, playing));
        if self.leaving.games > 0 {
            baggage.swap(&self.leaving.moves);
            baggage.columns.set_games(self.leaving.games);
            return self.swaps.extend(&self.leaving.moves);
        }
        self.swaps.reverse();
        baggage.swap(&self.swaps);
        baggage.columns.set_games(all);
        for &column in baggage.regrouped {
            if column.is_wide() {
                echo_first_game(baggage.columns.wide_mut(column).as_flattened_mut(), all);
            } else {
                echo_first_game(Block::lanes_mut(baggage.columns.narrow_mut(column)), all);
            }
        }
        self.start();
    }
}

impl Baggage<'_> {
    fn swap(&mut self, swaps: &[(u32, u32)]) {
        for &column in self.regrouped {
            if column.is_wide() {
                swap_lanes(self.columns.wide_mut(column).as_flattened_mut(), swaps);
            } else {
                swap_lanes(Block::lanes_mut(self.columns.narrow_mut(column)), swaps);
            }
        }
        swap_lanes(Block::lanes_mut(self.homes), swaps);
        let (recent, settled) = self.passes.counts(self.homes.len());
        swap_lanes(Block::lanes_mut(recent), swaps);
        if !settled.is_empty() {
            swap_lanes(settled.as_flattened_mut(), swaps);
        }
    }
}

fn swap_lanes<T>(lanes: &mut [T], swaps: &[(u32, u32)]) {
    for &(a, b) in swaps {
        lanes.swap(a as usize, b as usize);
    }
}
