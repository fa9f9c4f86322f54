//! Words for how often a side and its zones stall, and for how long.

use super::figure::how_often;
use super::odds::with_fraction;
use super::{Term, Writer};
use crate::conclusions::{Fact, LongWait, Stalls, ZoneStalls, are_identical};
use crate::records::Fraction;

use crate::text::some_named;

impl Writer<'_> {
    /// `stalls in 33.9% of turns (247/729)`, or `never stalls`.
    fn stalling(&self, fact: &Fact) -> String {
        match fact.figure.exact {
            Some(0.0) => "never stalls".into(),
            Some(1.0) => "always stalls".into(),
            _ => with_fraction(
                format!("stalls in {}", self.with_unit(fact, 1)),
                self.short_fraction(fact),
            ),
        }
    }

    fn short_fraction(&self, fact: &Fact) -> Option<Fraction> {
        let cases = self.findings.cases.iter();
        let results = cases.filter(|case| case.name.has_variant_of(&fact.case));
        // Sides with one figure share a sentence, so each needs the proof.
        let alike = results
            .filter_map(|case| case.find(&fact.measure.name))
            .filter(|result| are_identical(result.figure, fact.figure));
        let fraction = alike
            .map(|result| result.fraction)
            .reduce(|a, b| a.filter(|_| a == b))?;
        fraction.filter(|fraction| fraction.denominator <= 1000)
    }

    pub(super) fn stalls(&self, stalls: &Stalls) -> String {
        self.uses(Term::Stall);
        let each = if stalls.has_empty_zone {
            "each zone with units"
        } else {
            "each zone"
        };
        let name = |zone: &Fact| self.zone(zone.measure.zone_name.as_deref().unwrap_or_default());
        let between = |lowest: &Fact, highest: &Fact| {
            let (low, high) = (self.amount(lowest, 1), self.amount(highest, 1));
            let range = if low == high {
                low
            } else {
                format!("{low} to {high}")
            };
            format!("stalls in {range} of turns")
        };
        let zones = stalls.zones.as_ref().map(|zones| match zones {
            ZoneStalls::Same(zone) => format!("{each} {}", self.stalling(zone)),
            ZoneStalls::Close { lowest, highest } => format!("{each} {}", between(lowest, highest)),
            ZoneStalls::Worst(worst) => match &worst[..] {
                [only] => format!("the worst zone, {}, {}", name(only), self.stalling(only)),
                _ => format!(
                    "the worst zones are {}: each {}",
                    some_named(worst, 4, name),
                    between(&worst[worst.len() - 1], &worst[0]),
                ),
            },
        });
        let side = format!("the whole side {}", self.stalling(&stalls.side));
        zones.map_or(side.clone(), |zones| format!("{zones}, and {side}"))
    }

    pub fn long_wait(&self, wait: &LongWait) -> String {
        self.uses(Term::Stall);
        self.note_method(wait.chance);
        let who = if wait.has_zones {
            "some zone"
        } else {
            "the side"
        };
        let run = match wait.turns {
            1 => "at least once".into(),
            turns => format!("{turns} or more turns running"),
        };
        format!("{who} stalls {run} {}", how_often(wait.chance, "games", 0))
    }
}
