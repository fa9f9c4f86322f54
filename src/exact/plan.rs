//! A slice in, steps over the columns of a table out.
//!
//! Each node is worked out as soon as its operands exist, so that a die is forgotten as early as
//! it can be, and rows that differed only in it merge before the next roll.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::budget::{Meter, TooBig};
use super::slice::Slice;
use crate::rules::code::{Binary, Bounds, Carry, Code, Instruction, Loop, Op, Value};

/// Stands for a column that is no part of the code, and rides along to say where a row came from.
pub const TAG: Value = Value(u32::MAX);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Column(usize),
    Constant(i64),
}

#[derive(Debug)]
pub struct Plan {
    pub width: usize,
    /// The column that each input goes to, if it is read.
    pub inputs: Vec<Option<usize>>,
    pub steps: Vec<Step>,
    pub outputs: Vec<Operand>,
}

#[derive(Debug)]
pub enum Step {
    Work { into: usize, formula: Formula },
    Merge(Vec<usize>),
    Roll(Roll),
    Loop(Passes),
    Check { failed: Operand, fault: usize },
}

#[derive(Debug)]
pub enum Formula {
    Binary(Binary, Operand, Operand),
    Select(Operand, Operand, Operand),
    Lookup { index: Operand, first: i64, entries: Arc<[i64]> },
}

#[derive(Debug)]
pub struct Roll {
    pub into: usize,
    pub faces: Operand,
    pub when: Operand,
    /// If the roll is only compared or looked up: the faces after which that can come out
    /// differently, each as an operand plus a number. One row then stands for a run of faces.
    pub cuts: Option<Vec<(Operand, i64)>>,
    /// The columns that are read later.
    pub kept: Vec<usize>,
}

/// A loop. Its table holds the carried values, then whatever else is read in it or after it.
#[derive(Debug)]
pub struct Passes {
    pub entry: Vec<Operand>,
    /// The bounds of the carried values.
    pub bounds: Vec<Bounds>,
    pub active: usize,
    pub body: Plan,
    /// What is read afterwards: a column of the loop's table, and the column outside that gets it.
    pub exits: Vec<(usize, usize)>,
    pub open_ended: bool,
    pub too_long: Option<usize>,
}

/// What to plan for.
#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub code: &'a Code,
    pub slice: &'a Slice,
    /// The `failed` of each check to make, rising.
    pub checks: &'a [Value],
}

impl<'a> Planner<'a> {
    pub fn plan(self, inputs: &[Value], outputs: &[Value], meter: &mut Meter) -> Result<Plan, TooBig> {
        self.block(&self.code.turn, inputs, outputs, meter)
    }

    /// Goes backwards, giving a value a column at its last use and freeing it where it is set.
    fn block(
        self,
        block: &[Instruction],
        inputs: &[Value],
        outputs: &[Value],
        meter: &mut Meter,
    ) -> Result<Plan, TooBig> {
        meter.spend(block.len(), 2)?;
        let mut live =
            Live { code: self.code, columns: BTreeMap::new(), free: Vec::new(), width: 0, cuts: FxHashMap::default() };
        let outputs = outputs.iter().map(|&value| live.read(value)).collect();
        let mut steps = Vec::new();
        for instruction in self.schedule(block).into_iter().rev() {
            meter.spend(0, 8)?;
            match instruction {
                Instruction::Work(value) => steps.extend(live.work(*value)),
                Instruction::Check { failed, fault } => {
                    steps.push(Step::Check { failed: live.read(*failed), fault: *fault })
                }
                Instruction::Loop(inner) => steps.push(Step::Loop(self.passes(inner, &mut live, meter)?)),
                Instruction::Note { .. } => {}
            }
            if matches!(steps.last(), Some(Step::Roll(_))) {
                meter.spend(live.columns.len(), 16)?;
                steps.push(Step::Merge(live.all()));
            }
        }
        steps.reverse();
        let inputs = inputs.iter().map(|value| live.columns.get(value).copied()).collect();
        Ok(Plan { width: live.width, inputs, steps, outputs })
    }

    fn wants(self, instruction: &Instruction) -> bool {
        match instruction {
            Instruction::Work(value) => self.slice.needs(*value),
            Instruction::Loop(inner) => self.slice.needs(inner.active),
            Instruction::Check { failed, .. } => self.checks.binary_search(failed).is_ok(),
            Instruction::Note { .. } => false,
        }
    }

    fn carries(self, inner: &Loop) -> impl Iterator<Item = &Carry> {
        inner.carries.iter().filter(move |carry| self.slice.needs(carry.value))
    }

