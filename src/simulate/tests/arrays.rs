//! Arrays, and the loops that set finished games aside.

use std::sync::Arc;

use super::writer::Writer;
use super::{levels, on_threads, play, sampling};
use crate::rules::Program;
use crate::rules::code::{Access, Array, Binary, Bounds, MOST_LOOP_PASSES, Op, Per};
use crate::simulate::{Stop, simulate_on};
use crate::tests::support::try_lower;

/// A deck of the cards 1 to `cards`, in the form with arrays.
fn program(cards: u32, step: &str, sections: &str) -> Program {
    let cards: String = (1..=cards).map(|card| format!("{card} = 1\n")).collect();
    let text =
        format!("turns = 6\n[decks.bag.cards]\n{cards}[steps]\nact = '''{step}'''\n{sections}");
    let program = try_lower(&text).unwrap().for_simulator().into_owned();
    let mut nodes = program.code.nodes.iter();
    assert!(nodes.any(|node| matches!(node.op, Op::Array { .. })));
    program
}

/// Games leave the loop, and end, at different times. `slips` counts what must never happen.
fn bookkeeping() -> Program {
    let step = "
        repeat d40 {
          if bag.remaining == 0 { shuffle(bag); round += 1 }
          card = draw(bag)
          slips += drawn[card] != round
          drawn[card] += 1; orders += card > 20
        }
        if d6 == 1 { end game }";
    let sections = "[state]\ndrawn = 0\nround = 0\n[measures]\nslipped = \"slips > 0\"";
    program(50, step, sections)
}

#[test]
fn each_game_keeps_its_own_cards_and_cells() {
    let program = bookkeeping();
    let slipped = program.only(|measure| measure.name == "slipped", false);
    for games in [1, 33, 20_011] {
        let sampled = play(&slipped.code, games).unwrap();
        assert_eq!(sampled.readings[0].mean.unwrap().value, 0.0);
    }
}

#[test]
fn a_seed_gives_the_same_figures_on_any_threads_and_instruction_set() {
    let code = bookkeeping().code;
    for games in [1, 255, 5_001] {
        let wanted = on_threads(1, || play(&code, games));
        assert_eq!(on_threads(7, || play(&code, games)), wanted);
        for level in levels() {
            let found = simulate_on(level, &code, sampling(games, 1), &|_| Ok(()));
            assert_eq!(found, wanted.clone().map_err(Stop::Fault), "{level:?}");
        }
    }
}

#[test]
fn cards_of_this_turn_stay_out_of_a_reshuffle() {
    let step = "repeat 33 { card = draw(bag); orders += seen[card]; seen[card] = 1 }";
    let orders = program(40, step, "").only(|measure| measure.name == "orders", false);
    let sampled = play(&orders.code, 3_000).unwrap();
    assert_eq!(sampled.readings[0].mean.unwrap().value, 0.0);
}

#[test]
fn a_game_that_has_left_a_loop_keeps_its_bytes() {
    let mut to = Writer::new(1);
    let (wanted, zero) = (to.die(20), to.number(0));
    let mut made = to.carry(zero, 0, 100);
    let array = Arc::new(Array {
        id: 0,
        first: 1,
        start: vec![300; 20],
        bounds: Bounds {
            low: 300,
            high: 301,
        },
        lasts: false,
    });
    to.repeat(wanted, None, |to, active| {
        let access = Access::Read { index: wanted };
        let large = to.node(
            Op::Array {
                array,
                after: zero,
                access,
            },
            300,
            301,
        );
        // Whether the game is still in the loop comes by way of 16-bit lanes.
        let large = to.binary(Binary::Multiply, large, active);
        let one = to.with(Binary::Min, large, 1);
        made.next = to.binary(Binary::Add, made.value, one);
        // Enough work for bytes to pay.
        for _ in 0..4 {
            made.next = to.with(Binary::Subtract, made.next, 1);
            made.next = to.with(Binary::Add, made.next, 1);
        }
        made.next = to.clamp(made.next, 0, 100);
        vec![made]
    });
    let slipped = to.binary(Binary::NotEqual, made.value, wanted);
    to.read(Per::Game, slipped);
    let sampled = play(&to.0, 20_011).unwrap();
    assert_eq!(sampled.readings[0].mean.unwrap().value, 0.0);
}

#[test]
fn a_game_takes_its_count_of_passes_from_lane_to_lane() {
    // Half the games make the long loop first, and the others make it second.
    let fails = |passes: u32| {
        let long = format!(
            "repeat {} {{ repeat 999 {{ marks[d40] = 1 }} }}",
            passes / 1000
        );
        let step = format!(
            "early = d2 == 1\nif early {{ {long} }}\nif not early {{ {long} }}\norders += marks[d40] + bag.size"
        );
        let mut code = program(2, &step, "").code;
        code.turns = 1;
        play(&code, 200).is_err()
    };
    assert!(!fails(MOST_LOOP_PASSES));
    assert!(fails(MOST_LOOP_PASSES + 1000));
}
