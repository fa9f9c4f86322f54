//! What is said of noise, cut-off waits, bins, shares and printed figures.

use super::{desk, told};
use crate::common::{Desk, the_row};

#[test]
fn sampling_noise_is_not_stated_as_fact() {
    let desk = desk();
    told(
        &desk,
        "run published-noise.toml --engine simulate --games 100000 --seed 18",
    )
    .prints("the simulation, at ~49.6%, cannot tell")
    .shows("| cannot tell |")
    .nowhere("really");
    told(&desk, "run winner.toml --games 20000 --show result")
        .prints("too close to call between \"Saxons\" (~50.3%) and \"Normans\" (~49.7%)")
        .prints("from 20,000 games each; the 95% margin is at most 0.70 points")
        .shows("Winner: too close to call between")
        .nowhere("most often");
    told(&desk, "compare zonal-command command-cards --variant baseline --set turns=60 --show bad_patch --games 500")
        .prints("~100%")
        .nowhere("every time")
        .nowhere("~>");
}

#[test]
fn no_spread_is_ranked_on_a_few_sightings() {
    let desk = desk();
    let told = told(
        &desk,
        "run wide-spread.toml --engine simulate --games 2000 --show orders.*",
    );
    told.shows("No spread of orders stands out")
        .nowhere("commonest");
    let rows = desk.csv("out/spread.csv");
    assert!(
        rows.len() == 1 && &rows[0]["orders.z1"] == "other" && rows[0].number("simulated") == 1.0,
        "{rows:?}"
    );
}

#[test]
fn a_cut_off_mean_says_so_wherever_it_goes() {
    let desk = desk();
    told(&desk, "run published-wait.toml")
        .prints("cannot be judged by games this short, which give at least 22.2")
        .prints(">=22.22")
        .shows("≥22.22")
        .shows("in up to 79% of games")
        .nowhere("really");
    let grid = "two-armies.toml --vary base=1..3 --variant baseline --side Spanish";
    told(&desk, &format!("tune {grid} --want \"length in 24..26\""))
        .prints("too short to tell whether it meets the limit. Raise `turns`.")
        .prints("at least 24.94");
    assert!(
        desk.csv("out/tune.csv")
            .iter()
            .all(|row| &row["met"] == "unclear")
    );
    let sweep = told(&desk, &format!("sweep {grid} --show length"))
        .prints("at least 25.00")
        .shows("≥25.00");
    assert!(sweep.chart("sweep-base-length").contains("≥25"));
}

#[test]
fn waits_that_are_cut_off_are_not_ranked_backwards() {
    let desk = desk();
    told(&desk, "compare gate.toml --show open")
        .nowhere("worse with")
        .shows("(+1.12?)");
    told(&desk, "compare gate.toml --show open --set turns=80").shows("best with “ram”");
    told(&desk, "tune gate.toml --want \"lowest open\"")
        .prints("may be the baseline. Longer games could change the order.")
        .shows("the likely winner");
    desk.run("luck gate.toml open=8")
        .exits(2)
        .says("play stops after turn 6: write `never`");
    let luck = |seen: &str| {
        desk.run(&format!("luck gate.toml open={seen} --engine exact"))
            .succeeds()
            .stdout
    };
    assert_eq!(luck("7"), luck("never"));
}

#[test]
fn games_of_different_lengths_are_not_ranked_as_alike() {
    told(&desk(), "run lengths.toml")
        .prints("in games of 5 to 30 turns")
        .prints("The games differ in length, from 5 to 30 turns")
        .shows("The games differ in length")
        .nowhere("best with");
}

#[test]
fn a_figure_cut_too_short_is_not_called_right() {
    let desk = Desk::new();
    let measures = "a = { value = 'orders > 3', published = 0 }\nb = { value = 'orders <= 19', published = 0.1 }";
    desk.write(
        "cut.toml",
        format!("steps.roll = 'orders += d100'\n[measures]\n{measures}"),
    );
    told(&desk, "run cut.toml --no-charts")
        .prints("are cut too short from 0.97 and 0.19")
        .nowhere("are right");
}

#[test]
fn zones_are_matched_by_name_in_any_case_and_order() {
    let told = told(&desk(), "compare wings-a.toml wings-b.toml");
    let chart = told.chart("variants-stall-by-zone");
    assert!(
        chart.contains("Wings-a: Left 17%, Right 50%; Wings-b: Left 33%, Right 67%."),
        "{chart}"
    );
}

#[test]
fn a_title_gives_the_largest_change() {
    let told = told(&desk(), "run gain-and-loss.toml");
    let chart = told.chart("variants-stall-by-zone");
    assert!(
        chart.starts_with(
            "![“V” changes stalls: the left from 10% to 90%, the right from 40% to 39%."
        ),
        "{chart}"
    );
}

#[test]
fn bins_are_equal_and_are_not_called_outcomes() {
    let told = told(&desk(), "run bins.toml").nowhere("most often");
    let (far, near) = (
        told.chart("distribution-far"),
        told.chart("distribution-move"),
    );
    assert!(
        far.contains("every value from 1 to 1000 is equally likely")
            && far.contains("901–1000: 10.0%"),
        "{far}"
    );
    assert!(
        near.matches(": 10.0%").count() == 10 && near.contains(" 1–10: "),
        "{near}"
    );
}

#[test]
fn a_share_is_a_percentage_only_where_it_is_a_part() {
    told(&desk(), "run share.toml --no-charts")
        .prints("(per_turn): 2.33.")
        .prints("3.50")
        .nowhere("233");
}

#[test]
fn a_rule_that_gives_no_orders_gets_no_word_of_them() {
    let desk = desk();
    let told = told(&desk, "run no-orders.toml")
        .nowhere("tall")
        .nowhere("Orders")
        .nowhere("used");
    assert!(told.chart("chances").starts_with("![Three: 50% of turns."));
    assert_eq!(
        the_row(&desk.csv("out/summary.csv"), &[("measure", "stall")]).number("exact"),
        1.0
    );
}
