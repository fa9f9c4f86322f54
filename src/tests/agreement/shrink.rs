//! Shrinks a rule that fails the test to a smaller one that still does.

use super::tree::{Action, Expr, Form, Rule, Statement, number};

pub fn shrink(mut rule: Rule, still_fails: impl Fn(&Rule) -> bool) -> Rule {
    // Take the first smaller rule that still fails, and go on from the same position. Stop after a
    // whole sweep that finds none.
    let mut tried = 0;
    let mut has_shrunk = false;
    loop {
        match smaller_rules(&rule)
            .into_iter()
            .enumerate()
            .skip(tried)
            .find(|(_, smaller)| still_fails(smaller))
        {
            Some((index, smaller)) => (rule, tried, has_shrunk) = (smaller, index, true),
            None if has_shrunk => (tried, has_shrunk) = (0, false),
            None => return rule,
        }
    }
}

/// The list with one item replaced, in each way that `smaller` offers for each item.
fn replacing<T: Clone>(items: &[T], smaller: impl Fn(&T) -> Vec<Vec<T>>) -> Vec<Vec<T>> {
    let ways = |index: usize| {
        smaller(&items[index])
            .into_iter()
            .map(move |way| [&items[..index], &way, &items[index + 1..]].concat())
    };
    (0..items.len()).flat_map(ways).collect()
}

fn singly<T>(ways: Vec<T>) -> Vec<Vec<T>> {
    ways.into_iter().map(|way| vec![way]).collect()
}

fn smaller_rules(rule: &Rule) -> Vec<Rule> {
    let measures = replacing(&rule.measures, |measure| {
        let values = smaller_values(&measure.value).into_iter().map(|value| {
            vec![super::tree::Measure {
                value,
                ..measure.clone()
            }]
        });
        // A measure that others name is written out in them too, so it has to stay as it is.
        let names_it =
            |value: &Expr| value.any(&|form| *form == Form::Measure(measure.name.clone()));
        let is_named = rule
            .measures
            .iter()
            .any(|other| names_it(&other.value) || other.over.as_ref().is_some_and(names_it));
        [Vec::new()]
            .into_iter()
            .chain(values)
            .filter(|_| !is_named)
            .collect()
    });
    let steps = replacing(&rule.steps, |step| singly(smaller_blocks(step)));
    let shorter = (rule.turns > 1).then(|| Rule {
        turns: rule.turns - 1,
        ..rule.clone()
    });
    let measures = measures.into_iter().map(|measures| Rule {
        measures,
        ..rule.clone()
    });
    shorter
        .into_iter()
        .chain(measures)
        .chain(steps.into_iter().map(|steps| Rule {
            steps,
            ..rule.clone()
        }))
        .collect()
}

fn smaller_blocks(block: &[Statement]) -> Vec<Vec<Statement>> {
    replacing(block, |statement| {
        let Statement {
            action,
            values,
            blocks,
        } = statement;
        let mut ways = vec![Vec::new()];
        if matches!(action, Action::If | Action::Repeat) {
            ways.extend(blocks.iter().cloned());
        }
        let inner = replacing(blocks, |block| singly(smaller_blocks(block)));
        ways.extend(
            inner
                .into_iter()
                .map(|blocks| vec![action.with(values.clone(), blocks)]),
        );
        if *action != Action::RepeatUntil {
            let inner = replacing(values, |value| singly(smaller_values(value)));
            ways.extend(
                inner
                    .into_iter()
                    .map(|values| vec![action.with(values, blocks.clone())]),
            );
        }
        ways
    })
}

/// Many of these are of the wrong kind, and the product refuses them.
fn smaller_values(value: &Expr) -> Vec<Expr> {
    if value.parts.is_empty() || matches!(value.form, Form::Measure(_)) {
        return Vec::new();
    }
    let parts = value
        .parts
        .iter()
        .filter(|_| !matches!(value.form, Form::Over(..)))
        .cloned();
    let inner = replacing(&value.parts, |part| singly(smaller_values(part)));
    let inner = inner.into_iter().map(|parts| Expr {
        form: value.form.clone(),
        parts,
    });
    [number(1), Form::YesNo(true).alone()]
        .into_iter()
        .chain(parts)
        .chain(inner)
        .collect()
}
