//! The main job: every chosen variant and side, and the file's saved sweeps.

use super::engines::{Effort, Engines, Worked};
use super::options::Options;
use super::saved::Saved;
use super::show::Catalogue;
use super::subject::{CaseId, Subject, find, gives_orders, mistakes_of};
use super::warnings::{Warnings, early_endings};
use super::{Failure, parallel};
use crate::conclusions::Commonest;
use crate::progress::Progress;
use crate::records::{CaseResult, Caveat, Findings, ScenarioAsRun, Unsolved, Within, ZoneInfo};
use crate::rules::{Program, Role};
use std::borrow::Cow;

pub fn run(subject: &Subject, options: &Options, progress: &Progress) -> Result<Findings, Failure> {
    let against = options
        .against
        .as_ref()
        .map(|name| find("variant", name, &subject.variant_names()))
        .transpose()?;
    let mut chosen = options.clone();
    if !chosen.variants.is_empty() {
        chosen.variants.extend(options.against.clone());
    }
    let ids = subject.choose(&chosen)?;
    let programs = subject.lower_all(&ids, progress)?;
    let catalogue = Catalogue::of(&programs);
    let shown = (!options.show.is_empty())
        .then(|| catalogue.select(&options.show))
        .transpose()?;
    let saved = Saved::plan(
        subject,
        &ids,
        &catalogue,
        shown.as_ref(),
        options.sweeps,
        progress,
    )?;

    let reference = against.unwrap_or(ids[0].variant);
    let job = |(&id, program): (&CaseId, Program)| Job {
        is_reference: id.variant == reference,
        ..Job::new(subject, id, program)
    };
    let jobs: Vec<Job> = ids.iter().zip(programs).map(job).collect();
    let engines = Engines {
        options,
        progress,
        programs: jobs.len() + saved.cell_count(),
    };
    expect_cases(&jobs, engines);
    for grid in &saved.grids {
        grid.expect(engines);
    }
    let work_sweeps = || {
        saved
            .grids
            .iter()
            .map(|grid| grid.work(engines, None))
            .collect::<Result<Vec<_>, _>>()
    };
    let (cases, sweeps) = rayon::join(|| work_cases(&jobs, shown.as_ref(), engines), work_sweeps);

    let mut findings = cases?;
    for (sweep, caveats) in sweeps? {
        findings
            .sweeps
            .extend(Some(sweep).filter(|sweep| !sweep.cells.is_empty()));
        findings.caveats.extend(caveats);
    }
    findings.scenarios = vec![ScenarioAsRun {
        charts: saved.charts,
        ..subject.as_run(catalogue.gives_orders)
    }];
    findings.caveats.extend(saved.caveats);
    Ok(findings)
}

/// One case that is to be worked out in full.
pub(super) struct Job<'a> {
    pub subject: &'a Subject,
    /// The subject's index among the scenarios.
    pub scenario: usize,
    pub id: CaseId,
    pub program: Program,
    pub stream: u64,
    pub is_reference: bool,
}

impl<'a> Job<'a> {
    pub fn new(subject: &'a Subject, id: CaseId, program: Program) -> Self {
        Self {
            subject,
            scenario: 0,
            id,
            program,
            stream: subject.stream(id, &[]),
            is_reference: false,
        }
    }

    /// Whether the two are sides of one game.
    fn meets(&self, other: &Self) -> bool {
        self.subject.file.is_battle()
            && (self.scenario, self.id.variant) == (other.scenario, other.id.variant)
    }

    fn shows_spread(&self, shown: &Catalogue) -> bool {
        let mut orders = self
            .program
            .measures
            .iter()
            .filter(|m| m.role == Role::Orders && m.zone.is_some());
        orders.all(|measure| shown.has(&measure.name))
    }

