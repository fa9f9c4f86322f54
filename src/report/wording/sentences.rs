//! A conclusion as sentences. The terminal, the pages and the JSON all print these.

use super::figure::{how_often, occasions};
use super::{Paragraph, Writer};
use crate::conclusions::{Conclusion, Likeliest, Shape, Verdict};
use crate::records::{CaseName, Caveat, Figure, Outcome};
use crate::report::figures::Unit;
use crate::text::{counted, joined, listed};

/// How many sides one sentence speaks of.
pub(super) const MOST_SIDES: usize = 4;

impl Writer<'_> {
    /// One short paragraph, except for the winner of `tune`, which takes a few.
    pub fn paragraphs(&self, conclusion: &Conclusion) -> Vec<String> {
        let mut paragraphs = Vec::new();
        self.each_paragraph(conclusion, &mut |paragraph| {
            paragraphs.push(paragraph.text())
        });
        paragraphs
    }

    /// `say` gets each paragraph as soon as it is worded, so it can take that one's terms.
    pub fn each_paragraph(&self, conclusion: &Conclusion, say: &mut dyn FnMut(Paragraph)) {
        let (mut parts, mut trends) = (Vec::new(), Vec::new());
        for claim in &conclusion.claims {
            // The case that opens the clause is named first, so that it is explained first.
            let about = |case: &CaseName| self.opening(case);
            let (opening, clause) = match &claim.verdict {
                Verdict::Contest(contest) => (String::new(), self.contest(contest, "")),
                Verdict::Length(length) => (String::new(), self.length(length)),
                Verdict::Victory(victory) => {
                    let (topic, clauses) = (Some("Who wins".into()), self.victory(victory));
                    return say(Paragraph::of_clauses(topic, clauses, Vec::new()));
                }
                Verdict::Control(_) => return say(self.controls(conclusion)),
                Verdict::Sides(contest) => (String::new(), self.sides(contest)),
                Verdict::Shortlist(shortlist) => (String::new(), self.shortlist(shortlist)),
                Verdict::Likeliest(likeliest) => {
                    (about(&likeliest.case), self.likeliest(likeliest, 1))
                }
                Verdict::Stalls(stalls) => (about(&stalls.side.case), self.stalls(stalls)),
                Verdict::LongWait(wait) => (about(&wait.case), self.long_wait(wait)),
                Verdict::Published(printed) => {
                    (about(&printed[0].truth.case), self.published(printed))
                }
                Verdict::Trend(trend) => {
                    trends.push((&claim.side, &**trend));
                    continue;
                }
                Verdict::Luck(rarity) => (String::new(), self.rarity(rarity)),
                Verdict::Misfit(misfit) => (
                    String::new(),
                    self.misfit(misfit) + &self.with(&misfit.case) + ". Check the log and the rule",
                ),
                Verdict::Winner(winner) => return self.winner(winner, say),
            };
            parts.push((claim.side.clone(), opening, clause));
        }
        let clauses = if trends.is_empty() {
            self.side_after_side(parts)
        } else {
            self.trends(&trends)
        };
        let measure = conclusion.claims[0].verdict.measure();
        let topic = measure.map(|measure| self.measure(measure));
        let mut remarks = super::remarks(conclusion.basis());
        // The terminal prints every caveat beside the answer, but a page has them far below.
        if self.is_for_page() && matches!(conclusion.claims[0].verdict, Verdict::Length(_)) {
            let mut caveats = self.findings.caveats.iter();
            remarks.extend(caveats.find_map(|caveat| match caveat {
                Caveat::OutOfTurns(cases) if cases[0].0.setting.is_empty() => {
                    Some(self.out_of_turns(cases))
                }
                _ => None,
            }));
        }
        remarks.extend(self.cautions(measure.map(|measure| measure.role).as_slice()));
        say(Paragraph::of_clauses(topic, clauses, remarks));
    }

    /// Each part is a side, an opening and a clause.
    fn side_after_side(&self, parts: Vec<(Option<String>, String, String)>) -> Vec<String> {
        // An opening that every side shares is said once.
        let is_shared = parts.iter().all(|(_, opening, _)| *opening == parts[0].1);
        let shared = if is_shared {
            parts[0].1.clone()
        } else {
            String::new()
        };
        let clause = |(side, opening, clause): (_, String, String)| {
            (side, if is_shared { clause } else { opening + &clause })
        };
        let mut clauses = self.by_side(&parts.into_iter().map(clause).collect::<Vec<_>>());
        clauses[0].insert_str(0, &shared);
        clauses
    }

    /// Whether some clauses are one and the same, and cover every side.
    pub(super) fn is_same_for_all(
        &self,
        clauses: &[(Option<String>, String)],
    ) -> Option<&'static str> {
        let is_same = clauses.iter().all(|(_, clause)| *clause == clauses[0].1);
        let is_all = clauses.len() > 1 && clauses.len() == self.findings.sides().len();
        let all = if clauses.len() == 2 {
            "both sides"
        } else {
            "every side"
        };
        (is_same && is_all).then_some(all)
    }

    /// `for French, A` and `for Spanish, B`, or else `for both sides, A`.
    pub(super) fn by_side(&self, clauses: &[(Option<String>, String)]) -> Vec<String> {
        if let Some(all) = self.is_same_for_all(clauses) {
            return vec![format!("for {all}, {}", clauses[0].1)];
        }
        let part = |(side, clause): &(Option<String>, String)| match side {
            Some(side) => format!("for {}, {clause}", self.side(side)),
            None => clause.clone(),
        };
        let mut parts: Vec<String> = clauses.iter().take(MOST_SIDES).map(part).collect();
        if clauses.len() > MOST_SIDES {
            let more = counted((clauses.len() - MOST_SIDES) as u64, "more side");
            parts.push(format!("the tables have {more}"));
        }
        parts
    }

    /// For a title: `A for French; B for Spanish`, or `A, for both sides`. `None` if the sides are
    /// too many and differ.
    pub fn briefly_by_side(&self, clauses: &[(Option<String>, String)]) -> Option<String> {
        if let Some(all) = self.is_same_for_all(clauses) {
            return Some(format!("{}, for {all}", clauses[0].1));
        }
        let part =
            |(side, clause): &(Option<String>, String)| format!("{clause}{}", self.for_side(side));
        let parts: Vec<String> = clauses.iter().map(part).collect();
        (1..=3).contains(&parts.len()).then(|| parts.join("; "))
    }

    /// `with “pull”, `, to begin a clause.
    pub(super) fn opening(&self, case: &CaseName) -> String {
        match self.with(case).trim_start() {
            "" => String::new(),
            with => format!("{with}, "),
        }
    }

    pub fn outcome(&self, outcome: &Outcome, is_yes_no: bool) -> String {
        match outcome {
            Outcome::Number(0) if is_yes_no => "no".into(),
            Outcome::Number(_) if is_yes_no => "yes".into(),
            Outcome::Number(number) => number.to_string(),
            Outcome::Word(word) => self.quoted(word),
            Outcome::Other => "other".into(),
        }
    }

    /// `most often 3, in 33% of turns`.
    pub fn likeliest(&self, likeliest: &Likeliest, decimals: usize) -> String {
        let (leaders, occasions) = (likeliest.leaders(), occasions(&likeliest.measure));
        let is_yes_no = likeliest.measure.kind == crate::rules::MeasureKind::Chance;
        let name = |(outcome, _): &(Outcome, Figure)| self.outcome(outcome, is_yes_no);
        let (first, often) = (
            name(&leaders[0]),
            how_often(leaders[0].1, occasions, decimals),
        );
        self.note_method(leaders[0].1);
        match likeliest.shape {
            Shape::Only => format!("{first} {often}"),
            Shape::Peak => format!("most often {first}, {often}"),
            Shape::Flat | Shape::Tie(_) if leaders.len() <= 3 => {
                let names: Vec<String> = leaders.iter().map(name).collect();
                let lead = if likeliest.shape == Shape::Flat {
                    ""
                } else {
                    "most often "
                };
                format!("{lead}{}, {often} each", joined(&names, "or"))
            }
            Shape::Flat => format!("{} equally likely", counted(leaders.len() as u64, "value")),
            Shape::Tie(count) => format!("{count} values tie as the likeliest, {often} each"),
            Shape::TooClose(..=3) => {
                let with_chance = |leader: &(Outcome, Figure)| {
                    format!(
                        "{} ({})",
                        name(leader),
                        Unit::Percent.figure(leader.1, decimals)
                    )
                };
                let leaders: Vec<String> = leaders.iter().map(with_chance).collect();
                format!("too close to call between {}", listed(&leaders))
            }
            Shape::TooClose(_) => "no one value is clearly the likeliest".into(),
        }
    }
}
