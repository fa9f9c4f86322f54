//! Findings in, text and files out. Computes no statistics and touches no disk.

pub mod csv;
pub mod figures;
pub mod illustrated;
pub mod json;
pub mod manifest;
pub mod sheets;
pub mod shell;
pub mod slug;
pub mod text;
