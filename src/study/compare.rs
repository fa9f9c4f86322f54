//! The variants of one or more scenarios in, ranked side by side.

use super::differences::{Gap, same_side};
use super::engines::Engines;
use super::options::{Options, refuse_too_many};
use super::records::{CaseResult, Findings};
use super::run::{Job, expect_cases, work_cases};
use super::show::Catalogue;
use super::subject::{CaseId, Subject, branch, find, gather, same_name};
use super::{Failure, no_such, some_of};
use crate::progress::Progress;
use crate::rules::Measure;
use crate::scenario::{Better, Mistake, Mistakes};

/// How many of the cases that beat another are listed, so that the lists don't grow as the square of the cases.
const MOST_BEATERS: usize = 100;

#[derive(Debug, Clone)]
pub struct Comparison {
    pub findings: Findings,
    /// What the comparison shows. Those with a `better` decide the ranks, the first before the rest.
    pub measures: Vec<Measure>,
    /// One for each side.
    pub rankings: Vec<Ranking>,
}

#[derive(Debug, Clone)]
pub struct Ranking {
    pub side: Option<String>,
    /// Best first.
    pub standings: Vec<Standing>,
    /// Each measure that has a `better`, with the best case and then those that it does not clearly beat.
    pub leaders: Vec<(Measure, Vec<usize>)>,
}

#[derive(Debug, Clone)]
pub struct Standing {
    /// A place in [`Findings::cases`].
    pub case: usize,
    /// From 1. Cases that differ only by rounding or sampling error share a rank.
    pub rank: usize,
    /// The cases that are no worse on any ranked measure, and clearly better on one.
    pub beaten_by: Vec<usize>,
}

pub fn compare(
    mut subjects: Vec<Subject>,
    options: &Options,
    progress: &Progress,
) -> Result<Comparison, Failure> {
    name_apart(&mut subjects);
    let against = options
        .against
        .as_ref()
        .map(|name| find_yardstick(&subjects, name))
        .transpose()?;
    let chosen = choose(&subjects, options, against)?;
    let yardstick = against.unwrap_or((0, chosen[0][0].variant));
    let (mut jobs, mut catalogues) = (Vec::new(), Vec::new());
    for (place, (subject, ids)) in subjects.iter().zip(&chosen).enumerate() {
        let programs = subject.lower_all(ids)?;
        catalogues.push(Catalogue::of(&programs));
        for (&id, program) in ids.iter().zip(programs) {
            let job = Job {
                is_yardstick: (place, id.variant) == yardstick,
                ..Job::new(subject, id, program)
            };
            // Two scenarios' variants may share a name, but must not share their dice.
            jobs.push(if place == 0 {
                job
            } else {
                Job {
                    stream: branch(job.stream, &subject.name),
                    ..job
                }
            });
        }
    }
    let (shared, mut caveats) = shared_measures(&catalogues, &options.show)?;
    caveats.extend(unlike_questions(&subjects, &chosen, &shared)?);
    let narrowed = subjects.len() > 1 || !options.show.is_empty();
    let engines = Engines {
        options,
        progress,
        programs: jobs.len(),
    };
    expect_cases(&jobs, engines);
    let mut findings = work_cases(&jobs, narrowed.then_some(&shared), engines)?;
    findings.scenarios = subjects.iter().map(Subject::as_run).collect();
    findings.shown.retain(|_| !options.show.is_empty());
    caveats.extend(unlike_lengths(&findings.cases));
    findings.caveats.splice(0..0, caveats);

    let measures = if options.show.is_empty() {
        usual_measures(&shared)
    } else {
        shared.measures
    };
    let rankings = rank(&findings.cases, &measures);
    Ok(Comparison {
        findings,
        measures,
        rankings,
    })
}

