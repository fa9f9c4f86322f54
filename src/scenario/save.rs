//! A scenario and some changes in, a file that has those changes in it out.

use super::decode::decode;
use super::limits::LAST_NUMBERED_CELL;
use super::merge::{is_live, merge};
use super::stack::Layers;
use super::tree::{Keyed, Node, Value};
use super::{Change, Mistake, Mistakes, Name, ScenarioFile, key_of, write};
use std::sync::Arc;

impl ScenarioFile {
    /// A scenario that gives these cases with no flags. With nothing changed or added it is the file's own text;
    /// otherwise it is written afresh, without the comments.
    pub fn text_as_run(&self, changes: &[Change]) -> String {
        let written = &self.contents.written;
        if changes.is_empty() && self.added.is_empty() {
            return written.span.text().to_owned();
        }
        let mut layers = self.stack.layers.clone();
        for change in changes {
            self.change_layers(&mut layers, change);
        }
        self.drop_stale_figures(&mut layers, changes);
        layers.all_mut().for_each(|layer| self.make_writable(layer));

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
            .section("variants")
            .filter(|(name, _)| &*name.key == "baseline");
        let variants = baseline.cloned().chain(variants);
        let title = named(
            "title",
            Value::Word(Name::new(self.title(), written.span.clone())),
        );
        let file = (kept(&["format", "words"])
            .chain([title])
            .chain(layers.file.entries().cloned()))
        .chain(section("sides", layers.sides.iter().cloned().collect()))
        .chain(section("variants", variants.collect()))
        .chain(kept(&["sweeps", "charts"]));

        let flags = changes.iter().map(|change| ("--set", change.to_string()));
        let flags = flags.chain(
            self.added
                .iter()
                .map(|measure| ("--measure", measure.clone())),
        );
        let mut text: String = flags
            .map(|(flag, text)| format!("# With {flag} {}\n", write::quoted(&text)))
            .collect();
        write::document(
            &mut text,
            "",
            &Node::new(Value::Table(file.collect()), &written.span),
        );
        text
    }

