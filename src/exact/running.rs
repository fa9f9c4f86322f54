//! The part of a turn that keeps totals, streaks and peaks, rewritten to need few states.
//!
//! It comes out as code of its own with no dice, in which each running value is carried.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bounds::combine;
use super::slice::{Slice, Slicer};
use crate::rules::Labels;
use crate::rules::code::{Binary, Bounds, Carry, Code, Instruction, Node, Op, Running, Value};

const NO_CAP: i64 = i64::MAX;

pub struct RunningPart {
    /// Its state starts at 0.
    pub code: Code,
    /// Stand-ins for the values that it reads from the dice.
    pub inputs: Vec<Value>,
    pub outputs: Vec<Value>,
    /// For each carry of the state, the value of the whole code that it keeps.
    pub origins: Vec<Value>,
    /// And how it is kept.
    pub counters: Vec<Counter>,
}

/// A total, streak or peak, as a part carries it.
#[derive(Clone, Copy)]
pub struct Counter {
    pub running: Running,
    pub operand: Value,
    /// Its value with this turn counted.
    pub now: Value,
    /// Where it stops counting, if it could go further.
    pub cap: Option<i64>,
    /// Bounds on it, with the cap.
    pub lowest: i64,
    pub highest: i64,
}

impl Counter {
    pub fn is_open_total(self) -> bool {
        self.running == Running::Total && self.cap.is_none()
    }
}

/// What has to be known of the dice to work out the wanted values, rising.
pub fn read_from_dice(slicer: &Slicer, slice: &Slice, wanted: &[Value]) -> Vec<Value> {
    let running = slice
        .values
        .iter()
        .filter(|&&value| slicer.is_running(value));
    let read = running
        .flat_map(|&value| slicer.code.op(value).operands())
        .chain(wanted.iter().copied());
    let mut read: Vec<Value> = read
        .filter(|&value| {
            !slicer.is_running(value) && !matches!(slicer.code.op(value), Op::Constant(_))
        })
        .collect();
    read.sort_unstable();
    read.dedup();
    read
}

impl RunningPart {
    /// `read` is each value from the dice, with the bounds that it was found to keep.
    pub fn new(slicer: &Slicer, slice: &Slice, read: &[(Value, Bounds)], wanted: &[Value]) -> Self {
        // Copy the running nodes, over stand-ins for the dice, and join those that can share a
        // state.
        let mut shared = Builder::default();
        let mut copies: FxHashMap<Value, Value> = read
            .iter()
            .map(|&(value, bounds)| (value, shared.push(Op::Carried, bounds)))
            .collect();
        for &value in &slice.values {
            let Node { op, bounds } = &slicer.code.nodes[value.index()];
            if slicer.is_running(value) || matches!(op, Op::Constant(_)) {
                let copy =
                    shared.push_sharing(op.with_operands(|operand| copies[&operand]), *bounds);
                copies.insert(value, copy);
            }
        }
        let wanted: Vec<Value> = wanted.iter().map(|value| copies[value]).collect();
        let origin_of: FxHashMap<Value, Value> =
            copies.iter().map(|(&old, &new)| (new, old)).collect();
        let running = (0..)
            .zip(&shared.nodes)
            .filter(|(_, node)| matches!(node.op, Op::Running(..)));
        let origins = running.map(|(index, _)| origin_of[&Value(index)]).collect();
        // Turn each running value into a carried one, which stops at its cap.
        let caps = caps(&shared.nodes, &wanted);

        let mut carried = Builder::default();
        let mut copies: Vec<Value> = Vec::new();
        for (Node { op, bounds }, cap) in shared.nodes.iter().zip(caps) {
            copies.push(match op.with_operands(|operand| copies[operand.index()]) {
                Op::Running(running, operand) => {
                    carried.push_carry(running, operand, *bounds, cap.unwrap_or(NO_CAP))
                }
                op => carried.push(op, *bounds),
            });
        }
        // Make code of the nodes. Only those with operands need an instruction.
        let Builder {
            nodes,
            state,
            counters,
        } = carried;
        let worked = (0..)
            .zip(&nodes)
            .filter(|(_, node)| node.op.operands().next().is_some());
        let turn = worked
            .map(|(index, _)| Instruction::Work(Value(index)))
            .collect();
        Self {
            code: Code {
                turns: slicer.code.turns,
                nodes,
                state,
                turn,
                readings: Vec::new(),
                spreads: Vec::new(),
                ending: None,
                labels: Labels::default(),
            },
            origins,
            counters,
            inputs: copies[..read.len()].to_vec(),
            outputs: wanted.iter().map(|value| copies[value.index()]).collect(),
        }
    }
}

impl RunningPart {
    /// Whether the slice keeps only totals and streaks of the dice, none with a cap, and the peaks of
    /// such streaks. Then whatever a run of throws has reached, a longer run can go beyond.
    pub fn has_no_limits(&self, slice: &Slice) -> bool {
        let is_streak = |value| {
            (self.counters.iter()).any(|it| it.now == value && it.running == Running::Streak)
        };
        let is_made_of = |value: Value, is_leaf: &dyn Fn(Value) -> bool| {
            let (mut waiting, mut met) = (vec![value], FxHashSet::default());
            while let Some(value) = waiting.pop() {
                match self.code.op(value) {
                    _ if is_leaf(value) || !met.insert(value) => {}
                    Op::Binary(Binary::Add | Binary::Subtract | Binary::Max, a, b) => {
                        waiting.extend([a, b])
                    }
                    _ => return false,
                }
            }
            true
        };
        let mut kept = self.counters.iter().filter(|it| slice.needs(it.now));
        kept.all(|counter| {
            counter.cap.is_none()
                && match counter.running {
                    Running::Peak => is_made_of(counter.operand, &is_streak),
                    _ => is_made_of(counter.operand, &|value| self.inputs.contains(&value)),
                }
        })
    }
}

