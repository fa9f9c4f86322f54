//! Text in, cases out: decoding, layers, paths and the built-in library.

mod case;
mod mistake;
mod requests;
mod source;

pub use case::*;
pub use mistake::{Mistake, Mistakes, did_you_mean};
pub use requests::*;
pub use source::{Name, Place, RuleText, Source, key_of};
