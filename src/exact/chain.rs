//! A Markov chain that is built as it is followed: carries a distribution over states from turn to
//! turn, and works out a state's moves when it is first reached.
//!
//! A state's moves may differ from era to era, so they belong to a *vertex*: a state in an era.

use std::ops::Range;

use super::budget::{Meter, Stop, TooBig};
use super::eras::Era;
use super::interner::{Interner, StateId};
use super::rows::{LEAST_CHANCE, Rows};
use crate::rules::code::Fault;

/// The number of a vertex, from 0 in the order of discovery.
pub type VertexId = u32;

/// States are given their moves in batches of about this many operations, which stay in the cache.
const BATCH_OPERATIONS: u64 = 100_000;
const UNKNOWN: VertexId = VertexId::MAX;

/// The states that games reach, and their moves.
pub struct Chain {
    states: Interner,
    state_width: usize,
    /// The era and state of each vertex.
    pub vertices: Vec<(u32, StateId)>,
    /// The first move of each vertex, and then the number of moves.
    pub starts: Vec<u32>,
    /// The state that each move leads to. Games start in state 0.
    pub next_states: Vec<StateId>,
    /// The chance of each move, and the values seen on it.
    pub moves: Rows,
    /// Each state's vertex in this era.
    vertex_of: Vec<VertexId>,
    /// What a state cost in the last batch.
    operations_per_state: Option<u64>,
}

/// The source of a chain's moves, which also watches it being followed.
pub trait Process {
    /// Whether only the states that can be reached matter, and not their chances.
    const REACHABILITY_ONLY: bool;

    /// Takes a row for each state: its number in the batch, then its values. Gives a row for each
    /// move, by rising number: that number, the next state's values, and the values seen.
    fn moves(&mut self, era: usize, states: Rows, meter: &mut Meter) -> Result<Rows, Stop>;

    /// Hears the chance of each vertex in some turns in a row.
    fn observe(&mut self, _chain: &Chain, _turns: Range<u32>, _places: &[(VertexId, f64)]) {}
}

impl Chain {
    /// Follows a whole game from the state `first`. Each move shows `seen` values.
    pub fn play<G: Process>(
        process: &mut G,
        first: &[i64],
        seen: usize,
        eras: &[Era],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut chain = Self {
            states: Interner::new(first.len()),
            state_width: first.len(),
            vertices: Vec::new(),
            starts: vec![0],
            next_states: Vec::new(),
            moves: Rows::empty(seen),
            vertex_of: vec![UNKNOWN],
            operations_per_state: None,
        };
        let first: Vec<Vec<i64>> = first.iter().map(|&value| vec![value]).collect();
        chain.states.intern(&first, 1, &mut Vec::new(), meter)?;
        let mut now = vec![(0, 1.0)];
        let last_turn = eras.last().map_or(0, |era| era.end - 1);
        for (era, turns) in eras.iter().enumerate() {
            let first_vertex = chain.vertices.len();
            for turn in turns.clone() {
                // Find the moves of the states that are new to this era.
                let new = now
                    .iter()
                    .map(|&(state, _)| state)
                    .filter(|&state| chain.vertex_of[state as usize] == UNKNOWN);
                chain
                    .discover(process, era, &new.collect::<Vec<_>>(), meter)
                    .map_err(|stop| match stop {
                        Stop::Fault(fault) => Stop::Fault(Fault { turn, ..fault }),
                        Stop::TooBig => stop,
                    })?;
                // Move the distribution on by a turn.
                let vertices: Vec<_> = now
                    .iter()
                    .map(|&(state, chance)| (chain.vertex_of[state as usize], chance))
                    .collect();
                let next = if turn < last_turn {
                    chain.step(&vertices, G::REACHABILITY_ONLY, meter)?
                } else {
                    Vec::new()
                };
                // A distribution that a turn leaves unchanged stays so for the rest of the era.
                let steady = next == now;
                process.observe(
                    &chain,
                    turn..if steady { turns.end } else { turn + 1 },
                    &vertices,
                );
                now = next;
                if steady {
                    break;
                }
            }
            // The next era needs moves of its own.
            for &(_, state) in &chain.vertices[first_vertex..] {
                chain.vertex_of[state as usize] = UNKNOWN;
            }
        }
        Ok(chain)
    }

