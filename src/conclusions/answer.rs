//! The conclusions that each command gives, the most telling first.

use super::tuning::{Tuning, Winner};
use super::{
    Basis, Claim, Conclusion, Contest, Control, Fact, Field, Group, Length, Likeliest, LongWait,
    Misfit, Printed, PrintedVerdict, Rarity, Scores, Stalls, Tail, Trend, Verdict, Victory,
    are_identical, judged_measures,
};
use crate::records::{Findings, SweepResult, Track};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind, Role};
use std::sync::Arc;

/// Past this many, a file's measures are left to the tables.
const MOST_MEASURES: usize = 8;
const MOST_PUBLISHED: usize = 6;
const MOST_SWEEPS: usize = 5;
const MOST_TRENDS: usize = 4;

pub fn run(findings: &Findings) -> Vec<Conclusion> {
    let groups = Group::all(findings);
    let (wrong, right) = published(findings);
    let mut told = told_measures(findings)
        .into_iter()
        .filter_map(|m| of_measure(&groups, m));
    let mut conclusions = wrong;
    conclusions.extend(endings(findings, &groups));
    conclusions.extend(control(&groups));
    // The player's own first question comes before the stalls, unless a shortlist sums them up.
    let first = shortlist(findings, &groups).or_else(|| told.next());
    let mut right = right.into_iter();
    conclusions.extend(first.or_else(|| right.next()));
    let tells_of_orders = findings.shown.is_empty() && findings.gives_orders();
    if tells_of_orders {
        conclusions.extend(on_each_side(&groups, |group| {
            Stalls::of(group.reference()).map(|stalls| (stalls.basis, Verdict::Stalls(stalls)))
        }));
    }
    let mut rest: Vec<Conclusion> = told.collect();
    if tells_of_orders {
        let of_side = |role| of_measure(&groups, &groups[0].reference().of_side(role)?.measure);
        if rest.is_empty() {
            rest.extend(of_side(Role::Used));
        }
        rest.extend(long_wait(&groups));
        rest.extend(of_side(Role::Stall).filter(tells_apart));
    }
    conclusions.extend(rest.into_iter().chain(right));
    for sweep in findings.sweeps.iter().take(MOST_SWEEPS) {
        conclusions.extend(trends(findings, sweep).into_iter().next());
    }
    conclusions
}

pub fn compare(findings: &Findings) -> Vec<Conclusion> {
    let groups = Group::all(findings);
    let mut conclusions = endings(findings, &groups);
    let mut measures = judged_measures(findings);
    let is_told = |measure: &Measure| {
        conclusions.iter().any(|told| match told.claims[0].verdict {
            Verdict::Length(_) => measure.role == Role::Length,
            _ => matches!(measure.role, Role::Wins | Role::Drawn),
        })
    };
    measures.retain(|measure| !is_told(measure) && has_contest(findings, measure));
    conclusions.extend(control(&groups));
    measures.truncate(MOST_MEASURES);
    let mut contests: Vec<_> = measures
        .iter()
        .filter_map(|m| of_measure(&groups, m))
        .collect();
    contests.sort_by_key(|conclusion| !tells_apart(conclusion));
    let mut sides: Vec<_> = measures
        .iter()
        .filter_map(|m| between_sides(findings, &groups, m))
        .collect();
    sides.sort_by_key(|conclusion| !tells_apart(conclusion));
    if !sides.is_empty() && groups[0].cases.len() == 1 {
        conclusions.extend(sides);
        return conclusions;
    }
    // "Which does best?" needs its answer also where none does.
    let is_dead_heat = groups[0].cases.len() > 1
        && measures.iter().any(|measure| measure.better.is_some())
        && !contests.iter().any(tells_apart);
    let opening = if is_dead_heat {
        any_shortlist(findings, &groups)
    } else {
        shortlist(findings, &groups)
    };
    let start = conclusions.len();
    conclusions.extend(opening);
    conclusions.extend(contests);
    if let Some(first) = sides.into_iter().next() {
        conclusions.insert(conclusions.len().min(start + 2), first);
    }
    conclusions
}

pub fn sweep(findings: &Findings) -> Vec<Conclusion> {
    let mut conclusions = trends(findings, &findings.sweeps[0]);
    conclusions.truncate(MOST_TRENDS);
    conclusions
}

pub fn tune(findings: &Findings, tuning: &Tuning) -> Vec<Conclusion> {
    let winner = Winner::of(findings, tuning);
    vec![alone(winner.basis, Verdict::Winner(Box::new(winner)))]
}

