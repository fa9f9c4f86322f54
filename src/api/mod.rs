//! The public library. Each method builds a request for the command layer. Every type is opaque,
//! so the insides may change.

mod error;
mod options;
mod results;
mod scenario;

pub use error::{Error, Mistake};
pub use options::Options;
pub use results::{Case, Figure, Results};
pub use scenario::{Scenario, list, odds};
