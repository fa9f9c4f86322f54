//! Reads a whole file as a [`ScenarioFile`], with every check that needs no rule text.

use super::battle::wrong_number_of_sides;
use super::decode::decode;
use super::file::{Contents, ScenarioFile, VariantInfo};
use super::layer::{LAYER_KEYS, LayerReader, MOVE_UP};
use super::limits::{LARGEST_NUMBER, MOST_MISTAKES};
use super::parse::parse;
use super::stack::{Layers, Stack, Variant};
use super::tree::{Keyed, Node, Value};
use super::validate::too_many_cases;
use super::{Mistake, Mistakes, Name, Origin, did_you_mean, key_of, write};
use std::sync::Arc;

const NEWEST_FORMAT: i64 = 1;
const FILE_KEYS: [&str; 9] = [
    "battle", "format", "title", "words", "meant", "sides", "variants", "sweeps", "charts",
];

impl ScenarioFile {
    /// `file_name` is what messages call the file.
    pub fn read(file_name: &str, bytes: &[u8]) -> Result<Self, Mistakes> {
        let decoded = decode(file_name, bytes)?;
        // Read each part by itself.
        let mut reader = LayerReader::default();
        let written = parse(file_name, &decoded.text, &mut reader.mistakes)?;
        check_format(&written, file_name)?;

        let [mut variants, sides, sweeps, charts] =
            ["variants", "sides", "sweeps", "charts"].map(|key| reader.named_tables(&written, key));
        let baseline = reader.baseline(&mut variants);
        let layers = reader.layers(&written, &variants, &sides);
        let title = reader.heading(&written);
        let charts = charts
            .iter()
            .map(|(name, node)| reader.chart(name, node, [&variants, &sides, &sweeps]))
            .collect();
        let sweeps = sweeps
            .iter()
            .map(|(name, node)| reader.sweep(name, node, &variants))
            .collect();
        reader.check_removals();
        let battle = written.entry("battle");
        for (side, _) in layers.sides.iter().filter(|_| battle.is_some()) {
            reader.note_word(side);
        }
        // A case with no zones gets one called `army`, so that is a word too.
        let has_zones = |layer: &Node| layer.section("zones").next().is_some();
        if !has_zones(&layers.file)
            && (layers.sides.is_empty() || !layers.sides.iter().all(|(_, side)| has_zones(side)))
        {
            reader.note_word(&Name::new("army", written.span.at(0..0)));
        }

        let LayerReader {
            mut mistakes,
            mut vocabulary,
            ..
        } = reader;
        // No case can be made if `from` goes in a circle, or if there are too many.
        let obstacles: Mistakes = layers
            .circles()
            .into_iter()
            .chain(too_many_cases(&layers))
            .chain(battle.and_then(|(key, _)| wrong_number_of_sides(key, layers.sides.len())))
            .collect();
        // Cases that lack a misspelt section would only repeat that mistake in other words.
        let is_known = |key: &str| LAYER_KEYS.contains(&key) || FILE_KEYS.contains(&key);
        if !obstacles.is_empty() || !written.entries().all(|(name, _)| is_known(&name.key)) {
            return Err(in_file_order(mistakes.into_iter().chain(obstacles)));
        }
        vocabulary.words.sort_by_key(|word| word.span.range.start);
        let name = stem(file_name);
        let info = |variant: &Variant| VariantInfo {
            name: variant.name.to_string(),
            label: None,
            about: variant.layer.text_at("about"),
        };
        let contents = Contents {
            title: title
                .filter(|title| !title.is_empty())
                .unwrap_or_else(|| name.clone()),
            name,
            about: written.text_at("about"),
            origin: Origin::of(&decoded.text),
            doubts: decoded.warnings(&written.span),
            variants: [baseline]
                .into_iter()
                .chain(layers.variants[1..].iter().map(info))
                .collect(),
            sides: layers
                .sides
                .iter()
                .map(|(name, _)| name.to_string())
                .collect(),
            sweeps,
            charts,
            vocabulary,
            written,
        };
        let mut file = Self {
            contents: Arc::new(contents),
            stack: Arc::new(Stack::new(layers, &mut mistakes)),
            added: vec![],
            varied: vec![],
        };
        // Then check what shows only in whole cases.
        mistakes.extend(file.mistakes_of_cases());
        if mistakes.is_empty() {
            if file.origin() >= Origin::NamesLost {
                file.drop_sweeps_of_lost_paths();
            }
            mistakes = file.mistakes_of_sweeps();
            mistakes.extend(file.mistakes_of_ranges());
        }
        if mistakes.is_empty() {
            Ok(file)
        } else {
            let stray = stray_meant(&file.contents.written, &mistakes);
            Err(stray.map_or_else(|| in_file_order(mistakes), |stray| vec![stray]))
        }
    }
}

