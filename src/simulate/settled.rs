//! Finds the series whose sums follow from counts that are kept anyway.
//!
//! `orders`, `used` and `stall` all follow from the spread of orders. Where that has few outcomes, a
//! turn's sums are its counts times a table, and the series need not be worked out for each game.

use rustc_hash::FxHashSet;

use super::compile::fits_a_byte;
use super::questions::{Distribution, Questions};
use crate::rules::code::{Bounds, Code, Op, Per, Value};
use crate::rules::scalar::work_out;

/// With more outcomes, a table is as long as a column of games.
const MOST_OUTCOMES: i64 = 1024;
/// Loose bounds would make a single value slower to count.
const MOST_OF_ONE_VALUE: i64 = 16;

/// All that one distribution settles.
#[derive(Debug)]
pub struct Settled {
    pub distribution: usize,
    /// Of each of its values. Its outcomes are numbered with the last of them changing fastest.
    pub bounds: Vec<Bounds>,
    /// Each with what it is in every outcome, which fits a byte.
    pub series: Vec<(usize, Vec<i16>)>,
}

/// What a value follows from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Nothing,
    Distribution(usize),
    Several,
}

pub fn find(asked: &Questions) -> Vec<Settled> {
    let (code, read) = (&asked.code, asked.values());
    let roots = |distribution: &Distribution| -> Vec<Value> {
        distribution.of.iter().map(|&index| read[index]).collect()
    };
    let mut sources = vec![Source::Several; code.nodes.len()];
    // The first come last, so that a spread wins over its zones.
    for (index, distribution) in asked.distributions.iter().enumerate().rev() {
        let roots = roots(distribution);
        let most = match roots.len() {
            1 => MOST_OF_ONE_VALUE,
            _ => MOST_OUTCOMES,
        };
        if distribution.per == Per::Turn
            && distribution.independent
            && roots.iter().all(|&root| fits_a_byte(code, root))
            && outcomes(code, &roots) <= most
        {
            for root in roots {
                sources[root.index()] = Source::Distribution(index);
            }
        }
    }
    spread_through_formulas(code, &mut sources);

    let settler = |index: usize| {
        let series = &asked.series[index];
        let is_fit =
            series.is_sampled_by_turn && fits_a_byte(code, series.value) && !series.is_zero();
        match sources[series.value.index()] {
            Source::Distribution(distribution) if is_fit => Some(distribution),
            _ => None,
        }
    };
    let mut settlers: Vec<_> = (0..asked.series.len()).map(settler).collect();
    asked.even_out_pairs(&mut settlers, None);

    let mut members = vec![Vec::new(); asked.distributions.len()];
    for (series, settler) in settlers.into_iter().enumerate() {
        if let Some(distribution) = settler {
            members[distribution].push(series);
        }
    }
    let mut known = vec![0; code.nodes.len()];
    let settled = members.into_iter().enumerate();
    let settled = settled.filter(|(_, series)| !series.is_empty());
    let tabulated = settled.map(|(distribution, series)| {
        let roots = roots(&asked.distributions[distribution]);
        let values: Vec<Value> = series.iter().map(|&index| read[index]).collect();
        let tables = tabulate(code, &roots, &values, &mut known);
        Settled {
            distribution,
            bounds: roots.iter().map(|&root| code.bounds(root)).collect(),
            series: series.into_iter().zip(tables).collect(),
        }
    });
    tabulated.collect()
}

/// For each value, whether these zones' orders settle it. Working it out for each spread only pays
/// if there are few spreads.
pub fn follows_from_a_small_spread(code: &Code, spread: &[Value]) -> Vec<bool> {
    const MOST_SPREADS: i64 = 20_000;
    let mut sources = vec![Source::Several; code.nodes.len()];
    if outcomes(code, spread) <= MOST_SPREADS {
        for orders in spread {
            sources[orders.index()] = Source::Distribution(0);
        }
        spread_through_formulas(code, &mut sources);
    }
    Vec::from_iter(sources.into_iter().map(|source| source != Source::Several))
}

/// How many joint outcomes the bounds allow.
pub fn outcomes(code: &Code, values: &[Value]) -> i64 {
    let bounds = values.iter().map(|&value| code.bounds(value));
    let sizes = bounds.map(|bounds| bounds.high - bounds.low + 1);
    sizes.fold(1, i64::saturating_mul)
}

/// Whether it is worked out from its operands alone.
fn is_formula(op: &Op) -> bool {
    matches!(
        op,
        Op::Constant(_) | Op::Binary(..) | Op::Select { .. } | Op::Lookup { .. }
    )
}

fn spread_through_formulas(code: &Code, sources: &mut [Source]) {
    for (at, node) in code.nodes.iter().enumerate() {
        if sources[at] == Source::Several && is_formula(&node.op) {
            let operands = node.op.operands().map(|operand| sources[operand.index()]);
            sources[at] = operands.fold(Source::Nothing, |a, b| match (a, b) {
                (Source::Nothing, source) | (source, Source::Nothing) => source,
                _ if a == b => a,
                _ => Source::Several,
            });
        }
    }
}

/// The values that lead from the roots to those wanted, operands first.
pub fn between(code: &Code, roots: &[Value], mut wanted: Vec<Value>) -> Vec<Value> {
    let mut seen: FxHashSet<Value> = roots.iter().copied().collect();
    let mut found = Vec::new();
    while let Some(value) = wanted.pop() {
        if seen.insert(value) {
            found.push(value);
            wanted.extend(code.op(value).operands());
        }
    }
    found.sort();
    found
}

/// Works out what [`between`] gave, once the roots are known.
pub fn follow(code: &Code, followers: &[Value], known: &mut [i64]) {
    for &value in followers {
        known[value.index()] = work_out(code.op(value), |operand| known[operand.index()])
            .expect("only formulas follow");
    }
}

fn tabulate(code: &Code, roots: &[Value], values: &[Value], known: &mut [i64]) -> Vec<Vec<i16>> {
    let followers = between(code, roots, values.to_vec());
    let mut tables = vec![Vec::new(); values.len()];
    for mut outcome in 0..outcomes(code, roots) {
        for &root in roots.iter().rev() {
            let size = outcomes(code, &[root]);
            known[root.index()] = code.bounds(root).low + outcome % size;
            outcome /= size;
        }
        follow(code, &followers, known);
        for (table, value) in tables.iter_mut().zip(values) {
            // What doesn't fit is outside the value's bounds, so it is never counted.
            table.push((known[value.index()] as i8).into());
        }
    }
    tables
}
