//! `run.json`: how a report was made, and which files in its folder are its own.

use serde_json::{Value, json};

pub const NAME: &str = "run.json";
pub const CHARTS: &str = "charts";
/// Of `run.json` and of what `--json` prints. It rises only if a key goes or changes its meaning.
pub const FORMAT: u32 = 1;
const PROGRAM: &str = "friction";

/// How a report was asked for. It holds nothing that leaves the figures alone, such as the folder
/// or the threads.
#[derive(Debug, Clone)]
pub struct Recipe {
    pub command: &'static str,
    pub scenarios: Vec<String>,
    pub seed: u64,
    /// An object with a key for each flag of the command.
    pub options: Value,
    /// The command line that makes the report again.
    pub repeat: String,
}

pub fn write<'a>(recipe: &Recipe, files: impl Iterator<Item = &'a str>) -> Vec<u8> {
    let manifest = json!({
        "format": FORMAT,
        "program": PROGRAM,
        "version": env!("CARGO_PKG_VERSION"),
        "command": recipe.command,
        "scenarios": recipe.scenarios,
        "options": recipe.options,
        "seed": recipe.seed,
        "repeat": recipe.repeat,
        "files": files.chain([NAME]).collect::<Value>(),
    });
    format!("{manifest:#}\n").into_bytes()
}

/// The files that a `run.json` lists, itself last, or nothing if friction did not write it.
///
/// Anyone can edit the list, so a name counts only if a report could hold it.
pub fn listed_files(bytes: &[u8]) -> Option<Vec<String>> {
    let manifest: Value =
        serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).ok()?;
    let listed = manifest
        .get("files")
        .filter(|_| manifest["program"] == PROGRAM)?
        .as_array()?;
    let mut names: Vec<&str> = listed
        .iter()
        .filter_map(Value::as_str)
        .filter(|name| is_report_file(name))
        .collect();
    names.sort_unstable();
    names.dedup();
    Some(names.into_iter().chain([NAME]).map(Into::into).collect())
}

/// Whether a report could hold a file of this name, beside its `run.json`.
pub fn is_report_file(name: &str) -> bool {
    let Some((stem, extension)) = name.rsplit_once('.') else {
        return false;
    };
    let is_slug = |slug: &str| {
        !slug.is_empty()
            && slug
                .bytes()
                .all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'-'))
    };
    let is_named = |start: &str| stem.strip_prefix(start).is_some_and(is_slug);
    let tables = [
        "summary",
        "distributions",
        "spread",
        "by-turn",
        "comparison",
        "choices",
        "sweep",
        "tune",
        "luck",
        "luck-turns",
        "odds",
        "odds-values",
    ];
    match extension {
        "csv" => tables.contains(&stem) || is_named("sweep-"),
        "toml" => stem == "scenario" || is_named("scenario-"),
        "html" | "md" => stem == "report",
        "png" | "svg" => is_named(&format!("{CHARTS}/")),
        _ => false,
    }
}
