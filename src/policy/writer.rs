//! Adds nodes to finished code.

use crate::exact::parts::{combine, hull, spanning};
use crate::rules::code::{Binary, Bounds, Code, Instruction, Node, Op, Value};

/// The instructions are kept apart, for the caller to put where they belong.
pub struct Writer<'a> {
    pub code: &'a mut Code,
    pub instructions: Vec<Instruction>,
}

impl<'a> Writer<'a> {
    pub fn new(code: &'a mut Code) -> Self {
        Self {
            code,
            instructions: Vec::new(),
        }
    }

    /// Puts the instructions at the end of the turn.
    pub fn append(self) {
        self.code.turn.extend(self.instructions);
    }

    pub fn push(&mut self, op: Op, bounds: Bounds) -> Value {
        let value = Value(self.code.nodes.len() as u32);
        if !matches!(op, Op::Constant(_) | Op::Turn | Op::Carried) {
            self.instructions.push(Instruction::Work(value));
        }
        self.code.nodes.push(Node { op, bounds });
        value
    }

    pub fn constant(&mut self, number: i64) -> Value {
        self.push(Op::Constant(number), spanning(&[number]))
    }

    pub fn turn(&mut self) -> Value {
        let known = self.code.nodes.iter().position(|node| node.op == Op::Turn);
        let bounds = spanning(&[1, self.code.turns.into()]);
        known.map_or_else(|| self.push(Op::Turn, bounds), |at| Value(at as u32))
    }

    pub fn binary(&mut self, binary: Binary, a: Value, b: Value) -> Value {
        let (left, right) = (self.code.bounds(a), self.code.bounds(b));
        let is = |bounds: Bounds, number| bounds == spanning(&[number]);
        match (binary, combine(binary, left, right)) {
            (_, Bounds { low, high }) if low == high => self.constant(low),
            (Binary::Add, _) if is(left, 0) => b,
            (Binary::Add, _) if is(right, 0) => a,
            (Binary::Multiply, _) if is(right, 1) => a,
            (_, bounds) => self.push(Op::Binary(binary, a, b), bounds),
        }
    }

    pub fn with_constant(&mut self, binary: Binary, a: Value, number: i64) -> Value {
        let b = self.constant(number);
        self.binary(binary, a, b)
    }

    pub fn select(&mut self, when: Value, then: Value, otherwise: Value) -> Value {
        let op = Op::Select {
            when,
            then,
            otherwise,
        };
        match (
            self.code.bounds(when),
            hull(self.code.bounds(then), self.code.bounds(otherwise)),
        ) {
            (Bounds { low: 1, .. }, _) => then,
            (Bounds { high: 0, .. }, _) => otherwise,
            (_, Bounds { low, high }) if low == high => self.constant(low),
            (_, bounds) => self.push(op, bounds),
        }
    }

    pub fn lookup(&mut self, index: Value, first: i64, entries: Vec<i64>) -> Value {
        match (spanning(&entries), self.code.bounds(index)) {
            (Bounds { low, high }, _) if low == high => self.constant(low),
            (_, Bounds { low, high }) if low == high => {
                self.constant(entries[(low - first).clamp(0, entries.len() as i64 - 1) as usize])
            }
            (bounds, _) => {
                let entries = entries.into();
                let op = Op::Lookup {
                    index,
                    first,
                    entries,
                };
                self.push(op, bounds)
            }
        }
    }
}
