//! `friction odds`: its fractions against a count of every throw, and the ways it may be typed.

use crate::common::{Desk, the_row};
use friction::{Engine, Options};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRng, TestRunner};
use serde_json::Value;
use std::collections::BTreeMap;

fn solved(question: &str) -> Value {
    let results = friction::odds(&[question], &Options::new().engine(Engine::Exact));
    let results = results.unwrap_or_else(|error| panic!("{question}: {error}"));
    serde_json::from_str(&results.json()).unwrap()
}

fn fraction(row: &Value, prefix: &str) -> Option<(i128, i128)> {
    let part = |name| row[format!("{prefix}{name}")].as_i64().map(i128::from);
    part("numerator").zip(part("denominator"))
}

/// In how many equally likely ways each value comes, counted in whole numbers.
#[derive(Debug, Clone)]
struct Counted {
    text: String,
    ways: BTreeMap<i128, i128>,
}

impl Counted {
    /// Goes through every throw of some dice.
    fn of(text: String, count: u32, faces: i128, read: impl Fn(&[i128]) -> i128) -> Self {
        let mut ways = BTreeMap::new();
        for throw in 0..faces.pow(count) {
            let mut dice: Vec<i128> = (0..count)
                .map(|die| throw / faces.pow(die) % faces + 1)
                .collect();
            dice.sort_unstable();
            *ways.entry(read(&dice)).or_default() += 1;
        }
        Self { text, ways }
    }

    fn with(&self, other: &Self, text: String, join: impl Fn(i128, i128) -> i128) -> Self {
        let mut ways = BTreeMap::new();
        for (&a, of_a) in &self.ways {
            for (&b, of_b) in &other.ways {
                *ways.entry(join(a, b)).or_default() += of_a * of_b;
            }
        }
        Self { text, ways }
    }

    fn lowest_terms(&self, above: i128) -> (i128, i128) {
        let all = self.ways.values().sum();
        let (mut a, mut b) = (above.abs(), all);
        while b > 0 {
            (a, b) = (b, a % b);
        }
        (above / a, all / a)
    }
}

fn handful() -> impl Strategy<Value = Counted> {
    let faces = prop::sample::select(vec![2, 3, 4, 6, 7, 10]);
    (0..6, 1..=4u32, faces, 1..=4i128).prop_map(|(kind, count, faces, n)| {
        let (dice, kept) = (format!("{count}d{faces}"), (n as usize).min(count as usize));
        let of = |text, read: &dyn Fn(&[i128]) -> i128| Counted::of(text, count, faces, read);
        match kind {
            0 => of(dice, &|all| all.iter().sum()),
            1 => of(format!("count({dice} >= {n})"), &|all| {
                all.iter().filter(|&&die| die >= n).count() as i128
            }),
            2 => of(format!("highest({kept}, {dice})"), &|all| {
                all.iter().rev().take(kept).sum()
            }),
            3 => of(format!("lowest({dice})"), &|all| all[0]),
            4 => of(format!("count({dice} in 2..{})", n + 1), &|all| {
                all.iter().filter(|die| (2..=n + 1).contains(die)).count() as i128
            }),
            // 12 is a multiple of each number of faces that the second die can have.
            _ => {
                let [first, second] =
                    [n, 12].map(|faces| Counted::of(String::new(), 1, faces, |all| all[0]));
                first.with(&second, format!("d(d{n})"), |faces, roll| roll % faces + 1)
            }
        }
    })
}

fn question() -> impl Strategy<Value = Counted> {
    let join = |(a, b, how): (Counted, Counted, i32)| {
        let (x, y) = (&a.text, &b.text);
        match how {
            0 => a.with(&b, format!("({x} + {y})"), |a, b| a + b),
            1 => a.with(&b, format!("({x} - 2 * {y})"), |a, b| a - 2 * b),
            2 => a.with(&b, format!("max({x}, {y})"), i128::max),
            3 => a.with(&b, format!("({x} * min({y}, 3))"), |a, b| a * b.min(3)),
            _ => a.with(&b, format!("({x} if {y} > 2 else 0)"), |a, b| {
                if b > 2 { a } else { 0 }
            }),
        }
    };
    let pair = move || (handful(), handful(), 0..5).prop_map(join);
    prop_oneof![
        handful(),
        pair(),
        (pair(), handful(), 0..5).prop_map(join),
        (pair(), handful()).prop_map(|(a, b)| a.with(
            &b,
            format!("{} >= {}", a.text, b.text),
            |a, b| (a >= b).into()
        )),
    ]
}

