//! Cases judged by several measures at once: their ranks, and which are worth playing.

use super::{Basis, Change, Fact, Field, Group, are_identical, judged_measures};
use crate::records::{CaseName, Findings};
use crate::rules::Measure;
use crate::scenario::Better;
use std::sync::Arc;

/// How many of the cases that beat another are listed, so that the lists stay small.
const MOST_BEATERS: usize = 100;

/// A group's figures for each measure that has a `better`. Rows are indexes into its cases.
pub struct Scores<'a> {
    group: &'a Group<'a>,
    columns: Vec<Column<'a>>,
}

struct Column<'a> {
    measure: &'a Arc<Measure>,
    better: Better,
    field: Field,
}

impl Column<'_> {
    fn beats(&self, a: usize, b: usize) -> bool {
        self.field.beats(a, b, self.better)
    }

    fn is_level(&self, a: usize, b: usize) -> bool {
        are_identical(self.field.figures()[a], self.field.figures()[b])
    }

    /// Having no figure also sets a case apart.
    fn differ(&self, a: usize, b: usize) -> bool {
        let has_value = |row: usize| self.field.figures()[row].value().is_some();
        self.field.compare(a, b).is_ne() || has_value(a) != has_value(b)
    }
}

#[derive(Debug, Clone)]
pub struct Standing {
    pub row: usize,
    /// From 1. Cases that don't clearly differ share a rank.
    pub rank: usize,
    /// The rows that are clearly better on one measure, and better or level on all the rest.
    pub beaten_by: Vec<usize>,
}

/// The order that `compare` gives the cases of one group.
#[derive(Debug, Clone)]
pub struct Ranking {
    /// What it goes by, the weightiest first.
    pub measures: Vec<Arc<Measure>>,
    pub standings: Vec<Standing>,
}

impl Ranking {
    /// One for each of [`Group::all`].
    pub fn all(findings: &Findings) -> Vec<Self> {
        let measures = judged_measures(findings);
        let of_group = |group: &Group| {
            let scores = Scores::new(group, &measures);
            Self {
                measures: scores.measures().into_iter().cloned().collect(),
                standings: scores.standings(),
            }
        };
        Group::all(findings).iter().map(of_group).collect()
    }
}

/// The variants worth playing: each gains something over the reference, and no other beats it.
#[derive(Debug, Clone)]
pub struct Shortlist {
    pub reference: CaseName,
    /// The measures on which the cases clearly differ.
    pub counts: Vec<Arc<Measure>>,
    /// Those with the fewest costs come first.
    pub picks: Vec<Pick>,
    pub basis: Basis,
}

#[derive(Debug, Clone)]
pub struct Pick {
    pub case: CaseName,
    pub gains: Vec<Change>,
    pub costs: Vec<Change>,
}

impl<'a> Scores<'a> {
    /// Earlier measures count first in the ranks.
    pub fn new(group: &'a Group<'a>, measures: &[&'a Arc<Measure>]) -> Self {
        let column = |&measure: &&'a Arc<Measure>| {
            Some(Column {
                measure,
                better: measure.better?,
                field: group.field(measure),
            })
        };
        let columns = measures.iter().filter_map(column).collect();
        Self { group, columns }
    }

    pub fn measures(&self) -> Vec<&'a Arc<Measure>> {
        self.columns.iter().map(|column| column.measure).collect()
    }

    fn beats(&self, a: usize, b: usize) -> bool {
        let columns = || self.columns.iter();
        columns().all(|column| column.beats(a, b) || column.is_level(a, b))
            && columns().any(|column| column.beats(a, b))
    }

    /// Best first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut order: Vec<usize> = (0..self.group.cases.len()).collect();
        order.sort_by_cached_key(|&row| {
            let key = |column: &Column| column.field.key(row, column.better);
            self.columns.iter().map(key).collect::<Vec<_>>()
        });
        let mut standings: Vec<Standing> = Vec::new();
        for (index, &row) in order.iter().enumerate() {
            // A rank is shared with its first holder, so that small steps can't add up.
            let can_share = |rank: &usize| {
                let first = order[rank - 1];
                !self.columns.iter().any(|column| column.differ(first, row))
            };
            let above = standings.last().map(|above| above.rank);
            let beaters = order
                .iter()
                .copied()
                .filter(|&other| self.beats(other, row));
            standings.push(Standing {
                row,
                rank: above.filter(can_share).unwrap_or(index + 1),
                beaten_by: beaters.take(MOST_BEATERS).collect(),
            });
        }
        standings
    }

    /// The rows that clearly beat the reference on every measure.
    pub fn better_on_all(&self) -> Vec<usize> {
        let wins = |&row: &usize| self.columns.iter().all(|column| column.beats(row, 0));
        (1..self.group.cases.len()).filter(wins).collect()
    }

    pub fn shortlist(&self) -> Shortlist {
        let counts = || self.columns.iter().filter(|column| column.field.varies());
        let pick = |row: usize| {
            let change = |column: &Column| Change {
                from: Fact::of_case(self.group.cases[0], column.measure),
                to: Fact::of_case(self.group.cases[row], column.measure),
            };
            Pick {
                case: self.group.cases[row].name.clone(),
                gains: counts().filter(|c| c.beats(row, 0)).map(change).collect(),
                costs: counts().filter(|c| c.beats(0, row)).map(change).collect(),
            }
        };
        let mut unbeaten = self.standings();
        unbeaten.retain(|standing| standing.beaten_by.is_empty());
        let mut picks: Vec<Pick> = unbeaten.iter().map(|standing| pick(standing.row)).collect();
        picks.retain(|pick| !pick.gains.is_empty());
        picks.sort_by_key(|pick| pick.costs.len());
        let bases =
            (self.columns.iter()).map(|column| Basis::of(&self.group.facts(column.measure)));
        Shortlist {
            reference: self.group.reference().name.clone(),
            counts: counts().map(|column| column.measure.clone()).collect(),
            picks,
            basis: bases.sum(),
        }
    }
}
