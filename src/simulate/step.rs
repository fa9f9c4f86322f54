//! What the machine runs: a flat list of steps, each over a whole column of games.

use std::sync::Arc;

use crate::rules::code::{Array, Binary};

/// The bits of a lane: 8, 16 or 64.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Width {
    Byte,
    Narrow,
    Wide,
}

/// One number for each game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Column {
    index: u32,
    pub width: Width,
}

impl Column {
    pub fn new(index: usize, width: Width) -> Self {
        let index = index as u32;
        Self { index, width }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.index as usize
    }

    #[inline(always)]
    pub fn is_byte(self) -> bool {
        self.width == Width::Byte
    }

    #[inline(always)]
    pub fn is_wide(self) -> bool {
        self.width == Width::Wide
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input<Number = i16> {
    Column(Column),
    Constant(Number),
}

impl<Number> Input<Number> {
    fn visit(&mut self, visit: &mut impl FnMut(&mut Column)) {
        if let Self::Column(column) = self {
            visit(column);
        }
    }
}

/// Whether `of - minus` is one of the `length` numbers from `low` up, going round past the top.
/// Every comparison takes this one form, and so does its opposite.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Test {
    pub of: Column,
    pub minus: Option<Column>,
    pub low: i16,
    /// Never 0.
    pub length: u16,
}

impl Test {
    pub fn opposite(self) -> Self {
        Self {
            low: self.low.wrapping_add_unsigned(self.length),
            length: self.length.wrapping_neg(),
            ..self
        }
    }

    /// Whether the other holds wherever this does.
    pub fn implies(self, other: Self) -> bool {
        let start = self.low.wrapping_sub(other.low).cast_unsigned();
        (self.of, self.minus) == (other.of, other.minus)
            && (start.checked_add(self.length)).is_some_and(|end| end <= other.length)
    }

    /// The same test of bytes, whose range goes round past 127. `None` if all pass, or none.
    pub fn of_bytes(self) -> Option<Self> {
        let holds = |byte: i8| i16::from(byte).wrapping_sub(self.low).cast_unsigned() < self.length;
        let starts = |&byte: &i8| holds(byte) && !holds(byte.wrapping_sub(1));
        let end = self.low.wrapping_add_unsigned(self.length);
        let low = [self.low as i8, i8::MIN].into_iter().find(starts)?;
        let stops = |&byte: &i8| !holds(byte) && holds(byte.wrapping_sub(1));
        let end = [end as i8, i8::MIN].into_iter().find(stops)?;
        Some(Self {
            low: low.into(),
            length: end.wrapping_sub(low).cast_unsigned().into(),
            ..self
        })
    }
}

/// One test, or two that must both hold. The second has no `minus`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Condition(pub Test, pub Option<Test>);

impl Condition {
    pub fn tests(&mut self) -> impl Iterator<Item = &mut Test> {
        std::iter::once(&mut self.0).chain(&mut self.1)
    }

    fn visit(&mut self, visit: &mut impl FnMut(&mut Column)) {
        for test in self.tests() {
            visit(&mut test.of);
            if let Some(minus) = &mut test.minus {
                visit(minus);
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
}

/// How a column of bytes or a narrow one is worked out from others of its width. Sums go round past
/// the top, so in bytes only the low half of a constant matters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Formula {
    /// It can read bytes into a narrow column, or the other way.
    Copy(Input),
    Turn,
    Scale {
        of: Column,
        times: i16,
        plus: i16,
    },
    Clamp {
        of: Column,
        low: i16,
        high: i16,
    },
    Pair(Arithmetic, Column, Column),
    /// `then + plus`, or `otherwise`.
    Choose {
        when: Condition,
        then: Input,
        plus: i16,
        otherwise: Input,
    },
    /// `base + by`, or `base`.
    Bump {
        when: Condition,
        base: Column,
        by: Input,
    },
    /// `entries[index - first]`, where an index past `first` or `last` reads that end. The entries
    /// are padded to whole blocks. It is narrow.
    Lookup {
        index: Column,
        first: i16,
        last: i16,
        entries: Box<[i16]>,
    },
    /// As `Lookup`, for a table whose entries are `lowest` plus a byte. They are padded to whole
    /// pages.
    LookupBytes {
        index: Column,
        first: i16,
        last: i16,
        lowest: i16,
        entries: Box<[u8]>,
    },
    /// A die whose faces differ from game to game. Each of its columns may have either width.
    Roll {
        faces: Column,
    },
}

/// The slow way to work out a narrow or wide column, from others of either width.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum WideFormula {
    Copy(Input<i64>),
    Binary(Binary, Input<i64>, Input<i64>),
    Select {
        when: Input<i64>,
        then: Input<i64>,
        otherwise: Input<i64>,
    },
    Lookup {
        index: Input<i64>,
        first: i64,
        entries: Arc<[i64]>,
    },
}

/// An [`Access`](crate::rules::code::Access), on columns that are not wide.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ArrayStep {
    Read {
        out: Column,
        index: Column,
    },
    Write {
        index: Column,
        value: Column,
    },
    Draw {
        out: Column,
        top: Column,
        position: Column,
    },
}

/// `out` is `base + 1`, or `base`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tick {
    pub when: Test,
    pub base: Column,
    pub out: Column,
}

