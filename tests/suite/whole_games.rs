//! Games that end, losses and battles, as each command meets them.

use crate::common::{Desk, the_row};
use crate::odds::Odds;
use friction::Scenario;

const DUEL: &str = "steps.shoot = 'orders = 1; if d6 >= need { win(side) }'\n\
    sides.Red.parameters.need = 5\nsides.Blue.parameters.need = 4\n[battle]\n";

fn odds(text: &str) -> Odds {
    Odds::of(
        Scenario::from_bytes("rule.toml", text.as_bytes()).unwrap(),
        "baseline",
        &[],
    )
}

fn desk_with(text: &str) -> Desk {
    let desk = Desk::new();
    desk.write("rule.toml", text);
    desk
}

#[test]
fn sides_that_never_touch_have_the_figures_that_they_have_alone() {
    let alone = std::fs::read_to_string(crate::common::in_repository(
        "scenarios/activation-chart.toml",
    ))
    .unwrap();
    let desk = desk_with(&alone);
    desk.write("battle.toml", format!("{alone}\n[battle]\n"));
    let [alone, together] = ["rule", "battle"].map(|name| {
        let flags = "--variant baseline --games 2000 --no-charts";
        desk.run(&format!("run {name}.toml {flags} --out {name}-report"))
            .succeeds();
        desk.csv(&format!("{name}-report/summary.csv"))
    });
    assert!(alone.len() > 60 && alone.len() == together.len());
    for (alone, together) in alone.iter().zip(&together) {
        assert_eq!(
            (&alone["side"], &alone["measure"]),
            (&together["side"], &together["measure"])
        );
        assert!(
            (alone.number("exact") - together.number("exact")).abs() < 1e-9,
            "{together:?}"
        );
    }
}

#[test]
fn one_simulation_serves_every_side_whichever_are_reported() {
    let desk = desk_with(DUEL);
    let run = |flags: &str| {
        desk.run(&format!(
            "run rule.toml --engine simulate --games 999 --no-charts --out out {flags}"
        ))
        .succeeds();
        desk.csv("out/summary.csv")
    };
    let (both, blue) = (run(""), run("--side Blue"));
    let wins = |side| the_row(&both, &[("side", side), ("measure", "wins")]).number("simulated");
    assert!((wins("Red") + wins("Blue") - 1.0).abs() < 1e-8);
    assert!(both.ends_with(&blue));
}

#[test]
fn a_case_plays_about_ten_million_turns() {
    let desk = desk_with("steps.go = 'orders = 1; if d20 == 1 { end game }'");
    desk.run("run rule.toml --engine simulate --show length --no-charts --out out")
        .succeeds();
    let row = &desk.csv("out/summary.csv")[0];
    assert!(
        (8e6..12.5e6).contains(&(row.number("games") * row.number("simulated"))),
        "{row:?}"
    );
}

/// Two long games in ten hold most of the turns, and a game's turns are all alike.
#[test]
fn intervals_hold_the_truth_where_games_differ_in_length() {
    let text = "state.mood = 0\nsteps.start = { when = 'start', text = 'mood = d10' }\n\
        steps.go = 'orders = mood; if mood > 1 and mood < 10 or turn == 20 { end game }'";
    let scenario = Scenario::from_bytes("rule.toml", text.as_bytes()).unwrap();
    let truth = (20.0 * 11.0 + 44.0) / 48.0;
    let holds = |&seed: &u64| {
        let options = friction::Options::new()
            .show("orders")
            .engine(friction::Engine::Simulate);
        let results = scenario.run(&options.games(2000).seed(seed)).unwrap();
        let (low, high) = results.cases()[0]
            .figure("orders")
            .unwrap()
            .interval()
            .unwrap();
        (low..=high).contains(&truth)
    };
    let held = (0..400).filter(holds).count();
    assert!((365..=393).contains(&held), "{held} of 400");
}