    pub fn moves_from(&self, vertex: VertexId) -> Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }

    /// Works out the moves of states that this era meets for the first time.
    fn discover(
        &mut self,
        process: &mut impl Process,
        era: usize,
        mut states: &[StateId],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut faults = Vec::new();
        // The first batches are small, until the cost of a state is known.
        let mut most = 16;
        while !states.is_empty() {
            let size = self
                .operations_per_state
                .map_or(1, |cost| (BATCH_OPERATIONS / cost).clamp(1, most));
            let (batch, rest) = states.split_at(states.len().min(size as usize));
            let before = meter.spent;
            let mut columns = vec![(0..batch.len() as i64).collect()];
            columns.extend(self.states.columns(batch));
            // A fault does not end the search, since another state may have one that comes first.
            match process.moves(
                era,
                Rows {
                    columns,
                    chances: vec![1.0; batch.len()],
                },
                meter,
            ) {
                Ok(moves) => self.record(era, batch, moves, meter)?,
                Err(Stop::Fault(fault)) => faults.push(fault),
                Err(Stop::TooBig) if faults.is_empty() => return Err(Stop::TooBig),
                Err(Stop::TooBig) => break,
            }
            let cost = (meter.spent - before) / batch.len() as u64 + 1;
            self.operations_per_state = Some(cost);
            if faults.is_empty() && (batch.len() >= 16 || cost >= BATCH_OPERATIONS / 16) {
                // Half, since the states still to come may be cheaper than these.
                meter.check_affordable(cost * rest.len() as u64 / 2)?;
            }
            (states, most) = (rest, BATCH_OPERATIONS);
        }
        faults
            .into_iter()
            .min()
            .map_or(Ok(()), |fault| Err(Stop::Fault(fault)))
    }

    /// Makes a vertex of each state in the batch, and stores its moves.
    fn record(
        &mut self,
        era: usize,
        batch: &[StateId],
        moves: Rows,
        meter: &mut Meter,
    ) -> Result<(), TooBig> {
        let (next_state, seen) = moves.columns[1..].split_at(self.state_width);
        meter.check_table_size(self.moves.len() + moves.len(), seen.len() + 1)?;
        self.states
            .intern(next_state, moves.len(), &mut self.next_states, meter)?;
        self.vertex_of.resize(self.states.len(), UNKNOWN);
        let mut end = self.moves.len() as u32;
        for (&state, own) in batch.iter().zip(moves.columns[0].chunk_by(|a, b| a == b)) {
            self.vertex_of[state as usize] = self.vertices.len() as u32;
            self.vertices.push((era as u32, state));
            end += own.len() as u32;
            self.starts.push(end);
        }
        for (column, more) in self.moves.columns.iter_mut().zip(seen) {
            meter.tick_rows(more.len())?;
            column.extend_from_slice(more);
        }
        self.moves.chances.extend(moves.chances);
        Ok(())
    }

    /// The chance of each state that can be reached one turn on.
    fn step(
        &self,
        vertices: &[(VertexId, f64)],
        reachability_only: bool,
        meter: &mut Meter,
    ) -> Result<Vec<(StateId, f64)>, TooBig> {
        let moves: usize = vertices
            .iter()
            .map(|&(vertex, _)| self.moves_from(vertex).len())
            .sum();
        meter.spend(moves + 8 * vertices.len() + self.states.len() / 2, 1)?;
        let mut chances = vec![0.0; self.states.len()];
        for &(vertex, chance) in vertices {
            let moves = self.moves_from(vertex);
            for (&next, share) in self.next_states[moves.clone()]
                .iter()
                .zip(&self.moves.chances[moves])
            {
                chances[next as usize] += chance * share;
            }
        }
        let mut next: Vec<(StateId, f64)> = (0..)
            .zip(chances)
            .filter(|&(_, chance)| chance > 0.0)
            .collect();
        // Scaling the sum back to 1 keeps rounding from building up over a long game.
        let total: f64 = next.iter().map(|&(_, chance)| chance).sum();
        for (_, chance) in &mut next {
            *chance = if reachability_only {
                1.0
            } else {
                (*chance / total).max(LEAST_CHANCE)
            };
        }
        Ok(next)
    }
}
