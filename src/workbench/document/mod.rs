//! A scenario's text, changed in place: a value is set, added, removed or renamed, and every other
//! byte stays. No comment is ever lost, not even that of a line which is removed.
//!
//! Each change is a splice at the spans that toml_edit reports. Printing its document again would
//! regroup dotted keys and respell headings.

mod entries;
mod insert;

pub use entries::{Entry, Shape, comments};

use super::alignment::Alignment;
use crate::scenario::{Mistake, key_of, tidy, write};
use entries::{entries, line_end, line_start, skip};
use std::ops::Range;

pub type Done = Result<(), Mistake>;
pub type Splice = (Range<usize>, String);

/// A value to write.
#[derive(Debug, Clone)]
pub enum Toml {
    /// As it is to be written.
    Plain(String),
    Table(Vec<(String, Toml)>),
}

impl Toml {
    pub fn text(text: &str) -> Self {
        Self::Plain(write::text(text))
    }

    pub fn list(items: &[Self]) -> Self {
        let items: Vec<_> = items.iter().map(Self::inline).collect();
        Self::Plain(format!("[{}]", items.join(", ")))
    }

    fn inline(&self) -> String {
        match self {
            Self::Plain(text) => text.clone(),
            Self::Table(entries) if entries.is_empty() => "{}".to_owned(),
            Self::Table(entries) => format!("{{ {} }}", Self::pairs(entries).join(", ")),
        }
    }

    fn pairs(entries: &[(String, Toml)]) -> Vec<String> {
        let pair =
            |(key, value): &(String, Toml)| format!("{} = {}", write::key(key), value.inline());
        entries.iter().map(pair).collect()
    }
}

/// Paths are keys from the top of the file, in any spelling.
#[derive(Clone)]
pub struct Document {
    text: String,
    /// The text as the scenario reader mends it. All spans are of this.
    tidied: String,
    entries: Vec<Entry>,
}

/// For an edit that has no clearer reason to fail.
pub fn beyond_forms() -> Mistake {
    Mistake::new("this change cannot be made from the form, because of how the rule is written")
        .advise("make it in the rule text")
}

fn keys_of(path: &[String]) -> Vec<String> {
    path.iter().map(|key| key_of(key)).collect()
}

