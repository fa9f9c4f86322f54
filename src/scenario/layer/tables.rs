//! Reads a layer's look-up tables, as rows by roll or by word.

use super::LayerReader;
use super::values::kind_of;
use crate::scenario::Name;
use crate::scenario::limits::{LARGEST_NUMBER, grouped};
use crate::scenario::rolls::{ENDLESS, Stretch, spell, stretches};
use crate::scenario::tree::{Node, Rolls, Row, Value};
use std::sync::Arc;

const ROLL_FORMS: &str = "rolls are written 3, 3-4, \"3, 4\", \"-2..0\", \"5+\" or \"2 or less\"";

impl LayerReader {
    pub(super) fn look_up_table(&mut self, name: &Name, node: &Node) -> Node {
        self.refuse_reserved(name, "table");
        if matches!(node.value, Value::Table(_) | Value::List(_)) {
            return self.entry(name, node);
        }
        let advice = format!(
            "write its rows under [tables.{name}], or put a single value under [parameters]"
        );
        self.refuse_value(
            node,
            format!(
                "`{name}` must be a table or a list, but is {}",
                kind_of(node)
            ),
            advice,
        );
        Node::new(Value::Removed, &node.span)
    }

    /// `table` is the outermost table, which is the one that the rules name.
    fn entry(&mut self, table: &Name, node: &Node) -> Node {
        let rolls = match &node.value {
            Value::List(items) => self.list(table, items),
            Value::Table(_) if node.entries().any(|(key, _)| stretches(&key.key).is_some()) => {
                self.rolls(table, node)
            }
            Value::Table(_) => return self.rows_by_word(table, node),
            _ => return self.constant(table, node),
        };
        Node::new(Value::Rolls(Arc::new(rolls)), &node.span)
    }

    fn rows_by_word(&mut self, table: &Name, node: &Node) -> Node {
        self.each(node, |reader, key, node| {
            if &*key.key == "about" {
                return Some(reader.text(key, node));
            }
            reader.is_free_name(key).then(|| {
                reader.note_word(key);
                reader.entry(table, node)
            })
        })
    }

    fn list(&mut self, table: &Name, items: &[Node]) -> Rolls {
        let rows = (1..).zip(items).map(|(roll, item): (i64, _)| {
            let key = Name::new(&roll.to_string(), item.span.clone());
            (
                roll,
                Row {
                    key,
                    high: roll,
                    entry: self.entry(table, item),
                },
            )
        });
        Rolls {
            rows: rows.collect(),
            is_list: true,
            ..Rolls::default()
        }
    }

    fn rolls(&mut self, table: &Name, node: &Node) -> Rolls {
        let mut rolls = Rolls::default();
        for (key, node) in node.entries() {
            if &*key.key == "about" {
                rolls.about = Some(self.text(key, node));
            } else if &*key.key == "otherwise" {
                rolls.otherwise = Some(Row::otherwise(key, self.entry(table, node)));
            } else if let Some(stretches) = stretches(&key.key) {
                let entry = self.entry(table, node);
                let added = stretches
                    .into_iter()
                    .try_for_each(|stretch| add_row(&mut rolls, key, stretch, &entry));
                if let Err((trouble, advice)) = added {
                    self.refuse(key, format!("in the table `{table}`, {trouble}"), advice);
                }
            } else if self.is_free_name(key) {
                let message =
                    format!("the table `{table}` has rolls as keys, but `{key}` is not a roll");
                self.refuse(
                    key,
                    message,
                    format!("keys are all rolls or all words; {ROLL_FORMS}"),
                );
            }
        }
        rolls
    }
}

/// Fails with what is wrong and what to write instead.
fn add_row(
    rolls: &mut Rolls,
    key: &Name,
    (low, high): Stretch,
    entry: &Node,
) -> Result<(), (String, String)> {
    if [low, high]
        .iter()
        .any(|end| (LARGEST_NUMBER + 1..ENDLESS).contains(&end.abs()))
    {
        return Err((
            format!(
                "the roll `{key}` is past the limit of {}",
                grouped(LARGEST_NUMBER)
            ),
            "write a smaller roll".into(),
        ));
    }
    if low > high {
        let advice = if key.shown.ends_with("00") && high == 0 {
            format!(
                "a percentile roll of 00 is 100: write \"{}\"",
                spell((low, 100))
            )
        } else {
            format!("write the lower roll first: \"{}\"", spell((high, low)))
        };
        return Err((format!("the range `{key}` runs backwards"), advice));
    }
    if let Some((other_low, other)) = rolls.touching((low, high)).next() {
        let shared = spell((low.max(other_low), high.min(other.high)));
        let trouble = format!(
            "the rows `{}` and `{key}` overlap: both claim a roll of {shared}",
            other.key
        );
        return Err((trouble, "give each roll to one row only".into()));
    }
    match rolls.rows.range_mut(..low).next_back() {
        // "3, 4" is one row, like 3-4. An open end stays a row of its own, for its stated roll.
        Some((&start, row))
            if row.high + 1 == low && row.key.span == key.span && high - start < ENDLESS / 2 =>
        {
            row.high = high;
        }
        _ => drop(rolls.rows.insert(
            low,
            Row {
                key: key.clone(),
                high,
                entry: entry.clone(),
            },
        )),
    }
    Ok(())
}
