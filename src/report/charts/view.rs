//! What every kind of chart shares: names, colours, and the notes and source at its foot.

use super::{Candidate, Draft, Drawn};
use crate::conclusions::tuning::{Goal, Tuning, Winner};
use crate::conclusions::{Basis, Conclusion, Fact, Group, Method, Verdict};
use crate::records::{CaseName, Figure, Findings, distinct, grouped, same_name};
use crate::report::Study;
use crate::report::drawing::{Hue, Livery, one_line, shortened};
use crate::report::figures::Unit;
use crate::report::plots::{Chart, Heading, Value};
use crate::report::wording::{Term, Voice, Writer, capitalised, in_game, remarks, spaced};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::{Better, ChartKind};
use std::sync::Arc;

pub struct View<'a> {
    pub writer: Writer<'a>,
    pub findings: &'a Findings,
    pub tuning: Option<&'a Tuning>,
    pub winner: Option<&'a Winner>,
    /// A zone's or side's index here gives its look in every chart.
    zones: Vec<&'a str>,
    sides: Vec<&'a str>,
    liveries: Vec<Livery>,
    /// The scenario and variant that the others are set against.
    reference: (usize, usize),
}

impl<'a> View<'a> {
    pub fn new(study: &'a Study, findings: &'a Findings, conclusions: &'a [Conclusion]) -> Self {
        let of_sweeps = findings.sweeps.iter().flat_map(|sweep| sweep.measures());
        let measures = findings.measures().into_iter().chain(of_sweeps);
        let zones = measures.filter_map(|measure| measure.zone_name.as_deref());
        let reference = findings.cases.iter().find(|case| case.is_reference);
        let mut claims = conclusions.iter().flat_map(|conclusion| &conclusion.claims);
        Self {
            writer: Writer::new(findings, Voice::Page),
            findings,
            tuning: match study {
                Study::Tune(tuned) => Some(&tuned.tuning),
                _ => None,
            },
            winner: claims.find_map(|claim| match &claim.verdict {
                Verdict::Winner(winner) => Some(&**winner),
                _ => None,
            }),
            zones: distinct(zones, |a, b| same_name(a, b)),
            sides: findings.sides(),
            liveries: Livery::of_sides(&findings.sides()),
            reference: reference.map_or((0, 0), |case| (case.name.scenario, case.name.variant)),
        }
    }

    pub fn groups(&self) -> &[Group<'a>] {
        &self.writer.groups
    }

    pub fn has_several_scenarios(&self) -> bool {
        self.findings.scenarios.len() > 1
    }

