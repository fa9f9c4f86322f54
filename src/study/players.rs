//! Notes how each case of a study makes its choices.

use std::sync::{Arc, PoisonError};

use super::subject::{CaseId, Subject};
use crate::records::{Aim, Caveat, Findings, Player, same_name};
use crate::rules::Program;
use crate::scenario::Case;

/// The subjects are those of the findings' scenarios.
pub fn note_players(findings: &mut Findings, subjects: &[Subject]) {
    let (variants, sides) = (findings.variants(), findings.sides());
    let mut players = Vec::new();
    for (scenario, subject) in subjects.iter().enumerate().filter(|(_, one)| one.chooses()) {
        let mut ids = subject.every_case();
        ids.retain(|&id| {
            let is_reported = |own| sides.iter().any(|side| same_name(side, own));
            variants.contains(&(scenario, id.variant))
                && (subject.file.is_battle() || subject.side_of(id).is_none_or(is_reported))
        });
        for mut player in ids.into_iter().filter_map(|id| subject.player(id)) {
            player.case.scenario = scenario;
            players.push(player);
        }
    }
    findings.players = players;

    let of_sweeps = findings.sweeps.iter().flat_map(|sweep| sweep.measures());
    let mut measures = findings.measures().into_iter().chain(of_sweeps);
    if measures.any(|measure| findings.mixes_goals(measure)) {
        findings.caveats.push(Caveat::GoalsDiffer);
    }
}

impl Subject {
    /// Whether any case has a `choose`.
    pub fn chooses(&self) -> bool {
        self.rulebook.chooses()
    }

    /// Keeps how a case plays, if its program tells that, so that it need not be lowered again.
    pub(super) fn remember_player(&self, id: CaseId, case: &Case, program: &Program) {
        if program.play.is_some() {
            let mut known = self.players.lock().unwrap_or_else(PoisonError::into_inner);
            known.insert(id, self.player_in(id, case, program));
        }
    }

    /// `None` for a side that has no goal, and nothing to choose.
    fn player(&self, id: CaseId) -> Option<Player> {
        let known = self.players.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(player) = known.get(&id) {
            return player.clone();
        }
        let case = self.case(id, &[]).ok()?;
        // A sweep's cells may pass `[checks]` that the case itself fails.
        let lowered = |case: &Case| self.rulebook.lower_together(case).ok();
        let unchanged = || lowered(&*self.file.case(id.variant, id.side, &[]).ok()?);
        self.player_in(id, &case, &lowered(&case).or_else(unchanged)?)
    }

    fn player_in(&self, id: CaseId, case: &Case, program: &Program) -> Option<Player> {
        let mut player = Player {
            case: self.case_name(0, id, program.length),
            chooses: true,
            aim: None,
        };
        if case.player.plays_best {
            let play = program.play.as_ref()?;
            let own = play.players[case.place()].as_ref()?;
            player.chooses = play.choices.iter().any(|one| one.side == case.place());
            player.aim = Some(Aim {
                measure: own.goal.clone().map(Arc::new),
                wants_highest: own.wants_highest,
            });
        }
        Some(player)
    }
}
