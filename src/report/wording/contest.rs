//! Words for which variant or side does best, and which variants are worth playing.

use super::names::capitalised;
use super::{Term, Writer, clearly, way};
use crate::conclusions::{Basis, Change, Contest, Fact, Gap, Lead, Pick, Shortlist};
use crate::report::figures::Unit;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::Better;
use crate::text::{joined, some_named, some_of};
use std::sync::Arc;

/// How many cases a sentence names in one list.
const MOST_NAMED: usize = 3;

/// `best`, `likeliest`, `lowest` and so on.
fn utmost(contest: &Contest) -> &'static str {
    let is_chance = contest.reference.measure.kind == MeasureKind::Chance;
    let is_length = contest.reference.measure.role == Role::Length;
    match (&contest.lead, is_chance) {
        (Lead::Furthest(Better::Higher, _), _) if is_length => "longest",
        (Lead::Furthest(Better::Lower, _), _) if is_length => "shortest",
        (Lead::Furthest(Better::Higher, _), true) => "likeliest",
        (Lead::Furthest(Better::Lower, _), true) => "rarest",
        (Lead::Furthest(Better::Higher, _), false) => "highest",
        (Lead::Furthest(Better::Lower, _), false) => "lowest",
        (Lead::Unbeaten { .. }, _) if contest.rivals.len() == 1 => "worse",
        (Lead::Unbeaten { .. }, _) => "worst",
        _ => "best",
    }
}

/// The fewest decimals that keep the named rival apart from the reference.
fn decimals(contest: &Contest, fewest: usize) -> usize {
    let unit = Unit::of(&contest.reference.measure);
    let apart = |first: &Fact| unit.decimals_apart(contest.reference.figure, first.figure, fewest);
    contest.named().first().map_or(fewest, apart)
}

