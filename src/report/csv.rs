//! Writes a sheet as a CSV file.

use super::figures::fixed;
use super::sheets::{Cell, Sheet};
use super::spreadsheets::{is_converted, is_formula};
use std::borrow::Cow;

const EXACT_DECIMALS: usize = 12;
const SIMULATED_DECIMALS: usize = 9;

/// The kind of CSV that a spreadsheet opens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Dialect {
    #[default]
    Plain,
    /// With the byte-order mark that makes Excel read UTF-8, Windows line ends, and a `'` before
    /// text that would open as a date.
    Excel,
    /// As `Excel`, for countries that write decimal commas.
    ExcelSemicolon,
}

/// The file's name and its bytes.
pub fn file(mut sheet: Sheet, dialect: Dialect) -> (String, Vec<u8>) {
    let (start, line_end) = match dialect {
        Dialect::Plain => ("", csv::Terminator::Any(b'\n')),
        Dialect::Excel | Dialect::ExcelSemicolon => ("\u{feff}", csv::Terminator::CRLF),
    };
    let delimiter = if dialect == Dialect::ExcelSemicolon {
        b';'
    } else {
        b','
    };
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(line_end)
        .from_writer(Vec::from(start));
    let header = sheet
        .columns
        .iter()
        .map(|name| Cell::Text(name.into()))
        .collect();
    let mut write = |row: Vec<Cell>| {
        writer.write_record(row.iter().map(|cell| field(cell, dialect).into_owned()))
    };
    write(header)
        .and_then(|()| sheet.rows.try_for_each(write))
        .expect("every row has a cell for each column");
    (
        format!("{}.csv", sheet.name),
        writer.into_inner().expect("writing to memory cannot fail"),
    )
}

fn field<'a>(cell: &'a Cell, dialect: Dialect) -> Cow<'a, str> {
    let decimal = |number: f64, decimals| match dialect {
        Dialect::ExcelSemicolon => fixed(number, decimals).replace('.', ",").into(),
        Dialect::Plain | Dialect::Excel => fixed(number, decimals).into(),
    };
    match cell {
        Cell::Empty => "".into(),
        Cell::Text(text) if is_formula(text) || dialect != Dialect::Plain && is_converted(text) => {
            format!("'{text}").into()
        }
        Cell::Text(text) => text.as_ref().into(),
        Cell::Whole(number) => number.to_string().into(),
        Cell::Exact(number) => decimal(*number, EXACT_DECIMALS),
        Cell::Simulated(number) => decimal(*number, SIMULATED_DECIMALS),
    }
}
