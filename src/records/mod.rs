//! What the studies found, as plain data. Nothing here judges a figure or puts it into words.

mod alike;
mod cases;
mod caveat;
mod distribution;
mod figure;
mod fraction;
mod luck;
mod odds;
mod play;
mod players;
mod sweeps;
mod unsolved;

pub use alike::{distinct, grouped};
pub use cases::{CaseResult, DistributionRow, MeasureResult, Outcome, SpreadRow, ZoneInfo};
pub use caveat::{Caveat, FewGames, Unranked, Within};
pub use distribution::{Distribution, HIGHEST, LOWEST};
pub use figure::{CutOff, Figure};
pub use fraction::Fraction;
pub use luck::{LoggedTotal, LoggedTurn, LuckLog, LuckQuestion, LuckRow, Placing, Seen};
pub use odds::DiceOdds;
pub use play::{Choice, Habit, Play, Situation};
pub use players::{Aim, Player};
pub use sweeps::{SweepCell, SweepResult, Track, VariedPath};
pub use unsolved::{Blocked, Cause, Reason, Unsolved};

use crate::rules::{GameLength, Measure, Role};
use crate::scenario::{ChartRequest, VariantInfo, key_of};
use indexmap::IndexMap;
use std::collections::HashSet;
use std::sync::Arc;

/// The figures of one study.
#[derive(Debug, Clone, Default)]
pub struct Findings {
    /// One, except in a comparison of several.
    pub scenarios: Vec<ScenarioAsRun>,
    pub seed: u64,
    /// By scenario, then variant, then side. Only `run` and `compare` have any.
    pub cases: Vec<CaseResult>,
    pub sweeps: Vec<SweepResult>,
    pub luck: Vec<LuckQuestion>,
    /// By measure, then case. Their totals are among `luck`.
    pub logs: Vec<LuckLog>,
    /// By scenario, variant and side. A battle has them for the sides that are not reported too.
    pub players: Vec<Player>,
    /// The measures that `--show` or a wish named, in that order.
    pub shown: Vec<String>,
    pub caveats: Vec<Caveat>,
}

impl Findings {
    /// Each measure that any case has, once, in the order of the programs.
    pub fn measures(&self) -> Vec<&Arc<Measure>> {
        let results = self.cases.iter().flat_map(|case| &case.measures);
        each_once(results.map(|result| &result.measure))
    }

    /// The logs of the first variant that has each measure, which are told turn by turn.
    pub fn leading_logs(&self) -> impl Iterator<Item = &LuckLog> {
        let of_measures = self.logs.chunk_by(|a, b| a.question == b.question);
        of_measures
            .flat_map(|logs| (logs.iter()).filter(|log| log.case.variant == logs[0].case.variant))
    }

    /// The log that a row is a total of.
    pub fn log_of(&self, row: &LuckRow) -> Option<&LuckLog> {
        Some(&self.logs[row.logged.as_ref()?.log])
    }

    /// False for the total of a log that the row's case cannot give, which is no matter of luck.
    pub fn can_give(&self, row: &LuckRow) -> bool {
        (self.log_of(row)).is_none_or(|log| log.impossible_from.is_none())
    }

    /// Where a measure comes among those that were named.
    pub fn shown_index(&self, measure: &Measure) -> Option<usize> {
        let is_named = |name: &String| same_name(name, &measure.name);
        self.shown.iter().position(is_named)
    }

    /// Each scenario and variant that has figures, as indexes.
    pub fn variants(&self) -> Vec<(usize, usize)> {
        let mut variants: Vec<_> = self
            .spots()
            .map(|spot| (spot.scenario, spot.variant))
            .collect();
        variants.sort_unstable();
        variants.dedup();
        variants
    }

    /// Each side that has figures.
    pub fn sides(&self) -> Vec<&str> {
        let sides = self.spots().filter_map(|spot| spot.side.as_deref());
        // A large sweep repeats a few spellings many times, and making a key is slow.
        distinct(distinct(sides, |a, b| a == b), |a, b| same_name(a, b))
    }

    /// Whether some case has more than one zone.
    pub fn has_zones(&self) -> bool {
        self.cases.iter().any(|case| case.zones.len() > 1)
    }

    /// The turns of the shortest and the longest games. `None` if some can end.
    pub fn lengths(&self) -> Option<(u32, u32)> {
        let turns: Vec<u32> = self
            .spots()
            .map(|spot| spot.turns.fixed())
            .collect::<Option<_>>()?;
        Some((*turns.iter().min()?, *turns.iter().max()?))
    }

