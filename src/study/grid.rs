//! Paths with values to vary in, the shown measures of every cell out.
//!
//! Planning lowers each cell once, to find mistakes before the long work and to find the cells whose
//! code is equal. It keeps no program, so memory does not grow with the size of the rule.

use super::engines::{Effort, Engines, Worked};
use super::likeness::Likeness;
use super::options::refuse_too_many;
use super::records::{SweepCell, SweepResult, VariedPath};
use super::show::Catalogue;
use super::subject::{CaseId, Subject, branch, mistakes_of, same_name};
use super::unsolved::Unsolved;
use super::{Failure, parallel};
use crate::rules::{Measure, Program, Refusal};
use crate::scenario::{Change, Mistake, Mistakes, SweepRequest, Vary};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// How many cells are lowered between one tidying of their measures and the next.
const CELLS_AT_A_TIME: usize = 512;
/// How many skipped cells a caveat lists.
const MOST_LISTED: usize = 8;

pub struct Grid<'a> {
    subject: &'a Subject,
    saved: Option<&'a SweepRequest>,
    vary: &'a [Vary],
    pub shown: Catalogue,
    distributions: bool,
    pub cells: Vec<Cell>,
    /// Places in `cells`. The cells of one group have equal code.
    groups: Vec<Vec<usize>>,
    /// Each sentence of `[checks]` that some cells fail, and those cells.
    skipped: Vec<(String, Vec<String>)>,
}

pub struct Cell {
    pub id: CaseId,
    /// For each path, a place among its values.
    pub at: Vec<usize>,
    turns: u32,
    /// In the order in which they are shown, each with its place in the program.
    measures: Arc<[(usize, Arc<Measure>)]>,
}

impl<'a> Grid<'a> {
    pub fn size(vary: &[Vary], ids: &[CaseId]) -> u128 {
        vary.iter().fold(ids.len() as u128, |size, vary| {
            size.saturating_mul(vary.len() as u128)
        })
    }

    pub fn plan(
        subject: &'a Subject,
        saved: Option<&'a SweepRequest>,
        vary: &'a [Vary],
        ids: &[CaseId],
        shown: Catalogue,
        distributions: bool,
    ) -> Result<Self, Mistakes> {
        refuse_too_many(Self::size(vary, ids)).map_err(|mistake| vec![mistake])?;
        let (cells, groups, skipped) = Default::default();
        let mut grid = Self {
            subject,
            saved,
            vary,
            shown,
            distributions,
            cells,
            groups,
            skipped,
        };
        let points = every_point(vary);
        let spots: Vec<(CaseId, &Vec<usize>)> = ids
            .iter()
            .flat_map(|&id| points.iter().map(move |at| (id, at)))
            .collect();
        let mut group_of = HashMap::new();
        for spots in spots.chunks(CELLS_AT_A_TIME) {
            let lowered = parallel::each(spots, |&(id, at)| match grid.lower(id, at) {
                Ok(program) => Ok(Ok((
                    fingerprint(&program),
                    program.code.turns,
                    program.measures,
                ))),
                Err(Refusal::FailedCheck { sentence, .. }) => Ok(Err(sentence)),
                Err(Refusal::Mistakes(mistakes)) => Err(grid.in_cell(mistakes, id, at)),
            })?;
            for (&(id, at), lowered) in spots.iter().zip(lowered) {
                match lowered {
                    Err(sentence) => grid.skip(sentence, id, at),
                    Ok((fingerprint, turns, measures)) => {
                        let group = *group_of.entry(fingerprint).or_insert(grid.groups.len());
                        grid.groups
                            .resize(grid.groups.len().max(group + 1), Vec::new());
                        grid.groups[group].push(grid.cells.len());
                        grid.cells.push(Cell {
                            id,
                            at: at.clone(),
                            turns,
                            measures: grid.shared(measures),
                        });
                    }
                }
            }
        }
        Ok(grid)
    }

    pub fn name(&self) -> Option<&'a str> {
        self.saved.map(|saved| &*saved.name.shown)
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn changes(&self, at: &[usize]) -> Vec<Change> {
        self.vary
            .iter()
            .zip(at)
            .map(|(vary, &place)| vary.change(place))
            .collect()
    }

    /// Fails if `[checks]` left no cell to work out.
    pub fn require_cells(&self) -> Result<(), Mistake> {
        match self.skipped.first().filter(|_| self.cells.is_empty()) {
            Some((sentence, _)) => Err(Mistake::new(format!(
                "every cell fails a check, such as \"{sentence}\""
            ))
            .advise("vary values that the scenario's [checks] allow")),
            None => Ok(()),
        }
    }

