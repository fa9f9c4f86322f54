//! The outcomes of a turn and a running part in, the odds of some values over the game out.

use std::ops::Range;

use super::budget::{Meter, Stop};
use super::chain::{Chain, Process};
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
        let last_turn = part.code.turns;
        let mut game = RunningProcess {
            view,
            plan,
            per,
            last_turn,
            weights: Vec::new(),
            means: Vec::new(),
            by_turn: Vec::new(),
        };
        let mut chain = Chain::play(
            &mut game,
            &vec![0; 1 + slice.state.len()],
            part.outputs.len(),
            eras,
            meter,
        )?;

        for (vertex, weight) in (0..).zip(&game.weights) {
            let moves = chain.moves_from(vertex);
            chain.moves.chances[moves]
                .iter_mut()
                .for_each(|chance| *chance *= weight);
        }
        let mut seen = chain.moves;
        seen.merge(meter)?;
        meter.spend(seen.len(), 100)?;
        let total: f64 = seen.chances.iter().sum();
        let possible = (0..seen.len() as u32).filter(|&row| seen.chances[row as usize] > 0.0);
        let mut rows = seen.pick(&seen.sorted(possible, meter)?, meter)?;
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
            by_turn: game.by_turn,
            is_complete: view.is_complete,
        })
    }
}

/// A game whose state is the rule's state, by number, and then the running values.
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
        let (mut origins, mut outcomes) = (Vec::new(), Vec::new());
        let width = self.view.moves.columns.len() + states.columns.len();
        for (origin, &rule_state) in (0..).zip(&states.columns[1]) {
            outcomes.extend(self.view.moves_from(era, rule_state));
            origins.resize(outcomes.len(), origin);
            meter.check_table_size(outcomes.len(), width)?;
        }
        meter.spend(outcomes.len(), width)?;
        let mut rows = self.view.moves.pick(&outcomes, meter)?;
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

    fn observe(&mut self, chain: &Chain, turns: Range<u32>, vertices: &[(u32, f64)]) {
        let turns_read = match self.per {
            Per::Turn => turns.len(),
            Per::Game => usize::from(turns.contains(&self.last_turn)),
        };
        if turns_read == 0 {
            return;
        }
        self.weights.resize(chain.vertices.len(), 0.0);
        vertices.iter().for_each(|&(vertex, chance)| {
            self.weights[vertex as usize] += chance * turns_read as f64
        });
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