    fn record(
        &self,
        shown: Option<&Catalogue>,
        program: &Program,
        worked: &Worked,
    ) -> Result<Recorded, Failure> {
        let Self { subject, id, .. } = *self;
        let zones = subject.case(id, &[])?.zones;
        let mut measures = worked.measures(program);
        measures.retain(|result| {
            result.measure.role != Role::Idle
                && shown.is_none_or(|shown| shown.has(&result.measure.name))
        });
        let case = CaseResult {
            name: subject.case_name(self.scenario, id, program.length),
            is_reference: self.is_reference,
            games: worked.games(),
            zones: zones
                .iter()
                .map(|zone| ZoneInfo {
                    name: zone.name.to_string(),
                    units: zone.units.count(),
                })
                .collect(),
            measures,
            spread: worked.spread(),
            play: None,
        };
        let warnings = Warnings::of(&case.name, subject.file.is_battle(), program, worked);
        Ok((case, (worked.unsolved(program, id.variant), warnings)))
    }
}

type Recorded = (CaseResult, (Unsolved, Warnings));

/// The jobs are one case, or the reported sides of one battle.
fn work_game(
    jobs: &[Job],
    shown: Option<&Catalogue>,
    engines: Engines,
) -> Result<Vec<Recorded>, Failure> {
    let Job {
        subject,
        id,
        stream,
        ..
    } = jobs[0];
    let case = subject.describe(id, &[]);
    let whole = if subject.file.is_battle() {
        Cow::Owned(
            subject
                .rulebook
                .lower_together(&subject.case(id, &[])?)
                .map_err(mistakes_of)?,
        )
    } else {
        Cow::Borrowed(&jobs[0].program)
    };
    let program = match shown {
        None => whole,
        Some(shown) => {
            Cow::Owned(shown.narrow(&whole, jobs.iter().all(|job| job.shows_spread(shown))))
        }
    };
    if !subject.file.is_battle() {
        let worked = engines.work(&program, Effort::CASE, stream, &case)?;
        return Ok(vec![jobs[0].record(shown, &program, &worked)?]);
    }
    let places = jobs.iter().map(|job| job.id.side.unwrap_or(0));
    let sides: Vec<_> = places
        .map(|place| (place, program.of_side(place)))
        .collect();
    let worked = engines.work_battle(&program, &sides, Effort::CASE, stream, &case)?;
    let each = jobs.iter().zip(&sides).zip(&worked);
    each.map(|((job, (_, program)), worked)| job.record(shown, program, worked))
        .collect()
}

pub(super) fn expect_cases(jobs: &[Job], engines: Engines) {
    for game in jobs.chunk_by(Job::meets) {
        for (place, job) in game.iter().enumerate() {
            engines.expect(job.program.length, Effort::CASE, usize::from(place == 0));
        }
    }
}

/// Findings that hold the cases, and no scenario yet.
pub(super) fn work_cases(
    jobs: &[Job],
    shown: Option<&Catalogue>,
    engines: Engines,
) -> Result<Findings, Failure> {
    let games: Vec<&[Job]> = jobs.chunk_by(Job::meets).collect();
    let recorded = parallel::each(&games, |game| work_game(game, shown, engines))?;
    let (cases, (gaps, warnings)): (Vec<_>, (Vec<_>, Vec<_>)) =
        recorded.into_iter().flatten().unzip();
    let programs = || jobs.iter().map(|job| &job.program);
    let warnings = Warnings::caveats(warnings, programs().any(gives_orders))
        .into_iter()
        .chain(early_endings(
            programs().filter_map(|program| program.early_ending.as_ref()),
        ));
    let mut by_scenario = vec![Unsolved::default(); jobs.last().map_or(0, |job| job.scenario + 1)];
    for (job, unsolved) in jobs.iter().zip(gaps) {
        by_scenario[job.scenario].add(unsolved);
    }
    let caveats = (by_scenario.into_iter().enumerate())
        .filter(|(_, unsolved)| !unsolved.is_empty())
        .map(|(scenario, unsolved)| Caveat::Unsolved(Within::Scenario(scenario), unsolved));
    let is_noise = |case: &&CaseResult| {
        case.zones.len() > 1 && !case.spread.is_empty() && Commonest::of(case).is_none()
    };
    let noise = cases
        .iter()
        .find(is_noise)
        .map(|case| Caveat::NoSpreadStandsOut(case.name.clone()));
    Ok(Findings {
        seed: engines.options.seed,
        cases,
        shown: shown.map(Catalogue::names).unwrap_or_default(),
        caveats: warnings.chain(caveats).chain(noise).collect(),
        ..Findings::default()
    })
}