    fn lower(&self, id: CaseId, at: &[usize]) -> Result<Program, Refusal> {
        let mut program = self
            .subject
            .lower(id, &self.changes(at))?
            .only(|m| self.shown.has(&m.name), false);
        program
            .code
            .readings
            .iter_mut()
            .for_each(|reading| reading.distribution &= self.distributions);
        Ok(program)
    }

    fn in_cell(&self, mistakes: Mistakes, id: CaseId, at: &[usize]) -> Mistakes {
        let cell = self.subject.describe(id, &self.changes(at));
        mistakes
            .into_iter()
            .map(|mistake| Mistake {
                only_in: Some(cell.clone()),
                ..mistake
            })
            .collect()
    }

    fn skip(&mut self, sentence: String, id: CaseId, at: &[usize]) {
        let cell = self.subject.describe(id, &self.changes(at));
        match self
            .skipped
            .iter_mut()
            .find(|(known, _)| *known == sentence)
        {
            Some((_, cells)) => cells.push(cell),
            None => self.skipped.push((sentence, vec![cell])),
        }
    }

    /// The measures in their shown order. Nearly every cell can share the list of the one before.
    fn shared(&self, measures: Vec<Measure>) -> Arc<[(usize, Arc<Measure>)]> {
        let same = |list: &[(usize, Arc<Measure>)]| {
            list.len() == measures.len()
                && list
                    .iter()
                    .all(|(place, measure)| **measure == measures[*place])
        };
        if let Some(before) = self.cells.last().filter(|cell| same(&cell.measures)) {
            return before.measures.clone();
        }
        let mut list: Vec<_> = measures.into_iter().map(Arc::new).enumerate().collect();
        list.sort_by_cached_key(|(_, measure)| {
            self.shown
                .measures
                .iter()
                .position(|m| same_name(&m.name, &measure.name))
        });
        list.into()
    }

    fn effort(&self) -> Effort {
        Effort {
            detail: self.distributions,
            ..Effort::CELL
        }
    }

    pub fn expect(&self, engines: Engines) {
        self.groups.iter().for_each(|group| {
            engines.expect(self.cells[group[0]].turns, self.effort(), group.len())
        });
    }

    /// The results, and the caveats that go with them.
    pub fn work(
        &self,
        engines: Engines,
        likeness: Option<&Likeness>,
    ) -> Result<(SweepResult, Vec<String>), Failure> {
        let groups = parallel::each(&self.groups, |group| {
            self.work_group(group, engines, likeness)
        })?;
        let mut unsolved = Unsolved::default();
        let mut cells = Vec::new();
        for (place, cell, gaps) in groups.into_iter().flatten() {
            unsolved.add(gaps);
            cells.push((place, cell));
        }
        cells.sort_unstable_by_key(|(place, _)| *place);
        let path = |vary: &Vary| {
            let values: Vec<String> = (0..vary.len())
                .map(|place| vary.change(place).value().into())
                .collect();
            let usual = self.cells.first().and_then(|cell| {
                self.value_in(
                    CaseId {
                        variant: 0,
                        ..cell.id
                    },
                    vary,
                )
            });
            let unchanged =
                usual.and_then(|usual| values.iter().position(|value| same_name(value, &usual)));
            VariedPath {
                path: vary.path.clone(),
                values,
                unchanged,
            }
        };
        let result = SweepResult {
            winner: None,
            name: self.name().map(Into::into),
            about: self.saved.and_then(|saved| saved.about.clone()),
            paths: self.vary.iter().map(path).collect(),
            cells: cells.into_iter().map(|(_, cell)| cell).collect(),
        };
        let sweep = self
            .name()
            .map(|name| format!(" of the sweep `{name}`"))
            .unwrap_or_default();
        let skipped = self.skipped.iter().map(|(sentence, cells)| {
            let more = if cells.len() > MOST_LISTED {
                format!("; and {} more", cells.len() - MOST_LISTED)
            } else {
                String::new()
            };
            let listed = cells[..cells.len().min(MOST_LISTED)].join("; ");
            format!("Skipped the cells{sweep} that fail the check \"{sentence}\": {listed}{more}.")
        });
        Ok((
            result,
            skipped
                .chain(unsolved.caveat(&format!(" in some cells{sweep}")))
                .collect(),
        ))
    }

