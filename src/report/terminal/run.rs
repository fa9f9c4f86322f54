//! What `run` prints: the findings for the first variant, then variants down and measures across.

use super::layout::{Page, Table};
use super::{Method, case_name, first_few, labelled, with_unit};
use crate::report::figures::{self, counted, listed};
use crate::rules::{Measure, MeasureKind};
use crate::scenario::{Better, key_of};
use crate::study::Gap;
use crate::study::records::{CaseResult, Figure, Findings, MeasureResult, Outcome};
use std::collections::HashSet;

const MOST_SENTENCES: usize = 8;
const MOST_COLUMNS: usize = 12;
const MOST_ROWS: usize = 30;
/// Sides or zones that one sentence names.
const MOST_NAMED: usize = 4;

pub fn answer(findings: &Findings) -> Vec<String> {
    let yardsticks: Vec<&CaseResult> = findings
        .cases
        .iter()
        .filter(|case| case.is_yardstick)
        .take(MOST_NAMED)
        .collect();
    let mut sentences = Vec::new();
    if findings.shown.is_empty() {
        sentences.extend(yardsticks.iter().filter_map(|case| stalls(case)));
    }
    let is_told = |measure: &&Measure| match findings.shown.is_empty() {
        true => !measure.is_built_in() && measure.published.is_none(),
        false => true,
    };
    let told = columns(findings)
        .into_iter()
        .filter(is_told)
        .filter_map(|measure| figure(findings, &yardsticks, measure));
    sentences.extend(told.take(MOST_SENTENCES));
    sentences.extend(published(findings));
    sentences
}

pub fn page(page: &mut Page, findings: &Findings, answer: &[String]) {
    let Some(yardstick) = findings.cases.iter().find(|case| case.is_yardstick) else {
        return;
    };
    page.sentence(&findings.scenarios[0].title);
    page.blank();
    page.sentence(&format!(
        "With {}, in a game of {}:",
        variant_phrase(yardstick),
        counted(yardstick.turns.into(), "turn")
    ));
    answer
        .iter()
        .for_each(|sentence| page.hanging("- ", 2, sentence.split_whitespace()));

    let mut measures = columns(findings);
    measures.retain(|measure| measure.kind != MeasureKind::Word);
    let all_columns = measures.len();
    if findings.shown.is_empty() && all_columns > MOST_COLUMNS {
        // The stall chances keep their place, unless it is they that are too many.
        let built_in = measures
            .iter()
            .filter(|measure| measure.is_built_in())
            .count()
            .min(MOST_COLUMNS / 2);
        let mut own = 0..MOST_COLUMNS - built_in;
        measures.retain(|measure| measure.is_built_in() || own.next().is_some());
        measures.truncate(MOST_COLUMNS);
    }
    let cases = &findings.cases[..findings.cases.len().min(MOST_ROWS)];
    let shown = cases
        .iter()
        .flat_map(|case| case.measures.iter().map(move |result| (case, result)));
    let shown = shown.filter(|(_, result)| {
        result.measure.kind == MeasureKind::Word
            || measures.iter().any(|m| m.name == result.measure.name)
    });
    let method =
        Method::of(shown.map(|(case, result)| (&result.measure, lead_figure(result), case.games)));
    let has_sides = yardstick.side.is_some();
    let row = |case: &CaseResult| {
        let cell = |measure: &&Measure| {
            case.find(&measure.name).map_or("-".into(), |result| {
                method.cell(&result.measure, result.figure)
            })
        };
        [case.variant.clone()]
            .into_iter()
            .chain(case.side.clone())
            .chain(measures.iter().map(cell))
            .collect()
    };
    let labels = ["variant"]
        .into_iter()
        .chain(has_sides.then_some("side"))
        .map(String::from);
    let header = labels
        .chain(measures.iter().map(|measure| measure.name.clone()))
        .collect();
    if !measures.is_empty() {
        page.table(&Table {
            header,
            rows: cases.iter().map(row).collect(),
            labels: 1 + usize::from(has_sides),
        });
    }
    page.blank();
    let left_out = [
        (findings.cases.len() - cases.len(), "more row"),
        (all_columns - measures.len(), "more measure"),
    ];
    let left_out: Vec<String> = left_out
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|&(count, noun)| counted(count as u64, noun))
        .collect();
    if !left_out.is_empty() {
        page.sentence(&format!("summary.csv has {}.", listed(&left_out)));
    }
    page.sentence(&method.sentence());
}

/// A word has no mean, so any of its chances tells how it was worked out.
fn lead_figure(result: &MeasureResult) -> Figure {
    let first_chance = result
        .distribution
        .first()
        .filter(|_| result.measure.kind == MeasureKind::Word);
    first_chance.map_or(result.figure, |row| row.chance)
}

