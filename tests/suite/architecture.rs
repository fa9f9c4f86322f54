//! Each module imports only from those above it, and keeps its crates to itself.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::in_repository;

const MODULES: [&str; 8] = [
    "stats", "scenario", "rules", "simulate", "exact", "study", "report", "cli",
];

const ONLY_USERS: [(&str, &[&str]); 4] = [
    ("scenario", &["toml::"]),
    ("simulate", &["rand::", "rand_xoshiro::", "fearless_simd::"]),
    ("report", &["plotters::", "resvg::", "maud::"]),
    (
        "cli",
        &[
            "clap::",
            "indicatif::",
            "std::fs",
            "std::env",
            "std::process",
            "Instant",
            "SystemTime",
            "println!",
            "eprintln!",
        ],
    ),
];

/// The text of each file of a module, apart from its tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return Vec::new();
    }
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect();
    }
    vec![(path.to_owned(), fs::read_to_string(path).unwrap())]
}

/// `Operand::` is no mention of `rand::`.
fn mentions(text: &str, name: &str) -> bool {
    text.match_indices(name)
        .any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric))
}

#[test]
fn modules_import_only_from_above() {
    for (place, module) in MODULES.into_iter().enumerate() {
        let below = MODULES[place + 1..]
            .iter()
            .map(|below| format!("crate::{below}"));
        // The engines check each other, which is worth nothing if they share code.
        let other_engine = (module == "exact").then(|| "crate::simulate".to_owned());
        let others_own = ONLY_USERS
            .iter()
            .filter(|(owner, _)| *owner != module)
            .flat_map(|(_, names)| *names);
        let barred: Vec<String> = below
            .chain(other_engine)
            .chain(["crate::{".into()])
            .chain(others_own.map(|&name| name.into()))
            .collect();
        let files = sources(&in_repository("src").join(module));
        assert!(!files.is_empty());
        for (path, text) in files {
            let found: Vec<_> = barred.iter().filter(|name| mentions(&text, name)).collect();
            assert!(found.is_empty(), "{} uses {found:?}", path.display());
        }
    }
}
