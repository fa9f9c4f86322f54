mod budget;
mod certainty;
mod independent;
mod known_odds;
mod pools;
mod running_values;
mod scenarios;

use super::budget::TooBig;
use super::{Budget, Solved, SolvedReading};
use crate::rules::Program;
use crate::tests::support::{solve, try_lower};

struct Odds {
    program: Program,
    solved: Solved,
}

impl Odds {
    fn of(text: &str) -> Self {
        Self::within(
            try_lower(text).unwrap_or_else(|mistakes| panic!("{mistakes}")),
            Budget::CASE,
        )
    }

    fn within(program: Program, budget: Budget) -> Self {
        let solved = solve(&program.code, budget)
            .unwrap_or_else(|fault| panic!("{}", program.explain(fault).message));
        Self { program, solved }
    }

    fn find(&self, name: &str) -> Option<&Result<SolvedReading, TooBig>> {
        Some(
            &self.solved.readings[self
                .program
                .measures
                .iter()
                .position(|measure| measure.name == name)?],
        )
    }

    fn reading(&self, name: &str) -> &SolvedReading {
        self.find(name)
            .expect("it is a measure")
            .as_ref()
            .unwrap_or_else(|TooBig| panic!("`{name}` is too big"))
    }

    fn mean(&self, name: &str) -> f64 {
        self.reading(name).mean.expect("it has a mean")
    }

    #[track_caller]
    fn assert_mean(&self, name: &str, truth: f64) {
        assert!(
            (self.mean(name) - truth).abs() <= 1e-9,
            "`{name}` is {}, not {truth}",
            self.mean(name)
        );
    }
}
