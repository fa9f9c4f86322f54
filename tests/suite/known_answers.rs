//! The program's figures against ones that were worked out apart from it, in `tests/data/expected`.

use crate::common::{Desk, Row, in_repository, read_csv, the_row};

/// The chance that one of these tests fails, with a new seed, although the simulator is right.
const FALSE_ALARMS: f64 = 1e-6;
const GAMES: f64 = 100_000.0;

fn expected(name: &str) -> Vec<Row> {
    read_csv(&in_repository(&format!("tests/data/expected/{name}.csv")))
}

/// Each expected row with its row of the summary. Only a result that never comes up may have none.
fn paired<'a>(expected: &'a [Row], summary: &'a [Row], column: &str) -> Vec<(&'a Row, &'a Row)> {
    let pair = |truth: &'a Row| {
        let found = summary.iter().find(|row| {
            ["variant", "side", "measure"]
                .iter()
                .all(|key| row[key] == truth[key])
        });
        let may_be_absent = truth["measure"].starts_with("results.") && truth.number(column) == 0.0;
        assert!(found.is_some() || may_be_absent, "no row for {truth:?}");
        found.map(|row| (truth, row))
    };
    expected.iter().filter_map(pair).collect()
}

fn simulated(scenario: &str, flags: &str) -> Vec<Row> {
    let desk = Desk::new();
    desk.run(&format!(
        "run {scenario} --engine simulate --games {GAMES} --no-charts --no-sweeps --out out {flags}"
    ))
    .succeeds();
    desk.csv("out/summary.csv")
}

/// Bernstein's bound, with the false alarms shared among so many rows. Its second term is the floor
/// for a chance so near 0 or 1 that the sample shows no error at all.
fn assert_near(row: &Row, truth: f64, their_error: f64, rows: usize) {
    let log_term = (2.0 * rows as f64 / FALSE_ALARMS).ln();
    let our_error = (row.number("high") - row.number("low")) / (2.0 * 1.96);
    let allowed = (2.0 * log_term).sqrt() * our_error.hypot(their_error) + log_term / GAMES;
    assert!(
        allowed < 0.03 * truth.max(1.0),
        "the interval is too wide to test anything: {row:?}"
    );
    assert!(
        (row.number("simulated") - truth).abs() <= allowed,
        "{row:?} is not {truth}"
    );
    assert_eq!((&row["exact"], row.number("games")), ("", GAMES));
}

fn assert_simulation_matches(scenario: &str, column: &str, their_error: fn(&Row) -> f64) {
    let (expected, summary) = (expected(scenario), simulated(scenario, ""));
    for (truth, row) in paired(&expected, &summary, column) {
        // These may come with the search for best play, whatever the engine.
        if ["at_random", "control"].contains(&&row["measure"]) && row["simulated"].is_empty() {
            let error = row.number("exact") - truth.number(column);
            assert!(error.abs() <= 1e-9, "{row:?} is not {truth:?}");
        } else {
            let rows = expected.len();
            assert_near(row, truth.number(column), their_error(truth), rows);
        }
    }
}

#[test]
fn the_zonal_rule_is_matched_by_simulation() {
    assert_simulation_matches("zonal-command", "exact", |_| 0.0);
}

#[test]
fn the_activation_chart_is_matched_by_simulation() {
    assert_simulation_matches("activation-chart", "exact", |_| 0.0);
}

#[test]
fn the_cards_are_matched_by_simulation() {
    assert_simulation_matches("command-cards", "simulated", |truth| {
        truth.number("standard_error")
    });
}

const WHOLE_GAMES: [&str; 4] = [
    "zonal-battle",
    "activation-battle",
    "nightfall",
    "morale-chits",
];

#[test]
fn whole_games_are_matched_by_simulation() {
    for scenario in WHOLE_GAMES {
        assert_simulation_matches(scenario, "exact", |_| 0.0);
    }
}

#[test]
fn whole_games_are_solved() {
    assert_mostly_solved(&WHOLE_GAMES);
}

const WITH_CHOICES: [&str; 3] = ["zonal-attack", "dice-to-risk", "press-on"];

#[test]
fn best_play_is_matched_by_simulation() {
    for scenario in WITH_CHOICES {
        assert_simulation_matches(scenario, "exact", |_| 0.0);
    }
}

#[test]
fn at_random_is_matched_by_simulating_random_play() {
    for (scenario, side, path, goal) in [
        ("zonal-attack", "", "player", "length"),
        ("dice-to-risk", "", "player", "actions"),
        ("press-on", "North", "sides.North.player", "wins"),
        ("press-on", "South", "sides.South.player", "wins"),
    ] {
        let flags = format!("--set {path}.plays=random --show {goal}");
        let (mut expected, summary) = (expected(scenario), simulated(scenario, &flags));
        expected.retain(|row| [&row["side"], &row["measure"]] == [side, "at_random"]);
        assert!(!expected.is_empty());
        for truth in &expected {
            let cells = [("variant", &truth["variant"]), ("side", side)];
            let row = the_row(&summary, &cells);
            assert_near(row, truth.number("exact"), 0.0, expected.len());
        }
    }
}