/// One for each question, about the first variant.
pub fn luck(findings: &Findings) -> Vec<Conclusion> {
    let misfit = |misfit: Misfit| Conclusion {
        claims: vec![Claim {
            side: misfit.case.side.clone(),
            basis: Basis::default(),
            verdict: Verdict::Misfit(misfit),
        }],
    };
    let misfits = findings.leading_logs().filter_map(Misfit::of);
    let mut conclusions: Vec<Conclusion> = misfits.map(misfit).collect();
    for question in &findings.luck {
        let (measure, tail) = (&question.measure, Tail::of(question));
        let first = question.rows[0].case.variant;
        let rows = question.rows.iter().filter(|row| row.case.variant == first);
        let rows = rows.filter(|row| findings.can_give(row));
        let claims = rows.map(|row| Claim {
            side: row.case.side.clone(),
            basis: Basis::of_chance(measure, tail.chance(row), row.case.turns),
            verdict: Verdict::Luck(Box::new(Rarity {
                measure: measure.clone(),
                row: row.clone(),
                tail,
            })),
        });
        conclusions.extend(Conclusion::of(claims));
    }
    conclusions
}

/// How long games last and who wins them, unless `--show` asks for something else.
fn endings(findings: &Findings, groups: &[Group]) -> Vec<Conclusion> {
    if !findings.shown.is_empty() {
        return Vec::new();
    }
    let length = |group: &Group| {
        let length = Length::of(group)?;
        Some((length.contest.basis, Verdict::Length(length)))
    };
    let Some(sides) = findings.sides_in_battle() else {
        return Vec::from_iter(on_each_side(groups, length));
    };
    let victory =
        Victory::of(groups, sides).map(|won| (won.basis, Verdict::Victory(Box::new(won))));
    let found = [groups.first().and_then(length), victory]
        .into_iter()
        .flatten();
    found
        .map(|(basis, verdict)| alone(basis, verdict))
        .collect()
}

/// A claim for each side, and for each of its goals.
fn control(groups: &[Group]) -> Option<Conclusion> {
    let of_side = |group: &Group| {
        let side = group.side.clone();
        Control::all(group).into_iter().map(move |control| Claim {
            side: side.clone(),
            basis: control.basis,
            verdict: Verdict::Control(control),
        })
    };
    Conclusion::of(groups.iter().flat_map(of_side))
}

/// False for a measure that is left to the conclusion on control.
fn has_contest(findings: &Findings, measure: &Measure) -> bool {
    match measure.role {
        Role::Control => false,
        Role::AtRandom => findings.shown_index(measure).is_some() && !findings.mixes_goals(measure),
        _ => true,
    }
}

fn alone(basis: Basis, verdict: Verdict) -> Conclusion {
    let claim = Claim {
        side: None,
        basis,
        verdict,
    };
    Conclusion {
        claims: vec![claim],
    }
}

fn on_each_side(
    groups: &[Group],
    decide: impl Fn(&Group) -> Option<(Basis, Verdict)>,
) -> Option<Conclusion> {
    let claim = |group: &Group| {
        decide(group).map(|(basis, verdict)| Claim {
            side: group.side.clone(),
            basis,
            verdict,
        })
    };
    Conclusion::of(groups.iter().filter_map(claim))
}

/// What `--show` named, or else the file's own questions, those with a `better` first.
fn told_measures(findings: &Findings) -> Vec<&Arc<Measure>> {
    let mut measures = findings.measures();
    if findings.shown.is_empty() {
        // A published figure has a conclusion of its own.
        let is_news = |m: &Measure| m.published.is_none() || m.better.is_some();
        measures.retain(|measure| measure.role == Role::Own && is_news(measure));
        measures.sort_by_key(|measure| measure.better.is_none());
    } else {
        measures.retain(|measure| has_contest(findings, measure));
        measures.sort_by_key(|measure| findings.shown_index(measure));
    }
    measures.truncate(MOST_MEASURES);
    measures
}

fn of_measure(groups: &[Group], measure: &Arc<Measure>) -> Option<Conclusion> {
    on_each_side(groups, |group| {
        if measure.kind == MeasureKind::Word {
            let case = group
                .cases
                .iter()
                .find(|case| case.find(&measure.name).is_some())?;
            let likeliest = Likeliest::of(case, case.find(&measure.name)?)?;
            let basis = Basis::of_chance(measure, likeliest.outcomes[0].1, case.name.turns);
            return Some((basis, Verdict::Likeliest(likeliest)));
        }
        let contest = Contest::of(group.facts(measure))?;
        Some((contest.basis, Verdict::Contest(contest)))
    })
}

/// The sides of the first scenario that has several, under its first variant.
fn between_sides(
    findings: &Findings,
    groups: &[Group],
    measure: &Arc<Measure>,
) -> Option<Conclusion> {
    let row = groups
        .get(1)?
        .cases
        .iter()
        .position(|case| case.name.side.is_some())?;
    let facts = groups.iter().filter_map(|group| group.cases.get(row));
    let facts = facts.map(|case| Fact::of_case(case, measure));
    let contest = match findings.sides_in_battle() {
        Some(_) => Contest::judged_by(facts, Field::of_one_sample)?,
        None => Contest::of(facts)?,
    };
    (!contest.rivals.is_empty()).then(|| alone(contest.basis, Verdict::Sides(contest)))
}

