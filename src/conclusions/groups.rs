//! Which cases are set against each other, and by which measures.

use super::{Fact, Field, Gap};
use crate::records::{CaseResult, Findings, MeasureResult, distinct, same_side};
use crate::rules::{Measure, MeasureKind, Role};
use std::sync::Arc;

/// The cases that compete. Variants compete, so each side has a group of its own.
#[derive(Debug, Clone)]
pub struct Group<'a> {
    pub side: Option<String>,
    /// The reference, and then the rest in their order. Never empty.
    pub cases: Vec<&'a CaseResult>,
}

impl<'a> Group<'a> {
    /// Every group has the same scenarios and variants, in the same order. A scenario that has no
    /// sides takes part in each.
    pub fn all(findings: &'a Findings) -> Vec<Self> {
        let sides = findings.cases.iter().map(|case| &case.name.side);
        let sides = distinct(sides.filter(|side| side.is_some()), |a, b| same_side(a, b));
        let on_side = |side: &Option<String>| {
            let is_in =
                |case: &&CaseResult| case.name.side.is_none() || same_side(&case.name.side, side);
            Self::new(side.clone(), findings.cases.iter().filter(is_in).collect())
        };
        let groups: Vec<Self> = sides.into_iter().map(on_side).collect();
        let has_every_scenario = |group: &Self| {
            let has = |index| group.cases.iter().any(|case| case.name.scenario == index);
            (0..findings.scenarios.len()).all(has)
        };
        if findings.cases.is_empty() || !groups.is_empty() && groups.iter().all(has_every_scenario)
        {
            return groups;
        }
        // Sides that the scenarios don't share can only be set against each other.
        vec![Self::new(None, findings.cases.iter().collect())]
    }

    fn new(side: Option<String>, mut cases: Vec<&'a CaseResult>) -> Self {
        let reference = cases.iter().position(|case| case.is_reference);
        cases[..=reference.unwrap_or(0)].rotate_right(1);
        Self { side, cases }
    }

    pub fn reference(&self) -> &'a CaseResult {
        self.cases[0]
    }

    pub fn facts(&self, measure: &Arc<Measure>) -> Vec<Fact> {
        let cases = self.cases.iter();
        cases.map(|case| Fact::of_case(case, measure)).collect()
    }

    pub fn field(&self, measure: &Measure) -> Field {
        Field::new(self.cases.iter().map(|case| case.figure(measure)))
    }
}

/// What variants are compared by: the measures that `--show` named, or else those that the file
/// says are better or worse, and the stalls. A file that says nothing gets some built-in ones.
/// How games end comes before them. What the choices are worth is shown, and never ranked.
pub fn judged_measures(findings: &Findings) -> Vec<&Arc<Measure>> {
    let mut all = findings.measures();
    all.retain(|measure| measure.kind != MeasureKind::Word);
    if !findings.shown.is_empty() {
        all.retain(|measure| findings.shown_index(measure).is_some());
        all.sort_by_key(|measure| findings.shown_index(measure));
        return all;
    }
    let own = || all.iter().filter(|measure| measure.role == Role::Own);
    let is_ranked = own().any(|measure| measure.better.is_some());
    let roles: &[Role] = match (findings.gives_orders(), is_ranked) {
        (false, _) => &[],
        (true, true) => &[Role::Stall],
        (true, false) => &[Role::Stall, Role::Used, Role::WorstDrought],
    };
    let of_side = |&role: &Role| all.iter().find(|m| m.role == role && m.zone.is_none());
    let own = own().filter(|measure| !is_ranked || measure.better.is_some());
    let built_in = roles.iter().filter_map(of_side);
    let can_happen = |measure: &&&Arc<Measure>| {
        findings
            .cases
            .iter()
            .any(|case| case.figure(measure).value() > Some(0.0))
    };
    let endings = [Role::Length, Role::Wins, Role::Drawn]
        .iter()
        .filter_map(of_side);
    // A variant that only cuts games off must not seem to gain, so that ranks first. But where the
    // reference runs out of turns too, the limit is part of the rule.
    let cut_off = of_side(&Role::OutOfTurns).filter(can_happen);
    let is_in_the_rule = |measure: &&&Arc<Measure>| {
        let mut references = findings.cases.iter().filter(|case| case.is_reference);
        references.any(|case| case.figure(measure).value() > Some(0.0))
    };
    endings
        .filter(can_happen)
        .chain(cut_off.filter(|measure| !is_in_the_rule(measure)))
        .chain(own)
        .chain(cut_off.filter(is_in_the_rule))
        .chain([Role::AtRandom, Role::Control].iter().filter_map(of_side))
        .chain(built_in)
        .copied()
        .collect()
}

/// A measure of one case, less the same measure of its reference.
#[derive(Debug, Clone)]
pub struct Difference<'a> {
    pub case: &'a CaseResult,
    pub reference: &'a CaseResult,
    pub result: &'a MeasureResult,
    pub gap: Gap,
}

/// The rows of `comparison.csv`.
pub fn differences(findings: &Findings) -> Vec<Difference<'_>> {
    let (references, others): (Vec<_>, Vec<_>) =
        findings.cases.iter().partition(|case| case.is_reference);
    let mut differences = Vec::new();
    for case in others {
        let is_on_its_side = |other: &&&CaseResult| same_side(&other.name.side, &case.name.side);
        let Some(&reference) = references
            .iter()
            .find(is_on_its_side)
            .or(references.first())
        else {
            continue;
        };
        let [ours, theirs] = [case, reference].map(|it| it.play.as_ref().map(|play| &play.aim));
        let is_one_goal = ours == theirs;
        let results = case.measures.iter();
        for result in results.filter(|own| is_one_goal || !own.measure.role.is_of_goal()) {
            let theirs = reference.find(&result.measure.name);
            let gap = theirs.and_then(|theirs| Gap::between(result.figure, theirs.figure));
            differences.extend(gap.map(|gap| Difference {
                case,
                reference,
                result,
                gap,
            }));
        }
    }
    differences
}
