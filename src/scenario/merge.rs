//! Merges a layer into the rules beneath it. Both are in the standard shape.

use super::limits::{MOST_MISTAKES, MOST_TABLE_ROWS};
use super::suggest::choices;
use super::tree::{Keyed, Node, Rolls, Row, Value};
use super::{Mistake, Mistakes, Name, did_you_mean};
use std::sync::Arc;

/// Lays the layer of a variant or a `--set`, which adds no zones and no battle.
pub fn lay_variant(rules: &mut Node, layer: &Node, mistakes: &mut Mistakes) {
    if let (None, Some((key, _))) = (rules.get("battle"), layer.entry("battle")) {
        let advice =
            "put a [battle] heading in the file itself, or keep the battle in a file of its own";
        let message = "the file has no battle, and a variant cannot add one";
        return mistakes.push(Mistake::at(&key.span, message).advise(advice));
    }
    let is_new = |zone: &Name| {
        rules
            .get("zones")
            .and_then(|zones| zones.get(&zone.key))
            .is_none()
    };
    for (zone, _) in layer
        .section("zones")
        .filter(|(zone, node)| is_new(zone) && !only_removes(node))
        .take(MOST_MISTAKES)
    {
        let advice = did_you_mean(
            &zone.shown,
            rules.section("zones").map(|(name, _)| &*name.shown),
        )
        .unwrap_or_else(|| {
            "add it under [zones], with `units = 0` if it is empty in the baseline".to_owned()
        });
        let message = format!("there is no zone `{zone}`, and a variant cannot add one");
        mistakes.push(Mistake::at(&zone.span, message).advise(advice));
    }
    lay(rules, layer, mistakes);
}

pub fn lay(rules: &mut Node, layer: &Node, mistakes: &mut Mistakes) {
    make_way_for_steps(rules, layer, mistakes);
    if let Some(battle) = layer.get("battle") {
        let mut none = Node::empty_table(&battle.span);
        make_way_for_steps(
            rules.get_mut("battle").unwrap_or(&mut none),
            battle,
            mistakes,
        );
    }
    merge(rules, layer, mistakes);
}

fn make_way_for_steps(rules: &mut Node, layer: &Node, mistakes: &mut Mistakes) {
    check_steps(rules, layer, mistakes);
    for (name, _) in layer
        .section("steps")
        .filter(|(_, step)| anchor(step).is_some())
    {
        // A step that is added again goes where its new anchor says.
        let step = rules
            .get_mut("steps")
            .and_then(|steps| steps.get_mut(&name.key));
        if let Some(step) = step.filter(|step| !is_live(step)) {
            step.value = Value::Table(Keyed::default());
        }
    }
}

/// Merges with no regard to anchors, as when both are layers.
pub fn merge(under: &mut Node, over: &Node, mistakes: &mut Mistakes) {
    Merger {
        mistakes,
        rows_left: MOST_TABLE_ROWS,
    }
    .merge(under, over, None);
}

pub fn is_live(step: &Node) -> bool {
    step.get("text").is_some_and(|text| !text.is_removed())
}

/// The step that this one is placed by.
pub fn anchor(step: &Node) -> Option<&Name> {
    step.get("after").or_else(|| step.get("before"))?.word()
}

/// Each step of a layer must either replace a step, or say where it goes.
fn check_steps(rules: &Node, layer: &Node, mistakes: &mut Mistakes) {
    let Some(stated) = layer.get("steps") else {
        return;
    };
    let earlier = |key: &str| rules.get("steps").and_then(|steps| steps.get(key));
    let live = || {
        rules
            .section("steps")
            .filter(|(_, step)| is_live(step))
            .map(|(name, _)| name)
    };
    // Where the layer keeps no step but set-up, a new one needs no anchor. Nor does new set-up.
    let is_set_up = |step: &Node| step.get("when").is_some();
    let last_kept = live()
        .filter(|name| !earlier(&name.key).is_some_and(is_set_up))
        .filter(|name| !stated.get(&name.key).is_some_and(only_removes))
        .last();
    let problems = stated
        .entries()
        .filter(|(_, step)| !only_removes(step))
        .filter_map(|(name, step)| {
            let replaced = earlier(&name.key);
            let (span, message, advice) = match anchor(step) {
                Some(anchor) if replaced.is_some_and(is_live) => (
                    &anchor.span,
                    format!(
                        "the step `{name}` already exists, and keeps its place when it is replaced"
                    ),
                    "leave out `after` and `before`, or give the new step another name".to_owned(),
                ),
                Some(anchor)
                    if earlier(&anchor.key).is_none()
                        && !stated.get(&anchor.key).is_some_and(is_live) =>
                {
                    (
                        &anchor.span,
                        format!("there is no step `{anchor}` to place `{name}` by"),
                        choices(&anchor.shown, live().map(|name| &*name.shown)),
                    )
                }
                None if replaced.is_none() && last_kept.is_some() && !is_set_up(step) => (
                    &name.span,
                    format!("there is no step `{name}` to replace"),
                    did_you_mean(&name.shown, live().map(|name| &*name.shown)).or_else(|| {
                        Some(format!(
                            "to add a step, say where: {{ after = \"{}\", text = \"...\" }}",
                            last_kept?
                        ))
                    })?,
                ),
                _ if !is_live(step) && !replaced.is_some_and(is_live) => (
                    &name.span,
                    format!("the step `{name}` has no rule text"),
                    "add text = \"...\"".to_owned(),
                ),
                _ => return None,
            };
            Some(Mistake::at(span, message).advise(advice))
        });
    mistakes.extend(problems.take(MOST_MISTAKES));
}

