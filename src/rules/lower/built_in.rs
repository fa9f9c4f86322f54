//! The measures that every case reports without being asked: orders, stalls, waits and results.

use super::Lowering;
use super::builder::{NO, YES};
use super::slot::Slot;
use crate::rules::check::{MeasureName, Symbol, Tally};
use crate::rules::code::{Per, Reading, Value};
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::Better;

/// Where the value of a built-in measure comes from.
#[derive(Clone, Copy)]
enum Source {
    Tally(Tally),
    Named(MeasureName),
}

struct BuiltIn {
    family: &'static str,
    role: Role,
    source: Source,
    better: Option<Better>,
    /// For the side, or for any zone.
    label: &'static str,
    /// For one zone, whose name goes at `{}`. `None` if the measure is about the whole side.
    zone_label: Option<&'static str>,
}

/// In the order of the reports.
const BUILT_IN: [BuiltIn; 12] = [
    BuiltIn {
        family: "orders",
        role: Role::Orders,
        source: Source::Tally(Tally::Orders),
        better: None,
        label: "Orders",
        zone_label: None,
    },
    BuiltIn {
        family: "used",
        role: Role::Used,
        source: Source::Tally(Tally::Used),
        better: Some(Better::Higher),
        label: "Orders used",
        zone_label: None,
    },
    BuiltIn {
        family: "wasted",
        role: Role::Wasted,
        source: Source::Named(MeasureName::Wasted),
        better: Some(Better::Lower),
        label: "Orders wasted",
        zone_label: None,
    },
    BuiltIn {
        family: "stall",
        role: Role::Stall,
        source: Source::Tally(Tally::Stall),
        better: Some(Better::Lower),
        label: "The whole side stalls",
        zone_label: None,
    },
    BuiltIn {
        family: "orders",
        role: Role::Orders,
        source: Source::Tally(Tally::Orders),
        better: None,
        label: "Orders for a zone",
        zone_label: Some("Orders for {}"),
    },
    BuiltIn {
        family: "used",
        role: Role::Used,
        source: Source::Tally(Tally::Used),
        better: Some(Better::Higher),
        label: "Orders used by a zone",
        zone_label: Some("Orders used by {}"),
    },
    BuiltIn {
        family: "stall",
        role: Role::Stall,
        source: Source::Tally(Tally::Stall),
        better: Some(Better::Lower),
        label: "A zone stalls",
        zone_label: Some("{} stalls"),
    },
    BuiltIn {
        family: "total_used",
        role: Role::TotalUsed,
        source: Source::Named(MeasureName::TotalUsed),
        better: Some(Better::Higher),
        label: "Orders used in a game",
        zone_label: None,
    },
    BuiltIn {
        family: "stalls",
        role: Role::Stalls,
        source: Source::Named(MeasureName::Stalls),
        better: Some(Better::Lower),
        label: "Turns in which the whole side stalls",
        zone_label: None,
    },
    BuiltIn {
        family: "longest_stall",
        role: Role::LongestStall,
        source: Source::Named(MeasureName::LongestStall),
        better: Some(Better::Lower),
        label: "Longest stall of the whole side",
        zone_label: None,
    },
    BuiltIn {
        family: "drought",
        role: Role::Drought,
        source: Source::Named(MeasureName::Drought),
        better: Some(Better::Lower),
        label: "Longest wait of a zone",
        zone_label: Some("Longest wait for {}"),
    },
    BuiltIn {
        family: "worst_drought",
        role: Role::WorstDrought,
        source: Source::Named(MeasureName::WorstDrought),
        better: Some(Better::Lower),
        label: "Longest wait in any zone",
        zone_label: None,
    },
];

/// Those of a file whose games can end, each with its label.
const OF_ENDINGS: [(&str, Role, MeasureName, &str); 4] = [
    (
        "length",
        Role::Length,
        MeasureName::Length,
        "Turns in a game",
    ),
    (
        "out_of_turns",
        Role::OutOfTurns,
        MeasureName::OutOfTurns,
        "The game runs out of turns",
    ),
    ("wins", Role::Wins, MeasureName::Wins, "The side wins"),
    ("drawn", Role::Drawn, MeasureName::Drawn, "Nobody wins"),
];

