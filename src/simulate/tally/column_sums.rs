//! Adds up columns exactly: in vector lanes where bounds rule out an overflow, and otherwise game
//! by game in wide integers.

use fearless_simd::{i32x16, prelude::*};

use crate::simulate::machine::{Block, Closing, LANES, Vector, View, WideBlock};
use crate::simulate::questions::Series;
use crate::stats::Moments;

/// A column, and a size that none of its numbers passes if it is narrow.
#[derive(Clone, Copy)]
pub struct BoundedView<'a> {
    view: View<'a>,
    peak: u64,
    /// Whether it holds only 0 and 1, which are their own squares.
    is_flag: bool,
}

impl<'a> BoundedView<'a> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, view: View<'a>, series: &Series) -> Self {
        /// Bounds past this may be loose enough to rule out the quick sums for nothing.
        const TRUSTED: u64 = 100;
        let bound = series
            .bounds
            .low
            .unsigned_abs()
            .max(series.bounds.high.unsigned_abs());
        let peak = match view {
            View::Narrow(blocks) if bound > TRUSTED => peak_of(simd, blocks),
            _ => bound,
        };
        Self {
            view,
            peak,
            is_flag: series.bounds.low >= 0 && peak <= 1,
        }
    }
}

#[inline(always)]
fn peak_of<S: Simd>(simd: S, blocks: &[Block]) -> u64 {
    let mut peak = Vector::splat(simd, 0).unsigned_abs();
    for block in blocks {
        peak = peak.max(block.load(simd).unsigned_abs());
    }
    u64::from(peak.reduce_max())
}

/// Each game's total so far. It grows in 16-bit lanes, which spill into wide ones before they
/// overflow.
#[derive(Debug, Clone, Default)]
pub struct GameTotals {
    narrow: Vec<Block>,
    peak: u64,
    spilled: Vec<WideBlock>,
}

impl GameTotals {
    #[inline(always)]
    pub fn start(&mut self, games: usize) {
        self.narrow.clear();
        self.narrow.resize(games.div_ceil(LANES), Block::default());
        self.spilled.clear();
        self.peak = 0;
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, column: BoundedView) {
        match column.view {
            View::Narrow(blocks) => {
                self.make_room(column.peak);
                for (total, block) in self.narrow.iter_mut().zip(blocks) {
                    *total = Block::of(total.load(simd) + block.load(simd));
                }
            }
            View::Wide(blocks) => {
                self.spilled.resize(blocks.len(), [0; LANES]);
                for (total, number) in self
                    .spilled
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(blocks.as_flattened())
                {
                    *total += number;
                }
            }
        }
    }

    /// As [`Self::add`] and then [`moments`], in one pass where it can be.
    #[inline(always)]
    pub fn add_and_measure<S: Simd>(
        &mut self,
        simd: S,
        column: BoundedView,
        games: usize,
    ) -> Moments {
        match column.view {
            View::Narrow(blocks) if moments_fit(column, blocks.len()) => {
                self.make_room(column.peak);
                let mut moments = LaneMoments::new(simd);
                let pairs = self.narrow.iter_mut().zip(blocks);
                if column.is_flag {
                    for (total, block) in pairs {
                        let flags = block.load(simd);
                        *total = Block::of(total.load(simd) + flags);
                        moments.sums += flags;
                    }
                    moments.squares = moments.sums.pairwise_dot_product(1);
                } else {
                    for (total, block) in pairs {
                        let numbers = block.load(simd);
                        *total = Block::of(total.load(simd) + numbers);
                        moments.add(numbers);
                    }
                }
                moments.total(blocks, games)
            }
            view => {
                self.add(simd, column);
                moments_one_by_one(view, games)
            }
        }
    }

    #[inline(always)]
    fn make_room(&mut self, peak: u64) {
        if self.peak + peak > i16::MAX as u64 {
            self.spill();
        }
        self.peak += peak;
    }

    fn spill(&mut self) {
        self.spilled.resize(self.narrow.len(), [0; LANES]);
        for (wide, narrow) in self.spilled.iter_mut().zip(&mut self.narrow) {
            for (wide, narrow) in wide.iter_mut().zip(std::mem::take(narrow).0) {
                *wide += i64::from(narrow);
            }
        }
        self.peak = 0;
    }

    /// Hands over the totals of the games that have ended, and forgets them.
    pub fn take_ended(&mut self, closing: &Closing, finished: &mut Self, first: usize) {
        finished.enter(first, View::Narrow(&self.narrow), &closing.ended);
        closing.apply(Block::lanes_mut(&mut self.narrow));
        self.narrow.truncate(closing.games.div_ceil(LANES));
        if !self.spilled.is_empty() {
            finished.enter(first, View::Wide(&self.spilled), &closing.ended);
            closing.apply(self.spilled.as_flattened_mut());
            self.spilled.truncate(self.narrow.len());
        }
    }

