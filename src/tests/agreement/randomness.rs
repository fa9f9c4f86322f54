//! Where the reference's dice come from: at random, or every way that they can fall in turn.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::halt::Halt;

/// Only an open-ended loop or game gets this far.
pub const NEGLIGIBLE: f64 = 1e-17;

pub enum Randomness {
    Random(Xoshiro256PlusPlus),
    /// Each pick made so far, with how many there were to pick from.
    EveryWay {
        picks: Vec<(usize, usize)>,
        made: usize,
        chance: f64,
    },
}

impl Randomness {
    pub fn seeded(seed: u64) -> Self {
        Self::Random(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn first_way() -> Self {
        Self::EveryWay {
            picks: Vec::new(),
            made: 0,
            chance: 1.0,
        }
    }

    /// One of `0..among`, all equally likely.
    pub fn pick(&mut self, among: usize) -> Result<usize, Halt> {
        match self {
            Self::Random(random) => Ok(random.random_range(0..among)),
            Self::EveryWay { chance, .. } if *chance < NEGLIGIBLE => Err(Halt::Negligible),
            Self::EveryWay {
                picks,
                made,
                chance,
            } => {
                if *made == picks.len() {
                    picks.push((0, among));
                }
                *made += 1;
                *chance /= among as f64;
                Ok(picks[*made - 1].0)
            }
        }
    }

    /// Gives the chance of the way just played, and whether there is another, which it moves on to.
    pub fn next_way(&mut self) -> (f64, bool) {
        let Self::EveryWay {
            picks,
            made,
            chance,
        } = self
        else {
            panic!("random dice have no next way")
        };
        // Count on like an odometer: drop the picks that are used up, and advance the one before.
        while picks.pop_if(|(pick, among)| *pick + 1 == *among).is_some() {}
        if let Some((pick, _)) = picks.last_mut() {
            *pick += 1;
        }
        *made = 0;
        (std::mem::replace(chance, 1.0), !picks.is_empty())
    }
}
