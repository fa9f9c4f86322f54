//! The standard charts: the most telling few, with no constant, no repeat and no side left out.

use super::sweep::Sweep;
use super::view::{View, families};
use super::{
    Candidate, by_turn, control, distribution, odds, results, settings, spread, sweep, trade_off,
    variants, wins,
};
use crate::conclusions::tuning::{Topic, Tuning};
use crate::conclusions::{Drift, Group, Printed, PrintedVerdict, Victory, judged_measures};
use crate::records::{CaseResult, distinct};
use crate::rules::{Measure, MeasureKind, Role};
use std::sync::Arc;

/// With the file's own.
const MOST_CHARTS: usize = 9;
/// However many of its own the file has.
const FEWEST_CHARTS: usize = 4;
/// How many goals get a chart of control.
const MOST_GOALS: usize = 3;
/// With more lines than this, the settings of `tune` are easier to read as bars.
const MOST_TUNING_LINES: usize = 4;

/// The charts that have been chosen, most telling first.
struct Choice<'a> {
    charts: Vec<Candidate>,
    own: &'a [Candidate],
    room: usize,
}

impl Choice<'_> {
    /// Adds the first few sets that show something new. A set has a chart for each side, and is
    /// taken whole.
    fn add_sets(&mut self, most: usize, sets: impl IntoIterator<Item = Vec<Candidate>>) {
        let mut sets = sets.into_iter();
        for _ in 0..most {
            let is_new = |chart: &Candidate| {
                let is_own = self.own.iter().any(|own| chart.repeats(own));
                let is_drawn = |other: &Candidate| chart.looks_like(other);
                chart.varies && !is_own && !self.charts.iter().any(is_drawn)
            };
            if self.charts.len() >= self.room {
                return;
            }
            let Some(set) = sets.find(|set| set.iter().any(is_new)) else {
                return;
            };
            self.charts.extend(set);
        }
    }

    fn add(&mut self, most: usize, charts: impl IntoIterator<Item = Option<Candidate>>) {
        self.add_sets(most, charts.into_iter().map(Vec::from_iter));
    }
}

/// The cases of some rows, with each row's sides together.
pub fn side_by_side<'a>(
    groups: &[Group<'a>],
    is_wanted: impl Fn(usize) -> bool,
) -> Vec<&'a CaseResult> {
    let mut cases: Vec<&CaseResult> = Vec::new();
    for row in (0..groups[0].cases.len()).filter(|&row| is_wanted(row)) {
        let sides = groups.iter().filter_map(|group| group.cases.get(row));
        // A scenario that has no sides is in every group.
        cases.extend(distinct(sides.copied(), |a, b| std::ptr::eq(*a, *b)));
    }
    cases
}

pub fn charts(view: &View, own: &[Candidate]) -> Vec<Candidate> {
    let room = MOST_CHARTS.saturating_sub(own.len()).max(FEWEST_CHARTS);
    let mut choice = Choice {
        charts: Vec::new(),
        own,
        room,
    };
    if let Some(tuning) = view.tuning {
        of_tuning(&mut choice, view, tuning);
    } else if view.groups().is_empty() {
        let sweep = Sweep::of(view, &view.findings.sweeps[0]);
        choice.add_sets(MOST_CHARTS, sweep::charts(view, &sweep));
    } else {
        of_cases(&mut choice, view);
    }
    choice.charts
}

/// A chart for each wish, in their order, and then for what `--show` adds.
fn of_tuning(choice: &mut Choice, view: &View, tuning: &Tuning) {
    let mut sweep = Sweep::of(view, &view.findings.sweeps[0]);
    let is_line =
        matches!(&sweep.result.paths[..], [path] if path.is_range() && path.values.len() > 1);
    if is_line && sweep.tracks.len() <= MOST_TUNING_LINES {
        return choice.add_sets(MOST_CHARTS, sweep::charts(view, &sweep));
    }
    let mut wished: Vec<Vec<&Arc<Measure>>> = Vec::new();
    for goal in &tuning.goals {
        if let Topic::Measures(measures) = &goal.topic {
            wished.extend(families(&measures.iter().collect::<Vec<_>>()));
        }
    }
    let shown = sweep.measures.iter().map(|&measure| vec![measure]);
    let others: Vec<_> = shown
        .filter(|one| !wished.iter().flatten().any(|m| m.name == one[0].name))
        .collect();
    choice.add(
        MOST_CHARTS,
        wished
            .iter()
            .chain(&others)
            .map(|measures| settings::chart(view, measures)),
    );
    // A map of the winner's variant shows how the grid runs.
    if sweep.result.paths.len() > 1 {
        sweep.measures.truncate(2);
        choice.add_sets(2, sweep::charts(view, &sweep));
    }
}

