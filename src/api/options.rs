//! The library's form of the command line's flags.

use super::Scenario;
use crate::command::Flags;
use crate::host::Host;
use crate::report::csv::Dialect;
use crate::report::{Charts, Theme};
use crate::study::Engine;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// What to work out, and how. Each method matches the flag of its name, and has the same default.
/// A command ignores those that it has no use for.
#[derive(Debug, Clone)]
#[must_use]
pub struct Options {
    pub(super) flags: Flags,
    pub(super) like: Option<Box<Scenario>>,
    host: Option<SharedHost>,
}

/// The library leaves no state of its own in a host, so having one keeps options unwind safe.
#[derive(Clone)]
struct SharedHost(Arc<AssertUnwindSafe<Arc<dyn Host + Send>>>);

impl fmt::Debug for SharedHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Host")
    }
}

impl Default for Options {
    fn default() -> Self {
        let mut flags = Flags::default();
        flags.options.sweeps = false;
        Self {
            flags,
            like: None,
            host: None,
        }
    }
}

impl Options {
    /// Every variant, side and measure, by both engines.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only this variant, and any others that are named.
    pub fn variant(mut self, name: &str) -> Self {
        self.flags.options.variants.push(name.into());
        self
    }

    /// Only this side, and any others that are named.
    pub fn side(mut self, name: &str) -> Self {
        self.flags.options.sides.push(name.into());
        self
    }

    /// Only this measure, and any others that are named. `stall.*` means each zone's.
    pub fn show(mut self, measure: &str) -> Self {
        self.flags.options.show.push(measure.into());
        self
    }

    /// The variant that differences are taken from.
    pub fn against(mut self, name: &str) -> Self {
        self.flags.options.against = Some(name.into());
        self
    }

    /// Has [`Scenario::run`] work out the file's saved sweeps, as the command line does.
    pub fn saved_sweeps(mut self) -> Self {
        self.flags.options.sweeps = true;
        self
    }

    /// Has [`Scenario::tune`] aim to feel like this scenario, after its other wishes.
    pub fn like(mut self, scenario: &Scenario) -> Self {
        self.like = Some(Box::new(scenario.clone()));
        self
    }

    pub fn engine(mut self, engine: Engine) -> Self {
        self.flags.options.engine = engine;
        self
    }

    /// How many games of each case are simulated.
    pub fn games(mut self, games: u64) -> Self {
        self.flags.options.games = Some(games);
        self
    }

    pub fn seed(mut self, seed: u64) -> Self {
        self.flags.options.seed = seed;
        self
    }

    pub fn csv(mut self, dialect: Dialect) -> Self {
        self.flags.csv = dialect;
        self
    }

    /// The charts' size in pixels.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.flags.look.size = (width, height);
        self
    }

    pub fn theme(mut self, theme: Theme) -> Self {
        self.flags.look.theme = theme;
        self
    }

    /// An SVG file beside each PNG. Without the `png` feature, charts are always SVG.
    pub fn svg(mut self) -> Self {
        self.flags.look.svg = true;
        self
    }

    pub fn no_charts(mut self) -> Self {
        self.flags.look.charts = Charts::None;
        self
    }

    pub fn own_charts(mut self) -> Self {
        self.flags.look.charts = Charts::Own;
        self
    }

    /// Who hears the progress, can cancel the work, and has fonts for the charts.
    pub fn host(mut self, host: Arc<dyn Host + Send>) -> Self {
        self.host = Some(SharedHost(Arc::new(AssertUnwindSafe(host))));
        self
    }

    pub(super) fn any_host(&self) -> &dyn Host {
        match &self.host {
            Some(SharedHost(host)) => &*host.0,
            None => &(),
        }
    }
}
