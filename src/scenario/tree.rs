//! A scenario as a tree in which every value knows where it was written. Copies share their
//! branches.

use super::rolls::{ENDLESS, Stretch};
use super::{Name, RuleText, Span};
use indexmap::IndexMap;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Node {
    pub value: Value,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Value {
    Number(i64),
    /// A fraction, a date or a number past 64 bits. Its span holds the digits.
    Figure,
    YesNo(bool),
    Text(RuleText),
    List(Arc<[Node]>),
    Table(Keyed),

    // The rest are made when a layer is read.
    Word(Name),
    Rolls(Arc<Rolls>),
    /// A state variable with one value for all cells but those named. Also a list of units, in
    /// which all but those named are removed.
    Filled(Arc<Node>, Keyed),
    /// `false` in place of a unit, a card or a step's text.
    Removed,
}

impl Node {
    pub fn new(value: Value, span: &Span) -> Self {
        Self {
            value,
            span: span.clone(),
        }
    }

    pub fn empty_table(span: &Span) -> Self {
        Self::new(Value::Table(Keyed::default()), span)
    }

    /// A table that holds only this, under this name.
    pub fn under(self, name: Name) -> Self {
        let span = self.span.clone();
        Self {
            value: Value::Table([(name, self)].into_iter().collect()),
            span,
        }
    }

    pub fn under_key(self, key: &str) -> Self {
        let name = Name::new(key, self.span.clone());
        self.under(name)
    }

    pub fn table(&self) -> Option<&Keyed> {
        match &self.value {
            Value::Table(table) | Value::Filled(_, table) => Some(table),
            _ => None,
        }
    }

    pub fn table_mut(&mut self) -> Option<&mut Keyed> {
        match &mut self.value {
            Value::Table(table) | Value::Filled(_, table) => Some(table),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.table()?.get(key)
    }

    pub fn entry(&self, key: &str) -> Option<&(Name, Node)> {
        self.table()?.entry(key)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.table_mut()?.get_mut(key)
    }

    /// No entries, unless this is a table.
    pub fn entries(&self) -> impl Iterator<Item = &(Name, Node)> {
        self.table().into_iter().flat_map(Keyed::iter)
    }

    /// The entries of the table under `key`.
    pub fn section<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a (Name, Node)> + use<'a> {
        self.get(key).into_iter().flat_map(Node::entries)
    }

    pub fn text(&self) -> Option<&RuleText> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn text_at(&self, key: &str) -> Option<String> {
        Some(self.get(key)?.text()?.text.trim().to_owned())
    }

    /// An empty name, unless this is text.
    pub fn text_as_name(&self) -> Name {
        Name::new(self.text().map_or("", |text| &text.text), self.span.clone())
    }

    pub fn word(&self) -> Option<&Name> {
        match &self.value {
            Value::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<i64> {
        match self.value {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_removed(&self) -> bool {
        matches!(self.value, Value::Removed)
    }
}

/// The same content, wherever it was written.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Number(a), Value::Number(b)) => a == b,
            (Value::Figure, Value::Figure) => self.span.text() == other.span.text(),
            (Value::YesNo(a), Value::YesNo(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a.text == b.text,
            (Value::List(a), Value::List(b)) => a == b,
            (Value::Table(a), Value::Table(b)) => a == b,
            (Value::Word(a), Value::Word(b)) => a.key == b.key,
            (Value::Rolls(a), Value::Rolls(b)) => a == b,
            (Value::Filled(fill, a), Value::Filled(other_fill, b)) => fill == other_fill && a == b,
            (Value::Removed, Value::Removed) => true,
            _ => false,
        }
    }
}

/// Named values in the order written, found by key.
#[derive(Debug, Clone, Default)]
pub struct Keyed(Arc<IndexMap<Arc<str>, (Name, Node)>>);

impl Keyed {
    pub fn iter(&self) -> impl Iterator<Item = &(Name, Node)> {
        self.0.values()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.0.get_index_of(key)
    }

    fn entry(&self, key: &str) -> Option<&(Name, Node)> {
        self.0.get(key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.0.get(key).map(|(_, node)| node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let position = self.position(key)?;
        Some(&mut Arc::make_mut(&mut self.0)[position].1)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Name, &mut Node)> {
        let entries = Arc::make_mut(&mut self.0).values_mut();
        entries.map(|(name, node)| (&*name, node))
    }

    pub fn nodes_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        self.iter_mut().map(|(_, node)| node)
    }

    /// A name that is already here keeps its place and its spelling.
    pub fn set(&mut self, name: &Name, node: Node) {
        match self.get_mut(&name.key) {
            Some(old) => *old = node,
            None => drop(Arc::make_mut(&mut self.0).insert(name.key.clone(), (name.clone(), node))),
        }
    }

    pub fn remove(&mut self, key: &str) {
        Arc::make_mut(&mut self.0).shift_remove(key);
    }
}

impl PartialEq for Keyed {
    fn eq(&self, other: &Self) -> bool {
        self.iter()
            .map(|(name, node)| (&name.key, node))
            .eq(other.iter().map(|(name, node)| (&name.key, node)))
    }
}

impl FromIterator<(Name, Node)> for Keyed {
    fn from_iter<I: IntoIterator<Item = (Name, Node)>>(entries: I) -> Self {
        Self(Arc::new(
            entries
                .into_iter()
                .map(|entry| (entry.0.key.clone(), entry))
                .collect(),
        ))
    }
}

/// The rows of a table that is read with a roll.
#[derive(Debug, Clone, Default)]
pub struct Rolls {
    /// By lowest roll. No two overlap.
    pub rows: BTreeMap<i64, Row>,
    pub about: Option<Node>,
    /// What every roll that has no row reads.
    pub otherwise: Option<Row>,
    /// A list replaces the table beneath it.
    pub is_list: bool,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub key: Name,
    pub high: i64,
    pub entry: Node,
}

impl Row {
    /// It has no rolls of its own.
    pub fn otherwise(key: &Name, entry: Node) -> Self {
        Self {
            key: key.clone(),
            high: 0,
            entry,
        }
    }
}

impl Rolls {
    /// The rows that hold any of these rolls, from the highest down.
    pub fn touching(&self, (low, high): Stretch) -> impl Iterator<Item = (i64, &Row)> {
        self.rows
            .range(..=high)
            .rev()
            .take_while(move |(_, row)| row.high >= low)
            .map(|(&low, row)| (low, row))
    }

    /// The parts of a stretch that have no row.
    pub fn gaps(&self, (low, high): Stretch) -> Vec<Stretch> {
        let mut gaps = Vec::new();
        let mut top = high;
        for (row_low, row) in self.touching((low, high)) {
            if row.high < top {
                gaps.push((row.high + 1, top));
            }
            top = row_low - 1;
        }
        gaps.extend((low <= top).then_some((low, top)));
        gaps
    }

    /// With this row for every roll that has none.
    pub fn filled_with(&self, otherwise: &Row) -> Self {
        let mut filled = Self {
            otherwise: None,
            ..self.clone()
        };
        for (low, high) in self.gaps((-ENDLESS, ENDLESS)) {
            filled.rows.insert(
                low,
                Row {
                    high,
                    ..otherwise.clone()
                },
            );
        }
        filled
    }

    /// Splits the row that holds both this roll and the one below.
    pub fn split_at(&mut self, roll: i64) {
        if let Some((_, row)) = self
            .rows
            .range_mut(..roll)
            .next_back()
            .filter(|(_, row)| row.high >= roll)
        {
            let upper = row.clone();
            row.high = roll - 1;
            self.rows.insert(roll, upper);
        }
    }
}

impl PartialEq for Rolls {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows && self.otherwise == other.otherwise
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.high == other.high && self.entry == other.entry
    }
}
