//! Source spans: where each piece of a scenario was written, so that a message can point at it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

/// A decoded scenario file, the text of one flag such as `--set base=4`, or a dice question, which
/// has no name.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A stretch of a source, in bytes.
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

/// A point in a source, as an editor counts it: both from 1, and the column in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Source {
    fn position(&self, offset: usize) -> Position {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        Position {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

impl Span {
    /// The whole of a new source.
    pub fn whole(name: &str, text: String) -> Self {
        Self {
            range: 0..text.len(),
            source: Arc::new(Source {
                name: name.to_owned(),
                text,
            }),
        }
    }

    /// Another stretch of the same source.
    pub fn at(&self, range: Range<usize>) -> Self {
        Self {
            source: self.source.clone(),
            range,
        }
    }

    /// Whether it is in a dice question, or in the file that stands in for one. Nobody sees that
    /// file, so a message must not speak of it.
    pub fn is_of_dice_question(&self) -> bool {
        self.source.name.is_empty()
    }

    /// Where the first character is.
    pub fn start(&self) -> Position {
        self.source.position(self.range.start)
    }

    /// Just past the last character.
    pub fn end(&self) -> Position {
        self.source.position(self.range.end)
    }

    /// Something to underline. An empty span takes in the marks on either side, such as the quotes
    /// of `""`.
    pub(super) fn visible(&self) -> Self {
        let text = &self.source.text;
        let Some((before, after)) = text
            .split_at_checked(self.range.start)
            .filter(|_| self.range.is_empty())
        else {
            return self.clone();
        };
        let width = |mark: Option<char>| {
            mark.filter(|mark| !mark.is_whitespace())
                .map_or(0, char::len_utf8)
        };
        self.at(before.len() - width(before.chars().next_back())
            ..before.len() + width(after.chars().next()))
    }

    /// What is written here.
    pub fn text(&self) -> &str {
        self.source.text.get(self.range.clone()).unwrap_or_default()
    }

    /// What is written here, on one line and cut short, for quoting in a message.
    pub fn excerpt(&self) -> String {
        const LONGEST: usize = 50;
        let start: String = self.text().chars().take(4 * LONGEST).collect();
        let unescaped = start.replace("\\\"", "\"");
        let line = unescaped.split_whitespace().collect::<Vec<_>>().join(" ");
        match line.char_indices().nth(LONGEST) {
            Some((cut, _)) => format!("{}...", &line[..cut]),
            None => line,
        }
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.range == other.range
    }
}

impl Eq for Span {}

impl Hash for Span {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.range.hash(state);
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{:?}", self.source.name, self.range)
    }
}
