//! A question about dice that is asked with no file, and the scenario that stands in for one.

use super::flag::{marks, plain_text, split_at};
use super::{Mistake, RuleText, Span, write};

const MOST_QUESTIONS: usize = 12;
const LONGEST_QUESTION: usize = 500;

/// Its span is in a source with no name: the text that was typed.
#[derive(Debug, Clone)]
pub struct DiceQuestion(pub Span);

impl DiceQuestion {
    pub const EXAMPLES: &str = "try `3d6`, `2d6 >= 8`, `highest(2, 3d6)` or `count(5d6 >= 4) >= 3`";
    /// What a lone question's variable and measure are called.
    const NAME: &str = "result";

    /// Each text holds one question, or several with `;` between them.
    pub fn all(typed: &[String]) -> Result<Vec<Self>, Mistake> {
        let mut questions = Vec::new();
        for text in typed {
            let whole = Span::whole("", plain_text(text).replace(['\n', '\t'], " "));
            let parts = split_at(&whole, &marks(whole.text(), b';')).into_iter();
            questions.extend(parts.filter(|part| !part.range.is_empty()).map(Self));
        }
        let is_long = |question: &&Self| question.0.text().chars().count() > LONGEST_QUESTION;
        if let Some(Self(span)) = questions.iter().find(is_long) {
            let message = format!("a dice question may have up to {LONGEST_QUESTION} characters");
            return Err(Mistake::at(span, message).advise("write a rule with steps for this one"));
        }
        match questions.len() {
            0 => Err(Mistake::new("there is no question to answer").advise(Self::EXAMPLES)),
            1..=MOST_QUESTIONS => Ok(questions),
            count => Err(Mistake::new(format!(
                "{count} questions are too many to set side by side"
            ))
            .advise(format!("ask up to {MOST_QUESTIONS} at a time"))),
        }
    }

    /// As reports write it.
    pub fn text(&self) -> String {
        let words: Vec<&str> = self.0.text().split_whitespace().collect();
        words.join(" ")
    }

    /// A file of one turn, with a step and a measure for each question.
    pub fn scenario(questions: &[Self]) -> String {
        let (mut steps, mut measures) = (String::new(), String::new());
        for (question, number) in questions.iter().zip(1..) {
            let name = match questions {
                [_] => Self::NAME.into(),
                _ => format!("{}_{number}", Self::NAME),
            };
            let step = write::quoted(&format!("{name} = {}", question.0.text()));
            let label = write::quoted(&question.text());
            steps += &format!("{name} = {step}\n");
            measures += &format!("{name} = {{ value = \"{name}\", label = {label} }}\n");
        }
        let texts: Vec<String> = questions.iter().map(Self::text).collect();
        let title = write::quoted(&texts.join("; "));
        format!("title = {title}\nturns = 1\n\n[steps]\n{steps}\n[measures]\n{measures}")
    }

    /// Where a stretch of the question's own scenario, whose step this is, was typed. `None` if it
    /// is no part of the step.
    pub fn typed_at(&self, span: &Span, step: &RuleText) -> Option<Span> {
        let is_in_step =
            step.span.range.start <= span.range.start && span.range.end <= step.span.range.end;
        let lead = step.text.len().checked_sub(self.0.range.len())?;
        let within = is_in_step.then(|| step.range_of(span))?;
        let typed = |offset: usize| self.0.range.start + offset.saturating_sub(lead);
        let typed = self.0.at(typed(within.start)..typed(within.end));
        // What is wrong with the step's variable is wrong with the whole question.
        Some(if typed.range.is_empty() {
            self.0.clone()
        } else {
            typed
        })
    }
}
