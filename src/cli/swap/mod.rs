//! Puts a new report in the place of the old, so that no failure leaves less than one whole report.
//!
//! All the slow work, and all that needs space, is done aside in `.friction/new`. Then come only
//! renames: the old files go to `.friction/old`, and the new ones into place, `run.json` last. If a
//! rename still fails after a few seconds, they are all undone. Ctrl-C waits until all is over. If
//! the process is killed among them, or the undoing fails too, the next run finds `new/run.json`
//! still there, and undoes them before it begins.

use super::patience::patiently;
use crate::report::manifest::{self, CHARTS};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

const ASIDE: &str = ".friction";
/// No `run.json` of friction's is anywhere near this long.
const LONGEST_MANIFEST: u64 = 16 << 20;
/// The length given to a lock once it is removed, so that a run which was waiting for it takes a
/// new one.
const SPENT: u64 = 1;
const MOST_TRIES: usize = 1000;

/// Each file's path inside the report, with `/` between its parts, and its bytes.
pub type Files = Vec<(String, Vec<u8>)>;

/// How a file is moved. Tests put in one that refuses.
type Mover = Box<dyn Fn(&Path, &Path) -> io::Result<()>>;

pub struct Swap {
    folder: PathBuf,
    aside: PathBuf,
    /// The folders that were made for this report, deepest first.
    made: Vec<PathBuf>,
    /// Makes a second run into the same folder wait its turn.
    lock: File,
    mover: Mover,
}

impl Swap {
    pub fn begin(folder: &Path) -> io::Result<Self> {
        let is_missing =
            |above: &&Path| !above.as_os_str().is_empty() && above.symlink_metadata().is_err();
        let made = folder
            .ancestors()
            .take_while(is_missing)
            .map(Path::to_owned)
            .collect();
        let aside = folder.join(ASIDE);
        let swap = Self {
            lock: lock(&aside)?,
            folder: folder.into(),
            aside,
            made,
            mover: Box::new(|from, to| fs::rename(from, to)),
        };
        swap.undo()?;
        swap.clear()?;
        Ok(swap)
    }

    /// Both lists end with `run.json`, unless `earlier` is empty.
    pub fn replace(self, earlier: &[String], files: &Files) -> io::Result<()> {
        // Dropping the swap undoes the moves unless they were all made, and then tidies up.
        uninterrupted(move || {
            self.stage(files)?;
            self.moves(earlier, files)
                .iter()
                .try_for_each(|(from, to)| self.rename(from, to))
        })
    }

    fn stage(&self, files: &Files) -> io::Result<()> {
        let (new, unfinished) = (self.aside.join("new"), self.aside.join("unfinished"));
        for (name, bytes) in files {
            patiently(|| fs::write(&unfinished, bytes))?;
            self.rename(&unfinished, &new.join(name))?;
        }
        Ok(())
    }

    fn moves(&self, earlier: &[String], files: &Files) -> Vec<(PathBuf, PathBuf)> {
        let out = earlier
            .iter()
            .rev()
            .map(|name| (self.folder.join(name), self.aside.join("old").join(name)));
        out.chain(
            files
                .iter()
                .map(|(name, _)| (self.aside.join("new").join(name), self.folder.join(name))),
        )
        .collect()
    }

    /// Takes back the moves of a swap that did not finish. It can itself be cut short and done
    /// again.
    fn undo(&self) -> io::Result<()> {
        let (new, old) = (self.aside.join("new"), self.aside.join("old"));
        let Some(staged) = listed(&new) else {
            return Ok(());
        };
        for name in staged
            .iter()
            .filter(|name| !is_file(&new, name) && is_file(&self.folder, name))
        {
            self.rename(&self.folder.join(name), &new.join(name))?;
        }
        for name in listed(&old)
            .unwrap_or_default()
            .iter()
            .filter(|name| is_file(&old, name))
        {
            self.rename(&old.join(name), &self.folder.join(name))?;
        }
        patiently(|| fs::remove_file(new.join(manifest::NAME)))
    }

    fn clear(&self) -> io::Result<()> {
        // An empty `charts` is of no use, and one that holds anything stays.
        let _ = fs::remove_dir(self.folder.join(CHARTS));
        let leftovers = ["new", "old"].map(|name| self.aside.join(name));
        leftovers
            .iter()
            .filter(|path| path.symlink_metadata().is_ok())
            .try_for_each(|path| patiently(|| fs::remove_dir_all(path)))?;
        patiently(|| fs::remove_file(self.aside.join("unfinished"))).or_else(ignore_missing)
    }

