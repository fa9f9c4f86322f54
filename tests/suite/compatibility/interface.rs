//! Commands, flags, exit codes, files, CSV columns and JSON keys stay as they were released.

use super::{RELEASES, desk_of, text_of};
use crate::common::{Desk, in_repository};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;

const RULE: &str = r#"turns = 2
parameters.n = 1
steps.roll = "orders += d2 + n"
measures.many = { value = "orders > 2", better = "higher" }
variants.more.parameters.n = 2
sweeps.saved.vary.n = "1..2"
"#;

const CHOICE: &str = r#"turns = 1
parameters.n = 1
steps.roll = "extra = choose(0..n); orders += d2 + extra"
player.goal = "highest orders"
"#;

/// Each value in a JSON text, by its path, with `[]` for the items of a list.
fn parts<'a>(path: &str, value: &'a Value) -> Vec<(String, &'a Value)> {
    let mut found = vec![(path.to_owned(), value)];
    for item in value.as_array().into_iter().flatten() {
        found.extend(parts(&format!("{path}[]"), item));
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        found.extend(parts(&format!("{path}.{key}"), inner));
    }
    found
}

fn keys(start: &str, json: &Value) -> Vec<String> {
    let paths = parts(start, json).into_iter().skip(1).map(|(path, _)| path);
    paths.filter(|path| !path.ends_with("[]")).collect()
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

#[test]
fn released_command_lines_keep_their_exit_codes_and_json_types() {
    for release in RELEASES {
        let mut types = BTreeSet::new();
        for line in text_of(&format!("{release}/commands.txt")).lines() {
            let (code, line) = line.split_once(' ').unwrap();
            let ran = desk_of(release).run(line).exits(code.parse().unwrap());
            if line.ends_with("--json") {
                let (command, json) = (line.split(' ').next().unwrap(), ran.json());
                for (path, value) in parts("", &json) {
                    types.insert(format!("{command} {path} {}", type_of(value)));
                }
            }
        }
        let promised = text_of(&format!("{release}/json-types.txt"));
        let broken = Vec::from_iter(promised.lines().filter(|line| !types.contains(*line)));
        assert!(broken.is_empty(), "gone since {release}: {broken:#?}");
    }
}

/// A line for each command's flags, files, CSV headers and JSON keys, as the program is now.
fn interface() -> BTreeSet<String> {
    let desk = Desk::new();
    desk.write("rule.toml", RULE);
    desk.write("bad.toml", "turns = 0");
    desk.write("choice.toml", CHOICE);
    let study = "--games 10 --no-charts";
    let mut found = BTreeSet::new();
    for (command, rest) in [
        ("run", format!("rule.toml {study} --out run")),
        ("compare", format!("rule.toml {study} --out compare")),
        (
            "sweep",
            format!("rule.toml --vary n=1..2 {study} --out sweep"),
        ),
        (
            "tune",
            format!("rule.toml --vary n=1..2 --want orders>9 {study} --out tune"),
        ),
        ("luck", "rule.toml orders=5 --games 10 --out luck".into()),
        ("luck", format!("rule.toml orders=2,3 {study} --out luck")),
        ("odds", format!("2d6 d6>3 7 {study} --out odds")),
        ("roll", "rule.toml".into()),
        ("run", format!("choice.toml {study} --out run")),
        ("compare", format!("choice.toml {study} --out compare")),
        (
            "sweep",
            format!("choice.toml --vary n=1..2 {study} --out sweep"),
        ),
        (
            "tune",
            format!("choice.toml --vary n=1..2 --want control>0 {study} --out tune"),
        ),
        ("luck", "choice.toml orders=2 --games 10 --out luck".into()),
        ("roll", "choice.toml".into()),
        ("check", "rule.toml".into()),
        ("check", "bad.toml".into()),
        ("list", String::new()),
        ("new", "fresh.toml".into()),
    ] {
        let help = desk.run(&format!("{command} --help")).succeeds().stdout;
        let flags = help
            .lines()
            .filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
        found.extend(flags.map(|flag| format!("{command} flag --{flag}")));
        let json = desk.run(&format!("{command} {rest} --json")).json();
        found.extend(keys(&format!("{command} json "), &json));
        for (name, bytes) in if rest.contains("--out") {
            desk.files(command)
        } else {
            Default::default()
        } {
            let header = str::from_utf8(&bytes)
                .unwrap()
                .lines()
                .next()
                .filter(|_| name.ends_with(".csv"));
            found.insert(
                format!("{command} file {name} {}", header.unwrap_or_default())
                    .trim_end()
                    .into(),
            );
            if name == "run.json" {
                let manifest = serde_json::from_slice(&bytes).unwrap();
                found.extend(keys(&format!("{command} manifest "), &manifest));
            }
        }
    }
    found
}

#[test]
fn every_promised_flag_file_column_and_key_is_still_there() {
    let promised = text_of("interface.txt");
    let now = interface();
    // Columns may be appended.
    let is_kept = |line: &str| {
        now.contains(line)
            || now
                .iter()
                .any(|longer| longer.starts_with(&format!("{line},")))
    };
    let broken: Vec<&str> = promised.lines().filter(|line| !is_kept(line)).collect();
    assert!(
        broken.is_empty(),
        "promised, and gone:\n{}",
        broken.join("\n")
    );
    let unlisted: Vec<&str> = now
        .iter()
        .map(String::as_str)
        .filter(|line| !promised.lines().any(|known| known == *line))
        .collect();
    assert!(
        unlisted.is_empty(),
        "new, and promised once released; add to interface.txt:\n{}\n",
        unlisted.join("\n")
    );
}

#[test]
fn the_manual_names_every_flag_and_key() {
    let manual = fs::read_to_string(in_repository("docs/commands.md")).unwrap();
    let promised = text_of("interface.txt");
    let words: BTreeSet<&str> = manual
        .split(|c: char| !c.is_alphanumeric() && !"-_".contains(c))
        .collect();
    let of_the_rule = ["n", "army"];
    for line in promised.lines().filter(|line| !line.contains(" file ")) {
        let name = line.rsplit([' ', '.']).next().unwrap();
        assert!(
            words.contains(name) || of_the_rule.contains(&name),
            "docs/commands.md lacks {line}"
        );
    }
}
