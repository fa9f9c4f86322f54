//! Name resolution: gives every name its one meaning, and so turns the `ast` into the `hir`.

mod battle;
mod calls;
mod choices;
mod decks;
mod declare;
mod expressions;
mod hints;
mod lists;
mod measures;
mod names;
mod sides;
mod statements;
mod unknown;

use rustc_hash::{FxHashMap, FxHashSet};

pub use hints::Hints;

use super::declared::{self, DeckRule};
use super::diagnostics::{Diagnostics, Part};
use super::hir::{Expr, ExprKind, MeasureRule, StepRule, Variable};
use super::ids::{ExprId, ItemId, MeasureId, SideId};
use super::symbols::Symbols;
use super::tables::LookUp;
use super::{Parameter, Rules, tables};
use crate::rules::actions::Actions;
use crate::rules::length::GameLength;
use crate::rules::syntax::{Parsed, ast};
use crate::rules::vocabulary::{Key, Vocabulary};
use crate::scenario::{Case, Check, Span, Step};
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
        resolver.measures_of_side();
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

    /// As [`Self::refuse`], for what has no stand-in.
    fn reject<T>(
        &mut self,
        span: &Span,
        message: impl Into<String>,
        advice: impl Into<String>,
    ) -> Option<T> {
        self.diagnostics.add(span, message, advice);
        None
    }

    /// Resolves a faulty part, only so that what it names is not reported as unread.
    fn quietly<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) {
        let known = self.diagnostics.mistakes.len();
        resolve(self);
        self.diagnostics.truncate(known);
    }

    fn mark_read<'e>(&mut self, faulty: impl IntoIterator<Item = &'e ast::Expr>) {
        self.quietly(|resolver| {
            for expr in faulty {
                resolver.value(expr);
            }
        });
    }
}
