//! Tests that span several modules, and what the modules' own tests share.

mod agreement;
mod best_play;
mod cancel;
mod claims;
mod misspelling;
pub mod support;
