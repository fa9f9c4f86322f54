//! What stands out in a distribution or a spread.

use super::{Field, are_identical};
use crate::records::{CaseName, CaseResult, Figure, MeasureResult, Outcome, Unranked};
use crate::rules::Measure;
use crate::scenario::Better;
use std::sync::Arc;

/// Whether a chance was seen often enough, about a hundred times, to be ranked. Among many rare
/// outcomes, those on top are there by luck.
pub fn is_well_seen(chance: Figure) -> bool {
    const MOST_MARGIN: f64 = 0.22;
    chance
        .value()
        .is_some_and(|value| value > 0.0 && chance.margin() <= MOST_MARGIN * value)
}

/// The outcomes of one measure in one case, ranked.
#[derive(Debug, Clone)]
pub struct Likeliest {
    pub case: CaseName,
    pub measure: Arc<Measure>,
    /// Each that can happen, likeliest first. Never empty.
    pub outcomes: Vec<(Outcome, Figure)>,
    pub shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// There is one outcome, or only one was seen.
    Only,
    /// The first is clearly the likeliest.
    Peak,
    /// So many of the first are exactly as likely as each other, and are not all.
    Tie(usize),
    /// All are exactly as likely as each other.
    Flat,
    /// The simulation cannot tell so many of the first apart.
    TooClose(usize),
}

impl Likeliest {
    pub fn of(case: &CaseResult, result: &MeasureResult) -> Option<Self> {
        let mut rows: Vec<_> = result.distribution.iter().collect();
        rows.retain(|row| row.chance.value() > Some(0.0) && row.outcome != Outcome::Other);
        let field = Field::of_one_sample(rows.iter().map(|row| row.chance));
        let has_other = result.distribution.last()?.outcome == Outcome::Other;
        let outcome = |index: usize| (rows[index].outcome.clone(), rows[index].chance);
        Some(Self {
            shape: shape(&field, has_other)?,
            case: case.name.clone(),
            measure: result.measure.clone(),
            outcomes: field
                .order(Better::Higher)
                .into_iter()
                .map(outcome)
                .collect(),
        })
    }

    /// The outcomes that the shape speaks of.
    pub fn leaders(&self) -> &[(Outcome, Figure)] {
        &self.outcomes[..self.shape.leaders(self.outcomes.len())]
    }

    /// The numbers at the lower and upper quartiles, and the chance of one from either to the
    /// other.
    pub fn middle(result: &MeasureResult) -> Option<(i64, i64, Figure)> {
        let (low, high) = (quantile(result, 0.25)?, quantile(result, 0.75)?);
        let is_within = |outcome: &Outcome| outcome.number().is_some_and(|n| low <= n && n <= high);
        Some((low, high, result.chance_of(is_within)))
    }
}

impl Shape {
    fn leaders(self, outcomes: usize) -> usize {
        match self {
            Self::Only | Self::Peak => 1,
            Self::Tie(count) | Self::TooClose(count) => count,
            Self::Flat => outcomes,
        }
    }
}

/// `has_other` says that there are outcomes besides those of the field.
fn shape(field: &Field, has_other: bool) -> Option<Shape> {
    let (leaders, chances) = (field.leaders(Better::Higher), field.figures());
    let top = chances[*leaders.first()?];
    Some(match leaders.len() {
        1 if chances.len() == 1 && !has_other => Shape::Only,
        1 => Shape::Peak,
        count if top.is_simulated() => Shape::TooClose(count),
        count if count == chances.len() && !has_other => Shape::Flat,
        count => Shape::Tie(count),
    })
}

/// The least number that at least this share of the results do not pass.
fn quantile(result: &MeasureResult, share: f64) -> Option<i64> {
    let mut rows = result.distribution.iter();
    let row = rows.find(|row| row.at_most >= Some(share - super::ROUNDING))?;
    row.outcome.number()
}

/// For a `first(...)`, the turn by which it has happened in half of all games, and the chance of
/// that. `None` if the game ends sooner.
pub fn median_turn(case: &CaseResult, result: &MeasureResult) -> Option<(i64, Figure)> {
    let turn = quantile(result, 0.5).filter(|&turn| turn <= case.name.turns.most().into())?;
    let is_by_then = |outcome: &Outcome| outcome.number().is_some_and(|number| number <= turn);
    Some((turn, result.chance_of(is_by_then)))
}

/// The commonest ways for a turn's orders to fall across the zones.
#[derive(Debug, Clone)]
pub struct Commonest<'a> {
    /// Those seen often enough to be ranked, likeliest first. Never empty.
    pub spreads: Vec<(&'a [i64], Figure)>,
    pub shape: Shape,
    /// Whether there are others.
    pub has_more: bool,
}

impl<'a> Commonest<'a> {
    /// It fails if no spread stands out from sampling noise.
    pub fn of(case: &'a CaseResult) -> Result<Self, Unranked> {
        let mut rows: Vec<_> = case.spread.iter().collect();
        rows.retain(|row| row.chance.value() > Some(0.0));
        let listed = rows
            .iter()
            .filter_map(|row| Some((row.orders.as_deref()?, row.chance)));
        let mut spreads: Vec<(&[i64], Figure)> = listed.collect();
        let field = Field::of_one_sample(spreads.iter().map(|(_, chance)| *chance));
        let shape = shape(&field, spreads.len() < rows.len());
        spreads.retain(|(_, chance)| is_well_seen(*chance));
        let shape = (shape.filter(|_| !spreads.is_empty())).ok_or(Unranked::TooSeldom)?;
        if matches!(shape, Shape::TooClose(_)) && !field.varies() {
            return Err(Unranked::TooClose);
        }
        // Equally likely spreads read best from the fewest orders, and from the left.
        for tied in spreads.chunk_by_mut(|a, b| are_identical(a.1, b.1)) {
            tied.sort_by_key(|&(orders, _)| {
                (orders.iter().sum::<i64>(), std::cmp::Reverse(orders))
            });
        }
        Ok(Self {
            has_more: spreads.len() < rows.len(),
            spreads,
            shape,
        })
    }

    pub fn leaders(&self) -> usize {
        self.shape.leaders(self.spreads.len())
    }
}
