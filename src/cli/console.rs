//! The terminal: results to stdout; progress, notes and errors to stderr. A closed pipe is no
//! error.

use super::fonts::SystemFonts;
use super::stop::Stop;
use crate::host::{Font, Host};
use crate::report::{Screen, json};
use crate::scenario::Mistake;
use crate::study::Failure;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// The bounds on the width of a terminal.
const WIDTHS: (usize, usize) = (60, 130);
/// Work that is quicker than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

pub fn width() -> usize {
    // The last column stays free, since some terminals add a blank line after a full one.
    let usable = |columns: u16| usize::from(columns).clamp(WIDTHS.0, WIDTHS.1) - 1;
    let size = terminal_size::terminal_size_of(io::stdout());
    size.map_or(Screen::USUAL_WIDTH, |(width, _)| usable(width.0))
}

pub fn print(text: &str) -> Result<(), Stop> {
    write(io::stdout().lock(), text)
}

/// Colours are kept only for a terminal, and not under `NO_COLOR`.
pub fn print_styled(text: &str) -> Result<(), Stop> {
    write(anstream::stdout().lock(), text)
}

fn write(mut stdout: impl Write, text: &str) -> Result<(), Stop> {
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Stop::Failed(Mistake::new(
            format!("cannot print the results: {error}"),
        ))),
        _ => Ok(()),
    }
}

fn error(text: &str) {
    // There is nowhere left to tell of a failure to write here.
    let _ = writeln!(anstream::stderr(), "{}", text.trim_end());
}

pub fn complain(stop: &Stop) {
    if let Some(message) = stop.message() {
        error(&message);
    }
}

pub fn warn(warnings: &[Mistake]) {
    for warning in warnings {
        error(&warning.render_warning(true));
        error("");
    }
}

/// Prints the mistakes as JSON where that is what was asked for, as it is by `check --json`.
pub fn with_json(stop: Stop, is_asked_for: bool) -> Stop {
    match &stop {
        Stop::Study(Failure::Mistakes(mistakes)) if is_asked_for => {
            print(&json::mistakes(mistakes)).err().unwrap_or(stop)
        }
        _ => stop,
    }
}

pub fn note(sentence: &str) {
    let mut line = Screen::new(usize::MAX);
    line.line(&format!("note: {sentence}"));
    error(&line.finish());
}

/// The host of a command: the computer's fonts, and a progress bar with the time left, which
/// shows only on a terminal.
pub struct Terminal {
    fonts: SystemFonts,
    bar: ProgressBar,
    waiting_to_show: AtomicBool,
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        let style = ProgressStyle::with_template("[{bar:30}] {percent:>3}%, {eta} left")
            .expect("the template is sound");
        let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("=> "));
        Self {
            bar,
            fonts: SystemFonts::default(),
            waiting_to_show: AtomicBool::new(!quiet),
        }
    }

    /// Takes the bar away.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Host for Terminal {
    fn font_with(&self, character: char) -> Option<Font> {
        self.fonts.font_with(character)
    }

    fn progress(&self, done: u64, total: u64) {
        if self.waiting_to_show.load(Relaxed)
            && self.bar.elapsed() > PATIENCE
            && self.waiting_to_show.swap(false, Relaxed)
        {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_length(total);
        self.bar.set_position(done);
    }
}
