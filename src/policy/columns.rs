//! Finds few columns of a table that still tell which class each row is in.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::exact::parts::{Meter, TooBig};

/// Each column in turn, from the last to the first, is dropped if the rest can do without it.
/// `None` if even all of them do not tell the classes apart.
pub fn telling(
    columns: &[Vec<i64>],
    classes: &[u32],
    meter: &mut Meter,
) -> Result<Option<Vec<usize>>, TooBig> {
    // A row's key is a sum, so a column can be taken out of it. A clash can only keep one too many.
    let term = |column: usize, row: usize| {
        let hash = FxBuildHasher.hash_one((column, columns[column][row]));
        FxBuildHasher
            .hash_one(hash ^ hash >> 29)
            .rotate_left(column as u32)
            ^ hash.wrapping_mul(hash)
    };
    let mut keys = vec![0u64; classes.len()];
    for column in 0..columns.len() {
        meter.spend(keys.len(), 2)?;
        for (row, key) in keys.iter_mut().enumerate() {
            *key = key.wrapping_add(term(column, row));
        }
    }
    let mut class_of = FxHashMap::default();
    let mut tells = |keys: &[u64], meter: &mut Meter| -> Result<bool, TooBig> {
        class_of.clear();
        for (keys, classes) in keys.chunks(4096).zip(classes.chunks(4096)) {
            meter.spend(keys.len(), 12)?;
            let mut rows = keys.iter().zip(classes);
            if rows.any(|(&key, &class)| *class_of.entry(key).or_insert(class) != class) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    if !tells(&keys, meter)? {
        return Ok(None);
    }
    let mut kept = Vec::new();
    for column in (0..columns.len()).rev() {
        let rows = keys.iter().enumerate();
        let without: Vec<u64> = rows
            .map(|(row, key)| key.wrapping_sub(term(column, row)))
            .collect();
        if tells(&without, meter)? {
            keys = without;
        } else {
            kept.insert(0, column);
        }
    }
    Ok(Some(kept))
}
