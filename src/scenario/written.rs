//! Lists whatever can be made out in a file that may have mistakes, for an editor.

use super::key_of;
use super::limits::MOST_NESTING;
use super::tidy::Tidied;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A table, a list or a single value.
pub struct Written {
    /// As written. The items of a list have an empty key.
    pub path: Vec<String>,
    pub span: Range<usize>,
    /// `None` unless it is in quotes.
    pub text: Option<String>,
}

impl Written {
    pub fn keys(&self) -> Vec<String> {
        self.path.iter().map(|key| key_of(key)).collect()
    }
}

/// In the order of the text.
pub fn written_values(tidied: &Tidied) -> Vec<Written> {
    let readable = &tidied.text[..tidied.too_deep.unwrap_or(tidied.text.len())];
    let (document, _) = DeTable::parse_recoverable(readable);
    let mut found = Vec::new();
    for (key, value) in document.get_ref() {
        list(vec![key.get_ref().to_string()], value, &mut found);
    }
    found.sort_by_key(|value| value.span.start);
    found
}

fn list(path: Vec<String>, value: &Spanned<DeValue>, found: &mut Vec<Written>) {
    // Each value holds a copy of its path, so a very long one could fill the memory.
    let is_outsize = path.len() > MOST_NESTING || path.iter().map(String::len).sum::<usize>() > 500;
    let below = |key: &str| [&path[..], &[key.to_owned()]].concat();
    match value.get_ref() {
        _ if is_outsize => return,
        DeValue::Table(table) => {
            for (key, value) in table {
                list(below(key.get_ref()), value, found);
            }
        }
        DeValue::Array(items) => {
            for item in items {
                list(below(""), item, found);
            }
        }
        _ => {}
    }
    found.push(Written {
        path,
        span: value.span(),
        text: value.get_ref().as_str().map(str::to_owned),
    });
}
