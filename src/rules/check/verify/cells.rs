//! Checks the indexes of variables that have cells.

use std::collections::{BTreeMap, BTreeSet};

use super::Verifier;
use crate::rules::check::hir::{Expr, ExprKind};
use crate::rules::check::ids::VariableId;
use crate::rules::check::symbols::Symbol;
use crate::rules::check::types::{Class, Types};
use crate::scenario::did_you_mean;

impl Verifier<'_, '_> {
    pub(super) fn cell(&mut self, variable: VariableId, index: &Expr) {
        self.single(index);
        let by_word = match self.class(index) {
            Class::Word => true,
            Class::Number | Class::YesNo => false,
            _ => return,
        };
        if *self.word_cells[variable].get_or_insert(by_word) != by_word {
            let name = &self.rules.variables[variable].name;
            let (is, others) = if by_word {
                ("a word", "numbers")
            } else {
                ("a number", "words")
            };
            self.report(
                index,
                format!("is {is}, but elsewhere the cells of `{name}` go by {others}"),
                "use one or the other",
            );
        }
    }

    /// What is put in a cell that nothing can read is lost, so its name must not be a slip for one
    /// that is read.
    pub(super) fn misspelt_cells(&mut self) {
        /// Keeps the search for near spellings short.
        const MOST_TRIED: usize = 100;
        let (rules, symbols) = (self.rules, &self.rules.symbols);
        let [mut read, mut set]: [BTreeMap<VariableId, Types>; 2] = Default::default();
        // Gather the indexes by which each variable is read, and those by which it is set.
        rules.walk(|expr| {
            if let ExprKind::Variable {
                variable,
                cell: Some(index),
            } = &expr.kind
            {
                read.entry(*variable).or_default().widen(self.types(index));
            }
        });
        for write in rules.writes() {
            if let Some(index) = write.cell {
                set.entry(write.variable)
                    .or_default()
                    .widen(self.types(index));
            }
        }
        // Report a cell that is set and never read only if it is spelt nearly like one that is
        // read.
        let mut tried = 0..MOST_TRIED;
        for (variable, indexes) in read {
            let readable: BTreeSet<Symbol> = indexes
                .words
                .iter()
                .map(|&word| symbols.word(word))
                .collect();
            let in_state = rules.variables[variable]
                .state
                .iter()
                .flat_map(|&state| &rules.starts[state].stated.cells);
            let in_steps = set
                .get(&variable)
                .into_iter()
                .flat_map(|types| types.words.iter().copied());
            let lost = (in_state
                .filter_map(|cell| symbols.find(&cell.name.key))
                .chain(in_steps))
            .filter(|&word| {
                word != Symbol::NONE && symbols.is_only_a_word(word) && !readable.contains(&word)
            });
            for (word, _) in lost.zip(&mut tried) {
                let shown = symbols.shown(word);
                let meant = did_you_mean(
                    shown,
                    readable
                        .iter()
                        .filter(|&&word| word != Symbol::NONE)
                        .map(|&word| symbols.shown(word)),
                );
                if let Some((span, meant)) = symbols.span(word).zip(meant) {
                    let message = format!(
                        "`{}` has a cell `{shown}`, which nothing reads",
                        rules.variables[variable].name
                    );
                    self.diagnostics.add(span, message, meant);
                }
            }
        }
    }
}
