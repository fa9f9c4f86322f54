//! The odds of some values over a game, from the outcomes of a turn's dice and the running values
//! that follow from them.

use std::ops::Range;

use super::budget::{Meter, Stop};
use super::chain::{Chain, Process, VertexId};
use super::dice::View;
use super::eras::Era;
use super::evaluate::Evaluator;
use super::mean::Mean;
use super::plan::Plan;
use super::planner::{ORIGIN, Planner};
use super::rows::{LEAST_CHANCE, Rows, gather};
use super::running::RunningPart;
use super::slice::Slicer;
use crate::rules::code::Per;

/// The highest chance short of "always".
pub const ALMOST_CERTAIN: f64 = 1f64.next_down();

#[derive(Debug)]
pub struct Answer {
    /// What the values can be together, rising.
    pub rows: Rows,
    /// The mean of the first value.
    pub mean: f64,
    /// The same in each turn, if it is read every turn.
    pub by_turn: Vec<f64>,
    /// False if the games that an open-ended loop dropped might have given other values.
    pub is_complete: bool,
}

impl Answer {
    pub fn work_out(
        view: &View,
        eras: &[Era],
        part: &RunningPart,
        per: Per,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        // Plan one turn's update of the running values.
        let slice = Slicer::of(&part.code).slice(part.outputs.iter().copied(), meter)?;
        let inputs = [ORIGIN]
            .into_iter()
            .chain(part.inputs.iter().copied())
            .chain(slice.state.iter().map(|carry| carry.value));
        let outputs = [ORIGIN]
            .into_iter()
            .chain(slice.state.iter().map(|carry| carry.next))
            .chain(part.outputs.iter().copied());
        let planner = Planner {
            code: &part.code,
            slice: &slice,
            checks: &[],
        };
        let plan = planner.plan(
            &inputs.collect::<Vec<_>>(),
            &outputs.collect::<Vec<_>>(),
            meter,
        )?;
        // Follow the chain through the game, adding up how likely each vertex is to be read.
        let last_turn = part.code.turns;
        let mut process = RunningProcess {
            view,
            plan,
            per,
            last_turn,
            weights: Vec::new(),
            means: Vec::new(),
            by_turn: Vec::new(),
        };
        let mut chain = Chain::play(
            &mut process,
            &vec![0; 1 + slice.state.len()],
            part.outputs.len(),
            eras,
            meter,
        )?;

        // Weigh each move by its vertex, and merge the moves that show the same values.
        for (vertex, weight) in (0..).zip(&process.weights) {
            let moves = chain.moves_from(vertex);
            for chance in &mut chain.moves.chances[moves] {
                *chance *= weight;
            }
        }
        let mut seen = chain.moves;
        seen.merge(meter)?;
        meter.spend(seen.len(), 100)?;
        // Sort the outcomes, and scale their chances to a sum of 1.
        let total: f64 = seen.chances.iter().sum();
        let possible = (0..seen.len() as u32).filter(|&row| seen.chances[row as usize] > 0.0);
        let mut rows = seen.pick(&seen.sorted(possible, meter)?, meter)?;
        // Only a lone outcome, with no games dropped that might differ, is certain.
        let most = if rows.len() == 1 && view.is_complete {
            1.0
        } else {
            ALMOST_CERTAIN
        };
        let mut mean = Mean::NONE;
        for (&value, chance) in rows.columns[0].iter().zip(&mut rows.chances) {
            *chance /= total;
            mean = mean.with(Mean::of(value), *chance);
            *chance = chance.clamp(LEAST_CHANCE, most);
        }
        Ok(Self {
            rows,
            mean: mean.value(),
            by_turn: process.by_turn,
            is_complete: view.is_complete,
        })
    }
}

/// A process whose state is the rule's state, by number, and then the running values.
struct RunningProcess<'a> {
    view: &'a View,
    plan: Plan,
    per: Per,
    last_turn: u32,
    /// For each vertex, its chance summed over the turns that are read.
    weights: Vec<f64>,
    /// For each vertex, the mean over its moves.
    means: Vec<Mean>,
    by_turn: Vec<f64>,
}

impl Process for RunningProcess<'_> {
    const REACHABILITY_ONLY: bool = false;

    fn moves(&mut self, era: usize, states: Rows, meter: &mut Meter) -> Result<Rows, Stop> {
        // Pair each state with every outcome of the dice in its rule state.
        let (mut origins, mut outcomes) = (Vec::new(), Vec::new());
        let width = self.view.moves.columns.len() + states.columns.len();
        for (origin, &rule_state) in (0..).zip(&states.columns[1]) {
            outcomes.extend(self.view.moves_from(era, rule_state));
            origins.resize(outcomes.len(), origin);
            meter.check_table_size(outcomes.len(), width)?;
        }
        meter.spend(outcomes.len(), width)?;
        let mut rows = self.view.moves.pick(&outcomes, meter)?;
        // Lay the columns out as the plan's inputs: origin, values from the dice, running values.
        // The rule's next state only rides along, as the plan neither splits nor merges rows.
        let next_rule_states = std::mem::replace(
            &mut rows.columns[0],
            gather(&states.columns[0], &origins, meter)?,
        );
        for column in &states.columns[2..] {
            rows.columns.push(gather(column, &origins, meter)?);
        }
        let (mut moves, _) = Evaluator::new(meter).evaluate(&self.plan, rows)?;
        moves.columns.insert(1, next_rule_states);
        Ok(moves)
    }

    fn observe(&mut self, chain: &Chain, turns: Range<u32>, vertices: &[(VertexId, f64)]) {
        let turns_read = match self.per {
            Per::Turn => turns.len(),
            Per::Game => usize::from(turns.contains(&self.last_turn)),
        };
        if turns_read == 0 {
            return;
        }
        self.weights.resize(chain.vertices.len(), 0.0);
        for &(vertex, chance) in vertices {
            self.weights[vertex as usize] += chance * turns_read as f64;
        }
        // The mean in a turn is the weighted mean of its vertices' means, each worked out once.
        if self.per == Per::Turn {
            let Rows { columns, chances } = &chain.moves;
            self.means
                .extend((self.means.len()..chain.vertices.len()).map(|vertex| {
                    chain
                        .moves_from(vertex as u32)
                        .fold(Mean::NONE, |mean, at| {
                            mean.with(Mean::of(columns[0][at]), chances[at])
                        })
                }));
            let mean = vertices.iter().fold(Mean::NONE, |mean, &(vertex, chance)| {
                mean.with(self.means[vertex as usize], chance)
            });
            self.by_turn
                .resize(self.by_turn.len() + turns_read, mean.value());
        }
    }
}
