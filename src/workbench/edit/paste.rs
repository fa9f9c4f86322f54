//! Fills a grid with rows that were copied from a spreadsheet.

use super::rows::check_new_name;
use super::{Corner, Done, Editor};
use crate::scenario::limits::grouped;
use crate::scenario::rolls::{spell, stretches};
use crate::scenario::{Mistake, key_of};
use crate::workbench::forms::MOST_CELLS;
use crate::workbench::forms::grid::{Kind, Layout, gone};
use crate::workbench::tree::{Single, Tree, excerpt, overlap, stretch_of};

const MOST_ROWS: usize = 1_000;
const MOST_BYTES: usize = 200_000;

/// What a spreadsheet may have above the names of the rows.
const CORNER_HEADINGS: [&str; 12] = [
    "", "name", "roll", "rolls", "word", "key", "zone", "zones", "unit", "units", "card", "cards",
];

type Line = Vec<String>;

impl Editor {
    pub(super) fn paste(&mut self, layout: &Layout, text: &str, corner: Option<&Corner>) -> Done {
        let lines = lines_of(text)?;
        let mut wanted = self.view.rules.clone();
        match corner {
            Some(corner) => self.fill_cells(&mut wanted, layout, lines, corner)?,
            None => self.replace_rows(&mut wanted, layout, &lines)?,
        }
        self.make(&wanted)
    }

    fn fill_cells(
        &self,
        rules: &mut Tree,
        layout: &Layout,
        mut lines: Vec<Line>,
        corner: &Corner,
    ) -> Done {
        let rows = &layout.rows[layout.row_index(&corner.row).ok_or_else(gone)?..];
        let columns = &layout.columns[layout.column_index(&corner.column).ok_or_else(gone)?..];
        // A table of one column is often laid out sideways.
        if layout.is_flat && lines.len() == 1 {
            lines = lines.remove(0).into_iter().map(|cell| vec![cell]).collect();
        }
        let width = lines.iter().map(Vec::len).max().unwrap_or(0);
        if lines.len() > rows.len() || width > columns.len() {
            let message = format!(
                "the paste is {} by {width} cells, and there is room for only {} by {}",
                lines.len(),
                rows.len(),
                columns.len()
            );
            return Err(Mistake::new(message)
                .advise("add rows first, or paste whole rows with their names"));
        }
        for (row, line) in rows.iter().zip(&lines) {
            for (column, cell) in columns.iter().zip(line) {
                self.put_cell(rules, &layout.cell(row, column), cell)
                    .map_err(in_row(row))?;
            }
        }
        Ok(())
    }

    fn replace_rows(&self, rules: &mut Tree, layout: &Layout, lines: &[Line]) -> Done {
        let first = &lines[0];
        let names_a_column = layout.kind != Kind::Table
            && first[1..]
                .iter()
                .any(|cell| layout.column_index(cell).is_some());
        let has_headings = names_a_column || CORNER_HEADINGS.contains(&key_of(&first[0]).as_str());
        let (columns, lines) = if has_headings {
            (self.columns_of(layout, &first[1..])?, &lines[1..])
        } else {
            (layout.columns.clone(), lines)
        };
        if lines.is_empty() {
            return Err(Mistake::new("the paste has headings, but no rows"));
        }
        if let Some(line) = lines.iter().find(|line| {
            line.iter()
                .skip(columns.len() + 1)
                .any(|cell| !cell.is_empty())
        }) {
            let message = format!(
                "the row `{}` has more cells than there are columns",
                excerpt(&line[0])
            );
            return Err(Mistake::new(message).advise("start the paste with a line of headings"));
        }
        let old = rules.at(&layout.path).cloned().ok_or_else(gone)?;
        let mut grid = if layout.kind == Kind::Table {
            table(layout, &columns, lines)?
        } else {
            // A row that was there keeps whatever the paste has no column for.
            let mut grid = Tree::empty();
            for line in lines {
                check_new_name(&grid, layout.kind, &line[0])?;
                grid.put(
                    &line[0],
                    old.get(&line[0]).cloned().unwrap_or_else(Tree::empty),
                );
            }
            grid
        };
        if let Some(about @ Tree::Single(Single::Text(_))) = old.get("about") {
            grid.put("about", about.clone());
        }
        *rules.at_mut(&layout.path).ok_or_else(gone)? = grid;
        if layout.kind != Kind::Table {
            for line in lines {
                for (column, cell) in columns.iter().zip(&line[1..]) {
                    self.put_cell(rules, &layout.cell(&line[0], column), cell)
                        .map_err(in_row(&line[0]))?;
                }
            }
        }
        Ok(())
    }

