//! Keeps published figures with the rule that they were printed for.
//!
//! Left in a rule that a form has changed, a right figure would be reported as wrong.

use super::keep::is_same_rule;
use super::{Done, Editor};
use crate::scenario::{Mistake, ScenarioFile};
use crate::workbench::document::{Document, Toml};
use crate::workbench::view::{View, child, path};

pub const DROPPED: &str = "The published figures were for the old rule, so they are taken out.";

impl Editor {
    /// Takes out the figures of each layer whose rule is no longer what it is in `before`.
    /// Tells whether there were any.
    pub(super) fn drop_outdated_figures(
        &mut self,
        before: &ScenarioFile,
        text: &Document,
    ) -> Result<bool, Mistake> {
        let mut is_changed = false;
        for (layer, figures) in layers_with_figures(before, text) {
            let is_outdated = |side| {
                let then = View::of(before, layer.variant, side);
                View::new(&self.view.file, &then.layer)
                    .is_some_and(|now| !is_same_rule(&now, &then))
            };
            let mut sides = (0..before.sides().len()).map(Some).chain([None]);
            if sides.any(|side| layer.side.is_none_or(|own| side == Some(own)) && is_outdated(side))
            {
                for figure in &figures {
                    if self.document.holds(figure) {
                        self.document
                            .remove_and_prune(figure, layer.layer.path().len())?;
                        is_changed = true;
                    }
                }
            }
        }
        if is_changed {
            self.read_back()?;
        }
        Ok(is_changed)
    }

    /// Puts back the figures of `before`, once its rules have been put back.
    pub(super) fn restore_figures(&mut self, before: &ScenarioFile, text: &Document) -> Done {
        for (layer, figures) in layers_with_figures(before, text) {
            let Some(now) = View::new(&self.view.file, &layer.layer) else {
                continue;
            };
            for figure in figures {
                let measure = &figure[figure.len() - 3..figure.len() - 1];
                let is_same = now.rules.at(measure).is_some_and(|now| {
                    let then = layer.rules.at(measure);
                    then.is_some_and(|then| then.text("value") == now.text("value"))
                });
                if let Some(written) = text.single(&figure)
                    && is_same
                    && !self.document.holds(&figure)
                {
                    let written = Toml::Plain(written.to_owned());
                    self.document.insert(&figure, &written, None)?;
                }
            }
        }
        self.read_back()
    }
}

/// Each layer that states published figures, and where they are written.
fn layers_with_figures(file: &ScenarioFile, text: &Document) -> Vec<(View, Vec<Vec<String>>)> {
    let mut found = Vec::new();
    for (variant, named) in file.variants().iter().enumerate() {
        for side in (0..file.sides().len()).map(Some).chain([None]) {
            let mut measures = match variant {
                0 => Vec::new(),
                _ => path(&["variants", &named.name]),
            };
            if let Some(side) = side {
                measures.extend(path(&["sides", &file.sides()[side]]));
            }
            measures.push("measures".to_owned());
            let figures: Vec<_> = (text.keys(&measures).iter())
                .map(|measure| child(&child(&measures, measure), "published"))
                .filter(|figure| text.holds(figure))
                .collect();
            if !figures.is_empty() {
                found.push((View::of(file, variant, side), figures));
            }
        }
    }
    found
}
