//! The program as it is started from a desktop: with scenarios dropped on it, or by a double-click.
//! Its window then closes as soon as it ends, and its working folder may be any.

use super::order::{self, Out};
use super::stop::Stop;
use super::{console, delivery, parse, watch};
use crate::scenario::library;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const WELCOME: &str = "friction tells a wargamer what a command rule really does.

To try it, type zonal-command and press Enter. Its report opens in your browser.
To run a rule of your own, drag its file into this window and press Enter.
To write one, start from a file in the scenarios folder, or follow docs/tutorial.md.

There is more to it in a terminal: start it there with --help.
";
const AGAIN: &str = "\nDrag a scenario file here and press Enter to run it.\n";
const PROMPT: &str = "Enter by itself closes this window.\n> ";
/// In the user's home folder.
const HOME_REPORTS: &str = "friction-reports";

/// `None` if the arguments are for the usual command line.
pub fn start(typed: &[OsString]) -> Option<ExitCode> {
    let has_window = has_own_window();
    let are_scenarios = match typed {
        [] => has_window,
        [first, ..] if parse::is_command_or_flag(first) => false,
        [only] => is_scenario(only.as_ref()),
        several => several.iter().all(|path| Path::new(path).is_file()),
    };
    if !are_scenarios {
        return None;
    }
    let codes = typed.iter().map(|path| run(path.as_ref(), has_window));
    let mut code = codes.max().unwrap_or(0);
    let mut greeting = if typed.is_empty() { WELCOME } else { AGAIN };
    while let Some(line) = has_window.then(|| ask(greeting)).flatten() {
        code = run(&dragged(&line), has_window);
        greeting = AGAIN;
    }
    Some(code.into())
}

/// A desktop starts a program by its whole path, which a person at a shell seldom types. PowerShell
/// does so too, where the cost is one press of Enter. To know for sure takes unsafe code.
fn has_own_window() -> bool {
    let program = std::env::args_os().next().map(PathBuf::from);
    program.is_some_and(|program| program.is_absolute())
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
}

/// Any other word is more likely a misspelt command.
fn is_scenario(typed: &Path) -> bool {
    let is_toml = |ending: &std::ffi::OsStr| ending.eq_ignore_ascii_case("toml");
    typed.is_absolute()
        || typed.extension().is_some_and(is_toml)
        || typed.is_file()
        || typed.with_added_extension("toml").is_file()
        || typed.to_str().and_then(library::find).is_some()
}

/// `None` for an empty line, or the end of the input.
fn ask(greeting: &str) -> Option<String> {
    console::print(&format!("{greeting}{PROMPT}")).ok()?;
    let line = io::stdin().lines().next()?.ok()?;
    Some(line.trim().to_owned()).filter(|line| !line.is_empty())
}

/// The path that a terminal typed for a file that was dragged into it. Windows puts it in double
/// quotes, Linux in single ones, and macOS puts a backslash before each odd character.
fn dragged(line: &str) -> PathBuf {
    let inside = |quote| line.strip_prefix(quote)?.strip_suffix(quote);
    if let Some(path) = inside('"') {
        return path.into();
    }
    if let Some(path) = inside('\'') {
        return path.replace(r"'\''", "'").into();
    }
    if !line.starts_with('/') || Path::new(line).exists() {
        return line.into();
    }
    let (mut path, mut letters) = (String::new(), line.chars());
    while let Some(letter) = letters.next() {
        path.extend(match letter {
            '\\' => letters.next(),
            _ => Some(letter),
        });
    }
    path.into()
}

/// Gives the exit code.
fn run(scenario: &Path, has_window: bool) -> u8 {
    let Err(stop) = run_and_open(scenario, has_window) else {
        return 0;
    };
    console::complain(&stop);
    // A file manager on Linux gives a program no window at all.
    let has_desktop = ["DISPLAY", "WAYLAND_DISPLAY"].map(std::env::var_os) != [None, None];
    if has_desktop && scenario.is_absolute() && !io::stderr().is_terminal() {
        // There is nowhere left to tell of a failure here.
        let _ = show_in_a_file(&stop);
    }
    stop.exit_code()
}

fn run_and_open(scenario: &Path, has_window: bool) -> Result<(), Stop> {
    let command = parse::run_of(scenario)?;
    let mut order = order::order(&command)?;
    let beside = match order.paths.first() {
        Some(file) => Some(file.with_file_name(order::REPORTS)),
        None if has_window => None,
        None => Some(order::REPORTS.into()),
    };
    let at_home = std::env::home_dir().map(|home| home.join(HOME_REPORTS));
    if beside.is_some() || at_home.is_some() {
        order.out = Out::FirstOf(beside.into_iter().chain(at_home).collect());
    }
    if let Some(page) = super::on_threads(&command, || delivery::deliver(&order))? {
        watch::open(&page);
    }
    Ok(())
}

fn show_in_a_file(stop: &Stop) -> io::Result<()> {
    let mut file = tempfile::Builder::new()
        .prefix("friction-error-")
        .suffix(".txt")
        .disable_cleanup(true)
        .tempfile()?;
    let message = stop.message().unwrap_or_default();
    writeln!(file, "{}", anstream::adapter::strip_str(&message))?;
    watch::open(file.path());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dragged_file_is_read_as_each_terminal_types_it() {
        for (line, path) in [
            (r#""C:\My rules\club.toml""#, r"C:\My rules\club.toml"),
            (r"C:\rules\club.toml", r"C:\rules\club.toml"),
            (r"\\server\club.toml", r"\\server\club.toml"),
            (r"/rules/Ney\'s\ \(1\).toml", "/rules/Ney's (1).toml"),
            (r"'/rules/Ney'\''s (1).toml'", "/rules/Ney's (1).toml"),
            ("zonal-command", "zonal-command"),
        ] {
            assert_eq!(dragged(line), Path::new(path));
        }
    }
}
