//! Makes the form of a layer: a field for each setting, and a grid for each table, army and deck.

mod controls;
pub mod grid;
pub mod model;
mod player;
pub mod questions;

use super::tree::{Single, Tree};
use super::view::{Layer, View, child, path, usual_turns, zones_by_side};
use crate::scenario::{UNTIL_IT_ENDS, key_of};
use controls::Controls;
use grid::{Kind, Layout};
use model::{Column, Control, Field, Form, Grid, Question, Row, Value};

/// More would stall the page. What does not fit is left to the rule text.
pub const MOST_CELLS: usize = 10_000;
const MOST_FIELDS: usize = 200;
const MOST_GRIDS: usize = 200;
const TURNS_ON_SLIDER: i64 = 50;
const TURN_LIMITS: [i64; 12] = [4, 6, 8, 10, 12, 15, 20, 24, 30, 40, 50, 100];

pub fn form(view: &View) -> Form {
    let mut maker = Maker::new(view);
    let is_plain = view.layer == Layer::Plain;
    let (parameters, state) = (maker.parameters(), maker.state());
    maker.all_grids();
    let mut notes = Vec::new();
    if view.lacks_army() {
        notes.push("Each side has its own army. Choose a side to change it.".to_owned());
    }
    if maker.is_cut_short {
        notes
            .push("This rule is too large for the forms. The rest is in the rule text.".to_owned());
    }
    let questions = view
        .rules
        .section("measures")
        .into_iter()
        .map(|(name, measure)| Question {
            label: measure.text("label").unwrap_or_else(|| heading(&name)),
            removable: view.beneath.at(&path(&["measures", &name])).is_none(),
            name,
        });
    Form {
        layer: view.layer.clone(),
        title: is_plain.then(|| text_field("title", "Title", view.file.stated_title())),
        about: text_field("about", "Note", view.own.text("about")),
        turns: maker.turns(),
        parameters,
        state,
        player: player::fields(view),
        notes,
        questions: questions.take(MOST_FIELDS).collect(),
        offers: questions::offers(view),
        grids: maker.grids,
        zones: zones_by_side(&view.file),
    }
}

/// Only this part of the form.
pub fn parameters(view: &View) -> Vec<Field> {
    Maker::new(view).parameters()
}

/// "Base points" for `base_points`.
pub fn heading(name: &str) -> String {
    let spaced = name.replace('_', " ");
    let mut letters = spaced.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

fn text_field(key: &str, label: &str, text: Option<String>) -> Field {
    Field {
        value: Value {
            path: path(&[key]),
            value: text.unwrap_or_default(),
            control: Control::Text,
            overridden: false,
        },
        label: label.to_owned(),
        about: None,
    }
}

struct Maker<'a> {
    view: &'a View,
    controls: Controls<'a>,
    grids: Vec<Grid>,
    cells_left: usize,
    is_cut_short: bool,
}

impl<'a> Maker<'a> {
    fn new(view: &'a View) -> Self {
        Self {
            view,
            controls: Controls::new(view),
            grids: Vec::new(),
            cells_left: MOST_CELLS,
            is_cut_short: false,
        }
    }

    fn value(&self, path: Vec<String>, value: Option<&Single>, control: Control) -> Value {
        Value {
            overridden: self.view.overrides(&path),
            value: value.map(Single::typed).unwrap_or_default(),
            path,
            control,
        }
    }

    fn field(&self, path: Vec<String>, value: &Single, control: Control, label: String) -> Field {
        Field {
            value: self.value(path, Some(value), control),
            label,
            about: None,
        }
    }

