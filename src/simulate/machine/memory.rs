//! The cells of one array, for every game. They are fetched one by one.
//!
//! A game's cells lie together, in bytes if they can, since the time goes to waiting for the cache.

use crate::rules::code::Array;

pub enum Memory {
    /// Each cell is the low byte of its number.
    Bytes(Vec<u8>),
    Narrow(Vec<i16>),
}

macro_rules! with_cells {
    ($memory:expr, $cells:ident => $body:expr) => {
        match $memory {
            Memory::Bytes($cells) => $body,
            Memory::Narrow($cells) => $body,
        }
    };
}

// Fetching is kept out of line, or the compiler builds vectors lane by lane, which is slower.
impl Memory {
    pub fn new(array: &Array) -> Self {
        if Self::cell_size(array) == 1 {
            Self::Bytes(Vec::new())
        } else {
            Self::Narrow(Vec::new())
        }
    }

    /// In bytes.
    pub fn cell_size(array: &Array) -> usize {
        let fits = array.bounds.high - array.bounds.low <= u8::MAX.into();
        if fits { 1 } else { 2 }
    }

    /// Gives so many games the cells that the array starts with.
    pub fn fill(&mut self, array: &Array, games: usize) {
        with_cells!(self, cells => {
            cells.clear();
            for &start in &array.start {
                cells.push(Cell::stored(start as i16));
            }
            let all = games * cells.len();
            while cells.len() < all {
                cells.extend_from_within(..cells.len().min(all - cells.len()));
            }
        });
    }

    #[inline(never)]
    pub fn gather(&self, addresses: &[u32], values: &mut [i16]) {
        with_cells!(self, cells => {
            let cells = &cells[..];
            for (&address, value) in addresses.iter().zip(values) {
                *value = cells[address as usize].loaded();
            }
        });
    }

    #[inline(never)]
    pub fn scatter(&mut self, addresses: &[u32], values: &[i16]) {
        with_cells!(self, cells => {
            let cells = &mut cells[..];
            for (&address, &value) in addresses.iter().zip(values) {
                cells[address as usize] = Cell::stored(value);
            }
        });
    }

    /// Swaps each pair of cells, and gives what the first held.
    #[inline(never)]
    pub fn exchange(&mut self, addresses: &[u32], others: &[u32], values: &mut [i16]) {
        with_cells!(self, cells => {
            let cells = &mut cells[..];
            for ((&address, &other), value) in addresses.iter().zip(others).zip(values) {
                *value = cells[address as usize].loaded();
                cells.swap(address as usize, other as usize);
            }
        });
    }
}

trait Cell: Copy {
    fn stored(number: i16) -> Self;
    fn loaded(self) -> i16;
}

impl Cell for u8 {
    fn stored(number: i16) -> Self {
        number as u8
    }

    fn loaded(self) -> i16 {
        self.into()
    }
}

impl Cell for i16 {
    fn stored(number: i16) -> Self {
        number
    }

    fn loaded(self) -> i16 {
        self
    }
}
