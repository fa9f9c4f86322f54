//! Checks single keys and values, for every section of a layer.

use super::LayerReader;
use crate::scenario::limits::{LARGEST_NUMBER, MOST_MISTAKES, grouped};
use crate::scenario::suggest::choices;
use crate::scenario::tree::{Keyed, Node, Value};
use crate::scenario::{Name, RuleText, did_you_mean, faces_of, is_reserved};

const TOP_KEYS: [&str; 4] = ["format", "title", "turns", "words"];
pub const MOVE_UP: &str = "move this line to the top of the file, above the first [heading]";

impl LayerReader {
    pub fn known_keys(&mut self, table: &Node, what: &str, known: &[&str]) {
        for (name, _) in table
            .entries()
            .filter(|(name, _)| !known.contains(&&*name.key))
            .take(MOST_MISTAKES)
        {
            let advice = match &*name.key {
                "title" if known.contains(&"label") => "write `label`".to_owned(),
                "battle" if known.contains(&"parameters") => {
                    "the battle is shared by all sides: write it \
                    under [battle], or [variants.NAME.battle]"
                        .to_owned()
                }
                key @ ("goal" | "plays") if known.contains(&"player") => {
                    format!("write player.{key} = ...; for a parameter, parameters.{name} = ...")
                }
                key if TOP_KEYS.contains(&key) => MOVE_UP.to_owned(),
                _ if known.contains(&"parameters")
                    && table
                        .get(&name.key)
                        .is_some_and(|node| node.table().is_none()) =>
                {
                    let parameter = || {
                        format!(
                            "for a parameter, write parameters.{name} = ...; for a step, \
                             steps.{name} = ..."
                        )
                    };
                    did_you_mean(&name.shown, known.iter().copied()).unwrap_or_else(parameter)
                }
                _ => choices(&name.shown, known.iter().copied()),
            };
            self.refuse(name, format!("`{name}` has no meaning in {what}"), advice);
        }
    }

    /// A line below a heading belongs to that heading, so a stray `turns = 8` would pass for a
    /// name.
    pub fn is_free_name(&mut self, name: &Name) -> bool {
        if name.key.is_empty() {
            self.refuse(
                name,
                "this name is empty",
                "write a name between the quotes",
            );
        } else if TOP_KEYS.contains(&&*name.key) {
            let message = format!(
                "`{name}` is a setting of the whole file, and cannot be used as a name here"
            );
            self.refuse(name, message, format!("{MOVE_UP}, or choose another name"));
        } else {
            return true;
        }
        false
    }

    pub fn refuse_reserved(&mut self, name: &Name, what: &str) {
        let meaning = if faces_of(&name.key).is_some() {
            "is a die"
        } else if is_reserved(&name.key) {
            "is reserved"
        } else {
            return;
        };
        let message = format!("`{name}` {meaning} in rule text, so a {what} cannot have that name");
        self.refuse(
            name,
            message,
            format!("choose another, such as `my_{}`", name.key),
        );
    }

    pub fn expect_table(&mut self, name: &Name, node: &Node, example: &str) -> bool {
        if node.table().is_some() {
            return true;
        }
        let advice = match node.value {
            Value::Text(_) if &*name.key == "about" => {
                "a note cannot stand here: start the line with `#`".to_owned()
            }
            Value::List(_) if node.span.text().starts_with("[[") => {
                "write the heading in single brackets".to_owned()
            }
            _ => format!("write {name} = {example}"),
        };
        self.refuse_value(
            node,
            format!(
                "`{name}` must be a table of named values, but is {}",
                kind_of(node)
            ),
            advice,
        );
        false
    }

    pub fn text(&mut self, name: &Name, node: &Node) -> Node {
        if node.text().is_some() {
            return node.clone();
        }
        let message = format!("`{name}` must be text in quotes, but is {}", kind_of(node));
        let advice = match node.value {
            Value::Table(_) => {
                "write name = \"text\", with quotes round a name that has a dot in it".to_owned()
            }
            Value::List(_) => {
                "write one text; for several lines, put ''' before them and ''' after".to_owned()
            }
            _ => format!("write \"{}\"", node.span.text()),
        };
        self.refuse_value(node, message, advice);
        Node::new(Value::Text(RuleText::verbatim(&node.span)), &node.span)
    }

    pub fn note(&mut self, key: &Name, node: &Node) -> Option<String> {
        self.text(key, node)
            .text()
            .map(|text| text.text.trim().to_owned())
    }

