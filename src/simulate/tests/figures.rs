//! Tallies and intervals, on code whose odds are known.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::writer::Writer;
use super::{levels, on_threads, play, sampling};
use crate::rules::code::{Binary, Code, Per, Running};
use crate::simulate::questions::Questions;
use crate::simulate::{Sampled, SampledChances, Sampling, Stop, simulate_on};
use crate::stats::Estimate;
use crate::tests::support::simulate;

const TURNS: u32 = 12;

/// The commander falls on a 1 in 10 at the end of each turn. While he lives the left gets d3
/// orders; the right always gets d2.
fn mortal_commander() -> Code {
    let mut to = Writer::new(TURNS);
    let yes = to.number(1);
    let mut alive = to.carry(yes, 0, 1);
    let (roll, right, fate) = (to.die(3), to.die(2), to.die(10));
    let left = to.binary(Binary::Multiply, roll, alive.value);
    let orders = to.binary(Binary::Add, left, right);
    let spared = to.with(Binary::NotEqual, fate, 1);
    alive.next = to.binary(Binary::Min, alive.value, spared);
    let total = to.running(Running::Total, orders);
    for value in [alive.value, orders, right] {
        to.read(Per::Turn, value);
    }
    to.share(Per::Turn, left, orders);
    to.read(Per::Game, total);
    to.read(Per::Game, alive.next);
    to.0.state = vec![alive];
    to.spread(&[left, right]);
    to.0
}

fn chance_of<Outcome: PartialEq>(chances: &SampledChances<Outcome>, outcome: Outcome) -> Estimate {
    chances
        .rows
        .iter()
        .find(|(seen, _)| *seen == outcome)
        .map_or(chances.unseen, |&(_, chance)| chance)
}

/// Figures of every kind, each beside its true value.
fn beside_the_truth(sampled: &Sampled) -> [(Estimate, f64); 11] {
    let alive = (1.0 - 0.9_f64.powi(TURNS as i32)) / 0.1 / f64::from(TURNS);
    let mean = |reading: usize| sampled.readings[reading].mean.unwrap();
    [
        (mean(0), alive),
        (mean(1), 2.0 * alive + 1.5),
        (mean(2), 1.5),
        (mean(3), 2.0 * alive / (2.0 * alive + 1.5)),
        (mean(4), (2.0 * alive + 1.5) * f64::from(TURNS)),
        (mean(5), 0.9_f64.powi(TURNS as i32)),
        (
            chance_of(&sampled.readings[1].distribution, 1),
            (1.0 - alive) / 2.0,
        ),
        (chance_of(&sampled.readings[2].distribution, 1), 0.5),
        (
            chance_of(&sampled.spreads[0], vec![0, 2]),
            (1.0 - alive) / 2.0,
        ),
        (sampled.readings[1].by_turn[2].unwrap(), 2.0 * 0.81 + 1.5),
        (sampled.readings[3].by_turn[2].unwrap(), 1.62 / 3.12),
    ]
}

#[test]
fn intervals_hold_the_truth_19_times_in_20_though_turns_depend_on_each_other() {
    let code = mortal_commander();
    for games in [40, 1000] {
        let mut held = [0; 11];
        for seed in 0..1000 {
            let sampled = simulate(&code, sampling(games, seed)).unwrap();
            for (held, (estimate, truth)) in held.iter_mut().zip(beside_the_truth(&sampled)) {
                *held += u32::from((estimate.low..=estimate.high).contains(&truth));
            }
        }
        // Four standard deviations either way: a false alarm in about one seed of 500, over all the
        // rows.
        assert!(
            held.iter().all(|held| (922..=978).contains(held)),
            "{games} games: {held:?}"
        );
    }
}

#[test]
fn a_seed_gives_the_same_figures_on_any_threads_and_instruction_set() {
    let code = mortal_commander();
    for games in [1, 255, 1025, 70_001] {
        let wanted = on_threads(1, || play(&code, games));
        for threads in [2, 7] {
            assert_eq!(on_threads(threads, || play(&code, games)), wanted);
        }
        for level in levels() {
            assert_eq!(
                simulate_on(level, &code, sampling(games, 1), &|_| Ok(())),
                wanted.clone().map_err(Stop::Fault),
                "{level:?}"
            );
        }
        let means = |sampled: Sampled| {
            sampled
                .readings
                .iter()
                .map(|reading| reading.mean)
                .collect::<Vec<_>>()
        };
        let brief = simulate(
            &code,
            Sampling {
                detail: false,
                ..sampling(games, 1)
            },
        );
        assert_eq!(brief.map(means), wanted.map(means));
    }
}

#[test]
fn the_seed_and_the_stream_each_change_the_dice() {
    let (code, usual) = (mortal_commander(), sampling(100, 1));
    for other in [
        Sampling { seed: 2, ..usual },
        Sampling { stream: 8, ..usual },
        Sampling {
            seed: 7,
            stream: 1,
            ..usual
        },
    ] {
        assert_ne!(simulate(&code, other), simulate(&code, usual));
    }
}

