//! The `distribution` kind: how likely each value of a measure is, for one case or zone, or several side by side.

use super::bins::{Bin, binned, together};
use super::{Candidate, glossary};
use crate::report::cases::{self, Cases, scenario_hue};
use crate::report::drawing::Hue;
use crate::report::figures;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::columns::{Bar, Columns, Panel};
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::{Heading, Plot};
use crate::report::reading::{self, Method, brief_chance};
use crate::report::wording::{self, capitalised, is_built_in, occasions, quoted, the_zone};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind};
use crate::scenario::Better;
use crate::study::records::{CaseResult, Figure, MeasureResult, Outcome};

/// One of the distributions on a chart.
struct Subject<'a> {
    case: &'a CaseResult,
    result: &'a MeasureResult,
    heading: Heading,
    /// How a sentence says that a figure is this one's: `on the left`, `with “pull”`.
    whose: String,
    chances: Vec<Figure>,
}

/// A title, and the bars that it speaks of.
struct Finding {
    title: String,
    bars: Vec<usize>,
    hue: Hue,
}

/// One measure, or one family of them, in each of the cases.
pub fn chart(cases: &Cases, among: &[&CaseResult], measures: &[&Measure]) -> Option<Candidate> {
    let pairs = among.iter().flat_map(|&case| {
        measures
            .iter()
            .filter_map(move |measure| Some((case, case.find(&measure.name)?)))
    });
    let pairs: Vec<_> = pairs
        .filter(|(case, result)| {
            !result.distribution.is_empty() && !cases::is_moot(case, &result.measure)
        })
        .collect();
    let &(case, MeasureResult { measure, .. }) = pairs.first()?;
    let (bins, chances) = binned(&pairs, if pairs.len() > 3 { 12 } else { 21 });
    if bins.is_empty() {
        return None;
    }
    let (has_cases, has_zones) = (among.len() > 1, measures.len() > 1);
    let mut subjects: Vec<Subject> = (pairs.iter().zip(chances).enumerate())
        .map(|(place, (&(case, result), chances))| {
            let zone = result.measure.zone.filter(|_| has_zones);
            let (name, with) = (
                capitalised(&cases.name(case)),
                format!("with {}", cases.mention(case)),
            );
            let (heading, whose) = match zone.map(|zone| {
                (
                    cases.zone(case, zone),
                    wording::in_zone(&case.zones[zone].name),
                )
            }) {
                Some((zone, there)) if has_cases => (
                    Heading::new(format!("{name}, {}", zone.text), zone.hue),
                    format!("{there} {with}"),
                ),
                Some(zone) => zone,
                None if pairs.len() > 3 => (Heading::new(name, Hue::Plain), with),
                None => (Heading::new(name, scenario_hue(place)), with),
            };
            Subject {
                case,
                result,
                heading,
                whose,
                chances,
            }
        })
        .collect();

    let method = Method::of(
        subjects
            .iter()
            .flat_map(|subject| subject.chances.iter().copied()),
    );
    let label = if has_zones {
        wording::family_label(measure)
    } else {
        wording::label(measure)
    };
    let span = if measure.per == Per::Turn {
        "a turn".into()
    } else {
        game(among)
    };
    let setting = if has_cases {
        cases.for_side(case)
    } else {
        cases.setting(case)
    };
    let mut subtitle = format!(
        "Chance of each {} in {span}{setting}.",
        if measure.kind == MeasureKind::Word {
            "outcome"
        } else {
            "value"
        }
    );
    let are_alike = (0..bins.len()).all(|bin| {
        !reading::vary(
            &subjects
                .iter()
                .map(|subject| subject.chances[bin])
                .collect::<Vec<_>>(),
        )
    });
    if are_alike && subjects.len() > 1 {
        let names: Vec<String> = subjects
            .iter()
            .map(|subject| wording::short(&subject.heading.text))
            .collect();
        let sameness = if method == Method::Exact {
            "the same odds"
        } else {
            "about the same odds"
        };
        subtitle += &format!(" {} have {sameness}.", wording::some_of(&names, 3));
        subjects.truncate(1);
    }
    if let ([only], MeasureKind::Number) = (&subjects[..], &measure.kind) {
        subtitle += &format!(
            " The average is {}.",
            figures::figure_to(measure, only.result.figure, 0)
        );
    }

    let finding = no_orders(&subjects, &bins, has_zones).unwrap_or_else(|| match &subjects[..] {
        [only] => waits(only, &bins)
            .or_else(|| median(only, &bins, &label))
            .unwrap_or_else(|| likeliest(only, &bins, &label)),
        _ => contrast(&subjects, &bins, &label),
    });
    let varies = subjects.len() > 1
        || subjects[0]
            .chances
            .iter()
            .filter(|chance| chance.value() > Some(0.0))
            .count()
            > 1;
    let by_variant = if among
        .iter()
        .skip(1)
        .any(|other| other.scenario == case.scenario)
    {
        " by variant"
    } else {
        ""
    };
    let plot = plot(&subjects, &bins, &finding, method, label);
    let name = cases.file_name(
        &format!("distribution {}{by_variant}", name_of(measure, has_zones)),
        case,
    );
    let source = cases.source(method, among.iter().map(|case| case.games));
    Some(
        Candidate::new(name, finding.title, subtitle, source, plot)
            .varying(varies)
            .noting(glossary(measures)),
    )
}

