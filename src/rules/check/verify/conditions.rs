//! Checks the conditions of one chain or one `and`, where the same dice look like one roll.

use rustc_hash::FxHashSet;

use super::Verifier;
use crate::rules::check::hir::{Expr, ExprKind};

/// Tells the same dice apart from others, however they are spaced or spelt.
pub fn dice_in(condition: &Expr) -> Vec<(String, &Expr)> {
    let spelling = |part: &Expr| match part.kind {
        ExprKind::Number(number) => number.to_string(),
        _ => part.span.text().split_whitespace().collect(),
    };
    let mut found = Vec::new();
    condition.walk(&mut |expr| {
        if let ExprKind::Dice(dice) = &expr.kind {
            let (count, faces) = (spelling(&dice.count), spelling(&dice.faces));
            found.push((
                format!("{count} {faces} {}", dice.explodes).to_lowercase(),
                expr,
            ));
        }
    });
    found
}

impl Verifier<'_, '_> {
    pub(super) fn chain_of_conditions<'e>(&mut self, conditions: impl Iterator<Item = &'e Expr>) {
        self.conditions_rolling_once(
            conditions,
            "is rolled afresh for this condition, though an earlier one of the chain rolled it",
        );
    }

    pub(super) fn sides_of_logic(&mut self, sides: &[Expr]) {
        self.conditions_rolling_once(
            sides.iter(),
            "is rolled afresh on each side of `and` or `or`",
        );
    }

    fn conditions_rolling_once<'e>(
        &mut self,
        conditions: impl Iterator<Item = &'e Expr>,
        problem: &str,
    ) {
        let mut rolled = FxHashSet::default();
        for condition in conditions {
            self.condition(condition);
            let dice = dice_in(condition);
            if let Some((_, again)) = dice.iter().find(|(spelling, _)| rolled.contains(spelling)) {
                let advice = format!(
                    "save the roll first, as in `roll = {}`, and test that; \
                     for two rolls, save both",
                    again.span.excerpt()
                );
                self.report(again, problem, advice);
            }
            rolled.extend(dice.into_iter().map(|(spelling, _)| spelling));
        }
    }
}
