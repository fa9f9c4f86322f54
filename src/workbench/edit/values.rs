//! Sets one value, or takes away what a layer says of it.

use super::write::short_key;
use super::{Done, Editor};
use crate::scenario::rolls::stretches;
use crate::scenario::{Mistake, key_of};
use crate::workbench::document::{Shape, Toml};
use crate::workbench::forms::grid::{Kind, gone};
use crate::workbench::tree::{Single, Tree, excerpt, overlap, stretch_of};
use crate::workbench::view::{View, child, is_of_player, outside_battle};

impl Editor {
    pub(super) fn set(&mut self, path: &[String], typed: &str) -> Done {
        if path == ["title"] || path == ["about"] {
            let path = self.in_file(path);
            match typed.trim() {
                "" => self.document.remove(&path)?,
                text => self.document.set(&path, &Toml::text(text))?,
            }
            return self.read_back();
        }
        // The sides of a battle play one game, so its length belongs to them all.
        if path == ["turns"] && self.view.file.is_battle() && self.view.side.is_some() {
            let own = self.view.layer.clone();
            self.view = View::of(&self.view.file, self.view.variant, None);
            self.set(path, typed)?;
            return self.turn_to(&own);
        }
        if is_of_player(path) {
            return self.set_player(path, typed.trim());
        }
        let mut wanted = self.view.rules.clone();
        self.put_typed(&mut wanted, path, typed)?;
        let kind = |rules: &Tree| rules.at(path).and_then(Tree::single).map(Single::blank);
        // A slip of the keyboard must not turn a number into a word. An attribute may change its
        // kind, since a new one starts as a number, and so may a card's count, a hand and `turns`.
        if let (Some(old), Some(new)) = (kind(&self.view.rules), kind(&wanted))
            && old != new
            && owner_kind(path).is_none()
            && path != ["turns"]
            && !is_hand(path)
        {
            let needed = match old {
                Single::Number(_) => "a whole number",
                Single::YesNo(_) => "true or false",
                Single::Word(_) | Single::Text(_) => "a word",
            };
            return Err(Mistake::new(format!(
                "this must be {needed}, not `{}`",
                excerpt(typed)
            )));
        }
        self.make(&wanted)
    }

    /// A player need not be stated yet. Nothing at all takes the key away.
    fn set_player(&mut self, path: &[String], typed: &str) -> Done {
        if typed.is_empty() && self.view.beneath.at(path).is_none() {
            let (written, depth) = (self.in_file(path), self.view.layer.path().len());
            self.document.remove_and_prune(&written, depth)?;
            return self.read_back();
        }
        let mut wanted = self.view.rules.clone();
        let mut player = wanted.get("player").cloned().unwrap_or_else(Tree::empty);
        match (path[1].as_str(), typed.to_owned()) {
            (key, _) if typed.is_empty() => drop(player.take(key)),
            ("goal", goal) => player.put("goal", Tree::Single(Single::Text(goal))),
            (key, word) => player.put(key, Tree::Single(Single::Word(word))),
        }
        wanted.put("player", player);
        self.make(&wanted)
    }

    /// Puts what was typed at this path of `rules`. Nothing at all takes an attribute away.
    pub(super) fn put_typed(&self, rules: &mut Tree, path: &[String], typed: &str) -> Done {
        let (name, owner) = path.split_last().ok_or_else(gone)?;
        let is_optional = owner_kind(path).is_some();
        let is_settable = match rules.at(path) {
            Some(Tree::Single(now)) => !matches!(now, Single::Text(_)),
            Some(_) => false,
            None => is_optional || path == ["turns"],
        };
        let owner = rules
            .at_mut(owner)
            .filter(|_| is_settable)
            .ok_or_else(gone)?;
        let value = if !typed.trim().is_empty() {
            Single::parse(typed)?
        } else if !is_optional {
            return Err(Mistake::new("this needs a value"));
        } else if let Some(beneath) = self.view.beneath.at(path).and_then(Tree::single) {
            // What lies beneath cannot be taken away, only cancelled.
            beneath.blank()
        } else {
            owner.take(name);
            return Ok(());
        };
        match owner.at_mut(std::slice::from_ref(name)) {
            Some(old) => *old = Tree::Single(value),
            None => owner.put(name, Tree::Single(value)),
        }
        Ok(())
    }

    pub(super) fn reset(&mut self, path: &[String]) -> Done {
        if path.is_empty() || !self.view.overrides(path) {
            return Ok(());
        }
        // Follow the path through the keys as they are written, which for rolls may be wider.
        let mut written = self.view.layer.path();
        let depth = written.len();
        let mut is_shared = false;
        for (index, name) in path.iter().enumerate() {
            if self.document.single(&written).is_some() && short_key(&path[..index]) == Some(name) {
                break;
            }
            let rolls = match self.view.own.at(&path[..index]) {
                Some(Tree::Rolls(_)) => stretch_of(name),
                _ => None,
            };
            let has_it = |key: &String| match rolls {
                Some(rolls) => stretches(key)
                    .is_some_and(|parts| parts.iter().any(|&part| overlap(part, rolls))),
                None => *key == key_of(name),
            };
            let key = self
                .document
                .keys(&written)
                .into_iter()
                .find(has_it)
                .ok_or_else(gone)?;
            is_shared |= self.document.shape(&written) == Some(Shape::List)
                || rolls.is_some() && stretch_of(&key) != rolls;
            written = child(&written, &key);
        }
        if is_shared {
            // The other rolls of the same key or list must stay as they are.
            let beneath = self.view.beneath.at(path).cloned().ok_or_else(gone)?;
            return self.change(path, |value| {
                *value = beneath;
                Ok(())
            });
        }
        self.document.remove_and_prune(&written, depth)?;
        self.read_back()
    }
}

/// For an attribute or a count, the kind of grid that its owner is a row of.
fn owner_kind(path: &[String]) -> Option<Kind> {
    Kind::of(&path[..path.len().checked_sub(2)?]).filter(|kind| *kind != Kind::Table)
}

fn is_hand(path: &[String]) -> bool {
    matches!(outside_battle(path), [decks, _, hand] if decks == "decks" && hand == "hand")
}
