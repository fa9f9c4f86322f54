//! Tells a tabletop wargamer what a command rule really does.

mod exact;
mod report;
mod rules;
mod scenario;
mod simulate;
mod stats;
mod study;
