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

    /// A mistake that has no place in a text.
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

/// "did you mean `centre`?", if one of the known names is close to what was written.
pub fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const LONGEST_COMPARED: usize = 100;
    let written = super::key_of(written);
    let letters = written.chars().count();
    known
        .into_iter()
        .filter(|name| name.len().max(written.len()) <= LONGEST_COMPARED)
        .map(|name| (strsim::osa_distance(&written, &super::key_of(name)), name))
        .filter(|&(edits, _)| (1..=letters.div_ceil(3).min(3)).contains(&edits) && edits < letters)
        .min()
        .map(|(_, name)| format!("did you mean `{name}`?"))
}

/// The nearest known name, or else the first few of them.
pub(super) fn choices<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 20;
    let known: Vec<&str> = known.into_iter().collect();
    if known.is_empty() {
        return "there are none to choose from: add it first".to_owned();
    }
    did_you_mean(written, known.iter().copied()).unwrap_or_else(|| {
        let more = if known.len() > MOST_LISTED {
            ", and more"
        } else {
            ""
        };
        format!(
            "choose from `{}`{more}",
            known[..known.len().min(MOST_LISTED)].join("`, `")
        )
    })
}
