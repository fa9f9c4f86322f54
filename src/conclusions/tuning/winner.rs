//! What is to be said of the setting that ranks first.

use super::{Goal, Met, Miss, Relative, Setting, Tuning};
use crate::conclusions::{Basis, Fact, Field};
use crate::records::{CaseName, Findings, PathValue, SweepResult};
use crate::rules::Measure;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Winner {
    /// With only the paths that its variant has, and no side.
    pub case: CaseName,
    pub goals: Vec<Goal>,
    pub met: Met,
    pub misses: Vec<Miss>,
    /// Its figure for each measure that a wish reads, on each side, and the baseline's beside it
    /// where a wish names that.
    pub figures: Vec<(Fact, Option<Fact>)>,
    pub settings: usize,
    /// How many settings surely meet every limit.
    pub meeting: usize,
    /// Why it is ahead of the next, unless it is the only one or may be ahead only by luck.
    pub reason: Option<(Reason, CaseName)>,
    /// How many others only sampling error may have put behind it.
    pub too_close: usize,
    /// Whether an aim rests on a figure of its that is only a lower bound.
    pub is_cut_off: bool,
    /// The paths at an end of whose range it lies.
    pub at_end: Vec<PathValue>,
    /// The sides, if they differ on an aim or a missed limit, so that the worst of them decided.
    pub sides_at_odds: Vec<String>,
    pub run_again: bool,
    pub basis: Basis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Limits,
    /// An index into the goals.
    Aim(usize),
    /// So many others are as good by every wish.
    ChangesLeast(usize),
    /// So many others are as good by every wish, and some change the rule no more.
    ListedFirst(usize),
    /// Too many that were ahead of it lost on fresh dice for the rest to be tried.
    Confirmed,
}

impl Winner {
    /// Whether more games, or longer ones, could not put another first.
    pub fn is_sure(&self) -> bool {
        self.too_close == 0 && !self.is_cut_off
    }

    pub fn of(findings: &Findings, tuning: &Tuning) -> Self {
        let (sweep, settings) = (&findings.sweeps[0], &tuning.settings);
        let best = &settings[0];
        let figures = figures(sweep, tuning);
        let meeting = settings.iter().filter(|setting| setting.met == Met::Yes);
        let too_close = too_close(settings);
        let reason = settings
            .get(1)
            .map(|next| (reason(tuning, next), next.name(sweep)))
            .filter(|(reason, _)| *reason == Reason::Limits || !too_close.contains(&1));
        let aims = tuning.goals.iter().filter(|goal| !goal.is_limit());
        let is_cut_off = aims.flat_map(Goal::measures).any(|measure| {
            figures
                .iter()
                .any(|(fact, _)| fact.measure.name == measure.name && fact.figure.is_cut_off())
        });
        Self {
            case: best.name(sweep),
            goals: tuning.goals.clone(),
            met: best.met,
            misses: best.misses.clone(),
            settings: settings.len(),
            meeting: meeting.count(),
            reason,
            too_close: too_close.len(),
            is_cut_off,
            at_end: at_end(sweep, tuning),
            sides_at_odds: sides_at_odds(sweep, tuning),
            run_again: best.entry.run_again,
            basis: Basis::of(
                figures
                    .iter()
                    .flat_map(|(own, other)| other.iter().chain([own])),
            ),
            figures,
        }
    }
}

impl Setting {
    pub fn name(&self, sweep: &SweepResult) -> CaseName {
        let name = sweep.name_of(&sweep.cells[self.entry.cells[0]]);
        let own = self
            .entry
            .paths
            .iter()
            .map(|&path| name.setting[path].clone());
        CaseName {
            setting: own.collect(),
            side: None,
            ..name
        }
    }
}

