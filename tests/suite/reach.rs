//! Rules that are big as they are written, in `tests/data/reach`, and that an engine must see through.

use std::collections::BTreeSet;

use crate::common::{Desk, in_repository, read_csv, the_row};

fn desk_with(scenario: &str) -> Desk {
    let (desk, file) = (Desk::new(), format!("{scenario}.toml"));
    let text = std::fs::read(in_repository(&format!("tests/data/reach/{file}"))).unwrap();
    desk.write(&file, text);
    desk
}

/// Within the default budget, and in agreement with the simulator.
fn assert_solved(scenario: &str) {
    let desk = desk_with(scenario);
    desk.run(&format!(
        "run {scenario}.toml --games 2000 --no-charts --out out"
    ))
    .succeeds();
    let summary = desk.csv("out/summary.csv");
    let mut expected = read_csv(&in_repository("tests/data/expected/reach.csv"));
    expected.retain(|truth| &truth["scenario"] == scenario);
    assert!(!expected.is_empty());
    for truth in &expected {
        let row = the_row(
            &summary,
            &["variant", "side", "measure"].map(|key| (key, &truth[key])),
        );
        let error = row.number("exact") - truth.number("exact");
        assert!(error.abs() <= 1e-9, "{row:?} is not {truth:?}");
    }
}

#[test]
fn playing_cards_that_count_only_by_colour_are_solved() {
    assert_solved("playing-cards");
}

#[test]
fn a_card_for_each_unit_is_solved() {
    assert_solved("named-cards");
}

#[test]
fn commands_and_units_that_share_no_dice_are_solved() {
    assert_solved("eight-commands");
    assert_solved("shaken-units");
}

#[test]
fn the_best_dice_of_a_large_pool_are_solved() {
    assert_solved("best-ten");
    assert_solved("roll-and-keep");
}

#[test]
fn pools_that_cancel_each_other_are_solved() {
    assert_solved("danger-dice");
    assert_solved("face-to-face");
}

/// The orders were worked out unit by unit, and the rest simulated, apart from friction.
#[test]
fn a_chit_for_each_unit_is_matched_by_simulation() {
    for scenario in ["chits-60", "chits-120"] {
        let desk = desk_with(scenario);
        desk.run(&format!(
            "run {scenario}.toml --engine simulate --games 20000 --no-charts --out out"
        ))
        .succeeds();
        let summary = desk.csv("out/summary.csv");
        for truth in read_csv(&in_repository(&format!(
            "tests/data/expected/{scenario}.csv"
        ))) {
            let row = the_row(&summary, &[("measure", &truth["measure"])]);
            let own_error = (row.number("high") - row.number("low")) / (2.0 * 1.96);
            let error = own_error.hypot(truth.number("standard_error"));
            let gap = row.number("simulated") - truth.number("simulated");
            assert!(
                error < 0.01 * truth.number("simulated").max(1.0) && gap.abs() < 5.0 * error,
                "{row:?} is not {truth:?}"
            );
        }
    }
}

#[test]
fn a_rolled_game_names_real_cards() {
    let ran = desk_with("playing-cards")
        .run("roll playing-cards.toml")
        .succeeds();
    let words: Vec<&str> = ran
        .stdout
        .split(|letter: char| !letter.is_alphanumeric())
        .collect();
    let cards = words.windows(3).filter(|words| words[1] == "of");
    assert!(cards.collect::<BTreeSet<_>>().len() > 30, "{}", ran.stdout);
}

#[test]
fn thirty_zones_have_true_figures_and_list_no_spread_that_came_up_by_chance() {
    let desk = desk_with("thirty-zones");
    desk.run("run thirty-zones.toml --engine simulate --games 20000 --no-charts --out out")
        .succeeds();
    let summary = desk.csv("out/summary.csv");
    for truth in read_csv(&in_repository("tests/data/expected/thirty-zones.csv")) {
        let row = the_row(&summary, &[("measure", &truth["measure"])]);
        let error = row.number("simulated") - truth.number("exact");
        let width = row.number("high") - row.number("low");
        assert!(error.abs() <= width, "{row:?} is not {truth:?}");
    }
    let spreads = desk.csv("out/spread.csv");
    assert!(!spreads.is_empty());
    assert!(spreads.iter().all(|row| row.number("simulated") == 1.0));
}

#[test]
fn rare_spreads_are_not_labelled_as_never_seen() {
    let desk = Desk::new();
    let names: Vec<String> = (0..12).map(|zone| format!("z{zone}")).collect();
    let zones: String = names.iter().map(|it| format!("{it}.units = 2\n")).collect();
    let steps = "steps.a = 'repeat 2d6 { orders[where[d12]] += 1 }'";
    let text = format!("turns = 8\ntables.where = {names:?}\n{steps}\n[zones]\n{zones}");
    desk.write("wide.toml", text);
    desk.run("run wide.toml --engine simulate --games 100000 --show orders.* --svg --out out")
        .succeeds();
    // The likeliest are two orders in two zones: 1/36 times 2/144, or 0.039%.
    let chart = desk.read("out/charts/spread.svg");
    assert!(chart.contains("~0.04") && !chart.contains("~0%"), "{chart}");
}
