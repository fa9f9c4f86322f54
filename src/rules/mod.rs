//! Cases in, programs out: parse, check, lower.

pub mod code;
mod program;

pub use program::{Event, EventKind, Measure, MeasureKind, Program, Refusal};

use crate::scenario::{Case, Mistakes, Name};

/// What is known of a whole file: its words, and the attributes that any of its cases has.
pub struct Rulebook;

impl Rulebook {
    /// Checks every case of a file, as it is before any `--set` and with every `--measure`.
    /// `words` is each place where any layer holds a word. `[checks]` are left to [`Self::lower`].
    pub fn read(_cases: &[Case], _words: &[Name]) -> Result<Self, Mistakes> {
        todo!()
    }

    /// Checks one case, which a `--set` may have changed, and lowers it.
    pub fn lower(&self, _case: &Case) -> Result<Program, Refusal> {
        todo!()
    }

    /// As [`Self::lower`], with a note for each die, card and variable that is set.
    pub fn narrate(&self, _case: &Case) -> Result<Program, Refusal> {
        todo!()
    }
}