impl Lowering<'_> {
    pub fn built_in_measures(&mut self) -> Vec<(Measure, Reading)> {
        let mut measures = Vec::new();
        for built_in in &BUILT_IN {
            for zone in self.zones_or_side(built_in.zone_label.is_some()) {
                measures.push(self.built_in_measure(built_in, zone));
            }
        }
        for (family, role, name, label) in OF_ENDINGS {
            let mut own = self.rules.sides[self.side].measures.iter();
            if self.rules.has_ending_measure(name) && !own.any(|own| &*own.name.key == family) {
                let source = Source::Named(name);
                let built_in = BuiltIn {
                    family,
                    role,
                    source,
                    better: (role == Role::OutOfTurns).then_some(Better::Lower),
                    label,
                    zone_label: None,
                };
                measures.push(self.built_in_measure(&built_in, None));
            }
        }
        measures
    }

    /// The turns in which the side stalls because it never acted. `None` if there can be none.
    pub fn idle_turns(&mut self) -> Option<(Measure, Reading)> {
        let (acted, can_stall) = (
            self.read(Slot::Acted(self.side)),
            self.can_stall(self.side, None),
        );
        let is_idle =
            Some(self.code.select(acted, NO, can_stall)).filter(|&is_idle| is_idle != NO)?;
        // The name is one that no flag can ask for.
        let measure = Measure {
            role: Role::Idle,
            kind: MeasureKind::Chance,
            is_percentage: true,
            ..self.described("", "The side does not act", None, Per::Turn)
        };
        Some((
            measure,
            Reading {
                distribution: false,
                ..self.reading(Per::Turn, is_idle)
            },
        ))
    }

    /// A turn measure leaves out the turns that the side skips.
    pub fn reading(&mut self, per: Per, value: Value) -> Reading {
        let counts = (per == Per::Turn).then(|| self.has_the_turn(self.side));
        Reading {
            counts: counts.filter(|&counts| counts != YES),
            ..Reading::new(per, value)
        }
    }

    fn built_in_measure(&mut self, built_in: &BuiltIn, zone: Option<usize>) -> (Measure, Reading) {
        let (value, per) = match built_in.source {
            Source::Tally(tally) => (self.tally(tally, self.side, zone), Per::Turn),
            Source::Named(name) => (self.measure_value(name, zone), name.per(&[])),
        };
        let mut measure = Measure {
            better: built_in.better,
            role: built_in.role,
            ..self.described(built_in.family, built_in.label, zone, per)
        };
        if let (Some(label), Some(zone)) = (built_in.zone_label, zone) {
            let name = &self.rules.zones(self.side)[zone].name.shown;
            measure.label = capitalised(&label.replace("{}", name));
        }
        if matches!(
            built_in.role,
            Role::Stall | Role::OutOfTurns | Role::Wins | Role::Drawn
        ) {
            measure.kind = MeasureKind::Chance;
            measure.is_percentage = true;
        }
        let mut reading = self.reading(per, value);
        if built_in.role == Role::Stall {
            reading.counts = Some(self.can_stall(self.side, zone)).filter(|&counts| counts != YES);
        }
        reading.is_minor = self.rules.can_end()
            && matches!(
                built_in.role,
                Role::TotalUsed
                    | Role::Stalls
                    | Role::LongestStall
                    | Role::Drought
                    | Role::WorstDrought
            );
        (measure, reading)
    }

    /// One measure for each outcome that the rule can count in each zone.
    pub fn results(&mut self) -> Vec<(Measure, Reading)> {
        let counted = self.memory.iter().filter_map(|(slot, held)| match *slot {
            Slot::Result(side, zone, word) if side == self.side && held.value != NO => {
                Some((zone, word, held.value))
            }
            _ => None,
        });
        let mut counted: Vec<(usize, Symbol, Value)> = counted.collect();
        counted.sort_unstable();
        let rows = counted.into_iter().map(|(zone, word, value)| {
            let word = self.rules.symbols.shown(word);
            let of_zone = self.described("results", &capitalised(word), Some(zone), Per::Turn);
            let name = format!("{}.{word}", of_zone.name);
            let measure = Measure {
                name,
                family_label: "Results".into(),
                role: Role::Results,
                kind: MeasureKind::Result(word.into()),
                ..of_zone
            };
            (
                measure,
                Reading {
                    distribution: false,
                    ..self.reading(Per::Turn, value)
                },
            )
        });
        rows.collect()
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