/// A `meant` list below a heading, if it is refused there. As a name, `meant` is free for any use.
fn stray_meant(table: &Node, mistakes: &Mistakes) -> Option<Mistake> {
    let inner = || table.entries().flat_map(|(_, section)| section.entries());
    let is_refused = |(name, node): &&(Name, Node)| {
        let line = name.span.range.start..node.span.range.end;
        let mut spans = mistakes.iter().filter_map(|mistake| mistake.span.as_ref());
        &*name.key == "meant"
            && matches!(node.value, Value::List(_))
            && spans.any(|span| line.contains(&span.range.start))
    };
    match inner().find(is_refused) {
        Some((name, _)) => {
            let message = "`meant` belongs to the heading above it here, and not to the whole file";
            Some(Mistake::at(&name.span, message).advise(MOVE_UP))
        }
        None => table
            .entries()
            .find_map(|(_, section)| stray_meant(section, mistakes)),
    }
}

impl LayerReader {
    /// The tables under `[key]` that have a sound name.
    fn named_tables(&mut self, file: &Node, key: &str) -> Keyed {
        let Some((name, node)) = file.entry(key) else {
            return Keyed::default();
        };
        let tables = self.section(name, node, |reader, name, node| {
            reader.expect_table(
                name,
                node,
                &format!(
                    "{{ ... }}, or put its lines under [{key}.{}]",
                    write::key(&name.shown)
                ),
            );
            node.clone()
        });
        tables
            .entries()
            .filter(|(_, node)| node.table().is_some())
            .cloned()
            .collect()
    }

    /// Reads `format`, `words`, `meant` and `title`, and gives the last.
    fn heading(&mut self, file: &Node) -> Option<String> {
        let mut title = None;
        for (key, node) in file.entries() {
            match &*key.key {
                "format" => drop(self.number_within(key, node, 1, LARGEST_NUMBER)),
                "words" => self.word_list(key, node),
                "meant" => drop(self.names(key, node)),
                "title" => title = self.note(key, node),
                _ => {}
            }
        }
        title
    }

    /// Takes `[variants.baseline]` out of the variants: it describes the file, and is no layer.
    fn baseline(&mut self, variants: &mut Keyed) -> VariantInfo {
        let mut info = VariantInfo {
            name: "baseline".into(),
            label: None,
            about: None,
        };
        let Some(stated) = variants.get("baseline").cloned() else {
            return info;
        };
        variants.remove("baseline");
        for (key, node) in stated.entries() {
            match &*key.key {
                "label" => {
                    let label = self.label(key, node);
                    let label = label.text().map_or("", |text| text.text.trim());
                    if variants.get(&key_of(label)).is_some() {
                        let message = format!("`{label}` is the name of another variant");
                        self.refuse_value(node, message, "give the baseline another label");
                    }
                    info.label = Some(label.to_owned());
                }
                "about" => info.about = self.note(key, node),
                _ => {
                    let message = format!(
                        "`baseline` is the file with no variant, so it cannot have `{key}`"
                    );
                    let advice =
                        did_you_mean(&key.shown, ["label", "about"]).unwrap_or_else(|| {
                            "keep only `label` and `about`, or give this variant another name"
                                .into()
                        });
                    self.refuse(key, message, advice);
                }
            }
        }
        info
    }

