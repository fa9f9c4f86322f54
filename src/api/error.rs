//! Why a command gave no results.

use crate::progress::Cancelled;
use crate::scenario;
use crate::study::Failure;
use std::fmt;

/// Mistakes in a scenario or in what was asked of it, or a cancel. It displays as the command line
/// would print it.
#[derive(Clone)]
pub struct Error(Failure);

impl Error {
    pub fn mistakes(&self) -> Vec<Mistake> {
        match &self.0 {
            Failure::Mistakes(mistakes) => mistakes.iter().cloned().map(Mistake).collect(),
            Failure::Mismatch(_) | Failure::Cancelled => Vec::new(),
        }
    }

    /// Whether the host stopped the work.
    pub fn is_cancelled(&self) -> bool {
        matches!(self.0, Failure::Cancelled)
    }
}

/// One thing that is wrong or, as a warning, that may be.
#[derive(Debug, Clone)]
pub struct Mistake(pub(super) scenario::Mistake);

impl Mistake {
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to write instead.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice.as_deref()
    }

    /// The name of the file or flag that it lies in.
    pub fn source(&self) -> Option<&str> {
        self.0.span.as_ref().map(|span| span.source.name.as_str())
    }

    /// The line and column of its first character, up to those just past its last. Both count
    /// from 1, and columns count characters.
    pub fn span(&self) -> Option<std::ops::Range<(usize, usize)>> {
        let span = self.0.span.as_ref()?;
        let [start, end] = [span.start(), span.end()].map(|at| (at.line, at.column));
        Some(start..end)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.render(false))
    }
}

/// As `Display`, so that `unwrap` and `?` in `main` show the message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self(failure)
    }
}

impl From<Cancelled> for Error {
    fn from(cancelled: Cancelled) -> Self {
        Self(cancelled.into())
    }
}

impl From<scenario::Mistakes> for Error {
    fn from(mistakes: scenario::Mistakes) -> Self {
        Self(mistakes.into())
    }
}

impl From<scenario::Mistake> for Error {
    fn from(mistake: scenario::Mistake) -> Self {
        Self(mistake.into())
    }
}