pub fn name_of(measure: &Measure, has_zones: bool) -> String {
    if has_zones {
        format!("{} by zone", measure.family)
    } else {
        measure.name.clone()
    }
}

fn game(among: &[&CaseResult]) -> String {
    cases::turns(among).map_or("a game".into(), |turns| {
        format!("a game of {}", figures::counted(turns.into(), "turn"))
    })
}

fn plot(
    subjects: &[Subject],
    bins: &[Bin],
    finding: &Finding,
    method: Method,
    axis: String,
) -> Plot {
    let value = |chance: Figure, decimals| method.written(chance, brief_chance(chance, decimals));
    let is_alone = subjects.len() == 1;
    let heading = |subject: &Subject| {
        if is_alone {
            Heading::new("", Hue::Plain)
        } else {
            subject.heading.clone()
        }
    };
    let hue = |bin: usize| {
        if finding.bars.contains(&bin) {
            finding.hue
        } else {
            Hue::Plain
        }
    };
    if subjects.len() > 3 {
        let outcomes = bins
            .iter()
            .map(|bin| Heading::new(bin.label(), Hue::Plain))
            .collect();
        return Plot::Grid(Grid {
            rows: Edge::of("rows", subjects.iter().map(heading).collect()),
            columns: Edge {
                title: axis,
                ..Edge::of("values", outcomes)
            },
            cells: subjects
                .iter()
                .map(|subject| {
                    subject
                        .chances
                        .iter()
                        .map(|&chance| value(chance, 0))
                        .collect()
                })
                .collect(),
            hue: Hue::Accent,
            outlined: None,
        });
    }
    if matches!(bins[0], Bin::Word(_)) {
        let mut order: Vec<usize> = (0..bins.len()).collect();
        let chance = |bin: usize| reading::merit(subjects[0].chances[bin], Better::Lower);
        order.sort_by(|&a, &b| chance(a).total_cmp(&chance(b)));
        let row = |bin: usize| Row {
            name: Heading::new(capitalised(&bins[bin].label()), hue(bin)),
            is_yardstick: false,
            is_bold: finding.bars.contains(&bin),
            cells: subjects
                .iter()
                .map(|subject| value(subject.chances[bin], 1))
                .collect(),
        };
        let rows = order.into_iter().map(row).collect();
        return Plot::Bars(Bars {
            columns: subjects.iter().map(heading).collect(),
            rows,
            legend: vec![],
            things: "outcomes",
        });
    }
    let panel = |subject: &Subject| {
        let bar = |(bin, &chance): (usize, &Figure)| {
            let brief = if chance.value() == Some(0.0) && chance.exact.is_none() {
                "–".into()
            } else {
                brief_chance(chance, 0)
            };
            Some(Bar {
                value: value(chance, 1)?,
                brief,
                hue: if is_alone {
                    hue(bin)
                } else {
                    subject.heading.hue
                },
            })
        };
        let mut heading = heading(subject);
        if method == Method::Mixed && subject.chances.iter().copied().any(reading::is_simulated) {
            heading.text += " (simulated)";
        }
        Panel {
            heading,
            bars: subject.chances.iter().enumerate().filter_map(bar).collect(),
        }
    };
    Plot::Columns(Columns {
        outcomes: bins.iter().map(Bin::label).collect(),
        axis,
        panels: subjects.iter().map(panel).collect(),
    })
}

