//! Measures a side's rules of thumb, by pasting them into its steps and playing them.

use std::sync::Arc;

use super::Failure;
use super::settle::Settler;
use crate::policy::{self, BestPlay, Figures};
use crate::records::{Choice, Habit};
use crate::rules::{Rulebook, play};
use crate::scenario::{Case, RuleText, Span, write};

impl Settler<'_> {
    /// `aids` has one for each of the side's `choices`. Their rules of thumb are taken out unless
    /// they keep some control.
    pub(super) fn habit(
        self,
        choices: &[&play::Choice],
        aids: &mut [Choice],
        figures: Option<Figures>,
    ) -> Result<Option<Habit>, Failure> {
        let has_rules = aids.iter().any(|aid| !aid.rule_of_thumb.is_empty());
        let Some(figures) = figures.filter(|_| has_rules) else {
            return Ok(None);
        };
        // A file is refused if it has a word or name that only the options used.
        let known = self.complaints(self.case);
        let now = self.complaints(&self.pasted(choices, aids));
        if now.iter().any(|complaint| !known.contains(complaint)) {
            for (choice, aid) in choices.iter().zip(&mut *aids) {
                policy::mention_options(choice, &mut aid.rule_of_thumb);
            }
        }
        let figure = self.played(&self.pasted(choices, aids), choices[0].side)?;
        let habit = figure.and_then(|figure| {
            let keeps = (figure - figures.at_random) / (figures.best - figures.at_random);
            // Rounding must neither pass for a gain nor hide that a habit is as good as the best.
            (1e-6..1.0 + 1e-6).contains(&keeps).then_some(Habit {
                figure,
                keeps: if keeps > 1.0 - 1e-9 { 1.0 } else { keeps },
            })
        });
        for (choice, aid) in choices.iter().zip(aids) {
            aid.rule_of_thumb.retain(|_| habit.is_some());
            aid.own_copy = self.own_copy(choice);
            let text = aid.rule_of_thumb.join("\n");
            aid.needs_long_quotes = choice.closing.len() == 1
                && (text.contains('\n') || text.contains(&choice.closing));
        }
        Ok(habit)
    }

    /// `None` if no other case has the text of a choice's step, or this one is the plain rule.
    fn own_copy(self, choice: &play::Choice) -> Option<(String, String)> {
        let (subject, own) = (self.subject, self.case.sides()[choice.side]);
        let step = own
            .steps
            .iter()
            .find(|step| step.name.key == choice.step.key)?;
        let has_it = |case: &Arc<Case>| {
            case.steps
                .iter()
                .any(|other| other.text.span == step.text.span)
        };
        let cases = subject
            .every_case()
            .into_iter()
            .filter_map(|id| subject.case(id, &[]).ok());
        cases.filter(has_it).nth(1)?;
        let key = format!("steps.{}", write::key(&step.name.shown));
        let side = own
            .side
            .as_deref()
            .map(|side| format!("sides.{}", write::key(side)));
        if self.case.variant == subject.variant_names()[0] {
            return Some((side?, key));
        }
        let key = side.map_or(key.clone(), |side| format!("{side}.{key}"));
        Some((format!("variants.{}", write::key(&self.case.variant)), key))
    }

    fn pasted(self, choices: &[&play::Choice], aids: &[Choice]) -> Case {
        let mut case = self.case.clone();
        let steps = match &mut case.battle {
            Some(battle) => &mut Arc::make_mut(battle).sides[choices[0].side].1.steps,
            None => &mut case.steps,
        };
        let mut edits: Vec<_> = choices.iter().zip(aids).collect();
        edits.retain(|(_, aid)| !aid.rule_of_thumb.is_empty());
        edits.sort_by_key(|(choice, _)| std::cmp::Reverse(choice.range.start));
        for (choice, aid) in edits {
            for step in steps
                .iter_mut()
                .filter(|step| step.name.key == choice.step.key)
            {
                let mut text = step.text.text.to_string();
                text.replace_range(choice.range.clone(), &aid.rule_of_thumb.join("\n"));
                step.text = RuleText::verbatim(&Span::whole("a rule of thumb", text));
            }
        }
        case
    }

    /// What the checker would say of a file that had only this game.
    fn complaints(self, case: &Case) -> Vec<String> {
        let in_battle = |side: &Case| Case {
            battle: case.battle.clone(),
            ..side.clone()
        };
        let cases: Vec<Arc<Case>> = case
            .sides()
            .into_iter()
            .map(in_battle)
            .map(Arc::new)
            .collect();
        let mistakes = Rulebook::of_file(&self.subject.file, &cases, &[]).err();
        mistakes
            .into_iter()
            .flatten()
            .map(|mistake| mistake.message)
            .collect()
    }

    /// The figure of a side's goal. `None` if the case cannot be played, or solved.
    fn played(self, case: &Case, side: usize) -> Result<Option<f64>, Failure> {
        let Ok(program) = self.subject.rulebook.lower_together(case) else {
            return Ok(None);
        };
        match BestPlay::figure(&program, side, self.budget, &|_| self.progress.check()) {
            Err(policy::Refusal::Cancelled) => Err(Failure::Cancelled),
            played => Ok(played.ok().flatten()),
        }
    }
}