fn variant_phrase(case: &CaseResult) -> String {
    if case.variant == "baseline" {
        "the baseline rule".into()
    } else {
        format!("the variant {}", case.variant)
    }
}

/// What `--show` named, or else the file's own measures and the stall chances.
fn columns(findings: &Findings) -> Vec<&Measure> {
    let mut seen = HashSet::new();
    let mut all: Vec<&Measure> = findings
        .cases
        .iter()
        .flat_map(|case| &case.measures)
        .map(|result| &result.measure)
        .collect();
    all.retain(|measure| seen.insert(key_of(&measure.name)));
    let named = |name: &str| {
        all.iter()
            .copied()
            .find(|measure| key_of(&measure.name) == key_of(name))
    };
    if !findings.shown.is_empty() {
        return findings
            .shown
            .iter()
            .filter_map(|name| named(name))
            .collect();
    }
    let own: Vec<&Measure> = all
        .iter()
        .copied()
        .filter(|m| !m.is_built_in() && !m.family.ends_with(".never"))
        .collect();
    let used = named("used").filter(|_| own.len() < 3);
    let several_zones = findings.cases.iter().any(|case| case.zones.len() > 1);
    let by_zone = all
        .iter()
        .copied()
        .filter(|m| several_zones && m.is_built_in() && m.family == "stall" && m.zone.is_some());
    own.into_iter()
        .chain(used)
        .chain(named("stall"))
        .chain(by_zone)
        .collect()
}

fn stalls(case: &CaseResult) -> Option<String> {
    let how_often =
        |result: &MeasureResult| match figures::figure(&result.measure, result.figure).as_str() {
            "never" => "never stalls".into(),
            "always" => "always stalls".into(),
            "not seen" => "was not seen to stall".into(),
            "every time" => "stalled every time".into(),
            chance => format!("stalls in {chance} of turns"),
        };
    let whose = case.side.as_ref().map_or("The whole side".into(), |side| {
        format!("{side}: the whole side")
    });
    let side: String = format!("{whose} {}", how_often(case.find("stall")?));
    // A zone with no units stalls in every turn, which says nothing of the rule.
    let manned: Vec<_> = case
        .zones
        .iter()
        .filter(|zone| zone.units != Some(0))
        .collect();
    let zones: Vec<&MeasureResult> = manned
        .iter()
        .filter_map(|zone| case.find(&format!("stall.{}", zone.name)))
        .collect();
    let Some(worst) = zones.iter().max_by(|a, b| value(a).total_cmp(&value(b))) else {
        return Some(format!("{side}."));
    };
    let each = if manned.len() < case.zones.len() {
        "each zone with units"
    } else {
        "each zone"
    };
    let as_bad = manned
        .iter()
        .zip(&zones)
        .filter(|(_, zone)| how_often(zone) == how_often(worst));
    let names: Vec<String> = as_bad.map(|(zone, _)| zone.name.clone()).collect();
    Some(match names.len() {
        _ if zones.len() == 1 => format!("{side}."),
        all if all == zones.len() => format!("{side}; {each} {}.", how_often(worst)),
        1 => format!(
            "{side}; the worst zone, {}, {}.",
            names[0],
            how_often(worst)
        ),
        _ => format!(
            "{side}; the worst zones are {}: each {}.",
            first_few(names, MOST_NAMED),
            how_often(worst)
        ),
    })
}

fn value(result: &MeasureResult) -> f64 {
    result.figure.value().unwrap_or(0.0)
}

/// A measure in the first variant, and the variant that does best by it.
fn figure(findings: &Findings, yardsticks: &[&CaseResult], measure: &Measure) -> Option<String> {
    let said = |case: &CaseResult, result: &MeasureResult| match measure.kind {
        MeasureKind::Word => likeliest_words(result),
        _ => {
            with_unit(&result.measure, result.figure) + &figures::never_reached(result, case.turns)
        }
    };
    let by_side: Vec<(&CaseResult, String)> = yardsticks
        .iter()
        .filter_map(|case| Some((*case, said(case, case.find(&measure.name)?))))
        .collect();
    let (_, first) = by_side.first()?;
    let figures =
        match by_side.len() == yardsticks.len() && by_side.iter().all(|(_, said)| said == first) {
            true => first.clone(),
            false => listed(
                &by_side
                    .iter()
                    .map(|(case, said)| {
                        format!("{said} for {}", case.side.as_deref().unwrap_or_default())
                    })
                    .collect::<Vec<_>>(),
            ),
        };
    let best = if yardsticks.len() == 1 {
        best(findings, yardsticks[0], measure)
    } else {
        None
    };
    Some(format!(
        "{}: {figures}{}.",
        labelled(measure),
        best.unwrap_or_default()
    ))
}

