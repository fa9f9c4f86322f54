//! Which of several cases does best by one measure.

use super::{Basis, Fact, Field};
use crate::records::Figure;
use crate::scenario::Better;

/// One measure in a reference case and in its rivals.
#[derive(Debug, Clone)]
pub struct Contest {
    pub reference: Fact,
    /// Those that have a figure.
    pub rivals: Vec<Fact>,
    pub lead: Lead,
    pub basis: Basis,
}

/// In each list the furthest comes first, and then those that it does not clearly beat.
#[derive(Debug, Clone)]
pub enum Lead {
    /// There is no rival.
    Alone,
    /// All have the very same figure.
    Level,
    /// No two clearly differ.
    TooClose,
    /// By the measure's `better`, the first of these clearly beats the reference.
    Best(Vec<Fact>),
    /// None clearly beats the reference, which clearly beats the first of these, if there are any.
    Unbeaten { worst: Vec<Fact> },
    /// The measure has no `better`, and these lie furthest from the reference.
    Furthest(Better, Vec<Fact>),
}

impl Contest {
    /// The first fact that has a value is the reference. `None` if none has.
    pub fn of(facts: impl IntoIterator<Item = Fact>) -> Option<Self> {
        Self::judged_by(facts, Field::new)
    }

    /// As [`Self::of`], for figures that need another kind of field.
    pub fn judged_by(
        facts: impl IntoIterator<Item = Fact>,
        field: fn(Vec<Figure>) -> Field,
    ) -> Option<Self> {
        let has_value = |fact: &Fact| fact.figure.value().is_some();
        let facts: Vec<Fact> = facts.into_iter().filter(has_value).collect();
        let (reference, rivals) = facts.split_first()?;
        let basis = Basis::of(&facts);
        let field = field(facts.iter().map(|fact| fact.figure).collect());
        let ahead = |end| -> Vec<Fact> {
            let indexes = ahead_of_reference(&field, end).into_iter();
            indexes.map(|index| facts[index].clone()).collect()
        };
        let lead = if rivals.is_empty() {
            Lead::Alone
        } else if field.is_level() {
            Lead::Level
        } else if !field.varies() {
            Lead::TooClose
        } else if let Some(better) = reference.measure.better {
            match ahead(better) {
                best if best.is_empty() => Lead::Unbeaten {
                    worst: ahead(opposite(better)),
                },
                best => Lead::Best(best),
            }
        } else {
            let reach = |end| {
                let furthest = ahead_of_reference(&field, end).first().copied();
                furthest.map_or(0.0, |index| field.clear_gap(index, 0))
            };
            let is_lower = reach(Better::Lower) > reach(Better::Higher);
            let end = if is_lower {
                Better::Lower
            } else {
                Better::Higher
            };
            match ahead(end) {
                // Two rivals differ, and the reference is too uncertain to differ from either.
                furthest if furthest.is_empty() => Lead::TooClose,
                furthest => Lead::Furthest(end, furthest),
            }
        };
        Some(Self {
            reference: reference.clone(),
            rivals: rivals.to_vec(),
            lead,
            basis,
        })
    }

    /// Whether some cases clearly differ.
    pub fn tells_apart(&self) -> bool {
        !matches!(self.lead, Lead::Alone | Lead::Level | Lead::TooClose)
    }

    /// The rivals that the verdict names.
    pub fn named(&self) -> &[Fact] {
        match &self.lead {
            Lead::Alone | Lead::Level | Lead::TooClose => &[],
            Lead::Best(named) | Lead::Unbeaten { worst: named } | Lead::Furthest(_, named) => named,
        }
    }

    /// The facts with the lowest and the highest value.
    pub fn ends(&self) -> [&Fact; 2] {
        let all: Vec<&Fact> = [&self.reference].into_iter().chain(&self.rivals).collect();
        let field = Field::new(all.iter().map(|fact| fact.figure));
        [Better::Lower, Better::Higher].map(|end| all[field.top(end).unwrap_or(0)])
    }
}

fn opposite(end: Better) -> Better {
    match end {
        Better::Higher => Better::Lower,
        Better::Lower => Better::Higher,
    }
}

/// The furthest rival that clearly passes the reference, then the rivals that it does not beat.
fn ahead_of_reference(field: &Field, end: Better) -> Vec<usize> {
    let order = field.order(end);
    let Some(&top) = order.iter().find(|&&index| field.beats(index, 0, end)) else {
        return Vec::new();
    };
    let is_close = |&index: &usize| index != top && !field.beats(top, index, end);
    let close = order.into_iter().filter(is_close);
    [top].into_iter().chain(close).collect()
}

/// A clear change in one measure, from a reference to another case.
#[derive(Debug, Clone)]
pub struct Change {
    pub from: Fact,
    pub to: Fact,
}

impl Change {
    pub fn is_rise(&self) -> bool {
        self.to.figure.value() > self.from.figure.value()
    }
}

/// The largest clear change that any case makes to any of several measures on one scale.
#[derive(Debug, Clone)]
pub struct Shift {
    pub largest: Change,
    /// The index of its column.
    pub column: usize,
    /// The largest change the other way that the same case makes.
    pub opposite: Option<Change>,
}

impl Shift {
    /// Each column has one measure in every case, with the reference first.
    pub fn of(columns: &[Vec<Fact>]) -> Option<Self> {
        let mut changes = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let field = Field::new(column.iter().map(|fact| fact.figure));
            for (row, fact) in column.iter().enumerate().skip(1) {
                let size = field.clear_gap(row, 0);
                if size > 0.0 {
                    let (from, to) = (column[0].clone(), fact.clone());
                    let rank = super::difference::sort_key(Some(-size));
                    changes.push((rank, index, Change { from, to }));
                }
            }
        }
        changes.sort_by_key(|(rank, ..)| *rank);
        let mut changes = changes.into_iter();
        let (_, column, largest) = changes.next()?;
        let mut changes = changes.map(|(.., change)| change);
        let opposite = changes
            .find(|other| other.to.case == largest.to.case && other.is_rise() != largest.is_rise());
        Some(Self {
            largest,
            column,
            opposite,
        })
    }
}
