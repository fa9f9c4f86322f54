//! Lays out sentences and tables to fit a terminal.

use crate::report::tables::Table;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A name in a table is cut to this many columns.
const WIDEST_LABEL: usize = 40;
const GAP: &str = "  ";

/// What a command prints, as it is put together.
pub struct Screen {
    pub(super) width: usize,
    text: String,
}

/// A table's cells as they are printed.
struct Texts {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    /// How many columns at the left hold names, not figures.
    labels: usize,
}

impl Screen {
    /// The width of text that goes to a file or a pipe.
    pub const USUAL_WIDTH: usize = 110;

    pub fn new(width: usize) -> Self {
        Self {
            width,
            text: String::new(),
        }
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.text.trim_end())
    }

    /// One line, however long: a command or a path must survive being copied.
    pub fn line(&mut self, line: &str) {
        self.text
            .extend(line.trim_end().chars().map(harmless).chain(['\n']));
    }

    pub fn blank(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn sentence(&mut self, sentence: &str) {
        self.hanging("", GAP.len(), sentence.split_whitespace());
    }

    pub fn bullet(&mut self, sentence: &str) {
        self.hanging("- ", 2, sentence.split_whitespace());
    }

    /// Fills lines with whole pieces. The first line begins with `start`, and the others with
    /// `indent` spaces.
    pub(super) fn hanging<Piece: AsRef<str>>(
        &mut self,
        start: &str,
        indent: usize,
        pieces: impl IntoIterator<Item = Piece>,
    ) {
        let mut line = start.to_owned();
        let mut is_fresh = true;
        for piece in pieces {
            if !is_fresh && line.width() + 1 + piece.as_ref().width() > self.width {
                self.line(&std::mem::replace(&mut line, " ".repeat(indent)));
            } else if !is_fresh {
                line.push(' ');
            }
            line.push_str(piece.as_ref());
            is_fresh = false;
        }
        if !line.is_empty() {
            self.line(&line);
        }
    }

    /// Long headings take two lines, and columns that still don't fit go in a second table below.
    pub(super) fn table(&mut self, table: &Table) {
        let table = Texts::of(table, str::to_owned);
        let mut headings: Vec<[String; 2]> = table
            .header
            .iter()
            .map(|name| [String::new(), name.clone()])
            .collect();
        let cells = table.cell_widths();
        let widths = |headings: &[[String; 2]]| -> Vec<usize> {
            headings
                .iter()
                .zip(&cells)
                .map(|([top, bottom], &cell)| cell.max(top.width()).max(bottom.width()))
                .collect()
        };
        let span = |widths: &[usize]| widths.iter().map(|width| width + GAP.len()).sum::<usize>();
        if span(&widths(&headings)) > self.width + GAP.len() {
            let too_long = headings
                .iter_mut()
                .zip(&cells)
                .filter(|(heading, cell)| heading[1].width() > **cell);
            for (heading, _) in too_long {
                *heading = halves(&heading[1]);
            }
        }
        let widths = widths(&headings);
        let heading_rows = [0, 1].map(|line| {
            headings
                .iter()
                .map(|heading| heading[line].clone())
                .collect::<Vec<_>>()
        });
        let mut first = table.labels;
        loop {
            let fits = |&end: &usize| {
                span(&widths[..table.labels]) + span(&widths[first..end]) <= self.width + GAP.len()
            };
            let end = (first + 1..=widths.len())
                .rfind(fits)
                .unwrap_or(widths.len().min(first + 1));
            self.blank();
            for row in heading_rows.iter().chain(&table.rows) {
                let cell = |column: usize| table.padded(row, column, widths[column]);
                let line = (0..table.labels)
                    .chain(first..end)
                    .map(cell)
                    .collect::<Vec<_>>()
                    .join(GAP);
                if !line.trim().is_empty() {
                    self.line(&line);
                }
            }
            first = end;
            if first >= widths.len() {
                break self.blank();
            }
        }
    }

    /// A Markdown table, which reads well as it is and can be pasted into a blog or forum.
    pub(super) fn grid(&mut self, table: &Table) {
        let table = Texts::of(table, markdown);
        let widths = table.grid_widths();
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let rule = |(column, &width): (usize, &usize)| {
            "-".repeat(width - 1) + if column < table.labels { "-" } else { ":" }
        };
        self.blank();
        for (place, row) in [&table.header].into_iter().chain(&table.rows).enumerate() {
            self.line(&line(
                widths
                    .iter()
                    .enumerate()
                    .map(|(column, &width)| table.padded(row, column, width))
                    .collect(),
            ));
            if place == 0 {
                self.line(&line(widths.iter().enumerate().map(rule).collect()));
            }
        }
        self.blank();
    }

    /// What is left of a line beside a table.
    pub(super) fn spare_width(&self, table: &Table) -> usize {
        let widths = Texts::of(table, str::to_owned).grid_widths();
        let used: usize = widths.iter().map(|column| column + GAP.len()).sum();
        (self.width + GAP.len()).saturating_sub(used)
    }

    pub(super) fn fits_as_grid(&self, table: &Table) -> bool {
        let widths = Texts::of(table, markdown).grid_widths();
        widths
            .iter()
            .map(|column| column + " | ".len())
            .sum::<usize>()
            < self.width
    }
}

