//! How a measure moves through a game.

use super::{Field, ROUNDING};
use crate::records::{Figure, MeasureResult};
use crate::scenario::Better;
use crate::stats::ERRORS_IN_MARGIN;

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
    let is_sure = whole_game.exact.is_some() || whole_game.has_many_games();
    let Some(mean) = whole_game.value().filter(|_| is_sure) else {
        return false;
    };
    let errors = (2.0 * (2.0 * by_turn.len() as f64 / FALSE_ALARMS).ln()).sqrt();
    let rounding = ROUNDING * mean.abs().max(1.0);
    by_turn.iter().any(|turn| {
        let allowed = errors * turn.margin() / ERRORS_IN_MARGIN + rounding;
        turn.value()
            .is_some_and(|value| (value - mean).abs() > allowed)
    })
}
