//! Findings as rows under named columns: the one layout behind both CSV and JSON.

use super::slug::Slugs;
use crate::conclusions::tuning::{Met, Tuning};
use crate::conclusions::{Difference, differences};
use crate::records::{
    CaseName, CaseResult, Figure, Findings, MeasureResult, Outcome, SweepCell, SweepResult,
};
use crate::rules::MeasureKind;
use crate::rules::code::Per;
use crate::scenario::key_of;
use std::borrow::Cow;

pub struct Sheet<'a> {
    /// The file's name, without `.csv`.
    pub name: String,
    pub columns: Vec<String>,
    /// Made as they are read, since a sweep may have a million.
    pub rows: Box<dyn Iterator<Item = Vec<Cell<'a>>> + 'a>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cell<'a> {
    Empty,
    Text(Cow<'a, str>),
    Whole(i64),
    Exact(f64),
    Simulated(f64),
}

pub(super) const CASE: [&str; 3] = ["scenario", "variant", "side"];
pub(super) const FIGURE: [&str; 4] = ["simulated", "low", "high", "exact"];

/// The five sheets of `run` and `compare`.
pub fn of_cases(findings: &Findings) -> Vec<Sheet<'_>> {
    vec![
        summary(findings),
        distributions(findings),
        spread(findings),
        by_turn(findings),
        comparison(findings),
    ]
}

/// `sweep` for one from the command line, and `sweep-NAME` for each saved one.
pub fn of_sweeps(findings: &Findings) -> Vec<Sheet<'_>> {
    let mut slugs = Slugs::default();
    let sheets = findings.sweeps.iter().map(|sweep| {
        let name = sweep.name.as_ref().map_or("sweep".into(), |name| {
            format!("sweep-{}", slugs.unique(name))
        });
        let rows = sweep
            .cells
            .iter()
            .flat_map(move |cell| cell_rows(findings, sweep, cell, Vec::new()));
        Sheet {
            name,
            columns: sweep_columns(sweep, &[]),
            rows: Box::new(rows),
        }
    });
    sheets.collect()
}

pub fn of_tuning<'a>(findings: &'a Findings, tuning: &'a Tuning) -> Sheet<'a> {
    let sweep = &findings.sweeps[0];
    let rows = tuning
        .settings
        .iter()
        .zip(1..)
        .flat_map(move |(setting, rank)| {
            let rows_of = move |&cell: &usize| {
                cell_rows(
                    findings,
                    sweep,
                    &sweep.cells[cell],
                    vec![Cell::Whole(rank), text(met(setting.met))],
                )
            };
            setting.entry.cells.iter().flat_map(rows_of)
        });
    Sheet {
        name: "tune".into(),
        columns: sweep_columns(sweep, &["rank", "met"]),
        rows: Box::new(rows),
    }
}

pub fn met(met: Met) -> &'static str {
    match met {
        Met::Yes => "yes",
        Met::Unclear(_) => "unclear",
        Met::No => "no",
    }
}

fn results(findings: &Findings) -> impl Iterator<Item = (&CaseResult, &MeasureResult)> {
    let cases = findings.cases.iter();
    cases.flat_map(|case| case.measures.iter().map(move |result| (case, result)))
}

fn summary(findings: &Findings) -> Sheet<'_> {
    let with_means = results(findings).filter(|(_, own)| own.measure.kind != MeasureKind::Word);
    let rows = with_means.map(|(case, result)| {
        let named = [text(&result.measure.name), per(result.measure.per)];
        let games = games(case.games, result.figure);
        row(findings, case, named, result.figure, [games])
    });
    sheet(
        "summary",
        &[&CASE, &["measure", "per"], &FIGURE, &["games"]],
        rows,
    )
}

fn distributions(findings: &Findings) -> Sheet<'_> {
    let rows = results(findings).flat_map(|(case, result)| {
        result.distribution.iter().map(|line| {
            let value = match &line.outcome {
                Outcome::Number(number) => Cell::Whole(*number),
                Outcome::Word(word) => text(word),
                Outcome::Other => text("other"),
            };
            let tails = [line.at_least, line.at_most].map(|tail| like(line.chance, tail));
            row(
                findings,
                case,
                [text(&result.measure.name), value],
                line.chance,
                tails,
            )
        })
    });
    sheet(
        "distributions",
        &[
            &CASE,
            &["measure", "value"],
            &FIGURE,
            &["at_least", "at_most"],
        ],
        rows,
    )
}

/// Sides and scenarios may have different zones: each row fills the columns of its own.
fn spread(findings: &Findings) -> Sheet<'_> {
    let (mut keys, mut columns) = (Vec::new(), Vec::new());
    for zone in findings.cases.iter().flat_map(|case| &case.zones) {
        if !keys.contains(&key_of(&zone.name)) {
            keys.push(key_of(&zone.name));
            columns.push(format!("orders.{}", zone.name));
        }
    }
    let rows = findings.cases.iter().flat_map(move |case| {
        let own: Vec<Option<usize>> = keys
            .iter()
            .map(|key| {
                case.zones
                    .iter()
                    .position(|zone| key_of(&zone.name) == *key)
            })
            .collect();
        case.spread.iter().map(move |line| {
            let orders = |zone: usize| {
                line.orders
                    .as_ref()
                    .map_or(text("other"), |orders| Cell::Whole(orders[zone]))
            };
            row(
                findings,
                case,
                own.iter().map(|zone| zone.map_or(Cell::Empty, orders)),
                line.chance,
                [],
            )
        })
    });
    sheet(
        "spread",
        &[
            &CASE,
            &columns.iter().map(String::as_str).collect::<Vec<_>>(),
            &FIGURE,
        ],
        rows,
    )
}