    fn turns(&self) -> Field {
        let (can_end, usual) = usual_turns(&self.view.file);
        let turns = self
            .view
            .rules
            .get("turns")
            .and_then(Tree::single)
            .unwrap_or(&usual);
        let (control, label) = match turns {
            &Single::Number(now) if !can_end => (
                Control::Slider {
                    min: 1,
                    max: now.max(TURNS_ON_SLIDER),
                    step: 1,
                },
                "Turns in a game",
            ),
            _ => {
                let limits = TURN_LIMITS
                    .into_iter()
                    .chain(turns.typed().parse().ok())
                    .collect::<std::collections::BTreeSet<_>>();
                let words = [UNTIL_IT_ENDS.to_owned()]
                    .into_iter()
                    .chain(limits.iter().map(i64::to_string));
                (
                    Control::Choice {
                        words: words.collect(),
                    },
                    "Most turns in a game",
                )
            }
        };
        self.field(path(&["turns"]), turns, control, label.to_owned())
    }

    /// The rows of a section, in the layer and in its battle, each with its path.
    fn with_the_battle(&self, section: &str) -> Vec<(Vec<String>, String, &'a Tree)> {
        let mut all = Vec::new();
        for owner in self.view.owners() {
            let path = child(&owner, section);
            let rows = self
                .view
                .rules
                .at(&path)
                .map(Tree::rows)
                .unwrap_or_default();
            let shared = if owner.is_empty() { "" } else { " (shared)" };
            all.extend(
                rows.into_iter()
                    .map(|(name, row)| (child(&path, &name), name + shared, row)),
            );
        }
        all
    }

    fn parameters(&mut self) -> Vec<Field> {
        let parameters = self.view.rules.section("parameters");
        self.is_cut_short |= parameters.len() > MOST_FIELDS;
        let field = |(name, parameter): &(String, &Tree)| {
            let value = parameter.get("value")?.single()?;
            let path = path(&["parameters", name, "value"]);
            let control = self.controls.for_parameter(name, &path, value);
            let label = self
                .view
                .file
                .parameter_label(name)
                .unwrap_or_else(|| heading(name));
            Some(Field {
                about: parameter.text("about"),
                ..self.field(path, value, control, label)
            })
        };
        parameters
            .iter()
            .take(MOST_FIELDS)
            .filter_map(field)
            .collect()
    }

    fn state(&mut self) -> Vec<Field> {
        let mut starts = Vec::new();
        for (path, name, variable) in self.with_the_battle("state") {
            let label = heading(&name);
            for (cell, start) in variable.rows() {
                starts.push((child(&path, &cell), format!("{label}: {cell}"), start));
            }
            starts.push((path, label, variable));
        }
        self.is_cut_short |= starts.len() > MOST_FIELDS;
        let fields = starts
            .into_iter()
            .take(MOST_FIELDS)
            .filter_map(|(path, label, start)| {
                let control = self.controls.for_path(&path, start.single()?);
                Some(self.field(path, start.single()?, control, label))
            });
        fields.collect()
    }

    fn all_grids(&mut self) {
        let view = self.view;
        for (name, _) in view.rules.section("tables") {
            let about = view.file.table_note(&name);
            self.table(path(&["tables", &name]), heading(&name), about);
        }
        if !view.lacks_army() {
            self.grid(&path(&["zones"]), "Army".to_owned(), None, Vec::new());
            for (name, zone) in view.rules.section("zones") {
                let title = format!("Units: {name}");
                self.grid(
                    &path(&["zones", &name, "units"]),
                    title,
                    zone.text("about"),
                    Vec::new(),
                );
            }
        }
        for (path, name, deck) in self.with_the_battle("decks") {
            let hand = deck.get("hand").and_then(Tree::single).map(|hand| {
                // It may be the name of a parameter.
                let control = if matches!(hand, Single::Number(_)) {
                    Control::Number
                } else {
                    Control::Text
                };
                self.field(
                    child(&path, "hand"),
                    hand,
                    control,
                    "Cards in a hand".to_owned(),
                )
            });
            let title = format!("Deck: {}", name.replace('_', " "));
            let fields = hand.into_iter().collect();
            self.grid(&child(&path, "cards"), title, deck.text("about"), fields);
        }
    }

