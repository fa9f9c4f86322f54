//! Sorted lanes and accumulators give the odds that following every running value does.

use proptest::prelude::*;

use super::{Budget, Odds};
use crate::tests::support::try_lower;

fn only(text: &str, name: &str, budget: Budget) -> Odds {
    let program = try_lower(text).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    Odds::within(program.only(|measure| measure.name == name, false), budget)
}

/// So many zones share a die's worth of orders, by these faces of a die.
fn zones(faces: &[usize], turns: u32) -> String {
    let mut text = format!("turns = {turns}\n");
    let mut first = 1;
    for (zone, faces) in faces.iter().enumerate() {
        text += &format!("zones.z{zone}.units = 2\n");
        for face in first..first + faces {
            text += &format!("tables.where.{face} = 'z{zone}'\n");
        }
        first += faces;
    }
    let die = first - 1;
    text + &format!("steps.roll = 'repeat d2 {{ orders[where[d{die}]] += 1 }}'\n")
}

/// The chance that no zone of [`zones`] waits more than `most` turns running.
fn chance_within(faces: &[usize], turns: u32, most: usize) -> f64 {
    let share = |zone: usize| faces[zone] as f64 / faces.iter().sum::<usize>() as f64;
    let mut now = std::collections::BTreeMap::from([(vec![0; faces.len()], 1.0)]);
    for _ in 0..turns {
        for (waits, chance) in std::mem::take(&mut now) {
            for (a, b) in (0..faces.len()).flat_map(|a| (0..faces.len()).map(move |b| (a, b))) {
                // With one order, the second die counts for nothing.
                for served in [[a, a], [a, b]] {
                    let wait = |(zone, wait)| if served.contains(&zone) { 0 } else { wait + 1 };
                    let next: Vec<usize> = waits.iter().enumerate().map(wait).collect();
                    if next.iter().all(|&wait| wait <= most) {
                        *now.entry(next).or_insert(0.0) += chance * share(a) * share(b) / 2.0;
                    }
                }
            }
        }
    }
    now.values().sum()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_worst_drought_is_right_whichever_zones_are_alike(
        faces in prop::collection::vec(1..3usize, 2..5),
        turns in 2..8u32,
    ) {
        let odds = only(&zones(&faces, turns), "worst_drought", Budget::CELL);
        let rows = &odds.reading("worst_drought").distribution;
        for most in 0..=turns as usize {
            let within = rows.iter().filter(|row| row.0 <= most as i64);
            let found: f64 = within.map(|row| row.1).sum();
            prop_assert!((found - chance_within(&faces, turns, most)).abs() < 1e-12);
        }
    }
}

#[test]
fn alike_zones_take_a_fraction_of_the_states() {
    let budget = Budget {
        states: 1_000,
        ..Budget::CASE
    };
    let is_solved = |faces: &[usize]| {
        only(&zones(faces, 24), "worst_drought", budget)
            .solved
            .readings[0]
            .is_ok()
    };
    assert!(is_solved(&[1, 1, 1]));
    assert!(!is_solved(&[1, 2, 3]));
}

#[test]
fn zones_that_a_measure_tells_apart_keep_their_places() {
    // The dice treat the zones alike. Turning the question round must give the same figure, and
    // sorted totals would give another.
    let mean = |question: &str| {
        let text = zones(&[1, 1, 1], 6) + &format!("measures.m = '{question}'");
        only(&text, "m", Budget::CELL).mean("m")
    };
    let [ahead, behind, level] =
        [">", "<", "=="].map(|test| mean(&format!("total(used[z0]) {test} total(used[z1])")));
    assert!(ahead > 0.3 && (ahead - behind).abs() < 1e-12);
    assert!((ahead + behind + level - 1.0).abs() < 1e-12);
}

#[test]
fn lanes_of_several_running_values_move_as_one() {
    // By inclusion and exclusion, the shorter of two waits is their sum less the longer.
    let mean = |question: &str| {
        let text = zones(&[1, 1], 9) + &format!("measures.m = '{question}'");
        only(&text, "m", Budget::CELL).mean("m")
    };
    let shorter = mean("min(drought[z0], drought[z1])");
    assert!((shorter - (2.0 * mean("drought[z0]") - mean("worst_drought"))).abs() < 1e-12);
}

#[test]
fn a_total_is_binomial_whether_it_falls_stops_or_strides() {
    let binomial = |heads: i64| {
        let ways: f64 = (0..heads)
            .map(|k| (20 - k) as f64 / (k + 1) as f64)
            .product();
        ways / 2f64.powi(20)
    };
    type OfHeads = fn(i64) -> i64;
    let cases: [(&str, OfHeads); 4] = [
        ("total(coin)", |heads| heads),
        ("total(3 - 2 * coin) - 50", |heads| 10 - 2 * heads),
        ("min(total(coin), 12)", |heads| heads.min(12)),
        ("total(100 * coin)", |heads| 100 * heads),
    ];
    for (question, of_heads) in cases {
        let text = format!(
            "turns = 20\nsteps.roll = 'coin = d2 - 1; orders += coin'\nmeasures.m = '{question}'"
        );
        let odds = only(&text, "m", Budget::CELL);
        let mut truth = std::collections::BTreeMap::new();
        for heads in 0..=20 {
            *truth.entry(of_heads(heads)).or_insert(0.0) += binomial(heads);
        }
        let rows = &odds.reading("m").distribution;
        assert_eq!(rows.len(), truth.len(), "{question}");
        for (row, (value, chance)) in rows.iter().zip(truth) {
            assert!(
                row.0 == value && (row.1 / chance - 1.0).abs() < 1e-12,
                "{question}"
            );
        }
    }
}
