//! Words for a simulation that had fewer games than usual.

use super::Writer;
use crate::records::{CaseName, DiceOdds, FewGames};
use crate::text::{count, counted, some_of};

pub const ASK_FOR_MORE: &str = "--games can ask for more, which takes longer.";

impl Writer<'_> {
    /// `of_sweep` follows the word "settings". The case with the fewest games is first.
    pub(super) fn few_games(&self, of_sweep: &str, cases: &[(CaseName, FewGames)]) -> String {
        let (first, few) = &cases[0];
        let mut places = Vec::new();
        for (case, _) in cases {
            let place = self.mention(case) + &self.for_side(&case.side);
            if !places.contains(&place) {
                places.push(place);
            }
        }
        let with = if self.with(first).is_empty() {
            String::new()
        } else {
            format!(" with {}", some_of(&places, 4))
        };
        // The best setting of `tune` is played again, and for longer.
        let (place, is_all) = match first.setting[..] {
            [] => (with, cases.iter().all(|(_, own)| own == few)),
            _ => (format!(" at some settings{of_sweep}{with}"), false),
        };
        self.slow_turn(&place, *few, is_all)
    }

    /// Unless `is_all`, some had more games than these.
    pub(super) fn slow_turn(&self, place: &str, few: FewGames, is_all: bool) -> String {
        format!(
            "A turn takes so much work{place} that the simulation was cut to {}{}, from the usual \
             {}.{}",
            if is_all { "" } else { "as few as " },
            counted(few.played, "game"),
            count(few.usual),
            self.tip(ASK_FOR_MORE),
        )
    }
}

/// `None` if it was rolled as often as usual.
pub fn few_rolls(odds: &DiceOdds) -> Option<String> {
    let FewGames { played, usual } = odds.few_games?;
    Some(format!(
        "`{}` takes so much work that the simulation was cut to {}, from the usual {}.",
        odds.question,
        counted(played, "roll"),
        count(usual),
    ))
}