#[test]
fn every_fraction_is_the_true_one_and_few_dice_get_all_their_small_ones() {
    let config = Config {
        cases: 300,
        failure_persistence: None,
        ..Config::default()
    };
    let rng = TestRng::deterministic_rng(config.rng_algorithm);
    let given = std::cell::Cell::new(0);
    let check = |asked: Counted| {
        let json = solved(&asked.text);
        let is_few = asked.ways.values().sum::<i128>() <= 100_000;
        let agrees = |found: Option<(i128, i128)>, ways: i128| {
            given.set(given.get() + u32::from(found.is_some()));
            assert!(found.is_some() || !is_few, "{}", asked.text);
            assert!(
                found.is_none_or(|found| found == asked.lowest_terms(ways)),
                "{}",
                asked.text
            );
        };
        let sum = asked.ways.iter().map(|(value, ways)| value * ways).sum();
        agrees(fraction(&json["odds"][0], ""), sum);
        let rows = json["odds_values"].as_array().unwrap();
        assert_eq!(rows.len(), asked.ways.len(), "{}", asked.text);
        for (row, (&value, &ways)) in rows.iter().zip(&asked.ways) {
            assert_eq!(row["value"], value as i64);
            agrees(fraction(row, ""), ways);
            agrees(
                fraction(row, "at_least_"),
                asked.ways.range(value..).map(|row| row.1).sum(),
            );
            agrees(
                fraction(row, "at_most_"),
                asked.ways.range(..=value).map(|row| row.1).sum(),
            );
        }
        Ok(())
    };
    TestRunner::new_with_rng(config, rng)
        .run(&question(), check)
        .unwrap();
    assert!(given.get() > 5_000, "{}", given.get());
}

#[test]
fn known_questions_get_their_fractions() {
    for (question, expected) in [
        ("count(5d6 >= 4) >= 3", (1, 2)),
        ("2d6 >= 8", (5, 12)),
        ("d6", (7, 2)),
        ("-d6", (-7, 2)),
        ("highest(3, 4d6)", (15_869, 1_296)),
        ("count(6d6 == 6) >= 1", (31_031, 46_656)),
        ("count(25d6 >= 4) >= 13", (1, 2)),
        ("101d6", (707, 2)),
        ("(d3)d6", (7, 1)),
    ] {
        assert_eq!(
            fraction(&solved(question)["odds"][0], ""),
            Some(expected),
            "{question}"
        );
    }
}

#[test]
fn a_figure_that_is_only_near_a_fraction_gets_none() {
    // They are within 1e-15 of 1/3, 1/2 and 7/2.
    for question in [
        "d3 == 1 or 20d6 == 120",
        "d2 == 1 and 30d6 > 30",
        "d6 + (25d6 == 25)",
    ] {
        let row = &solved(question)["odds"][0];
        assert!(
            row["exact"].is_f64() && fraction(row, "").is_none(),
            "{row}"
        );
    }
    let simulated = Desk::new()
        .run("odds d2==1 --engine simulate --games 2 --json")
        .succeeds()
        .json();
    assert!(simulated["odds"][0]["numerator"].is_null());
    assert!(simulated["odds_values"][0]["at_least_numerator"].is_null());
}

#[test]
fn a_number_gets_a_table_with_bars_and_several_stand_side_by_side() {
    let desk = Desk::new();
    desk.run("odds 2d6 --games 100")
        .succeeds()
        .prints("2d6: 7.00 on average, from 2 to 12.")
        .prints(&format!(
            "7 16.67% (1/6) {} 58.33% (7/12) 58.33% (7/12)",
            "#".repeat(30)
        ))
        .prints("12 2.78% (1/36) ##### 2.78% (1/36) 100%");
    desk.run("odds 3d6 \"highest(3, 4d6)\" d6>4 --games 100")
        .succeeds()
        .prints("- d6>4: 33.33% (1/3).")
        .prints("at least 3d6 highest(3, 4d6) 3 100% 100%")
        .prints("18 0.46% (1/216) 1.62% (7/432)");
    desk.run_with(&["odds", "'hit' if d6 > 2 else 'miss'", "--games", "100"])
        .succeeds()
        .prints("hit 66.67% (2/3) and miss 33.33% (1/3)");
    assert!(desk.files("").is_empty());
}