impl Document {
    pub fn new(text: String) -> Result<Self, Mistake> {
        let tidied = tidy(&text).text;
        let entries = entries(&tidied).ok_or_else(beyond_forms)?;
        Ok(Self {
            text,
            tidied,
            entries,
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn written(&self, span: Range<usize>) -> &str {
        &self.tidied[span]
    }

    /// The text that an entry in quotes stands for.
    pub fn string(&self, entry: &Entry) -> String {
        let value = self
            .written(entry.value.clone())
            .parse::<toml_edit::Value>()
            .ok();
        value
            .and_then(|value| Some(value.as_str()?.to_owned()))
            .unwrap_or_default()
    }

    /// The entries at this path or below it, in the order of the text.
    pub fn under(&self, path: &[String]) -> impl DoubleEndedIterator<Item = &Entry> + use<'_> {
        let keys = keys_of(path);
        let entries = self.entries.iter();
        entries.filter(move |entry| entry.path.starts_with(&keys))
    }

    pub fn holds(&self, path: &[String]) -> bool {
        self.under(path).next().is_some()
    }

    fn at(&self, path: &[String]) -> Option<&Entry> {
        self.under(path)
            .find(|entry| entry.path.len() == path.len())
    }

    pub fn shape(&self, path: &[String]) -> Option<Shape> {
        self.at(path).map(|entry| entry.shape)
    }

    /// Whether this is a list whose items have `[[headings]]`.
    pub fn is_list_of_sections(&self, path: &[String]) -> bool {
        self.under(path).any(|entry| {
            entry.shape == Shape::Heading
                && entry.path.len() == path.len() + 1
                && entry.key_span(path.len()).is_none()
        })
    }

    /// What is written at this path, if that is a single value.
    pub fn single(&self, path: &[String]) -> Option<&str> {
        let entry = self.at(path)?;
        matches!(entry.shape, Shape::Text | Shape::Bare).then(|| self.written(entry.value.clone()))
    }

    /// The keys just below this path, as they are compared.
    pub fn keys(&self, path: &[String]) -> Vec<String> {
        let keys = self
            .under(path)
            .filter_map(|entry| entry.path.get(path.len()));
        let keys: indexmap::IndexSet<_> = keys.collect();
        keys.into_iter().cloned().collect()
    }

    /// Replaces what is at this path, or adds it.
    pub fn set(&mut self, path: &[String], value: &Toml) -> Done {
        let Some(entry) = self.at(path).filter(|entry| entry.shape != Shape::Heading) else {
            self.remove(path)?;
            return self.insert(path, value, None);
        };
        let kept = self.comment_lines(entry.value.clone());
        self.splice(vec![
            (entry.start..entry.start, kept),
            (entry.value.clone(), value.inline()),
        ])
    }

    /// Takes out all that is at this path. The table that held it stays, even if it is then empty.
    pub fn remove(&mut self, path: &[String]) -> Done {
        let is_outermost = |entry: &&Entry| entry.depth < path.len() || !entry.is_enclosed;
        let parent = &path[..path.len() - 1];
        // From the last, so that a heading outlasts its lines.
        for _ in 0..self.under(path).filter(is_outermost).count() {
            let entry = self.under(path).rfind(is_outermost);
            let entry = entry.ok_or_else(beyond_forms)?;
            let holds_parent = self.under(parent).count() == self.under(&entry.path).count();
            let parent_key = parent
                .len()
                .checked_sub(1)
                .and_then(|at| entry.key_span(at));
            let splices = match parent_key.filter(|_| holds_parent) {
                Some(key) if entry.shape == Shape::Heading => {
                    vec![(key.end..entry.value.end, String::new())]
                }
                Some(key) => vec![
                    (
                        entry.start..entry.start,
                        self.comment_lines(entry.value.clone()),
                    ),
                    (key.end..entry.value.end, " = {}".to_owned()),
                ],
                None if entry.is_enclosed => vec![self.without_item(entry)],
                None => vec![self.without_line(entry)],
            };
            self.splice(splices)?;
        }
        Ok(())
    }

    /// As [`Self::remove`], and then the same for each table above it that is left empty, while
    /// its path is longer than `depth`.
    pub fn remove_and_prune(&mut self, path: &[String], depth: usize) -> Done {
        let mut length = path.len();
        while length - 1 > depth && self.keys(&path[..length - 1]) == [key_of(&path[length - 1])] {
            length -= 1;
        }
        self.remove(&path[..length])
    }

    /// Gives the last key of each path a new name, all at once, so that they may swap.
    pub fn rename(&mut self, renamings: &[(Vec<String>, String)]) -> Done {
        let mut splices = Vec::new();
        for (path, name) in renamings {
            let spans = self
                .under(path)
                .filter_map(|entry| entry.key_span(path.len() - 1));
            splices.extend(spans.map(|span| (span, write::key(name))));
        }
        self.splice(splices)
    }

    /// Turns the single value at this path into a table that holds it under `key`.
    pub fn expand(&mut self, path: &[String], key: &str) -> Done {
        let value = Toml::Plain(self.single(path).ok_or_else(beyond_forms)?.to_owned());
        self.set(path, &Toml::Table(vec![(key.to_owned(), value)]))
    }

    fn without_line(&self, entry: &Entry) -> Splice {
        let text = &self.tidied;
        let kept = self.comment_lines(entry.value.clone());
        let end = line_end(text, entry.value.end);
        if let Some(comment) = text[entry.value.end..end].find('#') {
            return (entry.start..entry.value.end + comment, kept);
        }
        let mut start = line_start(text, entry.start);
        let end = text.len().min(end + 1);
        // A whole section takes the blank line above it along.
        let is_gap = text[..start].ends_with("\n\n") && line_end(text, end) == end;
        if is_gap && kept.is_empty() && entry.shape == Shape::Heading {
            start -= 1;
        }
        (start..end, kept)
    }

    /// Takes the comma after the item too, or else the one before it.
    fn without_item(&self, entry: &Entry) -> Splice {
        let text = &self.tidied;
        let next = skip(text, entry.value.end, "");
        let range = if text[next..].starts_with(',') {
            entry.start..text.len() - text[next + 1..].trim_start().len()
        } else {
            let holder = &entry.path[..entry.depth];
            let siblings = self
                .under(holder)
                .filter(|other| other.depth == entry.depth);
            let previous = siblings
                .take_while(|other| other.start < entry.start)
                .last();
            previous.map_or(entry.start, |previous| previous.value.end)..entry.value.end
        };
        let mut kept = self.comment_lines(range.clone());
        if range.start < entry.start && !kept.is_empty() {
            kept.insert(0, ' ');
        }
        (range, kept)
    }

    fn comment_lines(&self, span: Range<usize>) -> String {
        let found = comments(self.written(span));
        found.iter().map(|comment| format!("{comment}\n")).collect()
    }

    /// The spans must not overlap.
    pub fn splice(&mut self, mut splices: Vec<Splice>) -> Done {
        if splices.is_empty() {
            return Ok(());
        }
        splices.sort_by_key(|(span, _)| (span.start, span.end));
        let alignment = Alignment::new(&self.text, &self.tidied);
        let mut text = String::with_capacity(self.text.len());
        let mut at = 0;
        for (span, replacement) in splices {
            let span = alignment.original(span);
            text += &self.text[at..span.start.max(at)];
            text += &replacement;
            at = span.end.max(at);
        }
        text += &self.text[at..];
        *self = Self::new(text)?;
        Ok(())
    }
}