/// What the files say is better or worse, and the stalls. Files that say nothing get some built-in measures.
fn usual_measures(shared: &Catalogue) -> Vec<Measure> {
    let mut own: Vec<Measure> = shared
        .usual()
        .measures
        .into_iter()
        .filter(|measure| !measure.is_built_in())
        .collect();
    let is_ranked = own.iter().any(|measure| measure.better.is_some());
    own.retain(|measure| !is_ranked || measure.better.is_some());
    let built_in = if is_ranked {
        &["stall"][..]
    } else {
        &["stall", "used", "worst_drought"]
    };
    own.into_iter()
        .chain(
            built_in
                .iter()
                .flat_map(|name| shared.matching(name))
                .cloned(),
        )
        .collect()
}

fn name_apart(subjects: &mut [Subject]) {
    for place in 1..subjects.len() {
        let mut copies = 1;
        while subjects[..place]
            .iter()
            .any(|earlier| same_name(&earlier.name, &subjects[place].name))
        {
            copies += 1;
            subjects[place].name = format!("{}-{copies}", subjects[place].file.name());
        }
    }
}

/// The scenario and variant that `--against` names: a variant, a scenario, or `scenario/variant`.
fn find_yardstick(subjects: &[Subject], written: &str) -> Result<(usize, usize), Mistakes> {
    let mut known = Vec::new();
    for (place, subject) in subjects.iter().enumerate() {
        for (variant, name) in subject.variant_names().into_iter().enumerate() {
            known.push((name.to_owned(), (place, variant)));
            known.extend(
                (subjects.len() > 1)
                    .then(|| (format!("{}/{name}", subject.name), (place, variant))),
            );
        }
        known.extend((subjects.len() > 1).then(|| (subject.name.clone(), (place, 0))));
    }
    let names: Vec<&str> = known.iter().map(|(name, _)| name.as_str()).collect();
    Ok(known[find("variant", written, &names)?].1)
}

/// Each scenario's cases. A `--variant`, `--side` or `--set` needs only one scenario to have it.
fn choose(
    subjects: &[Subject],
    options: &Options,
    against: Option<(usize, usize)>,
) -> Result<Vec<Vec<CaseId>>, Failure> {
    let all_of =
        |names: fn(&Subject) -> Vec<&str>| subjects.iter().flat_map(names).collect::<Vec<_>>();
    let (variants, sides) = (all_of(Subject::variant_names), all_of(Subject::side_names));
    let variant_checks = options
        .variants
        .iter()
        .map(|name| find("variant", name, &variants));
    gather(variant_checks.chain(options.sides.iter().map(|name| find("side", name, &sides))))?;
    let asked = |list: &[String], name: &str| {
        list.is_empty() || list.iter().any(|listed| same_name(listed, name))
    };
    let mut chosen = Vec::new();
    for (place, subject) in subjects.iter().enumerate() {
        let mut ids = subject.every_case();
        ids.retain(|&id| {
            asked(&options.variants, subject.variant_of(id)) || against == Some((place, id.variant))
        });
        let none_left = |kind: &str, asked: &[String], known: &[&str]| {
            let mistake = no_such(kind, &asked.join("` or `"), known);
            let advice = format!("add one of its own, as in --{kind} \"{}\"", known[0]);
            Mistake::new(format!("in {}, {}", subject.name, mistake.message)).advise(advice)
        };
        if ids.is_empty() {
            return Err(none_left("variant", &options.variants, &subject.variant_names()).into());
        }
        ids.retain(|&id| {
            subject
                .side_of(id)
                .is_none_or(|side| asked(&options.sides, side))
        });
        if ids.is_empty() {
            return Err(none_left("side", &options.sides, &subject.side_names()).into());
        }
        chosen.push(ids);
    }
    refuse_too_many(chosen.iter().map(|ids| ids.len() as u128).sum())?;
    for change in &subjects[0].changes {
        let mut reached = subjects
            .iter()
            .zip(&chosen)
            .map(|(subject, ids)| subject.check_path(change, ids));
        let first = reached.next().unwrap_or(Ok(()));
        first.or_else(|mistakes| reached.find(Result::is_ok).unwrap_or(Err(mistakes)))?;
    }
    Ok(chosen)
}

