//! How a measure moves across a sweep, or through a game.

use super::{Basis, Change, Fact, Field, ROUNDING, are_identical};
use crate::records::{Figure, MeasureResult, SweepCell, SweepResult, Track};
use crate::rules::Measure;
use crate::scenario::Better;
use std::sync::Arc;

/// One measure across a sweep, on one side.
#[derive(Debug, Clone)]
pub struct Trend {
    /// In the first variant in which the measure moves, or else in the first of all.
    pub course: Course,
    /// Whether there are other variants.
    pub has_rivals: bool,
    /// Where variants compete: the best cell of all, and how many more it does not clearly beat.
    pub best: Option<(Fact, usize)>,
    /// The one step from the rule's own value that does most good, if it does much.
    pub step: Option<Change>,
    pub basis: Basis,
}

#[derive(Debug, Clone)]
pub enum Course {
    /// There is one cell.
    Single(Fact),
    /// Every cell has the very same figure.
    Level(Fact),
    /// No two cells clearly differ.
    TooClose { lowest: Fact, highest: Fact },
    /// It only rises, or only falls, along one range of numbers.
    Steady(Change),
    /// From the lowest to the highest.
    Ranges(Change),
}

impl Course {
    /// A fact that names the variant and side.
    pub fn first(&self) -> &Fact {
        match self {
            Self::Single(fact) | Self::Level(fact) | Self::TooClose { lowest: fact, .. } => fact,
            Self::Steady(change) | Self::Ranges(change) => &change.from,
        }
    }
}

/// The cells of some tracks that have a figure for a measure.
struct Cells<'a> {
    sweep: &'a SweepResult,
    measure: &'a Arc<Measure>,
    cells: Vec<&'a SweepCell>,
    field: Field,
}

impl<'a> Cells<'a> {
    fn new(sweep: &'a SweepResult, tracks: &[Track<'a>], measure: &'a Arc<Measure>) -> Self {
        let mut cells: Vec<_> = tracks.iter().flat_map(|track| track.cells).collect();
        cells.retain(|cell| cell.figure(measure).value().is_some());
        Self {
            field: Field::new(cells.iter().map(|cell| cell.figure(measure))),
            sweep,
            measure,
            cells,
        }
    }

    fn fact(&self, index: usize) -> Fact {
        Fact::of_cell(self.sweep, self.cells[index], self.measure)
    }

    fn change(&self, from: usize, to: usize) -> Change {
        Change {
            from: self.fact(from),
            to: self.fact(to),
        }
    }

    fn is_line(&self) -> bool {
        matches!(&self.sweep.paths[..], [path] if path.is_range())
    }

    fn course(&self) -> Option<Course> {
        let (field, figures) = (&self.field, self.field.figures());
        let (low, high) = (field.top(Better::Lower)?, field.top(Better::Higher)?);
        let is_level =
            |figure: &Figure| !figure.is_simulated() && are_identical(*figure, figures[0]);
        let (first, last) = (low.min(high), low.max(high));
        let way = field.compare(last, first);
        let never_turns = (1..figures.len()).all(|next| field.compare(next - 1, next) != way);
        Some(if figures.len() == 1 {
            Course::Single(self.fact(0))
        } else if figures.iter().all(is_level) {
            Course::Level(self.fact(0))
        } else if way.is_eq() {
            Course::TooClose {
                lowest: self.fact(low),
                highest: self.fact(high),
            }
        } else if self.is_line() && never_turns {
            Course::Steady(self.change(first, last))
        } else {
            Course::Ranges(self.change(low, high))
        })
    }

    fn step(&self) -> Option<Change> {
        /// A step is worth telling if it makes this share of the whole change.
        const TELLING: f64 = 0.15;
        let field = &self.field;
        let from = self.cells.iter().position(|cell| cell.is_unchanged)?;
        let whole = field.clear_gap(field.top(Better::Lower)?, field.top(Better::Higher)?);
        let is_good = |&to: &usize| {
            self.measure
                .better
                .is_none_or(|end| field.beats(to, from, end))
        };
        let to = [from.wrapping_sub(1), from + 1]
            .into_iter()
            .filter(|&to| self.is_line() && to < self.cells.len())
            .filter(is_good)
            .filter(|&to| field.clear_gap(from, to) > TELLING * whole)
            .max_by(|&a, &b| {
                field
                    .clear_gap(from, a)
                    .total_cmp(&field.clear_gap(from, b))
            })?;
        Some(self.change(from, to))
    }
}

