//! Shrinks a rule that fails the test to a smaller one that still does.

use super::tree::{Action, Block, Expr, Form, Rule, Statement};

pub fn shrink(mut rule: Rule, still_fails: impl Fn(&Rule) -> bool) -> Rule {
    while let Some(smaller) = smaller_rules(&rule).into_iter().find(&still_fails) {
        rule = smaller;
    }
    rule
}

/// Copies of the whole, with one part replaced by each of these in turn.
fn with<W: Clone, P>(whole: &W, ways: Vec<P>, part: impl Fn(&mut W) -> &mut P) -> Vec<W> {
    let replaced = |way| {
        let mut whole = whole.clone();
        *part(&mut whole) = way;
        whole
    };
    ways.into_iter().map(replaced).collect()
}

fn smaller_rules(rule: &Rule) -> Vec<Rule> {
    let fewer = (1..rule.turns.unwrap_or(0)).map(Some).collect();
    let mut rules = with(rule, fewer, |it| &mut it.turns);
    for (at, side) in rule.sides.iter().enumerate() {
        let fewer = without_one(&side.measures).skip(1).collect();
        rules.extend(with(rule, fewer, |it| &mut it.sides[at].measures));
        let (set_ups, steps) = (smaller_blocks(&side.set_up), smaller_blocks(&side.step));
        rules.extend(with(rule, set_ups, |it| &mut it.sides[at].set_up));
        rules.extend(with(rule, steps, |it| &mut it.sides[at].step));
    }
    rules
}

fn without_one<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..items.len()).map(|at| [&items[..at], &items[at + 1..]].concat())
}

fn smaller_blocks(block: &Block) -> Vec<Block> {
    let mut blocks: Vec<Block> = without_one(block).collect();
    for (at, statement) in block.iter().enumerate() {
        let opened = |inner: &Block| [&block[..at], inner, &block[at + 1..]].concat();
        blocks.extend(statement.blocks.iter().map(opened));
        blocks.extend(with(block, smaller_statements(statement), |it| &mut it[at]));
    }
    blocks
}

fn smaller_statements(statement: &Statement) -> Vec<Statement> {
    let mut statements = Vec::new();
    for (at, block) in statement.blocks.iter().enumerate() {
        let blocks = smaller_blocks(block);
        statements.extend(with(statement, blocks, |it| &mut it.blocks[at]));
    }
    // A loop's test stays, so that it still ends.
    if statement.action != Action::Until {
        for (at, value) in statement.values.iter().enumerate() {
            let values = smaller_values(value);
            statements.extend(with(statement, values, |it| &mut it.values[at]));
        }
    }
    statements
}

/// Each has the type of the original.
fn smaller_values(value: &Expr) -> Vec<Expr> {
    let mut values = match value.form {
        Form::Operator("+" | "-" | "*" | "and" | "or") | Form::Function("min" | "max" | "abs") => {
            value.parts.clone()
        }
        Form::IfElse => value.parts[1..].to_vec(),
        _ => Vec::new(),
    };
    for (at, part) in value.parts.iter().enumerate() {
        values.extend(with(value, smaller_values(part), |it| &mut it.parts[at]));
    }
    values
}
