//! The odds of a dice question that is asked with no file.

use super::{Distribution, FewGames, Figure};
use crate::exact::Denominator;
use crate::rules::{Measure, MeasureKind};
use std::sync::Arc;

/// A fraction with more below the line tells a player less than its decimal does.
const LARGEST_DENOMINATOR: u64 = 100_000;

#[derive(Debug, Clone)]
pub struct DiceOdds {
    pub question: String,
    pub measure: Arc<Measure>,
    /// The chance of a yes/no, or the mean of a number. A word has no value.
    pub figure: Figure,
    /// A yes/no is 1 or 0, and a word is its place in `words`.
    pub distribution: Distribution,
    pub words: Vec<String>,
    /// Whether the solver was asked, and gave up.
    pub is_too_big: bool,
    pub few_games: Option<FewGames>,
    pub mean_denominator: Option<Denominator>,
    pub chance_denominator: Option<Denominator>,
}

/// In its lowest terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: i64,
    pub denominator: u64,
}

impl DiceOdds {
    pub fn kind(&self) -> &MeasureKind {
        &self.measure.kind
    }

    /// `figure` as a small fraction, if it is known to be one.
    pub fn fraction(&self) -> Option<Fraction> {
        small_fraction(self.figure, self.mean_denominator)
    }

    /// The same for a chance from its distribution.
    pub fn fraction_of(&self, chance: Figure) -> Option<Fraction> {
        small_fraction(chance, self.chance_denominator)
    }

    /// The word that a value stands for, if the question's answer is one.
    pub fn word(&self, value: i64) -> Option<&str> {
        let word = self.words.get(usize::try_from(value).ok()?)?;
        (*self.kind() == MeasureKind::Word).then_some(word)
    }

    /// The lowest and highest values that can come, if they are known.
    pub fn range(&self) -> Option<(i64, i64)> {
        Some(self.distribution.ends()).filter(|&ends| ends == self.distribution.bounds)
    }
}

fn small_fraction(figure: Figure, denominator: Option<Denominator>) -> Option<Fraction> {
    let (numerator, denominator) = denominator?.fraction(figure.exact?)?;
    (denominator <= LARGEST_DENOMINATOR).then_some(Fraction {
        numerator,
        denominator,
    })
}
