//! What the solver had met by the time that it gave a figure up.

use super::slice::Slice;
use crate::rules::Label;
use crate::rules::code::{Code, Op, Running, Value};

/// How far the work on a question got. Every count is a least one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extent {
    /// The states that were met.
    pub states: usize,
    /// The turn that was being worked out, if the game was being followed.
    pub turn: Option<u32>,
    /// The most ways, unlike in what is still to be read, that a turn went from one state.
    pub ways: usize,
    /// The most passes that one loop made.
    pub passes: u32,
    /// Whether the dice were solved, and it was the running values that were being followed.
    pub is_running: bool,
    /// Whether most of the work went on carrying known states from turn to turn.
    pub is_stepping: bool,
    /// Whether it stopped at a limit on size, which no larger allowance would raise.
    pub is_out_of_room: bool,
    /// Each carried value of the rule's state, with how many numbers it was seen to take.
    pub widths: Vec<(Value, usize)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Obstacle {
    pub extent: Extent,
    /// The state that varies, what multiplies the states most coming first.
    pub remembered: Vec<Label>,
    /// The steps and decks whose rolls it depends on, those with most rolls first.
    pub rolled: Vec<Label>,
    /// Among the running values that it depends on.
    pub streaks: usize,
    pub totals: usize,
    pub share: Share,
}

/// How much of the work that a measure may have was there for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Share {
    Whole,
    /// That of a minor reading.
    Minor,
    /// What the other measures left.
    Leftover,
}

impl Obstacle {
    pub fn new(code: &Code, slice: &Slice, extent: Extent) -> Self {
        let those = |is_one: fn(&Op) -> bool| {
            let values = slice.values.iter().copied();
            values.filter(move |&value| is_one(code.op(value)))
        };
        let varied = (extent.widths.iter())
            .filter(|&&(value, width)| width > 1 && slice.needs(value))
            .map(|&(value, width)| (value, width.next_power_of_two().ilog2()));
        let rolls = those(|op| matches!(op, Op::Roll { .. })).map(|roll| (roll, 1));
        Self {
            remembered: heaviest_first(code, varied),
            rolled: heaviest_first(code, rolls),
            streaks: those(|op| matches!(op, Op::Running(Running::Streak, _))).count(),
            totals: those(|op| matches!(op, Op::Running(Running::Total, _))).count(),
            share: Share::Whole,
            extent,
        }
    }
}

/// The labels of some weighted values, each once.
fn heaviest_first(code: &Code, values: impl Iterator<Item = (Value, u32)>) -> Vec<Label> {
    let mut labels: Vec<(&Label, u32)> = Vec::new();
    for (label, weight) in values.filter_map(|(value, by)| Some((code.labels.of(value)?, by))) {
        match labels.iter_mut().find(|(known, _)| *known == label) {
            Some((_, sum)) => *sum += weight,
            None => labels.push((label, weight)),
        }
    }
    labels.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
    labels.into_iter().map(|(label, _)| label.clone()).collect()
}
