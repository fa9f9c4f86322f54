//! Every judgement of figures: what clearly differs, what is best, whether a published figure is
//! right. Reports only word what is decided here.
//!
//! [`difference`] has the one test of a difference. Each other file has one kind of verdict, and
//! [`answer`] chooses the conclusions that each command gives.

pub mod answer;
mod basis;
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

pub use basis::{Basis, Method};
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

use crate::records::{CaseName, CaseResult, Figure, SweepCell, SweepResult};
use crate::rules::{Measure, Role};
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
