//! Five invented rules that use the format's far corners, each against plain counting.

use crate::common::in_repository;
use crate::odds::Odds;
use friction::Scenario;

fn odds(rule: &str, variant: &'static str) -> Odds {
    let bytes = std::fs::read(in_repository(&format!(
        "tests/data/house-rules/{rule}.toml"
    )))
    .unwrap();
    Odds::of(Scenario::from_bytes(rule, &bytes).unwrap(), variant, &[])
}

#[test]
fn fatigue() {
    /// The mean marches in these turns, and the mean fatigue after them.
    fn from(fatigue: u32, faces: u32, turns: u32) -> [f64; 2] {
        if turns == 0 {
            return [0.0, fatigue.into()];
        }
        let march = f64::from(faces.saturating_sub(fatigue)) / f64::from(faces);
        let (marched, rested) = (
            from(fatigue + 1, faces, turns - 1),
            from(1, faces, turns - 1),
        );
        [
            march * (1.0 + marched[0]) + (1.0 - march) * rested[0],
            march * marched[1] + (1.0 - march) * rested[1],
        ]
    }
    let baseline = odds("fatigue", "baseline");
    baseline.assert("marches.line", from(1, 6, 5)[0]);
    baseline.assert("final_fatigue.light", from(1, 8, 5)[1]);
    baseline.assert("first_rest.line.never", 120.0 / 7776.0);
    let forced = odds("fatigue", "forced march");
    forced.assert("marches.line", from(4, 6, 5)[0]);
    forced.assert("marches.light", from(1, 8, 5)[0]);
}

/// Every way to give each of `count` places a number from 1 to `most`.
fn throws(count: u32, most: u32) -> impl Iterator<Item = Vec<u32>> {
    (0..most.pow(count)).map(move |code| {
        (0..count)
            .map(|place| code / most.pow(place) % most + 1)
            .collect()
    })
}

#[test]
fn initiative() {
    for (variant, is_eager) in [("baseline", true), ("patient", false)] {
        let deals =
            throws(4, 5).filter(|deal| (1..4).all(|place| !deal[..place].contains(&deal[place])));
        let play = |deal: Vec<u32>| {
            let mut held = deal[0];
            let choose = |&drawn: &u32| {
                if (drawn > held) == is_eager {
                    drawn
                } else {
                    std::mem::replace(&mut held, drawn)
                }
            };
            deal[1..].iter().map(choose).collect::<Vec<_>>()
        };
        let games: Vec<_> = deals.map(play).collect();
        let count =
            |holds: &dyn Fn(&[u32]) -> bool| games.iter().filter(|game| holds(game)).count() as u32;
        let odds = odds("initiative", variant);
        odds.assert_ways(
            "finale",
            (1..=5).map(|card| (card, count(&|game| game[2] == card))),
        );
        odds.assert(
            "big_push",
            f64::from(count(&|game| game[1] >= 4 && game[0].max(game[2]) >= 4)) / 120.0,
        );
    }
}

#[test]
fn omens() {
    let orders = |dice: &[u32]| {
        let showing = |face: u32| dice.iter().filter(|&&die| die == face).count();
        let is_run = (1..=3).any(|low| (low..low + 4).all(|face| showing(face) == 1));
        match (showing(1), is_run) {
            (3.., _) => 0,
            (_, true) => 5,
            _ => (1..=6).map(showing).max().unwrap(),
        }
    };
    let count =
        |holds: &dyn Fn(&[u32]) -> bool| throws(4, 6).filter(|dice| holds(dice)).count() as u32;
    let odds = odds("omens", "baseline");
    odds.assert_ways(
        "orders",
        (0..=5).map(|number| (number, count(&|dice| orders(dice) == number))),
    );
    // Three 1s or more come 21 ways. Another triple or better comes 105 ways, and a run 72.
    odds.assert_ways(
        "omen",
        [("dire", 21), ("splendid", 177), ("fair", 1296 - 21 - 177)],
    );
    let splendid_with_six = count(&|dice| dice.contains(&6) && orders(dice) >= 3);
    odds.assert(
        "splendid_if_six",
        f64::from(splendid_with_six) / (1296.0 - 625.0),
    );
}

#[test]
fn relay() {
    let (passes_on, acts, veteran_acts) = (5.0_f64 / 6.0, 0.5, 5.0 / 6.0);
    let baseline = odds("relay", "baseline");
    baseline.assert("orders.main", veteran_acts + passes_on * acts);
    baseline.assert(
        "orders.van",
        passes_on.powi(2) * (acts + passes_on * veteran_acts),
    );
    baseline.assert("results.van.lost", passes_on.powi(2) - passes_on.powi(4));
    odds("relay", "line detached")
        .assert("orders.van", passes_on * (acts + passes_on * veteran_acts));
}

#[test]
fn couriers() {
    /// The mean couriers left after these turns, and the mean orders in them. The wings are alike.
    fn from(couriers: f64, turns: u32) -> [f64; 2] {
        if turns == 0 {
            return [couriers, 0.0];
        }
        let ambush = 2.0 / (couriers + 1.0);
        let (caught, safe) = (from(couriers - 1.0, turns - 1), from(couriers, turns - 1));
        [
            ambush * caught[0] + (1.0 - ambush) * safe[0],
            ambush * caught[1] + (1.0 - ambush) * (2.0 + safe[1]),
        ]
    }
    let [survivors, orders] = from(4.0, 3);
    odds("couriers", "baseline").assert("survivors", survivors);
    odds("couriers", "baseline").assert("to_the_left", orders / 2.0);
}
