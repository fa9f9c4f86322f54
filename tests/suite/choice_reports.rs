//! What each command tells of best play.

use crate::common::{Desk, the_row};
use serde_json::json;

/// Keeping a 4 or more and rerolling the rest gives 4.25. A coin gives 3.5.
const REROLL: &str = r#"turns = 1
parameters.faces = 6
steps.throw = '''
roll = d(faces)
again = choose(true, false)
if again { roll = d(faces) }
orders += roll'''
player.goal = "highest orders"
measures.big = "orders >= 5"
"#;

const QUICK: &str = "--games 200 --no-charts";

fn desk_with(more: &str) -> Desk {
    let desk = Desk::new();
    desk.write("rule.toml", format!("{REROLL}{more}"));
    desk
}

#[test]
fn the_zonal_attack_tells_the_quickest_variant_from_the_one_that_rewards_skill() {
    let desk = Desk::new();
    let variants = "--variant baseline --variant pull --variant borrow";
    desk.run(&format!(
        "run zonal-attack {variants} --games 200 --svg --out out"
    ))
    .succeeds()
    .prints("The figures assume best play for the lowest `length`.")
    .prints("10.87 on average with \"No commander\"")
    .prints("shortest with \"borrow\" (8.96)")
    .prints("\"pull\" rewards skill most, with `length` at 10.03 played well and 13.76 at random")
    .prints("A wider gap is not better in itself")
    .prints("The choices make no difference with \"No commander\".");
    let chart = desk.read("out/charts/control.svg");
    assert!(chart.contains("“Pull” rewards skill most: 10.0 played well and 13.8 at random"));
    assert!(
        desk.read("out/charts/variants-length.svg")
            .contains("assume best play")
    );
    let page = desk.read("out/report.md");
    assert!(page.contains("| Pull | 10.03 | 13.76 | 3.72 |"), "{page}");
    assert!(page.contains("## How to play it well") && page.contains("choices.csv has"));
}

#[test]
fn a_rule_of_thumb_pasted_in_gives_the_figure_that_it_claims() {
    let desk = desk_with("");
    let json = desk
        .run(&format!("run rule.toml {QUICK} --json"))
        .succeeds()
        .json();
    let play = &json["best_play"][0];
    assert_eq!(json["players"][0]["goal"], "highest orders");
    for (key, figure) in [("best", 4.25), ("at_random", 3.5), ("control", 0.75)] {
        assert!(
            (play[key].as_f64().unwrap() - figure).abs() < 1e-9,
            "{play}"
        );
    }
    let choice = &play["choices"][0];
    let lines = choice["rule_of_thumb"].as_array().unwrap().iter();
    let lines: Vec<&str> = lines.map(|line| line.as_str().unwrap()).collect();
    let pasted = REROLL.replace(choice["statement"].as_str().unwrap(), &lines.join("\n"));
    desk.write("pasted.toml", pasted);
    desk.run(&format!("run pasted.toml {QUICK} --out out"))
        .succeeds();
    let figure = the_row(&desk.csv("out/summary.csv"), &[("measure", "orders")]).number("exact");
    assert!((figure - play["habit"]["figure"].as_f64().unwrap()).abs() < 1e-9);
    assert!(!desk.path("out/choices.csv").exists());
}

#[test]
fn the_situations_are_listed_and_go_when_the_choice_does() {
    let desk = desk_with("");
    desk.run(&format!("run rule.toml {QUICK} --out out"))
        .succeeds();
    let rows = desk.csv("out/choices.csv");
    for (roll, best, next, loses) in [(1, "true", "false", 2.5), (6, "false", "true", 2.5)] {
        let row = the_row(&rows, &[("situation", &format!("roll = {roll}"))]);
        assert_eq!(
            [
                &row["step"],
                &row["choice"],
                &row["best"],
                &row["next_best"]
            ],
            ["throw", "again", best, next]
        );
        assert!(
            (row.number("loses") - loses).abs() + (row.number("per_game") - 1.0 / 6.0).abs() < 1e-9
        );
    }
    desk.run(&format!(
        "run rule.toml {QUICK} --out out --set player.plays=random"
    ))
    .succeeds()
    .prints("The figures assume random play.");
    assert!(!desk.path("out/choices.csv").exists());

    desk.write("out/choices.csv", "mine");
    desk.run(&format!("run rule.toml {QUICK} --out out"))
        .exits(2)
        .says("is in the way");
    desk.run(&format!("run dba-pips {QUICK} --out out"))
        .succeeds();
    assert_eq!(desk.read("out/choices.csv"), "mine");
}

