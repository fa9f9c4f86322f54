//! What the machine runs: a flat list of steps, each over a whole column of games.

use std::sync::Arc;

use crate::rules::code::{Array, Binary};

/// One number for each game. Its lanes have 16 bits, or 64 if it is wide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Column(u32);

impl Column {
    const WIDE: u32 = 1 << 31;

    pub fn new(index: usize, wide: bool) -> Self {
        Self(index as u32 | if wide { Self::WIDE } else { 0 })
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & !Self::WIDE) as usize
    }

    #[inline(always)]
    pub fn is_wide(self) -> bool {
        self.0 & Self::WIDE != 0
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
}

/// One test, or two that must both hold. The second has no `minus`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Condition(pub Test, pub Option<Test>);

impl Condition {
    fn visit(&mut self, visit: &mut impl FnMut(&mut Column)) {
        for test in std::iter::once(&mut self.0).chain(&mut self.1) {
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

/// How a narrow column is worked out from narrow columns.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Formula {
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
    /// are padded to whole blocks.
    Lookup {
        index: Column,
        first: i16,
        last: i16,
        entries: Box<[i16]>,
    },
    /// As `Lookup`, for a long table whose entries are `lowest` plus a byte. They are padded to whole
    /// pages.
    LookupBytes {
        index: Column,
        first: i16,
        last: i16,
        lowest: i16,
        entries: Box<[u8]>,
    },
    /// A die whose faces differ from game to game.
    Roll {
        faces: Column,
    },
}

/// The slow way to work out a column of either width, from columns of either width.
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

/// An [`Access`](crate::rules::code::Access), on narrow columns.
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

/// A step may write to a column that it reads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Set(Column, Formula),
    SetWide(Column, Box<WideFormula>),
    /// Dice with these faces, all cut from the same 16 random bits.
    Roll(Vec<(Column, u16)>),
    /// On the array at this index of the plan's.
    Array(usize, ArrayStep),
    Check {
        failed: Column,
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
            Self::Set(_, formula) => match formula {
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
            Self::Array(_, ArrayStep::Read { index: column, .. })
            | Self::Check { failed: column, .. } => visit(column),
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
        }
    }

    pub fn writes(&mut self, mut visit: impl FnMut(&mut Column)) {
        match self {
            Self::Set(out, _)
            | Self::SetWide(out, _)
            | Self::Array(_, ArrayStep::Read { out, .. } | ArrayStep::Draw { out, .. }) => {
                visit(out)
            }
            Self::Roll(dice) => {
                for (out, _) in dice {
                    visit(out);
                }
            }
            _ => {}
        }
    }
}

/// A whole game, ready to run.
#[derive(Debug, Clone)]
pub struct Plan {
    pub steps: Vec<Step>,
    pub narrow_columns: usize,
    pub wide_columns: usize,
    pub arrays: Vec<Arc<Array>>,
}

impl Plan {
    /// The columns that last from turn to turn, which are all set before the first.
    pub fn lasting_columns(&self) -> Vec<Column> {
        let written = |steps: &[Step]| {
            let mut columns = Vec::new();
            for step in steps {
                step.clone().writes(|column| columns.push(*column));
            }
            columns
        };
        let turn = self.steps.iter().position(|step| *step == Step::EachTurn);
        let (start, turn) = self.steps.split_at(turn.unwrap_or(0));
        // What no turn changes is the same in every lane.
        let changed: rustc_hash::FxHashSet<Column> = written(turn).into_iter().collect();
        let mut lasting = written(start);
        lasting.retain(|column| changed.contains(column));
        lasting
    }
}