fn figures(sweep: &SweepResult, tuning: &Tuning) -> Vec<(Fact, Option<Fact>)> {
    let mut figures: Vec<(Fact, Option<Fact>)> = Vec::new();
    for goal in &tuning.goals {
        for measure in goal.measures() {
            for &index in &tuning.settings[0].entry.cells {
                let cell = &sweep.cells[index];
                let fact = Fact::of_cell(sweep, cell, measure);
                let is_known = |(known, _): &(Fact, _)| {
                    known.case == fact.case && known.measure.name == measure.name
                };
                if figures.iter().any(is_known) || fact.figure.value().is_none() {
                    continue;
                }
                let baseline = (tuning.baseline.cells.iter())
                    .find(|own| own.side == cell.side)
                    .filter(|_| matches!(goal.relative, Some(Relative::Baseline)))
                    .map(|own| Fact::of_cell(&tuning.baseline, own, measure));
                figures.push((fact, baseline));
            }
        }
    }
    figures
}

/// The first thing that sets the winner apart from the next.
fn reason(tuning: &Tuning, next: &Setting) -> Reason {
    let (ours, theirs) = (&tuning.settings[0].merit, &next.merit);
    if ours > theirs {
        return Reason::Confirmed;
    }
    if ours.by_limits() != theirs.by_limits() {
        return Reason::Limits;
    }
    let aims = (0..tuning.goals.len()).filter(|&goal| !tuning.goals[goal].is_limit());
    let mut pairs = aims.zip(ours.aims.iter().zip(&theirs.aims));
    if let Some((goal, _)) = pairs.find(|(_, (ours, theirs))| ours != theirs) {
        return Reason::Aim(goal);
    }
    let is_as_good = |other: &&Setting| {
        other.merit.by_limits() == ours.by_limits() && other.merit.aims == ours.aims
    };
    let ties = tuning.settings[1..].iter().filter(is_as_good).count();
    if ours == theirs {
        Reason::ListedFirst(ties)
    } else {
        Reason::ChangesLeast(ties)
    }
}

/// The places, among those that miss as many limits, of the settings that it does not clearly beat.
fn too_close(settings: &[Setting]) -> Vec<usize> {
    let missed = settings[0].merit.limits_missed;
    let rivals = settings
        .iter()
        .filter(|other| other.merit.limits_missed == missed);
    let field = Field::new(rivals.map(|setting| setting.first_aim));
    let figures = field.figures();
    let is_close = |&other: &usize| {
        let is_noisy = figures[0].is_simulated() || figures[other].is_simulated();
        is_noisy && figures[other].value().is_some() && field.compare(0, other).is_eq()
    };
    (1..figures.len()).filter(is_close).collect()
}

fn sides_at_odds(sweep: &SweepResult, tuning: &Tuning) -> Vec<String> {
    let best = &tuning.settings[0];
    let is_missed =
        |goal| (best.misses.iter()).any(|miss| miss.goal == goal && miss.met == Met::No);
    // Every setting counts, since the winner may be just the one that makes the sides level.
    let differs = |measure: &Arc<Measure>| {
        tuning.settings.iter().any(|setting| {
            let cells = setting.entry.cells.iter();
            Field::new(cells.map(|&cell| sweep.cells[cell].figure(measure))).varies()
        })
    };
    let are_at_odds = best.entry.cells.len() > 1
        && (tuning.goals.iter().enumerate())
            .filter(|&(index, goal)| !goal.is_limit() || is_missed(index))
            .flat_map(|(_, goal)| goal.measures())
            .any(differs);
    let cells = best.entry.cells.iter().filter(|_| are_at_odds);
    cells
        .filter_map(|&cell| sweep.cells[cell].side.clone())
        .collect()
}

fn at_end(sweep: &SweepResult, tuning: &Tuning) -> Vec<PathValue> {
    let best = &tuning.settings[0];
    let cell = &sweep.cells[best.entry.cells[0]];
    // Nothing could do better than a rule that meets every wish as it stands.
    if best.met == Met::Yes && best.merit.aims.is_empty() && best.entry.movement == 0 {
        return Vec::new();
    }
    let is_at_end = |&&path: &&usize| {
        let numbers = sweep.paths[path].numbers().unwrap_or_default();
        let own = numbers.get(cell.at[path]);
        numbers.len() > 1 && (own == numbers.iter().min() || own == numbers.iter().max())
    };
    let setting = sweep.name_of(cell).setting;
    let ends = best.entry.paths.iter().filter(is_at_end);
    ends.map(|&path| setting[path].clone()).collect()
}
