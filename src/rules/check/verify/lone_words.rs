//! Refuses a word that occurs only once in a file, since nothing can ever equal it.

use super::Verifier;
use crate::rules::check::diagnostics::{Cause, listed};
use crate::rules::check::hir::{Expr, ExprKind};
use crate::scenario::{Name, advice_on_printed_value, key_of, nearest};

/// How many words one message offers for the `words` line.
const MOST_UNLISTED: usize = 30;

impl Verifier<'_, '_> {
    /// A bare word occurs elsewhere, or it would have no meaning; a quoted one may be a slip.
    pub(super) fn lone_quoted_word(&mut self, expr: &Expr) {
        if let ExprKind::Word(word) = expr.kind {
            self.lone_word(&Name::new(
                self.rules.symbols.shown(word),
                expr.span.clone(),
            ));
        }
    }

    pub(super) fn lone_word(&mut self, word: &Name) {
        let rules = self.rules;
        let is_zone = rules
            .sides
            .iter()
            .flat_map(|side| &side.zones)
            .any(|zone| zone.name.key == word.key);
        if &*word.key == "none"
            || is_zone
            || rules.vocabulary.occurs_elsewhere(word)
            || rules.vocabulary.is_incomplete
            || self.diagnostics.is_full()
        {
            return;
        }
        let others = rules
            .vocabulary
            .words()
            .map(|other| &*other.shown)
            .filter(|other| key_of(other) != *word.key);
        let message = format!("the word `{word}` occurs nowhere else in the file");
        let is_plain = word.key.parse::<i64>().is_ok() || matches!(&*word.key, "true" | "false");
        let as_value = is_plain
            .then(|| format!("write it without quotes: {word}"))
            .or_else(|| advice_on_printed_value(&word.shown));
        if let Some(advice) = as_value {
            self.diagnostics.has_false_types = true;
            self.diagnostics.add(&word.span, message, advice);
        } else if let Some(meant) = nearest(&word.key, others) {
            // Each of the two may be the other's only likeness.
            let cause = Cause::Spelling(word.key.clone().min(key_of(meant).into()));
            let advice = format!("did you mean `{meant}`?");
            self.diagnostics
                .add_once(cause, &word.span, message, advice);
        } else {
            self.unlisted_word(word, message);
        }
    }

    /// A file has one `words` line, so one message gives all that it needs.
    fn unlisted_word(&mut self, word: &Name, message: String) {
        let unlisted = &mut self.diagnostics.unlisted;
        if unlisted.len() < MOST_UNLISTED && unlisted.iter().all(|known| known.key != word.key) {
            unlisted.push(word.clone());
        }
        let quoted = Vec::from_iter(unlisted.iter().map(|word| format!("{:?}", word.shown)));
        let line = format!("words = [{}]", quoted.join(", "));
        let advice = match &unlisted[1..] {
            [] => {
                format!("check its spelling; if it is meant, put `{line}` at the top of the file")
            }
            others => format!(
                "check its spelling, and that of {}; if they are meant, \
                 put `{line}` at the top of the file",
                listed(others.iter().map(|word| &*word.shown))
            ),
        };
        self.diagnostics
            .add_once(Cause::Unlisted, &word.span, message, &advice);
        if let Some(first) = self.diagnostics.caused_by(&Cause::Unlisted) {
            first.advice = Some(advice);
        }
    }
}
