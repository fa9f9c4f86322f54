//! Reads a `--measure` flag into a scenario.

use super::flag::{flag_span, sides_of_equals, unquoted};
use super::layer::LayerReader;
use super::merge::merge;
use super::stack::Stack;
use super::tree::{Node, Value};
use super::{Mistake, Mistakes, Name, RuleText, ScenarioFile};
use std::sync::Arc;

impl ScenarioFile {
    /// Adds the measure of `--measure 'NAME=E'` to every case, after the baseline's own.
    pub fn add_measure(&mut self, flag_text: &str) -> Result<(), Mistakes> {
        let flag = flag_span("--measure", flag_text);
        let is_name = |text: &str| {
            !text.is_empty()
                && text
                    .chars()
                    .all(|c| c.is_alphanumeric() || " _-".contains(c))
        };
        let sides = sides_of_equals(&flag).map(|(name, value)| (unquoted(&name), unquoted(&value)));
        let Some((name, value)) =
            sides.filter(|(name, value)| is_name(name.text()) && !value.text().starts_with('='))
        else {
            let message = format!(
                "--measure needs a name, then `=`, then a question, but got `{}`",
                flag.text()
            );
            return Err(vec![
                Mistake::at(&flag, message).advise("write NAME=E, as in \"busy=used >= 4\""),
            ]);
        };
        let name = Name::new(name.text(), name.clone());
        let mut reader = LayerReader::default();
        if self.stack.layers.all().any(|layer| {
            layer
                .get("measures")
                .is_some_and(|all| all.get(&name.key).is_some())
        }) {
            let advice = format!(
                "choose another name, or change that one with --set \"measures.{name}=...\""
            );
            reader.refuse(
                &name,
                format!("there is already a measure called `{name}`"),
                advice,
            );
        }
        let written = Node::new(Value::Text(RuleText::verbatim(&value)), &value)
            .under(name)
            .under_key("measures");
        let addition = reader.layer(&written, "--measure", &[]);
        let mut layers = self.stack.layers.clone();
        if layers
            .sides
            .iter()
            .any(|(_, side)| side.get("measures").is_some())
        {
            for (_, side) in &mut layers.sides {
                merge(side, &addition, &mut reader.mistakes);
            }
        } else {
            merge(&mut layers.file, &addition, &mut reader.mistakes);
        }
        let stack = Stack::new(layers, &mut reader.mistakes);
        if !reader.mistakes.is_empty() {
            return Err(reader.mistakes);
        }
        self.stack = Arc::new(stack);
        self.added.push(flag.text().to_owned());
        Ok(())
    }
}
