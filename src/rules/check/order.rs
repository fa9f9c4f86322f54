//! Says which steps are played when, for the lowering and for the trace alike.

use super::{Rules, SideId, StepRule};
use crate::scenario::Name;

/// Some of the steps of one side, or of the battle.
#[derive(Clone, Copy)]
pub enum Steps<'n> {
    SetUp,
    /// Those of every turn, or just the one that is named.
    Acts(Option<&'n Name>),
}

impl<'a> Rules<'a> {
    /// The battle sets up first, and then each side.
    pub fn set_up_order(&self) -> impl Iterator<Item = SideId> + use<> {
        [self.symbols.battle()].into_iter().chain(self.side_ids())
    }

    /// Whether the battle's own steps say when the sides act. If not, each acts in turn.
    pub fn is_directed(&self) -> bool {
        let mut own = self.steps_of(self.symbols.battle(), Steps::Acts(None));
        own.next().is_some()
    }

    /// In the order of play.
    pub fn steps_of(&self, side: SideId, which: Steps) -> impl Iterator<Item = &StepRule<'a>> {
        let is_wanted = move |step: &StepRule| match which {
            Steps::SetUp => step.stated.is_set_up,
            Steps::Acts(only) => {
                !step.stated.is_set_up && only.is_none_or(|only| only.key == step.stated.name.key)
            }
        };
        (self.steps.iter()).filter(move |step| step.side == side && is_wanted(step))
    }
}
