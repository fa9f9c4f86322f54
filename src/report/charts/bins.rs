//! Gathers distributions into few enough bars to draw.
//!
//! The bars of numbers are all one width. A thin tail may be gathered into one more at either end.

use crate::records::{CaseResult, Figure, MeasureResult, Outcome};
use crate::rules::MeasureKind;

/// The outcomes that one bar stands for.
#[derive(Debug, Clone, PartialEq)]
pub enum Bin {
    /// Both ends are included.
    Numbers(i64, i64),
    AtMost(i64),
    AtLeast(i64),
    YesNo(bool),
    Word(String),
    /// What a `first(...)` is when its condition has not held by the end of the game.
    Never,
    Other,
}

impl Bin {
    pub fn label(&self) -> String {
        match self {
            Self::Numbers(low, high) if low == high => low.to_string(),
            Self::Numbers(low, high) if *low < 0 => format!("{low} to {high}"),
            Self::Numbers(low, high) => format!("{low}–{high}"),
            Self::AtMost(high) => format!("≤{high}"),
            Self::AtLeast(low) => format!("{low}+"),
            Self::YesNo(holds) => if *holds { "yes" } else { "no" }.into(),
            Self::Word(word) => word.clone(),
            Self::Never => "not yet".into(),
            Self::Other => "other".into(),
        }
    }

    /// For a table, which has room for words and may be shown where only ASCII is.
    pub fn label_in_words(&self) -> String {
        match self {
            Self::Numbers(low, high) if low < high => format!("{low} to {high}"),
            Self::AtMost(high) => format!("{high} or less"),
            Self::AtLeast(low) => format!("{low} or more"),
            _ => self.label(),
        }
    }

    /// Whether it stands for a range of values, and so must not be spoken of as one.
    pub fn is_range(&self) -> bool {
        matches!(self, Self::Numbers(low, high) if low < high)
    }

    /// The least and the greatest number that it holds.
    pub fn ends(&self) -> Option<(i64, i64)> {
        match *self {
            Self::Numbers(low, high) => Some((low, high)),
            Self::AtMost(high) => Some((i64::MIN, high)),
            Self::AtLeast(low) => Some((low, i64::MAX)),
            _ => None,
        }
    }

    pub fn of(case: &CaseResult, result: &MeasureResult, outcome: &Outcome) -> Self {
        match (outcome, &result.measure.kind) {
            (&Outcome::Number(turn), MeasureKind::FirstTurn)
                if turn > case.name.turns.most().into() =>
            {
                Self::Never
            }
            (&Outcome::Number(number), MeasureKind::Chance) => Self::YesNo(number != 0),
            (&Outcome::Number(number), _) => Self::Numbers(number, number),
            (Outcome::Word(word), _) => Self::Word(word.clone()),
            (Outcome::Other, _) => Self::Other,
        }
    }

    pub fn holds(&self, other: &Self) -> bool {
        match (self.ends(), other, self) {
            (Some((low, high)), Self::Numbers(number, _), _) => (low..=high).contains(number),
            (_, Self::Word(other), Self::Word(word)) => crate::records::same_name(word, other),
            _ => self == other,
        }
    }
}

/// Bins that suit all the distributions, with about so many at most for numbers, and each
/// distribution's chances in them.
pub fn binned(
    distributions: &[(&CaseResult, &MeasureResult)],
    most: i64,
) -> (Vec<Bin>, Vec<Vec<Figure>>) {
    let outcomes = |&(case, result): &(&CaseResult, &MeasureResult)| -> Vec<(Bin, f64)> {
        let rows = result.distribution.iter();
        let possible =
            rows.filter_map(|row| Some((row, row.chance.value().filter(|&chance| chance > 0.0)?)));
        possible
            .map(|(row, chance)| (Bin::of(case, result, &row.outcome), chance))
            .collect()
    };
    let outcomes: Vec<_> = distributions.iter().map(outcomes).collect();
    let mut bins = number_bins(&outcomes, most);
    for (bin, _) in outcomes.iter().flatten() {
        if bin.ends().is_none() && !bins.iter().any(|known| known.holds(bin)) {
            bins.push(bin.clone());
        }
    }
    let chances = |&(case, result): &(&CaseResult, &MeasureResult)| {
        let chance =
            |bin: &Bin| result.chance_of(|outcome| bin.holds(&Bin::of(case, result, outcome)));
        bins.iter().map(chance).collect()
    };
    let chances = distributions.iter().map(chances).collect();
    (bins, chances)
}

pub fn number_bins(outcomes: &[Vec<(Bin, f64)>], most: i64) -> Vec<Bin> {
    let Some(whole) = without_tails(outcomes, 0.0) else {
        return Vec::new();
    };
    // Tails are gathered only where that gives narrower bars, or saves many that are too low to
    // see.
    let trimmed = [0.002, 0.01].map(|tail| without_tails(outcomes, tail).unwrap_or(whole));
    let ranges = [whole, trimmed[0], trimmed[1]].map(|ends| (ends, layout(ends, most)));
    let cost = |index: &usize| {
        let ((low, high), (_, width)) = ranges[*index];
        (width, *index == 0 && width == 1 && high - low >= 9)
    };
    let ((_, high), (start, width)) = ranges[(0..3).min_by_key(cost).unwrap_or(0)];
    let count = (high - start) / width + 1;
    let end = start + count * width - 1;
    let bin = |step: i64| Bin::Numbers(start + step * width, start + (step + 1) * width - 1);
    // A tail of one number needs no other name.
    let below = match start - whole.0 {
        ..=0 => None,
        1 if width == 1 => Some(bin(-1)),
        _ => Some(Bin::AtMost(start - 1)),
    };
    let above = match whole.1 - end {
        ..=0 => None,
        1 if width == 1 => Some(bin(count)),
        _ => Some(Bin::AtLeast(end + 1)),
    };
    below
        .into_iter()
        .chain((0..count).map(bin))
        .chain(above)
        .collect()
}

/// The first number and the width of the narrowest round bins that cover a range.
fn layout((low, high): (i64, i64), most: i64) -> (i64, i64) {
    let widths = (0..12).flat_map(|power| [1, 2, 5].map(|round| round * 10i64.pow(power)));
    // Dice start at 1, so their bins run 1-10, 11-20 and so on.
    let start = |width: i64| {
        if (low - 1) % width == 0 {
            low
        } else {
            low.div_euclid(width) * width
        }
    };
    // A range needs a longer label than a number.
    let fits = |&width: &i64| {
        (high - start(width)) / width < if width == 1 { most - 1 } else { most.min(12) }
    };
    let width = widths.into_iter().find(fits).unwrap_or(1);
    (start(width), width)
}

/// The lowest and highest numbers once a tail of at most this chance is taken off each end.
fn without_tails(outcomes: &[Vec<(Bin, f64)>], tail: f64) -> Option<(i64, i64)> {
    let ends = |outcomes: &Vec<(Bin, f64)>| {
        let numbers = outcomes
            .iter()
            .filter_map(|(bin, chance)| Some((bin.ends()?.0, *chance)));
        let past_tail = |numbers: &mut dyn Iterator<Item = (i64, f64)>| {
            let mut gathered = 0.0;
            for (number, chance) in numbers {
                gathered += chance;
                if gathered > tail {
                    return Some(number);
                }
            }
            None
        };
        past_tail(&mut numbers.clone()).zip(past_tail(&mut numbers.rev()))
    };
    let each = outcomes
        .iter()
        .filter_map(ends)
        .filter(|(low, high)| low <= high);
    each.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
