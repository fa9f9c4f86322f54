//! Findings in, their cases out as charts and pages need them: grouped by side, and named.

use super::drawing::Hue;
use super::plots::Heading;
use super::reading::Method;
use super::wording::{capitalised, is_built_in, quoted, short};
use crate::report::figures;
use crate::rules::{Measure, MeasureKind};
use crate::scenario::key_of;
use crate::study::records::{CaseResult, Figure, Findings};

pub const BASELINE: &str = "baseline";

pub struct Cases<'a> {
    pub findings: &'a Findings,
    /// The cases that are compared with each other, the yardstick first. Several scenarios make one such list.
    pub sides: Vec<Vec<&'a CaseResult>>,
    /// A zone's place here gives its colour everywhere.
    zones: Vec<String>,
}

impl<'a> Cases<'a> {
    pub fn of(findings: &'a Findings) -> Self {
        let (mut sides, mut zones) = (Vec::<Vec<&CaseResult>>::new(), Vec::new());
        for case in &findings.cases {
            match sides
                .iter_mut()
                .find(|side| findings.scenarios.len() > 1 || side[0].side == case.side)
            {
                Some(side) => side.push(case),
                None => sides.push(vec![case]),
            }
            for key in case.zones.iter().map(|zone| key_of(&zone.name)) {
                if !zones.contains(&key) {
                    zones.push(key);
                }
            }
        }
        for side in &mut sides {
            let yardstick = side.iter().position(|case| case.is_yardstick).unwrap_or(0);
            side[..=yardstick].rotate_right(1);
        }
        Self {
            findings,
            sides,
            zones,
        }
    }

    pub fn has_several_scenarios(&self) -> bool {
        self.findings.scenarios.len() > 1
    }

    pub fn title(&self) -> String {
        let titles: Vec<&str> = self
            .findings
            .scenarios
            .iter()
            .map(|scenario| scenario.title.as_str())
            .collect();
        if let [first, second] = titles[..] {
            format!("{first} against {second}")
        } else {
            figures::listed(&titles)
        }
    }

    /// The place of a case's scenario.
    pub fn scenario_of(&self, case: &CaseResult) -> usize {
        self.findings
            .scenarios
            .iter()
            .position(|scenario| scenario.name == case.scenario)
            .unwrap_or(0)
    }

    /// The title of a scenario, or its name where another has that title.
    pub fn scenario_name(&self, place: usize) -> &str {
        let (all, scenario) = (&self.findings.scenarios, &self.findings.scenarios[place]);
        if all
            .iter()
            .filter(|other| other.title == scenario.title)
            .count()
            > 1
        {
            &scenario.name
        } else {
            &scenario.title
        }
    }

    /// What tells a case from the others in its list.
    pub fn name(&self, case: &CaseResult) -> String {
        if !self.has_several_scenarios() {
            return case.variant.clone();
        }
        let scenario = self.scenario_name(self.scenario_of(case));
        let is_shared = || {
            self.findings
                .cases
                .iter()
                .any(|other| other.variant == case.variant && other.scenario != case.scenario)
        };
        let name = match case.variant.as_str() {
            BASELINE => scenario.to_owned(),
            variant if is_shared() => format!("{variant} ({scenario})"),
            variant => variant.to_owned(),
        };
        case.side
            .as_ref()
            .map_or(name.clone(), |side| format!("{name}, {side}"))
    }

    /// A case in a sentence: `the baseline` or `“pull”`.
    pub fn mention(&self, case: &CaseResult) -> String {
        mention(&self.name(case))
    }

    /// ` for Vikings`, unless the name of the case has its side.
    pub fn for_side(&self, case: &CaseResult) -> String {
        case.side
            .as_ref()
            .filter(|_| !self.has_several_scenarios())
            .map_or(String::new(), |side| format!(" for {}", short(side)))
    }

    /// ` for Vikings, under the baseline`, with only what is needed to tell a case from all others.
    pub fn setting(&self, case: &CaseResult) -> String {
        let is_alone = self.sides.iter().all(|side| side.len() == 1) && case.variant == BASELINE;
        self.for_side(case)
            + &if is_alone {
                String::new()
            } else {
                format!(", under {}", self.mention(case))
            }
    }

    /// A file's name: what is shown, then the side.
    pub fn file_name(&self, subject: &str, case: &CaseResult) -> String {
        format!(
            "{subject} {}",
            self.for_side(case).trim_start_matches(" for ")
        )
    }

