//! What `compare` prints: who is best at what, who is beaten on everything, and the ranked table.

use super::layout::{Page, Table};
use super::{Method, case_name, first_few, labelled, with_unit};
use crate::report::figures::{self, counted, listed};
use crate::rules::{Measure, MeasureKind};
use crate::study::records::{CaseResult, Difference};
use crate::study::{Comparison, Ranking, Standing};

const MOST_LEADERS: usize = 4;
const MOST_BEATEN: usize = 4;
const MOST_ROWS: usize = 30;
const UNCLEAR_MARK: &str = "?";

pub fn answer(comparison: &Comparison) -> Vec<String> {
    let mut sentences = Vec::new();
    for ranking in &comparison.rankings {
        let mut own = sentences_of(comparison, ranking);
        if let Some(side) = ranking
            .side
            .as_ref()
            .filter(|_| comparison.rankings.len() > 1)
        {
            own.iter_mut()
                .for_each(|sentence| *sentence = format!("{side}: {sentence}"));
        }
        sentences.extend(own);
    }
    sentences
}

fn name(comparison: &Comparison, ranking: &Ranking, case: usize) -> String {
    let CaseResult {
        scenario,
        variant,
        side,
        ..
    } = &comparison.findings.cases[case];
    let variant = case_name(variant, if ranking.side.is_some() { &None } else { side });
    if comparison.findings.scenarios.len() > 1 {
        format!("{scenario}/{variant}")
    } else {
        variant
    }
}

fn sentences_of(comparison: &Comparison, ranking: &Ranking) -> Vec<String> {
    let names = |cases: &[usize]| {
        first_few(
            cases
                .iter()
                .map(|&case| name(comparison, ranking, case))
                .collect(),
            2,
        )
    };
    if let [only] = &ranking.standings[..] {
        return vec![format!(
            "There is only {}, so there is nothing to set beside it.",
            names(&[only.case])
        )];
    }
    if ranking.leaders.is_empty() {
        return vec![
            "Nothing is ranked, since no shown measure has better = \"higher\" or \"lower\"."
                .into(),
        ];
    }
    let mut sentences = Vec::new();
    let telling = ranking
        .leaders
        .iter()
        .enumerate()
        .filter(|(place, (_, best))| *place == 0 || best.len() < ranking.standings.len());
    for (_, (measure, best)) in telling.take(MOST_LEADERS) {
        let figure_of = |case: usize| {
            comparison.findings.cases[case]
                .find(&measure.name)
                .map(|result| result.figure)
        };
        let figure = with_unit(measure, figure_of(best[0]).unwrap_or_default());
        let is_exact = best
            .iter()
            .all(|&case| figure_of(case).is_some_and(|figure| figure.exact.is_some()));
        let level = if is_exact {
            "are level"
        } else {
            "are too close to call"
        };
        let verdict = match best.len() {
            1 => format!("{} is best ({figure})", names(best)),
            all if all == ranking.standings.len() => format!("all {level} ({figure})"),
            _ => format!("{} {level} for best ({figure})", names(best)),
        };
        sentences.push(format!("{}: {verdict}.", labelled(measure)));
    }
    if ranking.leaders.len() > 1 {
        sentences.extend(beaten(ranking, &names));
    }
    sentences
}

/// Which cases another beats on every ranked measure, each under the highest that does.
fn beaten(ranking: &Ranking, names: &dyn Fn(&[usize]) -> String) -> Vec<String> {
    let mut winners: Vec<(usize, Vec<usize>)> = Vec::new();
    for Standing {
        case, beaten_by, ..
    } in &ranking.standings
    {
        let Some(&winner) = beaten_by.first() else {
            continue;
        };
        match winners.iter_mut().find(|(known, _)| *known == winner) {
            Some((_, losers)) => losers.push(*case),
            None => winners.push((winner, vec![*case])),
        }
    }
    if winners.is_empty() {
        return vec!["None is clearly ahead of another on every ranked measure.".into()];
    }
    let wins = winners.iter().map(|(winner, losers)| {
        match losers.len() + 1 == ranking.standings.len() && losers.len() > 1 {
            true => format!("{} beats all the others", names(&[*winner])),
            false => format!(
                "{} beats {}",
                names(&[*winner]),
                listed(
                    &losers
                        .iter()
                        .map(|&loser| names(&[loser]))
                        .collect::<Vec<_>>()
                )
            ),
        }
    });
    let more = if winners.len() > MOST_BEATEN {
        "; and more"
    } else {
        ""
    };
    vec![format!(
        "Better or level on every ranked measure: {}{more}.",
        wins.take(MOST_BEATEN).collect::<Vec<_>>().join("; ")
    )]
}