#[test]
fn changing_ranges_otherwise_and_lists_of_units_have_their_known_odds() {
    odds("steps.go = 'last = d3; for n in 1..last { orders += n; last = 0 }'")
        .assert_ways("orders", [(1, 1), (3, 1), (6, 1)]);
    odds("tables.luck = { 2 = 5, 4 = 1, otherwise = 0 }\nsteps.go = 'orders = luck[d6]'")
        .assert_ways("orders", [(0, 4), (1, 1), (5, 1)]);
    let listed = odds(
        "turns = 2\nzones.left.units = ['Fyrd', 'Slingers']\n\
        steps.go = 'for u in units { orders += 1 }; if d2 == 1 { lose(Fyrd) }'\nmeasures.gone = 'last(lost[Fyrd])'",
    );
    listed.assert("orders", 1.75);
    listed.assert("gone", 0.75);
}

#[test]
fn tune_finds_the_fair_handicap() {
    let tuned = Desk::new()
        .run("tune zonal-battle --variant \"better staff\" --vary British.banners=3..6 --want \"wins near 50%\" --games 2000 --no-charts --json")
        .succeeds()
        .json();
    assert_eq!(tuned["winner"]["set"][0], "British.banners=4");
}

#[test]
fn a_report_leads_with_the_length_and_the_winner() {
    let desk = desk_with(&format!(
        "{DUEL}[variants.sharp]\nsides.Red.parameters.need = 4\n[variants.short]\nturns = 1\n"
    ));
    for command in ["run", "compare"] {
        desk.run(&format!(
            "{command} rule.toml --games 2000 --size 800x600 --out {command}"
        ))
        .succeeds()
        .prints("Turns in a game (length): 1.50 on average with the baseline")
        .prints("Who wins: with the baseline, 50.0% of games go to Red and 50.0% to Blue.")
        .says("Play runs out of turns in 33% of games with \"short\"");
        assert!(
            desk.read(&format!("{command}/report.md"))
                .contains("Play runs out of turns")
        );
        for chart in ["wins", "distribution-length"] {
            assert!(
                desk.path(&format!("{command}/charts/{chart}.png"))
                    .is_file(),
                "{chart}"
            );
        }
    }
    desk.run(
        "sweep rule.toml --variant baseline --vary turns=2,9 --show wins --games 2000 --no-charts",
    )
    .succeeds()
    .says("Play runs out of turns in 11% of games with turns=2");
}

#[test]
fn a_sweep_says_when_it_changes_both_armies_at_once() {
    let desk = Desk::new();
    desk.write(
        "duel.toml",
        "parameters.skill = 1\nsteps.fire = 'orders += 1; if d6 <= skill { win(side) }'\n\
         [sides.Red]\n[sides.Blue]\n[battle]",
    );
    let sweep = |path: &str| {
        let flags = "--show wins --games 200 --no-charts";
        desk.run(&format!("sweep duel.toml --vary {path}=1..3 {flags}"))
    };
    sweep("skill")
        .succeeds()
        .prints("raising skill for both sides from 1 to 3");
    sweep("Red.skill")
        .succeeds()
        .prints("raising Red.skill from 1 to 3");
}

#[test]
fn sides_that_stall_alike_share_a_sentence_though_only_one_has_a_fraction() {
    Desk::new()
        .run("run zonal-battle --variant baseline --games 200 --no-charts --no-sweeps")
        .succeeds()
        .prints("For both sides, each zone stalls in 33.9% of turns, and");
}

#[test]
fn cutting_games_off_is_a_cost() {
    Desk::new()
        .run("compare zonal-battle --variant baseline --variant nightfall --games 200 --no-charts")
        .succeeds()
        .prints("gains on `close` and `drags`, and loses on `out_of_turns`")
        .prints("Ranked by out_of_turns, then close");
}

#[test]
fn a_files_own_measures_rank_before_a_limit_that_is_part_of_the_rule() {
    // Giving up at once never runs out of turns, and never takes the fort.
    let desk = desk_with(
        "turns = 2\nparameters.tries = true\n\
         steps.day = 'taken = tries and d6 == 6; if taken or not tries { end game }'\n\
         measures.fort = { value = 'last(taken)', better = 'higher' }\n\
         variants.retreat.parameters.tries = false",
    );
    desk.run("compare rule.toml --games 200 --no-charts")
        .succeeds()
        .prints("1 baseline")
        .prints("Ranked by fort, then out_of_turns");
}

