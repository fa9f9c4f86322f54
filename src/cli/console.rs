//! The terminal: results to stdout; progress, notes and errors to stderr. A closed pipe is no error.

use super::Stop;
use crate::host::Host;
use crate::report::terminal::Page;
use crate::scenario::Mistake;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// The width of text that goes to a file or a pipe, and the bounds on that of a terminal.
const USUAL_WIDTH: usize = 110;
const WIDTHS: (usize, usize) = (60, 130);
/// Work that is quicker than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

pub fn page() -> Page {
    let terminal = terminal_size::terminal_size_of(io::stdout());
    // The last column stays free, since some terminals add a blank line after a full one.
    Page::new(terminal.map_or(USUAL_WIDTH, |(width, _)| {
        usize::from(width.0).clamp(WIDTHS.0, WIDTHS.1) - 1
    }))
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

pub fn error(text: &str) {
    // There is nowhere left to tell of a failure to write here.
    let _ = writeln!(anstream::stderr(), "{}", text.trim_end());
}

pub fn note(sentence: &str) {
    let mut line = Page::new(usize::MAX);
    line.line(&format!("note: {sentence}"));
    error(&line.finish());
}

/// A progress bar with the time left. It shows only on a terminal, and goes when it is dropped.
pub struct Bar {
    bar: ProgressBar,
    waiting_to_show: AtomicBool,
}

impl Bar {
    pub fn new(quiet: bool) -> Self {
        let style = ProgressStyle::with_template("[{bar:30}] {percent:>3}%, {eta} left")
            .expect("the template is sound");
        let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("=> "));
        Self {
            bar,
            waiting_to_show: AtomicBool::new(!quiet),
        }
    }
}

impl Host for Bar {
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

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
