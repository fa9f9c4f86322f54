//! A second form of a program's code, with arrays. It has the same odds, and is quicker to simulate.

use std::ops::Range;

use super::code::Code;
use super::prune::prune;
use crate::scenario::Mistakes;

#[derive(Debug, Clone)]
pub struct ArrayForm {
    pub code: Code,
    pub faults: Mistakes,
    /// Studies add to a program's code, and this form then no longer stands for it.
    pub stands_for: Code,
}

impl ArrayForm {
    /// `None` if `ordinary` has changed in more than the distributions that it asks for.
    pub fn in_step_with(&self, ordinary: &Code) -> Option<Self> {
        let mut form = self.clone();
        for code in [&mut form.code, &mut form.stands_for] {
            for (own, asked) in code.readings.iter_mut().zip(&ordinary.readings) {
                own.distribution = asked.distribution;
            }
        }
        (form.stands_for == *ordinary).then_some(form)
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