/// Whether this holds nothing but the `false` of units, cards or steps.
fn only_removes(node: &Node) -> bool {
    match &node.value {
        Value::Table(table) => {
            !table.is_empty() && table.iter().all(|(_, node)| only_removes(node))
        }
        _ => node.is_removed(),
    }
}

pub fn too_many_rows(table: &Name) -> Mistake {
    let message = format!("with `{table}`, the tables pass the limit of two million rows");
    Mistake::at(&table.span, message).advise("give the inner tables names of their own")
}

struct Merger<'a> {
    mistakes: &'a mut Mistakes,
    rows_left: usize,
}

impl Merger<'_> {
    fn merge(&mut self, under: &mut Node, over: &Node, name: Option<&Name>) {
        let has_words = |table: &Keyed| table.iter().any(|(key, _)| &*key.key != "about");
        // Two tables with the same kind of key are merged entry by entry.
        let mixes_keys = match (&mut under.value, &over.value) {
            (Value::Table(table) | Value::Filled(_, table), Value::Table(over)) => {
                return self.merge_keys(table, over);
            }
            (Value::Rolls(rolls), Value::Rolls(over)) if !over.is_list => {
                for (&low, row) in &over.rows {
                    self.merge_row(Arc::make_mut(rolls), low, row);
                }
                if over.otherwise.is_some() {
                    Arc::make_mut(rolls).otherwise.clone_from(&over.otherwise);
                }
                return;
            }
            (Value::Rolls(_), Value::Table(words)) if !has_words(words) => return,
            // With no roll beside it, `otherwise` was read as a word.
            (Value::Rolls(rolls), Value::Table(words))
                if words
                    .iter()
                    .all(|(key, _)| matches!(&*key.key, "about" | "otherwise")) =>
            {
                let row = over.entry("otherwise");
                Arc::make_mut(rolls).otherwise =
                    row.map(|(key, entry)| Row::otherwise(key, entry.clone()));
                return;
            }
            (Value::Rolls(_), Value::Table(_)) => true,
            (Value::Table(words), Value::Rolls(rolls)) => has_words(words) && !rolls.is_list,
            _ => false,
        };
        // Anything else replaces what was there, unless it only removes parts that are not there.
        if let Some(name) = name.filter(|_| mixes_keys) {
            let message = format!("the table `{name}` would have both rolls and words as keys");
            let advice = "a layer changes a table row by row: use the same kind of key, \
                          or a table with a new name";
            self.mistakes
                .push(Mistake::at(&name.span, message).advise(advice));
        } else if !only_removes(over) || over.is_removed() {
            *under = over.clone();
        }
    }

    fn merge_keys(&mut self, table: &mut Keyed, over: &Keyed) {
        for (name, over) in over.iter() {
            self.rows_left = self.rows_left.saturating_sub(1);
            match table.get_mut(&name.key) {
                Some(under) => self.merge(under, over, Some(name)),
                // What is removed may be there in other cases only.
                None if only_removes(over) => {}
                None => table.set(name, over.clone()),
            }
        }
    }

    fn merge_row(&mut self, rolls: &mut Rolls, low: i64, over: &Row) {
        if self.rows_left == 0 {
            if self.mistakes.is_empty() {
                self.mistakes.push(too_many_rows(&over.key));
            }
            return;
        }
        // Cut the rows beneath at both ends of the new one, so that each is wholly inside it or
        // outside.
        rolls.split_at(low);
        rolls.split_at(over.high + 1);
        // An inner table is merged into each row that it covers, and a plain value replaces them.
        if matches!(over.entry.value, Value::Table(_) | Value::Rolls(_)) {
            for (_, row) in rolls.rows.range_mut(low..=over.high) {
                if self.rows_left > 0 {
                    self.rows_left -= 1;
                    self.merge(&mut row.entry, &over.entry, Some(&over.key));
                } else if self.mistakes.is_empty() {
                    self.mistakes.push(too_many_rows(&over.key));
                }
            }
        } else {
            self.rows_left -= 1;
            while let Some((&covered, _)) = rolls.rows.range(low..=over.high).next() {
                rolls.rows.remove(&covered);
            }
        }
        // The new row takes whichever of its rolls now have none.
        for (low, high) in rolls.gaps((low, over.high)) {
            rolls.rows.insert(
                low,
                Row {
                    high,
                    ..over.clone()
                },
            );
        }
    }
}
