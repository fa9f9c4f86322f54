//! Keeps the games that are still in a loop at the front of the columns, so that a pass costs only
//! as much as they do. When the last has left, every game goes back to its lane.

use fearless_simd::{Level, dispatch};

use super::blocks::{Block, LANES};
use super::closing::{Closing, echo_first_game};
use super::columns::{Columns, View, with_blocks, with_lanes};
use super::passes::Passes;
use crate::simulate::step::{Column, Width};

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
        let all = *self.games.get_or_insert_with(|| {
            // The spare lanes sit the loop out, as the game that they echo may move.
            with_lanes!(baggage.columns, active, lanes => lanes[playing..].fill(0));
            playing
        });
        with_blocks!(baggage.columns.view(active), active => {
            dispatch!(level, simd => self.leaving.find(simd, active, 0, playing))
        }, else unreachable!("a yes/no is never wide"));
        if self.leaving.games > 0 {
            baggage.swap(&self.leaving.moves);
            // A step on bytes works on blocks in pairs. Games that have left must get every step
            // of a pass or none, so all the other steps do the same.
            let into_last_pair = self.leaving.games.next_multiple_of(2 * LANES) - LANES + 1;
            let games = self.leaving.games.max(into_last_pair).min(playing);
            baggage.columns.set_games(games);
            return self.swaps.extend(&self.leaving.moves);
        }
        self.swaps.reverse();
        baggage.swap(&self.swaps);
        baggage.columns.set_games(all);
        for &column in baggage.regrouped {
            with_lanes!(baggage.columns, column, lanes => echo_first_game(lanes, all));
        }
        self.start();
    }
}

impl Baggage<'_> {
    fn swap(&mut self, swaps: &[(u32, u32)]) {
        for &column in self.regrouped {
            with_lanes!(self.columns, column, lanes => swap_lanes(lanes, swaps));
        }
        swap_lanes(Block::lanes_mut(self.homes), swaps);
        let (recent, settled) = self.passes.counts(self.homes.len());
        if !recent.is_empty() {
            swap_lanes(Block::lanes_mut(recent), swaps);
        }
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
