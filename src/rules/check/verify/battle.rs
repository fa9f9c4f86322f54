//! Checks the values that stand for a side, or for whoever takes a loss.

use super::Verifier;
use crate::rules::check::diagnostics::listed;
use crate::rules::check::hir::{Expr, OfSide};
use crate::rules::check::ids::SideId;
use crate::rules::check::symbols::Symbol;
use crate::scenario::{Name, did_you_mean};

impl Verifier<'_, '_> {
    pub(super) fn side(&mut self, expr: &Expr) {
        let symbols = &self.rules.symbols;
        let sides: Vec<&str> = symbols
            .sides()
            .iter()
            .map(|&side| symbols.shown(side))
            .collect();
        let advice = || format!("the sides are {}", listed(sides.iter().copied()));
        self.word(expr, advice);
        if let Some(word) = self.misfit(expr, |word| symbols.side(word).is_some()) {
            self.report_misfit(expr, word, "is not a side", &sides, advice());
        }
    }

    /// A side that can surely be reached here, and that does not fit.
    fn unfit_side(&mut self, expr: &Expr, fits: impl Fn(SideId) -> bool) -> Option<SideId> {
        self.side(expr);
        let symbols = &self.rules.symbols;
        symbols.side(self.misfit(expr, |word| symbols.side(word).is_none_or(&fits))?)
    }

    /// Checks the side, and gives the cases that it can lead to.
    pub(super) fn cases_reached<'o, T>(&mut self, of: &'o OfSide<T>) -> Vec<&'o T> {
        let rules = self.rules;
        if let Some(side) = self.unfit_side(&of.side, |side| of.case(side).is_some()) {
            let (side, name) = (rules.side_name(side).unwrap_or_default(), &of.name);
            let message = format!(
                "`{}` can be `{side}`, which has no `{name}`",
                of.side.span.excerpt()
            );
            self.diagnostics
                .add(&name.span, message, format!("give every side its `{name}`"));
        }
        let words = self.types(&of.side).words.iter();
        words
            .filter_map(|&word| of.case(rules.symbols.side(word)?))
            .collect()
    }

    pub(super) fn act(&mut self, side: &Expr, step: Option<&Name>) {
        let rules = self.rules;
        let steps = |side: SideId| {
            let acted = rules.sides[side].steps.iter().filter(|own| !own.is_set_up);
            acted.map(|own| &own.name)
        };
        let has_it = |side| step.is_none_or(|step| steps(side).any(|own| own.key == step.key));
        let lacking = self
            .unfit_side(side, has_it)
            .or((!rules.side_ids().any(has_it)).then_some(SideId(0)));
        if let Some((side, step)) = lacking.zip(step) {
            let known = || steps(side).map(|own| &*own.shown);
            let advice = did_you_mean(&step.key, known()).unwrap_or_else(|| {
                format!("its steps, apart from set-up, are {}", listed(known()))
            });
            let message = format!(
                "`{}` has no step `{step}` to do",
                rules.side_name(side).unwrap_or_default()
            );
            self.diagnostics.add(&step.span, message, advice);
        }
    }

    fn can_be_unit(&self, side: SideId, expr: &Expr) -> bool {
        let mut words = self.types(expr).words.iter();
        words.any(|&word| self.rules.symbols.unit(side, word).is_some())
    }

    /// A zone of this side, or a unit.
    pub(super) fn zone_or_unit(&mut self, side: SideId, expr: &Expr) {
        let symbols = &self.rules.symbols;
        let is_unit = |word: Symbol| symbols.unit(side, word).is_some();
        if !self.can_be_unit(side, expr) {
            return self.zone_with_units(side, expr);
        }
        self.single(expr);
        if let Some(word) = self.misfit(expr, |word| {
            is_unit(word) || symbols.zone(side, word).is_some()
        }) {
            self.report_misfit(
                expr,
                word,
                "is neither a zone nor a unit",
                &[],
                "check its spelling".into(),
            );
        }
    }

    pub(super) fn loss(&mut self, side: SideId, target: &Expr, count: Option<&Expr>) {
        self.zone_or_unit(side, target);
        let can_be_unit = self.can_be_unit(side, target);
        let plain = format!("write `lose({})`", target.span.excerpt());
        if let Some(count) = count {
            self.number(count);
            if can_be_unit {
                self.report(
                    target,
                    "can be a unit, and only a zone can lose a number of them",
                    plain,
                );
            }
        } else if can_be_unit && side != target.side {
            self.report(
                target,
                "can be a unit, which is lost by its own side",
                format!("{plain}, with no side before it"),
            );
        }
    }
}
