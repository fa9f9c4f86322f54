//! Refuses dice where none may be rolled, and says what to save in a step instead.

use super::Verifier;
use crate::rules::check::diagnostics::Part;
use crate::rules::check::hir::{Expr, ExprKind, Function};
use crate::rules::check::ids::ItemId;

impl Verifier<'_, '_> {
    pub(super) fn no_dice(&mut self, expr: &Expr, reason: &str) {
        if let Some(dice) = expr.find(&Expr::rolls_dice) {
            let advice = self.advice_on_saving(expr, dice);
            self.report(dice, format!("rolls dice, but {reason}"), advice);
        }
    }

    /// A saved roll is a sum. So where its dice are read one by one, or it is made for each item of
    /// a list, what must be saved is the whole of that.
    fn advice_on_saving(&self, whole: &Expr, dice: &Expr) -> String {
        let is_it = |part: &Expr| part.id == dice.id;
        let reads_each = |part: &Expr| self.pool_of(part).is_some_and(is_it);
        let needs_saving = |part: &Expr| {
            let repeats = matches!(part.kind, ExprKind::Aggregate { .. });
            (is_it(part) || reads_each(part) || repeats && part.find(&is_it).is_some())
                && self.fits_in_a_step(part)
        };
        let Some(saved) = whole.find(&needs_saving) else {
            return "roll in a step first, with dice that need nothing from here, and use that"
                .into();
        };
        let shown = saved.span.excerpt();
        let (name, value) = if is_it(saved) && whole.find(&reads_each).is_some() {
            (self.unused_name("throw"), format!("roll({shown})"))
        } else if matches!(saved.kind, ExprKind::Dice(_)) {
            (self.unused_name("roll"), shown)
        } else {
            (self.unused_name("rolled"), shown)
        };
        if loose_items(saved).is_empty() {
            format!("save it in a step first, as in `{name} = {value}`, and use `{name}` here")
        } else {
            format!(
                "save it in a step first, as in `for zone in zones {{ {name}[zone] = {value} }}`, \
                 and use `{name}[zone]` here"
            )
        }
    }

    /// What a function of dice reads one die at a time.
    fn pool_of<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        let ExprKind::Call {
            function,
            arguments,
        } = &expr.kind
        else {
            return None;
        };
        match (function, &arguments[0].kind) {
            (Function::Highest | Function::Lowest | Function::SumDice, _) => arguments.last(),
            (Function::CountDice, ExprKind::Within { value, .. }) => Some(value),
            (Function::CountDice, ExprKind::Compare { left, right, .. }) => {
                Some(self.pool_and_target(left, right).0)
            }
            _ => None,
        }
    }

    /// Whether a step could work it out, if need be for each zone.
    fn fits_in_a_step(&self, expr: &Expr) -> bool {
        let is_zone = |item: &ItemId| {
            matches!(self.diagnostics.part, Part::Measure(_))
                && (self.rules.measures.iter()).any(|measure| measure.zone_item == Some(*item))
        };
        let names_a_measure = |part: &Expr| matches!(part.kind, ExprKind::Measure { .. });
        loose_items(expr).iter().all(is_zone)
            && expr.find(&names_a_measure).is_none()
            && !expr.spans_the_game(&self.rules.measures)
    }

    /// `usual`, with a number after it if the rule has that name already.
    fn unused_name(&self, usual: &str) -> String {
        let rules = self.rules;
        let of_sides = rules.sides.iter().flat_map(|side| {
            (side.parameters.iter().map(|one| &one.name))
                .chain(side.tables.iter().map(|one| &one.name))
                .chain(side.measures.iter().map(|one| &one.name))
        });
        let taken = (rules.variables.iter().map(|one| &one.name))
            .chain(rules.decks.iter().map(|one| &one.stated.name))
            .chain(of_sides);
        let is_taken = |name: &str| {
            rules.vocabulary.word(name).is_some() || taken.clone().any(|own| &*own.key == name)
        };
        let (mut name, mut number) = (usual.to_owned(), 1);
        while is_taken(&name) {
            number += 1;
            name = format!("{usual}_{number}");
        }
        name
    }
}

/// The loop variables that it reads, of lists outside it.
fn loose_items(expr: &Expr) -> Vec<ItemId> {
    let (mut own, mut loose) = (Vec::new(), Vec::new());
    expr.walk(&mut |part| match &part.kind {
        ExprKind::Aggregate { clause, .. } => own.push(clause.item),
        ExprKind::Item(item) if !own.contains(item) => loose.push(*item),
        _ => {}
    });
    loose
}
