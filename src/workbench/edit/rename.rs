//! Renames a word or an attribute wherever the file uses it, so that the rule means the same.

use super::{Done, Editor};
use crate::rules::TokenKind;
use crate::scenario::rolls::stretches;
use crate::scenario::{Mistake, holds_rule_text, is_reserved, key_of, write};
use crate::workbench::document::{Entry, Shape, Splice};
use crate::workbench::editor::outline::{in_layer, tokens_of};
use crate::workbench::forms::grid::Kind;
use crate::workbench::tree::is_bare;

/// How a name is used in rule text.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Bare or in quotes.
    Word,
    /// After a dot.
    Attribute,
    Both,
}

impl Editor {
    /// Renames the last key of these paths of the layer, which is one word.
    pub(super) fn rename_word(&mut self, kind: Kind, paths: &[Vec<String>], name: &str) -> Done {
        let name = name.trim();
        let old = key_of(&paths[0][paths[0].len() - 1]);
        let is_known = self
            .view
            .file
            .words()
            .iter()
            .any(|word| *word.key == key_of(name));
        let mut renamings = Vec::new();
        for layer in [vec![self.view.layer.path()], self.layers_above()].concat() {
            renamings.extend(
                paths
                    .iter()
                    .map(|path| ([&layer[..], path].concat(), name.to_owned())),
            );
        }
        self.document.rename(&renamings)?;

        // The word itself stays if it still names another side's unit or another deck's card. It
        // also stays if the new name is in use, since two words must not become one.
        let is_still_a_row = |entry: &Entry| {
            let path = in_layer(&entry.path);
            (1..path.len())
                .any(|index| path[index] == old && Kind::of(&path[..index]) == Some(kind))
        };
        let is_shared = matches!(kind, Kind::Units | Kind::Cards)
            && self.document.under(&[]).any(is_still_a_row);
        // A card that is a number is no word, and has nothing to do with a roll of that number.
        let is_word = stretches(&old).is_none();
        if is_word && !is_shared && (!is_known || key_of(name) == old) {
            let entries = self.document.under(&[]);
            let splices = entries
                .flat_map(|entry| self.uses_of_word(entry, kind, &old, name))
                .collect();
            self.document.splice(splices)?;
        }
        self.read_back()
    }

    fn uses_of_word(&self, entry: &Entry, kind: Kind, old: &str, name: &str) -> Vec<Splice> {
        let path = in_layer(&entry.path);
        let keys: Vec<&str> = path.iter().map(String::as_str).collect();
        let offset = entry.path.len() - path.len();
        // A card's attribute may be named after a zone. Any other that is spelt like a word is
        // another thing.
        let is_zone = kind == Kind::Zones;
        let mut splices = Vec::new();
        for (index, span) in &entry.keys {
            let Some(index) = index.checked_sub(offset) else {
                continue;
            };
            let is_word = Kind::of(&path[..index]).is_some()
                || matches!(keys[..index], ["state", _])
                || is_zone && matches!(keys[..index], ["decks", _, "cards", _]);
            if is_word && keys[index] == old {
                splices.push((span.clone(), write::key(name)));
            } else if matches!(keys[..index], ["sweeps", _, "vary", ..])
                && let Some(path) = with_part(keys[index], '.', old, name)
            {
                splices.push((span.clone(), write::key(&path)));
            }
        }
        if entry.shape != Shape::Text {
            return splices;
        }
        if holds_rule_text(path) {
            let role = if is_zone { Role::Both } else { Role::Word };
            splices.extend(self.in_rule_text(entry, old, name, role));
            return splices;
        }
        let text = self.document.string(entry);
        let renamed = match keys[..] {
            ["parameters", _, "range"] | ["sweeps", _, "vary", ..] => {
                with_part(&text, ',', old, name)
            }
            ["sweeps" | "charts", _, "show", _] | ["player", "goal"] => {
                with_part(&text, '.', old, name)
            }
            [.., "about"] | ["parameters", _, "label"] => None,
            [
                "words" | "meant" | "parameters" | "zones" | "tables" | "state" | "decks",
                ..,
            ] => (key_of(&text) == old).then(|| name.to_owned()),
            _ => None,
        };
        splices.extend(renamed.map(|text| (entry.value.clone(), write::quoted(&text))));
        splices
    }

