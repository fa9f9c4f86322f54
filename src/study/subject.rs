//! A scenario with its `--set` changes: chooses its cases and lowers them.

use super::Failure;
use super::options::{Options, refuse_too_many};
use super::{no_such, parallel};
use crate::progress::Progress;
use crate::records::{CaseName, PathValue, Player, ScenarioAsRun, same_name};
use crate::rules::{GameLength, Program, Refusal, Role, Rulebook};
use crate::scenario::limits::MOST_MISTAKES;
use crate::scenario::{Case, Change, Mistake, Mistakes, ScenarioFile, Turns, Vary, key_of};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

/// A scenario whose rules have been checked, ready to be studied.
pub struct Subject {
    /// The file's name, unless a comparison holds two of that name.
    pub name: String,
    /// What sets its dice apart from those of the other scenarios in a comparison.
    pub dice_name: String,
    pub file: ScenarioFile,
    pub changes: Vec<Change>,
    pub(super) rulebook: Rulebook,
    pub(super) players: Mutex<BTreeMap<CaseId, Option<Player>>>,
}

/// One side under one variant, by their places in the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseId {
    pub variant: usize,
    pub side: Option<usize>,
}

impl Subject {
    pub fn new(file: ScenarioFile, changes: Vec<Change>) -> Result<Self, Mistakes> {
        let count = file.variants().len() as u128 * file.sides().len().max(1) as u128;
        refuse_too_many(count).map_err(|mistake| vec![mistake])?;
        let ids = every_case(&file);
        let cases = gather(ids.iter().map(|id| file.case(id.variant, id.side, &[])))?;
        let rulebook = Rulebook::of_file(&file, &cases, &changes)?;
        Ok(Self {
            name: file.name().into(),
            dice_name: file.name().into(),
            file,
            changes,
            rulebook,
            players: Mutex::default(),
        })
    }

    /// What may be a slip, in the file or in a `--set`. The paths of `vary` will take other values
    /// too.
    pub fn warnings(&self, vary: &[Vary]) -> Mistakes {
        let mut cases = Vec::new();
        for id in self.every_case() {
            cases.extend(self.file.case(id.variant, id.side, &[]));
            if !self.changes.is_empty() {
                cases.extend(self.case(id, &[]));
            }
        }
        self.rulebook.warnings(&self.file, &cases, vary)
    }

    pub(super) fn every_case(&self) -> Vec<CaseId> {
        every_case(&self.file)
    }

    pub(super) fn variant_names(&self) -> Vec<&str> {
        self.file
            .variants()
            .iter()
            .map(|variant| variant.name.as_str())
            .collect()
    }

    pub(super) fn side_names(&self) -> Vec<&str> {
        self.file.sides().iter().map(String::as_str).collect()
    }

    pub(super) fn variant_of(&self, id: CaseId) -> &str {
        &self.file.variants()[id.variant].name
    }

    pub(super) fn side_of(&self, id: CaseId) -> Option<&str> {
        id.side.map(|side| self.file.sides()[side].as_str())
    }

    /// The cases that `--variant` and `--side` name, in the file's order. Each `--set` must reach
    /// one.
    pub(super) fn choose(&self, options: &Options) -> Result<Vec<CaseId>, Mistakes> {
        let (variants, sides) = (self.variant_names(), self.side_names());
        let variants = gather(
            options
                .variants
                .iter()
                .map(|name| find("variant", name, &variants)),
        )?;
        let sides = gather(options.sides.iter().map(|name| find("side", name, &sides)))?;
        let mut ids = self.every_case();
        ids.retain(|id| variants.is_empty() || variants.contains(&id.variant));
        ids.retain(|id| sides.is_empty() || id.side.is_some_and(|side| sides.contains(&side)));
        gather(
            self.changes
                .iter()
                .map(|change| self.check_path(change, &ids)),
        )?;
        Ok(ids)
    }

