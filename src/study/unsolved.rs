//! Keeps track of the figures that were too big to solve exactly.

use super::engines::Worked;
use super::some_of;
use crate::rules::{Measure, Program};

/// Gathers what the solver's budget did not reach, to be said in one line for a whole study.
#[derive(Debug, Default)]
pub struct Unsolved {
    figures: Vec<String>,
    variants: Vec<String>,
    /// Whether some case that was too big had any figure solved.
    in_part: bool,
}

impl Unsolved {
    pub fn of(program: &Program, worked: &Worked, variant: &str) -> Self {
        let Some(solved) = &worked.solved else {
            return Self::default();
        };
        let too_big = program
            .measures
            .iter()
            .zip(&solved.readings)
            .filter(|(_, reading)| reading.is_err());
        let mut figures: Vec<String> = too_big
            .map(|(Measure { name, .. }, _)| name.clone())
            .collect();
        let mean_only = |&place: &usize| {
            solved.readings[place].is_ok() && !solved.is_whole(&program.code, place)
        };
        let distributions = (0..solved.readings.len()).filter(mean_only);
        figures.extend(
            distributions
                .map(|place| format!("the distribution of {}", program.measures[place].name)),
        );
        if solved.spread.is_err() && !program.code.spread.is_empty() {
            figures.push("the spread of orders".into());
        }
        if figures.is_empty() {
            return Self::default();
        }
        Self {
            figures,
            variants: vec![variant.into()],
            in_part: solved.readings.iter().any(Result::is_ok),
        }
    }

    pub fn add(&mut self, other: Self) {
        for (known, more) in [
            (&mut self.figures, other.figures),
            (&mut self.variants, other.variants),
        ] {
            let new: Vec<String> = more
                .into_iter()
                .filter(|name| !known.contains(name))
                .collect();
            known.extend(new);
        }
        self.in_part |= other.in_part;
    }

    /// `within` says where, such as " in some cells of the sweep".
    pub fn caveat(&self, within: &str) -> Option<String> {
        let variants = some_of(&self.variants, 3);
        let what = match self.in_part || self.figures.len() <= 3 {
            true => format!("{} of {variants}", some_of(&self.figures, 3)),
            false => format!("every measure of {variants}"),
        };
        (!self.figures.is_empty())
            .then(|| format!("Too big to solve exactly{within}, so simulated: {what}."))
    }
}
