//! A sweep from the command line: every cell of a grid, for every chosen variant and side.

use super::Failure;
use super::engines::Engines;
use super::grid::Grid;
use super::options::{Options, refuse_too_many};
use super::records::{Findings, SweepResult};
use super::show::Catalogue;
use super::subject::{CaseId, Subject, gather};
use crate::progress::Progress;
use crate::scenario::{Mistake, Vary};

pub fn sweep(
    subject: &Subject,
    vary: &[Vary],
    options: &Options,
    progress: &Progress,
) -> Result<Findings, Failure> {
    let ids = choose(subject, vary, options)?;
    let catalogue = Catalogue::of_cases(subject, &ids)?;
    let shown = if options.show.is_empty() {
        catalogue.usual()
    } else {
        catalogue.select(&options.show)?
    };
    shown.require_means()?;
    let grid = Grid::plan(subject, None, vary, &ids, shown, false)?;
    grid.require_cells()?;
    let engines = Engines {
        options,
        progress,
        programs: grid.cell_count(),
    };
    grid.expect(engines);
    let (result, caveats) = grid.work(engines, None)?;
    let shown = if options.show.is_empty() {
        Vec::new()
    } else {
        grid.shown.names()
    };
    Ok(findings(subject, options, result, shown, caveats))
}

/// The cases to vary, once the grid's size and paths have been checked.
pub(super) fn choose(
    subject: &Subject,
    vary: &[Vary],
    options: &Options,
) -> Result<Vec<CaseId>, Failure> {
    if vary.is_empty() {
        return Err(Mistake::new("there is nothing to vary")
            .advise("name a path and its values, as in `base=1..6`")
            .into());
    }
    let ids = subject.choose(options)?;
    refuse_too_many(Grid::size(vary, &ids))?;
    gather(
        vary.iter()
            .map(|vary| subject.check_path(&vary.change(0), &ids)),
    )?;
    for (
        place,
        Vary {
            path,
            span: written,
            ..
        },
    ) in vary.iter().enumerate()
    {
        let this = vary[place].change(0);
        if vary[..place]
            .iter()
            .any(|earlier| earlier.change(0).has_path_of(&this))
        {
            let advice = "give all its values in one --vary, with commas between them";
            return Err(Mistake::at(written, format!("`{path}` is varied twice"))
                .advise(advice)
                .into());
        }
        if subject
            .changes
            .iter()
            .any(|change| change.has_path_of(&this))
        {
            let mistake = Mistake::at(written, format!("`{path}` is both set and varied"));
            return Err(mistake
                .advise("leave out either its --set or its --vary")
                .into());
        }
    }
    Ok(ids)
}

pub(super) fn findings(
    subject: &Subject,
    options: &Options,
    result: SweepResult,
    shown: Vec<String>,
    caveats: Vec<String>,
) -> Findings {
    Findings {
        scenarios: vec![subject.as_run()],
        seed: options.seed,
        cases: Vec::new(),
        differences: Vec::new(),
        sweeps: vec![result],
        shown,
        answer: Vec::new(),
        caveats,
    }
}
