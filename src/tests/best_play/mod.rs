//! Tests on random rules with choices: best play must be what a brute-force search finds.
//!
//! The generator builds a rule as a tree of its own. The product reads it as a scenario file,
//! through the public library, while the search plays the tree itself in every way.
//!
//! `FRICTION_CHOICES=20000 cargo test --lib best_play` tries more rules;
//! `FRICTION_CHOICES=500..600` tries those seeds.

mod compare;
mod generate;
mod generate_steps;
mod generate_values;
mod moves;
mod print;
mod random_rules;
mod search;
mod shrink;
mod tree;
mod world;
