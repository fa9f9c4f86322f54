//! Which cards are counted as one kind.

use super::{file, programs};
use crate::rules::code::Op;

const DECK: &str = "[decks.pack]\nhand = HAND\n[decks.pack.cards]
ace = { red = true, rank = 1 }\ntwo = { red = true, rank = 2 }\nsix = { red = true, rank = 6 }
one = { red = false, rank = 1 }\nten = { red = false, rank = 10 }";

/// A pile that is never shuffled has a counter in the state for each kind, and so has a hand.
fn kinds(step: &str, sections: &str) -> usize {
    let has_hand = step.contains("play(");
    let deck = DECK.replace("hand = HAND", if has_hand { "hand = 2" } else { "" });
    let step = format!("{step}\nif false {{ orders[left] += ace.red + ace.rank }}");
    let programs = programs(&file(&step, &format!("{deck}\n{sections}"))).unwrap();
    let code = &programs[0].code;
    let is_counter = |first| matches!(code.op(first), Op::Constant(1..=5));
    let counters = code.state.iter().filter(|carry| is_counter(carry.first));
    counters.count()
}

#[test]
fn cards_differ_only_in_what_is_read() {
    assert_eq!(kinds("c = draw(pack); orders[left] += c.red", ""), 2);
    assert_eq!(kinds("c = draw(pack); orders[left] += c.rank", ""), 4);
    assert_eq!(kinds("c = draw(pack); orders[left] += c.rank > 5", ""), 2);
    assert_eq!(
        kinds("c = draw(pack); orders[left] += c.red + (c == two)", ""),
        3
    );
}

#[test]
fn a_card_is_followed_through_variables_and_turns() {
    let kept = "[state]\nlast = \"ten\"";
    let read = "orders[left] += last.red\nif d2 == 1 { last = draw(pack) }";
    assert_eq!(kinds(read, kept), 2);
    let compared = "c = draw(pack); orders[left] += c == last; last = c";
    assert_eq!(kinds(compared, kept), 5);
}

#[test]
fn a_measure_of_the_card_tells_all_apart() {
    let step = "c = draw(pack); orders[left] += c.red";
    assert_eq!(kinds(step, "[measures]\nwhich = \"c\""), 5);
}

#[test]
fn scores_in_a_hand_tell_cards_apart() {
    assert_eq!(
        kinds(
            "best = play(c.red for c in pack); orders[left] += best.red",
            ""
        ),
        2
    );
    assert_eq!(
        kinds(
            "best = play(c.rank > 5 for c in pack); orders[left] += best.red",
            ""
        ),
        4
    );
}

#[test]
fn a_card_in_a_gap_of_a_table_is_not_hidden_by_its_neighbour() {
    let sections = "[decks.pack.cards]\n1 = 1\n2 = 1\n3 = 1\n[tables.chart]\n1 = 1\n3 = 2";
    let mistakes = programs(&file("c = draw(pack); orders[left] += chart[c]", sections));
    assert!(
        mistakes.unwrap_err()[0]
            .message
            .contains("no row for a roll of 2")
    );
}
