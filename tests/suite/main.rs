//! friction as its users meet it: the program, the library and the docs.

mod bad_input;
mod common;
mod rule_text;
