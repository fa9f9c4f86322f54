//! Writes a table as code: a decision diagram, with one look-up for each column.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::writer::Writer;
use crate::exact::parts::{Meter, TooBig, spanning};
use crate::rules::code::{Binary, Value};

/// Gives the class of the row that the `keys` match. Other keys give any class.
pub fn look_up(
    writer: &mut Writer,
    keys: &[(Value, &[i64])],
    classes: &[u32],
    meter: &mut Meter,
) -> Result<Value, TooBig> {
    meter.spend(classes.len(), 40 + 8 * keys.len())?;
    // Number each row's first column, then its first two, and so on. Each layer has a table with a
    // row for each number so far, and in it a place for each digit.
    let (mut prefixes, mut count, mut layers) = (vec![0; classes.len()], 1, Vec::new());
    for &(value, column) in keys {
        let (digit, digits, radix) = digits_of(writer, value, column, meter)?;
        meter.check_table_size(count, radix)?;
        meter.spend(count * radix, 8)?;
        let (mut table, mut next) = (vec![None; count * radix], 0);
        for (prefix, digit) in prefixes.iter_mut().zip(digits) {
            *prefix = *table[*prefix as usize * radix + digit].get_or_insert_with(|| {
                next += 1;
                next - 1
            });
        }
        count = next as usize;
        layers.push((digit, radix, table));
    }
    // Going back, rows of a table that lead to the same become one.
    let mut merged = vec![0; count];
    for (&prefix, &class) in prefixes.iter().zip(classes) {
        merged[prefix as usize] = i64::from(class);
    }
    let mut lookups = Vec::new();
    let mut width = 1;
    for (digit, radix, table) in layers.into_iter().rev() {
        let mut rows = IndexSet::<Vec<i64>, FxBuildHasher>::default();
        let row_of = |places: &[Option<u32>]| {
            // A place that never arises copies its neighbour, which makes more rows alike.
            let mut known = places
                .iter()
                .flatten()
                .next()
                .map_or(0, |&first| first as usize);
            let entries = places.iter().map(|place| {
                known = place.map_or(known, |place| place as usize);
                merged[known] * width
            });
            rows.insert_full(entries.collect()).0 as i64
        };
        meter.tick_rows(table.len())?;
        merged = table.chunks(radix).map(row_of).collect();
        lookups.push((digit, rows.into_iter().flatten().collect()));
        width = radix as i64;
    }
    let start = writer.constant(if keys.is_empty() { merged[0] } else { 0 });
    Ok(lookups.into_iter().rfold(start, |row, (digit, entries)| {
        let index = writer.binary(Binary::Add, row, digit);
        writer.lookup(index, 0, entries)
    }))
}

/// Ranks a column's numbers. Gives the code for that, each row's rank, and how many ranks there are.
fn digits_of(
    writer: &mut Writer,
    value: Value,
    column: &[i64],
    meter: &mut Meter,
) -> Result<(Value, Vec<usize>, usize), TooBig> {
    let bounds = spanning(column);
    let span = usize::try_from(bounds.high.abs_diff(bounds.low)).map_err(|_| TooBig)?;
    meter.check_table_size(span, 1)?;
    meter.spend(span, 2)?;
    let mut ranks = vec![0; span + 1];
    for &number in column {
        ranks[(number - bounds.low) as usize] = 1;
    }
    let mut radix = 0;
    for rank in &mut ranks {
        radix += *rank;
        *rank = radix - 1;
    }
    let digits = column
        .iter()
        .map(|&number| ranks[(number - bounds.low) as usize] as usize);
    let digits = digits.collect();
    Ok((
        writer.lookup(value, bounds.low, ranks),
        digits,
        radix as usize,
    ))
}
