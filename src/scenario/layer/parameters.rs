//! Reads a parameter: a bare value, or a table that also has a label, a range and a note.

use super::LayerReader;
use crate::scenario::tree::Node;
use crate::scenario::{Name, did_you_mean};

const KEYS: [&str; 4] = ["value", "label", "range", "about"];

impl LayerReader {
    pub(super) fn parameter(&mut self, parameter: &Name, node: &Node) -> Node {
        self.refuse_reserved(parameter, "parameter");
        // A table with none of these keys is more likely a look-up table under the wrong heading.
        let is_meant = |key: &str| KEYS.contains(&key) || did_you_mean(key, KEYS).is_some();
        if !node.entries().any(|(key, _)| is_meant(&key.key)) {
            return self.constant(parameter, node).under_key("value");
        }
        self.known_keys(node, &format!("the parameter `{parameter}`"), &KEYS);
        self.each(node, |reader, key, node| match &*key.key {
            "value" => Some(reader.constant(parameter, node)),
            "label" => Some(reader.label(key, node)),
            "range" if node.text().is_none() => {
                let message = format!("the range of `{parameter}` must be one text in quotes");
                let advice = "write a list as \"2, 3, 5\", or a range as \"2..6\"";
                reader.refuse_value(node, message, advice);
                None
            }
            "range" | "about" => Some(reader.text(key, node)),
            _ => None,
        })
    }
}
