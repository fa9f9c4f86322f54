//! Work that is done once and shared, or put off, gives what doing it each time would.

use std::sync::Arc;

use super::{file, programs};
use crate::rules::Rulebook;
use crate::rules::code::Instruction;
use crate::scenario::{Case, ScenarioFile, library};
use crate::tests::support::solve;

#[test]
fn a_kept_game_gives_the_code_that_a_fresh_check_does() {
    for scenario in library::all() {
        let file = ScenarioFile::read("rule.toml", scenario.text.as_bytes()).unwrap();
        let cases = Vec::from_iter(file.every_case(&[]).map(Result::unwrap));
        let rulebook = Rulebook::of_file(&file, &cases, &[]).unwrap();
        for case in &cases {
            let [kept, fresh] = [case, &Case::clone(case)].map(|it| rulebook.lower(it).unwrap());
            assert!(kept.code == fresh.code, "{}", case.label());
            assert_eq!(kept.measures, fresh.measures);
        }
    }
}

#[test]
fn an_added_measure_reaches_a_case_that_was_built_before_it() {
    let mut file = ScenarioFile::read("rule.toml", b"steps.act = 'orders += d6'").unwrap();
    let before = file.case(0, None, &[]).unwrap();
    assert!(Arc::ptr_eq(&before, &file.case(0, None, &[]).unwrap()));
    file.add_measure("busy=used >= 4").unwrap();
    assert_eq!(file.case(0, None, &[]).unwrap().measures.len(), 1);
}

#[test]
fn a_measure_with_a_loop_of_its_own_is_settled_with_the_turn() {
    let sections = "[measures]\nsteps = 'sum(n for n in 1..reach)'";
    let program = programs(&file(
        "reach = 100 * d2 - 99\nif d2 == 1 { reach = 200 }",
        sections,
    ));
    let program = program
        .unwrap()
        .remove(0)
        .only(|it| it.name == "steps", false);
    let mut turn = program.code.turn.iter();
    assert!(turn.any(|it| matches!(it, Instruction::Loop(_))));
    let solved = solve(&program.code, crate::exact::Budget::CASE).unwrap();
    let mean = solved.readings[0].as_ref().unwrap().mean.unwrap();
    assert!((mean - (20_100.0 / 2.0 + (1.0 + 5_151.0) / 4.0)).abs() < 1e-6);
}
