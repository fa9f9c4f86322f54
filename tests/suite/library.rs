//! The library runs every command with no file system, and gives the command line's bytes.

use crate::common::{Desk, in_repository};
use friction::{Csv, Engine, Error, Host, Options, Results, Scenario, Theme};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const RULE: &str = r#"turns = 3
parameters.n = { value = 1, label = "Bonus", range = "0..2" }
zones = { left = { units = 3 }, right = { units = 3 } }
steps.roll = "orders[left] += d3 + n - 1; orders[right] += d2 - 1"
measures.many = { value = "orders > 2", better = "higher" }
variants.more.parameters.n = 2
sweeps.saved.vary.n = "1..2"
"#;
const OTHER: &str = "turns = 3\nsteps.roll = 'orders += d4'";

fn scenario(name: &str, text: &str) -> Scenario {
    Scenario::from_bytes(name, text.as_bytes()).unwrap()
}

#[test]
fn every_command_gives_the_bytes_of_the_command_line() {
    let (mut rule, other) = (scenario("rule.toml", RULE), scenario("other.toml", OTHER));
    rule.set("turns=4").unwrap();
    rule.add_measure("idle=orders == 0").unwrap();
    let changes = "--set turns=4 --measure \"idle=orders == 0\"";
    let few = || Options::new().games(200).seed(5).size(600, 400);
    let study = format!("{changes} --games 200 --seed 5 --size 600x400 --out out");
    let styled = few()
        .saved_sweeps()
        .against("more")
        .svg()
        .theme(Theme::Dark)
        .csv(Csv::Excel);
    let commands: [(String, Result<Results, Error>); 11] = [
        (
            format!("run rule.toml {study} --against more --svg --theme dark --csv excel"),
            rule.run(&styled),
        ),
        (
            format!("run rule.toml {study} --no-sweeps --own-charts --quiet"),
            rule.run(&few().own_charts()),
        ),
        (
            format!("compare rule.toml other.toml {study}"),
            rule.compare(&[&other], &few()),
        ),
        (
            format!("sweep rule.toml --vary n {study}"),
            rule.sweep(&["n"], &few()),
        ),
        (
            format!(
                "tune rule.toml --vary n --want many>=50% --like other.toml --show used {study}"
            ),
            rule.tune(&["n"], &["many>=50%"], &few().show("used").like(&other)),
        ),
        (
            format!("luck rule.toml used=9 {study}"),
            rule.luck(&["used=9"], &few()),
        ),
        (
            format!("luck rule.toml used=2,1,4 {study}"),
            rule.luck(&["used=2,1,4"], &few()),
        ),
        (
            "odds 2d6 d12 d6>4 --games 200 --seed 5 --size 600x400 --out out".into(),
            friction::odds(&["2d6", "d12", "d6>4"], &few()),
        ),
        (
            format!("roll rule.toml {changes} --seed 5"),
            rule.roll(&few()),
        ),
        (format!("check rule.toml {changes}"), rule.outline(&few())),
        ("list".into(), Ok(friction::list())),
    ];
    for (line, results) in commands {
        let (desk, results) = (Desk::new(), results.unwrap());
        desk.write("rule.toml", RULE);
        desk.write("other.toml", OTHER);
        let printed = desk.run(&line).succeeds().stdout;
        let files: BTreeMap<String, Vec<u8>> = results.files().unwrap().into_iter().collect();
        let written = if line.contains("--out") {
            desk.files("out")
        } else {
            BTreeMap::new()
        };
        assert_eq!(
            files.keys().collect::<Vec<_>>(),
            written.keys().collect::<Vec<_>>(),
            "{line}"
        );
        for (name, bytes) in &files {
            assert!(*bytes == written[name], "{line}: {name} differs");
        }
        if line.contains("--quiet") {
            continue;
        }
        // Only the program knows where the files went.
        let rest = printed
            .strip_prefix(&results.text())
            .unwrap_or_else(|| panic!("{printed}\n{}", results.text()));
        assert_eq!(
            rest.trim().lines().count(),
            usize::from(line.contains("--out")),
            "{line}"
        );
        let mut json = desk.run(&format!("{line} --json")).succeeds().json();
        if let Some(report) = json.get_mut("report") {
            report.take();
        }
        assert_eq!(
            json,
            serde_json::from_str::<serde_json::Value>(&results.json()).unwrap(),
            "{line}"
        );
    }
    let desk = Desk::new();
    desk.run("new mine --from dba-pips").succeeds();
    assert_eq!(
        desk.read("mine.toml").as_bytes(),
        Scenario::built_in("dba-pips").unwrap().bytes()
    );
}

