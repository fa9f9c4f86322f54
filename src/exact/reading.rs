//! Turns a reading into questions for the solver, and their answers into its figures.
//!
//! The mean of a sum is the sum of the means, so a mean can often be had far more cheaply than a
//! distribution.

use std::collections::BTreeMap;

use super::answer::{ALMOST_CERTAIN, Answer, Question};
use super::bounds::combine;
use super::budget::{Meter, TooBig};
use super::mean::zero_if_rounding_error;
use super::rows::LEAST_CHANCE;
use super::solved::SolvedReading;
use super::solver::Solver;
use crate::rules::code::{Binary, Bounds, Op, Per, Reading, Running, Value};

/// How far to take a sum apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Split {
    /// Into what each turn adds to its totals.
    Totals,
    /// And what a turn adds into its terms.
    Terms,
}

/// The mean over the game, then the mean in each turn if there is one. A mean of nothing is not a
/// number.
type Means = Vec<f64>;

pub fn with_distribution(
    solver: &mut Solver,
    reading: Reading,
    meter: &mut Meter,
) -> Result<SolvedReading, TooBig> {
    let answer = solver.ask(
        Question::new(reading.per, &[reading.value], reading.counts),
        meter,
    )?;
    let mut means = means_of(&answer, solver.slicer.code.bounds(reading.value));
    means.truncate(1 + solver.usual_turns());
    let values = answer.rows.columns[0].iter().copied();
    Ok(SolvedReading {
        distribution: values.zip(answer.rows.chances.iter().copied()).collect(),
        ..of_means(means.into_iter().map(Some))
    })
}

/// The joint distribution of the zones' orders in a turn.
pub fn spread(solver: &mut Solver, meter: &mut Meter) -> Result<Vec<(Vec<i64>, f64)>, TooBig> {
    let zones = &solver.slicer.code.spreads[0];
    let rows = &solver
        .ask(Question::new(Per::Turn, &zones.orders, zones.counts), meter)?
        .rows;
    let mut spread = Vec::with_capacity(rows.len());
    for (row, &chance) in rows.chances.iter().enumerate() {
        meter.tick_rows(1)?;
        spread.push((rows.row(row), chance));
    }
    Ok(spread)
}

pub fn mean_only(
    solver: &mut Solver,
    reading: Reading,
    split: Split,
    meter: &mut Meter,
) -> Result<SolvedReading, TooBig> {
    let means = mean(solver, reading, split, meter)?;
    let Some(over) = reading.over else {
        return Ok(of_means(means.into_iter().map(Some)));
    };
    let wholes = mean(
        solver,
        Reading {
            value: over,
            ..reading
        },
        split,
        meter,
    )?;
    let mut shares: Vec<_> = means
        .iter()
        .zip(&wholes)
        .map(|(part, &whole)| (whole != 0.0).then(|| part / whole + 0.0))
        .collect();
    // A share that is 1 but for rounding may or may not be "always". The mean gap settles it.
    let is_near_one = |share: &f64| (share - 1.0).abs() < 1e-11;
    if shares.iter().flatten().any(is_near_one)
        && let Ok(gaps) = mean_gap(solver, reading, over, meter)
    {
        for ((share, gap), whole) in shares.iter_mut().zip(gaps).zip(wholes) {
            if let Some(share) = share.as_mut().filter(|share| is_near_one(share)) {
                let excess = gap / whole;
                *share = if excess < 0.0 {
                    (1.0 + excess).min(ALMOST_CERTAIN)
                } else {
                    1.0 + excess
                };
            }
        }
    }
    Ok(of_means(shares.into_iter()))
}

fn of_means(means: impl Iterator<Item = Option<f64>>) -> SolvedReading {
    let mut means = means.map(|mean| mean.filter(|mean| !mean.is_nan()));
    SolvedReading {
        mean: means.next().flatten(),
        distribution: Vec::new(),
        by_turn: means.collect(),
    }
}

fn is_yes_no(bounds: Bounds) -> bool {
    bounds == Bounds { low: 0, high: 1 }
}

