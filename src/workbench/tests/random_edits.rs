//! Any run of form edits leaves a file that reads back as those edits, with its comments intact.

use super::ODD;
use crate::scenario::{key_of, library, tidy};
use crate::workbench::document::{beyond_forms, comments};
use crate::workbench::edit::{Corner, Edit, edit};
use crate::workbench::forms::form;
use crate::workbench::forms::grid::Kind;
use crate::workbench::forms::model::{Control, Form, Grid, Value};
use crate::workbench::tree::Tree;
use crate::workbench::view::{Layer, View, child, read};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::{BTreeMap, HashSet};

const RUNS: u64 = 2;
const EDITS_IN_A_RUN: usize = 25;

struct Chooser {
    dice: Xoshiro256PlusPlus,
    names_made: usize,
}

impl Chooser {
    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.dice.random_range(0..items.len().max(1)))
    }

    /// Half of the time, the plain rule or one of its sides.
    fn view(&mut self, text: &str) -> View {
        let file = read(text).unwrap();
        let variants = if self.dice.random_bool(0.5) {
            1
        } else {
            file.variants().len()
        };
        let side = self
            .dice
            .random_range(0..=file.sides().len())
            .checked_sub(1);
        View::of(&file, self.dice.random_range(0..variants), side)
    }

    fn name(&mut self) -> String {
        self.names_made += 1;
        let start = self.pick(&["new", "Nouvelle é ", "a.b ", "#"]).unwrap();
        format!("{start}{}", self.names_made)
    }

    fn attribute(&mut self) -> String {
        self.names_made += 1;
        format!("trait{}", self.names_made)
    }

    fn rolls(&mut self) -> String {
        let low = self.dice.random_range(0..8);
        match self.dice.random_range(0..4) {
            0 => format!("{low}-{}", low + 2),
            1 => format!("{low} or more"),
            _ => low.to_string(),
        }
    }

    fn value(&mut self, control: &Control) -> String {
        match control {
            Control::Slider { min, max, .. } => self.dice.random_range(*min..=*max).to_string(),
            Control::Number | Control::Text => self.dice.random_range(1..9).to_string(),
            Control::Switch => self.dice.random_bool(0.5).to_string(),
            Control::Choice { words } => self.pick(words).unwrap().clone(),
            Control::Goal { measures, .. } => format!("lowest {}", self.pick(measures).unwrap()),
        }
    }

    /// Something that the form offers. `None` if it has nothing of the kind that came up.
    fn edit(&mut self, view: &View, earlier: &str) -> Option<Edit> {
        let form = form(view);
        let values = values(&form);
        let variants = &view.file.variants()[1..];
        Some(match self.dice.random_range(0..20) {
            0..=4 => {
                let value = self.pick(&values)?;
                Edit::Set {
                    path: value.path.clone(),
                    value: self.value(&value.control),
                }
            }
            5 | 6 => {
                let grids = form
                    .grids
                    .iter()
                    .filter(|grid| grid.overridden)
                    .map(|grid| &grid.path);
                let values = values
                    .iter()
                    .filter(|value| value.overridden)
                    .map(|value| &value.path);
                Edit::Reset {
                    path: self
                        .pick(&grids.chain(values).collect::<Vec<_>>())?
                        .to_vec(),
                }
            }
            7 => Edit::AddVariant {
                name: self.name(),
                from: self.pick(variants).map(|from| from.name.clone()),
            },
            8 if self.dice.random_bool(0.5) => Edit::RemoveVariant {
                variant: self.pick(variants)?.name.clone(),
            },
            8 => Edit::RenameVariant {
                variant: self.pick(variants)?.name.clone(),
                name: self.name(),
            },
            9 => Edit::KeepAsVariant {
                name: self.name(),
                earlier: earlier.to_owned(),
            },
            10 => Edit::AddQuestion {
                id: self.pick(&form.offers)?.id.clone(),
            },
            _ => {
                let grid = self.pick(&form.grids)?;
                self.grid_edit(grid)?
            }
        })
    }

    fn grid_edit(&mut self, shown: &Grid) -> Option<Edit> {
        let grid = shown.path.clone();
        let row = self.pick(&shown.rows)?;
        let column = self.pick(&shown.columns)?;
        let row_name = if shown.row_heading == "Roll" {
            self.rolls()
        } else {
            self.name()
        };
        let has_rolls_across = crate::scenario::rolls::stretches(&column.name).is_some();
        let column_name = if has_rolls_across {
            self.rolls()
        } else {
            self.attribute()
        };
        let mut cells = || {
            let cells = row
                .cells
                .iter()
                .map(|cell| cell.as_ref().map(|cell| self.value(&cell.control)));
            cells
                .map(Option::unwrap_or_default)
                .collect::<Vec<_>>()
                .join("\t")
        };
        let lines: Vec<_> = shown
            .rows
            .iter()
            .rev()
            .map(|row| format!("{}\t{}", row.name, cells()))
            .collect();
        let block = cells();
        Some(match self.dice.random_range(0..9) {
            0 if shown.can_add_row => Edit::AddRow { grid, name: None },
            1 if shown.can_add_row => Edit::AddRow {
                grid,
                name: Some(row_name),
            },
            2 if !row.fixed => Edit::RemoveRow {
                grid,
                row: row.name.clone(),
            },
            3 if !row.fixed => Edit::RenameRow {
                grid,
                row: row.name.clone(),
                name: row_name,
            },
            4 if shown.can_add_column => Edit::AddColumn {
                grid,
                name: column_name,
            },
            5 if !column.fixed => Edit::RemoveColumn {
                grid,
                column: column.name.clone(),
            },
            6 if !column.fixed => Edit::RenameColumn {
                grid,
                column: column.name.clone(),
                name: column_name,
            },
            7 => Edit::Paste {
                grid,
                text: lines.join("\n"),
                at: None,
            },
            8 => {
                let at = Some(Corner {
                    row: row.name.clone(),
                    column: shown.columns[0].name.clone(),
                });
                Edit::Paste {
                    grid,
                    text: block,
                    at,
                }
            }
            _ => return None,
        })
    }
}