impl Texts {
    /// A column's differences are padded to one width, so that its figures line up.
    fn of(table: &Table, escaped: fn(&str) -> String) -> Self {
        let mut rows = vec![Vec::new(); table.rows.len()];
        for column in 0..table.headings.len() {
            let cells = || table.rows.iter().map(|row| &row[column]);
            let changes = cells().filter_map(|cell| cell.change.as_ref());
            let width = changes
                .map(|change| change.len() + " ()".len())
                .max()
                .unwrap_or(0);
            for (row, cell) in rows.iter_mut().zip(cells()) {
                let change = cell.change.as_ref().map(|change| format!("({change})"));
                row.push(format!(
                    "{}{:>width$}",
                    escaped(&cell.text),
                    change.unwrap_or_default()
                ));
            }
        }
        Self {
            header: table
                .headings
                .iter()
                .map(|heading| escaped(heading))
                .collect(),
            rows,
            labels: table.name_columns,
        }
    }

    fn cell_widths(&self) -> Vec<usize> {
        let widest = |column: usize| {
            self.rows
                .iter()
                .map(|row| row[column].width())
                .max()
                .unwrap_or(0)
        };
        (0..self.header.len())
            .map(|column| {
                widest(column).min(if column < self.labels {
                    WIDEST_LABEL
                } else {
                    usize::MAX
                })
            })
            .collect()
    }

    fn grid_widths(&self) -> Vec<usize> {
        self.cell_widths()
            .into_iter()
            .zip(&self.header)
            .map(|(cell, name)| cell.max(name.width()).max(3))
            .collect()
    }

    fn padded(&self, row: &[String], column: usize, width: usize) -> String {
        let cell = cut(&row[column], width);
        let padding = " ".repeat(width.saturating_sub(cell.width()));
        if column < self.labels {
            cell + &padding
        } else {
            padding + &cell
        }
    }
}

/// A long text loses its middle, since names often differ only at the end.
fn cut(text: &str, width: usize) -> String {
    fn within(letters: impl Iterator<Item = char>, mut room: usize) -> Vec<char> {
        letters
            .take_while(|letter| {
                room.checked_sub(letter.width().unwrap_or(1))
                    .map(|left| room = left)
                    .is_some()
            })
            .collect()
    }
    if text.width() <= width {
        return text.into();
    }
    let room = width.saturating_sub(3);
    let (start, end) = (
        within(text.chars(), room - room / 3),
        within(text.chars().rev(), room / 3),
    );
    start
        .into_iter()
        .chain("...".chars())
        .chain(end.into_iter().rev())
        .collect()
}

/// A name broken after the `_`, `.` or space that is nearest its middle.
fn halves(name: &str) -> [String; 2] {
    let breaks = name
        .match_indices(['_', '.', ' '])
        .map(|(place, _)| name.split_at(place + 1));
    let (top, bottom) = breaks
        .min_by_key(|(top, bottom)| top.width().max(bottom.width()))
        .unwrap_or(("", name));
    [top.trim_end().into(), bottom.into()]
}

fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        // `<1%` is no tag.
        let opens_tag = letter == '<' && letters.peek().is_some_and(|next| !next.is_ascii_digit());
        escaped.extend(
            (opens_tag || "|*`[\\".contains(letter))
                .then_some('\\')
                .into_iter()
                .chain([letter]),
        );
    }
    escaped
}

/// A name in a file must not be able to steer the terminal.
fn harmless(letter: char) -> char {
    if letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
        ' '
    } else {
        letter
    }
}
