//! Turns a test of a maximum or minimum into tests of its terms: `max(a, b, c) <= 4` into
//! `a <= 4 and b <= 4 and c <= 4`.
//!
//! Bounds settle many of those. Whether the highest die is under 5 then waits only for the faces
//! from 5 up, and what is carried from face to face is a yes/no.

use rustc_hash::FxHashSet;

use super::Rewrite;
use super::draft::Draft;
use crate::exact::budget::{Meter, TooBig};
use crate::rules::code::{Binary, Bounds, Op, Value};

/// Two terms are most often a value and its cap.
const FEWEST_TERMS: usize = 3;
/// There may be a test for each face, so the work grows as the square of this.
const MOST_TERMS: usize = 128;
const YES_NO: Bounds = Bounds { low: 0, high: 1 };

#[derive(Clone, Copy)]
enum Test {
    AtLeast(i64),
    AtMost(i64),
}

pub fn split(draft: &mut Draft, meter: &mut Meter) -> Result<(), TooBig> {
    for item in draft.take_items() {
        let value = item.value().filter(|&value| draft.is_from_pool(value));
        if let Some(value) = value
            && let Some(op) = by_terms(draft, value, meter)?
        {
            draft.put_as(value, op, 0);
            draft.done.push(Rewrite::SplitThreshold);
        } else {
            draft.put(item);
        }
    }
    Ok(())
}

/// `None` unless the value compares a maximum or minimum with a constant.
fn by_terms(draft: &mut Draft, value: Value, meter: &mut Meter) -> Result<Option<Op>, TooBig> {
    let Op::Binary(comparison, a, b) = *draft.op(value) else {
        return Ok(None);
    };
    let (tested, tests) = match (comparison, draft.fixed(a), draft.fixed(b)) {
        (Binary::AtMost, None, Some(most)) => (a, vec![Test::AtMost(most)]),
        (Binary::AtMost, Some(least), None) => (b, vec![Test::AtLeast(least)]),
        (Binary::Equal | Binary::NotEqual, None, Some(number)) => {
            (a, vec![Test::AtLeast(number), Test::AtMost(number)])
        }
        _ => return Ok(None),
    };
    let Op::Binary(extreme @ (Binary::Min | Binary::Max), ..) = *draft.op(tested) else {
        return Ok(None);
    };
    // An `and` or an `or` has no terms that bounds would settle.
    if draft.bounds(tested) == YES_NO {
        return Ok(None);
    }
    let terms = terms_of(draft, tested, extreme);
    meter.spend(terms.len(), 32)?;
    if !(FEWEST_TERMS..=MOST_TERMS).contains(&terms.len()) {
        return Ok(None);
    }
    let mut results = Vec::new();
    for test in tests {
        // A maximum reaches a number if any term does, and stays under one if all do.
        let joint = match (extreme, test) {
            (Binary::Max, Test::AtLeast(_)) | (Binary::Min, Test::AtMost(_)) => Binary::Max,
            _ => Binary::Min,
        };
        let each = terms.iter().map(|&term| tested_by(draft, term, test));
        let each = Vec::from_iter(each);
        results.push(joined(draft, joint, &each));
    }
    let (holds, no) = (joined(draft, Binary::Min, &results), draft.constant(0));
    Ok(Some(match comparison {
        Binary::NotEqual => Op::Binary(Binary::Equal, holds, no),
        _ => Op::Binary(Binary::Add, holds, no),
    }))
}

/// It stops once there are too many.
fn terms_of(draft: &Draft, value: Value, extreme: Binary) -> Vec<Value> {
    let (mut terms, mut waiting, mut seen) = (Vec::new(), vec![value], FxHashSet::default());
    while let Some(value) = waiting.pop().filter(|_| terms.len() <= MOST_TERMS) {
        match *draft.op(value) {
            _ if !seen.insert(value) => {}
            Op::Binary(own, a, b) if own == extreme && draft.is_from_pool(value) => {
                waiting.extend([a, b]);
            }
            _ => terms.push(value),
        }
    }
    terms
}

fn tested_by(draft: &mut Draft, term: Value, test: Test) -> Value {
    let holds = |number| match test {
        Test::AtLeast(least) => number >= least,
        Test::AtMost(most) => number <= most,
    };
    let Bounds { low, high } = draft.bounds(term);
    if holds(low) == holds(high) {
        return draft.constant(holds(low).into());
    }
    // A choice of two numbers is tested by its condition, which other thresholds then share.
    if let Op::Select {
        when,
        then,
        otherwise,
    } = *draft.op(term)
        && let (Some(then), Some(otherwise)) = (draft.fixed(then), draft.fixed(otherwise))
        && holds(then) != holds(otherwise)
        && draft.bounds(when) == YES_NO
    {
        let no = draft.constant(0);
        return if holds(then) {
            when
        } else {
            draft.binary(Binary::Equal, when, no)
        };
    }
    let (Test::AtLeast(number) | Test::AtMost(number)) = test;
    let number = draft.constant(number);
    match test {
        Test::AtLeast(_) => draft.binary(Binary::AtMost, number, term),
        Test::AtMost(_) => draft.binary(Binary::AtMost, term, number),
    }
}

/// The `and` or `or` of some yes/nos. Its links are not shared, which leaves `regroup` a free hand.
fn joined(draft: &mut Draft, joint: Binary, each: &[Value]) -> Value {
    let neutral = i64::from(joint == Binary::Min);
    let mut all = None;
    for &one in each {
        all = match (draft.fixed(one), all) {
            (Some(number), _) if number == neutral => all,
            (Some(_), _) => return one,
            (None, None) => Some(one),
            (None, Some(all)) => Some(draft.add(Op::Binary(joint, all, one), YES_NO, 0)),
        };
    }
    all.unwrap_or_else(|| draft.constant(neutral))
}
