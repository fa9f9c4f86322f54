//! Faults, the limit on loop passes, and the notes of a single game.

use super::writer::Writer;
use super::{on_threads, play};
use crate::progress::Pacer;
use crate::rules::code::{Binary, Fault, Instruction, MOST_LOOP_PASSES, Per};
use crate::simulate::Stop;
use crate::simulate::{PlayedTurn, play_one_game};

#[test]
fn lanes_past_the_last_game_fail_no_check() {
    let mut to = Writer::new(1);
    let roll = to.die(6);
    let six = to.with(Binary::Equal, roll, 6);
    to.read(Per::Turn, six);
    let sixes = |games| play(&to.0, games).unwrap().readings[0].mean.unwrap().value > 0.0;
    let wanted: Vec<bool> = (1..20).map(sixes).collect();
    assert!(wanted.contains(&true) && wanted.contains(&false));
    to.check(six, 3);
    assert_eq!(
        (1..20)
            .map(|games| play(&to.0, games).is_err())
            .collect::<Vec<_>>(),
        wanted
    );
}

#[test]
fn the_same_fault_is_reported_on_any_number_of_threads_and_ends_the_run() {
    let mut to = Writer::new(1000);
    for fault in 0..5 {
        let (a, b) = (to.die(10_000), to.die(100));
        let sum = to.binary(Binary::Add, a, b);
        let failed = to.with(Binary::Equal, sum, 2);
        to.check(failed, fault);
    }
    let faults = [1, 2, 7]
        .map(|threads| on_threads(threads, || play(&to.0, 1_000_000_000_000).unwrap_err()));
    assert_eq!(faults, [faults[0]; 3]);
}

/// Two loops, of which each game takes `passes` passes in one and a single pass in the other.
fn two_loops(passes: u32, second: Option<usize>) -> Result<(), Stop> {
    let mut to = Writer::new(2);
    let (coin, many, one) = (to.die(2), to.number(passes.into()), to.number(1));
    for (face, too_long) in [(1, Some(4)), (2, second)] {
        let long = to.with(Binary::Equal, coin, face);
        let passes = to.select(long, many, one);
        to.repeat(passes, too_long, |_, _| vec![]);
    }
    let pacer = Pacer::new(&|_| Ok(()));
    let plan = crate::simulate::compile::compile(&to.0, &[], &pacer).unwrap();
    let mut machine = crate::simulate::machine::Machine::new(&plan, fearless_simd::Level::new());
    let mut dice = crate::simulate::machine::Dice::new(0, 0, 0);
    machine.start(30);
    (0..2).try_for_each(|_| machine.play_turn(&mut dice, &pacer).map(drop))
}

#[test]
fn passes_are_counted_for_each_game_and_turn_over_all_the_counted_loops() {
    assert_eq!(two_loops(MOST_LOOP_PASSES - 1, Some(5)), Ok(()));
    assert_eq!(
        two_loops(MOST_LOOP_PASSES, Some(5)),
        Err(Stop::Fault(Fault { turn: 1, fault: 5 }))
    );
    assert_eq!(two_loops(MOST_LOOP_PASSES, None), Ok(()));
    assert_eq!(
        two_loops(MOST_LOOP_PASSES + 1, None),
        Err(Stop::Fault(Fault { turn: 1, fault: 4 }))
    );
}

#[test]
fn one_game_tells_its_notes_up_to_the_fault() {
    let mut to = Writer::new(5);
    let (turn, always) = (to.turn(), to.number(1));
    let (late, huge) = (
        to.with(Binary::Equal, turn, 2),
        to.with(Binary::Multiply, turn, 1_000_000),
    );
    to.0.turn.push(Instruction::Note {
        when: always,
        value: huge,
        note: 8,
    });
    to.0.turn.push(Instruction::Note {
        when: late,
        value: always,
        note: 9,
    });
    to.check(late, 3);
    to.read(Per::Turn, turn);
    let first = PlayedTurn {
        notes: vec![(8, 1_000_000)],
        readings: vec![1],
        counts: vec![],
    };
    let second = PlayedTurn {
        notes: vec![(8, 2_000_000), (9, 1)],
        readings: vec![],
        counts: vec![],
    };
    assert_eq!(
        play_one_game(&to.0, 0, 0, &|_| Ok(())).unwrap(),
        (vec![first, second], Some(Fault { turn: 2, fault: 3 }))
    );
}
