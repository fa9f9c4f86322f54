//! Finds the yes/no values that a step can test as it goes, so that they need no column.

use super::tables::Table;
use super::values::{column_of, is_narrow, values};
use crate::rules::code::{Binary, Code, Op, Value};
use crate::simulate::step::{Column, Condition, Test};

const LOWEST: i64 = i16::MIN as i64;
const HIGHEST: i64 = i16::MAX as i64;

/// For each value, the condition under which it is 1, if it is otherwise 0.
pub fn find(code: &Code, tables: &[Option<Table>]) -> Vec<Option<Condition>> {
    let mut found = Vec::with_capacity(code.nodes.len());
    for value in values(code) {
        let single = negation(code, &found, value)
            .or_else(|| run_of_ones(code, tables[value.index()].as_ref()?))
            .or_else(|| comparison(code, value));
        found.push(
            single
                .map(|test| Condition(test, None))
                .or_else(|| conjunction(code, &found, value)),
        );
    }
    found
}

/// Tests a yes/no that has a column.
pub fn is_set(column: Column) -> Test {
    Test {
        of: column,
        minus: None,
        low: 1,
        length: u16::MAX,
    }
}

pub fn is_yes_no(code: &Code, value: Value) -> bool {
    let bounds = code.bounds(value);
    bounds.low >= 0 && bounds.high <= 1 && code.fixed(value).is_none()
}

/// `None` if the range holds no 16-bit number, or all of them.
fn within(of: Column, minus: Option<Column>, low: i64, high: i64) -> Option<Test> {
    let (low, high) = (low.max(LOWEST), high.min(HIGHEST));
    let length = u16::try_from(high - low + 1)
        .ok()
        .filter(|&length| length > 0)?;
    Some(Test {
        of,
        minus,
        low: low as i16,
        length,
    })
}

/// `x == 0`, where `x` is a single test.
fn negation(code: &Code, found: &[Option<Condition>], value: Value) -> Option<Test> {
    let Op::Binary(Binary::Equal, a, b) = *code.op(value) else {
        return None;
    };
    let negated = if code.fixed(b) == Some(0) {
        a
    } else {
        (code.fixed(a) == Some(0)).then_some(b)?
    };
    match found[negated.index()]? {
        Condition(test, None) => Some(test.opposite()),
        Condition(_, Some(_)) => None,
    }
}

/// A table of 0s and 1s, in which all of one kind stand together.
fn run_of_ones(code: &Code, table: &Table) -> Option<Test> {
    let entries = &table.entries;
    if entries.iter().any(|entry| !(0..=1).contains(entry)) {
        return None;
    }
    let start = entries.iter().position(|&entry| entry != entries[0])?;
    let end = entries.iter().rposition(|&entry| entry != entries[0])?;
    if entries[start..end].contains(&entries[0]) {
        return None;
    }
    let at = |index: usize| i64::from(table.first) + index as i64;
    let high = if end + 1 == entries.len() {
        HIGHEST
    } else {
        at(end)
    };
    let run = within(column_of(code, table.source), None, at(start), high)?;
    Some(if entries[0] == 0 { run } else { run.opposite() })
}

/// A comparison of two narrow values, as a range for their difference.
fn comparison(code: &Code, value: Value) -> Option<Test> {
    let Op::Binary(op, a, b) = *code.op(value) else {
        return None;
    };
    // What `a - b` may be.
    let (low, high) = match op {
        Binary::Equal | Binary::NotEqual => (0, 0),
        Binary::Less => (2 * LOWEST, -1),
        Binary::AtMost => (2 * LOWEST, 0),
        _ => return None,
    };
    if !is_narrow(code, a) || !is_narrow(code, b) {
        return None;
    }
    let test = match (code.fixed(a), code.fixed(b)) {
        (None, None) => within(column_of(code, a), Some(column_of(code, b)), low, high),
        (None, Some(b)) => within(column_of(code, a), None, b + low, b + high),
        (Some(a), None) => within(column_of(code, b), None, a - high, a - low),
        (Some(_), Some(_)) => None,
    }?;
    Some(if op == Binary::NotEqual {
        test.opposite()
    } else {
        test
    })
}

/// The two sides of `a and b`.
pub fn conjuncts(code: &Code, value: Value) -> Option<[Value; 2]> {
    match *code.op(value) {
        Op::Binary(Binary::Min | Binary::Multiply, a, b) => {
            (is_yes_no(code, a) && is_yes_no(code, b)).then_some([a, b])
        }
        _ => None,
    }
}

/// `None` if both take a difference, which only the first may.
pub fn both(first: Test, second: Test) -> Option<Condition> {
    match (first.minus, second.minus) {
        (_, None) => Some(Condition(first, Some(second))),
        (None, Some(_)) => Some(Condition(second, Some(first))),
        (Some(_), Some(_)) => None,
    }
}

/// `a and b`, as two tests.
fn conjunction(code: &Code, found: &[Option<Condition>], value: Value) -> Option<Condition> {
    let [a, b] = conjuncts(code, value)?;
    let test = |side: Value| match found[side.index()] {
        Some(Condition(test, None)) => test,
        _ => is_set(column_of(code, side)),
    };
    // The earlier is the likelier to be a guard that many steps share.
    both(test(a), test(b)).or_else(|| both(test(a.max(b)), is_set(column_of(code, a.min(b)))))
}
