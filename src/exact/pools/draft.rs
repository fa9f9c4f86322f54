//! A block of code while it is being rewritten.
//!
//! A pass takes the items out and puts each back, after any new ones that it needs. A node keeps
//! its number when its operation changes, so nothing that reads it has to be told.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Rewrite;
use crate::exact::bounds::combine;
use crate::rules::code::{Binary, Bounds, Instruction, Node, Op, Value};

/// A loop or a check.
pub struct Effect {
    pub instruction: Instruction,
    pub reads: Vec<Value>,
    pub sets: Vec<Value>,
}

#[derive(Clone)]
enum Task {
    Work(Value),
    Effect(Rc<Effect>),
}

#[derive(Clone)]
pub struct Item {
    task: Task,
    /// Each roll, draw, loop and check has its own. Other work has the latest of its operands.
    pub stage: u32,
}

impl Item {
    pub fn work(value: Value) -> Self {
        Self {
            task: Task::Work(value),
            stage: 0,
        }
    }

    pub fn effect(effect: Rc<Effect>) -> Self {
        Self {
            task: Task::Effect(effect),
            stage: 0,
        }
    }

    /// `None` for a loop or a check.
    pub fn value(&self) -> Option<Value> {
        match self.task {
            Task::Work(value) => Some(value),
            Task::Effect(_) => None,
        }
    }

    fn sets(&self) -> &[Value] {
        match &self.task {
            Task::Work(value) => std::slice::from_ref(value),
            Task::Effect(effect) => &effect.sets,
        }
    }
}

/// All is 0 for a value from outside the block.
#[derive(Clone, Copy, Default)]
struct Facts {
    stage: u32,
    is_from_pool: bool,
}

#[derive(Clone)]
pub struct Draft<'a> {
    pub nodes: Vec<Node>,
    /// Each comes after all that it reads.
    pub items: Vec<Item>,
    /// What is read after the block.
    pub outputs: &'a [Value],
    pub done: Vec<Rewrite>,
    facts: Vec<Facts>,
    /// What this pass has made, so that it makes nothing twice.
    made: FxHashMap<Op, Value>,
}

impl<'a> Draft<'a> {
    pub fn new(nodes: Vec<Node>, items: Vec<Item>, outputs: &'a [Value]) -> Self {
        let mut draft = Self {
            facts: vec![Facts::default(); nodes.len()],
            nodes,
            items: Vec::with_capacity(items.len()),
            outputs,
            done: Vec::new(),
            made: FxHashMap::default(),
        };
        for item in items {
            draft.put(item);
        }
        draft
    }

    pub fn op(&self, value: Value) -> &Op {
        &self.nodes[value.index()].op
    }

    pub fn bounds(&self, value: Value) -> Bounds {
        self.nodes[value.index()].bounds
    }

    pub fn fixed(&self, value: Value) -> Option<i64> {
        match *self.op(value) {
            Op::Constant(number) => Some(number),
            _ => None,
        }
    }

    pub fn stage(&self, value: Value) -> u32 {
        self.facts[value.index()].stage
    }

    /// Whether it is worked out in this block, from the counts of one of the block's pools.
    pub fn is_from_pool(&self, value: Value) -> bool {
        self.facts[value.index()].is_from_pool
    }

    pub fn has_pools(&self) -> bool {
        self.values().any(|value| self.is_from_pool(value))
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.items.iter().filter_map(Item::value)
    }

