//! Words for the aids to playing well at the table: each choice's rule of thumb, and what it keeps.

use super::Writer;
use super::names::capitalised;
use crate::conclusions::{Control, Reward, Worth};
use crate::records::{CaseResult, Choice, Figure, Play, Situation};
use crate::report::figures::percent_down;
use crate::text::joined;

/// The choices of one case.
pub struct Aid<'a> {
    pub case: &'a CaseResult,
    pub play: &'a Play,
}

impl Aid<'_> {
    /// Whether it has anything to show beyond its summary.
    pub fn has_details(&self) -> bool {
        let has_some = |choice: &Choice| choice.matters || !choice.rule_of_thumb.is_empty();
        self.play.choices.iter().any(has_some)
    }
}

/// `commander = centre; done[left] = 3`.
pub fn situation(choice: &Choice, situation: &Situation) -> String {
    let pairs = choice.values.iter().zip(&situation.values);
    let pairs: Vec<String> = pairs
        .map(|(name, value)| format!("{name} = {value}"))
        .collect();
    if pairs.is_empty() {
        "any".into()
    } else {
        pairs.join("; ")
    }
}

/// `left or centre`.
pub fn best_options(situation: &Situation) -> String {
    joined(&situation.best, "or")
}

impl<'a> Writer<'a> {
    /// One for each case that has a `choose`. Those that reward skill most come first.
    pub fn aids(&self) -> Vec<Aid<'a>> {
        let controls: Vec<Control> = self.groups.iter().flat_map(Control::all).collect();
        let leads = |aid: &Aid| {
            let mut rivalries = controls
                .iter()
                .filter(|it| matches!(it.reward, Reward::Most(_)));
            rivalries.any(|it| it.named().iter().any(|own| own.case == aid.case.name))
        };
        let aid = |case: &'a CaseResult| {
            let play = case.play.as_ref().filter(|play| !play.choices.is_empty())?;
            Some(Aid { case, play })
        };
        let mut aids: Vec<Aid> = self.findings.cases.iter().filter_map(aid).collect();
        aids.sort_by_key(|aid| (!aid.has_details(), !leads(aid)));
        aids
    }

    /// `With “pull”, the rule of thumb keeps 77% of what the choices are worth (…).`
    pub fn aid_summary(&self, aid: &Aid) -> String {
        let Aid { case, play } = aid;
        let whose = self.for_case(&case.name);
        let rules = play
            .choices
            .iter()
            .filter(|it| !it.rule_of_thumb.is_empty());
        let clause = match (play.habit, Worth::of(case)) {
            (Some(habit), Some(worth)) => {
                let keep = match rules.count() {
                    1 => "the rule of thumb keeps",
                    _ => "the rules of thumb together keep",
                };
                let figure = Figure::exact(habit.figure);
                let decimals = worth
                    .unit()
                    .decimals_apart(figure, worth.best, worth.decimals(1));
                let [figure, best, at_random] = [figure, worth.best, worth.at_random]
                    .map(|figure| self.cell(worth.unit(), figure, decimals.min(3)));
                format!(
                    "{keep} {} of what the choices are worth: {} at {figure}, against {best} \
                     played well and {at_random} at random",
                    percent_down(habit.keeps),
                    self.aimed_at(&play.aim, worth.may_draw),
                )
            }
            (_, Some(worth)) if worth.is_nothing() => "the choices make no difference".into(),
            _ => "no short rule of thumb was found that beats random play".into(),
        };
        match whose.trim_start() {
            "" => capitalised(&clause) + ".",
            whose => format!("{}, {clause}.", capitalised(whose)),
        }
    }

    /// The words before a choice's statement, and those after it, which lead to any rule of thumb.
    pub fn advice(&self, choice: &Choice) -> (String, &'static str) {
        let mut step = self.quoted(&choice.step);
        if let Some(nth) = choice.occurrence {
            step += &format!(" (number {nth} of those that read alike)");
        }
        match (choice.rule_of_thumb.is_empty(), choice.matters) {
            (false, _) if let Some((heading, key)) = &choice.own_copy => (
                format!(
                    "Others share the step {step}, so copy it under [{heading}] as {key} = '''...'''. \
                     There, in place of"
                ),
                ", write:",
            ),
            (false, _) if choice.needs_long_quotes => (
                format!("Put the step {step} between ''' and ''', and in place of"),
                ", write:",
            ),
            (false, _) => (format!("In the step {step}, in place of"), ", write:"),
            (true, true) => (
                format!("In the step {step}, no short rule of thumb was found for"),
                ".",
            ),
            (true, false) => (
                format!("In the step {step}, any option is as good as the next in"),
                ".",
            ),
        }
    }
}