#[test]
fn a_long_table_has_ranges_that_leave_nothing_out() {
    let desk = Desk::new();
    let ran = desk.run("odds d1000 --engine exact").succeeds();
    assert!(ran.stdout.lines().count() < 20, "{}", ran.stdout);
    ran.prints("101 to 200 10.00% (1/10)")
        .prints("90.00% (9/10) 20.00% (1/5)");

    // Both have more values than a report of `run` keeps.
    for engine in ["exact", "simulate"] {
        let line =
            format!("odds \"10000 * (d2 - 1) + d10000\" --engine {engine} --games 200000 --json");
        let json = desk.run(&line).succeeds().json();
        let rows = json["odds_values"].as_array().unwrap();
        let column = if engine == "exact" {
            "exact"
        } else {
            "simulated"
        };
        let all: f64 = rows.iter().map(|row| row[column].as_f64().unwrap()).sum();
        assert!(
            rows.len() > 19_900 && (all - 1.0).abs() < 1e-9,
            "{engine}: {all}"
        );
        let upper = rows.iter().find(|row| row["value"].as_i64() > Some(15_000));
        assert!((upper.unwrap()["at_least"].as_f64().unwrap() - 0.25).abs() < 0.005);
    }
}

#[test]
fn exploding_dice_get_no_fraction_and_no_highest_value() {
    let desk = Desk::new();
    let ran = desk.run("odds d6! --games 1000").succeeds();
    assert!(
        ran.stdout.lines().count() < 45 && !ran.stdout.contains('/'),
        "{}",
        ran.stdout
    );
    ran.prints("d6!: 4.20 on average.")
        .prints("6 0% 16.67% 83.33%")
        .prints("or more");
    // It is not 0, though the solver leaves such games out.
    desk.run("odds \"d6! > 200\" --games 10")
        .succeeds()
        .prints("<0.01%");
    desk.run("odds d2! d1000 --games 10")
        .succeeds()
        .prints("901 to 1000 <0.01% 10.00% (1/10)");
}

#[test]
fn a_question_that_is_too_big_is_simulated_and_marked() {
    Desk::new()
        .run("odds \"highest(40, 100d200) > 6400\" --games 1000")
        .succeeds()
        .prints("> 6400: ~")
        .prints("simulated, from 1,000 rolls")
        .says("too big to solve exactly");
}

#[test]
fn a_question_may_be_typed_in_many_ways() {
    let desk = Desk::new();
    for (line, answer) in [
        ("odds 2d6 + 1", "2d6 + 1: 8.00 on average"),
        ("odds 2D6 -1", "2D6 -1: 6.00 on average"),
        ("odds -d6", "-d6: -3.50 (-7/2)"),
        ("odds --seed 2 -1+d4", "-1+d4: 1.50 (3/2)"),
        ("odds \"-d6 + 7\"", "-d6 + 7: 3.50"),
        ("odds “2d6 >= 8”", "2d6 >= 8: 41.67%"),
        ("odds '2d6 >= 8'", "2d6 >= 8: 41.67%"),
        (
            "odds highest(2, 3d6) d4",
            "- highest(2, 3d6): 8.46 (203/24)",
        ),
        ("odds \"d4; d8\"", "- d8: 4.50 (9/2)"),
    ] {
        desk.run(&format!("{line} --engine exact"))
            .succeeds()
            .prints(answer);
    }
}

#[test]
fn a_mistake_points_into_the_question() {
    let desk = Desk::new();
    for (question, marked, message) in [
        ("2d6 + bonus", "bonus", "means nothing in a dice question"),
        ("d6 + orders", "orders", "means nothing in a dice question"),
        ("d4; higest(2, 3d6)", "higest", "highest"),
        ("d6 + choose(1, 2)", "choose", "no player"),
        ("\"a\" if d(d6 - 1) > 1 else \"b\"", "d(d6 - 1)", "limit"),
        ("4d6kh3", "d6kh3", "highest(3, 4d6)"),
        ("roll(3d6)", "roll(3d6)", "no single number"),
        ("1 + 2000d6", "2000", "limit"),
    ] {
        let stderr = desk
            .run_with(&["odds", question])
            .exits(2)
            .says(message)
            .stderr;
        let lines: Vec<&str> = stderr.lines().collect();
        let at = lines
            .iter()
            .position(|line| line.ends_with(question))
            .expect(&stderr);
        let (start, end) = (
            lines[at + 1].find('^').unwrap(),
            lines[at + 1].rfind('^').unwrap(),
        );
        assert_eq!(&lines[at][start..=end], marked, "{stderr}");
        for invented in [".toml", "result", "turn 1", "baseline", "-->"] {
            assert!(!stderr.contains(invented), "{stderr}");
        }
    }
    desk.run("odds").exits(2).says("QUESTION");
    desk.run("odds ;").exits(2).says("no question");
    desk.run("odds d6 --svg").exits(2).says("--out");
    desk.run("odds d6 --set a=1")
        .exits(2)
        .says("no use for --set");
}

