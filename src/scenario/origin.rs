//! Tells a file that friction saved from one that a person wrote.
//!
//! A `--set` is checked against the file that it changes. Once it has been worked into that file,
//! what it replaced is gone, so a parameter may seem unread or a word unknown. The saved file opens
//! with a comment for each flag, and those tell how much of this to expect.

use super::tree::Value;
use super::{Change, write};

const MARK: &str = "# With ";

/// Each one may have lost more than those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// No `--set` has been worked in.
    Written,
    /// Saved with other numbers, which lose nothing, but may suit only the cases that were run.
    NumbersChanged,
    /// Saved with changes that may have held the only use of a name or word.
    NamesLost,
    /// Saved with changes that may also have removed every holder of an attribute.
    AttributesLost,
}

impl Origin {
    pub fn of(text: &str) -> Self {
        let origins = recorded(text, "--set").map(|change| Self::after(&change));
        origins.max().unwrap_or(Self::Written)
    }

    fn after(quoted_change: &str) -> Self {
        let Ok(change) = Change::parse(quoted_change) else {
            return Self::AttributesLost;
        };
        match (&change.path.plain_keys()[..], &change.stated.value) {
            (
                ["turns"] | ["parameters", _] | ["decks", _, "hand"],
                Value::Number(_) | Value::YesNo(_),
            ) => Self::NumbersChanged,
            (["decks", _, "cards", ..], Value::Number(_)) => Self::NamesLost,
            (["zones" | "decks", ..], _) => Self::AttributesLost,
            _ => Self::NamesLost,
        }
    }
}

/// The line that records a flag at the top of a saved file.
pub fn flag_comment(flag: &str, text: &str) -> String {
    format!("{MARK}{flag} {}\n", write::quoted(text))
}

/// The text of each use of one flag that this file records, still in its outer quotes.
pub fn recorded(text: &str, flag: &str) -> impl Iterator<Item = String> {
    let texts = flag_comments(text).filter_map(move |line| line[MARK.len()..].strip_prefix(flag));
    texts.map(|text| text.trim_start().replace("\\\"", "\""))
}

/// The lines of [`flag_comment`] that this file opens with.
pub fn flag_comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().take_while(|line| {
        let flag = line
            .strip_prefix(MARK)
            .and_then(|rest| rest.split_once(" \""));
        matches!(flag, Some(("--set" | "--measure" | "--vary", _)))
            && line.trim_end().ends_with('"')
    })
}
