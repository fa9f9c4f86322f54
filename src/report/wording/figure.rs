//! A figure as a table, a chart or a sentence has it, and what must be said beside it.

use super::{Term, Writer};
use crate::conclusions::{Basis, Change, Fact};
use crate::records::Figure;
use crate::report::figures::{Unit, percent};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind};
use crate::text::counted;

/// `turns` or `games`: what a measure's chances are shares of.
pub fn occasions(measure: &Measure) -> &'static str {
    match measure.per {
        Per::Turn => "turns",
        Per::Game => "games",
    }
}

/// `in 34% of turns`, or `in all turns`.
pub fn how_often(chance: Figure, occasions: &str, decimals: usize) -> String {
    match chance.exact {
        Some(0.0) => format!("in no {occasions}"),
        Some(1.0) => format!("in all {occasions}"),
        _ => format!(
            "in {} of {occasions}",
            Unit::Percent.figure(chance, decimals)
        ),
    }
}

/// The word that hedges a verdict of no difference, with its space, unless the figures are sure.
pub fn clearly(basis: Basis) -> &'static str {
    if basis.is_sure() { "" } else { "clearly " }
}

/// `up` or `down`.
pub fn way(change: &Change) -> &'static str {
    if change.is_rise() { "up" } else { "down" }
}

/// What goes before a figure in a sentence, if it is only a lower bound.
pub(super) fn at_least(figure: Figure) -> &'static str {
    if figure.is_cut_off() { "at least " } else { "" }
}

impl Writer<'_> {
    /// A figure among others: `33.9%`, `~34%` or `≥25.0`.
    pub fn cell(&self, unit: Unit, figure: Figure, decimals: usize) -> String {
        let bound = if self.is_for_page() { "≥" } else { ">=" };
        let bound = if figure.is_cut_off() { bound } else { "" };
        format!("{bound}{}", unit.figure(figure, decimals))
    }

    /// A figure in a sentence: `33.9%` or `at least 25.0`.
    pub fn amount(&self, fact: &Fact, decimals: usize) -> String {
        self.note_method(fact.figure);
        let figure = Unit::of(&fact.measure).figure(fact.figure, decimals);
        format!("{}{figure}", at_least(fact.figure))
    }

    pub fn note_method(&self, figure: Figure) {
        if figure.is_simulated() {
            self.uses(Term::Simulated);
        }
    }

    /// With what it is a figure of: `26.3% of turns` or `3.00 on average`.
    pub fn with_unit(&self, fact: &Fact, decimals: usize) -> String {
        let amount = self.amount(fact, decimals);
        match fact.measure.kind {
            _ if fact.figure.value().is_none() => amount,
            MeasureKind::Chance => format!("{amount} of {}", occasions(&fact.measure)),
            MeasureKind::Share => amount,
            _ => format!("{amount} on average"),
        }
    }

    /// As [`Self::with_unit`], with `never` and `always` for the certainties.
    pub fn stated(&self, fact: &Fact, decimals: usize) -> String {
        match (&fact.measure.kind, fact.figure.exact) {
            (MeasureKind::Chance, Some(0.0)) => "never".into(),
            (MeasureKind::Chance, Some(1.0)) => "always".into(),
            _ => self.with_unit(fact, decimals),
        }
    }
}

/// The sentences that must go wherever figures on this basis go.
pub fn remarks(basis: Basis) -> Vec<String> {
    let mark = if basis.is_simulated { "about " } else { "" };
    // It follows "up to", so it is rounded and never `>99%`.
    let rounded = |share: f64| percent(if share < 0.995 { share } else { 1.0 }, 0);
    let cut_off = basis.cut_off.map(|cut| {
        let share = rounded(cut.never);
        let turns = counted(cut.turns.into(), "turn");
        format!(
            "Play stops after {turns}, and in up to {mark}{share} of games the thing awaited has \
             not happened by then. Those count as {}, so its true average is higher and may rank \
             differently.",
            cut.turns + 1
        )
    });
    let lengths = basis.unlike_lengths().map(|(shortest, longest)| {
        format!(
            "The games differ in length, from {shortest} to {longest} turns, so these figures \
             are not like for like."
        )
    });
    let left_out = basis.left_out.map(|share| {
        let share = rounded(share);
        format!(
            "In up to {mark}{share} of games the thing awaited never happens, and its figures \
             leave those games out."
        )
    });
    cut_off.into_iter().chain(left_out).chain(lengths).collect()
}
