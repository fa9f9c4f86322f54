//! The chance of every value of one thing, from which the chance of any range follows.

use super::Figure;
use crate::stats;

/// Stand for no end to a range.
pub const LOWEST: i64 = i64::MIN;
pub const HIGHEST: i64 = i64::MAX;

#[derive(Debug, Clone)]
pub struct Distribution {
    /// By rising value. Never empty.
    pub rows: Vec<(i64, Figure)>,
    /// No value lies outside these, though there may be some that have no row.
    pub bounds: (i64, i64),
    /// For chances that are only simulated, how many games they are shares of.
    trials: Option<u64>,
    /// The chance of the rows before each place, and of those from it on. A thin tail would be
    /// lost in taking one from 1 to get the other.
    before: Vec<f64>,
    onward: Vec<f64>,
}

impl Distribution {
    /// `None` if there are no rows. `trials` counts only if they are simulated.
    pub fn new(rows: Vec<(i64, Figure)>, bounds: (i64, i64), trials: u64) -> Option<Self> {
        let is_simulated = rows.first()?.1.is_simulated();
        let sums = |rows: &mut dyn Iterator<Item = &(i64, Figure)>| -> Vec<f64> {
            let sums = rows.scan(0.0, |sum, (_, chance)| {
                *sum += chance.value().unwrap_or(0.0);
                Some(*sum)
            });
            [0.0].into_iter().chain(sums).collect()
        };
        let mut onward = sums(&mut rows.iter().rev());
        onward.reverse();
        Some(Self {
            trials: is_simulated.then_some(trials.max(1)),
            before: sums(&mut rows.iter()),
            onward,
            bounds,
            rows,
        })
    }

    /// The lowest and highest values that have a row.
    pub fn ends(&self) -> (i64, i64) {
        (self.rows[0].0, self.rows[self.rows.len() - 1].0)
    }

    /// For solved chances of which none was too small to keep.
    pub fn complete(self) -> Self {
        Self {
            bounds: self.ends(),
            ..self
        }
    }

    pub fn is_simulated(&self) -> bool {
        self.trials.is_some()
    }

    /// The chance of a value from `low` to `high`. Outside a solved distribution's rows, it is
    /// exactly 0 or 1 only where the bounds say so.
    pub fn within(&self, low: i64, high: i64) -> Figure {
        let solved = |chance| Figure {
            games: self.rows[0].1.games,
            ..Figure::exact(chance)
        };
        let (least, most) = self.bounds;
        if high < least || most < low {
            return solved(0.0);
        }
        if low <= least && most <= high {
            return solved(1.0);
        }
        let start = self.rows.partition_point(|(value, _)| *value < low);
        let end = self.rows.partition_point(|(value, _)| *value <= high);
        let sum = match &self.rows[start..end] {
            [(_, only)] if low == high => return *only,
            _ if start == 0 => self.before[end],
            _ if end == self.rows.len() => self.onward[start],
            rows => rows.iter().filter_map(|(_, chance)| chance.value()).sum(),
        };
        let (first, last) = self.ends();
        match self.trials {
            Some(trials) => {
                Figure::simulated(stats::chance(sum.min(1.0), trials), self.rows[0].1.games)
            }
            None if high < first || last < low => solved(f64::MIN_POSITIVE),
            None => solved(sum.min(1f64.next_down()) + 0.0),
        }
    }

    /// The narrowest range that leaves out at most this chance at either end.
    pub fn middle(&self, tail: f64) -> (i64, i64) {
        let tail = tail + 1e-12;
        let low = self.before[1..].partition_point(|&chance| chance <= tail);
        let high = self.onward[1..].partition_point(|&chance| chance > tail);
        let last = self.rows.len() - 1;
        (self.rows[low.min(last)].0, self.rows[high.min(last)].0)
    }
}
