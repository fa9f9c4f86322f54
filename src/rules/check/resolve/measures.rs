//! Resolves a side's own measures, and refuses a name that the reports need for another.

use super::Resolver;
use crate::rules::check::diagnostics::Part;
use crate::rules::check::hir::{
    BUILT_IN_MEASURES, Expr, ExprKind, Function, MeasureName, MeasureRule,
};
use crate::rules::check::ids::MeasureId;
use crate::rules::code::Per;
use crate::rules::syntax::ast;
use crate::scenario::{Name, Question};

impl<'a> Resolver<'a, '_> {
    pub fn measures_of_side(&mut self) {
        for question in &self.case.measures {
            self.measure(question);
        }
        self.refuse_measures_with_one_name();
        // A goal that names a variable has its own message, which says to make a measure of it.
        let goal = self.case.player.goal.as_ref();
        self.read.extend(goal.map(|goal| goal.measure.key.clone()));
    }

    fn measure(&mut self, question: &'a Question) {
        self.check_measure_name(&question.name);
        let parsed = self.vocabulary.value(&question.value);
        self.enter(Part::Measure(&question.name), &parsed);
        let (value, over) = match &parsed.tree {
            Some(expr) => self.measure_value(expr),
            None => (self.expr(&question.value.span, ExprKind::Unknown), None),
        };
        let is_game = [&value]
            .into_iter()
            .chain(&over)
            .any(|side| side.spans_the_game(&self.measures));
        let per = if is_game { Per::Game } else { Per::Turn };
        let changes = |expr: &Expr| match expr.kind {
            ExprKind::Measure {
                measure: MeasureName::Own(own),
                ..
            } => !self.measures[own].is_constant,
            _ => expr.changes_in_play(),
        };
        let is_constant = !is_game && value.find(&changes).is_none();
        self.earlier_measures
            .insert(question.name.key.clone(), MeasureId(self.measures.len()));
        self.measures.push(MeasureRule {
            side: self.side,
            question,
            value,
            over,
            per,
            is_constant,
            zone_item: self.zone_item.take(),
        });
    }

    fn measure_value(&mut self, expr: &ast::Expr) -> (Expr, Option<Expr>) {
        match self.division(expr) {
            Some([top, bottom]) => (top, Some(bottom)),
            None => (self.value(expr), None),
        }
    }

    fn check_measure_name(&mut self, name: &Name) {
        self.diagnostics.part = Part::Sections;
        let family = name.key.split('.').next().unwrap_or_default();
        let mut built_in = ["orders", "used", "stall", "results"]
            .into_iter()
            .chain(BUILT_IN_MEASURES.map(|(name, _)| name));
        if built_in.any(|built_in| built_in == family) {
            let message = format!("`{name}` is the name of a built-in measure");
            self.diagnostics.add(
                &name.span,
                message,
                format!("call yours something else, such as `my_{family}`"),
            );
        } else {
            self.refuse_meaningful(name, "measure");
        }
    }

    /// A measure called `"wait.left"` can meet the `left` row of one called `wait`.
    fn refuse_measures_with_one_name(&mut self) {
        self.diagnostics.part = Part::Sections;
        for Question { name, .. } in &self.case.measures {
            let stem = name.key.strip_suffix(".never").unwrap_or(&name.key);
            let stems = self
                .case
                .zones
                .iter()
                .filter_map(|zone| stem.strip_suffix(&*zone.name.key)?.strip_suffix('.'));
            let of_zone = stems
                .filter_map(|stem| self.earlier_measures.get(stem))
                .any(|&other| self.measures[other].zone_item.is_some());
            let of_first = self.earlier_measures.get(stem).is_some_and(|&other| {
                stem != &*name.key
                    && matches!(
                        self.measures[other].value.kind,
                        ExprKind::Call {
                            function: Function::First,
                            ..
                        }
                    )
            });
            if of_zone || of_first {
                self.diagnostics.add(
                    &name.span,
                    format!("`{name}` is also the name of a row of another measure"),
                    "rename it",
                );
            }
        }
    }
}
