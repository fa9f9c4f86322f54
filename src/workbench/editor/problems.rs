//! Mistakes as the page shows them.

use super::offsets::{Offsets, Stretch};
use crate::scenario::{Mistake, decode, tidy};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Problem {
    pub message: String,
    pub advice: Option<String>,
    pub span: Option<Stretch>,
    pub line: Option<usize>,
}

/// `typed` is the text in the editor. A mistake in an option or in another file gets no span.
pub fn problems(mistakes: &[Mistake], typed: Option<&str>) -> Vec<Problem> {
    let typed = typed.filter(|_| !mistakes.is_empty());
    // Two files may have one name, so the editor's is known by its text.
    let mended = typed.and_then(|typed| Some(tidy(&decode("", typed.as_bytes()).ok()?.text).text));
    let offsets = typed
        .zip(mended.as_ref())
        .map(|(typed, mended)| Offsets::new(typed, mended));
    let problem = |mistake: &Mistake| {
        let span = mistake
            .span
            .as_ref()
            .filter(|span| Some(&span.source.text) == mended.as_ref());
        Problem {
            message: match &mistake.only_in {
                Some(cases) => format!("{} (in {cases})", mistake.message),
                None => mistake.message.clone(),
            },
            advice: mistake.advice.clone(),
            line: span.map(|span| span.start().line),
            span: span
                .zip(offsets.as_ref())
                .map(|(span, offsets)| offsets.stretch(span.range.clone())),
        }
    };
    mistakes.iter().map(problem).collect()
}