fn of_cases(choice: &mut Choice, view: &View) {
    let (findings, groups) = (view.findings, view.groups());
    let has_rivals = groups[0].cases.len() > 1;
    let has_zones = findings.has_zones();
    let all = families(&view.measures());
    let those = |is_wanted: &dyn Fn(&Measure) -> bool| -> Vec<&Vec<&Arc<Measure>>> {
        all.iter().filter(|family| is_wanted(family[0])).collect()
    };
    let of_role =
        |role: Role, by_zone: bool| those(&|m| m.role == role && m.zone.is_some() == by_zone);
    // The reference, and the first case of each other scenario.
    let scenario = |row: usize| groups[0].cases[row].name.scenario;
    let firsts = side_by_side(groups, |row| {
        (0..row).all(|earlier| scenario(earlier) != scenario(row))
    });
    let by_variant =
        |family: &Vec<&Arc<Measure>>| variants::chart(view, groups, family).filter(|_| has_rivals);
    let by_value = |family: &Vec<&Arc<Measure>>| {
        distribution::chart(view, &games_of(view, &firsts, family[0]), family)
    };

    // First what the answer is about: a misprint, skill, how games end, the trade-off, or the first
    // measure.
    let is_misprinted = |case: &&CaseResult| {
        Printed::all(case)
            .iter()
            .any(|one| one.verdict == PrintedVerdict::Wrong)
    };
    let (misprinted, sound): (Vec<_>, Vec<_>) = findings.cases.iter().partition(is_misprinted);
    choice.add(
        2,
        misprinted
            .into_iter()
            .map(|case| odds::published(view, case)),
    );
    choice.add(
        MOST_GOALS,
        control::charts(view, groups).into_iter().map(Some),
    );
    if findings.shown.is_empty() {
        of_endings(choice, view, &firsts);
    }
    let pair = trade_off::likely_pair(view, groups).filter(|pair| {
        pair.iter()
            .all(|m| m.better.is_some() && view.is_featured(m))
    });
    choice.add(1, pair.map(|pair| trade_off::chart(view, groups, pair)));
    let mut featured = those(&|m| view.is_featured(m) && m.kind != MeasureKind::Word);
    featured.sort_by_key(|family| !pair.iter().flatten().any(|m| m.name == family[0].name));
    choice.add(2, featured.iter().copied().map(by_variant));
    let featured_values = those(&|m| view.is_featured(m) && m.kind != MeasureKind::Chance);
    if !has_rivals {
        let leads = those(&|m| view.is_featured(m))
            .first()
            .is_some_and(|first| first[0].kind != MeasureKind::Chance);
        choice.add(
            usize::from(leads),
            featured_values.iter().copied().map(by_value),
        );
        choice.add(1, [odds::chances(view)]);
        choice.add(2, featured_values.iter().copied().map(by_value));
    }

    // Then how the rule hands out its orders.
    let sets = groups
        .iter()
        .filter_map(|group| results::chart(view, &group.cases, &|_| true));
    choice.add_sets(1, [sets.collect()]);
    if has_zones && !view.has_several_scenarios() {
        choice.add(1, of_role(Role::Orders, true).into_iter().map(by_value));
    }
    if has_zones {
        choice.add(1, of_role(Role::Stall, true).into_iter().map(by_variant));
    } else {
        let every = side_by_side(groups, |_| true);
        choice.add(
            1,
            of_role(Role::Orders, false)
                .into_iter()
                .map(|family| distribution::chart(view, &every, family)),
        );
    }
    for result in findings.sweeps.iter().take(MOST_CHARTS) {
        // The file asked for the sweep, so it gets a chart however full the page is.
        choice.room = choice.room.max(choice.charts.len() + 1);
        choice.add_sets(1, sweep::charts(view, &Sweep::of(view, result)));
    }
    choice.add(
        1,
        of_role(Role::WorstDrought, false).into_iter().map(by_value),
    );
    choice.add(1, all.iter().map(|family| through_the_game(view, family)));

    // Then whatever there is room for.
    choice.add(3, featured.iter().copied().map(by_variant));
    choice.add(2, featured_values.iter().copied().map(by_value));
    let mut judged = judged_measures(findings);
    judged.retain(|measure| !measure.role.is_of_goal());
    choice.add(3, judged.iter().map(|&measure| by_variant(&vec![measure])));
    let has_spread = |case: &&&CaseResult| (2..=spread::MOST_ZONES).contains(&case.zones.len());
    choice.add_sets(
        1,
        [firsts
            .iter()
            .filter(has_spread)
            .filter_map(|case| spread::chart(view, case))
            .collect()],
    );
    choice.add(1, sound.into_iter().map(|case| odds::published(view, case)));
    choice.add(1, of_role(Role::Orders, false).into_iter().map(by_value));
}

/// One side stands for its battle, in a measure that is of them all.
fn games_of<'a>(view: &View, cases: &[&'a CaseResult], measure: &Measure) -> Vec<&'a CaseResult> {
    let mut cases = cases.to_vec();
    if view.findings.is_of_battle(measure) {
        cases.dedup_by(|a, b| a.name.has_variant_of(&b.name));
    }
    cases
}

/// Who wins, the spread of lengths, and what the variants do to the length.
fn of_endings(choice: &mut Choice, view: &View, firsts: &[&CaseResult]) {
    let groups = view.groups();
    let victory = (view.findings.sides_in_battle()).and_then(|sides| Victory::of(groups, sides));
    choice.add(1, [victory.map(|victory| wins::chart(view, &victory))]);
    if let Some(result) = firsts[0].of_side(Role::Length) {
        let length = [&result.measure];
        choice.add(
            1,
            [distribution::chart(
                view,
                &games_of(view, firsts, &result.measure),
                &length,
            )],
        );
        choice.add(
            1,
            [variants::chart(view, groups, &length).filter(|_| groups[0].cases.len() > 1)],
        );
    }
}

/// The reference and the variants in which a measure visibly changes, on every side.
fn through_the_game(view: &View, family: &[&Arc<Measure>]) -> Option<Candidate> {
    let groups = view.groups();
    let changes = |row: usize| {
        let cases = groups.iter().filter_map(|group| group.cases.get(row));
        let mut results =
            cases.flat_map(|case| family.iter().filter_map(|measure| case.find(&measure.name)));
        results.any(|result| Drift::of(result).is_some_and(|drift| drift.is_visible))
    };
    let first = (0..groups[0].cases.len()).find(|&row| changes(row))?;
    let is_wanted = |row: usize| {
        if family.len() > 1 {
            row == first
        } else {
            row == 0 || changes(row)
        }
    };
    by_turn::chart(view, &side_by_side(groups, is_wanted), family)
}