impl Trend {
    /// The tracks are all of one side. `None` if no cell has a figure.
    pub fn of(sweep: &SweepResult, tracks: &[Track], measure: &Arc<Measure>) -> Option<Self> {
        let all = Cells::new(sweep, tracks, measure);
        let each = || {
            let cells = tracks
                .iter()
                .map(|&track| Cells::new(sweep, &[track], measure));
            cells.filter(|own| !own.cells.is_empty())
        };
        // One variant among many may seem to move by luck, unless the whole grid does.
        let moving = each().find(|own| all.field.varies() && own.field.varies());
        let moves = moving.is_some();
        let told = moving.or_else(|| each().next())?;
        let course = match told.course()? {
            Course::Steady(Change { from, to }) | Course::Ranges(Change { from, to }) if !moves => {
                let (lowest, highest) = if from.figure.value() < to.figure.value() {
                    (from, to)
                } else {
                    (to, from)
                };
                Course::TooClose { lowest, highest }
            }
            course => course,
        };
        let has_rivals = each().nth(1).is_some();
        let better = measure.better.filter(|_| has_rivals && all.field.varies());
        let leaders = better.map(|better| all.field.leaders(better));
        let basis = |cell: &&SweepCell| Basis::of_figure(measure, cell.figure(measure), cell.turns);
        Some(Self {
            course,
            has_rivals,
            best: leaders.map(|leaders| (all.fact(leaders[0]), leaders.len() - 1)),
            step: told.step().filter(|_| moves),
            basis: all
                .cells
                .iter()
                .map(basis)
                .fold(Basis::default(), Basis::and),
        })
    }

    pub fn moves(&self) -> bool {
        matches!(self.course, Course::Steady(_) | Course::Ranges(_))
    }
}

/// How a turn measure changes as a game goes on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Drift {
    /// The index of the turn to set beside the first: the last, unless it strays much further.
    pub turn: usize,
    /// How far that is from the first turn, or 0 if those two don't clearly differ.
    pub size: f64,
    /// Whether a line of it would look anything but level.
    pub is_visible: bool,
}

impl Drift {
    /// `None` if the measure is the same on every turn, as far as can be told.
    pub fn of(result: &MeasureResult) -> Option<Self> {
        if !changes_by_turn(&result.by_turn, result.figure) {
            return None;
        }
        let field = Field::of_one_sample(result.by_turn.iter().copied());
        let last = result.by_turn.len() - 1;
        let gap = |turn: usize| field.clear_gap(0, turn);
        let furthest = (0..=last)
            .rev()
            .max_by(|&a, &b| gap(a).total_cmp(&gap(b)))?;
        let turn = if gap(furthest) > 1.5 * gap(last) {
            furthest
        } else {
            last
        };
        let (low, high) = (field.top(Better::Lower)?, field.top(Better::Higher)?);
        let height = result.by_turn[high].value()?.abs().max(0.1);
        Some(Self {
            turn,
            size: gap(turn),
            is_visible: gap(turn) > 0.0 && field.clear_gap(low, high) > 0.03 * height,
        })
    }
}

/// Whether some turn lies further from the whole game's mean than luck allows.
fn changes_by_turn(by_turn: &[Figure], whole_game: Figure) -> bool {
    /// The chance that a simulated figure which never changes is said to.
    const FALSE_ALARMS: f64 = 1e-4;
    const HALF_INTERVAL: f64 = 1.96;
    /// With fewer, the bell curve says too little of chances as small as that.
    const FEWEST_GAMES: u64 = 100;
    let is_sure = whole_game.exact.is_some() || whole_game.games >= Some(FEWEST_GAMES);
    let Some(mean) = whole_game.value().filter(|_| is_sure) else {
        return false;
    };
    let errors = (2.0 * (2.0 * by_turn.len() as f64 / FALSE_ALARMS).ln()).sqrt();
    let rounding = ROUNDING * mean.abs().max(1.0);
    by_turn.iter().any(|turn| {
        let allowed = errors * turn.margin() / HALF_INTERVAL + rounding;
        turn.value()
            .is_some_and(|value| (value - mean).abs() > allowed)
    })
}
