//! The part of a page that says how to play the rule well.

use super::Table;
use crate::report::wording::Writer;
use crate::report::wording::aids::Aid;
use crate::report::{Study, tables};

pub const HEADING: &str = "How to play it well";
const MOST_CASES: usize = 20;
/// Every choice of a case has its rule of thumb, and only so many have a table.
const MOST_TABLES: usize = 6;

pub struct Aids {
    /// It may be empty.
    pub note: String,
    pub cases: Vec<CaseAid>,
}

pub struct CaseAid {
    pub summary: String,
    /// Empty if none makes a difference.
    pub choices: Vec<ChoiceAid>,
}

/// It reads: `before`, the statement, `after`, the rule.
pub struct ChoiceAid {
    pub before: String,
    pub statement: String,
    pub after: &'static str,
    /// Lines of rule text. Empty if there is no rule of thumb.
    pub rule: String,
    pub table: Option<Table>,
}

impl Aids {
    pub(super) fn of(writer: &Writer, study: &Study) -> Self {
        let mut aids = writer.aids();
        aids.retain(|_| matches!(study, Study::Run));
        let of_case = |aid: &Aid| {
            let choices = aid.play.choices.iter().filter(|_| aid.has_details());
            let choices = choices.enumerate().map(|(index, choice)| {
                let (before, after) = writer.advice(choice);
                ChoiceAid {
                    before,
                    statement: choice.statement.clone(),
                    after,
                    rule: choice.rule_of_thumb.join("\n"),
                    table: tables::situations(writer, aid, choice).filter(|_| index < MOST_TABLES),
                }
            });
            CaseAid {
                summary: writer.aid_summary(aid),
                choices: choices.collect(),
            }
        };
        let mut notes = Vec::new();
        if aids.iter().any(|aid| aid.play.habit.is_some()) {
            notes.push(
                "A rule of thumb is a few lines of rule text that can replace a choice. What it \
                 keeps was measured by playing it."
                    .to_owned(),
            );
        }
        if aids
            .iter()
            .any(|aid| aid.play.habit.is_some() && aid.play.is_opposed)
        {
            notes.push(
                "Where the other side plays its best, it answers that as well as it can.".into(),
            );
        }
        if aids.len() > MOST_CASES {
            notes.push(format!("These are {MOST_CASES} of {} cases.", aids.len()));
        }
        Self {
            note: notes.join(" "),
            cases: aids.iter().take(MOST_CASES).map(of_case).collect(),
        }
    }
}