    pub fn reads<'i>(&self, item: &'i Item) -> impl Iterator<Item = Value> + use<'i> {
        let (operands, others) = match &item.task {
            Task::Work(value) => (Some(self.op(*value).operands()), &[][..]),
            Task::Effect(effect) => (None, &effect.reads[..]),
        };
        operands.into_iter().flatten().chain(others.iter().copied())
    }

    /// Starts a pass.
    pub fn take_items(&mut self) -> Vec<Item> {
        self.made.clear();
        let room = Vec::with_capacity(2 * self.items.len());
        std::mem::replace(&mut self.items, room)
    }

    pub fn put(&mut self, mut item: Item) {
        let (mut stage, mut is_from_pool) = (item.stage, false);
        for read in self.reads(&item) {
            is_from_pool |= self.is_from_pool(read);
            stage = stage.max(self.stage(read));
        }
        item.stage = stage;
        let is_from_pool = match item.value().map(|value| self.op(value)) {
            Some(Op::Reaching { .. } | Op::Binomial { .. }) => true,
            Some(Op::Roll { .. }) | None => false,
            Some(_) => is_from_pool,
        };
        for value in item.sets() {
            self.facts[value.index()] = Facts {
                stage: item.stage,
                is_from_pool,
            };
        }
        self.items.push(item);
    }

    /// Puts back a value that is now worked out in another way, in this stage or a later one.
    pub fn put_as(&mut self, value: Value, op: Op, stage: u32) {
        if matches!(op, Op::Binary(..)) {
            self.made.insert(op.clone(), value);
        }
        self.nodes[value.index()].op = op;
        self.put(Item {
            stage,
            ..Item::work(value)
        });
    }

    /// A node that nothing shares.
    pub fn add(&mut self, op: Op, bounds: Bounds, stage: u32) -> Value {
        let value = Value(self.nodes.len() as u32);
        let is_work = !matches!(op, Op::Constant(_));
        self.nodes.push(Node { op, bounds });
        self.facts.push(Facts::default());
        if is_work {
            self.put(Item {
                stage,
                ..Item::work(value)
            });
        }
        value
    }

    fn shared(&mut self, op: Op, bounds: Bounds) -> Value {
        if let Some(&value) = self.made.get(&op) {
            return value;
        }
        let value = self.add(op.clone(), bounds, 0);
        self.made.insert(op, value);
        value
    }

    pub fn constant(&mut self, number: i64) -> Value {
        let (low, high) = (number, number);
        self.shared(Op::Constant(number), Bounds { low, high })
    }

    pub fn binary(&mut self, binary: Binary, a: Value, b: Value) -> Value {
        if let (Some(a), Some(b)) = (self.fixed(a), self.fixed(b)) {
            return self.constant(binary.apply(a, b));
        }
        let bounds = combine(binary, self.bounds(a), self.bounds(b));
        self.shared(Op::Binary(binary, a, b), bounds)
    }

    pub fn drop_dead_work(&mut self) {
        let mut is_read = vec![false; self.nodes.len()];
        for output in self.outputs {
            is_read[output.index()] = true;
        }
        let mut items = std::mem::take(&mut self.items);
        let is_live =
            |item: &Item, is_read: &[bool]| item.value().is_none_or(|value| is_read[value.index()]);
        for item in items.iter().rev() {
            if is_live(item, &is_read) {
                for read in self.reads(item) {
                    is_read[read.index()] = true;
                }
            }
        }
        items.retain(|item| is_live(item, &is_read));
        self.items = items;
    }

    /// The rows that go into all the stages, if the live values could vary freely within their bounds.
    pub fn most_rows(&self) -> f64 {
        /// Keeps the sum finite.
        const MOST_BITS: f64 = 900.0;
        let end = 1 + self.items.iter().map(|item| item.stage).max().unwrap_or(0);
        let mut last_read = vec![0; self.nodes.len()];
        for item in &self.items {
            for read in self.reads(item) {
                last_read[read.index()] = item.stage.max(last_read[read.index()]);
            }
        }
        for output in self.outputs {
            last_read[output.index()] = end;
        }
        // The change at each stage in the bits that the live values hold.
        let mut changes = vec![0.0; end as usize + 1];
        for &value in self.items.iter().flat_map(Item::sets) {
            let (from, to) = (self.stage(value), last_read[value.index()]);
            if from < to {
                let Bounds { low, high } = self.bounds(value);
                // Not `log2`, whose last digits differ between machines.
                let bits = f64::from(u64::BITS - high.abs_diff(low).leading_zeros());
                changes[from as usize] += bits;
                changes[to as usize] -= bits;
            }
        }
        let mut bits = 0.0;
        let rows = changes.into_iter().map(|change| {
            bits += change;
            2f64.powi(f64::min(bits, MOST_BITS) as i32)
        });
        rows.sum()
    }

    pub fn instructions(&mut self) -> Vec<Instruction> {
        self.items.sort_by_key(|item| item.stage);
        let instruction = |item: &Item| match &item.task {
            Task::Work(value) => Instruction::Work(*value),
            Task::Effect(effect) => effect.instruction.clone(),
        };
        self.items.iter().map(instruction).collect()
    }
}
