//! `sweep`, `tune`, `compare` and `luck`.

use crate::common::{Desk, the_row};

/// Each of two sides gets a die of orders plus a bonus, and the second has one fewer.
const DICE: &str = r#"# Kept as it is.
turns = 3
[parameters]
bonus = 0
faces = 6
lack = 0
[steps]
roll = "orders += max(0, d(faces) + bonus - lack)"
[measures]
plenty = { value = "orders >= 4", better = "higher" }
[checks]
"A die needs four faces" = "faces >= 4"
[sides.Strong]
[sides.Weak]
parameters.lack = 1
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("dice.toml", DICE);
    desk
}

#[test]
fn the_lowest_base_at_which_a_zone_stalls_in_at_most_a_quarter_of_turns_is_4() {
    let desk = Desk::new();
    let wishes = "--want \"stall.* <= 25%\" --want \"lowest base\"";
    let ran = desk.run(&format!(
        "tune zonal-command --variant baseline --vary base=1..6 {wishes} --games 2000 --no-charts"
    ));
    ran.succeeds()
        .prints("The best is base=4.")
        .prints("misses \"stall.* <= 25%\" by 8.9 points")
        .prints("friction run zonal-command --variant baseline --set base=4");
    let rows = desk.csv("reports/zonal-command-tune/tune.csv");
    let order = rows
        .iter()
        .filter(|row| &row["measure"] == "stall.left")
        .map(|row| [&row["rank"], &row["vary.base"], &row["met"]].join(" "));
    assert_eq!(
        order.collect::<Vec<_>>(),
        [
            "1 4 yes", "2 5 yes", "3 6 yes", "4 3 no", "5 2 no", "6 1 no"
        ]
    );
}

/// The winner is checked against a plain sweep of the same grid.
#[test]
fn the_best_commander_rule_with_few_bad_patches_is_found() {
    let desk = Desk::new();
    let grid = "zonal-command --vary strength=1..3 --engine exact --no-charts";
    let winner = &desk
        .run(&format!(
            "tune {grid} --want \"bad_patch < 60%\" --want \"highest on_target\" --json"
        ))
        .succeeds()
        .json()["winner"];
    desk.run(&format!("sweep {grid} --show bad_patch --show on_target"))
        .succeeds();
    let rows = desk.csv("reports/zonal-command-sweep/sweep.csv");
    let allowed = rows.chunks(2).filter(|cell| cell[0].number("exact") < 0.6);
    let best = &allowed
        .max_by(|a, b| a[1].number("exact").total_cmp(&b[1].number("exact")))
        .unwrap()[0];
    assert_eq!(
        (&best["variant"], &best["vary.strength"]),
        ("points bonus", "3")
    );
    assert_eq!(
        (&winner["variant"], &winner["set"][0]),
        (&"points bonus".into(), &"strength=3".into())
    );
}

/// The winner's distance is checked against one worked out from two plain runs.
#[test]
fn the_setting_most_like_the_cards_is_found() {
    let desk = Desk::new();
    let flags = "--engine exact --games 30000 --no-charts";
    let json = desk
        .run(&format!(
            "tune zonal-command --vary base=2..4 --like command-cards {flags} --json"
        ))
        .succeeds()
        .json();
    assert_eq!(
        (&json["winner"]["variant"], &json["winner"]["set"][0]),
        (&"own orders".into(), &"base=2".into())
    );
    let rows = desk.csv("reports/zonal-command-tune/tune.csv");
    let distances: Vec<f64> = rows
        .iter()
        .filter(|row| &row["measure"] == "like.distance")
        .map(|row| row.number("simulated"))
        .collect();
    assert!(distances.len() == 30 && distances.is_sorted());

    let command = json["winner"]["command"]
        .as_str()
        .unwrap()
        .trim_start_matches("friction");
    desk.run(&format!("{command} {flags} --no-sweeps --out dice"))
        .succeeds();
    desk.run(&format!(
        "run command-cards --variant baseline {flags} --out cards"
    ))
    .succeeds();
    let mut gaps = std::collections::BTreeMap::new();
    for (folder, sign) in [("dice", 1.0), ("cards", -1.0)] {
        let rows = desk.csv(&format!("{folder}/distributions.csv"));
        for row in rows
            .iter()
            .filter(|row| row["measure"].starts_with("used.") || &row["measure"] == "worst_drought")
        {
            let chance = row.number(if row["exact"].is_empty() {
                "simulated"
            } else {
                "exact"
            });
            *gaps
                .entry([row["measure"].to_owned(), row["value"].to_owned()])
                .or_insert(0.0) += sign * chance;
        }
    }
    let distance = gaps.values().map(|gap: &f64| gap.abs()).sum::<f64>() / 2.0 / 4.0;
    assert!(
        (distance - distances[0]).abs() < 0.01,
        "{distance} is not {}",
        distances[0]
    );
}

