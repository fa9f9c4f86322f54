//! Works out the cells of a grid that has been planned.

use super::{Grid, Skip, Wanted};
use crate::progress::Progress;
use crate::records::{
    Caveat, Figure, MeasureResult, SweepCell, SweepResult, Unsolved, VariedPath, Within, same_name,
};
use crate::rules::{Measure, Program};
use crate::scenario::Vary;
use crate::study::cell::{Cell, Recorded, fill_in_words};
use crate::study::engines::{Effort, Engines, Worked};
use crate::study::show::has_mean;
use crate::study::subject::{CaseId, branch};
use crate::study::warnings::Warnings;
use crate::study::{Failure, parallel};
use std::sync::Arc;

/// Works out one more figure for a cell from its side, its distributions and its games.
pub type Extra<'a> =
    &'a (dyn Fn(&Option<String>, &[MeasureResult], Option<u64>) -> (Arc<Measure>, Figure) + Sync);

impl Grid<'_> {
    fn effort(&self, usual: Effort) -> Effort {
        let Wanted {
            shown,
            distributions,
            ..
        } = &self.wanted;
        Effort {
            detail: *distributions || !shown.measures.iter().all(has_mean),
            ..usual
        }
    }

    pub fn expect(&self, engines: Engines) {
        for group in &self.groups {
            engines.expect(
                self.cells[group[0]].turns,
                self.effort(Effort::CELL),
                group.len(),
            );
        }
    }

    /// The results, and the caveats that go with them.
    pub fn work(
        &self,
        engines: Engines,
        extra: Option<Extra>,
    ) -> Result<(SweepResult, Vec<Caveat>), Failure> {
        let groups = parallel::each(&self.groups, |group| self.work_group(group, engines, extra))?;
        let mut unsolved = Unsolved::default();
        let mut cells = Vec::new();
        let mut warnings = Vec::new();
        for (index, cell, gaps, found) in groups.into_iter().flatten() {
            unsolved.add(gaps);
            warnings.push(found);
            cells.push((index, cell));
        }
        cells.sort_unstable_by_key(|(index, _)| *index);
        let path = |vary: &Vary| VariedPath {
            path: vary.path.clone(),
            label: self.subject.file.parameter_label(&vary.path),
            values: (0..vary.len())
                .map(|step| vary.change(step).value().into())
                .collect(),
        };
        let name = self.name().map(String::from);
        let skipped = self.skipped.iter().map(|(why, cells)| {
            let (sweep, cells) = (name.clone(), cells.clone());
            match why.clone() {
                Skip::Check(check) => Caveat::Skipped {
                    sweep,
                    check,
                    cells,
                },
                Skip::TooBig => Caveat::PlayTooBig { sweep, cells },
                Skip::NoBestPlay(reason) => Caveat::NoBestPlay {
                    sweep,
                    reason,
                    cells,
                },
            }
        });
        let mut caveats: Vec<Caveat> = skipped.collect();
        if !unsolved.is_empty() {
            caveats.push(Caveat::Unsolved(Within::Sweep(name.clone()), unsolved));
        }
        caveats.extend(Warnings::caveats(warnings, self.gives_orders, self.name()));
        let paths: Vec<VariedPath> = self.wanted.vary.iter().map(path).collect();
        let each = paths.iter().enumerate();
        caveats.extend(each.filter_map(|(index, path)| self.overridden(index, path)));
        let result = SweepResult {
            name,
            about: self.wanted.saved.and_then(|saved| saved.about.clone()),
            paths,
            cells: fill_in_words(cells.into_iter().map(|(_, cell)| cell).collect()),
        };
        Ok((result, caveats))
    }

    /// Solves the group's code once, and simulates each of its cells on dice of its own.
    fn work_group(
        &self,
        group: &[usize],
        engines: Engines,
        extra: Option<Extra>,
    ) -> Result<Vec<(usize, Recorded, Unsolved, Warnings)>, Failure> {
        let first = &self.cells[group[0]];
        let placed = |failure| self.placed(failure, first.id, &first.at);
        let (program, effort) = (
            self.program(first, engines.progress)?,
            self.effort(Effort::CELL),
        );
        let solved = engines.solve(&program, effort).map_err(placed)?;
        parallel::each(group, |&index| {
            engines.progress.check()?;
            let cell = &self.cells[index];
            let changes = self.changes(&cell.at);
            let stream = self.subject.stream(cell.id, &changes);
            let case = self.subject.describe(cell.id, &changes);
            let worked = engines.complete(&program, effort, solved.clone(), stream, &case);
            let worked = worked.map_err(placed)?;
            let unsolved = worked.unsolved(&program, cell.id.variant);
            let name = self.name_of(cell.id, &cell.at, cell.turns);
            let warnings = Warnings::of(&name, self.subject.file.is_battle(), &program, &worked);
            Ok((
                index,
                self.record(cell, &program, &worked, extra, engines.progress)?,
                unsolved,
                warnings,
            ))
        })
    }

    /// One cell again, on dice that had no part in choosing it, with the effort of a whole case.
    pub fn work_afresh(
        &self,
        index: usize,
        engines: Engines,
        extra: Option<Extra>,
    ) -> Result<SweepCell, Failure> {
        let cell = &self.cells[index];
        let (changes, effort) = (self.changes(&cell.at), self.effort(Effort::CASE));
        engines.expect(cell.turns, effort, 1);
        let program = self.program(cell, engines.progress)?;
        let stream = branch(self.subject.stream(cell.id, &changes), "afresh");
        let case = self.subject.describe(cell.id, &changes);
        let worked = engines.work(&program, effort, stream, &case)?;
        let recorded = self.record(cell, &program, &worked, extra, engines.progress)?;
        Ok(fill_in_words(vec![recorded]).remove(0))
    }

    fn record(
        &self,
        cell: &Cell,
        program: &Program,
        worked: &Worked,
        extra: Option<Extra>,
        progress: &Progress,
    ) -> Result<Recorded, Failure> {
        // The program may be that of another cell, whose code is equal but whose words are not.
        let own = cell
            .layout
            .has_words()
            .then(|| self.program(cell, progress))
            .transpose()?;
        let program = own.as_deref().unwrap_or(program);
        let side = self.subject.side_of(cell.id).map(String::from);
        let mut recorded = cell.record(side, program, worked);
        if let Some(extra) = extra {
            let results = cell.layout.results(program, worked);
            let (measure, figure) = extra(&recorded.cell.side, &results, worked.games());
            recorded.cell.games = recorded.cell.games.or(figure.games);
            recorded.cell.measures.push((measure, figure));
        }
        Ok(recorded)
    }

    /// `None` if the variants and sides all agree on the path with this index.
    fn overridden(&self, index: usize, path: &VariedPath) -> Option<Caveat> {
        let mut ids: Vec<CaseId> = self.cells.iter().map(|cell| cell.id).collect();
        ids.dedup();
        let differ = |pair: [CaseId; 2]| {
            let [a, b] = pair.map(|id| self.usual_values(id).swap_remove(index));
            a.zip(b).is_some_and(|(a, b)| !same_name(&a, &b))
        };
        let plain = |id: CaseId| CaseId { variant: 0, ..id };
        let sides = ids.iter().any(|&id| differ([plain(id), plain(ids[0])]));
        ids.retain(|&id| differ([id, plain(id)]));
        let mut variants: Vec<usize> = ids.iter().map(|id| id.variant).collect();
        variants.dedup();
        (sides || !variants.is_empty()).then(|| Caveat::Overridden {
            sweep: self.name().map(String::from),
            path: path.clone(),
            variants,
            sides,
        })
    }
}
