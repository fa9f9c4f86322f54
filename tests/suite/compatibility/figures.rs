//! A scenario file that ran still runs, and keeps its exact figures.

use super::{RELEASES, frozen, names_in};
use crate::common::{Row, in_repository, read_csv};
use friction::{Case, Engine, Options, Scenario};
use std::collections::BTreeSet;
use std::fs;

fn exact() -> Options {
    Options::new().engine(Engine::Exact).games(100)
}

fn read(path: &str) -> Scenario {
    Scenario::from_bytes(path, &fs::read(frozen(path)).unwrap()).unwrap()
}

/// One that is always 0 may be left out.
fn is_count(measure: &str) -> bool {
    measure.starts_with("results.")
}

fn assert_gives(name: &str, scenario: &Scenario, rows: &[Row]) {
    assert!(!rows.is_empty(), "{name} has no figures");
    // Some other measures of a battle take seconds to be found too big.
    let shown = |measure| {
        if is_count(measure) {
            "results.*"
        } else {
            measure
        }
    };
    let measures = BTreeSet::from_iter(rows.iter().map(|row| shown(&row["measure"])));
    let results = scenario.run(&measures.into_iter().fold(exact(), Options::show));
    let results = results.unwrap_or_else(|error| panic!("{name}: {error}"));
    for row in rows {
        let is_its_case = |case: &&Case| {
            case.variant() == &row["variant"] && case.side().unwrap_or("") == &row["side"]
        };
        let case = results.cases().iter().find(is_its_case);
        let case = case.unwrap_or_else(|| panic!("{name}: no case for {row:?}"));
        let exact = case
            .figure(&row["measure"])
            .map_or(is_count(&row["measure"]).then_some(0.0), |figure| {
                figure.exact()
            });
        assert!(
            exact.is_some_and(|exact| (exact - row.number("exact")).abs() <= 1e-9),
            "{name}: {exact:?} for {row:?}"
        );
    }
}

/// The two dice rules' figures were worked out apart from the program. The others are what it gave
/// when it was released.
#[test]
fn the_built_in_scenarios_of_the_first_release_keep_their_figures_as_files_and_by_name() {
    let files = names_in("");
    let names = Vec::from_iter(files.iter().filter_map(|file| file.strip_suffix(".toml")));
    assert_eq!(names.len(), 12);
    for name in names {
        let rules = [
            read(&format!("{name}.toml")),
            Scenario::built_in(name).unwrap(),
        ];
        let table = match name {
            // It had no exact figures.
            "command-cards" => {
                let options = Options::new().engine(Engine::Simulate).games(100);
                for rule in rules {
                    rule.run(&options).unwrap();
                }
                continue;
            }
            // Its armies were renamed between this copy and the release.
            "order-dice" => {
                assert_gives(name, &rules[0], &read_csv(&frozen("order-dice.csv")));
                let mut released = read_csv(&frozen("0.1.0/figures.csv"));
                released.retain(|row| &row["scenario"] == name);
                assert_gives(name, &rules[1], &released);
                continue;
            }
            "zonal-command" | "activation-chart" => {
                in_repository(&format!("tests/data/expected/{name}.csv"))
            }
            _ => frozen(&format!("{name}.csv")),
        };
        for rule in rules {
            assert_gives(name, &rule, &read_csv(&table));
        }
    }
}

#[test]
fn the_rules_of_each_release_keep_their_figures() {
    for release in RELEASES {
        let mut rows = read_csv(&frozen(&format!("{release}/figures.csv")));
        for file in names_in(&format!("{release}/rules")) {
            let name = file.strip_suffix(".toml").unwrap();
            let own = Vec::from_iter(rows.extract_if(.., |row| &row["scenario"] == name));
            assert_gives(name, &read(&format!("{release}/rules/{file}")), &own);
        }
        assert_eq!(rows, [], "figures of no rule");
    }
}

/// Words that have had a meaning only since 0.1.0, which ran each of them in each of [`USES`].
const LATER_WORDS: &str = "act at_random battle choose control drawn each end enemy game goal \
    length lose lost meant otherwise out_of_turns player plays range show_as side sides skip \
    standing start when win wins";

/// `NAME` as each thing that a file can name.
const USES: [&str; 12] = [
    "parameters.NAME = 2\nsteps.a = 'orders += d3 + NAME'\nvariants.v.parameters.NAME = 3",
    "steps.a = '''\nNAME = d3\nNAME += 1\nx = NAME\norders += x'''\nmeasures.m = 'total(NAME)'",
    "state.NAME = { army = 1 }\nsteps.a = 'NAME[army] += d2; orders = NAME[army]'",
    "zones = { NAME.units = 2, far.units = 1 }\n\
     steps.a = 'orders[NAME] = d3 - 1; orders[far] = NAME.units'",
    "zones.van.units = { NAME.q = 3, other.q = 5 }\n\
     steps.a = 'for u in units { if d6 >= u.q or u == NAME { orders += NAME.q } }'",
    "zones.van = { NAME = 1, units.a.NAME = 3 }\ndecks.p.cards = { x.NAME = 1, y.NAME = 2 }\n\
     steps.s = 'c = draw(p); for u in units { orders += d2 + c.NAME + van.NAME + u.NAME }'",
    "tables.NAME = [1, 2, 4]\nsteps.a = 'orders += NAME[d3] + d(NAME)'",
    "tables = { t = { NAME = 1, other = 3 }, r = ['NAME', 'other'] }\n\
     steps.a = 'k = r[d2]; orders += t[k] + 5 * (k == NAME); results[army][NAME] += 1'",
    "decks.NAME = { hand = 2, cards = { 1 = 2, 4 = 2 } }\n\
     steps.a = 'c = play(x for x in NAME); orders += c + NAME.remaining'",
    "steps.NAME = 'orders += d3'\nmeasures = { NAME = 'total(orders > 1)', m = 'NAME > 0' }",
    "zones = { a.units = 2, b.units = 1 }\n\
     steps.s = 'for NAME in zones { orders[NAME] += d2 * NAME.units }'",
    "parameters.n = 'NAME'\nsteps.a = 'orders += d2 + (n == NAME)'\n\
     sides = { NAME.turns = 1, other.turns = 3 }\nvariants.NAME.sides.NAME.turns = 4",
];

#[test]
fn a_files_own_names_win_over_words_that_came_later() {
    for text in USES {
        let figures = |name: &str| {
            let text = format!("turns = 2\n{}", text.replace("NAME", name));
            let rule = Scenario::from_bytes("names.toml", text.as_bytes()).unwrap();
            let results = rule.run(&exact()).unwrap();
            let mut figures = Vec::new();
            for case in results.cases() {
                let value = |measure| case.figure(measure).unwrap().value();
                figures.extend(
                    case.measures()
                        .map(|measure| format!("{:.9}", value(measure))),
                );
            }
            figures
        };
        let plain = figures("plain");
        for word in LATER_WORDS.split(' ') {
            assert_eq!(figures(word), plain, "`{word}` in {text}");
        }
    }
}
