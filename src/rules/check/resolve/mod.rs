//! Name resolution: gives every name its one meaning, and so turns the `ast` into the `hir`.

mod battle;
mod calls;
mod choices;
mod declare;
mod expressions;
mod hints;
mod names;
mod sides;
mod statements;

use rustc_hash::{FxHashMap, FxHashSet};

pub use hints::Hints;

use super::declared::{self, DeckRule};
use super::diagnostics::{Diagnostics, Part};
use super::hir::{
    BUILT_IN_MEASURES, Expr, ExprKind, Function, MeasureName, MeasureRule, StepRule, Variable,
};
use super::ids::{ExprId, ItemId, MeasureId, SideId};
use super::symbols::Symbols;
use super::tables::LookUp;
use super::{Parameter, Rules, tables};
use crate::rules::actions::Actions;
use crate::rules::code::Per;
use crate::rules::length::GameLength;
use crate::rules::syntax::{self, Parsed, ast};
use crate::rules::vocabulary::{Key, Vocabulary};
use crate::scenario::{Case, Check, Name, Question, Span, Step};
use hints::Doubt;
use names::Meaning;

struct Resolver<'a, 'c> {
    /// That of the side in hand. For the battle itself, the first side's.
    case: &'a Case,
    /// Whose names are in scope.
    side: SideId,
    sides: Vec<&'a Case>,
    length: GameLength,
    actions: Actions,
    vocabulary: &'a Vocabulary,
    hints: &'c Hints,
    doubts: Vec<Doubt>,
    diagnostics: &'c mut Diagnostics<'a>,
    symbols: Symbols<'a>,
    tables: Vec<LookUp>,
    parameters: Vec<Parameter<'a>>,
    decks: Vec<DeckRule<'a>>,
    /// For each side, and then for the battle.
    meanings: Vec<FxHashMap<Key, Meaning>>,
    is_in_set_up: bool,
    variables: Vec<Variable>,
    /// The loop variables in scope, innermost last.
    scope: Vec<(Key, ItemId)>,
    items: usize,
    expressions: usize,
    loop_depth: usize,
    measures: Vec<MeasureRule<'a>>,
    earlier_measures: FxHashMap<Key, MeasureId>,
    /// Set once the measure in hand uses `zone` freely.
    zone_item: Option<ItemId>,
    /// Names in this case's unparsed texts.
    doubtful: FxHashSet<Key>,
    read: FxHashSet<Key>,
}

