//! The step that splits each row by how many of some like dice succeed.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::budget::{Meter, TooBig};
use super::plan::Operand;
use super::rows::{LEAST_CHANCE, Rows, gather};
use crate::rules::MOST_DICE;

#[derive(Debug)]
pub struct Binomial {
    pub into: usize,
    pub dice: Operand,
    pub ways: Operand,
    pub out_of: Operand,
    /// The columns that are read later.
    pub kept: Vec<usize>,
}

/// The odds of one kind of draw.
#[derive(Clone)]
struct Odds {
    fewest: i64,
    /// Where its chances are kept: that of the fewest successes, that of one more, and so on.
    chances: Range<usize>,
}

impl Binomial {
    pub fn split(&self, rows: &mut Rows, meter: &mut Meter) -> Result<(), TooBig> {
        meter.spend(rows.len(), 8)?;
        let (mut known, mut table) = (FxHashMap::default(), Vec::new());
        let mut odds = Vec::with_capacity(rows.len());
        for row in 0..rows.len() {
            let read = |operand| match operand {
                Operand::Column(column) => rows.columns[column][row],
                Operand::Constant(number) => number,
            };
            let draw = [self.dice, self.ways, self.out_of].map(read);
            odds.push(match known.entry(draw) {
                Entry::Occupied(old) => Odds::clone(old.get()),
                Entry::Vacant(place) => {
                    let new = Odds::of(draw, &mut table);
                    meter.spend(new.chances.len(), 8)?;
                    meter.check_table_size(table.len(), 0)?;
                    place.insert(new).clone()
                }
            });
        }
        // Pay for the rows before making any.
        let count = odds.iter().map(|odds| odds.chances.len()).sum();
        meter.check_table_size(count, rows.columns.len())?;
        meter.spend(count, self.kept.len() + 4)?;

        let mut parents = Vec::with_capacity(count);
        let mut successes = Vec::with_capacity(count);
        let mut chances = Vec::with_capacity(count);
        for (row, (odds, &chance)) in odds.into_iter().zip(&rows.chances).enumerate() {
            let each = &table[odds.chances];
            meter.tick_rows(each.len())?;
            parents.resize(parents.len() + each.len(), row as u32);
            successes.extend(odds.fewest..odds.fewest + each.len() as i64);
            chances.extend(each.iter().map(|own| (chance * own).max(LEAST_CHANCE)));
        }
        if count > rows.len() {
            for &column in &self.kept {
                rows.columns[column] = gather(&rows.columns[column], &parents, meter)?;
            }
            rows.chances = chances;
        }
        rows.columns[self.into] = successes;
        Ok(())
    }
}

impl Odds {
    /// Adds the chances to `table`.
    fn of([dice, ways, out_of]: [i64; 3], table: &mut Vec<f64>) -> Self {
        // A slice leaves checks out, so it plays on past a broken limit, where any number will do.
        let (dice, start) = (dice.clamp(0, MOST_DICE), table.len());
        let fewest = if ways <= 0 || ways >= out_of {
            table.push(1.0);
            if ways <= 0 { 0 } else { dice }
        } else {
            table.resize(start + dice as usize + 1, 0.0);
            fill(&mut table[start..], ways as f64, (out_of - ways) as f64);
            0
        };
        Self {
            fewest,
            chances: start..table.len(),
        }
    }
}

/// Works outward from the likeliest number by the ratios of neighbours, and then scales to a sum of
/// 1. Powers and factorials would leave the range of `f64`.
fn fill(chances: &mut [f64], hits: f64, misses: f64) {
    let dice = chances.len() - 1;
    let likeliest = ((chances.len() as f64 * hits / (hits + misses)) as usize).min(dice);
    let step_up = |from: usize| ((dice - from) as f64 * hits) / ((from + 1) as f64 * misses);
    chances[likeliest] = 1.0;
    for from in likeliest..dice {
        chances[from + 1] = (chances[from] * step_up(from)).max(LEAST_CHANCE);
    }
    for to in (0..likeliest).rev() {
        chances[to] = (chances[to + 1] / step_up(to)).max(LEAST_CHANCE);
    }
    let sum: f64 = chances.iter().sum();
    for chance in chances {
        *chance /= sum;
    }
}
