//! The built-in dice rules, against figures that were worked out apart from the product.

use super::{Budget, Odds, SolvedReading};
use crate::scenario::Change;
use crate::tests::support::built_in;

fn rows(expected: &str) -> Vec<Vec<&str>> {
    expected
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .collect()
}

fn assert_whole(name: &str, chances: impl Iterator<Item = f64>) {
    let sum: f64 = chances.sum();
    assert!(
        (sum - 1.0).abs() < 1e-12,
        "the chances of `{name}` sum to {sum}"
    );
}

/// The smaller budget is enough, so these also solve in the cells of a sweep.
fn assert_every_row(scenario: &str, expected: &str) {
    for case in rows(expected).chunk_by(|a, b| a[..2] == b[..2]) {
        let odds = Odds::within(
            built_in(scenario, case[0][0], case[0][1], &[]),
            Budget::CELL,
        );
        for row in case {
            odds.assert_mean(row[2], row[3].parse().unwrap());
        }
        for (measure, reading) in odds
            .program
            .measures
            .iter()
            .zip(&odds.program.code.readings)
        {
            let SolvedReading { distribution, .. } = odds.reading(&measure.name);
            if reading.distribution {
                assert_whole(&measure.name, distribution.iter().map(|row| row.1));
            }
        }
        assert_whole(
            "the spread",
            odds.solved.spread.iter().flatten().map(|row| row.1),
        );
        assert!(odds.solved.free_of_faults);
    }
}

#[test]
fn zonal_command_is_solved_to_nine_places() {
    assert_every_row(
        "zonal-command",
        include_str!("../../../tests/data/expected/zonal-command.csv"),
    );
}

#[test]
fn activation_chart_is_solved_to_nine_places() {
    assert_every_row(
        "activation-chart",
        include_str!("../../../tests/data/expected/activation-chart.csv"),
    );
}

#[test]
fn the_zonal_sweeps_are_solved_to_nine_places() {
    for row in rows(include_str!(
        "../../../tests/data/expected/zonal-sweeps.csv"
    )) {
        let changes = [format!("base={}", row[0]), format!("commander={}", row[1])]
            .map(|text| Change::parse(&text).unwrap());
        let program = built_in("zonal-command", row[2], "", &changes)
            .only(|measure| measure.name == row[3], false);
        Odds::within(program, Budget::CELL).assert_mean(row[3], row[4].parse().unwrap());
    }
}
