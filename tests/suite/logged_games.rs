//! `friction luck` with a value for each turn, against odds that were counted apart from it.

use crate::common::Desk;
use serde_json::Value;

const D6: &str =
    "turns = 6\nsteps.roll = 'pips = d6'\nmeasures = { pips = 'pips', high = 'pips > 4' }";
/// Each turn repeats the first.
const STUCK: &str =
    "turns = 6\nstate.pips = 0\nsteps.roll = 'if turn == 1 { pips = d6 }'\nmeasures.pips = 'pips'";
/// A 1 ends the game, so a game that goes on has had none.
const ENDS: &str = "steps.roll = 'pips = d4; if pips == 1 { end game }'\nmeasures.pips = 'pips'";
/// The sides take turns, Red first.
const SKIPS: &str = r#"turns = 6
steps.roll = "pips = d6"
measures.pips = "pips"
sides = { Red = {}, Blue = {} }
battle.state.mover = "Red"
battle.steps.phase = "act(mover); skip(mover.enemy); mover = mover.enemy"
"#;
const CARDS: &str = r#"turns = 4
decks.pack.cards = { charge = 1, hold = 2, rest = 1 }
steps.draw = "card = draw(pack)"
measures.card = "card"
"#;

fn desk(rule: &str) -> Desk {
    let desk = Desk::new();
    desk.write("rule.toml", rule);
    desk
}

/// By both engines, which check each other.
fn luck(rule: &str, seen: &str) -> Value {
    desk(rule)
        .run(&format!("luck rule.toml {seen} --games 3000 --json"))
        .succeeds()
        .json()
}

#[track_caller]
fn assert_figures(row: &Value, expected: &[(&str, f64)]) {
    for (column, figure) in expected {
        let found = row[column].as_f64().unwrap_or(f64::NAN);
        assert!(
            (found - figure).abs() < 1e-12,
            "{column} is not {figure}: {row}"
        );
    }
}

#[test]
fn a_log_is_set_against_as_many_turns_of_all_games() {
    let json = luck(D6, "pips=1,2,4");
    // Of the 216 throws of 3d6, 20 are under 7 and 15 are 7.
    let total = [
        ("below", 20.0 / 216.0),
        ("equal", 15.0 / 216.0),
        ("turns", 3.0),
        ("value", 7.0),
    ];
    assert_figures(&json["luck"][0], &total);
    let turn = [
        ("below", 1.0 / 6.0),
        ("above", 4.0 / 6.0),
        ("mean", 3.5),
        ("reached", 1.0),
    ];
    assert_figures(&json["luck_turns"][1], &turn);
    let so_far = [
        ("total", 3.0),
        ("total_equal", 2.0 / 36.0),
        ("total_mean", 7.0),
    ];
    assert_figures(&json["luck_turns"][1], &so_far);
    assert_eq!(
        json["answer"][0],
        "pips: you had 7, against 10.5 on average; a total of 7 or fewer in 3 turns comes once in \
         6.2 games (16.2%)."
    );
}

#[test]
fn a_log_of_a_whole_game_has_the_odds_of_its_total() {
    let desk = Desk::new();
    let ask = |seen: &str| {
        let line = format!("luck zonal-command {seen} --set turns=5 --engine exact --json");
        desk.run(&line).succeeds().json()["luck"].clone()
    };
    let (logged, total) = (ask("orders.left=0,1,0,2,0"), ask("orders.left=3"));
    assert!(total.as_array().unwrap().len() > 5);
    for (logged, total) in logged
        .as_array()
        .unwrap()
        .iter()
        .zip(total.as_array().unwrap())
    {
        let figures = ["below", "equal", "above"].map(|name| (name, total[name].as_f64().unwrap()));
        assert_figures(logged, &figures);
    }
}

#[test]
fn turns_that_depend_on_each_other_are_not_taken_as_fresh_rolls() {
    let json = luck(STUCK, "pips=2,2,2");
    assert_figures(
        &json["luck"][0],
        &[("below", 1.0 / 6.0), ("equal", 1.0 / 6.0)],
    );
}

#[test]
fn where_games_can_end_only_those_that_get_so_far_count() {
    let json = luck(ENDS, "pips=2,2,1");
    // Two turns of 2 to 4, and one of 1 to 4.
    assert_figures(&json["luck"][0], &[("below", 0.0), ("equal", 1.0 / 36.0)]);
    assert_figures(
        &json["luck_turns"][2],
        &[("reached", 9.0 / 16.0), ("total_mean", 8.5)],
    );
    assert_figures(&json["luck_turns"][0], &[("reached", 1.0), ("below", 0.25)]);
    let ran = desk(ENDS)
        .run("luck rule.toml pips=2,2,1 --games 100")
        .succeeds();
    ran.prints("games that get so far")
        .prints("56.3% of games have turn 3");
}

#[test]
fn the_turns_that_a_side_skips_are_not_numbered() {
    let json = luck(SKIPS, "pips=1,6 --side blue");
    assert_figures(
        &json["luck"][0],
        &[("equal", 1.0 / 6.0), ("below", 15.0 / 36.0)],
    );
    assert_figures(&json["luck_turns"][1], &[("reached", 1.0), ("mean", 3.5)]);
}

