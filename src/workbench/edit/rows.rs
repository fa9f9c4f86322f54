//! Adds, removes and renames the rows and columns of a grid.

use super::{Done, Editor};
use crate::scenario::rolls::{ENDLESS, spell, stretches};
use crate::scenario::{Mistake, key_of};
use crate::workbench::document::Toml;
use crate::workbench::forms::grid::{Kind, Layout, gone, rosters};
use crate::workbench::tree::{
    Single, Tree, close_gaps, excerpt, gaps, is_bare, is_old_gap, row_index, stretch_of,
};
use crate::workbench::view::{child, path};

impl Editor {
    pub(super) fn add_row(&mut self, layout: &Layout, name: Option<&str>) -> Done {
        let name = match name.filter(|name| !name.trim().is_empty()) {
            Some(name) => name.to_owned(),
            None => self.free_name(layout)?,
        };
        self.change(&layout.path, |grid| {
            let mut row = grid
                .rows()
                .last()
                .map_or_else(Tree::empty, |(_, last)| (*last).clone());
            if layout.kind != Kind::Table {
                row.take("about");
            }
            // One new card, and not as many as there are of the last.
            if row.get("count").is_some() && layout.kind == Kind::Cards {
                row.put("count", Tree::Single(Single::Number(1)));
            }
            // No two units share a name, so a new zone cannot have the last one's.
            if layout.kind == Kind::Zones && matches!(row.get("units"), Some(Tree::Named(_))) {
                row.put("units", Tree::empty());
            }
            add(grid, layout.kind, &name, row)
        })
    }

    /// The next roll, the next number of a deck of numbers, or "New unit 2".
    fn free_name(&self, layout: &Layout) -> Result<String, Mistake> {
        if let Some(Tree::Rolls(rows)) = self.view.rules.at(&layout.path) {
            return Ok(match rows.last().ok_or_else(gone)?.0 {
                (low, ENDLESS) => spell((low + 1, ENDLESS)),
                (_, high) => (high + 1).to_string(),
            });
        }
        let numbers: Option<Vec<i32>> = layout.rows.iter().map(|row| row.parse().ok()).collect();
        if let Some(highest) = numbers.into_iter().flatten().max() {
            return Ok((i64::from(highest) + 1).to_string());
        }
        let words: rustc_hash::FxHashSet<_> = self
            .view
            .file
            .words()
            .iter()
            .map(|word| &*word.key)
            .collect();
        let mut names = (1..).map(|number| format!("{} {number}", layout.kind.noun()));
        names
            .find(|name| !words.contains(name.as_str()))
            .ok_or_else(gone)
    }

    pub(super) fn remove_row(&mut self, layout: &Layout, row: &str) -> Done {
        layout.row_index(row).ok_or_else(gone)?;
        if layout.rows.len() == 1 && layout.kind != Kind::Units {
            let noun = layout.kind.noun();
            let mistake = Mistake::new(format!("the last {noun} cannot be removed"));
            return Err(mistake.advise(format!("add another {noun} first")));
        }
        self.change(&layout.path, |grid| {
            grid.take(row).map(drop).ok_or_else(gone)
        })
    }

