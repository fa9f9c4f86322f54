//! The odds of a dice question that is asked with no file.

use super::{Distribution, FewGames, Figure, Fraction};
use crate::exact::Denominator;
use crate::rules::{Measure, MeasureKind};
use std::sync::Arc;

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

impl DiceOdds {
    pub fn kind(&self) -> &MeasureKind {
        &self.measure.kind
    }

    /// `figure` as a small fraction, if it is known to be one.
    pub fn fraction(&self) -> Option<Fraction> {
        Fraction::of(self.figure, self.mean_denominator)
    }

    /// The same for a chance from its distribution.
    pub fn fraction_of(&self, chance: Figure) -> Option<Fraction> {
        Fraction::of(chance, self.chance_denominator)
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
