//! Plans a slice: orders its instructions, and turns them into steps over a table's columns.
//!
//! Each node is worked out as soon as its operands exist, so that a die is forgotten as early as it
//! can be, and rows that differed only in it merge before the next roll.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::budget::{Meter, TooBig};
use super::liveness::Liveness;
use super::plan::{LoopPlan, Plan, Step};
use super::slice::Slice;
use crate::rules::code::{Carry, Code, Instruction, Loop, Op, Value};

/// Stands for a column that is no part of the code, and rides along to say where a row came from.
pub const ORIGIN: Value = Value(u32::MAX);

/// What to plan for.
#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub code: &'a Code,
    pub slice: &'a Slice,
    /// The `failed` of each check to make, rising.
    pub checks: &'a [Value],
}

impl<'a> Planner<'a> {
    pub fn plan(
        self,
        inputs: &[Value],
        outputs: &[Value],
        meter: &mut Meter,
    ) -> Result<Plan, TooBig> {
        if self.has_pools() {
            return self.plan_with_pools(inputs, outputs, meter);
        }
        self.block(&self.code.turn, None, inputs, outputs, meter)
    }

    /// Goes backwards, giving a value a column at its last use and freeing it where it is set.
    pub(super) fn block(
        self,
        block: &[Instruction],
        active: Option<Value>,
        inputs: &[Value],
        outputs: &[Value],
        meter: &mut Meter,
    ) -> Result<Plan, TooBig> {
        meter.spend(block.len(), 2)?;
        let mut live = Liveness::new(self.code, active);
        let outputs = outputs.iter().map(|&value| live.read(value)).collect();
        let mut steps = Vec::new();
        let schedule = self.schedule(block);
        // Paid for at one go, so that a block that is too long to plan costs nothing.
        meter.spend(0, 8 * schedule.len())?;
        for instruction in schedule.into_iter().rev() {
            meter.tick_rows(4)?;
            match instruction {
                Instruction::Work(value) => steps.extend(live.work(*value)),
                Instruction::Check { failed, fault } => steps.push(Step::Check {
                    failed: live.read(*failed),
                    fault: *fault,
                }),
                Instruction::Loop(inner) => {
                    steps.push(Step::Loop(self.plan_loop(inner, &mut live, meter)?))
                }
                Instruction::Note { .. } => {}
            }
            // In the finished plan this comes just before the roll: rows merge before they split.
            if matches!(steps.last(), Some(Step::Roll(_) | Step::Binomial(_))) {
                meter.spend(live.columns.len(), 16)?;
                steps.push(Step::Merge(live.all()));
            }
        }
        steps.reverse();
        let inputs = inputs
            .iter()
            .map(|value| live.columns.get(value).copied())
            .collect();
        Ok(Plan {
            width: live.width,
            inputs,
            steps,
            outputs,
        })
    }

    pub(super) fn wants(self, instruction: &Instruction) -> bool {
        match instruction {
            Instruction::Work(value) => self.slice.needs(*value),
            Instruction::Loop(inner) => self.slice.needs(inner.active),
            Instruction::Check { failed, .. } => self.checks.binary_search(failed).is_ok(),
            Instruction::Note { .. } => false,
        }
    }

    pub(super) fn carries(self, inner: &Loop) -> impl Iterator<Item = &Carry> {
        inner
            .carries
            .iter()
            .filter(move |carry| self.slice.needs(carry.value))
    }

