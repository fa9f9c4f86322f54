//! What each release promised still holds. `tests/data/compatibility` may be added to, and never
//! edited. Its README says what is in it.

mod figures;
mod interface;
mod library_0_1;
mod library_0_2;
mod saved_reports;

use crate::common::{Desk, in_repository};
use std::fs;
use std::path::PathBuf;

const RELEASES: [&str; 2] = ["0.1.0", "0.2.0"];

fn frozen(path: &str) -> PathBuf {
    in_repository("tests/data/compatibility").join(path)
}

fn text_of(path: &str) -> String {
    fs::read_to_string(frozen(path)).unwrap()
}

/// The names in a frozen folder.
fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(frozen(folder)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    assert!(!names.is_empty(), "{folder}");
    names.sort();
    names
}

/// With the scenarios that a release's command lines and reports name.
fn desk_of(release: &str) -> Desk {
    let desk = Desk::new();
    for name in names_in(&format!("{release}/desk")) {
        desk.write(&name, text_of(&format!("{release}/desk/{name}")));
    }
    desk
}
