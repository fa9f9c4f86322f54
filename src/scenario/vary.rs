//! Reads `PATH=VALUES` as a series of [`Change`]s. Those of a range are made on demand.

use super::change::{Change, path_and_rest, stated_value};
use super::flag::{flag_span, marks, split_at, unquoted};
use super::limits::{MOST_CASES, grouped};
use super::path::Path;
use super::tree::{Node, Value};
use super::{Mistake, Mistakes, Span};

/// A path and the values that it takes in turn. There is at least one.
#[derive(Debug, Clone)]
pub struct Vary {
    pub path: String,
    pub span: Span,
    values: Values,
}

#[derive(Debug, Clone)]
enum Values {
    List(Vec<Change>),
    Range {
        first: Box<Change>,
        start: i64,
        step: i64,
        count: usize,
    },
}

impl Vary {
    pub fn parse(flag_text: &str) -> Result<Self, Mistakes> {
        let advice = "write PATH=VALUES, as in base=2..6 or commander=left,centre";
        let (path, values) = path_and_rest(&flag_span("--vary", flag_text), advice)?;
        Self::new(&path, &values)
    }

    pub(super) fn new(path: &Path, values: &Span) -> Result<Self, Mistakes> {
        let values = unquoted(values);
        let items = split_at(&values, &marks(values.text(), b','));
        let is_range = |item: &Span| {
            item.text().contains("..") && !item.text().starts_with(['"', '\'', '[', '{'])
        };
        let values = match items
            .iter()
            .find(|item| is_range(item) && !path.holds_rule_text())
        {
            Some(range) if items.len() == 1 => range_of(path, range)?,
            Some(range) => {
                let message = format!("the values of `{}` mix a list and a range", path.shown);
                return Err(vec![
                    Mistake::at(range, message)
                        .advise("write either a list (2, 3, 5) or one range (2..6)"),
                ]);
            }
            None => list_of(path, &items)?,
        };
        Ok(Self {
            path: path.shown.clone(),
            span: path.span.clone(),
            values,
        })
    }

    pub fn len(&self) -> usize {
        match &self.values {
            Values::List(changes) => changes.len(),
            Values::Range { count, .. } => *count,
        }
    }

    /// Empty if the values are a range.
    pub(super) fn listed(&self) -> &[Change] {
        match &self.values {
            Values::List(changes) => changes,
            Values::Range { .. } => &[],
        }
    }

    /// Refuses any value that is not of the same kind as `now`.
    pub(super) fn check_kind(&self, now: &Node) -> Result<(), Mistake> {
        match &self.values {
            Values::List(changes) => changes.iter().try_for_each(|change| change.check_kind(now)),
            Values::Range { first, .. } => first.check_kind(now),
        }
    }

    /// `index` is below [`Self::len`].
    pub fn change(&self, index: usize) -> Change {
        match &self.values {
            Values::List(changes) => changes[index].clone(),
            Values::Range {
                first, start, step, ..
            } => {
                // Both ends were checked, so no value between them has a mistake.
                let stated = Node::new(
                    Value::Number(start + step * index as i64),
                    &first.stated.span,
                );
                Change::with_mistakes(&first.path, stated).0
            }
        }
    }
}

fn list_of(path: &Path, items: &[Span]) -> Result<Values, Mistakes> {
    let mut seen = rustc_hash::FxHashSet::default();
    let change = |item: &Span| {
        let refuse = |trouble: String, advice| {
            vec![
                Mistake::at(
                    item,
                    format!("the values of `{}` have {trouble}", path.shown),
                )
                .advise(advice),
            ]
        };
        if item.text().is_empty() {
            return Err(refuse(
                "an empty one".into(),
                "write a list (2, 3, 5) or a range (2..6)",
            ));
        }
        let change = Change::new(path, stated_value(path, item)?)?;
        if !seen.insert(super::key_of(change.value())) {
            return Err(refuse(
                format!("`{}` twice", change.value()),
                "keep one of the two",
            ));
        }
        Ok(change)
    };
    if items.len() > MOST_CASES {
        let message = format!(
            "`{}` has {} values, and the limit for a run is {} cases",
            path.shown,
            items.len(),
            grouped(MOST_CASES as i64)
        );
        return Err(vec![
            Mistake::at(&path.span, message).advise("try fewer values"),
        ]);
    }
    items
        .iter()
        .map(change)
        .collect::<Result<_, _>>()
        .map(Values::List)
}

fn range_of(path: &Path, span: &Span) -> Result<Values, Mistakes> {
    let text = super::key_of(span.text());
    let refuse = |trouble: &str, advice: String| {
        vec![
            Mistake::at(
                span,
                format!("the range `{text}` of `{}` {trouble}", path.shown),
            )
            .advise(advice),
        ]
    };
    let (ends, step) = text.split_once(':').unwrap_or((&text, "1"));
    let (start, end) = ends.split_once("..").unwrap_or_default();
    let [Ok(start), Ok(end), Ok(step)] =
        [start, end, step].map(|number| number.trim().parse::<i64>())
    else {
        return Err(refuse(
            "cannot be read",
            "write whole numbers, as in 2..6, or with a step, as in 0..50:10".into(),
        ));
    };
    if start > end {
        return Err(refuse(
            "is empty, since it runs backwards",
            format!("write the lower end first: {end}..{start}"),
        ));
    }
    if step < 1 {
        return Err(refuse(
            "needs a step of 1 or more",
            format!("write {start}..{end}:2 for every second value"),
        ));
    }
    let at = |number: i64| Change::new(path, Node::new(Value::Number(number), span));
    let first = Box::new(at(start)?);
    let strides = end.saturating_sub(start) / step;
    at(start + strides * step)?;
    Ok(Values::Range {
        first,
        start,
        step,
        count: usize::try_from(strides)
            .unwrap_or(usize::MAX)
            .saturating_add(1),
    })
}
