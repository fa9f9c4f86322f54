//! What a command is asked to do, as plain data.

use crate::report::Look;
use crate::report::csv::Dialect;
use crate::scenario::{Mistakes, ScenarioFile, library};
use crate::study::Options;

#[derive(Debug, Clone)]
pub struct Request {
    pub command: Command,
    /// Several for `compare`, none for `list` and `odds`, and otherwise one.
    pub scenarios: Vec<Source>,
    pub flags: Flags,
}

/// Each command, with the arguments that only it takes, as they were typed.
#[derive(Debug, Clone)]
pub enum Command {
    Run,
    Compare,
    Sweep {
        vary: Vec<String>,
    },
    Tune {
        vary: Vec<String>,
        want: Vec<String>,
        like: Option<Like>,
        /// The name of the variant that is to keep the winner.
        save: Option<String>,
    },
    Luck {
        seen: Vec<String>,
    },
    Odds {
        /// Each holds one question, or several with `;` between them.
        questions: Vec<String>,
    },
    Roll,
    Check,
    List,
    New {
        /// What the copy will be called.
        file: String,
    },
}

impl Command {
    /// Whether its report has pages to read.
    pub(super) fn has_page(&self) -> bool {
        matches!(
            self,
            Self::Run | Self::Compare | Self::Sweep { .. } | Self::Tune { .. }
        )
    }
}

/// The scenario that `tune` aims to feel like.
#[derive(Debug, Clone)]
pub struct Like {
    pub scenario: Source,
    /// How many of the wishes count before it.
    pub after: usize,
}

/// What several commands take. A command ignores those that it has no use for.
#[derive(Debug, Clone, Default)]
pub struct Flags {
    /// Each is `PATH=VALUE`.
    pub set: Vec<String>,
    /// Each is `NAME=QUESTION`.
    pub measure: Vec<String>,
    pub options: Options,
    pub csv: Dialect,
    pub look: Look,
}

/// A scenario file's bytes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    /// The file's path as it was typed, or the name of a built-in scenario.
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_built_in: bool,
}

impl Source {
    pub fn built_in(name: &str) -> Option<Self> {
        library::find(name).map(|found| Self {
            name: found.name.into(),
            bytes: found.text.into(),
            is_built_in: true,
        })
    }

    pub fn read(&self) -> Result<ScenarioFile, Mistakes> {
        let extension = if self.is_built_in { ".toml" } else { "" };
        ScenarioFile::read(&format!("{}{extension}", self.name), &self.bytes)
    }

    /// What a report calls it. A report may be published, so it names no folder.
    pub fn published_name(&self) -> &str {
        let file = std::path::Path::new(&self.name).file_name();
        file.and_then(|file| file.to_str()).unwrap_or(&self.name)
    }
}
