//! What `odds` prints.

use super::layout::Screen;
use crate::report::Odds;
use crate::report::tables::{self, Cell, OddsTable, Table};

const LONGEST_BAR: usize = 30;
const SHORTEST_BAR: usize = 6;

pub fn print(screen: &mut Screen, odds: &Odds) {
    for line in odds.answer() {
        match odds.questions.len() {
            1 => screen.sentence(&line),
            _ => screen.bullet(&line),
        }
    }
    let tables = tables::odds(odds);
    for table in &tables {
        screen.table(&with_bars(table, screen.spare_width(&table.table)));
    }
    screen.blank();
    for note in tables.iter().flat_map(|table| &table.table.notes) {
        screen.sentence(note);
    }
    screen.sentence(&odds.method());
}

/// Each bar stands after its figure, and all are on one scale.
fn with_bars(odds: &OddsTable, spare: usize) -> Table {
    let (mut table, bars) = (odds.table.clone(), &odds.bars);
    let width = (spare / bars.len().max(1)).saturating_sub(2);
    let width = width.clamp(SHORTEST_BAR, LONGEST_BAR);
    let least = if odds.is_out_of_all { 1.0 } else { 0.0 };
    let longest = bars.iter().flatten().copied().fold(least, f64::max);
    for (index, chances) in bars.iter().enumerate().rev() {
        let column = table.name_columns + index + 1;
        // Rounding must not give two equal chances bars of two lengths.
        let length = |chance: f64| (chance / longest * width as f64 + 1e-9).round() as usize;
        let own_width = chances
            .iter()
            .map(|&chance| length(chance))
            .max()
            .unwrap_or(0);
        table.headings.insert(column, String::new());
        for (row, &chance) in table.rows.iter_mut().zip(chances) {
            let bar = format!("{:own_width$}", "#".repeat(length(chance)));
            row.insert(column, Cell::from(bar));
        }
    }
    table
}
