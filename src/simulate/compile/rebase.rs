//! Lowers the numbers of a deck's cards until they fit a byte.
//!
//! Words are numbered in one row, so a deck's cards may be past 127 though they are few. A card is
//! mostly tested or looked up, and those steps can take any first number.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::rules::code::{Array, Bounds};
use crate::simulate::step::{ArrayStep, Column, Formula, Step, Width};

/// `fits` gets an entry for each new column.
pub fn cards(steps: &mut Vec<Step>, arrays: &mut [Arc<Array>], fits: &mut Vec<bool>) {
    let mut shifts: Vec<Option<i16>> = arrays.iter().map(|array| shift_for(array)).collect();
    for step in &*steps {
        if let Step::Array(array, ArrayStep::Read { .. } | ArrayStep::Write { .. }) = *step {
            shifts[array] = None;
        }
    }
    if shifts.iter().all(Option::is_none) {
        return;
    }
    for (array, shift) in arrays.iter_mut().zip(&shifts) {
        let (array, shift) = (Arc::make_mut(array), i64::from(shift.unwrap_or(0)));
        let Bounds { low, high } = &mut array.bounds;
        for number in array.start.iter_mut().chain([low, high]) {
            *number -= shift;
        }
    }
    // For each card that is drawn, its lowered number and by how much.
    let mut lowered: FxHashMap<Column, (Column, i16)> = FxHashMap::default();
    for mut step in std::mem::take(steps) {
        read_lowered(&mut step, &lowered);
        let mut raise = None;
        if let Step::Array(array, ArrayStep::Draw { out, .. }) = &mut step
            && let Some(shift) = shifts[*array]
        {
            let of = Column::new(fits.len(), Width::Narrow);
            fits.push(true);
            lowered.insert(*out, (of, shift));
            // For any other step that reads the card.
            let (times, plus) = (1, shift);
            raise = Some(Step::Set(*out, Formula::Scale { of, times, plus }));
            *out = of;
        }
        steps.push(step);
        steps.extend(raise);
    }
}

/// `None` if its numbers fit a byte already, or never would.
fn shift_for(array: &Array) -> Option<i16> {
    let Bounds { low, high } = array.bounds;
    let fits = |shift: i64| i8::try_from(low - shift).is_ok() && i8::try_from(high - shift).is_ok();
    let shift = high - i64::from(i8::MAX);
    i16::try_from(shift)
        .ok()
        .filter(|_| !fits(0) && fits(shift))
}

fn read_lowered(step: &mut Step, lowered: &FxHashMap<Column, (Column, i16)>) {
    match step {
        Step::Set(_, Formula::Choose { when, .. } | Formula::Bump { when, .. })
        | Step::Check { failed: when, .. } => {
            for test in when.tests().filter(|test| test.minus.is_none()) {
                if let Some(&(column, shift)) = lowered.get(&test.of) {
                    (test.of, test.low) = (column, test.low.wrapping_sub(shift));
                }
            }
        }
        Step::Set(
            _,
            Formula::Lookup {
                index, first, last, ..
            }
            | Formula::LookupBytes {
                index, first, last, ..
            },
        ) => {
            if let Some(&(column, shift)) = lowered.get(index) {
                (*index, *first, *last) = (column, *first - shift, *last - shift);
            }
        }
        _ => {}
    }
}
