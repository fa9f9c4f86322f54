//! `--set`, `--vary` and `--measure`.

use super::*;

fn values(flag: &str) -> Vec<String> {
    let vary = Vary::parse(flag).unwrap_or_else(|mistakes| panic!("{}", shown(&mistakes)));
    (0..vary.len())
        .map(|index| vary.change(index).value().to_owned())
        .collect()
}

#[test]
fn each_kind_of_path_is_read_and_changed() {
    for (text, path, before, after) in [
        (ZONAL, "turns", "24", "5"),
        (ZONAL, "base", "3", "-1"),
        (ZONAL, "Parameters.Commander", "left", "right"),
        (ZONAL, "tables.swing.4", "0", "9"),
        (ZONAL, "tables.where.1-2", "left", "right"),
        (
            ZONAL,
            "tables.swing",
            "{ 1 = -2, 2 = -1, 3-4 = 0, 5 = 1, 6 = 2 }",
            "[1, 2]",
        ),
        (ZONAL, "zones.right.units", "4", "0"),
        (
            ZONAL,
            "steps.points",
            "points = max(0, base + swing[d6])",
            "points = 2",
        ),
        (ZONAL, "measures.points", "points", "1"),
        (CHART, "state.leader", "leading", "dead"),
        (CHART, "state.leader.left", "leading", "dead"),
        (
            CHART,
            "tables.chart.steady.1",
            "cautious advance",
            "bold advance",
        ),
        (
            CHART,
            "zones.left.units.Highland bows.escort",
            "false",
            "true",
        ),
        (CARDS, "decks.command.hand", "5", "3"),
        (CARDS, "decks.command.cards.\"scout left\"", "2", "0"),
    ] {
        let file = read(text);
        let side = (!file.sides().is_empty()).then_some(0);
        let change = changes(&[&format!("{path}={after}")]);
        assert_eq!(
            file.value_at(0, side, path).as_deref(),
            Some(before),
            "{path}"
        );
        assert_eq!(file.check_path(&change[0], &[0]), Ok(()));
        assert_eq!(
            read(&file.text_as_run(&change))
                .value_at(0, side, path)
                .as_deref(),
            Some(after),
            "{path}"
        );
    }
}

#[test]
fn a_path_changes_only_the_cases_that_have_it() {
    let file = read(ZONAL);
    let flag = ["tables.home.left=2"];
    assert_eq!(
        variant(&file, "baseline", &flag),
        variant(&file, "baseline", &[])
    );
    assert_has(
        &variant(&file, "pull", &flag),
        "table home [left:2, centre:3, right:6]",
    );
    assert_eq!(file.check_path(&changes(&flag)[0], &[]), Ok(()));
    assert_says(
        &file.check_path(&changes(&flag)[0], &[0, 1]).unwrap_err(),
        "the variant `pull` has it",
    );
}

#[test]
fn values_are_as_forgiving_as_files() {
    let file = read("parameters = { n = 1, w = 'a', y = false }\nzones.\"St. Ann's\".units = 1");
    for (clean, others) in [
        (
            "n=-2",
            &[
                " N = -2 ",
                "'n=-2'",
                "\"n=-2\"",
                "n='-2'",
                "n=–2",
                "n\u{a0}=\u{a0}−2",
                "“n=-2”",
                "'n'='-2'",
            ][..],
        ),
        ("n=2", &["n=+2", "n=02"]),
        (
            "w=bold advance",
            &[
                "w=\"bold advance\"",
                "'w=bold advance'",
                "w=‘bold advance’",
                "'w=\"bold advance\"'",
            ],
        ),
        ("y=true", &["y=TRUE", "y=\"True\""]),
        (
            "zones.\"St. Ann's\".units=3",
            &["'zones.\"st. ann's\".units=3'"],
        ),
    ] {
        assert_ne!(
            variant(&file, "baseline", &[clean]),
            variant(&file, "baseline", &[])
        );
        for other in others {
            assert_eq!(
                variant(&file, "baseline", &[other]),
                variant(&file, "baseline", &[clean]),
                "{other}"
            );
        }
    }
}

#[test]
fn values_to_vary() {
    assert_eq!(values("base=2..4"), ["2", "3", "4"]);
    assert_eq!(values("'base = –1 … 1'"), ["-1", "0", "1"]);
    assert_eq!(values("base=0..25:10"), ["0", "10", "20"]);
    assert_eq!(values("base=3"), ["3"]);
    assert_eq!(values("at=\"left, centre\""), ["left", "centre"]);
    assert_eq!(values("at='a, b','c'"), ["a, b", "c"]);
    assert_eq!(
        values("steps.s=x = max(1, 2), x = 3"),
        ["x = max(1, 2)", "x = 3"]
    );
    assert_eq!(values("tables.t.-2..0=1,2"), ["1", "2"]);
}

#[test]
fn a_huge_range_costs_nothing() {
    let vary = Vary::parse("base=-2000000000..2000000000").unwrap();
    assert_eq!(vary.len(), 4_000_000_001);
    assert_eq!(vary.change(4_000_000_000).to_string(), "base=2000000000");
}

#[test]
fn bad_flags_name_their_cause() {
    let file = read(&format!("{ZONAL}[state]\nleader = 1"));
    for (flag, words) in [
        ("base", "PATH=VALUES"),
        ("base=", "PATH=VALUES"),
        ("=3", "PATH=VALUES"),
        ("bsae=3", "did you mean `base`?"),
        ("leader=3", "did you mean `state.leader`?"),
        ("state.leader.lfet=3", "did you mean `left`?"),
        ("zone.left.units=3", "did you mean `zones`?"),
        ("zones.lfet.units=3", "did you mean `left`?"),
        ("zones.left.untis=3", "did you mean `units`?"),
        ("zones.left=3", "must be a table"),
        ("tables.swing.7=3", "`3-4`"),
        ("decks.command.hand=3", "`command` was not found"),
        ("base=1.5", "whole number"),
        ("base=four", "is a whole number"),
        ("base=2-6", "a range (2..6"),
        ("commander=2", "is a word"),
        ("base=6..2", "is empty"),
        ("base=1..6:0", "step of 1 or more"),
        ("base=1..x", "cannot be read"),
        ("base=1,,2", "an empty one"),
        ("base=1,1", "twice"),
        ("base=1..3,5", "a list and a range"),
        ("turns=0..5", "from 1 to 10,000"),
        ("turns=5..10001", "from 1 to 10,000"),
        ("base=-9223372036854775808..9223372036854775807", "limit"),
    ] {
        let checked = Vary::parse(flag).and_then(|vary| file.check_path(&vary.change(0), &[]));
        assert_says(&checked.expect_err(flag), words);
    }
}

#[test]
fn an_added_measure_is_in_every_case() {
    let mut file = read(CHART);
    file.add_measure("'busy = used >= 4'").unwrap();
    for case in every_case(&file, &[]).iter() {
        assert_has(case, "measure busy \"used >= 4\" None None None None");
    }
    for (flag, words) in [
        ("BUSY=1", "already"),
        ("used >= 4", "NAME=E"),
        ("used==4", "NAME=E"),
        ("d6=1", "a die"),
    ] {
        assert_says(&file.add_measure(flag).unwrap_err(), words);
    }
}