fn means_of(answer: &Answer, bounds: Bounds) -> Means {
    let means = [answer.mean]
        .into_iter()
        .chain(answer.by_turn.iter().copied());
    // Dropped games might have gone the other way, so a chance is kept off 0 and 1.
    let doubtful = !answer.is_complete && is_yes_no(bounds);
    means
        .map(|mean| {
            if doubtful {
                mean.clamp(LEAST_CHANCE, ALMOST_CERTAIN)
            } else {
                mean
            }
        })
        .collect()
}

/// The mean of `part - whole`, which tells a share of exactly 1 from one that rounds to it.
fn mean_gap(
    solver: &Solver,
    part: Reading,
    whole: Value,
    meter: &mut Meter,
) -> Result<Means, TooBig> {
    meter.spend(solver.slicer.code.nodes.len(), 32)?;
    let mut code = solver.slicer.code.clone();
    let bounds = combine(
        Binary::Subtract,
        code.bounds(part.value),
        code.bounds(whole),
    );
    let gap = code.append(
        Op::Binary(Binary::Subtract, part.value, whole),
        bounds.low,
        bounds.high,
    );
    let question = Question::new(part.per, &[gap], part.counts);
    Ok(means_of(
        &*solver.of_longer_code(&code).ask(question, meter)?,
        bounds,
    ))
}

fn mean(
    solver: &mut Solver,
    reading: Reading,
    split: Split,
    meter: &mut Meter,
) -> Result<Means, TooBig> {
    let (
        code,
        Reading {
            per, value, counts, ..
        },
    ) = (solver.slicer.code, reading);
    let figures = if per == Per::Turn {
        1 + solver.usual_turns()
    } else {
        1
    };
    // `sizes` adds up the terms without their signs, to tell a true 0 from rounding.
    let (mut sums, mut sizes) = (vec![0.0; figures], vec![0.0; figures]);
    // By falling value, so that a term that is reached in several ways is taken apart once.
    let mut terms = BTreeMap::from([((value, per == Per::Turn), 1.0)]);
    // A chance is never taken apart: only solving it whole shows whether it is 0 or 1.
    let may_split = !is_yes_no(code.bounds(value));
    while let Some(((value, every_turn), factor)) = terms.pop_last() {
        meter.spend(figures, 4)?;
        let mut add = |value, every_turn, by: f64| {
            *terms.entry((value, every_turn)).or_insert(0.0) += factor * by
        };
        let splits = may_split && (split == Split::Terms || solver.slicer.is_running(value));
        let constant = |value| code.fixed(value).map(|number| number as f64);
        // Replace a sum by its terms, each with a factor. Ask the solver about anything else.
        let means = match *code.op(value) {
            Op::Constant(number) if counts.is_none() => vec![number as f64; figures],
            // Where only some games count, their turns are not like all the turns.
            Op::Running(Running::Total, a) if splits && !every_turn && counts.is_none() => {
                add(a, true, solver.mean_length());
                continue;
            }
            Op::Binary(binary @ (Binary::Add | Binary::Subtract), a, b) if splits => {
                add(a, every_turn, 1.0);
                add(
                    b,
                    every_turn,
                    if binary == Binary::Add { 1.0 } else { -1.0 },
                );
                continue;
            }
            Op::Binary(Binary::Multiply, a, b)
                if splits
                    && let Some((term, by)) = constant(b)
                        .map(|by| (a, by))
                        .or(constant(a).map(|by| (b, by))) =>
            {
                add(term, every_turn, by);
                continue;
            }
            _ => {
                let per = if every_turn { Per::Turn } else { Per::Game };
                let answer = solver.ask(Question::new(per, &[value], counts), meter)?;
                means_of(&answer, code.bounds(value))
            }
        };
        // A term may have no figures by turn, and then nor has the sum.
        sums.truncate(means.len());
        for ((sum, size), mean) in sums.iter_mut().zip(&mut sizes).zip(means) {
            *sum += factor * mean;
            *size += (factor * mean).abs();
        }
    }
    Ok(sums
        .into_iter()
        .zip(sizes)
        .map(|(sum, size)| zero_if_rounding_error(sum, size))
        .collect())
}
