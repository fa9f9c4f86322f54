//! What the report of `tune` says and draws.

use super::{desk, told};
use crate::common::Desk;

#[test]
fn a_tuning_chart_draws_its_target_and_does_not_gainsay_the_wish() {
    let desk = Desk::new();
    told(
        &desk,
        "tune zonal-command --want \"bad_patch near baseline\" --svg",
    )
    .nowhere("Lower is better");
    assert!(
        desk.read("out/charts/settings-bad-patch.svg")
            .contains("Target: 86.3%")
    );
}

#[test]
fn a_winner_at_the_end_of_its_range_says_so() {
    let tune = |wish: &str| {
        told(
            &desk(),
            &format!(
                "tune zonal-command --variant baseline --vary base --want \"{wish}\" --no-charts"
            ),
        )
    };
    tune("lowest stall.left")
        .prints("end of the range tried for base, so a wider range may do better");
    tune("stall.left near 23%")
        .prints("is base=4")
        .nowhere("wider range");
}

#[test]
fn the_tune_page_states_the_wishes_and_marks_the_winner() {
    let desk = Desk::new();
    let wishes = "--want \"bad_patch < 60%\" --want \"highest on_target\"";
    let told = told(
        &desk,
        &format!("tune zonal-command --vary strength=1..3 {wishes} --svg"),
    )
    .shows("> Some zone waits three turns running: below 60%")
    .shows("by the wish “The attack gets the orders it needs: as high as can be”")
    .shows("| 1 | Points bonus | 3 | yes |");
    assert!(told.chart("settings-bad-patch").contains("1. Points bonus"));
    assert!(
        desk.read("out/charts/settings-bad-patch.svg")
            .contains("Limit: 60%")
    );
}

#[test]
fn tune_chooses_among_variants_and_takes_relative_wishes() {
    let winner = |wishes: &str| {
        let line = format!("tune zonal-command {wishes} --engine exact --no-charts --json");
        let json = Desk::new().run(&line).succeeds().json();
        format!(
            "{} {}",
            json["winner"]["variant"].as_str().unwrap(),
            json["winner"]["set"]
        )
    };
    assert_eq!(winner("--want \"highest on_target\""), "borrow []");
    assert_eq!(
        winner("--want \"bad_patch <= baseline\" --want \"highest on_target\""),
        "couriers []"
    );
    assert_eq!(
        winner("--variant couriers --vary base=1..5 --want \"on_target near baseline\""),
        "couriers [\"base=2\"]"
    );
    assert_eq!(
        winner("--want \"stall.left > stall.centre\" --want \"lowest stall\""),
        "riding commander []"
    );
    let refused = |wish: &str| {
        Desk::new()
            .run(&format!("tune zonal-command --want \"{wish}\""))
            .exits(2)
    };
    refused("used near stall").says("only one of `used` and `stall` is a percentage");
    refused("used near basline").says("did you mean `baseline`?");
    refused("stall < stall.*").says("stands for several measures");
}
