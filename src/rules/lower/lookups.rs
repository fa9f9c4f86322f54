//! Look-ups, trimmed to the indexes that can occur, joined with one another, and turned into a
//! comparison or a sum where that is all they are.

use smallvec::{SmallVec, smallvec};

use super::builder::Builder;
use crate::rules::check::rows_reached;
use crate::rules::code::{Binary, Bounds, Op, Value};
use crate::rules::scalar::entry_at;

/// A look-up with at most this many entries is as cheap as one piece of arithmetic.
const SHORT: i64 = 16;

type Entries = SmallVec<[i64; 8]>;

/// A look-up, or a choice between two constants read as one.
struct Table {
    index: Value,
    first: i64,
    entries: Entries,
}

impl Builder {
    /// The rows are as [`rows_reached`] takes them.
    pub fn rows(&mut self, index: Value, rows: &[(i64, i64)]) -> Value {
        let Bounds { low, high } = self.bounds(index);
        let rows = rows_reached(rows, (low, high));
        let [(_, lowest), (second, _), ..] = *rows else {
            return self.constant(rows.first().map_or(0, |&(_, only)| only));
        };
        // Close rows become a table with an entry for each number, and sparse ones a chain of
        // choices.
        let last = rows[rows.len() - 1].0;
        if last - second <= 8 * rows.len() as i64 {
            let entries = (second - 1..=last)
                .map(|number| rows_reached(rows, (number, number))[0].1)
                .collect();
            return self.lookup(index, second - 1, entries);
        }
        rows[1..]
            .iter()
            .fold(self.constant(lowest), |below, &(from, entry)| {
                let (reached, entry) = (self.at_least(index, from), self.constant(entry));
                self.select(reached, entry, below)
            })
    }

    /// A function of a value that has few possibilities.
    pub fn tabulate(&mut self, index: Value, function: impl Fn(i64) -> i64) -> Option<Value> {
        let Bounds { low, high } = self.bounds(index);
        (high - low < 4 * SHORT)
            .then(|| self.lookup(index, low, (low..=high).map(function).collect()))
    }

    fn lookup(&mut self, index: Value, first: i64, entries: Entries) -> Value {
        // Look through an offset or another look-up, so that a chain of them becomes one table.
        if let Some((inner, added)) = self.split(index, Binary::Add) {
            return self.lookup(inner, first - added, entries);
        }
        let entry = |number: i64| entry_at(&entries, first, number);
        if let Some(inner) = self.as_lookup(index) {
            let entries = inner.entries.into_iter().map(entry).collect();
            return self.lookup(inner.index, inner.first, entries);
        }
        // A short table covers every index that can occur, so the engines need not clamp.
        let Bounds { low, high } = self.bounds(index);
        let (from, to) = if high - low < SHORT {
            (low, high)
        } else {
            (
                first.clamp(low, high),
                (first + entries.len() as i64 - 1).clamp(low, high),
            )
        };
        let entries: Entries = (from..=to).map(entry).collect();
        self.plainer_than_lookup(index, from, &entries)
            .unwrap_or_else(|| {
                let bounds = Bounds::around(entries.iter().copied());
                self.node(
                    Op::Lookup {
                        index,
                        first: from,
                        entries: entries.as_slice().into(),
                    },
                    bounds,
                )
            })
    }

    fn as_lookup(&self, value: Value) -> Option<Table> {
        match self.op(value) {
            Op::Lookup {
                index,
                first,
                entries,
            } => Some(Table {
                index: *index,
                first: *first,
                entries: Entries::from_slice(entries),
            }),
            Op::Select {
                when,
                then,
                otherwise,
            } => Some(Table {
                index: *when,
                first: 0,
                entries: smallvec![self.fixed(*otherwise)?, self.fixed(*then)?],
            }),
            _ => None,
        }
    }

    fn plainer_than_lookup(&mut self, index: Value, first: i64, entries: &[i64]) -> Option<Value> {
        let (start, end) = (entries[0], entries[entries.len() - 1]);
        let changes: Entries = (first + 1..)
            .zip(entries.windows(2))
            .filter(|(_, pair)| pair[0] != pair[1])
            .map(|(at, _)| at)
            // A third change is enough to tell.
            .take(3)
            .collect();
        let covers_index =
            Bounds::between(first, first + entries.len() as i64 - 1).covers(self.bounds(index));
        // A table that never changes is a constant; one that changes once, or at one entry, is a
        // comparison; one that rises by 1 is a sum.
        let (when, then) = match *changes.as_slice() {
            [] => return Some(self.constant(start)),
            [at] => (self.at_least(index, at), end),
            [at, back] if back == at + 1 && start == end => {
                (self.is(index, at), entries[(at - first) as usize])
            }
            _ if covers_index
                && (start..)
                    .zip(entries)
                    .all(|(rising, &entry)| rising == entry) =>
            {
                return Some(self.with_constant(Binary::Add, index, start - first));
            }
            _ => return None,
        };
        let (then, otherwise) = (self.constant(then), self.constant(start));
        Some(self.select(when, then, otherwise))
    }

    /// Does `a op b` in the table, where each is a constant or a look-up by the same index.
    pub(super) fn fold_into_lookup(&mut self, op: Binary, a: Value, b: Value) -> Option<Value> {
        let is_short_table = |value| match *self.op(value) {
            Op::Lookup { ref entries, .. } => entries.len() as i64 <= 2 * SHORT,
            Op::Select {
                then, otherwise, ..
            } => self.fixed(then).is_some() && self.fixed(otherwise).is_some(),
            _ => self.fixed(value).is_some(),
        };
        if !is_short_table(a) || !is_short_table(b) {
            return None;
        }
        let (left, right) = (self.as_lookup(a), self.as_lookup(b));
        let shape = |table: &Table| (table.index, table.first, table.entries.len());
        let (index, first, length) = shape(left.as_ref().or(right.as_ref())?);
        let column = |table: Option<Table>, value| match table {
            Some(table) => (shape(&table) == (index, first, length)).then_some(table.entries),
            None => Some(smallvec![self.fixed(value)?; length]),
        };
        let rows = column(left, a)?.into_iter().zip(column(right, b)?);
        Some(self.lookup(index, first, rows.map(|(x, y)| op.apply(x, y)).collect()))
    }
}
