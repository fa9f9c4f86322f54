//! Writes the `scenario.toml` of a report: the file with each `--set` and `--measure` worked in.

use super::limits::{LAST_NUMBERED_CELL, MOST_TABLE_ROWS};
use super::merge::{is_live, merge};
use super::origin::{flag_comment, flag_comments};
use super::path::Path;
use super::stack::Layers;
use super::tree::{Keyed, Node, Value};
use super::{Change, Name, ScenarioFile, write};
use rustc_hash::FxHashSet;
use std::sync::Arc;

impl ScenarioFile {
    /// A scenario that gives these cases with no flags. With nothing changed or added it is the
    /// file's own text; otherwise it is written afresh, without the comments.
    pub fn text_as_run(&self, changes: &[Change]) -> String {
        let written = &self.contents.written;
        if changes.is_empty() && self.added.is_empty() {
            return self.vary_comments() + written.span.text();
        }
        // Work the changes into the layers.
        let mut layers = self.stack.layers.clone();
        let mut removed_steps = FxHashSet::default();
        let meant = changes.iter().filter_map(|change| self.meant(change).ok());
        for change in &meant.collect::<Vec<_>>() {
            // A step that one change has removed is not there for a later one.
            let step = match change.path.plain_keys()[..] {
                ["steps", step, ..] => Some((change.path.is_in_battle, step)),
                _ => None,
            };
            if step.is_some_and(|step| removed_steps.contains(&step)) {
                continue;
            }
            if let Some(side) = self.side_of(&change.path) {
                self.change_side(&mut layers, side, change);
                continue;
            }
            if change.path.side.is_none() {
                self.change_layers(&mut layers, change);
            }
            if matches!(change.stated.value, Value::YesNo(false)) {
                removed_steps.extend(step);
            }
        }
        self.drop_stale_figures(&mut layers, changes);
        for layer in layers.all_mut() {
            self.make_writable(layer);
            if let Some(battle) = layer.get_mut("battle") {
                self.make_writable(battle);
            }
        }

        // Put the layers back together as one file, with the parts that no change can reach.
        let kept = |keys: &'static [&str]| {
            written
                .entries()
                .filter(move |(name, _)| keys.contains(&&*name.key))
                .cloned()
        };
        let named = |key: &str, value: Value| {
            (
                Name::new(key, written.span.clone()),
                Node::new(value, &written.span),
            )
        };
        let section =
            |key: &str, table: Keyed| (!table.is_empty()).then(|| named(key, Value::Table(table)));
        let variants = layers.variants[1..].iter().map(|variant| {
            let from = variant
                .from
                .iter()
                .map(|(name, _)| Node::new(Value::Word(name.clone()), &name.span));
            let from =
                (!variant.from.is_empty()).then(|| named("from", Value::List(from.collect())));
            let entries = from
                .into_iter()
                .chain(variant.layer.entries().cloned())
                .chain(section("sides", variant.sides.clone()));
            (
                variant.name.clone(),
                Node::new(Value::Table(entries.collect()), &written.span),
            )
        });
        let baseline = written
            .get("variants")
            .and_then(|all| all.entry("baseline"));
        let variants = baseline.cloned().into_iter().chain(variants);
        let title = named(
            "title",
            Value::Word(Name::new(self.title(), written.span.clone())),
        );
        let file = (kept(&["format", "words", "meant"])
            .chain([title])
            .chain(layers.file.entries().cloned()))
        .chain(section("sides", layers.sides.iter().cloned().collect()))
        .chain(section("variants", variants.collect()))
        .chain(kept(&["sweeps", "charts"]));

