//! Finds the figures of one case that were too big to solve exactly.

use super::engines::Worked;
use crate::records::Unsolved;
use crate::rules::{Program, Role};

impl Worked {
    pub fn unsolved(&self, program: &Program, variant: usize) -> Unsolved {
        let mut unsolved = Unsolved::default();
        let Some(solved) = &self.solved else {
            return unsolved;
        };
        for (index, measure) in program.measures.iter().enumerate() {
            if measure.role == Role::Idle {
                continue;
            }
            if solved.readings[index].is_err() {
                unsolved.measures.push(measure.clone());
            } else if !solved.is_whole(&program.code, index) {
                unsolved.distributions.push(measure.clone());
            }
        }
        unsolved.spread = solved.spread.is_err() && !program.code.spread().is_empty();
        // Only a whole case reports its turns, and it alone has a spread.
        unsolved.by_turn = !program.code.spreads.is_empty() && solved.lacks_turns(&program.code);
        if unsolved.spread
            || unsolved.by_turn
            || unsolved.measures.len() + unsolved.distributions.len() > 0
        {
            unsolved.variants.push(variant);
            unsolved.in_part = solved.readings.iter().any(Result::is_ok);
        }
        unsolved
    }
}
