//! The look-up tables of a case in one flat list, with their words numbered.

use std::collections::BTreeMap;

use super::ids::{SideId, TableId};
use super::symbols::{Literal, Symbol, Symbols};
use crate::scenario::rolls::Stretch;
use crate::scenario::{Case, Entry, Rows, Table};

pub struct LookUp {
    /// With the rows that lead to it, for a table inside a table: `chart[steady]`.
    pub name: String,
    side: SideId,
    pub rows: LookUpRows,
    /// The rolls between rows. In `rows` each gap seems part of the row below, so no roll may fall
    /// in one.
    pub gaps: Vec<Stretch>,
}

pub enum LookUpRows {
    /// Each row with the lowest roll that reads it, rising; and the highest roll of the last.
    Rolls {
        rows: Vec<(i64, Literal)>,
        highest: i64,
        open_below: bool,
        open_above: bool,
    },
    Words(BTreeMap<Symbol, Literal>),
}

impl LookUp {
    pub fn entries(&self) -> Vec<Literal> {
        match &self.rows {
            LookUpRows::Rolls { rows, .. } => rows.iter().map(|&(_, held)| held).collect(),
            LookUpRows::Words(rows) => rows.values().copied().collect(),
        }
    }

    /// Makes the name of a unit stand for this side's unit, where other sides have one so named.
    pub fn claim_units(&mut self, symbols: &Symbols) {
        let entries: Vec<&mut Literal> = match &mut self.rows {
            LookUpRows::Rolls { rows, .. } => rows.iter_mut().map(|(_, held)| held).collect(),
            LookUpRows::Words(rows) => rows.values_mut().collect(),
        };
        for held in entries {
            *held = symbols.claimed(self.side, *held);
        }
    }

    /// The lowest and highest roll that has a row, unless the keys are words.
    pub fn rolls(&self) -> Option<(i64, i64)> {
        match &self.rows {
            LookUpRows::Rolls { rows, highest, .. } => Some((rows.first()?.0, *highest)),
            LookUpRows::Words(_) => None,
        }
    }
}

/// The sides' own tables come first, in their order; those inside them follow.
pub fn flatten<'t>(sides: &[&'t Case], symbols: &mut Symbols) -> Vec<LookUp> {
    let of_side = |(side, case): (usize, &&'t Case)| {
        case.tables
            .iter()
            .map(move |table| (table.name.to_string(), SideId(side), table))
    };
    let mut waiting: Vec<(String, SideId, &Table)> =
        sides.iter().enumerate().flat_map(of_side).collect();

    // Number the outer keys first, which sets the order in which reports list these words.
    for (_, _, table) in &waiting {
        if let Rows::Words(rows) = &table.rows {
            for (key, _) in rows {
                symbols.intern(key);
            }
        }
    }
    // Breadth first: an inner table joins the queue, and its position there is its id.
    let mut flat = Vec::new();
    while let Some((name, side, table)) = waiting.get(flat.len()).cloned() {
        let mut hold = |entry: &'t Entry, symbols: &mut Symbols| match entry {
            Entry::Value(constant) => symbols.hold(constant),
            Entry::Table(inner) => {
                waiting.push((format!("{name}[{}]", inner.name), side, inner));
                Literal::Table(TableId(waiting.len() - 1))
            }
        };
        let rows = match &table.rows {
            Rows::Rolls {
                rows,
                open_below,
                open_above,
            } => LookUpRows::Rolls {
                rows: rows
                    .iter()
                    .map(|row| (row.low, hold(&row.entry, symbols)))
                    .collect(),
                highest: rows.last().map_or(0, |row| row.high),
                open_below: *open_below,
                open_above: *open_above,
            },
            Rows::Words(rows) => LookUpRows::Words(
                rows.iter()
                    .map(|(key, entry)| (symbols.intern(key), hold(entry, symbols)))
                    .collect(),
            ),
        };
        let gaps = gaps_in(&table.rows);
        flat.push(LookUp {
            name,
            side,
            rows,
            gaps,
        });
    }
    flat
}

fn gaps_in(rows: &Rows) -> Vec<Stretch> {
    let Rows::Rolls { rows, .. } = rows else {
        return Vec::new();
    };
    let between = rows
        .windows(2)
        .map(|pair| (pair[0].high + 1, pair[1].low - 1));
    between.filter(|(low, high)| low <= high).collect()
}

/// Whether two tables have the same rows, however deep.
pub fn are_alike(tables: &[LookUp], a: TableId, b: TableId) -> bool {
    let (a, b) = (&tables[a.0], &tables[b.0]);
    let has_same_keys = match (&a.rows, &b.rows) {
        (LookUpRows::Words(a), LookUpRows::Words(b)) => a.keys().eq(b.keys()),
        (LookUpRows::Rolls { rows, .. }, LookUpRows::Rolls { rows: others, .. }) => {
            a.rolls() == b.rolls()
                && a.gaps == b.gaps
                && rows
                    .iter()
                    .map(|row| row.0)
                    .eq(others.iter().map(|row| row.0))
        }
        _ => false,
    };
    let is_same = |pair| match pair {
        (Literal::Table(a), Literal::Table(b)) => are_alike(tables, a, b),
        (a, b) => a == b,
    };
    has_same_keys && a.entries().into_iter().zip(b.entries()).all(is_same)
}

/// The rows that these rolls read. Each row holds from its number up to the next row's, and the
/// first and last also hold beyond.
pub fn rows_reached<T>(rows: &[(i64, T)], (low, high): Stretch) -> &[(i64, T)] {
    let row_of = |roll| {
        rows.partition_point(|&(from, _)| from <= roll)
            .saturating_sub(1)
    };
    rows.get(row_of(low)..=row_of(high)).unwrap_or_default()
}
