//! The tables of dice questions. Those that give one kind of answer are set side by side.

use super::{Cell, Table};
use crate::records::{DiceOdds, Figure, HIGHEST, LOWEST};
use crate::report::Odds;
use crate::report::charts::{Bin, dice};
use crate::report::figures::Unit;
use crate::report::wording::odds::{DECIMALS, as_fraction};
use crate::rules::MeasureKind;
use std::collections::BTreeSet;

/// Past so many values, a row stands for a range of them.
const MOST_VALUES: usize = 40;

/// A table, with the chances in those of its columns that are worth a bar.
pub struct OddsTable {
    pub table: Table,
    pub bars: Vec<Vec<f64>>,
    /// Whether a whole bar is a certainty, and not the likeliest row.
    pub is_out_of_all: bool,
}

struct Column<'a> {
    heading: String,
    odds: &'a DiceOdds,
    chances: Vec<Figure>,
}

pub fn odds(odds: &Odds) -> Vec<OddsTable> {
    let of_kind = |alike: Vec<&DiceOdds>| match alike[0].kind() {
        MeasureKind::Chance => Vec::from_iter((alike.len() > 1).then(|| chances(&alike))),
        MeasureKind::Word => vec![words(&alike)],
        _ => numbers(&alike),
    };
    odds.by_kind().into_iter().flat_map(of_kind).collect()
}

fn cell(odds: &DiceOdds, chance: Figure) -> Cell {
    Cell {
        text: Unit::Percent.figure(chance, DECIMALS),
        change: as_fraction(odds.fraction_of(chance)),
    }
}

/// The first `barred` columns get bars.
fn table(
    title: &str,
    corner: &str,
    names: &[String],
    columns: &[Column],
    barred: usize,
) -> OddsTable {
    let mut table = Table::new(title, vec![corner.into()]);
    (table.headings).extend(columns.iter().map(|column| column.heading.clone()));
    for (row, name) in names.iter().enumerate() {
        let cells = columns.iter().map(|one| cell(one.odds, one.chances[row]));
        table
            .rows
            .push([name.into()].into_iter().chain(cells).collect());
    }
    let bars = |column: &Column| column.chances.iter().filter_map(Figure::value).collect();
    OddsTable {
        is_out_of_all: false,
        bars: columns[..barred].iter().map(bars).collect(),
        table,
    }
}

fn chances(alike: &[&DiceOdds]) -> OddsTable {
    let mut table = Table::new("", vec!["question".into()]);
    table.headings.push("chance".into());
    let row = |one: &&DiceOdds| vec![Cell::from(&one.question), cell(one, one.figure)];
    table.rows = alike.iter().map(row).collect();
    OddsTable {
        table,
        is_out_of_all: true,
        bars: vec![alike.iter().filter_map(|one| one.figure.value()).collect()],
    }
}

fn words<'a>(alike: &[&'a DiceOdds]) -> OddsTable {
    let (words, chances) = Odds::words(alike);
    let column = |(&odds, chances): (&&'a DiceOdds, _)| Column {
        heading: match alike {
            [_] => "chance".into(),
            _ => odds.question.clone(),
        },
        odds,
        chances,
    };
    let columns: Vec<Column> = alike.iter().zip(chances).map(column).collect();
    let names: Vec<String> = words.into_iter().map(Into::into).collect();
    table("", "outcome", &names, &columns, columns.len())
}

fn numbers(alike: &[&DiceOdds]) -> Vec<OddsTable> {
    let rows = alike.iter().flat_map(|one| &one.distribution.rows);
    let values: BTreeSet<i64> = rows.map(|(value, _)| *value).collect();
    let bins = if values.len() <= MOST_VALUES {
        values
            .iter()
            .map(|&value| Bin::Numbers(value, value))
            .collect()
    } else {
        dice::bins(alike, MOST_VALUES as i64)
    };
    let names: Vec<String> = bins.iter().map(Bin::label_in_words).collect();
    let ranges: Vec<(i64, i64)> = bins.iter().filter_map(Bin::ends).collect();
    type Reach = fn((i64, i64)) -> (i64, i64);
    let kinds: [(&str, &str, Reach); 3] = [
        ("exactly", "The chance of each value", |range| range),
        (
            "at least",
            "The chance of at least each value",
            |(low, _)| (low, HIGHEST),
        ),
        (
            "at most",
            "The chance of at most each value",
            |(_, high)| (LOWEST, high),
        ),
    ];
    let column = |odds, heading: &str, reach: Reach| {
        let odds: &DiceOdds = odds;
        let ranges = ranges.iter().copied().map(reach);
        Column {
            heading: heading.into(),
            chances: ranges
                .map(|(low, high)| odds.distribution.within(low, high))
                .collect(),
            odds,
        }
    };
    let mut tables = match alike {
        [only] => {
            let columns = kinds.map(|(heading, _, reach)| column(only, heading, reach));
            vec![table("", "value", &names, &columns, 1)]
        }
        _ => (kinds.iter().zip([alike.len(), 0, 0]))
            .map(|(&(corner, title, reach), barred)| {
                let columns = alike.iter().map(|one| column(one, &one.question, reach));
                table(title, corner, &names, &columns.collect::<Vec<_>>(), barred)
            })
            .collect(),
    };
    if let Some(last) = tables
        .last_mut()
        .filter(|_| ranges.iter().any(|(low, high)| low < high))
    {
        last.table.notes.push(
            "In a row of several values, \"at least\" is of its lowest and \"at most\" of its \
             highest. odds-values.csv has them one by one."
                .into(),
        );
    }
    tables
}
