//! Adds keys to a document, written in the manner of their neighbours.

use super::entries::{line_end, line_start};
use super::{Document, Done, Entry, Shape, Splice, Toml, beyond_forms};
use crate::scenario::{Mistake, write};
use std::cmp::Reverse;

/// A path, its value, and the key that it goes before if it is new.
type Put = (Vec<String>, Toml, Option<String>);

impl Document {
    /// Adds a path that is not there yet: before the key `before` of the same table, or else last.
    pub fn insert(&mut self, path: &[String], value: &Toml, before: Option<&str>) -> Done {
        self.splice(vec![self.insertion(path, value, before)?])
    }

    /// Whether adding this path would leave other additions to its table as they are. The first
    /// key of a table may bring the table's own heading or braces.
    pub fn is_one_more(&self, path: &[String], value: &Toml) -> bool {
        let known = path.len() - 1;
        let is_like_it = |entry: &Entry| match entry.shape {
            Shape::Heading => matches!(value, Toml::Table(_)),
            _ => entry.depth <= known,
        };
        let mut entries = self.under(&path[..known]);
        known > 0 && entries.any(|entry| entry.path.len() > known && is_like_it(entry))
    }

    /// Each value replaces a single one, or [is one more](Self::is_one_more) in its table.
    pub fn put_all(&mut self, mut puts: Vec<Put>) -> Done {
        // Where a row and its table end together, what joins the row goes first.
        puts.sort_by_key(|(path, ..)| Reverse(path.len()));
        let splice = |(path, value, before): &Put| match self.at(path) {
            Some(entry) => Ok((entry.value.clone(), value.inline())),
            None => self.insertion(path, value, before.as_deref()),
        };
        self.splice(puts.iter().map(splice).collect::<Result<_, _>>()?)
    }

    fn insertion(
        &self,
        path: &[String],
        value: &Toml,
        before: Option<&str>,
    ) -> Result<Splice, Mistake> {
        // `known` keys of the path lead to a table that is there.
        let known = (1..path.len())
            .rfind(|&length| self.holds(&path[..length]))
            .unwrap_or(0);
        let new = New { path, known, value };
        let next = before.filter(|_| known + 1 == path.len()).and_then(|key| {
            self.under(&[&path[..known], &[key.to_owned()]].concat())
                .next()
        });
        let splice = next
            .and_then(|next| self.before(next, &new))
            .or_else(|| self.last(&new));
        splice.ok_or_else(beyond_forms)
    }

    fn before(&self, next: &Entry, new: &New) -> Option<Splice> {
        let (at, text) = if next.shape == Shape::Heading {
            let Toml::Table(_) = new.value else {
                return None;
            };
            let section = new.section(self.lead(next, new.known)?);
            (self.above_comments(next), format!("{section}\n\n"))
        } else if next.is_enclosed {
            (
                next.start,
                format!("{}, ", new.pair(self.lead(next, new.known)?)),
            )
        } else {
            let pair = new.pair(self.lead(next, new.known)?);
            (
                self.above_comments(next),
                format!("{}{pair}\n", self.indent(next)),
            )
        };
        Some((at..at, text))
    }

