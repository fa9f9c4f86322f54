//! How often a side and its zones stall, and for how long.

use super::{Basis, Fact, Field, are_identical};
use crate::records::{CaseName, CaseResult, Figure};
use crate::rules::Role;
use crate::scenario::Better;

#[derive(Debug, Clone)]
pub struct Stalls {
    pub side: Fact,
    /// `None` unless several zones have units.
    pub zones: Option<ZoneStalls>,
    /// Whether some zone has no units, and so is left out.
    pub has_empty_zone: bool,
    pub basis: Basis,
}

#[derive(Debug, Clone)]
pub enum ZoneStalls {
    /// Every zone stalls as often as this one.
    Same(Fact),
    /// No two clearly differ.
    Close { lowest: Fact, highest: Fact },
    /// The zone that stalls most, and those that don't clearly stall less.
    Worst(Vec<Fact>),
}

impl Stalls {
    pub fn of(case: &CaseResult) -> Option<Self> {
        let side = Fact::of_case(case, &case.of_side(Role::Stall)?.measure);
        let measures = case.measures.iter().map(|result| &result.measure);
        let zones: Vec<Fact> = measures
            .filter(|m| m.role == Role::Stall && m.zone.is_some() && !case.is_moot(m))
            .map(|measure| Fact::of_case(case, measure))
            .collect();
        let basis = Basis::of(zones.iter().chain([&side]));
        let field = Field::of_one_sample(zones.iter().map(|zone| zone.figure));
        let worst = field.leaders(Better::Higher);
        let is_twin = |zone: &Fact| are_identical(zone.figure, zones[0].figure);
        let of_zones = if zones.len() < 2 {
            None
        } else if zones.iter().all(is_twin) {
            Some(ZoneStalls::Same(zones[0].clone()))
        } else if worst.len() == zones.len() {
            Some(ZoneStalls::Close {
                lowest: zones[worst[worst.len() - 1]].clone(),
                highest: zones[worst[0]].clone(),
            })
        } else {
            let worst = worst.into_iter().map(|index| zones[index].clone());
            Some(ZoneStalls::Worst(worst.collect()))
        };
        Some(Self {
            side,
            has_empty_zone: zones.len() < case.zones.len(),
            zones: of_zones,
            basis,
        })
    }
}

/// The longest run of stalls that at least half of all games have, or else the chance of any.
#[derive(Debug, Clone)]
pub struct LongWait {
    pub case: CaseName,
    pub turns: i64,
    /// Of a run that long or longer.
    pub chance: Figure,
    pub has_zones: bool,
}

impl LongWait {
    /// `None` if no zone ever stalls.
    pub fn of(case: &CaseResult) -> Option<Self> {
        let result = case.of_side(Role::WorstDrought)?;
        let mut waits = result.distribution.iter().filter_map(|row| {
            let turns = row.outcome.number().filter(|&turns| turns > 0)?;
            Some((turns, row.at_least.filter(|&chance| chance > 0.0)?))
        });
        let usual = waits.clone().rfind(|&(_, at_least)| at_least >= 0.5);
        let (turns, _) = usual.or(waits.next())?;
        Some(Self {
            case: case.name.clone(),
            turns,
            chance: result.chance_of(|outcome| outcome.number() >= Some(turns)),
            has_zones: case.zones.len() > 1,
        })
    }
}
