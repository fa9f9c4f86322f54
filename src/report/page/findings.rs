//! Findings in, the plain sentences that open a report out.

use crate::report::cases::{self, Cases};
use crate::report::charts;
use crate::report::figures;
use crate::report::reading;
use crate::report::wording::{self, capitalised, the_zone};
use crate::rules::{Measure, MeasureKind};
use crate::scenario::Better;
use crate::study::records::{CaseResult, Figure, Outcome};

const MOST_SIDES: usize = 2;
const MOST_MEASURES: usize = 8;

/// Sentences under a heading, which is empty for those about the whole report.
pub struct Group {
    pub heading: String,
    pub sentences: Vec<String>,
}

pub fn groups(cases: &Cases) -> Vec<Group> {
    let mut general: Vec<String> = cases
        .findings
        .answer
        .iter()
        .map(|sentence| as_prose(sentence))
        .collect();
    general.extend(published(cases));
    let mut groups = Vec::new();
    for side in cases.sides.iter().take(MOST_SIDES) {
        match side[0]
            .side
            .clone()
            .filter(|_| !cases.has_several_scenarios())
        {
            Some(heading) => groups.push(Group {
                heading,
                sentences: of_side(cases, side),
            }),
            None => general.extend(of_side(cases, side)),
        }
    }
    if cases.findings.answer.is_empty() {
        general.extend(charts::sweep_findings(cases));
    }
    groups.insert(
        0,
        Group {
            heading: String::new(),
            sentences: general,
        },
    );
    groups.retain(|group| !group.sentences.is_empty());
    groups
}

/// A sentence that was written for the terminal, with quotation marks for its backticks.
pub fn as_prose(sentence: &str) -> String {
    let pieces: Vec<&str> = sentence.split('`').collect();
    if pieces.len().is_multiple_of(2) {
        return sentence.into();
    }
    pieces
        .iter()
        .enumerate()
        .map(|(place, &piece)| {
            if place % 2 == 1 {
                format!("“{piece}”")
            } else {
                piece.into()
            }
        })
        .collect()
}

fn of_side<'a>(cases: &Cases<'a>, side: &[&'a CaseResult]) -> Vec<String> {
    let mut sentences = stalls(cases, side);
    sentences.extend(
        charts::long_wait(side[0], &format!("{}-turn games", side[0].turns))
            .map(|(_, wait)| wait + "."),
    );
    let is_fresh =
        |measure: &&Measure| measure.published.is_none() && !measure.family.ends_with(".never");
    let mut measures: Vec<&Measure> = cases
        .measures(side)
        .into_iter()
        .filter(|measure| cases.is_featured(measure))
        .filter(is_fresh)
        .collect();
    if measures.is_empty() {
        measures.extend(side[0].find("used").map(|result| &result.measure));
    }
    sentences.extend(
        measures
            .iter()
            .take(MOST_MEASURES)
            .filter_map(|measure| across_variants(cases, side, measure)),
    );
    sentences.extend(charts::trade_off_findings(cases, side));
    sentences
}

/// What the sentences assume, unless they say otherwise.
pub fn premise(cases: &Cases) -> Option<String> {
    let side = cases.sides.first()?;
    let rule = (side.len() > 1).then(|| {
        format!(
            "Figures are for {} unless another is named.",
            cases.mention(side[0])
        )
    });
    let sides = (cases.sides.len() > MOST_SIDES).then(|| {
        format!(
            "They cover the first {MOST_SIDES} of {} sides.",
            cases.sides.len()
        )
    });
    rule.into_iter()
        .chain(sides)
        .reduce(|first, second| format!("{first} {second}"))
}

fn published(cases: &Cases) -> Vec<String> {
    let mut sentences: Vec<(String, String)> = Vec::new();
    for case in &cases.findings.cases {
        let Some((sentence, measures)) = charts::printed_and_true(case) else {
            continue;
        };
        let labels = wording::some_of(
            &measures
                .iter()
                .map(|measure| wording::label(measure))
                .collect::<Vec<_>>(),
            4,
        );
        let with = if case.is_yardstick {
            String::new()
        } else {
            format!(" with {}", cases.mention(case))
        };
        let sentence = format!("{sentence}{with} ({labels})");
        if sentences.iter().all(|(earlier, _)| *earlier != sentence) {
            sentences.push((sentence, cases.for_side(case)));
        } else if let Some((_, side)) = sentences
            .iter_mut()
            .find(|(earlier, _)| *earlier == sentence)
        {
            side.clear();
        }
    }
    sentences
        .into_iter()
        .take(6)
        .map(|(sentence, side)| format!("{sentence}{side}."))
        .collect()
}

/// `stalls in 33.9% of turns (247/729)`, or `never stalls`.
fn stalling(chance: Figure) -> String {
    match (chance.value(), chance.exact) {
        (_, Some(0.0)) => "never stalls".into(),
        (_, Some(1.0)) => "always stalls".into(),
        (Some(0.0), None) => "was not seen to stall".into(),
        (Some(1.0), None) => "stalled in every simulated turn".into(),
        (_, exact) => {
            let fraction = exact
                .and_then(fraction)
                .map_or(String::new(), |(above, below)| {
                    format!(" ({above}/{below})")
                });
            format!(
                "stalls in {}{} of turns{fraction}",
                wording::about([chance]),
                figures::chance(chance, 1)
            )
        }
    }
}

