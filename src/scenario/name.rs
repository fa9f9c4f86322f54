//! Names as they were written, and the keys by which they are compared.

use super::Span;
use std::fmt;
use std::sync::Arc;

/// What makes two spellings one name: letter case, surrounding spaces and the style of a space or
/// dash don't count.
pub fn key_of(name: &str) -> String {
    name.chars()
        .filter_map(super::tidy::plain)
        .collect::<String>()
        .trim()
        .to_lowercase()
}

/// A key, name or word.
#[derive(Debug, Clone)]
pub struct Name {
    /// As written, without surrounding spaces.
    pub shown: Arc<str>,
    /// For comparing: see [`key_of`].
    pub key: Arc<str>,
    pub span: Span,
}

impl Name {
    pub fn new(written: &str, span: Span) -> Self {
        Self {
            shown: written.trim().into(),
            key: key_of(written).into(),
            span,
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}
