//! Runs the engines for each command, and records their figures.
//!
//! Every study first finds its cases and checks each name that it was given, and only then starts
//! the engines.

mod cases;
mod cell;
mod check;
mod compare;
mod cross_check;
mod engines;
mod forms;
mod games;
mod goals;
mod grid;
mod habit;
mod likeness;
mod luck;
mod merge;
mod odds;
mod options;
mod parallel;
mod players;
mod roll;
mod run;
mod saved;
mod settle;
mod show;
mod subject;
mod sweep;
mod tune;
mod unsolved;
mod warnings;

#[cfg(test)]
mod tests;

pub use check::{Checked, check};
pub use compare::{compare, name_apart};
pub use luck::{is_log, luck};
pub use odds::{Posed, odds};
pub use options::{DEFAULT_SEED, Engine, MOST_GAMES, Options};
pub use players::note_players;
pub use roll::{Game, RolledTurn, roll};
pub use run::run;
pub use subject::Subject;
pub use sweep::sweep;
pub use tune::{Tuned, Wishes, tune};

use crate::progress::Cancelled;
use crate::scenario::{Mistake, Mistakes};

/// Why a study gave no findings.
#[derive(Debug, Clone)]
pub enum Failure {
    /// Something is wrong with a scenario, or with what was asked of it.
    Mistakes(Mistakes),
    /// The two engines disagree, which is a bug in one of them.
    Mismatch(String),
    /// The host asked for the work to stop.
    Cancelled,
}

impl Failure {
    pub fn render(&self, colour: bool) -> String {
        match self {
            Self::Mistakes(mistakes) => mistakes
                .iter()
                .map(|m| m.render(colour))
                .collect::<Vec<_>>()
                .join("\n\n"),
            Self::Cancelled => Mistake::new("the work was cancelled").render(colour),
            Self::Mismatch(mismatch) => {
                Mistake::new(format!("the two engines disagree: {mismatch}"))
                    .advise(
                        "this is a bug in friction, not in your rule: please report it, with the \
                     scenario and the command",
                    )
                    .render(colour)
            }
        }
    }
}

impl From<Cancelled> for Failure {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<Mistakes> for Failure {
    fn from(mistakes: Mistakes) -> Self {
        Self::Mistakes(mistakes)
    }
}

impl From<Mistake> for Failure {
    fn from(mistake: Mistake) -> Self {
        Self::Mistakes(vec![mistake])
    }
}

/// Names for a message: the first few in back quotes, and how many more there are.
fn some_of<Item: AsRef<str>>(names: impl IntoIterator<Item = Item>, most: usize) -> String {
    let quoted = names.into_iter().map(|name| format!("`{}`", name.as_ref()));
    crate::text::some_of(&quoted.collect::<Vec<_>>(), most + 1)
}

/// The mistake of naming a variant, side, measure or sweep that isn't there.
fn no_such(kind: &str, written: &str, known: &[&str]) -> Mistake {
    let advice = crate::scenario::did_you_mean(written, known.iter().copied()).unwrap_or_else(
        || match known {
            [] => format!("this scenario has no {kind}s"),
            _ => format!("choose from {}", some_of(known, 40)),
        },
    );
    Mistake::new(format!("there is no {kind} called `{}`", written.trim())).advise(advice)
}
