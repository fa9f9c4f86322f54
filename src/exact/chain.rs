//! A Markov chain that is built as it is followed: carries a distribution over states from turn to
//! turn, and works out a state's moves when it is first reached.
//!
//! A state's moves may differ from era to era, so they belong to a *vertex*: a state in an era.
//!
//! Where games can end, the first value of a state is 1 once they have, and all its others are 0.

use std::ops::Range;

use super::budget::{Meter, Stop, TooBig};
use super::eras::Era;
use super::interner::{Interner, StateId};
use super::rows::{LEAST_CHANCE, Rows};
use crate::rules::code::{Carry, Ending, Fault, Value};

/// The number of a vertex, from 0 in the order of discovery.
pub type VertexId = u32;

/// States are given their moves in batches of about this many operations, which stay in the cache.
pub const BATCH_OPERATIONS: u64 = 100_000;
const UNKNOWN: VertexId = VertexId::MAX;
/// The state of every game that has ended, where games can.
pub const OVER: StateId = 1;
/// Games that are played until they end are left once those that go on have less chance than this.
const NEGLIGIBLE_GAMES: f64 = 1e-15;

/// How far to follow a game.
#[derive(Clone, Copy)]
pub struct Horizon<'a> {
    pub eras: &'a [Era],
    pub ending: Option<Ending>,
    /// In a game with no limit, a state with less chance than this is dropped.
    pub negligible_state: f64,
}

/// Some turns in a row in which games are spread alike.
pub struct Moment<'a> {
    pub turns: Range<u32>,
    /// The chance that a game plays each of them.
    pub playing: f64,
    /// The chance of each vertex, among the games that do.
    pub vertices: &'a [(VertexId, f64)],
}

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
    spent_on_moves: u64,
    pub can_end: bool,
    /// For each turn that was followed, the chance that a game ends in it before any limit.
    pub endings: Vec<f64>,
    /// False if games that were dropped might have reached a state that no other did.
    pub is_complete: bool,
}

/// The source of a chain's moves, which also watches it being followed.
pub trait Process {
    /// Whether only the states that can be reached matter, and not their chances, if no game ends.
    const REACHABILITY_ONLY: bool;

    /// Takes a row for each state: its number in the batch, then its values. Gives a row for each
    /// move, by rising number: that number, the next state's values, and the values seen.
    fn moves(&mut self, era: usize, states: Rows, meter: &mut Meter) -> Result<Rows, Stop>;

    /// Whether each turn meets at least as many new states as the one before it.
    fn keeps_growing(&self) -> bool {
        false
    }

    /// The rule's own state, if that is what the last values of a state are.
    fn carries(&self) -> &[Carry] {
        &[]
    }

    fn observe(&mut self, _chain: &Chain, _moment: Moment) {}
}

impl Chain {
    /// Follows a whole game from the state `first`. Each move shows `seen` values.
    pub fn play<G: Process>(
        process: &mut G,
        first: &[i64],
        seen: usize,
        horizon: Horizon,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut chain = Self::new(first, seen, horizon.ending.is_some(), meter)?;
        let before = meter.spent;
        let followed = chain.follow(process, horizon, meter);
        meter.extent.states = chain.state_count() - usize::from(chain.can_end);
        meter.extent.is_stepping = chain.spent_on_moves < (meter.spent - before) / 2;
        if followed == Err(Stop::TooBig) {
            meter.extent.widths = chain.widths(process.carries());
        }
        followed.map(|()| chain)
    }