#[test]
fn what_is_counted_as_a_stall_is_owned_up_to() {
    // Red is idle in half of all turns, but skips the half of those in which Blue wins.
    let idle = format!("{DUEL}steps.order = 'if d2 == 1 {{ act(Red) }}; act(Blue)'");
    desk_with(&idle).run("run rule.toml --games 100 --no-charts --show length").succeeds()
        .says("The stalls for Red include turns in which that side does not get to act, as happens in 33% of turns.");

    let early = desk_with("steps.dusk = 'if d6 == 6 { end game }'\nsteps.command = 'orders = d6'");
    early
        .run("run rule.toml --games 100 --no-charts")
        .succeeds()
        .says("the step `dusk` can end the game before any orders are given");
    early
        .run("check rule.toml")
        .succeeds()
        .says("warning: the step `dusk` can end the game");
    assert_eq!(
        early.run("check rule.toml --json").json()["warnings"][0]["line"],
        1
    );
}

#[test]
fn luck_takes_a_games_length_and_passes_over_skipped_turns() {
    let desk = desk_with(DUEL);
    desk.run("luck rule.toml length=4 --games 2000")
        .succeeds()
        .prints("a game of 4 turns or more comes once in 27 games");
    // Blue gives no order only if Red wins at once.
    let none = desk
        .run("luck rule.toml orders=0 --side Blue --games 2000 --json")
        .succeeds()
        .json();
    assert!((none["luck"][0]["equal"].as_f64().unwrap() - 1.0 / 3.0).abs() < 1e-9);
}

#[test]
fn roll_tells_a_battle_once_and_stops_at_its_end() {
    let certain = DUEL
        .replace("need = 5", "need = 7")
        .replace("need = 4", "need = 1");
    let ran = desk_with(&certain)
        .run("roll rule.toml")
        .succeeds()
        .prints("victory for Blue")
        .prints("=> Red: orders army 1");
    assert_eq!(ran.stdout.matches("Turn ").count(), 1, "{}", ran.stdout);
}

#[test]
fn a_saved_battle_runs_as_it_was_set() {
    let desk = desk_with(DUEL);
    let flags = "--games 100 --no-charts";
    desk.run(&format!(
        "run rule.toml --set Red.need=6 --set turns=3 {flags} --out first"
    ))
    .succeeds();
    desk.run(&format!("run first/scenario.toml {flags} --out second"))
        .succeeds();
    let wins = |folder| {
        the_row(
            &desk.csv(&format!("{folder}/summary.csv")),
            &[("side", "Red"), ("measure", "wins")],
        )
        .number("exact")
    };
    let truth = (1.0 + 5.0 / 12.0 + 25.0 / 144.0) / 6.0;
    assert!((wins("first") - truth).abs() < 1e-9 && wins("first") == wins("second"));
}