    /// A heading may be a column's name or its label, or else the name of a new attribute.
    fn columns_of(&self, layout: &Layout, headings: &[String]) -> Result<Vec<String>, Mistake> {
        let count = headings
            .iter()
            .rposition(|heading| !heading.is_empty())
            .map_or(0, |last| last + 1);
        let column = |heading: &String| {
            let name = key_of(heading).replace(' ', "_");
            match layout.column_index(heading).or(layout.column_index(&name)) {
                Some(index) => Ok(layout.columns[index].clone()),
                None if layout.kind == Kind::Table => Ok(heading.clone()),
                None => self.check_attribute(layout, &name).map(|()| name),
            }
        };
        headings[..count].iter().map(column).collect()
    }

    fn put_cell(&self, rules: &mut Tree, path: &[String], cell: &str) -> Done {
        let is_named_units = matches!(rules.at(path), Some(Tree::Named(_)));
        if is_named_units && cell.is_empty() {
            return Ok(());
        }
        let typed = match key_of(cell).as_str() {
            "yes" => "true",
            "no" => "false",
            _ => cell,
        };
        self.put_typed(rules, path, typed)
    }
}

fn in_row(row: &str) -> impl Fn(Mistake) -> Mistake {
    move |mistake| Mistake {
        message: format!("in the row `{}`, {}", excerpt(row), mistake.message),
        ..mistake
    }
}

fn table(layout: &Layout, columns: &[String], lines: &[Line]) -> Result<Tree, Mistake> {
    if layout.is_flat && columns.len() != 1 {
        return Err(Mistake::new("this table has one value in each row"));
    }
    let row = |line: &Line| {
        let mut cells = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let cell = line.get(index + 1).filter(|cell| !cell.is_empty());
            let cell = cell.ok_or_else(|| Mistake::new("a value is missing"))?;
            cells.push((column.clone(), Tree::Single(Single::parse(cell)?)));
        }
        if layout.is_flat {
            Ok(cells.remove(0).1)
        } else {
            keyed(cells)
        }
    };
    let rows = lines
        .iter()
        .map(|line| Ok((line[0].clone(), row(line).map_err(in_row(&line[0]))?)));
    keyed(rows.collect::<Result<_, Mistake>>()?)
}

/// A table by rolls if the first name is a roll, and else by words.
fn keyed(rows: Vec<(String, Tree)>) -> Result<Tree, Mistake> {
    if rows
        .first()
        .is_none_or(|(name, _)| stretches(name).is_none())
    {
        let mut table = Tree::empty();
        for (name, row) in rows {
            check_new_name(&table, Kind::Table, &name)?;
            table.put(&name, row);
        }
        return Ok(table);
    }
    let mut by_roll = Vec::new();
    for (name, row) in rows {
        let rolls = stretch_of(&name).ok_or_else(|| {
            Mistake::new(format!(
                "`{}` is not a roll, or a run of rolls",
                excerpt(&name)
            ))
            .advise("a spreadsheet may have turned 3-4 into a date: write 3..4 there")
        })?;
        by_roll.push((rolls, row));
    }
    by_roll.sort_by_key(|(rolls, _)| *rolls);
    if let Some(pair) = by_roll
        .windows(2)
        .find(|pair| overlap(pair[0].0, pair[1].0))
    {
        let (one, other) = (spell(pair[0].0), spell(pair[1].0));
        return Err(Mistake::new(format!(
            "the rows `{one}` and `{other}` overlap"
        )));
    }
    Ok(Tree::Rolls(by_roll))
}

/// There is at least one line, and none is blank.
fn lines_of(text: &str) -> Result<Vec<Line>, Mistake> {
    let too_large = |limit: usize, what: &str| {
        let limit = grouped(limit as i64);
        Mistake::new(format!(
            "the paste is too large for a grid, which takes up to {limit} {what}"
        ))
        .advise("copy only the cells that the rule needs, or write them in the rule text")
    };
    if text.len() > MOST_BYTES {
        return Err(too_large(MOST_BYTES / 1000, "kB"));
    }
    let delimiter = [b'\t', b';']
        .into_iter()
        .find(|&mark| text.as_bytes().contains(&mark));
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .delimiter(delimiter.unwrap_or(b','))
        .from_reader(text.as_bytes());
    let mut lines: Vec<Line> = Vec::new();
    for record in reader.into_records() {
        let record = record.map_err(|_| Mistake::new("the paste cannot be read as rows"))?;
        if record.iter().any(|cell| !cell.is_empty()) {
            lines.push(record.iter().map(str::to_owned).collect());
        }
    }
    if lines.is_empty() {
        Err(Mistake::new("there is nothing to paste"))
    } else if lines.len() > MOST_ROWS + 1 {
        Err(too_large(MOST_ROWS, "rows"))
    } else if lines.iter().map(Vec::len).sum::<usize>() > MOST_CELLS {
        Err(too_large(MOST_CELLS, "cells"))
    } else {
        Ok(lines)
    }
}
