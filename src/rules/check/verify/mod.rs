//! Type checking: finds the mistakes that show once it is known what each value can be.

mod battle;
mod cells;
mod choices;
mod conditions;
mod dice;
mod expressions;
mod lone_words;
mod look_ups;
mod saving;
mod sections;
mod words;

pub use conditions::dice_in;
pub use look_ups::advice_on_missing_rows;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rules;
use super::diagnostics::{Diagnostics, Part};
use super::hir::{Expr, ExprKind, ForClause, List, MeasureName, MeasureRule, Statement, Target};
use super::ids::VariableId;
use super::infer::Inferred;
use super::types::{Class, Types};
use crate::rules::code::Per;
use crate::rules::syntax::ast::Assign;
use crate::rules::vocabulary::{Key, Siblings};
use crate::scenario::Span;

pub struct Verifier<'r, 'a> {
    rules: &'r Rules<'a>,
    inferred: &'r Inferred,
    pub diagnostics: Diagnostics<'a>,
    pub attributes_read: FxHashSet<(Siblings, Key)>,
    /// The names that some condition reads.
    tested: FxHashSet<words::Named>,
    /// For each variable, the dice that it holds. `None` if it holds anything else.
    plain_dice: FxHashMap<VariableId, Option<Vec<&'r Expr>>>,
    /// What each variable has held so far, in the order of the file.
    held: Vec<Types>,
    /// Whether each variable's cells are named by words, once a use has told.
    pub word_cells: Vec<Option<bool>>,
}

impl<'r, 'a> Verifier<'r, 'a> {
    pub fn new(rules: &'r Rules<'a>, inferred: &'r Inferred, diagnostics: Diagnostics<'a>) -> Self {
        Self {
            rules,
            inferred,
            diagnostics,
            attributes_read: FxHashSet::default(),
            tested: words::tested_names(rules),
            plain_dice: look_ups::held_by_variables(rules),
            held: vec![Types::default(); rules.variables.len()],
            word_cells: vec![None; rules.variables.len()],
        }
    }