        // The comments of a file that was itself saved stay, since they tell how it is to be
        // checked.
        let earlier = flag_comments(written.span.text()).map(|line| format!("{line}\n"));
        let sets = changes
            .iter()
            .map(|change| flag_comment("--set", &change.to_string()));
        let measures = self
            .added
            .iter()
            .map(|measure| flag_comment("--measure", measure));
        let mut text: String = earlier.chain(sets).chain(measures).collect();
        text += &self.vary_comments();
        write::document(
            &mut text,
            "",
            &Node::new(Value::Table(file.collect()), &written.span),
        );
        text
    }

    /// A case takes a value from the last layer that has it, so the change goes into every layer
    /// that has it.
    fn change_layers(&self, layers: &mut Layers, change: &Change) {
        let keys = change.path.plain_keys();
        let removes = matches!(change.stated.value, Value::YesNo(false))
            && matches!(
                keys[..],
                ["zones", _, "units", _] | ["decks", _, "cards", _]
            );
        for (number, layer) in layers.all_mut().enumerate() {
            if removes {
                let home = change.path.home(layer).and_then(|home| {
                    keys[..3]
                        .iter()
                        .try_fold(home, |node, key| node.get_mut(key))
                });
                if let Some(home) = home.and_then(Node::table_mut) {
                    home.remove(keys[3]);
                }
                continue;
            }
            if self.states(layer, &change.path) || number == 0 && change.path.has_default() {
                merge(layer, &change.layer, &mut Vec::new());
                // Other steps may be placed by this one, so it stays, with nothing to do.
                let step = change
                    .path
                    .home(layer)
                    .and_then(|home| home.get_mut("steps"))
                    .filter(|_| keys[0] == "steps")
                    .and_then(|steps| steps.get_mut(keys[1]));
                if let Some(text) = step
                    .filter(|step| !is_live(step))
                    .and_then(|step| step.get_mut("text"))
                {
                    text.value = Value::Word(Name::new("# removed", text.span.clone()));
                }
            }
        }
    }

    /// The change goes into the side's own layer, and into its layer of each variant that would
    /// undo that.
    fn change_side(&self, layers: &mut Layers, side: usize, change: &Change) {
        let has_it = |layer: &Node| self.states(layer, &change.path);
        let is_in_baseline =
            change.path.has_default() || has_it(&self.stack.rules(0, Some(side), &mut Vec::new()));
        let (name, own) = &mut layers.sides[side];
        if is_in_baseline {
            merge_keeping_removals(own, &change.layer);
        }
        for variant in &mut layers.variants {
            let own = variant.sides.get(&name.key);
            if has_it(&variant.layer) || own.is_some_and(has_it) {
                let nothing = || Node::empty_table(&change.layer.span);
                let mut own = own.cloned().unwrap_or_else(nothing);
                merge_keeping_removals(&mut own, &change.layer);
                variant.sides.set(name, own);
            }
        }
    }

    /// Whether a layer itself says anything of this path.
    fn states(&self, layer: &Node, path: &Path) -> bool {
        match self.find(path, layer) {
            Ok(_) => !path.has_default() || path.is_stated_in(layer),
            Err(miss) => miss.has_some_rolls,
        }
    }

    /// A published figure was printed for the rule as it was.
    fn drop_stale_figures(&self, layers: &mut Layers, changes: &[Change]) {
        let drop_figures = |layer: &mut Node| {
            let measures = section_mut(layer, "measures");
            for measure in measures.filter_map(Node::table_mut) {
                measure.remove("published");
            }
        };
        if self.alters_any_side(0, changes) {
            drop_figures(&mut layers.file);
            for (_, side) in &mut layers.sides {
                drop_figures(side);
            }
        }
        for (_, variant) in layers
            .variants
            .iter_mut()
            .enumerate()
            .filter(|&(number, _)| self.alters_any_side(number, changes))
        {
            for layer in variant.sides.nodes_mut().chain([&mut variant.layer]) {
                drop_figures(layer);
            }
        }
    }

    /// Undoes the standard shape where a file could not say it, or would say it more briefly.
    fn make_writable(&self, layer: &mut Node) {
        for (section, main_key) in [
            ("parameters", "value"),
            ("steps", "text"),
            ("measures", "value"),
        ] {
            for node in section_mut(layer, section) {
                if let Some(main) = node.get(main_key).filter(|_| node.entries().count() == 1) {
                    *node = main.clone();
                }
            }
        }
        for variable in section_mut(layer, "state") {
            if let Value::Filled(fill, cells) = &variable.value.clone()
                && let Some((first, _)) = cells.iter().next()
            {
                let filled = self
                    .cells_like(first)
                    .into_iter()
                    .map(|cell| (cell, Node::clone(fill)));
                variable.value = Value::Table(filled.chain(cells.iter().cloned()).collect());
            }
        }
        let zones = layer.get_mut("zones").and_then(Node::table_mut);
        for (zone, node) in zones.into_iter().flat_map(Keyed::iter_mut) {
            if let Some(units) = node.get_mut("units") {
                self.spell_out_units(zone, units);
            }
        }
        if let Some(tables) = layer.get_mut("tables") {
            spell_out_lists(tables);
        }
    }

    /// A list of units stays one, unless a change gave some an attribute. Then it is a table that
    /// removes the zone's other units.
    fn spell_out_units(&self, zone: &Name, node: &mut Node) {
        let Value::Filled(removed, units) = node.value.clone() else {
            return;
        };
        let listed = || units.iter().filter(|(_, unit)| !unit.is_removed());
        node.value = if listed().all(|(_, unit)| unit.entries().next().is_none()) {
            let name = |(name, _): &(Name, Node)| Node::new(Value::Word(name.clone()), &name.span);
            Value::List(listed().map(name).collect())
        } else {
            let zones = self
                .stack
                .layers
                .all()
                .filter_map(|layer| layer.get("zones")?.get(&zone.key));
            let others = zones
                .flat_map(|zone| zone.section("units"))
                .filter(|(name, _)| units.get(&name.key).is_none());
            let others = others.map(|(name, _)| (name.clone(), Node::clone(&removed)));
            Value::Table(units.iter().cloned().chain(others).collect())
        };
    }

    /// Every cell of a variable that has this one: all zones, all units, all numbers or else all
    /// other words.
    fn cells_like(&self, cell: &Name) -> Vec<Name> {
        if cell.key.parse::<i64>().is_ok() {
            return (0..=LAST_NUMBERED_CELL)
                .map(|number| Name::new(&number.to_string(), cell.span.clone()))
                .collect();
        }
        let zones = || {
            self.stack
                .layers
                .all()
                .flat_map(|layer| layer.section("zones"))
        };
        let units = zones().flat_map(|(_, zone)| zone.section("units"));
        let name = |(name, _): &(Name, Node)| name.clone();
        let kinds: [Vec<Name>; 2] = [zones().map(name).collect(), units.map(name).collect()];
        let same_kind = kinds
            .into_iter()
            .find(|kind| kind.iter().any(|name| name.key == cell.key));
        same_kind.unwrap_or_else(|| self.words().to_vec())
    }
}