    /// The measures worth a chart, in the order that a reader wants: those asked for, the file's
    /// own, then the built-in ones.
    pub fn measures(&self) -> Vec<&'a Arc<Measure>> {
        let mut measures = self.findings.measures();
        measures.retain(|measure| self.findings.is_worth_telling(measure));
        // These have a kind of chart to themselves.
        measures.retain(|measure| !measure.role.is_of_goal());
        measures.sort_by_key(|measure| self.prominence(measure));
        measures
    }

    /// Lower for the measures that matter more.
    pub fn prominence(&self, measure: &Measure) -> (usize, usize, bool) {
        use Role::{Drought, Orders, Own, Stall, Used, Wasted, WorstDrought};
        let roles = [Own, Stall, WorstDrought, Used, Orders, Wasted, Drought];
        let rank = roles.iter().position(|role| *role == measure.role);
        let shown = self.findings.shown_index(measure);
        (
            shown.unwrap_or(usize::MAX),
            rank.unwrap_or(roles.len()),
            measure.better.is_none(),
        )
    }

    /// Whether the user wrote the measure, or asked for it.
    pub fn is_featured(&self, measure: &Measure) -> bool {
        measure.role == Role::Own || self.findings.shown_index(measure).is_some()
    }

    /// A variant keeps one colour throughout. Among several scenarios, each of those does.
    pub fn hue(&self, case: &CaseName) -> Hue {
        let (_, reference) = self.reference;
        match case.variant {
            _ if self.has_several_scenarios() => Hue::Variant(case.scenario),
            variant if variant == reference => Hue::Strong,
            // The baseline takes the colour that the reference has no use for.
            0 => Hue::Variant(reference - 1),
            variant => Hue::Variant(variant - 1),
        }
    }

    pub fn variant(&self, case: &CaseName) -> Heading {
        Heading::new(capitalised(&self.writer.variant(case)), self.hue(case))
    }

    /// A key to the colours of several scenarios.
    pub fn scenario_legend(&self) -> Vec<Heading> {
        let count = if self.has_several_scenarios() {
            self.findings.scenarios.len()
        } else {
            0
        };
        let entry = |index| Heading::new(self.writer.scenario(index), Hue::Variant(index));
        (0..count.min(8)).map(entry).collect()
    }

    pub fn zone(&self, name: &str) -> Heading {
        let index = self.zones.iter().position(|known| same_name(known, name));
        Heading::new(capitalised(&spaced(name)), Hue::Zone(index.unwrap_or(0)))
    }

    pub fn zone_of(&self, measure: &Measure) -> Option<Heading> {
        measure.zone_name.as_deref().map(|name| self.zone(name))
    }

    pub fn side_index(&self, side: &Option<String>) -> usize {
        let is_it = |known: &&str| side.as_ref().is_some_and(|side| same_name(known, side));
        self.sides.iter().position(is_it).unwrap_or(0)
    }

    pub fn side(&self, side: &Option<String>) -> Heading {
        let name = self.writer.side(side.as_deref().unwrap_or_default());
        let livery = self.liveries.get(self.side_index(side)).copied();
        Heading::new(
            capitalised(&name),
            Hue::Side(livery.unwrap_or(Livery::Usual(0))),
        )
    }

    /// A figure as it is drawn. `None` if it has no value.
    pub fn value(&self, unit: Unit, figure: Figure, decimals: usize) -> Option<Value> {
        Value::of(unit, figure, self.writer.cell(unit, figure, decimals))
    }

    /// What a measure's figure is, to begin a subtitle.
    pub fn unit(&self, measure: &Measure, turns: Option<u32>) -> String {
        let span = if measure.per == Per::Turn {
            "a turn".into()
        } else {
            in_game(turns)
        };
        match measure.kind {
            MeasureKind::Chance => format!("Chance in {span}"),
            MeasureKind::Share if measure.role == Role::Distance => {
                "How far the odds differ".into()
            }
            MeasureKind::Share if measure.role == Role::Control => {
                "The gap between best play and random play".into()
            }
            MeasureKind::Share if measure.role == Role::AtRandom => "Under random play".into(),
            MeasureKind::Share if measure.is_percentage => "Share over a whole game".into(),
            MeasureKind::Share => "Average over a whole game".into(),
            _ => format!("Average for {span}"),
        }
    }

    /// Finishes a chart with all that a reader who has only the picture must know.
    pub fn chart(&self, draft: Draft) -> Candidate {
        let Draft {
            kind,
            name,
            title,
            subtitle,
            plot,
            drawn,
        } = draft;
        let basis = drawn
            .iter()
            .map(|one| Basis::of_figure(one.measure, one.figure, one.turns));
        let mut notes = remarks(basis.sum());
        let measures = distinct(drawn.iter().map(|one| &one.measure.name), |a, b| a == b);
        let sides = distinct(drawn.iter().flat_map(|one| one.side), |a, b| a == b);
        let method = Method::of(drawn.iter().map(|one| (Unit::of(one.measure), one.figure)));
        let heading = shortened(&self.writer.heading(), 110);
        let stop = if heading.ends_with(['.', '?', '!', '…']) {
            ""
        } else {
            "."
        };
        let terms = self.writer.take_terms();
        if terms.contains(&Term::Stall) {
            notes.push(
                "A stall is a turn in which no unit gets an order; a wait is a run of them.".into(),
            );
        }
        // Last, since its terms are explained elsewhere. The chart of control names its own play.
        if kind != Some(ChartKind::Control) {
            notes.extend(self.writer.manner_of_play());
            self.writer.take_terms();
        }
        let chart = Chart {
            name,
            title: capitalised(&title),
            subtitle: one_line(&subtitle),
            notes,
            source: format!(
                "{heading}{stop} {} Made with friction.",
                method.brief(self.findings.seed)
            ),
            plot,
            about: None,
        };
        Candidate {
            chart,
            terms,
            varies: true,
            is_built_in: drawn.iter().all(|one| one.measure.is_built_in()),
            kind,
            measures: measures.into_iter().cloned().collect(),
            sides: sides.into_iter().cloned().collect(),
            sweep: None,
        }
    }
}

impl<'a> Drawn<'a> {
    pub fn of(fact: &'a Fact) -> Self {
        Self {
            measure: &fact.measure,
            figure: fact.figure,
            side: &fact.case.side,
            turns: fact.case.turns,
        }
    }
}

/// Which way is good: by a wish of `tune`, or else by the measure's `better`.
pub fn better_note(view: &View, measure: &Measure) -> String {
    let mut goals = view.tuning.iter().flat_map(|tuning| &tuning.goals);
    let reads_it = |goal: &&Goal| goal.measures().iter().any(|own| own.name == measure.name);
    match (goals.find(reads_it), measure.better) {
        (Some(goal), _) => format!(" The wish is “{}”.", view.writer.wish(goal)),
        (None, Some(Better::Higher)) => " Higher is better.".into(),
        (None, Some(Better::Lower)) => " Lower is better.".into(),
        (None, None) => String::new(),
    }
}

/// The measures in their order, with those that differ only by zone together. Counts of results
/// are left out.
pub fn families<'a>(measures: &[&'a Arc<Measure>]) -> Vec<Vec<&'a Arc<Measure>>> {
    let measures = measures.iter().filter(|m| m.role != Role::Results);
    grouped(measures.copied(), |a, b| are_kin(a, b))
}

fn are_kin(a: &Measure, b: &Measure) -> bool {
    a.zone.is_some() && b.zone.is_some() && a.family == b.family
}

/// Whether some measures are one measure of several zones.
pub fn is_family(measures: &[&Arc<Measure>]) -> bool {
    measures.len() > 1 && measures.iter().all(|measure| are_kin(measure, measures[0]))
}

/// What a chart of these measures is named after.
pub fn file_name(measures: &[&Arc<Measure>]) -> String {
    if is_family(measures) {
        format!("{} by zone", measures[0].family)
    } else {
        measures[0].name.clone()
    }
}