#[test]
fn a_limit_must_hold_on_every_side_and_a_figure_on_the_limit_meets_it() {
    let winner = |flags: &str| {
        let ran = desk().run(&format!(
            "tune dice.toml --vary bonus=-1..3 --engine exact --no-charts --json {flags}"
        ));
        ran.succeeds().json()["winner"]["set"][0]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(winner("--want \"plenty >= 50%\""), "bonus=1");
    assert_eq!(winner("--want \"plenty > 50%\""), "bonus=2");
    assert_eq!(winner("--want \"plenty >= 0.5\" --side strong"), "bonus=0");
    assert_eq!(winner("--want \"orders in 4.5..5.5\""), "bonus=2");
    assert_eq!(winner("--want \"plenty near 30%\" --side Weak"), "bonus=0");
    assert_eq!(
        winner("--want \"lowest stall\" --want \"lowest orders\""),
        "bonus=1"
    );
    assert_eq!(
        winner("--want \"lowest orders\" --want \"lowest stall\""),
        "bonus=-1"
    );
    assert_eq!(
        winner("--like dice.toml --set lack=2 --side Strong --show orders"),
        "bonus=2"
    );
}

#[test]
fn where_nothing_meets_the_limits_the_nearest_is_shown_and_nothing_is_saved() {
    let desk = desk();
    let ran = desk
        .run("tune dice.toml --vary bonus=0..2 --want \"plenty >= 90%\" --engine exact --no-charts --save best")
        .exits(1);
    ran.prints("None of 3 settings meets the limit. The nearest is bonus=2.")
        .prints("misses \"plenty >= 90%\" by 23.3 points, with 66.7% for Weak")
        .prints("Nothing was saved.");
    assert_eq!(&desk.csv("reports/dice-tune/tune.csv")[0]["met"], "no");
    assert_eq!(desk.read("dice.toml"), DICE);
}

#[test]
fn a_simulated_winner_is_run_again_on_fresh_dice() {
    let desk = desk();
    let grid =
        "dice.toml --vary bonus=0..2 --side Strong --engine simulate --games 4000 --no-charts";
    desk.run(&format!("tune {grid} --want \"highest plenty\""))
        .succeeds()
        .prints("simulated again on fresh dice");
    desk.run(&format!("sweep {grid} --show plenty")).succeeds();
    let figure =
        |file: &str, bonus| the_row(&desk.csv(file), &[("vary.bonus", bonus)]).number("simulated");
    assert_ne!(
        figure("reports/dice-tune/tune.csv", "2"),
        figure("reports/dice-sweep/sweep.csv", "2")
    );
    assert_eq!(
        figure("reports/dice-tune/tune.csv", "1"),
        figure("reports/dice-sweep/sweep.csv", "1")
    );
    // No sample can show that a thing never happens.
    desk.run(&format!(
        "tune {grid} --measure \"odd=orders * orders == 10\" --want \"odd <= 0%\""
    ))
    .succeeds()
    .prints("too close to a limit to be sure");
    assert_eq!(&desk.csv("reports/dice-tune/tune.csv")[0]["met"], "unclear");
}

#[test]
fn save_appends_the_winner_and_leaves_every_other_byte() {
    let desk = Desk::new();
    let original = format!("\u{feff}{}", DICE.trim_end().replace('\n', "\r\n"));
    desk.write("dice.toml", &original);
    let tune = "tune dice.toml --set faces=8 --vary bonus=0..3 --want \"plenty >= 75%\" --engine exact --no-charts";
    desk.run(&format!("{tune} --save \"bold one\""))
        .succeeds()
        .prints("Saved in dice.toml");
    let saved = desk.read("dice.toml");
    assert!(saved.starts_with(&original));
    desk.run("run dice.toml --variant \"bold one\" --side Weak --engine exact --no-charts")
        .succeeds();
    assert_eq!(
        the_row(
            &desk.csv("reports/dice/summary.csv"),
            &[("measure", "plenty")]
        )
        .number("exact"),
        0.75
    );

    desk.run(&format!("{tune} --save \"Bold One\""))
        .exits(2)
        .says("is taken");
    assert_eq!(desk.read("dice.toml"), saved);
    desk.run("tune zonal-command --vary base=1..2 --want \"highest used\" --save more")
        .exits(2)
        .says("friction new");
}

#[test]
fn a_sweep_of_two_paths_prints_a_grid_and_lists_the_cells_that_it_skips() {
    let desk = desk();
    let ran = desk.run(
        "sweep dice.toml --vary bonus=0,1 --vary faces=2..8:2 --side Strong --show plenty --games 2000 --no-charts",
    );
    ran.succeeds()
        .prints(
            "faces from 4 to 8 takes it up from 25.0% to 62.5% of turns for Strong (at bonus=0)",
        )
        .prints("Best of all is at bonus=1 and faces=8 (75.0% for Strong)")
        .prints("| 0 | - | 25.0% | 50.0% | 62.5% |\n| 1 | - | 50.0% | 66.7% | 75.0% |")
        .says("fail the check \"A die needs four faces\"")
        .says("bonus=1 and faces=2");
    assert_eq!(desk.csv("reports/dice-sweep/sweep.csv").len(), 6);
}

#[test]
fn any_path_can_be_swept() {
    let desk = Desk::new();
    for (scenario, vary, measure, value, expected) in [
        ("zonal-command", "tables.swing.1=-2,1", "points", "1", 3.5),
        (
            "zonal-command",
            "zones.right.units=0,4",
            "stall",
            "0",
            65.0 / 729.0,
        ),
        ("zonal-command", "turns=2,3", "bad_patch", "2", 0.0),
        (
            "command-cards",
            "decks.command.cards.tactic=0,22",
            "stall",
            "0",
            0.0,
        ),
    ] {
        desk.run(&format!(
            "sweep {scenario} --vary {vary} --variant baseline --show {measure} --games 500 --no-charts --out out"
        ))
        .succeeds();
        let rows = desk.csv("out/sweep.csv");
        let row = the_row(
            &rows,
            &[(&format!("vary.{}", vary.split('=').next().unwrap()), value)],
        );
        assert!(
            (row.number(if row["exact"].is_empty() {
                "simulated"
            } else {
                "exact"
            }) - expected)
                .abs()
                < 1e-9,
            "{row:?}"
        );
    }
}

#[test]
fn compare_ranks_by_better_and_says_who_is_beaten_on_everything() {
    let desk = Desk::new();
    let line = "compare zonal-command --show on_target --show bad_patch --engine exact --no-charts";
    desk.run(line)
        .succeeds()
        .prints("best with \"borrow\" (52.0%)")
        .prints("\"own orders\" beats \"pull\"")
        .prints("52.0% (+25.7)");
    let json = desk.run(&format!("{line} --json")).succeeds().json();
    let ranking = json["ranking"].as_array().unwrap();
    let names = |cases: &[serde_json::Value]| {
        cases
            .iter()
            .map(|case| case["variant"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(&ranking[..3]), ["borrow", "own orders", "pull"]);
    let baseline = ranking
        .iter()
        .find(|case| case["variant"] == "baseline")
        .unwrap();
    assert_eq!(
        names(baseline["beaten_by"].as_array().unwrap()),
        ["couriers", "points bonus", "broken wing"]
    );
}

#[test]
fn compare_marks_a_difference_that_is_within_sampling_error() {
    let desk = desk();
    desk.write(
        "twin.toml",
        format!("{DICE}[variants.same]\n[variants.more]\nparameters.bonus = 1"),
    );
    let ran =
        desk.run("compare twin.toml --side Strong --show plenty --engine simulate --games 3000 --no-charts").succeeds();
    let line = |start: &str| {
        ran.stdout
            .lines()
            .find(|line| line.starts_with(start))
            .unwrap_or_else(|| panic!("{}", ran.stdout))
    };
    assert!(
        line("2  same").ends_with("?)")
            && !line("1  more").contains('?')
            && !line("2  baseline").contains('(')
    );
}

#[test]
fn compare_takes_what_several_scenarios_share() {
    let desk = desk();
    let ran = desk
        .run("compare dice.toml zonal-command --variant baseline --against zonal-command --engine exact --no-charts")
        .succeeds();
    ran.says("Left out, since not every scenario has them: `plenty`")
        .says("Game lengths differ (3 turns with \"dice\", 24 with \"zonal-command\")");
    let rows = desk.csv("reports/dice-compare/comparison.csv");
    let weak = the_row(&rows, &[("side", "Weak"), ("measure", "orders")]);
    assert_eq!(
        (&weak["against"], weak.number("difference")),
        ("zonal-command/baseline", -0.5)
    );
}

/// The chance of a run of at least `wait` stalls in a game, by a chain that owes nothing to the
/// program.
fn chance_of_a_wait(wait: usize, turns: usize, stall: f64) -> f64 {
    let mut waited = vec![0.0; wait];
    waited[0] = 1.0;
    for _ in 0..turns {
        let fresh = waited.iter().sum::<f64>() * (1.0 - stall);
        waited = [fresh]
            .into_iter()
            .chain(waited[..wait - 1].iter().map(|chance| chance * stall))
            .collect();
    }
    1.0 - waited.iter().sum::<f64>()
}

#[test]
fn luck_tells_how_rare_a_long_wait_is_and_writes_only_when_asked() {
    let desk = Desk::new();
    let [six, seven] = [6, 7].map(|wait| chance_of_a_wait(wait, 24, 247.0 / 729.0));
    let line = "luck zonal-command drought.left=6 --variant baseline --games 20000";
    desk.run(line).succeeds().prints(&format!(
        "(drought.left): a wait of 6 turns or more comes once in {:.0} games",
        1.0 / six
    ));
    assert!(desk.files("").is_empty());
    desk.run(&format!("{line} --out out")).succeeds();
    let row = &desk.csv("out/luck.csv")[0];
    for (column, expected) in [
        ("value", 6.0),
        ("below", 1.0 - six),
        ("equal", six - seven),
        ("above", seven),
    ] {
        assert!(
            (row.number(column) - expected).abs() < 1e-9,
            "{column}: {row:?}"
        );
    }
}

#[test]
fn luck_takes_a_turn_measure_as_its_total() {
    for engine in ["exact", "both"] {
        let ran = desk()
            .run(&format!(
                "luck dice.toml orders=4 plenty=3 --side Strong --engine {engine} --games 20000"
            ))
            .succeeds();
        ran.prints("a total of 4 or fewer in 3 turns comes once in 54 games")
            .prints("a total of 3 or more in 3 turns comes once in 8 games");
    }
}
