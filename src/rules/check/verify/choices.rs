//! Checks the options of a `choose`.

use super::Verifier;
use crate::rules::check::hir::{Expr, ExprKind, Options};
use crate::rules::check::types::Class;

impl Verifier<'_, '_> {
    pub(super) fn choice(&mut self, whole: &Expr, options: &Options) {
        for part in options.parts() {
            self.no_chance(part);
        }
        match options {
            Options::List { clause, condition } => {
                self.list(clause);
                let Some(condition) = condition else { return };
                if matches!(condition.kind, ExprKind::Item(item) if item == clause.item) {
                    let advice = format!(
                        "to offer every item, write `choose({})`; \
                         before `for` goes what an option must meet",
                        clause.span.excerpt()
                    );
                    self.report(condition, "is not a condition", advice);
                }
                self.condition(condition);
            }
            Options::Values(values) => {
                for value in values {
                    self.single(value);
                }
                self.of_one_kind(whole, values);
            }
            Options::Hand(_) => {}
        }
    }

    /// The player must know the options before choosing.
    fn no_chance(&mut self, part: &Expr) {
        let reason = "the options of a choice leave nothing to chance";
        match part.find(&Expr::rolls_dice) {
            Some(best) if matches!(best.kind, ExprKind::Aggregate { .. }) => {
                let advice = format!(
                    "save it first, as in `pick = {}`, and use that",
                    best.span.excerpt()
                );
                let problem = format!("settles a tie at random, but {reason}");
                self.report(best, problem, advice);
            }
            _ => self.no_dice(part, reason),
        }
    }

    fn of_one_kind(&mut self, whole: &Expr, values: &[Expr]) {
        let mut kinds = values
            .iter()
            .map(|value| (value, self.class(value)))
            .filter(|(_, class)| matches!(class, Class::Number | Class::YesNo | Class::Word));
        let Some((first, kind)) = kinds.next() else {
            return;
        };
        if let Some((other, other_kind)) = kinds.find(|&(_, class)| class != kind) {
            let message = format!(
                "the options don't mix: `{}` is {} and `{}` is {}",
                first.span.excerpt(),
                kind.described(),
                other.span.excerpt(),
                other_kind.described()
            );
            let advice = "make every option a word, or every one a number, or every one a yes/no";
            self.diagnostics.add(&whole.span, message, advice);
        }
    }
}