fn likeliest_words(result: &MeasureResult) -> String {
    let mut rows: Vec<_> = result.distribution.iter().collect();
    rows.sort_by(|a, b| {
        b.chance
            .value()
            .unwrap_or(0.0)
            .total_cmp(&a.chance.value().unwrap_or(0.0))
    });
    let words = rows.iter().filter_map(|row| match &row.outcome {
        Outcome::Word(word) => Some(format!("{word} {}", figures::chance(row.chance, 1))),
        Outcome::Number(_) | Outcome::Other => None,
    });
    first_few(words.collect(), 6)
}

/// Names the best variants, if they are clearly better than the first.
fn best(findings: &Findings, yardstick: &CaseResult, measure: &Measure) -> Option<String> {
    let sign = if measure.better? == Better::Higher {
        1.0
    } else {
        -1.0
    };
    let results = findings
        .cases
        .iter()
        .filter_map(|case| Some((case, case.find(&measure.name)?)));
    let results: Vec<_> = results
        .filter(|(_, result)| result.figure.value().is_some())
        .collect();
    let (_, best) = results
        .iter()
        .max_by(|(_, a), (_, b)| (sign * value(a)).total_cmp(&(sign * value(b))))?;
    let is_level = |result: &MeasureResult| {
        Gap::between(best.figure, result.figure).is_some_and(|gap| !gap.is_clear())
    };
    if is_level(yardstick.find(&measure.name)?) {
        return None;
    }
    let names = results
        .iter()
        .filter(|(_, result)| is_level(result))
        .map(|(case, _)| case.variant.clone());
    Some(format!(
        "; best with {} ({})",
        first_few(names.collect(), 2),
        figures::figure(measure, best.figure)
    ))
}

/// Each printed figure beside the true one. Sides that agree are told once.
fn published(findings: &Findings) -> Vec<String> {
    let mut told: Vec<(&CaseResult, String, usize)> = Vec::new();
    for case in &findings.cases {
        for verdict in [Some(false), Some(true), None] {
            let printed = case
                .measures
                .iter()
                .filter(|result| result.published_is_right == verdict);
            let printed: Vec<_> = printed
                .filter_map(|result| Some((result, result.measure.published.as_ref()?)))
                .collect();
            if printed.is_empty() {
                continue;
            }
            let true_figure =
                |&(result, published): &(&MeasureResult, &crate::scenario::Published)| {
                    // One more decimal than was printed. A mean is given one more than it asks for.
                    let printed_decimals = -published.last_digit.log10().round() as i64;
                    let decimals = printed_decimals
                        - if figures::is_percentage(&result.measure) {
                            1
                        } else {
                            0
                        };
                    figures::figure_to(
                        &result.measure,
                        result.figure,
                        decimals.clamp(1, 8) as usize,
                    )
                };
            let written = listed(
                &printed
                    .iter()
                    .map(|(_, published)| &published.written)
                    .collect::<Vec<_>>(),
            );
            let labels = listed(
                &printed
                    .iter()
                    .map(|(result, _)| &result.measure.label)
                    .collect::<Vec<_>>(),
            );
            let truth = listed(&printed.iter().map(true_figure).collect::<Vec<_>>());
            let is = if printed.len() == 1 { "is" } else { "are" };
            let sentence = match verdict {
                Some(false) => format!("printed {written} ({labels}) {is} really {truth}."),
                Some(true) => format!("printed {written} ({labels}) {is} right: {truth}."),
                None => format!(
                    "printed {written} ({labels}) {is} too close to the simulated {truth} to judge."
                ),
            };
            match told
                .iter_mut()
                .find(|(other, said, _)| other.variant == case.variant && *said == sentence)
            {
                Some((_, _, sides)) => *sides += 1,
                None => told.push((case, sentence, 1)),
            }
        }
    }
    let placed = |(case, sentence, sides): (&CaseResult, String, usize)| {
        let on_every_side = sides
            == findings
                .cases
                .iter()
                .filter(|other| other.variant == case.variant)
                .count();
        match (on_every_side, case.is_yardstick) {
            (true, true) => format!("The {sentence}"),
            (true, false) => format!("With {}, the {sentence}", case.variant),
            (false, _) => format!(
                "With {}, the {sentence}",
                case_name(&case.variant, &case.side)
            ),
        }
    };
    told.into_iter().map(placed).collect()
}
