//! Small rules whose odds can be worked out on paper.

use super::{Budget, Odds, solve};
use crate::tests::support::try_lower;

fn fault_of(text: &str) -> (u32, String) {
    let program = try_lower(text).unwrap();
    let fault = solve(&program.code, Budget::CASE).expect_err("some game fails");
    (fault.turn, program.explain(fault).render(false))
}

#[test]
fn an_exploding_die_has_a_mean_of_four_and_a_fifth() {
    let odds = Odds::of("steps.roll = 'repeat until die < 6 { die = d6; orders += die }'");
    odds.assert_mean("orders", 4.2);
    odds.assert_mean("total_used", 24.0 * 4.2);
    assert!(odds.solved.free_of_faults);
}

#[test]
fn a_dozen_cards_shuffled_each_turn_are_solved() {
    let cards: String = ('a'..='l')
        .map(|letter| format!("unit_{letter} = 1\n"))
        .collect();
    let odds = Odds::of(&format!(
        "steps.act = '''
        repeat until card == tea {{ card = draw(pack); orders += card != tea; acts = acts or card == unit_c }}
        shuffle(pack)'''
        measures.acts = 'acts'
        [decks.pack.cards]\ntea = 1\n{cards}"
    ));
    odds.assert_mean("acts", 0.5);
    assert_eq!(odds.reading("orders").distribution.len(), 13);
    assert!(
        odds.reading("orders")
            .distribution
            .iter()
            .all(|(_, chance)| (chance - 1.0 / 13.0).abs() < 1e-12)
    );
    assert!(odds.solved.free_of_faults && odds.solved.readings.iter().all(Result::is_ok));
}

#[test]
fn a_bag_that_lasts_gives_up_all_its_chits() {
    let odds = Odds::of(
        "turns = 20\ndecks.bag.cards = { red = 25, blue = 35 }
        steps.pull = 'repeat 3 { chit = draw(bag); orders += chit == red }'",
    );
    assert_eq!(odds.reading("total_used").distribution, [(25, 1.0)]);
    odds.assert_mean("stall", (35.0 * 34.0 * 33.0) / (60.0 * 59.0 * 58.0));
}

#[test]
fn ten_thousand_turns_stay_accurate() {
    let odds = Odds::of(
        "turns = 10000\nstate.alive = true
        steps.fight = 'if d(10000) == 1 { alive = false }; if alive { orders += d3 }'
        measures = { survives = 'last(alive)', falls = 'first(not alive)' }",
    );
    let survives = |turns: f64| (turns * (-1e-4f64).ln_1p()).exp();
    odds.assert_mean("survives", survives(10_000.0));
    odds.assert_mean("falls", 10_000.0 * (1.0 - survives(10_001.0)));
    odds.assert_mean("total_used", 2.0 * 9_999.0 * (1.0 - survives(10_000.0)));
    assert!(
        (odds.reading("orders").by_turn[4_999].unwrap() - 2.0 * survives(5_000.0)).abs() < 1e-12
    );
}

#[test]
fn a_total_that_can_fall_is_not_capped() {
    let odds = Odds::of(
        "turns = 4\nsteps.walk = 'gain = 2 * d2 - 3; orders += 1'
        measures.ahead = 'total(gain) >= 1'",
    );
    odds.assert_mean("ahead", 5.0 / 16.0);
}

#[test]
fn a_rule_may_change_with_the_turn() {
    let odds = Odds::of("turns = 6\nsteps.roll = 'orders += d6 if turn in 3..4 else d2'");
    let by_turn: Vec<f64> = odds
        .reading("orders")
        .by_turn
        .iter()
        .flatten()
        .map(|mean| (mean * 1e9).round() / 1e9)
        .collect();
    assert_eq!(by_turn, [1.5, 1.5, 3.5, 3.5, 1.5, 1.5]);
}

#[test]
fn a_fault_is_found_in_the_first_turn_that_can_have_it() {
    let (turn, message) = fault_of(
        "state.men = 15\nsteps.fight = 'men -= d6; orders += round_down(30 / max(men, 0))'",
    );
    assert_eq!(turn, 3);
    assert!(
        message.contains("fight") && message.contains("zero"),
        "{message}"
    );
}

#[test]
fn a_fault_that_no_game_reaches_is_none() {
    let odds = Odds::of("steps.roll = 'a = d6; b = a + d6; orders += round_down(6 / (b - a))'");
    assert!(odds.solved.free_of_faults);
    odds.assert_mean("orders", 14.0 / 6.0);
}

#[test]
fn a_loop_that_cannot_end_is_a_fault() {
    for text in [
        "a = d6; repeat until a + d6 > 12 { orders = 1 }",
        "a = d6; repeat until a + d6 > 7 { orders = 1 }",
    ] {
        let (turn, message) = fault_of(&format!("steps.spin = '{text}'"));
        assert_eq!(turn, 1);
        assert!(message.contains("100,000"), "{message}");
    }
}