    /// Renames an attribute of all zones, all units or all cards, in every layer.
    pub(super) fn rename_attribute(&mut self, kind: Kind, old: &str, name: &str) -> Done {
        let (old, name) = (key_of(old), name.trim());
        let mut splices = Vec::new();
        let mut is_shared = false;
        for entry in self.document.under(&[]) {
            let path = in_layer(&entry.path);
            let is_it = path.len() > 2 && path[path.len() - 1] == old;
            match Kind::of(&path[..path.len().saturating_sub(2)]).filter(|_| is_it) {
                Some(owner) if owner == kind => {
                    let span = entry.key_span(entry.path.len() - 1);
                    splices.extend(span.map(|span| (span, write::key(name))));
                }
                Some(Kind::Zones | Kind::Units | Kind::Cards) => is_shared = true,
                _ if entry.shape == Shape::Text && holds_rule_text(path) => {
                    splices.extend(self.in_rule_text(entry, &old, name, Role::Attribute));
                }
                _ => {}
            }
        }
        if is_shared {
            let noun = kind.noun();
            let message =
                format!("more than the {noun}s have a `{old}`, and the rule may read either");
            return Err(Mistake::new(message).advise("rename it in the rule text"));
        }
        self.document.splice(splices)?;
        self.read_back()
    }

    /// Replaces `old` wherever rule text has it in this role.
    fn in_rule_text(&self, entry: &Entry, old: &str, name: &str, role: Role) -> Vec<Splice> {
        let written = self.document.written(entry.value.clone());
        let (_, tokens) = tokens_of(written);
        let is_bare = is_bare(name) && !is_reserved(&key_of(name));
        // Quotes make a word of any name. They must differ from those round the rule text.
        let quoted = if written.starts_with('"') {
            let escaped = write::quoted(&format!("\"{name}\""));
            escaped[1..escaped.len() - 1].to_owned()
        } else {
            format!("\"{name}\"")
        };
        let mut splices = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let is_sign = |index: usize, sign| {
                let kind = tokens.get(index).map(|token| &token.kind);
                matches!(kind, Some(TokenKind::Sign(found)) if *found == sign)
            };
            let is_attribute = is_sign(index.wrapping_sub(1), ".");
            let other_role = if is_attribute {
                Role::Word
            } else {
                Role::Attribute
            };
            if role == other_role {
                continue;
            }
            let mut span = token.range.clone();
            let replacement = match &token.kind {
                TokenKind::Name(found) if *found.key != *old || is_sign(index + 1, "(") => continue,
                TokenKind::Name(_) if is_bare => name.to_owned(),
                TokenKind::Name(_) if is_attribute => {
                    span.start = tokens[index - 1].range.start;
                    format!("[{quoted}]")
                }
                TokenKind::Name(_) => quoted.clone(),
                TokenKind::Quoted(found) if *found.key == *old => quoted.clone(),
                _ => continue,
            };
            splices.push((
                entry.value.start + span.start..entry.value.start + span.end,
                replacement,
            ));
        }
        splices
    }
}

/// `text` with each of its parts that is `old` renamed. `None` if it has no such part.
fn with_part(text: &str, separator: char, old: &str, name: &str) -> Option<String> {
    let parts = text.split(separator).map(|part| {
        if key_of(part) == old {
            part.replace(part.trim(), name)
        } else {
            part.to_owned()
        }
    });
    Some(parts.collect::<Vec<_>>().join(&separator.to_string())).filter(|renamed| renamed != text)
}