/// The fraction that an exact chance is, if it is a short one. By accident, one chance in ten million is as near to one.
fn fraction(chance: f64) -> Option<(u32, u32)> {
    (2..=1000u32).find_map(|below| {
        let above = (chance * f64::from(below)).round();
        (above > 0.0 && (above / f64::from(below) - chance).abs() < 1e-13)
            .then_some((above as u32, below))
    })
}

/// How often the side and its zones stall, and how that changes where a variant has fewer zones with units.
fn stalls(cases: &Cases, side: &[&CaseResult]) -> Vec<String> {
    let manned = |case: &CaseResult| {
        case.zones
            .iter()
            .filter(|zone| zone.units != Some(0))
            .count()
    };
    let case = side[0];
    let mut sentences = Vec::new();
    if let Some(whole) = case.find("stall") {
        let mut seen = vec![manned(case)];
        let mut sentence = match case.zones.len() {
            1 => format!("The side {}.", stalling(whole.figure)),
            _ => format!(
                "With units in {}, the side as a whole {}.",
                figures::counted(seen[0] as u64, "zone"),
                stalling(whole.figure)
            ),
        };
        for &other in side.iter().filter(|other| other.scenario == case.scenario) {
            if !seen.contains(&manned(other)) && seen.len() < 4 {
                seen.push(manned(other));
                let stalling = stalling(cases::figure(other, "stall"));
                sentence += &format!(
                    " With units in {} ({}), it {stalling}.",
                    manned(other),
                    cases.mention(other)
                );
            }
        }
        sentences.push(sentence);
    }

    let is_zone_stall = |measure: &Measure| {
        wording::is_built_in(measure, "stall") && !cases::is_moot(case, measure)
    };
    let zones = case
        .measures
        .iter()
        .filter(|result| is_zone_stall(&result.measure));
    let (names, chances): (Vec<String>, Vec<Figure>) = zones
        .filter_map(|result| {
            Some((
                the_zone(&case.zones[result.measure.zone?].name),
                result.figure,
            ))
        })
        .unzip();
    if let (Some(most), Some(least), 2..) = (
        reading::best(&chances, Better::Higher),
        reading::best(&chances, Better::Lower),
        chances.len(),
    ) {
        sentences.push(match reading::vary(&chances) {
            true => capitalised(&format!(
                "{} {}, while {} {}.",
                names[most],
                stalling(chances[most]),
                names[least],
                stalling(chances[least])
            )),
            false if chances.len() == manned(case) => {
                format!("Any one zone, taken alone, {}.", stalling(chances[most]))
            }
            false => capitalised(&format!(
                "each of {} {}.",
                wording::some_of(&names, 4),
                stalling(chances[most])
            )),
        });
    }
    sentences
}

/// A measure's figure for the yardstick, then the variants that move it most.
fn across_variants(cases: &Cases, side: &[&CaseResult], measure: &Measure) -> Option<String> {
    let (label, result) = (wording::label(measure), side[0].find(&measure.name)?);
    let chances: Vec<Figure> = result.distribution.iter().map(|row| row.chance).collect();
    if measure.kind == MeasureKind::Word {
        let row = &result.distribution[reading::best(&chances, Better::Higher)?];
        let Outcome::Word(word) = &row.outcome else {
            return None;
        };
        let chance = reading::brief_chance(row.chance, 1);
        return Some(format!(
            "{label}: {} in {chance} of {}.",
            wording::quoted(word),
            wording::occasions(measure)
        ));
    }
    result.figure.value()?;
    let mut sentence = format!(
        "{label}: {}",
        wording::roughly(measure, &[result.figure], 1)
    );
    if let ([first, .., last], MeasureKind::Number) = (&result.distribution[..], &measure.kind)
        && let (Outcome::Number(low), Outcome::Number(high), Some(_)) =
            (&first.outcome, &last.outcome, first.chance.exact)
        && chances.iter().all(|chance| chance.value() > Some(1e-6))
    {
        sentence += &format!(", ranging from {low} to {high}");
    }
    sentence += &figures::never_reached(result, side[0].turns);
    sentence += ".";

    let all: Vec<Figure> = side
        .iter()
        .map(|case| cases::figure(case, &measure.name))
        .collect();
    let ends = if measure.better == Some(Better::Lower) {
        [Better::Lower, Better::Higher]
    } else {
        [Better::Higher, Better::Lower]
    };
    let extreme = |end: Better| {
        let leaders = reading::leaders(&all, end);
        let best = reading::best(&all, end).filter(|_| !leaders.contains(&0))?;
        let who = wording::some_of(
            &leaders
                .iter()
                .map(|&row| cases.mention(side[row]))
                .collect::<Vec<_>>(),
            3,
        );
        let (_, figure) = reading::contrast(measure, all[0], all[best], 1);
        Some(format!(
            "{} with {who} ({figure})",
            wording::utmost(measure, end)
        ))
    };
    let extremes: Vec<String> = ends.into_iter().filter_map(extreme).collect();
    if !extremes.is_empty() {
        sentence += &format!(" {}.", capitalised(&extremes.join(", ")));
    }
    Some(sentence)
}
