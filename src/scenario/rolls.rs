//! The rows of a table that is read with a roll: what a key such as `3-4` covers, and rows as stretches of rolls.

use super::tree::Node;
use super::{Name, key_of};
use std::collections::BTreeMap;

/// Where an open-ended row ends: far past any number, with room left to add to it.
pub const ENDLESS: i64 = i64::MAX / 4;

/// The lowest and highest roll of a stretch.
pub type Stretch = (i64, i64);

/// The stretches that a key names, as written; nothing if it is a word.
pub fn stretches(key: &str) -> Option<Vec<Stretch>> {
    key_of(key)
        .replace(", and ", ",")
        .replace("and", ",")
        .split(',')
        .map(stretch)
        .collect()
}

fn stretch(text: &str) -> Option<Stretch> {
    let (first, rest) = leading_number(text)?;
    match rest.split_whitespace().collect::<String>().as_str() {
        "" => Some((first, first)),
        "+" | "ormore" => Some((first, ENDLESS)),
        "-" | "orless" => Some((-ENDLESS, first)),
        _ => {
            let rest = rest.trim_start();
            let (last, rest) =
                leading_number(rest.strip_prefix("..").or_else(|| rest.strip_prefix('-'))?)?;
            rest.trim().is_empty().then_some((first, last))
        }
    }
}

fn leading_number(text: &str) -> Option<(i64, &str)> {
    let text = text.trim_start();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let size = text[..text.len() - rest.len()].parse().unwrap_or(ENDLESS);
    (rest.len() < unsigned.len()).then_some((size.clamp(1 - ENDLESS, ENDLESS - 1), rest))
}

/// The key that names a stretch.
pub fn spell((low, high): Stretch) -> String {
    match (low, high) {
        _ if low == high => low.to_string(),
        (_, ENDLESS) => format!("{low} or more"),
        _ if low == -ENDLESS => format!("{high} or less"),
        _ if low < 0 => format!("{low}..{high}"),
        _ => format!("{low}-{high}"),
    }
}

#[derive(Debug, Clone, Default)]
pub struct Rolls {
    /// By lowest roll. No two overlap.
    pub rows: BTreeMap<i64, Row>,
    pub about: Option<Node>,
    /// A list replaces the table beneath it.
    pub is_list: bool,
    /// A key was refused, so a gap is no news.
    pub has_lost_row: bool,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub key: Name,
    pub high: i64,
    pub entry: Node,
}

impl Rolls {
    /// The rows that hold any of these rolls, from the highest down.
    pub fn touching(&self, (low, high): Stretch) -> impl Iterator<Item = (i64, &Row)> {
        self.rows
            .range(..=high)
            .rev()
            .take_while(move |(_, row)| row.high >= low)
            .map(|(&low, row)| (low, row))
    }

    /// The parts of a stretch that have no row.
    pub fn gaps(&self, (low, high): Stretch) -> Vec<Stretch> {
        let mut gaps = Vec::new();
        let mut top = high;
        for (row_low, row) in self.touching((low, high)) {
            if row.high < top {
                gaps.push((row.high + 1, top));
            }
            top = row_low - 1;
        }
        gaps.extend((low <= top).then_some((low, top)));
        gaps
    }

    /// Splits the row that holds both this roll and the one below.
    pub fn split_at(&mut self, roll: i64) {
        if let Some((_, row)) = self
            .rows
            .range_mut(..roll)
            .next_back()
            .filter(|(_, row)| row.high >= roll)
        {
            let upper = row.clone();
            row.high = roll - 1;
            self.rows.insert(roll, upper);
        }
    }
}

impl PartialEq for Rolls {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.high == other.high && self.entry == other.entry
    }
}
