//! Works out a formula over a column of bytes or 16-bit lanes. Each shape of formula has its own loop.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::apart;
use super::blocks::Block;
use super::columns::{BytePair, Cells};
use super::conditions::{Difference, Holds, Within, with_condition};
use super::dice::Dice;
use super::lanes::{Lanes, Numbers, Same};
use super::lookups::{Rows, look_up, look_up_bytes};
use crate::simulate::step::{Arithmetic, Column, Condition, Formula, Input};

/// Sets each vector of `$out`, whose index is `$at`.
macro_rules! fill {
    ($out:expr, |$at:ident| $vector:expr) => {
        for ($at, lanes) in $out.iter().enumerate() {
            lanes.set(L::holding::<S>($vector));
        }
    };
}

/// Compiles `$body` once for each kind of input, with `$input` as its [`Numbers`].
macro_rules! with_input {
    ($simd:ident, $cells:ident, $input:ident => $body:expr) => {
        match $input {
            Input::Column(column) => {
                let $input = L::column($cells, column);
                $body
            }
            Input::Constant(number) => {
                let $input = Same::<S, L>(L::splat($simd, number));
                $body
            }
        }
    };
}

#[inline(always)]
pub fn set<S: Simd>(
    simd: S,
    cells: Cells,
    out: Column,
    formula: &Formula,
    turn: u32,
    dice: &mut Dice,
) {
    match *formula {
        Formula::Copy(Input::Column(from)) if from.width != out.width => {
            let (from, out) = (cells.either(from), cells.either(out));
            for at in 0..cells.blocks {
                out.set(at, from.get(simd, at));
            }
        }
        Formula::Lookup {
            index,
            first,
            last,
            ref entries,
        } => {
            let rows = Rows { index, first, last };
            apart!(simd, look_up(simd, cells, out, rows, entries));
        }
        Formula::LookupBytes {
            index,
            first,
            last,
            lowest,
            ref entries,
        } => {
            let rows = Rows { index, first, last };
            apart!(simd, look_up_bytes(simd, cells, out, rows, lowest, entries));
        }
        Formula::Roll { faces } => {
            let (out, faces) = (cells.either(out), cells.either(faces));
            apart!(simd, dice.roll_varying(simd, out, faces, cells.games));
        }
        _ if out.is_byte() => in_lanes::<S, BytePair>(simd, cells, out, formula, turn),
        _ => in_lanes::<S, Block>(simd, cells, out, formula, turn),
    }
}

#[inline(always)]
fn in_lanes<S: Simd, L: Lanes>(simd: S, cells: Cells, out: Column, formula: &Formula, turn: u32) {
    let out = L::column(cells, out);
    match *formula {
        // With a 0 that the compiler can see, a choice is one instruction and not three.
        Formula::Choose {
            when,
            then,
            plus,
            otherwise: Input::Constant(0),
        } => apart!(simd, {
            let zero = Same::<S, L>(L::splat(simd, 0));
            choose(simd, cells, out, when, (then, plus), zero)
        }),
        Formula::Choose {
            when,
            then,
            plus,
            otherwise,
        } => with_input!(simd, cells, otherwise => {
            apart!(simd, choose(simd, cells, out, when, (then, plus), otherwise))
        }),
        Formula::Bump { when, base, by } => apart!(simd, {
            let (base, zero) = (L::column(cells, base), L::splat(simd, 0));
            with_condition!(simd, cells, when => with_input!(simd, cells, by => {
                fill!(out, |at| {
                    base.at(simd, at) + when.holds(simd, at).select(by.at(simd, at), zero)
                })
            }))
        }),
        _ => apart!(simd, arithmetic(simd, cells, out, formula, turn)),
    }
}

#[inline(always)]
fn choose<S: Simd, L: Lanes>(
    simd: S,
    cells: Cells,
    out: &[Cell<L>],
    when: Condition,
    (then, plus): (Input, i16),
    otherwise: impl Numbers<S, L>,
) {
    let plus = L::splat(simd, plus);
    with_condition!(simd, cells, when => with_input!(simd, cells, then => fill!(out, |at| {
        let then = then.at(simd, at) + plus;
        when.holds(simd, at).select(then, otherwise.at(simd, at))
    })));
}

#[inline(always)]
fn arithmetic<S: Simd, L: Lanes>(
    simd: S,
    cells: Cells,
    out: &[Cell<L>],
    formula: &Formula,
    turn: u32,
) {
    match *formula {
        Formula::Copy(from) => with_input!(simd, cells, from => fill!(out, |at| from.at(simd, at))),
        Formula::Turn => fill!(out, |_at| L::splat(simd, turn as i16)),
        Formula::Scale { of, times, plus } => {
            let (of, plus) = (L::column(cells, of), L::splat(simd, plus));
            // Bytes are slow to multiply.
            match times {
                1 => fill!(out, |at| plus + of.at(simd, at)),
                -1 => fill!(out, |at| plus - of.at(simd, at)),
                _ => fill!(out, |at| plus + of.at(simd, at) * L::splat(simd, times)),
            }
        }
        Formula::Clamp { of, low, high } => {
            let of = L::column(cells, of);
            let low = L::splat(simd, low.clamp(L::LOWEST, L::HIGHEST));
            let high = L::splat(simd, high.clamp(L::LOWEST, L::HIGHEST));
            fill!(out, |at| of.at(simd, at).max(low).min(high));
        }
        Formula::Pair(op, a, b) => {
            let (a, b) = (L::column(cells, a), L::column(cells, b));
            match op {
                Arithmetic::Add => fill!(out, |at| a.at(simd, at) + b.at(simd, at)),
                Arithmetic::Subtract => fill!(out, |at| a.at(simd, at) - b.at(simd, at)),
                Arithmetic::Multiply => fill!(out, |at| a.at(simd, at) * b.at(simd, at)),
                Arithmetic::Min => fill!(out, |at| a.at(simd, at).min(b.at(simd, at))),
                Arithmetic::Max => fill!(out, |at| a.at(simd, at).max(b.at(simd, at))),
            }
        }
        _ => unreachable!("the rest have loops of their own"),
    }
}
