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
//! Every command of the program is here, and [`Results`] has the same text, JSON and files. The
//! library itself touches no file and prints nothing. It works on the current rayon thread pool,
//! and a [`Host`] can follow its progress or cancel it.
//!
//! The default features are `cli`, for the program, and `png`. Without `png`, charts are SVG.

// A few items serve only the program. The default build still finds any that serve nothing.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "cli")]
mod cli;
mod command;
mod conclusions;
mod exact;
mod host;
mod policy;
mod progress;
mod records;
mod report;
mod rules;
mod scenario;
mod simulate;
mod stats;
mod study;
mod text;
mod wish;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod workbench;

pub use api::{Case, Error, Figure, Mistake, Options, Results, Scenario, list, odds};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command_line;
pub use host::{Font, Host};
pub use report::Theme;
pub use report::csv::Dialect as Csv;
pub use study::Engine;

#[cfg(test)]
mod tests;