fn values(form: &Form) -> Vec<&Value> {
    let fields = form
        .parameters
        .iter()
        .chain(&form.state)
        .chain(&form.player)
        .chain([&form.turns]);
    let fields = fields.chain(form.grids.iter().flat_map(|grid| &grid.fields));
    let cells = form
        .grids
        .iter()
        .flat_map(|grid| &grid.rows)
        .flat_map(|row| row.cells.iter().flatten());
    fields.map(|field| &field.value).chain(cells).collect()
}

/// What the form shows at each path.
fn shown(view: &View) -> BTreeMap<Vec<String>, String> {
    let form = form(view);
    values(&form)
        .iter()
        .map(|value| (value.path.clone(), value.value.clone()))
        .collect()
}

fn sorted_comments(text: &str) -> Vec<String> {
    let tidied = tidy(text).text;
    let mut found: Vec<_> = comments(&tidied).into_iter().map(str::to_owned).collect();
    found.sort();
    found
}

/// Checks the new text against what the edit asked for, by a fresh reading of it.
fn check(edit: &Edit, before: &View, after: &View) {
    let (old, new) = (shown(before), shown(after));
    let has = |grid: &[String], row: &str| {
        let rows = after.rules.at(grid).map(Tree::rows).unwrap_or_default();
        rows.iter().any(|(name, _)| name == row)
    };
    let has_column = |grid: &[String], column: &str| {
        let rows = after.rules.at(grid).unwrap().rows();
        rows.iter().any(|(row, _)| has(&child(grid, row), column))
    };
    let is_word = |name: &str| crate::scenario::rolls::stretches(name).is_none();
    let has_variant = |name: &str| {
        after
            .file
            .variants()
            .iter()
            .any(|variant| variant.name == name)
    };
    let assert_same_outside = |path: &[String]| {
        let outside = |values: &BTreeMap<Vec<String>, String>| {
            let mut values = values.clone();
            values.retain(|other, _| !other.starts_with(path));
            values
        };
        assert_eq!(outside(&old), outside(&new));
    };
    match edit {
        Edit::Set { path, value } => {
            assert_eq!(
                after.rules.at(path).unwrap().single().unwrap().typed(),
                *value
            );
            assert_same_outside(path);
        }
        Edit::Reset { path } => assert_eq!(after.rules.at(path), before.beneath.at(path)),
        Edit::AddRow { grid, name } => {
            let count = |view: &View| view.rules.at(grid).unwrap().rows().len();
            assert!(
                name.as_ref()
                    .map_or(count(after) == count(before) + 1, |name| {
                        !is_word(name) && after.rules.at(&child(grid, name)).is_some()
                            || has(grid, name)
                    })
            );
            assert_same_outside(grid);
        }
        Edit::RemoveRow { grid, row } => {
            assert!(!has(grid, row) || !is_word(row) && after.layer != Layer::Plain);
            assert_same_outside(grid);
        }
        Edit::RenameRow { grid, row, name } => {
            let [old, new] = [(before, row), (after, name)]
                .map(|(view, row)| view.rules.at(&child(grid, row)).unwrap());
            assert_eq!(old.rows().len(), new.rows().len());
            assert!(!is_word(row) || !has(grid, row));
        }
        Edit::AddColumn { grid, name } | Edit::RenameColumn { grid, name, .. } => {
            assert!(!is_word(name) || has_column(grid, name));
        }
        Edit::RemoveColumn { grid, column } => {
            assert!(!is_word(column) || !has_column(grid, column));
            assert_same_outside(grid);
        }
        Edit::Paste { grid, text, at } => {
            let columns = crate::workbench::forms::grid::Layout::new(&before.rules, grid).unwrap();
            for line in text.lines() {
                let mut cells = line.split('\t');
                let row = at
                    .as_ref()
                    .map_or_else(|| cells.next().unwrap(), |corner| &corner.row);
                for (column, cell) in columns
                    .columns
                    .iter()
                    .zip(cells)
                    .filter(|(_, cell)| !cell.is_empty())
                {
                    let found = after.rules.at(&columns.cell(row, column)).unwrap();
                    assert_eq!(key_of(&found.single().unwrap().typed()), key_of(cell));
                }
            }
            if at.is_none() && columns.kind != Kind::Table && before.beneath.at(grid).is_none() {
                let rows = after.rules.at(grid).unwrap().rows();
                assert!(
                    rows.iter()
                        .map(|(name, _)| name)
                        .eq(columns.rows.iter().rev())
                );
            }
        }
        Edit::AddVariant { name, .. } | Edit::KeepAsVariant { name, .. } => {
            assert!(has_variant(name))
        }
        Edit::RenameVariant { variant, name } => {
            assert!(has_variant(name) && !has_variant(variant))
        }
        Edit::RemoveVariant { variant } => assert!(!has_variant(variant)),
        Edit::AddQuestion { id } => {
            assert!(has(&["measures".to_owned()], id));
            assert_eq!(old, new);
        }
        Edit::RemoveQuestion { name } => assert!(!has(&["measures".to_owned()], name)),
    }
}

