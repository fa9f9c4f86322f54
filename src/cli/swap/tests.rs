use super::*;
use crate::cli::folder::Folder;
use crate::report::manifest::Recipe;
use std::cell::Cell;
use std::collections::BTreeMap;

fn report(names: &[&str], contents: &str) -> Files {
    let recipe = Recipe {
        command: "run",
        scenarios: Vec::new(),
        seed: 1,
        options: ().into(),
        repeat: contents.into(),
    };
    let manifest = (
        manifest::NAME.into(),
        manifest::write(&recipe, names.iter().copied()),
    );
    names
        .iter()
        .map(|name| (name.to_string(), contents.into()))
        .chain([manifest])
        .collect()
}

fn reports() -> (Files, Files) {
    (
        report(&["summary.csv", "tune.csv", "charts/a.png"], "old"),
        report(&["summary.csv", "luck.csv", "charts/b.png"], "new"),
    )
}

fn write(folder: &Path, files: &Files) -> io::Result<()> {
    let swap = Swap::begin(folder)?;
    swap.replace(&earlier_files(folder), files)
}

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let file = |name: &String| Some((name.clone(), fs::read(folder.join(name)).ok()?));
    let (old, new) = reports();
    old.iter()
        .chain(&new)
        .filter_map(|(name, _)| file(name))
        .collect()
}

#[test]
fn a_kill_after_any_rename_is_undone_by_the_next_run() {
    let (old, new) = reports();
    for renames in 0..=old.len() + new.len() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        write(folder, &old).unwrap();
        let killed = Swap::begin(folder).unwrap();
        let earlier = earlier_files(folder);
        killed.stage(&new).unwrap();
        killed.moves(&earlier, &new)[..renames]
            .iter()
            .for_each(|(from, to)| killed.rename(from, to).unwrap());
        // A killed process gives up its lock, and tidies nothing.
        killed.lock.unlock().unwrap();
        std::mem::forget(killed);
        let left = contents(folder);
        assert!(
            left.keys().all(|name| earlier_files(folder).contains(name)),
            "the next run must know these as its own"
        );

        drop(Swap::begin(folder).unwrap());
        let whole = if renames == old.len() + new.len() {
            &new
        } else {
            &old
        };
        assert_eq!(
            contents(folder),
            whole.iter().cloned().collect(),
            "after {renames} renames"
        );
        assert!(!folder.join(ASIDE).exists());
    }
}

#[test]
fn a_rename_that_fails_puts_the_old_report_back() {
    let (old, new) = reports();
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &old).unwrap();
    fs::create_dir(folder.path().join("charts/b.png")).unwrap();
    assert!(write(folder.path(), &new).is_err());
    assert_eq!(contents(folder.path()), old.into_iter().collect());
}

/// Writes with a disk that may refuse a move, given how many were asked of it before.
fn write_refused(
    folder: &Path,
    files: &Files,
    refusal: impl Fn(usize) -> Option<io::ErrorKind> + 'static,
) -> io::Result<()> {
    let (mut swap, asked) = (Swap::begin(folder)?, Cell::new(0));
    swap.mover = Box::new(
        move |from, to| match refusal(asked.replace(asked.get() + 1)) {
            Some(kind) => Err(kind.into()),
            None => fs::rename(from, to),
        },
    );
    swap.replace(&earlier_files(folder), files)
}

#[test]
fn files_that_are_held_for_a_moment_are_waited_for() {
    let (old, new) = reports();
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &old).unwrap();
    let each_at_first = |asked| (asked % 2 == 0).then_some(io::ErrorKind::PermissionDenied);
    write_refused(folder.path(), &new, each_at_first).unwrap();
    assert_eq!(contents(folder.path()), new.into_iter().collect());
    assert!(!folder.path().join(ASIDE).exists());
}

#[test]
fn nothing_is_said_to_be_unchanged_unless_it_is() {
    let (old, new) = reports();
    let whole: BTreeMap<_, _> = old.iter().cloned().collect();
    let mut half_done = 0;
    for moves in 0..old.len() + 2 * new.len() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        write(folder, &old).unwrap();
        let for_good = move |asked| (asked >= moves).then_some(io::ErrorKind::ReadOnlyFilesystem);
        let error = write_refused(folder, &new, for_good).unwrap_err();
        let stop = Folder::prepare(folder.into(), &[], &[])
            .unwrap()
            .cannot_write(&error);
        let message = stop.message().unwrap();
        let is_whole = contents(folder) == whole;
        assert_eq!(
            message.contains("nothing was changed"),
            is_whole,
            "{message}"
        );
        assert_eq!(message.contains(ASIDE), !is_whole, "{message}");
        half_done += usize::from(!is_whole);
        drop(Swap::begin(folder).unwrap());
        assert_eq!(contents(folder), whole);
    }
    assert_eq!(half_done, old.len() + new.len() - 1);
}
