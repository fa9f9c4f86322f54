//! Finds an ending that comes before the orders, and so makes the last turn a stall.

use super::Slip;
use crate::rules::check::{Rules, Statement, Steps, Target, has_statement};

pub fn early(rules: &Rules) -> Vec<Slip> {
    let of_side = |side| {
        let steps = Vec::from_iter(rules.steps_of(side, Steps::Acts(None)));
        let first_orders = steps
            .iter()
            .position(|step| has_statement(&step.body, gives_orders))?;
        let ends = |one: &Statement| matches!(one, Statement::EndGame | Statement::Win(_));
        let early = steps[..first_orders]
            .iter()
            .find(|step| has_statement(&step.body, ends))?;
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

fn gives_orders(statement: &Statement) -> bool {
    matches!(
        statement,
        Statement::Assign {
            target: Target::Orders { .. },
            ..
        }
    )
}