#[test]
fn a_case_has_its_figures_by_turn_its_spread_and_its_luck() {
    let exact = Options::new().engine(Engine::Exact).variant("baseline");
    let rising = scenario("rising.toml", "turns = 3\nsteps.roll = 'orders += turn'")
        .run(&exact)
        .unwrap();
    let by_turn: Vec<f64> = rising.cases()[0]
        .by_turn("orders")
        .iter()
        .map(|turn| turn.unwrap().value())
        .collect();
    assert_eq!(by_turn, [1.0, 2.0, 3.0]);

    let rule = scenario("rule.toml", RULE);
    let results = rule.run(&exact).unwrap();
    let case = &results.cases()[0];
    assert_eq!(
        (case.scenario(), case.zones().collect()),
        ("rule", vec!["left", "right"])
    );
    let spread = case.spread();
    assert_eq!((spread.len(), &spread[0].0[..]), (6, &[1, 0][..]));
    assert!(
        spread
            .iter()
            .all(|(_, chance)| (chance.value() - 1.0 / 6.0).abs() < 1e-12)
    );

    let luck = rule.luck(&["stall.right=3"], &exact).unwrap();
    assert!((luck.cases()[0].figure("stall.right").unwrap().value() - 0.125).abs() < 1e-12);
    assert!(luck.answer()[0].contains("once in 8 games") && luck.notes().is_empty());

    let wait =
        std::fs::read_to_string(in_repository("tests/data/reports/published-wait.toml")).unwrap();
    let results = scenario("wait.toml", &wait).run(&exact).unwrap();
    assert_eq!(
        ["wait", "orders"].map(|name| results.cases()[0].figure(name).unwrap().is_cut_off()),
        [true, false]
    );
}

#[test]
fn what_a_chart_could_not_show_comes_with_the_files() {
    let notes = |question: &str| {
        let results = friction::odds(&[question], &Options::new().games(10)).unwrap();
        results.files_and_notes().unwrap().1
    };
    assert!(notes("'left' if d2 == 1 else 'right'").is_empty());
    assert!(notes("'左' if d2 == 1 else 'right'")[0].contains("U+5DE6"));
}

#[test]
fn a_mistake_has_its_whole_span() {
    let error = scenario(
        "rule.toml",
        "parameters.base = 1\nsteps.roll = 'orders += base + bsae'",
    )
    .check()
    .unwrap_err();
    let mistake = &error.mistakes()[0];
    assert_eq!(
        (mistake.source(), mistake.span()),
        (Some("rule.toml"), Some((2, 32)..(2, 36)))
    );
    assert!(mistake.message().contains("bsae") && mistake.advice().unwrap().contains("`base`"));
    assert!(!error.is_cancelled());
}

/// Cancels once it has heard of so much work.
struct Impatient {
    patience: u64,
    done: AtomicU64,
}

impl Host for Impatient {
    fn progress(&self, done: u64, total: u64) {
        assert!(self.done.swap(done, Relaxed) <= done && done <= total);
    }

    fn is_cancelled(&self) -> bool {
        self.done.load(Relaxed) >= self.patience
    }
}

#[test]
fn a_host_hears_progress_and_can_cancel_any_study() {
    let rule = scenario("rule.toml", RULE);
    type Study<'a> = &'a dyn Fn(&Options) -> Result<Results, Error>;
    let studies: [Study; 5] = [
        &|options| rule.run(options),
        &|options| rule.compare(&[], options),
        &|options| rule.sweep(&["n"], options),
        &|options| rule.tune(&["n"], &["highest many"], options),
        &|options| rule.luck(&["used=9"], options),
    ];
    for study in studies {
        let host = Arc::new(Impatient {
            patience: 100_000,
            done: AtomicU64::new(0),
        });
        let endless = Options::new()
            .engine(Engine::Simulate)
            .games(1_000_000_000_000)
            .host(host.clone());
        assert!(study(&endless).unwrap_err().is_cancelled());
        assert!((100_000..10_000_000).contains(&host.done.load(Relaxed)));
    }
}
