//! Semantic analysis: finds every mistake of a case that needs no dice.
//!
//! `resolve` gives each name its meaning and builds the `hir`, `infer` works out what each value
//! can be, and `verify` holds each use of a value to that.

mod diagnostics;
mod hir;
mod ids;
mod infer;
mod resolve;
mod symbols;
mod tables;
mod types;
mod verify;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

pub use diagnostics::{Missing, Part};
pub use hir::*;
pub use ids::*;
pub use symbols::{Lack, Literal, Symbol, Symbols};
pub use tables::{LookUp, LookUpRows};
pub use types::{Class, Types};

use super::limits::too_many_instructions;
use super::vocabulary::{Key, Siblings, Vocabulary};
use crate::scenario::{Case, Mistakes, StateVariable};
use diagnostics::Diagnostics;
use infer::Inferred;

/// The rules of one case. Its lists run beside those of the case.
pub struct Rules<'a> {
    pub case: &'a Case,
    vocabulary: &'a Vocabulary,
    pub symbols: Symbols<'a>,
    pub tables: Vec<LookUp>,
    pub parameters: Vec<Literal>,
    pub starts: Vec<Start>,
    pub variables: Vec<Variable>,
    pub steps: Vec<Vec<Statement>>,
    pub measures: Vec<MeasureRule>,
    pub checks: Vec<Expr>,
    /// How many loop variables there are, and how many expressions.
    pub items: usize,
    pub expressions: usize,
    /// The parameters, tables and variables that the case reads.
    pub read: FxHashSet<Key>,
}

/// What a state variable holds when a game starts.
pub struct Start {
    pub fill: Option<Literal>,
    /// By the cell's number, or that of its word.
    pub cells: BTreeMap<i64, Literal>,
}

impl Start {
    fn of(variable: &StateVariable, symbols: &mut Symbols) -> Self {
        let cells = variable.cells.iter().map(|cell| {
            let index = cell
                .name
                .key
                .parse()
                .unwrap_or_else(|_| symbols.intern(&cell.name).number());
            (index, symbols.hold(&cell.value))
        });
        Self {
            cells: cells.collect(),
            fill: variable.fill.as_ref().map(|(fill, _)| symbols.hold(fill)),
        }
    }
}

pub struct Checked<'a> {
    pub rules: Rules<'a>,
    inferred: Inferred,
    pub attributes_read: FxHashSet<(Siblings, Key)>,
    pub mistakes: Mistakes,
    pub missing: Vec<Missing>,
    word_cells: Vec<Option<bool>>,
    /// Whether `[checks]` can be worked out, though a step or measure may misuse a value.
    pub checks_are_sound: bool,
}

pub fn check<'a>(case: &'a Case, vocabulary: &'a Vocabulary) -> Result<Checked<'a>, Mistakes> {
    let mut diagnostics = Diagnostics::new();
    let rules = resolve::resolve(case, vocabulary, &mut diagnostics);
    let inferred = infer::infer(&rules).ok_or_else(|| vec![too_many_instructions()])?;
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

impl Rules<'_> {
    /// Every statement, however deep.
    pub fn statements(&self) -> Vec<&Statement> {
        let mut all = Vec::new();
        for statement in self.steps.iter().flatten() {
            statement.walk(&mut |statement| all.push(statement));
        }
        all
    }

    fn outermost_expressions(&self) -> impl Iterator<Item = &Expr> {
        let of_steps = self.statements().into_iter().flat_map(Statement::parts);
        let of_measures = self
            .measures
            .iter()
            .flat_map(|measure| [&measure.value].into_iter().chain(&measure.over));
        of_steps.chain(of_measures).chain(&self.checks)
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