#[test]
fn every_game_is_tallied_once_however_many_there_are() {
    let mut to = Writer::new(3);
    let (turn, d6, d100) = (to.turn(), to.die(6), to.die(100));
    let (large, huge) = (
        to.with(Binary::Multiply, d6, -5000),
        to.with(Binary::Multiply, d6, 300_000_000),
    );
    let sum = to.binary(Binary::Add, d6, turn);
    for value in [turn, d6, d100, large, huge, sum] {
        to.read(Per::Turn, value);
        to.read(Per::Game, value);
    }
    to.spread(&[d6, turn]);
    for games in [1, 2, 31, 33, 255, 1025, 2049, 70_001] {
        let played = AtomicU64::new(0);
        let sampled = crate::simulate::simulate(&to.0, sampling(games, 1), &|turns| {
            played.fetch_add(turns, Relaxed);
            Ok(())
        })
        .unwrap()
        .unwrap();
        assert_eq!(
            (played.into_inner(), sampled.readings[0].mean.unwrap().value),
            (3 * games, 2.0)
        );
        for (reading, asked) in sampled.readings.iter().zip(&to.0.readings) {
            let (rows, mean) = (&reading.distribution.rows, reading.mean.unwrap());
            let near = |a: f64, b: f64| (a - b).abs() <= 1e-9 * b.abs();
            let expect = |of: &dyn Fn(f64) -> f64| {
                rows.iter()
                    .map(|(value, chance)| of(*value as f64) * chance.value)
                    .sum()
            };
            assert!(
                near(expect(&|_| 1.0), 1.0) && near(expect(&|value| value), mean.value),
                "{games} games"
            );
            if asked.per == Per::Turn {
                assert!(near(
                    reading
                        .by_turn
                        .iter()
                        .map(|turn| turn.unwrap().value / 3.0)
                        .sum(),
                    mean.value
                ));
            } else if games > 1 {
                let variance = expect(&|value| (value - mean.value).powi(2)) / (games - 1) as f64;
                assert!(near(mean.standard_error, variance.sqrt()), "{games} games");
            }
        }
    }
}

#[test]
fn the_largest_readings_of_the_longest_game_overflow_nothing() {
    let mut to = Writer::new(10_000);
    let coin = to.die(2);
    for shift in [0, 29_998, 1_999_999_998, -2_000_000_001] {
        let value = to.with(Binary::Add, coin, shift);
        to.read(Per::Turn, value);
    }
    let means: Vec<Estimate> = play(&to.0, 5)
        .unwrap()
        .readings
        .iter()
        .map(|reading| reading.mean.unwrap())
        .collect();
    assert!(means[0].standard_error > 0.0);
    for (mean, shift) in means
        .iter()
        .zip([0.0, 29_998.0, 1_999_999_998.0, -2_000_000_001.0])
    {
        assert!((mean.value - shift - means[0].value).abs() < 1e-6);
        assert_eq!(mean.standard_error, means[0].standard_error);
    }
}

/// In one turn in four, three zones get a d4 each. In the rest they get a d1000 each.
fn few_likely_spreads_among_countless() -> Code {
    let mut to = Writer::new(10);
    let roll = to.die(4);
    let is_wild = to.with(Binary::NotEqual, roll, 1);
    for _ in 0..3 {
        let (wild, tame) = (to.die(1000), to.die(4));
        let orders = to.select(is_wild, wild, tame);
        to.spread(&[orders]);
    }
    to.0
}

#[test]
fn countless_spreads_keep_the_likely_ones_and_no_stray_on_any_threads() {
    let code = few_likely_spreads_among_countless();
    let spread = |threads| {
        on_threads(threads, || play(&code, 60_000))
            .unwrap()
            .spreads
            .remove(0)
    };
    let (spread, on_seven) = (spread(1), spread(7));
    assert_eq!(spread, on_seven);
    let is_likely = |orders: &Vec<i64>| orders.iter().all(|&orders| orders <= 4);
    let (likely, others): (Vec<_>, Vec<_>) = spread.rows.iter().partition(|row| is_likely(&row.0));
    assert_eq!(likely.len(), 64);
    for (_, chance) in likely {
        assert!((chance.value - 1.0 / 256.0).abs() < 4.5 * chance.standard_error);
    }
    // A few of a billion turn up twice.
    assert!(others.len() < 20);
    let listed: f64 = spread.rows.iter().map(|(_, chance)| chance.value).sum();
    assert!((listed + spread.other.unwrap().value - 1.0).abs() < 1e-9);
}

