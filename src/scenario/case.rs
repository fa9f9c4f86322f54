//! One side under one variant, with every layer applied. Lists keep the file's order.

use super::{Name, RuleText, Span};

#[derive(Debug, Clone)]
pub struct Case {
    pub variant: String,
    pub side: Option<String>,
    pub turns: u32,
    pub parameters: Vec<Setting>,
    /// Never empty: a file with no zones has one, `army`.
    pub zones: Vec<Zone>,
    pub tables: Vec<Table>,
    pub state: Vec<StateVariable>,
    pub decks: Vec<Deck>,
    pub steps: Vec<Step>,
    pub measures: Vec<Question>,
    pub checks: Vec<Check>,
}

impl Case {
    /// "variant `pull` for `French`", for a message.
    pub fn label(&self) -> String {
        match &self.side {
            Some(side) => format!("variant `{}` for `{side}`", self.variant),
            None => format!("variant `{}`", self.variant),
        }
    }
}

#[derive(Debug, Clone)]
pub enum Constant {
    /// Within ±2,000,000,000. The tighter limit of steps applies where a step reads it.
    Number(i64),
    YesNo(bool),
    Word(Name),
}

/// A parameter, an attribute, or a cell of a state variable.
#[derive(Debug, Clone)]
pub struct Setting {
    pub name: Name,
    pub value: Constant,
    /// Where the value was written.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Zone {
    pub name: Name,
    pub units: Units,
    pub attributes: Vec<Setting>,
}

#[derive(Debug, Clone)]
pub enum Units {
    /// The zone can use any number of orders.
    Unstated,
    Counted(u32),
    Named(Vec<Unit>),
}

impl Units {
    pub fn count(&self) -> Option<u32> {
        match self {
            Self::Unstated => None,
            Self::Counted(count) => Some(*count),
            Self::Named(units) => Some(units.len() as u32),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Unit {
    pub name: Name,
    pub attributes: Vec<Setting>,
}

#[derive(Debug, Clone)]
pub struct Table {
    /// For a table inside a table, the key of its row.
    pub name: Name,
    /// Never empty.
    pub rows: Rows,
}

#[derive(Debug, Clone)]
pub enum Rows {
    /// Rising, with no gap or overlap. An open end (`"5+"`) is a row for its one stated roll, and a
    /// flag.
    Rolls {
        rows: Vec<RollRow>,
        open_below: bool,
        open_above: bool,
    },
    Words(Vec<(Name, Entry)>),
}

#[derive(Debug, Clone)]
pub struct RollRow {
    pub low: i64,
    pub high: i64,
    pub entry: Entry,
}

#[derive(Debug, Clone)]
pub enum Entry {
    Value(Constant),
    Table(Table),
}

#[derive(Debug, Clone)]
pub struct StateVariable {
    pub name: Name,
    /// The one value that fills every cell which `cells` doesn't name.
    pub fill: Option<(Constant, Span)>,
    /// Cells by name: a word, or a whole number as text.
    pub cells: Vec<Setting>,
}

#[derive(Debug, Clone)]
pub struct Deck {
    pub name: Name,
    pub hand: Option<u32>,
    pub cards: Vec<Card>,
}

#[derive(Debug, Clone)]
pub struct Card {
    pub name: Name,
    pub count: u32,
    /// The parameter that gave the count.
    pub count_from: Option<Name>,
    pub attributes: Vec<Setting>,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub name: Name,
    pub text: RuleText,
}

/// A measure as the file, or `--measure`, states it.
#[derive(Debug, Clone)]
pub struct Question {
    pub name: Name,
    pub value: RuleText,
    pub label: Option<String>,
    pub about: Option<String>,
    pub better: Option<Better>,
    /// With where it was written.
    pub show_as: Option<(ShowAs, Span)>,
    /// Only in the baseline, or the variant that states it.
    pub published: Option<Published>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Better {
    Higher,
    Lower,
}

/// How a share is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShowAs {
    Number,
    Percent,
}

/// A figure that someone printed.
#[derive(Debug, Clone, PartialEq)]
pub struct Published {
    pub written: String,
    /// 0.45 for "45%".
    pub value: f64,
    /// What its last digit is worth: 0.01 for "45%" and for 1.28.
    pub last_digit: f64,
}

impl Published {
    pub fn is_percentage(&self) -> bool {
        self.written.contains('%')
    }
}

#[derive(Debug, Clone)]
pub struct Check {
    pub sentence: Name,
    pub condition: RuleText,
}
