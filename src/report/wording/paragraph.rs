//! One finding, in the parts that a page sets on lines of their own.

use super::names::capitalised;

#[derive(Debug, Clone, Default)]
pub struct Paragraph {
    /// The measure that it is about. It stands before a colon.
    pub topic: Option<String>,
    /// Each ends with its full stop. The first follows the topic.
    pub sentences: Vec<String>,
    /// What must be said beside its figures.
    pub remarks: Vec<String>,
}

impl Paragraph {
    /// Makes a sentence of each clause.
    pub(super) fn of_clauses(
        topic: Option<String>,
        clauses: Vec<String>,
        remarks: Vec<String>,
    ) -> Self {
        let sentence = |(index, clause): (usize, String)| match (index, &topic) {
            (0, Some(_)) => clause + ".",
            _ => capitalised(&clause) + ".",
        };
        Self {
            sentences: clauses.into_iter().enumerate().map(sentence).collect(),
            topic,
            remarks,
        }
    }

    pub fn of_sentences(sentences: Vec<String>) -> Self {
        Self {
            sentences,
            ..Self::default()
        }
    }

    /// All of it on one line.
    pub fn text(&self) -> String {
        let topic = self.topic.iter().map(|topic| format!("{topic}:"));
        let rest = self.sentences.iter().chain(&self.remarks).cloned();
        topic.chain(rest).collect::<Vec<_>>().join(" ")
    }
}
