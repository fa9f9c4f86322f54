//! Shares out the measures of `run` and `compare` among the tables of a page.

use super::cases::{CaseTable, side_by_side};
use super::{Cell, MOST_ROWS, Table};
use crate::conclusions::{Likeliest, Printed, PrintedVerdict, are_identical, judged_measures};
use crate::records::CaseResult;
use crate::report::wording::{Writer, true_figure};
use crate::rules::{Measure, MeasureKind, Role};
use std::sync::Arc;

/// A wider table would not fit a blog's column.
const MOST_COLUMNS: usize = 5;
const MOST_TABLES_OF_A_KIND: usize = 4;

/// A page's main tables, and then the rest. No measure is in two.
pub fn for_page(writer: &Writer) -> (Vec<Table>, Vec<Table>) {
    let findings = writer.findings;
    let Some(first) = writer.groups.first() else {
        return Default::default();
    };
    let has_rivals = first.cases.len() > 1;
    let mut rest = findings.measures();
    rest.retain(|measure| measure.kind != MeasureKind::Word && findings.is_worth_telling(measure));
    // These have a table of their own, beside best play.
    rest.retain(|measure| !measure.role.is_of_goal());
    rest.sort_by_key(|measure| {
        let leads = matches!(measure.role, Role::Length | Role::Wins);
        (!leads, measure.is_built_in(), measure.zone.is_some())
    });
    let judged = judged_measures(findings);
    let is_main = |m: &Measure| {
        judged.iter().any(|other| other.name == m.name) || !has_rivals && m.role == Role::Own
    };
    let has_zones = findings.has_zones();
    let (mut taken, mut tables) = (Vec::new(), Vec::new());
    let mut take = |title: &str, is_wanted: &dyn Fn(&Measure) -> bool| {
        let start = taken.len();
        for &measure in rest.iter().filter(|measure| is_wanted(measure)) {
            let is_new = |&other: &&Arc<Measure>| {
                other.name != measure.name && (is_main(measure) || !repeats(writer, measure, other))
            };
            if taken.iter().all(is_new) {
                taken.push(measure);
            }
        }
        tables.push(if has_rivals || writer.groups.len() > MOST_COLUMNS {
            split(writer, title, &taken[start..])
        } else {
            let table = side_by_side(writer, title, &taken[start..]);
            Vec::from_iter((start < taken.len()).then_some(table))
        });
    };
    let main = format!("How the {}s compare", writer.rival_noun());
    take(
        if has_rivals {
            &main
        } else {
            "The main figures"
        },
        &is_main,
    );
    take("How often each zone stalls", &|m| {
        has_zones && m.role == Role::Stall && m.zone.is_some()
    });
    take("Other questions", &|m| !m.is_built_in());
    take("How games end", &|m| m.role.is_of_ending());
    take("Orders", &|m| {
        matches!(
            m.role,
            Role::Orders | Role::Used | Role::Wasted | Role::TotalUsed
        )
    });
    take("Results", &|m| m.role == Role::Results);
    take("Stalls and waits", &|_| true);
    let others = tables.split_off(2);
    tables.insert(1, super::control(writer));
    ([tables.concat(), words(writer)].concat(), others.concat())
}

/// Whether a built-in measure only says again what another says. Zones that match are each shown.
fn repeats(writer: &Writer, measure: &Measure, other: &Measure) -> bool {
    let cases = || writer.findings.cases.iter();
    let is_same_place = other.zone == measure.zone || cases().all(|case| case.zones.len() == 1);
    let is_all_zero = cases().all(|case| case.figure(measure).value() == Some(0.0));
    measure.is_built_in()
        && (&other.kind, other.per) == (&measure.kind, measure.per)
        && is_same_place
        && (!is_all_zero || other.role == measure.role)
        && cases().all(|case| are_identical(case.figure(measure), case.figure(other)))
}

/// As many tables as the measures need, of about one width.
fn split(writer: &Writer, title: &str, measures: &[&Arc<Measure>]) -> Vec<Table> {
    let shown = &measures[..measures.len().min(MOST_COLUMNS * MOST_TABLES_OF_A_KIND)];
    let each = shown
        .len()
        .div_ceil(shown.len().div_ceil(MOST_COLUMNS).max(1))
        .max(1);
    let mut tables: Vec<Table> = Vec::new();
    for measures in shown.chunks(each) {
        let continued = if tables.is_empty() { "" } else { ", continued" };
        let table = CaseTable {
            title: &format!("{title}{continued}"),
            groups: &writer.groups,
            measures,
            with_changes: true,
            standings: None,
            most_rows: MOST_ROWS,
        };
        tables.push(table.build(writer));
    }
    if let Some(last) = tables.last_mut().filter(|_| shown.len() < measures.len()) {
        let (shown, all) = (shown.len(), measures.len());
        last.notes.push(format!(
            "Showing {shown} of {all} measures; the CSV files have them all."
        ));
    }
    tables
}

