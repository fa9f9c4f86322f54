//! Backward liveness analysis: turns nodes into steps from the last to the first. A value is
//! *live*, and has a column, from where it is set to where it is last read.
//!
//! It also finds a roll's *cuts*: the faces after which what is done with it can come out
//! differently. `d100 <= 30` has one cut, at 30, and so needs two rows rather than a hundred.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::binomial::Binomial;
use super::plan::{Formula, Operand, Roll, Step};
use crate::rules::code::{Binary, Code, Op, Value};

/// Where a roll's faces part: after a value, if any, plus a number.
type Cut = (Option<Value>, i64);

/// The values that are read later in a block, and their columns.
pub struct Liveness<'a> {
    code: &'a Code,
    /// In the body of a loop, its `active`. That is 1, since games that have left make no passes.
    active: Option<Value>,
    pub columns: BTreeMap<Value, usize>,
    free: Vec<usize>,
    pub width: usize,
    /// The cuts of each value that has so far only been compared or looked up.
    cuts: FxHashMap<Value, Vec<Cut>>,
}

impl<'a> Liveness<'a> {
    pub fn new(code: &'a Code, active: Option<Value>) -> Self {
        Self {
            code,
            active,
            columns: BTreeMap::new(),
            free: Vec::new(),
            width: 0,
            cuts: FxHashMap::default(),
        }
    }

    /// The columns of all the live values.
    pub fn all(&self) -> Vec<usize> {
        self.columns.values().copied().collect()
    }

    /// Reads a value in a way that may tell all its numbers apart.
    pub fn read(&mut self, value: Value) -> Operand {
        self.cuts.remove(&value);
        self.operand(value)
    }

    /// Reads a value in a way that tells its numbers apart only at some cuts.
    fn read_at(&mut self, value: Value, cuts: impl Iterator<Item = Cut>) -> Operand {
        // Cuts are kept only for a roll and what is made straight from one. A value that is live
        // and has no cuts is read whole later on, so it gets none.
        let is_roll = |value| matches!(self.code.op(value), Op::Roll { .. });
        if is_roll(value) || self.code.op(value).operands().any(is_roll) {
            if !self.columns.contains_key(&value) {
                self.cuts.insert(value, Vec::new());
            }
            if let Some(known) = self.cuts.get_mut(&value) {
                known.extend(cuts);
            }
        }
        self.operand(value)
    }

    /// Reads a value that, plus a number, becomes one with these cuts.
    fn read_for(&mut self, value: Value, added: i64, cuts: Option<&Vec<Cut>>) -> Operand {
        match cuts {
            Some(cuts) => self.read_at(
                value,
                cuts.iter().map(|&(base, offset)| (base, offset - added)),
            ),
            None => self.read(value),
        }
    }

    fn constant(&self, value: Value) -> Option<i64> {
        match self.code.nodes.get(value.index())?.op {
            Op::Constant(number) => Some(number),
            _ if Some(value) == self.active => Some(1),
            _ => None,
        }
    }

    /// Makes a value live, in a free column, unless it is a constant.
    fn operand(&mut self, value: Value) -> Operand {
        self.constant(value)
            .map(Operand::Constant)
            .unwrap_or_else(|| {
                Operand::Column(*self.columns.entry(value).or_insert_with(|| {
                    self.free.pop().unwrap_or_else(|| {
                        self.width += 1;
                        self.width - 1
                    })
                }))
            })
    }

    pub fn release(&mut self, value: Value) {
        self.free.extend(self.columns.remove(&value));
    }

    /// The step that sets a value, unless nothing reads it.
    pub fn work(&mut self, value: Value) -> Option<Step> {
        let into = self.columns.remove(&value)?;
        let work = |formula| Step::Work { into, formula };
        let cuts = self.cuts.remove(&value);
        let step = match *self.code.op(value) {
            // Adding a constant shifts the cuts.
            Op::Binary(Binary::Add, a, b) if let Some(added) = self.constant(b) => {
                work(Formula::Binary(
                    Binary::Add,
                    self.read_for(a, added, cuts.as_ref()),
                    Operand::Constant(added),
                ))
            }
            Op::Binary(Binary::Add, a, b) if let Some(added) = self.constant(a) => {
                work(Formula::Binary(
                    Binary::Add,
                    self.read_for(b, added, cuts.as_ref()),
                    Operand::Constant(added),
                ))
            }
            // What a pass replaces need not be kept apart until the pass ends.
            Op::Select { when, then, .. } if Some(when) == self.active => work(Formula::Binary(
                Binary::Add,
                self.read_for(then, 0, cuts.as_ref()),
                Operand::Constant(0),
            )),
            Op::Binary(binary, a, b) => {
                let (a, b) = self.read_pair(binary, a, b);
                work(Formula::Binary(binary, a, b))
            }
            Op::Select {
                when,
                then,
                otherwise,
            } => {
                let [then, otherwise] =
                    [then, otherwise].map(|side| self.read_for(side, 0, cuts.as_ref()));
                work(Formula::Select(self.read(when), then, otherwise))
            }
            Op::Lookup {
                index,
                first,
                ref entries,
            } => {
                let changes = (first..)
                    .zip(entries.windows(2))
                    .filter(|(_, pair)| pair[0] != pair[1]);
                let index = self.read_at(index, changes.map(|(face, _)| (None, face)));
                work(Formula::Lookup {
                    index,
                    first,
                    entries: entries.clone(),
                })
            }
            Op::Roll { faces, when } => {
                let (cuts, kept) = (cuts.and_then(|cuts| self.known_cuts(cuts)), self.all());
                Step::Roll(Roll {
                    into,
                    faces: self.read(faces),
                    when: self.read(when),
                    cuts,
                    kept,
                })
            }
            Op::Binomial { dice, ways, out_of } => Step::Binomial(Binomial {
                into,
                kept: self.all(),
                dice: self.read(dice),
                ways: self.read(ways),
                out_of: self.read(out_of),
            }),
            ref op => unreachable!("{op:?} is never worked out in a plan"),
        };
        self.free.push(into);
        Some(step)
    }

    fn read_pair(&mut self, binary: Binary, a: Value, b: Value) -> (Operand, Operand) {
        // `a < b` changes after `a = b - 1`, and after `b = a`; and so on.
        let (for_a, for_b): (&[i64], &[i64]) = match binary {
            Binary::Less => (&[-1], &[0]),
            Binary::AtMost => (&[0], &[-1]),
            Binary::Equal | Binary::NotEqual => (&[-1, 0], &[-1, 0]),
            _ => return (self.read(a), self.read(b)),
        };
        let a_read = self.read_at(a, for_a.iter().map(|&offset| (Some(b), offset)));
        (
            a_read,
            self.read_at(b, for_b.iter().map(|&offset| (Some(a), offset))),
        )
    }

    /// `None` unless every cut is known before the roll is made.
    fn known_cuts(&self, mut cuts: Vec<Cut>) -> Option<Vec<(Operand, i64)>> {
        cuts.sort_unstable();
        cuts.dedup();
        let known = |value| {
            self.constant(value)
                .map(Operand::Constant)
                .or_else(|| self.columns.get(&value).copied().map(Operand::Column))
        };
        cuts.into_iter()
            .map(|(value, offset)| Some((value.map_or(Some(Operand::Constant(0)), known)?, offset)))
            .collect()
    }
}
