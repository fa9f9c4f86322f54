//! Picks the control that suits a value, and the words that are worth offering for it.

use super::model::Control;
use crate::scenario::key_of;
use crate::workbench::tree::{Single, Tree};
use crate::workbench::view::View;
use indexmap::IndexMap;

/// A longer menu is no help.
const MOST_WORDS: usize = 64;

pub struct Controls<'a> {
    view: &'a View,
    /// The sets of words that go together: the zones, the units, a deck's cards, a table's keys.
    families: Vec<Vec<String>>,
    layers: Vec<Tree>,
}

impl<'a> Controls<'a> {
    pub fn new(view: &'a View) -> Self {
        let layers: Vec<Tree> = view.file.all_layers().filter_map(Tree::of).collect();
        let names =
            |rows: Vec<(String, &Tree)>| rows.into_iter().map(|(name, _)| name).collect::<Vec<_>>();
        let zones = if view.lacks_army() {
            layers
                .iter()
                .flat_map(|layer| layer.section("zones"))
                .collect()
        } else {
            view.rules.section("zones")
        };
        let units = zones
            .iter()
            .flat_map(|(_, zone)| zone.section("units"))
            .collect();
        let mut families = vec![names(zones), names(units)];
        families.extend(view.file.is_battle().then(|| view.file.sides().to_vec()));
        let owners = view
            .owners()
            .into_iter()
            .filter_map(|owner| view.rules.at(&owner));
        for (_, deck) in owners.flat_map(|owner| owner.section("decks")) {
            families.push(names(deck.section("cards")));
        }
        for (_, table) in view.rules.section("tables") {
            // An inner table's keys are a family too, and the first row stands for all.
            let mut level = Some(table);
            while let Some(table) = level {
                if let Tree::Named(_) = table {
                    families.push(names(table.rows()));
                }
                level = table.rows().first().map(|(_, row)| *row);
            }
        }
        Self {
            view,
            families,
            layers,
        }
    }

    /// For a column with these values.
    pub fn for_values(&self, values: &[&Single]) -> Control {
        let words: Vec<String> = values
            .iter()
            .filter(|value| matches!(value, Single::Word(_)))
            .map(|word| word.typed())
            .collect();
        if !words.is_empty() {
            Control::Choice {
                words: self.with_family(words),
            }
        } else if !values.is_empty() && values.iter().all(|value| matches!(value, Single::YesNo(_)))
        {
            Control::Switch
        } else {
            Control::Number
        }
    }

    /// A word may be any that some layer has at this path.
    pub fn for_path(&self, path: &[String], value: &Single) -> Control {
        let stated = self
            .layers
            .iter()
            .filter_map(|layer| layer.at(path)?.single());
        let alike = stated.filter(|other| other.blank() == value.blank());
        self.for_values(&alike.chain([value]).collect::<Vec<_>>())
    }

    /// From the parameter's `range`, if it has one.
    pub fn for_parameter(&self, name: &str, path: &[String], value: &Single) -> Control {
        let range = self.view.file.vary(&crate::scenario::write::path_key(name));
        let (Ok(range), Single::Number(_) | Single::Word(_)) = (range, value) else {
            return self.for_path(path, value);
        };
        let listed = (0..range.len().min(MOST_WORDS)).map(|index| range.change(index));
        let listed: Vec<_> = listed.collect();
        let numbers: Vec<i64> = listed.iter().filter_map(|change| change.number()).collect();
        if let (Single::Number(now), [first, second, ..]) = (value, &numbers[..])
            && let step @ 1.. = second - first
            && numbers.windows(2).all(|pair| pair[1] - pair[0] == step)
            && let Some(last) = range.change(range.len() - 1).number()
        {
            return Control::Slider {
                min: *first.min(now),
                max: last.max(*now),
                step: if (now - first) % step == 0 { step } else { 1 },
            };
        }
        let words = listed.iter().map(|change| change.value().to_owned());
        Control::Choice {
            words: distinct(words.chain([value.typed()])),
        }
    }

    /// Adds the rest of the first family that holds them all, or else of one that holds the first.
    fn with_family(&self, words: Vec<String>) -> Vec<String> {
        let words = distinct(words);
        let holds = |family: &[String], word: &String| {
            let key = key_of(word);
            key == "none" || family.iter().any(|member| key_of(member) == key)
        };
        let mut families = self
            .families
            .iter()
            .filter(|family| family.len() <= MOST_WORDS);
        let family = (families.clone())
            .find(|family| words.iter().all(|word| holds(family, word)))
            .or_else(|| families.find(|family| holds(family, &words[0])));
        let mut words = distinct(family.into_iter().flatten().cloned().chain(words));
        words.truncate(2 * MOST_WORDS);
        words
    }
}

/// A value's own spelling, which comes later, replaces that of the list.
fn distinct(words: impl IntoIterator<Item = String>) -> Vec<String> {
    let words: IndexMap<_, _> = words
        .into_iter()
        .map(|word| (key_of(&word), word))
        .collect();
    words.into_values().collect()
}
