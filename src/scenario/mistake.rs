//! What is wrong with a scenario, where, and what to write instead.

use super::Span;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    /// What is wrong, in a player's words.
    pub message: String,
    pub span: Option<Span>,
    /// What to write instead.
    pub advice: Option<String>,
    /// The cases that have the mistake, when some don't: "variant `pull`".
    pub only_in: Option<String>,
}

impl Mistake {
    pub fn at(span: &Span, message: impl Into<String>) -> Self {
        Self {
            span: Some(span.visible()),
            ..Self::new(message)
        }
    }

    /// A mistake that has no span.
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            span: None,
            advice: None,
            only_in: None,
        }
    }

    pub fn advise(self, advice: impl Into<String>) -> Self {
        Self {
            advice: Some(advice.into()),
            ..self
        }
    }
}

/// One or more independent mistakes.
pub type Mistakes = Vec<Mistake>;

impl From<Mistake> for Mistakes {
    fn from(mistake: Mistake) -> Self {
        vec![mistake]
    }
}
