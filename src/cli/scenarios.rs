//! A SCENARIO argument in, its bytes and checked rules out; and the two ways that a scenario file is written.

use super::arguments::Changes;
use super::{Stop, console};
use crate::report::shell::command_line;
use crate::scenario::{Change, MOST_FILE_BYTES, Mistake, ScenarioFile, did_you_mean, library};
use crate::study::Subject;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

pub struct Loaded {
    /// Empty for a built-in scenario.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
    pub file: ScenarioFile,
}

impl Loaded {
    /// A file of that name comes first, then one with `.toml` added, then a built-in scenario.
    pub fn find(typed: &Path) -> Result<Self, Stop> {
        let built_in = typed
            .to_str()
            .filter(|_| typed.extension().is_none())
            .and_then(library::find);
        let names = ["", ".toml", ".TOML"].map(|extension| with_ending(typed, extension));
        let path = names
            .into_iter()
            .find(|path| fs::metadata(path).is_ok_and(|found| !found.is_dir()));
        let (name, bytes) = match (&path, built_in) {
            (Some(path), _) => (path.display().to_string(), read(path)?),
            (None, Some(built_in)) => (format!("{}.toml", built_in.name), built_in.text.into()),
            (None, None) => return Err(not_found(typed).into()),
        };
        if path.is_some() && built_in.is_some() {
            console::note(&format!(
                "Reading your file {name}, not the built-in scenario of that name."
            ));
        }
        Ok(Self {
            file: ScenarioFile::read(&name, &bytes)?,
            path,
            bytes,
        })
    }

    /// The scenario with each `--measure` and `--set`.
    pub fn subject(&self, flags: &Changes) -> Result<Subject, Stop> {
        let mut file = self.file.clone();
        flags
            .measure
            .iter()
            .try_for_each(|measure| file.add_measure(measure))?;
        let changes = flags
            .set
            .iter()
            .map(|change| Change::parse(change))
            .collect::<Result<_, _>>()?;
        Ok(Subject::new(file, changes)?)
    }

    /// What to type for it in a command that is printed.
    pub fn as_typed(&self) -> String {
        self.path
            .as_ref()
            .map_or(self.file.name().into(), |path| path.display().to_string())
    }

    /// The same for a report, which may be published and so names no folder.
    pub fn as_published(&self) -> String {
        self.path
            .as_deref()
            .and_then(Path::file_name)
            .map_or(self.file.name().into(), |name| name.display().to_string())
    }

    /// Fails now if [`Self::replace`] would fail for want of a file, or of the right to change it.
    pub fn check_replaceable(&self) -> Result<PathBuf, Stop> {
        let Some(path) = &self.path else {
            let copy = command_line(["new", "my-rule.toml", "--from", self.file.name()]);
            let mistake = Mistake::new(format!(
                "--save needs a file, and `{}` is built in",
                self.file.name()
            ));
            return Err(mistake
                .advise(format!("make a copy with `{copy}`, and tune that"))
                .into());
        };
        let check = || {
            // The file that a link points to is replaced, and the link is kept.
            let real = fs::canonicalize(path)?;
            let found = fs::metadata(&real)?;
            if !found.is_file() || found.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            tempfile::tempfile_in(real.parent().unwrap_or(&real)).map(|_| real)
        };
        check().map_err(|error| cannot_write(path, &error))
    }

    /// Puts new bytes in the file's place all at once, unless it was edited since it was read.
    pub fn replace(&self, bytes: &[u8]) -> Result<(), Stop> {
        let real = self.check_replaceable()?;
        let replace = || {
            let mut new = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
            new.write_all(bytes)?;
            new.as_file()
                .set_permissions(fs::metadata(&real)?.permissions())?;
            new.as_file().sync_all()?;
            if fs::read(&real)? != self.bytes {
                return Err(io::Error::other("it was edited while friction was working"));
            }
            new.persist(&real).map(drop).map_err(|failed| failed.error)
        };
        replace().map_err(|error| cannot_write(self.path.as_ref().unwrap_or(&real), &error))
    }
}

/// Writes a file that must not exist yet, adding `.toml` to a bare name, and gives its path.
pub fn create(typed: &Path, bytes: &[u8]) -> Result<PathBuf, Stop> {
    let path = with_ending(
        typed,
        if typed.extension().is_none() && !typed.is_dir() {
            ".toml"
        } else {
            ""
        },
    );
    let mut file = File::create_new(&path).map_err(|error| match error.kind() {
        _ if path.symlink_metadata().is_ok() => Mistake::new(format!(
            "`{}` already exists, and is left as it is",
            path.display()
        ))
        .advise("choose another name")
        .into(),
        ErrorKind::NotFound => {
            Mistake::new(format!("there is no folder to put `{}` in", path.display()))
                .advise("make the folder first")
                .into()
        }
        _ => cannot_write(&path, &error),
    })?;
    if let Err(error) = file.write_all(bytes) {
        // Half a file would only stand in the way of the next try.
        let _ = fs::remove_file(&path);
        return Err(cannot_write(&path, &error));
    }
    Ok(path)
}

fn cannot_write(path: &Path, error: &io::Error) -> Stop {
    Stop::Failed(Mistake::new(format!(
        "cannot write `{}`: {error}",
        path.display()
    )))
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut longer = path.as_os_str().to_owned();
    longer.push(ending);
    longer.into()
}

/// Reads one byte past the limit at most, which is enough for the reader to refuse the file.
fn read(path: &Path) -> Result<Vec<u8>, Mistake> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| {
        file.take(MOST_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
    });
    read.map(|_| bytes)
        .map_err(|error| Mistake::new(format!("cannot read `{}`: {error}", path.display())))
}

fn not_found(typed: &Path) -> Mistake {
    if typed.is_dir() {
        return Mistake::new(format!("`{}` is a folder", typed.display()))
            .advise("name a scenario file, which ends in .toml");
    }
    let folder = typed
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let name = typed.file_name().unwrap_or_default().to_string_lossy();
    let stem = |name: &str| {
        name.to_lowercase()
            .trim_end_matches(".txt")
            .trim_end_matches(".toml")
            .to_owned()
    };
    let neighbours = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok());
    let mut known: Vec<String> = neighbours
        .filter(|name| name.to_lowercase().contains(".toml"))
        .collect();
    known.sort();
    known.extend(library::all().iter().map(|built_in| built_in.name.into()));
    // Notepad adds `.txt` unasked, and Windows hides it.
    let alike = known
        .iter()
        .find(|known| stem(known) == stem(&name))
        .map(|known| format!("did you mean `{known}`?"));
    let near = || {
        did_you_mean(
            &name,
            known.iter().map(|known| {
                if name.contains('.') {
                    known
                } else {
                    known.trim_end_matches(".toml")
                }
            }),
        )
    };
    let advice = alike
        .or_else(near)
        .unwrap_or("`friction list` shows the built-in scenarios".into());
    Mistake::new(format!(
        "there is no file or built-in scenario called `{}`",
        typed.display()
    ))
    .advise(advice)
}
