//! The compiler for rule text. It turns a case into a [`Program`] that both engines can run.
//!
//! `syntax` parses the text, `check` resolves its names and finds its mistakes, and `lower` makes
//! the code that `code` describes. [`Rulebook`] runs these stages.

mod actions;
mod check;
pub mod code;
mod dice_question;
mod games;
mod labels;
mod length;
mod limits;
mod lower;
pub mod play;
mod program;
mod prune;
mod recover;
mod rulebook;
pub mod scalar;
mod second_form;
mod shares;
mod syntax;
mod unread;
mod vocabulary;
mod warn;

pub use dice_question::check_dice_question;
pub use labels::{Label, Labels};
pub use length::GameLength;
pub use limits::{MOST_DICE, MOST_FACES, STEP_NUMBERS};
pub use program::{Event, EventKind, Given, Measure, MeasureKind, Program, Refusal, Role, Showing};
pub use rulebook::Rulebook;
#[cfg(feature = "workbench")]
pub use {
    actions::Endings,
    syntax::lexer::{Token, TokenKind, tokenize},
};

#[cfg(test)]
mod tests;
