//! Finds what would mislead a reader of the figures: of games that end, of battles, and from few
//! games.

use super::engines::Worked;
use crate::records::{CaseName, Caveat, FewGames, Figure};
use crate::rules::{Measure, Program, Role};

/// The share of games that may run out of turns without a word.
const FEW_OUT_OF_TURNS: f64 = 0.01;

/// Whether a measure is worked out for a warning, even where it is not shown.
pub fn is_watched(measure: &Measure) -> bool {
    matches!(measure.role, Role::OutOfTurns | Role::Idle)
}

#[derive(Default)]
pub struct Warnings {
    out_of_turns: Vec<(CaseName, Figure)>,
    idle: Vec<(CaseName, Figure)>,
    few_games: Option<(CaseName, FewGames)>,
}

impl Warnings {
    pub fn of(case: &CaseName, is_battle: bool, program: &Program, worked: &Worked) -> Self {
        let above = |role: Role, least: f64, case: CaseName| {
            let index = program.measures.iter().position(|m| m.role == role)?;
            let figure = worked.figure(program, index);
            (figure.value()? > least).then_some((case, figure))
        };
        let game = CaseName {
            side: case.side.clone().filter(|_| !is_battle),
            ..case.clone()
        };
        Self {
            few_games: worked.few_games.map(|few| (game.clone(), few)),
            out_of_turns: Vec::from_iter(above(Role::OutOfTurns, FEW_OUT_OF_TURNS, game)),
            idle: Vec::from_iter(above(Role::Idle, 0.0, case.clone())),
        }
    }

    /// The worst case comes first in each. `sweep` names the saved sweep that they are cells of.
    pub fn caveats(
        all: impl IntoIterator<Item = Self>,
        gives_orders: bool,
        sweep: Option<&str>,
    ) -> Vec<Caveat> {
        let (mut out_of_turns, mut idle, mut few_games) = (Vec::new(), Vec::new(), Vec::new());
        let mut games = std::collections::HashSet::new();
        for warnings in all {
            let is_new = |(game, _): &(CaseName, Figure)| games.insert(game.clone());
            out_of_turns.extend(warnings.out_of_turns.into_iter().filter(is_new));
            idle.extend(warnings.idle.into_iter().filter(|_| gives_orders));
            few_games.extend(warnings.few_games);
        }
        for cases in [&mut out_of_turns, &mut idle] {
            let chance = |figure: &Figure| figure.value().unwrap_or(0.0);
            cases.sort_by(|a, b| chance(&b.1).total_cmp(&chance(&a.1)));
        }
        let caveats = [
            (!out_of_turns.is_empty()).then_some(Caveat::OutOfTurns(out_of_turns)),
            (!idle.is_empty()).then_some(Caveat::Idle(idle)),
            Caveat::of_few_games(sweep, few_games),
        ];
        caveats.into_iter().flatten().collect()
    }
}
