//! How likely each vertex of a chain is, over a game and in each turn.

use super::chain::{Moment, VertexId};
use super::mean::Mean;
use super::rows::{LEAST_CHANCE, Rows};
use crate::rules::code::Per;

#[derive(Default)]
pub struct Visits {
    /// For each vertex, its chance summed over the turns.
    all: Vec<f64>,
    /// Its chance in the last turn that a game can have.
    at_limit: Vec<f64>,
}

impl Visits {
    pub fn add(&mut self, moment: &Moment, vertices: usize, limit: u32) {
        self.all.resize(vertices, 0.0);
        self.at_limit.resize(vertices, 0.0);
        let is_at_limit = moment.turns.contains(&limit);
        for &(vertex, chance) in moment.vertices {
            let chance = (chance * moment.playing).max(LEAST_CHANCE);
            self.all[vertex as usize] += chance * moment.turns.len() as f64;
            if is_at_limit {
                self.at_limit[vertex as usize] += chance;
            }
        }
    }

    /// How often a move from this vertex is read, if it is made.
    pub fn weight(&self, per: Per, vertex: VertexId, ends_the_game: bool) -> f64 {
        let visits = if per == Per::Turn || ends_the_game {
            &self.all
        } else {
            &self.at_limit
        };
        visits[vertex as usize]
    }
}

/// The mean of the first column over some moves. With `has_counts`, the last column says which count.
pub fn mean_of_moves(moves: &Rows, own: std::ops::Range<usize>, has_counts: bool) -> Mean {
    let Rows { columns, chances } = moves;
    let counted = own.filter(|&at| !has_counts || columns[columns.len() - 1][at] != 0);
    counted.fold(Mean::NONE, |mean, at| {
        mean.with(Mean::of(columns[0][at]), chances[at])
    })
}

/// The weighted mean of some vertices' means.
pub fn mean_in_turn(means: &[Mean], vertices: &[(VertexId, f64)]) -> f64 {
    let each = vertices.iter();
    each.fold(Mean::NONE, |mean, &(vertex, chance)| {
        mean.with(means[vertex as usize], chance)
    })
    .value()
}