    /// Fails unless one of these cases has what the change names.
    pub(super) fn check_path(&self, change: &Change, ids: &[CaseId]) -> Result<(), Mistakes> {
        let mut variants: Vec<usize> = ids.iter().map(|id| id.variant).collect();
        variants.dedup();
        self.file.check_path(change, &variants)?;
        // In a battle, a change to any side reaches them all.
        let has_it = |id: &CaseId| {
            self.reaches(change, *id)
                && self
                    .file
                    .value_at(id.variant, id.side, change.path())
                    .is_some()
        };
        if self.file.is_battle() || ids.iter().any(has_it) {
            return Ok(());
        }
        let mistake = Mistake::new(format!("no chosen side has `{}`", change.path()));
        Err(vec![
            mistake.advise("another side has it: choose that side too"),
        ])
    }

    /// False if the change is for another side, which this one never meets.
    pub(super) fn reaches(&self, change: &Change, id: CaseId) -> bool {
        self.file.is_battle() || self.file.is_for_side(change, id.side)
    }

    /// Whether the case is played until it ends, though it does not say so.
    pub(super) fn is_endless(&self, id: CaseId) -> bool {
        let is_unstated = |case: Arc<Case>| matches!(case.turns, Turns::Unstated);
        self.rulebook.plays_until_it_ends() && self.case(id, &[]).is_ok_and(is_unstated)
    }

    /// The case with each `--set`, and then a sweep cell's changes.
    pub(super) fn case(&self, id: CaseId, cell: &[Change]) -> Result<Arc<Case>, Mistakes> {
        self.file
            .case(id.variant, id.side, &[&self.changes, cell].concat())
    }

    pub(super) fn lower(&self, id: CaseId) -> Result<Program, Refusal> {
        let case = self.case(id, &[]).map_err(Refusal::Mistakes)?;
        let program = self.rulebook.lower(&case)?;
        self.remember_player(id, &case, &program);
        Ok(program)
    }

    /// The program of every case, or the mistakes of the first that has any.
    #[cfg(feature = "workbench")]
    pub fn lower_each(&self) -> Result<Vec<Program>, Mistakes> {
        let programs = self.every_case().into_iter().map(|id| self.lower(id));
        programs.collect::<Result<_, _>>().map_err(mistakes_of)
    }

    /// The program of each case, or the mistakes of them all.
    pub(super) fn lower_all(
        &self,
        ids: &[CaseId],
        progress: &Progress,
    ) -> Result<Vec<Program>, Failure> {
        let lowered = parallel::each(ids, |&id| {
            progress
                .check()
                .map(|()| self.lower(id).map_err(mistakes_of))
        })?;
        Ok(gather(lowered)?)
    }

    /// "variant `pull`, side `French`, base=4", for a message.
    pub(super) fn describe(&self, id: CaseId, cell: &[Change]) -> String {
        let side = self
            .side_of(id)
            .filter(|_| !self.file.is_battle())
            .map(|side| format!("side `{side}`"));
        let cell = cell.iter().map(Change::to_string);
        let parts: Vec<String> = [format!("variant `{}`", self.variant_of(id))]
            .into_iter()
            .chain(side)
            .chain(cell)
            .collect();
        parts.join(", ")
    }

    /// The stream of a case's dice. It depends on names alone, so other cases may come and go.
    pub(super) fn stream(&self, id: CaseId, cell: &[Change]) -> u64 {
        // The sides of a battle play one game.
        let side = self.side_of(id).filter(|_| !self.file.is_battle());
        let names = [self.variant_of(id), side.unwrap_or_default()].map(key_of);
        let values = cell
            .iter()
            .flat_map(|change| [key_of(change.path()), key_of(change.value())]);
        names
            .into_iter()
            .chain(values)
            .fold(FNV_START, |stream, name| branch(stream, &name))
    }

