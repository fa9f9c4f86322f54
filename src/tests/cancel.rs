//! Both engines poll as they work, and stop at the poll that cancels. Nothing here reads a clock.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::support::{on_threads, try_lower};
use crate::exact::{Budget, solve};
use crate::progress::{Cancelled, Pacer, Poll};
use crate::rules::code::Code;
use crate::simulate::{Sampling, simulate};

/// One turn of 90,000 loop passes.
const LONG_TURN: &str = "turns = 1
steps.roll = 'repeat 300 { repeat 299 { best = max(best, d100) } }; orders += best'";
const LONG_GAME: &str = "turns = 10000\nsteps.roll = 'orders += d6'";
/// With an open-ended loop, a check, and a share of exactly 1, which takes a second solver.
const VARIED: &str = "turns = 3
steps.roll = 'repeat until die < 4 { die = d4; orders += round_down(4 / die) }'
measures.all = '(orders > 0) / (die > 0)'";

fn code(text: &str) -> Code {
    try_lower(text).unwrap().code
}

/// The steps that each poll heard, and what came of the work. Only poll `cancel_at` cancels.
fn polled<T>(cancel_at: Option<usize>, work: impl FnOnce(Poll) -> T) -> (Vec<u64>, T) {
    let polls = Mutex::new(Vec::new());
    let result = work(&|steps| {
        let mut polls = polls.lock().unwrap();
        polls.push(steps);
        if Some(polls.len()) == cancel_at {
            Err(Cancelled)
        } else {
            Ok(())
        }
    });
    (polls.into_inner().unwrap(), result)
}

/// Cancels at about `points` polls from the first to the last. Gives the polls of the whole work.
fn assert_stops_at_once(points: usize, work: impl Fn(Poll) -> Result<(), Cancelled>) -> Vec<u64> {
    let (whole, result) = polled(None, &work);
    assert_eq!(result, Ok(()));
    for at in (1..whole.len())
        .step_by(1 + whole.len() / points)
        .chain([whole.len()])
    {
        let (polls, result) = polled(Some(at), &work);
        assert_eq!((polls.len(), result), (at, Err(Cancelled)));
    }
    whole
}

fn play(code: &Code, games: u64, poll: Poll) -> Result<(), Cancelled> {
    let sampling = Sampling {
        games,
        seed: 1,
        stream: 0,
        detail: true,
    };
    simulate(code, sampling, poll).map(|sampled| assert!(sampled.is_ok()))
}

#[test]
fn a_cancelled_solve_gives_nothing_rather_than_too_big() {
    let code = code(VARIED);
    for operations in [20_000, Budget::CELL.operations] {
        let budget = Budget {
            operations,
            ..Budget::CELL
        };
        let polls = assert_stops_at_once(40, |poll| solve(&code, budget, poll).map(drop));
        assert!((1..=operations).contains(&polls.iter().sum()));
    }
}

#[test]
fn the_solver_polls_in_a_long_turn_and_in_a_long_game() {
    let budget = Budget {
        operations_per_measure: 8 * Pacer::INTERVAL,
        operations: 8 * Pacer::INTERVAL,
        ..Budget::CELL
    };
    // The solver foresees that the total of `LONG_GAME` is too big, and so spends little on it.
    let long_walk = "turns = 10000
state.at = 0
steps.roll = 'at = clamp(at + d3 - 2, 0, 200); orders += at'";
    for code in [LONG_TURN, long_walk].map(code) {
        let polls = assert_stops_at_once(3, |poll| solve(&code, budget, poll).map(drop));
        assert!(polls.iter().sum::<u64>() > 4 * Pacer::INTERVAL);
        assert!(polls.iter().all(|&spent| spent < 2 * Pacer::INTERVAL));
    }
}

#[test]
fn the_solver_polls_within_one_pass_over_a_large_table() {
    let text =
        "turns = 1\nsteps.roll = 'a = d300; b = d300; orders += 1'\nmeasures.m = 'a + 300 * b'";
    let code = try_lower(text)
        .unwrap()
        .only(|measure| measure.name == "m", false)
        .code;
    let polls = assert_stops_at_once(5, |poll| solve(&code, Budget::CASE, poll).map(drop));
    // A pass is paid for before it starts, so the polls within it hear of no more operations.
    let runs = polls.chunk_by(|a, b| (*a, *b) == (0, 0));
    assert!(runs.map(<[u64]>::len).max() >= Some(300 * 300 / Pacer::CHUNK));
}

#[test]
fn the_simulator_polls_within_a_long_turn() {
    let code = code(LONG_TURN);

    let polls = on_threads(1, || assert_stops_at_once(3, |poll| play(&code, 1, poll)));
    assert!(polls.iter().take_while(|&&turns| turns == 0).count() > 4);
}

#[test]
fn the_simulator_reports_turns_within_a_long_game() {
    let code = code(LONG_GAME);
    let polls = on_threads(1, || assert_stops_at_once(6, |poll| play(&code, 1, poll)));
    assert_eq!(polls.iter().sum::<u64>(), 10_000);
    assert!(polls.iter().all(|&turns| turns < 5_000));
}

#[test]
fn one_cancel_stops_every_thread_of_an_endless_simulation() {
    let code = code(VARIED);
    let (_, result) = on_threads(4, || {
        polled(Some(20), |poll| play(&code, 1_000_000_000_000, poll))
    });
    assert_eq!(result, Err(Cancelled));
}

#[test]
fn a_large_map_grows_with_polls_and_keeps_its_entries() {
    let full: FxHashMap<_, _> = (0..5 * Pacer::CHUNK).map(|key| (key, key + 1)).collect();
    let polls = assert_stops_at_once(2, |poll| {
        let mut map = full.clone();
        Pacer::new(poll).make_room(&mut map, full.capacity())?;
        assert!(map == full && map.capacity() >= full.len() + full.capacity());
        Ok(())
    });
    assert_eq!(polls.len(), 5);
}
