//! Rewords the TOML parser's errors for a player, and widens each span to the whole culprit.

use super::limits::{MOST_MISTAKES, MOST_NESTING};
use super::tidy::{CURLY_QUOTES, quoted_length};
use super::{Mistake, Mistakes, Source, Span, advice_on_printed_value, key_of, spellable, write};
use std::ops::Range;
use std::sync::Arc;

/// The line on which TOML stopped, read as `key = value`.
struct Line<'a> {
    /// The whole file, of which the other texts here are slices.
    text: &'a str,
    /// Where TOML stopped.
    offset: usize,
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
            text,
            offset,
            whole,
            key: key.trim(),
            in_value: before.contains('='),
            in_braces,
            before,
            from_trouble: &text[offset..end],
        }
    }

    /// The keys that lead to the trouble: those of the heading above, and those of this line.
    fn keys(&self) -> Vec<String> {
        let heading = self.text[..self.offset]
            .lines()
            .rev()
            .find_map(|line| line.trim().strip_prefix('[')?.split_once(']'))
            .map(|(heading, _)| heading);
        let outer = self.whole.split('=').next().filter(|_| self.in_braces);
        let paths = heading.into_iter().chain(outer).chain([self.key]);
        paths.flat_map(|path| path.split('.')).map(key_of).collect()
    }

    /// `None` if this is blank, or no slice of the file.
    fn range_of(&self, slice: &str) -> Option<Range<usize>> {
        let slice = slice.trim();
        let start = slice
            .as_ptr()
            .addr()
            .checked_sub(self.text.as_ptr().addr())?;
        (!slice.is_empty() && start + slice.len() <= self.text.len())
            .then(|| start..start + slice.len())
    }

    /// The trouble, with the rest of any word that it starts or ends in.
    fn words_at(&self, trouble: &str) -> &'a str {
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let start = self.text[..self.offset].trim_end_matches(is_letter).len();
        let after = self.text[self.offset + trouble.len()..].trim_start_matches(is_letter);
        &self.text[start..self.text.len() - after.len()]
    }

    /// The escape that TOML stopped in: a backslash, a letter, and any digits of a code.
    fn escape(&self) -> &'a str {
        let Some(start) = self.text[..self.offset].rfind('\\') else {
            return self.whole;
        };
        let mut letters = self.text[start + 1..].chars();
        let has_code = matches!(letters.next(), Some('x' | 'u' | 'U'));
        let after = letters
            .as_str()
            .trim_start_matches(|c: char| has_code && c.is_ascii_alphanumeric());
        &self.text[start..self.text.len() - after.len()]
    }

    /// From the latest quotation, and from the innermost open bracket, up to the trouble.
    /// TOML notices only at the end of the line or file that they were not closed.
    fn left_open(&self) -> (&'a str, &'a str) {
        let (mut quotation, mut brackets) = (self.whole, Vec::new());
        let mut rest = &self.text[..self.offset];
        while let Some(letter) = rest.chars().next() {
            let mut length = letter.len_utf8();
            match letter {
                '"' | '\'' => (quotation, length) = (rest, quoted_length(rest)),
                '#' => length = rest.find('\n').unwrap_or(rest.len()),
                '[' | '{' => brackets.push(rest),
                ']' | '}' => drop(brackets.pop()),
                _ => {}
            }
            rest = &rest[length..];
        }
        (quotation, brackets.pop().unwrap_or(self.whole))
    }
}

struct Explanation<'a> {
    /// The slice of the file to underline.
    culprit: &'a str,
    message: String,
    advice: String,
}

