//! The engine's side of the browser workbench: it answers the requests that
//! `web/src/protocol/messages.ts` lists, in JSON.
//!
//! The text of a scenario is the one source of truth. `view` and `tree` read a layer of it,
//! `forms` shows that layer, and `edit` changes it through `document`. `editor` serves the text
//! editor, and `studies` puts requests to the command layer.

mod alignment;
mod choices;
mod dice;
mod document;
mod edit;
mod editor;
mod forms;
mod gallery;
mod link;
mod requests;
mod source;
mod studies;
mod tree;
mod view;

#[cfg(test)]
mod tests;

pub use requests::{Outcome, Workbench};