#[test]
fn a_battle_says_who_plays_how_and_gives_its_gaps_in_points() {
    let desk = Desk::new();
    desk.run(&format!("compare press-on {QUICK}"))
        .succeeds()
        .prints("best play to win by both sides, but random play by South with \"rash South\"")
        .prints("61.6% played well and 24.9% at random, a gap of 36.7 points")
        .prints("it answers random play as well as it can");
    // The side that is not reported still shapes the figures.
    desk.run(&format!("run press-on --side North --show wins {QUICK}"))
        .succeeds()
        .prints("random play by South with \"rash South\"");
    desk.run(&format!("tune press-on --want \"control >= 30\" {QUICK}"))
        .exits(2)
        .says("did you mean 30%?");
}

#[test]
fn control_can_be_swept_and_wished_for() {
    let desk = desk_with("");
    desk.run(&format!(
        "sweep rule.toml --vary faces=4..8:2 --show control {QUICK}"
    ))
    .succeeds()
    .prints("assume best play for the highest `orders`")
    .prints("raising faces from 4 to 8 takes it up from 0.50 to 1.00");
    let tune = |wishes| {
        desk.run(&format!(
            "tune rule.toml --vary faces=4..10:2 {wishes} {QUICK}"
        ))
    };
    tune("--want \"highest control\"")
        .succeeds()
        .prints("is faces=10")
        .prints("may only mean that random play does badly");
    tune("--want \"control >= 1\" --want \"lowest faces\"")
        .succeeds()
        .prints("The best is faces=8.");
    tune("--want \"control >= 10%\"")
        .exits(2)
        .says("is a number, not a percentage");
}

#[test]
fn luck_is_under_best_play_too() {
    desk_with("")
        .run("luck rule.toml orders=6 --games 200")
        .succeeds()
        .prints("assume best play")
        .prints("once in 4 games");
}

#[test]
fn different_goals_are_kept_apart() {
    let desk =
        desk_with("variants.bold.player.goal = 'highest big'\ncharts.skill.kind = 'control'");
    let ran = desk.run("run rule.toml --games 200 --own-charts --out out");
    let ran = ran
        .succeeds()
        .says("The goals differ")
        .prints("a gap of 22.2 points");
    assert!(!ran.stdout.contains("rewards"), "{}", ran.stdout);
    assert_eq!(
        Vec::from_iter(desk.files("out/charts").into_keys()),
        ["skill-2.png", "skill.png"]
    );
    assert!(
        desk.csv("out/comparison.csv")
            .iter()
            .all(|row| &row["measure"] != "control")
    );
    desk.run(&format!(
        "tune rule.toml --want \"highest control\" {QUICK}"
    ))
    .exits(2)
    .says("is about a different goal");
}

#[test]
fn a_rolled_game_shows_each_option_with_its_figure() {
    let desk = desk_with("");
    let json = desk.run("roll rule.toml --json").succeeds().json();
    let events = json["games"][0]["turns"][0]["events"].as_array().unwrap();
    let roll = events[0]["value"].as_f64().unwrap();
    let choice = events
        .iter()
        .find(|event| event["kind"] == "chose")
        .unwrap();
    assert_eq!(choice["value"], (roll < 3.5).to_string());
    let options = choice["options"].as_array().unwrap();
    assert_eq!(options.len(), 2);
    for (option, (name, figure)) in options.iter().zip([("true", 3.5), ("false", roll)]) {
        assert_eq!(option["option"], json!(name));
        assert!((option["figure"].as_f64().unwrap() - figure).abs() < 1e-9);
    }
    desk.run("roll rule.toml")
        .prints("what `orders` comes to")
        .prints(&format!("from true (3.50), false ({roll:.2})"));
    let random = desk
        .run("roll rule.toml --set player.plays=random")
        .prints("from true, false");
    assert!(!random.stdout.contains("best play"), "{}", random.stdout);
}

#[test]
fn a_rolled_game_has_figures_for_the_choices_inside_a_loop() {
    for scenario in ["dice-to-risk", "press-on"] {
        let json = Desk::new()
            .run(&format!("roll {scenario} --json"))
            .succeeds()
            .json();
        let events = json["games"][0]["turns"][0]["events"].as_array().unwrap();
        let choices: Vec<_> = events
            .iter()
            .filter(|event| event["kind"] == "chose")
            .collect();
        assert!(choices.len() > 1, "{scenario}");
        for choice in choices {
            assert!(choice["options"][0]["figure"].is_number(), "{choice}");
        }
    }
}

#[test]
fn a_measure_called_at_random_takes_nothing_else_from_the_report() {
    let no_choice = "variants.fixed.steps.throw = 'orders += d(faces)'\n";
    let run = |measure: &str| {
        let desk = desk_with(&format!("{measure}\n{no_choice}"));
        let ran = desk
            .run(&format!("run rule.toml {QUICK} --out out"))
            .succeeds();
        ran.prints("4.25 played well and 3.50 at random")
            .prints("rule of thumb")
            .prints("With \"fixed\", skill makes no difference: 3.50 either way.");
        desk.csv("out/choices.csv")
    };
    let usual = run("");
    assert!(!usual.is_empty());
    assert_eq!(run("measures.at_random = 'orders == 1'"), usual);
}
