//! Adds up columns exactly: in vector lanes where bounds rule out an overflow, and otherwise game
//! by game in wide integers.

use bytemuck::cast_slice;
use fearless_simd::{i8x32, i32x16, prelude::*};

use crate::simulate::machine::{
    Block, ByteBlock, Closing, LANES, Loadable, Vector, View, WideBlock, apart, with_blocks,
};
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
            View::Bytes(blocks) => self.add_blocks(simd, blocks, column.peak),
            View::Narrow(blocks) => self.add_blocks(simd, blocks, column.peak),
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

    #[inline(always)]
    fn add_blocks<S: Simd>(&mut self, simd: S, blocks: &[impl Loadable], peak: u64) {
        self.make_room(peak);
        for (total, block) in self.narrow.iter_mut().zip(blocks) {
            *total = Block::of(total.load(simd) + block.load(simd));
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
        if blocks_of_moments(column) * LANES >= games {
            with_blocks!(column.view, blocks => {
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
                let mut moments = moments.total();
                moments += less_spare_lanes(blocks, games);
                return moments;
            }, else {})
        }
        self.add(simd, column);
        moments(simd, column, games)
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
            View::Bytes(blocks) => self.enter_lanes::<i8>(first, cast_slice(blocks), lanes),
            View::Narrow(blocks) => self.enter_lanes(first, Block::lanes(blocks), lanes),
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

    fn enter_lanes<T: Copy + Into<i16>>(&mut self, first: usize, column: &[T], lanes: &[u32]) {
        let room = &mut Block::lanes_mut(&mut self.narrow)[first..];
        for (total, &lane) in room.iter_mut().zip(lanes) {
            *total = column[lane as usize].into();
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

/// Of how many blocks such products add up within 32 bits.
#[inline(always)]
fn blocks_of_products(a: BoundedView, b: BoundedView) -> usize {
    let most = a.peak.saturating_mul(b.peak).saturating_mul(LANES as u64);
    (i32::MAX as u64 / most.max(1)) as usize
}

/// Of how many its squares do, while each lane adds up within 16 bits.
#[inline(always)]
fn blocks_of_moments(column: BoundedView) -> usize {
    blocks_of_products(column, column).min((i16::MAX as u64 / column.peak.max(1)) as usize)
}

/// The moments of a column, spread over the lanes of two vectors. See [`blocks_of_moments`].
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
    fn total(self) -> Moments {
        Moments {
            sum: self.sums.pairwise_dot_product(1).reduce_sum().into(),
            squares: self.squares.reduce_sum().into(),
        }
    }
}

pub fn moments<S: Simd>(simd: S, column: BoundedView, games: usize) -> Moments {
    apart!(simd, moments_in_lanes(simd, column, games))
}

#[inline(always)]
fn moments_in_lanes<S: Simd>(simd: S, column: BoundedView, games: usize) -> Moments {
    if let (View::Bytes(flags), true) = (column.view, column.is_flag) {
        let mut moments = less_spare_lanes(flags, games);
        moments += Moments::of(1, sum_of_flags(simd, flags, |flags| flags).into());
        return moments;
    }
    if let at_once @ 1.. = blocks_of_moments(column) {
        with_blocks!(column.view, blocks => {
            let mut all = less_spare_lanes(blocks, games);
            for blocks in blocks.chunks(at_once) {
                let mut moments = LaneMoments::new(simd);
                for block in blocks {
                    moments.add(block.load(simd));
                }
                all += moments.total();
            }
            return all;
        }, else {})
    }
    moments_one_by_one(column.view, games)
}

/// Of the 0s and 1s that are made from each block, spare lanes included.
#[inline(always)]
pub fn sum_of_flags<S: Simd>(
    simd: S,
    blocks: &[ByteBlock],
    flags: impl Fn(i8x32<S>) -> i8x32<S>,
) -> u32 {
    let mut all = 0;
    for blocks in blocks.chunks(i8::MAX as usize) {
        let mut sums = i8x32::splat(simd, 0);
        for block in blocks {
            sums += flags(block.bytes(simd));
        }
        all += sums.pairwise_widening_add().reduce_sum() as u32;
    }
    all
}

pub fn products<S: Simd>(simd: S, a: BoundedView, b: BoundedView, games: usize) -> i128 {
    apart!(simd, products_in_lanes(simd, a, b, games))
}

#[inline(always)]
fn products_in_lanes<S: Simd>(simd: S, a: BoundedView, b: BoundedView, games: usize) -> i128 {
    if let at_once @ 1.. = blocks_of_products(a, b) {
        with_blocks!(a.view, left => with_blocks!(b.view, right => {
            let mut all = less_spare_lanes(left, games).sum * i128::from(echo(right));
            for (left, right) in left.chunks(at_once).zip(right.chunks(at_once)) {
                let mut sums = i32x16::splat(simd, 0);
                for (left, right) in left.iter().zip(right) {
                    sums += left.load(simd).pairwise_dot_product(right.load(simd));
                }
                all += i128::from(sums.reduce_sum());
            }
            return all;
        }, else {}), else {})
    }
    products_one_by_one(a.view, b.view, games)
}

/// What the lanes that have no game of their own hold.
#[inline(always)]
fn echo(blocks: &[impl Loadable]) -> i64 {
    blocks[blocks.len() - 1].lane(0).into()
}

/// What takes those lanes out of a column's moments.
#[inline(always)]
fn less_spare_lanes(blocks: &[impl Loadable], games: usize) -> Moments {
    Moments::of(echo(blocks), games as i64 - (blocks.len() * LANES) as i64)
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
