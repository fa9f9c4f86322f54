//! What a terminal shows: first the answer in plain sentences, then the figures behind it.

mod aids;
mod layout;
pub mod odds;
pub mod overview;
pub mod roll;
pub mod study;

pub use layout::Screen;
