//! What some figures rest on: their caveats, and the engines that gave them.

use super::Fact;
use crate::records::{CutOff, Figure};
use crate::rules::code::Per;
use crate::rules::{GameLength, Measure};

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
    pub method: Method,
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
            method: Method::of_figure(figure, measure.is_percentage),
        }
    }

    /// For the chance that a measure has some value.
    pub fn of_chance(measure: &Measure, chance: Figure, turns: GameLength) -> Self {
        Self {
            method: Method::of_figure(chance, true),
            ..Self::of_figure(measure, chance, turns)
        }
    }

    pub fn of<'a>(facts: impl IntoIterator<Item = &'a Fact>) -> Self {
        let each = |fact: &Fact| Self::of_figure(&fact.measure, fact.figure, fact.case.turns);
        facts.into_iter().map(each).sum()
    }

    pub fn and(self, other: Self) -> Self {
        let cuts = self.cut_off.into_iter().chain(other.cut_off);
        Self {
            is_simulated: self.is_simulated || other.is_simulated,
            cut_off: cuts.max_by(|a, b| a.never.total_cmp(&b.never)),
            left_out: self
                .left_out
                .into_iter()
                .chain(other.left_out)
                .reduce(f64::max),
            can_end: self.can_end || other.can_end,
            lengths: spanning(self.lengths, other.lengths),
            method: self.method.and(other.method),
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

/// Which engines gave some figures.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Method {
    pub has_exact: bool,
    /// The fewest and most games behind the exact figures that a simulation checked.
    pub checked_by: Option<(u64, u64)>,
    /// The same, behind the figures that are only simulated.
    pub simulated_by: Option<(u64, u64)>,
    /// The widest margin of a simulated percentage, and of a simulated number.
    pub widest: [f64; 2],
}

impl Method {
    pub fn of_figure(figure: Figure, is_percentage: bool) -> Self {
        let games = figure.games.map(|games| (games, games));
        let mut widest = [0.0; 2];
        widest[usize::from(!is_percentage)] = figure.margin();
        Self {
            has_exact: figure.exact.is_some(),
            checked_by: games.filter(|_| !figure.is_simulated()),
            simulated_by: games.filter(|_| figure.is_simulated()),
            widest,
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            has_exact: self.has_exact || other.has_exact,
            checked_by: spanning(self.checked_by, other.checked_by),
            simulated_by: spanning(self.simulated_by, other.simulated_by),
            widest: [0, 1].map(|kind| self.widest[kind].max(other.widest[kind])),
        }
    }
}

fn spanning<T: Ord>(one: Option<(T, T)>, other: Option<(T, T)>) -> Option<(T, T)> {
    (one.into_iter().chain(other)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
