//! Cases set against each other, or sides, in one table.

use super::{Cell, MOST_ROWS, NO_UNITS, Table};
use crate::conclusions::{Field, Gap, Group, Standing, are_identical};
use crate::records::CaseResult;
use crate::report::figures::Unit;
use crate::report::wording::{Writer, capitalised};
use crate::rules::Measure;
use std::sync::Arc;

const UNCLEAR_MARK: &str = "?";

/// Cases down and measures across.
pub struct CaseTable<'a> {
    pub title: &'a str,
    pub groups: &'a [Group<'a>],
    pub measures: &'a [&'a Arc<Measure>],
    pub with_changes: bool,
    /// For one group: its rows in this order, with their ranks.
    pub standings: Option<&'a [Standing]>,
    pub most_rows: usize,
}

impl CaseTable<'_> {
    pub fn build(&self, writer: &Writer) -> Table {
        let groups = self.groups;
        let has_sides = groups.len() > 1 || self.standings.is_none() && groups[0].side.is_some();
        let rank = self.standings.map(|_| "#".to_owned());
        let whose = match &groups[0].side {
            Some(side) if !has_sides => side.clone(),
            _ => writer.word(&capitalised(writer.rival_noun())),
        };
        let side = has_sides.then(|| writer.word("Side"));
        let mut table = Table::new(
            self.title,
            rank.into_iter().chain([whose]).chain(side).collect(),
        );
        table.headings.extend(
            self.measures
                .iter()
                .map(|measure| writer.measure_heading(measure)),
        );

        let fields = |group: &Group| {
            self.measures
                .iter()
                .map(|measure| group.field(measure))
                .collect()
        };
        let fields: Vec<Vec<Field>> = groups.iter().map(fields).collect();
        let rows: Vec<(Option<usize>, usize)> = match self.standings {
            Some(standings) => standings
                .iter()
                .map(|standing| (Some(standing.rank), standing.row))
                .collect(),
            None => (0..groups[0].cases.len()).map(|row| (None, row)).collect(),
        };
        // A variant's sides stand together.
        let lines = rows
            .iter()
            .flat_map(|&row| groups.iter().zip(&fields).map(move |side| (row, side)));
        let mut has_unclear = false;
        for ((rank, row), (group, fields)) in lines.take(self.most_rows) {
            let Some(case) = group.cases.get(row) else {
                continue;
            };
            let mut cells: Vec<Cell> = rank.iter().map(|rank| rank.to_string().into()).collect();
            cells.push(writer.row_name(&writer.variant(&case.name)).into());
            cells.extend(
                group
                    .side
                    .iter()
                    .filter(|_| has_sides)
                    .map(|side| writer.side(side).into()),
            );
            for (measure, field) in self.measures.iter().zip(fields) {
                let figures = field.figures();
                let mut cell =
                    table.cell(writer, own(case, measure), figures[row], case.name.turns);
                let gap = Gap::between(figures[row], figures[0]).filter(|_| {
                    self.with_changes && row > 0 && !writer.findings.mixes_goals(measure)
                });
                cell.change = gap.map(|gap| {
                    let is_tie = gap.interval.is_none() && are_identical(figures[row], figures[0]);
                    let is_unclear = !is_tie && field.compare(row, 0).is_eq();
                    has_unclear |= is_unclear;
                    let size = if is_tie { 0.0 } else { gap.size };
                    Unit::of(measure).change(size, gap.margin(), 1)
                        + if is_unclear { UNCLEAR_MARK } else { "" }
                });
                cells.push(cell);
            }
            table
                .marked
                .extend((row == 0 && rows.len() > 1).then_some(table.rows.len()));
            table.rows.push(cells);
        }
        if self.with_changes && rows.len() > 1 {
            table
                .notes
                .push(key(writer, groups[0].reference(), has_unclear));
        }
        let mut cases = groups.iter().flat_map(|group| &group.cases);
        if cases.any(|case| case.has_moot(self.measures)) {
            table.notes.push(NO_UNITS.into());
        }
        table.finish(rows.len() * groups.len())
    }
}

/// A figure of the goal is in the unit of that case's goal.
fn own<'a>(case: &'a CaseResult, measure: &'a Measure) -> &'a Measure {
    let own = case
        .find(&measure.name)
        .filter(|_| measure.role.is_of_goal());
    own.map_or(measure, |own| &own.measure)
}

fn key(writer: &Writer, reference: &CaseResult, has_unclear: bool) -> String {
    let unclear = if has_unclear {
        format!("; {UNCLEAR_MARK} marks one that is not clear")
    } else {
        String::new()
    };
    let reference = writer.mention(&reference.name);
    format!("In brackets is the difference from {reference}, in points for a percentage{unclear}.")
}

/// Measures down and sides across, for one variant.
pub fn side_by_side(writer: &Writer, title: &str, measures: &[&Arc<Measure>]) -> Table {
    let mut table = Table::new(title, vec![writer.word("Measure")]);
    let heading = |group: &Group| {
        group
            .side
            .as_ref()
            .map_or(writer.word("Figure"), |side| writer.side(side))
    };
    table.headings.extend(writer.groups.iter().map(heading));
    for measure in measures.iter().take(MOST_ROWS) {
        let mut cells = vec![writer.measure_heading(measure).into()];
        for case in writer.groups.iter().map(Group::reference) {
            cells.push(table.cell(
                writer,
                own(case, measure),
                case.figure(measure),
                case.name.turns,
            ));
        }
        table.rows.push(cells);
    }
    table.finish(measures.len())
}