fn by_turn(findings: &Findings) -> Sheet<'_> {
    let rows = results(findings).flat_map(|(case, result)| {
        let turns = result.by_turn.iter().zip(1..);
        turns.map(|(figure, turn)| {
            row(
                findings,
                case,
                [text(&result.measure.name), Cell::Whole(turn)],
                *figure,
                [],
            )
        })
    });
    sheet("by-turn", &[&CASE, &["measure", "turn"], &FIGURE], rows)
}

fn comparison(findings: &Findings) -> Sheet<'_> {
    let rows = differences(findings).into_iter().map(|difference| {
        let Difference {
            case,
            reference,
            result,
            gap,
        } = difference;
        let scenario = &findings.scenarios[reference.name.scenario];
        let variant = &scenario.variants[reference.name.variant].name;
        let against = if case.name.scenario == reference.name.scenario {
            text(variant)
        } else {
            Cell::Text(format!("{}/{variant}", scenario.name).into())
        };
        let mut cells = Vec::from(named(findings, &case.name));
        cells.extend([
            text(&result.measure.name),
            against,
            like(result.figure, result.figure.value()),
        ]);
        cells.extend(match gap.interval {
            Some((low, high)) => [gap.size, low, high].map(Cell::Simulated),
            None => [Cell::Exact(gap.size), Cell::Empty, Cell::Empty],
        });
        cells
    });
    sheet(
        "comparison",
        &[
            &CASE,
            &["measure", "against", "value", "difference", "low", "high"],
        ],
        rows,
    )
}

fn sweep_columns(sweep: &SweepResult, leading: &[&str]) -> Vec<String> {
    let owned = |names: &[&str]| {
        names
            .iter()
            .map(|name| name.to_string())
            .collect::<Vec<_>>()
    };
    let paths = sweep
        .paths
        .iter()
        .map(|path| format!("vary.{}", path.path))
        .collect();
    [
        owned(&CASE),
        owned(leading),
        paths,
        owned(&["measure", "per"]),
        owned(&FIGURE),
        owned(&["games"]),
    ]
    .concat()
}

fn cell_rows<'a>(
    findings: &'a Findings,
    sweep: &'a SweepResult,
    cell: &'a SweepCell,
    leading: Vec<Cell<'a>>,
) -> impl Iterator<Item = Vec<Cell<'a>>> {
    let values = sweep
        .paths
        .iter()
        .zip(&cell.at)
        .map(|(path, &place)| &path.values[place]);
    let mut start = vec![
        text(&findings.scenarios[0].name),
        text(&findings.scenarios[0].variants[cell.variant].name),
        side(&cell.side),
    ];
    start.extend(
        leading
            .into_iter()
            .chain(values.map(|value| value.parse().map_or(text(value), Cell::Whole))),
    );
    cell.measures.iter().map(move |(measure, chance)| {
        let named = [text(&measure.name), per(measure.per)];
        start
            .iter()
            .cloned()
            .chain(named)
            .chain(figure(*chance))
            .chain([games(cell.games, *chance)])
            .collect()
    })
}

pub(super) fn sheet<'a>(
    name: &str,
    columns: &[&[&str]],
    rows: impl Iterator<Item = Vec<Cell<'a>>> + 'a,
) -> Sheet<'a> {
    Sheet {
        name: name.into(),
        columns: columns.concat().into_iter().map(Into::into).collect(),
        rows: Box::new(rows),
    }
}

pub(super) fn named<'a>(findings: &'a Findings, case: &'a CaseName) -> [Cell<'a>; 3] {
    let scenario = &findings.scenarios[case.scenario];
    [
        text(&scenario.name),
        text(&scenario.variants[case.variant].name),
        side(&case.side),
    ]
}

/// The case, some cells, the four columns of a figure, and some more cells.
fn row<'a>(
    findings: &'a Findings,
    case: &'a CaseResult,
    before: impl IntoIterator<Item = Cell<'a>>,
    middle: Figure,
    after: impl IntoIterator<Item = Cell<'a>>,
) -> Vec<Cell<'a>> {
    named(findings, &case.name)
        .into_iter()
        .chain(before)
        .chain(figure(middle))
        .chain(after)
        .collect()
}

pub(super) fn figure<'a>(figure: Figure) -> [Cell<'a>; 4] {
    let exact = figure.exact.map_or(Cell::Empty, Cell::Exact);
    match figure.simulated {
        Some(seen) => [
            Cell::Simulated(seen.value),
            Cell::Simulated(seen.low),
            Cell::Simulated(seen.high),
            exact,
        ],
        None => [Cell::Empty, Cell::Empty, Cell::Empty, exact],
    }
}

/// A number that is exact if the figure is.
pub(super) fn like<'a>(figure: Figure, number: Option<f64>) -> Cell<'a> {
    number.map_or(
        Cell::Empty,
        if figure.exact.is_some() {
            Cell::Exact
        } else {
            Cell::Simulated
        },
    )
}

pub(super) fn games<'a>(games: Option<u64>, figure: Figure) -> Cell<'a> {
    games
        .filter(|_| figure.simulated.is_some())
        .map_or(Cell::Empty, |games| Cell::Whole(games as i64))
}

pub(super) fn text(text: &str) -> Cell<'_> {
    Cell::Text(text.into())
}

fn side(side: &Option<String>) -> Cell<'_> {
    side.as_deref().map_or(Cell::Empty, text)
}

fn per<'a>(per: Per) -> Cell<'a> {
    text(if per == Per::Turn { "turn" } else { "game" })
}
