//! Tells a tabletop wargamer what a command rule really does.
//!
//! Load a [`Scenario`], change it, run it and read the [`Results`]:
//!
//! ```
//! use friction::{Engine, Options, Scenario};
//!
//! let mut scenario = Scenario::built_in("zonal-command")?;
//! scenario.set("base=3")?;
//! let options = Options::new().variant("baseline").show("stall.*").engine(Engine::Exact);
//! let results = scenario.run(&options)?;
//!
//! let stalls = results.cases()[0].figure("stall.left").unwrap();
//! assert!((stalls.value() - 247.0 / 729.0).abs() < 1e-12);
//! # Ok::<(), friction::Error>(())
//! ```
//!
//! The library touches no file and prints nothing. It works on the current rayon thread pool.

mod api;
mod cli;
mod exact;
mod host;
mod progress;
mod report;
mod rules;
mod scenario;
mod simulate;
mod stats;
mod study;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod workbench;

pub use api::{Case, Error, Figure, Options, Results, Scenario};
#[doc(hidden)]
pub use cli::command_line;
pub use host::{Font, Host};
pub use study::Engine;

#[cfg(test)]
mod agreement;
#[cfg(test)]
mod testing;
