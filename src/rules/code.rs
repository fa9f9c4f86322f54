//! One turn as a small program on whole numbers: all that the two engines share.
//!
//! Every value is set once. There are no branches: both sides of an `if` are worked out, and
//! [`Op::Select`] picks. Every operation is exact and defined for all operands, so only a
//! [`Instruction::Check`] can fail. A yes/no is 0 or 1.

use std::sync::Arc;

use super::Labels;

/// The most passes that the counted loops of one game may make in one turn.
pub const MOST_LOOP_PASSES: u32 = 100_000;
/// Turn-by-turn figures stop when fewer than one game in so many plays the turn.
pub const RAREST_TURN: u32 = 1_000;
/// In one [`Array`].
pub const MOST_CELLS: usize = 2_048;

/// The result of a node, by its index in [`Code::nodes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(pub u32);

impl Value {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Bounds that a value keeps in every game, both included. They may be far from tight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Node {
    pub op: Op,
    pub bounds: Bounds,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Op {
    Constant(i64),
    /// This turn's number, from 1.
    Turn,
    /// A value that lasts from turn to turn or from pass to pass: see [`Carry`].
    Carried,
    Binary(Binary, Value, Value),
    Select {
        when: Value,
        then: Value,
        otherwise: Value,
    },
    /// `entries[index - first]`; an index past either end reads that end.
    Lookup {
        index: Value,
        first: i64,
        entries: Arc<[i64]>,
    },
    /// A fair roll from 1 to `faces`, which is 1 to 10,000. Where `when` is 0 no result depends on
    /// the roll, so an engine may give any of those numbers.
    Roll {
        faces: Value,
        when: Value,
    },
    /// Only in the code that is made for the solver. How many of `dice` dice show `face` or more,
    /// as `ways` of their sides do. `die` is a roll that stands for them all, and nothing else
    /// reads it. The counts of one die follow it by rising face, after all else that they read.
    Reaching {
        die: Value,
        dice: Value,
        ways: Value,
        face: i64,
    },
    /// What the solver turns [`Op::Reaching`] into: how many of `dice` fresh dice with `out_of` sides
    /// fall on one of `ways` of them.
    Binomial {
        dice: Value,
        ways: Value,
        out_of: Value,
    },
    /// A value over the game so far, this turn included. It starts at 0. It is never inside a
    /// loop, and no roll, loop or carried value depends on it.
    Running(Running, Value),
    /// Only in the code that is made for the simulator. Accesses are made in the order of their
    /// instructions. `after` is the change before this one, or a constant if none matters; it is
    /// there to show what depends on what, and a value that is carried for it holds nothing.
    Array {
        array: Arc<Array>,
        after: Value,
        access: Access,
    },
}

/// A row of cells that each game has.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Array {
    /// Tells apart two that look the same.
    pub id: usize,
    /// The index of the first cell. An index past either end means that end.
    pub first: i64,
    pub start: Vec<i64>,
    /// Of every cell. They fit 16 bits, as do the indexes.
    pub bounds: Bounds,
    /// Whether it lasts from turn to turn, or starts each afresh.
    pub lasts: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Access {
    Read {
        index: Value,
    },
    /// Its own value means nothing.
    Write {
        index: Value,
        value: Value,
    },
    /// Counts from `top`, which is position 1, going round past the last cell. Swaps the cell at
    /// `position` with `top`, and gives what it held.
    Draw {
        top: Value,
        position: Value,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    /// Rounds toward minus infinity, and gives 0 for a divisor of 0.
    Divide,
    /// Also `and`.
    Min,
    /// Also `or`.
    Max,
    Equal,
    NotEqual,
    Less,
    AtMost,
}

impl Binary {
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide if b == 0 => 0,
            Self::Divide => (a * b.signum()).div_euclid(b.abs()),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => i64::from(a == b),
            Self::NotEqual => i64::from(a != b),
            Self::Less => i64::from(a < b),
            Self::AtMost => i64::from(a <= b),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Running {
    /// The sum over the turns.
    Total,
    /// For how many turns running the value has now been 1. A 0 ends the streak, and a -1 passes
    /// over the turn.
    Streak,
    /// The highest so far of a value that is never below 0.
    Peak,
}

impl Op {
    pub fn operands(&self) -> impl Iterator<Item = Value> + use<> {
        let operands = match *self {
            Self::Constant(_) | Self::Turn | Self::Carried => [None; 3],
            Self::Lookup { index: a, .. } | Self::Running(_, a) => [Some(a), None, None],
            Self::Binary(_, a, b) | Self::Roll { faces: a, when: b } => [Some(a), Some(b), None],
            Self::Select {
                when,
                then,
                otherwise,
            } => [Some(when), Some(then), Some(otherwise)],
            Self::Reaching {
                die, dice, ways, ..
            } => [Some(die), Some(dice), Some(ways)],
            Self::Binomial { dice, ways, out_of } => [Some(dice), Some(ways), Some(out_of)],
            Self::Array { after, access, .. } => match access {
                Access::Read { index } => [Some(after), Some(index), None],
                Access::Write { index: a, value: b }
                | Access::Draw {
                    top: a,
                    position: b,
                } => [Some(after), Some(a), Some(b)],
            },
        };
        operands.into_iter().flatten()
    }

    /// The same operation on other values.
    pub fn with_operands(&self, mut copy: impl FnMut(Value) -> Value) -> Self {
        match self.clone() {
            Self::Binary(binary, a, b) => Self::Binary(binary, copy(a), copy(b)),
            Self::Select {
                when,
                then,
                otherwise,
            } => Self::Select {
                when: copy(when),
                then: copy(then),
                otherwise: copy(otherwise),
            },
            Self::Lookup {
                index,
                first,
                entries,
            } => Self::Lookup {
                index: copy(index),
                first,
                entries,
            },
            Self::Roll { faces, when } => Self::Roll {
                faces: copy(faces),
                when: copy(when),
            },
            Self::Reaching {
                die,
                dice,
                ways,
                face,
            } => Self::Reaching {
                die: copy(die),
                dice: copy(dice),
                ways: copy(ways),
                face,
            },
            Self::Binomial { dice, ways, out_of } => Self::Binomial {
                dice: copy(dice),
                ways: copy(ways),
                out_of: copy(out_of),
            },
            Self::Running(running, a) => Self::Running(running, copy(a)),
            Self::Array {
                array,
                after,
                access,
            } => Self::Array {
                array,
                after: copy(after),
                access: match access {
                    Access::Read { index } => Access::Read { index: copy(index) },
                    Access::Write { index, value } => Access::Write {
                        index: copy(index),
                        value: copy(value),
                    },
                    Access::Draw { top, position } => Access::Draw {
                        top: copy(top),
                        position: copy(position),
                    },
                },
            },
            op @ (Self::Constant(_) | Self::Turn | Self::Carried) => op,
        }
    }
}

/// `value` is `first` in the first turn or pass, and after that what `next` was in the one before.
/// All the carries of a turn or loop move at the same moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Carry {
    pub value: Value,
    pub first: Value,
    pub next: Value,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Instruction {
    /// Works out a node. Constants, `Turn` and `Carried` have no instruction.
    Work(Value),
    Loop(Loop),
    /// Ends the run where `failed` is 1. `fault` is an index into the program's list of faults.
    Check {
        failed: Value,
        fault: usize,
    },
    /// Something to tell the player where `when` is 1. Only a narrated program has these.
    Note {
        when: Value,
        value: Value,
        note: usize,
    },
}

/// Runs `body` while `active`, one of the carried values, is 1; that may be no times.
///
/// A pass in which `active` is 0 changes no carried value and fails no check, so games that have
/// finished can run on beside those that haven't. Afterwards only the carried values can be read.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Loop {
    pub active: Value,
    pub carries: Vec<Carry>,
    pub body: Vec<Instruction>,
    /// A `repeat until`, which has no last pass that is known beforehand.
    pub open_ended: bool,
    /// For a loop that the rule text wrote: the fault of passing [`MOST_LOOP_PASSES`] in it.
    pub too_long: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Per {
    /// Read at the end of every turn.
    Turn,
    /// Read at the end of the last turn that is played.
    Game,
}

/// What to read for one measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reading {
    pub per: Per,
    pub value: Value,
    /// Makes it a share: the mean of `value` over the mean of this.
    pub over: Option<Value>,
    /// A yes/no. The turns, or the games, in which it is 0 are left out.
    pub counts: Option<Value>,
    /// Whether the chance of each value is wanted, as well as the mean.
    pub distribution: bool,
    /// Whether the solver should give up on it early, as it is seldom wanted and often hopeless.
    pub is_minor: bool,
}

impl Reading {
    /// Of one value, in every turn or game, with its distribution.
    pub fn new(per: Per, value: Value) -> Self {
        Self {
            per,
            value,
            over: None,
            counts: None,
            distribution: true,
            is_minor: false,
        }
    }
}

/// The zones of one side, whose orders have a joint distribution over the turns.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Spread {
    pub orders: Vec<Value>,
    /// As in a [`Reading`].
    pub counts: Option<Value>,
}

/// How a game can end before its last turn. An engine plays no turn of a game after its end, so
/// what the state then holds does not matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ending {
    /// A yes/no: this turn is the last. It depends on no running value.
    pub ends: Value,
    /// For a game with no limit of its own: the fault of not ending within [`Code::turns`].
    pub too_long: Option<usize>,
}

/// Two cases with equal code have the same odds.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Code {
    /// The most turns that a game can last.
    pub turns: u32,
    pub ending: Option<Ending>,
    /// Operands come before the nodes that read them.
    pub nodes: Vec<Node>,
    /// What lasts from turn to turn. Each `first` is a constant.
    pub state: Vec<Carry>,
    pub turn: Vec<Instruction>,
    pub readings: Vec<Reading>,
    /// One for each side whose spread is wanted. Only the simulator takes more than one.
    pub spreads: Vec<Spread>,
    pub labels: Labels,
}

