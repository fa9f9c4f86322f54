//! Findings in, the tables of a page out: the file's own measures first, and no column twice.

use super::Table;
use crate::report::cases::{self, Cases};
use crate::report::charts::true_figure;
use crate::report::figures;
use crate::report::reading::{self, Method};
use crate::report::sweeps::{self, Sweep};
use crate::report::wording;
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind};
use crate::study::records::{CaseResult, Figure};

/// A wider table would not fit a printed page or a blog.
const MOST_FIGURE_COLUMNS: usize = 7;
const MOST_ROWS: usize = 60;
const MOST_TABLES_IN_A_GROUP: usize = 4;

/// A measure, with a figure for each row.
type Column<'a> = (&'a Measure, Vec<Figure>);

/// The rows of some tables: the headings of their first columns, and what is in those.
struct Rows {
    headings: Vec<String>,
    names: Vec<Vec<String>>,
    games: Vec<Option<u64>>,
    /// How many there are, shown or not.
    count: usize,
}

pub fn all(cases: &Cases) -> Vec<Table> {
    let mut tables = of_cases(cases);
    tables.extend(published(cases));
    for result in cases.findings.sweeps.iter().take(20) {
        tables.extend(of_sweep(cases, &Sweep::of(cases, result, |_| true)));
    }
    tables.extend(variants(cases));
    tables
}

/// Which of the scenario, variant and side are needed to tell cases apart.
fn naming(cases: &Cases, case: &CaseResult) -> Vec<(&'static str, String)> {
    let scenario = cases.has_several_scenarios().then(|| {
        (
            "Scenario",
            cases.scenario_name(cases.scenario_of(case)).to_owned(),
        )
    });
    let has_sides = cases.findings.cases.iter().any(|case| case.side.is_some());
    let side = has_sides.then(|| ("Side", case.side.clone().unwrap_or_default()));
    scenario
        .into_iter()
        .chain([("Variant", case.variant.clone())])
        .chain(side)
        .collect()
}

fn names(cases: &Cases, case: &CaseResult) -> Vec<String> {
    naming(cases, case)
        .into_iter()
        .map(|(_, name)| name)
        .collect()
}

fn headings(cases: &Cases, case: &CaseResult, others: &[&str]) -> Vec<String> {
    naming(cases, case)
        .iter()
        .map(|(heading, _)| heading)
        .chain(others)
        .map(|&heading| heading.to_owned())
        .collect()
}

fn of_cases(cases: &Cases) -> Vec<Table> {
    let shown: Vec<&CaseResult> = cases
        .sides
        .iter()
        .flatten()
        .copied()
        .take(MOST_ROWS)
        .collect();
    let Some(first) = shown.first() else {
        return Vec::new();
    };
    let rows = Rows {
        headings: headings(cases, first, &[]),
        names: shown.iter().map(|case| names(cases, case)).collect(),
        games: shown.iter().map(|case| case.games).collect(),
        count: cases.findings.cases.len(),
    };
    let group_of = |measure: &Measure| match measure.family.as_str() {
        _ if !measure.is_built_in() => "Your measures",
        "orders" | "used" | "wasted" | "total_used" => "Orders",
        "results" => "Results in a turn",
        _ => "Stalls",
    };

    let measures = cases.measures(&shown);
    let (mut tables, mut earlier) = (Vec::new(), Vec::<Column>::new());
    for group in ["Your measures", "Stalls", "Orders", "Results in a turn"] {
        let (start, mut hidden) = (earlier.len(), Vec::new());
        for &measure in measures
            .iter()
            .filter(|measure| group_of(measure) == group && measure.kind != MeasureKind::Word)
        {
            let figures: Vec<Figure> = shown
                .iter()
                .map(|case| cases::figure(case, &measure.name))
                .collect();
            match earlier
                .iter()
                .find(|column| measure.is_built_in() && repeats(&shown, measure, &figures, column))
            {
                Some((twin, _)) => hidden.push(format!("{} (as {})", measure.name, twin.name)),
                None => earlier.push((measure, figures)),
            }
        }
        let mut group = split(cases, group, &rows, &earlier[start..]);
        if let Some(last) = group.last_mut().filter(|_| !hidden.is_empty()) {
            last.note += &format!(" Not repeated: {}.", wording::some_of(&hidden, 6));
        }
        tables.extend(group);
    }
    tables
}

/// Whether a measure only says again what an earlier one says. Zones that happen to match are each shown.
fn repeats(
    shown: &[&CaseResult],
    measure: &Measure,
    figures: &[Figure],
    (other, its_figures): &Column,
) -> bool {
    let is_comparable = other.kind == measure.kind && other.per == measure.per;
    let is_same_place = other.zone == measure.zone || shown[0].zones.len() == 1;
    let is_all_zero = figures.iter().all(|figure| figure.value() == Some(0.0));
    is_comparable
        && is_same_place
        && (!is_all_zero || other.family == measure.family)
        && reading::are_twins(figures, its_figures)
}

