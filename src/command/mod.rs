//! The one way in: a [`Request`] and a host give a [`Report`], for every command.
//!
//! The command line, the library and the workbench each build a request, and do what they will
//! with the report. Nothing from here down touches a file, the clock or the terminal.

#[cfg(feature = "workbench")]
mod compile;
mod job;
mod recipe;
mod request;

pub use job::Job;
pub use request::{Command, Flags, Like, Request, Source};

use crate::host::Host;
use crate::report::Report;
use crate::study::Failure;

/// Carries out a request on the current rayon pool.
pub fn execute(request: &Request, host: &dyn Host) -> Result<Report, Failure> {
    Job::prepare(request)?.run(host)
}
