//! Superinstructions: joins neighbouring steps on bytes that read the same column, so that it is read once.
//!
//! It runs last, when columns are final.

use super::tidy::link_loops;
use crate::simulate::step::{Arithmetic, Condition, Formula, Fused, Input, Step, Test, Tick};

pub fn neighbours(steps: &mut Vec<Step>) {
    for step in std::mem::take(steps) {
        match steps.last().and_then(|last| joined(last, &step)) {
            Some(fused) => {
                *steps.last_mut().expect("it has a neighbour") = Step::Fused(fused.into())
            }
            None => steps.push(step),
        }
    }
    link_loops(steps);
}

fn joined(first: &Step, second: &Step) -> Option<Fused> {
    streak_and_peak(first, second).or_else(|| {
        let (guard, mut ticks) = ticks_of(first)?;
        let (same_guard, more) = ticks_of(second)?;
        let tested = ticks[0].when.of;
        let is_read = |tick: &Tick| tick.out == tested || guard.is_some_and(|it| it.of == tick.out);
        let joins = guard == same_guard
            && more[0].when.of == tested
            && ticks.len() < Fused::MOST_TICKS
            && !ticks.iter().any(is_read);
        ticks.extend(more);
        joins.then_some(Fused::Ticks { guard, ticks })
    })
}

/// A streak, and the longest that it has been.
fn streak_and_peak(first: &Step, second: &Step) -> Option<Fused> {
    let &Step::Set(
        streak,
        Formula::Choose {
            when: Condition(when @ Test { minus: None, .. }, None),
            then,
            plus: 1,
            otherwise: Input::Constant(0),
        },
    ) = first
    else {
        return None;
    };
    let &Step::Set(peak, ref formula) = second else {
        return None;
    };
    let fits = streak.is_byte()
        && then == Input::Column(streak)
        && *formula == Formula::Pair(Arithmetic::Max, peak, streak);
    fits.then_some(Fused::Streak { when, streak, peak })
}

/// Such as the steps of `orders[where[d6]] += 1`, which has one for each zone.
fn ticks_of(step: &Step) -> Option<(Option<Test>, Vec<Tick>)> {
    match *step {
        Step::Set(
            out,
            Formula::Bump {
                when: Condition(first @ Test { minus: None, .. }, second),
                base,
                by: Input::Constant(1),
            },
        ) if out.is_byte() => {
            let when = second.unwrap_or(first);
            Some((second.and(Some(first)), vec![Tick { when, base, out }]))
        }
        Step::Fused(ref fused) => match &**fused {
            Fused::Ticks { guard, ticks } => Some((*guard, ticks.clone())),
            Fused::Streak { .. } => None,
        },
        _ => None,
    }
}
