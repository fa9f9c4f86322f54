//! The settings of `tune`, best first.

use super::{Cell, Table, shown_measures};
use crate::conclusions::tuning::Tuning;
use crate::report::sheets;
use crate::report::wording::Writer;

const MOST_MEASURES: usize = 8;

/// The winner's rows are marked. The rows of the baseline and the model follow, where wishes name
/// those.
pub fn ranked_settings(writer: &Writer, tuning: &Tuning, most_settings: usize) -> Table {
    let (findings, sweep) = (writer.findings, &writer.findings.sweeps[0]);
    let mut measures = shown_measures(findings, sweep);
    measures.sort_by_key(|measure| findings.shown_index(measure).unwrap_or(usize::MAX));
    measures.truncate(MOST_MEASURES);
    let has_sides = tuning.settings[0].entry.cells.len() > 1;
    let has_limits = tuning.goals.iter().any(|goal| goal.is_limit());

    let mut headings = vec!["#".to_owned(), writer.word("Variant")];
    headings.extend(has_sides.then(|| writer.word("Side")));
    headings.extend(
        sweep
            .paths
            .iter()
            .map(|path| writer.path(&path.path, &path.label)),
    );
    let mut table = Table::new("The settings, best first", headings);
    let met = if writer.is_for_page() {
        "Within the limits"
    } else {
        "met"
    };
    table.headings.extend(has_limits.then(|| met.into()));
    let figures_start = table.headings.len();
    table.headings.extend(
        measures
            .iter()
            .map(|measure| writer.measure_heading(measure)),
    );

    for (setting, rank) in tuning.settings.iter().zip(1..).take(most_settings) {
        for cell in setting.entry.cells.iter().map(|&cell| &sweep.cells[cell]) {
            let name = sweep.name_of(cell);
            let mut names = vec![rank.to_string(), writer.row_name(&writer.variant(&name))];
            names.extend(
                cell.side
                    .iter()
                    .filter(|_| has_sides)
                    .map(|side| writer.side(side)),
            );
            names.extend(name.setting.into_iter().map(|varied| varied.value));
            names.extend(has_limits.then(|| sheets::met(setting.met).into()));
            let mut cells: Vec<Cell> = names.into_iter().map(Cell::from).collect();
            for measure in &measures {
                cells.push(table.cell(writer, measure, cell.figure(measure), cell.turns));
            }
            table.marked.extend((rank == 1).then_some(table.rows.len()));
            table.rows.push(cells);
        }
    }
    if tuning.settings.len() > most_settings {
        let all = crate::text::count(tuning.settings.len() as u64);
        table.notes.push(format!(
            "These are the best {most_settings} of {all} settings; tune.csv has them all."
        ));
    }

    let baseline = tuning.baseline.cells.iter().map(|cell| {
        let name = writer.variant(&tuning.baseline.name_of(cell));
        let figures = measures
            .iter()
            .map(|measure| cell.figure(measure))
            .collect();
        (format!("{name}, unvaried"), &cell.side, cell.turns, figures)
    });
    let model = tuning.model.iter().flat_map(|(scenario, cases)| {
        let name = if writer.is_for_page() {
            &scenario.title
        } else {
            &scenario.name
        };
        cases.iter().map(|case| {
            let figures: Vec<_> = measures
                .iter()
                .map(|measure| case.figure(measure))
                .collect();
            (name.clone(), &case.name.side, case.name.turns, figures)
        })
    });
    for (name, side, turns, figures) in baseline.chain(model) {
        let mut cells = vec![Cell::default(); figures_start];
        cells[1] = (writer.row_name(&name) + &writer.for_side(side)).into();
        for (measure, figure) in measures.iter().zip(figures) {
            let cell = figure
                .value()
                .map(|_| table.cell(writer, measure, figure, turns));
            cells.push(cell.unwrap_or_default());
        }
        table.rows.push(cells);
    }
    table
}
