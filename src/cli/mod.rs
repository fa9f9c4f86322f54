//! The command line: parses arguments, reads and writes files, and prints. It is the only module
//! that touches the disk, the clock or the terminal.

mod arguments;
mod console;
mod delivery;
mod desktop;
mod dice_words;
mod folder;
mod fonts;
mod help;
mod normalize_args;
mod order;
mod parse;
mod patience;
mod scenarios;
mod stop;
mod swap;
mod values;
mod watch;

use crate::scenario::Mistake;
use arguments::{Command, Run};
use std::process::ExitCode;
use stop::Stop;

/// Deep enough for a rule that is nested as far as the format allows, on any system.
const STACK_BYTES: usize = 16 << 20;

/// The `friction` program. It is public only so that `main` can call it.
pub fn command_line() -> ExitCode {
    keep_freed_memory();
    let typed: Vec<_> = std::env::args_os().skip(1).collect();
    if let Some(code) = desktop::start(&typed) {
        return code;
    }
    let Err(stop) = parse::parse(typed).and_then(start) else {
        return ExitCode::SUCCESS;
    };
    console::complain(&stop);
    stop.exit_code().into()
}

/// glibc gives freed memory back to the system until it has seen a block this large freed. The
/// solver would then spend a third of its time asking for the same pages again. Elsewhere this
/// does nothing.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

/// There is no command if the arguments only asked for help.
fn start(command: Option<Command>) -> Result<(), Stop> {
    let Some(command) = command else {
        return Ok(());
    };
    on_threads(&command, || match &command {
        Command::Completions(completions) => console::print(&completions.script()),
        Command::Run(run @ Run { watch: true, .. }) => keep_running(&command, run),
        _ => {
            let page = delivery::deliver(&order::order(&command)?)?;
            if let (Command::Run(Run { open: true, .. }), Some(page)) = (&command, page) {
                watch::open(&page);
            }
            Ok(())
        }
    })
}

fn on_threads<Done: Send>(
    command: &Command,
    work: impl FnOnce() -> Result<Done, Stop> + Send,
) -> Result<Done, Stop> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(command.threads().unwrap_or(0));
    let pool = pool.stack_size(STACK_BYTES).build().map_err(|error| {
        Stop::Failed(
            Mistake::new(format!("cannot start the threads: {error}")).advise("try --threads 1"),
        )
    })?;
    pool.install(work)
}

/// Runs the file each time that it is saved, until Ctrl-C. A mistake does not end that.
fn keep_running(command: &Command, run: &Run) -> Result<(), Stop> {
    let mut is_to_open = run.open;
    loop {
        let order = order::order(command)?;
        let source = &order.request.scenarios[0];
        let Some(path) = order.paths.first() else {
            return Err(scenarios::needs_a_file("--watch", "watch", source).into());
        };
        match delivery::deliver(&order) {
            Ok(Some(page)) if std::mem::take(&mut is_to_open) => watch::open(&page),
            Ok(_) => {}
            Err(stop) => console::complain(&stop),
        }
        if !order.output.quiet {
            console::note(&format!(
                "Watching {}. Save it to run again, or press Ctrl-C to stop.",
                source.name
            ));
        }
        watch::wait_for_change(path, &source.bytes);
    }
}