#[test]
fn turns_that_do_not_count_stay_out_of_countless_spreads() {
    let mut to = Writer(few_likely_spreads_among_countless());
    let coin = to.die(2);
    to.0.spreads[0].counts = Some(to.with(Binary::Equal, coin, 1));
    let other = play(&to.0, 100_000).unwrap().spreads[0].other.unwrap();
    assert!((other.value - 0.75).abs() < 0.003, "{other:?}");
}

#[test]
fn where_no_spread_comes_up_twice_all_are_other() {
    let mut to = Writer::new(10);
    for _ in 0..30 {
        let orders = to.die(6);
        to.spread(&[orders]);
    }
    let spread = play(&to.0, 30_000).unwrap().spreads.remove(0);
    assert_eq!((spread.rows.len(), spread.other.unwrap().value), (0, 1.0));
}

#[test]
fn sums_that_are_taken_from_counts_are_those_of_the_columns() {
    let mut to = Writer::new(5);
    let zones = [3, 4, 5].map(|faces| to.die(faces));
    to.spread(&zones);
    let sum = to.binary(Binary::Add, zones[0], zones[2]);
    let below = to.binary(Binary::Subtract, zones[1], sum);
    let (apart, wide) = (to.die(6), to.with(Binary::Multiply, sum, 100));
    let (is_six, mixed) = (
        to.with(Binary::Equal, apart, 6),
        to.binary(Binary::Add, apart, sum),
    );
    for value in [sum, below, apart, is_six, wide, mixed] {
        to.read(Per::Turn, value);
    }
    to.share(Per::Turn, below, sum);
    to.share(Per::Turn, zones[1], mixed);
    let asked = Questions::new(&to.0, true);
    let settled = asked
        .answers
        .iter()
        .map(|it| asked.series[it.series].is_settled);
    assert_eq!(
        settled.collect::<Vec<_>>(),
        [true, true, true, true, false, false, true, false]
    );
    // Without detail nothing is counted. So few games get the same dice either way.
    let means = |detail| -> Vec<_> {
        let sampled = simulate(
            &to.0,
            Sampling {
                detail,
                ..sampling(5_001, 1)
            },
        )
        .unwrap();
        sampled
            .readings
            .iter()
            .map(|reading| reading.mean)
            .collect()
    };
    assert_eq!(means(true), means(false));
}

#[test]
fn dice_that_share_bits_or_vary_are_fair() {
    let mut to = Writer::new(10);
    let zones = [6, 6, 6].map(|faces| to.die(faces));
    to.spread(&zones);
    // Without throwing draws back, some of these faces would be a sixth likelier than the others.
    let faces = to.die(1);
    let faces = to.with(Binary::Multiply, faces, 10_000);
    for roll in [to.die(10_000), to.roll(faces)] {
        to.read(Per::Turn, roll);
    }
    let sampled = play(&to.0, 100_000).unwrap();
    let mut all: Vec<Vec<f64>> = vec![
        sampled.spreads[0]
            .rows
            .iter()
            .map(|row| row.1.value)
            .collect(),
    ];
    all.extend(sampled.readings.iter().map(|die| {
        die.distribution
            .rows
            .iter()
            .map(|row| row.1.value)
            .collect()
    }));
    for (chances, outcomes) in all.iter().zip([216.0_f64, 10_000.0, 10_000.0]) {
        assert_eq!(chances.len() as f64, outcomes);
        let chi_squared: f64 = chances
            .iter()
            .map(|seen| (seen - 1.0 / outcomes).powi(2) * outcomes * 1e6)
            .sum();
        // Five standard deviations: a false alarm in fewer than one seed of 100,000.
        assert!(
            (chi_squared - outcomes).abs() < 5.0 * (2.0 * outcomes).sqrt(),
            "{chi_squared}"
        );
    }
}

#[test]
fn a_spread_of_any_number_of_zones_agrees_with_each_zones_own_figures() {
    for (zones, faces, times) in [
        (1, 6, 1),
        (2, 30, -1),
        (3, 3, 1),
        (5, 4, 1),
        (2, 3, 100_000),
        (13, 2, 255),
        (4, 3, 40),
        (9, 2, 300),
    ] {
        let mut to = Writer::new(4);
        for zone in 0..zones {
            let roll = to.die(faces);
            let roll = to.with(Binary::Add, roll, zone);
            let orders = to.with(Binary::Multiply, roll, times);
            to.read(Per::Turn, orders);
            to.spread(&[orders]);
        }
        let sampled = play(&to.0, 5000).unwrap();
        for (zone, reading) in sampled.readings.iter().enumerate() {
            let rows = sampled.spreads[0].rows.iter();
            let mean: f64 = rows
                .map(|(orders, chance)| orders[zone] as f64 * chance.value)
                .sum();
            assert!(
                (mean / reading.mean.unwrap().value - 1.0).abs() < 1e-9,
                "zone {zone} of {zones}"
            );
        }
    }
}
