//! Counts the work of one command for its host, and passes on a cancel.

use crate::host::Host;
use std::sync::{Mutex, PoisonError};

/// The host asked for the work to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cancelled;

/// A unit of work is about one simulated turn.
pub struct Progress<'a> {
    host: &'a dyn Host,
    /// Held while the host is told, so that it never hears a count fall.
    count: Mutex<Count>,
}

#[derive(Default)]
struct Count {
    done: u64,
    total: u64,
}

impl<'a> Progress<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self {
            host,
            count: Mutex::default(),
        }
    }

    /// Adds work that lies ahead.
    pub fn expect(&self, work: u64) {
        let mut count = self.count.lock().unwrap_or_else(PoisonError::into_inner);
        count.total = count.total.saturating_add(work);
    }

    /// Counts work that was expected and is now done.
    pub fn advance(&self, work: u64) {
        let mut count = self.count.lock().unwrap_or_else(PoisonError::into_inner);
        count.done = count.done.saturating_add(work);
        self.host.progress(count.done, count.total.max(count.done));
    }

    /// Fails once the host has cancelled.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.host.is_cancelled() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }
}
