//! The built-in rules against odds that were worked out with fractions. Each scenario names its
//! source.

use crate::common::Desk;
use crate::odds::Odds;
use friction::{Options, Scenario};

fn odds(scenario: &str, variant: &'static str, changes: &[&str]) -> Odds {
    Odds::of(Scenario::built_in(scenario).unwrap(), variant, changes)
}

#[test]
fn dba_pips() {
    odds("dba-pips", "baseline", &[]).assert("points", 3.5);
    odds("dba-pips", "baseline", &[]).assert("attack_moves", 5.0 / 6.0);
    odds("dba-pips", "far general", &[]).assert("attack_moves", 0.5);
    odds("dba-pips", "averaged points", &[]).assert_ways("points", (1..).zip([1, 5, 9, 11, 7, 3]));
}

#[test]
fn napoleons_war() {
    odds("napoleons-war", "baseline", &[]).assert_ways("points", (5..).zip([1, 1, 1]));
    odds("napoleons-war", "baseline", &[]).assert_ways("used", (5..).zip([1, 1, 1]));
}

#[test]
fn reaction_test() {
    for (variant, ways) in [
        ("green", [1, 2, 1]),
        ("baseline", [1, 4, 4]),
        ("veteran", [1, 10, 25]),
    ] {
        odds("reaction-test", variant, &[]).assert_ways("orders", (0..).zip(ways));
    }
}

#[test]
fn black_powder() {
    for (variant, changes, ways) in [
        ("rating 7", &[][..], [15, 11, 4, 6]),
        ("baseline", &[], [10, 11, 5, 10]),
        ("rating 9", &[], [6, 9, 6, 15]),
        ("rare third move", &["rating=7"], [15, 11, 7, 3]),
        ("rare third move", &[], [10, 11, 9, 6]),
        ("rare third move at 9", &[], [6, 9, 15, 6]),
    ] {
        odds("black-powder", variant, changes).assert_ways("orders", (0..).zip(ways));
    }
    Desk::new()
        .run("run black-powder --games 100 --no-charts")
        .succeeds()
        .prints("30.6%")
        .prints("41.7%");
}

#[test]
fn warmaster() {
    let means = [5.0 / 7.0, 7.0 / 5.0, 13.0 / 5.0, 5.0, 11.0];
    for ((command, mean), ways_to_pass) in (6..).zip(means).zip([15.0_f64, 21.0, 26.0, 30.0, 33.0])
    {
        let command = format!("command={command}");
        odds("warmaster", "baseline", &[&command]).assert("orders", mean);
        odds("warmaster", "six units", &[&command]).assert(
            "orders",
            (1..=6).map(|n| (ways_to_pass / 36.0).powi(n)).sum(),
        );
    }
}

#[test]
fn tea_break() {
    for others in ["others=0", "others=7", "others=20"] {
        odds("tea-break", "baseline", &[others]).assert("guards_act", 0.5);
        odds("tea-break", "two stop cards", &[others]).assert("guards_act", 2.0 / 3.0);
    }
}

#[test]
fn order_dice() {
    // Each ten-bit number with four bits set is one order in which the dice can come out.
    let draws: Vec<_> = (0..1024_u32)
        .filter(|bits| bits.count_ones() == 4)
        .map(|bits| format!("{bits:010b}"))
        .collect();
    let with_run = draws
        .iter()
        .filter(|draw| draw.contains("0000") || draw.contains("1111"))
        .count();
    let odds = odds("order-dice", "baseline", &[]);
    odds.assert("long_run", with_run as f64 / draws.len() as f64);
    odds.assert("allies_first", 0.4);
    odds.assert("orders.axis", 6.0 * 30.0 / 36.0);
}

#[test]
fn command_dice() {
    let odds = odds("command-dice", "baseline", &[]);
    odds.assert("orders", 5.0 * 4.0 / 6.0);
    odds.assert("another_go", 1.0 - (3125.0 + 5.0 * 625.0) / 7776.0);
}

#[test]
fn starter() {
    Scenario::built_in("starter")
        .unwrap()
        .run(&Options::new().games(100))
        .unwrap();
    odds("starter", "baseline", &[]).assert("all_move", (4.0 * 5.0 * 4.0) / 216.0);
}