#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    state: Vec<Carry>,
    counters: Vec<Counter>,
}

impl Builder {
    fn push(&mut self, op: Op, bounds: Bounds) -> Value {
        self.nodes.push(Node { op, bounds });
        Value(self.nodes.len() as u32 - 1)
    }

    fn constant(&mut self, number: i64) -> Value {
        self.push(
            Op::Constant(number),
            Bounds {
                low: number,
                high: number,
            },
        )
    }

    fn binary(&mut self, binary: Binary, a: Value, b: Value) -> Value {
        self.push(
            Op::Binary(binary, a, b),
            combine(
                binary,
                self.nodes[a.index()].bounds,
                self.nodes[b.index()].bounds,
            ),
        )
    }

    /// The higher of two peaks is one peak, and the sum or difference of two totals is one total.
    fn push_sharing(&mut self, op: Op, bounds: Bounds) -> Value {
        if let Op::Binary(binary, a, b) = op
            && let (&Op::Running(running, a), &Op::Running(other, b)) =
                (&self.nodes[a.index()].op, &self.nodes[b.index()].op)
            && running == other
            && matches!(
                (running, binary),
                (Running::Peak, Binary::Max) | (Running::Total, Binary::Add | Binary::Subtract)
            )
        {
            let joined = self.binary(binary, a, b);
            return self.push(Op::Running(running, joined), bounds);
        }
        self.push(op, bounds)
    }

    fn push_carry(&mut self, running: Running, operand: Value, bounds: Bounds, cap: i64) -> Value {
        let zero = self.constant(0);
        let before = self.push(
            Op::Carried,
            Bounds {
                low: bounds.low.min(0),
                high: bounds.high.max(0),
            },
        );
        let mut now = match running {
            Running::Total => self.binary(Binary::Add, before, operand),
            Running::Peak => self.binary(Binary::Max, before, operand),
            // Multiplying by 0 or 1 ends the streak or keeps it.
            Running::Streak => {
                let longer = self.binary(Binary::Add, before, operand);
                let now = self.binary(Binary::Multiply, longer, operand);
                if self.nodes[operand.index()].bounds.low >= 0 {
                    now
                } else {
                    let when = self.binary(Binary::Less, operand, zero);
                    self.push(
                        Op::Select {
                            when,
                            then: before,
                            otherwise: now,
                        },
                        bounds,
                    )
                }
            }
        };
        if cap < bounds.high {
            let cap = self.constant(cap);
            now = self.binary(Binary::Min, now, cap);
        }
        self.counters.push(Counter {
            running,
            operand,
            now,
            cap: (cap < bounds.high).then_some(cap),
            lowest: bounds.low.min(0),
            highest: bounds.high.min(cap),
        });
        self.state.push(Carry {
            value: before,
            first: zero,
            next: now,
        });
        now
    }
}

/// For each node that is needed, a number from which up all its values have the same effect.
/// A running value can then stop there.
fn caps(nodes: &[Node], wanted: &[Value]) -> Vec<Option<i64>> {
    let mut caps = vec![None; nodes.len()];
    for value in wanted {
        caps[value.index()] = Some(NO_CAP);
    }
    let bounds = |value: Value| nodes[value.index()].bounds;
    // Go from the results to their operands, so that a node's cap is final when it is reached.
    for (index, node) in nodes.iter().enumerate().rev() {
        let Some(cap) = caps[index] else { continue };
        let less = |amount: i64| {
            if cap == NO_CAP {
                NO_CAP
            } else {
                cap.saturating_sub(amount)
            }
        };
        let above = |value: Value| bounds(value).high.saturating_add(1);
        // For example, `a < b` is false for every `a` from the highest `b` up.
        let operand_caps = match node.op {
            Op::Binary(Binary::Less, a, b) => [bounds(b).high, above(a), NO_CAP],
            Op::Binary(Binary::AtMost, a, b) => [above(b), bounds(a).high, NO_CAP],
            Op::Binary(Binary::Equal | Binary::NotEqual, a, b) => [above(b), above(a), NO_CAP],
            Op::Binary(Binary::Min, a, b) => {
                [cap.min(bounds(b).high), cap.min(bounds(a).high), NO_CAP]
            }
            Op::Binary(Binary::Add, a, b) => [less(bounds(b).low), less(bounds(a).low), NO_CAP],
            Op::Binary(Binary::Max, ..) | Op::Running(Running::Peak, _) => [cap; 3],
            Op::Running(Running::Total, a) if bounds(a).low >= 0 => [cap; 3],
            Op::Running(Running::Total, _) => {
                // A total that can fall again must be kept whole.
                caps[index] = Some(NO_CAP);
                [NO_CAP; 3]
            }
            Op::Select { .. } => [NO_CAP, cap, cap],
            Op::Lookup {
                first, ref entries, ..
            } => [first + entries.len() as i64 - 1; 3],
            _ => [NO_CAP; 3],
        };
        // A value with several readers needs the highest of their caps.
        for (operand, cap) in node.op.operands().zip(operand_caps) {
            let cap = cap.max(bounds(operand).low).max(0);
            caps[operand.index()] = caps[operand.index()].max(Some(cap));
        }
    }
    caps
}
