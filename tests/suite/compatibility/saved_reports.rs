//! A report that a release saved can be run again into its folder.

use super::{RELEASES, desk_of, frozen, names_in, text_of};
use crate::common::Desk;
use serde_json::Value;
use std::collections::BTreeSet;

const LEFT_OUT: &[u8] = b"a page or chart, left out for its size";
/// Two of them have names that a report could have.
const USERS_FILES: [&str; 3] = ["notes.txt", "charts/map.png", "sweep-mine.csv"];
/// A release may roll other dice.
const SIMULATED: [&str; 4] = ["simulated", "low", "high", "games"];

/// A frozen report, in the folder `out` of a desk, among files of the user's.
struct Saved {
    name: String,
    desk: Desk,
    manifest: Value,
}

fn listed(manifest: &Value) -> impl Iterator<Item = &str> {
    let files = manifest["files"].as_array().unwrap().iter();
    files.map(|file| file.as_str().unwrap())
}

impl Saved {
    fn all() -> impl Iterator<Item = Self> {
        RELEASES.into_iter().flat_map(|release| {
            let names = names_in(&format!("{release}/reports")).into_iter();
            names.map(move |name| Self::new(release, format!("{release}/reports/{name}")))
        })
    }

    fn new(release: &str, name: String) -> Self {
        let desk = desk_of(release);
        let manifest = serde_json::from_str(&text_of(&format!("{name}/run.json"))).unwrap();
        for file in listed(&manifest) {
            let bytes = std::fs::read(frozen(&format!("{name}/{file}")));
            desk.write(&format!("out/{file}"), bytes.unwrap_or(LEFT_OUT.into()));
        }
        for file in USERS_FILES {
            desk.write(&format!("out/{file}"), "mine");
        }
        Self {
            name,
            desk,
            manifest,
        }
    }

    /// Runs a command into the folder, which must then hold its report and the user's files alone.
    /// Gives the new `run.json`.
    fn replace(&self, line: &str) -> Value {
        let ran = self.desk.run(&format!("{line} --out out"));
        ran.succeeds();
        let manifest = serde_json::from_str(&self.desk.read("out/run.json")).unwrap();
        let files = self.desk.files("out");
        assert_eq!(
            BTreeSet::from_iter(files.keys().map(String::as_str)),
            listed(&manifest).chain(USERS_FILES).collect(),
            "{}",
            self.name
        );
        assert!(USERS_FILES.iter().all(|file| files[*file] == b"mine"));
        assert!(files.values().all(|bytes| bytes != LEFT_OUT));
        manifest
    }

    /// The table has the columns that it had, in their order, and each row with its exact figures.
    fn assert_table_is_kept(&self, file: &str) {
        let [old, new] = [
            frozen(&format!("{}/{file}", self.name)),
            self.desk.path(&format!("out/{file}")),
        ]
        .map(|path| {
            let mut reader = csv::Reader::from_path(path).unwrap();
            let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
            (reader.headers().unwrap().clone(), rows)
        });
        let ((columns, rows), (columns_now, rows_now)) = (old, new);
        let place = format!("{}/{file}", self.name);
        assert!(
            columns_now.iter().take(columns.len()).eq(&columns),
            "{place}"
        );
        let is_same = |old: &str, new: &str| match (old.parse::<f64>(), new.parse::<f64>()) {
            (Ok(old), Ok(new)) => (old - new).abs() <= 1e-9,
            _ => old == new,
        };
        for row in rows {
            let is_it = |now: &csv::StringRecord| {
                let mut cells = columns.iter().zip(row.iter().zip(now));
                cells.all(|(column, (old, new))| SIMULATED.contains(&column) || is_same(old, new))
            };
            assert!(rows_now.iter().any(is_it), "{place} lacks {row:?}");
        }
    }
}

#[test]
fn its_recorded_command_makes_it_again() {
    for saved in Saved::all() {
        let (name, old) = (&saved.name, &saved.manifest);
        let repeat = old["repeat"].as_str().unwrap();
        let new = saved.replace(repeat.strip_prefix("friction ").unwrap());
        for key in ["format", "program", "command", "scenarios", "seed"] {
            assert_eq!(new[key], old[key], "{name}");
        }
        for (flag, value) in old["options"].as_object().unwrap() {
            assert_eq!(new["options"].get(flag), Some(value), "{name}: {flag}");
        }
        for file in listed(old) {
            // Of the charts, only one that the scenario asks for has a promised name.
            if !file.starts_with("charts/") || file.starts_with("charts/own.") {
                assert!(listed(&new).any(|now| now == file), "{name} lacks {file}");
            }
            if file.ends_with(".csv") {
                saved.assert_table_is_kept(file);
            }
        }
    }
}

#[test]
fn its_scenarios_run_and_another_report_replaces_it_whole() {
    for saved in Saved::all() {
        for file in listed(&saved.manifest).filter(|file| file.ends_with(".toml")) {
            let line = format!("run out/{file} --games 10 --no-charts --out again");
            saved.desk.run(&line).succeeds();
        }
        saved.replace("luck dba-pips stalls=0 --variant baseline --engine simulate --games 10");
    }
}
