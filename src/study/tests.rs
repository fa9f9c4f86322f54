use super::cross_check::{cross_check, standard_errors};
use super::engines::{Engines, SOLVING_WORK};
use super::grid::{Grid, Wanted};
use super::show::Catalogue;
use super::subject::CaseId;
use super::*;
use crate::conclusions::Drift;
use crate::exact::Budget;
use crate::host::Host;
use crate::progress::Progress;
use crate::rules::Program;
use crate::scenario::{Change, ScenarioFile, Vary, library};
use crate::simulate::Sampling;
use crate::tests::support::{on_threads, simulate, solve};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

fn subject(text: &str) -> Subject {
    Subject::new(
        ScenarioFile::read("test.toml", text.as_bytes()).unwrap(),
        Vec::new(),
    )
    .unwrap()
}

/// A d6 that shows a 6 in place of a 1 in `loading` rolls out of 1,000. The open loop leaves
/// `spare` with loose bounds.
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
    let subject = subject(LOADED);
    let case = subject.file.case(0, None, &[change]).unwrap();
    let program = subject.rulebook.lower(&case).unwrap();
    program.only(|known| known.name == measure, with_spread)
}

fn mismatch(failure: Failure) -> String {
    match failure {
        Failure::Mismatch(mismatch) => mismatch,
        other => panic!("{other:?}"),
    }
}

fn cross_checked(loading: i64, measure: &str, detail: bool, games: u64) -> Result<(), String> {
    cross_checked_for(&(), loading, measure, detail, games).map_err(mismatch)
}