    /// A case takes a value from the last layer that has it, so the change goes into every layer that has it.
    fn change_layers(&self, layers: &mut Layers, change: &Change) {
        let keys = change.path.plain_keys();
        let removes = matches!(change.stated.value, Value::YesNo(false))
            && matches!(
                keys[..],
                ["zones", _, "units", _] | ["decks", _, "cards", _]
            );
        for (number, layer) in layers.all_mut().enumerate() {
            if removes {
                let home = keys[..3]
                    .iter()
                    .try_fold(layer, |node, key| node.get_mut(key));
                home.and_then(Node::table_mut)
                    .into_iter()
                    .for_each(|home| home.remove(keys[3]));
                continue;
            }
            let has_it = match self.find(&change.path, layer) {
                Ok(_) => keys != ["turns"] || number == 0 || layer.get("turns").is_some(),
                Err(miss) => miss.has_some_rolls,
            };
            if has_it {
                merge(layer, &change.layer, &mut Vec::new());
                // Other steps may be placed by this one, so it stays, with nothing to do.
                let step = layer
                    .get_mut("steps")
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

    /// See [`Self::case`].
    fn drop_stale_figures(&self, layers: &mut Layers, changes: &[Change]) {
        let drop_figures = |layer: &mut Node| {
            let measures = layer
                .get_mut("measures")
                .and_then(Node::table_mut)
                .into_iter()
                .flat_map(Keyed::nodes_mut);
            measures
                .filter_map(Node::table_mut)
                .for_each(|measure| measure.remove("published"));
        };
        let is_altered = |variant: usize| {
            self.stack.layers.side_numbers().any(|side| {
                self.changed_rules(variant, side, changes, &mut Vec::new())
                    .1
            })
        };
        if is_altered(0) {
            drop_figures(&mut layers.file);
            layers
                .sides
                .iter_mut()
                .for_each(|(_, side)| drop_figures(side));
        }
        for (_, variant) in layers
            .variants
            .iter_mut()
            .enumerate()
            .filter(|&(number, _)| is_altered(number))
        {
            variant
                .sides
                .nodes_mut()
                .chain([&mut variant.layer])
                .for_each(drop_figures);
        }
    }

    /// Undoes the standard shape where a file could not say it, or would say it more briefly.
    fn make_writable(&self, layer: &mut Node) {
        for (section, main_key) in [
            ("parameters", "value"),
            ("steps", "text"),
            ("measures", "value"),
        ] {
            for node in layer
                .get_mut(section)
                .and_then(Node::table_mut)
                .into_iter()
                .flat_map(Keyed::nodes_mut)
            {
                if let Some(main) = node.get(main_key).filter(|_| node.entries().count() == 1) {
                    *node = main.clone();
                }
            }
        }
        for variable in layer
            .get_mut("state")
            .and_then(Node::table_mut)
            .into_iter()
            .flat_map(Keyed::nodes_mut)
        {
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
        layer
            .get_mut("tables")
            .into_iter()
            .for_each(spell_out_lists);
    }

    /// Every cell of a variable that has this one: all zones, all units, all numbers or else all other words.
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
        let names = |entries: Vec<&(Name, Node)>| {
            entries
                .into_iter()
                .map(|(name, _)| name.clone())
                .collect::<Vec<_>>()
        };
        let kinds = [
            names(zones().collect()),
            names(
                zones()
                    .flat_map(|(_, zone)| zone.section("units"))
                    .collect(),
            ),
        ];
        let same_kind = kinds
            .into_iter()
            .find(|kind| kind.iter().any(|name| name.key == cell.key));
        same_kind.unwrap_or_else(|| self.words().to_vec())
    }

    /// The file's bytes with one more variant after them, which is `from_variant` with these changes on
    /// the named sides, or on all if none is named. The result is read again, and refused unless it gives the same cases.
    pub fn with_variant_appended(
        &self,
        original_bytes: &[u8],
        name: &str,
        about: &str,
        from_variant: usize,
        changes: &[Change],
        only_sides: &[String],
    ) -> Result<Vec<u8>, Mistakes> {
        let is_named = |side: usize| {
            only_sides
                .iter()
                .any(|name| key_of(name) == key_of(&self.sides()[side]))
        };
        let is_changed = |side: Option<usize>| only_sides.is_empty() || side.is_none_or(is_named);
        self.check_new_variant_name(name)?;
        let file_name = &self.contents.written.span.source.name;
        let refuse = |why: &str| {
            let message = format!("the variant `{name}` cannot be added to `{file_name}`: {why}");
            vec![
                Mistake::new(message).advise("the file is unchanged; add the variant in an editor"),
            ]
        };
        let original = Self::read(file_name, original_bytes)?;
        if original.contents.written != self.contents.written {
            return Err(refuse("the file has changed since it was read"));
        }
        let decoded = decode(file_name, original_bytes).map_err(|mistake| vec![mistake])?;
        let gap = if decoded.text.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        };
        let addition = format!(
            "{gap}{}",
            original.variant_text(name.trim(), about, from_variant, changes, &is_changed)
        );
        let bytes = [original_bytes, &decoded.encode_alike(&addition)].concat();

        let saved =
            Self::read(file_name, &bytes).map_err(|mistakes| refuse(&mistakes[0].message))?;
        let mut mistakes = Vec::new();
        let mut rules_of =
            |file: &Self, variant: usize, side: Option<usize>, changes: &[Change]| {
                let (mut rules, _) = file.changed_rules(variant, side, changes, &mut mistakes);
                rules
                    .table_mut()
                    .into_iter()
                    .for_each(|rules| rules.remove("about"));
                rules
            };
        let is_same = self.stack.layers.side_numbers().all(|side| {
            let changes = if is_changed(side) { changes } else { &[] };
            rules_of(&saved, saved.variants().len() - 1, side, &[])
                == rules_of(&original, from_variant, side, changes)
        });
        if is_same && mistakes.is_empty() {
            Ok(bytes)
        } else {
            Err(refuse("it would not give the same rule"))
        }
    }

    /// Refuses a name that is taken, so that it can be done before the long work.
    pub fn check_new_variant_name(&self, name: &str) -> Result<(), Mistakes> {
        let mut reader = super::layer::LayerReader::default();
        let span = super::Span::whole("--save", name.to_owned());
        let new = Name::new(name, span);
        if reader.is_free_name(&new)
            && self
                .variants()
                .iter()
                .any(|variant| key_of(&variant.name) == *new.key)
        {
            reader.refuse(
                &new,
                format!("the name `{new}` is taken: there is already such a variant"),
                "choose another name",
            );
        }
        if reader.mistakes.is_empty() {
            Ok(())
        } else {
            Err(reader.mistakes)
        }
    }

    fn variant_text(
        &self,
        name: &str,
        about: &str,
        from: usize,
        changes: &[Change],
        is_changed: &dyn Fn(Option<usize>) -> bool,
    ) -> String {
        let mut text = format!("[variants.{}]\n", write::quoted(name));
        if !about.is_empty() {
            text += &format!("about = {}\n", write::quoted(about));
        }
        if from > 0 {
            text += &format!("from = {}\n", write::quoted(&self.variants()[from].name));
        }
        let sides: Vec<_> = self.stack.layers.side_numbers().collect();
        for (number, change) in changes.iter().enumerate() {
            if changes[number + 1..]
                .iter()
                .any(|later| later.has_path_of(change))
            {
                continue;
            }
            let has_it = |side: &&Option<usize>| {
                let (rules, _) =
                    self.changed_rules(from, **side, &changes[..number], &mut Vec::new());
                is_changed(**side) && self.find(&change.path, &rules).is_ok()
            };
            let having: Vec<_> = sides.iter().filter(has_it).collect();
            let path = change
                .path
                .keys
                .iter()
                .map(|name| write::key(&name.shown))
                .collect::<Vec<_>>()
                .join(".");
            let line = format!("{path} = {}\n", write::inline(&change.stated));
            if having.len() == sides.len() {
                text += &line;
            } else {
                let for_side =
                    |side: &usize| format!("sides.{}.{line}", write::key(&self.sides()[*side]));
                text.extend(having.into_iter().flatten().map(for_side));
            }
        }
        text
    }
}

/// A list has one item for each roll, also where a change gave several rolls one value.
fn spell_out_lists(node: &mut Node) {
    if let Value::Rolls(rolls) = &mut node.value {
        let rolls = Arc::make_mut(rolls);
        let last = rolls.rows.values().next_back().map_or(0, |row| row.high);
        rolls.is_list &= rolls.rows.contains_key(&1)
            && rolls.rows.range(..1).next().is_none()
            && last <= super::limits::MOST_TABLE_ROWS as i64;
        if rolls.is_list {
            (2..=last).for_each(|roll| rolls.split_at(roll));
        }
        rolls
            .rows
            .values_mut()
            .for_each(|row| spell_out_lists(&mut row.entry));
    }
    node.table_mut()
        .into_iter()
        .flat_map(Keyed::nodes_mut)
        .for_each(spell_out_lists);
}
