//! A rule whose turn takes much work gets fewer games than usual, and says so.

use crate::common::Desk;

/// `high` has a chance of 1/2 by symmetry, since a tie goes to the last die.
const GRIND: &str = r#"
turns = 5
parameters.bonus = 0
steps.grind = '''
lead = 0
repeat 200 { repeat 200 { lead = clamp(lead + d100 - d100, -9000, 9000) } }
high = lead > 0 or (lead == 0 and d2 == 1)
orders += high + bonus'''
measures.high = "high"
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("grind.toml", GRIND);
    desk
}

#[test]
fn check_plays_a_small_sample_and_says_how_small() {
    let desk = desk();
    let games = desk.run("check grind.toml --json").succeeds().json()["games"].as_u64();
    let games = games.unwrap();
    assert!(games < 100, "{games}");
    desk.run("check grind.toml")
        .prints(&format!("only a sample of {games} game"))
        .prints("The sample is smaller than usual, since a turn takes so much work.");
    assert!(desk.run("check starter --json").json()["games"].is_null());
}

#[test]
fn a_sweep_plays_the_same_few_games_on_any_number_of_threads() {
    let desk = desk();
    let sweep = "sweep grind.toml --vary bonus=1 --show high --engine simulate --no-charts";
    let [one, two] = [1, 2].map(|threads| {
        desk.run(&format!("{sweep} --threads {threads} --out on-{threads}"))
            .succeeds()
            .says("A turn takes so much work at some settings that the simulation was cut to")
            .says("from the usual 200,000. --games can ask for more");
        desk.read(&format!("on-{threads}/sweep.csv"))
    });
    assert_eq!(one, two);
    let row = &desk.csv("on-1/sweep.csv")[0];
    assert!((32.0..1000.0).contains(&row.number("games")));
    // The interval is as wide as so few games call for.
    let width = row.number("high") - row.number("low");
    assert!(width > 0.025 && (row.number("simulated") - 0.5).abs() < width);
}

#[test]
fn the_games_that_are_asked_for_are_played() {
    let desk = desk();
    let ran =
        desk.run("run grind.toml --set turns=1 --games 70 --engine simulate --no-charts --out r");
    assert!(!ran.succeeds().stderr.contains("so much work"));
    assert_eq!(desk.csv("r/summary.csv")[0].number("games"), 70.0);
}

#[test]
fn a_simulated_wait_above_an_exact_table_is_not_called_exact() {
    let zones: String = (0..7)
        .map(|zone| format!("zones.z{zone}.units = 2\n"))
        .collect();
    let step = "repeat 9 { k = d7; for z in zones { orders[z] += distance(z, z0) == k - 1 } }";
    let desk = Desk::new();
    desk.write("wide.toml", format!("{zones}steps.go = '{step}'"));
    desk.run("run wide.toml --games 500 --no-charts")
        .succeeds()
        .prints("turns running in ~")
        .prints("Figures marked ~ are simulated, from 500 games");
}
