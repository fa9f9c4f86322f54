//! Rolls columns of fair dice from a seed.
//!
//! The bits come from eight xoshiro256++ generators that step together in one vector. A die with
//! `n` faces is the high half of `bits * n`, and the low half serves as the bits of the next die.
//! With `n` outcomes in all, the `65536 % n` draws that would favour some of them are thrown back
//! (Lemire's method), so there is no bias at all.

use fearless_simd::{mask16x32, prelude::*, u16x32, u64x8};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::apart;
use super::blocks::{Block, ByteBlock, LANES, Loadable, Vector};
use super::columns::{Cells, Either};
use crate::simulate::step::Column;

pub const MOST_DICE_AT_ONCE: usize = 3;

const SMALL_DIE: u16 = 255;

pub struct Dice {
    /// The four words of state, each for the eight generators.
    state: [[u64; 8]; 4],
}

impl Dice {
    pub fn new(seed: u64, stream: u64, batch: u64) -> Self {
        let mix = |key: u64, part: u64| SplitMix64::seed_from_u64(key ^ part).next_u64();
        let mut words = SplitMix64::seed_from_u64([seed, stream, batch].into_iter().fold(0, mix));
        Self {
            state: [[(); 8]; 4].map(|word| word.map(|()| words.next_u64())),
        }
    }

    #[inline(always)]
    pub(super) fn roll<S: Simd>(&mut self, simd: S, cells: Cells, dice: &[(Column, u16)]) {
        match *dice {
            [a] => apart!(simd, self.roll_together(simd, cells, [a])),
            [a, b] => apart!(simd, self.roll_together(simd, cells, [a, b])),
            [a, b, c] => apart!(simd, self.roll_together(simd, cells, [a, b, c])),
            _ => unreachable!("dice are rolled up to {MOST_DICE_AT_ONCE} at once"),
        }
    }

    #[inline(always)]
    fn roll_together<S: Simd, const DICE: usize>(
        &mut self,
        simd: S,
        cells: Cells,
        dice: [(Column, u16); DICE],
    ) {
        // If the compiler sees that the faces never change, it widens them and multiplies at a
        // quarter of the speed.
        let faces = dice.map(|(_, faces)| Block([faces as i16; LANES]));
        let mut throw = Throw::new(simd, self, std::hint::black_box(&faces));
        if dice[0].0.is_byte() {
            let mut columns = [&[][..]; DICE];
            for (column, (out, _)) in columns.iter_mut().zip(dice) {
                *column = cells.bytes(out);
            }
            for at in 0..cells.blocks {
                for (column, shown) in columns.iter().zip(throw.next()) {
                    let face = ByteBlock::of(shown).bytes(simd) + 1;
                    column[at / 2].as_array_of_cells()[at % 2].set(ByteBlock(face.into()));
                }
            }
        } else {
            let mut columns = [&[][..]; DICE];
            for (column, (out, _)) in columns.iter_mut().zip(dice) {
                *column = cells.narrow(out);
            }
            for at in 0..cells.blocks {
                for (column, shown) in columns.iter().zip(throw.next()) {
                    column[at].set(Block::of(shown + 1));
                }
            }
        }
        throw.generators.store(self);
        for (column, _) in dice {
            echo_in_spare_lanes(simd, cells.either(column), cells.games);
        }
    }

    #[inline(always)]
    pub(super) fn roll_varying<S: Simd>(
        &mut self,
        simd: S,
        out: Either,
        faces: Either,
        games: usize,
    ) {
        let mut generators = Generators::load(simd, self);
        for at in 0..games.div_ceil(LANES) {
            let faces: u16x32<S> = faces.get(simd, at).bitcast();
            let mut bits = generators.next();
            loop {
                // The limit is below the faces, so only the few lanes under those need a division.
                let rest = bits * faces;
                let mut doubtful = rest.simd_lt(faces).to_bitmask();
                let mut unfair = 0;
                while doubtful != 0 {
                    let lane = doubtful.trailing_zeros() as usize % LANES;
                    unfair |= u64::from(rest[lane] < unfair_below(faces[lane])) << lane;
                    doubtful &= doubtful - 1;
                }
                if unfair == 0 {
                    break;
                }
                bits = mask16x32::from_bitmask(simd, unfair).select(generators.next(), bits);
            }
            out.set(at, face_of(bits, faces) + 1);
        }
        generators.store(self);
        echo_in_spare_lanes(simd, out, games);
    }
}

/// Some dice that are cut from the same bits.
struct Throw<'a, S: Simd, const DICE: usize> {
    simd: S,
    generators: Generators<S>,
    faces: &'a [Block; DICE],
    outcomes: u16,
    unfair_below: u16,
    goes_by_bytes: bool,
}

impl<'a, S: Simd, const DICE: usize> Throw<'a, S, DICE> {
    #[inline(always)]
    fn new(simd: S, dice: &Dice, faces: &'a [Block; DICE]) -> Self {
        let mut sizes = faces.iter().map(|faces| faces.0[0].cast_unsigned());
        let outcomes = sizes.clone().product();
        Self {
            simd,
            generators: Generators::load(simd, dice),
            faces,
            outcomes,
            unfair_below: unfair_below(outcomes),
            // WebAssembly has no instruction for the high half of a product.
            goes_by_bytes: cfg!(target_arch = "wasm32") && sizes.all(|size| size <= SMALL_DIE),
        }
    }

