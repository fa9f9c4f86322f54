//! What is said, drawn and written of best play.

use super::sample_play::{choose, play, with_players};
use super::samples::{case, findings, measure};
use super::{charts_of, files_of, look};
use crate::conclusions::{answer, differences};
use crate::records::Findings;
use crate::report::wording::{Voice, Writer};
use crate::report::{Charts, Look};
use crate::rules::{Measure, MeasureKind};

fn turns() -> Measure {
    measure("turns", "Turns", MeasureKind::Number, None)
}

fn chance() -> Measure {
    measure("holds", "It holds", MeasureKind::Chance, None)
}

/// A variant for each goal, whether it is wanted high, and its figures played well and at random.
fn played(variants: &[(Measure, bool, [f64; 2])]) -> Findings {
    let cases = variants
        .iter()
        .enumerate()
        .map(|(index, (goal, wants_highest, ends))| {
            let mut case = case(index, Vec::new());
            play(&mut case, goal, *wants_highest, *ends);
            case
        });
    with_players(findings(cases.collect(), Vec::new()))
}

fn quickest(ends: &[[f64; 2]]) -> Findings {
    played(&Vec::from_iter(
        ends.iter().map(|&ends| (turns(), false, ends)),
    ))
}

fn said(findings: &Findings) -> String {
    let writer = Writer::new(findings, Voice::Page);
    writer.paragraphs(&answer::run(findings)[0]).concat()
}

fn titles(findings: &Findings) -> Vec<String> {
    charts_of(findings)
        .into_iter()
        .map(|chart| chart.title)
        .collect()
}

#[test]
fn the_widest_gap_is_not_passed_off_as_the_best_result() {
    let findings = quickest(&[[10.87, 10.87], [10.03, 13.76], [8.96, 11.12]]);
    assert_eq!(
        said(&findings),
        "What the choices are worth: “a” rewards skill most, with “Turns” at 10.03 played well \
         and 13.76 at random, a gap of 3.73. With the baseline, skill makes no difference: 10.87 \
         either way. Played well, the best result is with “b” (8.96). A wider gap is not better \
         in itself: it may only mean that random play does badly."
    );
    assert_eq!(
        titles(&findings),
        ["“A” rewards skill most: 10.0 played well and 13.8 at random"]
    );
}

#[test]
fn gaps_that_tie_have_no_one_leader() {
    let tied = said(&quickest(&[[5.0, 5.5], [4.0, 6.0], [3.0, 5.0]]));
    assert!(tied.contains("“a” and “b” reward skill most;"), "{tied}");
    let level = said(&quickest(&[[4.0, 6.0], [3.0, 5.0]]));
    assert!(
        level.contains("skill counts equally with every variant"),
        "{level}"
    );
    let none = quickest(&[[4.0, 4.0], [3.0, 3.0 + 1e-13]]);
    assert!(said(&none).contains("skill makes no difference with any variant"));
    assert_eq!(titles(&none), [""; 0]);
}

#[test]
fn a_gap_between_chances_is_in_points() {
    let sentence = said(&played(&[(chance(), true, [0.6, 0.25])]));
    assert!(
        sentence.contains("a gap of 35.0 points in “It holds”, at 60.0% played well and 25.0% at"),
        "{sentence}"
    );
}

#[test]
fn different_goals_are_never_ranked_subtracted_or_drawn_together() {
    let findings = played(&[
        (turns(), false, [9.0, 10.0]),
        (turns(), true, [19.0, 10.0]),
        (chance(), true, [0.6, 0.25]),
    ]);
    let sentence = said(&findings);
    assert!(!sentence.contains("rewards"), "{sentence}");
    assert!(
        sentence.contains("Playing for the highest “Turns”, with “a”,"),
        "{sentence}"
    );
    assert!(differences(&findings).is_empty());
    let charts = charts_of(&findings);
    assert_eq!(
        Vec::from_iter(charts.iter().map(|chart| chart.plot.values().len())),
        [2; 3]
    );
    assert_eq!(
        Writer::new(&findings, Voice::Page)
            .manner_of_play()
            .unwrap(),
        "The figures assume best play for the lowest “Turns”, but best play for the highest \
         “Turns” with “a” and best play for the highest “It holds” with “b”."
    );
}

#[test]
fn a_choice_is_written_as_text_with_its_rarer_situations_last() {
    let mut findings = quickest(&[[9.0, 10.0]]);
    let look = Look {
        charts: Charts::None,
        ..look()
    };
    let file = |findings: &Findings, name: &str| {
        let mut files = files_of(findings, &look).files.into_iter();
        let (_, bytes) = files.find(|(own, _)| own == name)?;
        String::from_utf8(bytes).ok()
    };
    assert_eq!(file(&findings, "choices.csv"), None);

    choose(&mut findings.cases[0], "=<b>`x");
    let sheet = file(&findings, "choices.csv").unwrap();
    let lines: Vec<&str> = sheet.lines().collect();
    let start = "sample,baseline,,'=<b>`x,'=<b>`x";
    assert_eq!(
        lines[1],
        format!("{start},'=<b>`x = 0,1.000000000000,'=<b>`x,-1,0.250000000000")
    );
    assert_eq!(lines[8..], [format!("{start},other,0.125000000000,,,")]);
    let page = file(&findings, "report.html").unwrap();
    assert!(!page.contains("=<b>") && page.contains("keeps 76% of what the choices are worth"));
    assert!(page.contains("likeliest 5 of 10 situations; choices.csv has the likeliest 7"));
}