    fn layers(&mut self, file: &Node, variants: &Keyed, sides: &Keyed) -> Layers {
        let nowhere = file.span.at(0..0);
        let baseline = Variant {
            name: Name::new("baseline", nowhere.clone()),
            from: Vec::new(),
            layer: Node::empty_table(&nowhere),
            sides: Keyed::default(),
        };
        Layers {
            file: self.layer(file, "a scenario", &FILE_KEYS),
            sides: sides
                .iter()
                .map(|(name, side)| (name.clone(), self.side(name, side)))
                .collect(),
            variants: [baseline]
                .into_iter()
                .chain(
                    variants
                        .iter()
                        .map(|(name, node)| self.variant(name, node, variants, sides)),
                )
                .collect(),
        }
    }

    fn side(&mut self, name: &Name, node: &Node) -> Node {
        self.layer(node, &format!("the side `{name}`"), &[])
    }

    fn variant(&mut self, name: &Name, node: &Node, variants: &Keyed, sides: &Keyed) -> Variant {
        let layer = self.layer(
            node,
            &format!("the variant `{name}`"),
            &["from", "sides", "battle"],
        );
        let mut parents = match node.entry("from") {
            Some((key, list)) if matches!(list.value, Value::List(_)) => self.names(key, list),
            Some((key, one)) => vec![self.name(key, one)],
            None => Vec::new(),
        };
        parents.retain(|parent| self.is_variant(parent, variants) && &*parent.key != "baseline");
        let from = parents
            .into_iter()
            .filter_map(|parent| variants.position(&parent.key).map(|at| (parent, at + 1)));
        let own_sides = self.named_tables(node, "sides");
        let own_sides = own_sides.iter().map(|(name, side)| {
            self.is_among(name, "side", sides);
            (name.clone(), self.side(name, side))
        });
        Variant {
            name: name.clone(),
            from: from.collect(),
            layer,
            sides: own_sides.collect(),
        }
    }
}

/// A newer file's other mistakes may be none at all, so this one stands alone.
fn check_format(file: &Node, file_name: &str) -> Result<(), Mistake> {
    if file.entries().next().is_none() {
        return Err(Mistake::new(format!("`{file_name}` is empty"))
            .advise("start from a built-in rule; in a terminal, `friction new FILE` writes one"));
    }
    match file
        .get("format")
        .map(|format| (format.number(), &format.span))
    {
        Some((Some(format), span)) if format > NEWEST_FORMAT => {
            let message = format!(
                "this file is in format {format}, \
                 and this friction knows only format {NEWEST_FORMAT}"
            );
            Err(Mistake::at(span, message).advise("install a newer friction"))
        }
        _ => Ok(()),
    }
}

fn in_file_order(mistakes: impl IntoIterator<Item = Mistake>) -> Mistakes {
    let mut mistakes: Mistakes = mistakes.into_iter().collect();
    mistakes.sort_by_key(|mistake| mistake.span.as_ref().map(|span| span.range.start));
    mistakes.dedup();
    mistakes.truncate(MOST_MISTAKES);
    mistakes
}

fn stem(file_name: &str) -> String {
    let name = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name);
    let without = |name: &str, ending: &str| {
        name.rsplit_once('.')
            .filter(|(stem, found)| !stem.is_empty() && found.eq_ignore_ascii_case(ending))
            .map_or(name.len(), |(stem, _)| stem.len())
    };
    // Notepad adds `.txt` to whatever name it is given.
    let name = &name[..without(name, "txt")];
    name[..without(name, "toml")].to_owned()
}
