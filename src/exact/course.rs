//! Answers questions from the *course* of a game that can end: the states that it passes through,
//! and how likely each is.
//!
//! A value that needs no running total is worked out once for each of those states, with only the
//! dice that it depends on in that turn. That is far less work than following the game again. Less
//! still is to *pool* the states, so that rows merge across them, but that gives no figures by turn.

use super::answer::{Answer, Question};
use super::budget::{Meter, Stop};
use super::chain::{BATCH_OPERATIONS, VertexId};
use super::dice::{Outcomes, by_origin};
use super::eras::eras;
use super::evaluate::Evaluator;
use super::plan::Plan;
use super::planner::{ORIGIN, Planner};
use super::rows::Rows;
use super::slice::{FaultSite, Slice, Slicer};
use super::visits::{mean_in_turn, mean_of_moves};
use crate::rules::code::{Fault, MOST_LOOP_PASSES, Op, Per, Value};

/// The figures of each turn may take one part in so many of a question's allowance.
const BY_TURN_SHARE: u64 = 6;
/// A pool of states grows until it takes about this many operations.
const POOL_OPERATIONS: u64 = 10_000_000;

/// The outcomes of a game that can end.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub slicer: &'a Slicer<'a>,
    pub outcomes: &'a Outcomes,
}

