//! Gathers what each case says of a piece of text, which is a slip only if they all agree.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Slip;
use crate::scenario::Span;

#[derive(Default)]
pub struct Verdicts(IndexMap<Span, Option<Slip>, FxBuildHasher>);

impl Verdicts {
    /// `slip` is `None` if this case clears the text. The first case's words are kept.
    pub fn enter(&mut self, span: &Span, slip: Option<Slip>) {
        match self.0.get_mut(span) {
            Some(known) if slip.is_none() => *known = None,
            Some(_) => {}
            None => drop(self.0.insert(span.clone(), slip)),
        }
    }

    pub fn slips(self) -> impl Iterator<Item = Slip> {
        self.0.into_values().flatten()
    }
}