fn tells_apart(conclusion: &Conclusion) -> bool {
    conclusion.claims.iter().any(|claim| match &claim.verdict {
        Verdict::Contest(contest) | Verdict::Sides(contest) => contest.tells_apart(),
        _ => false,
    })
}

fn any_shortlist(findings: &Findings, groups: &[Group]) -> Option<Conclusion> {
    let measures = judged_measures(findings);
    on_each_side(groups, |group| {
        let shortlist = Scores::new(group, &measures).shortlist();
        Some((shortlist.basis, Verdict::Shortlist(shortlist)))
    })
}

/// `None` where the cases differ on one count at most, since a contest then says it all.
fn shortlist(findings: &Findings, groups: &[Group]) -> Option<Conclusion> {
    let conclusion = any_shortlist(findings, groups)?;
    let says_more = |claim: &Claim| {
        let Verdict::Shortlist(list) = &claim.verdict else {
            return false;
        };
        // Beside one question of the player's, the stalls are news only as a cost.
        let own = list
            .counts
            .iter()
            .filter(|m| !m.is_built_in() || findings.shown_index(m).is_some());
        list.counts.len() > 1
            && (own.count() != 1 || list.picks.iter().any(|pick| !pick.costs.is_empty()))
    };
    conclusion
        .claims
        .iter()
        .any(says_more)
        .then_some(conclusion)
}

fn long_wait(groups: &[Group]) -> Option<Conclusion> {
    on_each_side(groups, |group| {
        let case = group.reference();
        let (wait, result) = (LongWait::of(case)?, case.of_side(Role::WorstDrought)?);
        let basis = Basis::of_chance(&result.measure, wait.chance, case.name.turns);
        // The player may have asked this very question.
        let mut own = case
            .measures
            .iter()
            .filter(|own| own.measure.role == Role::Own);
        let is_told =
            own.any(|own| own.measure.per == Per::Game && are_identical(own.figure, wait.chance));
        (case.name.turns.most() > 1 && !is_told).then_some((basis, Verdict::LongWait(wait)))
    })
}

/// A conclusion for each variant and verdict: those that find fault, and the rest.
fn published(findings: &Findings) -> (Vec<Conclusion>, Vec<Conclusion>) {
    let mut found: Vec<((PrintedVerdict, usize), Conclusion)> = Vec::new();
    for case in &findings.cases {
        let mut printed = Printed::all(case);
        printed.sort_by_key(|printed| printed.verdict);
        for alike in printed.chunk_by(|a, b| a.verdict == b.verdict) {
            let key = (alike[0].verdict, case.name.variant);
            let claim = Claim {
                side: case.name.side.clone(),
                basis: Basis::of(alike.iter().map(|printed| &printed.truth)),
                verdict: Verdict::Published(alike.to_vec()),
            };
            match found.iter_mut().find(|(known, _)| *known == key) {
                Some((_, conclusion)) => conclusion.claims.push(claim),
                None => found.push((
                    key,
                    Conclusion {
                        claims: vec![claim],
                    },
                )),
            }
        }
    }
    found.sort_by_key(|(key, _)| *key);
    found.truncate(MOST_PUBLISHED);
    let faults = found.partition_point(|((verdict, _), _)| *verdict <= PrintedVerdict::CutOff);
    let mut wrong: Vec<Conclusion> = found.into_iter().map(|(_, found)| found).collect();
    let right = wrong.split_off(faults);
    (wrong, right)
}

/// One for each measure. Those that move come first.
fn trends(findings: &Findings, sweep: &SweepResult) -> Vec<Conclusion> {
    let by_side = Track::by_side(&sweep.tracks());
    let mut found = Vec::new();
    for measure in sweep
        .measures()
        .into_iter()
        .filter(|m| findings.is_worth_telling(m))
        .filter(|m| !(m.role.is_of_goal() && findings.varies_goal()))
    {
        let trend = |tracks: &Vec<Track>| {
            Trend::of(sweep, tracks, measure).map(|trend| (tracks[0].side().clone(), trend))
        };
        let trends: Vec<_> = by_side.iter().filter_map(trend).collect();
        let moves = trends.iter().any(|(_, trend)| trend.moves());
        let claims = trends.into_iter().map(|(side, trend)| Claim {
            side,
            basis: trend.basis,
            verdict: Verdict::Trend(Box::new(trend)),
        });
        // A saved sweep has one line in a report, which goes to the player's own question.
        let is_aside = sweep.name.is_some() && measure.is_built_in();
        found.extend(Conclusion::of(claims).map(|told| ((!moves, is_aside), told)));
    }
    found.sort_by_key(|(rank, _)| *rank);
    found
        .into_iter()
        .map(|(_, conclusion)| conclusion)
        .collect()
}
