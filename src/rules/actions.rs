//! Finds which of the statements that change the nature of a game a case has.

use std::sync::Arc;

use super::games::by_game;
use super::syntax::ast::{ExprKind, Statement};
use super::vocabulary::Vocabulary;
use crate::scenario::{Case, Span};

/// In the steps of a case, or any in its battle.
#[derive(Debug, Clone, Default)]
pub struct Actions {
    /// The first `end game` or `win`.
    pub ending: Option<Span>,
    /// Whether it has `end game`, after which nobody has won.
    pub draws: bool,
    pub wins: bool,
    pub loses: bool,
    pub chooses: bool,
}

impl Actions {
    pub fn of(case: &Case, vocabulary: &Vocabulary) -> Self {
        let mut actions = Self::default();
        for step in case.all_steps() {
            let parsed = vocabulary.step(&step.text);
            for statement in &parsed.tree {
                statement.walk(&mut |statement| match statement {
                    Statement::EndGame(span) => actions.note("end", span),
                    Statement::Call { function, .. } => actions.note(&function.key, &function.span),
                    Statement::Assign { value, .. } => {
                        actions.chooses |= matches!(value.kind, ExprKind::Choose(_))
                    }
                    _ => {}
                });
            }
            // One slip in a statement must not also make its ending seem to be missing.
            for name in &parsed.doubtful {
                actions.note(&name.key, &name.span);
            }
        }
        actions
    }

    fn note(&mut self, word: &str, span: &Span) {
        match word {
            "end" => self.draws = true,
            "win" => self.wins = true,
            "lose" => return self.loses = true,
            _ => return,
        }
        self.ending.get_or_insert_with(|| span.clone());
    }
}

/// What the cases of a file have between them.
#[derive(Debug, Clone, Default)]
pub struct Endings {
    pub first: Option<Span>,
    pub is_in_every_case: bool,
    pub wins: bool,
    pub chooses: bool,
}

impl Endings {
    /// For cases that have not been checked, and may have mistakes.
    #[cfg(feature = "workbench")]
    pub fn of_cases(cases: &[Arc<Case>]) -> Self {
        Vocabulary::of(cases, &[]).endings
    }

    pub fn of(cases: &[Arc<Case>], vocabulary: &Vocabulary) -> Self {
        let mut endings = Self {
            is_in_every_case: true,
            ..Self::default()
        };
        for sides in by_game(cases) {
            let actions = Actions::of(&sides[0], vocabulary);
            endings.is_in_every_case &= actions.ending.is_some();
            endings.wins |= actions.wins;
            endings.chooses |= actions.chooses;
            endings.first = endings.first.or(actions.ending);
        }
        endings
    }
}
