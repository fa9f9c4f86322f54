//! Works out a formula in 64-bit lanes: for values that may not fit in 16 bits, and for division.

use super::blocks::{Block, LANES, WideBlock};
use super::columns::Cells;
use crate::rules::code::Binary;
use crate::rules::scalar::entry_at;
use crate::simulate::step::{Column, Input, WideFormula};

#[inline(always)]
pub fn set(cells: Cells, out: Column, formula: &WideFormula) {
    for at in 0..cells.blocks {
        store(cells, out, at, work_out(cells, formula, at));
    }
}

#[inline(always)]
fn work_out(cells: Cells, formula: &WideFormula, at: usize) -> WideBlock {
    match *formula {
        WideFormula::Copy(from) => load(cells, from, at),
        WideFormula::Binary(op, a, b) => {
            let (a, b) = (load(cells, a, at), load(cells, b, at));
            // Naming each operation gives it a loop of its own, which can be vectorised.
            match op {
                Binary::Add => apply(Binary::Add, a, b),
                Binary::Subtract => apply(Binary::Subtract, a, b),
                Binary::Multiply => apply(Binary::Multiply, a, b),
                Binary::Divide => apply(Binary::Divide, a, b),
                Binary::Min => apply(Binary::Min, a, b),
                Binary::Max => apply(Binary::Max, a, b),
                Binary::Equal => apply(Binary::Equal, a, b),
                Binary::NotEqual => apply(Binary::NotEqual, a, b),
                Binary::Less => apply(Binary::Less, a, b),
                Binary::AtMost => apply(Binary::AtMost, a, b),
            }
        }
        WideFormula::Select {
            when,
            then,
            otherwise,
        } => {
            let (when, then, mut chosen) = (
                load(cells, when, at),
                load(cells, then, at),
                load(cells, otherwise, at),
            );
            for lane in 0..LANES {
                chosen[lane] = if when[lane] != 0 {
                    then[lane]
                } else {
                    chosen[lane]
                };
            }
            chosen
        }
        WideFormula::Lookup {
            index,
            first,
            ref entries,
        } => load(cells, index, at).map(|index| entry_at(entries, first, index)),
    }
}

#[inline(always)]
fn apply(op: Binary, mut a: WideBlock, b: WideBlock) -> WideBlock {
    for lane in 0..LANES {
        a[lane] = op.apply(a[lane], b[lane]);
    }
    a
}

#[inline(always)]
fn load(cells: Cells, input: Input<i64>, at: usize) -> WideBlock {
    match input {
        Input::Constant(number) => [number; LANES],
        Input::Column(column) if column.is_wide() => cells.wide(column)[at].get(),
        Input::Column(column) => cells.narrow(column)[at].get().widen(),
    }
}

#[inline(always)]
fn store(cells: Cells, out: Column, at: usize, wide: WideBlock) {
    if out.is_wide() {
        return cells.wide(out)[at].set(wide);
    }
    let mut narrow = Block::default();
    for (narrow, wide) in narrow.0.iter_mut().zip(wide) {
        *narrow = wide as i16;
    }
    cells.narrow(out)[at].set(narrow);
}
