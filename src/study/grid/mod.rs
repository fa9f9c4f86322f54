//! Plans the cells of a sweep, which `work` then works out.
//!
//! Planning lowers each cell once, to find mistakes before the long work and to find the cells
//! whose code is equal. It keeps only programs under best play, and only so many, so that memory
//! does not grow with the size of the grid.

mod work;

pub use work::Extra;

use super::cell::{Cell, Layout};
use super::options::refuse_too_many;
use super::settle::Unsettled;
use super::show::{Catalogue, has_mean};
use super::subject::{CaseId, Subject, gives_orders, mistakes_of};
use super::{Failure, parallel};
use crate::policy::Budget;
use crate::progress::Progress;
use crate::records::{CaseName, same_name};
use crate::rules::code::Op;
use crate::rules::{GameLength, Measure, Program, Refusal};
use crate::scenario::{Case, Change, Mistake, Mistakes, SweepRequest, UNTIL_IT_ENDS, Vary};
use indexmap::IndexMap;
use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How many cells are lowered between one tidying of their measures and the next.
const CELLS_AT_A_TIME: usize = 512;
/// The room for programs under best play. A cell that gets none must be searched again.
const KEPT_BYTES: u64 = 32 << 20;

/// What a grid is to hold.
pub struct Wanted<'a> {
    pub vary: &'a [Vary],
    pub shown: Catalogue,
    pub saved: Option<&'a SweepRequest>,
    /// Whether every distribution is worked out, and not just the means and the words.
    pub distributions: bool,
}

impl<'a> Wanted<'a> {
    pub fn new(vary: &'a [Vary], shown: Catalogue) -> Self {
        Self {
            vary,
            shown,
            saved: None,
            distributions: false,
        }
    }
}

pub struct Grid<'a> {
    subject: &'a Subject,
    wanted: Wanted<'a>,
    pub cells: Vec<Cell>,
    pub gives_orders: bool,
    /// Indexes into `cells`. The cells of one group have equal code.
    groups: Vec<Vec<usize>>,
    skipped: IndexMap<Skip, Vec<CaseName>>,
    /// Why best play was not found, for the first cell that is skipped for that.
    refusal: Option<Mistakes>,
    /// What the programs under best play would take if all were kept.
    settled_bytes: AtomicU64,
}

/// Why a cell is left out.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Skip {
    /// With its sentence.
    Check(String),
    TooBig,
    /// With the reason.
    NoBestPlay(String),
}

/// What planning finds of a cell.
enum Surveyed {
    Lowered(Lowered),
    /// With the refusal, unless it fails a check.
    Skipped(Skip, Option<Mistake>),
}

/// What planning keeps of a cell's program.
struct Lowered {
    fingerprint: [u64; 2],
    turns: GameLength,
    gives_orders: bool,
    empty_zones: Vec<usize>,
    measures: Vec<Measure>,
    settled: Option<Box<Program>>,
}

impl<'a> Grid<'a> {
    pub fn size(vary: &[Vary], ids: &[CaseId]) -> u128 {
        let lengths = vary.iter().map(|vary| vary.len() as u128);
        lengths.fold(ids.len() as u128, u128::saturating_mul)
    }

    pub fn plan(
        subject: &'a Subject,
        ids: &[CaseId],
        wanted: Wanted<'a>,
        progress: &Progress,
    ) -> Result<Self, Failure> {
        refuse_too_many(Self::size(wanted.vary, ids))?;
        let points = every_point(wanted.vary);
        let mut grid = Self {
            subject,
            wanted,
            cells: Vec::new(),
            gives_orders: false,
            groups: Vec::new(),
            skipped: IndexMap::new(),
            refusal: None,
            settled_bytes: AtomicU64::new(0),
        };
        let mut group_of = HashMap::new();
        let usual: Vec<_> = ids.iter().map(|&id| grid.usual_values(id)).collect();
        let spots: Vec<(usize, &Vec<usize>)> = (0..ids.len())
            .flat_map(|case| points.iter().map(move |at| (case, at)))
            .collect();
        for spots in spots.chunks(CELLS_AT_A_TIME) {
            let lowered = parallel::each(spots, |&(case, at)| {
                progress.check()?;
                grid.survey(ids[case], at, progress)
                    .map_err(|failure| grid.placed(failure, ids[case], at))
            })?;
            for (&(case, at), lowered) in spots.iter().zip(lowered) {
                let lowered = match lowered {
                    Surveyed::Lowered(lowered) => lowered,
                    Surveyed::Skipped(why, refusal) => {
                        grid.skip(why, refusal, ids[case], at);
                        continue;
                    }
                };
                let group = *group_of
                    .entry(lowered.fingerprint)
                    .or_insert(grid.groups.len());
                if group == grid.groups.len() {
                    grid.groups.push(Vec::new());
                }
                grid.groups[group].push(grid.cells.len());
                grid.gives_orders |= lowered.gives_orders;
                let is_usual = |(change, usual): (Change, &Option<String>)| {
                    usual
                        .as_ref()
                        .is_some_and(|usual| same_name(usual, change.value()))
                };
                let before = grid.cells.last().map(|cell| &cell.layout);
                grid.cells.push(Cell {
                    id: ids[case],
                    at: at.clone(),
                    is_unchanged: grid.changes(at).into_iter().zip(&usual[case]).all(is_usual),
                    turns: lowered.turns,
                    empty_zones: lowered.empty_zones,
                    layout: Layout::of(lowered.measures, &grid.wanted.shown, before),
                    settled: lowered.settled,
                });
            }
        }
        Ok(grid)
    }

