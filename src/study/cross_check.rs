//! Finds the first figure on which the two engines differ by more than chance allows.
//!
//! The bound is the empirical Bernstein inequality (Maurer and Pontil, 2009, theorem 4), used on
//! both sides. Take `n` games whose means lie in a range of width `R`, and `L = ln(4 / chance)`.
//! The sampled mean is within `sqrt(2 L) * standard error + 7 R L / (3 (n - 1))` of the true one.
//!
//! That takes the standard error from `n` games. Where turns depend on each other, the chances of a
//! distribution take theirs from as few as 64 batches, so it may well be too small. Batches are near
//! normal, and `sqrt(2 L)` is widened to the point where Student's t has as thin a tail.

use super::Failure;
use crate::exact::{Budget, Solved, SolvedReading, solve};
use crate::progress::{Cancelled, Progress};
use crate::rules::Program;
use crate::rules::code::{Bounds, Code, Reading};
use crate::simulate::{Sampled, SampledChances, SampledReading};
use crate::stats::Estimate;
use std::fmt::Debug;

/// Room for the solver's rounding, relative to the figure.
const ROUNDING: f64 = 1e-9;

/// `false_alarms` is the chance that sound engines fail, which is divided over the program's rows.
pub fn cross_check(
    program: &Program,
    sampled: &Sampled,
    solved: &Solved,
    false_alarms: f64,
    progress: &Progress,
) -> Result<(), Failure> {
    let pairs = sampled.readings.iter().zip(&solved.readings).enumerate();
    let pairs: Vec<_> = pairs
        .filter_map(|(index, (ours, exact))| Some((index, ours, exact.as_ref().ok()?)))
        .collect();
    // A share spends a second bound on its denominator.
    let rows_of =
        |exact: &SolvedReading| 2 * (1 + exact.by_turn.len()) + exact.distribution.len() + 1;
    let spread_rows = solved.spread.as_ref().map_or(0, |spread| spread.len() + 1);
    let rows = spread_rows
        + pairs
            .iter()
            .map(|(_, _, exact)| rows_of(exact))
            .sum::<usize>();
    let judge = Judge {
        progress,
        games: sampled.games as f64,
        batches: None,
        log_term: (4.0 * rows.max(1) as f64 / false_alarms).ln(),
        every_outcome_is_known: !program.code.has_open_loop() && program.length.limit().is_some(),
    };
    for (index, sampled, exact) in pairs {
        progress.check()?;
        let named =
            |mismatch| Failure::Mismatch(format!("`{}`{mismatch}", program.measures[index].name));
        judge
            .means(&program.code, index, sampled, exact)?
            .map_err(named)?;
        judge
            .chances(&sampled.distribution, &exact.distribution)
            .map_err(named)?;
    }
    let spread = solved.spread.as_deref().unwrap_or_default();
    let Some(sampled) = sampled.spreads.first() else {
        return Ok(());
    };
    judge
        .chances(sampled, spread)
        .map_err(|mismatch| Failure::Mismatch(format!("the spread of orders{mismatch}")))
}

#[derive(Clone, Copy)]
struct Judge<'a> {
    progress: &'a Progress<'a>,
    games: f64,
    /// Those that standard errors are judged from, if not from the games.
    batches: Option<u64>,
    log_term: f64,
    /// False where the solver drops the far tail of a `repeat until`, or of an endless game.
    every_outcome_is_known: bool,
}

