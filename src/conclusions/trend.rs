//! How a measure moves across a sweep.

use super::effect::{Effect, Lines, effects};
use super::{Basis, Change, Fact, Field, are_identical};
use crate::records::{Figure, SweepCell, SweepResult, Track};
use crate::rules::Measure;
use crate::scenario::Better;
use std::sync::Arc;

/// One measure across a sweep, on one side.
#[derive(Debug, Clone)]
pub struct Trend {
    /// In the first variant in which the measure moves, or else in the first of all.
    pub course: Course,
    /// What each path does by itself in that variant, by the path's index.
    pub effects: Vec<(usize, Effect)>,
    /// Whether there are other variants.
    pub has_rivals: bool,
    /// Whether there are, and each has the very same figures.
    pub rivals_agree: bool,
    /// Where variants compete, or several paths matter.
    pub best: Option<BestCell>,
    /// The one step from the rule's own value that does most good, if it does much.
    pub step: Option<Change>,
    pub basis: Basis,
}

/// The best cell of all.
#[derive(Debug, Clone)]
pub struct BestCell {
    pub fact: Fact,
    /// The indexes of the paths that make no difference in its variant.
    pub idle: Vec<usize>,
    /// How many cells it does not clearly beat, apart from those that differ only in idle paths.
    pub ties: usize,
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

/// The cells, of some tracks or of one line, that have a figure for a measure.
pub(super) struct Cells<'a> {
    sweep: &'a SweepResult,
    measure: &'a Arc<Measure>,
    /// The index of the one path in which they differ.
    along: Option<usize>,
    pub cells: Vec<&'a SweepCell>,
    pub field: Field,
}

impl<'a> Cells<'a> {
    fn new(sweep: &'a SweepResult, tracks: &[Track<'a>], measure: &'a Arc<Measure>) -> Self {
        let cells = tracks.iter().flat_map(|track| track.cells).collect();
        let along = (sweep.paths.len() == 1).then_some(0);
        Self::judged_by(sweep, cells, measure, along, Field::new)
    }

    pub fn judged_by(
        sweep: &'a SweepResult,
        mut cells: Vec<&'a SweepCell>,
        measure: &'a Arc<Measure>,
        along: Option<usize>,
        field: impl Fn(Vec<Figure>) -> Field,
    ) -> Self {
        cells.retain(|cell| cell.figure(measure).value().is_some());
        Self {
            field: field(cells.iter().map(|cell| cell.figure(measure)).collect()),
            sweep,
            measure,
            along,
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
        self.along
            .is_some_and(|path| self.sweep.paths[path].is_range())
    }

    /// The clear gap between the lowest and the highest, or else 0.
    pub fn reach(&self) -> f64 {
        let ends = [Better::Lower, Better::Higher].map(|end| self.field.top(end));
        match ends {
            [Some(low), Some(high)] => self.field.clear_gap(low, high),
            _ => 0.0,
        }
    }

    fn best(&self, tracks: &[Track], better: Better) -> Option<BestCell> {
        let leaders = self.field.leaders(better);
        let best = self.cells[*leaders.first()?];
        let track = *tracks.iter().find(|own| own.variant() == best.variant)?;
        let (idle, others): (Vec<usize>, Vec<usize>) = (0..self.sweep.paths.len())
            .partition(|&path| Lines::new(self.sweep, track, self.measure, path).is_idle());
        let is_another = |cell: &&SweepCell| {
            cell.variant != best.variant
                || others.iter().any(|&path| cell.at[path] != best.at[path])
        };
        let level = leaders.iter().map(|&index| self.cells[index]);
        Some(BestCell {
            fact: self.fact(leaders[0]),
            ties: level.filter(is_another).count(),
            idle,
        })
    }

    pub fn course(&self) -> Option<Course> {
        let (field, figures) = (&self.field, self.field.figures());
        let (low, high) = (field.top(Better::Lower)?, field.top(Better::Higher)?);
        let (first, last) = (low.min(high), low.max(high));
        let way = field.compare(last, first);
        let never_turns = (1..figures.len()).all(|next| field.compare(next - 1, next) != way);
        Some(if figures.len() == 1 {
            Course::Single(self.fact(0))
        } else if field.is_level() {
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
        let whole = self.reach();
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
        let variant = told.cells[0].variant;
        let track = *tracks.iter().find(|own| own.variant() == variant)?;
        let effects = if matches!(course, Course::Steady(_) | Course::Ranges(_)) {
            effects(sweep, tracks, track, measure)
        } else {
            Vec::new()
        };
        let agrees = |other: &Track| {
            let is_same = |(a, b): (&SweepCell, &SweepCell)| {
                let (ours, theirs) = (a.figure(measure), b.figure(measure));
                a.at == b.at && !theirs.is_simulated() && are_identical(ours, theirs)
            };
            other.cells.len() == track.cells.len()
                && track.cells.iter().zip(other.cells).all(is_same)
        };
        let rivals_agree = has_rivals && tracks.iter().all(agrees);
        let has_choice =
            has_rivals && !rivals_agree || matches!(effects.get(1), Some((_, Effect::Moves(_))));
        let better = measure.better.filter(|_| has_choice && all.field.varies());
        let basis = |cell: &&SweepCell| Basis::of_figure(measure, cell.figure(measure), cell.turns);
        Some(Self {
            course,
            effects,
            has_rivals,
            rivals_agree,
            best: better.and_then(|better| all.best(tracks, better)),
            step: told.step().filter(|_| moves),
            basis: all.cells.iter().map(basis).sum(),
        })
    }

    /// Whether a path is known to make no difference in the variant that is told.
    pub fn is_idle(&self, path: usize) -> bool {
        let mut effects = self.effects.iter();
        effects.any(|(own, effect)| *own == path && matches!(effect, Effect::Idle { .. }))
    }

    pub fn moves(&self) -> bool {
        matches!(self.course, Course::Steady(_) | Course::Ranges(_))
    }
}
