//! What the search for best play needs to know of a program: who wants what, and who decides where.
//!
//! A `choose` is lowered as a roll with a face for each option, which is random play. Best play
//! replaces that roll.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::code::{Reading, Value};
use super::program::{Measure, Showing};
use crate::scenario::{Name, Span};

#[derive(Debug, Clone)]
pub struct Play {
    /// For each side. `None` if it has no goal, or plays at random.
    pub players: Vec<Option<Player>>,
    /// Those of the sides that play their best, in the order of play.
    pub choices: Vec<Arc<Choice>>,
    pub decisions: Vec<Decision>,
    /// For each choice, how many times the code has it. A copy with one option is no decision.
    pub copies: Vec<usize>,
    /// What a play aid calls each total, streak and peak.
    pub running: Vec<(Value, String)>,
}

/// A side that plays its best toward a goal.
#[derive(Debug, Clone)]
pub struct Player {
    /// `None` if it plays to win.
    pub goal: Option<Measure>,
    pub wants_highest: bool,
    pub reading: Reading,
}

/// One `choose` as it is written.
#[derive(Debug)]
pub struct Choice {
    pub side: usize,
    pub step: Name,
    /// Of the `choose(...)` alone.
    pub span: Span,
    /// Where the whole statement is in the text of its step.
    pub range: Range<usize>,
    pub statement: String,
    /// From 1, if the step has that text more than once.
    pub occurrence: Option<usize>,
    /// The marks that end the step's text in its file: a quote, or three.
    pub closing: String,
    /// What is left of the `=`.
    pub variable: String,
    pub form: Form,
    pub showing: Showing,
    /// What the side can say of each word, by its number. Of a numbered card too, if it holds them.
    pub things: BTreeMap<i64, Thing>,
}

/// The options as they are written.
#[derive(Debug)]
pub enum Form {
    List {
        item: String,
        list: String,
        condition: Option<String>,
    },
    Values(Vec<String>),
    Hand {
        item: String,
        deck: String,
    },
}

#[derive(Debug, Default)]
pub struct Thing {
    /// The cell that it stands for as an index.
    pub cell: i64,
    /// As rule text. `None` if it cannot be written.
    pub text: Option<String>,
    /// Among the side's zones, from the left.
    pub place: Option<i64>,
    /// Those that are numbers or yes/nos.
    pub attributes: Vec<(String, i64)>,
}

/// One place in the code where a choice is made. Loops that are written out give it several.
#[derive(Debug, Clone)]
pub struct Decision {
    /// An index into [`Play::choices`].
    pub choice: usize,
    /// The roll that stands for it.
    pub pick: Value,
    /// The option that the pick gives.
    pub chosen: Value,
    pub facts: Vec<Fact>,
}

/// Something that the player can see at a decision, and that may still bear on the goal.
#[derive(Debug, Clone)]
pub struct Fact {
    pub name: Arc<FactName>,
    pub value: Value,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FactName {
    /// For a play aid: `done[left]`.
    pub shown: String,
    /// As the side would write it in a rule. `None` if it cannot.
    pub text: Option<String>,
    /// For a cell, the text before its `[`, and which it is.
    pub cell_of: Option<(String, i64)>,
    /// For a count of cards, which they are: `cards in hand`.
    pub heap: Option<String>,
    pub showing: Showing,
}

impl FactName {
    /// Of a number that no rule can read.
    pub fn unwritten(shown: String) -> Self {
        Self {
            shown,
            text: None,
            cell_of: None,
            heap: None,
            showing: Showing::Number,
        }
    }

    /// What it has in common with the other cells of its variable, or the other cards of its heap.
    pub fn family(&self) -> Option<&str> {
        let variable = self.cell_of.as_ref().map(|(variable, _)| variable);
        variable.or(self.heap.as_ref()).map(String::as_str)
    }

    pub fn written(text: String, showing: Showing) -> Self {
        Self {
            text: Some(text.clone()),
            showing,
            ..Self::unwritten(text)
        }
    }
}

impl Play {
    /// Every value of the code that it names.
    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let goals = self.players.iter_mut().flatten().flat_map(|player| {
            let reading = &mut player.reading;
            let others = reading.over.iter_mut().chain(&mut reading.counts);
            [&mut reading.value].into_iter().chain(others)
        });
        let decisions = self.decisions.iter_mut().flat_map(|decision| {
            let facts = decision.facts.iter_mut().map(|fact| &mut fact.value);
            [&mut decision.pick, &mut decision.chosen]
                .into_iter()
                .chain(facts)
        });
        let running = self.running.iter_mut().map(|(value, _)| value);
        goals.chain(decisions).chain(running)
    }
}
