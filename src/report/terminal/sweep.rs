//! What `sweep` prints: how each measure moves, and grids that can be pasted.

use super::layout::{Page, Table};
use super::{Method, labelled, with_unit};
use crate::report::figures::{self, counted, listed};
use crate::rules::Measure;
use crate::scenario::{Better, key_of};
use crate::study::Gap;
use crate::study::records::{Figure, Findings, SweepCell, SweepResult};
use std::collections::HashSet;

const MOST_SENTENCES: usize = 4;
/// The rows of all the grids together.
const MOST_ROWS: usize = 40;

/// Each measure that any cell has, in the order shown.
pub(super) fn measures_of(sweep: &SweepResult) -> Vec<&Measure> {
    let mut seen = HashSet::new();
    let all = sweep
        .cells
        .iter()
        .flat_map(|cell| &cell.measures)
        .map(|(measure, _)| &**measure);
    all.filter(|measure| seen.insert(key_of(&measure.name)))
        .collect()
}

/// `base=4 and strength=2`.
fn point(sweep: &SweepResult, cell: &SweepCell) -> String {
    let values = sweep
        .paths
        .iter()
        .zip(&cell.at)
        .map(|(path, &place)| format!("{}={}", path.path, path.values[place]));
    listed(&values.collect::<Vec<_>>())
}

fn same_case(a: &SweepCell, b: &SweepCell) -> bool {
    (&a.variant, &a.side) == (&b.variant, &b.side)
}

pub fn answer(findings: &Findings) -> Vec<String> {
    let sweep = &findings.sweeps[0];
    let mut sides: Vec<&Option<String>> = Vec::new();
    for cell in &sweep.cells {
        if !sides.contains(&&cell.side) {
            sides.push(&cell.side);
        }
    }
    let measures = measures_of(sweep);
    let subjects = measures
        .iter()
        .flat_map(|measure| sides.iter().map(move |side| (measure, side)));
    let mut sentences: Vec<_> = subjects
        .filter_map(|(measure, side)| sentence(sweep, measure, side))
        .collect();
    sentences.sort_by_key(|(moves, _)| !moves);
    sentences
        .into_iter()
        .map(|(_, sentence)| sentence)
        .take(MOST_SENTENCES * sides.len().min(2))
        .collect()
}

type Reading<'a> = (&'a SweepCell, Figure);

fn differ(a: &Reading, b: &Reading) -> bool {
    Gap::between(a.1, b.1).is_some_and(|gap| gap.is_clear())
}

/// The first of the lowest and the first of the highest.
fn ends<'a>(readings: &[Reading<'a>]) -> Option<(Reading<'a>, Reading<'a>)> {
    let value = |reading: &&Reading| reading.1.value().unwrap_or(0.0);
    let lowest = readings
        .iter()
        .min_by(|a, b| value(a).total_cmp(&value(b)))?;
    let highest = readings
        .iter()
        .max_by(|a, b| value(a).total_cmp(&value(b)))?;
    let first_like = |end: &Reading| {
        readings
            .iter()
            .find(|other| Gap::between(other.1, end.1).is_some_and(|gap| gap.size == 0.0))
            .copied()
    };
    first_like(lowest).zip(first_like(highest))
}

