//! Tables of figures, built once for the terminal and the pages.

mod cases;
mod luck;
mod odds;
mod page;
mod play;
mod sweeps;
mod tuning;

pub use cases::{CaseTable, side_by_side};
pub use luck::luck;
pub use odds::{OddsTable, odds};
pub use page::{for_page, published};
pub use play::{control, situations};
pub use sweeps::{SweepTables, shown_measures};
pub use tuning::ranked_settings;

use super::figures::Unit;
use super::wording::{Writer, remarks};
use crate::conclusions::{Basis, Method};
use crate::records::Figure;
use crate::rules::code::Per;
use crate::rules::{GameLength, Measure, MeasureKind, Role};
use crate::text::count;

/// The most rows in a table of a page.
pub const MOST_ROWS: usize = 60;
pub const NO_UNITS: &str = "A zone with no units has no figure.";

/// All its text is plain: each format escapes it in its own way.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub title: String,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// How many of the first columns name the row. The rest hold figures.
    pub name_columns: usize,
    /// The rows that stand out.
    pub marked: Vec<usize>,
    /// What a reader must know, apart from what the figures call for.
    pub notes: Vec<String>,
    /// Whether its headings say how the choices are made.
    pub names_its_play: bool,
    /// Every figure in it.
    pub figures: Vec<(Unit, Figure)>,
    pub basis: Basis,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cell {
    pub text: String,
    /// What stands in brackets: the difference from the reference, or the figure as a fraction.
    pub change: Option<String>,
}

impl Cell {
    /// `52.0% (+25.7)`.
    pub fn whole(&self) -> String {
        match &self.change {
            Some(change) => format!("{} ({change})", self.text),
            None => self.text.clone(),
        }
    }
}

impl<Text: Into<String>> From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self {
            text: text.into(),
            change: None,
        }
    }
}

impl Table {
    /// The headings are those of the columns that name a row.
    pub fn new(title: impl Into<String>, headings: Vec<String>) -> Self {
        Self {
            title: title.into(),
            name_columns: headings.len(),
            headings,
            ..Self::default()
        }
    }

    /// A cell for a figure, which the table's method and notes then cover.
    fn cell(
        &mut self,
        writer: &Writer,
        measure: &Measure,
        figure: Figure,
        turns: GameLength,
    ) -> Cell {
        self.figures.push((Unit::of(measure), figure));
        self.basis = self.basis.and(Basis::of_figure(measure, figure, turns));
        writer.cell(Unit::of(measure), figure, 1).into()
    }

    /// Says so if there are more rows than it has.
    fn finish(mut self, all_rows: usize) -> Self {
        if self.rows.len() < all_rows {
            let (shown, all) = (self.rows.len(), count(all_rows as u64));
            self.notes.push(format!(
                "Showing {shown} of {all} rows; the CSV files have them all."
            ));
        }
        self
    }

    /// The notes, the caveats of its figures, and the method.
    pub fn note(&self) -> String {
        let method = Method::of(self.figures.iter().copied()).sentence();
        [self.notes.clone(), remarks(self.basis), vec![method]]
            .concat()
            .join(" ")
            .trim()
            .into()
    }
}

impl Writer<'_> {
    /// A column's own word, such as `Variant`. The terminal keeps to lower case, as its names do.
    fn word(&self, word: &str) -> String {
        if self.is_for_page() {
            word.into()
        } else {
            word.to_lowercase()
        }
    }

    /// A name at the head of a row.
    fn row_name(&self, name: &str) -> String {
        if self.is_for_page() {
            super::wording::capitalised(name)
        } else {
            name.into()
        }
    }

    /// A measure at the head of a column or row, with what it is taken over.
    fn measure_heading(&self, measure: &Measure) -> String {
        if !self.is_for_page() {
            return measure.name.clone();
        }
        let unit = match (&measure.kind, measure.per) {
            (MeasureKind::Share | MeasureKind::FirstTurn, _) => "",
            _ if matches!(measure.role, Role::TotalUsed | Role::Length) => "",
            (MeasureKind::Chance, Per::Turn) => " (% of turns)",
            (MeasureKind::Chance, Per::Game) => " (% of games)",
            (_, Per::Turn) => " (per turn)",
            (_, Per::Game) => " (per game)",
        };
        // `Stalls (left, % of turns)`, and not two brackets in a row.
        let label = self.label(measure);
        match (label.strip_suffix(')'), unit.strip_prefix(" (")) {
            (Some(label), Some(unit)) => format!("{label}, {unit}"),
            _ => label + unit,
        }
    }
}