/// The variant is the rule as it was changed, and the plain rule is as it was before.
fn check_kept(changed: &str, earlier: &str, text: &str, name: &str) {
    let [changed, earlier, now] = [changed, earlier, text].map(|text| read(text).unwrap());
    let variant = now
        .variants()
        .iter()
        .position(|variant| variant.name == name)
        .unwrap();
    for side in (0..now.sides().len()).map(Some).chain([None]) {
        let plain = View::of(&now, 0, side).rules;
        let (kept, earlier) = (
            View::of(&now, variant, side).rules,
            View::of(&earlier, 0, side).rules,
        );
        for section in ["parameters", "zones", "tables", "decks"] {
            let means = |one: Option<&Tree>, other: Option<&Tree>| {
                one.zip(other).is_none_or(|(one, other)| one.means(other))
            };
            assert!(means(plain.get(section), earlier.get(section)));
        }
        for (path, value) in shown(&View::of(&changed, 0, side)) {
            if let Some(found) = kept.at(&path).filter(|_| !value.is_empty()) {
                assert_eq!(found.single().unwrap().typed(), value, "{path:?}");
            }
        }
    }
}

#[test]
fn any_run_of_edits_reads_back_and_keeps_every_comment() {
    let folder = std::fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/house-rules"
    ));
    let mut rules: Vec<_> = folder
        .unwrap()
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    rules.sort();
    rules.extend(library::all().iter().map(|rule| rule.text.to_owned()));
    rules.extend([ODD; 4].map(str::to_owned));

    let (mut made, mut refused, mut kinds) = (0, 0, HashSet::new());
    for (seed, rule) in (0..).zip(rules.iter().cycle().take(rules.len() * RUNS as usize)) {
        let mut chooser = Chooser {
            dice: Xoshiro256PlusPlus::seed_from_u64(seed),
            names_made: 0,
        };
        let mut text = with_comments(rule);
        let (wanted_comments, mut earlier) = (sorted_comments(&text), text.clone());
        for _ in 0..EDITS_IN_A_RUN {
            let before = &chooser.view(&text);
            let Some(asked) = chooser.edit(before, &earlier) else {
                continue;
            };
            // Shown only if the test fails.
            println!("seed {seed}, {:?}: {asked:?}", before.layer);
            let (new_text, view) =
                match edit(&text, &before.layer, &asked).map(|done| (done.text, done.view)) {
                    Ok(edited) => edited,
                    Err(mistakes) => {
                        println!("refused: {}", mistakes[0].message);
                        assert!(
                            !matches!(asked, Edit::Set { .. } | Edit::AddVariant { .. }),
                            "{text}"
                        );
                        assert_ne!(mistakes[0], beyond_forms(), "{text}");
                        refused += 1;
                        continue;
                    }
                };
            let after = View::new(&read(&new_text).unwrap(), &view.layer).unwrap();
            check(&asked, before, &after);
            assert_eq!(sorted_comments(&new_text), wanted_comments, "{new_text}");
            if let Edit::KeepAsVariant { name, .. } = &asked {
                check_kept(&text, &earlier, &new_text, name);
                earlier = new_text.clone();
            } else if before.variant > 0
                && !matches!(asked, Edit::RenameRow { .. } | Edit::RenameColumn { .. })
            {
                // Only a new name reaches beyond the variant that is edited.
                let plain = |view: &View| View::of(&view.file, 0, before.side).rules;
                assert_eq!(plain(before), plain(&after));
            }
            text = new_text;
            made += 1;
            kinds.insert(std::mem::discriminant(&asked));
        }
    }
    assert!(
        made > 5 * refused,
        "{made} edits were made, and {refused} refused"
    );
    assert_eq!(kinds.len(), 14);
}

/// A numbered comment at the end of every line that is not inside a string.
fn with_comments(text: &str) -> String {
    let mut is_in_string = false;
    let lines = text.lines().enumerate().map(|(number, line)| {
        is_in_string ^= (line.matches("'''").count() + line.matches("\"\"\"").count()) % 2 == 1;
        if is_in_string || line.starts_with("```") {
            format!("{line}\n")
        } else {
            format!("{line} # line {number}\n")
        }
    });
    lines.collect()
}
