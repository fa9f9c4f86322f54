//! friction as its users meet it: the program, the library and the docs.

mod common;
