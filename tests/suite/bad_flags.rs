//! A bad command exits 2 with a message that names the cause, and writes nothing.

use crate::common::Desk;

#[track_caller]
fn assert_refused(desk: &Desk, line: &str, cause: &str) {
    let before = std::fs::read_dir(desk.path("")).unwrap().count();
    let ran = desk.run(line).exits(2).says(cause);
    assert_eq!(
        (
            ran.stdout.as_str(),
            std::fs::read_dir(desk.path("")).unwrap().count()
        ),
        ("", before),
        "{line}"
    );
}

fn assert_all_refused(start: &str, cases: &[(&str, &str)]) {
    let desk = Desk::new();
    cases
        .iter()
        .for_each(|(rest, cause)| assert_refused(&desk, &format!("{start} {rest}"), cause));
}

#[test]
fn a_bad_flag_of_run_is_named() {
    assert_all_refused(
        "run zonal-command",
        &[
            ("--games 0", "from 1 to"),
            ("--games -5", "from 1 to"),
            ("--games lots", "whole number of games"),
            ("--games", "a value is required for '--games"),
            ("--seed 1.5", "whole number"),
            ("--threads 0", "from 1 to 1024"),
            ("--engine exat", "did you mean `exact`?"),
            ("--size big", "1600x900"),
            ("--no-charts --svg", "cannot be used with"),
            ("--gmaes 5", "did you mean `--games`?"),
            ("--vary base=1..3", "it is a flag of sweep and tune"),
            ("--variant pul", "did you mean `pull`?"),
            ("--variant own orders", "double quotes"),
            ("--variant --quiet", "a value is required for '--variant"),
            ("--against nobody", "no variant called `nobody`"),
            ("--side French", "has no sides"),
            ("--show on_targt", "did you mean `on_target`?"),
            ("--show stal.*", "did you mean `stall.*`?"),
            ("--set bsae=4", "did you mean `base`?"),
            ("--set base", "PATH=VALUE"),
            ("--set commander=middle", "middle"),
            ("--measure busy=usd", "usd"),
        ],
    );
}

#[test]
fn a_bad_command_or_scenario_name_is_named() {
    assert_all_refused(
        "",
        &[
            ("swep zonal-command", "did you mean `sweep`?"),
            (
                "zonal-command --set base=4",
                "did you mean `friction run zonal-command`?",
            ),
            ("run", "<SCENARIO>"),
            ("run zonal-comand", "did you mean `zonal-command`?"),
            ("run zonal-command.toml", "did you mean `zonal-command`?"),
            ("run .", "is a folder"),
            ("sweep zonal-command", "--vary"),
            (
                "sweep zonal-command --vary base=1..2 --against pull",
                "has no use for --against",
            ),
            ("roll zonal-command --games 5", "has no use for --games"),
            ("check zonal-command --out here", "has no use for --out"),
            ("luck zonal-command stalls=1 --csv excel", "--out"),
            (
                "luck zonal-command drought.lft=6",
                "did you mean `drought.left`?",
            ),
            ("luck zonal-command drought.left", "the value that you saw"),
            (
                "luck zonal-command drought.left>=6",
                "the value that you saw",
            ),
            (
                "luck zonal-command used=2.5",
                "its total over all the turns",
            ),
            ("luck zonal-command bad_patch=3", "`yes` or `no`"),
            ("luck zonal-command attack_share=1", "is a share"),
            (
                "compare zonal-command command-cards --variant pull",
                "in command-cards, there is no variant called `pull`",
            ),
            (
                "compare zonal-command command-cards --show points",
                "not every scenario has `points`",
            ),
            (
                "compare zonal-command command-cards --set bsae=1",
                "did you mean `base`?",
            ),
        ],
    );
}

