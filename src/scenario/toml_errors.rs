//! The TOML parser's complaints in, the same in a player's words out.

use super::limits::{MOST_MISTAKES, MOST_NESTING};
use super::{Mistake, Mistakes, Source, Span};
use std::ops::Range;
use std::sync::Arc;

/// The line on which TOML stopped, read as `key = value`.
struct Line<'a> {
    whole: &'a str,
    /// The key nearest before the trouble.
    key: &'a str,
    /// Whether the trouble lies after an `=`.
    in_value: bool,
    in_braces: bool,
    before: &'a str,
    from_trouble: &'a str,
}

impl<'a> Line<'a> {
    fn around(text: &'a str, offset: usize) -> Self {
        let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let end = text[offset..]
            .find('\n')
            .map_or(text.len(), |length| offset + length);
        let (whole, before) = (text[start..end].trim(), &text[start..offset]);
        let first_quote = before
            .find('=')
            .and_then(|at| before[at..].find(['"', '\'']).map(|quote| at + quote));
        let in_braces = before
            .split_once('=')
            .is_some_and(|(_, value)| value.trim_start().starts_with('{'));
        let outside_text = if in_braces {
            before
        } else {
            &before[..first_quote.unwrap_or(before.len())]
        };
        let key = match outside_text.rsplit_once('=') {
            Some((keys, _)) if in_braces => keys.rsplit(['{', ',']).next().unwrap_or(keys),
            _ => whole.split('=').next().unwrap_or(whole),
        };
        Self {
            whole,
            key: key.trim(),
            in_value: before.contains('='),
            in_braces,
            before,
            from_trouble: &text[offset..end],
        }
    }
}

pub fn too_deep(span: &Span) -> Mistake {
    Mistake::at(
        span,
        format!(
            "tables and lists are nested more than {MOST_NESTING} deep here, which is the limit"
        ),
    )
    .advise("check that each `[` and `{` is closed, or give the inner table a name of its own")
}

pub fn curly_quote(source: &Arc<Source>, offset: usize) -> Mistake {
    let line = Line::around(&source.text, offset);
    let message = if line.in_value {
        format!(
            "`{}` has curly quotes, as a word processor or a web page writes them",
            line.key
        )
    } else {
        "this line has curly quotes, as a word processor or a web page writes them".to_owned()
    };
    Mistake::at(&span_in(source, offset..offset + 1), message)
        .advise("retype them as straight quotes: \" or '")
}

/// One mistake a line, until one of them may have put the parser out of step with the rest.
pub fn reword(source: &Arc<Source>, errors: &[toml::de::Error]) -> Mistakes {
    let mut errors: Vec<_> = errors
        .iter()
        .map(|error| (error.span(), error.message()))
        .collect();
    errors.sort_by_key(|(range, _)| range.as_ref().map_or(usize::MAX, |range| range.start));
    let mut mistakes = Vec::new();
    let mut next_line = 0;
    for (range, complaint) in errors {
        let Some(range) = range else {
            mistakes.push(Mistake {
                span: None,
                ..too_deep(&span_in(source, 0..0))
            });
            break;
        };
        if range.start < next_line {
            continue;
        }
        let span = span_in(source, range);
        let line = Line::around(&source.text, span.range.start);
        next_line = span.range.start + line.from_trouble.len() + 1;
        let (message, advice) = explain(&line, span.text(), complaint);
        mistakes.push(Mistake::at(&span, message).advise(advice));
        let stays_on_its_line = line.whole.contains('=')
            && !line.whole.contains(['{', '[', '\''])
            && !complaint.contains("basic string");
        if !stays_on_its_line || mistakes.len() == MOST_MISTAKES {
            break;
        }
    }
    mistakes
}

fn span_in(source: &Arc<Source>, range: Range<usize>) -> Span {
    let range =
        source.text.floor_char_boundary(range.start)..source.text.ceil_char_boundary(range.end);
    Span {
        source: source.clone(),
        range,
    }
}

