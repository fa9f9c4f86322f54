//! Finds and reads scenario files, and writes them for `new` and `tune --save`.

use super::console;
use super::patience::patiently;
use super::stop::Stop;
use crate::command::Source;
use crate::report::shell::command_line;
use crate::scenario::{MOST_FILE_BYTES, Mistake, did_you_mean, library};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

/// A file of that name comes first, then one with `.toml` added, then a built-in scenario, which
/// has no path.
pub fn find(typed: &Path) -> Result<(Source, Option<PathBuf>), Mistake> {
    let built_in = typed
        .to_str()
        .filter(|_| typed.extension().is_none())
        .and_then(Source::built_in);
    let names = ["", ".toml", ".TOML"].map(|extension| with_ending(typed, extension));
    let is_file = |path: &PathBuf| fs::metadata(path).is_ok_and(|found| !found.is_dir());
    let Some(path) = names.into_iter().find(is_file) else {
        return built_in
            .map(|source| (source, None))
            .ok_or_else(|| not_found(typed));
    };
    let name = path.display().to_string();
    if built_in.is_some() {
        console::note(&format!(
            "Reading your file {name}, not the built-in scenario of that name."
        ));
    }
    Ok((
        Source {
            name,
            bytes: read(&path)?,
            is_built_in: false,
        },
        Some(path),
    ))
}

/// For a flag that was given with a built-in scenario. `verb` is what to do with a copy.
pub fn needs_a_file(flag: &str, verb: &str, Source { name, .. }: &Source) -> Mistake {
    let copy = command_line(["new", "my-rule.toml", "--from", name]);
    Mistake::new(format!("{flag} needs a file, and `{name}` is built in"))
        .advise(format!("make a copy with `{copy}`, and {verb} that"))
}

/// Fails now if [`replace`] would fail for want of a file, or of the right to change it. Gives the
/// real path, since the file that a link points to is replaced and the link is kept.
pub fn check_replaceable(source: &Source, path: Option<&PathBuf>) -> Result<PathBuf, Stop> {
    let Some(path) = path.filter(|_| !source.is_built_in) else {
        return Err(needs_a_file("--save", "tune", source).into());
    };
    let check = || {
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
pub fn replace(source: &Source, path: Option<&PathBuf>, bytes: &[u8]) -> Result<(), Stop> {
    let real = check_replaceable(source, path)?;
    let replace = || {
        let mut new = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
        new.write_all(bytes)?;
        new.as_file()
            .set_permissions(fs::metadata(&real)?.permissions())?;
        new.as_file().sync_all()?;
        if fs::read(&real)? != source.bytes {
            return Err(io::Error::other("it was edited while friction was working"));
        }
        let mut new = Some(new.into_temp_path());
        patiently(|| {
            let moved = new.take().map_or(Ok(()), |new| new.persist(&real));
            moved.map_err(|failed| {
                new = Some(failed.path);
                failed.error
            })
        })
    };
    replace().map_err(|error| cannot_write(path.unwrap_or(&real), &error))
}

/// Adds `.toml` to a bare name.
pub fn new_path(typed: &Path) -> PathBuf {
    let is_bare = typed.extension().is_none() && !typed.is_dir();
    with_ending(typed, if is_bare { ".toml" } else { "" })
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), Stop> {
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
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
        _ => cannot_write(path, &error),
    })?;
    if let Err(error) = file.write_all(bytes) {
        // Half a file would only stand in the way of the next try.
        let _ = fs::remove_file(path);
        return Err(cannot_write(path, &error));
    }
    Ok(())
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
pub fn read(path: &Path) -> Result<Vec<u8>, Mistake> {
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