    /// A zone, unit or card that leaves the rule takes along what other layers say of it, which
    /// would otherwise bring half of it back.
    pub(super) fn remove_from_layers_above(&mut self, wanted: &Tree) -> Done {
        let rules = &self.view.rules;
        let mut lost = Vec::new();
        for grid in rosters(rules) {
            let rows = rules.at(&grid).map(Tree::rows).unwrap_or_default();
            lost.extend(rows.iter().map(|(row, _)| child(&grid, row)));
        }
        lost.retain(|row| wanted.at(row).is_none() && self.view.beneath.at(row).is_none());
        if lost.is_empty() {
            return Ok(());
        }
        for layer in self.layers_above() {
            for row in &lost {
                let path = [&layer[..], row].concat();
                if self.document.holds(&path) {
                    self.document.remove_and_prune(&path, layer.len())?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn rename_row(&mut self, layout: &Layout, row: &str, name: &str) -> Done {
        layout.row_index(row).ok_or_else(gone)?;
        let grid = self.view.rules.at(&layout.path).ok_or_else(gone)?;
        let path = child(&layout.path, row);
        if matches!(grid, Tree::Rolls(_)) {
            return self.change(&layout.path, |grid| change_rolls(grid, row, name));
        }
        if key_of(name) != key_of(row) {
            check_new_name(grid, layout.kind, name)?;
        }
        if self.view.beneath.at(&path).is_some() {
            // It belongs to a lower layer, so here it is removed, and a copy is added.
            return self.change(&layout.path, |grid| {
                let copy = grid.take(row).ok_or_else(gone)?;
                add(grid, layout.kind, name, copy)
            });
        }
        if self.view.own.at(&path).is_none() {
            // The zone of a file that lists none has to be written before it can be renamed.
            let table = Toml::Table(Vec::new());
            self.document.insert(&self.in_file(&path), &table, None)?;
        }
        self.rename_word(layout.kind, &[path], name)
    }

    pub(super) fn add_column(&mut self, layout: &Layout, name: &str) -> Done {
        let first = layout.rows.first().filter(|_| !layout.is_flat);
        let first = first.ok_or_else(|| Mistake::new("add a row first"))?;
        if layout.kind != Kind::Table {
            self.check_attribute(layout, name)?;
            return self.change(&child(&layout.path, first), |row| {
                row.put(name, Tree::Single(Single::Number(0)));
                Ok(())
            });
        }
        self.change_each_row(layout, |row| {
            let last = row.rows().last().map(|(_, last)| (*last).clone());
            add(row, Kind::Table, name, last.ok_or_else(gone)?)
        })
    }

    pub(super) fn remove_column(&mut self, layout: &Layout, column: &str) -> Done {
        layout.column_index(column).ok_or_else(gone)?;
        if layout.is_fixed(column) || layout.kind == Kind::Table && layout.columns.len() == 1 {
            return Err(Mistake::new(format!(
                "the column `{column}` cannot be removed"
            )));
        }
        self.change_each_row(layout, |row| {
            row.take(column);
            Ok(())
        })
    }

    pub(super) fn rename_column(&mut self, layout: &Layout, column: &str, name: &str) -> Done {
        layout.column_index(column).ok_or_else(gone)?;
        let first = self
            .view
            .rules
            .at(&child(&layout.path, &layout.rows[0]))
            .ok_or_else(gone)?;
        if matches!(first, Tree::Rolls(_)) {
            return self.change_each_row(layout, |row| change_rolls(row, column, name));
        }
        let cells: Vec<_> = layout
            .rows
            .iter()
            .map(|row| layout.cell(row, column))
            .collect();
        if layout.is_fixed(column)
            || cells
                .iter()
                .any(|cell| self.view.beneath.at(cell).is_some())
        {
            return Err(Mistake::new(format!(
                "the column `{column}` cannot be renamed here"
            )));
        }
        let is_new = key_of(name) != key_of(column);
        if layout.kind == Kind::Table {
            if is_new {
                check_new_name(first, Kind::Table, name)?;
            }
            return self.rename_word(Kind::Table, &cells, name);
        }
        if is_new {
            self.check_attribute(layout, name)?;
        }
        self.rename_attribute(layout.kind, column, name)
    }

    fn change_each_row(&mut self, layout: &Layout, change: impl Fn(&mut Tree) -> Done) -> Done {
        self.change(&layout.path, |grid| {
            for row in &layout.rows {
                change(grid.at_mut(std::slice::from_ref(row)).ok_or_else(gone)?)?;
            }
            Ok(())
        })
    }

    /// A rule can read only an attribute whose name is one word, or a card's that names a zone.
    pub(super) fn check_attribute(&self, layout: &Layout, name: &str) -> Done {
        let key = key_of(name);
        let is_zone = self.view.rules.at(&path(&["zones", name])).is_some();
        if layout.column_index(name).is_some() || key == "about" {
            Err(taken(name))
        } else if is_bare(&key) || is_zone && layout.kind == Kind::Cards {
            Ok(())
        } else {
            let mistake = Mistake::new(format!("a column cannot be called `{}`", excerpt(name)));
            Err(mistake.advise("use letters, digits and _, and start with a letter"))
        }
    }
}

fn taken(name: &str) -> Mistake {
    Mistake::new(format!("the name `{}` is taken", excerpt(name))).advise("choose another")
}

fn not_rolls(name: &str) -> Mistake {
    Mistake::new(format!(
        "`{}` is not a roll, or a run of rolls",
        excerpt(name)
    ))
    .advise("write 3, 3-4, 5+ or 2 or less")
}

pub fn check_new_name(table: &Tree, kind: Kind, name: &str) -> Done {
    if key_of(name).is_empty() {
        Err(Mistake::new(format!("a {} needs a name", kind.noun())))
    } else if table.get(name).is_some() || key_of(name) == "about" {
        Err(taken(name))
    } else if kind == Kind::Table && stretches(name).is_some() {
        Err(Mistake::new(format!(
            "this table is read with words, but `{}` is a roll",
            excerpt(name)
        )))
    } else {
        Ok(())
    }
}

fn add(table: &mut Tree, kind: Kind, name: &str, row: Tree) -> Done {
    let mut old_gaps = Vec::new();
    if let Tree::Rolls(rows) = table {
        old_gaps = gaps(rows);
        let rolls = stretch_of(name).ok_or_else(|| not_rolls(name))?;
        if rows.iter().any(|row| row.0 == rolls) {
            return Err(Mistake::new(format!(
                "there is already a row for {}",
                spell(rolls)
            )));
        }
    } else {
        check_new_name(table, kind, name)?;
    }
    table.put(name, row);
    if let Tree::Rolls(rows) = table {
        close_gaps(rows, &old_gaps);
    }
    Ok(())
}

/// Gives a row other rolls. Its neighbours give way, or take over the rolls that it gives up.
fn change_rolls(table: &mut Tree, row: &str, name: &str) -> Done {
    let (low, high) = stretch_of(name).ok_or_else(|| not_rolls(name))?;
    let Tree::Rolls(rows) = table else {
        return Err(gone());
    };
    let old_gaps = gaps(rows);
    let (_, value) = rows.remove(row_index(rows, row).ok_or_else(gone)?);
    table.put(name, value);
    if let Tree::Rolls(rows) = table {
        if let Some(((start, _), _)) = rows.iter_mut().find(|((start, _), _)| *start > low)
            && !is_old_gap((high + 1, *start - 1), &old_gaps)
        {
            *start = high + 1;
        }
        close_gaps(rows, &old_gaps);
    }
    Ok(())
}
