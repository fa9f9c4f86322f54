//! Finds dice that are tested and then rolled again, where one roll was meant.

use super::Slip;
use crate::rules::check::{ExprKind, Rules, dice_in};

pub fn rolled_twice(rules: &Rules) -> Vec<Slip> {
    let mut slips = Vec::new();
    rules.walk(|whole| {
        let ExprKind::Conditional { arms, otherwise } = &whole.kind else {
            return;
        };
        let tested = Vec::from_iter(arms.iter().flat_map(|arm| dice_in(&arm.condition)));
        let values = arms.iter().map(|arm| &arm.value).chain([&**otherwise]);
        let mut given = values.flat_map(dice_in);
        let again = given.find(|(dice, _)| tested.iter().any(|(same, _)| same == dice));
        slips.extend(again.map(|(_, dice)| {
            let written = dice.span.excerpt();
            let message = format!("this `{written}` is a new roll, not the one that is tested");
            let lead = if dice.span.is_of_dice_question() {
                "a question cannot use a roll twice; in a rule"
            } else {
                "for one roll"
            };
            let advice = format!(
                "{lead}, save it first with `roll = {written}`, and write `roll` in both places"
            );
            Slip::new(&dice.span, whole.span.excerpt(), message, advice)
        }));
    });
    slips
}
