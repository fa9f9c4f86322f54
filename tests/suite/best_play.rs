//! Best play: small answers worked by hand, rules of thumb, refusals, and the commands that meet it.

use friction::Scenario;
use serde_json::Value;

use crate::common::{Desk, in_repository, read_csv, the_row};
use crate::odds::Odds;

/// Best play throws again on the lower half of the die.
const SECOND_THROW: &str = "turns = 1\nparameters.faces = 6\nplayer.goal = 'highest orders'\n\
    steps.throw = '''first = d(faces); again = choose(true, false)\n\
    orders = 6 - faces + (d(faces) if again else first)'''\n";

fn odds(text: &str) -> Odds {
    let scenario = Scenario::from_bytes("rule.toml", text.as_bytes()).unwrap();
    Odds::of(scenario, "baseline", &[])
}

#[track_caller]
fn assert_figures(text: &str, figures: &[(&str, f64)]) {
    let odds = odds(text);
    for (measure, truth) in figures {
        odds.assert(measure, *truth);
    }
}

fn desk_with(text: &str) -> Desk {
    let desk = Desk::new();
    desk.write("rule.toml", text);
    desk
}

#[test]
fn a_second_throw_is_worth_three_quarters_of_a_pip() {
    let figures = [("orders", 4.25), ("at_random", 3.5), ("control", 0.75)];
    assert_figures(SECOND_THROW, &figures);
    let figures = [("orders", 2.75), ("at_random", 3.5), ("control", 0.75)];
    assert_figures(&SECOND_THROW.replace("highest", "lowest"), &figures);
    let at_random = format!("{SECOND_THROW}player.plays = 'random'");
    assert_figures(&at_random, &[("orders", 3.5)]);
}

#[test]
fn the_player_knows_the_dice_that_have_fallen_and_no_others() {
    let guess = |step: &str| {
        format!("steps.go = '{step}'\nmeasures.hit = 'guess == die'\nplayer.goal = 'highest hit'")
    };
    let blind = guess("guess = choose(1..6); die = d6");
    assert_figures(&blind, &[("hit", 1.0 / 6.0), ("control", 0.0)]);
    let sighted = guess("die = d6; guess = choose(1..6)");
    assert_figures(&sighted, &[("hit", 1.0), ("control", 5.0 / 6.0)]);
}

#[test]
fn ties_are_settled_at_random_and_a_repeated_option_counts_twice() {
    let odds =
        odds("steps.go = 'x = choose(0, 1, 1, 2); orders = x'\nplayer.goal = 'lowest stall'");
    odds.assert_ways("orders", [(0, 0), (1, 2), (2, 1)]);
    odds.assert("at_random", 0.25);
}

#[test]
fn the_player_gives_up_a_turn_to_gain_later() {
    // Building once and then marching twice gives 0 + 3 + 3 orders.
    assert_figures(
        "turns = 3\nstate.roads = 0\nplayer.goal = 'highest orders'\nsteps.go = '''\n\
        builds = choose(true, false)\nif builds { roads += 1 } else { orders = 1 + 2 * roads }'''",
        &[("orders", 2.0), ("stalls", 1.0), ("at_random", 1.0)],
    );
}

#[test]
fn a_card_is_kept_for_the_turn_in_which_it_counts() {
    let rule = |turns: u32, worth: &str| {
        format!(
            "turns = {turns}\ndecks.pack = {{ hand = 2, cards = {{ 1 = 1, 2 = 1, 3 = 1 }} }}\n\
            steps.go = 'card = choose(pack); orders = {worth}'\nplayer.goal = 'highest total_used'"
        )
    };
    let figures = [("total_used", 8.0 / 3.0), ("at_random", 2.0)];
    assert_figures(&rule(1, "card"), &figures);
    let figures = [("total_used", 3.0), ("at_random", 2.0)];
    assert_figures(&rule(2, "card if turn == 2 else 0"), &figures);
}

const PACE: &str = "steps.go = 'pace = choose(0, 3); if d6 <= pace { end game }'\n";

