//! A second form of a program's code. It has the same odds, and suits one of the engines better.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::code::{Code, Reading};
use super::prune::prune;
use crate::scenario::Mistakes;

#[derive(Debug, Clone)]
pub struct SecondForm {
    pub code: Code,
    pub faults: Mistakes,
    /// The ordinary code's fingerprint. Studies add to that code, and this form is then out of step.
    stands_for: u64,
}

impl SecondForm {
    pub fn new(code: Code, faults: Mistakes, ordinary: &Code) -> Self {
        Self {
            code,
            faults,
            stands_for: fingerprint(ordinary),
        }
    }

    /// False if `ordinary` has changed in more than the distributions that it asks for.
    pub fn is_in_step_with(&self, ordinary: &Code) -> bool {
        self.stands_for == fingerprint(ordinary)
    }

    /// The code, with the distributions that `ordinary` asks for.
    pub fn code_for(&self, ordinary: &Code) -> Code {
        let mut code = self.code.clone();
        for (own, asked) in code.readings.iter_mut().zip(&ordinary.readings) {
            own.distribution = asked.distribution;
        }
        code
    }

    /// With only these readings and spreads, as `ordinary` has.
    pub fn part(&self, readings: &[usize], spreads: Range<usize>, ordinary: &Code) -> Self {
        let readings: Vec<_> = readings.iter().map(|&at| self.code.readings[at]).collect();
        let (code, faults) = prune(
            &self.code,
            &readings,
            &self.code.spreads[spreads],
            Vec::new(),
        );
        let faults = faults.iter().map(|&at| self.faults[at].clone()).collect();
        Self::new(code, faults, ordinary)
    }
}

/// It stands in for a copy, which may take megabytes.
fn fingerprint(code: &Code) -> u64 {
    let Code {
        turns,
        ending,
        nodes,
        state,
        turn,
        readings,
        spreads,
        labels: _,
    } = code;
    let mut hasher = DefaultHasher::new();
    (turns, ending, nodes, state, turn, spreads).hash(&mut hasher);
    for &reading in readings {
        let distribution = false;
        Reading {
            distribution,
            ..reading
        }
        .hash(&mut hasher);
    }
    hasher.finish()
}
