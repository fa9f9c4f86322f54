//! A sweep as grids.

use super::{Cell, Table};
use crate::records::{Findings, SweepCell, SweepResult};
use crate::report::wording::{Writer, short};
use crate::rules::Measure;
use crate::text::listed;
use std::sync::Arc;

/// The measures of a sweep that a reader is shown.
pub fn shown_measures<'a>(findings: &Findings, sweep: &'a SweepResult) -> Vec<&'a Arc<Measure>> {
    let mut measures = sweep.measures();
    measures.retain(|measure| findings.is_worth_telling(measure));
    measures
}

pub struct SweepTables<'a> {
    pub writer: &'a Writer<'a>,
    pub sweep: &'a SweepResult,
    pub most_rows: usize,
}

impl SweepTables<'_> {
    /// The stretches of cells that differ only in the last path.
    fn lines(&self) -> Vec<&[SweepCell]> {
        let last = self.sweep.paths.len() - 1;
        let is_same = |a: &SweepCell, b: &SweepCell| {
            (a.variant, &a.side, &a.at[..last]) == (b.variant, &b.side, &b.at[..last])
        };
        self.sweep.cells.chunk_by(is_same).collect()
    }

    /// Whether a grid with the last path across would have more than one row.
    pub fn is_crossed(&self) -> bool {
        self.lines().len() > 1
    }

    /// A table whose rows are named by the variant and side, where those differ, and by so many
    /// paths.
    fn start(&self, title: &str, paths: usize) -> (Table, impl Fn(&SweepCell) -> Vec<Cell>) {
        let Self { writer, sweep, .. } = *self;
        let first = &sweep.cells[0];
        let by_variant = sweep.cells.iter().any(|cell| cell.variant != first.variant);
        let by_side = sweep.cells.iter().any(|cell| cell.side != first.side);
        let mut headings = Vec::from_iter(by_variant.then(|| writer.word("Variant")));
        headings.extend(by_side.then(|| writer.word("Side")));
        headings.extend(
            sweep.paths[..paths]
                .iter()
                .map(|path| writer.path(&path.path, &path.label)),
        );
        // What every row shares goes in the title.
        let with = if by_variant {
            String::new()
        } else {
            writer.with(&sweep.name_of(first))
        };
        let side = if by_side {
            String::new()
        } else {
            writer.for_side(&first.side)
        };
        let shared = if with.is_empty() && side.is_empty() {
            ""
        } else {
            ","
        };
        let names = move |cell: &SweepCell| {
            let name = sweep.name_of(cell);
            let mut names =
                Vec::from_iter(by_variant.then(|| writer.row_name(&writer.variant(&name))));
            names.extend(
                cell.side
                    .iter()
                    .filter(|_| by_side)
                    .map(|side| writer.side(side)),
            );
            names.extend(
                name.setting[..paths]
                    .iter()
                    .map(|varied| varied.value.clone()),
            );
            names.into_iter().map(Cell::from).collect()
        };
        (
            Table::new(format!("{title}{shared}{side}{with}"), headings),
            names,
        )
    }

    /// One measure, with the values of the last path across.
    pub fn last_path_across(&self, measure: &Measure) -> Table {
        let Self {
            writer,
            sweep,
            most_rows,
        } = *self;
        let (last, lines) = (sweep.paths.len() - 1, self.lines());
        let path = &sweep.paths[last];
        let topic = if writer.is_for_page() {
            writer.measure_heading(measure)
        } else {
            writer.measure(measure)
        };
        let title = format!("{topic}, by {}", writer.cited_path(&path.path, &path.label));
        let (mut table, names) = self.start(&title, last);
        table
            .headings
            .extend(path.values.iter().map(|value| short(value)));
        for line in lines.iter().take(most_rows) {
            let mut cells = names(&line[0]);
            for step in 0..path.values.len() {
                cells.push(
                    match line.binary_search_by_key(&step, |cell| cell.at[last]) {
                        Ok(found) => table.cell(
                            writer,
                            measure,
                            line[found].figure(measure),
                            line[found].turns,
                        ),
                        Err(_) => "-".into(),
                    },
                );
            }
            table.rows.push(cells);
        }
        table.finish(lines.len())
    }

    /// A row for each cell.
    pub fn measures_across(&self, measures: &[&Arc<Measure>]) -> Table {
        let Self {
            writer,
            sweep,
            most_rows,
        } = *self;
        let paths = sweep
            .paths
            .iter()
            .map(|path| writer.cited_path(&path.path, &path.label));
        let title = format!("By {}", listed(&paths.collect::<Vec<_>>()));
        let (mut table, names) = self.start(&title, sweep.paths.len());
        table.headings.extend(
            measures
                .iter()
                .map(|measure| writer.measure_heading(measure)),
        );
        for cell in sweep.cells.iter().take(most_rows) {
            let mut cells = names(cell);
            for measure in measures {
                cells.push(table.cell(writer, measure, cell.figure(measure), cell.turns));
            }
            table.rows.push(cells);
        }
        table.finish(sweep.cells.len())
    }

    /// Every shown measure, in tables that fit a page.
    pub fn for_page(&self) -> Vec<Table> {
        const MOST_ACROSS: usize = 12;
        const MOST_MEASURES: usize = 20;
        let all = shown_measures(self.writer.findings, self.sweep);
        let measures = &all[..all.len().min(MOST_MEASURES)];
        let across = self.sweep.paths[self.sweep.paths.len() - 1].values.len();
        let mut tables: Vec<Table> = if self.is_crossed() && across <= MOST_ACROSS {
            measures
                .iter()
                .map(|measure| self.last_path_across(measure))
                .collect()
        } else {
            measures
                .chunks(5)
                .map(|measures| self.measures_across(measures))
                .collect()
        };
        if let Some(last) = tables.last_mut().filter(|_| measures.len() < all.len()) {
            last.notes.push(format!(
                "The CSV files have {} more measures.",
                all.len() - measures.len()
            ));
        }
        tables
    }
}