#[test]
fn a_game_that_could_go_on_for_ever_is_ended_or_refused() {
    let figures = [("length", 2.0), ("at_random", 4.0), ("control", 2.0)];
    assert_figures(&format!("{PACE}player.goal = 'lowest length'"), &figures);
    let endless = desk_with(&format!("{PACE}player.goal = 'highest length'"));
    endless.run("run rule.toml").exits(2).says("turns");
}

#[test]
fn waiting_that_costs_nothing_ties_with_going_on() {
    for (end, prize) in [("highest", "d6"), ("lowest", "d6"), ("highest", "0 - d6")] {
        let text = format!(
            "steps.go = 'goes = choose(true, false); if goes {{ prize = {prize}; end game }}'\n\
            measures.won = 'last(prize)'\nplayer.goal = '{end} won'"
        );
        assert_figures(&text, &[("length", 2.0), ("control", 0.0)]);
    }
}

#[test]
fn the_first_to_take_from_five_stones_wins() {
    // At random, Red must take two and then, once Blue has taken one, two again.
    assert_figures(
        "battle.state.stones = 5\nsteps.take = '''\ntaken = choose(1..min(2, stones))\n\
        stones -= taken\nif stones == 0 { win(side) }'''\n[sides.Red]\n[sides.Blue]",
        &[("wins", 1.0), ("at_random", 0.25), ("control", 0.75)],
    );
}

#[test]
fn a_draw_is_half_a_win() {
    let charge = |need: u32| {
        format!(
            "turns = 1\n[battle]\n[sides.Red]\nsteps.go = '''\ncharges = choose(true, false)\n\
            if charges {{ if d6 >= {need} {{ win(side) }} else {{ win(enemy) }} }}'''\n\
            [sides.Blue]\nsteps.go = 'orders = 1'"
        )
    };
    assert_figures(&charge(5), &[("drawn", 1.0), ("control", 1.0 / 12.0)]);
    assert_figures(&charge(4), &[("drawn", 0.5), ("control", 0.0)]);
    assert_figures(&charge(3), &[("drawn", 0.0), ("control", 1.0 / 12.0)]);
}

/// The goal does not depend on `flag`, whichever measures are shown, so all its options tie.
#[test]
fn no_flag_changes_the_play() {
    let desk = desk_with(&format!(
        "{SECOND_THROW}steps.signal = 'flag = choose(0, 1, 1)'\n\
        measures.slip = 'again != (first <= 3)'\nmeasures.flag = 'flag'"
    ));
    let truths = [("slip", 0.0), ("flag", 2.0 / 3.0), ("orders", 4.25)];
    for (flags, figures) in [
        ("", 6),
        ("--show slip", 2),
        ("--show flag --engine exact", 1),
        ("--show flag --show control --engine simulate --seed 7", 1),
        ("--engine simulate --games 5000 --seed 8", 3),
        ("--engine exact", 3),
    ] {
        let line = format!("run rule.toml --no-charts --out out {flags}");
        desk.run(&line).succeeds();
        let mut found = 0;
        for row in desk.csv("out/summary.csv") {
            let Some(&(_, truth)) = truths.iter().find(|(name, _)| *name == &row["measure"]) else {
                continue;
            };
            for (column, allowed) in [("exact", 1e-9), ("simulated", 0.05 * truth)] {
                if !row[column].is_empty() {
                    let error = (row.number(column) - truth).abs();
                    assert!(error <= allowed, "{flags}: {row:?}");
                    found += 1;
                }
            }
        }
        assert_eq!(found, figures, "{flags}");
    }
}

#[test]
fn no_options_and_an_error_under_any_option_are_errors_in_play() {
    for (step, words) in [
        ("x = choose(turn..2); orders = x", "on turn 3"),
        (
            "top = d6; x = choose(n > top for n in 1..6); orders = x",
            "on turn 1",
        ),
        // Nobody who wants orders would take 0.
        ("x = choose(0, 1); orders = round_down(x / x)", "zero"),
        ("x = choose(-1, 1); orders = x", "below 0"),
    ] {
        let text = format!("turns = 3\nsteps.go = '{step}'\nplayer.goal = 'highest orders'");
        for flags in ["--engine exact", "--engine simulate --games 100"] {
            let ran = desk_with(&text).run(&format!("run rule.toml --no-charts {flags}"));
            ran.exits(2).says(words).says("on turn");
        }
    }
}

