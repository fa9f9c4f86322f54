//! The main job: every chosen variant and side, and the file's saved sweeps.

use super::engines::{Effort, Engines};
use super::options::Options;
use super::saved::Saved;
use super::show::Catalogue;
use super::subject::{CaseId, Subject, find};
use super::{Failure, parallel};
use crate::conclusions::Commonest;
use crate::progress::Progress;
use crate::records::{CaseResult, Caveat, Findings, ScenarioAsRun, Unsolved, Within, ZoneInfo};
use crate::rules::{Measure, Program, Role};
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

    fn work(
        &self,
        shown: Option<&Catalogue>,
        engines: Engines,
    ) -> Result<(CaseResult, Unsolved), Failure> {
        let Self { subject, id, .. } = *self;
        let program = match shown {
            None => Cow::Borrowed(&self.program),
            Some(shown) => {
                let is_shown = |measure: &Measure| shown.has(&measure.name);
                let measures = self.program.measures.iter();
                let mut orders = measures.filter(|m| m.role == Role::Orders && m.zone.is_some());
                Cow::Owned(self.program.only(is_shown, orders.all(is_shown)))
            }
        };
        let worked = engines.work(
            &program,
            Effort::CASE,
            self.stream,
            &subject.describe(id, &[]),
        )?;
        let zones = subject.case(id, &[])?.zones;
        let result = CaseResult {
            name: subject.case_name(self.scenario, id, program.code.turns),
            is_reference: self.is_reference,
            games: worked.games(),
            zones: zones
                .iter()
                .map(|zone| ZoneInfo {
                    name: zone.name.to_string(),
                    units: zone.units.count(),
                })
                .collect(),
            measures: worked.measures(&program),
            spread: worked.spread(),
        };
        Ok((result, worked.unsolved(&program, id.variant)))
    }
}

pub(super) fn expect_cases(jobs: &[Job], engines: Engines) {
    for job in jobs {
        engines.expect(job.program.code.turns, Effort::CASE, 1);
    }
}

/// Findings that hold the cases, and no scenario yet.
pub(super) fn work_cases(
    jobs: &[Job],
    shown: Option<&Catalogue>,
    engines: Engines,
) -> Result<Findings, Failure> {
    let (cases, gaps): (Vec<_>, Vec<_>) = parallel::each(jobs, |job| job.work(shown, engines))?
        .into_iter()
        .unzip();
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
        caveats: caveats.chain(noise).collect(),
        ..Findings::default()
    })
}
