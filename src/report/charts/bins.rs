//! Distributions in, few enough bars to draw out. Thin tails and long ranges are gathered up.

use crate::rules::MeasureKind;
use crate::stats::Estimate;
use crate::study::records::{CaseResult, DistributionRow, Figure, MeasureResult, Outcome};

/// The outcomes that one bar stands for.
#[derive(Debug, Clone, PartialEq)]
pub enum Bin {
    /// Both ends are included. An end of `i64::MIN` or `i64::MAX` is open.
    Numbers(i64, i64),
    YesNo(bool),
    Word(String),
    /// What a `first(...)` is when its condition never holds.
    Never,
    Other,
}

impl Bin {
    pub fn label(&self) -> String {
        match self {
            Self::Numbers(i64::MIN, high) => format!("<{}", high + 1),
            Self::Numbers(low, i64::MAX) => format!("{low}+"),
            Self::Numbers(low, high) if low == high => low.to_string(),
            Self::Numbers(low, high) if *low < 0 => format!("{low} to {high}"),
            Self::Numbers(low, high) => format!("{low}–{high}"),
            Self::YesNo(holds) => if *holds { "yes" } else { "no" }.into(),
            Self::Word(word) => word.clone(),
            Self::Never => "never".into(),
            Self::Other => "other".into(),
        }
    }

    fn of(case: &CaseResult, result: &MeasureResult, row: &DistributionRow) -> Self {
        match (&row.outcome, &result.measure.kind) {
            (&Outcome::Number(turn), MeasureKind::FirstTurn) if turn > i64::from(case.turns) => {
                Self::Never
            }
            (&Outcome::Number(number), MeasureKind::Chance) => Self::YesNo(number != 0),
            (&Outcome::Number(number), _) => Self::Numbers(number, number),
            (Outcome::Word(word), _) => Self::Word(word.clone()),
            (Outcome::Other, _) => Self::Other,
        }
    }

    fn holds(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Numbers(low, high), Self::Numbers(number, _)) => (low..=high).contains(&number),
            _ => self == other,
        }
    }
}

/// Bins that suit all the distributions, with about so many at most for numbers, and each one's chances in them.
pub fn binned(
    distributions: &[(&CaseResult, &MeasureResult)],
    most: i64,
) -> (Vec<Bin>, Vec<Vec<Figure>>) {
    let outcomes = |&(case, result): &(&CaseResult, &MeasureResult)| -> Vec<(Bin, Figure)> {
        let possible = result
            .distribution
            .iter()
            .filter(|row| row.chance.value().is_some_and(|chance| chance > 0.0));
        possible
            .map(|row| (Bin::of(case, result, row), row.chance))
            .collect()
    };
    let outcomes: Vec<_> = distributions.iter().map(outcomes).collect();
    let mut bins = number_bins(&outcomes, most);
    for (bin, _) in outcomes.iter().flatten() {
        if !matches!(bin, Bin::Numbers(..)) && !bins.contains(bin) {
            bins.push(bin.clone());
        }
    }
    let chances = |outcomes: &Vec<(Bin, Figure)>| {
        let is_exact = outcomes.iter().all(|(_, chance)| chance.exact.is_some());
        let within = |bin: &Bin| {
            outcomes
                .iter()
                .filter(|(outcome, _)| bin.holds(outcome))
                .map(|&(_, chance)| chance)
                .collect::<Vec<_>>()
        };
        bins.iter()
            .map(|bin| together(&within(bin), is_exact))
            .collect()
    };
    let chances = outcomes.iter().map(chances).collect();
    (bins, chances)
}

/// The chance of any of several outcomes. Their errors are taken as independent, which slightly widens the interval.
pub fn together(chances: &[Figure], is_exact: bool) -> Figure {
    let value = chances
        .iter()
        .filter_map(Figure::value)
        .fold(0.0, |sum, chance| sum + chance)
        .min(1.0);
    match chances {
        [only] => *only,
        _ if is_exact => Figure {
            exact: Some(value),
            simulated: None,
        },
        _ => {
            let estimates = chances.iter().filter_map(|chance| chance.simulated);
            let standard_error = estimates
                .map(|estimate| estimate.standard_error.powi(2))
                .sum::<f64>()
                .sqrt();
            let (low, high) = (
                (value - 1.96 * standard_error).max(0.0),
                (value + 1.96 * standard_error).min(1.0),
            );
            Figure {
                exact: None,
                simulated: Some(Estimate {
                    value,
                    low,
                    high,
                    standard_error,
                }),
            }
        }
    }
}

fn number_bins(outcomes: &[Vec<(Bin, Figure)>], most: i64) -> Vec<Bin> {
    let Some(whole) = without_tails(outcomes, 0.0) else {
        return Vec::new();
    };
    let trimmed = |tail| without_tails(outcomes, tail).unwrap_or(whole);
    let choices = [(whole, most.min(9)), (trimmed(0.002), most)];
    let (low, high) = choices
        .into_iter()
        .find(|((low, high), most)| high - low < *most)
        .map_or(trimmed(0.01), |(ends, _)| ends);
    let widths = (0..12).flat_map(|power| [1, 2, 5].map(|round| round * 10i64.pow(power)));
    // A range needs a longer label than a number.
    let fits = |width: &i64| {
        high.div_euclid(*width) - low.div_euclid(*width)
            < if *width == 1 { most } else { most.min(14) }
    };
    let width = widths.into_iter().find(fits).unwrap_or(1);
    let bin = |step: i64| {
        let (start, end) = (step * width, step * width + width - 1);
        let start = match start <= low && whole.0 < start {
            true if whole.0 < 0 || end > 99 => i64::MIN,
            true => whole.0,
            false => start.max(whole.0),
        };
        Bin::Numbers(
            start,
            if end >= high && whole.1 > end && start != i64::MIN {
                i64::MAX
            } else {
                end.min(whole.1)
            },
        )
    };
    (low.div_euclid(width)..=high.div_euclid(width))
        .map(bin)
        .collect()
}

/// The lowest and highest numbers once a tail of this chance is gathered into each end.
fn without_tails(outcomes: &[Vec<(Bin, Figure)>], tail: f64) -> Option<(i64, i64)> {
    let ends = |outcomes: &Vec<(Bin, Figure)>| {
        let numbers = outcomes.iter().filter_map(|(bin, chance)| match bin {
            Bin::Numbers(number, _) => Some((*number, chance.value()?)),
            _ => None,
        });
        let past_tail = |numbers: &mut dyn Iterator<Item = (i64, f64)>| {
            let (mut gathered, mut last) = (0.0, None);
            for (number, chance) in numbers {
                gathered += chance;
                if gathered > tail {
                    return last.or(Some(number));
                }
                last = Some(number);
            }
            None
        };
        past_tail(&mut numbers.clone()).zip(past_tail(&mut numbers.rev()))
    };
    outcomes
        .iter()
        .filter_map(ends)
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
