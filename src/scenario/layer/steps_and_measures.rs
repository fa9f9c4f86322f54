//! Reads a layer's steps and measures, but not their rule text.

use super::LayerReader;
use crate::scenario::tree::{Node, Value};
use crate::scenario::{Name, Published, key_of};

impl LayerReader {
    pub(super) fn step(&mut self, step: &Name, node: &Node) -> Node {
        if self.note_piece("the steps".to_owned(), step, node) {
            // Only its text goes, so that steps anchored to it keep their place.
            return Node::new(Value::Removed, &node.span).under_key("text");
        }
        if node.table().is_none() {
            return self.text(step, node).under_key("text");
        }
        self.known_keys(
            node,
            &format!("the step `{step}`"),
            &["text", "after", "before", "when", "about"],
        );
        let has_after = node.get("after").is_some();
        self.each(node, |reader, key, node| match &*key.key {
            "text" | "about" => Some(reader.text(key, node)),
            "when" => {
                let word = reader.name(key, node);
                if &*word.key != "start" {
                    let advice = "write when = \"start\" for a step that runs once; \
                                  for any other, put an `if` in its text";
                    reader.refuse(
                        &word,
                        format!("`when` of the step `{step}` cannot be `{word}`"),
                        advice,
                    );
                }
                Some(Node::new(Value::Word(word), &node.span))
            }
            "before" if has_after => {
                reader.refuse(
                    key,
                    format!("the step `{step}` has both `after` and `before`"),
                    "keep one of the two",
                );
                None
            }
            "after" | "before" => Some(Node::new(Value::Word(reader.name(key, node)), &node.span)),
            _ => None,
        })
    }

    pub(super) fn measure(&mut self, measure: &Name, node: &Node) -> Node {
        self.refuse_reserved(measure, "measure");
        if node.table().is_none() {
            return self.text(measure, node).under_key("value");
        }
        self.known_keys(
            node,
            &format!("the measure `{measure}`"),
            &["value", "label", "better", "published", "show_as", "about"],
        );
        self.each(node, |reader, key, node| match &*key.key {
            "value" | "label" | "about" => Some(reader.text(key, node)),
            "better" => Some(reader.one_of(measure, key, node, ["higher", "lower"])),
            "show_as" => Some(reader.one_of(measure, key, node, ["number", "percent"])),
            "published" => {
                if published(node).is_none() {
                    let message = format!("the published figure of `{measure}` cannot be read");
                    reader.refuse_value(
                        node,
                        message,
                        "write a percentage as \"45%\", or a number as 1.28",
                    );
                }
                Some(node.clone())
            }
            _ => None,
        })
    }

    /// A key of a measure that takes one of two words.
    fn one_of(&mut self, measure: &Name, key: &Name, node: &Node, words: [&str; 2]) -> Node {
        let word = node.text_as_name();
        if !words.contains(&&*word.key) {
            let (key, written) = (&key.key, node.span.text());
            let message = format!("`{key}` of the measure `{measure}` cannot be {written}");
            let [one, other] = words;
            self.refuse(&word, message, format!("write \"{one}\" or \"{other}\""));
        }
        Node::new(Value::Word(word), &node.span)
    }
}

/// Reads the digits as written, since `1.50` claims more than `1.5`.
pub fn published(node: &Node) -> Option<Published> {
    let written = match &node.value {
        Value::Text(text) => text.text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Figure => node.span.text().replace('_', ""),
        _ => return None,
    };
    let plain = key_of(&written);
    let (figure, percent) = plain
        .strip_suffix('%')
        .map_or((&*plain, 0), |figure| (figure.trim_end(), 2));
    let (digits, exponent) = figure.split_once('e').unwrap_or((figure, "0"));
    let exponent = i64::from(exponent.parse::<i16>().ok()?) - percent;
    let decimals = digits
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len() as i64);
    let value: f64 = format!("{digits}e{exponent}").parse().ok()?;
    let last_digit: f64 = format!("1e{}", exponent - decimals).parse().ok()?;
    (value.is_finite() && last_digit.is_normal()).then_some(Published {
        written,
        value,
        last_digit,
    })
}