/// Beside the rules is each `x.name` whose `x` might be a side.
pub fn resolve<'a>(
    case: &'a Case,
    vocabulary: &'a Vocabulary,
    hints: &Hints,
    diagnostics: &mut Diagnostics<'a>,
) -> (Rules<'a>, Vec<Doubt>) {
    let (sides, actions) = (case.sides(), Actions::of(case, vocabulary));
    let length =
        GameLength::of(&case.turns, &actions, &vocabulary.endings).unwrap_or_else(|mistake| {
            diagnostics.push(mistake);
            GameLength::AtMost(1)
        });
    let mut symbols = Symbols::of(case, vocabulary);
    let mut tables = tables::flatten(&sides, &mut symbols);
    let decks = declared::decks(case, symbols.battle());
    symbols.add_things(case, decks.iter().map(|deck| (deck.side, deck.stated)));
    for table in tables.iter_mut().filter(|_| case.battle.is_some()) {
        table.claim_units(&symbols);
    }
    let parameters = declared::parameters(case, &mut symbols);
    let starts = declared::starts(case, &mut symbols);
    let mut resolver = Resolver {
        case,
        side: SideId(0),
        meanings: vec![FxHashMap::default(); sides.len() + 1],
        sides,
        length,
        actions,
        vocabulary,
        hints,
        doubts: Vec::new(),
        diagnostics,
        symbols,
        tables,
        parameters,
        decks,
        is_in_set_up: false,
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
    resolver.declare_sections(&starts);
    let steps = resolver.steps(case);
    let mut checks = Vec::new();
    for side in (0..resolver.sides.len()).map(SideId) {
        resolver.turn_to(side);
        resolver.earlier_measures.clear();
        checks.extend(resolver.checks());
        for question in &resolver.case.measures {
            resolver.measure(question);
        }
        resolver.refuse_measures_with_one_name();
        // A goal that names a variable has its own message, which says to make a measure of it.
        let goal = resolver.case.player.goal.as_ref();
        resolver
            .read
            .extend(goal.map(|goal| goal.measure.key.clone()));
    }
    resolver.refuse_words_with_a_meaning();
    let Resolver {
        sides,
        actions,
        doubts,
        symbols,
        tables,
        parameters,
        decks,
        variables,
        measures,
        items,
        expressions,
        read,
        ..
    } = resolver;
    let rules = Rules {
        case,
        sides,
        length,
        actions,
        vocabulary,
        symbols,
        tables,
        parameters,
        decks,
        starts,
        variables,
        steps,
        measures,
        checks,
        items,
        expressions,
        read,
    };
    (rules, doubts)
}

impl<'a> Resolver<'a, '_> {
    /// Starts on the texts of a side, or of the battle.
    fn turn_to(&mut self, side: SideId) {
        self.case = self.sides.get(side.0).unwrap_or(&self.sides[0]);
        (self.side, self.diagnostics.side) = (side, side);
    }

    fn is_battle(&self) -> bool {
        !self.symbols.sides().is_empty()
    }

    /// Whether the text in hand is one of the battle's own steps.
    fn is_for_battle(&self) -> bool {
        self.side == self.symbols.battle()
    }

    fn steps(&mut self, case: &'a Case) -> Vec<StepRule<'a>> {
        let of_battle = case.battle.iter().map(|battle| &battle.steps);
        let by_side = case
            .sides()
            .into_iter()
            .map(|side| &side.steps)
            .chain(of_battle);
        let mut texts: Vec<(SideId, &'a Step, _)> = Vec::new();
        for (side, steps) in (0..).map(SideId).zip(by_side) {
            texts.extend(
                steps
                    .iter()
                    .map(|step| (side, step, self.vocabulary.step(&step.text))),
            );
        }
        for (side, step, parsed) in &texts {
            self.turn_to(*side);
            self.enter(Part::Step(&step.name), parsed);
        }
        // A variable may be read above the statement that sets it, so all are declared first.
        for has_prefix in [false, true] {
            for (side, step, parsed) in &texts {
                self.turn_to(*side);
                self.diagnostics.part = Part::Step(&step.name);
                self.declare_variables(&parsed.tree, has_prefix);
            }
        }
        let resolved = texts.iter().map(|&(side, stated, ref parsed)| {
            self.turn_to(side);
            (self.diagnostics.part, self.is_in_set_up) =
                (Part::Step(&stated.name), stated.is_set_up);
            StepRule {
                side,
                stated,
                body: self.block(&parsed.tree),
            }
        });
        resolved.collect()
    }

    fn checks(&mut self) -> Vec<(&'a Check, Expr)> {
        let case = self.case;
        let resolved = case.checks.iter().map(|check| {
            let parsed = self.vocabulary.value(&check.condition);
            self.enter(Part::Check, &parsed);
            match &parsed.tree {
                Some(expr) => (check, self.value(expr)),
                None => (check, self.expr(&check.condition.span, ExprKind::Unknown)),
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
        } else if !self.refuse_reserved(name, "measure") {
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

    fn expr(&mut self, span: &Span, kind: ExprKind) -> Expr {
        self.expressions += 1;
        Expr {
            id: ExprId(self.expressions - 1),
            side: self.side,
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
            | Self::WorstDrought
            | Self::Length
            | Self::OutOfTurns
            | Self::Wins
            | Self::Drawn => Per::Game,
        }
    }
}

impl Expr {
    /// Whether any part of it looks back over the game.
    pub fn spans_the_game(&self, measures: &[MeasureRule]) -> bool {
        let looks_back = |part: &Expr| match part.kind {
            ExprKind::Call { function, .. } => function.spans_the_game(),
            ExprKind::Measure { measure, .. } => measure.per(measures) == Per::Game,
            _ => false,
        };
        self.find(&looks_back).is_some()
    }
}
