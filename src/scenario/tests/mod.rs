//! Tests of reading a file. Rule text is only carried here, so the steps need not make sense.

mod baseline;
mod flags;
mod layers;
mod limits;
mod mangled;
mod messages;
mod outline;
mod parameters;
mod player;
mod saved_files;
mod sections;
mod spans;
mod writing;

use super::*;
use outline::outline;

const ZONAL: &str = include_str!("../../../scenarios/zonal-command.toml");
const CHART: &str = include_str!("../../../scenarios/activation-chart.toml");
const CARDS: &str = include_str!("../../../scenarios/command-cards.toml");

fn read(text: &str) -> ScenarioFile {
    ScenarioFile::read("test.toml", text.as_bytes())
        .unwrap_or_else(|mistakes| panic!("{}", shown(&mistakes)))
}

fn refused(text: &str) -> Mistakes {
    ScenarioFile::read("test.toml", text.as_bytes())
        .err()
        .unwrap_or_else(|| panic!("accepted: {text:.500}"))
}

fn shown(mistakes: &[Mistake]) -> String {
    mistakes
        .iter()
        .map(|mistake| format!("{mistake}\n"))
        .collect()
}

fn changes(flags: &[&str]) -> Vec<Change> {
    flags
        .iter()
        .map(|flag| Change::parse(flag).unwrap_or_else(|mistakes| panic!("{}", shown(&mistakes))))
        .collect()
}

fn number_of(file: &ScenarioFile, variant: &str) -> usize {
    file.variants()
        .iter()
        .position(|info| info.name == variant)
        .unwrap()
}

/// The outline of a variant, for the first side if there are any.
fn variant(file: &ScenarioFile, name: &str, flags: &[&str]) -> String {
    let side = (!file.sides().is_empty()).then_some(0);
    let case = file.case(number_of(file, name), side, &changes(flags));
    outline(&case.unwrap_or_else(|mistakes| panic!("{}", shown(&mistakes))))
}

fn baseline(text: &str) -> String {
    variant(&read(text), "baseline", &[])
}

fn every_case(file: &ScenarioFile, changes: &[Change]) -> Vec<String> {
    let cases = file.every_case(changes);
    cases.map(|case| outline(&case.unwrap())).collect()
}

#[track_caller]
fn assert_has(outline: &str, line: &str) {
    assert!(
        outline.lines().any(|found| found == line),
        "no line `{line}` in:\n{outline}"
    );
}

#[track_caller]
fn assert_says(mistakes: &[Mistake], words: &str) {
    let says = |mistake: &Mistake| {
        format!("{} {}", mistake.message, mistake.advice.as_deref().unwrap()).contains(words)
    };
    assert!(
        mistakes.iter().any(says),
        "no `{words}` in:\n{:.2000}",
        shown(mistakes)
    );
}