    /// Rolls, loops and checks keep their order. All else moves up to the roll or loop that it
    /// waits for.
    pub fn schedule(self, block: &[Instruction]) -> Vec<&Instruction> {
        // Each roll or loop opens a stage. Any other node joins the latest stage of its operands.
        let mut stages: FxHashMap<Value, usize> = FxHashMap::default();
        let mut latest = 0;
        let mut staged = Vec::new();
        for instruction in block.iter().filter(|instruction| self.wants(instruction)) {
            let stage = match instruction {
                Instruction::Work(value) => {
                    let op = self.code.op(*value);
                    let stage = if matches!(op, Op::Roll { .. } | Op::Binomial { .. }) {
                        latest += 1;
                        latest
                    } else {
                        op.operands()
                            .filter_map(|operand| stages.get(&operand).copied())
                            .max()
                            .unwrap_or(0)
                    };
                    stages.insert(*value, stage);
                    stage
                }
                Instruction::Loop(inner) => {
                    latest += 1;
                    stages.extend(self.carries(inner).map(|carry| (carry.value, latest)));
                    latest
                }
                _ => latest,
            };
            staged.push((stage, instruction));
        }
        staged.sort_by_key(|&(stage, _)| stage);
        staged
            .into_iter()
            .map(|(_, instruction)| instruction)
            .collect()
    }

    fn plan_loop(
        self,
        inner: &Loop,
        live: &mut Liveness,
        meter: &mut Meter,
    ) -> Result<LoopPlan, TooBig> {
        let carries: Vec<&Carry> = self.carries(inner).collect();
        // A loop reorders and merges rows, so all that is read in it or after it has to ride along.
        let mut invariants = self.read_from_outside(inner);
        let is_constant = |value| matches!(self.code.op(value), Op::Constant(_));
        let is_closed = inner.open_ended
            && invariants.is_empty()
            && carries.iter().all(|carry| is_constant(carry.first));
        invariants.extend(live.columns.keys().filter(|_| !is_closed));
        for carry in &carries {
            invariants.remove(&carry.value);
        }
        meter.spend(invariants.len(), 64)?;
        let table = |part: fn(&Carry) -> Value| -> Vec<Value> {
            carries
                .iter()
                .map(|carry| part(carry))
                .chain(invariants.iter().copied())
                .collect()
        };
        let values = table(|carry| carry.value);
        let body = self.block(
            &inner.body,
            Some(inner.active),
            &values,
            &table(|carry| carry.next),
            meter,
        )?;
        // Only what is live after the loop comes out of it. Before it, the carried values are not
        // set.
        let exits = values
            .iter()
            .enumerate()
            .filter_map(|(at, value)| Some((at, *live.columns.get(value)?)))
            .collect();
        for carry in &carries {
            live.release(carry.value);
        }
        Ok(LoopPlan {
            bystanders: is_closed.then(|| live.all()),
            entry: table(|carry| carry.first)
                .into_iter()
                .map(|value| live.read(value))
                .collect(),
            bounds: carries
                .iter()
                .map(|carry| self.code.bounds(carry.value))
                .collect(),
            active: values
                .iter()
                .position(|&value| value == inner.active)
                .expect("`active` is carried"),
            body,
            exits,
            open_ended: inner.open_ended,
            too_long: inner.too_long,
        })
    }

    /// The values, other than constants, that the passes of a loop read and don't set.
    pub(super) fn read_from_outside(self, inner: &Loop) -> BTreeSet<Value> {
        let mut read: BTreeSet<Value> = self.carries(inner).map(|carry| carry.next).collect();
        for instruction in inner
            .body
            .iter()
            .rev()
            .filter(|instruction| self.wants(instruction))
        {
            match instruction {
                Instruction::Work(value) => {
                    read.remove(value);
                    read.extend(self.code.op(*value).operands());
                }
                Instruction::Loop(nested) => {
                    read.extend(self.read_from_outside(nested));
                    for carry in self.carries(nested) {
                        read.remove(&carry.value);
                        read.insert(carry.first);
                    }
                }
                Instruction::Check { failed, .. } => drop(read.insert(*failed)),
                Instruction::Note { .. } => {}
            }
        }
        for carry in &inner.carries {
            read.remove(&carry.value);
        }
        read.retain(|&value| !matches!(self.code.op(value), Op::Constant(_)));
        read
    }
}
