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

/// How many turns or games count, in an average game.
fn counted(turns: &[Chances]) -> f64 {
    turns.iter().flat_map(Chances::values).sum()
}

/// What a game is worth as a sample. That is less than 1 where only some turns count, and a mean
/// is then a ratio, whose two parts may each be off.
fn worth(turns: &[Chances]) -> f64 {
    let share = counted(turns) / turns.len() as f64;
    if share > 1.0 - 1e-9 { 1.0 } else { share / 4.0 }
}

pub fn over_the_game(turns: &[Chances]) -> Chances {
    let (mut chances, all) = (Chances::new(), counted(turns));
    for (value, chance) in turns.iter().flatten() {
        *chances.entry(value.clone()).or_default() += chance / all;
    }
    chances
}

pub fn means(turns: &[Chances], wholes: Option<&[Chances]>, per: Per) -> Vec<Option<f64>> {
    let mean = |turns: &[Chances]| {
        let chances = over_the_game(turns);
        let terms = chances
            .iter()
            .map(|(value, chance)| value.number() as f64 * chance);
        terms.reduce(|a, b| a + b)
    };
    let each_turn = turns.chunks(1).filter(|_| per == Per::Turn);
    let parts = [turns].into_iter().chain(each_turn).map(mean).collect();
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
            same_chances(a, b, worth(turns))?;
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
            for (turn, (&first, &second)) in a.means.iter().zip(&b.means).enumerate() {
                // Hoeffding's bound for values in a range of width 1, added up over the sampled sides.
                let worth = worth(if turn == 0 {
                    turns
                } else {
                    &turns[turn - 1..turn]
                });
                let sampled = [a, b].into_iter().filter_map(|figures| figures.games);
                let radius: f64 = sampled
                    .map(|games| (SURPRISE / 2.0 / (games as f64 * worth)).sqrt())
                    .sum();
                // A sample may have seen nothing that counts. Where truly nothing does, none may see any.
                if radius > 1.0 && !(all[0].is_whole && worth == 0.0)
                    || worth < 1e-6 && !all[0].is_whole
                {
                    continue;
                }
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

fn same_chances(a: &Figures, b: &Figures, worth: f64) -> Result<(), String> {
    let (Some(first), Some(second)) = (&a.chances, &b.chances) else {
        return Ok(());
    };
    for value in first.keys().chain(second.keys()) {
        let (p, q) = (first.get(value).copied(), second.get(value).copied());
        let is_impossible = (p.is_none() && a.is_whole) || (q.is_none() && b.is_whole);
        let (p, q) = (p.unwrap_or(0.0), q.unwrap_or(0.0));
        let [of_a, of_b] = [a, b].map(|figures| figures.games.map(|games| games as f64 * worth));
        let agree = match (of_a, of_b) {
            _ if (p - q).abs() <= 1e-9 => true,
            (None, None) => !a.is_whole && worth < 1e-6,
            (Some(games), None) => games * divergence(p, q) <= SURPRISE,
            (None, Some(games)) => games * divergence(q, p) <= SURPRISE,
            (Some(one), Some(other)) => {
                (p - q).abs()
                    <= [one, other]
                        .map(|games| (SURPRISE / 2.0 / games).sqrt())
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
