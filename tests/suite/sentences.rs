//! What the answers claim stays true with sides, empty zones, ties and few games.

use crate::common::{Desk, the_row};

const TWO_ARMIES: &str = r#"turns = 4
[parameters]
bonus = 0
lack = 0
[steps]
roll = "orders += clamp(d6 + bonus - lack, 0, 6)"
[measures]
plenty = { value = "orders >= 4", better = "higher" }
six = "first(orders == 6)"
[sides.Strong]
[sides.Weak]
parameters.lack = 1
[variants.longer]
turns = 5
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("armies.toml", TWO_ARMIES);
    desk
}

#[test]
fn a_setting_tuned_for_one_side_is_saved_for_that_side_alone() {
    let desk = desk();
    desk.run(
        "tune armies.toml --side weak --vary bonus=0..3 --want \"plenty >= 60%\" --save helped --games 100 --no-charts",
    )
    .succeeds()
    .prints("for Weak");
    desk.run("run armies.toml --variant helped --engine exact --no-charts --out out")
        .succeeds();
    let rows = desk.csv("out/summary.csv");
    let plenty = |side| the_row(&rows, &[("side", side), ("measure", "plenty")]).number("exact");
    assert!((plenty("Weak") - 2.0 / 3.0).abs() < 1e-9 && (plenty("Strong") - 0.5).abs() < 1e-9);
}

#[test]
fn a_sweep_answers_for_each_side() {
    desk()
        .run("sweep armies.toml --vary bonus=0..1 --show plenty --engine exact --no-charts")
        .succeeds()
        .prints("raising bonus from 0 to 1 takes it up from 50.0% to 66.7% of turns for Strong")
        .prints("and from 33.3% to 50.0% of turns for Weak.")
        .prints("plenty: with every variant,");
}

#[test]
fn a_zone_with_no_units_is_never_the_worst_zone() {
    let broken = "zonal-command --variant \"broken wing\" --engine exact --no-charts";
    let desk = Desk::new();
    desk.run(&format!("run {broken} --no-sweeps"))
        .succeeds()
        .prints("each zone with units stalls in 33.9% of turns");
    desk.run(&format!(
        "tune {broken} --vary base=3..6 --want \"stall.* <= 25%\""
    ))
    .succeeds()
    .prints("with base=4");
}

#[test]
fn tune_says_when_only_noise_picks_its_winner() {
    let tune = "tune armies.toml --side Strong --vary turns=3,4,5 --want \"highest plenty\" --games 500 --no-charts";
    desk()
        .run(&format!("{tune} --engine simulate"))
        .succeeds()
        .prints("too close to call");
    assert!(!desk().run(tune).succeeds().stdout.contains("too close"));
}

#[test]
fn a_narrow_miss_is_shown_with_the_digits_that_it_needs() {
    desk()
        .run("tune armies.toml --side Weak --vary bonus=0 --want \"plenty <= 33.3%\" --engine exact --no-charts")
        .exits(1)
        .prints("by 0.03 points, with 33.33% for Weak");
}

#[test]
fn a_report_on_one_side_names_it_and_a_mean_wait_tells_of_never() {
    let desk = desk();
    let never = "in up to 48% of games the thing awaited has not happened by then";
    desk.run("run armies.toml --side Strong --engine exact --out out")
        .succeeds()
        .prints(never);
    let report = desk.read("out/report.md");
    assert!(report.contains(never), "{report}");
    let charts: Vec<&str> = report
        .lines()
        .filter(|line| line.starts_with("!["))
        .collect();
    assert!(
        !charts.is_empty() && charts.iter().all(|chart| chart.contains("Strong")),
        "{charts:#?}"
    );
}

#[test]
fn a_simulated_certainty_is_said_to_be_simulated() {
    let desk = desk();
    desk.run("run armies.toml --measure sure=orders<7 --engine simulate --games 50 --no-charts --out out").succeeds();
    assert!(
        desk.read("out/report.md")
            .contains("Sure: for both sides, &#126;100% of turns")
    );
}

#[test]
fn a_chance_that_is_only_near_a_fraction_is_not_given_as_one() {
    let desk = Desk::new();
    for (turns, stalls, told) in [
        (2, "d6 == 1", "16.7% of turns (1/6)."),
        // It is 5 in 6 x 2^50 more than a sixth.
        (1, "d6 == 1 or count(50d2 == 1) == 0", "16.7% of turns."),
        // Each turn's chance is a number of sixths, but their mean is a quarter.
        (2, "d6 <= turn", "25.0% of turns."),
    ] {
        let step = format!("orders = 0 if {stalls} else 1");
        desk.write(
            "rule.toml",
            format!("turns = {turns}\nsteps.roll = '{step}'"),
        );
        desk.run("run rule.toml --engine exact --no-charts --out out")
            .succeeds()
            .prints(&format!("The whole side stalls in {told}"));
    }
}

#[test]
fn spreads_that_are_equally_likely_are_not_called_too_rare_to_rank() {
    let desk = Desk::new();
    desk.write(
        "flat.toml",
        "turns = 1\nzones = { left.units = 3, right.units = 3 }\n\
         steps.roll = 'for z in zones { orders[z] = d3 }'",
    );
    for (games, why) in [
        (9000, "those seen came about equally often"),
        (90, "each was seen too seldom to be ranked"),
    ] {
        desk.run(&format!(
            "run flat.toml --engine simulate --games {games} --no-charts --out out"
        ))
        .succeeds()
        .says(&format!("No spread of orders stands out: {why}."));
    }
}

#[test]
fn the_terminal_calls_the_baseline_by_its_label_and_gives_its_name_in_tables() {
    Desk::new()
        .run("run command-dice --show another_go --engine exact --no-charts")
        .succeeds()
        .prints("19.6% of turns with \"Regular\"; best with \"elite\"")
        .prints("Regular (baseline) 19.6%");
}

#[test]
fn a_sweeps_notes_explain_only_marks_that_it_prints() {
    let desk = desk();
    let sweep = "sweep armies.toml --vary bonus=0..4 --vary lack=0..3 --variant baseline --engine exact --no-charts";
    let hidden = desk.run(&format!(
        "{sweep} --show plenty --show used --show stall --show six"
    ));
    let hidden = hidden.succeeds().prints("sweep.csv also has stall and six");
    assert!(!hidden.stdout.contains(">="), "{}", hidden.stdout);
    desk.run(&format!("{sweep} --show six"))
        .succeeds()
        .prints(">= marks a wait");
}

#[test]
fn nothing_is_said_of_variants_that_were_left_out() {
    let desk = Desk::new();
    desk.write(
        "rule.toml",
        "parameters = { bonus = 0, need = 4 }\nsteps.roll = 'orders = max(0, d6 + bonus)'\n\
         measures.plenty = { value = 'orders >= need', better = 'higher' }\n\
         variants = { same = {}, worse.parameters.bonus = -1, better.parameters.bonus = 1 }\n\
         sweeps.some = { vary.need = '3..4', variants = ['baseline', 'same'], show = ['plenty'] }",
    );
    let ask = |line: &str| {
        desk.run(&format!("{line} --engine exact --no-charts --out out"))
            .succeeds()
    };
    ask("compare rule.toml --variant baseline --variant worse --show plenty --show stall")
        .prints("No variant shown beats the baseline");
    ask("compare rule.toml --variant baseline --variant same")
        .prints("50.0% of turns with every variant shown");
    ask("run rule.toml --measure sure=orders<9 --show sure --show plenty")
        .prints("with every variant.");
    assert!(
        desk.read("out/report.md")
            .contains("with every variant shown, raising need")
    );
}
