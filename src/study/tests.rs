use super::cross_check::cross_check;
use super::subject::CaseId;
use super::*;
use crate::exact::{Budget, solve};
use crate::host::Host;
use crate::progress::Progress;
use crate::rules::Program;
use crate::scenario::{Change, ScenarioFile, Vary, library};
use crate::simulate::{Sampling, simulate};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

fn subject(text: &str) -> Subject {
    Subject::new(
        ScenarioFile::read("test.toml", text.as_bytes()).unwrap(),
        Vec::new(),
    )
    .unwrap()
}

/// A d6 that shows a 6 in place of a 1 in `loading` rolls out of 1,000. The open loop leaves `spare` with loose bounds.
const LOADED: &str = r#"
turns = 8
parameters.loading = 0
steps.roll = '''
pips = d6
if pips == 1 and d1000 <= loading { pips = 6 }
orders += pips
repeat until d6 > 1 { spare += 1 }
results[army]["moves"] += pips + spare'''
[measures]
six = "pips == 6"
sixes_of_high = "(pips == 6) / (pips >= 4)"
loose = "pips + spare"
"#;

fn program(loading: i64, measure: &str, with_spread: bool) -> Program {
    let change = Change::parse(&format!("loading={loading}")).unwrap();
    let program = subject(LOADED)
        .lower(
            CaseId {
                variant: 0,
                side: None,
            },
            &[change],
        )
        .unwrap();
    program.only(|known| known.name == measure, with_spread)
}

/// Checks a simulation of the loaded die against the exact odds of the fair one.
fn cross_checked(loading: i64, measure: &str, detail: bool, games: u64) -> Result<(), String> {
    let [mut fair, mut loaded] =
        [0, loading].map(|loading| program(loading, measure, measure.is_empty()));
    for reading in fair
        .code
        .readings
        .iter_mut()
        .chain(&mut loaded.code.readings)
    {
        reading.distribution &= detail;
    }
    let sampled = simulate(
        &loaded.code,
        Sampling {
            games,
            seed: 1,
            stream: 0,
            detail,
        },
        &|_| {},
    )
    .unwrap();
    cross_check(
        &fair,
        &sampled,
        &solve(&fair.code, Budget::CASE).unwrap(),
        1e-8,
    )
}

#[test]
fn the_cross_check_fails_on_a_loaded_die_and_passes_a_fair_one() {
    for (measure, detail) in [
        ("six", true),
        ("sixes_of_high", false),
        ("loose", false),
        ("results.army.moves", true),
        ("total_used", true),
        ("", true),
    ] {
        assert_eq!(
            cross_checked(0, measure, detail, 100_000),
            Ok(()),
            "{measure}"
        );
        let mismatch = cross_checked(50, measure, detail, 100_000).expect_err(measure);
        assert!(
            mismatch.contains(if measure.is_empty() {
                "spread"
            } else {
                measure
            }),
            "{mismatch}"
        );
    }
}

#[test]
fn the_cross_check_raises_no_alarm_on_very_few_games() {
    for games in [1, 2, 3, 10, 255] {
        for measure in ["six", "sixes_of_high", "loose", "total_used", ""] {
            assert_eq!(
                cross_checked(0, measure, true, games),
                Ok(()),
                "{measure} in {games} games"
            );
        }
    }
}

#[test]
fn one_sight_of_the_impossible_fails_the_cross_check() {
    let lowered = |roll: &str| {
        let program = subject(&format!("steps.roll = 'orders += {roll}'")).lower(
            CaseId {
                variant: 0,
                side: None,
            },
            &[],
        );
        program
            .unwrap()
            .only(|measure| measure.name == "orders", false)
    };
    let (fair, odd) = (lowered("d6"), lowered("d6 + (d1000 == 1)"));
    let sampled = simulate(
        &odd.code,
        Sampling {
            games: 2000,
            seed: 1,
            stream: 0,
            detail: true,
        },
        &|_| {},
    )
    .unwrap();
    let mismatch = cross_check(
        &fair,
        &sampled,
        &solve(&fair.code, Budget::CASE).unwrap(),
        1e-6,
    )
    .unwrap_err();
    assert!(mismatch.contains("comes out 7"), "{mismatch}");
}

#[derive(Default)]
struct Counted {
    expected: AtomicU64,
    done: AtomicU64,
    reports: AtomicU64,
}

impl Host for Counted {
    fn progress(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.expected.store(total, Relaxed);
        self.reports.fetch_add(1, Relaxed);
    }
}

fn zonal() -> Subject {
    subject(library::find("zonal-command").unwrap().text)
}

#[test]
fn cells_with_equal_code_are_solved_once() {
    // The baseline never reads `strength`.
    let vary = ["base=2..4", "strength=1..5"].map(|text| Vary::parse(text).unwrap());
    let options = Options {
        variants: vec!["baseline".into()],
        show: vec!["used".into()],
        engine: Engine::Exact,
        ..Options::default()
    };
    let progress = Counted::default();
    let findings = sweep(&zonal(), &vary, &options, &Progress::new(&progress)).unwrap();
    assert_eq!(
        (
            findings.sweeps[0].cells.len(),
            progress.reports.into_inner()
        ),
        (15, 3)
    );
}

#[test]
fn progress_ends_where_it_was_expected_to() {
    for engine in [Engine::Both, Engine::Simulate, Engine::Exact] {
        let options = Options {
            variants: vec!["baseline".into()],
            games: Some(300),
            engine,
            ..Options::default()
        };
        let progress = Counted::default();
        run(&zonal(), &options, &Progress::new(&progress)).unwrap();
        assert!(progress.done.load(Relaxed) > 0);
        assert_eq!(progress.done.into_inner(), progress.expected.into_inner());
    }
}

#[test]
fn only_a_figure_that_truly_moves_changes_by_turn() {
    let subject = subject(
        "steps.roll = 'orders += d6'\n[measures]\nsteady = 'orders > 3'\nrising = 'orders + (turn > 12)'",
    );
    for engine in [Engine::Simulate, Engine::Exact] {
        let options = Options {
            games: Some(5000),
            engine,
            ..Options::default()
        };
        let case = &run(&subject, &options, &Progress::new(&())).unwrap().cases[0];
        assert_eq!(
            ["steady", "rising"].map(|name| case.find(name).unwrap().changes_by_turn),
            [false, true]
        );
    }
}

#[test]
fn a_wish_reads_the_same_however_it_is_typed() {
    let read = |text: &str| {
        Wish::parse(text)
            .map(|wish| format!("{} {:?}", wish.name, wish.want))
            .unwrap()
    };
    for typed in [
        "Stall.Left<=20%",
        " stall.left  ≤ 20 % ",
        "stall.left at most 20%",
        "stall.left\u{a0}=<\u{a0}20%",
    ] {
        assert_eq!(read(typed), read("stall.left <= 20%"), "{typed}");
    }
    assert_eq!(read("stall in 20..30%"), read("STALL IN 20% … 30%"));
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_wish_is_read_or_refused_with_advice(text in "(used|é| in | near |highest |<|>|=|%|\\.\\.|,|-|1|0\\.5|e9|≥| ){0,7}") {
        match Wish::parse(&text) {
            Ok(wish) => proptest::prop_assert!(!wish.name.is_empty()),
            Err(mistake) => proptest::prop_assert!(mistake.advice.is_some()),
        }
    }
}