/// The message and the advice.
fn explain(line: &Line, trouble: &str, complaint: &str) -> (String, String) {
    let says = |words: &str| complaint.contains(words);
    let key = line.key;
    let (message, advice) = if says("duplicate key") {
        (
            format!("`{trouble}` is given twice"),
            "keep one of the two, and put all that belongs to it in one place",
        )
    } else if says("cannot extend") {
        (
            format!("`{trouble}` already has its value, so nothing can be added here"),
            "write all its parts in one place",
        )
    } else if says("recurs") {
        (
            format!("tables and lists are nested more than {MOST_NESTING} deep here"),
            "use fewer levels",
        )
    } else if says("escape") || says("unicode") {
        (
            "a backslash has a special meaning inside double quotes".into(),
            "write it twice, or use 'single quotes'",
        )
    } else if trouble.contains(|c: char| c.is_control() && !c.is_whitespace())
        || says("comment character")
    {
        (
            "this line holds an invisible control character".into(),
            "delete the line and type it again",
        )
    } else if says("multi-line") {
        (
            "text that starts with three quotes is never closed".into(),
            "end it with the same three quotes",
        )
    } else if says("invalid basic string") || says("invalid literal string") {
        let advice = "add the closing straight quote; for text of several lines, put ''' before it and ''' after it";
        (
            format!("the quotes of `{key}` are not closed on this line"),
            advice,
        )
    } else if says("unclosed array") && !says("table") {
        (
            "a list that starts with `[` is not closed".into(),
            "end it with `]`",
        )
    } else if says("unclosed inline") {
        (
            "a table that starts with `{` is not closed".into(),
            "end it with `}`",
        )
    } else if says("comma between array") && line.before.trim().is_empty() {
        (
            "the list above this line is not closed, or lacks a comma".into(),
            "end it with `]`, or put a comma after each item",
        )
    } else if line.whole.starts_with('[') && !line.whole.contains(['=', ',']) {
        let advice = "a heading stands alone on its line, with quotes round a name that has spaces, signs or \
                      accents: [variants.\"long battle\"]";
        (
            format!("the heading `{}` cannot be read", line.whole),
            advice,
        )
    } else if says("comma")
        || (line.in_braces
            && line
                .from_trouble
                .split([',', '}'])
                .next()
                .is_some_and(lacks_comma))
    {
        (
            "a comma is missing here, or there is one too many".into(),
            "put one comma between each item and the next",
        )
    } else if line.in_value {
        return explain_value(line, complaint);
    } else {
        return explain_key(line, trouble, complaint);
    };
    (message, advice.to_owned())
}

/// As in `4 rating = 2`.
fn lacks_comma(value: &str) -> bool {
    value
        .split_once('=')
        .is_some_and(|(before, _)| before.split_whitespace().count() == 2)
}

fn explain_key(line: &Line, trouble: &str, complaint: &str) -> (String, String) {
    let key = line.key;
    if line.whole.starts_with("//") || line.whole.starts_with(';') {
        (
            "a comment starts with `#`".into(),
            "write `#` at the start of this line".into(),
        )
    } else if complaint.contains("must be quoted") {
        (
            format!("`{trouble}` needs quotes"),
            format!("write \"{trouble}\""),
        )
    } else if !line.whole.contains('=') {
        let advice =
            "write `name = value`, start a comment with `#`, or put rule text between ''' and '''";
        (format!("`{}` has no `=`", line.whole), advice.into())
    } else if key.is_empty() {
        (
            "a name is missing before `=`".into(),
            "write `name = value`".into(),
        )
    } else if key.contains(['[', '(', '{', '"', '\'']) {
        let advice =
            "a name with spaces or signs goes in quotes, and rule text goes between ''' and '''";
        (format!("`{key}` cannot be read as a name"), advice.into())
    } else {
        let (path, name) = key
            .rsplit_once('.')
            .filter(|_| !key.contains(".."))
            .unwrap_or(("", key));
        let dot = if path.is_empty() { "" } else { "." };
        (
            format!("`{name}` needs quotes, since it has spaces, signs or accents"),
            format!("write {path}{dot}\"{name}\" = ..."),
        )
    }
}

fn explain_value(line: &Line, complaint: &str) -> (String, String) {
    let key = line.key;
    let whole_value = line
        .whole
        .split_once('=')
        .map_or("", |(_, value)| value.trim());
    let value = if whole_value.starts_with(['{', '[']) {
        let start = line
            .before
            .rsplit(['=', ',', '['])
            .next()
            .unwrap_or_default();
        format!(
            "{start}{}",
            line.from_trouble
                .split([',', '}', ']'])
                .next()
                .unwrap_or_default()
        )
    } else {
        whole_value.split('#').next().unwrap_or_default().to_owned()
    };
    let value = value.trim();
    let is_made_of = |signs: &str| {
        value
            .chars()
            .all(|c| c.is_ascii_digit() || signs.contains(c))
    };
    if value.is_empty() {
        (
            format!("`{key}` has no value"),
            "write the value after `=`, on the same line".into(),
        )
    } else if value.starts_with('=') {
        (
            format!("`{key}` is followed by two `=`"),
            "write one".into(),
        )
    } else if value.starts_with(['"', '\'']) {
        let advice = "end the line after the closing quote; text that has \" in it goes between 'single quotes'";
        (
            format!("something follows the closing quote of `{key}`"),
            advice.into(),
        )
    } else if is_made_of("+-,.% ;") && !value.contains("..") && !value[1..].contains('-') {
        let advice = "write a whole number in plain digits, as 5 or 1000; a list goes in [ ], and \"45%\" in quotes";
        (
            format!("`{value}` cannot be read as the value of `{key}`"),
            advice.into(),
        )
    } else if ["yes", "no"].contains(&value.to_lowercase().as_str()) {
        (
            format!("`{value}` cannot be read as the value of `{key}`"),
            "write true or false".into(),
        )
    } else if complaint.contains("assignment") || value.starts_with('{') {
        (
            format!("between the braces of `{key}`, each name needs one `=` and a value"),
            "write { name = value, other = value }".into(),
        )
    } else {
        let quote = if value.contains('"') { '\'' } else { '"' };
        (
            format!("the value of `{key}` needs quotes"),
            format!("write {quote}{value}{quote}"),
        )
    }
}
