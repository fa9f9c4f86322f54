//! The rules of thumb that `run` prints: a few in full, and a line for the rest.

use super::layout::Screen;
use crate::report::figures::percent_down;
use crate::report::wording::Writer;
use crate::report::wording::aids::Aid;
use crate::text::some_named;

/// The first case is printed in full, and others while they all fit in so many lines.
const MOST_LINES: usize = 9;
const MOST_NAMED: usize = 8;

pub fn print(screen: &mut Screen, writer: &Writer) {
    let aids = writer.aids();
    if aids.is_empty() {
        return;
    }
    let mut lines = 0;
    let fits = |aid: &&Aid| {
        let choices = aid.play.choices.iter();
        lines += choices
            .map(|choice| choice.rule_of_thumb.len() + 2)
            .sum::<usize>();
        lines <= MOST_LINES
    };
    let count = aids.iter().take_while(fits).count().max(1);
    let (whole, rest) = aids.split_at(count);
    for aid in whole {
        screen.blank();
        screen.sentence(&writer.aid_summary(aid));
        for choice in aid.play.choices.iter().filter(|_| aid.has_details()) {
            let (before, after) = writer.advice(choice);
            let sentence = format!("{before} `{}`{after}", choice.statement);
            screen.hanging("  ", 2, sentence.split_whitespace());
            for line in &choice.rule_of_thumb {
                screen.line(&format!("    {line}"));
            }
        }
    }
    screen.blank();
    let whose = |aid: &Aid| writer.for_case(&aid.case.name);
    let (kept, others): (Vec<&Aid>, Vec<&Aid>) =
        rest.iter().partition(|aid| aid.play.habit.is_some());
    let (unfound, idle): (Vec<&Aid>, Vec<&Aid>) = others.iter().partition(|aid| aid.has_details());
    let share = |aid: &&Aid| percent_down(aid.play.habit.map_or(0.0, |it| it.keeps)) + &whose(aid);
    let name = |aid: &&Aid| whose(aid).trim_start().to_owned();
    let sentences = [
        (
            "Other rules of thumb keep",
            some_named(&kept, MOST_NAMED, share),
            ". The report has them",
        ),
        (
            "No short rule of thumb was found",
            some_named(&unfound, MOST_NAMED, name),
            "",
        ),
        (
            "The choices make no difference",
            some_named(&idle, MOST_NAMED, name),
            "",
        ),
    ];
    for (start, cases, end) in sentences.iter().filter(|(_, cases, _)| !cases.is_empty()) {
        screen.sentence(&format!("{start} {cases}{end}."));
    }
    screen.blank();
}