impl Writer<'_> {
    /// `26.3% of turns with the baseline; best with “borrow” (52.0%)`.
    /// `aside` follows the reference's figure.
    pub(super) fn contest(&self, contest: &Contest, aside: &str) -> String {
        let (reference, decimals) = (&contest.reference, decimals(contest, 1));
        let own = || {
            format!(
                "{}{}{aside}",
                self.stated(reference, decimals),
                self.with(&reference.case)
            )
        };
        let named = || {
            let (named, utmost) = (contest.named(), utmost(contest));
            let with_figure = |fact: &Fact| {
                format!(
                    "{} ({})",
                    self.mention(&fact.case),
                    self.amount(fact, decimals)
                )
            };
            if named.len() > 1 && contest.basis.is_simulated {
                format!(
                    "too close to call for {utmost} among {}",
                    some_named(named, MOST_NAMED, with_figure)
                )
            } else {
                format!(
                    "{utmost} with {} ({})",
                    self.who(named),
                    self.amount(&named[0], decimals)
                )
            }
        };
        match &contest.lead {
            Lead::Alone => own(),
            Lead::Level => self.level(contest, decimals),
            Lead::TooClose => format!("{}; {}", own(), self.too_close(contest, decimals)),
            Lead::Best(_) | Lead::Furthest(..) => format!("{}; {}", own(), named()),
            Lead::Unbeaten { worst } if worst.is_empty() => {
                format!("{}; {}", own(), self.unbeaten(contest))
            }
            Lead::Unbeaten { .. } if contest.rivals.len() == 1 => format!("{}; {}", own(), named()),
            Lead::Unbeaten { .. } => format!("{}; {}; {}", own(), self.unbeaten(contest), named()),
        }
    }

    /// The same verdict for a title: `best with “borrow”, up from 26% to 52%`.
    pub fn contest_title(&self, contest: &Contest, fewest_decimals: usize) -> String {
        let (reference, decimals) = (&contest.reference, decimals(contest, fewest_decimals));
        match (&contest.lead, contest.named()) {
            (Lead::Alone, _) => self.stated(reference, decimals) + &self.with(&reference.case),
            (Lead::Level, _) => self.level(contest, decimals),
            (Lead::TooClose, _) => self.too_close(contest, decimals),
            (Lead::Unbeaten { .. }, named) if named.is_empty() || contest.rivals.len() > 1 => {
                format!(
                    "{}, at {}",
                    self.brief_contest(contest),
                    self.amount(reference, decimals)
                )
            }
            (_, [_, _, ..]) if contest.basis.is_simulated => self.brief_contest(contest),
            (_, named) => {
                let change = Change {
                    from: reference.clone(),
                    to: named[0].clone(),
                };
                format!(
                    "{}, {}",
                    self.brief_contest(contest),
                    self.change(&change, decimals)
                )
            }
        }
    }

    /// The same verdict with no figure: `best with “borrow”`.
    pub fn brief_contest(&self, contest: &Contest) -> String {
        let (noun, utmost) = (self.each_rival(), utmost(contest));
        let clearly = clearly(contest.basis);
        match (&contest.lead, contest.named()) {
            (Lead::Alone, _) => self.stated(&contest.reference, 0),
            (Lead::Level, _) => format!("the same with every {noun}"),
            (Lead::TooClose, _) if contest.basis.is_simulated => "too close to call".into(),
            (Lead::TooClose, _) => format!("no {noun} is clearly ahead"),
            (Lead::Unbeaten { .. }, named) if named.is_empty() || contest.rivals.len() > 1 => {
                format!(
                    "no {noun} {clearly}beats {}",
                    self.mention(&contest.reference.case)
                )
            }
            (_, named @ [_, _, ..]) if contest.basis.is_simulated => {
                format!("too close to call for {utmost} among {}", self.who(named))
            }
            (_, named) => format!("{utmost} with {}", self.who(named)),
        }
    }

    /// `up from 26% to 52%`.
    pub fn change(&self, change: &Change, decimals: usize) -> String {
        format!("{} from {}", way(change), self.span(change, decimals))
    }

    /// `26% to 52%`.
    pub fn span(&self, change: &Change, decimals: usize) -> String {
        self.amounts(change, decimals).join(" to ")
    }

    /// The two ends of a change, with the decimals that keep them apart.
    pub fn amounts(&self, Change { from, to }: &Change, decimals: usize) -> [String; 2] {
        let decimals = Unit::of(&from.measure).decimals_apart(from.figure, to.figure, decimals);
        [from, to].map(|fact| self.amount(fact, decimals))
    }

    fn who(&self, facts: &[Fact]) -> String {
        some_named(facts, MOST_NAMED, |fact| self.mention(&fact.case))
    }

    fn level(&self, contest: &Contest, decimals: usize) -> String {
        let Fact {
            measure, figure, ..
        } = &contest.reference;
        let is_denial = measure.kind == MeasureKind::Chance && figure.exact == Some(0.0);
        let every = if is_denial { "any" } else { "every" };
        format!(
            "{} with {every} {}",
            self.stated(&contest.reference, decimals),
            self.each_rival()
        )
    }

    fn too_close(&self, contest: &Contest, decimals: usize) -> String {
        let [low, high] = contest.ends().map(|fact| self.amount(fact, decimals));
        let range = if low == high {
            format!("at {low}")
        } else {
            format!("from {low} to {high}")
        };
        if contest.basis.is_simulated {
            format!("the {}s are too close to call, {range}", self.rival_noun())
        } else {
            format!("{}, {range}", self.brief_contest(contest))
        }
    }

    fn unbeaten(&self, contest: &Contest) -> String {
        let clearly = clearly(contest.basis);
        format!("no {} {clearly}does better", self.each_rival())
    }

    /// `39.0% of turns for French and 26.3% for Spanish, a gap of 12.7 points`.
    pub fn sides(&self, contest: &Contest) -> String {
        let (first, [low, high]) = (&contest.reference, contest.ends());
        let opening = self.opening(&first.case);
        let unit = Unit::of(&first.measure);
        let decimals = unit.decimals_apart(low.figure, high.figure, 1);
        let others = contest
            .rivals
            .iter()
            .map(|fact| self.amount(fact, decimals) + &self.for_side(&fact.case.side));
        let own = self.with_unit(first, decimals) + &self.for_side(&first.case.side);
        let each = some_of(&[own].into_iter().chain(others).collect::<Vec<_>>(), 5);
        match (&contest.lead, Gap::between(high.figure, low.figure)) {
            (Lead::Level, _) => {
                let all = if contest.rivals.len() == 1 {
                    "both sides"
                } else {
                    "every side"
                };
                format!("{opening}{} for {all}", self.stated(first, 1))
            }
            (Lead::TooClose, _) if contest.basis.is_simulated => {
                format!("{opening}{each}, too close to call")
            }
            (Lead::Best(_) | Lead::Unbeaten { .. } | Lead::Furthest(..), Some(gap))
                if contest.basis.cut_off.is_none() =>
            {
                format!(
                    "{opening}{each}, a gap of {}",
                    unit.gap(gap.size, gap.margin(), decimals)
                )
            }
            _ => format!("{opening}{each}"),
        }
    }

    /// `“points bonus” is worth playing: it beats the baseline on 4 counts, with no loss on any ...`.
    pub(super) fn shortlist(&self, list: &Shortlist) -> String {
        // A measure that is not compared, such as one zone's stalls, may still be worse.
        let (no_loss, clearly) = if list.basis.is_simulated {
            ("with no clear loss on any measure compared", "clearly ")
        } else {
            ("with no loss on any measure compared", "")
        };
        let (free, costly) = list
            .picks
            .split_at(list.picks.partition_point(|pick| pick.costs.is_empty()));
        let who =
            |picks: &[Pick]| some_named(picks, MOST_NAMED + 1, |pick| self.mention(&pick.case));
        let (who_is_free, reference) = (who(free), self.mention(&list.reference));
        let noun = self.each_rival();
        let counts = |changes: &[Change]| {
            let measures: Vec<_> = changes.iter().map(|change| &change.to.measure).collect();
            self.counts(list, &measures, "and")
        };
        let without_cost = match free {
            [] if costly.is_empty() => {
                let all: Vec<&Arc<Measure>> = list.counts.iter().collect();
                let on = match self.counts(list, &all, "or") {
                    _ if all.is_empty() => " on the measures compared".into(),
                    counts if all.len() > 2 => format!(" on any of {counts}"),
                    counts => format!(" on {counts}"),
                };
                return format!("no {noun} {clearly}beats {reference}{on}");
            }
            [] => format!("no {noun} improves on {reference} without a cost"),
            [only] => format!(
                "{who_is_free} is worth playing: it beats {reference} on {}, {no_loss}",
                counts(&only.gains)
            ),
            _ => {
                format!("{who_is_free} are worth playing: each beats {reference}, {no_loss}")
            }
        };
        let at_a_cost = match costly {
            [] => return without_cost,
            [only] => format!(
                "{} gains on {}, and loses on {}",
                who(costly),
                counts(&only.gains),
                counts(&only.costs)
            ),
            _ => {
                self.uses(Term::Counts(list.counts.clone()));
                format!(
                    "{} each gain on some counts and lose on others",
                    who(costly)
                )
            }
        };
        if self.is_for_page() {
            format!("{without_cost}. {}", capitalised(&at_a_cost))
        } else {
            format!("{without_cost}; {at_a_cost}")
        }
    }

    /// The measures by name if they are few, or else how many they are.
    fn counts(&self, list: &Shortlist, measures: &[&Arc<Measure>], word: &str) -> String {
        if measures.len() > 2 {
            self.uses(Term::Counts(list.counts.clone()));
            return format!("{} counts", measures.len());
        }
        let cited: Vec<String> = measures.iter().map(|measure| self.cited(measure)).collect();
        joined(&cited, word)
    }

    /// `Label: 26% to 35%`, for a list of gains or costs.
    pub fn gain_or_cost(&self, change: &Change) -> String {
        let unit = match change.to.measure.kind {
            MeasureKind::Chance => format!(" of {}", super::occasions(&change.to.measure)),
            _ => String::new(),
        };
        format!(
            "{}: {}{unit}",
            self.measure(&change.to.measure),
            self.change(change, 0)
        )
    }

    /// For a chart of two measures: `“a” and “b” beat the baseline on both of these counts`.
    pub fn better_on_both(
        &self,
        winners: &[String],
        rivals: usize,
        reference: &str,
        basis: Basis,
    ) -> String {
        let (noun, clearly) = (self.each_rival(), clearly(basis));
        let who = match winners {
            [] => format!("no {noun} {clearly}beats"),
            [only] => format!("{only} beats"),
            [_, _] => format!("{} beat", joined(winners, "and")),
            many if many.len() == rivals => format!("every {noun} beats"),
            many => format!(
                "{} of {rivals} {}s {clearly}beat",
                many.len(),
                self.rival_noun()
            ),
        };
        format!("{who} {reference} on both of these counts")
    }
}
