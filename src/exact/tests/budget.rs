//! What is too big gives way, and what is easy beside it is still solved.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Budget, Odds, TooBig};
use crate::rules::code::Code;
use crate::tests::support::{built_in, try_lower};
use crate::{Engine, Options, Scenario};

#[test]
fn a_hand_from_seventy_cards_is_too_big() {
    for variant in ["baseline", "biggest card", "top card"] {
        let odds = Odds::within(built_in("command-cards", variant, "", &[]), Budget::CELL);
        assert_eq!(odds.find("on_target"), Some(&Err(TooBig)), "{variant}");
    }
}

#[test]
fn hopeless_measures_do_not_starve_an_easy_one() {
    let hopeless: String = (0..40)
        .map(|index| format!("m{index} = 'longest(total(big) > {index} * total(other))'\n"))
        .collect();
    let text = format!(
        "turns = 100\nsteps.roll = 'big = d100; other = d100; orders += d6 > 2'
        [measures]\n{hopeless}easy = 'longest(stall) >= 100'"
    );
    let odds = Odds::within(try_lower(&text).unwrap(), Budget::CELL);
    assert_eq!(odds.find("m20"), Some(&Err(TooBig)));
    assert!((odds.mean("easy") / 3f64.powi(-100) - 1.0).abs() < 1e-9);
}

#[test]
fn a_mean_is_given_where_its_distribution_is_too_big() {
    let odds = Odds::within(
        try_lower("turns = 10000\nsteps.roll = 'orders += d100'").unwrap(),
        Budget::CELL,
    );
    assert_eq!(odds.reading("total_used").distribution, []);
    odds.assert_mean("total_used", 505_000.0);
}

#[test]
fn no_budget_solves_nothing_and_promises_nothing() {
    let program = try_lower("steps.roll = 'orders += round_down(6 / (d6 - 1))'").unwrap();
    let odds = Odds::within(
        program,
        Budget {
            operations_per_measure: 0,
            operations: 0,
            states: 0,
        },
    );
    assert!(odds.solved.readings.iter().all(Result::is_err) && odds.solved.spread.is_err());
    assert!(!odds.solved.free_of_faults);
}

#[test]
fn a_run_simulates_the_distribution_beside_an_exact_mean() {
    let scenario =
        Scenario::from_bytes("long.toml", b"turns = 10000\nsteps.roll = 'orders += d100'").unwrap();
    let results = scenario
        .run(
            &Options::new()
                .engine(Engine::Exact)
                .games(50)
                .show("total_used"),
        )
        .unwrap();
    let (mean, rows) = (
        results.cases()[0].figure("total_used").unwrap(),
        results.cases()[0].distribution("total_used"),
    );
    assert!((mean.exact().unwrap() - 505_000.0).abs() < 1e-9);
    assert!(!rows.is_empty() && rows.iter().all(|(_, chance)| chance.exact().is_none()));
}

#[test]
fn a_distribution_of_several_sorted_runs_is_rising() {
    let odds = Odds::of(
        "turns = 1\nsteps.roll = 'a = d200; b = d250; orders += 1'\nmeasures.m = 'a - 200 * b'",
    );
    let values = odds.reading("m").distribution.iter().map(|row| row.0);
    assert!(values.eq(-49_999..=0));
}

#[test]
fn totals_and_streaks_that_will_pass_the_budget_cost_a_small_part_of_it() {
    for text in [
        "turns = 10000\nsteps.roll = 'orders += d6'\nmeasures.m = 'total(orders)'",
        "turns = 200\nsteps.roll = 'a = d6; b = d8; c = d4; orders += a'
        measures.m = 'total(a) * total(b) > total(c) * total(b - a)'",
    ] {
        let program = try_lower(text).unwrap().only(|it| it.name == "m", false);
        let spent = spent_in_vain(&program.code);
        assert!(spent < Budget::CASE.operations_per_measure / 4, "{spent}");
    }
}

#[test]
fn a_hopeless_rule_costs_less_in_all_than_one_measure_may() {
    let chits = try_lower(include_str!("../../../tests/data/reach/chits-60.toml")).unwrap();
    for program in [chits, built_in("command-cards", "baseline", "", &[])] {
        let spent = spent_in_vain(&program.code);
        assert!(
            spent < Budget::CASE.operations_per_measure * 3 / 4,
            "{spent}"
        );
    }
}

/// The operations that a solve takes, which must fail to give the first reading whole.
fn spent_in_vain(code: &Code) -> u64 {
    let spent = AtomicU64::new(0);
    let count = |operations| {
        spent.fetch_add(operations, Relaxed);
        Ok(())
    };
    let solved = crate::exact::solve(code, Budget::CASE, &count);
    assert!(!solved.unwrap().unwrap().is_whole(code, 0));
    spent.into_inner()
}
