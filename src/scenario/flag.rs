//! Splits the text of a flag such as `--set` into its pieces, less any quotes that a shell left on.

use super::Span;
use super::tidy::plain;

/// With typographer's marks made plain.
pub fn plain_text(text: &str) -> String {
    let straight = |letter| match letter {
        '“' | '”' | '„' | '‟' => '"',
        '‘' | '’' => '\'',
        _ => letter,
    };
    let text: String = text.chars().filter_map(plain).map(straight).collect();
    text.replace('…', "..")
}

/// The flag's text as a source, made plain and with outer quotes left out of the span.
pub fn flag_span(flag: &str, text: &str) -> Span {
    let whole = trimmed(&Span::whole(flag, plain_text(text)));
    // In `"a b".c="d"` the first quote is the name's own.
    let opens_name = quoted_part(whole.text())
        .is_some_and(|length| whole.text()[length..].trim_start().starts_with(['.', '=']));
    if opens_name || !is_wrapped(whole.text()) {
        whole
    } else {
        trimmed(&inside(&whole))
    }
}

pub fn part(span: &Span, start: usize, end: usize) -> Span {
    span.at(span.range.start + start..span.range.start + end)
}

pub fn trimmed(span: &Span) -> Span {
    let text = span.text();
    let start = text.len() - text.trim_start().len();
    part(span, start, start + text.trim().len())
}

/// Without spaces around it, or quotes that hold the whole of it.
pub fn unquoted(span: &Span) -> Span {
    let span = trimmed(span);
    if quoted_part(span.text()) == Some(span.range.len()) {
        inside(&span)
    } else {
        span
    }
}

fn inside(span: &Span) -> Span {
    part(span, 1, span.range.len() - 1)
}

fn is_wrapped(text: &str) -> bool {
    matches!(text.as_bytes(), [first @ (b'"' | b'\''), .., last] if first == last)
}

/// The length of the closed quotation that starts this text.
fn quoted_part(text: &str) -> Option<usize> {
    let quote = text
        .chars()
        .next()
        .filter(|letter| matches!(letter, '"' | '\''))?;
    Some(text[1..].find(quote)? + 2)
}

/// Where `mark` stands outside quotes and brackets. A quote inside a word, as in King's Guard, is a
/// letter.
pub fn marks(text: &str, mark: u8) -> Vec<usize> {
    let bytes = text.as_bytes();
    let (mut found, mut depth, mut at) = (Vec::new(), 0_usize, 0);
    while at < bytes.len() {
        match bytes[at] {
            b'"' | b'\'' if at == 0 || b" .,=([{".contains(&bytes[at - 1]) => {
                at += quoted_part(&text[at..]).map_or(0, |length| length - 1);
            }
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            byte if byte == mark && depth == 0 => found.push(at),
            _ => {}
        }
        at += 1;
    }
    found
}

/// The pieces between the one-byte marks at these offsets.
pub fn split_at(span: &Span, offsets: &[usize]) -> Vec<Span> {
    let starts = std::iter::once(0).chain(offsets.iter().map(|offset| offset + 1));
    let ends = offsets.iter().copied().chain([span.range.len()]);
    starts
        .zip(ends)
        .map(|(start, end)| trimmed(&part(span, start, end)))
        .collect()
}

/// What stands before and after the first `=`, if neither is empty.
pub fn sides_of_equals(span: &Span) -> Option<(Span, Span)> {
    let at = *marks(span.text(), b'=').first()?;
    let [before, after] = <[Span; 2]>::try_from(split_at(span, &[at])).ok()?;
    (!before.range.is_empty() && !after.range.is_empty()).then_some((before, after))
}
