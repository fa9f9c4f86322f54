//! A chance is 0 or 1 if, and only if, it truly is.

use super::Odds;

#[track_caller]
fn assert_uncertain(odds: &Odds, name: &str) {
    let reading = odds.reading(name);
    let chances = reading
        .distribution
        .iter()
        .map(|row| row.1)
        .chain(reading.mean)
        .chain(reading.by_turn.iter().flatten().copied());
    for chance in chances {
        assert!(
            0.0 < chance && chance < 1.0,
            "`{name}` has a chance of {chance}"
        );
    }
}

#[test]
fn a_chance_too_small_for_a_float_is_not_never() {
    let odds = Odds::of(
        "turns = 1000\nsteps.roll = 'orders += d6 == 6'
        measures = { all_sixes = 'total(stall) == 0', some_miss = 'total(stall) > 0' }",
    );
    assert_uncertain(&odds, "all_sixes");
    assert_uncertain(&odds, "some_miss");
    assert_eq!(odds.reading("stalls").distribution.len(), 1001);
}

#[test]
fn a_certainty_is_not_rounded_away() {
    let odds = Odds::of(
        "steps.roll = 'a = d7; b = a + d3; orders += b'
        measures = { more = 'b > a', same = 'b == a', given = '(b > 7 and a > 4) / (b > 7)' }",
    );
    assert_eq!(
        [odds.mean("more"), odds.mean("same"), odds.mean("given")],
        [1.0, 0.0, 1.0]
    );
    assert_eq!(odds.reading("more").distribution, [(1, 1.0)]);
    assert!(
        odds.reading("given")
            .by_turn
            .iter()
            .all(|&share| share == Some(1.0))
    );
}

#[test]
fn a_share_that_rounds_to_one_is_not_always() {
    let odds = Odds::of(
        "steps.roll = 'orders += count(40d6 > 1)'\nmeasures.given = '(orders > 1) / (orders > 0)'",
    );
    assert_uncertain(&odds, "given");
}

#[test]
fn a_share_of_a_mean_that_cancels_is_empty() {
    let odds = Odds::of(
        "steps.roll = 'orders += 1; swing = d7 + d3 - 6'\nmeasures.share = 'orders / swing'",
    );
    assert_eq!(odds.reading("share").mean, None);
}

#[test]
fn the_dropped_end_of_a_loop_makes_no_certainty_and_hides_none() {
    let odds = Odds::of(
        "steps.roll = 'repeat until d6 < 6 { orders += 1 }'
        measures = { flood = 'orders > 100', trickle = 'orders <= 100', floods = 'total(orders > 100) > 0' }",
    );
    for name in ["flood", "trickle", "floods"] {
        assert_uncertain(&odds, name);
    }
    assert_eq!([odds.mean("stall"), odds.mean("worst_drought")], [0.0, 0.0]);
}

#[test]
fn a_reroll_loses_nothing() {
    let odds = Odds::of(
        "steps.roll = 'repeat until die > 1 { die = d6 }; orders += die'\nmeasures.one = 'die == 1'",
    );
    assert_eq!(odds.mean("one"), 0.0);
    odds.assert_mean("orders", 4.0);
}
