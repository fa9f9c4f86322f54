//! Instruction selection: picks the cheapest formula for each value, and turns carries into copies.
//!
//! A formula may reach past its operands to theirs. What is then left unread is dropped afterwards.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::conditions::{is_set, is_yes_no};
use super::tables::Table;
use super::values::{carried_for_order, column_of, fits_a_byte, is_narrow, values};
use crate::rules::code::{Access, Array, Binary, Carry, Code, Instruction, Op, Running, Value};
use crate::simulate::machine::SHORT_TABLE;
use crate::simulate::step::{
    Arithmetic, ArrayStep, Column, Condition, Formula, Input, Step, Test, WideFormula, Width,
};

/// The steps of a whole game, whether the numbers of each column fit a byte, and the arrays.
pub fn translate(
    code: &Code,
    tables: &[Option<Table>],
    conditions: &[Option<Condition>],
    never: &FxHashSet<Value>,
    read: &[Value],
) -> (Vec<Step>, Vec<bool>, Vec<Arc<Array>>) {
    let mut to = Translator {
        code,
        tables,
        conditions,
        never,
        steps: Vec::new(),
        fits: values(code).map(|value| fits_a_byte(code, value)).collect(),
        earlier: BTreeMap::new(),
        arrays: Vec::new(),
        carried_for_order: carried_for_order(code),
    };
    // Before the first turn: set the state, and start each running value at 0.
    to.enter(&code.state);
    for instruction in &code.turn {
        if let Instruction::Work(value) = *instruction
            && let Op::Running(..) = code.op(value)
        {
            let earlier = to.fresh_like(value);
            to.copy(earlier, Input::Constant(0));
            to.earlier.insert(value, earlier);
        }
    }
    // A turn, up to the pause in which it is tallied.
    to.steps.push(Step::EachTurn);
    for value in values(code).filter(|&value| *code.op(value) == Op::Turn) {
        to.steps
            .push(Step::Set(column_of(code, value), Formula::Turn));
    }
    to.block(&code.turn);
    let read = read.iter().map(|&value| to.column(value)).collect();
    to.steps.push(Step::Read(read));
    // Carry the running values and the state over to the next turn.
    for (value, earlier) in std::mem::take(&mut to.earlier) {
        to.copy(earlier, to.wide_input(value));
    }
    to.repeat(&code.state);
    (to.steps, to.fits, to.arrays)
}

struct Translator<'a> {
    code: &'a Code,
    tables: &'a [Option<Table>],
    conditions: &'a [Option<Condition>],
    /// The yes/no values that are known to be 0.
    never: &'a FxHashSet<Value>,
    steps: Vec<Step>,
    /// One for each column.
    fits: Vec<bool>,
    /// For each running value, the column that holds what it was a turn ago.
    earlier: BTreeMap<Value, Column>,
    arrays: Vec<Arc<Array>>,
    carried_for_order: FxHashSet<Value>,
}