    fn last(&self, new: &New) -> Option<Splice> {
        let table = &new.path[..new.known];
        let own = self.at(table);
        let is_heading = |entry: &&Entry| entry.shape == Shape::Heading;
        let child = self.under(table).rfind(|entry| {
            !is_heading(entry) && entry.depth <= new.known && entry.path.len() > new.known
        });
        let subheading = self
            .under(table)
            .rfind(|entry| is_heading(entry) && entry.path.len() > new.known);
        let is_single = matches!(new.value, Toml::Plain(_)) && new.known + 1 == new.path.len();
        let after = |at: usize, text: String| Some((at..at, text));

        // A table that follows others with headings needs one too, to keep its place in the order.
        let needs_heading = if new.known == 0 {
            !is_single
        } else {
            subheading.is_some() && (!is_single || (own.is_none() && child.is_none()))
        };
        if needs_heading {
            let (at, lead) = match subheading.filter(|_| new.known > 0) {
                Some(heading) => (self.section_end(heading), self.lead(heading, new.known)?),
                None => (self.tidied.trim_end().len(), ""),
            };
            return after(at, format!("\n\n{}", new.section(lead)));
        }
        let is_list = own.is_some_and(|own| own.shape == Shape::List);
        let item = |lead: &str| {
            if is_list {
                new.value.inline()
            } else {
                new.pair(lead)
            }
        };
        if let Some(child) = child {
            let item = item(if is_list {
                ""
            } else {
                self.lead(child, new.known)?
            });
            if child.is_enclosed {
                return after(child.value.end, format!(", {item}"));
            }
            let at = line_end(&self.tidied, child.value.end);
            return after(at, format!("\n{}{item}", self.indent(child)));
        }
        let Some(own) = own else {
            // The file has no line above its first heading.
            let at = self.entries.first().map_or(0, |first| first.start);
            return after(at, format!("{}\n\n", item("")));
        };
        match own.shape {
            Shape::Heading => after(
                line_end(&self.tidied, own.value.end),
                format!("\n{}", item("")),
            ),
            Shape::List => after(own.value.start + 1, item("")),
            Shape::Inline if self.written(own.value.clone()).contains('#') => {
                after(own.value.start + 1, format!(" {}", item("")))
            }
            Shape::Inline => Some((own.value.clone(), format!("{{ {} }}", item("")))),
            Shape::Text | Shape::Bare => None,
        }
    }

    /// How an entry spells those of its keys that are among the first `count` of its path, with
    /// the dot after them.
    fn lead(&self, entry: &Entry, count: usize) -> Option<&str> {
        let (_, first) = entry.keys.first()?;
        Some(self.written(first.start..entry.key_span(count)?.start))
    }

    fn indent(&self, entry: &Entry) -> &str {
        self.written(line_start(&self.tidied, entry.start)..entry.start)
    }

    /// The start of an entry's line, or of the comments just above it.
    fn above_comments(&self, entry: &Entry) -> usize {
        let earlier = self
            .entries
            .iter()
            .take_while(|other| other.start < entry.start);
        let floor = earlier.map(|other| other.value.end).max();
        let mut at = line_start(&self.tidied, entry.start);
        while at > 0 {
            let above = line_start(&self.tidied, at - 1);
            let is_comment = self.written(above..at).trim_start().starts_with('#');
            if !is_comment || floor.is_none_or(|floor| above < floor) {
                break;
            }
            at = above;
        }
        at
    }

    /// The end of the last line that belongs to this heading.
    fn section_end(&self, heading: &Entry) -> usize {
        let later = self
            .entries
            .iter()
            .filter(|entry| entry.start > heading.start);
        let lines = later.take_while(|entry| entry.shape != Shape::Heading);
        let end = lines.map(|entry| entry.value.end).max();
        line_end(&self.tidied, end.unwrap_or(heading.value.end))
    }
}

struct New<'a> {
    path: &'a [String],
    known: usize,
    value: &'a Toml,
}

impl New<'_> {
    fn pair(&self, lead: &str) -> String {
        format!(
            "{lead}{} = {}",
            dotted(&self.path[self.known..]),
            self.value.inline()
        )
    }

    /// A heading with its lines.
    fn section(&self, lead: &str) -> String {
        let (keys, lines) = match self.value {
            Toml::Table(entries) => (self.path, Toml::pairs(entries)),
            Toml::Plain(value) => {
                let (keys, last) = self.path.split_at(self.path.len() - 1);
                (keys, vec![format!("{} = {value}", dotted(last))])
            }
        };
        let heading = format!("{lead}{}", dotted(&keys[self.known..]));
        let heading = format!("[{}]", heading.trim_end_matches(['.', ' ', '\t']));
        [vec![heading], lines].concat().join("\n")
    }
}

fn dotted(keys: &[String]) -> String {
    let keys: Vec<_> = keys.iter().map(|key| write::key(key)).collect();
    keys.join(".")
}
