//! Mistakes as the page shows them.

use super::offsets::{Offsets, Stretch};
use crate::scenario::Mistake;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Problem {
    pub message: String,
    pub advice: Option<String>,
    pub span: Option<Stretch>,
    pub line: Option<usize>,
}

/// The text in the editor, and the name by which the engine read it.
#[derive(Clone, Copy)]
pub struct Typed<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

/// A mistake in an option or in another file gets no span.
pub fn problems(mistakes: &[Mistake], typed: Option<Typed>) -> Vec<Problem> {
    let mut offsets = None;
    let problem = |mistake: &Mistake| {
        let placed = mistake.span.as_ref().zip(typed);
        let placed = placed.filter(|(span, typed)| span.source.name == typed.name);
        Problem {
            message: match &mistake.only_in {
                Some(cases) => format!("{} (in {cases})", mistake.message),
                None => mistake.message.clone(),
            },
            advice: mistake.advice.clone(),
            line: placed.map(|(span, _)| span.start().line),
            span: placed.map(|(span, typed)| {
                let offsets =
                    offsets.get_or_insert_with(|| Offsets::new(typed.text, &span.source.text));
                offsets.stretch(span.range.clone())
            }),
        }
    };
    mistakes.iter().map(problem).collect()
}
