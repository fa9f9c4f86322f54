//! The conclusions as JSON, for a script that needs the verdicts and not their wording.

use crate::conclusions::{
    Claim, Contest, Course, Lead, Length, PrintedVerdict, Reward, Shape, Verdict, ZoneStalls,
};
use crate::records::{CaseName, Findings};
use crate::report::{Studied, sheets};
use crate::scenario::Better;
use serde_json::{Value, json};

/// One for each side of each conclusion.
pub fn all(studied: &Studied) -> Value {
    let claims = studied
        .conclusions
        .iter()
        .flat_map(|conclusion| &conclusion.claims);
    claims.map(|one| claim(&studied.findings, one)).collect()
}

pub fn case(findings: &Findings, case: &CaseName) -> Value {
    let scenario = &findings.scenarios[case.scenario];
    json!({
        "scenario": scenario.name,
        "variant": scenario.variants[case.variant].name,
        "side": case.side,
    })
}

fn claim(findings: &Findings, claim: &Claim) -> Value {
    let (kind, verdict, cases) = described(&claim.verdict);
    let with_setting = |name: &&CaseName| {
        let set = name
            .setting
            .iter()
            .map(|varied| format!("{}={}", varied.path, varied.value));
        super::joined([
            case(findings, name),
            json!({ "set": set.collect::<Value>() }),
        ])
    };
    let basis = claim.basis;
    let caveats = [
        basis.cut_off.map(|_| "cut_off"),
        basis.left_out.map(|_| "games_left_out"),
        basis.unlike_lengths().map(|_| "lengths_differ"),
    ];
    json!({
        "kind": kind,
        "measure": claim.verdict.measure().map(|measure| &measure.name),
        "side": claim.side,
        "verdict": verdict,
        "cases": cases.iter().map(with_setting).collect::<Value>(),
        "exact": !basis.is_simulated,
        "caveats": caveats.into_iter().flatten().collect::<Value>(),
    })
}

/// The kind, the verdict, and the cases that the verdict names.
fn described(verdict: &Verdict) -> (&'static str, &'static str, Vec<&CaseName>) {
    match verdict {
        Verdict::Contest(contest) => ("variants", lead(contest), named(contest)),
        Verdict::Sides(contest) => ("sides", lead(contest), named(contest)),
        Verdict::Length(Length { contest, .. }) => ("length", lead(contest), named(contest)),
        Verdict::Victory(victory) => {
            let wins = &victory.variants[0].wins;
            match victory.favourite {
                Some(side) => ("victory", "clear", vec![&wins[side].case]),
                None => {
                    let verdict = if !victory.is_whole {
                        "stated"
                    } else if victory.is_too_close() {
                        "too_close"
                    } else {
                        "level"
                    };
                    (
                        "victory",
                        verdict,
                        wins.iter().map(|fact| &fact.case).collect(),
                    )
                }
            }
        }
        Verdict::Control(control) => {
            let verdict = match control.reward {
                Reward::Nothing => "none",
                Reward::Alone => "stated",
                Reward::Level => "level",
                Reward::Most(_) => "highest",
            };
            let named = control.named().into_iter();
            ("control", verdict, named.map(|worth| &worth.case).collect())
        }
        Verdict::Shortlist(list) => {
            let verdict = match list.picks.first() {
                None => "none",
                Some(first) if first.costs.is_empty() => "no_cost",
                Some(_) => "at_a_cost",
            };
            (
                "worth_playing",
                verdict,
                list.picks.iter().map(|pick| &pick.case).collect(),
            )
        }
        Verdict::Likeliest(likeliest) => {
            let verdict = match likeliest.shape {
                Shape::Only | Shape::Peak => "clear",
                Shape::Tie(_) | Shape::Flat => "level",
                Shape::TooClose(_) => "too_close",
            };
            ("likeliest", verdict, vec![&likeliest.case])
        }
        Verdict::Stalls(stalls) => {
            let verdict = match stalls.zones {
                None | Some(ZoneStalls::Same(_)) => "level",
                Some(ZoneStalls::Close { .. }) => "too_close",
                Some(ZoneStalls::Worst(_)) => "clear",
            };
            ("stalls", verdict, vec![&stalls.side.case])
        }
        Verdict::LongWait(wait) => ("long_wait", "stated", vec![&wait.case]),
        Verdict::Published(printed) => {
            let verdict = match printed[0].verdict {
                PrintedVerdict::Wrong => "wrong",
                PrintedVerdict::CutShort => "cut_short",
                PrintedVerdict::CutOff | PrintedVerdict::CannotTell => "cannot_tell",
                PrintedVerdict::Right => "right",
                PrintedVerdict::Agrees => "agrees",
            };
            ("published", verdict, vec![&printed[0].truth.case])
        }
        Verdict::Trend(trend) => {
            let (verdict, ends) = match &trend.course {
                Course::Single(only) => ("stated", vec![only]),
                Course::Level(first) => ("level", vec![first]),
                Course::TooClose { lowest, highest } => ("too_close", vec![lowest, highest]),
                Course::Steady(change) if change.is_rise() => {
                    ("rises", vec![&change.from, &change.to])
                }
                Course::Steady(change) => ("falls", vec![&change.from, &change.to]),
                Course::Ranges(change) => ("ranges", vec![&change.from, &change.to]),
            };
            (
                "trend",
                verdict,
                ends.into_iter().map(|fact| &fact.case).collect(),
            )
        }
        Verdict::Winner(winner) => ("winner", sheets::met(winner.met), vec![&winner.case]),
        Verdict::Luck(rarity) => ("luck", "stated", vec![&rarity.row.case]),
        Verdict::Misfit(misfit) => ("luck", "impossible", vec![&misfit.case]),
    }
}

fn lead(contest: &Contest) -> &'static str {
    match contest.lead {
        Lead::Alone => "stated",
        Lead::Level => "level",
        Lead::TooClose => "too_close",
        Lead::Best(_) => "best",
        Lead::Unbeaten { .. } => "unbeaten",
        Lead::Furthest(Better::Higher, _) => "highest",
        Lead::Furthest(Better::Lower, _) => "lowest",
    }
}

/// The rivals that lead, or else the reference.
fn named(contest: &Contest) -> Vec<&CaseName> {
    match &contest.lead {
        Lead::Best(facts) | Lead::Furthest(_, facts) => {
            facts.iter().map(|fact| &fact.case).collect()
        }
        _ => vec![&contest.reference.case],
    }
}