    pub fn zone(&self, case: &CaseResult, zone: usize) -> Heading {
        let name = &case.zones[zone].name;
        Heading::new(
            capitalised(name),
            Hue::Zone(
                self.zones
                    .iter()
                    .position(|key| *key == key_of(name))
                    .unwrap_or(zone),
            ),
        )
    }

    /// A key to the colours of several scenarios.
    pub fn scenario_legend(&self) -> Vec<Heading> {
        let count = if self.has_several_scenarios() {
            self.findings.scenarios.len().min(8)
        } else {
            0
        };
        (0..count)
            .map(|place| Heading::new(self.scenario_name(place), scenario_hue(place)))
            .collect()
    }

    /// The last line of a chart.
    pub fn source(&self, method: Method, games: impl IntoIterator<Item = Option<u64>>) -> String {
        let title = super::drawing::shortened(&self.title(), 70);
        format!(
            "{}. Method: {}. Made with friction.",
            title.trim_end_matches('.'),
            method.described(games, self.findings.seed)
        )
    }

    /// Every measure of some cases, in the order that a reader wants: those asked for, the file's own, then the built-in ones.
    pub fn measures(&self, cases: &[&'a CaseResult]) -> Vec<&'a Measure> {
        let mut seen = std::collections::HashSet::new();
        let all = cases
            .iter()
            .flat_map(|case| &case.measures)
            .map(|result| &result.measure);
        let mut measures: Vec<&Measure> = all
            .filter(|measure| seen.insert(measure.name.as_str()))
            .collect();
        measures.sort_by_key(|measure| self.prominence(measure));
        measures
    }

    /// Whether the user wrote the measure, or asked for it.
    pub fn is_featured(&self, measure: &Measure) -> bool {
        !measure.is_built_in() || self.prominence(measure).0 < usize::MAX
    }

    /// Lower for the measures that matter more.
    pub fn prominence(&self, measure: &Measure) -> (usize, usize) {
        let shown = self
            .findings
            .shown
            .iter()
            .position(|name| key_of(name) == key_of(&measure.name));
        let built_in = [
            "stall",
            "worst_drought",
            "used",
            "orders",
            "wasted",
            "drought",
        ];
        let rank = built_in
            .iter()
            .position(|family| *family == measure.family)
            .unwrap_or(built_in.len());
        (
            shown.unwrap_or(usize::MAX),
            if measure.is_built_in() { 1 + rank } else { 0 },
        )
    }
}

pub fn mention(variant: &str) -> String {
    if variant == BASELINE {
        "the baseline".into()
    } else {
        quoted(variant)
    }
}

pub fn scenario_hue(place: usize) -> Hue {
    Hue::Series(
        [0, 2, 5, 6, 7, 3, 4, 1]
            .get(place)
            .copied()
            .unwrap_or(place),
    )
}

/// A case's figure, or an empty one where it has none.
pub fn figure(case: &CaseResult, name: &str) -> Figure {
    case.find(name)
        .map(|result| result.figure)
        .unwrap_or_default()
}

/// A zone with no units stalls in every turn, which says nothing of the rule.
pub fn is_moot(case: &CaseResult, measure: &Measure) -> bool {
    let is_empty = measure
        .zone
        .and_then(|zone| case.zones.get(zone))
        .is_some_and(|zone| zone.units == Some(0));
    is_empty && (is_built_in(measure, "stall") || is_built_in(measure, "drought"))
}

/// The length of the games, if they all have one.
pub fn turns(cases: &[&CaseResult]) -> Option<u32> {
    cases
        .first()
        .map(|case| case.turns)
        .filter(|&turns| cases.iter().all(|case| case.turns == turns))
}

/// The measures in their order, with those that differ only by zone together. Counts of results are left out.
pub fn families<'a>(measures: &[&'a Measure]) -> Vec<Vec<&'a Measure>> {
    let mut families: Vec<Vec<&Measure>> = Vec::new();
    for &measure in measures
        .iter()
        .filter(|measure| !matches!(measure.kind, MeasureKind::Result(_)))
    {
        let is_kin = |other: &Measure| {
            other.family == measure.family && other.zone.is_some() && measure.zone.is_some()
        };
        match families.iter_mut().find(|family| is_kin(family[0])) {
            Some(family) => family.push(measure),
            None => families.push(vec![measure]),
        }
    }
    families
}
