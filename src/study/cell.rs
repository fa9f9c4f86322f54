//! One cell of a sweep: which measures it shows, and their figures once it is worked out.
//!
//! A measure whose value is a word has no mean, so a cell shows the chance of each word instead.

use super::engines::Worked;
use super::show::{Catalogue, has_mean};
use super::subject::CaseId;
use crate::records::{Figure, MeasureResult, Outcome, SweepCell, same_name};
use crate::rules::{GameLength, Measure, MeasureKind, Program};
use crate::scenario::key_of;
use indexmap::IndexMap;
use std::sync::Arc;

pub struct Cell {
    pub id: CaseId,
    /// For each path, an index into its values.
    pub at: Vec<usize>,
    pub is_unchanged: bool,
    pub turns: GameLength,
    pub empty_zones: Vec<usize>,
    pub layout: Layout,
    /// Its program, if that took a search for best play and there was room to keep it.
    pub settled: Option<Box<Program>>,
}

/// The shown measures in their order, each with its index in the cell's program.
#[derive(Clone)]
pub struct Layout(Arc<[(usize, Arc<Measure>)]>);

impl Layout {
    /// Nearly every cell can share the layout of the one before.
    pub fn of(measures: Vec<Measure>, shown: &Catalogue, before: Option<&Self>) -> Self {
        let mut list: Vec<(usize, Measure)> = measures.into_iter().enumerate().collect();
        list.retain(|(_, measure)| shown.has(&measure.name));
        let is_listed = |(index, known): &(usize, Arc<Measure>)| {
            list.iter()
                .any(|(own, measure)| own == index && *measure == **known)
        };
        let is_same = |other: &&Self| other.0.len() == list.len() && other.0.iter().all(is_listed);
        if let Some(before) = before.filter(is_same) {
            return before.clone();
        }
        list.sort_by_cached_key(|(_, measure)| {
            shown
                .measures
                .iter()
                .position(|other| same_name(&other.name, &measure.name))
        });
        let shared = list
            .into_iter()
            .map(|(index, measure)| (index, Arc::new(measure)));
        Self(shared.collect())
    }

    pub fn has_words(&self) -> bool {
        self.0.iter().any(|(_, measure)| !has_mean(measure))
    }

    /// Everything that was worked out for the shown measures, under this cell's own names.
    pub fn results(&self, program: &Program, worked: &Worked) -> Vec<MeasureResult> {
        let result = |(index, measure): &(usize, Arc<Measure>)| MeasureResult {
            measure: measure.clone(),
            ..worked.measure(program, *index)
        };
        self.0.iter().map(result).collect()
    }
}

/// A cell whose word measures still have no figures, since other cells may have other words.
pub struct Recorded {
    pub cell: SweepCell,
    /// For each word measure in turn: its distribution, and the chance of a word that it lacks.
    words: Vec<(MeasureResult, Figure)>,
}

impl Cell {
    pub fn record(&self, side: Option<String>, program: &Program, worked: &Worked) -> Recorded {
        let (mut measures, mut words) = (Vec::new(), Vec::new());
        for (index, measure) in self.layout.0.iter() {
            if has_mean(measure) {
                measures.push((measure.clone(), worked.figure(program, *index)));
            } else {
                measures.push((measure.clone(), Figure::default()));
                words.push((worked.measure(program, *index), worked.unlisted(*index)));
            }
        }
        let cell = SweepCell {
            variant: self.id.variant,
            side,
            at: self.at.clone(),
            is_unchanged: self.is_unchanged,
            turns: self.turns,
            empty_zones: self.empty_zones.clone(),
            games: worked.games(),
            measures,
        };
        Recorded { cell, words }
    }
}

/// Replaces each word measure with the chance of each word that it has in any cell.
pub fn fill_in_words(recorded: Vec<Recorded>) -> Vec<SweepCell> {
    let mut by_measure: IndexMap<String, IndexMap<String, Arc<Measure>>> = IndexMap::new();
    for (result, _) in recorded.iter().flat_map(|recorded| &recorded.words) {
        let known = by_measure.entry(key_of(&result.measure.name)).or_default();
        for row in &result.distribution {
            if let Outcome::Word(word) = &row.outcome {
                let chance = || Arc::new(chance_of(&result.measure, word));
                known.entry(key_of(word)).or_insert_with(chance);
            }
        }
    }
    let fill_in = |Recorded { mut cell, words }: Recorded| {
        let mut words = words.into_iter();
        for (measure, figure) in std::mem::take(&mut cell.measures) {
            let Some((result, unlisted)) = (!has_mean(&measure)).then(|| words.next()).flatten()
            else {
                cell.measures.push((measure, figure));
                continue;
            };
            for (key, chance) in &by_measure[&key_of(&measure.name)] {
                let is_it = |outcome: &Outcome| matches!(outcome, Outcome::Word(word) if key_of(word) == *key);
                let row = result.distribution.iter().find(|row| is_it(&row.outcome));
                cell.measures
                    .push((chance.clone(), row.map_or(unlisted, |row| row.chance)));
            }
        }
        cell
    };
    recorded.into_iter().map(fill_in).collect()
}

/// Its family stays that of the word measure.
fn chance_of(measure: &Measure, word: &str) -> Measure {
    Measure {
        name: format!("{}.{word}", measure.name),
        label: format!("{} is “{word}”", measure.label),
        kind: MeasureKind::Chance,
        is_percentage: true,
        better: None,
        published: None,
        ..measure.clone()
    }
}
