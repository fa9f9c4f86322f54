//! Tells where U+2028 and U+2029 end a line. To TOML they never do, but some word processors put
//! them between lines, and such files must go on running.

use super::decode::Doubt;
use super::tidy::{quoted_length, tidy};
use toml::de::DeTable;

pub const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];

/// Each separator becomes a line end, unless it is in a one-line string or in the prose of a
/// comment.
pub fn settle(text: String, doubts: &mut Vec<Doubt>) -> String {
    if !text.contains(SEPARATORS) {
        return text;
    }
    let has_line_ends = text.trim_end().contains('\n');
    let mut settled = String::with_capacity(text.len());
    let (mut is_in_comment, mut open_brackets, mut line) = (false, 0_usize, 0);
    let mut rest = text.as_str();
    while let Some(letter) = rest.chars().next() {
        let (mut length, mut is_kept) = (letter.len_utf8(), false);
        match letter {
            '\n' => is_in_comment = false,
            _ if is_in_comment && SEPARATORS.contains(&letter) => {
                let mut lines =
                    rest[length..].split(|end| end == '\n' || SEPARATORS.contains(&end));
                let next = tidy(lines.next().unwrap_or_default()).text;
                let next = next.trim();
                let is_idle = next.is_empty() || next.starts_with('#');
                is_kept = has_line_ends && !is_idle && !is_toml(next, open_brackets > 0);
                is_in_comment = is_kept;
                if has_line_ends && !is_idle && !is_kept {
                    doubts.push(ends_a_comment(letter, line + 1));
                }
            }
            _ if is_in_comment => {}
            '#' => is_in_comment = true,
            '[' | '{' => open_brackets += 1,
            ']' | '}' => open_brackets = open_brackets.saturating_sub(1),
            '"' | '\'' => {
                length = quoted_length(rest);
                is_kept = !rest.starts_with("'''") && !rest.starts_with("\"\"\"");
            }
            _ => {}
        }
        for letter in rest[..length].chars() {
            let ends_line = letter == '\n' || !is_kept && SEPARATORS.contains(&letter);
            settled.push(if ends_line { '\n' } else { letter });
            line += usize::from(ends_line);
        }
        rest = &rest[length..];
    }
    settled
}

/// Whether a line starts as a heading, a key or an item of a list does.
fn is_toml(line: &str, is_in_brackets: bool) -> bool {
    let is_key = |(end, _): (usize, &str)| DeTable::parse(&format!("{}= 1", &line[..end])).is_ok();
    let is_item = || {
        let marks = |letter: char| letter.is_ascii_digit() || "\"'{}],+-".contains(letter);
        let line = line.to_lowercase();
        line.starts_with(marks) || line.starts_with("true") || line.starts_with("false")
    };
    // A key in quotes may hold a few `=` of its own.
    line.starts_with('[')
        || line.match_indices('=').take(8).any(is_key)
        || is_in_brackets && is_item()
}

fn ends_a_comment(separator: char, line: usize) -> Doubt {
    Doubt {
        line,
        message: format!(
            "this counts as a line of its own, though your editor may show it as part of the \
             comment before it: a mark that cannot be seen (U+{:04X}) stands between them",
            u32::from(separator)
        ),
        advice: "delete the mark, and press Enter there if this is meant to count",
    }
}
