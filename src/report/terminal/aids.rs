//! The rules of thumb that `run` prints: a few in full, and a line for the rest.

use super::layout::Screen;
use crate::report::figures::percent_down;
use crate::report::wording::Writer;
use crate::report::wording::aids::Aid;
use crate::text::some_named;

/// The first case is printed in full, and others while they all fit in so many lines.
const MOST_LINES: usize = 10;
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
    if !rest.is_empty() {
        let brief = |Aid { case, play }: &Aid| {
            let kept = match play.habit {
                Some(habit) => format!("one keeps {}", percent_down(habit.keeps)),
                None if play.choices.iter().any(|it| it.matters) => "none was found".into(),
                None => "none is needed".to_owned(),
            };
            kept + &writer.for_side(&case.name.side) + &writer.with(&case.name)
        };
        screen.blank();
        screen.sentence(&format!(
            "Other rules of thumb: {}. The report has them, and --variant or --side prints one.",
            some_named(rest, MOST_NAMED, brief)
        ));
    }
    screen.blank();
}
