//! Works out a formula over a column of bytes or 16-bit lanes. Each shape of formula has its own loop.

use fearless_simd::prelude::*;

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
        } => look_up(simd, cells, out, Rows { index, first, last }, entries),
        Formula::LookupBytes {
            index,
            first,
            last,
            lowest,
            ref entries,
        } => {
            let rows = Rows { index, first, last };
            look_up_bytes(simd, cells, out, rows, lowest, entries);
        }
        Formula::Roll { faces } => {
            dice.roll_varying(simd, cells.either(out), cells.either(faces), cells.games)
        }
        _ if out.is_byte() => work_out::<S, BytePair>(simd, cells, out, formula, turn),
        _ => work_out::<S, Block>(simd, cells, out, formula, turn),
    }
}

#[inline(always)]
fn work_out<S: Simd, L: Lanes>(simd: S, cells: Cells, out: Column, formula: &Formula, turn: u32) {
    let (out, zero) = (L::column(cells, out), L::splat(simd, 0));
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
        // With a 0 that the compiler can see, a choice is one instruction and not three.
        Formula::Choose {
            when,
            then,
            plus,
            otherwise: Input::Constant(0),
        } => {
            let plus = L::splat(simd, plus);
            with_condition!(simd, cells, when => with_input!(simd, cells, then => {
                fill!(out, |at| when.holds(simd, at).select(then.at(simd, at) + plus, zero))
            }));
        }
        Formula::Choose {
            when,
            then,
            plus,
            otherwise,
        } => {
            let plus = L::splat(simd, plus);
            with_condition!(simd, cells, when => with_input!(simd, cells, then => {
                with_input!(simd, cells, otherwise => fill!(out, |at| {
                    let then = then.at(simd, at) + plus;
                    when.holds(simd, at).select(then, otherwise.at(simd, at))
                }))
            }));
        }
        Formula::Bump { when, base, by } => {
            let base = L::column(cells, base);
            with_condition!(simd, cells, when => with_input!(simd, cells, by => {
                fill!(out, |at| {
                    base.at(simd, at) + when.holds(simd, at).select(by.at(simd, at), zero)
                })
            }));
        }
        Formula::Lookup { .. } | Formula::LookupBytes { .. } | Formula::Roll { .. } => {
            unreachable!("these have loops of their own")
        }
    }
}
