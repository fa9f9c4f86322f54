//! Names as they were written, and the keys by which they are compared.

use super::Span;
use std::fmt;
use std::sync::Arc;

/// What makes two spellings one name: letter case, surrounding spaces and the style of a space or
/// dash don't count.
pub fn key_of(name: &str) -> String {
    if is_plain(name) {
        return name.trim().to_ascii_lowercase();
    }
    name.chars()
        .filter_map(super::tidy::plain)
        .collect::<String>()
        .trim()
        .to_lowercase()
}

/// Whether it has only the letters, marks and space of a keyboard.
fn is_plain(name: &str) -> bool {
    name.bytes().all(|byte| matches!(byte, b' '..=b'~'))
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
        let shown: Arc<str> = written.trim().into();
        let key = if is_plain(written) && !written.bytes().any(|byte| byte.is_ascii_uppercase()) {
            shown.clone()
        } else {
            key_of(written).into()
        };
        Self { shown, key, span }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}