/// As [`merge`], for a layer with more beneath it, from which a removal must still remove.
fn merge_keeping_removals(layer: &mut Node, over: &Node) {
    if let (Value::Table(own), Value::Table(stated)) = (&mut layer.value, &over.value) {
        for (name, over) in stated.iter() {
            match own.get_mut(&name.key) {
                Some(own) => merge_keeping_removals(own, over),
                None => own.set(name, over.clone()),
            }
        }
    } else {
        merge(layer, over, &mut Vec::new());
    }
}

fn section_mut<'a>(layer: &'a mut Node, key: &str) -> impl Iterator<Item = &'a mut Node> {
    let section = layer.get_mut(key).and_then(Node::table_mut);
    section.into_iter().flat_map(Keyed::nodes_mut)
}

/// A list has one item for each roll, also where a change gave several rolls one value.
fn spell_out_lists(node: &mut Node) {
    if let Value::Rolls(rolls) = &mut node.value {
        let rolls = Arc::make_mut(rolls);
        let last = rolls.rows.values().next_back().map_or(0, |row| row.high);
        rolls.is_list &= rolls.rows.contains_key(&1)
            && rolls.rows.range(..1).next().is_none()
            && last <= MOST_TABLE_ROWS as i64;
        if rolls.is_list {
            for roll in 2..=last {
                rolls.split_at(roll);
            }
        }
        for row in rolls.rows.values_mut() {
            spell_out_lists(&mut row.entry);
        }
    }
    for inner in node.table_mut().into_iter().flat_map(Keyed::nodes_mut) {
        spell_out_lists(inner);
    }
}