/// Checks a simulation of the loaded die against the exact odds of the fair one.
fn cross_checked_for(
    host: &dyn Host,
    loading: i64,
    measure: &str,
    detail: bool,
    games: u64,
) -> Result<(), Failure> {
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
    )
    .unwrap();
    cross_check(
        &fair,
        &sampled,
        &solve(&fair.code, Budget::CASE).unwrap(),
        1e-8,
        &Progress::new(host),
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
fn the_cross_check_keeps_its_rate_where_errors_come_from_few_batches() {
    // The share of Student's t that lies past a point, by adding up its density.
    let tail = |point: f64, batches: u64| {
        let freedom = (batches - 1) as f64;
        let density = |t: f64| (1.0 + t * t / freedom).powf(-(freedom + 1.0) / 2.0);
        let from = |start: f64| -> f64 {
            let steps = (0..100_000).map(|step| start + (f64::from(step) + 0.5) / 1000.0);
            steps.map(density).sum()
        };
        from(point) / from(0.0)
    };
    assert!((tail(1.9983, 64) - 0.05).abs() < 1e-4);
    for log_term in [16.0_f64, 22.0, 30.0] {
        let stated = (-log_term).exp();
        assert!(tail(standard_errors(log_term, None), 64) > stated);
        for batches in [64, 500] {
            let rate = tail(standard_errors(log_term, Some(batches)), batches);
            assert!(
                (stated / 20.0..stated).contains(&rate),
                "{rate} for {stated}"
            );
        }
    }
}

#[test]
fn only_the_rows_of_turns_that_depend_on_each_other_get_the_wider_bound() {
    let passes = |rule: &str, errors: f64| {
        let id = CaseId {
            variant: 0,
            side: None,
        };
        let program = subject(&format!("turns = 4\n{rule}")).lower(id).unwrap();
        let program = program.only(|measure| measure.name == "orders", false);
        let sampling = Sampling {
            games: 1_000_000,
            seed: 1,
            stream: 0,
            detail: true,
        };
        let mut sampled = simulate(&program.code, sampling).unwrap();
        let solved = solve(&program.code, Budget::CASE).unwrap();
        let exact = solved.readings[0].as_ref().unwrap().distribution[0].1;
        let row = &mut sampled.readings[0].distribution.rows[0].1;
        row.value = exact + errors * row.standard_error;
        cross_check(&program, &sampled, &solved, 1e-8, &Progress::new(&())).is_ok()
    };
    let linked = "state.mood = 0\nsteps.roll = 'orders += d3 + mood; mood = d2 - 1'";
    assert!(passes(linked, 8.0) && !passes(linked, 9.5));
    let apart = "steps.roll = 'orders += d3'";
    assert!(passes(apart, 6.5) && !passes(apart, 8.0));
}

#[test]
fn one_sight_of_the_impossible_fails_the_cross_check() {
    let lowered = |roll: &str| {
        let program = subject(&format!("steps.roll = 'orders += {roll}'")).lower(CaseId {
            variant: 0,
            side: None,
        });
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
    )
    .unwrap();
    let mismatch = cross_check(
        &fair,
        &sampled,
        &solve(&fair.code, Budget::CASE).unwrap(),
        1e-6,
        &Progress::new(&()),
    )
    .map_err(mismatch)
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
    assert_eq!(findings.sweeps[0].cells.len(), 15);
    // Every solve counts as this much done, whether or not it was expected.
    assert_eq!(progress.done.into_inner(), 3 * SOLVING_WORK);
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
fn a_check_ends_where_it_was_expected_to() {
    for text in [LOADED, library::find("command-cards").unwrap().text] {
        let progress = Counted::default();
        check(&subject(text), &Progress::new(&progress)).unwrap();
        assert!(progress.done.load(Relaxed) >= SOLVING_WORK);
        assert_eq!(progress.done.into_inner(), progress.expected.into_inner());
    }
}

#[test]
fn the_host_hears_the_solver_spend_its_budget() {
    let subject = subject(
        "turns = 10000\nstate.at = 0\nsteps.roll = 'at = clamp(at + d3 - 2, 0, 500); orders += at'",
    );
    let options = Options {
        show: vec!["total_used".into()],
        games: Some(1),
        engine: Engine::Exact,
        ..Options::default()
    };
    let progress = Counted::default();
    run(&subject, &options, &Progress::new(&progress)).unwrap();
    // The one game is a single column, so it reports no more than once or twice.
    assert!(progress.reports.into_inner() > 10);
    assert_eq!(progress.done.into_inner(), progress.expected.into_inner());
}

/// Cancels when it is asked for the `at`th time, and from then on.
struct Canceller {
    at: u64,
    asked: AtomicU64,
}

impl Host for Canceller {
    fn is_cancelled(&self) -> bool {
        self.asked.fetch_add(1, Relaxed) + 1 >= self.at
    }
}

const SECOND_THROW: &str = "turns = 1\nparameters.faces = 6\nplayer.goal = 'highest orders'\n\
    steps.throw = 'first = d(faces); again = choose(true, false); orders = d(faces) if again else first'";

#[test]
fn a_sweep_searches_for_the_best_play_of_a_cell_only_while_it_plans() {
    let (subject, vary) = (subject(SECOND_THROW), [Vary::parse("faces=2,6").unwrap()]);
    let (ids, planning) = (subject.every_case(), Progress::new(&()));
    let all = Catalogue::of_cases(&subject, &ids, &planning).unwrap();
    let wanted = Wanted::new(&vary, all.select(&["control".into()]).unwrap());
    let grid = Grid::plan(&subject, &ids, wanted, &planning).unwrap();
    let host = Canceller {
        at: u64::MAX,
        asked: AtomicU64::new(0),
    };
    let engines = Engines {
        options: &Options::default(),
        progress: &Progress::new(&host),
        programs: 2,
    };
    let cells = grid.work(engines, None).unwrap().0.cells;
    for (cell, control) in cells.iter().zip([0.25, 0.75]) {
        assert!((cell.measures[0].1.exact.unwrap() - control).abs() < 1e-12);
    }
    // Each cell asks once, and a search would ask too.
    assert_eq!(host.asked.load(Relaxed), 2);
}

/// Cancels at points from the first time that the host is asked to the last, and gives their count.
fn assert_always_stops(study: impl Fn(&dyn Host) -> Result<(), Failure> + Sync) -> u64 {
    let cancelled_at = |at| {
        let host = Canceller {
            at,
            asked: AtomicU64::new(0),
        };
        (on_threads(1, || study(&host)), host.asked.into_inner())
    };
    let (uncancelled, asks) = cancelled_at(u64::MAX);
    assert!(!matches!(
        uncancelled,
        Err(Failure::Cancelled | Failure::Mistakes(_))
    ));
    for at in (1..asks).step_by(1 + asks as usize / 12).chain([asks]) {
        let (result, asked) = cancelled_at(at);
        assert!(
            matches!(result, Err(Failure::Cancelled)),
            "at {at}: {result:?}"
        );
        // The other engine may start, and ask once.
        assert!(
            asked <= at + 1,
            "asked {asked} times, after a cancel at {at}"
        );
    }
    asks
}

#[test]
fn a_cancel_stops_a_run_a_sweep_and_a_check() {
    let subject = subject(LOADED);
    let vary = [Vary::parse("loading=0..2").unwrap()];
    for engine in [Engine::Both, Engine::Simulate, Engine::Exact] {
        let options = Options {
            show: vec!["six".into()],
            games: Some(100),
            engine,
            ..Options::default()
        };
        assert_always_stops(|host| run(&subject, &options, &Progress::new(host)).map(drop));
        assert_always_stops(|host| {
            sweep(&subject, &vary, &options, &Progress::new(host)).map(drop)
        });
    }
    assert!(assert_always_stops(|host| check(&subject, &Progress::new(host)).map(drop)) > 2);
}

#[test]
fn a_cancel_stops_the_solve_inside_a_cross_check() {
    // The gap is wide enough for the solver to be asked for the measure's true range.
    assert!(assert_always_stops(|host| cross_checked_for(host, 1000, "loose", false, 5000)) > 2);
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
            ["steady", "rising"].map(|name| Drift::of(case.find(name).unwrap()).is_some()),
            [false, true]
        );
    }
}