    /// What a path holds in a case when it isn't varied.
    pub fn value_in(&self, id: CaseId, vary: &Vary) -> Option<String> {
        let set = self
            .subject
            .changes
            .iter()
            .rfind(|change| change.has_path_of(&vary.change(0)));
        set.map(|change| change.value().into())
            .or_else(|| self.subject.file.value_at(id.variant, id.side, &vary.path))
    }

    fn work_group(
        &self,
        group: &[usize],
        engines: Engines,
        likeness: Option<&Likeness>,
    ) -> Result<Vec<(usize, SweepCell, Unsolved)>, Failure> {
        let first = &self.cells[group[0]];
        let placed = |failure| match failure {
            Failure::Mistakes(mistakes) => {
                Failure::Mistakes(self.in_cell(mistakes, first.id, &first.at))
            }
            mismatch => mismatch,
        };
        let program = self.lower(first.id, &first.at).map_err(mistakes_of)?;
        let solved = engines.solve(&program, self.effort()).map_err(placed)?;
        parallel::each(group, |&place| {
            let cell = &self.cells[place];
            let changes = self.changes(&cell.at);
            let (stream, case) = (
                self.subject.stream(cell.id, &changes),
                self.subject.describe(cell.id, &changes),
            );
            let worked = engines
                .complete(&program, self.effort(), solved.clone(), stream, &case)
                .map_err(placed)?;
            let unsolved = Unsolved::of(&program, &worked, self.subject.variant_of(cell.id));
            Ok((
                place,
                self.record(cell, &program, &worked, likeness)?,
                unsolved,
            ))
        })
    }

    /// One cell again, on dice that had no part in choosing it, and with the effort of a whole case.
    pub fn work_afresh(
        &self,
        place: usize,
        engines: Engines,
        likeness: Option<&Likeness>,
    ) -> Result<SweepCell, Failure> {
        let cell = &self.cells[place];
        let changes = self.changes(&cell.at);
        let effort = Effort {
            detail: self.distributions,
            ..Effort::CASE
        };
        engines.expect(cell.turns, effort, 1);
        let program = self.lower(cell.id, &cell.at).map_err(mistakes_of)?;
        let stream = branch(self.subject.stream(cell.id, &changes), "afresh");
        let worked = engines.work(
            &program,
            effort,
            stream,
            &self.subject.describe(cell.id, &changes),
        )?;
        self.record(cell, &program, &worked, likeness)
    }

    fn record(
        &self,
        cell: &Cell,
        program: &Program,
        worked: &Worked,
        likeness: Option<&Likeness>,
    ) -> Result<SweepCell, Failure> {
        let side = self.subject.side_of(cell.id).map(String::from);
        let figures = cell
            .measures
            .iter()
            .filter(|(_, measure)| super::show::has_mean(measure));
        let mut measures: Vec<_> = figures
            .map(|(place, measure)| (measure.clone(), worked.figure(*place)))
            .collect();
        if let Some(likeness) = likeness {
            // The program may be that of another cell, whose code is equal but whose names are not.
            let own_words = cell
                .measures
                .iter()
                .any(|(_, measure)| !super::show::has_mean(measure));
            let own = own_words
                .then(|| self.lower(cell.id, &cell.at).map_err(mistakes_of))
                .transpose()?;
            let mut results = worked.measures(own.as_ref().unwrap_or(program));
            cell.measures.iter().for_each(|(place, measure)| {
                results[*place].measure.name.clone_from(&measure.name)
            });
            measures.push(likeness.distance(&side, &results));
        }
        let variant = self.subject.variant_of(cell.id).into();
        let games = worked
            .games()
            .or(likeness.and_then(|likeness| likeness.cases[0].games));
        Ok(SweepCell {
            variant,
            side,
            at: cell.at.clone(),
            games,
            measures,
        })
    }
}

/// Every choice of one value for each path, the last path changing fastest.
fn every_point(vary: &[Vary]) -> Vec<Vec<usize>> {
    vary.iter().fold(vec![Vec::new()], |points, vary| {
        let longer = |point: &Vec<usize>| {
            (0..vary.len())
                .map(|place| [&point[..], &[place]].concat())
                .collect::<Vec<_>>()
        };
        points.iter().flat_map(longer).collect()
    })
}

/// 128 bits that stand for the code, so that 100,000 different ones clash once in 10^28 runs.
fn fingerprint(program: &Program) -> [u64; 2] {
    [0u8, 1].map(|half| {
        let mut hasher = DefaultHasher::new();
        (half, &program.code).hash(&mut hasher);
        hasher.finish()
    })
}
