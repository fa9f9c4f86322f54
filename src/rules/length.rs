//! How long the games of a case can last.

use super::actions::{Actions, Endings};
use crate::scenario::limits::MOST_TURNS;
use crate::scenario::{Mistake, Turns, UNTIL_IT_ENDS, USUAL_TURNS};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum GameLength {
    Fixed(u32),
    /// In a file where any case can end, though this one may not.
    AtMost(u32),
    UntilItEnds,
}

impl Default for GameLength {
    fn default() -> Self {
        Self::Fixed(USUAL_TURNS as u32)
    }
}

impl GameLength {
    pub(super) fn of(turns: &Turns, own: &Actions, file: &Endings) -> Result<Self, Mistake> {
        let ending = file.first.as_ref().or(own.ending.as_ref());
        match (turns, ending) {
            (&Turns::AtMost(turns), None) => Ok(Self::Fixed(turns)),
            (&Turns::AtMost(turns), Some(_)) => Ok(Self::AtMost(turns)),
            (Turns::UntilItEnds(span), _) if own.ending.is_none() => {
                let message =
                    format!("`turns` is \"{UNTIL_IT_ENDS}\", but no step can end the game");
                let advice = "put `end game` in a step, as in `if tally > 35 { \
                    end game }`, or give a number of turns";
                Err(Mistake::at(span, message).advise(advice))
            }
            (Turns::UntilItEnds(_), _) => Ok(Self::UntilItEnds),
            (Turns::Unstated, None) => Ok(Self::default()),
            (Turns::Unstated, Some(_)) if file.is_in_every_case && own.ending.is_some() => {
                Ok(Self::UntilItEnds)
            }
            (Turns::Unstated, Some(ending)) => {
                let message =
                    "only some variants or sides can end the game, so the file must state `turns`";
                let advice = "put the most turns that a game can last at the \
                    top of the file, as in `turns = 24`";
                Err(Mistake::at(ending, message).advise(advice))
            }
        }
    }

    /// The length of every game, unless some can end.
    pub fn fixed(self) -> Option<u32> {
        match self {
            Self::Fixed(turns) => Some(turns),
            _ => None,
        }
    }

    /// What `turns` is. `None` for a game that is played until it ends.
    pub fn limit(self) -> Option<u32> {
        match self {
            Self::Fixed(turns) | Self::AtMost(turns) => Some(turns),
            Self::UntilItEnds => None,
        }
    }

    /// No game is played for longer.
    pub fn most(self) -> u32 {
        self.limit().unwrap_or(MOST_TURNS as u32)
    }

    /// What `first(C)` is if C never held.
    pub fn never(self) -> i64 {
        self.fixed().map_or(MOST_TURNS, i64::from) + 1
    }
}
