//! Decides whether two sets of figures for one measure agree.
//!
//! Two exact figures agree to 1e-9. A sampled one is a mean over independent games, so Hoeffding's
//! inequality bounds its error, and each comparison raises a false alarm with a chance under 1e-15.
//! A run of 20,000 rules makes under 1e8 comparisons: one false alarm in ten million runs.

use std::collections::BTreeSet;

use super::odds::Chances;
use super::tree::Datum;
use crate::rules::code::Per;

/// The logarithm of 4 over the false-alarm rate: two tails, of each of two samples.
pub const SURPRISE: f64 = 36.0;

/// What one of the three makes of one measure.
pub struct Figures {
    pub source: &'static str,
    /// `None` if they are exact.
    pub games: Option<u64>,
    /// Whether a value that it lacks cannot happen.
    pub is_whole: bool,
    /// Over the game, then in each turn.
    pub means: Vec<Option<f64>>,
    pub chances: Option<Chances>,
}

pub fn over_the_game(turns: &[Chances]) -> Chances {
    let mut chances = Chances::new();
    for (value, chance) in turns.iter().flatten() {
        *chances.entry(value.clone()).or_default() += chance / turns.len() as f64;
    }
    chances
}

pub fn means(turns: &[Chances], wholes: Option<&[Chances]>, per: Per) -> Vec<Option<f64>> {
    let mean = |chances: &Chances| {
        Some(
            chances
                .iter()
                .map(|(value, chance)| value.number() as f64 * chance)
                .sum::<f64>(),
        )
    };
    let parts = [&over_the_game(turns)]
        .into_iter()
        .chain(turns.iter().filter(|_| per == Per::Turn))
        .map(mean)
        .collect();
    let Some(wholes) = wholes else { return parts };
    let share = |(part, whole): (Option<f64>, Option<f64>)| {
        Some(part? / whole.filter(|whole| whole.abs() > 1e-11)?)
    };
    parts
        .into_iter()
        .zip(means(wholes, None, per))
        .map(share)
        .collect()
}

/// From the lowest number to the highest.
fn range_width<'a>(values: impl Iterator<Item = &'a Datum>) -> f64 {
    let numbers: BTreeSet<i64> = values.map(Datum::number).collect();
    numbers
        .last()
        .zip(numbers.first())
        .map_or(0.0, |(high, low)| (high - low) as f64)
}

pub fn same_measure(
    all: &[Figures],
    turns: &[Chances],
    wholes: Option<&[Chances]>,
    is_chance: bool,
) -> Result<(), String> {
    for (index, a) in all.iter().enumerate() {
        for b in &all[index + 1..] {
            same_chances(a, b)?;
            if a.means.len() != b.means.len() {
                return Err(format!(
                    "the {} has {} means, the {} {}",
                    a.source,
                    a.means.len(),
                    b.source,
                    b.means.len()
                ));
            }
            // A sample may have missed the ends of the range.
            let margin = if all[0].is_whole { 0.0 } else { 2.0 };
            // Hoeffding's bound for values in a range of width 1, added up over the sampled sides.
            let radius: f64 = [a, b]
                .iter()
                .filter_map(|figures| figures.games)
                .map(|games| (SURPRISE / 2.0 / games as f64).sqrt())
                .sum();
            for (turn, (&first, &second)) in a.means.iter().zip(&b.means).enumerate() {
                let values = turns.iter().flat_map(Chances::keys).chain(
                    all.iter()
                        .flat_map(|figures| figures.chances.iter().flat_map(Chances::keys)),
                );
                let mut tolerance = radius * (range_width(values) + margin);
                // A share's error grows as its divisor nears 0, until nothing can be said.
                if let Some(wholes) = wholes {
                    let whole = means(wholes, None, Per::Turn)[turn].unwrap_or(0.0).abs();
                    let error =
                        radius * (range_width(wholes.iter().flat_map(Chances::keys)) + margin);
                    if whole < 2.0 * error || (!all[0].is_whole && whole < 1e-6) {
                        continue;
                    }
                    tolerance = (tolerance + first.unwrap_or(0.0).abs() * error) / (whole - error);
                }
                let agree = match (first, second) {
                    (Some(first), Some(second)) => {
                        (first - second).abs() <= 1e-9 * first.abs().max(1.0) + tolerance.max(0.0)
                    }
                    _ => first == second,
                };
                // The solver may give a chance of 0 or 1 only where the reference saw one outcome.
                let is_certain = |mean| matches!(mean, Some(0.0 | 1.0));
                let truly_certain = || {
                    if turn == 0 {
                        over_the_game(turns).len() == 1
                    } else {
                        turns[turn - 1].len() == 1
                    }
                };
                let is_honest = !(is_chance && b.source == "solver")
                    || if b.is_whole {
                        is_certain(second) == truly_certain()
                    } else {
                        !is_certain(second) || truly_certain()
                    };
                if !agree || !is_honest {
                    return Err(format!(
                        "mean {turn}: {first:?} by the {}, {second:?} by the {}",
                        a.source, b.source
                    ));
                }
            }
        }
    }
    Ok(())
}

fn same_chances(a: &Figures, b: &Figures) -> Result<(), String> {
    let (Some(first), Some(second)) = (&a.chances, &b.chances) else {
        return Ok(());
    };
    for value in first.keys().chain(second.keys()) {
        let (p, q) = (first.get(value).copied(), second.get(value).copied());
        let is_impossible = (p.is_none() && a.is_whole) || (q.is_none() && b.is_whole);
        let (p, q) = (p.unwrap_or(0.0), q.unwrap_or(0.0));
        let agree = match (a.games, b.games) {
            _ if (p - q).abs() <= 1e-9 => true,
            (None, None) => false,
            (Some(games), None) => games as f64 * divergence(p, q) <= SURPRISE,
            (None, Some(games)) => games as f64 * divergence(q, p) <= SURPRISE,
            (Some(one), Some(other)) => {
                (p - q).abs()
                    <= [one, other]
                        .map(|games| (SURPRISE / 2.0 / games as f64).sqrt())
                        .iter()
                        .sum()
            }
        };
        if is_impossible || !agree {
            return Err(format!(
                "{value:?} has a chance of {p} by the {}, {q} by the {}",
                a.source, b.source
            ));
        }
    }
    Ok(())
}

/// The relative entropy of a sampled chance from the true one. `n` games stray that far with a
/// chance of at most `exp(-n * divergence)`.
fn divergence(sampled: f64, truth: f64) -> f64 {
    let term = |p: f64, q: f64| {
        if p > 1e-12 {
            p * (p / q.max(1e-17)).ln()
        } else {
            0.0
        }
    };
    term(sampled, truth) + term(1.0 - sampled, 1.0 - truth)
}