    fn follow<G: Process>(
        &mut self,
        process: &mut G,
        horizon: Horizon,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Horizon { eras, ending, .. } = horizon;
        let reachability_only = G::REACHABILITY_ONLY && ending.is_none();
        let too_long = ending.and_then(|ending| ending.too_long);
        let (mut now, mut playing) = (vec![(0, 1.0)], 1.0);
        let last_turn = eras.last().map_or(0, |era| era.end - 1);
        for (era, turns) in eras.iter().enumerate() {
            let first_vertex = self.vertices.len();
            for turn in turns.clone() {
                meter.extent.turn = Some(turn);
                let (before, known) = (meter.spent, self.states.len());
                // Find the moves of the states that are new to this era.
                let new = now
                    .iter()
                    .map(|&(state, _)| state)
                    .filter(|&state| self.vertex_of[state as usize] == UNKNOWN);
                let new: Vec<_> = new.collect();
                // The first turn of an era may be unlike the rest, as where it deals the cards.
                let looks_ahead = too_long.is_none() && turn > turns.start && turn + 1 < turns.end;
                self.discover(process, era, &new, looks_ahead, meter)
                    .map_err(|stop| match stop {
                        Stop::Fault(fault) => Stop::Fault(Fault { turn, ..fault }),
                        Stop::TooBig => stop,
                    })?;

                // Move the distribution on by a turn.
                let vertices: Vec<_> = now
                    .iter()
                    .map(|&(state, chance)| (self.vertex_of[state as usize], chance))
                    .collect();
                let Next {
                    states: mut next,
                    ends,
                    goes_on,
                } = if turn < last_turn || ending.is_some() {
                    self.step(&vertices, reachability_only, meter)?
                } else {
                    Next::default()
                };

                // Give up now on growth that will pass the budget. Half, for what each batch costs
                // however small it is.
                let met = self.states.len() - known;
                if process.keeps_growing() && met > 0 && met >= new.len() {
                    let turns_left = (last_turn - turn) as usize;
                    meter.check_affordable((meter.spent - before) * turns_left as u64 / 2)?;
                    let states = self.states.len() + met * turns_left / 2;
                    meter.check_state_count(states, self.state_width)?;
                }

                // A distribution that a turn leaves unchanged stays so for the rest of the era.
                let steady = ending.is_none() && next == now;
                let turns = turn..if steady { turns.end } else { turn + 1 };
                process.observe(
                    self,
                    Moment {
                        turns,
                        playing,
                        vertices: &vertices,
                    },
                );
                if ending.is_some() {
                    self.endings.push(if ends > 0.0 {
                        (playing * ends).max(LEAST_CHANCE)
                    } else {
                        0.0
                    });
                    playing = (playing * goes_on).max(LEAST_CHANCE);
                    if too_long.is_some() && playing < NEGLIGIBLE_GAMES || next.is_empty() {
                        self.is_complete &= next.is_empty()
                            || era + 1 == eras.len() && self.is_closed(first_vertex);
                        return Ok(());
                    }
                }
                if too_long.is_some() {
                    let before = next.len();
                    next.retain(|&(_, chance)| chance * playing >= horizon.negligible_state);
                    self.is_complete &= next.len() == before || era + 1 == eras.len();
                }
                now = next;
                if steady {
                    break;
                }
            }

            // The next era needs moves of its own.
            for &(_, state) in &self.vertices[first_vertex..] {
                self.vertex_of[state as usize] = UNKNOWN;
            }
        }
        // A chain that follows the dice of another stops where that did.
        match too_long.filter(|_| G::REACHABILITY_ONLY) {
            Some(fault) => Err(Stop::Fault(Fault {
                turn: last_turn,
                fault,
            })),
            None => {
                self.is_complete &= too_long.is_none();
                Ok(())
            }
        }
    }

    fn new(first: &[i64], seen: usize, can_end: bool, meter: &mut Meter) -> Result<Self, TooBig> {
        let count = 1 + usize::from(can_end);
        let mut chain = Self {
            states: Interner::new(first.len()),
            state_width: first.len(),
            vertices: Vec::new(),
            starts: vec![0],
            next_states: Vec::new(),
            moves: Rows::empty(seen),
            vertex_of: vec![UNKNOWN; count],
            operations_per_state: None,
            spent_on_moves: 0,
            can_end,
            endings: Vec::new(),
            is_complete: true,
        };
        let column = |(at, &value): (usize, &i64)| [value, i64::from(at == 0)][..count].to_vec();
        let columns: Vec<Vec<i64>> = first.iter().enumerate().map(column).collect();
        chain
            .states
            .intern(&columns, count, &mut Vec::new(), meter)?;
        Ok(chain)
    }

