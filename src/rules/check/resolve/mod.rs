//! Name resolution: gives every name its one meaning, and so turns the `ast` into the `hir`.

mod calls;
mod expressions;
mod names;
mod statements;

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnostics::{Diagnostics, Part};
use super::hir::{
    BUILT_IN_MEASURES, Expr, ExprKind, Function, MeasureName, MeasureRule, Statement, Variable,
};
use super::ids::{ExprId, ItemId, MeasureId};
use super::symbols::{Literal, Symbols};
use super::{Rules, Start, tables};
use crate::rules::code::Per;
use crate::rules::syntax::{self, Parsed, ast};
use crate::rules::vocabulary::{Key, Vocabulary};
use crate::scenario::{Case, Name, Question, Span};
use names::Meaning;

struct Resolver<'a, 'c> {
    case: &'a Case,
    vocabulary: &'a Vocabulary,
    diagnostics: &'c mut Diagnostics<'a>,
    symbols: Symbols<'a>,
    meanings: FxHashMap<Key, Meaning>,
    variables: Vec<Variable>,
    /// The loop variables in scope, innermost last.
    scope: Vec<(Key, ItemId)>,
    items: usize,
    expressions: usize,
    loop_depth: usize,
    measures: Vec<MeasureRule>,
    earlier_measures: FxHashMap<Key, MeasureId>,
    /// Set once the measure in hand uses `zone` freely.
    zone_item: Option<ItemId>,
    /// Names in this case's unparsed texts.
    doubtful: FxHashSet<Key>,
    read: FxHashSet<Key>,
}

pub fn resolve<'a>(
    case: &'a Case,
    vocabulary: &'a Vocabulary,
    diagnostics: &mut Diagnostics<'a>,
) -> Rules<'a> {
    let mut symbols = Symbols::of(case, vocabulary);
    let tables = tables::flatten(&case.tables, &mut symbols);
    symbols.add_things(case);
    let parameters: Vec<Literal> = case
        .parameters
        .iter()
        .map(|parameter| symbols.hold(&parameter.value))
        .collect();
    let starts: Vec<Start> = case
        .state
        .iter()
        .map(|variable| Start::of(variable, &mut symbols))
        .collect();
    let mut resolver = Resolver {
        case,
        vocabulary,
        diagnostics,
        symbols,
        meanings: FxHashMap::default(),
        variables: Vec::new(),
        scope: Vec::new(),
        items: 0,
        expressions: 0,
        loop_depth: 0,
        measures: Vec::new(),
        earlier_measures: FxHashMap::default(),
        zone_item: None,
        doubtful: FxHashSet::default(),
        read: FxHashSet::default(),
    };
    resolver.declare_sections();
    let steps = resolver.steps();
    let checks = resolver.checks();
    for question in &case.measures {
        resolver.measure(question);
    }
    resolver.refuse_measures_with_one_name();
    let Resolver {
        symbols,
        variables,
        measures,
        items,
        expressions,
        read,
        ..
    } = resolver;
    Rules {
        case,
        vocabulary,
        symbols,
        tables,
        parameters,
        starts,
        variables,
        steps,
        measures,
        checks,
        items,
        expressions,
        read,
    }
}

impl<'a> Resolver<'a, '_> {
    fn steps(&mut self) -> Vec<Vec<Statement>> {
        let case = self.case;
        let texts: Vec<_> = case
            .steps
            .iter()
            .map(|step| (step, self.vocabulary.step(&step.text)))
            .collect();
        for (step, parsed) in &texts {
            self.enter(Part::Step(&step.name), parsed);
        }
        for (step, parsed) in &texts {
            self.diagnostics.part = Part::Step(&step.name);
            self.declare_variables(&parsed.tree);
        }
        let resolved = texts.iter().map(|(step, parsed)| {
            self.diagnostics.part = Part::Step(&step.name);
            self.block(&parsed.tree)
        });
        resolved.collect()
    }

    fn checks(&mut self) -> Vec<Expr> {
        let case = self.case;
        let resolved = case.checks.iter().map(|check| {
            let parsed = self.vocabulary.value(&check.condition);
            self.enter(Part::Check, &parsed);
            match &parsed.tree {
                Some(expr) => self.value(expr),
                None => self.expr(&check.condition.span, ExprKind::Unknown),
            }
        });
        resolved.collect()
    }

    fn enter<Tree>(&mut self, part: Part<'a>, parsed: &Parsed<Tree>) {
        self.diagnostics.part = part;
        for mistake in &parsed.mistakes {
            self.diagnostics.push(mistake.clone());
        }
        for word in &parsed.quoted {
            self.symbols.intern(word);
        }
        self.doubtful
            .extend(parsed.doubtful.iter().map(|name| name.key.clone()));
    }

    fn measure(&mut self, question: &'a Question) {
        self.check_measure_name(&question.name);
        let parsed = self.vocabulary.value(&question.value);
        self.enter(Part::Measure(&question.name), &parsed);
        let (value, over) = match &parsed.tree {
            Some(expr) => self.measure_value(expr),
            None => (self.expr(&question.value.span, ExprKind::Unknown), None),
        };
        let spans_the_game = |expr: &Expr| match expr.kind {
            ExprKind::Call { function, .. } => function.spans_the_game(),
            ExprKind::Measure { measure: name, .. } => name.per(&self.measures) == Per::Game,
            _ => false,
        };
        let is_game = [&value]
            .into_iter()
            .chain(&over)
            .any(|side| side.find(&spans_the_game).is_some());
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
        let built_in = ["orders", "used", "stall", "results"]
            .into_iter()
            .chain(BUILT_IN_MEASURES.map(|(name, _)| name));
        if built_in.into_iter().any(|built_in| built_in == family) {
            let message = format!("`{name}` is the name of a built-in measure");
            self.diagnostics.add(
                &name.span,
                message,
                format!("call yours something else, such as `my_{family}`"),
            );
        } else {
            self.refuse_reserved(name, "measure");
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

    fn expr(&mut self, span: &Span, kind: ExprKind) -> Expr {
        self.expressions += 1;
        Expr {
            id: ExprId(self.expressions - 1),
            span: span.clone(),
            kind,
        }
    }

    /// Notes a mistake, and gives what stands in for the faulty value.
    fn refuse(
        &mut self,
        span: &Span,
        message: impl Into<String>,
        advice: impl Into<String>,
    ) -> ExprKind {
        self.diagnostics.add(span, message, advice);
        ExprKind::Unknown
    }

    fn refuse_reserved(&mut self, name: &Name, role: &str) -> bool {
        let reserved = syntax::is_reserved(&name.key);
        if reserved {
            self.read.insert(name.key.clone());
            let message = format!(
                "`{name}` has a fixed meaning in rules, so it can't be the name of a {role}"
            );
            self.diagnostics.add(
                &name.span,
                message,
                format!("choose another name, such as `my_{}`", name.key),
            );
        }
        reserved
    }
}

impl MeasureName {
    pub fn per(self, own: &[MeasureRule]) -> Per {
        match self {
            Self::Wasted => Per::Turn,
            Self::Own(measure) => own[measure.0].per,
            Self::TotalUsed
            | Self::Stalls
            | Self::LongestStall
            | Self::Drought
            | Self::WorstDrought => Per::Game,
        }
    }
}
