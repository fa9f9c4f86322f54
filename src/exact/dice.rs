//! Solves the part of a turn that rolls dice, once for each state that the rule can reach.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::{Meter, Stop, TooBig};
use super::chain::{Chain, Process, VertexId};
use super::eras::{Era, eras};
use super::evaluate::Evaluator;
use super::interner::StateId;
use super::plan::Plan;
use super::planner::{ORIGIN, Planner};
use super::remainder::Remainder;
use super::rows::{LEAST_CHANCE, Rows, extremes};
use super::slice::{Slice, Slicer};
use crate::rules::code::{Bounds, Carry, Code, MOST_LOOP_PASSES, Op, Value};

/// Every way in which a turn can go, as far as some values show it.
pub struct Outcomes {
    pub state: Vec<Carry>,
    /// The values, rising.
    pub seen: Vec<Value>,
    pub eras: Vec<Era>,
    pub chain: Chain,
    /// No game that was solved makes more loop passes in a turn than this.
    most_passes: u64,
    /// For each batch that dropped games, bounds on their next state and what they show.
    remainders: Vec<Vec<Bounds>>,
}

/// Outcomes, merged down to some of their values.
pub struct View {
    vertex_of: FxHashMap<(u32, StateId), VertexId>,
    starts: Vec<u32>,
    /// The next state, then the values.
    pub moves: Rows,
    /// False if games that an open-ended loop dropped might have gone another way.
    pub is_complete: bool,
}

impl Outcomes {
    /// `checks` are the `failed` of the checks to make on the way, rising.
    pub fn solve(
        slicer: &Slicer,
        slice: &Slice,
        seen: &[Value],
        checks: &[Value],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let code = slicer.code;
        // Plan a turn, from the state and the turn's number to the next state and the values seen.
        let turns = slice
            .values
            .iter()
            .copied()
            .filter(|&value| *code.op(value) == Op::Turn);
        let inputs: Vec<_> = [ORIGIN]
            .into_iter()
            .chain(slice.state.iter().map(|carry| carry.value))
            .chain(turns)
            .collect();
        let outputs = [ORIGIN]
            .into_iter()
            .chain(slice.state.iter().map(|carry| carry.next))
            .chain(seen.iter().copied());
        let plan = Planner {
            code,
            slice,
            checks,
        }
        .plan(&inputs, &outputs.collect::<Vec<_>>(), meter)?;
        // Find every state that a game can reach, and its moves.
        let eras = eras(slicer, slice, &[seen, checks].concat(), meter)?;
        let first: Vec<i64> = slice
            .state
            .iter()
            .map(|carry| constant(code, carry.first))
            .collect();
        let mut turn = DiceProcess {
            plan,
            eras: &eras,
            most_passes: 0,
            remainders: Vec::new(),
        };
        let chain = Chain::play(&mut turn, &first, seen.len(), &eras, meter)?;
        let DiceProcess {
            most_passes,
            remainders,
            ..
        } = turn;
        Ok(Self {
            state: slice.state.clone(),
            seen: seen.to_vec(),
            eras,
            chain,
            most_passes,
            remainders,
        })
    }

    pub fn loops_are_short_enough(&self) -> bool {
        self.most_passes <= u64::from(MOST_LOOP_PASSES)
    }

