//! A rule's settings as plain data, with no trace of how they were written. A form shows such a
//! tree, and an edit changes one.

use crate::scenario::rolls::{Stretch, spell, stretches};
use crate::scenario::tree::{Node, Value};
use crate::scenario::{Mistake, key_of};
use indexmap::IndexMap;

#[derive(Debug, Clone)]
pub enum Tree {
    Single(Single),
    /// By key, each with its name as it is shown.
    Named(IndexMap<String, (String, Tree)>),
    /// Rising, with no overlap.
    Rolls(Vec<(Stretch, Tree)>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Single {
    Number(i64),
    YesNo(bool),
    Word(String),
    /// A note, a label or rule text.
    Text(String),
}

impl Single {
    /// Reads what someone typed into a field or a spreadsheet.
    pub fn parse(typed: &str) -> Result<Self, Mistake> {
        let key = key_of(typed);
        let is_figure = key.contains(|c: char| c.is_ascii_digit())
            && key.replace(',', ".").parse::<f64>().is_ok();
        if let Ok(number) = key.parse() {
            Ok(Self::Number(number))
        } else if let Ok(yes) = key.parse() {
            Ok(Self::YesNo(yes))
        } else if is_figure || key.is_empty() {
            let message = format!("`{}` is not a whole number or a word", excerpt(typed));
            Err(Mistake::new(message).advise("there are no fractions: count in halves or percent"))
        } else {
            Ok(Self::Word(typed.trim().to_owned()))
        }
    }

    pub fn typed(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::YesNo(yes) => yes.to_string(),
            Self::Word(text) | Self::Text(text) => text.clone(),
        }
    }

    /// What an attribute of this kind is for an owner that lacks it.
    pub fn blank(&self) -> Self {
        match self {
            Self::Number(_) => Self::Number(0),
            Self::YesNo(_) => Self::YesNo(false),
            Self::Word(_) | Self::Text(_) => Self::Word("none".to_owned()),
        }
    }
}

/// Someone's text, cut short for a message.
pub fn excerpt(text: &str) -> String {
    crate::scenario::Span::whole("", text.chars().take(200).collect()).excerpt()
}

/// Whether rule text can have this name with no quotes.
pub fn is_bare(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// The rolls that a row's name stands for, if they are one unbroken stretch.
pub fn stretch_of(name: &str) -> Option<Stretch> {
    let parts = stretches(name)?;
    let is_unbroken = parts.windows(2).all(|pair| pair[0].1 + 1 == pair[1].0);
    let is_rising = parts.iter().all(|(low, high)| low <= high);
    (is_unbroken && is_rising).then(|| (parts[0].0, parts[parts.len() - 1].1))
}

pub fn overlap(one: Stretch, other: Stretch) -> bool {
    one.0 <= other.1 && other.0 <= one.1
}

impl Tree {
    pub fn empty() -> Self {
        Self::Named(IndexMap::new())
    }

    /// `node` is in the standard shape. `None` if it has been removed.
    pub fn of(node: &Node) -> Option<Self> {
        let single = match &node.value {
            Value::Number(number) => Single::Number(*number),
            Value::YesNo(yes) => Single::YesNo(*yes),
            Value::Word(word) => Single::Word(word.to_string()),
            Value::Text(text) => Single::Text(text.text.to_string()),
            Value::Figure => Single::Text(node.span.text().to_owned()),
            Value::Filled(fill, cells) if cells.is_empty() => return Self::of(fill),
            Value::Removed | Value::List(_) => return None,
            Value::Table(_) if node.get("text").is_some_and(Node::is_removed) => return None,
            Value::Table(_) | Value::Filled(..) => {
                let entries = node.entries().filter_map(|(name, node)| {
                    Some((name.key.to_string(), (name.to_string(), Self::of(node)?)))
                });
                return Some(Self::Named(entries.collect()));
            }
            Value::Rolls(rolls) => {
                // A form shows what every roll reads.
                let filled = rolls.otherwise.as_ref().map(|row| rolls.filled_with(row));
                let rows = filled.as_ref().unwrap_or(rolls).rows.iter();
                let rows =
                    rows.filter_map(|(&low, row)| Some(((low, row.high), Self::of(&row.entry)?)));
                return Some(Self::Rolls(rows.collect()));
            }
        };
        Some(Self::Single(single))
    }

    /// For rolls, the row that holds the first of those that `name` stands for.
    pub fn get(&self, name: &str) -> Option<&Self> {
        match self {
            Self::Single(_) => None,
            Self::Named(entries) => entries.get(&key_of(name)).map(|(_, tree)| tree),
            Self::Rolls(rows) => Some(&rows[row_index(rows, name)?].1),
        }
    }

    pub fn at(&self, path: &[String]) -> Option<&Self> {
        path.iter().try_fold(self, |tree, name| tree.get(name))
    }

    pub fn at_mut(&mut self, path: &[String]) -> Option<&mut Self> {
        path.iter().try_fold(self, |tree, name| match tree {
            Self::Single(_) => None,
            Self::Named(entries) => entries.get_mut(&key_of(name)).map(|(_, tree)| tree),
            Self::Rolls(rows) => row_index(rows, name).map(|index| &mut rows[index].1),
        })
    }

    pub fn single(&self) -> Option<&Single> {
        match self {
            Self::Single(single) => Some(single),
            _ => None,
        }
    }

    /// The text under this key, such as a label.
    pub fn text(&self, key: &str) -> Option<String> {
        Some(self.get(key)?.single()?.typed().trim().to_owned())
    }

    /// Each entry but a note, with its name.
    pub fn rows(&self) -> Vec<(String, &Self)> {
        match self {
            Self::Single(_) => Vec::new(),
            Self::Named(entries) => entries
                .iter()
                .filter(|(key, (_, tree))| {
                    *key != "about" || !matches!(tree, Self::Single(Single::Text(_)))
                })
                .map(|(_, (name, tree))| (name.clone(), tree))
                .collect(),
            Self::Rolls(rows) => rows
                .iter()
                .map(|(rolls, tree)| (spell(*rolls), tree))
                .collect(),
        }
    }

    /// The rows of the table under this key.
    pub fn section(&self, key: &str) -> Vec<(String, &Self)> {
        self.get(key).map(Self::rows).unwrap_or_default()
    }

    /// A name that is here keeps its place. Rolls are taken from the rows that had them.
    pub fn put(&mut self, name: &str, tree: Self) {
        match (self, stretch_of(name)) {
            (Self::Named(entries), _) => {
                let entry = entries.entry(key_of(name));
                entry
                    .or_insert_with(|| (name.trim().to_owned(), Self::empty()))
                    .1 = tree;
            }
            (Self::Rolls(rows), Some((low, high))) => {
                let below = rows.iter().filter(|((start, _), _)| *start < low);
                let below =
                    below.map(|((start, end), row)| ((*start, (low - 1).min(*end)), row.clone()));
                let above = rows.iter().filter(|((_, end), _)| *end > high);
                let above =
                    above.map(|((start, end), row)| (((high + 1).max(*start), *end), row.clone()));
                *rows = below.chain([((low, high), tree)]).chain(above).collect();
            }
            _ => {}
        }
    }

    /// Rolls between two rows go to the lower row, so that no new gap opens.
    pub fn take(&mut self, name: &str) -> Option<Self> {
        match self {
            Self::Single(_) => None,
            Self::Named(entries) => entries.shift_remove(&key_of(name)).map(|(_, tree)| tree),
            Self::Rolls(rows) => {
                let old_gaps = gaps(rows);
                let (_, row) = rows.remove(row_index(rows, name)?);
                close_gaps(rows, &old_gaps);
                Some(row)
            }
        }
    }

    /// Whether both say the same, however their rolls are grouped and their names ordered.
    pub fn means(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Named(one), Self::Named(other)) => {
                let is_empty =
                    |tree: &Self| matches!(tree, Self::Named(entries) if entries.is_empty());
                // An empty section says nothing.
                let is_in = |one: &IndexMap<String, (String, Self)>, other: &IndexMap<_, _>| {
                    one.iter().all(|(key, (_, tree))| {
                        other.contains_key(key) || (is_empty(tree) && SECTIONS.contains(&&**key))
                    })
                };
                is_in(one, other)
                    && is_in(other, one)
                    && one.iter().all(|(key, (_, tree))| {
                        other.get(key).is_none_or(|(_, other)| tree.means(other))
                    })
            }
            (Self::Rolls(one), Self::Rolls(other)) => {
                let (one, other) = (joined(one), joined(other));
                one.len() == other.len()
                    && (one.iter().zip(other))
                        .all(|(one, other)| one.0 == other.0 && one.1.means(other.1))
            }
            _ => self == other,
        }
    }
}

