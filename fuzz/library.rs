//! Runs the library on a small budget, and checks what must hold of any result.

use friction::{Engine, Error, Host, Mistake, Options, Results};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Cancels by counting polls, so that a finding can be repeated.
#[derive(Default)]
struct Impatient(AtomicU32);

impl Host for Impatient {
    fn is_cancelled(&self) -> bool {
        const MOST_POLLS: u32 = 500;
        self.0.fetch_add(1, Relaxed) >= MOST_POLLS
    }
}

/// For one command.
pub fn brief(engine: Engine) -> Options {
    let host = Arc::new(Impatient::default());
    Options::new().engine(engine).games(32).host(host)
}

/// The solver goes first, so where it uses up the budget the simulator gets another.
pub fn on_both_engines(run: impl Fn(&Options) -> Result<Results, Error>) -> Result<Results, Error> {
    match run(&brief(Engine::Both)) {
        Err(error) if error.is_cancelled() => run(&brief(Engine::Simulate)),
        outcome => outcome,
    }
}

/// `typed` is the text that every mistake with a place must lie in, where that is known.
pub fn judge(outcome: Result<Results, Error>, typed: Option<&str>) -> Option<Results> {
    let mistakes = match &outcome {
        Ok(results) => {
            check_figures(results);
            check_plain(&results.text());
            results.warnings()
        }
        Err(error) if error.is_cancelled() => return None,
        Err(error) => {
            let (message, mistakes) = (error.to_string(), error.mistakes());
            assert!(!mistakes.is_empty(), "the engines disagree: {message}");
            check_plain(&message);
            mistakes
        }
    };
    if let Some(typed) = typed {
        for mistake in &mistakes {
            check_place(mistake, typed);
        }
    }
    outcome.ok()
}

fn check_place(mistake: &Mistake, typed: &str) {
    // The reader may write `…` as two full stops.
    let width = |line: &str| line.chars().count() + line.matches('…').count();
    let is_inside = |(line, column): (usize, usize)| {
        let line = typed.split('\n').nth(line - 1);
        line.is_some_and(|line| column <= width(line) + 1)
    };
    if let Some(Range { start, end }) = mistake.span() {
        let is_sound = start <= end && is_inside(start) && is_inside(end);
        assert!(is_sound, "{mistake:?} lies outside the text");
    }
}

/// Users' text must not steer the terminal.
fn check_plain(shown: &str) {
    let steers = |letter: char| letter.is_control() && letter != '\n';
    assert!(!shown.contains(steers), "{shown:?}");
}

fn check_figures(results: &Results) {
    for case in results.cases() {
        for measure in case.measures() {
            let figure = case.figure(measure);
            assert!(
                figure.is_none_or(|figure| figure.value().is_finite()),
                "{measure}"
            );
        }
    }
}