/// The player must weigh four large dice against each other, and against those to come.
const MANY: &str = "turns = 2\nparameters.faces = 1000\nplayer.goal = 'highest orders'\n\
    zones = { van = {}, left = {}, right = {}, rear = {} }\nstate.stock = 0\nsteps.go = '''\n\
    for z in zones { stock[z] += d(faces) }\n\
    spent = choose(zones); orders[spent] = stock[spent]; stock[spent] = 0'''\n";

#[test]
fn too_many_situations_are_refused_and_random_play_is_offered() {
    let desk = desk_with(MANY);
    let ran = desk.run("run rule.toml --no-charts").exits(2);
    ran.says("stock").says("plays = \"random\"").says("`best`");
    let flags = "--set player.plays=random --engine simulate --games 100";
    desk.run(&format!("run rule.toml --no-charts {flags}"))
        .succeeds();
}

#[test]
fn situations_that_never_stop_coming_are_refused_and_a_limit_is_offered() {
    let desk = desk_with(
        "state = { gold = 0, fame = 0 }\nplayer.goal = 'lowest length'\nsteps.go = '''\n\
        loots = choose(true, false)\nif loots { gold += d2 } else { fame += d2 }\n\
        if gold == fame + 3 { end game }'''",
    );
    let ran = desk.run("run rule.toml --no-charts").exits(2);
    let ran = ran.says("gold").says("fame");
    ran.says("plays = \"random\"").says("`turns");
    desk.run("run rule.toml --no-charts --games 100 --set turns=6")
        .succeeds();
}

#[test]
fn a_sweep_skips_and_lists_a_cell_that_is_too_big() {
    let desk = desk_with(MANY);
    let flags = "--vary faces=1,1000 --show orders --games 100 --no-charts --out out";
    let ran = desk.run(&format!("sweep rule.toml {flags}")).succeeds();
    ran.says("too big").says("faces=1000");
    let rows = desk.csv("out/sweep.csv");
    assert_eq!((rows.len(), &rows[0]["vary.faces"]), (1, "1"));
    assert_eq!(rows[0].number("exact"), 1.5);
}

#[test]
fn a_sweep_skips_and_lists_a_cell_that_has_no_best_play() {
    let desk = desk_with(
        "parameters.pay = 0\nplayer.goal = 'highest total_used'\n\
         steps.go = 'stay = choose(0, 1); orders += pay * stay; if stay == 0 { end game }'",
    );
    let flags = "--show total_used --games 100 --no-charts --out out";
    let ran = desk.run(&format!("sweep rule.toml --vary pay=0..1 {flags}"));
    ran.succeeds()
        .says("Skipped")
        .says("for ever")
        .says("pay=1");
    let rows = desk.csv("out/sweep.csv");
    assert_eq!((rows.len(), &rows[0]["vary.pay"]), (1, "0"));
    assert_eq!(rows[0].number("exact"), 0.0);

    let ran = desk.run(&format!("sweep rule.toml --vary pay=1..2 {flags}"));
    ran.exits(2).says("for ever").says("pay=1");
}

/// A small die gives more orders, and a large one more control.
#[test]
fn control_is_a_wish() {
    let desk = desk_with(SECOND_THROW);
    for (measure, winner, figure) in [("control", "6", 0.75), ("at_random", "2", 5.5)] {
        let flags = "--vary faces=4,6,2 --games 2000 --no-charts --out out";
        let line = format!("tune rule.toml --want \"highest {measure}\" {flags}");
        let ran = desk.run(&line).succeeds();
        ran.prints(&format!("The best of 3 settings is faces={winner}."));
        let rows = desk.csv("out/tune.csv");
        let row = the_row(&rows, &[("rank", "1"), ("measure", measure)]);
        assert_eq!((&row["vary.faces"], row.number("exact")), (winner, figure));
    }
}

