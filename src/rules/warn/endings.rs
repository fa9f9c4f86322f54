//! Finds an ending that comes before the orders, and so makes the last turn a stall.

use super::Slip;
use crate::rules::check::{Rules, Statement, StepRule, Target};

pub fn early(rules: &Rules) -> Vec<Slip> {
    let of_side = |side| {
        let steps = rules.steps.iter();
        let steps: Vec<_> = steps
            .filter(|step| step.side == side && !step.stated.is_set_up)
            .collect();
        let first_orders = steps.iter().position(|step| has(step, gives_orders))?;
        let ends = |one: &Statement| matches!(one, Statement::EndGame | Statement::Win(_));
        let early = steps[..first_orders].iter().find(|step| has(step, ends))?;
        let name = &early.stated.name;
        Some(Slip::new(
            &name.span,
            name,
            format!(
                "the step `{name}` can end the game before any orders are given, \
                 and that last turn then counts as a stall"
            ),
            "put it after the steps that give orders",
        ))
    };
    rules.side_ids().filter_map(of_side).collect()
}

fn has(step: &StepRule, is_it: fn(&Statement) -> bool) -> bool {
    let mut found = false;
    for statement in &step.body {
        statement.walk(&mut |statement| found |= is_it(statement));
    }
    found
}

fn gives_orders(statement: &Statement) -> bool {
    matches!(
        statement,
        Statement::Assign {
            target: Target::Orders { .. },
            ..
        }
    )
}
