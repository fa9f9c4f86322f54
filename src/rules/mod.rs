//! Cases in, programs out: parse, check, lower.

mod check;
pub mod code;
mod limits;
mod lower;
mod program;
mod prune;
mod recover;
mod rulebook;
mod shares;
mod syntax;
mod unread;
mod vocabulary;

pub use program::{Event, EventKind, Measure, MeasureKind, Program, Refusal, Role};
pub use rulebook::Rulebook;

#[cfg(test)]
mod tests;