    pub(super) fn case_name(&self, scenario: usize, id: CaseId, turns: GameLength) -> CaseName {
        CaseName {
            scenario,
            variant: id.variant,
            side: self.side_of(id).map(Into::into),
            setting: Vec::new(),
            turns,
        }
    }

    pub(super) fn path_value(&self, change: &Change) -> PathValue {
        PathValue {
            path: change.path().into(),
            label: self.file.parameter_label(change.path()),
            value: change.value().into(),
        }
    }

    /// `gives_orders` is whether any case that was run can give one.
    pub(super) fn as_run(&self, gives_orders: bool) -> ScenarioAsRun {
        let reaches = |change: &&Change| self.file.check_path(change, &[]).is_ok();
        let changes = self.changes.iter().filter(reaches);
        ScenarioAsRun {
            name: self.name.clone(),
            title: self.file.title().into(),
            about: (self
                .file
                .about()
                .map(String::from)
                .into_iter()
                .chain(self.file.about_battle(0)))
            .reduce(|rule, battle| format!("{rule} {battle}")),
            sides: self.file.sides().to_vec(),
            is_battle: self.file.is_battle(),
            text: self.file.text_as_run(&self.changes),
            changes: changes.map(|change| self.path_value(change)).collect(),
            variants: self.file.variants().to_vec(),
            charts: Vec::new(),
            gives_orders,
        }
    }
}

/// Whether a whole program can give an order.
pub fn gives_orders(program: &Program) -> bool {
    let mut readings = program.measures.iter().zip(&program.code.readings);
    readings
        .any(|(m, reading)| m.role == Role::Orders && program.code.bounds(reading.value).high > 0)
}

const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;

/// Another stream, told apart from this one by a name. FNV-1a, since the standard hasher may
/// change.
pub fn branch(stream: u64, name: &str) -> u64 {
    const PRIME: u64 = 0x0100_0000_01b3;
    const END_OF_NAME: u8 = 0xff;
    name.bytes()
        .chain([END_OF_NAME])
        .fold(stream, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(PRIME)
        })
}

fn every_case(file: &ScenarioFile) -> Vec<CaseId> {
    let sides: Vec<Option<usize>> = match file.sides().len() {
        0 => vec![None],
        count => (0..count).map(Some).collect(),
    };
    (0..file.variants().len())
        .flat_map(|variant| sides.iter().map(move |&side| CaseId { variant, side }))
        .collect()
}

/// The place of a variant, side or sweep among its kind.
pub fn find(kind: &str, written: &str, known: &[&str]) -> Result<usize, Mistakes> {
    known
        .iter()
        .position(|name| same_name(name, written))
        .ok_or_else(|| vec![no_such(kind, written, known)])
}

pub fn mistakes_of(refusal: Refusal) -> Mistakes {
    match refusal {
        Refusal::FailedCheck { mistake, .. } => vec![mistake],
        Refusal::Mistakes(mistakes) => mistakes,
    }
}

/// All the results, or else their mistakes. One that many cases share is given once.
pub fn gather<Done>(
    results: impl IntoIterator<Item = Result<Done, Mistakes>>,
) -> Result<Vec<Done>, Mistakes> {
    let (mut done, mut found) = (Vec::new(), Vec::<(Mistake, usize)>::new());
    let mut count = 0;
    for result in results {
        count += 1;
        for mistake in result
            .map(|result| done.push(result))
            .err()
            .unwrap_or_default()
        {
            match found.iter().position(|(known, _)| {
                known.message == mistake.message && known.span == mistake.span
            }) {
                Some(known) => found[known].1 += 1,
                None if found.len() < MOST_MISTAKES => found.push((mistake, 1)),
                None => {}
            }
        }
    }
    if done.len() == count {
        return Ok(done);
    }
    let everywhere = |times| count > 1 && times >= count;
    let said_once = |(mistake, times): (Mistake, usize)| Mistake {
        only_in: mistake.only_in.filter(|_| !everywhere(times)),
        ..mistake
    };
    Err(found.into_iter().map(said_once).collect())
}
