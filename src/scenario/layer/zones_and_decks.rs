//! Reads a layer's zones, units, decks and cards.

use super::{LayerReader, Owner};
use crate::scenario::Name;
use crate::scenario::limits::{MOST_CARDS, MOST_UNITS};
use crate::scenario::tree::{Keyed, Node, Value};
use std::sync::Arc;

impl LayerReader {
    pub(super) fn zone(&mut self, zone: &Name, node: &Node) -> Node {
        self.refuse_none(zone, "zone");
        self.note_word(zone);
        self.expect_table(
            zone,
            node,
            &format!("{{ units = {} }}", node.number().unwrap_or(4)),
        );
        self.each(node, |reader, key, node| {
            Some(match (&*key.key, &node.value) {
                ("units", Value::Table(_)) => reader.section(key, node, |reader, unit, node| {
                    reader.unit(zone, unit, node)
                }),
                ("units", Value::List(_)) => reader.unit_list(zone, key, node),
                ("units", _) => reader.number_within(key, node, 0, MOST_UNITS),
                _ => reader.attribute(Owner::Zone, key, node),
            })
        })
    }

    /// Named units with no attributes, which replace those beneath.
    fn unit_list(&mut self, zone: &Name, key: &Name, list: &Node) -> Node {
        let mut units = Keyed::default();
        for name in self.names(key, list) {
            if units.get(&name.key).is_some() {
                let advice = format!("give each its own name, such as \"Second {name}\"");
                self.refuse(
                    &name,
                    format!("`{zone}` lists the unit `{name}` twice"),
                    advice,
                );
            } else if !name.key.is_empty() {
                let plain = Node::empty_table(&name.span);
                units.set(&name, self.unit(zone, &name, &plain));
            }
        }
        if units.is_empty() {
            return Node::new(Value::Number(0), &list.span);
        }
        let others = Arc::new(Node::new(Value::Removed, &list.span));
        Node::new(Value::Filled(others, units), &list.span)
    }

    fn unit(&mut self, zone: &Name, unit: &Name, node: &Node) -> Node {
        if self.note_piece(format!("the units of `{zone}`"), unit, node) {
            return Node::new(Value::Removed, &node.span);
        }
        self.refuse_none(unit, "unit");
        self.note_word(unit);
        self.expect_table(unit, node, "{}, with any attributes between the braces");
        self.each(node, |reader, key, node| {
            Some(reader.attribute(Owner::Unit, key, node))
        })
    }

    pub(super) fn deck(&mut self, deck: &Name, node: &Node) -> Node {
        self.refuse_reserved(deck, "deck");
        self.expect_table(deck, node, "{ cards = { advance = 4, hold = 2 } }");
        self.each(node, |reader, key, node| match &*key.key {
            "about" => Some(reader.text(key, node)),
            "hand" => Some(reader.card_count(key, node, 1)),
            "cards" => Some(reader.section(key, node, |reader, card, node| {
                reader.card(deck, card, node)
            })),
            _ => {
                let advice = crate::scenario::did_you_mean(&key.shown, ["about", "hand", "cards"])
                    .unwrap_or_else(|| {
                        format!(
                            "a deck has `hand` and `cards`; cards go under [decks.{deck}.cards]"
                        )
                    });
                if reader.is_free_name(key) {
                    reader.refuse(
                        key,
                        format!("`{key}` has no meaning in the deck `{deck}`"),
                        advice,
                    );
                }
                None
            }
        })
    }

    fn card(&mut self, deck: &Name, card: &Name, node: &Node) -> Node {
        if self.note_piece(format!("the cards of `{deck}`"), card, node) {
            return Node::new(Value::Removed, &node.span);
        }
        self.note_word(card);
        if node.table().is_none() {
            return self.card_count(card, node, 0).under_key("count");
        }
        self.each(node, |reader, key, node| {
            Some(if &*key.key == "count" {
                reader.card_count(key, node, 0)
            } else {
                reader.attribute(Owner::Card, key, node)
            })
        })
    }

    /// A number, or the name of a parameter.
    fn card_count(&mut self, name: &Name, node: &Node, least: i64) -> Node {
        match node.value {
            Value::Text(_) => Node::new(Value::Word(self.name(name, node)), &node.span),
            _ => self.number_within(name, node, least, MOST_CARDS),
        }
    }

    fn attribute(&mut self, owner: Owner, key: &Name, node: &Node) -> Node {
        if &*key.key == "about" {
            return self.text(key, node);
        }
        let attribute = self.constant(key, node);
        self.vocabulary
            .attributes
            .insert((owner, key.key.clone()), attribute.value.clone());
        attribute
    }

    fn refuse_none(&mut self, name: &Name, what: &str) {
        if &*name.key == "none" {
            self.refuse(
                name,
                format!("`none` means no {what} at all, so a {what} cannot have that name"),
                "choose another",
            );
        }
    }
}
