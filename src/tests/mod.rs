//! Tests that span several modules, and what the modules' own tests share.

mod agreement;
pub mod support;
