//! Semantic analysis: finds every mistake of a case that needs no dice.
//!
//! `resolve` gives each name its meaning and builds the `hir`, `infer` works out what each value
//! can be, and `verify` holds each use of a value to that.

mod declared;
mod diagnostics;
mod hir;
mod ids;
mod infer;
mod order;
mod resolve;
mod shared_set;
mod symbols;
mod tables;
mod types;
mod verify;
mod walk;

use rustc_hash::FxHashSet;

pub use declared::{DeckRule, Parameter, Start};
pub use diagnostics::{Missing, Part};
pub use hir::*;
pub use ids::*;
pub use order::Steps;
pub use symbols::{Lack, Literal, Symbol, Symbols};
pub use tables::{LookUp, LookUpRows, rows_reached};
pub use types::{Class, Types};
pub use verify::{advice_on_missing_rows, dice_in};
pub use walk::{Write, has_statement};

use super::actions::Actions;
use super::length::GameLength;
use super::limits::too_many_instructions;
use super::vocabulary::{Key, Siblings, Vocabulary};
use crate::scenario::{Case, Check, Mistakes, Zone};
use diagnostics::Diagnostics;
use infer::Inferred;

/// The rules of one game: a case, or all the sides of its battle.
pub struct Rules<'a> {
    pub case: &'a Case,
    pub sides: Vec<&'a Case>,
    pub length: GameLength,
    pub actions: Actions,
    vocabulary: &'a Vocabulary,
    pub symbols: Symbols<'a>,
    pub tables: Vec<LookUp>,
    pub parameters: Vec<Parameter<'a>>,
    pub decks: Vec<DeckRule<'a>>,
    pub starts: Vec<Start<'a>>,
    pub variables: Vec<Variable>,
    /// Each side's, and then the battle's.
    pub steps: Vec<StepRule<'a>>,
    pub measures: Vec<MeasureRule<'a>>,
    pub checks: Vec<(&'a Check, Expr)>,
    /// How many loop variables there are, and how many expressions.
    pub items: usize,
    pub expressions: usize,
    /// The parameters, tables and variables that the case reads.
    pub read: FxHashSet<Key>,
}

pub struct Checked<'a> {
    pub rules: Rules<'a>,
    inferred: Inferred,
    pub attributes_read: FxHashSet<(Siblings, Key)>,
    pub mistakes: Mistakes,
    /// For each mistake, the places of the sides that have it.
    pub sides_at_fault: Vec<Vec<usize>>,
    pub missing: Vec<Missing>,
    word_cells: Vec<Option<bool>>,
    /// Whether `[checks]` can be worked out, though a step or measure may misuse a value.
    pub checks_are_sound: bool,
}

pub fn check<'a>(case: &'a Case, vocabulary: &'a Vocabulary) -> Result<Checked<'a>, Mistakes> {
    // What `x.name` means depends on whether `x` holds a side, which only its types tell. So a
    // battle is resolved again for as long as that brings news.
    let mut hints = resolve::Hints::default();
    let (rules, inferred, diagnostics) = loop {
        let mut diagnostics = Diagnostics::new(case.sides().len());
        let (rules, doubts) = resolve::resolve(case, vocabulary, &hints, &mut diagnostics);
        let inferred = infer::infer(&rules).ok_or_else(|| vec![too_many_instructions()])?;
        if case.battle.is_none() || !hints.learn(&rules, &inferred, doubts) {
            break (rules, inferred, diagnostics);
        }
    };
    let mut verifier = verify::Verifier::new(&rules, &inferred, diagnostics);
    verifier.checks();
    let checks_are_sound = verifier.diagnostics.mistakes.is_empty();
    verifier.sections_steps_and_measures();
    let verify::Verifier {
        diagnostics,
        attributes_read,
        word_cells,
        ..
    } = verifier;
    Ok(Checked {
        rules,
        inferred,
        attributes_read,
        word_cells,
        mistakes: diagnostics.mistakes,
        sides_at_fault: diagnostics.sides_at_fault,
        missing: diagnostics.missing,
        checks_are_sound,
    })
}

impl Checked<'_> {
    pub fn types(&self, expr: &Expr) -> &Types {
        &self.inferred.expressions[expr.id]
    }

    /// `None` if the variable has no cells.
    pub fn cells_are_words(&self, variable: VariableId) -> Option<bool> {
        self.word_cells[variable]
    }

    pub fn variable_types(&self, variable: VariableId) -> &Types {
        &self.inferred.variables[variable]
    }
}

impl<'a> Rules<'a> {
    pub fn side_ids(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.sides.len()).map(SideId)
    }

    /// The battle itself has the first side's, if all sides have the same.
    pub fn zones(&self, side: SideId) -> &'a [Zone] {
        let case = self.sides.get(side.0).unwrap_or(&self.sides[0]);
        &case.zones[..self.symbols.zones(side).count()]
    }

    /// `None` outside a battle, and for the battle itself.
    pub fn side_name(&self, side: SideId) -> Option<&str> {
        let word = self.symbols.sides().get(side.0)?;
        Some(self.symbols.shown(*word))
    }

    /// Whether a game can end before its last turn.
    pub fn can_end(&self) -> bool {
        self.actions.ending.is_some()
    }

    /// Whether any case of the file has a `choose`, or this one has after a `--set`.
    pub fn file_chooses(&self) -> bool {
        self.actions.chooses || self.vocabulary.endings.chooses
    }

    /// Whether the file has this one of the [`ENDING_MEASURES`].
    pub fn has_ending_measure(&self, measure: MeasureName) -> bool {
        has_ending_measure(measure, self.length, &self.actions, self.vocabulary)
    }

    /// Every statement, however deep.
    pub fn statements(&self) -> Vec<&Statement> {
        let mut all = Vec::new();
        for statement in self.steps.iter().flat_map(|step| &step.body) {
            statement.walk(&mut |statement| all.push(statement));
        }
        all
    }

    pub fn writes(&self) -> impl Iterator<Item = Write<'_>> {
        self.statements()
            .into_iter()
            .filter_map(Statement::as_write)
    }

    pub fn outermost_expressions(&self) -> impl Iterator<Item = &Expr> {
        let of_steps = self.statements().into_iter().flat_map(Statement::parts);
        let of_measures = self.measures.iter().flat_map(MeasureRule::parts);
        of_steps
            .chain(of_measures)
            .chain(self.checks.iter().map(|(_, condition)| condition))
    }

    /// Visits every expression, however deep.
    pub fn walk<'s>(&'s self, mut visit: impl FnMut(&'s Expr)) {
        for expr in self.outermost_expressions() {
            expr.walk(&mut visit);
        }
    }

    /// Each word or numbered card that a value can be, after the number that stands for it in play.
    pub fn owners<'s>(&'s self, types: &'s Types) -> impl Iterator<Item = (i64, Symbol)> + 's {
        let numbered = types.decks.iter().flat_map(|&deck| {
            let deck = &self.symbols.decks[deck];
            deck.numbers
                .iter()
                .flatten()
                .copied()
                .zip(deck.cards.iter().copied())
        });
        types
            .words
            .iter()
            .map(|&word| (word.number(), word))
            .chain(numbered)
    }
}

fn has_ending_measure(
    measure: MeasureName,
    length: GameLength,
    actions: &Actions,
    vocabulary: &Vocabulary,
) -> bool {
    match measure {
        MeasureName::Wins | MeasureName::Drawn => actions.wins || vocabulary.endings.wins,
        _ => length.fixed().is_none(),
    }
}
