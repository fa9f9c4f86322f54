//! Reads scenario files and the flags that change them, and holds the built-in library.
//!
//! A file is decoded, tidied and parsed into a tree. `layer` checks each layer of that tree and
//! gives it a standard shape. For each case, `stack` picks the layers, `merge` lays one on another,
//! and `build` makes the [`Case`].

mod added_measure;
mod additions;
mod append;
mod as_run;
mod battle;
mod build;
mod case;
mod change;
mod decode;
mod dice_question;
mod dotted_names;
mod file;
mod file_paths;
mod flag;
mod layer;
pub mod library;
pub mod limits;
mod merge;
mod mistake;
mod name;
mod near;
mod origin;
mod parameters;
mod parse;
mod path;
mod read;
mod read_requests;
mod render;
mod requests;
mod reserved;
pub mod rolls;
mod rule_text;
mod separators;
mod source;
mod stack;
mod step_order;
mod suggest;
mod tidy;
mod toml_errors;
#[cfg(feature = "workbench")]
mod top_layer;
pub mod tree;
mod validate;
mod varied_words;
mod vary;
pub mod write;
#[cfg(feature = "workbench")]
mod written;

#[cfg(test)]
mod tests;

pub use additions::NearMiss;
pub use build::USUAL_TURNS;
pub use case::*;
pub use change::Change;
pub use dice_question::DiceQuestion;
pub use file::{ScenarioFile, VariantInfo};
pub use layer::{MOVE_UP, UNTIL_IT_ENDS};
pub use limits::{MOST_CASES, MOST_FILE_BYTES};
pub use mistake::{Mistake, Mistakes};
pub use name::{Name, key_of};
pub use near::Speller;
pub use origin::Origin;
pub use requests::*;
pub use reserved::{faces_of, is_reserved};
pub use rule_text::RuleText;
pub use source::{Position, Source, Span};
pub use suggest::{advice_on_printed_value, did_you_mean, nearest, spellable};
pub use vary::Vary;
#[cfg(feature = "workbench")]
pub use {
    decode::decode,
    path::holds_rule_text,
    tidy::{plain, quoted_length, tidy},
    written::{Written, written_values},
};