    /// `values` are among those seen.
    pub fn view(&self, values: &[Value], meter: &mut Meter) -> Result<View, TooBig> {
        let chain = &self.chain;
        meter.spend(chain.moves.len(), values.len() + 3)?;
        let kept: Vec<usize> = values
            .iter()
            .filter_map(|value| self.seen.binary_search(value).ok())
            .collect();
        // Merge each vertex's moves that agree in the next state and in the values that are kept.
        let vertices = 0..chain.vertices.len() as u32;
        let mut columns = vec![
            vertices
                .clone()
                .flat_map(|vertex| chain.moves_from(vertex).map(move |_| i64::from(vertex)))
                .collect(),
            chain
                .next_states
                .iter()
                .map(|&state| i64::from(state))
                .collect(),
        ];
        for &column in &kept {
            meter.tick_rows(chain.moves.len())?;
            columns.push(chain.moves.columns[column].clone());
        }
        meter.tick_rows(chain.moves.len())?;
        let mut moves = Rows {
            columns,
            chances: chain.moves.chances.clone(),
        };
        moves.merge(meter)?;
        // Merging keeps the order, so the moves of a vertex still stand together.
        let mut starts = vec![0];
        for own in moves.columns.remove(0).chunk_by(|a, b| a == b) {
            starts.push(starts[starts.len() - 1] + own.len() as u32);
        }
        // Dropped games hide nothing if the rule has no state, and they can only show what every
        // other game shows.
        let is_complete = self.remainders.iter().all(|bounds| {
            let (next_state, seen) = bounds.split_at(self.state.len());
            let unchanging = |(&column, found): (&usize, &Vec<i64>)| {
                seen[column].low == seen[column].high
                    && extremes(found) == (seen[column].low, seen[column].high)
            };
            next_state.is_empty() && kept.iter().zip(&moves.columns[1..]).all(unchanging)
        });
        let mut vertex_of =
            FxHashMap::with_capacity_and_hasher(chain.vertices.len(), FxBuildHasher);
        for (&era_and_state, vertex) in chain.vertices.iter().zip(vertices) {
            meter.tick_rows(1)?;
            vertex_of.insert(era_and_state, vertex);
        }
        Ok(View {
            vertex_of,
            starts,
            moves,
            is_complete,
        })
    }
}

impl View {
    pub fn moves_from(&self, era: usize, state: i64) -> std::ops::Range<u32> {
        let vertex = self.vertex_of[&(era as u32, state as StateId)] as usize;
        self.starts[vertex]..self.starts[vertex + 1]
    }
}

/// A process whose state is the rule's state, and whose moves are the ways that a turn can go.
struct DiceProcess<'a> {
    plan: Plan,
    eras: &'a [Era],
    most_passes: u64,
    remainders: Vec<Vec<Bounds>>,
}

impl Process for DiceProcess<'_> {
    const REACHABILITY_ONLY: bool = true;

    fn moves(&mut self, era: usize, mut states: Rows, meter: &mut Meter) -> Result<Rows, Stop> {
        // Any turn of the era would do, so take its first.
        let turn = vec![i64::from(self.eras[era].start); states.len()];
        states.columns.resize(self.plan.inputs.len(), turn);
        let mut totals = vec![0.0; states.len()];
        let mut run = Evaluator::new(meter);
        let (mut moves, remainder): (Rows, Remainder) = run.evaluate(&self.plan, states)?;
        self.most_passes = self.most_passes.max(run.passes);
        if let Some(bounds) = remainder.bounds()
            && self
                .remainders
                .last()
                .is_none_or(|last| *last != bounds[1..])
        {
            self.remainders.push(bounds[1..].to_vec());
        }
        // Loops let rows out in any order, but the chain needs them by origin.
        moves.merge(meter)?;
        if !moves.columns[0].is_sorted() {
            meter.spend(moves.len(), moves.columns.len() + 16)?;
            let mut order: Vec<u32> = (0..moves.len() as u32).collect();
            order.sort_by_key(|&row| moves.columns[0][row as usize]);
            moves = moves.pick(&order, meter)?;
        }
        // Scale each state's moves to a sum of 1, which makes up for rounding and for dropped
        // games.
        let origins = &moves.columns[0];
        for (&origin, chance) in origins.iter().zip(&moves.chances) {
            totals[origin as usize] += chance;
        }
        for (&origin, chance) in origins.iter().zip(&mut moves.chances) {
            *chance = (*chance / totals[origin as usize]).max(LEAST_CHANCE);
        }
        Ok(moves)
    }
}

fn constant(code: &Code, value: Value) -> i64 {
    match *code.op(value) {
        Op::Constant(number) => number,
        _ => unreachable!("state starts as a constant"),
    }
}
