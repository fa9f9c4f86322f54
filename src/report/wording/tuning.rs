//! Words for the wishes of `tune`, its winner, and what a setting misses.

use super::{Paragraph, Writer};
use crate::conclusions::Fact;
use crate::conclusions::tuning::{Doubt, Goal, Met, Miss, Reason, Relative, Topic, Winner};
use crate::records::CaseName;
use crate::report::figures::Unit;
use crate::rules::Role;
use crate::text::{counted, listed};
use crate::wish::{Amount, Want};

const MOST_FIGURES: usize = 8;

impl Writer<'_> {
    /// `Left stalls: at most 25%`. The terminal gives the wish as it was typed.
    pub fn wish(&self, goal: &Goal) -> String {
        if !self.is_for_page() {
            return goal.text.clone();
        }
        let (topic, unit) = match &goal.topic {
            &Topic::Path(path) => {
                let path = &self.findings.sweeps[0].paths[path];
                (self.path(&path.path, &path.label), Unit::Number)
            }
            Topic::Measures(measures) => {
                let is_family = measures
                    .iter()
                    .all(|measure| measure.family == measures[0].family);
                let topic = match &measures[..] {
                    [only] => self.label(only),
                    [first, ..] if is_family => format!("{} (any one)", self.family_label(first)),
                    _ => crate::text::some_named(measures, 3, |measure| self.label(measure)),
                };
                (topic, Unit::of(&measures[0]))
            }
        };
        let end = |amount: &Amount| match &goal.relative {
            Some(Relative::Baseline) => {
                format!("its figure with {}", self.mention(&CaseName::default()))
            }
            Some(Relative::Measure(other)) => format!("the figure for {}", self.cited(other)),
            None => self.limit(unit, amount.value),
        };
        let wanted = match &goal.want {
            Want::Highest => "as high as can be".into(),
            Want::Lowest => "as low as can be".into(),
            Want::Near(target) => format!("as near as can be to {}", end(target)),
            Want::Within {
                low: Some(low),
                high: Some(high),
                ..
            } => format!("from {} to {}", end(low), end(high)),
            Want::Within { low, high, strict } => {
                let word = match (low.is_some(), strict) {
                    (true, true) => "above",
                    (true, false) => "at least",
                    (false, true) => "below",
                    (false, false) => "at most",
                };
                format!(
                    "{word} {}",
                    low.iter().chain(high).map(end).collect::<String>()
                )
            }
        };
        format!("{topic}: {wanted}")
    }

    /// An amount in a wish, with all its digits.
    pub fn limit(&self, unit: Unit, amount: f64) -> String {
        let hundredths = (amount * 1e10).round() / 1e8;
        match unit {
            Unit::Percent => format!("{hundredths}%"),
            Unit::Points => format!("{hundredths} points"),
            Unit::Number => amount.to_string(),
        }
    }

    /// `“pull” with base=4 and strength=2`.
    pub fn setting_name(&self, case: &CaseName) -> String {
        let is_plain = !self.has_rivals && case.variant == 0;
        match &case.setting[..] {
            [] => self.mention(case),
            setting if is_plain => self.setting(setting),
            setting => format!("{} with {}", self.mention(case), self.setting(setting)),
        }
    }

    /// Who won, its figures, and why.
    pub(super) fn winner(&self, winner: &Winner, say: &mut dyn FnMut(Paragraph)) {
        let mut paragraph = |sentences: Vec<String>, remarks: Vec<String>| {
            if sentences.len() + remarks.len() > 0 {
                say(Paragraph {
                    topic: None,
                    sentences,
                    remarks,
                });
            }
        };
        let misses = winner
            .misses
            .iter()
            .map(|miss| format!("It {}.", self.miss(&winner.goals, miss)));
        let mut verdict = vec![self.verdict(winner)];
        verdict.extend(self.doubts(winner).into_iter().chain(misses));
        paragraph(verdict, Vec::new());

        let mut figures = Vec::new();
        for (fact, baseline) in winner.figures.iter().take(MOST_FIGURES) {
            let beside = baseline.as_ref().map(|baseline| {
                format!(
                    ", against {} with {}",
                    self.amount(baseline, 1),
                    self.mention(&baseline.case)
                )
            });
            let (own, side) = (self.stated(fact, 1), self.for_side(&fact.case.side));
            figures.push(format!(
                "{}: {own}{side}{}.",
                self.measure(&fact.measure),
                beside.unwrap_or_default()
            ));
        }
        if winner
            .figures
            .iter()
            .any(|(fact, _)| fact.measure.role == Role::Distance)
        {
            figures.push(
                "A distance of 0% would mean the very same odds, and 100% nothing in common."
                    .into(),
            );
        }

        let is_simulated = |(fact, _): &(Fact, _)| fact.figure.is_simulated();
        if winner.run_again && winner.figures.iter().any(is_simulated) {
            figures.push(
                "It was simulated again on fresh dice, and these are the new figures.".into(),
            );
        }
        let roles: Vec<Role> = winner
            .figures
            .iter()
            .map(|(fact, _)| fact.measure.role)
            .collect();
        paragraph(
            figures,
            [self.cautions(&roles), super::remarks(winner.basis)].concat(),
        );

        let mut why = Vec::from_iter(self.reason(winner));
        if !winner.at_end.is_empty() {
            let paths = winner
                .at_end
                .iter()
                .map(|end| self.cited_path(&end.path, &end.label));
            let paths = listed(&paths.collect::<Vec<_>>());
            why.push(format!(
                "It lies at an end of the range tried for {paths}, so a wider range may do better."
            ));
        }
        if let Some(side) = winner.sides_at_odds.first() {
            why.push(format!(
                "A wish is judged by the side that does worst.{}",
                self.tip(&format!(
                    "To tune for one side alone, name it, as in --side \"{side}\"."
                ))
            ));
        }
        paragraph(why, Vec::new());
    }

    fn verdict(&self, winner: &Winner) -> String {
        let name = self.setting_name(&winner.case);
        let limits = winner.goals.iter().filter(|goal| goal.is_limit()).count();
        let the_limits = if limits == 1 {
            "the limit"
        } else {
            "the limits"
        };
        let all = counted(winner.settings as u64, "setting");
        let meeting = winner.meeting;
        let more_games = self.tip("Try more --games.");
        let is = if winner.is_sure() { "is" } else { "may be" };
        match winner.met {
            Met::Yes if limits == 0 => format!("The best of {all} {is} {name}."),
            Met::Yes if meeting == 1 => {
                format!("The best is {name}, the only one of {all} to meet {the_limits}.")
            }
            Met::Yes => {
                format!("The best {is} {name}. It meets {the_limits}, as {meeting} of {all} do.")
            }
            Met::Unclear(Doubt::Sampling) => {
                format!(
                    "The best of {all} is {name}, but it is too close to a limit to be \
                     sure.{more_games}"
                )
            }
            Met::Unclear(Doubt::CutOff) => format!(
                "The best of {all} may be {name}, but the games are too short to tell whether it \
                 meets {the_limits}.{}",
                self.tip("Raise `turns`.")
            ),
            Met::No if meeting > 0 => {
                format!(
                    "No setting met {the_limits} when run again.{more_games} The nearest is {name}."
                )
            }
            Met::No => format!("None of {all} meets {the_limits}. The nearest is {name}."),
        }
    }

    fn doubts(&self, winner: &Winner) -> Vec<String> {
        let close = (winner.too_close > 0).then(|| {
            let others = counted(winner.too_close as u64, "other setting");
            format!(
                "It is too close to call against {others}.{}",
                self.tip("Try more --games.")
            )
        });
        let short = winner.is_cut_off.then(|| {
            format!(
                "Longer games could change the order.{}",
                self.tip("Raise `turns`.")
            )
        });
        close.into_iter().chain(short).collect()
    }

    fn reason(&self, winner: &Winner) -> Option<String> {
        let (reason, next) = winner.reason.as_ref()?;
        let ties = |count: usize| counted(count as u64, "other setting");
        Some(match *reason {
            // The verdict has said that no other meets them.
            Reason::Limits if winner.met == Met::Yes => return None,
            Reason::Limits => format!(
                "It comes closer to the limits than the next, {}.",
                self.setting_name(next)
            ),
            Reason::Aim(goal) => format!(
                "It is ahead of the next, {}, by the wish {}.",
                self.setting_name(next),
                self.in_quotes(&self.wish(&winner.goals[goal])),
            ),
            Reason::ChangesLeast(count) => {
                format!(
                    "It ties with {}, and comes first because it changes the rule least.",
                    ties(count)
                )
            }
            Reason::ListedFirst(count) => {
                format!(
                    "It ties with {}, and comes first only because it is listed first.",
                    ties(count)
                )
            }
            Reason::Confirmed => "It is the best of those that were simulated again.".into(),
        })
    }

    /// `misses "stall <= 20%" by 2.6 points: stall is 22.6%`.
    pub fn miss(&self, goals: &[Goal], miss: &Miss) -> String {
        let wish = self.in_quotes(&self.wish(&goals[miss.goal]));
        let (fact, by) = match (&miss.fact, miss.by) {
            (_, None) => return format!("misses {wish}, having no such figure"),
            (None, Some(by)) => return format!("misses {wish} by {by}"),
            (Some(fact), Some(by)) => (fact, by),
        };
        let unit = Unit::of(&fact.measure);
        let decimals = unit.decimals_to_show(by, 1);
        let (figure, side) = (self.amount(fact, decimals), self.for_side(&fact.case.side));
        let goal = &goals[miss.goal];
        let figure = if goal.measures().len() > 1 || goal.relative.is_some() {
            format!("{} at {figure}{side}", self.cited(&fact.measure))
        } else {
            format!("{figure}{side}")
        };
        match miss.met {
            Met::Unclear(Doubt::Sampling) => {
                format!("may miss {wish}, with {figure}, within sampling error of the limit")
            }
            Met::Unclear(Doubt::CutOff) => format!("may miss {wish}, with {figure}"),
            // The figure is at least this far out, or it only just fails to be inside.
            _ if fact.figure.is_cut_off() => format!("misses {wish}, with {figure}"),
            _ if by < 1e-9 => format!("misses {wish}, with {figure}, which is on the limit itself"),
            _ => format!(
                "misses {wish} by {}, with {figure}",
                unit.gap(by, fact.figure.margin(), decimals)
            ),
        }
    }
}