/// The work of several steps on bytes. No test has a `minus`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fused {
    /// Adds 1 to the streak or else ends it, and raises the peak to it.
    Streak {
        when: Test,
        streak: Column,
        peak: Column,
    },
    /// They all test one column, and add nothing unless the guard holds.
    Ticks {
        guard: Option<Test>,
        ticks: Vec<Tick>,
    },
}

impl Fused {
    pub const MOST_TICKS: usize = 3;
}

/// A step may write to a column that it reads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Set(Column, Formula),
    /// A `Set` whose result is needed only in this turn.
    SetInTurn(u32, Column, Formula),
    /// Made after all the passes that ask what a step reads and writes.
    Fused(Box<Fused>),
    SetWide(Column, Box<WideFormula>),
    /// Dice with these faces, all cut from the same 16 random bits, into columns of one width.
    Roll(Vec<(Column, u16)>),
    /// On the array at this index of the plan's.
    Array(usize, ArrayStep),
    Check {
        failed: Condition,
        fault: usize,
    },
    Note {
        when: Column,
        value: Column,
        note: usize,
    },
    /// Opens the outermost loop.
    EachTurn,
    /// Opens a loop, or jumps past the `Repeat` at `end` if no game is active.
    While {
        active: Column,
        too_long: Option<usize>,
        end: usize,
        /// If games that leave the loop are set aside: the columns that move with them.
        regrouped: Box<[Column]>,
    },
    /// Closes the loop that opens at `start`.
    Repeat {
        start: usize,
    },
    /// Stops at the end of a turn, for these columns to be tallied.
    Read(Vec<Column>),
}

impl Step {
    /// Visits the columns that are read, starting with the one that the result most likely
    /// replaces.
    pub fn reads(&mut self, mut visit: impl FnMut(&mut Column)) {
        let visit = &mut visit;
        match self {
            Self::Set(_, formula) | Self::SetInTurn(_, _, formula) => match formula {
                Formula::Copy(input) => input.visit(visit),
                Formula::Turn => {}
                Formula::Scale { of, .. } | Formula::Clamp { of, .. } => visit(of),
                Formula::Lookup { index: of, .. }
                | Formula::LookupBytes { index: of, .. }
                | Formula::Roll { faces: of } => visit(of),
                Formula::Pair(_, a, b) => {
                    visit(a);
                    visit(b);
                }
                Formula::Choose {
                    when,
                    then,
                    otherwise,
                    ..
                } => {
                    otherwise.visit(visit);
                    then.visit(visit);
                    when.visit(visit);
                }
                Formula::Bump { when, base, by } => {
                    visit(base);
                    by.visit(visit);
                    when.visit(visit);
                }
            },
            Self::SetWide(_, formula) => match &mut **formula {
                WideFormula::Copy(input) | WideFormula::Lookup { index: input, .. } => {
                    input.visit(visit)
                }
                WideFormula::Binary(_, a, b) => {
                    a.visit(visit);
                    b.visit(visit);
                }
                WideFormula::Select {
                    when,
                    then,
                    otherwise,
                } => {
                    otherwise.visit(visit);
                    then.visit(visit);
                    when.visit(visit);
                }
            },
            Self::Array(_, ArrayStep::Read { index, .. }) => visit(index),
            Self::Check { failed, .. } => failed.visit(visit),
            Self::Array(
                _,
                ArrayStep::Write { index: a, value: b }
                | ArrayStep::Draw {
                    top: a,
                    position: b,
                    ..
                },
            ) => {
                visit(a);
                visit(b);
            }
            Self::While {
                active, regrouped, ..
            } => {
                visit(active);
                for column in regrouped {
                    visit(column);
                }
            }
            Self::Note { when, value, .. } => {
                visit(when);
                visit(value);
            }
            Self::Read(columns) => {
                for column in columns {
                    visit(column);
                }
            }
            Self::Roll(_) | Self::EachTurn | Self::Repeat { .. } => {}
            Self::Fused(_) => unreachable!("steps are fused after every other pass"),
        }
    }

    pub fn writes(&mut self, mut visit: impl FnMut(&mut Column)) {
        match self {
            Self::Set(out, _)
            | Self::SetInTurn(_, out, _)
            | Self::SetWide(out, _)
            | Self::Array(_, ArrayStep::Read { out, .. } | ArrayStep::Draw { out, .. }) => {
                visit(out)
            }
            Self::Roll(dice) => {
                for (out, _) in dice {
                    visit(out);
                }
            }
            Self::Fused(_) => unreachable!("steps are fused after every other pass"),
            _ => {}
        }
    }
}

/// A whole game, ready to run.
#[derive(Debug, Clone)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// How many there are of each [`Width`].
    pub columns: [usize; 3],
    /// The columns that last from turn to turn, which are all set before the first.
    pub lasting: Vec<Column>,
    pub arrays: Vec<Arc<Array>>,
}
