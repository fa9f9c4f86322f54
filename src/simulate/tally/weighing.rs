//! Takes a turn's sums of the [`Settled`] series from the counts of their distribution.

use fearless_simd::{i32x16, prelude::*};

use super::sums::Sums;
use crate::simulate::machine::{Block, LANES, Loadable};
use crate::simulate::questions::Questions;
use crate::simulate::settled::Settled;
use crate::stats::Moments;

/// A number for each outcome, padded to whole blocks.
type Table = Vec<Block>;

pub struct Weighing {
    pub distribution: usize,
    /// Each with its values and their squares.
    series: Vec<(usize, Table, Table)>,
    /// Each with its products.
    pairs: Vec<(usize, Table)>,
    /// The batch's counts, up to the turn before.
    before: Vec<u32>,
    this_turn: Table,
}

impl Weighing {
    pub fn new(asked: &Questions, settled: &Settled) -> Self {
        let outcomes = settled.series[0].1.len();
        let table = |entry: &dyn Fn(usize) -> i16| {
            let mut table = vec![Block::default(); outcomes.div_ceil(LANES)];
            for (outcome, lane) in (0..outcomes).zip(Block::lanes_mut(&mut table)) {
                *lane = entry(outcome);
            }
            table
        };
        let values_of = |index| settled.series.iter().find(|(own, _)| *own == index);
        let pairs = asked.pairs.iter().enumerate().filter_map(|(index, pair)| {
            let (top, bottom) = (&values_of(pair.top)?.1, &values_of(pair.bottom)?.1);
            Some((index, table(&|at| top[at] * bottom[at])))
        });
        let series = settled.series.iter().map(|(index, values)| {
            let squares = table(&|at| values[at].pow(2));
            (*index, table(&|at| values[at]), squares)
        });
        Self {
            distribution: settled.distribution,
            series: series.collect(),
            pairs: pairs.collect(),
            before: vec![0; outcomes],
            this_turn: table(&|_| 0),
        }
    }

    pub fn start_batch(&mut self) {
        self.before.fill(0);
    }

    /// `counts` are the batch's so far, by outcome.
    #[inline(always)]
    pub fn add_turn<S: Simd>(&mut self, simd: S, turn: u32, counts: &[u32], sums: &mut Sums) {
        let lanes = Block::lanes_mut(&mut self.this_turn);
        for ((lane, before), &count) in lanes.iter_mut().zip(&mut self.before).zip(counts) {
            (*lane, *before) = ((count - *before) as i16, count);
        }
        let by_turn = &mut sums.by_turn[turn as usize - 1];
        for (index, values, squares) in &self.series {
            let moments = Moments {
                sum: weigh(simd, &self.this_turn, values),
                squares: weigh(simd, &self.this_turn, squares),
            };
            sums.games.moments[*index] += moments;
            by_turn.moments[*index] += moments;
        }
        for (index, products) in &self.pairs {
            let sum = weigh(simd, &self.this_turn, products);
            sums.games.products[*index] += sum;
            by_turn.products[*index] += sum;
        }
    }
}

/// A column has under 2^15 games, and an entry is at most 2^14, so 32 bits hold the sum.
#[inline(always)]
fn weigh<S: Simd>(simd: S, counts: &[Block], table: &[Block]) -> i128 {
    let mut sums = i32x16::splat(simd, 0);
    for (counts, entries) in counts.iter().zip(table) {
        sums += counts.load(simd).pairwise_dot_product(entries.load(simd));
    }
    sums.reduce_sum().into()
}
