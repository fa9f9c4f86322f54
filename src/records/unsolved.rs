//! The figures that were too big to solve exactly, and what made them so.

use std::mem::discriminant;

use crate::rules::{Label, Measure};

/// The figures that the solver's budget did not reach.
#[derive(Debug, Clone, Default)]
pub struct Unsolved {
    pub measures: Vec<Measure>,
    /// Those whose mean was solved, and not their distribution.
    pub distributions: Vec<Measure>,
    pub spread: bool,
    /// Whether some measure was solved over the game, and not turn by turn.
    pub by_turn: bool,
    /// Indexes into the scenario's variants.
    pub variants: Vec<usize>,
    /// Whether some case that was too big had any figure solved.
    pub in_part: bool,
    /// For each kind of cause, the first figure that had it. A want of budget comes last.
    pub reasons: Vec<Reason>,
}

impl Unsolved {
    pub fn is_empty(&self) -> bool {
        self.variants.is_empty()
    }

    pub fn add_reason(&mut self, reason: Reason) {
        let is_like = |known: &Reason| discriminant(&known.cause) == discriminant(&reason.cause);
        if !self.reasons.iter().any(is_like) {
            self.reasons.push(reason);
            (self.reasons).sort_by_key(|reason| reason.cause == Cause::OtherMeasures);
        }
    }

    pub fn add(&mut self, other: Self) {
        for (known, more) in [
            (&mut self.measures, other.measures),
            (&mut self.distributions, other.distributions),
        ] {
            for measure in more {
                if known.iter().all(|old| old.name != measure.name) {
                    known.push(measure);
                }
            }
        }
        for variant in other.variants {
            if !self.variants.contains(&variant) {
                self.variants.push(variant);
            }
        }
        for reason in other.reasons {
            self.add_reason(reason);
        }
        self.spread |= other.spread;
        self.by_turn |= other.by_turn;
        self.in_part |= other.in_part;
    }
}

/// Why one figure was too big.
#[derive(Debug, Clone)]
pub struct Reason {
    pub figure: Blocked,
    /// An index into the scenario's variants.
    pub variant: usize,
    pub cause: Cause,
}

#[derive(Debug, Clone)]
pub enum Blocked {
    /// When the game ends, and so every figure.
    Ending,
    Measure(Measure),
    Distribution(Measure),
    ByTurn(Measure),
    Spread,
}

/// Each count is what the solver had met when it gave up, so the true one may be far higher.
#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    /// One turn can go too many ways.
    Throws { rolled: Vec<Label>, ways: usize },
    /// One turn takes too many throws.
    LongTurn { rolled: Vec<Label> },
    /// The rule remembers too much. `remembered` is never empty.
    State {
        remembered: Vec<Label>,
        situations: usize,
        turn: Option<u32>,
    },
    /// The measure's own totals and streaks are too much, on top of what the rule remembers.
    Counts {
        streaks: usize,
        has_totals: bool,
        remembered: Vec<Label>,
        situations: usize,
        turn: Option<u32>,
    },
    /// The situations could be followed, but not for so many turns.
    Turns {
        turns: u32,
        may_be_more: bool,
        situations: usize,
    },
    /// It is one of those that get only a small part of the budget, where games can end.
    Minor { remembered: Vec<Label> },
    /// Little of the case's budget was left for it.
    OtherMeasures,
}
