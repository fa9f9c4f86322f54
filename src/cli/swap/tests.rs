use super::*;
use crate::report::manifest::Recipe;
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
            .for_each(|(from, to)| rename(from, to).unwrap());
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
