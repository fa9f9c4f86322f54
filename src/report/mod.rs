//! Findings in, text and files out. Computes no statistics and touches no disk.

pub mod figures;
pub mod illustrated;
pub mod slug;
