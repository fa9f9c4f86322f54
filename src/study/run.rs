//! The main job: every chosen variant and side, and the file's saved sweeps.

use super::Failure;
use super::cases::{Job, expect_cases, work_cases};
use super::engines::Engines;
use super::options::Options;
use super::saved::Saved;
use super::subject::{Subject, find};
use crate::progress::Progress;
use crate::records::{Findings, ScenarioAsRun};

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
    let (mut jobs, catalogue) = Job::all(subject, &ids, progress)?;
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
    for job in &mut jobs {
        job.is_reference = job.id.variant == reference;
    }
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
