//! Settles what `player.goal` and `player.plays` mean as paths.
//!
//! They have the shape of `SIDE.PARAMETER`, and are parsed as that. A file's own names win, so only
//! a file with no such side and parameter takes them for the keys of `[player]`.

use super::path::Path;
use super::{Change, Mistakes, ScenarioFile};
use std::borrow::Cow;

impl ScenarioFile {
    pub(super) fn meant_path<'a>(&self, path: &'a Path) -> Cow<'a, Path> {
        let is_own = || {
            let mut parameters = path.parameter().into_iter();
            self.side_of(path).is_some()
                && parameters.any(|name| self.statements_of(name).next().is_some())
        };
        match path.as_key_of_player() {
            Some(of_player) if !is_own() => Cow::Owned(of_player),
            _ => Cow::Borrowed(path),
        }
    }

    /// The mistakes are those of a value that `[player]` cannot hold.
    pub(super) fn meant<'a>(&self, change: &'a Change) -> Result<Cow<'a, Change>, Mistakes> {
        match self.meant_path(&change.path) {
            Cow::Owned(path) => Change::new(&path, change.stated.clone()).map(Cow::Owned),
            Cow::Borrowed(_) => Ok(Cow::Borrowed(change)),
        }
    }
}
