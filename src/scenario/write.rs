//! Writes a tree as TOML text.

use super::rolls::spell;
use super::tree::{Node, Value};
use std::fmt::Write;

pub fn key(name: &str) -> String {
    let is_bare = !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare {
        name.to_owned()
    } else {
        quoted(name)
    }
}

/// In a path, only a name that would be split needs quotes.
pub fn path_key(name: &str) -> String {
    if name.replace("..", "").contains(['.', '=']) {
        format!("\"{name}\"")
    } else {
        name.to_owned()
    }
}

pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            '\n' => quoted.push_str("\\n"),
            _ if needs_escape(letter) => drop(write!(quoted, "\\u{:04X}", u32::from(letter))),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

fn needs_escape(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}')
}

/// As on the command line, where words and rule text have no quotes.
pub fn as_typed(node: &Node) -> String {
    match &node.value {
        Value::Text(text) => text.text.trim().to_owned(),
        Value::Word(word) => word.to_string(),
        _ => inline(node),
    }
}

/// On one line.
pub fn inline(node: &Node) -> String {
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    match &node.value {
        Value::Number(number) => number.to_string(),
        Value::Figure => node.span.text().to_owned(),
        Value::YesNo(yes) => yes.to_string(),
        Value::Removed => "false".to_owned(),
        Value::Text(text) => quoted(&text.text),
        Value::Word(word) => quoted(&word.shown),
        Value::List(items) => list(items.iter().map(inline).collect()),
        Value::Rolls(rolls) if is_plain_list(node) => {
            list(rolls.rows.values().map(|row| inline(&row.entry)).collect())
        }
        Value::Filled(fill, cells) if cells.is_empty() => inline(fill),
        Value::Table(_) | Value::Rolls(_) | Value::Filled(..) => {
            let entries: Vec<_> = entries(node)
                .iter()
                .map(|(key, node)| format!("{key} = {}", inline(node)))
                .collect();
            if entries.is_empty() {
                "{}".to_owned()
            } else {
                format!("{{ {} }}", entries.join(", "))
            }
        }
    }
}

fn is_plain_list(node: &Node) -> bool {
    matches!(&node.value, Value::Rolls(rolls) if rolls.is_list && rolls.otherwise.is_none())
}

/// The keys as TOML writes them, with their values.
fn entries(node: &Node) -> Vec<(String, &Node)> {
    let Value::Rolls(rolls) = &node.value else {
        return node
            .entries()
            .map(|(name, node)| (key(&name.shown), node))
            .collect();
    };
    let rows = rolls
        .rows
        .iter()
        .map(|(&low, row)| (key(&spell((low, row.high))), &row.entry));
    rolls
        .about
        .iter()
        .map(|about| ("about".to_owned(), about))
        .chain(rows)
        .chain(
            rolls
                .otherwise
                .iter()
                .map(|row| ("otherwise".to_owned(), &row.entry)),
        )
        .collect()
}

/// A whole file, with a heading for each table that holds more than a line should.
pub fn document(text: &mut String, heading: &str, table: &Node) {
    const LONGEST_LINE: usize = 110;
    // Plain lines must come before the headings of inner tables, and the order of the keys must be
    // kept.
    let mut sections = Vec::new();
    let mut lines = String::new();
    for (key, node) in entries(table) {
        let value = node
            .text()
            .map_or_else(|| inline(node), |written| self::text(&written.text));
        let can_have_heading = value.starts_with('{');
        if can_have_heading
            && (heading.is_empty()
                || key.len() + value.len() > LONGEST_LINE
                || !sections.is_empty())
        {
            sections.push((key, node));
        } else if sections.is_empty() || heading.is_empty() {
            lines += &format!("{key} = {value}\n");
        } else {
            // A plain value cannot follow a heading, and must not jump the queue.
            lines.extend(
                sections
                    .drain(..)
                    .map(|(key, node)| format!("{key} = {}\n", inline(node))),
            );
            lines += &format!("{key} = {value}\n");
        }
    }
    if !heading.is_empty() && (!lines.is_empty() || sections.is_empty()) {
        *text += &format!("\n[{heading}]\n");
    }
    *text += &lines;
    for (key, node) in sections {
        document(
            text,
            &if heading.is_empty() {
                key
            } else {
                format!("{heading}.{key}")
            },
            node,
        );
    }
}

/// In quotes, over several lines if it has several.
pub fn text(text: &str) -> String {
    spread_over_lines(text).unwrap_or_else(|| quoted(text))
}

fn spread_over_lines(text: &str) -> Option<String> {
    let fits = text.contains('\n')
        && !text.contains("'''")
        && !text.contains(|c| c != '\n' && needs_escape(c));
    fits.then(|| format!("'''\n{text}'''"))
}
