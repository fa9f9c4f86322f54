//! What `run` prints and writes.

use crate::common::{Desk, the_row};

const ONE_DIE: &str = r#"
turns = 4
[steps]
roll = "pips = d6; orders += pips - 1; mood = \"glad\" if pips > 4 else \"sad\""
[measures]
six = { value = "pips == 6", better = "higher" }
seven = "pips == 7"
mood = "mood"
nothing = "pips / (pips == 7)"
balance = "2 * pips - 7"
[variants."+1 point"]
steps.roll = "pips = d6; orders += pips; mood = \"glad\""
"#;

fn one_die(flags: &str) -> (Desk, crate::common::Ran) {
    let desk = Desk::new();
    desk.write("die.toml", ONE_DIE);
    let ran = desk
        .run(&format!("run die.toml --games 3000 --no-charts {flags}"))
        .succeeds();
    (desk, ran)
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads_and_in_any_folder() {
    let report = |flags: &str| {
        let desk = Desk::new();
        let scenario = desk.path("rule.toml");
        std::fs::copy(
            crate::common::in_repository("scenarios/zonal-command.toml"),
            &scenario,
        )
        .unwrap();
        let flags = format!("--games 20001 --set turns=6 --no-charts --out out {flags}");
        let ran = desk.run_with(
            &[
                &["run", scenario.to_str().unwrap()],
                &crate::common::words(&flags)[..],
            ]
            .concat(),
        );
        (ran.succeeds().stdout, desk.files("out"))
    };
    let one = report("--threads 1");
    assert!(one == report("--threads 2") && one == report("--threads 7"));
    assert!(one.1["summary.csv"] != report("--seed 2").1["summary.csv"]);
}

#[test]
fn a_variant_has_the_same_figures_whatever_runs_beside_it() {
    let pull = |flags: &str| {
        let desk = Desk::new();
        desk.run(&format!(
            "run zonal-command --engine simulate --games 500 --no-charts --out out {flags}"
        ))
        .succeeds();
        let mut rows = [
            desk.csv("out/summary.csv"),
            desk.csv("out/sweep-commander-position.csv"),
        ]
        .concat();
        rows.retain(|row| &row["variant"] == "pull");
        rows
    };
    assert!(pull("").len() > 25);
    assert_eq!(pull(""), pull("--variant PULL"));
}

#[test]
fn the_summary_leads_with_the_answer_and_fits_a_screen() {
    let ran = Desk::new()
        .run("run zonal-command --games 2000 --no-charts")
        .succeeds();
    let lines: Vec<&str> = ran.stdout.lines().collect();
    assert!(
        lines.len() <= 30 && lines.iter().all(|line| line.chars().count() <= 110),
        "{}",
        ran.stdout
    );
    assert!(lines[3].starts_with("- \"points bonus\" is worth playing"));
    ran.prints("each zone stalls in 33.9% of turns (247/729), and the whole side never stalls.")
        .prints("86.3% of games with the baseline; best with \"riding commander\" (51.3%).")
        .prints("baseline 3.00 26.3% 33.3% 8.9% 86.3%")
        .prints("These figures are exact, and a simulation of 2,000 games each agrees.");
}

#[test]
fn only_the_solver_says_never() {
    one_die("--engine exact")
        .1
        .prints("seven: never with any variant.")
        .prints("These figures are exact.");
    let (_, simulated) = one_die("--engine simulate");
    assert!(!simulated.stdout.contains("never"), "{}", simulated.stdout);
    simulated
        .prints("seven: ~0% of turns with the baseline")
        .prints("Figures marked ~ are simulated");
}

#[test]
fn each_engine_fills_only_its_own_columns() {
    for (engine, filled) in [
        ("both", [true, true]),
        ("simulate", [true, false]),
        ("exact", [false, true]),
    ] {
        let (desk, _) = one_die(&format!("--engine {engine}"));
        for file in ["summary", "distributions", "spread", "by-turn"] {
            let row = &desk.csv(&format!("reports/die/{file}.csv"))[0];
            assert_eq!(
                ["simulated", "exact"].map(|column| !row[column].is_empty()),
                filled,
                "{engine}: {row:?}"
            );
        }
    }
}

#[test]
fn the_tables_hold_the_true_odds_of_one_die() {
    let (desk, _) = one_die("");
    let table = |name: &str| desk.csv(&format!("reports/die/{name}.csv"));
    let cells = |name: &str, keys: &[(&str, &str)], columns: &[&str]| {
        let rows = table(name);
        let row = the_row(&rows, &[keys, &[("variant", "baseline")]].concat());
        columns
            .iter()
            .map(|column| row[column].to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        cells(
            "summary",
            &[("measure", "six")],
            &["scenario", "side", "per", "exact"]
        ),
        ["die", "", "turn", "0.166666666667"]
    );
    assert_eq!(
        cells("summary", &[("measure", "balance")], &["exact"]),
        ["0.000000000000"]
    );
    assert_eq!(
        cells(
            "summary",
            &[("measure", "nothing")],
            &["simulated", "exact"]
        ),
        ["", ""]
    );
    let tails = ["exact", "at_least", "at_most"];
    let four_orders = cells(
        "distributions",
        &[("measure", "orders"), ("value", "4")],
        &tails,
    );
    assert_eq!(
        four_orders,
        ["0.166666666667", "0.333333333333", "0.833333333333"]
    );
    assert_eq!(
        cells(
            "distributions",
            &[("measure", "mood"), ("value", "glad")],
            &tails
        ),
        ["0.333333333333", "", ""]
    );
    assert_eq!(
        cells("spread", &[("orders.army", "5")], &["exact"]),
        ["0.166666666667"]
    );
    assert_eq!(
        cells(
            "by-turn",
            &[("measure", "orders"), ("turn", "4")],
            &["exact"]
        ),
        ["2.500000000000"]
    );
    let comparison = table("comparison");
    let orders = the_row(&comparison, &[("measure", "orders")]);
    let columns =
        ["variant", "against", "value", "difference", "low", "high"].map(|column| &orders[column]);
    assert_eq!(
        columns,
        [
            "'+1 point",
            "baseline",
            "3.500000000000",
            "1.000000000000",
            "",
            ""
        ]
    );
}

#[test]
fn a_simulated_difference_adds_the_two_variances() {
    let (desk, _) = one_die("--engine simulate --against \"+1 point\"");
    let comparison = desk.csv("reports/die/comparison.csv");
    let orders = the_row(
        &comparison,
        &[("variant", "baseline"), ("measure", "orders")],
    );
    let expected_width = 2.0 * 1.96 * (2.0 * (35.0 / 12.0) / 12_000.0f64).sqrt();
    assert!(
        (orders.number("high") - orders.number("low") - expected_width).abs()
            < 0.05 * expected_width,
        "{orders:?}"
    );
    assert!(
        (orders.number("difference") + 1.0).abs() < 2.0 * expected_width,
        "{orders:?}"
    );
}

#[test]
fn a_huge_distribution_keeps_its_likeliest_rows_and_then_other() {
    let desk = Desk::new();
    desk.write(
        "wide.toml",
        "turns = 1\nsteps.roll = 'x = 10000 * (d4 == 1) + d10000'\nmeasures.wide = 'x'",
    );
    for (engine, column) in [("exact", "exact"), ("simulate", "simulated")] {
        desk.run(&format!(
            "run wide.toml --show wide --engine {engine} --games 200000 --no-charts --out out"
        ))
        .succeeds();
        let rows = desk.csv("out/distributions.csv");
        assert_eq!((rows.len(), &rows[10_000]["value"]), (10_001, "other"));
        assert!((rows.iter().map(|row| row.number(column)).sum::<f64>() - 1.0).abs() < 1e-5);
        assert!((rows[10_000].number(column) - 0.25).abs() < 0.01);
    }
}

#[test]
fn spreadsheet_dialects_hold_the_same_figures() {
    let summary = |dialect: &str| {
        one_die(&format!("--csv {dialect}"))
            .0
            .read("reports/die/summary.csv")
    };
    let excel = format!("\u{feff}{}", summary("plain").replace('\n', "\r\n"));
    assert_eq!(summary("excel"), excel);
    let semicolon = summary("excel-semicolon");
    assert_eq!(
        semicolon.replace(';', "|").replace(',', "."),
        excel.replace(',', "|")
    );
    assert!(
        semicolon.contains("die;'+1 point;;orders.army;turn;3,"),
        "{semicolon}"
    );
}

#[test]
fn names_that_a_spreadsheet_would_open_as_dates_stay_text() {
    let desk = Desk::new();
    desk.write(
        "rule.toml",
        "tables.column = ['3/2', '3:1', 'even']\nsteps.roll = 'odds = column[d3]'\n\
         measures.odds = 'odds'\n[variants.'June 1815']",
    );
    for (dialect, mark) in [("plain", ""), ("excel", "'"), ("excel-semicolon", "'")] {
        desk.run(&format!(
            "run rule.toml --engine exact --no-charts --csv {dialect} --out out"
        ))
        .succeeds();
        let rows = desk.read("out/distributions.csv").replace(';', ",");
        for value in [format!("{mark}3/2"), format!("{mark}3:1"), "even".into()] {
            let row = format!("rule,{mark}June 1815,,odds,{value},");
            assert!(rows.contains(&row), "{row}\n{rows}");
        }
    }
}

#[test]
fn show_and_measure_choose_the_questions() {
    let desk = Desk::new();
    let flags = "--variant baseline --engine exact --no-charts --out out";
    desk.run(&format!(
        "run zonal-command --measure \"busy=points >= 4\" --show busy --show stall.* {flags}"
    ))
    .succeeds();
    let summary = desk.csv("out/summary.csv");
    let measures: Vec<&str> = summary.iter().map(|row| &row["measure"]).collect();
    assert_eq!(
        measures,
        ["stall.left", "stall.centre", "stall.right", "busy"]
    );
    assert_eq!(&summary[3]["exact"], "0.333333333333");
}

#[test]
fn the_saved_rules_and_the_saved_command_both_repeat_a_run() {
    let desk = Desk::new();
    let flags = "--games 700 --seed 5 --no-charts --variant \"own orders\"";
    desk.run(&format!(
        "run zonal-command --set base=4 --measure \"busy=used >= 4\" {flags}"
    ))
    .succeeds();
    let first = desk.files("reports/zonal-command");
    let manifest: serde_json::Value = serde_json::from_slice(&first["run.json"]).unwrap();
    let mut listed: Vec<&str> = manifest["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|name| name.as_str().unwrap())
        .collect();
    listed.sort_unstable();
    assert_eq!(listed, first.keys().collect::<Vec<_>>());

    desk.run(&format!(
        "{} --out again",
        manifest["repeat"]
            .as_str()
            .unwrap()
            .trim_start_matches("friction")
    ))
    .succeeds();
    assert!(first == desk.files("again"));
    desk.run(&format!("run again/scenario.toml {flags} --out third"))
        .succeeds();
    assert_eq!(
        desk.read("third/summary.csv")
            .replace("\nscenario,", "\nzonal-command,"),
        desk.read("again/summary.csv")
    );
}

#[test]
fn quiet_prints_nothing_and_json_prints_only_json() {
    let (_, quiet) = one_die("--quiet");
    assert_eq!((quiet.stdout.as_str(), quiet.stderr.as_str()), ("", ""));
    let (desk, ran) = one_die("--json");
    let (json, summary) = (ran.json(), desk.csv("reports/die/summary.csv"));
    assert_eq!(json["summary"].as_array().unwrap().len(), summary.len());
    assert!(
        (json["summary"][0]["exact"].as_f64().unwrap() - summary[0].number("exact")).abs() < 1e-12
    );
    assert_eq!(json["comparison"][0]["variant"], "+1 point");
}

#[test]
fn a_published_figure_is_right_if_it_is_rounded_or_cut() {
    let desk = Desk::new();
    let measure = |name: &str, printed: &str| {
        format!("{name} = {{ value = 'orders == 6', published = '{printed}' }}\n")
    };
    let measures = [
        measure("cut", "16%"),
        measure("rounded", "16.7%"),
        measure("high", "18%"),
        measure("low", "16.5%"),
    ];
    desk.write(
        "printed.toml",
        format!(
            "steps.roll = 'orders += d6'\n[measures]\n{}",
            measures.concat()
        ),
    );
    let ran = desk
        .run("run printed.toml --engine exact --no-charts")
        .succeeds();
    ran.prints("The printed 18% and 16.5% (High and Low) are really 16.7% and 16.67%.")
        .prints("The printed 16% and 16.7% (Cut and Rounded) are right");
}
