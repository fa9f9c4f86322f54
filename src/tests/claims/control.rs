//! Checks the conclusion on control against the figures that the findings hold.

use super::audit::Audit;
use crate::conclusions::{Control, Reward, Worth};
use crate::rules::Role;

impl Audit<'_> {
    pub(super) fn control(&self, control: &Control) -> &'static str {
        let sign = if control.aim.wants_highest { 1.0 } else { -1.0 };
        let (mut gaps, mut results) = (Vec::new(), Vec::new());
        for worth in &control.worths {
            let Worth {
                best,
                at_random,
                control: gap,
                ..
            } = worth;
            let mut cases = self.studied.findings.cases.iter();
            let case = cases.find(|case| case.name == worth.case).unwrap();
            let held = |role| case.of_side(role).unwrap().figure.exact.unwrap();
            let [best, at_random, gap] = [best, at_random, gap].map(|it| it.exact.unwrap());
            let errors = [
                at_random - held(Role::AtRandom),
                gap - held(Role::Control),
                gap - sign * (best - at_random),
            ];
            self.require(errors.iter().all(|error| error.abs() < 1e-8), worth);
            self.require(
                gap >= 0.0 && case.play.as_ref().unwrap().aim == control.aim,
                worth,
            );
            gaps.push(gap);
            results.push(sign * best);
        }
        let top = |figures: &[f64]| -> Vec<usize> {
            let most = figures.iter().copied().fold(f64::MIN, f64::max);
            (0..figures.len())
                .filter(|&at| most - figures[at] < 1e-9)
                .collect()
        };
        let is_top = |found: &[usize], figures: &[f64]| {
            let mut found = found.to_vec();
            found.sort_unstable();
            found == top(figures)
        };
        let is_level = top(&gaps).len() == gaps.len();
        let (holds, kind) = match &control.reward {
            Reward::Nothing => (gaps.iter().all(|gap| *gap < 1e-9), "no control"),
            Reward::Alone => (gaps.len() == 1 && gaps[0] > 0.0, "one control"),
            Reward::Level => (is_level && gaps[0] > 0.0, "level control"),
            Reward::Most(most) => (!is_level && is_top(most, &gaps), "most control"),
        };
        self.require(holds && is_top(&control.strongest, &results), control);
        kind
    }
}