impl Translator<'_> {
    fn block(&mut self, instructions: &[Instruction]) {
        for instruction in instructions {
            match *instruction {
                Instruction::Work(value) => self.work(value),
                Instruction::Check { failed, .. } if self.never.contains(&failed) => {}
                Instruction::Check { failed, fault } => {
                    let failed = self.conditions[failed.index()]
                        .unwrap_or_else(|| Condition(is_set(self.narrow_column(failed)), None));
                    self.steps.push(Step::Check { failed, fault });
                }
                Instruction::Note { when, value, note } => {
                    let (when, value) = (self.column(when), self.column(value));
                    self.steps.push(Step::Note { when, value, note });
                }
                Instruction::Loop(ref inner) => {
                    self.enter(&inner.carries);
                    let active = column_of(self.code, inner.active);
                    self.steps.push(Step::While {
                        active,
                        too_long: inner.too_long,
                        end: 0,
                        regrouped: Box::default(),
                    });
                    self.block(&inner.body);
                    self.repeat(&inner.carries);
                }
            }
        }
    }

    fn with_columns(&self, carries: &[Carry]) -> Vec<Carry> {
        let has_column = |carry: &&Carry| !self.carried_for_order.contains(&carry.value);
        carries.iter().filter(has_column).copied().collect()
    }

    /// Gives each carried value its first value.
    fn enter(&mut self, carries: &[Carry]) {
        for carry in self.with_columns(carries) {
            self.copy(
                column_of(self.code, carry.value),
                self.wide_input(carry.first),
            );
        }
    }

    /// Moves every carry at once: a value that is itself about to move is first set aside.
    fn repeat(&mut self, carries: &[Carry]) {
        let carries = self.with_columns(carries);
        let moving = carries.iter().filter(|carry| carry.next != carry.value);
        let overwritten: FxHashSet<Value> = moving.clone().map(|carry| carry.value).collect();
        let mut moves = Vec::new();
        for carry in moving {
            let mut next = self.wide_input(carry.next);
            if overwritten.contains(&carry.next) {
                next = Input::Column(self.set_aside(carry.next));
            }
            moves.push((column_of(self.code, carry.value), next));
        }
        for (carried, next) in moves {
            self.copy(carried, next);
        }
        self.steps.push(Step::Repeat { start: 0 });
    }

    fn work(&mut self, value: Value) {
        let out = column_of(self.code, value);
        let step = match *self.code.op(value) {
            Op::Constant(_) | Op::Turn | Op::Carried => return,
            Op::Roll { faces, .. } => match self.code.fixed(faces) {
                Some(faces) => Step::Roll(vec![(out, faces as u16)]),
                None => Step::Set(
                    out,
                    Formula::Roll {
                        faces: self.narrow_column(faces),
                    },
                ),
            },
            Op::Reaching { .. } | Op::Binomial { .. } => unreachable!("pools are for the solver"),
            Op::Running(running, of) => self.running(value, running, of),
            Op::Array {
                ref array, access, ..
            } => self.access(out, array, access),
            Op::Binary(op, a, b) => self
                .quickest(value, |to| to.binary(op, a, b))
                .unwrap_or_else(|| {
                    Step::SetWide(
                        out,
                        Box::new(WideFormula::Binary(
                            op,
                            self.wide_input(a),
                            self.wide_input(b),
                        )),
                    )
                }),
            Op::Select {
                when,
                then,
                otherwise,
            } => self
                .quickest(value, |to| to.select(when, then, otherwise))
                .unwrap_or_else(|| {
                    let [when, then, otherwise] =
                        [when, then, otherwise].map(|value| self.wide_input(value));
                    Step::SetWide(
                        out,
                        Box::new(WideFormula::Select {
                            when,
                            then,
                            otherwise,
                        }),
                    )
                }),
            Op::Lookup {
                index,
                first,
                ref entries,
            } => self.quickest(value, |_| None).unwrap_or_else(|| {
                let (index, entries) = (self.wide_input(index), entries.clone());
                Step::SetWide(
                    out,
                    Box::new(WideFormula::Lookup {
                        index,
                        first,
                        entries,
                    }),
                )
            }),
        };
        self.steps.push(step);
    }

    fn access(&mut self, out: Column, array: &Arc<Array>, access: Access) -> Step {
        let known = self.arrays.iter().position(|known| known.id == array.id);
        let at = known.unwrap_or_else(|| {
            self.arrays.push(array.clone());
            self.arrays.len() - 1
        });
        let mut column = |value| self.narrow_column(value);
        let step = match access {
            Access::Read { index } => ArrayStep::Read {
                out,
                index: column(index),
            },
            Access::Write { index, value } => ArrayStep::Write {
                index: column(index),
                value: column(value),
            },
            Access::Draw { top, position } => ArrayStep::Draw {
                out,
                top: column(top),
                position: column(position),
            },
        };
        Step::Array(at, step)
    }

    /// A step in 16-bit lanes, if there is one: a test, a look-up, or else the `plain` formula.
    fn quickest(&self, value: Value, plain: impl FnOnce(&Self) -> Option<Formula>) -> Option<Step> {
        if !is_narrow(self.code, value) {
            return None;
        }
        let table = self.tables[value.index()].as_ref();
        // A short table over another table skips the step in between.
        let saves_a_step = table.is_some_and(|table| table.entries.len() <= SHORT_TABLE)
            && self
                .code
                .op(value)
                .operands()
                .any(|operand| self.tables[operand.index()].is_some());
        let formula = match self.conditions[value.index()] {
            Some(when) => Formula::Choose {
                when,
                then: Input::Constant(1),
                plus: 0,
                otherwise: Input::Constant(0),
            },
            None if saves_a_step => table?.lookup(self.code),
            None => plain(self).or_else(|| Some(table?.lookup(self.code)))?,
        };
        Some(Step::Set(column_of(self.code, value), formula))
    }

    fn binary(&self, op: Binary, a: Value, b: Value) -> Option<Formula> {
        let (left, right) = (self.input(a)?, self.input(b)?);
        match op {
            Binary::Add => self.add_if(left, b, 1).or_else(|| self.add_if(right, a, 1)),
            Binary::Subtract => self.add_if(left, b, -1),
            _ => None,
        }
        .or_else(|| arithmetic(op, left, right))
    }

    /// `base + sign * term`, for a term that is 0 unless a condition holds.
    fn add_if(&self, base: Input, term: Value, sign: i16) -> Option<Formula> {
        let Input::Column(base) = base else {
            return None;
        };
        let (when, by) = match (self.conditions[term.index()], self.code.op(term)) {
            (Some(when), _) => (when, Input::Constant(1)),
            (
                _,
                &Op::Select {
                    when,
                    then,
                    otherwise,
                },
            ) if self.code.fixed(otherwise) == Some(0) => {
                (self.condition(when)?, self.input(then)?)
            }
            (_, &Op::Binary(Binary::Multiply, a, b)) => {
                let (when, by) = if is_yes_no(self.code, a) {
                    (a, b)
                } else {
                    (b, a)
                };
                (self.condition(when)?, self.input(by)?)
            }
            _ => return None,
        };
        match by {
            Input::Constant(by) => Some(Formula::Bump {
                when,
                base,
                by: Input::Constant(by.wrapping_mul(sign)),
            }),
            Input::Column(_) => (sign == 1).then_some(Formula::Bump { when, base, by }),
        }
    }

    fn select(&self, when: Value, then: Value, otherwise: Value) -> Option<Formula> {
        let (when, kept) = (self.condition(when)?, self.input(otherwise)?);
        // `if when { x + by } else { x }` is one step.
        if let (&Op::Binary(Binary::Add, a, b), Input::Column(base)) = (self.code.op(then), kept)
            && (a == otherwise || b == otherwise)
            && let Some(by) = self.input(if a == otherwise { b } else { a })
        {
            return Some(Formula::Bump { when, base, by });
        }
        Some(Formula::Choose {
            when,
            then: self.input(then)?,
            plus: 0,
            otherwise: kept,
        })
    }

    fn running(&mut self, value: Value, running: Running, of: Value) -> Step {
        let out = column_of(self.code, value);
        let earlier = self.earlier[&value];
        if running == Running::Streak && self.code.bounds(of).low < 0 {
            return self.streak_with_gaps(out, earlier, of);
        }
        let (before, now) = (Input::Column(earlier), self.input(of));
        let narrow = match running {
            _ if out.is_wide() => None,
            Running::Total => self
                .add_if(before, of, 1)
                .or_else(|| arithmetic(Binary::Add, before, now?)),
            Running::Peak => now.and_then(|now| arithmetic(Binary::Max, before, now)),
            Running::Streak => self.condition(of).map(|when| Formula::Choose {
                when,
                then: before,
                plus: 1,
                otherwise: Input::Constant(0),
            }),
        };
        if let Some(formula) = narrow {
            return Step::Set(out, formula);
        }
        let (before, now) = (Input::Column(earlier), self.wide_input(of));
        let formula = match running {
            Running::Total => WideFormula::Binary(Binary::Add, before, now),
            Running::Peak => WideFormula::Binary(Binary::Max, before, now),
            Running::Streak => {
                let longer = self.fresh(Width::Wide, false);
                self.steps.push(Step::SetWide(
                    longer,
                    Box::new(WideFormula::Binary(Binary::Add, before, Input::Constant(1))),
                ));
                WideFormula::Select {
                    when: now,
                    then: Input::Column(longer),
                    otherwise: Input::Constant(0),
                }
            }
        };
        Step::SetWide(out, Box::new(formula))
    }

    /// A streak that passes over the turns in which `of` is -1. No streak is too long for 16 bits.
    fn streak_with_gaps(&mut self, out: Column, earlier: Column, of: Value) -> Step {
        let (of, unbroken) = (
            self.narrow_column(of),
            self.fresh(Width::Narrow, self.fits[out.index()]),
        );
        let is = |low| Test {
            of,
            minus: None,
            low,
            length: 1,
        };
        let kept = Formula::Choose {
            when: Condition(is(0).opposite(), None),
            then: Input::Column(earlier),
            plus: 0,
            otherwise: Input::Constant(0),
        };
        self.steps.push(Step::Set(unbroken, kept));
        Step::Set(
            out,
            Formula::Bump {
                when: Condition(is(1), None),
                base: unbroken,
                by: Input::Constant(1),
            },
        )
    }

    fn condition(&self, value: Value) -> Option<Condition> {
        let plain = || {
            is_yes_no(self.code, value)
                .then(|| Condition(is_set(column_of(self.code, value)), None))
        };
        self.conditions[value.index()].or_else(plain)
    }

    /// `None` if the value is wide.
    fn input(&self, value: Value) -> Option<Input> {
        narrowed(self.wide_input(value))
    }

    fn wide_input(&self, value: Value) -> Input<i64> {
        self.code
            .fixed(value)
            .map_or(Input::Column(column_of(self.code, value)), Input::Constant)
    }

    /// A column that holds the value, even a constant.
    fn column(&mut self, value: Value) -> Column {
        match self.wide_input(value) {
            Input::Column(column) => column,
            Input::Constant(_) => self.set_aside(value),
        }
    }

    /// For a value that fits 16 bits, whatever its bounds say.
    fn narrow_column(&mut self, value: Value) -> Column {
        let column = self.column(value);
        if !column.is_wide() {
            return column;
        }
        let narrow = self.fresh(Width::Narrow, false);
        self.copy(narrow, Input::Column(column));
        narrow
    }

    fn set_aside(&mut self, value: Value) -> Column {
        let column = self.fresh_like(value);
        self.copy(column, self.wide_input(value));
        column
    }

    fn fresh_like(&mut self, value: Value) -> Column {
        self.fresh(column_of(self.code, value).width, self.fits[value.index()])
    }

    fn fresh(&mut self, width: Width, fits: bool) -> Column {
        self.fits.push(fits);
        Column::new(self.fits.len() - 1, width)
    }

    fn copy(&mut self, to: Column, from: Input<i64>) {
        self.steps.push(match narrowed(from) {
            Some(from) if !to.is_wide() => Step::Set(to, Formula::Copy(from)),
            _ => Step::SetWide(to, Box::new(WideFormula::Copy(from))),
        });
    }
}