pub fn page(page: &mut Page, comparison: &Comparison) {
    let findings = &comparison.findings;
    page.sentence(&listed(
        &findings
            .scenarios
            .iter()
            .map(|scenario| &scenario.title)
            .collect::<Vec<_>>(),
    ));
    page.blank();
    findings
        .answer
        .iter()
        .for_each(|sentence| page.hanging("- ", 2, sentence.split_whitespace()));

    let measures: Vec<&Measure> = comparison
        .measures
        .iter()
        .filter(|measure| measure.kind != MeasureKind::Word)
        .collect();
    let figures = findings.cases.iter().flat_map(|case| {
        measures
            .iter()
            .filter_map(move |m| Some((case, case.find(&m.name)?)))
    });
    let method =
        Method::of(figures.map(|(case, result)| (&result.measure, result.figure, case.games)));
    let mut has_unclear = false;
    for ranking in &comparison.rankings {
        let mut cell = |case: usize, measure: &Measure| {
            let Some(result) = findings.cases[case].find(&measure.name) else {
                return ["-".into(), String::new()];
            };
            let difference = findings
                .differences
                .iter()
                .find(|line| line.case == case && line.measure == result.measure.name);
            let change = difference.map(
                |Difference {
                     difference,
                     interval,
                     ..
                 }| {
                    let is_unclear = interval.is_some_and(|(low, high)| low <= 0.0 && high >= 0.0);
                    has_unclear |= is_unclear;
                    format!(
                        "({}{})",
                        figures::change(measure, *difference, 1),
                        if is_unclear { UNCLEAR_MARK } else { "" }
                    )
                },
            );
            [
                method.cell(measure, result.figure),
                change.unwrap_or_default(),
            ]
        };
        let standings = &ranking.standings[..ranking.standings.len().min(MOST_ROWS)];
        let rank = |standing: &Standing| {
            if ranking.leaders.is_empty() {
                String::new()
            } else {
                standing.rank.to_string()
            }
        };
        let mut rows: Vec<Vec<String>> = standings
            .iter()
            .map(|s| vec![rank(s), name(comparison, ranking, s.case)])
            .collect();
        for measure in &measures {
            let cells: Vec<[String; 2]> = standings
                .iter()
                .map(|standing| cell(standing.case, measure))
                .collect();
            let width = cells
                .iter()
                .map(|[_, change]| change.len())
                .max()
                .unwrap_or(0);
            rows.iter_mut()
                .zip(cells)
                .for_each(|(row, [figure, change])| row.push(format!("{figure} {change:>width$}")));
        }
        let whose = ranking.side.clone().unwrap_or("variant".into());
        let header = ["#".into(), whose]
            .into_iter()
            .chain(measures.iter().map(|measure| measure.name.clone()))
            .collect();
        page.table(&Table {
            header,
            rows,
            labels: 2,
        });
        if ranking.standings.len() > MOST_ROWS {
            page.sentence(&format!(
                "summary.csv has {}.",
                counted((ranking.standings.len() - MOST_ROWS) as u64, "more row")
            ));
        }
    }
    page.sentence(&key(comparison, has_unclear));
    page.sentence(&method.sentence());
}

fn key(comparison: &Comparison, has_unclear: bool) -> String {
    let ranking = &comparison.rankings[0];
    let ranked: Vec<&str> = ranking
        .leaders
        .iter()
        .map(|(measure, _)| measure.name.as_str())
        .collect();
    let order = (!ranked.is_empty()).then(|| format!("Ranked by {}.", ranked.join(", then ")));
    let against = comparison.findings.differences.first().map(|line| {
        let unclear = if has_unclear {
            format!("; {UNCLEAR_MARK} marks one within sampling error")
        } else {
            String::new()
        };
        format!(
            "In brackets is the difference from {}, in points for a percentage{unclear}.",
            name(comparison, ranking, line.against)
        )
    });
    order
        .into_iter()
        .chain(against)
        .collect::<Vec<_>>()
        .join(" ")
}