impl Course<'_> {
    /// Whether it has all the state that a slice needs, and tells apart all the turns that it does.
    pub fn serves(self, slice: &Slice, wanted: &[Value], meter: &mut Meter) -> Result<bool, Stop> {
        if !slice
            .state
            .iter()
            .all(|carry| self.outcomes.state.contains(carry))
        {
            return Ok(false);
        }
        let own = &self.outcomes.eras;
        let starts_one = |era: &std::ops::Range<u32>| {
            own.binary_search_by_key(&era.start, |own| own.start)
                .is_ok()
        };
        Ok(eras(self.slicer, slice, wanted, meter)?
            .iter()
            .all(starts_one))
    }

    pub fn mean_length(self) -> f64 {
        self.outcomes
            .traffic
            .turns
            .iter()
            .map(|&(playing, _)| playing)
            .sum()
    }

    pub fn lengths(self) -> Answer {
        let (turns, chain) = (&self.outcomes.traffic.turns, &self.outcomes.chain);
        let mut chances = chain.endings.clone();
        let is_open = self.slicer.code.is_unlimited();
        let (last, (playing, _)) = (turns.len() - 1, turns[turns.len() - 1]);
        let all_have_ended = chances[last] >= playing;
        if !is_open {
            chances[last] = playing;
        }
        let possible = (1..).zip(chances).filter(|&(_, chance)| chance > 0.0);
        let (lengths, chances) = possible.unzip();
        let rows = Rows {
            columns: vec![lengths],
            chances,
        };
        Answer::of_sorted(
            rows,
            Vec::new(),
            self.outcomes.has_every_state() && (!is_open || all_have_ended),
        )
    }

    pub fn answer(self, question: &Question, meter: &mut Meter) -> Result<Answer, Stop> {
        let ends = self.slicer.ends().filter(|_| question.per == Per::Game);
        let outputs: Vec<Value> = ends.into_iter().chain(question.read()).collect();
        let plan = self.plan(&outputs, &outputs, &[], meter)?;
        if question.per == Per::Turn {
            match meter.on_a_share(BY_TURN_SHARE, |meter| self.by_turn(&plan, question, meter)) {
                Err(Stop::TooBig) => {}
                answer => return answer,
            }
        }

        // A game is read on a move that ends it, or else in the last turn that it can have.
        let (visits, mut seen) = (
            &self.outcomes.traffic.visits,
            Rows::empty(question.read().len()),
        );
        let mut is_complete = self.outcomes.has_every_state();
        for ends_the_game in [true, false].into_iter().take(1 + ends.iter().len()) {
            let weight = |vertex| visits.weight(question.per, vertex, ends_the_game);
            is_complete &= self
                .pooled(&plan, weight, meter, |mut moves, meter| {
                    moves.columns.remove(0);
                    for (ended, chance) in ends
                        .map(|_| moves.columns.remove(0))
                        .into_iter()
                        .flatten()
                        .zip(&mut moves.chances)
                    {
                        if (ended != 0) != ends_the_game {
                            *chance = 0.0;
                        }
                    }
                    moves.merge(meter)?;
                    meter.check_table_size(seen.len() + moves.len(), seen.columns.len())?;
                    seen.append(moves);
                    Ok(())
                })?
                .0;
        }
        Ok(Answer::of(
            seen,
            question.counts.is_some(),
            Vec::new(),
            is_complete,
            meter,
        )?)
    }

    fn by_turn(self, plan: &Plan, question: &Question, meter: &mut Meter) -> Result<Answer, Stop> {
        let (has_counts, traffic) = (question.counts.is_some(), &self.outcomes.traffic);

        // Weigh each state's outcomes by how often they are read.
        let (mut seen, mut means) = (Rows::empty(question.read().len()), Vec::new());
        let is_complete = self.in_batches(plan, meter, |first, mut moves, meter| {
            let origins = moves.columns.remove(0);
            let mut start = 0;
            for own in origins.chunk_by(|a, b| a == b) {
                means.push(mean_of_moves(&moves, start..start + own.len(), has_counts));
                start += own.len();
            }
            for (&origin, chance) in origins.iter().zip(&mut moves.chances) {
                *chance *= traffic
                    .visits
                    .weight(Per::Turn, first + origin as u32, false);
            }
            moves.merge(meter)?;
            meter.check_table_size(seen.len() + moves.len(), seen.columns.len())?;
            seen.append(moves);
            Ok(())
        })?;
        let usual_turns = traffic.usual_turns.iter();
        meter.spend(usual_turns.clone().map(Vec::len).sum(), 2)?;
        let by_turn = usual_turns.map(|vertices| mean_in_turn(&means, vertices));
        Ok(Answer::of(
            seen,
            has_counts,
            by_turn.collect(),
            is_complete && self.outcomes.has_every_state(),
            meter,
        )?)
    }

    /// Shows that no game meets any of these fault sites, or gives the earliest fault.
    pub fn check(
        self,
        sites: &[FaultSite],
        checks: &[Value],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let wanted: Vec<Value> = sites.iter().flat_map(FaultSite::values).collect();
        let plan = self.plan(&wanted, &[], checks, meter)?;
        let passes = match self.pooled(&plan, |_| 1.0, meter, |_, _| Ok(())) {
            Ok((_, passes)) => passes,
            // Only the states one by one show in which turn it first happens.
            Err(Stop::Fault(_)) => {
                return self
                    .in_batches(&plan, meter, |_, _, _| Ok(()))
                    .and(Err(Stop::TooBig));
            }
            Err(stop) => return Err(stop),
        };
        if passes <= u64::from(MOST_LOOP_PASSES) {
            Ok(())
        } else {
            Err(Stop::TooBig)
        }
    }

    /// From a state and the turn's number to the `outputs`.
    fn plan(
        self,
        wanted: &[Value],
        outputs: &[Value],
        checks: &[Value],
        meter: &mut Meter,
    ) -> Result<Plan, Stop> {
        let (code, slice) = (self.slicer.code, &self.slicer.within_a_turn(wanted, meter)?);
        let state = self.outcomes.state.iter().map(|carry| carry.value);
        let turns = slice
            .values
            .iter()
            .copied()
            .filter(|&value| *code.op(value) == Op::Turn);
        let inputs: Vec<_> = [ORIGIN].into_iter().chain(state).chain(turns).collect();
        let outputs = [&[ORIGIN], outputs].concat();
        Ok(Planner {
            code,
            slice,
            checks,
        }
        .plan_turn(&inputs, &outputs, meter)?)
    }

    /// A plan's inputs for these vertices, with every origin 0.
    fn start(self, plan: &Plan, vertices: &[VertexId], chances: Vec<f64>) -> Rows {
        let Outcomes { chain, eras, .. } = self.outcomes;
        let vertices = || {
            vertices
                .iter()
                .map(|&vertex| chain.vertices[vertex as usize])
        };
        let states: Vec<_> = vertices().map(|(_, state)| state).collect();
        // The first value of a state says whether the game is over, so it is 0 in each of these.
        let mut columns = chain.values_of(&states);
        let turns = vertices().map(|(era, _)| i64::from(eras[era as usize].start));
        columns.resize(plan.inputs.len(), turns.collect());
        Rows { columns, chances }
    }

    /// Runs a plan from every vertex that has any weight, and gives `take` the weighted moves.
    /// Gives whether no game was dropped, and the most loop passes that any made.
    fn pooled(
        self,
        plan: &Plan,
        weight: impl Fn(VertexId) -> f64,
        meter: &mut Meter,
        mut take: impl FnMut(Rows, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(bool, u64), Stop> {
        let all = 0..self.outcomes.chain.vertices.len() as VertexId;
        meter.spend(all.len(), 1)?;
        let vertices: Vec<VertexId> = all.filter(|&vertex| weight(vertex) > 0.0).collect();
        let (mut rest, mut size, mut is_complete, mut most_passes) = (&vertices[..], 64, true, 0);
        while !rest.is_empty() {
            let pool;
            (pool, rest) = rest.split_at(rest.len().min(size));
            let (before, chances) = (
                meter.spent,
                pool.iter().map(|&vertex| weight(vertex)).collect(),
            );
            let mut run = Evaluator::new(meter);
            let (moves, remainder) = run.evaluate(plan, self.start(plan, pool, chances))?;
            most_passes = most_passes.max(run.passes);
            is_complete &= remainder.bounds().is_none();
            take(moves, meter)?;
            size *= (POOL_OPERATIONS / (meter.spent - before + 1)).clamp(1, 16) as usize;
        }
        Ok((is_complete, most_passes))
    }

    /// Runs a plan from every vertex, and gives `take` each batch's first vertex and its moves.
    /// Gives whether no game was dropped.
    fn in_batches(
        self,
        plan: &Plan,
        meter: &mut Meter,
        mut take: impl FnMut(u32, Rows, &mut Meter) -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        let Outcomes { chain, traffic, .. } = self.outcomes;
        let (mut done, mut is_complete, mut size) = (0, true, 1);
        // A batch holds only vertices that the same turn finds, so a fault knows its turn.
        for (turn, &(_, known)) in (1..).zip(&traffic.turns) {
            while done < known {
                let batch: Vec<VertexId> =
                    (done as VertexId..known.min(done + size) as VertexId).collect();
                let mut rows = self.start(plan, &batch, vec![1.0; batch.len()]);
                rows.columns[0] = (0..batch.len() as i64).collect();
                let before = meter.spent;
                let mut run = Evaluator::new(meter);
                let (moves, remainder) = run.evaluate(plan, rows).map_err(|stop| match stop {
                    Stop::Fault(fault) => Stop::Fault(Fault { turn, ..fault }),
                    Stop::TooBig => stop,
                })?;
                is_complete &= remainder.bounds().is_none();
                take(done as u32, by_origin(moves, batch.len(), meter)?, meter)?;

                let cost = (meter.spent - before) / batch.len() as u64 + 1;
                done += batch.len();
                if batch.len() >= 16 || cost >= BATCH_OPERATIONS / 16 {
                    // Half, since the states still to come may be cheaper than these.
                    meter.check_affordable(cost * (chain.vertices.len() - done) as u64 / 2)?;
                }
                size = (BATCH_OPERATIONS / cost).max(1) as usize;
            }
        }
        Ok(is_complete)
    }
}
