//! Finds where each heading, key and value of a TOML text is written.

use crate::scenario::{key_of, quoted_length};
use std::ops::Range;
use toml_edit::{Item, Table, Value};

/// A heading, a key with its value, or an item of a list.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The keys from the top of the file, as they are compared. A list counts its items from 1.
    pub path: Vec<String>,
    /// How many of those keys belong to the heading, table or list that holds the entry.
    pub depth: usize,
    /// The keys that are written here, each with its index in `path`.
    pub keys: Vec<(usize, Range<usize>)>,
    pub start: usize,
    /// For a heading, from its first bracket to its last key.
    pub value: Range<usize>,
    pub shape: Shape,
    /// Whether it stands between brackets or braces, and not on a line of its own.
    pub is_enclosed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Heading,
    Inline,
    List,
    Text,
    /// A number or a yes/no.
    Bare,
}

impl Entry {
    pub fn key_span(&self, index: usize) -> Option<Range<usize>> {
        let (_, span) = self.keys.iter().find(|(at, _)| *at == index)?;
        Some(span.clone())
    }
}

/// In the order of the text. `None` if it is not TOML.
pub fn entries(text: &str) -> Option<Vec<Entry>> {
    let document = toml_edit::Document::parse(text).ok()?;
    let mut walker = Walker::default();
    walker.table(document.as_table(), 0)?;
    let mut entries = walker.entries;
    entries.sort_by_key(|entry| entry.value.start);

    // toml_edit keeps one span for a key that is written many times, as `a` is in `a.b` and `a.c`.
    // So the keys are found again, in the text between one value and the next.
    let mut at = 0;
    for entry in &mut entries {
        if entry.shape == Shape::Heading {
            entry.start = entry.value.start;
            at = skip(text, entry.start, "[");
        } else {
            at = skip(text, at, ",]}");
            entry.start = at;
        }
        for (_, span) in &mut entry.keys {
            let start = skip(text, at, ".");
            at = start + key_length(&text[start..]);
            *span = start..at;
        }
        match entry.shape {
            Shape::Heading => entry.value.end = at,
            Shape::Inline | Shape::List => at = entry.value.start + 1,
            Shape::Text | Shape::Bare => at = entry.value.end,
        }
    }
    Some(entries)
}

/// The first offset from `at` that is past spaces, comments and any of `marks`.
pub fn skip(text: &str, mut at: usize, marks: &str) -> usize {
    while let Some(letter) = text[at..].chars().next() {
        if letter == '#' {
            at = line_end(text, at);
        } else if letter.is_whitespace() || marks.contains(letter) {
            at += letter.len_utf8();
        } else {
            break;
        }
    }
    at
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// The comments of a piece of TOML.
pub fn comments(toml: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(plain) = toml[at..].find(['#', '"', '\'']) {
        let start = at + plain;
        if toml[start..].starts_with('#') {
            at = line_end(toml, start);
            found.push(&toml[start..at]);
        } else {
            at = start + quoted_length(&toml[start..]);
        }
    }
    found
}

fn key_length(text: &str) -> usize {
    if text.starts_with(['"', '\'']) {
        quoted_length(text)
    } else {
        text.find(|c: char| c.is_whitespace() || ".=]".contains(c))
            .unwrap_or(text.len())
    }
}

#[derive(Default)]
struct Walker {
    entries: Vec<Entry>,
    path: Vec<String>,
    /// For each part of `path`, whether it is a key and not an item's number.
    is_key: Vec<bool>,
}

impl Walker {
    fn table(&mut self, table: &Table, depth: usize) -> Option<()> {
        let has_heading = !(self.path.is_empty() || table.is_dotted() || table.is_implicit());
        let depth = if has_heading {
            self.note(0, table.span()?, Shape::Heading, false);
            self.path.len()
        } else {
            depth
        };
        for (key, item) in table {
            self.within(key_of(key), true, |walker| match item {
                Item::None => Some(()),
                Item::Value(value) => walker.value(value, depth, false),
                Item::Table(table) => walker.table(table, depth),
                Item::ArrayOfTables(tables) => {
                    for (number, table) in (1_usize..).zip(tables) {
                        walker.within(number.to_string(), false, |walker| {
                            walker.table(table, depth)
                        })?;
                    }
                    Some(())
                }
            })?;
        }
        Some(())
    }

    fn value(&mut self, value: &Value, mut depth: usize, is_enclosed: bool) -> Option<()> {
        match value {
            Value::InlineTable(table) => {
                if !table.is_dotted() {
                    self.note(depth, table.span()?, Shape::Inline, is_enclosed);
                    depth = self.path.len();
                }
                for (key, value) in table {
                    self.within(key_of(key), true, |walker| walker.value(value, depth, true))?;
                }
            }
            Value::Array(items) => {
                self.note(depth, items.span()?, Shape::List, is_enclosed);
                depth = self.path.len();
                for (number, item) in (1_usize..).zip(items) {
                    self.within(number.to_string(), false, |walker| {
                        walker.value(item, depth, true)
                    })?;
                }
            }
            Value::String(_) => self.note(depth, value.span()?, Shape::Text, is_enclosed),
            _ => self.note(depth, value.span()?, Shape::Bare, is_enclosed),
        }
        Some(())
    }

    fn within(
        &mut self,
        part: String,
        is_key: bool,
        walk: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.path.push(part);
        self.is_key.push(is_key);
        walk(self)?;
        self.path.pop();
        self.is_key.pop();
        Some(())
    }

    fn note(&mut self, depth: usize, value: Range<usize>, shape: Shape, is_enclosed: bool) {
        let written = (depth..self.path.len()).filter(|&index| self.is_key[index]);
        self.entries.push(Entry {
            path: self.path.clone(),
            depth,
            keys: written.map(|index| (index, 0..0)).collect(),
            start: value.start,
            value,
            shape,
            is_enclosed,
        });
    }
}
