//! Adds a variant to the end of a user's file, for `tune --save`, and leaves the rest as it is.

use super::decode::decode;
use super::layer::{LayerReader, PLAYER_KEYS};
use super::{Change, Mistake, Mistakes, Name, ScenarioFile, Span, key_of, write};

impl ScenarioFile {
    /// The file's bytes with one more variant after them, which is `from_variant` with these
    /// changes on the named sides, or on all if none is named or they fight a battle. The result is
    /// read again, and refused unless it gives the same cases.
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
        let is_changed = |side: Option<usize>| {
            only_sides.is_empty() || self.is_battle() || side.is_none_or(is_named)
        };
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
        let decoded = decode(file_name, original_bytes)?;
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

        // Read the result back, and compare the new variant with the changed one, side by side.
        let saved =
            Self::read(file_name, &bytes).map_err(|mistakes| refuse(&mistakes[0].message))?;
        let mut mistakes = Vec::new();
        let mut rules_of =
            |file: &Self, variant: usize, side: Option<usize>, changes: &[Change]| {
                let (mut rules, _) = file.changed_rules(variant, side, changes, &mut mistakes);
                // The keys of the player may come in any order.
                let player = PLAYER_KEYS.map(|key| rules.get("player")?.get(key).cloned());
                if let Some(rules) = rules.table_mut() {
                    rules.remove("about");
                    rules.remove("player");
                }
                (rules, player)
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
        let mut reader = LayerReader::default();
        let span = Span::whole("--save", name.to_owned());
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
            // A value that `[player]` cannot hold is refused when the variant is read back.
            let Ok(change) = self.meant(change) else {
                continue;
            };
            let has_it = |side: &&Option<usize>| {
                let (rules, _) =
                    self.changed_rules(from, **side, &changes[..number], &mut Vec::new());
                is_changed(**side)
                    && self.is_for_side(&change, **side)
                    && self.find(&change.path, &rules).is_ok()
            };
            let having: Vec<_> = sides.iter().filter(has_it).collect();
            let path = change
                .path
                .keys_in_layer()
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
