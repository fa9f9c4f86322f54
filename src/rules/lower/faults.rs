//! Lowers the checks that end a run, and keeps what each has to say.

use super::Lowering;
use crate::rules::check::{Part, Rules, SideId};
use crate::rules::code::{Bounds, Value};
use crate::rules::limits::grouped;
use crate::scenario::{Mistake, Span};

/// An error in play. Most belong to a lowering that is thrown away, so it is worded late.
pub struct Fault<'a> {
    side: SideId,
    part: Part<'a>,
    span: Span,
    cause: Cause,
}

enum Cause {
    PastLimit(i64),
    /// The message and the advice.
    Other(String, String),
}

impl Fault<'_> {
    pub fn worded(&self, rules: &Rules) -> Mistake {
        let (message, advice) = match &self.cause {
            &Cause::PastLimit(limit) => (
                &format!(
                    "`{}` goes past the limit of ±{} on numbers",
                    self.span.excerpt(),
                    grouped(limit)
                ),
                "cap it with `min` or `clamp`, or count in larger units",
            ),
            Cause::Other(message, advice) => (message, advice.as_str()),
        };
        let message = self.part.introduce(message);
        let message = match rules.side_name(self.side) {
            Some(side) => format!("for `{side}`, {message}"),
            None => message,
        };
        Mistake::at(&self.span, message).advise(advice)
    }
}

impl Lowering<'_> {
    pub fn fault(&mut self, span: &Span, message: String, advice: impl Into<String>) -> usize {
        self.add_fault(span, Cause::Other(message, advice.into()))
    }

    fn add_fault(&mut self, span: &Span, cause: Cause) -> usize {
        self.effort += 10;
        self.faults.push(Fault {
            side: self.side,
            part: self.part,
            span: span.clone(),
            cause,
        });
        self.faults.len() - 1
    }

    /// Ends the run if a game gets here while `failed` holds. `explain` gives the message and the
    /// advice.
    pub fn fail_if(
        &mut self,
        failed: Value,
        span: &Span,
        explain: impl FnOnce() -> (String, String),
    ) {
        self.fail_for(failed, span, || {
            let (message, advice) = explain();
            Cause::Other(message, advice)
        });
    }

    fn fail_for(&mut self, failed: Value, span: &Span, cause: impl FnOnce() -> Cause) {
        let failed = self.code.and(self.guard, failed);
        if self.code.needs_check(failed) {
            let fault = self.add_fault(span, cause());
            self.check(failed, fault);
        }
    }

    /// Holds a number to the limit of a step or measure. Nothing wraps around.
    pub fn limited(&mut self, value: Value, span: &Span) -> Value {
        let (low, high) = (-self.number_limit, self.number_limit);
        if (Bounds { low, high }).covers(self.code.bounds(value)) {
            return value;
        }
        let failed = self.code.outside(value, low, high);
        self.fail_for(failed, span, || Cause::PastLimit(high));
        self.code.clamp(value, low, high)
    }
}
