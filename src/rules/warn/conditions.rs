//! Finds comparisons that can never hold, and a `count` that was meant for a sum.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::Slip;
use super::lasting::variable_names;
use super::numbers::Numbers;
use super::trace::{Compared, Counted, Trace};
use super::verdicts::Verdicts;
use crate::rules::check::{Checked, Class, Expr, ExprKind, Symbol};
use crate::scenario::Span;
use crate::scenario::rolls::ENDLESS;
use crate::text::joined;

const MOST_LISTED: usize = 8;

/// What an operand was, in all cases.
#[derive(Default)]
struct Operand {
    text: String,
    numbers: Numbers,
    words: BTreeSet<String>,
    variables: Vec<String>,
}

#[derive(Default)]
pub struct Conditions {
    /// The operands that are not plain values. `None` once a case has shown that it can hold.
    comparisons: IndexMap<Span, Option<Vec<Operand>>>,
    counts: Verdicts,
}

fn is_plain(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Negate(inner) => is_plain(inner),
        kind => matches!(
            kind,
            ExprKind::Number(_) | ExprKind::YesNo(_) | ExprKind::Word(_)
        ),
    }
}

impl Conditions {
    /// A condition that some other setting would meet is no slip, so comparisons are taken from
    /// the trace with `any` settings.
    pub fn enter(&mut self, checked: &Checked, stated: &Trace, any: &Trace) {
        for compared in any.comparisons.values() {
            self.enter_comparison(checked, compared);
        }
        for counted in stated.counts.values() {
            self.counts
                .enter(&counted.call.span, count_of_a_sum(counted));
        }
    }

    fn enter_comparison(&mut self, checked: &Checked, compared: &Compared) {
        let seen = compared.operands.iter().filter(|(part, _)| !is_plain(part));
        let known = self.comparisons.entry(compared.whole.span.clone());
        let known = known.or_insert(Some(Vec::new()));
        // Between two plain values, it is meant: `side == Red` in a step that sides share.
        if compared.can_hold || seen.clone().next().is_none() {
            *known = None;
        }
        let Some(known) = known else { return };
        for (part, numbers) in seen {
            let text = part.span.excerpt();
            let at = known.iter().position(|operand| operand.text == text);
            let at = at.unwrap_or_else(|| {
                known.push(Operand {
                    text,
                    variables: variable_names(&checked.rules, part),
                    ..Operand::default()
                });
                known.len() - 1
            });
            let types = checked.types(part);
            if types.class() == Class::Word {
                let symbols = &checked.rules.symbols;
                let words = types.words.iter().copied().chain([Symbol::NONE]);
                let words = words.filter(|&word| numbers.has(symbols.word(word).number()));
                known[at]
                    .words
                    .extend(words.map(|word| symbols.shown(word).to_owned()));
            } else {
                known[at].numbers = known[at].numbers.or(numbers);
            }
        }
    }

    pub fn slips(self) -> impl Iterator<Item = Slip> {
        let never = self.comparisons.into_iter().filter_map(|(span, operands)| {
            let operands = operands?;
            let reasons: Vec<String> = operands.iter().filter_map(Operand::described).collect();
            let text = span.excerpt();
            let reasons = match &reasons[..] {
                [] => String::new(),
                _ => format!(": here {}", reasons.join(", and ")),
            };
            let slip = Slip::new(
                &span,
                &text,
                format!("`{text}` can never hold{reasons}"),
                "check what it is compared with, and any test that comes first",
            );
            let names = operands
                .into_iter()
                .flat_map(|operand| operand.variables.into_iter().chain(operand.words));
            Some(Slip {
                rests_on: names.collect(),
                ..slip
            })
        });
        never.chain(self.counts.slips())
    }
}

impl Operand {
    fn described(&self) -> Option<String> {
        let stretch = |&(low, high): &(i64, i64)| match (low, high) {
            (_, ENDLESS) => format!("{low} or more"),
            _ if low == -ENDLESS => format!("{high} or less"),
            _ if low == high => low.to_string(),
            _ => format!("{low} to {high}"),
        };
        let numbers = self.numbers.stretches().iter().map(stretch);
        let all: Vec<String> = numbers
            .chain(self.words.iter().map(|word| format!("`{word}`")))
            .collect();
        let is_telling = (1..=MOST_LISTED).contains(&all.len()) && self.numbers != Numbers::any();
        is_telling.then(|| format!("`{}` can only be {}", self.text, joined(&all, "or")))
    }
}

fn count_of_a_sum(counted: &Counted) -> Option<Slip> {
    let (call, pool) = (counted.call.span.excerpt(), counted.pool.span.excerpt());
    let test = counted.call.parts().first()?.span.excerpt();
    let of_sum = match counted.pool.kind {
        ExprKind::Dice(_) => test,
        _ => test.replacen(&pool, &format!("sum({pool})"), 1),
    };
    (counted.lowest_target > counted.highest_face).then(|| {
        Slip::new(
            &counted.call.span,
            &call,
            format!(
                "`{call}` tests each die of `{pool}` by itself, and no die can show {}",
                counted.lowest_target
            ),
            format!("to test their sum, write `({of_sum})`, with no `count`"),
        )
    })
}
