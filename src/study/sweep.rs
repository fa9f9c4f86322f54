//! A sweep from the command line: every cell of a grid, for every chosen variant and side.

use super::Failure;
use super::engines::Engines;
use super::grid::{Grid, Wanted};
use super::options::{Options, refuse_too_many};
use super::show::Catalogue;
use super::subject::{CaseId, Subject, gather};
use crate::progress::Progress;
use crate::records::Findings;
use crate::scenario::{Change, Mistake, Vary};

pub fn sweep(
    subject: &Subject,
    vary: &[Vary],
    options: &Options,
    progress: &Progress,
) -> Result<Findings, Failure> {
    if vary.is_empty() {
        let mistake = Mistake::new("there is nothing to vary");
        return Err(mistake
            .advise("name a path and its values, as in `base=1..6`")
            .into());
    }
    let ids = choose(subject, vary, options)?;
    let catalogue = Catalogue::of_cases(subject, &ids, progress)?;
    let asked = catalogue.select(&options.show)?;
    let shown = if options.show.is_empty() {
        catalogue.usual()
    } else {
        asked.clone()
    };
    let grid = Grid::plan(subject, &ids, Wanted::new(vary, shown), progress)?;
    grid.require_cells()?;
    let engines = Engines {
        options,
        progress,
        programs: grid.cell_count(),
    };
    grid.expect(engines);
    let (result, caveats) = grid.work(engines, None)?;
    Ok(Findings {
        scenarios: vec![subject.as_run(catalogue.gives_orders || grid.gives_orders)],
        seed: options.seed,
        sweeps: vec![result],
        shown: asked.names(),
        caveats,
        ..Findings::default()
    })
}

/// The cases to vary, once the grid's size and paths have been checked.
pub(super) fn choose(
    subject: &Subject,
    vary: &[Vary],
    options: &Options,
) -> Result<Vec<CaseId>, Failure> {
    let ids = subject.choose(options)?;
    refuse_too_many(Grid::size(vary, &ids))?;
    gather(
        vary.iter()
            .map(|vary| subject.check_path(&vary.change(0), &ids)),
    )?;
    for (place, Vary { path, span, .. }) in vary.iter().enumerate() {
        let this = vary[place].change(0);
        let is_same = |change: &Change| change.has_path_of(&this);
        let (problem, advice) = if vary[..place]
            .iter()
            .any(|earlier| is_same(&earlier.change(0)))
        {
            (
                "is varied twice",
                "give all its values at once, with commas between them",
            )
        } else if subject.changes.iter().any(is_same) {
            (
                "is both set and varied",
                "leave out either its --set or its --vary",
            )
        } else {
            continue;
        };
        return Err(Mistake::at(span, format!("`{path}` {problem}"))
            .advise(advice)
            .into());
    }
    Ok(ids)
}
