use super::published::judge;
use super::{Field, PrintedVerdict};
use crate::records::{CutOff, Figure};
use crate::scenario::{Better, Published};
use crate::stats;

fn sampled(chance: f64, games: u64) -> Figure {
    Figure::simulated(stats::chance(chance, games), Some(games))
}

fn wait(mean: f64, turns: u32, never: f64) -> Figure {
    Figure {
        cut_off: Some(CutOff { turns, never }),
        ..Figure::exact(mean)
    }
}

#[test]
fn a_gap_that_is_clear_between_two_is_not_among_many() {
    let pair = [sampled(0.50, 1000), sampled(0.55, 1000)];
    assert!(Field::new(pair).beats(1, 0, Better::Higher));
    let crowd = pair.into_iter().chain([sampled(0.52, 1000); 8]);
    assert!(!Field::new(crowd).varies());
    // Two outcomes of the same games move against each other, so their gap is less sure.
    assert!(!Field::of_one_sample(pair).varies());
}

#[test]
fn exact_figures_differ_by_anything_but_rounding() {
    let varies = |a, b| Field::new([a, b].map(Figure::exact)).varies();
    assert!(varies(0.5, 0.500_001) && varies(0.0, 1e-11));
    assert!(!varies(0.25, 0.25 + 1e-14) && !varies(0.0, -1e-17));
    let among_noise = [
        sampled(0.9, 2),
        Figure::exact(0.4),
        Figure::exact(0.41),
        sampled(0.1, 2),
    ];
    assert!(Field::new(among_noise).beats(2, 1, Better::Higher));
}

#[test]
fn a_wait_is_not_shorter_just_because_its_game_is() {
    assert!(!Field::new([wait(3.99, 5, 0.4), wait(5.98, 30, 0.004)]).varies());
    assert!(Field::new([wait(3.99, 5, 0.4), wait(2.0, 30, 0.0)]).varies());
    assert!(Field::new([wait(3.99, 5, 0.4), wait(4.5, 5, 0.6)]).varies());
}

#[test]
fn published_figures_get_their_verdicts() {
    use PrintedVerdict::*;
    for (printed, last_digit, truth, expected) in [
        (0.16, 0.01, Figure::exact(1.0 / 6.0), Right),
        (0.167, 0.001, Figure::exact(1.0 / 6.0), Right),
        (0.0, 0.01, Figure::exact(0.003), Right),
        (0.10, 0.01, Figure::exact(1.0 / 9.0), Wrong),
        (0.0, 1.0, Figure::exact(0.97), CutShort),
        (0.0, 1.0, Figure::exact(0.4), CutShort),
        (0.1, 0.1, Figure::exact(0.199), CutShort),
        (0.5, 0.0001, sampled(0.49596, 100_000), CannotTell),
        (0.5, 0.0001, sampled(0.499, 100_000), Agrees),
        (0.5, 0.0001, sampled(0.49, 100_000), Wrong),
        (0.5, 0.01, sampled(0.45, 100), CannotTell),
        (0.5, 0.01, sampled(0.0, 50), CannotTell),
        // Ten were expected and none was seen, which happens once in 22,000 runs.
        (0.001, 0.00001, sampled(0.0, 10_000), CannotTell),
    ] {
        let published = Published {
            written: String::new(),
            value: printed,
            last_digit,
        };
        assert_eq!(
            judge(&published, truth, true),
            Some(expected),
            "{printed} for {truth:?}"
        );
    }
    for (printed, truth, expected) in [
        (100.0, wait(22.22, 24, 0.79), PrintedVerdict::CutOff),
        (5.0, wait(22.22, 24, 0.79), PrintedVerdict::CutOff),
        (7.0, wait(5.98, 30, 0.004), PrintedVerdict::CutOff),
        (6.0, wait(5.98, 30, 0.004), Right),
        (-3.0, Figure::exact(-3.2), Right),
    ] {
        let published = Published {
            written: String::new(),
            value: printed,
            last_digit: 1.0,
        };
        assert_eq!(
            judge(&published, truth, false),
            Some(expected),
            "{printed} for {truth:?}"
        );
    }
}
