//! The look-up tables of a case in one flat list, with their words numbered.

use std::collections::BTreeMap;

use super::ids::TableId;
use super::symbols::{Literal, Symbol, Symbols};
use crate::scenario::{Entry, Rows, Table};

pub struct LookUp {
    /// With the rows that lead to it, for a table inside a table: `chart[steady]`.
    pub name: String,
    pub rows: LookUpRows,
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

    /// The lowest and highest roll that has a row, unless the keys are words.
    pub fn rolls(&self) -> Option<(i64, i64)> {
        match &self.rows {
            LookUpRows::Rolls { rows, highest, .. } => Some((rows.first()?.0, *highest)),
            LookUpRows::Words(_) => None,
        }
    }
}

/// The case's own tables come first, in its order; those inside them follow.
pub fn flatten<'t>(tables: &'t [Table], symbols: &mut Symbols) -> Vec<LookUp> {
    // Number the outer keys first, which sets the order in which reports list these words.
    for table in tables {
        if let Rows::Words(rows) = &table.rows {
            for (key, _) in rows {
                symbols.intern(key);
            }
        }
    }
    // Breadth first: an inner table joins the queue, and its position there is its id.
    let mut waiting: Vec<(String, &Table)> = tables
        .iter()
        .map(|table| (table.name.to_string(), table))
        .collect();
    let mut flat = Vec::new();
    while let Some((name, table)) = waiting.get(flat.len()).cloned() {
        let mut hold = |entry: &'t Entry, symbols: &mut Symbols| match entry {
            Entry::Value(constant) => symbols.hold(constant),
            Entry::Table(inner) => {
                waiting.push((format!("{name}[{}]", inner.name), inner));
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
        flat.push(LookUp { name, rows });
    }
    flat
}