/// A rule, or what is added to a battle of Red and Blue if it starts with `+`.
const MISTAKES: &[&str] = &[
    "turns = 'for ever'\nsteps.a = 'end game'",
    "turns = 'until it ends'\nsteps.a = 'orders = 1'",
    "steps.a = 'orders = 1'\nvariants.v.steps.a = 'end game'",
    "steps.a = 'orders = turns; if d6 == 1 { end game }'",
    "steps.a = 'orders = d6; if orders == 7 { end game }'",
    "steps.a = 'end'",
    "steps.a = 'end turn'",
    "steps.a = { when = 'end', text = 'orders = 1' }",
    "steps.a = 'orders = 1'\nmeasures.m = 'length > 3'",
    "steps.a = 'if length > 3 { end game }'",
    "steps.a = 'if d6 == 1 { end game }'\nmeasures.m = 'wins'",
    "steps.a = 'lose(army)'",
    "zones.left.units = 2\nsteps.a = 'lose(2)'",
    "zones.left.units = ['Foot']\nsteps.a = 'lose(Foot, 2)'",
    "zones.left.units = 2\nsteps.a = 'lose(left); lost = 1; orders = lost'",
    "zones.left.units = 2\nsteps.a = 'x = lose(left); orders = x'",
    "zones.left.units = ['Foot', 'foot']",
    "tables.t = { 1 = 1, otherwise = 0 }\nsteps.a = 'orders = d(t)'",
    "steps.a = 'n = d6; for i in 1..n by i { orders += 1 }'",
    "steps.a = 'win(side)'",
    "steps.a = 'orders = enemy.orders'\n[sides.Red]\n[sides.Blue]",
    "[battle]\n[sides.Red]",
    "[sides.Red]\n[sides.Blue]\n[variants.v.battle]",
    "[sides.Red.battle]\n[sides.Blue]",
    "+battle.turns = 3",
    "+zones.left.units = 2\nsteps.a = 'lose(enemy.left)'",
    "+zones.left.units = 2\nsteps.a = 'lose(enemy)'",
    "+zones.left.units = 2\nsteps.a = 'orders = standing[enemy.left]'",
    "+zones.left.units = 2\nsteps.a = 'orders[enemy.left] += 1'",
    "+zones.left.units = 2\nbattle.steps.b = 'who = Red if d2 == 1 else Blue; Red.lose(who.left)'",
    "zones.left.units = ['Foot']\nsteps.a = 'if not Foot.lost { orders = 1 }'",
    "+sides.Green.turns = 3",
    "+zones.Red.units = 2",
    "+steps.a = 'act(Blue)'",
    "+steps.a = 'skip(enemy)'",
    "+steps.a = 'win(Rde)'",
    "+steps.a = 'win(3)'",
    "+steps.a = 'enemy = 1; orders = enemy'",
    "+steps.a = 'win(enemy)'\nsides.Green = {}",
    "+steps.a = 'orders = enemy.moral'\nstate.morale = 1",
    "+steps.a = 'enemy.base = 1; orders = base'\nparameters.base = 1",
    "+steps.a = 'orders = 1'\nbattle.steps.b = 'act(Red, \"b\")'",
    "+battle.steps.b = 'act(side)'",
    "+battle.steps.b = 'orders = 1; act(Red)'",
    "+steps.a = 'x = 1; orders = x'\nbattle.steps.b = 'x = 2; act(Red)'",
    "+parameters.base = 1\nsides.Green.parameters.base = 2\nbattle.steps.b = 'if d6 > base { act(Red) }'",
    "+battle.decks.pack = { hand = 1, cards = { 1 = 2 } }\nbattle.steps.b = 'card = play(c for c in pack); act(Red)'",
    "+parameters.n = 1\nsides.Green.parameters.n = 2\nbattle.decks.pack.cards.1 = 'n'\nsteps.a = 'card = draw(pack)'",
    "+state.x = 0\nbattle.state.x = 0\nsteps.a = 'orders = x'",
    "+battle.steps.b = 'if d2 == 1 { who = Red }; act(who)'",
];

#[test]
fn each_way_to_go_wrong_has_its_own_message() {
    let mut all = String::new();
    for text in MISTAKES {
        let text = match text.strip_prefix('+') {
            Some(text) if text.contains("battle.") => {
                format!("sides.Red = {{}}\nsides.Blue = {{}}\n{text}")
            }
            Some(text) => format!("sides.Red = {{}}\nsides.Blue = {{}}\n{text}\n[battle]"),
            None => text.to_string(),
        };
        let refusal = desk_with(&text).run("run rule.toml --no-charts").exits(2);
        all += &format!("{}\n", refusal.stderr);
    }
    let desk = desk_with(DUEL);
    for flags in [
        "--set Green.need=3",
        "--set sides.Green.need=3",
        "--set battle.state.x=1",
        "--set Red.turns=3",
    ] {
        all += &format!(
            "{}\n",
            desk.run(&format!("run rule.toml {flags}")).exits(2).stderr
        );
    }
    insta::assert_snapshot!(all);
}