/// For a zone's orders, the chance of none.
fn no_orders(subjects: &[Subject], bins: &[Bin], has_zones: bool) -> Option<Finding> {
    let is_one_case = subjects
        .iter()
        .all(|subject| std::ptr::eq(subject.case, subjects[0].case));
    if !is_one_case || bins[0] != Bin::Numbers(0, 0) {
        return None;
    }
    let chances: Vec<Figure> = subjects.iter().map(|subject| subject.chances[0]).collect();
    let Subject {
        case,
        result,
        chances,
        ..
    } = &subjects[reading::best(&chances, Better::Higher)?];
    let zone = result
        .measure
        .zone
        .filter(|_| is_built_in(&result.measure, "orders") && chances[0].value() >= Some(0.01))?;
    let who = if has_zones && subjects.len() == 1 {
        "A zone".into()
    } else {
        capitalised(&the_zone(&case.zones[zone].name))
    };
    let title = format!("{who} gets no orders {}", how_often(chances[0], "turns"));
    Some(Finding {
        title,
        bars: vec![0],
        hue: Hue::Alarm,
    })
}

/// `in 34% of turns`, which for a simulated certainty is `in all simulated turns`.
fn how_often(chance: Figure, occasions: &str) -> String {
    match (chance.value(), chance.exact.is_some()) {
        (Some(1.0), true) => format!("in all {occasions}"),
        (Some(1.0), false) => format!("in all simulated {occasions}"),
        _ => format!("in {} of {occasions}", brief_chance(chance, 0)),
    }
}

/// The longest wait that at least half of all games have, and a sentence that says so.
pub fn long_wait(case: &CaseResult, games: &str) -> Option<(i64, String)> {
    let rows = &case.find("worst_drought")?.distribution;
    let waits = rows.iter().filter_map(|row| match row.outcome {
        Outcome::Number(turns) if turns > 0 => Some((
            turns,
            row.at_least.filter(|&chance| chance > 0.0)?,
            row.chance,
        )),
        _ => None,
    });
    let (turns, at_least, chance) = waits
        .clone()
        .rfind(|&(_, at_least, _)| at_least >= 0.5)
        .or(waits.clone().next())?;
    let simulated = chance.simulated.map(|estimate| crate::stats::Estimate {
        value: at_least,
        ..estimate
    });
    let often = how_often(
        Figure {
            exact: chance.exact.map(|_| at_least),
            simulated,
        },
        games,
    );
    let who = if case.zones.len() == 1 {
        "the side"
    } else {
        "some zone"
    };
    let wait = if turns == 1 {
        "at least once".into()
    } else {
        format!("{turns} turns running")
    };
    Some((turns, capitalised(&format!("{often}, {who} stalls {wait}"))))
}

fn waits(subject: &Subject, bins: &[Bin]) -> Option<Finding> {
    let (turns, title) = long_wait(subject.case, "games")
        .filter(|_| is_built_in(&subject.result.measure, "worst_drought"))?;
    let first = bins
        .iter()
        .position(|bin| matches!(bin, Bin::Numbers(low, _) if *low == turns))?;
    Some(Finding {
        title,
        bars: (first..bins.len()).collect(),
        hue: Hue::Alarm,
    })
}