fn narrowed(input: Input<i64>) -> Option<Input> {
    match input {
        Input::Column(column) => (!column.is_wide()).then_some(Input::Column(column)),
        Input::Constant(number) => i16::try_from(number).ok().map(Input::Constant),
    }
}

fn arithmetic(op: Binary, a: Input, b: Input) -> Option<Formula> {
    let op = match op {
        Binary::Add => Arithmetic::Add,
        Binary::Subtract => Arithmetic::Subtract,
        Binary::Multiply => Arithmetic::Multiply,
        Binary::Min => Arithmetic::Min,
        Binary::Max => Arithmetic::Max,
        _ => return None,
    };
    let (of, number) = match (a, b) {
        (Input::Column(a), Input::Column(b)) => return Some(Formula::Pair(op, a, b)),
        (Input::Constant(_), Input::Constant(_)) => return None,
        (Input::Column(of), Input::Constant(number))
        | (Input::Constant(number), Input::Column(of)) => (of, number),
    };
    Some(match op {
        Arithmetic::Add => Formula::Scale {
            of,
            times: 1,
            plus: number,
        },
        Arithmetic::Subtract if a == Input::Column(of) => Formula::Scale {
            of,
            times: 1,
            plus: number.wrapping_neg(),
        },
        Arithmetic::Subtract => Formula::Scale {
            of,
            times: -1,
            plus: number,
        },
        Arithmetic::Multiply => Formula::Scale {
            of,
            times: number,
            plus: 0,
        },
        Arithmetic::Min => Formula::Clamp {
            of,
            low: i16::MIN,
            high: number,
        },
        Arithmetic::Max => Formula::Clamp {
            of,
            low: number,
            high: i16::MAX,
        },
    })
}
