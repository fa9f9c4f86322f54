//! One or more numbers as a small key, since millions of them may have to be told apart.

use rustc_hash::FxHashMap;

/// How often each outcome of one distribution came up in one batch.
pub type Counts = FxHashMap<Outcome, u32>;

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    One(i64),
    /// As `Several`, with no allocation: how many small numbers there are, and a byte for each.
    Few(u8, [u8; FEW]),
    /// A byte for each small number; for any other, [`ESCAPE`] and its eight bytes.
    Several(Box<[u8]>),
    /// Any of those that are no longer told apart.
    Other,
}

const FEW: usize = 16;
const ESCAPE: u8 = u8::MAX;

impl Outcome {
    pub fn of(numbers: &[i64]) -> Self {
        if let [number] = *numbers {
            return Self::One(number);
        }
        if numbers.len() <= FEW
            && numbers
                .iter()
                .all(|number| (0..ESCAPE.into()).contains(number))
        {
            let mut bytes = [0; FEW];
            for (byte, &number) in bytes.iter_mut().zip(numbers) {
                *byte = number as u8;
            }
            return Self::Few(numbers.len() as u8, bytes);
        }
        let mut bytes = Vec::with_capacity(numbers.len());
        for &number in numbers {
            match u8::try_from(number) {
                Ok(small) if small != ESCAPE => bytes.push(small),
                _ => bytes.extend([ESCAPE].into_iter().chain(number.to_be_bytes())),
            }
        }
        Self::Several(bytes.into())
    }

    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        let (one, mut bytes) = match self {
            Self::One(number) => (Some(*number), &[][..]),
            Self::Few(count, bytes) => (None, &bytes[..usize::from(*count)]),
            Self::Several(bytes) => (None, &bytes[..]),
            Self::Other => (None, &[][..]),
        };
        one.into_iter().chain(std::iter::from_fn(move || {
            match *bytes.split_off_first()? {
                ESCAPE => Some(i64::from_be_bytes(*bytes.split_off(..8)?.first_chunk()?)),
                small => Some(i64::from(small)),
            }
        }))
    }
}