#[test]
fn a_slip_is_warned_of_with_no_word_of_a_file() {
    let desk = Desk::new();
    for question in ["count(2d6 >= 7)", "d6 if d6 > 3 else 0"] {
        let ran = desk
            .run_with(&["odds", question, "--json", "--games", "10"])
            .succeeds();
        assert_eq!(
            ran.json()["warnings"].as_array().unwrap().len(),
            1,
            "{question}"
        );
        for invented in ["meant =", "result", "-->"] {
            assert!(!ran.stderr.contains(invented), "{}", ran.stderr);
        }
        ran.says(&format!("| {question}"));
    }
    let ran = desk.run("odds 3d6 \"count(5d6 >= 4) >= 3\" --strict --games 10");
    assert_eq!(ran.succeeds().stderr, "");
}

#[test]
fn what_a_shell_leaves_of_an_unquoted_comparison_is_warned_of() {
    let desk = Desk::new();
    let ran = desk
        .run("odds 2d6 8 --json --games 10")
        .succeeds()
        .says("`8` rolls no dice");
    assert_eq!(ran.json()["warnings"].as_array().unwrap().len(), 1);
    assert!(desk.run("odds 2d6 8 --strict").exits(2).stdout.is_empty());
}

#[test]
fn the_chart_of_so_many_or_more_has_a_title_that_can_be_read_off_it() {
    let desk = Desk::new();
    desk.run("odds 2d6 d12 --games 100 --size 600x400 --svg --out dice")
        .succeeds();
    // 33/36 against 9/12. The gap is as wide at 5, and nowhere wider.
    let title = "The chance of 4 or more is 92% for 2d6 and 75% for d12";
    assert!(desk.read("dice/charts/at-least.svg").contains(title));
}

#[test]
fn out_writes_charts_and_sheets_that_its_repeat_writes_again() {
    let desk = Desk::new();
    desk.run("odds \"2d6;\" -d4 d6>4 --games 100 --size 600x400 --out dice")
        .succeeds()
        .prints("odds.csv");
    let files = desk.files("dice");
    let names: Vec<&str> = files.keys().map(String::as_str).collect();
    let charts = [
        "charts/at-least.png",
        "charts/chances.png",
        "charts/values.png",
    ];
    assert_eq!(
        names,
        [&charts[..], &["odds-values.csv", "odds.csv", "run.json"]].concat()
    );
    let rows = desk.csv("dice/odds-values.csv");
    let row = the_row(&rows, &[("question", "2d6"), ("value", "10")]);
    assert_eq!(
        [&row["denominator"], &row["at_least_denominator"]],
        ["12", "6"]
    );

    let manifest: Value = serde_json::from_slice(&files["run.json"]).unwrap();
    let repeat = manifest["repeat"]
        .as_str()
        .unwrap()
        .strip_prefix("friction ")
        .unwrap();
    desk.run(&format!("{repeat} --out again")).succeeds();
    assert!(desk.files("again") == files);

    desk.run("odds d6>4 --games 10 --no-charts --out dice")
        .succeeds();
    assert_eq!(desk.files("dice").len(), 3);
    desk.write("mine/odds.csv", "my own");
    desk.run("odds d6 --out mine").exits(2).says("in the way");
    assert_eq!(desk.read("mine/odds.csv"), "my own");
}

#[test]
fn the_least_that_kept_exploding_dice_can_show_is_certain() {
    let desk = Desk::new();
    for (question, row) in [
        ("highest(2d6!)", "1 2.78% ### 100% 2.78%"),
        ("lowest(2, 3d6!)", "100% 7.41%"),
        ("min(highest(2d6!), 4)", "on average, from 1 to 4."),
    ] {
        desk.run_with(&["odds", question, "--games", "1000"])
            .succeeds()
            .prints(row);
    }
}
