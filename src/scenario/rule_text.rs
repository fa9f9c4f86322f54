//! Text as TOML gives it, which still knows where each of its letters was written.

use super::Span;
use std::ops::Range;
use std::sync::Arc;

/// The text of a step, measure or check, once TOML's quotes and escapes are gone.
#[derive(Debug, Clone)]
pub struct RuleText {
    pub text: Arc<str>,
    /// The whole string as written.
    pub span: Span,
    /// Rising pairs of (offset in `text`, offset in the source): the start, then one on
    /// each side of each escape.
    anchors: Arc<[(usize, usize)]>,
}

impl RuleText {
    /// `text` is what the valid TOML string at `span` holds.
    pub(super) fn quoted(text: &str, span: &Span) -> Self {
        Self {
            text: text.into(),
            span: span.clone(),
            anchors: anchors(span).into(),
        }
    }

    /// Text that stands at `span` letter for letter.
    pub fn verbatim(span: &Span) -> Self {
        Self {
            text: span.text().into(),
            span: span.clone(),
            anchors: [(0, span.range.start)].into(),
        }
    }

    /// A span that holds `text` letter for letter: where it was written or, if it has escapes
    /// there, a new source with this name.
    pub fn unescaped(&self, name: &str) -> Span {
        let written = self.span_of(0..self.text.len());
        if written.text() == &*self.text {
            written
        } else {
            Span::whole(name, self.text.to_string())
        }
    }

    /// Empty for text from a flag.
    pub fn closing_quotes(&self) -> &'static str {
        let mut quotes = ["'''", "\"\"\"", "'", "\""].into_iter();
        let is_quoted = self.span.text() != &*self.text;
        let found = quotes.find(|quotes| is_quoted && self.span.text().starts_with(quotes));
        found.unwrap_or_default()
    }

    /// The bytes of `text` that [`Self::span_of`] gave this span for.
    pub fn range_of(&self, span: &Span) -> Range<usize> {
        let offset = |at: usize| {
            let passed = self.anchors.partition_point(|&(_, written)| written <= at);
            let (anchor, written) = self.anchors[passed.saturating_sub(1)];
            (anchor + at.saturating_sub(written)).min(self.text.len())
        };
        offset(span.range.start)..offset(span.range.end)
    }

    /// Where these bytes of `text` were written.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        let from_anchor = |index: usize, offset: usize| {
            let (anchor, written) = self.anchors[index];
            written + offset - anchor
        };
        // A backslash that ends a line stands for nothing, so its two anchors have one offset.
        // A span starts after such an escape, and ends before it.
        let passed = self
            .anchors
            .partition_point(|&(anchor, _)| anchor <= range.start);
        let start = from_anchor(passed - 1, range.start);
        let next = self
            .anchors
            .partition_point(|&(anchor, _)| anchor < range.end);
        let end = match self.anchors.get(next) {
            Some(&(anchor, written)) if anchor == range.end => written,
            _ => from_anchor(next - 1, range.end),
        };
        self.span.at(start..end.max(start))
    }
}

fn anchors(span: &Span) -> Vec<(usize, usize)> {
    let written = span.text();
    // Pass the opening quotes, and the line break that TOML drops after three of them.
    let mut at = match written.as_bytes() {
        [a, b, c, rest @ ..] if a == b && b == c => 3 + usize::from(rest.starts_with(b"\n")),
        _ => 1,
    };
    // Only double quotes have escapes.
    let mut offset = 0;
    let mut anchors = vec![(offset, span.range.start + at)];
    while let Some(plain) = written[at..]
        .find('\\')
        .filter(|_| written.starts_with('"'))
    {
        let (length, yields) = escape_lengths(&written[at + plain + 1..]);
        anchors.push((offset + plain, span.range.start + at + plain));
        at += plain + 1 + length;
        offset += plain + yields;
        anchors.push((offset, span.range.start + at));
    }
    anchors
}

/// The bytes that an escape takes after its backslash, and the bytes that it stands for.
fn escape_lengths(after: &str) -> (usize, usize) {
    let digits = match after.as_bytes().first() {
        Some(b'x') => 2,
        Some(b'u') => 4,
        Some(b'U') => 8,
        Some(b' ' | b'\t' | b'\n') => {
            return (
                after.len() - after.trim_start_matches([' ', '\t', '\n']).len(),
                0,
            );
        }
        _ => return (1, 1),
    };
    let letter = u32::from_str_radix(&after[1..=digits], 16)
        .ok()
        .and_then(char::from_u32);
    (1 + digits, letter.map_or(1, char::len_utf8))
}
