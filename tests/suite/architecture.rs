//! Each module imports only from those above it, and keeps its crates to itself.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::in_repository;

const MODULES: [&str; 18] = [
    "text",
    "host",
    "progress",
    "stats",
    "scenario",
    "rules",
    "simulate",
    "exact",
    "wish",
    "records",
    "policy",
    "conclusions",
    "study",
    "report",
    "command",
    "api",
    "workbench",
    "cli",
];

const ONLY_USERS: [(&str, &[&str]); 4] = [
    ("scenario", &["toml::"]),
    ("simulate", &["rand::", "rand_xoshiro::", "fearless_simd::"]),
    ("report", &["plotters::", "tiny_skia::", "maud::"]),
    (
        "cli",
        &[
            "clap::",
            "indicatif::",
            "fontdb::",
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
    let path = if path.exists() {
        path.to_owned()
    } else {
        path.with_extension("rs")
    };
    let text = fs::read_to_string(&path).unwrap();
    vec![(
        path,
        text.split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .to_owned(),
    )]
}

/// `Operand::` is no mention of `rand::`.
fn mentions(text: &str, name: &str) -> bool {
    text.match_indices(name)
        .any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric))
}

#[test]
fn modules_import_only_from_above() {
    for (index, module) in MODULES.into_iter().enumerate() {
        let mut barred: Vec<String> = MODULES[index + 1..]
            .iter()
            .map(|below| format!("crate::{below}"))
            .collect();
        barred.push("crate::{".into());
        match module {
            // The engines check each other, which is worth nothing if they share code.
            "exact" => barred.push("crate::simulate".into()),
            // Only the command layer starts a study.
            "api" | "workbench" | "cli" => {
                barred.extend(["study::run", "Subject"].map(String::from))
            }
            _ => {}
        }
        let others_own = ONLY_USERS.iter().filter(|(owner, _)| *owner != module);
        barred.extend(
            others_own
                .flat_map(|(_, names)| *names)
                .map(|&name| name.into()),
        );
        let files = sources(&in_repository("src").join(module));
        assert!(!files.is_empty());
        for (path, text) in files {
            let found: Vec<_> = barred.iter().filter(|name| mentions(&text, name)).collect();
            assert!(found.is_empty(), "{} uses {found:?}", path.display());
        }
    }
}
