//! Splits a value into parts that share no dice, solves each by itself, and combines their odds.
//!
//! Twelve units with two states each are then twelve small chains, not one of 4,096 states. Parts
//! are independent only in a given turn, so a turn measure is combined turn by turn. Where games
//! can end, every part depends on the ending, and nothing is split.

mod join;
mod split;

use super::answer::{Answer, Question};
use super::budget::{Meter, TooBig};
use super::solver::Solver;
use crate::rules::code::{Binary, Running, Value};
use join::answer;
use split::split;

enum Part {
    /// Solved whole: these terms joined by the operator, and perhaps kept as a running value.
    Whole {
        terms: Vec<Value>,
        operator: Binary,
        running: Option<Running>,
    },
    /// Parts that share no dice, from left to right.
    Joined(Binary, Vec<Part>),
    /// The look-up of this node, with the part as its index.
    LookedUp(Value, Box<Part>),
}

impl Part {
    fn whole(value: Value) -> Self {
        Self::Whole {
            terms: vec![value],
            operator: Binary::Add,
            running: None,
        }
    }

    fn is_split(&self) -> bool {
        !matches!(self, Self::Whole { .. })
    }
}

/// `None` if the question has no independent parts.
pub fn by_parts(
    solver: &mut Solver,
    question: &Question,
    meter: &mut Meter,
) -> Result<Option<Answer>, TooBig> {
    let (&[value], None, None, false) = (
        &question.values[..],
        question.counts,
        solver.slicer.ends(),
        question.wants_spells,
    ) else {
        return Ok(None);
    };
    let part = meter.on_a_share(8, |meter| split(&solver.slicer, value, 0, meter))?;
    if !part.is_split() {
        return Ok(None);
    }
    // The whole may yet be the easier, since a total that is only compared stops counting.
    meter.on_a_share(2, |meter| {
        answer(solver, &part, question.per, meter).map(Some)
    })
}
