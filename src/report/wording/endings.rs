//! Words for how long games last and who wins them, and for what could mislead about either.

use super::{Writer, clearly, how_often};
use crate::conclusions::{Fact, Length, Outcomes, Victory};
use crate::records::{CaseName, Figure};
use crate::report::figures::Unit;
use crate::text::{counted, listed};

impl Writer<'_> {
    /// `14.2 on average, and from 11 to 17 in 55% of games; shortest with “pull” (11.9)`.
    pub(super) fn length(&self, Length { contest, middle }: &Length) -> String {
        let aside = middle.map(|(low, high, chance)| {
            format!(
                ", and from {low} to {high} {}",
                how_often(chance, "games", 0)
            )
        });
        self.contest(contest, &aside.unwrap_or_default())
    }

    /// A clause for the reference, and then for what the variants change.
    pub(super) fn victory(&self, victory: &Victory) -> Vec<String> {
        let reference = &victory.variants[0];
        let opening = self.opening(&reference.drawn.case);
        let doubt = if victory.is_too_close() {
            ", which is too close to call"
        } else {
            ""
        };
        let mut clauses = vec![format!("{opening}{}{doubt}", self.outcomes(reference, 1))];
        clauses.extend(self.shift_of_wins(victory));
        clauses.extend(victory.fairest.map(|row| {
            let fairest = &victory.variants[row];
            let who = self.mention(&fairest.drawn.case);
            let shares: Vec<_> = fairest
                .wins
                .iter()
                .map(|fact| self.amount(fact, 1))
                .collect();
            match row {
                0 => format!("the sides are most even with {who}"),
                _ => format!("the sides are most even with {who} ({})", listed(&shares)),
            }
        }));
        clauses
    }

    /// `52% of games go to French and 45% to British, and 3% are drawn`.
    pub fn outcomes(&self, Outcomes { wins, drawn }: &Outcomes, fewest: usize) -> String {
        let apart = |fact: &Fact| Unit::Percent.decimals_apart(wins[0].figure, fact.figure, fewest);
        let decimals = wins[1..].iter().map(apart).max().unwrap_or(fewest);
        let share = |(index, fact): (usize, &Fact)| {
            let side = self.side(fact.case.side.as_deref().unwrap_or_default());
            let verb = if index == 0 { " of games go" } else { "" };
            format!("{}{verb} to {side}", self.amount(fact, decimals))
        };
        let shares = listed(&wins.iter().enumerate().map(share).collect::<Vec<_>>());
        match drawn.figure.value() {
            Some(0.0) | None => shares,
            _ => format!("{shares}, and {} are drawn", self.amount(drawn, decimals)),
        }
    }

    /// `“better staff” changes that most: wins for French go from 52% to 81%`.
    fn shift_of_wins(&self, victory: &Victory) -> Option<String> {
        let rivals = victory.variants.len() - 1;
        let Some(shift) = &victory.shift else {
            let clearly = clearly(victory.basis);
            return (rivals > 0).then(|| format!("no {} {clearly}changes that", self.each_rival()));
        };
        let to = &shift.largest.to.case;
        Some(format!(
            "{} changes that{}: wins{} go from {}",
            self.mention(to),
            if rivals > 1 { " most" } else { "" },
            self.for_side(&to.side),
            self.span(&shift.largest, 1),
        ))
    }

    /// The worst of some cases, and how many others there are.
    fn worst_of(&self, cases: &[(CaseName, Figure)]) -> (String, String) {
        let (case, _) = &cases[0];
        let with = match case.setting[..] {
            [] => self.with(case),
            _ => format!(" with {}", self.setting_name(case)),
        };
        let others = match cases.len() as u64 - 1 {
            0 => String::new(),
            more => format!(" It happens in {} too.", counted(more, "other case")),
        };
        (with, others)
    }

    pub(super) fn out_of_turns(&self, cases: &[(CaseName, Figure)]) -> String {
        let ((case, chance), (with, others)) = (&cases[0], self.worst_of(cases));
        self.note_method(*chance);
        format!(
            "Play runs out of turns {}{}{with}: it stops after turn {} with nothing having ended \
             the game.{others}{}",
            how_often(*chance, "games", 0),
            self.for_side(&case.side),
            case.turns.most(),
            self.tip("If that is not meant, check the ending or raise `turns`."),
        )
    }

    pub(super) fn idle(&self, cases: &[(CaseName, Figure)]) -> String {
        let ((case, chance), (with, others)) = (&cases[0], self.worst_of(cases));
        let side = case.side.as_deref().unwrap_or_default();
        format!(
            "The {}{} include turns in which that side does not get to act, as happens \
             {}{with}.{others}{}",
            self.stalls_word(),
            self.for_side(&case.side),
            how_often(*chance, "turns", 0),
            self.tip(&format!(
                "If such a turn is not theirs, write `skip({side})` in it."
            )),
        )
    }
}
