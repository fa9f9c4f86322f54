//! Checks a file's `[sweeps]` and `[charts]`, and keeps those that a run can make.

use super::Failure;
use super::grid::{Grid, Wanted};
use super::options::refuse_too_many;
use super::show::{Catalogue, has_mean};
use super::subject::{CaseId, Subject, find, gather};
use crate::progress::Progress;
use crate::records::{Caveat, same_name};
use crate::scenario::{ChartRequest, Mistake, Mistakes, Name, SweepRequest};
use std::cell::LazyCell;

pub struct Saved<'a> {
    pub grids: Vec<Grid<'a>>,
    pub charts: Vec<ChartRequest>,
    pub caveats: Vec<Caveat>,
}

impl<'a> Saved<'a> {
    /// Names are checked against the whole file. What the run's flags leave out is then dropped.
    pub fn plan(
        subject: &'a Subject,
        ids: &[CaseId],
        catalogue: &Catalogue,
        shown: Option<&Catalogue>,
        with_sweeps: bool,
        progress: &Progress,
    ) -> Result<Self, Failure> {
        let whole_file = LazyCell::new(|| {
            Catalogue::of_cases(subject, &subject.every_case(), progress).unwrap_or_default()
        });
        let measure = |name: &Name| {
            let found = catalogue
                .find(&name.shown)
                .or_else(|_| whole_file.find(&name.shown));
            found.map(drop).map_err(|mistake| {
                vec![Mistake {
                    span: Some(name.span.clone()),
                    ..mistake
                }]
            })
        };
        let file = &subject.file;
        let sweep_checks = file
            .sweeps()
            .iter()
            .map(|sweep| check_sweep(subject, sweep, &measure));
        let chart_checks = file
            .charts()
            .iter()
            .map(|chart| check_chart(subject, chart, &measure));
        let checked = gather(sweep_checks.chain(chart_checks));
        // After a cancel the catalogue of the whole file is empty, and every name looks wrong.
        progress.check()?;
        checked?;

        let available = shown.unwrap_or(catalogue);
        let mut wanted = Vec::new();
        for sweep in file.sweeps().iter().filter(|_| with_sweeps) {
            let ids: Vec<CaseId> = ids
                .iter()
                .copied()
                .filter(|&id| names(&sweep.variants, subject.variant_of(id)))
                .collect();
            let measures = match (&sweep.show[..], shown) {
                ([], None) => catalogue.usual(),
                ([], Some(shown)) => shown.measures.iter().filter(|m| has_mean(m)).collect(),
                (show, _) => show
                    .iter()
                    .flat_map(|name| available.matching(&name.shown))
                    .collect(),
            };
            if !ids.is_empty() && !measures.measures.is_empty() {
                wanted.push((sweep, ids, measures));
            }
        }
        let cells = wanted
            .iter()
            .map(|(sweep, ids, _)| Grid::size(&sweep.vary, ids));
        refuse_too_many(cells.fold(ids.len() as u128, u128::saturating_add))?;
        let mut planned = Vec::new();
        for (sweep, ids, measures) in wanted {
            let wanted = Wanted {
                saved: Some(sweep),
                ..Wanted::new(&sweep.vary, measures)
            };
            planned.push(match Grid::plan(subject, &ids, wanted, progress) {
                Ok(grid) => Ok(grid),
                Err(Failure::Mistakes(mistakes)) => Err(mistakes),
                Err(other) => return Err(other),
            });
        }
        let grids = gather(planned)?;

        let (mut charts, mut caveats) = (Vec::new(), Vec::new());
        for chart in file.charts() {
            match fit_chart(chart, subject, ids, available, &grids) {
                Some(chart) => charts.push(chart),
                None => caveats.push(Caveat::ChartLeftOut(chart.name.to_string())),
            }
        }
        Ok(Self {
            grids,
            charts,
            caveats,
        })
    }

    pub fn cell_count(&self) -> usize {
        self.grids.iter().map(Grid::cell_count).sum()
    }
}

type MeasureCheck<'a> = &'a dyn Fn(&Name) -> Result<(), Mistakes>;

fn check_sweep(
    subject: &Subject,
    sweep: &SweepRequest,
    measure: MeasureCheck,
) -> Result<(), Mistakes> {
    let mut ids = subject.every_case();
    ids.retain(|&id| names(&sweep.variants, subject.variant_of(id)));
    let known = subject.variant_names();
    let variants = sweep
        .variants
        .iter()
        .map(|name| check_name("variant", name, &known));
    let paths = sweep
        .vary
        .iter()
        .filter(|_| !ids.is_empty())
        .map(|vary| subject.check_path(&vary.change(0), &ids));
    gather(variants.chain(paths).chain(sweep.show.iter().map(measure))).map(drop)
}

fn check_chart(
    subject: &Subject,
    chart: &ChartRequest,
    measure: MeasureCheck,
) -> Result<(), Mistakes> {
    let (variants, sides) = (subject.variant_names(), subject.side_names());
    let sweeps: Vec<&str> = subject
        .file
        .sweeps()
        .iter()
        .map(|sweep| &*sweep.name.shown)
        .collect();
    let variants = chart
        .variants
        .iter()
        .map(|name| check_name("variant", name, &variants));
    let sides = chart
        .sides
        .iter()
        .map(|name| check_name("side", name, &sides));
    let sweep = chart
        .sweep
        .iter()
        .map(|name| check_name("sweep", name, &sweeps));
    gather(
        variants
            .chain(sides)
            .chain(sweep)
            .chain(chart.show.iter().map(measure)),
    )
    .map(drop)
}

fn check_name(kind: &str, name: &Name, known: &[&str]) -> Result<(), Mistakes> {
    let placed = |mistake| Mistake {
        span: Some(name.span.clone()),
        ..mistake
    };
    find(kind, &name.shown, known)
        .map(drop)
        .map_err(|mistakes| mistakes.into_iter().map(placed).collect())
}

/// Whether a list, in which nothing stands for everything, has this name.
fn names(list: &[Name], name: &str) -> bool {
    list.is_empty() || list.iter().any(|listed| same_name(&listed.shown, name))
}

/// The chart with its names as the findings spell them, unless the run has nothing to draw it from.
fn fit_chart(
    chart: &ChartRequest,
    subject: &Subject,
    ids: &[CaseId],
    available: &Catalogue,
    grids: &[Grid],
) -> Option<ChartRequest> {
    let keep = |list: &[Name], in_run: Vec<&str>| {
        let respelt = |name: &Name| {
            let real = in_run.iter().find(|real| same_name(real, &name.shown))?;
            Some(Name::new(real, name.span.clone()))
        };
        Some(list.iter().filter_map(respelt).collect::<Vec<_>>())
            .filter(|kept| list.is_empty() || !kept.is_empty())
    };
    let mut show = Vec::new();
    for pattern in &chart.show {
        let found = Some(available.matching(&pattern.shown)).filter(|found| !found.is_empty())?;
        show.extend(
            found
                .iter()
                .map(|measure| Name::new(&measure.name, pattern.span.clone())),
        );
    }
    Some(ChartRequest {
        show,
        variants: keep(
            &chart.variants,
            ids.iter().map(|&id| subject.variant_of(id)).collect(),
        )?,
        sides: keep(
            &chart.sides,
            ids.iter().filter_map(|&id| subject.side_of(id)).collect(),
        )?,
        sweep: keep(
            chart.sweep.as_slice(),
            grids.iter().filter_map(Grid::name).collect(),
        )?
        .pop(),
        ..chart.clone()
    })
}
