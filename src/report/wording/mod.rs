//! Puts conclusions into words. Nothing here compares figures.
//!
//! A user's label may be a clause or a noun phrase, so it stands before a colon or in quotation
//! marks, and no verb depends on it.

pub mod aids;
mod caveats;
mod contest;
mod control;
mod endings;
pub mod few_games;
mod figure;
mod luck;
mod method;
mod names;
pub mod odds;
mod paragraph;
mod players;
mod published;
mod question;
mod roll;
mod sentences;
mod stalls;
mod trend;
mod tuning;
mod unsolved;

pub use control::{NO_MERIT, OPPOSED, WORTH};
pub use figure::{clearly, how_often, occasions, remarks, way};
pub use luck::{games_that_count, logged_value, one_in, tail_words};
pub use names::{capitalised, in_game, short, spaced, uncapitalised};
pub use paragraph::Paragraph;
pub use published::true_figure;
pub use roll::{Line, Telling};

use crate::conclusions::Group;
use crate::records::Findings;
use crate::rules::Measure;
use std::cell::RefCell;
use std::sync::Arc;

/// Who the words are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// Whoever typed the command, and needs the names that flags take.
    Terminal,
    /// A stranger, who gets labels and hears of no flag.
    Page,
}

/// Something that a stranger needs explained where it first appears.
#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Stall,
    Variant {
        scenario: usize,
        variant: usize,
    },
    /// The measures that a shortlist goes by.
    Counts(Vec<Arc<Measure>>),
    Simulated,
}

/// Words the findings of one study in one voice.
pub struct Writer<'a> {
    pub findings: &'a Findings,
    pub voice: Voice,
    pub groups: Vec<Group<'a>>,
    /// Whether the report holds more than one variant or scenario.
    has_rivals: bool,
    /// Each term used since [`Self::take_terms`].
    terms: RefCell<Vec<Term>>,
}

impl<'a> Writer<'a> {
    pub fn new(findings: &'a Findings, voice: Voice) -> Self {
        Self {
            findings,
            voice,
            groups: Group::all(findings),
            has_rivals: findings.variants().len() > 1,
            terms: RefCell::default(),
        }
    }

    pub fn is_for_page(&self) -> bool {
        self.voice == Voice::Page
    }

    /// The terms in whatever has been worded since the last call, in their order.
    pub fn take_terms(&self) -> Vec<Term> {
        self.terms.take()
    }

    fn uses(&self, term: Term) {
        /// No page explains more at one place.
        const MOST_TERMS: usize = 64;
        let mut terms = self.terms.borrow_mut();
        // Sides may go by different counts, and those are explained as one list.
        for known in terms.iter_mut() {
            if let (Term::Counts(known), Term::Counts(more)) = (known, &term) {
                for measure in more {
                    if known.iter().all(|old| old.name != measure.name) {
                        known.push(measure.clone());
                    }
                }
                return;
            }
        }
        if terms.len() < MOST_TERMS && !terms.contains(&term) {
            terms.push(term);
        }
    }

    /// Advice on flags, which is of no use to a stranger.
    fn tip(&self, advice: &str) -> String {
        if self.is_for_page() {
            String::new()
        } else {
            format!(" {advice}")
        }
    }
}