    pub fn name(&self) -> Option<&'a str> {
        self.wanted.saved.map(|saved| &*saved.name.shown)
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn changes(&self, at: &[usize]) -> Vec<Change> {
        let paths = self.wanted.vary.iter().zip(at);
        paths.map(|(vary, &step)| vary.change(step)).collect()
    }

    /// What each path holds in a case when it isn't varied. `None` where the case lacks the path.
    pub fn usual_values(&self, id: CaseId) -> Vec<Option<String>> {
        let Subject { file, changes, .. } = self.subject;
        let usual = |vary: &Vary| {
            if !self.subject.reaches(&vary.change(0), id) {
                return None;
            }
            let is_endless = vary.change(0).is_of_turns() && self.subject.is_endless(id);
            let set = changes
                .iter()
                .rfind(|change| change.has_path_of(&vary.change(0)));
            let set = set.map(|change| change.value().into());
            set.or_else(|| is_endless.then(|| UNTIL_IT_ENDS.into()))
                .or_else(|| file.value_at(id.variant, id.side, &vary.path))
        };
        self.wanted.vary.iter().map(usual).collect()
    }

    /// Fails if the best play of any cell was not found.
    pub fn require_best_play(&self) -> Result<(), Mistakes> {
        self.refusal.clone().map_or(Ok(()), Err)
    }

    /// The first sentence of `[checks]` that a cell fails.
    pub fn failed_check(&self) -> Option<&str> {
        self.skipped.keys().find_map(|skip| match skip {
            Skip::Check(sentence) => Some(sentence.as_str()),
            _ => None,
        })
    }

    /// Fails if no cell is left to work out.
    pub fn require_cells(&self) -> Result<(), Mistakes> {
        if self.cells.is_empty() {
            self.require_best_play()?;
        }
        let Some(sentence) = self.failed_check().filter(|_| self.cells.is_empty()) else {
            return Ok(());
        };
        let mistake = Mistake::new(format!("every cell fails a check, such as \"{sentence}\""));
        Err(vec![
            mistake.advise("vary values that the scenario's [checks] allow"),
        ])
    }

    fn survey(&self, id: CaseId, at: &[usize], progress: &Progress) -> Result<Surveyed, Failure> {
        let case = self.subject.case(id, &self.changes(at))?;
        let whole = match self.subject.rulebook.lower(&case) {
            Ok(whole) => whole,
            Err(Refusal::FailedCheck { sentence, .. }) => {
                return Ok(Surveyed::Skipped(Skip::Check(sentence), None));
            }
            Err(Refusal::Mistakes(mistakes)) => return Err(mistakes.into()),
        };
        let (gives_orders, is_searched) = (gives_orders(&whole), whole.awaits_play);
        let program = match self.narrowed(&case, whole, progress) {
            Ok(program) => program,
            Err(Unsettled::TooBig(why)) => {
                return Ok(Surveyed::Skipped(Skip::TooBig, Some(why)));
            }
            Err(Unsettled::NoBestPlay(why)) => {
                let skip = Skip::NoBestPlay(why.message.clone());
                return Ok(Surveyed::Skipped(skip, Some(why)));
            }
            Err(Unsettled::Failed(failure)) => return Err(failure),
        };
        let zones = 0..case.zones.len();
        Ok(Surveyed::Lowered(Lowered {
            fingerprint: fingerprint(&program),
            turns: program.length,
            gives_orders,
            empty_zones: zones
                .filter(|&zone| case.zones[zone].units.count() == Some(0))
                .collect(),
            measures: program.measures.clone(),
            settled: (is_searched && self.makes_room(&program)).then(|| Box::new(program)),
        }))
    }