    /// Never replaces a file, and never moves one through a link to `charts`.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let within = to.parent().unwrap_or(to);
        fs::create_dir_all(within)?;
        let is_chart = to
            .extension()
            .is_some_and(|kind| kind == "png" || kind == "svg");
        if to.symlink_metadata().is_ok() || is_chart && !is_folder(within) {
            return Err(io::Error::other(format!(
                "`{}` is in the way",
                to.display()
            )));
        }
        let named = |error: io::Error| {
            io::Error::new(
                error.kind(),
                format!(
                    "{error}, for `{}`",
                    from.file_name().unwrap_or_default().display()
                ),
            )
        };
        patiently(|| (self.mover)(from, to)).map_err(named)
    }
}

impl Drop for Swap {
    /// Whatever cannot be tidied now is left for the next run, and the old files are kept until
    /// they are back in place.
    fn drop(&mut self) {
        if self.undo().and_then(|()| self.clear()).is_ok() {
            let _ =
                fs::remove_file(self.aside.join("lock")).and_then(|()| self.lock.set_len(SPENT));
            let _ = [&self.aside]
                .into_iter()
                .chain(&self.made)
                .try_for_each(fs::remove_dir);
        }
    }
}

/// The files in a folder that an earlier run wrote, `run.json` last. After a kill, also those of
/// the run that was killed.
pub fn earlier_files(folder: &Path) -> Vec<String> {
    let aside = folder.join(ASIDE);
    let unfinished = listed(&aside.join("new"))
        .map(|new| [listed(&aside.join("old")).unwrap_or_default(), new].concat());
    let mut names = [
        unfinished.unwrap_or_default(),
        listed(folder).unwrap_or_default(),
    ]
    .concat();
    names.retain(|name| is_file(folder, name));
    names
}

/// Where the earlier report's files are kept, if a swap has been left half done.
pub fn left_half_done(folder: &Path) -> Option<PathBuf> {
    let aside = folder.join(ASIDE);
    listed(&aside.join("new")).map(|_| aside.join("old"))
}

fn listed(folder: &Path) -> Option<Vec<String>> {
    let path = folder.join(manifest::NAME);
    path.symlink_metadata()
        .ok()
        .filter(|found| found.is_file() && found.len() <= LONGEST_MANIFEST)?;
    manifest::listed_files(&fs::read(path).ok()?)
}

/// A real folder, not a link to one.
pub fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_dir())
}

/// A real file that is really inside the folder, with no link on the way to it.
fn is_file(folder: &Path, name: &str) -> bool {
    let is_inside = name
        .split_once('/')
        .is_none_or(|(within, _)| is_folder(&folder.join(within)));
    is_inside
        && folder
            .join(name)
            .symlink_metadata()
            .is_ok_and(|found| found.is_file())
}

fn lock(aside: &Path) -> io::Result<File> {
    let path = aside.join("lock");
    let is_link = |name: &&str| aside.join(name).is_symlink();
    if aside.is_symlink()
        || aside.is_file()
        || ["lock", "new", "old", "unfinished"].iter().any(is_link)
    {
        return Err(io::Error::other(format!(
            "`{}` is in the way",
            aside.display()
        )));
    }
    // A run that is done removes its lock and the folder round it, which may happen at any point
    // here.
    for _ in 0..MOST_TRIES {
        match fs::create_dir_all(aside).and_then(|()| {
            File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path)
        }) {
            Ok(lock) => {
                // Some network drives have no locks, and a report is still better than none.
                let _ = lock.lock();
                if lock.metadata()?.len() != SPENT && path.exists() {
                    return Ok(lock);
                }
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => ignore_missing(error)?,
        }
    }
    Err(io::Error::other(format!("`{}` is in use", path.display())))
}

/// Waits for any run that is swapping this folder's files, and holds back others until the result
/// is dropped.
pub fn wait_for_others(folder: &Path) -> Option<File> {
    let path = folder.join(ASIDE).join("lock");
    File::open(Some(path).filter(|path| path.is_file())?)
        .ok()
        .filter(|lock| lock.lock().is_ok())
}

fn ignore_missing(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::NotFound {
        Ok(())
    } else {
        Err(error)
    }
}

/// Holds back Ctrl-C, and a polite kill, until the work is over.
fn uninterrupted(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    // A handler stays for good, so one from an earlier report would stop this one.
    static FLAGS: LazyLock<io::Result<(Arc<AtomicBool>, Arc<AtomicUsize>)>> = LazyLock::new(|| {
        let (may_stop, heard) = (Arc::<AtomicBool>::default(), Arc::<AtomicUsize>::default());
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, may_stop.clone())?;
            signal_hook::flag::register_usize(signal, heard.clone(), signal as usize)?;
        }
        Ok((may_stop, heard))
    });
    let (may_stop, heard) = FLAGS.as_ref().map_err(io::Error::kind)?;
    may_stop.store(false, SeqCst);
    let done = work();
    may_stop.store(true, SeqCst);
    match heard.load(SeqCst) {
        0 => done,
        signal => signal_hook::low_level::emulate_default_handler(signal as i32).and(done),
    }
}

#[cfg(test)]
mod tests;