    /// How many sides meet. `None` unless every scenario is a battle of so many.
    pub fn sides_in_battle(&self) -> Option<usize> {
        let sides = self.scenarios.first()?.sides.len();
        self.scenarios
            .iter()
            .all(|one| one.is_battle && one.sides.len() == sides)
            .then_some(sides)
    }

    /// Whether a measure is of a whole battle, and so of no one side.
    pub fn is_of_battle(&self, measure: &Measure) -> bool {
        measure.role.is_same_for_all_sides() && self.sides_in_battle().is_some()
    }

    /// The cases, or the cells of a study that has none.
    fn spots(&self) -> impl Iterator<Item = Spot<'_>> {
        let luck = self.luck.iter().flat_map(|question| &question.rows);
        let names = self
            .cases
            .iter()
            .map(|case| &case.name)
            .chain(luck.map(|row| &row.case));
        let sweeps = self.sweeps.iter().filter(|_| self.cases.is_empty());
        let cells = sweeps.flat_map(|sweep| &sweep.cells).map(|cell| Spot {
            scenario: 0,
            variant: cell.variant,
            side: &cell.side,
            turns: cell.turns,
        });
        let cases = names.map(|name| Spot {
            scenario: name.scenario,
            variant: name.variant,
            side: &name.side,
            turns: name.turns,
        });
        cases.chain(cells)
    }

    /// A rule that gives no orders gets no word about orders or stalls, unless one is asked for.
    pub fn is_worth_telling(&self, measure: &Measure) -> bool {
        let is_about_orders = measure.is_built_in()
            && measure.role != Role::Results
            && !measure.role.is_of_ending()
            && !measure.role.is_of_goal();
        !is_about_orders || self.gives_orders() || self.shown_index(measure).is_some()
    }

    /// False for a rule, such as a plain dice question, in which no case can give an order.
    pub fn gives_orders(&self) -> bool {
        self.scenarios.iter().any(|scenario| scenario.gives_orders)
    }
}

struct Spot<'a> {
    scenario: usize,
    variant: usize,
    side: &'a Option<String>,
    turns: GameLength,
}

#[derive(Debug, Clone, Default)]
pub struct ScenarioAsRun {
    /// The file's stem, or the built-in name: the `scenario` column.
    pub name: String,
    pub title: String,
    pub about: Option<String>,
    /// A scenario file that gives these results, with each `--set` and `--measure` in it.
    pub text: String,
    /// Each `--set` that reaches it.
    pub changes: Vec<PathValue>,
    /// All that the file has, run or not. The baseline is first.
    pub variants: Vec<VariantInfo>,
    pub charts: Vec<ChartRequest>,
    pub gives_orders: bool,
    /// All that the file has, reported or not.
    pub sides: Vec<String>,
    pub is_battle: bool,
}

/// Which case a figure belongs to.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct CaseName {
    /// An index into [`Findings::scenarios`].
    pub scenario: usize,
    /// An index into that scenario's variants, so 0 is the baseline.
    pub variant: usize,
    pub side: Option<String>,
    /// For a cell of a sweep, the value of each varied path.
    pub setting: Vec<PathValue>,
    pub turns: GameLength,
}

impl CaseName {
    /// A variant on no one side.
    pub fn of_variant(scenario: usize, variant: usize) -> Self {
        Self {
            scenario,
            variant,
            ..Self::default()
        }
    }

    pub fn has_variant_of(&self, other: &Self) -> bool {
        (self.scenario, self.variant) == (other.scenario, other.variant)
    }
}

/// A path of a scenario, such as `base`, and the value that it is given.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PathValue {
    pub path: String,
    /// The parameter's own label.
    pub label: Option<String>,
    pub value: String,
}

/// Whether two spellings are one name.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || key_of(a) == key_of(b)
}

pub fn same_side(a: &Option<String>, b: &Option<String>) -> bool {
    same_name(
        a.as_deref().unwrap_or_default(),
        b.as_deref().unwrap_or_default(),
    )
}

/// One measure of each name, however it is spelt: the first, unless that is a share which is a
/// percentage in some cases and not in all.
fn each_once<'a>(measures: impl Iterator<Item = &'a Arc<Measure>>) -> Vec<&'a Arc<Measure>> {
    let (mut seen, mut by_key) = (HashSet::new(), IndexMap::new());
    // A large sweep repeats a few spellings many times, and making a key is slow.
    for measure in measures.filter(|measure| seen.insert((&measure.name, measure.is_percentage))) {
        let known: &mut &Arc<Measure> = by_key.entry(key_of(&measure.name)).or_insert(measure);
        if known.kind == measure.kind && !measure.is_percentage && known.is_percentage {
            *known = measure;
        }
    }
    by_key.into_values().collect()
}
