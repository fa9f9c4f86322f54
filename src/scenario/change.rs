//! Reads `PATH=VALUE` as a layer that sets that one value.

use super::dotted_names::abbreviation_in;
use super::flag::{flag_span, sides_of_equals, unquoted};
use super::layer::LayerReader;
use super::parse::parse;
use super::path::Path;
use super::tree::{Node, Value};
use super::{Mistake, Mistakes, Name, RuleText, Span, write};
use std::fmt;

/// A `--set`, or one value of a `--vary`.
#[derive(Debug, Clone)]
pub struct Change {
    pub(super) path: Path,
    /// As typed.
    pub(super) stated: Node,
    /// In the standard shape.
    pub(super) layer: Node,
    spelt: String,
    words: Vec<Name>,
}

impl Change {
    pub fn parse(flag_text: &str) -> Result<Self, Mistakes> {
        let (path, value) = path_and_rest(
            &flag_span("--set", flag_text),
            "write PATH=VALUE, as in base=4",
        )?;
        let stated = stated_value(&path, &value)?;
        Self::new(&path, stated)
    }

    pub(super) fn new(path: &Path, stated: Node) -> Result<Self, Mistakes> {
        let (change, mistakes) = Self::with_mistakes(path, stated);
        if mistakes.is_empty() {
            Ok(change)
        } else {
            Err(abbreviation_in(&path.span).map_or(mistakes, |cause| vec![cause]))
        }
    }

    pub(super) fn with_mistakes(path: &Path, stated: Node) -> (Self, Mistakes) {
        let mut reader = LayerReader::default();
        // A path names a parameter's value, so a table cannot stand for it here, as it can in a
        // file.
        let value = match path.parameter() {
            Some(name) if stated.table().is_some() => reader.constant(name, &stated),
            _ => stated.clone(),
        };
        let written = path.keys_in_layer().into_iter().rfold(value, Node::under);
        let layer = reader.layer(&written, "a path", &["battle"]);
        (
            Self {
                path: path.clone(),
                spelt: write::as_typed(&stated),
                stated,
                layer,
                words: reader.vocabulary.words,
            },
            reader.mistakes,
        )
    }

    /// As it was typed.
    pub fn path(&self) -> &str {
        &self.path.shown
    }

    pub fn value(&self) -> &str {
        &self.spelt
    }

    pub fn number(&self) -> Option<i64> {
        self.stated.number()
    }

    /// Each word that the new value holds, outside rule text.
    pub fn words(&self) -> &[Name] {
        &self.words
    }

    /// `None` unless the new value is the text of a step, measure or check.
    pub fn rule_text(&self) -> Option<&RuleText> {
        self.stated.text().filter(|_| self.path.holds_rule_text())
    }

    /// Whether both change the same thing, however they spell it.
    pub fn has_path_of(&self, other: &Self) -> bool {
        self.path.identity() == other.path.identity()
    }

    pub fn is_of_turns(&self) -> bool {
        self.path.plain_keys() == ["turns"]
    }

    /// Whether it replaces or removes the text of a step.
    pub fn is_of_step(&self) -> bool {
        self.path.plain_keys()[0] == "steps"
    }

    /// Refuses a word in place of a number and the reverse, where the slip is still easy to name.
    pub(super) fn check_kind(&self, now: &Node) -> Result<(), Mistake> {
        let takes_either = matches!(
            self.path.plain_keys()[..],
            ["decks", _, "cards", _] | ["decks", _, "cards", _, "count"] | ["decks", _, "hand"]
        ) || self.is_of_turns()
            && (now.word().is_some() || self.spelt.contains(char::is_alphabetic));
        let (kind, advice) = match (&now.value, &self.stated.value) {
            _ if takes_either => return Ok(()),
            (Value::Number(_), Value::Text(_))
                if self.spelt.contains([',', '.', '-', ':', ' ']) =>
            {
                (
                    "a whole number",
                    "write one number or, for a sweep, \
                     a list (2,3,5) or a range (2..6, 0..50:10)"
                        .into(),
                )
            }
            (Value::Number(number), Value::Text(_)) => {
                ("a whole number", format!("write one, such as {number}"))
            }
            (Value::YesNo(_), Value::Text(_)) => ("a yes/no", "write true or false".into()),
            (Value::Word(word), Value::Number(_) | Value::YesNo(_)) => {
                ("a word", format!("write one, such as {word}"))
            }
            _ => return Ok(()),
        };
        let message = format!(
            "`{}` is {kind}, and cannot be `{}`",
            self.path(),
            self.value()
        );
        Err(Mistake::at(&self.stated.span, message).advise(advice))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path(), self.value())
    }
}

pub fn path_and_rest(flag: &Span, advice: &str) -> Result<(Path, Span), Mistakes> {
    let Some((path, rest)) = sides_of_equals(flag) else {
        let message = format!(
            "{} needs a path, then `=`, then a value, but got `{}`",
            flag.source.name,
            flag.text()
        );
        return Err(vec![Mistake::at(flag, message).advise(advice)]);
    };
    Ok((Path::parse(&path)?, rest))
}

/// Words need no quotes here, and quotes don't make a number a word, since a shell may have left
/// them on.
pub fn stated_value(path: &Path, typed: &Span) -> Result<Node, Mistakes> {
    let span = unquoted(typed);
    let text = span.text();
    let lower = text.trim().to_lowercase();
    let is_figure = lower.contains(|c: char| c.is_ascii_digit()) && lower.parse::<f64>().is_ok();
    let value = match lower.as_str() {
        "false" if matches!(path.plain_keys()[..], ["steps", _]) => Value::YesNo(false),
        _ if path.holds_rule_text() => Value::Text(RuleText::verbatim(&span)),
        "true" | "false" => Value::YesNo(lower == "true"),
        _ if is_figure => lower.parse().map_or(Value::Figure, Value::Number),
        _ if lower.starts_with(['[', '{']) => return toml_value(&span),
        _ => Value::Text(RuleText::verbatim(&span)),
    };
    Ok(Node { value, span })
}

fn toml_value(span: &Span) -> Result<Node, Mistakes> {
    let mut mistakes = Vec::new();
    let line = parse(
        &span.source.name,
        &format!("value = {}", span.text().replace('\n', " ")),
        &mut mistakes,
    )?;
    line.get("value")
        .filter(|_| mistakes.is_empty())
        .cloned()
        .ok_or(mistakes)
}