/// The shown measures that every scenario has, and a line on those left out.
fn shared_measures(
    catalogues: &[Catalogue],
    show: &[String],
) -> Result<(Catalogue, Vec<String>), Failure> {
    let all: Catalogue = catalogues
        .iter()
        .flat_map(|catalogue| &catalogue.measures)
        .collect();
    let asked = if show.is_empty() {
        all
    } else {
        all.select(show)?
    };
    let in_all = |measure: &&Measure| {
        let alike = |other: &&Measure| {
            same_name(&other.name, &measure.name)
                && (&other.kind, other.per) == (&measure.kind, measure.per)
        };
        catalogues
            .iter()
            .all(|catalogue| catalogue.matching(&measure.name).iter().any(alike))
    };
    let (shared, mut left_out): (Vec<&Measure>, Vec<&Measure>) =
        asked.measures.iter().partition(in_all);
    left_out.sort_by_key(|measure| measure.is_built_in());
    let left_out: Vec<&str> = left_out
        .iter()
        .map(|measure| measure.name.as_str())
        .collect();
    if shared.is_empty() {
        let mistake = Mistake::new(format!("not every scenario has {}", some_of(&left_out, 6)));
        return Err(mistake
            .advise("show a measure that they share, such as `stall`, or add one with --measure")
            .into());
    }
    let caveat = format!(
        "Left out, since not every scenario has them: {}.",
        some_of(&left_out, 8)
    );
    Ok((
        shared.into_iter().collect(),
        (!left_out.is_empty())
            .then_some(caveat)
            .into_iter()
            .collect(),
    ))
}

/// A warning where two scenarios give one name to different questions.
fn unlike_questions(
    subjects: &[Subject],
    chosen: &[Vec<CaseId>],
    shared: &Catalogue,
) -> Result<Option<String>, Mistakes> {
    let cases = gather(
        subjects
            .iter()
            .zip(chosen)
            .map(|(subject, ids)| subject.case(ids[0], &[])),
    )?;
    let bare = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    let mut unlike = Vec::new();
    for question in cases[0]
        .measures
        .iter()
        .filter(|question| !shared.matching(&question.name.shown).is_empty())
    {
        let mut namesakes = cases
            .iter()
            .flat_map(|case| &case.measures)
            .filter(|other| other.name.key == question.name.key);
        if namesakes.any(|other| bare(&other.value.text) != bare(&question.value.text)) {
            unlike.push(&*question.name.shown);
        }
    }
    let warning = format!(
        "The scenarios define {} differently: check that they mean the same.",
        some_of(&unlike, 6)
    );
    Ok((!unlike.is_empty()).then_some(warning))
}

fn unlike_lengths(cases: &[CaseResult]) -> Option<String> {
    let first = cases.first()?;
    let other = cases.iter().find(|case| case.turns != first.turns)?;
    let name = |case: &CaseResult| {
        if first.scenario == other.scenario {
            case.variant.clone()
        } else {
            case.scenario.clone()
        }
    };
    Some(format!(
        "Game lengths differ ({} turns in {}, {} in {}), so whole-game figures are not like for like. --set turns={0} evens them.",
        first.turns,
        name(first),
        other.turns,
        name(other),
    ))
}

/// Sides don't meet, so each is ranked by itself. A case that has no side takes part in every ranking.
fn rank(cases: &[CaseResult], measures: &[Measure]) -> Vec<Ranking> {
    let mut sides: Vec<Option<String>> = Vec::new();
    for case in cases.iter().filter(|case| case.side.is_some()) {
        if !sides.iter().any(|side| same_side(side, &case.side)) {
            sides.push(case.side.clone());
        }
    }
    // Sides that the scenarios don't share can only be set against each other.
    let scenarios_on = |side| {
        cases
            .iter()
            .filter(move |case| case.side.is_none() || same_side(&case.side, side))
    };
    let is_shared = |side| {
        cases
            .iter()
            .all(|case| scenarios_on(side).any(|other| other.scenario == case.scenario))
    };
    if sides.is_empty() || !sides.iter().all(is_shared) {
        return vec![rank_side(cases, (0..cases.len()).collect(), measures, None)];
    }
    let ranking = |side: &Option<String>| {
        let entrants = (0..cases.len())
            .filter(|&place| cases[place].side.is_none() || same_side(&cases[place].side, side));
        rank_side(cases, entrants.collect(), measures, side.clone())
    };
    sides.iter().map(ranking).collect()
}