/// As many tables as the columns need.
fn split(cases: &Cases, title: &str, rows: &Rows, columns: &[Column]) -> Vec<Table> {
    let table = |columns: &[Column]| {
        let method = Method::of(
            columns
                .iter()
                .flat_map(|(_, figures)| figures.iter().copied()),
        );
        let cell = |(measure, figures): &Column, row: usize| {
            method.marked(figures[row], figures::figure(measure, figures[row]))
        };
        let row = |(row, names): (usize, &Vec<String>)| {
            names
                .iter()
                .cloned()
                .chain(columns.iter().map(|column| cell(column, row)))
                .collect()
        };
        let mut note = format!(
            "Method: {}.",
            method.described(rows.games.iter().copied(), cases.findings.seed)
        );
        if method != Method::Exact {
            note += " The CSV files give each simulated figure’s 95% interval.";
        }
        if rows.names.len() < rows.count {
            note += &format!(
                " Showing {} of {} rows; the CSV files have them all.",
                rows.names.len(),
                figures::count(rows.count as u64)
            );
        }
        let (title, word_columns) = (title.to_owned(), rows.headings.len());
        if rows.count == 1 {
            let rows = columns
                .iter()
                .map(|column| vec![heading(column.0), cell(column, 0)])
                .collect();
            return Table {
                title,
                headings: vec!["Measure".into(), "Figure".into()],
                rows,
                word_columns: 1,
                note,
            };
        }
        let headings = rows
            .headings
            .iter()
            .cloned()
            .chain(columns.iter().map(|(measure, _)| heading(measure)))
            .collect();
        Table {
            title,
            headings,
            rows: rows.names.iter().enumerate().map(row).collect(),
            word_columns,
            note,
        }
    };
    let most = if rows.count == 1 {
        MOST_ROWS
    } else {
        MOST_FIGURE_COLUMNS
    };
    let shown = &columns[..columns.len().min(most * MOST_TABLES_IN_A_GROUP)];
    let each = shown
        .len()
        .div_ceil(shown.len().div_ceil(most).max(1))
        .max(1);
    let mut tables: Vec<Table> = shown.chunks(each).map(table).collect();
    for table in tables.iter_mut().skip(1) {
        table.title += ", continued";
    }
    if let Some(last) = tables.last_mut().filter(|_| shown.len() < columns.len()) {
        last.note += &format!(
            " Showing {} of {} measures; the CSV files have them all.",
            shown.len(),
            columns.len()
        );
    }
    tables
}

fn heading(measure: &Measure) -> String {
    let is_plain = measure.per == Per::Turn || measure.label.contains("game");
    wording::label(measure) + if is_plain { "" } else { " (per game)" }
}

fn of_sweep(cases: &Cases, sweep: &Sweep) -> Vec<Table> {
    let (paths, cells) = (&sweep.result.paths, &sweep.result.cells);
    let shown = &cells[..cells.len().min(MOST_ROWS)];
    let (has_variants, has_sides) = (sweep.has_variants(), sweep.has_sides());
    let words = |variant: String, side: String, values: Vec<String>| {
        has_variants
            .then_some(variant)
            .into_iter()
            .chain(has_sides.then_some(side))
            .chain(values)
            .collect()
    };
    let name = |cell: &crate::study::records::SweepCell| {
        let values = paths
            .iter()
            .zip(&cell.at)
            .map(|(path, &place)| path.values[place].clone())
            .collect();
        words(
            cell.variant.clone(),
            cell.side.clone().unwrap_or_default(),
            values,
        )
    };
    let rows = Rows {
        headings: words(
            "Variant".into(),
            "Side".into(),
            paths.iter().map(|path| path.path.clone()).collect(),
        ),
        names: shown.iter().map(name).collect(),
        games: shown.iter().map(|cell| cell.games).collect(),
        count: cells.len(),
    };
    let column = |&measure| {
        (
            measure,
            shown
                .iter()
                .map(|cell| sweeps::figure_in(cell, measure))
                .collect(),
        )
    };
    split(
        cases,
        &format!("Sweep of {}", sweep.name()),
        &rows,
        &sweep.measures.iter().map(column).collect::<Vec<Column>>(),
    )
}

fn published(cases: &Cases) -> Option<Table> {
    let mut rows = Vec::new();
    for case in &cases.findings.cases {
        for result in case
            .measures
            .iter()
            .filter(|result| result.figure.value().is_some())
        {
            let Some(published) = &result.measure.published else {
                continue;
            };
            let verdict = match result.published_is_right {
                Some(true) => "right",
                Some(false) => "wrong",
                None => "unclear",
            };
            let truth = Method::Mixed.marked(result.figure, true_figure(result, published));
            rows.push(
                [
                    names(cases, case),
                    vec![
                        wording::label(&result.measure),
                        published.written.clone(),
                        truth,
                        verdict.into(),
                    ],
                ]
                .concat(),
            );
        }
    }
    let headings = headings(
        cases,
        cases.findings.cases.first()?,
        &["Measure", "Printed", "True", "Verdict"],
    );
    let note =
        "A printed figure is right if it is the true one, rounded or cut to its digits. A simulated figure has a ~."
            .into();
    (!rows.is_empty()).then(|| Table {
        title: "Published figures".into(),
        word_columns: headings.len() - 3,
        headings,
        rows,
        note,
    })
}

/// What the file says of each variant.
fn variants(cases: &Cases) -> Option<Table> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for case in cases.sides.first()? {
        rows.extend(
            case.about
                .as_ref()
                .map(|about| vec![cases.name(case), about.clone()]),
        );
    }
    let note = if rows.len() > MOST_ROWS {
        format!("Showing {MOST_ROWS} of {} variants.", rows.len())
    } else {
        String::new()
    };
    rows.truncate(MOST_ROWS);
    let headings = vec!["Variant".into(), "What it changes".into()];
    (!rows.is_empty()).then(|| Table {
        title: "The variants".into(),
        headings,
        rows,
        word_columns: 2,
        note,
    })
}
