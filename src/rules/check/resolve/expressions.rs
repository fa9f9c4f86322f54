//! Resolves expressions.

use super::Resolver;
use crate::rules::check::diagnostics::Part;
use crate::rules::check::hir::{Arm, Dice, Expr, ExprKind, MeasureName, Term};
use crate::rules::syntax::ast::{self, Operator};
use crate::scenario::{Name, Span};

impl Resolver<'_, '_> {
    pub fn value(&mut self, expr: &ast::Expr) -> Expr {
        let span = &expr.span;
        let kind = match &expr.kind {
            ast::ExprKind::Number(number) => ExprKind::Number(*number),
            ast::ExprKind::Quoted(word) => self.word(word),
            ast::ExprKind::Name(name) => {
                let kind = self.meaning_of(name);
                self.with_index(name, kind, None)
            }
            ast::ExprKind::Index { base, index } => match &base.kind {
                ast::ExprKind::Field { base, field } if self.is_of_a_side(base, field) => {
                    return self.of_side(span, base, field, Some(index));
                }
                _ => self.indexed(base, index),
            },
            ast::ExprKind::Field { base, field } => match &base.kind {
                _ if self.is_of_a_side(base, field) => {
                    return self.of_side(span, base, field, None);
                }
                ast::ExprKind::Field {
                    base: side,
                    field: zone,
                } if self.is_of_a_side(side, zone) => {
                    return self.of_sides_zone(span, side, zone, field);
                }
                _ => {
                    let kind = self.dotted(base, field);
                    if let ExprKind::Attribute { owner, .. } = &kind {
                        self.doubt(owner, field);
                    }
                    kind
                }
            },
            ast::ExprKind::Dice {
                count,
                faces,
                explodes,
            } => {
                let count = match count {
                    Some(count) => self.value(count),
                    None => self.expr(span, ExprKind::Number(1)),
                };
                ExprKind::Dice(Box::new(Dice {
                    count,
                    faces: self.value(faces),
                    explodes: *explodes,
                }))
            }
            ast::ExprKind::Negate(inside) => ExprKind::Negate(self.boxed(inside)),
            ast::ExprKind::Not(inside) => ExprKind::Not(self.boxed(inside)),
            ast::ExprKind::Arithmetic { first, rest } => self.arithmetic(span, first, rest),
            ast::ExprKind::Compare {
                comparison,
                left,
                right,
            } => ExprKind::Compare {
                comparison: *comparison,
                left: self.boxed(left),
                right: self.boxed(right),
            },
            ast::ExprKind::Within { value, low, high } => ExprKind::Within {
                value: self.boxed(value),
                low: self.boxed(low),
                high: self.boxed(high),
            },
            ast::ExprKind::Logic { logic, operands } => ExprKind::Logic {
                logic: *logic,
                operands: operands.iter().map(|side| self.value(side)).collect(),
            },
            ast::ExprKind::Conditional { arms, otherwise } => {
                let arms = arms.iter().map(|arm| Arm {
                    condition: self.value(&arm.condition),
                    value: self.value(&arm.value),
                });
                ExprKind::Conditional {
                    arms: arms.collect(),
                    otherwise: self.boxed(otherwise),
                }
            }
            ast::ExprKind::Call {
                function,
                arguments,
            } => self.call(span, function, arguments),
            ast::ExprKind::Aggregate {
                function,
                value,
                item,
                list,
            } => self.aggregate(function, value, item, list),
            ast::ExprKind::Choose(options) => self.stray_choice(span, options),
        };
        self.expr(span, kind)
    }

    fn boxed(&mut self, expr: &ast::Expr) -> Box<Expr> {
        Box::new(self.value(expr))
    }

    fn arithmetic(&mut self, span: &Span, first: &ast::Expr, rest: &[ast::Term]) -> ExprKind {
        let first = self.boxed(first);
        let rest: Vec<_> = rest
            .iter()
            .map(|term| Term {
                operator: term.operator,
                value: self.value(&term.value),
            })
            .collect();
        if rest.iter().all(|term| term.operator != Operator::Slash) {
            return ExprKind::Arithmetic { first, rest };
        }
        let rounding = "say how to round: `round_down(A / B)` or `round_up(A / B)`";
        let advice = match self.diagnostics.part {
            Part::Measure(_) => {
                format!(
                    "make `A / B` the measure's whole value, which gives a share; \
                     or multiply out; or {rounding}"
                )
            }
            _ => rounding.into(),
        };
        self.refuse(
            span,
            format!("`{}` might not be a whole number", span.excerpt()),
            advice,
        )
    }

    /// The two sides of a phrase whose last operation is `/`.
    pub fn division(&mut self, expr: &ast::Expr) -> Option<[Expr; 2]> {
        let ast::ExprKind::Arithmetic { first, rest } = &expr.kind else {
            return None;
        };
        let (bottom, factors) = rest.split_last()?;
        if bottom.operator != Operator::Slash {
            return None;
        }
        let top = match factors.last() {
            None => self.value(first),
            Some(last) => {
                let product = self.arithmetic(&last.span_so_far, first, factors);
                self.expr(&last.span_so_far, product)
            }
        };
        Some([top, self.value(&bottom.value)])
    }