/// The file, with each `choose` of one case replaced by its rule of thumb.
fn pasted(mut text: String, play: &Value) -> String {
    for choice in play["choices"].as_array().unwrap() {
        let lines = choice["rule_of_thumb"].as_array().unwrap();
        let lines: Vec<&str> = lines.iter().map(|line| line.as_str().unwrap()).collect();
        let (statement, habit) = (choice["statement"].as_str().unwrap(), lines.join("\n"));
        assert!((1..=10).contains(&habit.lines().count()), "{choice}");
        assert!(!habit.contains("choose") && text.contains(statement));
        // A step on one line needs other quotes to hold several.
        let step = format!("\"{statement}\"");
        text = text.replace(&step, &format!("'''\n{statement}'''"));
        text = text.replace(statement, &habit);
    }
    text
}

#[test]
fn the_rules_of_thumb_of_the_zonal_attack_keep_what_they_claim() {
    let text = std::fs::read_to_string(in_repository("scenarios/zonal-attack.toml")).unwrap();
    let truths = read_csv(&in_repository("tests/data/expected/zonal-attack.csv"));
    let flags = "--engine exact --games 100 --no-charts --json";
    let desk = Desk::new();
    let report = desk.run(&format!("run zonal-attack {flags}"));
    let report = report.succeeds().json();
    for variant in ["pull", "reroll", "own orders", "borrow", "couriers"] {
        let plays = report["best_play"].as_array().unwrap();
        let play = plays.iter().find(|it| it["variant"] == variant).unwrap();
        desk.write("pasted.toml", pasted(text.clone(), play));
        let line = format!("run pasted.toml --variant \"{variant}\" --show length {flags}");
        let ran = desk.run(&line);
        let summary = &ran.succeeds().json()["summary"];
        let length = summary[0]["exact"].as_f64().unwrap();

        let [at_random, control] = ["at_random", "control"].map(|measure| {
            the_row(&truths, &[("variant", variant), ("measure", measure)]).number("exact")
        });
        let keeps = (at_random - length) / control;
        let claim = |key: &str| play["habit"][key].as_f64().unwrap();
        assert!(
            (keeps - claim("keeps")).abs() <= 1e-9 && (length - claim("figure")).abs() <= 1e-9,
            "it takes {length} turns and keeps {keeps}: {play}"
        );
        assert!(keeps >= 0.75, "{play}");
    }
}

#[test]
fn the_player_knows_a_die_that_no_variable_holds() {
    // The die has picked the cell before the choice is made, and the other branch's die is unused.
    let text = "turns = 1\nplayer.goal = 'highest aim'\nmeasures.aim = 'cell[1] - cell[2] + spare'\n\
        steps.go = 'if d2 == 1 { spare = d6 } else { cell[d2] = choose(1, 2, 3) }'";
    assert_figures(text, &[("aim", 2.25), ("at_random", 1.75)]);
}

#[test]
fn an_aid_names_the_streaks_that_a_goal_depends_on() {
    let desk = desk_with(
        "turns = 4\nzones = { left = {}, right = {} }\nplayer.goal = 'lowest worst_drought'\n\
        steps.go = 'z = choose(zones); if d2 == 1 { orders[z] += 1 }'",
    );
    desk.run("run rule.toml --no-charts --games 100 --out out")
        .succeeds();
    let aid = desk.read("out/choices.csv");
    assert!(aid.contains("turns running with stall[left] = 1"), "{aid}");
}

