//! Makes the edits that a form asks for.
//!
//! Most edits change a copy of the layer's rules, and `write` then makes the text say the same.
//! The new text is always read back. If it is refused, or is not the rule that was wanted, the
//! edit fails and the caller keeps the old text.

mod keep;
mod paste;
mod published;
mod rename;
mod rows;
mod values;
mod variants;
mod write;

use super::document::{Document, Done, beyond_forms};
use super::forms::grid::{Layout, gone};
use super::forms::questions::unasked;
use super::tree::Tree;
use super::view::{FILE_NAME, Layer, View, path, read};
use crate::scenario::{Mistake, Mistakes, decode};
use serde::Deserialize;

/// `web/src/protocol/forms.ts` describes each.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Edit {
    Set {
        path: Vec<String>,
        value: String,
    },
    Reset {
        path: Vec<String>,
    },
    AddRow {
        grid: Vec<String>,
        name: Option<String>,
    },
    RemoveRow {
        grid: Vec<String>,
        row: String,
    },
    RenameRow {
        grid: Vec<String>,
        row: String,
        name: String,
    },
    AddColumn {
        grid: Vec<String>,
        name: String,
    },
    RemoveColumn {
        grid: Vec<String>,
        column: String,
    },
    RenameColumn {
        grid: Vec<String>,
        column: String,
        name: String,
    },
    Paste {
        grid: Vec<String>,
        text: String,
        at: Option<Corner>,
    },
    AddVariant {
        name: String,
        from: Option<String>,
    },
    RenameVariant {
        variant: String,
        name: String,
    },
    RemoveVariant {
        variant: String,
    },
    KeepAsVariant {
        name: String,
        earlier: String,
    },
    AddQuestion {
        id: String,
    },
    RemoveQuestion {
        name: String,
    },
}

impl Edit {
    /// A new name changes no odds, and what is kept as a variant sees to its own figures.
    fn leaves_each_rule(&self) -> bool {
        match self {
            Self::RenameRow { grid, .. } => grid.first().is_none_or(|section| section != "tables"),
            Self::RenameColumn { .. } | Self::KeepAsVariant { .. } => true,
            _ => false,
        }
    }
}

/// The first cell that a paste fills.
#[derive(Debug, Clone, Deserialize)]
pub struct Corner {
    pub row: String,
    pub column: String,
}

pub struct Edited {
    pub text: String,
    /// Of the layer that was edited, made or renamed.
    pub view: View,
    /// What else the edit did, which the form does not show.
    pub note: Option<&'static str>,
}

pub fn edit(text: &str, layer: &Layer, edit: &Edit) -> Result<Edited, Mistakes> {
    let file = read(text)?;
    // The spans of a refusal are in a text that the user will never see.
    let refusal = |mistake| {
        vec![Mistake {
            span: None,
            ..mistake
        }]
    };
    let text = decode(FILE_NAME, text.as_bytes()).map_err(refusal)?.text;
    let mut editor = Editor {
        view: View::new(&file, layer).ok_or_else(gone).map_err(refusal)?,
        document: Document::new(text).map_err(refusal)?,
    };
    let before = editor.document.clone();
    editor.apply(edit).map_err(refusal)?;
    let has_dropped = !edit.leaves_each_rule()
        && editor
            .drop_outdated_figures(&file, &before)
            .map_err(refusal)?;
    Ok(Edited {
        text: editor.document.text().to_owned(),
        view: editor.view,
        note: has_dropped.then_some(published::DROPPED),
    })
}

struct Editor {
    document: Document,
    view: View,
}

