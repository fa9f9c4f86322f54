//! Adds, renames and removes variants.

use super::{Done, Editor};
use crate::scenario::{Mistake, key_of};
use crate::workbench::document::{Shape, Toml};
use crate::workbench::forms::grid::gone;
use crate::workbench::view::{Layer, path};

impl Editor {
    pub(super) fn add_variant(&mut self, name: &str, from: Option<&str>) -> Done {
        self.check_variant_name(name)?;
        let from = from.filter(|from| key_of(from) != "baseline");
        let lines = from.map(|from| ("from".to_owned(), Toml::text(from)));
        let variant = Toml::Table(lines.into_iter().collect());
        self.document
            .insert(&path(&["variants", name.trim()]), &variant, None)?;
        self.turn_to(&Layer::variant(name))
    }

    /// The plain rule keeps its name, and gets a label.
    pub(super) fn rename_variant(&mut self, variant: &str, name: &str) -> Done {
        if key_of(variant) == "baseline" {
            let label = path(&["variants", "baseline", "label"]);
            self.document.set(&label, &Toml::text(name.trim()))?;
            return self.turn_to(&Layer::Plain);
        }
        let own = self.variant_path(variant)?;
        if key_of(name) != key_of(variant) {
            self.check_variant_name(name)?;
        }
        for mention in self.mentions(variant) {
            self.document.set(&mention, &Toml::text(name.trim()))?;
        }
        self.document.rename(&[(own, name.trim().to_owned())])?;
        self.turn_to(&Layer::variant(name))
    }

    pub(super) fn remove_variant(&mut self, variant: &str) -> Done {
        let own = self.variant_path(variant)?;
        let mentions = self.mentions(variant);
        if let Some(heir) = mentions.iter().find(|mention| mention[0] == "variants") {
            let message = format!("the variant `{}` builds on `{variant}`", heir[1]);
            return Err(Mistake::new(message).advise("remove that one first"));
        }
        // A sweep or chart of this variant alone goes with it.
        for mention in mentions.iter().rev() {
            if self.document.keys(&mention[..3]).len() == 1 {
                self.document.remove_and_prune(&mention[..2], 0)?;
            } else {
                self.document.remove(mention)?;
            }
        }
        self.document.remove_and_prune(&own, 0)?;
        let viewed = &self.view.file.variants()[self.view.variant];
        if key_of(&viewed.name) == key_of(variant) {
            self.turn_to(&Layer::Plain)
        } else {
            self.read_back()
        }
    }

    fn variant_path(&self, variant: &str) -> Result<Vec<String>, Mistake> {
        let path = path(&["variants", variant]);
        if key_of(variant) == "baseline" {
            Err(Mistake::new("the plain rule cannot be removed"))
        } else if self.document.holds(&path) {
            Ok(path)
        } else {
            Err(gone())
        }
    }

    pub(super) fn check_variant_name(&self, name: &str) -> Done {
        if key_of(name).is_empty() {
            return Err(Mistake::new("a variant needs a name"));
        }
        let checked = self.view.file.check_new_variant_name(name);
        checked.map_err(|mut mistakes| mistakes.remove(0))
    }

    /// The paths at which other variants, sweeps and charts name this variant.
    fn mentions(&self, variant: &str) -> Vec<Vec<String>> {
        let mentions = self.document.under(&[]).filter(|entry| {
            let keys: Vec<&str> = entry.path.iter().map(String::as_str).collect();
            matches!(
                keys[..],
                ["variants", _, "from", ..] | ["sweeps" | "charts", _, "variants", _]
            ) && entry.shape == Shape::Text
                && key_of(&self.document.string(entry)) == key_of(variant)
        });
        mentions.map(|entry| entry.path.clone()).collect()
    }
}