#[test]
fn a_rule_of_thumb_that_drops_an_option_still_runs_when_pasted() {
    let statement = "way = choose(\"slow\", \"fast\")";
    let text = format!(
        "player.goal = 'highest orders'\n\
        steps.go = '''{statement}\norders = 1 if way == \"slow\" else d6'''"
    );
    let scenario = Scenario::from_bytes("rule.toml", text.as_bytes()).unwrap();
    let results = scenario.run(&friction::Options::new().games(100)).unwrap();
    let report: Value = serde_json::from_str(&results.json()).unwrap();
    let lines = report["best_play"][0]["choices"][0]["rule_of_thumb"].as_array();
    let lines: Vec<&str> = lines.unwrap().iter().filter_map(Value::as_str).collect();
    assert_eq!(lines[0], "way = \"fast\"");
    assert_figures(
        &text.replace(statement, &lines.join("\n")),
        &[("orders", 3.5)],
    );
}

#[test]
fn a_chance_at_random_is_certain_only_if_it_truly_is() {
    let at_random = |condition: &str| {
        let text = format!(
            "turns = 1\nplayer.goal = 'highest hit'\nmeasures.hit = 'score > 0'\n\
            steps.go = 'extra = choose(0, 1, 2); score = extra + count(30d7 {condition})'"
        );
        let scenario = Scenario::from_bytes("rule.toml", text.as_bytes());
        let options = friction::Options::new().show("at_random");
        let results = scenario.unwrap().run(&options).unwrap();
        results.cases()[0]
            .figure("at_random")
            .unwrap()
            .exact()
            .unwrap()
    };
    assert_eq!(at_random("> 0"), 1.0);
    assert!((1.0 - 1e-12..1.0).contains(&at_random("> 1")));
}

#[test]
fn a_sweep_has_the_goal_exactly_where_its_solver_falls_short() {
    let desk = Desk::new();
    let sweep = "sweep zonal-attack --variant pull --vary need=8,9 --show length --games 2000";
    desk.run(&format!("{sweep} --no-charts --out out"))
        .succeeds();
    let rows = desk.csv("out/sweep.csv");
    let exact = the_row(&rows, &[("vary.need", "8"), ("measure", "length")]).number("exact");
    assert!((exact - 10.034907595976).abs() < 1e-9, "{exact}");
}

#[test]
fn a_comparison_ranks_by_a_goal_of_the_files_own() {
    let desk = desk_with(
        "player.goal = 'highest gain'\nmeasures.gain = 'gain'\nparameters = { given = 2, die = 6 }\n\
        steps.go = 'push = choose(true, false); orders = given; gain = d(die) if push else 1'\n\
        variants.busy.parameters = { given = 3, die = 2 }",
    );
    let ran = desk.run("compare rule.toml --no-charts --games 100");
    ran.succeeds().prints("Ranked by gain");
}

#[test]
fn an_aid_shows_every_card_of_a_hand() {
    let desk = desk_with(
        "turns = 3\ndecks.pack = { hand = 2, cards = { 1 = 2, 2 = 2, 3 = 2 } }\n\
        player.goal = 'highest total_used'\nsteps.go = 'card = choose(pack); orders = card * turn'",
    );
    desk.run("run rule.toml --no-charts --games 100 --out out")
        .succeeds();
    let situation = desk.read("out/choices.csv");
    let first = situation.lines().nth(1).unwrap();
    assert!(
        (1..=3).all(|card| first.contains(&format!("{card}s in hand"))),
        "{first}"
    );
}

#[test]
fn a_rule_of_thumb_for_a_shared_step_says_where_its_copy_goes() {
    let desk = Desk::new();
    let ran = desk.run_with(&[
        "run",
        "press-on",
        "--variant",
        "rash South",
        "--no-charts",
        "--games",
        "100",
    ]);
    ran.succeeds()
        .prints("[variants.\"rash South\"]")
        .prints("sides.North.steps.march");
}

#[test]
fn the_json_of_a_comparison_has_the_rule_of_thumb() {
    let desk = desk_with(&format!(
        "{SECOND_THROW}variants.small.parameters.faces = 4"
    ));
    let ran = desk.run("compare rule.toml --games 100 --no-charts --out out --json");
    let play = &ran.succeeds().json()["best_play"][0];
    assert_eq!(play["habit"]["keeps"], 1.0);
    assert_eq!(play["choices"][0]["matters"], true);
}