    /// Whether every move of this era leads to a state whose moves are known.
    fn is_closed(&self, first_vertex: usize) -> bool {
        let mut next = self.next_states[self.starts[first_vertex] as usize..].iter();
        next.all(|&state| state == OVER || self.vertex_of[state as usize] != UNKNOWN)
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// How many numbers each of these, the last values of a state, takes in a sample of the states.
    pub fn widths(&self, carries: &[Carry]) -> Vec<(Value, usize)> {
        const SAMPLE: usize = 200;
        let all = 0..self.states.len() as StateId;
        let sample = all.step_by(self.states.len() / SAMPLE + 1);
        let sample: Vec<_> = sample.filter(|&it| !self.can_end || it != OVER).collect();
        let width = |(carry, mut column): (&Carry, Vec<i64>)| {
            column.sort_unstable();
            column.dedup();
            (carry.value, column.len())
        };
        let columns = self.values_of(&sample).into_iter();
        let own = columns.skip(self.state_width - carries.len());
        carries.iter().zip(own).map(width).collect()
    }

    /// The values of these states, as columns.
    pub fn values_of(&self, states: &[StateId]) -> Vec<Vec<i64>> {
        self.states.columns(states)
    }

    pub fn moves_from(&self, vertex: VertexId) -> Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }

    /// Works out the moves of states that this era meets for the first time. With `looks_ahead`,
    /// the new states that they lead to are sure to be played from, in this era.
    fn discover(
        &mut self,
        process: &mut impl Process,
        era: usize,
        mut states: &[StateId],
        looks_ahead: bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (mut faults, known) = (Vec::new(), self.states.len());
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
            let chances = vec![1.0; batch.len()];
            meter.most_merged = 0;
            let moves = process.moves(era, Rows { columns, chances }, meter);
            meter.extent.ways = meter.extent.ways.max(meter.most_merged / batch.len());
            let recorded = moves.and_then(|moves| Ok(self.record(era, batch, moves, meter)?));
            self.spent_on_moves += meter.spent - before;
            // A fault does not end the search, since another state may have one that comes first.
            match recorded {
                Ok(()) => {}
                Err(Stop::Fault(fault)) => faults.push(fault),
                Err(Stop::TooBig) if faults.is_empty() => return Err(Stop::TooBig),
                Err(Stop::TooBig) => break,
            }
            let cost = (meter.spent - before) / batch.len() as u64 + 1;
            self.operations_per_state = Some(cost);
            if faults.is_empty() && (batch.len() >= 16 || cost >= BATCH_OPERATIONS / 16) {
                // Half, since the states still to come may be cheaper than these.
                let is_typical = looks_ahead && batch.len() >= 16;
                let next_turn = (self.states.len() - known) * usize::from(is_typical);
                meter.check_affordable(cost * (rest.len() + next_turn / 2) as u64 / 2)?;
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
    ) -> Result<Next, TooBig> {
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
        let ends = if self.can_end {
            std::mem::take(&mut chances[OVER as usize])
        } else {
            0.0
        };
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
        Ok(Next {
            states: next,
            ends: ends / (ends + total),
            goes_on: total / (ends + total),
        })
    }
}

/// What a turn does to the games that play it.
#[derive(Default)]
struct Next {
    /// The chance of each state, among the games that go on.
    states: Vec<(StateId, f64)>,
    ends: f64,
    goes_on: f64,
}

/// Gives every game that has ended the one state [`OVER`]. `state` is the columns of the next state.
pub fn forget_ended_games(state: &mut [Vec<i64>]) {
    let Some((first, others)) = state.split_first_mut() else {
        return;
    };
    for column in others {
        for (value, &first) in column.iter_mut().zip(first.iter()) {
            *value *= i64::from(first != i64::from(OVER));
        }
    }
}
