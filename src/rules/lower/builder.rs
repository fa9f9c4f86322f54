//! The code builder. It shares common subexpressions, and hoists what a loop does not change out of
//! that loop.

use rustc_hash::FxHashSet;

use super::known::Known;
use crate::rules::code::{Binary, Bounds, Carry, Instruction, Node, Op, Running, Value};

const USUAL_NODES: usize = 256;

/// The turn, or a loop that is still being built.
#[derive(Default)]
struct Region {
    instructions: Vec<Instruction>,
    carried: Vec<Value>,
}

pub struct Builder {
    pub nodes: Vec<Node>,
    /// For each node, how many loops deep it is worked out.
    depths: Vec<usize>,
    known: Known,
    checked: FxHashSet<Value>,
    regions: Vec<Region>,
    turns: i64,
    can_end: bool,
}

pub const NO: Value = Value(0);
pub const YES: Value = Value(1);

impl Builder {
    pub fn new(turns: u32, can_end: bool) -> Self {
        let mut builder = Self {
            nodes: Vec::with_capacity(USUAL_NODES),
            depths: Vec::with_capacity(USUAL_NODES),
            known: Known::new(),
            checked: FxHashSet::default(),
            regions: vec![Region::default()],
            turns: turns.into(),
            can_end,
        };
        builder.constant(0);
        builder.constant(1);
        builder
    }

    pub fn op(&self, value: Value) -> &Op {
        &self.nodes[value.index()].op
    }

    pub fn bounds(&self, value: Value) -> Bounds {
        self.nodes[value.index()].bounds
    }

    pub fn fixed(&self, value: Value) -> Option<i64> {
        let Bounds { low, high } = self.bounds(value);
        (low == high).then_some(low)
    }

    pub fn is_yes_no(&self, value: Value) -> bool {
        Bounds::YES_NO.covers(self.bounds(value))
    }

    fn push(&mut self, op: Op, bounds: Bounds, depth: usize) -> Value {
        let value = Value(self.nodes.len() as u32);
        if !matches!(op, Op::Constant(_) | Op::Turn | Op::Carried) {
            self.regions[depth]
                .instructions
                .push(Instruction::Work(value));
        }
        self.nodes.push(Node { op, bounds });
        self.depths.push(depth);
        value
    }

    /// The node for an operation that gives the same result whenever it is done.
    pub(super) fn node(&mut self, op: Op, bounds: Bounds) -> Value {
        let op = if bounds.low == bounds.high {
            Op::Constant(bounds.low)
        } else {
            op
        };
        let next = Value(self.nodes.len() as u32);
        let value = self.known.find_or_add(&op, next);
        if value != next {
            return value;
        }
        let depths = op.operands().map(|operand| self.depths[operand.index()]);
        let depth = if self.is_in_a_loop() {
            depths.max().unwrap_or(0)
        } else {
            0
        };
        self.push(op, bounds, depth)
    }

    /// Tightens bounds by something that holds in every game, whatever branch it takes.
    pub fn known_within(&mut self, value: Value, bounds: Bounds) -> Value {
        let old = self.bounds(value);
        let new = Bounds::between(old.low.max(bounds.low), old.high.min(bounds.high));
        if new.low >= new.high {
            return if new.low == new.high {
                self.constant(new.low)
            } else {
                value
            };
        }
        self.nodes[value.index()].bounds = new;
        value
    }

    #[inline]
    pub fn constant(&mut self, number: i64) -> Value {
        let known = self.known.small_number(number);
        known.unwrap_or_else(|| self.node(Op::Constant(number), Bounds::only(number)))
    }

    pub fn turn(&mut self) -> Value {
        self.node(Op::Turn, Bounds::between(1, self.turns))
    }

    /// As [`Self::turn`], for a measure. Where games can end it is a running total, so that the
    /// solver need not work out the dice again for each turn.
    pub fn turns_played(&mut self) -> Value {
        if !self.can_end {
            return self.turn();
        }
        self.node(
            Op::Running(Running::Total, YES),
            Bounds::between(1, self.turns),
        )
    }

    pub fn carried(&mut self, bounds: Bounds) -> Value {
        let depth = self.regions.len() - 1;
        let value = self.push(Op::Carried, bounds, depth);
        self.regions[depth].carried.push(value);
        value
    }

    /// A copy of a value that nothing sees through, or shares.
    pub fn marked(&mut self, value: Value) -> Value {
        self.in_order(Op::Binary(Binary::Max, value, value), self.bounds(value))
    }

    /// A node that is worked out just here: it is neither shared nor hoisted.
    pub fn in_order(&mut self, op: Op, bounds: Bounds) -> Value {
        self.push(op, bounds, self.regions.len() - 1)
    }

    pub fn is_in_a_loop(&self) -> bool {
        self.regions.len() > 1
    }

    /// A die whose faces are kept within what a die may have.
    pub fn roll(&mut self, faces: Value, when: Value, most_faces: i64) -> Value {
        let faces = self.clamp(faces, 1, most_faces);
        let high = self.bounds(faces).high;
        if high == 1 || when == NO {
            return YES;
        }
        self.push(
            Op::Roll { faces, when },
            Bounds { low: 1, high },
            self.regions.len() - 1,
        )
    }

    pub fn running(&mut self, kind: Running, of: Value) -> Value {
        let each = self.bounds(of);
        if kind == Running::Peak
            && (each.low == each.high
                || matches!(self.op(of), Op::Turn | Op::Running(Running::Total, YES)))
        {
            return of;
        }
        if kind == Running::Streak && each.high < 1 {
            return NO;
        }
        if each.low == each.high {
            let turn = self.turns_played();
            return self.binary(Binary::Multiply, turn, of);
        }
        let bounds = match kind {
            Running::Streak => Bounds::up_to(self.turns),
            Running::Total => Bounds::of(Binary::Multiply, each, Bounds::between(1, self.turns)),
            Running::Peak => each,
        };
        self.node(Op::Running(kind, of), bounds)
    }

    /// Whether a check of this could fail, and is not one that has been made already.
    pub fn needs_check(&self, failed: Value) -> bool {
        failed != NO && !self.checked.contains(&failed)
    }

    pub fn emit(&mut self, instruction: Instruction) {
        if let Instruction::Check { failed, .. } = instruction {
            self.checked.insert(failed);
        }
        let depth = self.regions.len() - 1;
        self.regions[depth].instructions.push(instruction);
    }

    pub fn open_loop(&mut self) {
        self.regions.push(Region::default());
    }

    /// Gives the body. What it worked out is stale after the loop, so it is forgotten.
    pub fn close_loop(&mut self) -> Vec<Instruction> {
        let region = self.regions.pop().unwrap_or_default();
        for instruction in &region.instructions {
            if let Instruction::Work(value) = instruction {
                self.known.forget(&self.nodes[value.index()].op);
            }
        }
        for value in &region.carried {
            self.depths[value.index()] -= 1;
        }
        region.instructions
    }

    /// Of the loops that are closed, however deep.
    pub fn carries_of_loops(&self) -> Vec<Carry> {
        let (mut carries, mut blocks) = (Vec::new(), vec![&self.regions[0].instructions]);
        while let Some(block) = blocks.pop() {
            for instruction in block {
                if let Instruction::Loop(inner) = instruction {
                    carries.extend(&inner.carries);
                    blocks.push(&inner.body);
                }
            }
        }
        carries
    }

    pub fn finish(mut self) -> (Vec<Node>, Vec<Instruction>) {
        (self.nodes, self.regions.swap_remove(0).instructions)
    }
}
