//! Counts the solver's work, so that it gives up at the same point on every machine.

use std::cell::Cell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::obstacle::Extent;
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::Fault;

/// How much work the solver may do on one case. It counts operations and states, never time.
///
/// An operation is about one sum or comparison on one row of a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Budget {
    pub operations_per_measure: u64,
    pub operations: u64,
    /// The most states that one measure may pass through. It also limits the size of a table.
    pub states: usize,
}

impl Budget {
    /// For a case of `run` or `compare`.
    pub const CASE: Self = Self {
        operations_per_measure: 240_000_000,
        operations: 600_000_000,
        states: 1_000_000,
    };
    /// For one of the many cells of a sweep.
    pub const CELL: Self = Self {
        operations_per_measure: 40_000_000,
        operations: 100_000_000,
        states: 250_000,
    };
    /// For a short cut that is worth trying only if it is quick.
    pub const GLANCE: Self = Self {
        operations_per_measure: 2_000_000,
        operations: 2_000_000,
        states: 10_000,
    };
}

/// A figure that the budget did not reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TooBig;

/// Why a piece of work ended early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    TooBig,
    /// Some game fails a check. The turn is 0 until the chain fills it in.
    Fault(Fault),
}

impl From<TooBig> for Stop {
    fn from(_: TooBig) -> Self {
        Self::TooBig
    }
}

/// What one attempt at a measure may still spend.
///
/// A cancel ends the attempt as if its allowance had run out. The pacer remembers it, and
/// `Rounds::attempt` then throws the attempt's result away, so it is never taken for [`TooBig`].
pub struct Meter<'a> {
    pacer: &'a Pacer<'a>,
    allowance: u64,
    pub spent: u64,
    states: usize,
    /// Whether a table or the states have passed their limit, which no larger allowance would raise.
    pub is_out_of_room: Cell<bool>,
    /// The most rows that a merge has left since this was last cleared.
    pub most_merged: usize,
    /// How far the question in hand has got.
    pub extent: Extent,
}

impl<'a> Meter<'a> {
    /// What it costs to start on a column, however short it is.
    const OVERHEAD: usize = 16;
    const NUMBERS_PER_STATE: usize = 12;

    pub fn new(allowance: u64, states: usize, pacer: &'a Pacer<'a>) -> Self {
        Self {
            pacer,
            allowance,
            spent: 0,
            states,
            is_out_of_room: Cell::new(false),
            most_merged: 0,
            extent: Extent::default(),
        }
    }

    pub fn left(&self) -> u64 {
        self.allowance - self.spent
    }

    /// Does some work on a part of what is left.
    pub fn on_a_share<T>(&mut self, divisor: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.allowance;
        self.allowance = self.spent + self.left() / divisor;
        let result = work(self);
        self.allowance = whole;
        result
    }

    /// Pays for work on a table, before it is done.
    pub fn spend(&mut self, rows: usize, operations_per_row: usize) -> Result<(), TooBig> {
        let cost = ((rows + Self::OVERHEAD) as u64).saturating_mul(operations_per_row as u64);
        self.check_affordable(cost)?;
        self.spent += cost;
        self.pacer.count(cost);
        self.pacer.tick(cost).map_err(|Cancelled| TooBig)
    }

    /// Lets a cancel through during long work that is already paid for. It costs no budget.
    pub fn tick_rows(&self, rows: usize) -> Result<(), TooBig> {
        self.pacer.tick_rows(rows).map_err(|Cancelled| TooBig)
    }

    /// As [`Pacer::make_room`]. After an error the map has lost entries.
    pub fn make_room<K: Hash + Eq, V>(
        &self,
        map: &mut FxHashMap<K, V>,
        more: usize,
    ) -> Result<(), TooBig> {
        self.pacer.make_room(map, more).map_err(|Cancelled| TooBig)
    }

    /// Gives up now if work that lies ahead cannot be paid for.
    pub fn check_affordable(&self, cost: u64) -> Result<(), TooBig> {
        if cost <= self.left() {
            Ok(())
        } else {
            Err(TooBig)
        }
    }

    /// Asks for room for a table.
    pub fn check_table_size(&self, rows: usize, columns: usize) -> Result<(), TooBig> {
        let numbers = rows.saturating_mul(columns + 1);
        if numbers <= self.states.saturating_mul(Self::NUMBERS_PER_STATE) {
            Ok(())
        } else {
            self.is_out_of_room.set(true);
            Err(TooBig)
        }
    }

    pub fn check_state_count(&self, states: usize, columns: usize) -> Result<(), TooBig> {
        if states <= self.states {
            self.check_table_size(states, columns)
        } else {
            self.is_out_of_room.set(true);
            Err(TooBig)
        }
    }
}
