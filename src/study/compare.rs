//! Works out the variants of one or more scenarios, on the measures that they share.

use super::cases::{Job, expect_cases, work_cases};
use super::engines::Engines;
use super::options::{Options, refuse_too_many};
use super::show::Catalogue;
use super::subject::{CaseId, Subject, branch, find, gather};
use super::{Failure, no_such, some_of};
use crate::progress::Progress;
use crate::records::{CaseResult, Caveat, Findings, same_name};
use crate::rules::Measure;
use crate::scenario::{Mistake, Mistakes};

/// The subjects' names must differ: see [`name_apart`].
pub fn compare(
    subjects: &[Subject],
    options: &Options,
    progress: &Progress,
) -> Result<Findings, Failure> {
    let against = options
        .against
        .as_ref()
        .map(|name| find_reference(subjects, name))
        .transpose()?;
    let chosen = choose(subjects, options, against)?;
    let reference = against.unwrap_or((0, chosen[0][0].variant));
    let (mut jobs, mut catalogues) = (Vec::new(), Vec::new());
    for (scenario, (subject, ids)) in subjects.iter().zip(&chosen).enumerate() {
        let (own, catalogue) = Job::all(subject, ids, progress)?;
        catalogues.push(catalogue);
        for mut job in own {
            job.scenario = scenario;
            job.is_reference = (scenario, job.id.variant) == reference;
            // Two scenarios' variants may share a name, but must not share their dice.
            if scenario > 0 {
                job.stream = branch(job.stream, &subject.dice_name);
            }
            jobs.push(job);
        }
    }
    let (shared, left_out) = shared_measures(&catalogues, options)?;
    let mut caveats = Vec::from_iter(left_out);
    caveats.extend(unlike_questions(subjects, &chosen, &shared)?);
    let narrowed = subjects.len() > 1 || !options.show.is_empty();
    let engines = Engines {
        options,
        progress,
        programs: jobs.len(),
    };
    expect_cases(&jobs, engines);
    let mut findings = work_cases(&jobs, narrowed.then_some(&shared), engines)?;
    let as_run = |(subject, all): (&Subject, &Catalogue)| subject.as_run(all.gives_orders);
    findings.scenarios = subjects.iter().zip(&catalogues).map(as_run).collect();
    findings.shown.retain(|_| !options.show.is_empty());
    caveats.extend(unlike_lengths(&findings.cases));
    findings.caveats.splice(0..0, caveats);
    Ok(findings)
}

/// Adds `-2`, `-3` and so on to a name that an earlier subject has.
pub fn name_apart(subjects: &mut [Subject]) {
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
fn find_reference(subjects: &[Subject], written: &str) -> Result<(usize, usize), Mistakes> {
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

/// The shown measures that every scenario has, and a caveat on those left out.
fn shared_measures(
    catalogues: &[Catalogue],
    options: &Options,
) -> Result<(Catalogue, Option<Caveat>), Failure> {
    let show = &options.show;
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
    if shared.is_empty() {
        let names = left_out.iter().map(|measure| &measure.name);
        let mistake = Mistake::new(format!("not every scenario has {}", some_of(names, 6)));
        let how = options.with_flag("--measure");
        let advice = format!("show a measure that they share, such as `stall`, or add one{how}");
        return Err(mistake.advise(advice).into());
    }
    let left_out: Vec<Measure> = left_out.into_iter().cloned().collect();
    let caveat = (!left_out.is_empty()).then_some(Caveat::NotShared(left_out));
    Ok((shared.into_iter().collect(), caveat))
}

/// A warning where two scenarios give one name to different questions.
fn unlike_questions(
    subjects: &[Subject],
    chosen: &[Vec<CaseId>],
    shared: &Catalogue,
) -> Result<Option<Caveat>, Mistakes> {
    let cases = gather(
        subjects
            .iter()
            .zip(chosen)
            .map(|(subject, ids)| subject.case(ids[0], &[])),
    )?;
    let bare = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    let mut unlike = Vec::new();
    for question in &cases[0].measures {
        let mut namesakes = cases
            .iter()
            .flat_map(|case| &case.measures)
            .filter(|other| other.name.key == question.name.key);
        if let Some(&measure) = shared.matching(&question.name.shown).first()
            && namesakes.any(|other| bare(&other.value.text) != bare(&question.value.text))
        {
            unlike.push(measure.clone());
        }
    }
    Ok((!unlike.is_empty()).then_some(Caveat::DefinedDifferently(unlike)))
}

fn unlike_lengths(cases: &[CaseResult]) -> Option<Caveat> {
    let first = &cases.first()?.name;
    // Games that can end are meant to differ in length.
    let other = cases
        .iter()
        .find(|case| case.name.turns.fixed() != first.turns.fixed())?;
    Some(Caveat::LengthsDiffer(first.clone(), other.name.clone()))
}
