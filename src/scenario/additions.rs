//! Finds the names that a layer adds where it may have meant to change one that is there.

use super::merge::anchor;
use super::near::Speller;
use super::stack::Variant;
use super::tree::{Node, Value};
use super::{Name, ScenarioFile};
use std::sync::Arc;

/// A new name, and the one beside it that it is nearly.
pub struct NearMiss {
    pub added: Name,
    pub near: Name,
    /// "card", "unit" and so on.
    pub role: &'static str,
    /// A measure has its point though nothing reads it.
    pub is_measure: bool,
}

impl ScenarioFile {
    /// One that several cases have is listed for each.
    pub fn near_misses(&self, speller: &mut Speller) -> Vec<NearMiss> {
        let mut search = Search {
            speller,
            path: Vec::new(),
            found: Vec::new(),
        };
        let layers = &self.stack.layers;
        let baseline = &layers.variants[0].name;
        for (variant, Variant { name, .. }) in layers.variants.iter().enumerate() {
            if search.speller.nearly(name, [baseline]).is_some() {
                search.found.push(NearMiss {
                    added: name.clone(),
                    near: baseline.clone(),
                    role: "variant",
                    is_measure: false,
                });
            }
            for side in layers.side_numbers() {
                let rules = self.stack.rules(variant, side, &mut Vec::new());
                let of_side = side
                    .filter(|_| variant == 0)
                    .map(|side| &layers.sides[side].1);
                for layer in layers.own(variant, side).chain(of_side) {
                    search.compare(layer, &rules);
                }
            }
        }
        search.found
    }
}

struct Search<'a> {
    speller: &'a mut Speller,
    /// The keys that lead to the part in hand.
    path: Vec<Arc<str>>,
    found: Vec<NearMiss>,
}

impl Search<'_> {
    /// `rules` is the same part of the rules once the layer has been laid. A name that was there
    /// before keeps its span.
    fn compare(&mut self, layer: &Node, rules: &Node) {
        if let (Value::Rolls(stated), Value::Rolls(laid)) = (&layer.value, &rules.value) {
            for (low, row) in &stated.rows {
                if let Some(laid) = laid.rows.get(low) {
                    self.compare(&row.entry, &laid.entry);
                }
            }
        }
        for (name, stated) in layer.entries() {
            let Some((kept, laid)) = rules.entry(&name.key) else {
                continue;
            };
            if kept.span != name.span {
                self.path.push(name.key.clone());
                self.compare(stated, laid);
                self.path.pop();
            } else if let Some(role) = self.role().filter(|_| anchor(stated).is_none()) {
                // A layer that states both names knows that they differ.
                let beside = (rules.entries())
                    .filter(|(other, node)| !node.is_removed() && layer.get(&other.key).is_none());
                let near = self.speller.nearly(name, beside.map(|(other, _)| other));
                let is_measure = self.section() == ["measures"];
                self.found.extend(near.map(|near| NearMiss {
                    added: name.clone(),
                    near: near.clone(),
                    role,
                    is_measure,
                }));
            }
        }
    }

    /// The path, whether or not it is under `[battle]`.
    fn section(&self) -> Vec<&str> {
        let keys = self.path.iter().map(|key| &**key);
        let in_battle = self.path.first().is_some_and(|key| &**key == "battle");
        keys.skip(in_battle.into()).collect()
    }

    /// `None` where the keys have fixed meanings.
    fn role(&self) -> Option<&'static str> {
        Some(match self.section()[..] {
            ["parameters"] => "parameter",
            ["zones"] => "zone",
            ["zones", _, "units"] => "unit",
            ["zones", ..] | ["decks", _, "cards", _] => "attribute",
            ["tables"] => "table",
            ["tables", ..] => "row",
            ["state"] => "variable",
            ["state", _] => "cell",
            ["decks"] => "deck",
            ["decks", _, "cards"] => "card",
            ["steps"] => "step",
            ["measures"] => "measure",
            ["checks"] => "check",
            _ => return None,
        })
    }
}
