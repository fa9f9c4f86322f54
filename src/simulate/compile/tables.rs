//! Finds the values that depend on just one other with few values, such as `max(0, 3 + swing[d6])`.
//! However long the chain, one look-up then gives them.

use super::values::{column_of, is_narrow, values};
use crate::rules::code::{Binary, Code, Op, Value};
use crate::rules::scalar::work_out;
use crate::simulate::machine::{BYTE_PAGE, LANES, LONGEST_TABLE, SHORT_TABLE};
use crate::simulate::step::{Column, Formula};

/// `entries[source - first]`; a source past either end reads that end.
#[derive(Debug, Clone)]
pub struct Table {
    pub source: Value,
    pub first: i16,
    pub entries: Vec<i16>,
}

impl Table {
    pub fn last(&self) -> i16 {
        self.first + (self.entries.len() - 1) as i16
    }

    pub fn lookup(&self, code: &Code) -> Formula {
        let index = column_of(code, self.source);
        if self.entries.len() > LANES
            && let Some(formula) = byte_lookup(index, self.first, &self.entries)
        {
            return formula;
        }
        let mut entries = self.entries.clone();
        entries.resize(entries.len().next_multiple_of(LANES), 0);
        Formula::Lookup {
            index,
            first: self.first,
            last: self.last(),
            entries: entries.into(),
        }
    }
}

/// `None` if the entries are too far apart.
pub fn byte_lookup(index: Column, first: i16, entries: &[i16]) -> Option<Formula> {
    let lowest = entries.iter().copied().min()?;
    let above = |entry: &i16| u8::try_from(entry.abs_diff(lowest)).ok();
    let mut bytes: Vec<u8> = entries.iter().map(above).collect::<Option<_>>()?;
    bytes.resize(bytes.len().next_multiple_of(BYTE_PAGE), 0);
    Some(Formula::LookupBytes {
        index,
        first,
        last: first + (entries.len() - 1) as i16,
        lowest,
        entries: bytes.into(),
    })
}

/// For each value, its table if it has one.
pub fn tabulate(code: &Code) -> Vec<Option<Table>> {
    let mut tables = Vec::with_capacity(code.nodes.len());
    for value in values(code) {
        let table = is_narrow(code, value)
            .then(|| composed(code, &tables, value).or_else(|| written(code, value)));
        tables.push(table.flatten());
    }
    tables
}

/// From operands that are constants, or tables over the same source.
fn composed(code: &Code, tables: &[Option<Table>], value: Value) -> Option<Table> {
    let op = code.op(value);
    let longest = match op {
        // There is no vector division, so even a long table is quicker.
        Op::Binary(Binary::Divide, ..) => LONGEST_TABLE,
        Op::Binary(..) | Op::Select { .. } | Op::Lookup { .. } => SHORT_TABLE,
        _ => return None,
    };
    let domain = |operand: Value| match &tables[operand.index()] {
        Some(table) => Some((
            table.source,
            i64::from(table.first),
            i64::from(table.last()),
        )),
        None => {
            let bounds = code.bounds(operand);
            (is_narrow(code, operand) && bounds.high - bounds.low < longest as i64).then_some((
                operand,
                bounds.low,
                bounds.high,
            ))
        }
    };
    let mut domains = op
        .operands()
        .filter(|&operand| code.fixed(operand).is_none())
        .map(domain);
    let shared @ (source, first, last) = domains.next()??;
    if domains.any(|other| other != Some(shared)) {
        return None;
    }
    let entry = |at: i64| {
        let read = |operand: Value| match &tables[operand.index()] {
            Some(table) => i64::from(table.entries[(at - first) as usize]),
            None => code.fixed(operand).unwrap_or(at),
        };
        // An entry that doesn't fit is outside the value's bounds, so no game reads it.
        work_out(op, read).map(|entry| entry as i16)
    };
    Some(Table {
        source,
        first: first as i16,
        entries: (first..=last).map(entry).collect::<Option<_>>()?,
    })
}

/// The part of a look-up's own table that its index can reach.
fn written(code: &Code, value: Value) -> Option<Table> {
    let op @ Op::Lookup {
        index,
        first,
        entries,
    } = code.op(value)
    else {
        return None;
    };
    let bounds = code.bounds(*index);
    let [first, last] =
        [*first, first + entries.len() as i64 - 1].map(|end| end.clamp(bounds.low, bounds.high));
    if !is_narrow(code, *index)
        || code.fixed(*index).is_some()
        || last - first >= LONGEST_TABLE as i64
    {
        return None;
    }
    let entries = (first..=last).map(|at| work_out(op, |_| at).map(|entry| entry as i16));
    Some(Table {
        source: *index,
        first: first as i16,
        entries: entries.collect::<Option<_>>()?,
    })
}
