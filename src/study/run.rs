//! The main job: every chosen variant and side, and the file's saved sweeps.

use super::differences::differences;
use super::engines::{Effort, Engines};
use super::options::Options;
use super::records::{CaseResult, Findings, ZoneInfo};
use super::saved::Saved;
use super::show::Catalogue;
use super::subject::{CaseId, Subject, find};
use super::unsolved::Unsolved;
use super::{Failure, parallel};
use crate::progress::Progress;
use crate::rules::Program;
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
    let programs = subject.lower_all(&ids)?;
    let catalogue = Catalogue::of(&programs);
    let shown = (!options.show.is_empty())
        .then(|| catalogue.select(&options.show))
        .transpose()?;
    let saved = Saved::plan(subject, &ids, &catalogue, shown.as_ref(), options.sweeps)?;

    let yardstick = against.unwrap_or(ids[0].variant);
    let job = |(&id, program): (&CaseId, Program)| Job {
        is_yardstick: id.variant == yardstick,
        ..Job::new(subject, id, program)
    };
    let jobs: Vec<Job> = ids.iter().zip(programs).map(job).collect();
    let engines = Engines {
        options,
        progress,
        programs: jobs.len() + saved.cell_count(),
    };
    expect_cases(&jobs, engines);
    saved.grids.iter().for_each(|grid| grid.expect(engines));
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
    findings.scenarios = vec![subject.as_run()];
    findings.scenarios[0].charts = saved.charts;
    findings.caveats.extend(saved.caveats);
    Ok(findings)
}

/// One case that is to be worked out in full.
pub(super) struct Job<'a> {
    pub subject: &'a Subject,
    pub id: CaseId,
    pub program: Program,
    pub stream: u64,
    pub is_yardstick: bool,
}

impl<'a> Job<'a> {
    pub fn new(subject: &'a Subject, id: CaseId, program: Program) -> Self {
        Self {
            subject,
            id,
            program,
            stream: subject.stream(id, &[]),
            is_yardstick: false,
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
                let mut orders = self
                    .program
                    .measures
                    .iter()
                    .filter(|m| m.family == "orders" && m.zone.is_some());
                Cow::Owned(
                    self.program
                        .only(|m| shown.has(&m.name), orders.all(|m| shown.has(&m.name))),
                )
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
            scenario: subject.name.clone(),
            variant: subject.variant_of(id).into(),
            about: subject.file.variants()[id.variant].about.clone(),
            side: subject.side_of(id).map(Into::into),
            is_yardstick: self.is_yardstick,
            turns: program.code.turns,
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
        Ok((
            result,
            Unsolved::of(&program, &worked, subject.variant_of(id)),
        ))
    }
}

pub(super) fn expect_cases(jobs: &[Job], engines: Engines) {
    jobs.iter()
        .for_each(|job| engines.expect(job.program.code.turns, Effort::CASE, 1));
}

/// Findings that hold the cases and their differences, and no scenario yet.
pub(super) fn work_cases(
    jobs: &[Job],
    shown: Option<&Catalogue>,
    engines: Engines,
) -> Result<Findings, Failure> {
    let (cases, gaps): (Vec<_>, Vec<_>) = parallel::each(jobs, |job| job.work(shown, engines))?
        .into_iter()
        .unzip();
    let mut by_scenario: Vec<(&str, Unsolved)> = Vec::new();
    for (job, unsolved) in jobs.iter().zip(gaps) {
        match by_scenario
            .last_mut()
            .filter(|(name, _)| *name == job.subject.name)
        {
            Some((_, so_far)) => so_far.add(unsolved),
            None => by_scenario.push((&job.subject.name, unsolved)),
        }
    }
    let within = |name| {
        if by_scenario.len() > 1 {
            format!(" in {name}")
        } else {
            String::new()
        }
    };
    Ok(Findings {
        scenarios: Vec::new(),
        seed: engines.options.seed,
        differences: differences(&cases),
        cases,
        sweeps: Vec::new(),
        shown: shown.map(Catalogue::names).unwrap_or_default(),
        answer: Vec::new(),
        caveats: by_scenario
            .iter()
            .filter_map(|(name, unsolved)| unsolved.caveat(&within(name)))
            .collect(),
    })
}
