//! Writes a report as the `Answer` of `web/src/protocol/studies.ts`.

use crate::conclusions::tuning::Met;
use crate::records::{Caveat, Figure, Findings};
use crate::report::page::aids::{self, Aids, CaseAid, ChoiceAid};
use crate::report::page::{Finding, Gloss, Page, Picks, Table};
use crate::report::plots::Chart;
use crate::report::{Odds, Report, Studied, Study, Telling};
use crate::scenario::Mistakes;
use crate::workbench::editor::problems::{Problem, problems};
use serde::Serialize;
use serde_json::{Value, json};

/// In place of the terminal's advice on `--games`.
const ASK_FOR_MORE: &str =
    "“Games to simulate”, under Options, can ask for more, which takes longer.";

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    id: u64,
    warnings: Vec<Problem>,
    about: Vec<String>,
    question: String,
    manner: Option<String>,
    answer: Vec<Value>,
    picks: Vec<Value>,
    more: Vec<Value>,
    aids: Option<Value>,
    notes: Vec<String>,
    charts: Vec<Value>,
    tables: Vec<Value>,
    table_glosses: Vec<Value>,
    more_tables: Vec<Value>,
    games: Vec<Value>,
    simulated: bool,
    can_keep: bool,
    saved: Option<String>,
}

/// Beside the answer are its charts, to be drawn when they are asked for. `typed` is the text in
/// the editor.
pub fn answer(
    id: u64,
    report: &Report,
    typed: Option<&str>,
) -> Result<(Value, Vec<Chart>), Mistakes> {
    let (answer, charts) = match report {
        Report::Study(studied) => of_study(studied)?,
        Report::Odds(odds) => of_odds(odds),
        Report::Roll(rolled) => {
            let answer = Answer {
                games: Telling::all(&rolled.title, &rolled.games)
                    .iter()
                    .map(game)
                    .collect(),
                notes: report
                    .fault()
                    .map(|fault| fault.message.clone())
                    .into_iter()
                    .collect(),
                ..Answer::default()
            };
            (answer, Vec::new())
        }
        _ => Default::default(),
    };
    let warnings = problems(report.warnings(), typed);
    Ok((
        json!(Answer {
            id,
            warnings,
            ..answer
        }),
        charts,
    ))
}

fn of_study(studied: &Studied) -> Result<(Answer, Vec<Chart>), Mistakes> {
    let mut warnings = Vec::new();
    let mut page = Page::of(studied, &mut warnings);
    // The question stands above the first finding, which can explain the terms of both.
    if let Some(first) = page.answer.first_mut() {
        first.glosses.splice(0..0, page.question.glosses);
    }
    let saved = match &studied.study {
        Study::Tune(tuned) => tuned.saved.clone().transpose()?,
        _ => None,
    };
    let is_few = |it: &Caveat| matches!(it, Caveat::FewGames { .. } | Caveat::ModelHasFewGames(..));
    let has_few_games = studied.findings.caveats.iter().any(is_few);
    let advice = Vec::from_iter(has_few_games.then(|| ASK_FOR_MORE.into()));
    let answer = Answer {
        about: page.about,
        question: page.question.paragraph.text(),
        manner: page.manner,
        aids: aids(&page.aids),
        answer: page.answer.iter().map(finding).collect(),
        picks: page.shortlists.iter().map(picks).collect(),
        more: page.more.iter().map(finding).collect(),
        notes: [page.caveats, advice, warnings].concat(),
        charts: (page.charts.iter())
            .map(|one| chart(&one.name, &one.candidate.chart, &one.glosses))
            .collect(),
        tables: page.tables.iter().map(table).collect(),
        table_glosses: glosses(&page.table_glosses),
        more_tables: page.more_tables.iter().map(table).collect(),
        simulated: figures(&studied.findings).any(|figure| figure.is_simulated()),
        can_keep: matches!(&studied.study, Study::Tune(tuned) if tuned.tuning.settings[0].met != Met::No),
        saved: saved.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
        ..Answer::default()
    };
    let charts = page.charts.into_iter().map(|chart| chart.candidate.chart);
    Ok((answer, charts.collect()))
}