    /// Inner tables that are not all alike get a grid each.
    fn table(&mut self, path: Vec<String>, title: String, about: Option<String>) {
        let Ok(layout) = Layout::new(&self.view.rules, &path) else {
            return;
        };
        let is_inner = |row: &&String| {
            let row = self.view.rules.at(&child(&path, row));
            layout.is_flat && row.is_some_and(|row| row.single().is_none())
        };
        let inner: Vec<_> = layout.rows.iter().filter(is_inner).collect();
        if inner.len() < layout.rows.len() {
            self.grid(&path, title.clone(), about.clone(), Vec::new());
        }
        for row in inner {
            if self.grids.len() <= MOST_GRIDS {
                self.table(child(&path, row), format!("{title}: {row}"), about.clone());
            }
        }
    }

    fn grid(&mut self, path: &[String], title: String, about: Option<String>, fields: Vec<Field>) {
        let view = self.view;
        let Ok(layout) = Layout::new(&view.rules, path) else {
            return;
        };
        let size = layout
            .rows
            .len()
            .saturating_mul(layout.columns.len().max(1));
        if size > self.cells_left || self.grids.len() >= MOST_GRIDS {
            self.is_cut_short = true;
            return;
        }
        self.cells_left -= size;

        let kind = layout.kind;
        let has_rolls = matches!(view.rules.at(path), Some(Tree::Rolls(_)));
        let is_beneath = |path: &[String]| view.beneath.at(path).is_some();
        let controls = self.column_controls(&layout);
        let rows = layout.rows.iter().map(|row| Row {
            name: row.clone(),
            fixed: matches!(kind, Kind::Zones | Kind::Table)
                && !has_rolls
                && is_beneath(&child(path, row)),
            cells: (layout.columns.iter().zip(&controls))
                .map(|(column, control)| self.cell(&layout, row, column, control))
                .collect(),
        });
        let columns = layout.columns.iter().map(|column| Column {
            name: column.clone(),
            label: heading(column),
            fixed: layout.is_fixed(column)
                || layout
                    .rows
                    .iter()
                    .any(|row| is_beneath(&layout.cell(row, column))),
        });
        let row_heading = match kind {
            Kind::Table if has_rolls => "roll",
            Kind::Table => "word",
            _ => kind.noun(),
        };
        self.grids.push(Grid {
            path: path.to_vec(),
            kind,
            title,
            about,
            row_heading: heading(row_heading),
            columns: columns.collect(),
            rows: rows.collect(),
            fields,
            can_add_row: kind != Kind::Zones || view.variant == 0,
            can_add_column: !layout.is_flat,
            overridden: view.own.at(path).is_some() && is_beneath(path),
        });
    }

    /// The columns of a table hold one kind of value between them, so they share their words.
    fn column_controls(&self, layout: &Layout) -> Vec<Control> {
        let control = |columns: &[String]| {
            let cells = layout
                .rows
                .iter()
                .flat_map(|row| columns.iter().map(move |column| layout.cell(row, column)));
            let values: Vec<_> = cells
                .filter_map(|cell| self.view.rules.at(&cell)?.single())
                .collect();
            self.controls.for_values(&values)
        };
        if layout.kind == Kind::Table {
            return vec![control(&layout.columns); layout.columns.len()];
        }
        let columns =
            layout
                .columns
                .iter()
                .map(|column| match control(std::slice::from_ref(column)) {
                    // A count may be the name of a parameter.
                    Control::Choice { .. } if layout.is_fixed(column) => Control::Text,
                    control => control,
                });
        columns.collect()
    }

    fn cell(&self, layout: &Layout, row: &str, column: &str, control: &Control) -> Option<Value> {
        let path = layout.cell(row, column);
        let is_count = layout.kind == Kind::Cards && key_of(column) == "count";
        let value = match self.view.rules.at(&path) {
            Some(tree) => Some(tree.single()?),
            None => is_count.then_some(&Single::Number(1)),
        };
        Some(self.value(path, value, control.clone()))
    }
}
