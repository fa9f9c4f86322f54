//! Arguments in; files, text and an exit code out. The only module that touches the disk, the clock or the terminal.

mod arguments;
mod commands;
mod console;
mod delivery;
mod folder;
mod fonts;
mod forgive;
mod help;
mod parse;
mod recipe;
mod scenarios;
mod studies;
mod swap;
mod values;

use crate::scenario::{Mistake, Mistakes};
use crate::study::Failure;
use arguments::Command;
use std::process::ExitCode;

/// Deep enough for a rule that is nested as far as the format allows, on any system.
const STACK_BYTES: usize = 16 << 20;

/// Why a command ends without success.
#[derive(Debug)]
enum Stop {
    Study(Failure),
    /// The work could not be done or kept, through no fault in the arguments or the scenario.
    Failed(Mistake),
    /// No setting of `tune` meets the limits, as its answer has said.
    Unmet,
}

impl<Cause: Into<Failure>> From<Cause> for Stop {
    fn from(cause: Cause) -> Self {
        Self::Study(cause.into())
    }
}

impl Stop {
    fn mistakes(&self) -> Option<&Mistakes> {
        if let Self::Study(Failure::Mistakes(mistakes)) = self {
            Some(mistakes)
        } else {
            None
        }
    }
}

/// The `friction` program. It is public only so that `main` can call it.
pub fn command_line() -> ExitCode {
    let Err(stop) = parse::parse(std::env::args_os().skip(1).collect()).and_then(start) else {
        return ExitCode::SUCCESS;
    };
    match &stop {
        Stop::Study(failure) => console::error(&failure.render(true)),
        Stop::Failed(mistake) => console::error(&mistake.render(true)),
        Stop::Unmet => {}
    }
    ExitCode::from(if stop.mistakes().is_some() { 2 } else { 1 })
}

/// glibc gives freed memory back to the system until it has seen a block this large freed. The solver
/// would then spend a third of its time asking for the same pages again. Elsewhere this does nothing.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

/// There is no command if the arguments only asked for help.
fn start(command: Option<Command>) -> Result<(), Stop> {
    let Some(command) = command else {
        return Ok(());
    };
    keep_freed_memory();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(command.threads().unwrap_or(0))
        .stack_size(STACK_BYTES)
        .build();
    let no_threads = |error| {
        Stop::Failed(
            Mistake::new(format!("cannot start the threads: {error}")).advise("try --threads 1"),
        )
    };
    pool.map_err(no_threads)?.install(|| match &command {
        Command::Run(run) => studies::run(run),
        Command::Compare(compare) => studies::compare(compare),
        Command::Sweep(sweep) => studies::sweep(sweep),
        Command::Tune(tune) => studies::tune(tune),
        Command::Luck(luck) => studies::luck(luck),
        Command::Roll(roll) => commands::roll(roll),
        Command::Check(check) => commands::check(check),
        Command::List(list) => commands::list(list),
        Command::New(new) => commands::new(new),
        Command::Completions(completions) => commands::completions(completions),
    })
}
