//! Exact figures from the library, to be set beside answers that were worked out apart from it.

use friction::{Case, Engine, Options, Scenario};

/// One variant of a scenario with some `--set` changes, by both engines, which check each other.
pub struct Odds {
    scenario: Scenario,
    variant: &'static str,
}

impl Odds {
    pub fn of(mut scenario: Scenario, variant: &'static str, changes: &[&str]) -> Self {
        changes
            .iter()
            .for_each(|change| scenario.set(change).unwrap());
        Self { scenario, variant }
    }

    fn case(&self, measure: &str) -> Case {
        let options = Options::new()
            .variant(self.variant)
            .show(measure)
            .engine(Engine::Both)
            .games(2000);
        self.scenario.run(&options).unwrap().cases()[0].clone()
    }

    pub fn exact(&self, measure: &str) -> f64 {
        self.case(measure)
            .figure(measure)
            .and_then(|figure| figure.exact())
            .unwrap_or_else(|| panic!("{measure} is not exact"))
    }

    #[track_caller]
    pub fn assert(&self, measure: &str, truth: f64) {
        let exact = self.exact(measure);
        assert!(
            (exact - truth).abs() < 1e-9,
            "{measure} of {} is {exact}, not {truth}",
            self.variant
        );
    }

    /// The values of a measure come in these proportions, and there are no others.
    #[track_caller]
    pub fn assert_ways(&self, measure: &str, ways: impl IntoIterator<Item = (impl ToString, u32)>) {
        let ways: Vec<_> = ways
            .into_iter()
            .map(|(value, ways)| (value.to_string(), f64::from(ways)))
            .collect();
        let all_ways: f64 = ways.iter().map(|(_, ways)| ways).sum();
        let found = self.case(measure).distribution(measure);
        for (value, ways) in ways {
            let exact = found
                .iter()
                .find(|(found, _)| *found == value)
                .map_or(0.0, |(_, chance)| chance.exact().unwrap());
            assert!(
                (exact - ways / all_ways).abs() < 1e-9,
                "{measure} = {value}: {exact}, not {ways}/{all_ways}"
            );
        }
    }
}
