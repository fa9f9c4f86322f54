//! What a form is made of. `web/src/protocol/forms.ts` describes each field.

use super::grid::Kind;
use crate::workbench::view::Layer;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Form {
    pub layer: Layer,
    pub title: Option<Field>,
    pub about: Field,
    pub turns: Field,
    pub parameters: Vec<Field>,
    pub state: Vec<Field>,
    pub player: Vec<Field>,
    pub grids: Vec<Grid>,
    pub zones: Vec<Vec<String>>,
    pub notes: Vec<String>,
    pub questions: Vec<Question>,
    pub offers: Vec<Offer>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Control {
    Slider {
        min: i64,
        max: i64,
        step: i64,
    },
    Number,
    Switch,
    Choice {
        words: Vec<String>,
    },
    Text,
    Goal {
        measures: Vec<String>,
        unstated: Option<&'static str>,
    },
}

#[derive(Debug, Serialize)]
pub struct Value {
    pub path: Vec<String>,
    pub value: String,
    pub control: Control,
    pub overridden: bool,
}

#[derive(Debug, Serialize)]
pub struct Field {
    #[serde(flatten)]
    pub value: Value,
    pub label: String,
    pub about: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Grid {
    pub path: Vec<String>,
    pub kind: Kind,
    pub title: String,
    pub about: Option<String>,
    pub row_heading: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub fields: Vec<Field>,
    pub can_add_row: bool,
    pub can_add_column: bool,
    pub overridden: bool,
}

#[derive(Debug, Serialize)]
pub struct Column {
    pub name: String,
    pub label: String,
    pub fixed: bool,
}

#[derive(Debug, Serialize)]
pub struct Row {
    pub name: String,
    pub fixed: bool,
    pub cells: Vec<Option<Value>>,
}

#[derive(Debug, Serialize)]
pub struct Question {
    pub name: String,
    pub label: String,
    pub removable: bool,
}

#[derive(Debug, Serialize)]
pub struct Offer {
    pub id: String,
    pub label: String,
}