    fn types(&self, expr: &Expr) -> &'r Types {
        &self.inferred.expressions[expr.id]
    }

    fn class(&self, expr: &Expr) -> Class {
        self.types(expr).class()
    }

    fn report(&mut self, at: &Expr, problem: impl AsRef<str>, advice: impl Into<String>) {
        self.diagnostics.add(
            &at.span,
            format!("`{}` {}", at.span.excerpt(), problem.as_ref()),
            advice,
        );
    }

    pub fn checks(&mut self) {
        self.diagnostics.part = Part::Check;
        for (_, check) in &self.rules.checks {
            self.diagnostics.side = check.side;
            self.constant(
                check,
                "a check can read only parameters, tables, zones and units",
            );
            self.condition(check);
        }
    }

    pub fn sections_steps_and_measures(&mut self) {
        let rules = self.rules;
        self.diagnostics.part = Part::Sections;
        self.sections();
        if self.diagnostics.has_false_types {
            return;
        }
        for step in &rules.steps {
            (self.diagnostics.side, self.diagnostics.part) =
                (step.side, Part::Step(&step.stated.name));
            for statement in &step.body {
                statement.walk(&mut |statement| self.statement(statement));
            }
        }
        self.diagnostics.side = rules.symbols.battle();
        self.variables_mixed_in_a_ring();
        self.misspelt_cells();
        for measure in &rules.measures {
            (self.diagnostics.side, self.diagnostics.part) =
                (measure.side, Part::Measure(&measure.question.name));
            self.measure(measure);
        }
    }

    /// Where variables pass values round a ring, no one statement brings the second kind in.
    fn variables_mixed_in_a_ring(&mut self) {
        self.diagnostics.part = Part::Sections;
        let mixed = self
            .rules
            .variables
            .iter()
            .zip(&self.inferred.variables)
            .find(|(_, types)| types.class() == Class::Mixed);
        if let Some((variable, types)) = mixed.filter(|_| self.diagnostics.mistakes.is_empty()) {
            let message = format!(
                "`{}` can be {}, which don't mix",
                variable.name,
                types.described()
            );
            self.diagnostics
                .add(&variable.name.span, message, "keep one variable for each");
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Assign {
                target,
                span,
                how,
                value,
                ..
            } => self.assignment(target, span, *how, value),
            Statement::If { branches, .. } => {
                self.chain_of_conditions(branches.iter().map(|branch| &branch.condition))
            }
            Statement::Repeat { count, .. } => self.number(count),
            Statement::RepeatUntil { condition, .. } => self.condition(condition),
            Statement::For { clause, by, .. } => {
                self.list(clause);
                if let Some(by) = by {
                    self.constant(
                        by,
                        "the order of a loop is fixed before play; \
                         to choose in play, use `best(...)`",
                    );
                    self.number(by);
                    if let List::Range { .. } | List::Throw(_) = &clause.list {
                        for part in clause.list.parts() {
                            self.constant(
                                part,
                                "`by` needs a list that is fixed before play; \
                                to choose in play, use `best(...)`",
                            );
                        }
                    }
                }
            }
            Statement::Remove { deck, card } => self.card_of(*deck, card),
            Statement::Win(side) | Statement::Skip(side) => self.side(side),
            Statement::Act { side, step } => self.act(side, step.as_ref()),
            Statement::Lose {
                side,
                target,
                count,
            } => self.loss(*side, target, count.as_ref()),
            Statement::OfSide(of) => drop(self.cases_reached(of)),
            Statement::Stop | Statement::Shuffle(_) | Statement::EndGame => {}
        }
    }

    fn assignment(&mut self, target: &Target, span: &Span, how: Assign, value: &Expr) {
        let variable = match target {
            Target::Orders { zone } => {
                self.zone(zone.side, zone);
                return self.number(value);
            }
            Target::Results { zone, outcome } => {
                self.zone(zone.side, zone);
                self.word(outcome, || {
                    "name the outcome with a word in quotes, such as \"hold\"".into()
                });
                return self.number(value);
            }
            Target::Variable {
                variable,
                cell: index,
            } => {
                if let Some(index) = index {
                    self.cell(*variable, index);
                }
                *variable
            }
        };
        let new = if how == Assign::Set {
            self.storable(value);
            self.types(value).clone()
        } else {
            self.number(value);
            Types::number()
        };
        let before = self.held[variable].clone();
        self.held[variable].widen(&new);
        if self.held[variable].class() == Class::Mixed
            && before.class() != Class::Mixed
            && new.class() != Class::Mixed
        {
            let message = format!(
                "`{}` gets {} here, and {} elsewhere",
                span.excerpt(),
                new.described(),
                before.described()
            );
            let advice = if new.throw && self.rules.variables[variable].state.is_some() {
                "a throw lasts one turn: keep its `sum`, `count` or `highest` in [state]"
            } else {
                "keep one variable for each"
            };
            self.diagnostics.add(span, message, advice);
        }
    }

    fn list(&mut self, clause: &ForClause) {
        self.list_at(&clause.list, &clause.span);
    }

    fn list_at(&mut self, list: &List, span: &Span) {
        match list {
            List::Zones(_) | List::Sides => {}
            List::Units(side) => self.all_units_stated(*side, span),
            List::UnitsOf(side, zone) => self.zone_with_units(*side, zone),
            List::Range { low, high } => {
                self.number(low);
                self.number(high);
            }
            List::Throw(throw) => self.throw_as_list(throw),
            List::OfSide(of) => {
                for list in self.cases_reached(of) {
                    self.list_at(list, span);
                }
            }
        }
    }

    fn constant(&mut self, expr: &Expr, advice: &str) {
        if let Some(changing) = expr.find(&Expr::changes_in_play) {
            self.report(
                changing,
                "changes in play, but a constant is needed here",
                advice,
            );
        }
    }

    fn measure(&mut self, measure: &MeasureRule) {
        let question = measure.question;
        for side in measure.parts() {
            self.no_dice(side, "a measure only watches");
            if measure.per == Per::Game {
                self.outside_game_functions(side);
            }
            if measure.over.is_some() {
                self.number(side)
            } else {
                self.single(side)
            }
        }
        // After a mistake in the value, nobody knows whether it is a share.
        let is_share = measure.over.is_some() || self.types(&measure.value).unknown;
        if let Some((_, span)) = question.show_as.as_ref().filter(|_| !is_share) {
            let message = "`show_as` is only for a share, whose whole value is `A / B`";
            self.diagnostics.add(span, message, "take `show_as` out");
        }
        if self.class(&measure.value) == Class::Word
            && (question.better.is_some() || question.published.is_some())
        {
            let advice =
                "drop `better` and `published`, or ask for the chance of one word, with `==`";
            self.report(
                &measure.value,
                "is a word, which has no mean to rank or compare",
                advice,
            );
        }
    }

    fn outside_game_functions(&mut self, expr: &Expr) {
        let suits_a_game = match expr.kind {
            ExprKind::Measure {
                measure: MeasureName::Own(own),
                ..
            } if self.rules.measures[own].is_constant => true,
            ExprKind::Call { function, .. } if function.spans_the_game() => return,
            ExprKind::Measure { measure: name, .. } => name.per(&self.rules.measures) == Per::Game,
            _ => false,
        };
        if expr.changes_in_play() && !suits_a_game {
            let shown = expr.span.excerpt();
            let advice = format!(
                "write `last({shown})` for its value in the last turn, \
                 or `total({shown})` for its sum"
            );
            return self.report(
                expr,
                "belongs to one turn, but this measure is about the whole game",
                advice,
            );
        }
        for part in expr.parts() {
            self.outside_game_functions(part);
        }
    }
}