impl Judge<'_> {
    /// A figure that counts only some turns or games is worth fewer games than were played.
    fn worth(&self, games: u64) -> Self {
        Self {
            games: games as f64,
            ..*self
        }
    }

    fn allowed(&self, sampled: Estimate, width: f64) -> f64 {
        standard_errors(self.log_term, self.batches) * sampled.standard_error
            + self.range_term(width)
    }

    fn range_term(&self, width: f64) -> f64 {
        if self.games > 1.0 {
            7.0 * width * self.log_term / (3.0 * (self.games - 1.0))
        } else {
            f64::INFINITY
        }
    }

    fn chances<Outcome: Ord + Debug>(
        &self,
        sampled: &SampledChances<Outcome>,
        exact: &[(Outcome, f64)],
    ) -> Result<(), String> {
        if sampled.rows.is_empty() || exact.is_empty() {
            return Ok(());
        }
        // Both lists are sorted. The exact one may have a million rows, so it is searched in place.
        let exact_chance = |outcome: &Outcome| {
            let found = exact.binary_search_by(|(other, _)| other.cmp(outcome));
            found.ok().map(|row| exact[row].1)
        };
        let seen_rows = sampled
            .rows
            .iter()
            .map(|(outcome, seen)| (outcome, *seen, exact_chance(outcome)));
        // Where the simulator kept only its likeliest rows, it may well have seen one that it
        // lacks.
        let candidates = if sampled.other.is_none() { exact } else { &[] };
        let mut sampled_outcomes = sampled.rows.iter().map(|(outcome, _)| outcome).peekable();
        let unseen_rows = candidates
            .iter()
            .filter(|(outcome, _)| {
                while sampled_outcomes.next_if(|seen| *seen < outcome).is_some() {}
                sampled_outcomes.peek() != Some(&outcome)
            })
            .map(|(outcome, chance)| (outcome, sampled.unseen, Some(*chance)));
        let judge = Self {
            batches: sampled.batches,
            ..self.worth(sampled.worth)
        };
        for (outcome, seen, chance) in seen_rows.chain(unseen_rows) {
            let impossible = chance.is_none() && self.every_outcome_is_known;
            let chance = chance.unwrap_or(0.0);
            if impossible || (seen.value - chance).abs() > judge.allowed(seen, 1.0) + ROUNDING {
                return Err(format!(
                    " comes out {outcome:?} with a chance that{}",
                    differs(seen, chance)
                ));
            }
        }
        Ok(())
    }

    fn means(
        &self,
        code: &Code,
        index: usize,
        sampled: &SampledReading,
        exact: &SolvedReading,
    ) -> Result<Result<(), String>, Cancelled> {
        let reading = code.readings[index];
        let mut parts = Vec::new();
        let by_turn = sampled.by_turn.iter().zip(&exact.by_turn).enumerate();
        let by_turn = by_turn.map(|(turn, (sampled, exact))| (Some(turn), *sampled, *exact));
        let worth = &sampled.worth;
        for (turn, sampled, mean) in [(None, sampled.mean, exact.mean)]
            .into_iter()
            .chain(by_turn)
        {
            let (Some(sampled), Some(mean)) = (sampled, mean) else {
                continue;
            };
            let judge = self.worth(worth[turn.map_or(0, |turn| turn + 1)]);
            let gap = (sampled.value - mean).abs() - ROUNDING * mean.abs().max(1.0);
            // Nearly every row passes with the narrowest range there is, so the true one is seldom
            // needed.
            if gap <= judge.allowed(sampled, if reading.over.is_some() { 0.0 } else { 1.0 }) {
                continue;
            }
            if parts.is_empty() {
                parts = parts_of(code, reading, exact, self.progress)?;
            }
            let allowed = match &parts[..] {
                [top, bottom] => judge.allowed_share(sampled, mean, top, bottom, turn),
                _ => judge.allowed(sampled, parts[0].width()),
            };
            if gap > allowed {
                let when = turn
                    .map(|turn| format!(" in turn {}", turn + 1))
                    .unwrap_or_default();
                return Ok(Err(format!("{when}{}", differs(sampled, mean))));
            }
        }
        Ok(Ok(()))
    }

    /// A share `r` of A over B is right if `A - r B` has mean 0. That is bounded as any mean is,
    /// and then divided by the least that the sampled mean of B can be.
    fn allowed_share(
        &self,
        sampled: Estimate,
        share: f64,
        top: &Part,
        bottom: &Part,
        turn: Option<usize>,
    ) -> f64 {
        let mean = bottom.solved.as_ref().and_then(|solved| match turn {
            Some(turn) => *solved.by_turn.get(turn)?,
            None => solved.mean,
        });
        let Some(mean) = mean else {
            return f64::INFINITY;
        };
        // No values in a range vary more than this, given their mean.
        let scatter = |mean: f64| {
            let variance = (mean - bottom.range.low as f64).max(0.0) * bottom.width();
            (2.0 * self.log_term * variance / (self.games - 1.0)).sqrt()
        };
        let slack = scatter(mean) + self.range_term(bottom.width());
        let least = mean.abs() - slack;
        // The standard error was taken about the sampled share, not the true one.
        let trust = 1.0 - scatter(mean + slack) / least;
        if !(least > 0.0 && trust > 0.0) {
            return f64::INFINITY;
        }
        self.allowed(
            sampled,
            (top.width() + share.abs() * bottom.width()) / least,
        ) / trust
    }
}

/// How many standard errors are passed with a chance of `exp(-log_term)` at most. With `f` degrees of
/// freedom, Student's t passes `t` with a chance below `(1 + t² / f)^(-f / 2)`.
pub(super) fn standard_errors(log_term: f64, batches: Option<u64>) -> f64 {
    let square = batches.map_or(2.0 * log_term, |batches| {
        let freedom = batches.saturating_sub(1).max(1) as f64;
        freedom * (2.0 * log_term / freedom).exp_m1()
    });
    square.sqrt()
}

fn differs(sampled: Estimate, exact: f64) -> String {
    format!(
        " is {:.9} by simulation (standard error {:.9}) but {exact:.9} by the solver",
        sampled.value, sampled.standard_error
    )
}

/// A measure's value, or the top or bottom of a share.
struct Part {
    range: Bounds,
    solved: Option<SolvedReading>,
}

impl Part {
    fn width(&self) -> f64 {
        self.range.high as f64 - self.range.low as f64
    }
}

/// The code's bounds may be far too wide to catch anything, so the solver is asked for the true
/// ones.
fn parts_of(
    code: &Code,
    reading: Reading,
    exact: &SolvedReading,
    progress: &Progress,
) -> Result<Vec<Part>, Cancelled> {
    let values: Vec<_> = [reading.value].into_iter().chain(reading.over).collect();
    let solved = if exact.distribution.is_empty() {
        let readings = values
            .iter()
            .map(|&value| Reading {
                value,
                over: None,
                distribution: true,
                ..reading
            })
            .collect();
        let solved = solve(
            &Code {
                readings,
                spreads: Vec::new(),
                ..code.clone()
            },
            Budget::CELL,
            &|_| progress.check(),
        )?;
        solved.map(|solved| solved.readings).unwrap_or_default()
    } else {
        vec![Ok(exact.clone())]
    };
    let part = |(index, &value)| {
        let solved = solved.get(index).cloned().and_then(Result::ok);
        let ends = solved.as_ref().and_then(|solved: &SolvedReading| {
            solved.distribution.first().zip(solved.distribution.last())
        });
        Part {
            range: ends.map_or(code.bounds(value), |(low, high)| Bounds {
                low: low.0,
                high: high.0,
            }),
            solved,
        }
    };
    Ok(values.iter().enumerate().map(part).collect())
}
