//! Finds the slips that leave a rule able to run, and so give a believable wrong figure.
//!
//! A file that ran must go on running, so these are warnings. Each finder hears of every case, and
//! warns only of what holds in all the cases that have the text in question.

mod endings;

use super::check;
use super::limits::MOST_MISTAKES;
use super::vocabulary::Vocabulary;
use crate::scenario::{Case, Mistake, Mistakes, ScenarioFile, Span, key_of, write};

struct Slip {
    span: Span,
    message: String,
    advice: String,
    /// What `meant` must list, to say that it is no slip.
    subject: String,
}

pub fn warnings(file: &ScenarioFile, cases: &[Case], vocabulary: &Vocabulary) -> Mistakes {
    let mut slips = Vec::new();
    // The sides of a battle follow each other, and are checked as one.
    for case in cases.iter().filter(|case| case.place() == 0) {
        let checked = check::check(case, vocabulary).ok();
        if let Some(checked) = checked.filter(|checked| checked.mistakes.is_empty()) {
            slips.extend(endings::early(&checked.rules));
        }
    }
    let meant: Vec<String> = file.excused().iter().map(|text| spelling(text)).collect();
    slips.retain(|slip| !meant.contains(&spelling(&slip.subject)));
    slips.sort_by_key(|slip| (!file.holds(&slip.span), slip.span.range.start));
    slips.dedup_by(|a, b| a.span == b.span);
    let warning = |slip: Slip| {
        let (advice, subject) = (slip.advice, write::quoted(&slip.subject));
        let joint = if advice.ends_with('?') { " If" } else { ". If" };
        let way_out = if file.has_meant() {
            format!("add `{subject}` to `meant`")
        } else {
            format!("put `meant = [{subject}]` at the top of the file")
        };
        Mistake::at(&slip.span, slip.message)
            .advise(format!("{advice}{joint} it is as you mean it, {way_out}"))
    };
    slips.into_iter().take(MOST_MISTAKES).map(warning).collect()
}

/// Without letter case, spaces or quotes, which are easy to copy wrongly.
fn spelling(text: &str) -> String {
    let counts = |letter: &char| !letter.is_whitespace() && !"\"'\\".contains(*letter);
    key_of(text).chars().filter(counts).collect()
}
