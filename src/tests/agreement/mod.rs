//! Tests on random rules: the simulator and the solver must agree with a plain reference.
//!
//! The generator builds a rule as a tree of its own. The product reads it as a scenario file, while
//! the reference plays the tree itself, so the parser and the lowering are checked too.
//!
//! `FRICTION_RULES=20000 cargo test --lib agreement` tries more rules; `FRICTION_RULES=500..600`
//! tries those seeds.

mod battles;
mod compare;
mod generate;
mod generate_battles;
mod generate_cards;
mod generate_pools;
mod generate_values;
mod halt;
mod never;
mod odds;
mod print;
mod random_rules;
mod randomness;
mod reference;
mod shrink;
mod tolerance;
mod tree;
mod values;
