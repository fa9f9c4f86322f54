//! What the text editor needs: mistakes to underline, tokens to colour, names and snippets.

pub mod offsets;
pub mod outline;
pub mod problems;
pub mod snippets;
pub mod vocabulary;