impl Code {
    /// Whether a game goes on until it ends, and so fails if it reaches [`Self::turns`].
    pub fn is_unlimited(&self) -> bool {
        self.ending.is_some_and(|ending| ending.too_long.is_some())
    }

    /// The orders of the first spread. Empty if there is none.
    pub fn spread(&self) -> &[Value] {
        self.spreads.first().map_or(&[], |spread| &spread.orders)
    }

    /// Adds a node that is worked out at the end of the turn.
    pub fn append(&mut self, op: Op, low: i64, high: i64) -> Value {
        let value = Value(self.nodes.len() as u32);
        if !matches!(op, Op::Constant(_)) {
            self.turn.push(Instruction::Work(value));
        }
        self.nodes.push(Node {
            op,
            bounds: Bounds { low, high },
        });
        value
    }

    pub fn constant(&mut self, number: i64) -> Value {
        self.append(Op::Constant(number), number, number)
    }

    /// Whether some loop has no last pass, so that the solver leaves out its rarest runs.
    pub fn has_open_loop(&self) -> bool {
        fn has_one(instructions: &[Instruction]) -> bool {
            instructions.iter().any(|instruction| {
                matches!(instruction, Instruction::Loop(it) if it.open_ended || has_one(&it.body))
            })
        }
        has_one(&self.turn)
    }

    pub fn op(&self, value: Value) -> &Op {
        &self.nodes[value.index()].op
    }

    /// Its number, if it is a constant.
    pub fn fixed(&self, value: Value) -> Option<i64> {
        match *self.op(value) {
            Op::Constant(number) => Some(number),
            _ => None,
        }
    }

    pub fn bounds(&self, value: Value) -> Bounds {
        self.nodes[value.index()].bounds
    }
}

/// A failed check, as an engine reports it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub turn: u32,
    pub fault: usize,
}