const SECTIONS: [&str; 8] = [
    "parameters",
    "zones",
    "tables",
    "state",
    "decks",
    "steps",
    "measures",
    "player",
];

/// The same rows in the same order. The spelling of names does not count.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Single(one), Self::Single(other)) => one == other,
            (Self::Rolls(one), Self::Rolls(other)) => one == other,
            (Self::Named(one), Self::Named(other)) => {
                one.keys().eq(other.keys())
                    && (one.values().zip(other.values())).all(|(one, other)| one.1 == other.1)
            }
            _ => false,
        }
    }
}

pub fn row_index(rows: &[(Stretch, Tree)], name: &str) -> Option<usize> {
    let (roll, _) = stretch_of(name)?;
    let index = rows.partition_point(|((_, high), _)| *high < roll);
    rows.get(index)
        .filter(|((low, _), _)| *low <= roll)
        .map(|_| index)
}

/// The rolls between rows.
pub fn gaps(rows: &[(Stretch, Tree)]) -> Vec<Stretch> {
    let between = rows
        .windows(2)
        .map(|pair| (pair[0].0.1 + 1, pair[1].0.0 - 1));
    between.filter(|(low, high)| low <= high).collect()
}

/// Whether these rolls had no row before an edit either, as in a chart for `10 * d6 + d6`.
pub fn is_old_gap((low, high): Stretch, old_gaps: &[Stretch]) -> bool {
    old_gaps.iter().any(|old| old.0 <= low && high <= old.1)
}

/// Stretches each row up to the next, unless the gap between them is an old one.
pub fn close_gaps(rows: &mut [(Stretch, Tree)], old_gaps: &[Stretch]) {
    for index in 1..rows.len() {
        let gap = (rows[index - 1].0.1 + 1, rows[index].0.0 - 1);
        if !is_old_gap(gap, old_gaps) {
            rows[index - 1].0.1 = gap.1;
        }
    }
}

/// The rows, with like neighbours made one.
fn joined(rows: &[(Stretch, Tree)]) -> Vec<(Stretch, &Tree)> {
    let mut joined: Vec<(Stretch, &Tree)> = Vec::new();
    for ((low, high), tree) in rows {
        match joined.last_mut() {
            Some(((_, end), last)) if *end + 1 == *low && last.means(tree) => *end = *high,
            _ => joined.push(((*low, *high), tree)),
        }
    }
    joined
}