/// Whether the measure moves on a side; and how, in the first variant in which it does, and where it is best.
fn sentence(
    sweep: &SweepResult,
    measure: &Measure,
    side: &Option<String>,
) -> Option<(bool, String)> {
    let readings = sweep
        .cells
        .iter()
        .filter(|cell| cell.side == *side)
        .filter_map(|cell| Some((cell, cell.find(&measure.name)?.1)));
    let readings: Vec<Reading> = readings
        .filter(|(_, figure)| figure.value().is_some())
        .collect();
    let cases: Vec<&[Reading]> = readings.chunk_by(|a, b| same_case(a.0, b.0)).collect();
    let name = |(cell, _): &Reading| cell.variant.clone();
    let at = |reading: &Reading| {
        format!(
            "{} at {}",
            figures::figure(measure, reading.1),
            point(sweep, reading.0)
        )
    };
    let moving = cases.iter().find_map(|case| {
        ends(case)
            .filter(|(low, high)| differ(low, high))
            .map(|ends| (case, ends))
    });
    let movement = match moving {
        Some((case, (low, high))) => {
            let steps: Vec<f64> = case
                .windows(2)
                .filter(|pair| differ(&pair[0], &pair[1]))
                .filter_map(|pair| Some(pair[1].1.value()? - pair[0].1.value()?))
                .collect();
            let is_line = matches!(&sweep.paths[..], [path] if path.values.iter().all(|value| value.parse::<i64>().is_ok()));
            let (verb, from, to) = match low.0.at < high.0.at {
                true if is_line && steps.iter().all(|step| *step > 0.0) => ("rises", low, high),
                false if is_line && steps.iter().all(|step| *step < 0.0) => ("falls", high, low),
                _ => ("ranges", low, high),
            };
            let whose = if cases.len() > 1 {
                format!("with {}, it ", name(&low))
            } else {
                "it ".into()
            };
            format!("{whose}{verb} from {} to {}", at(&from), at(&to))
        }
        None if readings.len() == 1 => at(&readings[0]),
        None if cases.len() == readings.len() => {
            format!("with {}, {}", name(readings.first()?), at(&readings[0]))
        }
        None => {
            let is_exact = readings.iter().all(|(_, figure)| figure.exact.is_some());
            let paths = listed(
                &sweep
                    .paths
                    .iter()
                    .map(|path| &path.path)
                    .collect::<Vec<_>>(),
            );
            let level = if cases.len() == 1 {
                format!("{}, and ", with_unit(measure, readings.first()?.1))
            } else {
                String::new()
            };
            format!(
                "{level}no {}change with {paths}",
                if is_exact { "" } else { "clear " }
            )
        }
    };
    let (lowest, highest) = ends(&readings)?;
    let best = measure
        .better
        .filter(|_| cases.len() > 1 && differ(&lowest, &highest))
        .map(|better| {
            let best = if better == Better::Higher {
                highest
            } else {
                lowest
            };
            let level = match readings
                .iter()
                .filter(|other| !differ(other, &best))
                .count() as u64
                - 1
            {
                0 => String::new(),
                others if best.1.exact.is_some() => {
                    format!(", level with {}", counted(others, "other setting"))
                }
                others => format!(
                    ", within sampling error of {}",
                    counted(others, "other setting")
                ),
            };
            let figure = figures::figure(measure, best.1);
            format!(
                "; best of all is {} at {} ({figure}){level}",
                name(&best),
                point(sweep, best.0)
            )
        });
    let side = side
        .as_ref()
        .map(|side| format!(" for {side}"))
        .unwrap_or_default();
    Some((
        moving.is_some(),
        format!(
            "{}{side}: {movement}{}.",
            labelled(measure),
            best.unwrap_or_default()
        ),
    ))
}

pub fn page(page: &mut Page, findings: &Findings) {
    let sweep = &findings.sweeps[0];
    page.sentence(&findings.scenarios[0].title);
    page.blank();
    findings
        .answer
        .iter()
        .for_each(|sentence| page.hanging("- ", 2, sentence.split_whitespace()));
    let measures = measures_of(sweep);
    let figures = sweep.cells.iter().flat_map(|cell| {
        cell.measures
            .iter()
            .map(|(measure, figure)| (&**measure, *figure, cell.games))
    });
    let method = Method::of(figures);
    let grids = Grids {
        sweep,
        method: &method,
    };

    let crossed: Vec<Table> = measures
        .iter()
        .take(MOST_ROWS)
        .map(|measure| grids.last_path_across(measure))
        .collect();
    let is_crossed = crossed
        .first()
        .is_some_and(|grid| grid.rows.len() > 1 && grid.fits_as_grid(page.width));
    let (rows_left_out, measures_shown) = if is_crossed {
        // A caption, a heading and the space around them take five lines.
        let room = (MOST_ROWS / (crossed[0].rows.len() + 5)).clamp(1, crossed.len());
        for (measure, grid) in measures.iter().zip(&crossed).take(room) {
            page.blank();
            page.sentence(&format!(
                "{}, by {}:",
                labelled(measure),
                sweep.paths[sweep.paths.len() - 1].path
            ));
            page.grid(grid);
        }
        (grids.lines().len().saturating_sub(MOST_ROWS), room)
    } else {
        let fits = |&count: &usize| {
            grids
                .measures_across(&measures[..count])
                .fits_as_grid(page.width)
        };
        let room = (1..=measures.len())
            .take_while(fits)
            .last()
            .unwrap_or(measures.len().min(1));
        page.grid(&grids.measures_across(&measures[..room]));
        (sweep.cells.len().saturating_sub(MOST_ROWS), room)
    };
    let rows = (rows_left_out > 0).then(|| counted(rows_left_out as u64, "more row"));
    let others = measures[measures_shown..]
        .iter()
        .map(|measure| measure.name.clone());
    let left_out: Vec<String> = rows.into_iter().chain(others).collect();
    if !left_out.is_empty() {
        page.sentence(&format!(
            "sweep.csv also has {}.",
            super::first_few(left_out, 8)
        ));
    }
    page.sentence(&method.sentence());
}

