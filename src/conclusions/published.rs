//! Whether a figure that someone printed is right.

use super::Fact;
use crate::records::{CaseResult, Figure};
use crate::scenario::Published;

/// A figure that is cut, and not rounded, is right only within this share of the truth.
const MOST_CUT: f64 = 0.1;
/// A sample agrees with a figure only if its margin is within a last digit or this share of it.
const MOST_MARGIN: f64 = 0.05;
/// This many 95% margins leave out the truth less than once in a million.
const FAR: f64 = 2.7;
/// A wait that is cut short in more games than this could truly be of any greater length.
const RAREST_CUT: f64 = 1e-6;

#[derive(Debug, Clone)]
pub struct Printed {
    pub truth: Fact,
    pub published: Published,
    pub verdict: PrintedVerdict,
}

/// The most newsworthy first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PrintedVerdict {
    Wrong,
    /// It is the exact figure with digits dropped, but too many to be of use.
    CutShort,
    /// The true figure is only a lower bound.
    CutOff,
    /// The simulation neither bears it out nor rules it out.
    CannotTell,
    /// It is the exact figure, rounded or cut.
    Right,
    /// It lies within a close simulation's interval.
    Agrees,
}

impl Printed {
    pub fn all(case: &CaseResult) -> Vec<Self> {
        let judged = case.measures.iter().filter_map(|result| {
            let published = result.measure.published.clone()?;
            Some(Self {
                verdict: judge(&published, result.figure, result.measure.is_percentage)?,
                truth: Fact {
                    figure: result.figure,
                    ..Fact::of_case(case, &result.measure)
                },
                published,
            })
        });
        judged.collect()
    }
}

pub(super) fn judge(
    published: &Published,
    figure: Figure,
    is_percentage: bool,
) -> Option<PrintedVerdict> {
    let (value, (low, high)) = (figure.value()?, figure.range()?);
    // Cutting goes toward zero, so a figure below zero is judged in the mirror.
    let (value, low, high) = if published.value < 0.0 {
        (-value, -high, -low)
    } else {
        (value, low, high)
    };
    let (printed, digit) = (published.value.abs(), published.last_digit);
    let slack = 1e-6 * digit;

    // The true values that could be printed so, by rounding or cutting.
    let lowest = if printed == 0.0 {
        -digit + slack
    } else {
        printed - digit / 2.0 - slack
    };
    let highest = printed + digit - slack;
    // Those of which it is also a fair account. A chance rounded to 0 or 1 says next to nothing.
    let rounding = if is_percentage && digit >= 1.0 {
        0.0
    } else {
        digit / 2.0
    };
    let reach = rounding.max(MOST_CUT * printed) + slack;
    let (fair_low, fair_high) = (lowest.max(printed - reach), highest.min(printed + reach));
    let is_fair = low <= fair_high && fair_low <= high;

    let is_ever_cut = figure.cut_off.is_some_and(|cut| cut.never > RAREST_CUT);
    if figure.is_cut_off() || is_ever_cut && high < lowest {
        return Some(PrintedVerdict::CutOff);
    }
    if !figure.is_simulated() {
        return Some(if is_fair {
            PrintedVerdict::Right
        } else if (lowest..=highest).contains(&value) {
            PrintedVerdict::CutShort
        } else {
            PrintedVerdict::Wrong
        });
    }
    // The lopsided part of a rare chance's interval grows with the square of the confidence.
    let (below, above) = (value - low, high - value);
    let far = |side: f64, other: f64| FAR * side + (FAR * FAR - FAR) * (side - other).max(0.0);
    let is_far = value + far(above, below) < lowest || highest < value - far(below, above);
    Some(if is_far && figure.has_many_games() {
        PrintedVerdict::Wrong
    } else if is_fair && figure.margin() <= reach.min(digit).max(MOST_MARGIN * printed) {
        PrintedVerdict::Agrees
    } else {
        PrintedVerdict::CannotTell
    })
}