    /// Rolls, loops and checks keep their order. All else moves up to the roll or loop that it waits for.
    fn schedule(self, block: &[Instruction]) -> Vec<&Instruction> {
        let mut stages: FxHashMap<Value, usize> = FxHashMap::default();
        let mut latest = 0;
        let mut staged = Vec::new();
        for instruction in block.iter().filter(|instruction| self.wants(instruction)) {
            let stage = match instruction {
                Instruction::Work(value) => {
                    let op = self.code.op(*value);
                    let stage = if matches!(op, Op::Roll { .. }) {
                        latest += 1;
                        latest
                    } else {
                        op.operands().filter_map(|operand| stages.get(&operand).copied()).max().unwrap_or(0)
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
        staged.into_iter().map(|(_, instruction)| instruction).collect()
    }

    fn passes(self, inner: &Loop, live: &mut Live, meter: &mut Meter) -> Result<Passes, TooBig> {
        let carries: Vec<&Carry> = self.carries(inner).collect();
        let mut riders: BTreeSet<Value> = live.columns.keys().copied().collect();
        riders.extend(self.read_from_outside(inner));
        for carry in &carries {
            riders.remove(&carry.value);
        }
        meter.spend(riders.len(), 64)?;
        let table = |part: fn(&Carry) -> Value| -> Vec<Value> {
            carries.iter().map(|carry| part(carry)).chain(riders.iter().copied()).collect()
        };
        let values = table(|carry| carry.value);
        let body = self.block(&inner.body, &values, &table(|carry| carry.next), meter)?;
        let exits = values.iter().enumerate().filter_map(|(at, value)| Some((at, *live.columns.get(value)?))).collect();
        for carry in &carries {
            live.release(carry.value);
        }
        Ok(Passes {
            entry: table(|carry| carry.first).into_iter().map(|value| live.read(value)).collect(),
            bounds: carries.iter().map(|carry| self.code.bounds(carry.value)).collect(),
            active: values.iter().position(|&value| value == inner.active).expect("`active` is carried"),
            body,
            exits,
            open_ended: inner.open_ended,
            too_long: inner.too_long,
        })
    }

    /// The values, other than constants, that the passes of a loop read and don't set.
    fn read_from_outside(self, inner: &Loop) -> BTreeSet<Value> {
        let mut read: BTreeSet<Value> = self.carries(inner).map(|carry| carry.next).collect();
        for instruction in inner.body.iter().rev().filter(|instruction| self.wants(instruction)) {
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

/// Where a roll's faces part: after a value, if any, plus a number.
type Cut = (Option<Value>, i64);

/// The values that are read later in a block, and their columns.
struct Live<'a> {
    code: &'a Code,
    columns: BTreeMap<Value, usize>,
    free: Vec<usize>,
    width: usize,
    /// The cuts of each roll that has so far only been compared or looked up.
    cuts: FxHashMap<Value, Vec<Cut>>,
}

impl Live<'_> {
    fn all(&self) -> Vec<usize> {
        self.columns.values().copied().collect()
    }

    fn read(&mut self, value: Value) -> Operand {
        self.cuts.remove(&value);
        self.operand(value)
    }

    /// Reads a value in a way that tells its numbers apart only at some cuts.
    fn read_at(&mut self, value: Value, cuts: impl Iterator<Item = Cut>) -> Operand {
        if matches!(self.code.op(value), Op::Roll { .. }) {
            if !self.columns.contains_key(&value) {
                self.cuts.insert(value, Vec::new());
            }
            if let Some(known) = self.cuts.get_mut(&value) {
                known.extend(cuts);
            }
        }
        self.operand(value)
    }

    fn constant(&self, value: Value) -> Option<Operand> {
        match self.code.nodes.get(value.index())?.op {
            Op::Constant(number) => Some(Operand::Constant(number)),
            _ => None,
        }
    }

    fn operand(&mut self, value: Value) -> Operand {
        self.constant(value).unwrap_or_else(|| {
            Operand::Column(*self.columns.entry(value).or_insert_with(|| {
                self.free.pop().unwrap_or_else(|| {
                    self.width += 1;
                    self.width - 1
                })
            }))
        })
    }

    fn release(&mut self, value: Value) {
        self.free.extend(self.columns.remove(&value));
    }

    /// The step that sets a value, unless nothing reads it.
    fn work(&mut self, value: Value) -> Option<Step> {
        let into = self.columns.remove(&value)?;
        let work = |formula| Step::Work { into, formula };
        let step = match *self.code.op(value) {
            Op::Binary(binary, a, b) => {
                let (a, b) = self.read_pair(binary, a, b);
                work(Formula::Binary(binary, a, b))
            }
            Op::Select { when, then, otherwise } => {
                work(Formula::Select(self.read(when), self.read(then), self.read(otherwise)))
            }
            Op::Lookup { index, first, ref entries } => {
                let changes = (first..).zip(entries.windows(2)).filter(|(_, pair)| pair[0] != pair[1]);
                let index = self.read_at(index, changes.map(|(face, _)| (None, face)));
                work(Formula::Lookup { index, first, entries: entries.clone() })
            }
            Op::Roll { faces, when } => {
                let (cuts, kept) = (self.cuts_of(value), self.all());
                Step::Roll(Roll { into, faces: self.read(faces), when: self.read(when), cuts, kept })
            }
            ref op => unreachable!("{op:?} is never worked out in a plan"),
        };
        self.free.push(into);
        Some(step)
    }

    fn read_pair(&mut self, binary: Binary, a: Value, b: Value) -> (Operand, Operand) {
        let (for_a, for_b): (&[i64], &[i64]) = match binary {
            Binary::Less => (&[-1], &[0]),
            Binary::AtMost => (&[0], &[-1]),
            Binary::Equal | Binary::NotEqual => (&[-1, 0], &[-1, 0]),
            _ => return (self.read(a), self.read(b)),
        };
        let a_read = self.read_at(a, for_a.iter().map(|&offset| (Some(b), offset)));
        (a_read, self.read_at(b, for_b.iter().map(|&offset| (Some(a), offset))))
    }

    /// Empty unless every cut is known before the roll is made.
    fn cuts_of(&mut self, roll: Value) -> Option<Vec<(Operand, i64)>> {
        let mut cuts = self.cuts.remove(&roll)?;
        cuts.sort_unstable();
        cuts.dedup();
        let known = |value| self.constant(value).or_else(|| self.columns.get(&value).copied().map(Operand::Column));
        cuts.into_iter()
            .map(|(value, offset)| Some((value.map_or(Some(Operand::Constant(0)), known)?, offset)))
            .collect()
    }
}
