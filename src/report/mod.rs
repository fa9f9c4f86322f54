//! Findings in, text and files out. Computes no statistics and touches no disk.

mod cases;
mod charts;
pub mod csv;
mod drawing;
pub mod figures;
pub mod illustrated;
pub mod json;
pub mod manifest;
mod page;
mod plots;
mod reading;
pub mod sheets;
pub mod shell;
pub mod slug;
mod sweeps;
pub mod terminal;
#[cfg(test)]
mod tests;
mod wording;
