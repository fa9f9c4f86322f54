//! Solves the part of a turn that rolls dice, once for each state that the rule can reach.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::answer::Question;
use super::budget::{Meter, Stop, TooBig};
use super::chain::{Chain, Horizon, Moment, Process, VertexId, forget_ended_games};
use super::eras::{Era, eras};
use super::evaluate::Evaluator;
use super::interner::StateId;
use super::obstacle::Extent;
use super::plan::Plan;
use super::planner::{ORIGIN, Planner};
use super::remainder::Remainder;
use super::rows::{LEAST_CHANCE, Rows, extremes};
use super::slice::{Slice, Slicer};
use super::visits::Visits;
use crate::rules::code::{Bounds, Carry, Code, MOST_LOOP_PASSES, Op, Per, RAREST_TURN, Value};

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
    /// Empty unless games can end.
    pub traffic: Traffic,
    /// The operations that following the game took.
    pub cost: u64,
}

/// Where the games are, turn by turn.
#[derive(Default)]
pub struct Traffic {
    pub visits: Visits,
    /// For each turn, the chance that a game plays it, and how many vertices are known by then.
    pub turns: Vec<(f64, usize)>,
    /// The chance of each vertex, in the turns that enough games play.
    pub usual_turns: Vec<Vec<(VertexId, f64)>>,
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
        let read: Vec<Value> = seen
            .iter()
            .chain(checks)
            .copied()
            .chain(slicer.ends())
            .collect();
        let eras = eras(slicer, slice, &read, meter)?;
        Self::in_eras(slicer, slice, seen, checks, eras, meter)
    }

    /// The rule must behave alike within each era.
    pub fn in_eras(
        slicer: &Slicer,
        slice: &Slice,
        seen: &[Value],
        checks: &[Value],
        eras: Vec<Era>,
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
            .chain(slicer.ends())
            .chain(slice.state.iter().map(|carry| carry.next))
            .chain(seen.iter().copied());
        let plan = Planner {
            code,
            slice,
            checks,
        }
        .plan_turn(&inputs, &outputs.collect::<Vec<_>>(), meter)?;
        // Find every state that a game can reach, and its moves.
        let starts = slice
            .state
            .iter()
            .map(|carry| code.fixed(carry.first).expect("state starts as a constant"));
        let first: Vec<i64> = code.ending.map(|_| 0).into_iter().chain(starts).collect();
        let mut turn = DiceProcess {
            plan,
            eras: &eras,
            code,
            state: &slice.state,
            state_width: first.len(),
            most_passes: 0,
            remainders: Vec::new(),
            traffic: Traffic::default(),
        };
        // Lower than for running values, so that their states are all among these.
        let horizon = Horizon {
            eras: &eras,
            ending: code.ending,
            negligible_state: 1e-24,
        };
        let before = meter.spent;
        let chain = Chain::play(&mut turn, &first, seen.len(), horizon, meter)?;
        let DiceProcess {
            most_passes,
            remainders,
            traffic,
            ..
        } = turn;
        Ok(Self {
            state: slice.state.clone(),
            seen: seen.to_vec(),
            eras,
            chain,
            most_passes,
            remainders,
            traffic,
            cost: meter.spent - before,
        })
    }

    /// Whether every state that a game can reach was found.
    pub fn has_every_state(&self) -> bool {
        self.chain.is_complete && self.remainders.is_empty()
    }

    /// Adds what it knows to the extent of some work that was built on it, and given up.
    pub fn fill_in(&self, extent: &mut Extent) {
        let chain = &self.chain;
        extent.widths = chain.widths(&self.state);
        extent.states = (chain.state_count() - usize::from(chain.can_end)).max(extent.states);
        extent.ways = chain.moves.len() / chain.vertices.len();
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
        let is_complete = chain.is_complete
            && self.remainders.iter().all(|bounds| {
                let (next_state, seen) = bounds.split_at(bounds.len() - self.seen.len());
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
    /// If every turn is alike, and the dice show all that a question about a turn reads: where each
    /// of its values is among those of the view.
    pub fn columns_of_a_lone_turn(
        &self,
        question: &Question,
        values: &[Value],
    ) -> Option<Vec<usize>> {
        if question.per != Per::Turn || question.wants_spells || self.starts.len() > 2 {
            return None;
        }
        let column = |read: Value| Some(1 + values.iter().position(|&value| value == read)?);
        question.read().into_iter().map(column).collect()
    }

    pub fn moves_by_vertex(&self) -> impl Iterator<Item = std::ops::Range<u32>> {
        self.starts.windows(2).map(|pair| pair[0]..pair[1])
    }

    pub fn moves_from(&self, era: usize, state: i64) -> std::ops::Range<u32> {
        let vertex = self.vertex_of[&(era as u32, state as StateId)] as usize;
        self.starts[vertex]..self.starts[vertex + 1]
    }
}

/// A process whose state is the rule's state, and whose moves are the ways that a turn can go.
struct DiceProcess<'a> {
    plan: Plan,
    eras: &'a [Era],
    code: &'a Code,
    state: &'a [Carry],
    state_width: usize,
    traffic: Traffic,
    most_passes: u64,
    remainders: Vec<Vec<Bounds>>,
}

impl Process for DiceProcess<'_> {
    const REACHABILITY_ONLY: bool = true;

    fn moves(&mut self, era: usize, mut states: Rows, meter: &mut Meter) -> Result<Rows, Stop> {
        // No plan reads whether the game has ended.
        if self.code.ending.is_some() {
            states.columns.remove(1);
        }
        // Any turn of the era would do, so take its first.
        let turn = vec![i64::from(self.eras[era].start); states.len()];
        states.columns.resize(self.plan.inputs.len(), turn);
        let count = states.len();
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
        if self.code.ending.is_some() {
            forget_ended_games(&mut moves.columns[1..=self.state_width]);
        }
        Ok(by_origin(moves, count, meter)?)
    }

    fn carries(&self) -> &[Carry] {
        self.state
    }

    fn observe(&mut self, chain: &Chain, moment: Moment) {
        if chain.can_end {
            let Traffic {
                visits,
                turns,
                usual_turns,
            } = &mut self.traffic;
            visits.add(&moment, chain.vertices.len(), self.code.turns);
            turns.push((moment.playing, chain.vertices.len()));
            // A chance that is just on the line must not fall off it by rounding.
            if moment.playing * f64::from(RAREST_TURN) > 1.0 - 1e-9 {
                usual_turns.push(moment.vertices.to_vec());
            }
        }
    }
}

/// Merges and sorts the moves of so many states, whose numbers are in the first column.
pub fn by_origin(mut moves: Rows, states: usize, meter: &mut Meter) -> Result<Rows, TooBig> {
    // Loops let rows out in any order.
    moves.merge(meter)?;
    if !moves.columns[0].is_sorted() {
        meter.spend(moves.len(), moves.columns.len() + 16)?;
        let mut order: Vec<u32> = (0..moves.len() as u32).collect();
        order.sort_by_key(|&row| moves.columns[0][row as usize]);
        moves = moves.pick(&order, meter)?;
    }
    // Scale each state's moves to a sum of 1, which makes up for rounding and for dropped games.
    let (origins, mut totals) = (&moves.columns[0], vec![0.0; states]);
    for (&origin, chance) in origins.iter().zip(&moves.chances) {
        totals[origin as usize] += chance;
    }
    for (&origin, chance) in origins.iter().zip(&mut moves.chances) {
        *chance = (*chance / totals[origin as usize]).max(LEAST_CHANCE);
    }
    Ok(moves)
}
