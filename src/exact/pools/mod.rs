//! Solves pools of dice face by face: how many show the lowest face, how many of the rest show the
//! next, and so on, or the same from the top.
//!
//! That is cheap only if each face's count is used up before the next is drawn. So each block of a
//! slice that has pools is rewritten before it is planned:
//!
//! 1. `thresholds` tests the terms of a maximum in place of the maximum, so that the test need not
//!    wait for every face.
//! 2. `timetable` lists the orders in which the faces could be drawn.
//! 3. `draws` makes each count a binomial draw from the dice that are left.
//! 4. `regroup` takes the terms of each sum or maximum in the order in which they are drawn.
//!
//! The last two are done for each order, and the one that keeps the least alive is planned.

mod draft;
mod draws;
mod regroup;
mod thresholds;
mod timetable;

use std::rc::Rc;

use super::budget::{Meter, TooBig};
use super::plan::Plan;
use super::planner::{ORIGIN, Planner};
use super::slice::Slicer;
use crate::rules::code::{Code, Instruction, Loop, Node, Op, Value};
use draft::{Draft, Effect, Item};
use timetable::Timetable;

/// The estimate of an order's cost is rough, so a later order must beat an earlier by this factor.
const CLEARLY: f64 = 2.0;

/// Something that a rewrite has done. Tests make sure that random rules meet each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rewrite {
    SplitThreshold,
    DrewUpward,
    DrewDownward,
    DrewSideBySide,
    DrewInLoop,
    Regrouped,
}

impl Planner<'_> {
    pub(super) fn has_pools(self) -> bool {
        let is_count = |&value| matches!(self.code.op(value), Op::Reaching { .. });
        self.slice.values.iter().any(is_count)
    }

    /// As [`Self::plan`], for a slice that has pools.
    pub(super) fn plan_with_pools(
        self,
        inputs: &[Value],
        outputs: &[Value],
        meter: &mut Meter,
    ) -> Result<Plan, TooBig> {
        let mut wanted = [outputs, self.checks].concat();
        wanted.retain(|&value| value != ORIGIN);
        let (code, _) = rewrite(self, &wanted, meter)?;
        let slice = &self.slice_again(&Slicer::of(&code), wanted, meter)?;
        let planner = Planner {
            code: &code,
            slice,
            checks: self.checks,
        };
        planner.block(&code.turn, None, inputs, outputs, meter)
    }
}

/// The slice as code with no pools. The `wanted` values keep their numbers and their joint odds.
fn rewrite(
    planner: Planner,
    wanted: &[Value],
    meter: &mut Meter,
) -> Result<(Code, Vec<Rewrite>), TooBig> {
    let code = planner.code;
    meter.spend(code.nodes.len(), 8)?;
    let mut rewriter = Rewriter {
        planner,
        nodes: code.nodes.clone(),
        done: Vec::new(),
    };
    let turn = rewriter.block(&code.turn, wanted, meter)?;
    let code = Code {
        nodes: rewriter.nodes,
        turn,
        state: code.state.clone(),
        readings: Vec::new(),
        spreads: Vec::new(),
        labels: code.labels.clone(),
        ..*code
    };
    Ok((code, rewriter.done))
}

/// All that is done to the slices of the readings, each by itself.
#[cfg(test)]
pub fn rewrites_of(code: &Code) -> std::collections::BTreeSet<Rewrite> {
    let (slicer, pacer) = (Slicer::of(code), crate::progress::Pacer::new(&|_| Ok(())));
    let meter = &mut Meter::new(u64::MAX, usize::MAX, &pacer);
    let mut done = std::collections::BTreeSet::new();
    for reading in &code.readings {
        let slice = &slicer.slice([reading.value], meter).unwrap();
        let mut wanted = super::running::read_from_dice(&slicer, slice, &[reading.value]);
        wanted.extend(slice.state.iter().map(|carry| carry.next));
        let checks = &[];
        done.extend(
            rewrite(
                Planner {
                    code,
                    slice,
                    checks,
                },
                &wanted,
                meter,
            )
            .unwrap()
            .1,
        );
    }
    done
}

struct Rewriter<'a> {
    planner: Planner<'a>,
    nodes: Vec<Node>,
    done: Vec<Rewrite>,
}

impl Rewriter<'_> {
    fn block(
        &mut self,
        block: &[Instruction],
        outputs: &[Value],
        meter: &mut Meter,
    ) -> Result<Vec<Instruction>, TooBig> {
        let (planner, mut items) = (self.planner, Vec::new());
        for instruction in block.iter().filter(|one| planner.wants(one)) {
            items.push(match instruction {
                Instruction::Work(value) => Item::work(*value),
                Instruction::Loop(inner) => Item::effect(Rc::new(self.in_loop(inner, meter)?)),
                Instruction::Check { failed, .. } => Item::effect(Rc::new(Effect {
                    instruction: instruction.clone(),
                    reads: vec![*failed],
                    sets: Vec::new(),
                })),
                Instruction::Note { .. } => continue,
            });
        }
        meter.spend(items.len() + self.nodes.len() / 16, 8)?;
        let mut draft = Draft::new(std::mem::take(&mut self.nodes), items, outputs);
        if draft.has_pools() {
            draft = in_best_order(draft, meter)?;
        }
        let instructions = draft.instructions();
        self.nodes = draft.nodes;
        self.done.extend(draft.done);
        Ok(instructions)
    }

    fn in_loop(&mut self, inner: &Loop, meter: &mut Meter) -> Result<Effect, TooBig> {
        let (planner, done_before) = (self.planner, self.done.len());
        let carries = Vec::from_iter(planner.carries(inner).copied());
        let next = Vec::from_iter(carries.iter().map(|carry| carry.next));
        let body = self.block(&inner.body, &next, meter)?;
        if self.done.len() > done_before {
            self.done.push(Rewrite::DrewInLoop);
        }
        let firsts = carries.iter().map(|carry| carry.first);
        Ok(Effect {
            reads: firsts.chain(planner.read_from_outside(inner)).collect(),
            sets: carries.iter().map(|carry| carry.value).collect(),
            instruction: Instruction::Loop(Loop {
                carries,
                body,
                ..*inner
            }),
        })
    }
}

fn in_best_order<'a>(mut draft: Draft<'a>, meter: &mut Meter) -> Result<Draft<'a>, TooBig> {
    thresholds::split(&mut draft, meter)?;
    draft.drop_dead_work();
    let timetable = Timetable::of(&draft, meter)?;
    let mut best: Option<(Draft, f64)> = None;
    for order in timetable.orders() {
        meter.spend(draft.items.len() + draft.nodes.len() / 8, 64)?;
        let mut trial = draft.clone();
        draws::draw(&mut trial, &timetable, &order);
        regroup::by_stage(&mut trial);
        trial.drop_dead_work();
        let cost = trial.most_rows();
        if best.as_ref().is_none_or(|best| cost * CLEARLY < best.1) {
            best = Some((trial, cost));
        }
    }
    Ok(best.expect("there is always an order").0)
}
