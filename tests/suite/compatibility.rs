//! What the first release promised still holds. `tests/data/compatibility` may be added to, and
//! never edited.

use crate::common::{Desk, in_repository, read_csv};
use friction::{Engine, Options, Scenario};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;

const FROZEN: &str = "tests/data/compatibility";

/// The two dice rules' figures were worked out apart from the program. The others are what it gave
/// when it was released.
#[test]
fn the_scenarios_of_the_first_release_still_give_their_figures() {
    let mut figures = 0;
    for entry in fs::read_dir(in_repository(FROZEN)).unwrap() {
        let path = entry.unwrap().path();
        let Some(name) = path
            .file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .strip_suffix(".toml")
        else {
            continue;
        };
        let scenario = Scenario::from_bytes(name, &fs::read(&path).unwrap()).unwrap();
        let results = scenario
            .run(&Options::new().engine(Engine::Exact).games(100))
            .unwrap();
        // The cards have no exact figures.
        let tables = [
            path.with_extension("csv"),
            in_repository(&format!("tests/data/expected/{name}.csv")),
        ];
        let table = tables
            .iter()
            .find(|table| table.exists())
            .filter(|_| name != "command-cards");
        for row in table.map(|table| read_csv(table)).unwrap_or_default() {
            let is_its_case = |case: &&friction::Case| {
                case.variant() == &row["variant"] && case.side().unwrap_or("") == &row["side"]
            };
            let figure = results
                .cases()
                .iter()
                .find(is_its_case)
                .unwrap()
                .figure(&row["measure"]);
            let exact = figure.map_or(
                row["measure"].starts_with("results.").then_some(0.0),
                |figure| figure.exact(),
            );
            assert!(
                exact.is_some_and(|exact| (exact - row.number("exact")).abs() <= 1e-9),
                "{name}: {exact:?} for {row:?}"
            );
            figures += 1;
        }
    }
    assert!(figures > 1000);
}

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

/// The path of every key, with `[]` for the items of a list.
fn keys(path: &str, value: &Value, found: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .for_each(|item| keys(&format!("{path}[]"), item, found)),
        Value::Object(entries) => entries
            .iter()
            .for_each(|(key, value)| keys(&format!("{path}.{key}"), value, found)),
        _ => {}
    }
    found.extend((path.contains('.') && !path.ends_with("[]")).then(|| path.to_owned()));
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
        keys(
            &format!("{command} json "),
            &desk.run(&format!("{command} {rest} --json")).json(),
            &mut found,
        );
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
                keys(
                    &format!("{command} manifest "),
                    &serde_json::from_slice(&bytes).unwrap(),
                    &mut found,
                );
            }
        }
    }
    found
}

#[test]
fn every_promised_flag_file_column_and_key_is_still_there() {
    let promised = fs::read_to_string(in_repository(&format!("{FROZEN}/interface.txt"))).unwrap();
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
    let promised = fs::read_to_string(in_repository(&format!("{FROZEN}/interface.txt"))).unwrap();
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

#[test]
fn the_library_loads_sets_runs_and_reads() {
    let mut scenario = Scenario::from_bytes("rule.toml", RULE.as_bytes()).unwrap();
    scenario.set("n=0").unwrap();
    scenario.add_measure("one=orders == 1").unwrap();
    scenario.check().unwrap();
    let options = Options::new()
        .variant("baseline")
        .show("one")
        .show("total_used")
        .games(500)
        .seed(3);
    let results = scenario.run(&options).unwrap();
    let [case] = results.cases() else {
        panic!("{results:?}")
    };
    assert_eq!(
        (case.side(), case.games(), case.measures().collect()),
        (None, Some(500), vec!["total_used", "one"])
    );
    let one = case.figure("one").unwrap();
    let ((low, high), simulated) = (one.interval().unwrap(), one.simulated().unwrap());
    assert!(one.value() == 0.5 && low < simulated && simulated < high && high - low < 0.07);
    let chances: Vec<(String, f64)> = case
        .distribution("total_used")
        .into_iter()
        .map(|(value, chance)| (value, chance.value()))
        .collect();
    assert_eq!(
        chances,
        [("2".into(), 0.25), ("3".into(), 0.5), ("4".into(), 0.25)]
    );

    let longer = scenario.sweep(&["turns=1,10"], &options).unwrap();
    assert_eq!(longer.cases()[1].varied("turns"), Some("10"));
    assert!((longer.cases()[1].figure("total_used").unwrap().value() - 15.0).abs() < 1e-9);
    assert!(
        scenario.set("m=1").is_err()
            && scenario
                .run(&options.games(0))
                .unwrap_err()
                .to_string()
                .contains("games")
    );
}