    /// Fills the lanes from `first` on with these lanes of a column.
    pub fn enter(&mut self, first: usize, column: View, lanes: &[u32]) {
        match column {
            View::Narrow(blocks) => {
                let (room, column) = (
                    &mut Block::lanes_mut(&mut self.narrow)[first..],
                    Block::lanes(blocks),
                );
                for (total, &lane) in room.iter_mut().zip(lanes) {
                    *total = column[lane as usize];
                }
            }
            View::Wide(_) => {
                self.spilled.resize(self.narrow.len(), [0; LANES]);
                for (total, &lane) in self.spilled.as_flattened_mut()[first..]
                    .iter_mut()
                    .zip(lanes)
                {
                    *total = column.lane(lane as usize);
                }
            }
        }
    }

    /// Once [`Self::enter`] has had every game.
    #[inline(always)]
    pub fn finish_entering<S: Simd>(&mut self, simd: S, games: usize) {
        if let (Some(Block(last)), real @ 1..) = (self.narrow.last_mut(), games % LANES) {
            let first = last[0];
            last[real..].fill(first);
        }
        self.finish();
        self.peak = peak_of(simd, &self.narrow);
    }

    pub fn finish(&mut self) {
        if !self.spilled.is_empty() {
            self.spill();
        }
    }

    #[inline(always)]
    pub fn view(&self) -> BoundedView<'_> {
        let view = if self.spilled.is_empty() {
            View::Narrow(&self.narrow)
        } else {
            View::Wide(&self.spilled)
        };
        BoundedView {
            view,
            peak: self.peak,
            is_flag: false,
        }
    }
}

/// Whether a whole column of such products adds up within 32 bits.
#[inline(always)]
fn fits(a: BoundedView, b: BoundedView, blocks: usize) -> bool {
    a.peak * b.peak * (blocks * LANES) as u64 <= i32::MAX as u64
}

/// Whether its squares do, and each lane of it adds up within 16 bits.
#[inline(always)]
fn moments_fit(column: BoundedView, blocks: usize) -> bool {
    fits(column, column, blocks) && column.peak * blocks as u64 <= i16::MAX as u64
}

/// The moments of a column, spread over the lanes of two vectors. See [`moments_fit`].
struct LaneMoments<S: Simd> {
    sums: Vector<S>,
    squares: i32x16<S>,
}

impl<S: Simd> LaneMoments<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self {
            sums: Vector::splat(simd, 0),
            squares: i32x16::splat(simd, 0),
        }
    }

    #[inline(always)]
    fn add(&mut self, numbers: Vector<S>) {
        self.sums += numbers;
        self.squares += numbers.pairwise_dot_product(numbers);
    }

    #[inline(always)]
    fn total(self, blocks: &[Block], games: usize) -> Moments {
        let (spare, echo) = spare_lanes(blocks, games);
        let (sum, squares) = (
            self.sums.pairwise_dot_product(1).reduce_sum() - spare * echo,
            self.squares.reduce_sum() - spare * echo * echo,
        );
        Moments {
            sum: sum.into(),
            squares: squares.into(),
        }
    }
}

#[inline(always)]
pub fn moments<S: Simd>(simd: S, column: BoundedView, games: usize) -> Moments {
    match column.view {
        View::Narrow(blocks) if moments_fit(column, blocks.len()) => {
            let mut moments = LaneMoments::new(simd);
            for block in blocks {
                moments.add(block.load(simd));
            }
            moments.total(blocks, games)
        }
        view => moments_one_by_one(view, games),
    }
}

#[inline(always)]
pub fn products<S: Simd>(simd: S, a: BoundedView, b: BoundedView, games: usize) -> i128 {
    match (a.view, b.view) {
        (View::Narrow(left), View::Narrow(right)) if fits(a, b, left.len()) => {
            let mut sums = i32x16::splat(simd, 0);
            for (left, right) in left.iter().zip(right) {
                sums += left.load(simd).pairwise_dot_product(right.load(simd));
            }
            let (spare, echo) = spare_lanes(left, games);
            (sums.reduce_sum() - spare * echo * spare_lanes(right, games).1).into()
        }
        (a, b) => products_one_by_one(a, b, games),
    }
}

/// How many lanes hold no game of their own, and what they hold.
#[inline(always)]
fn spare_lanes(blocks: &[Block], games: usize) -> (i32, i32) {
    (
        (blocks.len() * LANES - games) as i32,
        i32::from(blocks[blocks.len() - 1].0[0]),
    )
}

fn moments_one_by_one(column: View, games: usize) -> Moments {
    let mut moments = Moments::default();
    for game in 0..games {
        moments += Moments::of(column.lane(game), 1);
    }
    moments
}

fn products_one_by_one(a: View, b: View, games: usize) -> i128 {
    (0..games)
        .map(|game| i128::from(a.lane(game)) * i128::from(b.lane(game)))
        .sum()
}
