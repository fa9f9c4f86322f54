//! A sweep from the command line: every cell of a grid, for every chosen variant and side.

use super::Failure;
use super::engines::Engines;
use super::grid::{Grid, Wanted};
use super::options::{Options, refuse_too_many};
use super::show::Catalogue;
use super::subject::{CaseId, Subject, gather};
use crate::progress::Progress;
use crate::records::Findings;
use crate::scenario::{Mistake, Vary};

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
