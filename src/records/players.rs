//! How each case makes its choices, which every figure of a study depends on.

use super::{CaseName, Findings, VariedPath, same_name};
use crate::rules::{Measure, Role};
use std::sync::Arc;

/// A case that has a `choose`, or has `at_random` and `control`.
#[derive(Debug, Clone)]
pub struct Player {
    pub case: CaseName,
    pub chooses: bool,
    /// `None` for one that plays at random.
    pub aim: Option<Aim>,
}

/// What best play is best for.
#[derive(Debug, Clone)]
pub struct Aim {
    /// `None` for a side that plays to win, whose figure is `wins` plus half of `drawn`.
    pub measure: Option<Arc<Measure>>,
    pub wants_highest: bool,
}

impl PartialEq for Aim {
    fn eq(&self, other: &Self) -> bool {
        let is_one_measure = match (&self.measure, &other.measure) {
            (Some(ours), Some(theirs)) => {
                same_name(&ours.name, &theirs.name) && ours.is_percentage == theirs.is_percentage
            }
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        is_one_measure && self.wants_highest == other.wants_highest
    }
}

impl Role {
    /// Whether its figure means something else under another goal.
    pub fn is_of_goal(self) -> bool {
        matches!(self, Self::AtRandom | Self::Control)
    }
}

impl VariedPath {
    /// Whether it is this key of `[player]`, for every side or for one.
    fn is_of_player(&self, key: &str) -> bool {
        let mut parts = self.path.rsplit('.');
        [key, "player"]
            .iter()
            .all(|meant| parts.next().is_some_and(|part| same_name(part, meant)))
    }
}

impl Findings {
    /// The varied paths that change how a side plays.
    pub fn varied_play(&self) -> impl Iterator<Item = &VariedPath> {
        let paths = self.sweeps.iter().flat_map(|sweep| &sweep.paths);
        paths.filter(|path| path.is_of_player("goal") || path.is_of_player("plays"))
    }

    pub fn varies_goal(&self) -> bool {
        self.varied_play().any(|path| path.is_of_player("goal"))
    }

    /// Whether a measure's figures are about different goals, and so lie on no one scale.
    pub fn mixes_goals(&self, measure: &Measure) -> bool {
        if !measure.role.is_of_goal() {
            return false;
        }
        let sides = self.sides();
        let is_reported = |player: &&Player| {
            let side = player.case.side.as_ref();
            side.is_none_or(|side| sides.iter().any(|known| same_name(known, side)))
        };
        let reported = self.players.iter().filter(is_reported);
        let aims: Vec<&Aim> = reported.filter_map(|player| player.aim.as_ref()).collect();
        self.varies_goal() || aims.iter().any(|aim| *aim != aims[0])
    }
}
