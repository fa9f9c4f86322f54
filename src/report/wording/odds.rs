//! Words for the odds of a dice question.

use super::one_in;
use crate::conclusions::Method;
use crate::records::{DiceOdds, Figure, Fraction};
use crate::report::figures::Unit;
use crate::rules::MeasureKind;
use crate::text::some_named;

/// The decimals of a chance.
pub const DECIMALS: usize = 2;

/// `5/12`. A whole number needs none.
pub fn as_fraction(fraction: Option<Fraction>) -> Option<String> {
    let fraction = fraction.filter(|fraction| fraction.denominator > 1)?;
    Some(format!("{}/{}", fraction.numerator, fraction.denominator))
}

pub(super) fn with_fraction(figure: String, fraction: Option<Fraction>) -> String {
    match as_fraction(fraction) {
        Some(fraction) => format!("{figure} ({fraction})"),
        None => figure,
    }
}

fn chance(chance: Figure, fraction: Option<Fraction>) -> String {
    with_fraction(Unit::Percent.figure(chance, DECIMALS), fraction)
}

/// What follows the question and a colon: `41.67% (5/12)`, or `3.50 (7/2) on average, from 1 to 6`.
pub fn headline(odds: &DiceOdds) -> String {
    match (odds.kind(), odds.range()) {
        (MeasureKind::Chance, _) => {
            let written = chance(odds.figure, odds.fraction());
            let is_rare = odds.figure.value() < Some(0.01) && odds.fraction().is_none();
            match (odds.figure.exact, one_in(odds.figure).filter(|_| is_rare)) {
                (Some(0.0), _) => format!("never ({written})"),
                (Some(1.0), _) => format!("always ({written})"),
                (_, Some(rolls)) => format!("{written}, or once in {rolls} rolls"),
                _ => written,
            }
        }
        (MeasureKind::Word, _) => some_named(&odds.distribution.rows, 4, |&(value, figure)| {
            let word = odds.word(value).unwrap_or_default();
            format!("{word} {}", chance(figure, odds.fraction_of(figure)))
        }),
        (_, Some((low, high))) if low == high => format!("always {low}"),
        (_, range) => {
            let mean = with_fraction(Unit::Number.figure(odds.figure, 1), odds.fraction());
            let range = range.map(|(low, high)| format!(", from {low} to {high}"));
            format!("{mean} on average{}", range.unwrap_or_default())
        }
    }
}

/// Which engines gave these questions' figures.
pub fn method(questions: &[DiceOdds]) -> String {
    let figures = questions.iter().flat_map(|odds| {
        let chances = odds.distribution.rows.iter().map(|&(_, chance)| chance);
        // The widest margin of any range of values is that of the range nearest to a half.
        let half = odds.distribution.middle(0.5).0;
        let tails = [half - 1, half].map(|high| odds.distribution.within(i64::MIN, high));
        let chances = chances.chain(tails.into_iter().filter(Figure::is_simulated));
        let chances = chances.map(|chance| (Unit::Percent, chance));
        chances.chain([(Unit::of(&odds.measure), odds.figure)])
    });
    Method::of(figures).sentence_of("roll")
}

pub fn too_big(odds: &DiceOdds) -> String {
    let what = match odds.figure.exact {
        Some(_) => "the chances of its values are",
        None => "it is",
    };
    format!(
        "`{}` is too big to solve exactly, so {what} simulated.",
        odds.question
    )
}
