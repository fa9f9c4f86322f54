//! Writes code node by node, with true bounds, so that tests can aim at shapes that rule text
//! hides.

use crate::rules::code::{
    Binary, Bounds, Carry, Code, Instruction, Loop, Node, Op, Per, Reading, Running, Value,
};

pub struct Writer(pub Code);

impl Writer {
    /// Adds zones to the spread.
    pub fn spread(&mut self, zones: &[Value]) {
        let orders = [self.0.spread(), zones].concat();
        self.0.spreads = vec![crate::rules::code::Spread {
            orders,
            counts: None,
        }];
    }

    pub fn new(turns: u32) -> Self {
        Self(Code {
            turns,
            nodes: vec![],
            state: vec![],
            turn: vec![],
            readings: vec![],
            spreads: Vec::new(),
            ending: None,
            labels: Default::default(),
        })
    }

    pub fn node(&mut self, op: Op, low: i64, high: i64) -> Value {
        let value = Value(self.0.nodes.len() as u32);
        if !matches!(op, Op::Constant(_) | Op::Turn | Op::Carried) {
            self.0.turn.push(Instruction::Work(value));
        }
        self.0.nodes.push(Node {
            op,
            bounds: Bounds { low, high },
        });
        value
    }

    pub fn number(&mut self, number: i64) -> Value {
        self.node(Op::Constant(number), number, number)
    }

    pub fn turn(&mut self) -> Value {
        self.node(Op::Turn, 1, self.0.turns.into())
    }

    pub fn die(&mut self, faces: i64) -> Value {
        let faces = self.number(faces);
        self.roll(faces)
    }

    pub fn roll(&mut self, faces: Value) -> Value {
        let when = self.number(1);
        self.node(Op::Roll { faces, when }, 1, self.0.bounds(faces).high)
    }

    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        let (x, y) = (self.0.bounds(a), self.0.bounds(b));
        let corners = [
            (x.low, y.low),
            (x.low, y.high),
            (x.high, y.low),
            (x.high, y.high),
        ]
        .map(|(x, y)| op.apply(x, y));
        let (low, high) = match op {
            Binary::Equal | Binary::NotEqual | Binary::Less | Binary::AtMost => (0, 1),
            Binary::Divide => (
                -x.low.abs().max(x.high.abs()),
                x.low.abs().max(x.high.abs()),
            ),
            _ => (
                corners.into_iter().min().unwrap(),
                corners.into_iter().max().unwrap(),
            ),
        };
        self.node(Op::Binary(op, a, b), low, high)
    }

    pub fn with(&mut self, op: Binary, a: Value, number: i64) -> Value {
        let number = self.number(number);
        self.binary(op, a, number)
    }

    pub fn clamp(&mut self, value: Value, low: i64, high: i64) -> Value {
        let raised = if self.0.bounds(value).low < low {
            self.with(Binary::Max, value, low)
        } else {
            value
        };
        if self.0.bounds(raised).high > high {
            self.with(Binary::Min, raised, high)
        } else {
            raised
        }
    }

    pub fn select(&mut self, when: Value, then: Value, otherwise: Value) -> Value {
        let (a, b) = (self.0.bounds(then), self.0.bounds(otherwise));
        self.node(
            Op::Select {
                when,
                then,
                otherwise,
            },
            a.low.min(b.low),
            a.high.max(b.high),
        )
    }

    pub fn lookup(&mut self, index: Value, first: i64, entries: &[i64]) -> Value {
        let (low, high) = (
            *entries.iter().min().unwrap(),
            *entries.iter().max().unwrap(),
        );
        self.node(
            Op::Lookup {
                index,
                first,
                entries: entries.into(),
            },
            low,
            high,
        )
    }

    pub fn running(&mut self, running: Running, of: Value) -> Value {
        let turns = if running == Running::Peak {
            1
        } else {
            i64::from(self.0.turns)
        };
        let Bounds { low, high } = self.0.bounds(of);
        self.node(
            Op::Running(running, of),
            low.min(low * turns),
            high.max(high * turns),
        )
    }

    /// A carry that stays as it is until its `next` is set.
    pub fn carry(&mut self, first: Value, low: i64, high: i64) -> Carry {
        let value = self.node(Op::Carried, low, high);
        Carry {
            value,
            first,
            next: value,
        }
    }

    /// Moves the instructions from `start` on into a loop, whose first carry says if it is active.
    pub fn close_loop(&mut self, start: usize, carries: Vec<Carry>, too_long: Option<usize>) {
        let body = self.0.turn.split_off(start);
        self.0.turn.push(Instruction::Loop(Loop {
            active: carries[0].value,
            carries,
            body,
            open_ended: false,
            too_long,
        }));
    }

    /// A loop of `passes` passes round `body`, which hears whether it is active and gives its own
    /// carries.
    pub fn repeat(
        &mut self,
        passes: Value,
        too_long: Option<usize>,
        body: impl FnOnce(&mut Self, Value) -> Vec<Carry>,
    ) {
        let begins = self.with(Binary::NotEqual, passes, 0);
        let (mut active, mut left) = (
            self.carry(begins, 0, 1),
            self.carry(passes, 0, self.0.bounds(passes).high),
        );
        let start = self.0.turn.len();
        let carries = body(self, active.value);
        let fewer = self.with(Binary::Subtract, left.value, 1);
        left.next = self.with(Binary::Max, fewer, 0);
        active.next = if self.0.bounds(passes).high <= 1 {
            self.number(0)
        } else {
            self.with(Binary::NotEqual, left.next, 0)
        };
        self.close_loop(
            start,
            [active, left].into_iter().chain(carries).collect(),
            too_long,
        );
    }

    pub fn check(&mut self, failed: Value, fault: usize) {
        self.0.turn.push(Instruction::Check { failed, fault });
    }

    pub fn read(&mut self, per: Per, value: Value) {
        self.0.readings.push(Reading {
            per,
            value,
            over: None,
            counts: None,
            is_minor: false,
            distribution: true,
        });
    }

    pub fn share(&mut self, per: Per, value: Value, over: Value) {
        self.0.readings.push(Reading {
            per,
            value,
            over: Some(over),
            counts: None,
            is_minor: false,
            distribution: false,
        });
    }
}