    fn indexed(&mut self, base: &ast::Expr, index: &ast::Expr) -> ExprKind {
        let ast::ExprKind::Name(name) = &base.kind else {
            return ExprKind::Index {
                base: self.boxed(base),
                index: self.boxed(index),
            };
        };
        let kind = self.meaning_of(name);
        let index = self.value(index);
        self.with_index(name, kind, Some(index))
    }

    /// Puts an index, or none, to what a name stands for.
    pub fn with_index(&mut self, name: &Name, kind: ExprKind, index: Option<Expr>) -> ExprKind {
        let needs_index = match kind {
            ExprKind::Variable { variable, .. } => *self.variables[variable]
                .has_cells
                .get_or_insert(index.is_some()),
            ExprKind::Measure { measure, .. } => self.is_per_zone(measure),
            ExprKind::Tally { .. } | ExprKind::Lost(_) => index.is_some(),
            _ => false,
        };
        match (kind, index) {
            (ExprKind::Measure { .. }, None) if needs_index => {
                let zone = &self.case.zones[0].name;
                self.refuse(
                    &name.span,
                    format!("`{name}` is taken once per zone"),
                    format!("say which: `{name}[{zone}]`"),
                )
            }
            (_, None) if needs_index => {
                let advice = format!(
                    "say which, as in `{name}[z]`; to add them up, \
                     write `sum({name}[z] for z in zones)`"
                );
                self.refuse(
                    &name.span,
                    format!("`{name}` has cells, and no value of its own"),
                    advice,
                )
            }
            (kind, None) => kind,
            (ExprKind::Variable { variable, .. }, Some(index)) if needs_index => {
                ExprKind::Variable {
                    variable,
                    cell: Some(Box::new(index)),
                }
            }
            (ExprKind::Measure { measure, .. }, Some(index)) if needs_index => ExprKind::Measure {
                measure,
                zone: Some(Box::new(index)),
            },
            (ExprKind::Tally { tally, .. }, Some(index)) => {
                self.refuse_other_sides_zone(&index, self.side, name);
                ExprKind::Tally {
                    tally,
                    zone: Some(Box::new(index)),
                }
            }
            (ExprKind::Lost(_), Some(index)) => {
                self.refuse_other_sides_zone(&index, self.side, name);
                ExprKind::Lost(Some(Box::new(index)))
            }
            (kind, Some(index)) => ExprKind::Index {
                base: Box::new(self.expr(&name.span, kind)),
                index: Box::new(index),
            },
        }
    }

    fn is_per_zone(&self, measure: MeasureName) -> bool {
        match measure {
            MeasureName::Own(own) => self.measures[own].zone_item.is_some(),
            built_in => built_in == MeasureName::Drought,
        }
    }

    fn dotted(&mut self, base: &ast::Expr, field: &Name) -> ExprKind {
        let ast::ExprKind::Name(name) = &base.kind else {
            return ExprKind::Attribute {
                owner: self.boxed(base),
                name: field.clone(),
            };
        };
        if let Some(deck) = self.deck_named(name) {
            return self.deck_count(deck, name, field);
        }
        let kind = self.meaning_of(name);
        let is_zone = self
            .case
            .zones
            .iter()
            .any(|zone| zone.name.key == field.key);
        let by_zone = match kind {
            ExprKind::Tally { .. } | ExprKind::Lost(_) => true,
            ExprKind::Measure { measure, .. } => self.is_per_zone(measure),
            _ => false,
        };
        let has_rows = match kind {
            ExprKind::Variable { variable, .. } => self.variables[variable].has_cells == Some(true),
            _ => matches!(kind, ExprKind::Table(_)),
        };
        match kind {
            // A measure may name another as the reports do.
            _ if by_zone && is_zone && matches!(self.diagnostics.part, Part::Measure(_)) => {
                let zone = ExprKind::Word(self.symbols.intern(field));
                let zone = self.expr(&field.span, zone);
                self.with_index(name, kind, Some(zone))
            }
            ExprKind::Measure {
                measure: MeasureName::Own(_),
                ..
            } if &*field.key == "never" => self.refuse(
                &field.span,
                format!("no measure can name `{name}.never`"),
                match self.length.fixed() {
                    Some(_) => format!("write `{name} > turns`"),
                    None => format!("write `{name} > length`"),
                },
            ),
            _ if by_zone || has_rows => self.refuse(
                &field.span,
                format!("`{name}` is read with `[ ]`, not `.`"),
                format!("write `{name}[{field}]`"),
            ),
            kind => {
                let kind = self.with_index(name, kind, None);
                ExprKind::Attribute {
                    owner: Box::new(self.expr(&name.span, kind)),
                    name: field.clone(),
                }
            }
        }
    }
}
