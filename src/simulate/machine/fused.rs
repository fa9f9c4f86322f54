//! Runs the steps that do the work of several, on bytes.

use fearless_simd::{i8x64, prelude::*};

use super::columns::{BytePair, Cells};
use super::conditions::Range;
use super::lanes::Lanes;
use crate::simulate::step::{Fused, Test, Tick};

#[inline(always)]
pub fn run<S: Simd>(simd: S, cells: Cells, fused: &Fused) {
    match *fused {
        Fused::Streak { when, streak, peak } => {
            let (range, zero) = (Range::<S, BytePair>::new(simd, when), i8x64::splat(simd, 0));
            let columns = cells.bytes(streak).iter().zip(cells.bytes(peak));
            for ((streak, peak), tested) in columns.zip(cells.bytes(when.of)) {
                let goes_on = range.holds(tested.get().vector(simd));
                let now = goes_on.select(streak.get().vector(simd) + 1, zero);
                streak.set(Lanes::holding::<S>(now));
                peak.set(Lanes::holding::<S>(peak.get().vector(simd).max(now)));
            }
        }
        Fused::Ticks { guard, ref ticks } => match ticks[..] {
            [a, b] => add_ticks(simd, cells, guard, [a, b]),
            [a, b, c] => add_ticks(simd, cells, guard, [a, b, c]),
            _ => unreachable!("up to {} are joined", Fused::MOST_TICKS),
        },
    }
}

#[inline(always)]
fn add_ticks<S: Simd, const TICKS: usize>(
    simd: S,
    cells: Cells,
    guard: Option<Test>,
    ticks: [Tick; TICKS],
) {
    let tested = cells.bytes(ticks[0].when.of);
    let mut parts = [(
        Range::<S, BytePair>::new(simd, ticks[0].when),
        tested,
        tested,
    ); TICKS];
    for (part, tick) in parts.iter_mut().zip(ticks) {
        let range = Range::new(simd, tick.when);
        *part = (range, cells.bytes(tick.base), cells.bytes(tick.out));
    }
    let [one, zero] = [1, 0].map(|number| i8x64::splat(simd, number));
    let guard = guard.map(|test| (Range::<S, BytePair>::new(simd, test), cells.bytes(test.of)));
    for (at, tested) in tested.iter().enumerate() {
        let by = match guard {
            Some((range, of)) => range.holds(of[at].get().vector(simd)).select(one, zero),
            None => one,
        };
        let tested = tested.get().vector(simd);
        for (range, base, out) in &parts {
            let more = base[at].get().vector(simd) + range.holds(tested).select(by, zero);
            out[at].set(Lanes::holding::<S>(more));
        }
    }
}