struct Grids<'a> {
    sweep: &'a SweepResult,
    method: &'a Method,
}

impl Grids<'_> {
    /// The cells that differ only in the last path.
    fn lines(&self) -> Vec<&[SweepCell]> {
        let last = self.sweep.paths.len() - 1;
        self.sweep
            .cells
            .chunk_by(|a, b| same_case(a, b) && a.at[..last] == b.at[..last])
            .collect()
    }

    /// A table whose rows start with the variant and side, where those differ, and the first few paths.
    fn table<'a>(
        &self,
        paths: usize,
        across: Vec<String>,
        rows: impl Iterator<Item = (&'a SweepCell, Vec<String>)>,
    ) -> Table {
        let (cells, paths) = (&self.sweep.cells, &self.sweep.paths[..paths]);
        let by_variant = cells.iter().any(|cell| cell.variant != cells[0].variant);
        let by_side = cells.iter().any(|cell| cell.side != cells[0].side);
        let cases = by_variant
            .then_some("variant")
            .into_iter()
            .chain(by_side.then_some("side"));
        let labels: Vec<String> = cases
            .chain(paths.iter().map(|path| path.path.as_str()))
            .map(Into::into)
            .collect();
        let row = |(cell, figures): (&SweepCell, Vec<String>)| {
            let case = by_variant
                .then(|| cell.variant.clone())
                .into_iter()
                .chain(cell.side.clone().filter(|_| by_side));
            case.chain(
                paths
                    .iter()
                    .zip(&cell.at)
                    .map(|(path, &place)| path.values[place].clone()),
            )
            .chain(figures)
            .collect()
        };
        Table {
            labels: labels.len(),
            header: [labels, across].concat(),
            rows: rows.take(MOST_ROWS).map(row).collect(),
        }
    }

    fn figure(&self, cell: Option<&SweepCell>, measure: &Measure) -> String {
        cell.and_then(|cell| cell.find(&measure.name))
            .map_or("-".into(), |(measure, figure)| {
                self.method.cell(measure, figure)
            })
    }

    fn last_path_across(&self, measure: &Measure) -> Table {
        let last = self.sweep.paths.len() - 1;
        let values = &self.sweep.paths[last].values;
        let rows = self.lines().into_iter().map(|line| {
            let cell = |place| {
                line.binary_search_by_key(&place, |cell| cell.at[last])
                    .ok()
                    .map(|found| &line[found])
            };
            (
                &line[0],
                (0..values.len())
                    .map(|place| self.figure(cell(place), measure))
                    .collect(),
            )
        });
        self.table(last, values.clone(), rows)
    }

    fn measures_across(&self, measures: &[&Measure]) -> Table {
        let rows = self.sweep.cells.iter().map(|cell| {
            (
                cell,
                measures
                    .iter()
                    .map(|m| self.figure(Some(cell), m))
                    .collect(),
            )
        });
        self.table(
            self.sweep.paths.len(),
            measures
                .iter()
                .map(|measure| measure.name.clone())
                .collect(),
            rows,
        )
    }
}
