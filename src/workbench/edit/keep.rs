//! Moves the changes that were made to the plain rule into a new variant.
//!
//! The plain rule is the file with its sides. Its questions, checks and notes are no part of the
//! proposal, and stay as they are now.

use super::{Done, Editor, write};
use crate::scenario::{Mistake, ScenarioFile, Units, key_of};
use crate::workbench::document::{Document, Toml, beyond_forms};
use crate::workbench::forms::grid::rosters;
use crate::workbench::tree::{Single, Tree};
use crate::workbench::view::{Layer, View, outside_battle, path, read, usual_turns};

const SECTIONS: [&str; 9] = [
    "battle",
    "turns",
    "parameters",
    "zones",
    "tables",
    "state",
    "decks",
    "steps",
    "player",
];

impl Editor {
    pub(super) fn keep_as_variant(&mut self, name: &str, earlier_text: &str) -> Done {
        self.check_variant_name(name)?;
        let earlier = read(earlier_text).map_err(|_| {
            Mistake::new("the rule had mistakes before these changes, so it cannot be put back")
        })?;
        let changed = self.view.file.clone();
        let sides = changed
            .sides()
            .iter()
            .map(|side| Layer::Side { name: side.clone() });
        let layers: Vec<Layer> = [Layer::Plain].into_iter().chain(sides).collect();
        let view = |file: &ScenarioFile, layer: &Layer| {
            View::new(file, layer).ok_or_else(|| cannot("add a side"))
        };

        // Put each layer back, the file before the sides that are laid on it.
        let mut is_changed = false;
        for layer in &layers {
            let (now, before) = (view(&changed, layer)?, view(&earlier, layer)?);
            if order(&now.rules, "zones") != order(&before.rules, "zones") {
                return Err(cannot("add, remove or rename a zone"));
            }
            is_changed |= with_rules_of(&now.rules, &before.rules) != now.rules;
            self.turn_to(layer)?;
            let wanted = with_rules_of(&self.view.rules, &before.rules);
            write::write(&mut self.document, &self.view, &wanted)?;
        }
        if !is_changed {
            let advice = "change a setting first, or add an empty variant";
            return Err(Mistake::new("the plain rule has no changes to keep").advise(advice));
        }
        self.turn_to(&Layer::Plain)?;
        self.add_variant(name, None)?;

        // The variant says what it can for all sides at once, and the rest for each.
        for layer in &layers {
            let side = match layer {
                Layer::Side { name } => Some(name.clone()),
                _ => None,
            };
            let name = name.trim().to_owned();
            self.turn_to(&Layer::Variant { name, side })?;
            let mut rules = view(&changed, layer)?.rules;
            if rules.get("turns").is_none() && self.view.rules.get("turns").is_some() {
                rules.put("turns", Tree::Single(usual_turns(&changed).1));
            }
            self.add_new_steps(&rules)?;
            cancel_lost_attributes(&mut rules, &self.view.rules);
            let mut wanted = with_rules_of(&self.view.rules, &rules);
            keep_anchors(&mut wanted, &self.view.rules);
            self.make(&wanted)?;

            let played = |file: &ScenarioFile, variant| sequence(file, variant, self.view.side);
            if played(&self.view.file, self.view.variant) != played(&changed, 0) {
                return Err(cannot("change the order of steps or units"));
            }
            if !is_same_rule(&view(&self.view.file, layer)?, &view(&earlier, layer)?) {
                return Err(beyond_forms());
            }
        }
        self.restore_figures(&earlier, &Document::new(earlier_text.to_owned())?)?;
        self.turn_to(&Layer::variant(name))
    }

    /// In a variant, a new step has to say where it goes.
    fn add_new_steps(&mut self, rules: &Tree) -> Done {
        let steps = rules.section("steps");
        let first = self
            .view
            .rules
            .section("steps")
            .first()
            .map(|(name, _)| name.clone());
        for (index, (name, step)) in steps.iter().enumerate() {
            let path = path(&["steps", name]);
            if self.view.rules.at(&path).is_some() {
                continue;
            }
            let anchor = match index.checked_sub(1) {
                Some(previous) => Some(("after", &steps[previous].0)),
                None => first.as_ref().map(|first| ("before", first)),
            };
            let text = step.text("text").unwrap_or_default();
            let lines = anchor.into_iter().chain([("text", &text)]);
            let lines = lines.map(|(key, text)| (key.to_owned(), Toml::text(text)));
            self.document
                .insert(&self.in_file(&path), &Toml::Table(lines.collect()), None)?;
        }
        self.read_back()
    }
}

fn cannot(what: &str) -> Mistake {
    Mistake::new(format!(
        "these changes cannot be kept as a variant, since a variant cannot {what}"
    ))
    .advise("keep them as a rule of their own, and compare the two")
}

fn order(rules: &Tree, section: &str) -> Vec<String> {
    rules
        .section(section)
        .iter()
        .map(|(name, _)| key_of(name))
        .collect()
}

/// The names of a case's steps and units, in the order of play.
fn sequence(file: &ScenarioFile, variant: usize, side: Option<usize>) -> Option<Vec<String>> {
    let case = file.case(variant, side, &[]).ok()?;
    let mut names: Vec<_> = (case.battle.iter())
        .flat_map(|battle| &battle.steps)
        .chain(&case.steps)
        .map(|step| step.name.key.to_string())
        .collect();
    for zone in &case.zones {
        if let Units::Named(units) = &zone.units {
            names.extend(units.iter().map(|unit| unit.name.key.to_string()));
        }
    }
    Some(names)
}

/// `rules`, with the sections that make up the rule taken from `other`.
fn with_rules_of(rules: &Tree, other: &Tree) -> Tree {
    let mut rules = rules.clone();
    for section in SECTIONS {
        match other.get(section) {
            Some(tree) => rules.put(section, tree.clone()),
            None => drop(rules.take(section)),
        }
    }
    rules
}

/// Whether two views play alike, whatever their questions and notes.
pub(super) fn is_same_rule(one: &View, other: &View) -> bool {
    let rule = |view: &View| with_rules_of(&Tree::empty(), &view.rules);
    rule(one).means(&rule(other))
}

/// A variant cannot take an attribute away, so it gives it the value that stands for none.
fn cancel_lost_attributes(wanted: &mut Tree, now: &Tree) {
    for grid in rosters(now) {
        for (name, row) in now.at(&grid).map(Tree::rows).unwrap_or_default() {
            let Some(wanted) = wanted.at_mut(&[&grid[..], &[name]].concat()) else {
                continue;
            };
            for (attribute, value) in row.rows() {
                let blank = match (
                    key_of(&attribute).as_str(),
                    outside_battle(&grid)[0].as_str(),
                ) {
                    ("count", "decks") => Some(Single::Number(1)),
                    ("units", "zones") => None,
                    _ => value.single().map(Single::blank),
                };
                if let Some(blank) = blank.filter(|_| wanted.get(&attribute).is_none()) {
                    wanted.put(&attribute, Tree::Single(blank));
                }
            }
        }
    }
}

/// Of a step that is there, only the text changes.
fn keep_anchors(wanted: &mut Tree, now: &Tree) {
    for (name, step) in now.section("steps") {
        if let Some(wanted) = wanted.at_mut(&path(&["steps", &name]))
            && let Some(text) = wanted.take("text")
        {
            *wanted = step.clone();
            wanted.put("text", text);
        }
    }
}
