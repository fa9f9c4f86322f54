//! What the small forms of compare, sweep, tune and luck choose from.

use super::forms::grid::Kind;
use super::forms::model::{Control, Field};
use super::forms::{form, heading, parameters};
use super::source::Source;
use super::view::View;
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::{Better, Mistakes, ScenarioFile, key_of, write};
use indexmap::IndexMap;
use serde::Serialize;

/// More would be no help in a menu.
const MOST_VARIABLES: usize = 200;
const MOST_LAYERS: usize = 32;

#[derive(Debug, Serialize)]
pub struct Choices {
    pub title: String,
    pub variants: Vec<Named>,
    pub sides: Vec<Named>,
    pub measures: Vec<MeasureInfo>,
    pub variables: Vec<Variable>,
}

#[derive(Debug, Serialize)]
pub struct Named {
    pub name: String,
    pub label: String,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MeasureInfo {
    pub name: String,
    pub label: String,
    pub better: Option<&'static str>,
    pub kind: &'static str,
    pub per: &'static str,
    pub built_in: bool,
}

#[derive(Debug, Serialize)]
pub struct Variable {
    pub path: String,
    pub label: String,
    pub values: String,
    pub suggested: bool,
}

pub fn choices(source: &Source) -> Result<Choices, Mistakes> {
    let (file, programs) = source.to_command().compile()?;
    let mut measures = IndexMap::new();
    let all = programs.iter().flat_map(|program| &program.measures);
    for measure in all.filter(|measure| measure.role != Role::Idle) {
        measures
            .entry(&measure.name)
            .or_insert_with(|| info(measure));
    }
    let mut measures: Vec<_> = measures.into_values().collect();
    measures.sort_by_key(|measure| measure.built_in);
    let variants = file
        .variants()
        .iter()
        .enumerate()
        .map(|(index, variant)| Named {
            name: variant.name.clone(),
            label: match &variant.label {
                Some(label) => label.clone(),
                None if index == 0 => "Baseline (the plain rule)".to_owned(),
                None => heading(&variant.name),
            },
        });
    let sides = file.sides().iter().map(|name| Named {
        name: name.clone(),
        label: name.clone(),
    });
    Ok(Choices {
        title: file.title().to_owned(),
        variants: variants.collect(),
        sides: sides.collect(),
        measures,
        variables: variables(&file),
    })
}

fn info(measure: &Measure) -> MeasureInfo {
    MeasureInfo {
        name: measure.name.clone(),
        label: measure.label.clone(),
        better: measure.better.map(|better| match better {
            Better::Higher => "higher",
            Better::Lower => "lower",
        }),
        kind: match measure.kind {
            MeasureKind::Chance => "chance",
            MeasureKind::Word => "word",
            MeasureKind::Share if measure.is_percentage => "percent",
            MeasureKind::Share => "ratio",
            MeasureKind::Number | MeasureKind::FirstTurn | MeasureKind::Result(_) => "number",
        },
        per: if measure.per == Per::Turn {
            "turn"
        } else {
            "game"
        },
        built_in: measure.is_built_in(),
    }
}

/// The parameters of every layer come first, then the other settings of the plain rule.
fn variables(file: &ScenarioFile) -> Vec<Variable> {
    let side = (!file.sides().is_empty()).then_some(0);
    let plain = form(&View::of(file, 0, side));
    let mut variables = IndexMap::new();
    let mut add = |variable: Option<Variable>| {
        if let Some(variable) = variable {
            variables.entry(key_of(&variable.path)).or_insert(variable);
        }
    };
    let sides = (0..file.sides().len()).map(|side| (0, Some(side)));
    let variants = (0..file.variants().len()).map(|variant| (variant, side));
    for (variant, side) in sides.chain(variants).take(MOST_LAYERS) {
        for field in parameters(&View::of(file, variant, side)) {
            add(parameter(file, &field));
        }
    }
    // A handicap is a change to one side alone.
    for (index, side) in file.sides().iter().enumerate().filter(|_| file.is_battle()) {
        for field in parameters(&View::of(file, 0, Some(index))) {
            add(parameter(file, &field).map(|all| Variable {
                path: format!("sides.{}.{}", write::path_key(side), all.path),
                label: format!("{} ({side} alone)", all.label),
                suggested: false,
                ..all
            }));
        }
    }

    let of_field = |field: &Field| {
        let values = values(&field.value.value, &field.value.control, 1)?;
        Some(variable(&field.value.path, field.label.clone(), values))
    };
    add(Some(variable(
        &plain.turns.value.path,
        plain.turns.label.clone(),
        "6..24:6".to_owned(),
    )));
    for field in &plain.player {
        add(of_field(field).map(|way| Variable {
            label: "How the player chooses".to_owned(),
            ..way
        }));
    }
    let shared = file
        .is_battle()
        .then(|| form(&View::of(file, 0, None)).grids);
    let shared = shared
        .iter()
        .flatten()
        .filter(|grid| grid.path[0] == "battle");
    for grid in plain.grids.iter().chain(shared) {
        for field in &grid.fields {
            add(of_field(field));
        }
        for row in &grid.rows {
            for (column, cell) in grid.columns.iter().zip(&row.cells) {
                let Some(cell) = cell else { continue };
                let label = match grid.columns.len() {
                    1 if grid.kind == Kind::Table => format!("{}: {}", grid.title, row.name),
                    _ => format!("{}: {}, {}", grid.title, row.name, column.name),
                };
                let values = values(
                    &cell.value,
                    &cell.control,
                    if column.fixed && grid.kind != Kind::Table {
                        0
                    } else {
                        i64::MIN
                    },
                );
                add(values.map(|values| variable(&cell.path, label, values)));
            }
        }
    }
    variables.into_values().take(MOST_VARIABLES).collect()
}

fn parameter(file: &ScenarioFile, field: &Field) -> Option<Variable> {
    let name = &field.value.path[1..2];
    let stated = file.all_layers().find_map(|layer| {
        layer
            .get("parameters")?
            .get(&key_of(&name[0]))?
            .text_at("range")
    });
    let least = if field.value.value.starts_with('-') {
        i64::MIN
    } else {
        0
    };
    let suggested = stated.is_some();
    let values = stated.or_else(|| values(&field.value.value, &field.value.control, least))?;
    Some(Variable {
        suggested,
        ..variable(name, field.label.clone(), values)
    })
}

fn variable(path: &[String], label: String, values: String) -> Variable {
    let keys: Vec<_> = path.iter().map(|key| write::path_key(key)).collect();
    Variable {
        path: keys.join("."),
        label,
        values,
        suggested: false,
    }
}

/// For a number, two steps either way, but nothing below `least`.
fn values(now: &str, control: &Control, least: i64) -> Option<String> {
    match control {
        Control::Switch => Some("false, true".to_owned()),
        Control::Choice { words } => (words.len() > 1).then(|| words.join(", ")),
        Control::Goal { .. } => None,
        Control::Slider { .. } | Control::Number | Control::Text => {
            let now: i64 = now.parse().ok()?;
            Some(format!("{}..{}", (now - 2).max(least), now + 2))
        }
    }
}
