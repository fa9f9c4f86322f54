//! A second form of a program's code. It has the same odds, and suits one of the engines better.

use std::ops::Range;

use super::code::{Code, Reading};
use super::prune::prune;
use crate::scenario::Mistakes;

#[derive(Debug, Clone)]
pub struct SecondForm {
    pub code: Code,
    pub faults: Mistakes,
    /// Studies add to a program's code, and this form then no longer stands for it.
    pub stands_for: Code,
}

impl SecondForm {
    /// False if `ordinary` has changed in more than the distributions that it asks for.
    pub fn is_in_step_with(&self, ordinary: &Code) -> bool {
        let Code {
            turns,
            ending,
            nodes,
            state,
            turn,
            readings,
            spreads,
            labels: _,
        } = &self.stands_for;
        (turns, ending, nodes) == (&ordinary.turns, &ordinary.ending, &ordinary.nodes)
            && (state, turn, spreads) == (&ordinary.state, &ordinary.turn, &ordinary.spreads)
            && readings.len() == ordinary.readings.len()
            && as_asked(readings, ordinary) == ordinary.readings
    }

    /// The code, with the distributions that `ordinary` asks for.
    pub fn code_for(&self, ordinary: &Code) -> Code {
        Code {
            readings: as_asked(&self.code.readings, ordinary),
            ..self.code.clone()
        }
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
        Self {
            code,
            faults: faults.iter().map(|&at| self.faults[at].clone()).collect(),
            stands_for: ordinary.clone(),
        }
    }
}

fn as_asked(readings: &[Reading], ordinary: &Code) -> Vec<Reading> {
    let pairs = readings.iter().zip(&ordinary.readings);
    pairs
        .map(|(&own, asked)| Reading {
            distribution: asked.distribution,
            ..own
        })
        .collect()
}