#[test]
fn best_play_is_solved() {
    assert_mostly_solved(&WITH_CHOICES);
}

/// Only the built-in totals and droughts may be too big to solve.
fn assert_mostly_solved(scenarios: &[&str]) {
    let minor = [
        "total_used",
        "stalls",
        "longest_stall",
        "drought",
        "worst_drought",
    ];
    for scenario in scenarios {
        let desk = Desk::new();
        desk.run(&format!(
            "run {scenario} --games 20000 --no-charts --out out"
        ))
        .succeeds();
        let (expected, summary) = (expected(scenario), desk.csv("out/summary.csv"));
        for (truth, row) in paired(&expected, &summary, "exact") {
            let is_minor = minor.contains(&truth["measure"].split('.').next().unwrap());
            assert!(
                is_minor && row["exact"].is_empty()
                    || (row.number("exact") - truth.number("exact")).abs() <= 1e-9,
                "{row:?} is not {truth:?}"
            );
        }
    }
}

/// Also runs the cross-check on every row.
fn assert_solved(scenario: &str) -> Desk {
    let desk = Desk::new();
    let ran = desk
        .run(&format!(
            "run {scenario} --games 20000 --no-charts --out out"
        ))
        .succeeds();
    assert_eq!(ran.stderr, "");
    let (expected, summary) = (expected(scenario), desk.csv("out/summary.csv"));
    for (truth, row) in paired(&expected, &summary, "exact") {
        assert!(
            (row.number("exact") - truth.number("exact")).abs() <= 1e-9,
            "{row:?} is not {truth:?}"
        );
    }
    let (distributions, spread) = (
        desk.csv("out/distributions.csv"),
        desk.csv("out/spread.csv"),
    );
    let same =
        |keys: &'static [&str]| move |a: &Row, b: &Row| keys.iter().all(|key| a[key] == b[key]);
    let by_measure = distributions.chunk_by(same(&["variant", "side", "measure"]));
    for rows in by_measure.chain(spread.chunk_by(same(&["variant", "side"]))) {
        let sum = |column| rows.iter().map(|row| row.number(column)).sum::<f64>();
        assert!(
            (sum("exact") - 1.0).abs() < 1e-9 && (sum("simulated") - 1.0).abs() < 1e-6,
            "{:?}",
            rows[0]
        );
    }
    desk
}

#[test]
fn the_zonal_rule_and_its_saved_sweeps_are_solved() {
    let desk = assert_solved("zonal-command");
    let sweeps = [("base", "base-points"), ("commander", "commander-position")];
    let sweeps = sweeps.map(|(path, name)| (path, desk.csv(&format!("out/sweep-{name}.csv"))));
    assert_eq!(
        [sweeps[0].1.len(), sweeps[1].1.len()],
        [2 * 6 * 4, 10 * 3 * 2]
    );
    for truth in expected("zonal-sweeps") {
        let is_of_base = &truth["commander"] == "left" && &truth["measure"] != "on_target";
        let (path, rows) = &sweeps[usize::from(
            !(is_of_base && ["baseline", "gentle swing"].contains(&&truth["variant"])),
        )];
        let column = format!("vary.{path}");
        let row = the_row(
            rows,
            &[
                ("variant", &truth["variant"]),
                ("measure", &truth["measure"]),
                (&column, &truth[path]),
            ],
        );
        assert!(
            (row.number("exact") - truth.number("exact")).abs() <= 1e-9,
            "{row:?} is not {truth:?}"
        );
    }
}

#[test]
fn the_activation_chart_is_solved() {
    assert_solved("activation-chart");
}

#[test]
fn a_hand_of_cards_is_simulated_with_one_note() {
    let desk = Desk::new();
    let ran = desk
        .run("run command-cards --engine exact --games 2000 --no-charts --out out")
        .succeeds();
    let ran = ran
        .says("Too big to solve exactly")
        .prints("simulated, from 2,000 games");
    assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    let summary = desk.csv("out/summary.csv");
    let row = the_row(
        &summary,
        &[("variant", "baseline"), ("measure", "bad_patch")],
    );
    assert_eq!((&row["exact"], &row["games"]), ("", "2000"));
}

#[test]
fn the_printed_odds_of_the_activation_chart_are_corrected() {
    let ran = Desk::new()
        .run("run activation-chart --variant baseline --engine exact --no-charts")
        .succeeds();
    ran.prints("For both sides, the printed 10%, 45% and 45% (Pass 0, Pass 1 and Pass 2) are really 11.1%, 44.4% and 44.4%.");
}
