//! A report's folder: what may be replaced there, found out before the long work and again before
//! writing.

use super::stop::Stop;
use super::swap::{self, Files, Swap};
use crate::report::manifest::{self, CHARTS};
use crate::scenario::Mistake;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub struct Folder {
    pub path: PathBuf,
    /// The real paths of the scenario files being read, which no run may change.
    sources: Vec<PathBuf>,
}

impl Folder {
    /// Fails if the folder cannot take a report with these files. It changes nothing.
    ///
    /// A file's bytes are given where they are known already.
    pub fn prepare(
        path: PathBuf,
        sources: &[PathBuf],
        planned: &[(String, Option<Vec<u8>>)],
    ) -> Result<Self, Stop> {
        let folder = Self {
            path,
            sources: sources
                .iter()
                .filter_map(|source| fs::canonicalize(source).ok())
                .collect(),
        };
        let nearest = folder
            .path
            .ancestors()
            .find(|above| above.symlink_metadata().is_ok())
            .unwrap_or(Path::new("."));
        if !nearest.is_dir() {
            let mistake = Mistake::new(format!(
                "`{}` is not a folder, so the report cannot go there",
                nearest.display()
            ));
            return Err(mistake.advise("choose another folder with --out").into());
        }
        let charts = folder.path.join(CHARTS);
        for place in [nearest]
            .into_iter()
            .chain(swap::is_folder(&charts).then_some(&*charts))
        {
            tempfile::tempfile_in(place).map_err(|error| folder.cannot_write(&error))?;
        }
        let check = || {
            folder.check(
                planned
                    .iter()
                    .map(|(name, bytes)| (name.as_str(), bytes.as_deref())),
                &swap::earlier_files(&folder.path),
            )
        };
        // Another run may have been moving the files just then.
        check().or_else(|_| {
            let _turn = swap::wait_for_others(&folder.path);
            check()
        })?;
        Ok(folder)
    }

    /// Replaces the earlier report, if there is one, with these files, of which `run.json` is the
    /// last.
    pub fn write(&self, files: &Files) -> Result<(), Stop> {
        let swap = Swap::begin(&self.path).map_err(|error| self.cannot_write(&error))?;
        let mut earlier = swap::earlier_files(&self.path);
        self.check(
            files
                .iter()
                .map(|(name, bytes)| (name.as_str(), Some(&bytes[..]))),
            &earlier,
        )?;
        let is_written = |name: &String| files.iter().any(|(written, _)| written == name);
        earlier.retain(|name| is_written(name) || !self.is_source(name));
        swap.replace(&earlier, files)
            .map_err(|error| self.cannot_write(&error))
    }

    fn check<'a>(
        &self,
        planned: impl Iterator<Item = (&'a str, Option<&'a [u8]>)>,
        earlier: &[String],
    ) -> Result<(), Mistake> {
        for (name, bytes) in planned {
            let path = self.path.join(name);
            if self.is_source(name)
                && bytes.is_none_or(|bytes| !fs::read(&path).is_ok_and(|now| now == bytes))
            {
                let mistake = Mistake::new(format!(
                    "the report would overwrite `{}`, the scenario that it is made from",
                    path.display()
                ));
                return Err(mistake.advise("choose another folder with --out"));
            }
            let charts = self.path.join(CHARTS);
            let is_free = |path: &Path| path.symlink_metadata().is_err();
            let in_the_way =
                if name.starts_with(CHARTS) && !is_free(&charts) && !swap::is_folder(&charts) {
                    charts
                } else if name == CHARTS || is_free(&path) || earlier.iter().any(|own| own == name)
                {
                    continue;
                } else {
                    path
                };
            let mistake = Mistake::new(format!(
                "`{}` is in the way, and no earlier run wrote it",
                in_the_way.display()
            ));
            return Err(mistake.advise("move or rename it, or choose another folder with --out"));
        }
        Ok(())
    }

    fn is_source(&self, name: &str) -> bool {
        fs::canonicalize(self.path.join(name)).is_ok_and(|real| self.sources.contains(&real))
    }

    pub(super) fn cannot_write(&self, error: &io::Error) -> Stop {
        let advice = match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space",
            _ if self.path.join(manifest::NAME).exists() => {
                "close any program that has one of its files open"
            }
            _ => "check that you may write there",
        };
        let mistake = Mistake::new(format!(
            "cannot write the report into `{}`: {error}",
            self.path.display()
        ));
        let state = match swap::left_half_done(&self.path) {
            Some(old) => format!(
                "the folder holds no whole report now: any earlier files that it lacks are in \
                 `{}`, and the next run into it puts them back",
                old.display()
            ),
            None => "nothing was changed".into(),
        };
        Stop::Failed(mistake.advise(format!(
            "{advice}, or choose another folder with --out; {state}"
        )))
    }
}
