//! Keeps the checked tree of each game of a file, since its warnings and its code need that too.

use std::sync::{Arc, OnceLock};

use super::check::{Checked, check};
use super::program::{Program, Refusal};
use super::vocabulary::Vocabulary;
use crate::scenario::{Case, Mistakes};

/// Past so many games, or so many words and expressions in all, the rest are checked when needed.
const MOST_GAMES: usize = 256;
const MOST_SIZE: usize = 100_000;

self_cell::self_cell!(
    struct Tree {
        owner: (Arc<Case>, Arc<Vocabulary>),
        #[covariant]
        dependent: Checked,
    }
);

/// The cases of each game. The sides of a battle follow each other, and are checked as one.
pub fn by_game(cases: &[Arc<Case>]) -> impl Iterator<Item = &[Arc<Case>]> {
    cases.chunk_by(|_, next| next.place() > 0)
}

/// A case, or all the sides of one battle.
pub struct Game {
    tree: Tree,
    cases: Vec<Arc<Case>>,
    /// Only of a battle, whose sides all need it.
    pub program: OnceLock<Result<Program, Refusal>>,
}

impl Game {
    pub fn check(cases: &[Arc<Case>], vocabulary: &Arc<Vocabulary>) -> Result<Self, Mistakes> {
        let owner = (cases[0].clone(), vocabulary.clone());
        Ok(Self {
            tree: Tree::try_new(owner, |(case, vocabulary)| check(case, vocabulary))?,
            cases: cases.to_vec(),
            program: OnceLock::new(),
        })
    }

    pub fn checked(&self) -> &Checked<'_> {
        self.tree.borrow_dependent()
    }
}

#[derive(Default)]
pub struct Games {
    kept: Vec<Game>,
    size: usize,
}

impl Games {
    pub fn keep(&mut self, game: Game) {
        let Checked {
            rules, mistakes, ..
        } = game.checked();
        self.size += rules.symbols.count() + rules.expressions;
        if mistakes.is_empty() && self.kept.len() < MOST_GAMES && self.size <= MOST_SIZE {
            self.kept.push(game);
        }
    }

    /// The game of this very case. A copy may have been changed, so it has none.
    pub fn of(&self, case: &Case) -> Option<&Game> {
        let is_it = |own: &Arc<Case>| std::ptr::eq(&**own, case);
        self.kept.iter().find(|game| game.cases.iter().any(is_it))
    }
}