/// For a time until something happens, when it has happened in half of all games.
fn median(subject: &Subject, bins: &[Bin], label: &str) -> Option<Finding> {
    let is_exact = subject.chances.iter().all(|chance| chance.exact.is_some());
    let so_far = |bin: usize| together(&subject.chances[..=bin], is_exact);
    let bin = (0..bins.len()).find(|&bin| so_far(bin).value() >= Some(0.5))?;
    match bins[bin] {
        Bin::Numbers(_, high)
            if subject.result.measure.kind == MeasureKind::FirstTurn && high < i64::MAX =>
        {
            let title = format!(
                "{label}: by turn {high} {}",
                how_often(so_far(bin), "games")
            );
            Some(Finding {
                title,
                bars: (0..=bin).collect(),
                hue: Hue::Accent,
            })
        }
        _ => None,
    }
}

fn outcome(bin: &Bin) -> String {
    if let Bin::Word(word) = bin {
        quoted(word)
    } else {
        bin.label()
    }
}

fn likeliest(subject: &Subject, bins: &[Bin], label: &str) -> Finding {
    let bars = reading::leaders(&subject.chances, Better::Higher);
    let (chance, occasions) = (subject.chances[bars[0]], occasions(&subject.result.measure));
    let names: Vec<String> = bars.iter().map(|&bin| outcome(&bins[bin])).collect();
    let about = wording::about([chance]);
    let each = format!("{about}{} of {occasions} each", brief_chance(chance, 0));
    let tied: Vec<Figure> = bars.iter().map(|&bin| subject.chances[bin]).collect();
    let as_chance = Measure {
        kind: MeasureKind::Chance,
        ..subject.result.measure.clone()
    };
    let finding = match bars.len() {
        _ if wording::range(&as_chance, &tied, 0).is_some() => {
            "no one outcome is clearly the likeliest".into()
        }
        1 if chance.value() == Some(1.0) => {
            format!("{} {}", names[0], how_often(chance, occasions))
        }
        1 => format!("most often {}, {}", names[0], how_often(chance, occasions)),
        all if all == bins.len() => format!("all {all} outcomes are {about}equally likely"),
        2 | 3 => format!(
            "most often {}, in {each}",
            figures::listed(&names).replace(" and ", " or ")
        ),
        many => format!("{many} outcomes are likeliest, in {each}"),
    };
    let bars = if bars.len() == bins.len() {
        Vec::new()
    } else {
        bars
    };
    Finding {
        title: format!("{label}: {finding}"),
        bars,
        hue: Hue::Accent,
    }
}

/// Several distributions: by their means if those differ, else by the outcome on which they differ most.
fn contrast(subjects: &[Subject], bins: &[Bin], label: &str) -> Finding {
    let ends = |figures: &[Figure]| {
        let (high, low) = (
            reading::best(figures, Better::Higher).unwrap_or(0),
            reading::best(figures, Better::Lower).unwrap_or(0),
        );
        (high.min(low), high.max(low))
    };
    let measure = &subjects[0].result.measure;
    let means: Vec<Figure> = subjects
        .iter()
        .map(|subject| subject.result.figure)
        .collect();
    let title = if reading::vary(&means) {
        let (a, b) = ends(&means);
        let (first, second) = reading::contrast(measure, means[a], means[b], 0);
        let unit = if measure.kind == MeasureKind::Chance {
            ""
        } else {
            " on average"
        };
        format!(
            "{label}: {first}{unit} {}, {second} {}",
            subjects[a].whose, subjects[b].whose
        )
    } else {
        let across = |bin: usize| {
            subjects
                .iter()
                .map(|subject| subject.chances[bin])
                .collect::<Vec<_>>()
        };
        let gap = |bin: usize| {
            let (chances, (a, b)) = (across(bin), ends(&across(bin)));
            (reading::merit(chances[a], Better::Higher)
                - reading::merit(chances[b], Better::Higher))
            .abs()
        };
        let bin = (0..bins.len())
            .max_by(|&a, &b| gap(a).total_cmp(&gap(b)))
            .unwrap_or(0);
        let (a, b) = ends(&across(bin));
        let often = how_often(subjects[a].chances[bin], occasions(measure));
        let second = brief_chance(subjects[b].chances[bin], 0);
        format!(
            "{label}: {} {often} {}, {second} {}",
            outcome(&bins[bin]),
            subjects[a].whose,
            subjects[b].whose
        )
    };
    Finding {
        title,
        bars: Vec::new(),
        hue: Hue::Plain,
    }
}