/// The cells that name a case, under their headings. A name that every case shares is left out.
fn naming(writer: &Writer, case: &CaseResult) -> (Vec<String>, Vec<Cell>) {
    let variant =
        (writer.groups[0].cases.len() > 1 || writer.groups[0].side.is_none()).then(|| {
            (
                "Variant".to_owned(),
                writer.row_name(&writer.variant(&case.name)).into(),
            )
        });
    let side = writer.groups[0].side.as_ref().map(|_| {
        (
            "Side".to_owned(),
            writer
                .side(case.name.side.as_deref().unwrap_or_default())
                .into(),
        )
    });
    variant.into_iter().chain(side).unzip()
}

/// For each measure whose value is a word, the chance of its likeliest words.
fn words(writer: &Writer) -> Vec<Table> {
    let cases = &writer.findings.cases;
    let mut measures = writer.findings.measures();
    measures.retain(|measure| measure.kind == MeasureKind::Word);
    let mut tables = Vec::new();
    for measure in measures.into_iter().take(MOST_TABLES_OF_A_KIND) {
        let results: Vec<_> = cases
            .iter()
            .filter_map(|case| Some((case, case.find(&measure.name)?)))
            .collect();
        let mut outcomes = Vec::new();
        for (case, result) in results.iter().take(MOST_ROWS) {
            let ranked = Likeliest::of(case, result).map(|ranked| ranked.outcomes);
            for (outcome, _) in ranked.into_iter().flatten().take(MOST_COLUMNS + 1) {
                if !outcomes.contains(&outcome) {
                    outcomes.push(outcome);
                }
            }
        }
        let chance = Measure {
            kind: MeasureKind::Chance,
            is_percentage: true,
            ..(**measure).clone()
        };
        let mut table = Table::new(writer.measure_heading(&chance), naming(writer, &cases[0]).0);
        if outcomes.len() > MOST_COLUMNS {
            outcomes.truncate(MOST_COLUMNS);
            table
                .notes
                .push("The CSV files have the other words.".into());
        }
        table.headings.extend(
            outcomes
                .iter()
                .map(|outcome| writer.outcome(outcome, false)),
        );
        for (case, result) in results.iter().take(MOST_ROWS) {
            let mut cells = naming(writer, case).1;
            for outcome in &outcomes {
                let figure = result.chance_of(|other| other == outcome);
                cells.push(table.cell(writer, &chance, figure, case.name.turns));
            }
            table.rows.push(cells);
        }
        tables.push(table.finish(results.len()));
    }
    tables
}

pub fn published(writer: &Writer) -> Option<Table> {
    let cases = &writer.findings.cases;
    let mut table = Table::new(
        "Published figures",
        [naming(writer, cases.first()?).0, vec!["Measure".into()]].concat(),
    );
    table
        .headings
        .extend(["Printed", "True", "Verdict"].map(String::from));
    for case in cases {
        for printed in Printed::all(case) {
            let verdict = match printed.verdict {
                PrintedVerdict::Wrong => "wrong",
                PrintedVerdict::CutShort => "cut too short",
                PrintedVerdict::CutOff | PrintedVerdict::CannotTell => "cannot tell",
                PrintedVerdict::Right => "right",
                PrintedVerdict::Agrees => "agrees",
            };
            let (measure, figure) = (&printed.truth.measure, printed.truth.figure);
            table.cell(writer, measure, figure, case.name.turns);
            let bound = if figure.is_cut_off() { "≥" } else { "" };
            let own = [
                writer.label(measure),
                printed.published.written.clone(),
                format!("{bound}{}", true_figure(&printed)),
                verdict.into(),
            ];
            table
                .rows
                .push([naming(writer, case).1, own.map(Cell::from).into()].concat());
        }
    }
    table.notes.push(
        "A printed figure is right if it is the true one, rounded or cut to its digits.".into(),
    );
    (!table.rows.is_empty()).then_some(table)
}
