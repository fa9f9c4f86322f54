//! The charts and pages of real rules say what those rules are known for.

use crate::common::Desk;

/// `report.md` of a command. The exact engine alone keeps it quick.
fn report(desk: &Desk, command: &str) -> String {
    let ran = desk
        .run(&format!(
            "{command} --engine exact --size 600x450 --out out"
        ))
        .succeeds();
    assert!(!ran.stderr.contains("chart"), "{}", ran.stderr);
    desk.read("out/report.md")
}

#[track_caller]
fn assert_has(report: &str, passages: &[&str]) {
    for passage in passages {
        assert!(report.contains(passage), "no `{passage}` in:\n{report}");
    }
}

#[test]
fn the_zonal_report_brings_out_its_findings() {
    let desk = Desk::new();
    let report = report(&desk, "run zonal-command");
    assert_has(
        &report,
        &[
            "With the baseline, each zone stalls in 33.9% of turns (247/729), and the whole side never stalls.",
            "worst with “broken wing” (8.9%)",
            "![Each zone gets no orders in 34% of turns.",
            "![Some zone stalls 3 or more turns running in 86% of games.",
            "![“Borrow” changes stalls most: the centre from 34% to 74%, the left from 34% to 9%.",
            "![“Points bonus” and “couriers” beat the baseline on both of these counts.",
            "![Some zone waits three turns running: down from 86% at base points = 3, to 47% at 4,",
            "(charts/control-and-friction.png)",
        ],
    );
    let charts = desk.files("out/charts").len();
    assert!((8..=15).contains(&charts) && report.matches("\n![").count() == charts);
}

#[test]
fn the_activation_report_corrects_the_printed_odds() {
    let report = report(
        &Desk::new(),
        "run activation-chart --no-sweeps --variant baseline",
    );
    assert_has(
        &report,
        &[
            "the printed 10%, 45% and 45% (Pass 0, Pass 1 and Pass 2) are really 11.1%, 44.4% and 44.4%",
            "![In every zone, 44% of results are “free” for Islemen",
            "![In every zone, 44% of results are “free” for Vikings",
            "| Centre stalls (% of turns) | 55.6% | 11.1% |",
        ],
    );
}

#[test]
fn a_tuning_chart_marks_the_winner_and_not_the_best_cell() {
    let command =
        "tune zonal-command --variant baseline --vary base=2..6 --want \"stall.left <= 25%\"";
    assert_has(
        &report(&Desk::new(), command),
        &["![Left stalls: 22.6% with the winner, base points = 4."],
    );
}

#[test]
fn two_scenarios_share_their_charts() {
    let desk = Desk::new();
    desk.write(
        "one.toml",
        "title = 'One die'\n[steps]\nroll = 'orders += d6'",
    );
    desk.write(
        "two.toml",
        "title = 'Two dice'\n[steps]\nroll = 'orders += 2d6'",
    );
    assert_has(
        &report(&desk, "compare one.toml two.toml"),
        &[
            "# One die against Two dice",
            "![Orders: 3.5 on average with “One die”, 7.0 with “Two dice”.",
        ],
    );
}