impl Editor {
    fn apply(&mut self, edit: &Edit) -> Done {
        let layout = |grid: &[String]| Layout::new(&self.view.rules, grid);
        match edit {
            Edit::Set { path, value } => self.set(path, value),
            Edit::Reset { path } => self.reset(path),
            Edit::AddRow { grid, name } => self.add_row(&layout(grid)?, name.as_deref()),
            Edit::RemoveRow { grid, row } => self.remove_row(&layout(grid)?, row),
            Edit::RenameRow { grid, row, name } => self.rename_row(&layout(grid)?, row, name),
            Edit::AddColumn { grid, name } => self.add_column(&layout(grid)?, name),
            Edit::RemoveColumn { grid, column } => self.remove_column(&layout(grid)?, column),
            Edit::RenameColumn { grid, column, name } => {
                self.rename_column(&layout(grid)?, column, name)
            }
            Edit::Paste { grid, text, at } => self.paste(&layout(grid)?, text, at.as_ref()),
            Edit::AddVariant { name, from } => self.add_variant(name, from.as_deref()),
            Edit::RenameVariant { variant, name } => self.rename_variant(variant, name),
            Edit::RemoveVariant { variant } => self.remove_variant(variant),
            Edit::KeepAsVariant { name, earlier } => self.keep_as_variant(name, earlier),
            Edit::AddQuestion { id } => {
                let common = unasked(&self.view).find(|common| common.name == id);
                let common =
                    common.ok_or_else(|| Mistake::new("the rule already asks that question"))?;
                let mut measures = self
                    .view
                    .rules
                    .get("measures")
                    .cloned()
                    .unwrap_or_else(Tree::empty);
                measures.put(common.name, common.measure());
                let mut wanted = self.view.rules.clone();
                wanted.put("measures", measures);
                self.make(&wanted)
            }
            Edit::RemoveQuestion { name } => self.change(&path(&["measures"]), |measures| {
                measures.take(name).map(drop).ok_or_else(gone)
            }),
        }
    }

    /// Changes the part of the rules that is at this path.
    fn change(&mut self, path: &[String], change: impl FnOnce(&mut Tree) -> Done) -> Done {
        let mut wanted = self.view.rules.clone();
        change(wanted.at_mut(path).ok_or_else(gone)?)?;
        self.make(&wanted)
    }

    /// Makes the layer give these rules.
    fn make(&mut self, wanted: &Tree) -> Done {
        write::write(&mut self.document, &self.view, wanted)?;
        self.remove_from_layers_above(wanted)?;
        self.read_back()?;
        if self.view.rules.means(wanted) {
            Ok(())
        } else {
            Err(beyond_forms())
        }
    }

    fn read_back(&mut self) -> Done {
        self.turn_to(&self.view.layer.clone())
    }

    /// Reads the text as it now is, and views this layer of it.
    fn turn_to(&mut self, layer: &Layer) -> Done {
        let file = read(self.document.text()).map_err(|mut mistakes| mistakes.remove(0))?;
        self.view = View::new(&file, layer).ok_or_else(beyond_forms)?;
        Ok(())
    }

    /// Where a path of the layer is written.
    fn in_file(&self, path: &[String]) -> Vec<String> {
        [&self.view.layer.path(), path].concat()
    }

    /// The paths of the layers that are laid on this one, and on no other that stands in for it.
    fn layers_above(&self) -> Vec<Vec<String>> {
        let file = &self.view.file;
        let variants = &file.variants()[1..];
        let for_side = |side: &String| {
            let paths = variants
                .iter()
                .map(|variant| path(&["variants", &variant.name, "sides", side]));
            paths.collect::<Vec<_>>()
        };
        let for_all = variants
            .iter()
            .map(|variant| path(&["variants", &variant.name]));
        match &self.view.layer {
            Layer::Plain => {
                let sides = file.sides().iter().map(|side| path(&["sides", side]));
                sides
                    .chain(for_all)
                    .chain(file.sides().iter().flat_map(for_side))
                    .collect()
            }
            Layer::Side { name } if file.sides().len() == 1 => {
                for_all.chain(for_side(name)).collect()
            }
            Layer::Side { name } => for_side(name),
            Layer::Variant { .. } => Vec::new(),
        }
    }
}