#[test]
fn a_yes_or_no_is_counted_and_so_is_each_word() {
    let json = luck(D6, "high=No,yes,n,0");
    assert_figures(
        &json["luck"][0],
        &[
            ("value", 1.0),
            ("below", 16.0 / 81.0),
            ("equal", 32.0 / 81.0),
        ],
    );
    assert_figures(&json["luck_turns"][1], &[("equal", 1.0 / 3.0)]);

    let json = luck(CARDS, "card=hold,HOLD");
    let rows = json["luck"].as_array().unwrap();
    let names: Vec<&Value> = rows.iter().map(|row| &row["measure"]).collect();
    assert_eq!(names, ["card.hold", "card.charge", "card.rest"]);
    assert_figures(&rows[0], &[("value", 2.0), ("equal", 1.0 / 6.0)]);
    assert_figures(&rows[1], &[("value", 0.0), ("equal", 0.5)]);
    assert_figures(&json["luck_turns"][1], &[("equal", 0.5)]);
    assert!(json["luck_turns"][1]["below"].is_null());
}

#[test]
fn a_log_that_no_game_can_give_is_called_that_and_not_bad_luck() {
    for (rule, seen, cause) in [
        (D6, "pips=1,7,1", "7 cannot come on turn 2."),
        (D6, "pips=1,0 --engine simulate", "0 cannot come on turn 2."),
        (
            STUCK,
            "pips=2,2,3",
            "3 cannot come on turn 3 after your earlier turns",
        ),
        (
            ENDS,
            "pips=1,2",
            "2 cannot come on turn 2 after your earlier turns",
        ),
        (
            CARDS,
            "card=charge,hold,charge",
            "\"charge\" cannot come on turn 3 after",
        ),
    ] {
        let json = luck(rule, seen);
        let verdicts: Vec<&Value> = json["conclusions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["verdict"])
            .collect();
        assert_eq!(verdicts, ["impossible"], "{seen}");
        assert!(
            json["answer"][0].as_str().unwrap().contains(cause),
            "{}",
            json["answer"]
        );
    }
    // Its chance is far too small for the solver to keep.
    let yeses = vec!["y"; 400].join(",");
    let json = luck(D6, &format!("high={yeses} --set turns=400 --engine exact"));
    assert_eq!(json["conclusions"][0]["verdict"], "stated");
    let json = luck(ENDS, &format!("pips={}", vec!["4"; 50].join(",")));
    assert_eq!(json["conclusions"][0]["verdict"], "stated");
}

#[test]
fn a_simulation_agrees_and_is_marked() {
    let desk = desk(ENDS);
    let line = "luck rule.toml pips=3,2,4 --engine simulate --games 40000";
    let json = desk.run(&format!("{line} --json")).succeeds().json();
    let exact = luck(ENDS, "pips=3,2,4");
    for (found, exact) in json["luck_turns"]
        .as_array()
        .unwrap()
        .iter()
        .zip(exact["luck_turns"].as_array().unwrap())
    {
        assert!(found["exact"] == false && exact["exact"] == true);
        for column in [
            "below",
            "equal",
            "mean",
            "total_below",
            "total_above",
            "total_mean",
            "reached",
        ] {
            let gap = found[column].as_f64().unwrap() - exact[column].as_f64().unwrap();
            assert!(gap.abs() < 0.04, "{column}: {found} {exact}");
        }
    }
    desk.run(line).succeeds().prints("against ~8.5 on average");
}

#[test]
fn a_log_may_be_typed_in_many_ways_and_a_bad_one_is_refused() {
    let desk = desk(D6);
    for typed in ["pips=1, 2, 4", "\"pips = 1 2 4\"", "pips=1,2,4,"] {
        let ran = desk.run(&format!("luck rule.toml {typed} --engine exact"));
        ran.succeeds().prints("a total of 7 or fewer in 3 turns");
    }
    desk.run("luck rule.toml pips=2, --engine exact")
        .succeeds()
        .prints("2 or fewer in 1 turn");
    for (typed, message) in [
        ("pips=1,,2", "no value for turn 2"),
        ("pips=1,2,x", "cannot be `x`, as the log has it for turn 3"),
        ("high=yes,3", "write `yes` or `no` for each turn"),
        ("pips=1,1,1,1,1,1,1", "--set turns=7"),
        ("worst_drought=1,2", "one value for a whole game"),
    ] {
        desk.run(&format!("luck rule.toml {typed}"))
            .exits(2)
            .says(message);
    }
}

#[test]
fn out_writes_the_charts_of_a_log() {
    let desk = desk(D6);
    desk.run("luck rule.toml pips=1,2,4 high=no,no --games 100 --svg --out game")
        .succeeds();
    let files = desk.files("game");
    let names: Vec<&String> = files
        .keys()
        .filter(|name| !name.ends_with(".svg"))
        .collect();
    let expected = [
        "charts/luck-high-total.png",
        "charts/luck-pips-by-turn.png",
        "charts/luck-pips-total.png",
        "luck-turns.csv",
        "luck.csv",
        "run.json",
        "scenario.toml",
    ];
    assert_eq!(names, expected);
    assert!(
        desk.read("game/charts/luck-pips-total.svg")
            .contains("Turn 3: 7 against 10.5")
    );
    desk.run("luck rule.toml pips=20 --games 100 --out game")
        .succeeds();
    assert_eq!(desk.files("game").len(), 3);
}

#[test]
fn a_log_gets_a_total_only_in_the_variants_that_can_give_it() {
    let line = "luck rule.toml pips=1,7 --engine exact";
    let alone = desk(D6).run(line).succeeds().stdout;
    assert!(
        !alone.contains("over 2 turns") && !alone.contains("baseline"),
        "{alone}"
    );

    let variants = "variants.small.steps.roll = 'pips = d4'\nvariants.big.steps.roll = 'pips = d8'";
    desk(&format!("{D6}\n{variants}"))
        .run(line)
        .succeeds()
        .prints("above 8 8 or more big 32.8% 10.9% 56.3% 67.2% A turn's")
        .prints("Your log does not fit the baseline and \"small\": 7 cannot come on turn 2.");
}
