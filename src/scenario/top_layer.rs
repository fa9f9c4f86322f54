//! Parts the topmost layer of a case from those beneath it, for an editor of that layer.

use super::ScenarioFile;
use super::stack::Stack;
use super::tree::{Node, Value};

/// All in the standard shape.
pub struct TopLayer {
    pub own: Node,
    pub beneath: Node,
    /// `own` laid on `beneath`.
    pub rules: Node,
}

impl ScenarioFile {
    /// With no side, this leaves the sides out, even in a file that has some.
    pub fn top_layer(&self, variant: usize, side: Option<usize>) -> TopLayer {
        let layers = &self.stack.layers;
        let nothing = Node::empty_table(&layers.file.span);
        let (own, beneath) = match (variant, side) {
            (0, None) => (layers.file.clone(), nothing),
            (0, Some(side)) => (layers.sides[side].1.clone(), layers.file.clone()),
            _ => {
                let mut without = layers.clone();
                let stated = &mut without.variants[variant];
                let own = match side {
                    Some(side) => stated.sides.get_mut(&layers.sides[side].0.key),
                    None => Some(&mut stated.layer),
                };
                let own = own.map(|own| std::mem::replace(own, nothing.clone()));
                let stack = Stack::new(without, &mut Vec::new());
                (
                    own.unwrap_or(nothing),
                    stack.rules(variant, side, &mut Vec::new()),
                )
            }
        };
        TopLayer {
            own,
            beneath,
            rules: self.stack.rules(variant, side, &mut Vec::new()),
        }
    }

    pub fn file_and_side_layers(&self) -> (&Node, Vec<&Node>) {
        let layers = &self.stack.layers;
        (
            &layers.file,
            layers.sides.iter().map(|(_, side)| side).collect(),
        )
    }

    /// `None` if the file has no `title`.
    pub fn stated_title(&self) -> Option<String> {
        self.contents.written.text_at("title")
    }

    /// The note on a table, from the first layer that gives it one.
    pub fn table_note(&self, name: &str) -> Option<String> {
        let key = super::key_of(name);
        self.all_layers().find_map(|layer| {
            let table = layer.get("tables")?.get(&key)?;
            match &table.value {
                Value::Rolls(rolls) => Some(rolls.about.as_ref()?.text()?.text.trim().to_owned()),
                _ => table.text_at("about"),
            }
        })
    }

    pub fn all_layers(&self) -> impl Iterator<Item = &Node> {
        self.stack.layers.all()
    }
}
