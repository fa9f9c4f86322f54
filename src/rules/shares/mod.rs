//! Decides which shares are written as percentages.
//!
//! "Orders per turn: 233%" is nonsense, so unless `show_as` decides, a share is a percentage only
//! where its top is provably part of its bottom.

mod linear;
mod prover;

use super::program::Program;
use crate::scenario::{Case, ShowAs};

/// Sets `is_percentage` for each share of the program that was lowered from this case.
pub fn mark_percentages(program: &mut Program, case: &Case) {
    let code = &program.code;
    let sides = case.sides();
    let each = program.measures.iter_mut().zip(&code.readings);
    for ((measure, reading), &owner) in each.zip(&program.owners) {
        let Some(bottom) = reading.over.filter(|_| !measure.is_built_in()) else {
            continue;
        };
        let mut questions = sides[owner].measures.iter();
        let question = questions.find(|question| *question.name.shown == measure.family);
        measure.is_percentage = match question.and_then(|question| question.show_as.as_ref()) {
            Some((show_as, _)) => *show_as == ShowAs::Percent,
            None => prover::is_part_of(code, reading.value, bottom),
        };
    }
}
