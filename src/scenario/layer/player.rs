//! Reads a layer's `[player]`. Whether the goal's measure exists is judged with the rules.

use super::LayerReader;
use crate::scenario::tree::{Node, Value};
use crate::scenario::{Goal, Name, did_you_mean, key_of};

pub const PLAYER_KEYS: [&str; 2] = ["goal", "plays"];
const DIRECTIONS: [&str; 2] = ["highest", "lowest"];

impl LayerReader {
    pub(super) fn player(&mut self, name: &Name, node: &Node) -> Node {
        let example = "{ goal = \"highest used\" }, or give it a [player] heading";
        self.expect_table(name, node, example);
        self.known_keys(node, "[player]", &PLAYER_KEYS);
        self.each(node, |reader, key, node| match &*key.key {
            "goal" => Some(reader.goal(node)),
            "plays" => Some(reader.plays(node)),
            _ => None,
        })
    }

    fn goal(&mut self, node: &Node) -> Node {
        if goal(node).is_none() {
            let message = format!("the player's `goal` cannot be {}", as_quoted(node));
            let written = node.text().map_or("", |text| text.text.trim());
            self.refuse_value(node, message, advice_on_goal(written));
        }
        node.clone()
    }

    fn plays(&mut self, node: &Node) -> Node {
        let word = node.text_as_name();
        if !matches!(&*word.key, "best" | "random") {
            let message = format!("the player's `plays` cannot be {}", as_quoted(node));
            self.refuse(&word, message, "write \"best\" or \"random\"");
        }
        Node::new(Value::Word(word), &node.span)
    }
}

/// `None` unless it is "highest M" or "lowest M".
pub fn goal(node: &Node) -> Option<Goal> {
    let text = node.text()?;
    let written = text.text.trim_end();
    let (direction, measure) = written.trim_start().split_once(char::is_whitespace)?;
    let (direction, measure) = (key_of(direction), measure.trim_start());
    let span = text.span_of(written.len() - measure.len()..written.len());
    let measure = Name::new(measure, span);
    (DIRECTIONS.contains(&&*direction) && !measure.key.is_empty()).then(|| Goal {
        wants_highest: direction == "highest",
        measure,
    })
}

fn as_quoted(node: &Node) -> String {
    match node.text() {
        Some(text) if text.text.trim().is_empty() => "empty".to_owned(),
        Some(text) => format!("`{}`", text.text.trim()),
        None => format!("`{}`", node.span.excerpt()),
    }
}

fn advice_on_goal(written: &str) -> String {
    let (first, measure) = written
        .split_once(char::is_whitespace)
        .unwrap_or((written, ""));
    let (first, measure) = (key_of(first), measure.trim());
    match &*first {
        "win" | "wins" | "to" if matches!(&*key_of(measure), "" | "win") => {
            "in a battle with `win`, leave `goal` out, and each side plays to win; \
             otherwise name a measure, as in \"highest used\""
                .into()
        }
        "" | "highest" | "lowest" => {
            "write \"highest\" or \"lowest\" and then a measure, as in \"lowest stalls\"".into()
        }
        _ if measure.is_empty() => {
            format!("write \"highest {written}\" or \"lowest {written}\"")
        }
        _ => did_you_mean(&first, DIRECTIONS)
            .unwrap_or_else(|| format!("write \"highest {measure}\" or \"lowest {measure}\"")),
    }
}
