//! Parses TOML into a tree, in which keys that differ only in letter case are one key.

use super::limits::{MOST_MISTAKES, MOST_NESTING};
use super::tidy::tidy;
use super::tree::{Keyed, Node, Value};
use super::{Mistake, Mistakes, Name, RuleText, Span, toml_errors};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The tree's own span is the whole text. Mistakes that leave the rest readable go to `mistakes`.
pub fn parse(source_name: &str, pasted: &str, mistakes: &mut Mistakes) -> Result<Node, Mistakes> {
    let tidied = tidy(pasted);
    let whole = Span::whole(source_name, tidied.text);
    let source = &whole.source;
    if !tidied.curly_quotes.is_empty() {
        return Err(tidied
            .curly_quotes
            .iter()
            .take(MOST_MISTAKES)
            .map(|&at| toml_errors::curly_quote(source, at))
            .collect());
    }
    if let Some(at) = tidied.too_deep {
        return Err(vec![toml_errors::too_deep(&whole.at(at..at + 1))]);
    }
    let (document, errors) = DeTable::parse_recoverable(&source.text);
    if !errors.is_empty() {
        return Err(toml_errors::reword(source, &errors));
    }
    let table = Converter {
        whole: &whole,
        mistakes,
    }
    .table(document.get_ref(), 0)?;
    Ok(Node::new(Value::Table(table), &whole))
}

struct Converter<'a> {
    whole: &'a Span,
    mistakes: &'a mut Mistakes,
}

impl Converter<'_> {
    fn table(&mut self, table: &DeTable, depth: usize) -> Result<Keyed, Mistake> {
        let mut entries = Vec::with_capacity(table.len());
        for (key, value) in table {
            let node = self.node(value, depth + 1)?;
            let mut name = Name::new(key.get_ref(), self.whole.at(key.span()));
            // A heading such as `[a]` may come after `[a.b]`, which is where `a` was first written.
            if let Some((first, _)) = node
                .entries()
                .next()
                .filter(|(first, _)| starts_before(first, &name))
            {
                name.span = first.span.clone();
            }
            entries.push((name, node));
        }
        entries.sort_by_key(|(name, _)| name.span.range.start);
        let mut keyed = Keyed::default();
        for (name, node) in entries {
            self.add(&mut keyed, &name, node);
        }
        Ok(keyed)
    }

    /// Joins `[Zones.left]` to `[zones.right]`, just where TOML would if they were spelt alike.
    fn add(&mut self, table: &mut Keyed, name: &Name, node: Node) {
        let Some(earlier) = table.get_mut(&name.key) else {
            return table.set(name, node);
        };
        let opens_with = |node: &Node, bracket: char| node.span.text().starts_with(bracket);
        let can_join = node.table().is_some()
            && !(opens_with(earlier, '{') || opens_with(&node, '{'))
            && !(opens_with(earlier, '[') && opens_with(&node, '['));
        match earlier.table_mut().filter(|_| can_join) {
            Some(earlier) => {
                for (name, node) in node.entries() {
                    self.add(earlier, name, node.clone());
                }
            }
            None => self.mistakes.push(
                Mistake::at(
                    &name.span,
                    format!("`{name}` is given twice: letter case and outer spaces don't count"),
                )
                .advise("keep one of the two, or give this one another name"),
            ),
        }
    }

    fn node(&mut self, value: &Spanned<DeValue>, depth: usize) -> Result<Node, Mistake> {
        let span = self.whole.at(value.span());
        let value = match value.get_ref() {
            DeValue::Table(_) | DeValue::Array(_) if depth > MOST_NESTING => {
                return Err(toml_errors::too_deep(&span));
            }
            DeValue::Table(table) => Value::Table(self.table(table, depth)?),
            DeValue::Array(items) => Value::List(
                items
                    .iter()
                    .map(|item| self.node(item, depth + 1))
                    .collect::<Result<_, _>>()?,
            ),
            DeValue::String(text) => Value::Text(RuleText::quoted(text, &span)),
            DeValue::Integer(digits) => i64::from_str_radix(digits.as_str(), digits.radix())
                .map_or(Value::Figure, Value::Number),
            DeValue::Boolean(yes) => Value::YesNo(*yes),
            DeValue::Float(_) | DeValue::Datetime(_) => Value::Figure,
        };
        Ok(Node { value, span })
    }
}

fn starts_before(one: &Name, other: &Name) -> bool {
    one.span.range.start < other.span.range.start
}