#[test]
fn a_bad_grid_is_named() {
    assert_all_refused(
        "sweep zonal-command",
        &[
            ("--vary bsae=1..6", "did you mean `base`?"),
            ("--vary base=6..1", "empty"),
            (
                "--vary base=1..3 --vary parameters.base=4,5",
                "varied twice",
            ),
            ("--vary base=1..3 --set base=2", "both set and varied"),
            ("--vary commander=left,middle", "commander=middle"),
            (
                "--vary base=1..3 --show stal.left",
                "did you mean `stall.left`?",
            ),
            ("--vary base=1..1000 --vary need=1..1000", "10000000 cases"),
        ],
    );
}

#[test]
fn a_bad_wish_is_named() {
    assert_all_refused(
        "tune zonal-command --vary base=1..6",
        &[
            ("", "--want"),
            ("--want \"stall.left <= 20\"", "did you mean 20%?"),
            ("--want \"stall.left <= 1\"", "1% or 100%"),
            ("--want \"stall.left <= 120%\"", "from 0% to 100%"),
            ("--want \"used >= 20%\"", "is a number, not a percentage"),
            ("--want \"stal.left <= 20%\"", "did you mean `stall.left`?"),
            ("--want \"higest on_target\"", "did you mean `highest`?"),
            ("--want \"lowest bsae\"", "did you mean `base`?"),
            ("--want \"used in 3.5..2.5\"", "empty range"),
            ("--want \"used in 2-3\"", "two dots"),
            ("--want \"used = 3\"", "used near 3"),
            ("--want \"used > 2 and stall < 5%\"", "one at a time"),
            ("--want stall.left", "neither a limit nor an aim"),
            ("--like command-cards --show points", "nothing to compare"),
        ],
    );
}

#[test]
fn a_wrong_name_in_a_saved_sweep_or_chart_is_found_before_any_work() {
    let desk = Desk::new();
    for (request, cause) in [
        (
            "[sweeps.s]\nvary = { n = '1..2' }\nshow = ['stal']",
            "did you mean `stall`?",
        ),
        ("[sweeps.s]\nvary = { trns = '1..2' }", "turns"),
        (
            "[sweeps.s]\nvary = { n = '1..2' }\nvariants = ['basline']",
            "did you mean `baseline`?",
        ),
        (
            "[charts.c]\nkind = 'variants'\nshow = ['usd']",
            "did you mean `used`?",
        ),
    ] {
        desk.write(
            "rule.toml",
            format!("parameters.n = 1\nsteps.roll = 'orders += n'\n{request}"),
        );
        for command in [
            "check rule.toml",
            "run rule.toml --games 1e12",
            "run rule.toml --no-sweeps --no-charts",
        ] {
            assert_refused(&desk, command, cause);
            assert_refused(&desk, command, "rule.toml:");
        }
    }
}

#[test]
fn an_error_in_play_is_a_bad_scenario_with_any_engine() {
    let desk = Desk::new();
    desk.write(
        "rule.toml",
        "parameters.cost = 2\nsteps.pay = 'orders += d6 - cost'",
    );
    for command in [
        "check",
        "run",
        "run --engine exact",
        "run --engine simulate",
        "compare",
        "luck --engine exact",
    ] {
        let seen = if command.starts_with("luck") {
            "stalls=1"
        } else {
            ""
        };
        assert_refused(&desk, &format!("{command} rule.toml {seen}"), "below");
    }
    assert_refused(
        &desk,
        "sweep rule.toml --vary cost=0..3 --games 100",
        "cost=2",
    );
}

#[test]
fn a_change_that_reaches_no_chosen_side_is_refused() {
    let line = "--side Vikings --set zones.left.units.Galwegians.distance=9";
    assert_all_refused("run activation-chart", &[(line, "no chosen side has")]);
}

#[test]
fn a_false_check_is_an_error_outside_a_sweep() {
    assert_all_refused(
        "run activation-chart",
        &[(
            "--set zones.left.rating=steady",
            "Each commander rating must be used exactly once",
        )],
    );
}