    fn makes_room(&self, program: &Program) -> bool {
        let bytes = rough_bytes(program);
        self.settled_bytes.fetch_add(bytes, Relaxed) + bytes <= KEPT_BYTES
    }

    fn program<'c>(
        &self,
        cell: &'c Cell,
        progress: &Progress,
    ) -> Result<Cow<'c, Program>, Failure> {
        if let Some(program) = cell.settled.as_deref() {
            return Ok(Cow::Borrowed(program));
        }
        let case = self.subject.case(cell.id, &self.changes(&cell.at))?;
        let whole = self.subject.rulebook.lower(&case).map_err(mistakes_of)?;
        Ok(Cow::Owned(self.narrowed(&case, whole, progress)?))
    }

    /// Under best play, and with only what is shown.
    fn narrowed(
        &self,
        case: &Case,
        whole: Program,
        progress: &Progress,
    ) -> Result<Program, Unsettled> {
        let shown = &self.wanted.shown;
        let is_shown = |measure: &Measure| shown.has(&measure.name);
        let whole = self
            .subject
            .settled(case, whole, Some(shown), Budget::SHARED, progress)?;
        let mut program = shown.narrow(&whole, false);
        for (reading, measure) in program.code.readings.iter_mut().zip(&program.measures) {
            reading.distribution &=
                is_shown(measure) && (self.wanted.distributions || !has_mean(measure));
        }
        Ok(program)
    }

    fn in_cell(&self, mistakes: Mistakes, id: CaseId, at: &[usize]) -> Mistakes {
        let cell = self.subject.describe(id, &self.changes(at));
        let here = |mistake| Mistake {
            only_in: Some(cell.clone()),
            ..mistake
        };
        mistakes.into_iter().map(here).collect()
    }

    fn placed(&self, failure: Failure, id: CaseId, at: &[usize]) -> Failure {
        match failure {
            Failure::Mistakes(mistakes) => self.in_cell(mistakes, id, at).into(),
            other => other,
        }
    }

    fn name_of(&self, id: CaseId, at: &[usize], turns: GameLength) -> CaseName {
        let changes = self.changes(at);
        CaseName {
            setting: changes
                .iter()
                .map(|change| self.subject.path_value(change))
                .collect(),
            ..self.subject.case_name(0, id, turns)
        }
    }

    fn skip(&mut self, why: Skip, refusal: Option<Mistake>, id: CaseId, at: &[usize]) {
        let cell = self.name_of(id, at, GameLength::default());
        self.skipped.entry(why).or_default().push(cell);
        if self.refusal.is_none() {
            self.refusal = refusal.map(|refusal| self.in_cell(vec![refusal], id, at));
        }
    }
}

/// Every choice of one value for each path, the last path changing fastest.
fn every_point(vary: &[Vary]) -> Vec<Vec<usize>> {
    let mut points = vec![Vec::new()];
    for vary in vary {
        let mut longer = Vec::new();
        for point in &points {
            longer.extend((0..vary.len()).map(|step| [&point[..], &[step]].concat()));
        }
        points = longer;
    }
    points
}

fn rough_bytes(program: &Program) -> u64 {
    const BESIDE_THE_CODE: u64 = 16 << 10;
    let nodes = program.code.nodes.iter().map(|node| match &node.op {
        Op::Lookup { entries, .. } => 100 + 8 * entries.len() as u64,
        _ => 100,
    });
    BESIDE_THE_CODE + nodes.sum::<u64>()
}

/// 128 bits that stand for the code, so that 100,000 different ones clash once in 10^28 runs.
fn fingerprint(program: &Program) -> [u64; 2] {
    [0u8, 1].map(|half| {
        let mut hasher = DefaultHasher::new();
        (half, &program.code).hash(&mut hasher);
        for index in 0..program.given.len() {
            program
                .given_figure(index)
                .map(f64::to_bits)
                .hash(&mut hasher);
        }
        hasher.finish()
    })
}