    /// Text that reports show in place of a name, so it cannot be blank.
    pub fn label(&mut self, key: &Name, node: &Node) -> Node {
        let label = self.text(key, node);
        if label.text().is_some_and(|text| text.text.trim().is_empty()) {
            self.refuse_value(
                node,
                "this label is empty",
                "write a few words between the quotes",
            );
        }
        label
    }

    /// Text that names something.
    pub fn name(&mut self, key: &Name, node: &Node) -> Name {
        let name = self.text(key, node).text_as_name();
        if name.key.is_empty() {
            self.refuse(
                &name,
                format!("`{key}` is empty"),
                "write a word between the quotes",
            );
        }
        name
    }

    pub fn names(&mut self, key: &Name, node: &Node) -> Vec<Name> {
        if let Value::List(items) = &node.value {
            return items.iter().map(|item| self.name(key, item)).collect();
        }
        let example = node
            .text()
            .map_or("name", |text| &text.text)
            .split(',')
            .map(str::trim)
            .collect::<Vec<_>>();
        let message = format!("`{key}` must be a list, but is {}", kind_of(node));
        self.refuse_value(
            node,
            message,
            format!("write {key} = [\"{}\"]", example.join("\", \"")),
        );
        Vec::new()
    }

    /// Whether `name` is one of the `known` sides or sweeps.
    pub fn is_among(&mut self, name: &Name, what: &str, known: &Keyed) -> bool {
        self.is_listed(name, what, None, known)
    }

    /// Whether `name` is one of the `variants`, or the baseline, which a file need not state.
    pub fn is_variant(&mut self, name: &Name, variants: &Keyed) -> bool {
        self.is_listed(name, "variant", Some("baseline"), variants)
    }

    fn is_listed(
        &mut self,
        name: &Name,
        what: &str,
        unstated: Option<&str>,
        known: &Keyed,
    ) -> bool {
        let is_known = known.get(&name.key).is_some() || unstated == Some(&*name.key);
        if !is_known && self.mistakes.len() < MOST_MISTAKES {
            let stated = known.iter().map(|(name, _)| &*name.shown);
            self.refuse(
                name,
                format!("there is no {what} `{name}`"),
                choices(&name.shown, unstated.into_iter().chain(stated)),
            );
        }
        is_known
    }

    /// Notes each word of the file's `words` list.
    pub fn word_list(&mut self, key: &Name, node: &Node) {
        for word in self.names(key, node) {
            self.note_word(&word);
        }
    }

    pub fn number_within(&mut self, name: &Name, node: &Node, least: i64, most: i64) -> Node {
        let range = format!("from {} to {}", grouped(least), grouped(most));
        let written = node.span.text();
        let is_whole = written
            .chars()
            .all(|c| c.is_ascii_digit() || "+-_".contains(c))
            && written.len() > 18;
        match node.value {
            Value::Number(number) if (least..=most).contains(&number) => return node.clone(),
            Value::Figure if !is_whole => self.refuse_value(
                node,
                format!("`{name}` is {written}, but must be a whole number"),
                "count in smaller steps, such as halves or percent, \
                 and divide in the rule with round_down(A / B)",
            ),
            Value::Number(_) | Value::Figure => self.refuse_value(
                node,
                format!("`{name}` is past its limit: it must be {range}"),
                format!("write a number {range}"),
            ),
            _ => self.refuse_value(
                node,
                format!("`{name}` must be a whole number, but is {}", kind_of(node)),
                format!("write a number {range}, with no quotes"),
            ),
        }
        Node::new(Value::Number(least.max(0)), &node.span)
    }

    /// A whole number, a yes/no or a word.
    pub fn constant(&mut self, name: &Name, node: &Node) -> Node {
        match node.value {
            Value::YesNo(_) => node.clone(),
            Value::Number(_) | Value::Figure => {
                self.number_within(name, node, -LARGEST_NUMBER, LARGEST_NUMBER)
            }
            Value::Text(_) => {
                let word = self.name(name, node);
                Node::new(Value::Word(self.note_word(&word)), &node.span)
            }
            _ => {
                let advice = "write a whole number, true, false or a \"word\"; \
                              lists and tables go under [tables]";
                self.refuse_value(
                    node,
                    format!("`{name}` must be a single value, but is {}", kind_of(node)),
                    advice,
                );
                Node::new(Value::Number(0), &node.span)
            }
        }
    }
}

pub fn kind_of(node: &Node) -> &'static str {
    match node.value {
        Value::Number(_) | Value::Figure => "a number",
        Value::YesNo(_) | Value::Removed => "a yes/no",
        Value::Text(_) | Value::Word(_) => "text",
        Value::List(_) => "a list",
        Value::Table(_) | Value::Rolls(_) | Value::Filled(..) => "a table",
    }
}