    /// For one block of games, with faces counted from 0.
    #[inline(always)]
    fn next(&mut self) -> [Vector<S>; DICE] {
        // Draw again in the lanes whose bits would favour some outcomes.
        let mut bits = self.generators.next();
        loop {
            let rest = bits * self.outcomes;
            let (left, right) = rest.split();
            if left.min(right).simd_ge(self.unfair_below).all_true() {
                break;
            }
            let unfair = rest.simd_lt(self.unfair_below);
            bits = unfair.select(self.generators.next(), bits);
        }
        // Peel the dice off the bits, one after another.
        let mut shown = [bits.bitcast(); DICE];
        for (shown, faces) in shown.iter_mut().zip(self.faces) {
            let faces = faces.load(self.simd).bitcast();
            *shown = if self.goes_by_bytes {
                face_of_small_die(bits, faces)
            } else {
                face_of(bits, faces)
            };
            bits *= faces;
        }
        shown
    }
}

/// `65536 % outcomes`.
#[inline(always)]
fn unfair_below(outcomes: u16) -> u16 {
    outcomes.wrapping_neg() % outcomes
}

/// The high half of `bits * faces`.
#[inline(always)]
fn face_of<S: Simd>(bits: u16x32<S>, faces: u16x32<S>) -> Vector<S> {
    let (first, second) = bits.widening_mul(faces);
    first
        .bitcast::<Vector<S>>()
        .unzip_high(second.bitcast::<Vector<S>>())
}

/// As [`face_of`], within 16 bits, for at most [`SMALL_DIE`] faces.
#[inline(always)]
fn face_of_small_die<S: Simd>(bits: u16x32<S>, faces: u16x32<S>) -> Vector<S> {
    // This falls short of 256 times the high half by less than 256, so rounding up gives it.
    let nearly = (bits >> 8) * faces - ((bits * faces) >> 8);
    ((nearly + 255) >> 8).bitcast()
}

/// Gives the spare lanes of the last block the number of its first game.
#[inline(always)]
pub(super) fn echo_in_spare_lanes<S: Simd>(simd: S, column: Either, games: usize) {
    if !games.is_multiple_of(LANES) {
        let last = column.get(simd, games / LANES);
        let real = mask16x32::from_bitmask(simd, (1 << (games % LANES)) - 1);
        column.set(
            games / LANES,
            real.select(last, Vector::splat(simd, last[0])),
        );
    }
}

/// The state of [`Dice`] while it is in the CPU's registers.
struct Generators<S: Simd>([u64x8<S>; 4]);

impl<S: Simd> Generators<S> {
    #[inline(always)]
    fn load(simd: S, dice: &Dice) -> Self {
        let [a, b, c, d] = dice.state;
        Self([
            a.simd_into(simd),
            b.simd_into(simd),
            c.simd_into(simd),
            d.simd_into(simd),
        ])
    }

    #[inline(always)]
    fn store(self, dice: &mut Dice) {
        let [a, b, c, d] = self.0;
        dice.state = [a.into(), b.into(), c.into(), d.into()];
    }

    /// One step of xoshiro256++ in each generator, cut into 16-bit lanes.
    #[inline(always)]
    fn next(&mut self) -> u16x32<S> {
        let [a, b, c, d] = self.0;
        let (mixed_c, mixed_d) = (c ^ a, d ^ b);
        self.0 = [
            a ^ mixed_d,
            b ^ mixed_c,
            mixed_c ^ (b << 17),
            rotate_left(mixed_d, 45),
        ];
        (rotate_left(a + d, 23) + a).bitcast()
    }
}

#[inline(always)]
fn rotate_left<S: Simd>(words: u64x8<S>, by: u32) -> u64x8<S> {
    (words << by) | (words >> (64 - by))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn each_generator_is_xoshiro256_plus_plus() {
        let dice = Dice::new(1, 2, 3);
        let drawn: Vec<[u64; 8]> = dispatch!(Level::new(), simd => {
            let mut generators = Generators::load(simd, &dice);
            (0..100).map(|_| generators.next().bitcast::<u64x8<_>>().into()).collect()
        });
        for lane in 0..8 {
            let seed = dice.state.map(|word| word[lane].to_le_bytes());
            let mut alone = Xoshiro256PlusPlus::from_seed(seed.as_flattened().try_into().unwrap());
            assert!(
                drawn.iter().all(|words| words[lane] == alone.next_u64()),
                "generator {lane}"
            );
        }
    }

    #[test]
    fn a_small_die_shows_the_same_face_by_either_sum() {
        dispatch!(Level::new(), simd => {
            for faces in [1, 2, 3, 6, 7, 10, 20, 100, 128, SMALL_DIE - 1, SMALL_DIE] {
                for first in (0..=u16::MAX).step_by(LANES) {
                    let bits = u16x32::from_fn(simd, |lane| first + lane as u16);
                    let faces = u16x32::splat(simd, faces);
                    assert_eq!(*face_of_small_die(bits, faces), *face_of(bits, faces));
                }
            }
        });
    }

    #[test]
    fn the_draws_that_are_kept_give_every_throw_equally_often() {
        for faces in [&[6_u16, 6, 6][..], &[2, 100], &[1], &[7, 3], &[10_000]] {
            let outcomes: u16 = faces.iter().product();
            let mut counts = vec![0; usize::from(outcomes)];
            for mut bits in
                (0..=u16::MAX).filter(|bits| bits.wrapping_mul(outcomes) >= unfair_below(outcomes))
            {
                let throw = faces.iter().fold(0, |throw, &faces| {
                    let face = dispatch!(Level::new(), simd => {
                        face_of(u16x32::splat(simd, bits), u16x32::splat(simd, faces))[0]
                    });
                    bits = bits.wrapping_mul(faces);
                    throw * usize::from(faces) + face as usize
                });
                counts[throw] += 1;
            }
            assert!(
                counts
                    .iter()
                    .all(|&count| count == 65_536 / usize::from(outcomes)),
                "{faces:?}"
            );
        }
    }
}