fn of_odds(odds: &Odds) -> (Answer, Vec<Chart>) {
    let sentence = |(question, said): (String, String)| json!({ "topic": question, "sentences": [said], "remarks": [], "glosses": [] });
    let charts = odds.charts();
    let answer = Answer {
        question: "What are the odds?".into(),
        answer: odds.headlines().map(sentence).collect(),
        notes: odds.notes_with(ASK_FOR_MORE),
        charts: (charts.iter())
            .map(|one| chart(&one.name, one, &[]))
            .collect(),
        tables: odds.tables().iter().map(table).collect(),
        simulated: (odds.questions.iter()).any(|one| one.distribution.is_simulated()),
        ..Answer::default()
    };
    (answer, charts)
}

fn figures(findings: &Findings) -> impl Iterator<Item = Figure> {
    let of_cases = findings.cases.iter().flat_map(|case| &case.measures);
    let cells = findings.sweeps.iter().flat_map(|sweep| &sweep.cells);
    let luck = findings.luck.iter().flat_map(|question| &question.rows);
    let told = of_cases.filter(|result| findings.is_worth_telling(&result.measure));
    told.map(|result| result.figure)
        .chain(
            cells
                .flat_map(|cell| &cell.measures)
                .map(|(_, figure)| *figure),
        )
        .chain(luck.map(|row| row.equal))
        .chain(
            (findings.logs.iter().flat_map(|log| &log.turns)).flat_map(|turn| {
                [
                    turn.own.equal,
                    turn.own.mean,
                    turn.total.unwrap_or_default().1.mean,
                ]
            }),
        )
}

fn glosses(glosses: &[Gloss]) -> Vec<Value> {
    let gloss = |(term, meaning): &Gloss| json!({ "term": term, "meaning": meaning });
    glosses.iter().map(gloss).collect()
}

fn finding(finding: &Finding) -> Value {
    let paragraph = &finding.paragraph;
    json!({
        "topic": paragraph.topic,
        "sentences": paragraph.sentences,
        "remarks": paragraph.remarks,
        "glosses": glosses(&finding.glosses),
    })
}

fn game(telling: &Telling) -> Value {
    let stages = telling.stages.iter().map(|stage| {
        let lines = stage.lines.iter().map(|line| {
            json!({ "label": line.label, "isOutcome": line.is_outcome, "text": line.items.join(", ") })
        });
        json!({ "heading": stage.heading, "lines": lines.collect::<Value>() })
    });
    json!({ "heading": telling.heading, "legend": telling.key, "stages": stages.collect::<Value>() })
}

fn picks(list: &Picks) -> Value {
    let picks = list.picks.iter().map(|pick| {
        json!({ "name": pick.name, "about": pick.about, "gains": pick.gains, "costs": pick.costs })
    });
    json!({ "heading": list.heading, "picks": picks.collect::<Value>(), "note": list.note })
}

fn aids(Aids { note, cases }: &Aids) -> Option<Value> {
    let choice = |choice: &ChoiceAid| {
        json!({
            "before": choice.before,
            "statement": choice.statement,
            "after": choice.after,
            "rule": choice.rule,
            "table": choice.table.as_ref().map(table),
        })
    };
    let case = |CaseAid { summary, choices }: &CaseAid| json!({ "summary": summary, "choices": choices.iter().map(choice).collect::<Value>() });
    let cases: Vec<Value> = cases.iter().map(case).collect();
    (!cases.is_empty()).then(|| json!({ "heading": aids::HEADING, "note": note, "cases": cases }))
}

fn chart(name: &str, chart: &Chart, terms: &[Gloss]) -> Value {
    json!({
        "name": name,
        "title": chart.title,
        "subtitle": chart.subtitle,
        "description": chart.description(),
        "about": chart.about,
        "glosses": glosses(terms),
    })
}

pub fn table(table: &Table) -> Value {
    let rows = table.rows.iter().map(|row| {
        let cells = row
            .iter()
            .map(|cell| json!({ "text": cell.text, "change": cell.change }));
        cells.collect::<Value>()
    });
    json!({
        "title": table.title,
        "headings": table.headings,
        "rows": rows.collect::<Value>(),
        "nameColumns": table.name_columns,
        "marked": table.marked,
        "note": table.note(),
        "copies": { "html": table.html(), "markdown": table.markdown(), "bbcode": table.bbcode() },
    })
}
