//! friction as its users meet it: the program, the library and the docs.

mod bad_flags;
mod bad_input;
mod commands;
mod common;
mod compatibility;
mod known_answers;
mod reports;
mod rule_text;
mod safe_output;
mod tuning;