fn rank_side(
    cases: &[CaseResult],
    mut entrants: Vec<usize>,
    measures: &[Measure],
    side: Option<String>,
) -> Ranking {
    let ranked: Vec<&Measure> = measures
        .iter()
        .filter(|measure| measure.better.is_some())
        .collect();
    let figures: Vec<Vec<_>> = cases
        .iter()
        .map(|case| {
            ranked
                .iter()
                .map(|m| {
                    case.find(&m.name)
                        .map(|result| result.figure)
                        .unwrap_or_default()
                })
                .collect()
        })
        .collect();
    let sign = |measure: usize| {
        if ranked[measure].better == Some(Better::Higher) {
            -1.0
        } else {
            1.0
        }
    };
    let badness = |case: usize, measure: usize| {
        score(
            figures[case][measure]
                .value()
                .map(|value| sign(measure) * value),
        )
    };
    let gap =
        |a: usize, b: usize, measure: usize| Gap::between(figures[a][measure], figures[b][measure]);
    let differ = |a, b, measure| {
        gap(a, b, measure).map_or(badness(a, measure) != badness(b, measure), |gap| {
            gap.is_clear()
        })
    };
    let beats = |a: usize, b: usize| {
        let clearly_better = |measure| {
            gap(a, b, measure).is_some_and(|gap| gap.is_clear() && sign(measure) * gap.size < 0.0)
        };
        let level =
            |measure| gap(a, b, measure).map_or(!differ(a, b, measure), |gap| gap.size == 0.0);
        (0..ranked.len()).all(|measure| clearly_better(measure) || level(measure))
            && (0..ranked.len()).any(clearly_better)
    };

    entrants.sort_by_cached_key(|&case| {
        (0..ranked.len())
            .map(|measure| badness(case, measure))
            .collect::<Vec<_>>()
    });
    let mut standings: Vec<Standing> = Vec::new();
    for (place, &case) in entrants.iter().enumerate() {
        let level_with = |rank: &usize| {
            !(0..ranked.len()).any(|measure| differ(entrants[rank - 1], case, measure))
        };
        let rank = standings
            .last()
            .map(|above| above.rank)
            .filter(level_with)
            .unwrap_or(place + 1);
        let beaten_by = entrants
            .iter()
            .copied()
            .filter(|&other| beats(other, case))
            .take(MOST_BEATERS)
            .collect();
        standings.push(Standing {
            case,
            rank,
            beaten_by,
        });
    }
    let leaders = |measure: usize| {
        let mut order = entrants.clone();
        order.retain(|&case| figures[case][measure].value().is_some());
        order.sort_by_key(|&case| badness(case, measure));
        let best = *order.first()?;
        order.retain(|&case| !differ(best, case, measure));
        Some((ranked[measure].clone(), order))
    };
    Ranking {
        side,
        standings,
        leaders: (0..ranked.len()).filter_map(leaders).collect(),
    }
}

/// A key that sorts figures rising, those that differ only by rounding as equal, and a missing one last.
pub(super) fn score(value: Option<f64>) -> i64 {
    const LAST_BITS: u32 = 16;
    let Some(value) = value else { return i64::MAX };
    let size = ((value.abs().to_bits() + (1 << (LAST_BITS - 1))) >> LAST_BITS) as i64;
    if value < 0.0 { -size } else { size }
}
