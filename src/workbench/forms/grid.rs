//! Lays a table, the zones, a zone's units or a deck's cards out as rows and columns.

use crate::scenario::{Mistake, key_of};
use crate::workbench::tree::Tree;
use crate::workbench::view::{child, outside_battle, path};
use indexmap::IndexMap;
use serde::Serialize;

/// The one column of a table of single values.
const VALUE: &str = "value";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Table,
    Zones,
    Units,
    Cards,
}

impl Kind {
    pub fn of(path: &[String]) -> Option<Self> {
        let keys: Vec<&str> = outside_battle(path).iter().map(String::as_str).collect();
        match keys[..] {
            ["tables", _, ..] => Some(Self::Table),
            ["zones"] => Some(Self::Zones),
            ["zones", _, "units"] => Some(Self::Units),
            ["decks", _, "cards"] => Some(Self::Cards),
            _ => None,
        }
    }

    /// The column that is no attribute.
    pub fn own_column(self) -> Option<&'static str> {
        match self {
            Self::Zones => Some("units"),
            Self::Cards => Some("count"),
            Self::Table | Self::Units => None,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Table => "row",
            Self::Zones => "zone",
            Self::Units => "unit",
            Self::Cards => "card",
        }
    }
}

pub struct Layout {
    pub path: Vec<String>,
    pub kind: Kind,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Whether each row is itself the value, and not a table with an entry for each column.
    pub is_flat: bool,
}

/// The paths at which these rules may list zones, units or cards.
pub fn rosters(rules: &Tree) -> Vec<Vec<String>> {
    let (zones, decks) = (rules.section("zones"), rules.section("decks"));
    let units = zones
        .iter()
        .map(|(zone, _)| path(&["zones", zone, "units"]));
    let cards = decks
        .iter()
        .map(|(deck, _)| path(&["decks", deck, "cards"]));
    let shared = rules
        .get("battle")
        .map(|battle| battle.section("decks"))
        .unwrap_or_default();
    let shared = shared
        .iter()
        .map(|(deck, _)| path(&["battle", "decks", deck, "cards"]));
    [path(&["zones"])]
        .into_iter()
        .chain(units)
        .chain(cards)
        .chain(shared)
        .collect()
}

pub fn gone() -> Mistake {
    Mistake::new("that part of the rule is no longer there")
}

impl Layout {
    pub fn new(rules: &Tree, path: &[String]) -> Result<Self, Mistake> {
        let kind = Kind::of(path).ok_or_else(gone)?;
        let tree = rules.at(path).filter(|tree| tree.single().is_none());
        let rows = tree.ok_or_else(gone)?.rows();
        let columns = if kind == Kind::Table {
            shared_keys(&rows)
        } else {
            let own = kind.own_column().map(str::to_owned);
            let attributes = rows
                .iter()
                .flat_map(|(_, row)| row.rows())
                .map(|(name, _)| name);
            let mut columns = IndexMap::new();
            for name in own.into_iter().chain(attributes) {
                columns.entry(key_of(&name)).or_insert(name);
            }
            Some(columns.into_values().collect())
        };
        Ok(Self {
            path: path.to_vec(),
            kind,
            rows: rows.into_iter().map(|(name, _)| name).collect(),
            is_flat: columns.is_none(),
            columns: columns.unwrap_or_else(|| vec![VALUE.to_owned()]),
        })
    }

    pub fn cell(&self, row: &str, column: &str) -> Vec<String> {
        let row = child(&self.path, row);
        if self.is_flat {
            row
        } else {
            child(&row, column)
        }
    }

    pub fn row_index(&self, name: &str) -> Option<usize> {
        self.rows.iter().position(|row| key_of(row) == key_of(name))
    }

    pub fn column_index(&self, name: &str) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| key_of(column) == key_of(name))
    }

    /// Whether the column is part of what the grid is.
    pub fn is_fixed(&self, column: &str) -> bool {
        self.is_flat || self.kind.own_column() == Some(&key_of(column))
    }
}

/// The keys of the rows, if each row is a table of single values and all have the same keys.
fn shared_keys(rows: &[(String, &Tree)]) -> Option<Vec<String>> {
    let keys = |row: &Tree| -> Option<Vec<String>> {
        let cells = row.rows().into_iter();
        let mut keys: Vec<_> = cells
            .map(|(name, cell)| cell.single().map(|_| key_of(&name)))
            .collect::<Option<_>>()?;
        keys.sort();
        (!keys.is_empty()).then_some(keys)
    };
    let (_, first) = rows.first()?;
    let shared = keys(first)?;
    let is_shared = rows
        .iter()
        .all(|(_, row)| keys(row).as_ref() == Some(&shared));
    is_shared.then(|| first.rows().into_iter().map(|(name, _)| name).collect())
}