fn blame(culprit: &str, message: impl Into<String>, advice: impl Into<String>) -> Explanation<'_> {
    Explanation {
        culprit,
        message: message.into(),
        advice: advice.into(),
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
    // Underline as far as the closing quote. One that is followed by a letter is an apostrophe.
    let quoted = line.from_trouble.trim_end();
    let mut ends = quoted
        .match_indices(CURLY_QUOTES)
        .skip(1)
        .map(|(at, quote)| at + quote.len());
    let length = ends
        .find(|&end| !quoted[end..].starts_with(char::is_alphanumeric))
        .unwrap_or(quoted.len());
    Mistake::at(&span_in(source, offset..offset + length), message)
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
        let Explanation {
            culprit,
            message,
            advice,
        } = explain(&line, span.text(), complaint);
        // Where the culprit is blank, the line will do, or else the last line above that has text.
        let above = source.text[..span.range.start]
            .trim_end()
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let range = [culprit, line.whole, above]
            .into_iter()
            .find_map(|slice| line.range_of(slice));
        mistakes.push(
            Mistake::at(&span.at(range.unwrap_or(span.range.clone())), message).advise(advice),
        );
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

/// The parser's own wording is all that tells its errors apart.
fn explain<'a>(line: &Line<'a>, trouble: &'a str, complaint: &str) -> Explanation<'a> {
    let says = |words: &str| complaint.contains(words);
    let is_control = |c: char| c.is_control() && !c.is_whitespace();
    let next_item = line.from_trouble.split([',', '}']).next();
    if says("duplicate key") {
        let advice = "keep one of the two, and put all that belongs to it in one place";
        blame(trouble, format!("`{trouble}` is given twice"), advice)
    } else if says("cannot extend") {
        let message = format!("`{trouble}` already has its value, so nothing can be added here");
        blame(trouble, message, "write all its parts in one place")
    } else if says("recurs") {
        let message = format!("tables and lists are nested more than {MOST_NESTING} deep here");
        blame(trouble, message, "use fewer levels")
    } else if says("escape") || says("unicode") {
        let message = "a backslash has a special meaning inside double quotes";
        blame(
            line.escape(),
            message,
            "write it twice, or use 'single quotes'",
        )
    } else if trouble.contains(is_control) || says("comment character") {
        let message = "this line holds an invisible control character";
        blame(trouble, message, "delete the line and type it again")
    } else if says("multi-line") {
        let message = "text that starts with three quotes is never closed";
        blame(
            line.left_open().0,
            message,
            "end it with the same three quotes",
        )
    } else if says("invalid basic string") || says("invalid literal string") {
        let message = format!("the quotes of `{}` are not closed on this line", line.key);
        let advice = "add the closing straight quote; for text of several lines, \
                      put ''' before it and ''' after it";
        blame(line.left_open().0, message, advice)
    } else if says("unclosed array") && !says("table") {
        blame(
            line.left_open().1,
            "a list that starts with `[` is not closed",
            "end it with `]`",
        )
    } else if says("unclosed inline") {
        blame(
            line.left_open().1,
            "a table that starts with `{` is not closed",
            "end it with `}`",
        )
    } else if says("comma between array") && line.before.trim().is_empty() {
        let message = "the list above this line is not closed, or lacks a comma";
        blame(
            line.whole,
            message,
            "end it with `]`, or put a comma after each item",
        )
    } else if line.whole.starts_with('[') && !line.whole.contains(['=', ',']) {
        let message = format!("the heading `{}` cannot be read", line.whole);
        let advice = mended_heading(line.whole).map_or_else(
            || {
                "a heading stands alone on its line, with quotes round a name that has \
                 spaces, signs or accents: [variants.\"long battle\"]"
                    .to_owned()
            },
            |heading| format!("write {heading}"),
        );
        blame(line.whole, message, advice)
    } else if says("comma") || (line.in_braces && next_item.is_some_and(lacks_comma)) {
        let message = "a comma is missing here, or there is one too many";
        blame(
            line.words_at(trouble),
            message,
            "put one comma between each item and the next",
        )
    } else if line.in_value {
        explain_value(line, complaint)
    } else {
        explain_key(line, trouble, complaint)
    }
}

/// Whether rule text must spell the names that stand directly under this key.
fn holds_names_for_rules(key: &str) -> bool {
    matches!(key, "parameters" | "tables" | "state" | "decks")
}

/// A heading whose only fault is a name with spaces, signs or accents, as it should be.
fn mended_heading(heading: &str) -> Option<String> {
    let inside = heading.strip_prefix('[')?.strip_suffix(']')?;
    let keys: Vec<&str> = inside.split('.').map(str::trim).collect();
    if keys.len() < 2 || keys.contains(&"") || inside.contains(['[', ']', '"', '\'']) {
        return None;
    }
    let mended = keys.iter().enumerate().map(|(place, name)| {
        if place > 0 && holds_names_for_rules(&key_of(keys[place - 1])) {
            write::key(&spellable(name))
        } else {
            write::key(name)
        }
    });
    Some(format!("[{}]", Vec::from_iter(mended).join(".")))
}

/// As in `4 rating = 2`.
fn lacks_comma(value: &str) -> bool {
    value
        .split_once('=')
        .is_some_and(|(before, _)| before.split_whitespace().count() == 2)
}

fn explain_key<'a>(line: &Line<'a>, trouble: &'a str, complaint: &str) -> Explanation<'a> {
    let (key, whole) = (line.key, line.whole);
    if whole.starts_with("//") || whole.starts_with(';') {
        blame(
            whole,
            "a comment starts with `#`",
            "write `#` at the start of this line",
        )
    } else if complaint.contains("must be quoted") {
        blame(
            line.words_at(trouble),
            format!("`{trouble}` needs quotes"),
            format!("write \"{trouble}\""),
        )
    } else if !whole.contains('=') {
        let advice =
            "write `name = value`, start a comment with `#`, or put rule text between ''' and '''";
        blame(whole, format!("`{whole}` has no `=`"), advice)
    } else if key.is_empty() {
        blame(
            whole,
            "a name is missing before `=`",
            "write `name = value`",
        )
    } else if key.contains(['[', '(', '{', '"', '\'']) {
        let advice =
            "a name with spaces or signs goes in quotes, and rule text goes between ''' and '''";
        blame(key, format!("`{key}` cannot be read as a name"), advice)
    } else {
        let (path, name) = key
            .rsplit_once('.')
            .filter(|_| !key.contains(".."))
            .unwrap_or(("", key));
        let dot = if path.is_empty() { "" } else { "." };
        let is_for_rules =
            matches!(&line.keys()[..], [.., section, _] if holds_names_for_rules(section));
        if is_for_rules && spellable(name) != name {
            let message = format!("a rule can't spell `{name}`, since it has spaces or signs");
            let advice = format!(
                "call it `{}`, here and in the rule",
                write::key(&spellable(name))
            );
            return blame(name, message, advice);
        }
        let message = format!("`{name}` needs quotes, since it has spaces, signs or accents");
        blame(name, message, format!("write {path}{dot}\"{name}\" = ..."))
    }
}

fn explain_value<'a>(line: &Line<'a>, complaint: &str) -> Explanation<'a> {
    let key = line.key;
    let whole_value = line
        .whole
        .split_once('=')
        .map_or("", |(_, value)| value.trim());
    // In a list or between braces, only the item that holds the trouble is at fault.
    let value = if whole_value.starts_with(['{', '[']) {
        let lead = line
            .before
            .rsplit(['=', ',', '['])
            .next()
            .unwrap_or_default();
        let tail = line
            .from_trouble
            .split([',', '}', ']'])
            .next()
            .unwrap_or_default();
        line.text[line.offset - lead.len()..line.offset + tail.len()].trim()
    } else {
        whole_value.split('#').next().unwrap_or_default().trim()
    };
    let is_made_of = |signs: &str| {
        value
            .chars()
            .all(|c| c.is_ascii_digit() || signs.contains(c))
    };
    let unreadable = || format!("`{value}` cannot be read as the value of `{key}`");
    // Elsewhere, `2d6` and `45%` only lack their quotes.
    let keys = line.keys();
    let is_constant = keys
        .iter()
        .any(|key| holds_names_for_rules(key) || key == "zones")
        && !matches!(&*key_of(key), "about" | "label" | "range");
    if let Some(advice) = advice_on_printed_value(value).filter(|_| is_constant) {
        blame(value, unreadable(), advice)
    } else if value.is_empty() {
        blame(
            key,
            format!("`{key}` has no value"),
            "write the value after `=`, on the same line",
        )
    } else if value.starts_with('=') {
        blame(
            value,
            format!("`{key}` is followed by two `=`"),
            "write one",
        )
    } else if value.starts_with(['"', '\'']) {
        let advice = "end the line after the closing quote; \
                      text that has \" in it goes between 'single quotes'";
        blame(
            value,
            format!("something follows the closing quote of `{key}`"),
            advice,
        )
    } else if is_made_of("+-,.% ;") && !value.contains("..") && !value[1..].contains('-') {
        let advice = "write a whole number in plain digits, as 5 or 1000; a list goes in [ ], \
                      and \"45%\" in quotes";
        blame(value, unreadable(), advice)
    } else if ["yes", "no"].contains(&value.to_lowercase().as_str()) {
        blame(value, unreadable(), "write true or false")
    } else if complaint.contains("assignment") || value.starts_with('{') {
        let message = format!("between the braces of `{key}`, each name needs one `=` and a value");
        blame(
            value.trim_start_matches('{'),
            message,
            "write { name = value, other = value }",
        )
    } else {
        let quote = if value.contains('"') { '\'' } else { '"' };
        let message = format!("the value of `{key}` needs quotes");
        blame(value, message, format!("write {quote}{value}{quote}"))
    }
}
