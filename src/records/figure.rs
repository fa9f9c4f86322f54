//! A mean or a chance, with what must be known to read it rightly.

use crate::stats::{self, ERRORS_IN_MARGIN, Estimate};

/// From either engine or both. It has no value for a word, or for a share of nothing.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Figure {
    pub simulated: Option<Estimate>,
    pub exact: Option<f64>,
    /// How many games `simulated` comes from.
    pub games: Option<u64>,
    /// Only the mean of a `first(...)` has one, in games of a fixed length.
    pub cut_off: Option<CutOff>,
    /// Where games can end, the share of them that such a mean leaves out, since it never happened.
    pub left_out: f64,
}

/// The least share of games that is worth a word.
const WORTH_SAYING: f64 = 0.01;

/// A wait that the end of the game cuts short counts as `turns + 1`, which lowers its mean.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CutOff {
    pub turns: u32,
    /// The share of games in which the wait is cut short.
    pub never: f64,
}

impl Figure {
    pub fn exact(value: f64) -> Self {
        Self {
            exact: Some(value),
            ..Self::default()
        }
    }

    pub fn simulated(estimate: Estimate, games: Option<u64>) -> Self {
        Self {
            simulated: Some(estimate),
            games,
            ..Self::default()
        }
    }

    /// The exact figure where there is one.
    pub fn value(&self) -> Option<f64> {
        self.exact.or(self.simulated.map(|estimate| estimate.value))
    }

    /// Where the truth lies: the exact figure twice, or else the 95% interval.
    pub fn range(&self) -> Option<(f64, f64)> {
        let exact = self.exact.map(|exact| (exact, exact));
        exact.or(self.simulated.map(|estimate| (estimate.low, estimate.high)))
    }

    /// The longer side of [`Self::range`].
    pub fn margin(&self) -> f64 {
        let sides = self.value().zip(self.range());
        sides.map_or(0.0, |(value, (low, high))| (value - low).max(high - value))
    }

    /// Whether its value comes from a simulation alone.
    pub fn is_simulated(&self) -> bool {
        self.exact.is_none() && self.simulated.is_some()
    }

    /// With fewer games, the bell curve says too little of very small chances.
    pub fn has_many_games(&self) -> bool {
        self.games >= Some(100)
    }

    /// Whether so many waits are cut short that the figure is only a lower bound.
    pub fn is_cut_off(&self) -> bool {
        self.cut_off.is_some_and(|cut| cut.never >= WORTH_SAYING)
    }

    /// The share of games that it leaves out, if that is many.
    pub fn many_left_out(&self) -> Option<f64> {
        Some(self.left_out).filter(|&share| share >= WORTH_SAYING)
    }

    /// The chance of any of several outcomes of one distribution. `like` is any row of it, and
    /// says how a chance of nothing is known.
    pub fn sum(chances: &[Self], like: Self) -> Self {
        if let [only] = chances {
            return *only;
        }
        let values = chances.iter().filter_map(Self::value);
        let value = values.fold(0.0, |sum, chance| sum + chance).min(1.0);
        if !like.is_simulated() {
            return Self::exact(value);
        }
        // Taking the errors as independent widens the interval, so it may not pass that of
        // one trial a game, which always holds.
        let estimates = chances.iter().filter_map(|chance| chance.simulated);
        let variance: f64 = estimates.map(|seen| seen.standard_error.powi(2)).sum();
        let margin = ERRORS_IN_MARGIN * variance.sqrt();
        let by_games = stats::chance(value, like.games.unwrap_or(1));
        let estimate = if margin > 0.0 && 2.0 * margin < by_games.high - by_games.low {
            Estimate::around(value, margin).within(0.0, 1.0)
        } else {
            by_games
        };
        Self::simulated(estimate, like.games)
    }
}
