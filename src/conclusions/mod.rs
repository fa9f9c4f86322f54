//! Every judgement of figures: what clearly differs, what is best, whether a published figure is
//! right. Reports only word what is decided here.
//!
//! [`difference`] has the one test of a difference. Each other file has one kind of verdict, and
//! [`answer`] chooses the conclusions that each command gives.

pub mod answer;
mod contest;
mod control;
mod difference;
mod distribution;
mod drift;
mod effect;
mod endings;
mod groups;
mod luck;
mod published;
mod ranking;
mod stalls;
mod trend;
pub mod tuning;

#[cfg(test)]
mod tests;

pub use contest::{Change, Contest, Lead, Shift};
pub use control::{Control, Reward, Worth};
pub use difference::{Field, Gap, ROUNDING, are_identical};
pub use distribution::{Commonest, Likeliest, Shape, is_well_seen, median_turn};
pub use drift::Drift;
pub use effect::Effect;
pub use endings::{Length, Outcomes, Victory};
pub use groups::{Difference, Group, differences, judged_measures};
pub use luck::{Cause, Misfit, Rarity, Tail};
pub use published::{Printed, PrintedVerdict};
pub use ranking::{Pick, Ranking, Scores, Shortlist, Standing};
pub use stalls::{LongWait, Stalls, ZoneStalls};
pub use trend::{BestCell, Course, Trend};

use crate::records::{CaseName, CaseResult, CutOff, Figure, SweepCell, SweepResult};
use crate::rules::code::Per;
use crate::rules::{GameLength, Measure, Role};
use std::sync::Arc;

/// The answer to one question, on each side that it was asked of.
#[derive(Debug, Clone)]
pub struct Conclusion {
    /// Never empty, and all of one kind.
    pub claims: Vec<Claim>,
}

impl Conclusion {
    /// `None` if there are no claims.
    fn of(claims: impl IntoIterator<Item = Claim>) -> Option<Self> {
        let claims = Vec::from_iter(claims);
        (!claims.is_empty()).then_some(Self { claims })
    }

    pub fn basis(&self) -> Basis {
        self.claims.iter().map(|claim| claim.basis).sum()
    }
}

#[derive(Debug, Clone)]
pub struct Claim {
    /// `None` if the scenario has no sides, or the claim is about them all.
    pub side: Option<String>,
    pub basis: Basis,
    pub verdict: Verdict,
}

#[derive(Debug, Clone)]
pub enum Verdict {
    /// One measure, across the variants.
    Contest(Contest),
    /// One measure, across the sides.
    Sides(Contest),
    Length(Length),
    Victory(Box<Victory>),
    Control(Control),
    Shortlist(Shortlist),
    Likeliest(Likeliest),
    Stalls(Stalls),
    LongWait(LongWait),
    /// Figures of one case that all get the same verdict.
    Published(Vec<Printed>),
    Trend(Box<Trend>),
    Winner(Box<tuning::Winner>),
    Luck(Box<Rarity>),
    Misfit(Misfit),
}

impl Verdict {
    /// The one measure that it is about.
    pub fn measure(&self) -> Option<&Arc<Measure>> {
        match self {
            Self::Contest(contest) | Self::Sides(contest) => Some(&contest.reference.measure),
            Self::Length(length) => Some(&length.contest.reference.measure),
            Self::Likeliest(likeliest) => Some(&likeliest.measure),
            Self::Trend(trend) => Some(&trend.course.first().measure),
            Self::Luck(rarity) => Some(&rarity.measure),
            Self::Misfit(misfit) => Some(&misfit.measure),
            Self::Control(control) => {
                Some(&control.worths[0].measure).filter(|m| m.role == Role::Control)
            }
            Self::Shortlist(_)
            | Self::Victory(_)
            | Self::Stalls(_)
            | Self::LongWait(_)
            | Self::Published(_)
            | Self::Winner(_) => None,
        }
    }
}

/// A figure that knows what it is a figure of.
#[derive(Debug, Clone)]
pub struct Fact {
    pub case: CaseName,
    pub measure: Arc<Measure>,
    pub figure: Figure,
}

impl Fact {
    pub fn of_case(case: &CaseResult, measure: &Arc<Measure>) -> Self {
        Self {
            case: case.name.clone(),
            measure: measure.clone(),
            figure: case.figure(measure),
        }
    }

    pub fn of_cell(sweep: &SweepResult, cell: &SweepCell, measure: &Arc<Measure>) -> Self {
        Self {
            case: sweep.name_of(cell),
            measure: measure.clone(),
            figure: cell.figure(measure),
        }
    }
}

/// What must be said wherever a claim goes, since it changes the meaning of its figures.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Basis {
    /// Whether any figure behind it is only simulated.
    pub is_simulated: bool,
    /// The worst cut among its figures, if any is only a lower bound.
    pub cut_off: Option<CutOff>,
    /// The largest share of games that one of its figures leaves out, if that is many.
    pub left_out: Option<f64>,
    /// The shortest and longest games of a fixed length behind its whole-game figures.
    pub lengths: Option<(u32, u32)>,
    /// Whether any of those figures is of games that can end.
    pub can_end: bool,
}

impl Basis {
    pub fn of_figure(measure: &Measure, figure: Figure, turns: GameLength) -> Self {
        let is_of_game = measure.per == Per::Game && figure.value().is_some();
        Self {
            is_simulated: figure.is_simulated(),
            cut_off: figure.cut_off.filter(|_| figure.is_cut_off()),
            left_out: figure.many_left_out(),
            lengths: turns
                .fixed()
                .filter(|_| is_of_game)
                .map(|turns| (turns, turns)),
            can_end: is_of_game && turns.fixed().is_none(),
        }
    }

    pub fn of<'a>(facts: impl IntoIterator<Item = &'a Fact>) -> Self {
        let each = |fact: &Fact| Self::of_figure(&fact.measure, fact.figure, fact.case.turns);
        facts.into_iter().map(each).sum()
    }

    pub fn and(self, other: Self) -> Self {
        let cuts = self.cut_off.into_iter().chain(other.cut_off);
        let lengths = self.lengths.into_iter().chain(other.lengths);
        Self {
            is_simulated: self.is_simulated || other.is_simulated,
            cut_off: cuts.max_by(|a, b| a.never.total_cmp(&b.never)),
            left_out: self
                .left_out
                .into_iter()
                .chain(other.left_out)
                .reduce(f64::max),
            can_end: self.can_end || other.can_end,
            lengths: lengths.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))),
        }
    }

    /// The shortest and longest games, if whole-game figures come from games of different lengths.
    pub fn unlike_lengths(&self) -> Option<(u32, u32)> {
        self.lengths
            .filter(|(shortest, longest)| shortest != longest)
    }

    /// The length of the games behind its whole-game figures, if they have one.
    pub fn length(&self) -> Option<u32> {
        let (shortest, longest) = self.lengths?;
        (shortest == longest && !self.can_end).then_some(shortest)
    }

    /// Whether figures that don't clearly differ are truly level.
    pub fn is_sure(&self) -> bool {
        !self.is_simulated && self.cut_off.is_none()
    }
}

impl std::iter::Sum for Basis {
    fn sum<Bases: Iterator<Item = Self>>(bases: Bases) -> Self {
        bases.fold(Self::default(), Self::and)
    }
}
