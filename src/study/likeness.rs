//! How unlike another scenario a cell feels: the mean total-variation distance between their
//! distributions.

use super::cases::{Job, expect_cases, work_cases};
use super::engines::Engines;
use super::show::{Catalogue, has_distribution};
use super::subject::{Subject, branch};
use super::{Failure, some_of};
use crate::conclusions::ROUNDING;
use crate::progress::Progress;
use crate::records::{
    CaseResult, Caveat, Figure, MeasureResult, Outcome, ScenarioAsRun, same_name, same_side,
};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::{Better, Mistake, key_of};
use crate::stats::Estimate;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The name under which a cell's distance is reported.
const DISTANCE: &str = "like.distance";

/// The other scenario's baseline, lowered and not yet worked out.
pub struct Model<'a> {
    jobs: Vec<Job<'a>>,
    /// The measures whose distributions are compared.
    pub compared: Catalogue,
    caveats: Vec<Caveat>,
}

pub struct Likeness {
    pub scenario: ScenarioAsRun,
    /// One for each side of the other scenario.
    pub cases: Vec<CaseResult>,
    compared: Vec<String>,
    pub measure: Arc<Measure>,
}

impl<'a> Model<'a> {
    /// `shown` is empty unless `--show` was given.
    pub fn plan(
        other: &'a Subject,
        ours: &Catalogue,
        shown: &Catalogue,
        progress: &Progress,
    ) -> Result<Self, Failure> {
        let mut ids = other.every_case();
        ids.retain(|id| id.variant == 0);
        let (mut jobs, theirs) = Job::all(other, &ids, progress)?;
        for job in &mut jobs {
            job.stream = branch(job.stream, "like");
        }
        let asked = if shown.measures.is_empty() {
            [
                ours.with_role(Role::Used, true),
                ours.with_role(Role::WorstDrought, false),
            ]
            .concat()
        } else {
            shown.measures.iter().collect()
        };
        let (compared, left_out): (Vec<&Measure>, Vec<&Measure>) = asked
            .into_iter()
            .partition(|measure| has_distribution(measure) && theirs.has(&measure.name));
        if compared.is_empty() {
            let names = some_of(left_out.iter().map(|measure| &measure.name), 6);
            let lack = format!("{} has no distribution of {names}", other.name);
            let advice = "the two must have a shown measure in common, such as `used`";
            return Err(Mistake::new(format!("there is nothing to compare: {lack}"))
                .advise(advice)
                .into());
        }
        Ok(Self {
            jobs,
            compared: compared.into_iter().collect(),
            caveats: (!left_out.is_empty())
                .then(|| Caveat::NotInModel {
                    model: other.name.clone(),
                    measures: left_out.into_iter().cloned().collect(),
                })
                .into_iter()
                .collect(),
        })
    }

    pub fn case_count(&self) -> usize {
        self.jobs.len()
    }

    /// The likeness, and the caveats that go with it.
    pub fn work(self, engines: Engines) -> Result<(Likeness, Vec<Caveat>), Failure> {
        expect_cases(&self.jobs, engines);
        let findings = work_cases(&self.jobs, Some(&self.compared), engines)?;
        let other = self.jobs[0].subject;
        let label = format!("Distance from {}", other.file.title());
        let measure = Measure {
            name: DISTANCE.into(),
            family: DISTANCE.into(),
            zone: None,
            zone_name: None,
            family_label: label.clone(),
            label,
            about: Some(
                "The share of outcomes that would have to change for the two rules to \
                 give the same odds."
                    .into(),
            ),
            per: Per::Game,
            kind: MeasureKind::Share,
            better: Some(Better::Lower),
            published: None,
            role: Role::Distance,
            is_percentage: true,
        };
        let simulated = findings
            .caveats
            .iter()
            .any(|caveat| matches!(caveat, Caveat::Unsolved(..)))
            .then(|| Caveat::ModelSimulated(other.name.clone()));
        let few_games = findings.caveats.iter().find_map(|caveat| match caveat {
            Caveat::FewGames { cases, .. } => {
                Some(Caveat::ModelHasFewGames(other.name.clone(), cases[0].1))
            }
            _ => None,
        });
        let likeness = Likeness {
            scenario: other.as_run(true),
            cases: findings.cases,
            compared: self.compared.names(),
            measure: Arc::new(measure),
        };
        Ok((
            likeness,
            self.caveats
                .into_iter()
                .chain(simulated)
                .chain(few_games)
                .collect(),
        ))
    }
}

impl Likeness {
    /// A side is set against the other scenario's side of that name, or else its first.
    pub fn distance(
        &self,
        side: &Option<String>,
        results: &[MeasureResult],
        games: Option<u64>,
    ) -> (Arc<Measure>, Figure) {
        let theirs = self
            .cases
            .iter()
            .find(|case| same_side(&case.name.side, side))
            .unwrap_or(&self.cases[0]);
        let pair = |name: &String| {
            let ours = results
                .iter()
                .find(|result| same_name(&result.measure.name, name))?;
            Some(total_variation(ours, theirs.find(name)?))
        };
        let distances: Vec<(f64, Option<f64>)> = self.compared.iter().filter_map(pair).collect();
        let count = distances.len() as f64;
        let value = distances.iter().map(|(distance, _)| distance).sum::<f64>() / count;
        let reach = distances
            .iter()
            .filter_map(|(_, reach)| *reach)
            .reduce(|a, b| a + b)
            .map(|reach| reach / count);
        let figure = match reach {
            _ if distances.is_empty() => Figure::default(),
            None => Figure::exact(if value < ROUNDING { 0.0 } else { value }),
            Some(reach) => {
                let (low, high) = ((value - reach).max(0.0), (value + reach).min(1.0));
                let standard_error = reach / 1.96;
                Figure::simulated(
                    Estimate {
                        value,
                        low,
                        high,
                        standard_error,
                    },
                    games,
                )
            }
        };
        (self.measure.clone(), figure)
    }
}

/// The distance and, unless it is exact, how far it would move if every row erred the same way at
/// once.
fn total_variation(ours: &MeasureResult, theirs: &MeasureResult) -> (f64, Option<f64>) {
    let mut gaps: BTreeMap<(Option<i64>, Option<String>), f64> = BTreeMap::new();
    let mut reach = None;
    for (result, sign) in [(ours, 1.0), (theirs, -1.0)] {
        for row in &result.distribution {
            let outcome = match &row.outcome {
                Outcome::Number(number) => (Some(*number), None),
                Outcome::Word(word) => (None, Some(key_of(word))),
                Outcome::Other => (None, None),
            };
            *gaps.entry(outcome).or_default() += sign * row.chance.value().unwrap_or(0.0);
            if let Figure {
                simulated: Some(seen),
                exact: None,
                ..
            } = row.chance
            {
                *reach.get_or_insert(0.0) += (seen.high - seen.low) / 4.0;
            }
        }
    }
    (gaps.values().map(|gap| gap.abs()).sum::<f64>() / 2.0, reach)
}
