//! What `--json` prints. A table is a list of objects whose keys are its CSV columns.

mod conclusions;
mod play;
mod roll;

use super::manifest::FORMAT;
use super::sheets::{self, Cell, Sheet};
use super::{Listed, Report, Rolled, Studied, Study, Tuned, choices_sheet, luck_sheets};
use crate::conclusions::tuning::Miss;
use crate::conclusions::{Group, Ranking};
use crate::records::Findings;
use crate::scenario::Mistake;
use crate::study::Checked;
use serde_json::{Map, Value, json};

/// What became of a report, which only its host knows.
#[derive(Debug, Default)]
pub struct Delivery<'a> {
    /// The folder that it was written to, and its files.
    pub folder: Option<(String, Vec<&'a str>)>,
    /// From drawing its charts.
    pub warnings: &'a [String],
    /// The variant that `--save` made of the winner.
    pub saved_as: Option<&'a str>,
}

impl Delivery<'_> {
    fn report(&self) -> Option<Value> {
        let folder = self.folder.as_ref();
        folder.map(|(folder, files)| json!({ "folder": folder, "files": files }))
    }
}

impl Report {
    pub fn json(&self, delivery: &Delivery) -> String {
        let warnings =
            json!({ "warnings": self.warnings().iter().map(mistake).collect::<Value>() });
        match self {
            Self::Study(studied) => {
                let mut parts = study(studied, delivery);
                parts.insert(1, warnings);
                document(studied.recipe.command, parts)
            }
            Self::Odds(odds) => {
                let head = json!({
                    "answer": odds.answer(),
                    "notes": ([&odds.notes(), delivery.warnings].concat()),
                    "report": delivery.report(),
                });
                document("odds", [head, warnings, tables(odds.sheets())])
            }
            Self::Roll(Rolled {
                scenario,
                seed,
                games,
                ..
            }) => document("roll", [roll::games(scenario, *seed, games), warnings]),
            Self::Check {
                scenario,
                checked: found,
                ..
            } => document(
                "check",
                [
                    json!({ "mistakes": [] }),
                    warnings,
                    checked(scenario, found),
                ],
            ),
            Self::List(scenarios) => {
                let entry = |Listed { name, title, about }: &Listed| {
                    json!({
                        "name": name,
                        "title": title,
                        "about": about,
                    })
                };
                document(
                    "list",
                    [json!({ "scenarios": scenarios.iter().map(entry).collect::<Value>() })],
                )
            }
            Self::New { file, .. } => document("new", [json!({ "file": file })]),
        }
    }
}

/// The whole text: `format` and `command`, then the keys of each part.
fn document(command: &str, parts: impl IntoIterator<Item = Value>) -> String {
    format!(
        "{:#}\n",
        joined(
            [json!({ "format": FORMAT, "command": command })]
                .into_iter()
                .chain(parts)
        )
    )
}

fn joined(parts: impl IntoIterator<Item = Value>) -> Value {
    let entries = |part| {
        if let Value::Object(entries) = part {
            entries
        } else {
            Map::new()
        }
    };
    Value::Object(parts.into_iter().flat_map(entries).collect())
}

fn rows(sheet: Sheet) -> Value {
    let value = |cell: Cell| match cell {
        Cell::Empty => Value::Null,
        Cell::Text(text) => text.into(),
        Cell::Whole(number) => number.into(),
        // Adding 0 turns -0 into 0.
        Cell::Exact(number) | Cell::Simulated(number) => (number + 0.0).into(),
    };
    let object = |row: Vec<Cell>| {
        Value::Object(
            sheet
                .columns
                .iter()
                .cloned()
                .zip(row.into_iter().map(value))
                .collect(),
        )
    };
    sheet.rows.map(object).collect()
}

fn tables(sheets: Vec<Sheet>) -> Value {
    Value::Object(
        sheets
            .into_iter()
            .map(|sheet| (sheet.name.replace('-', "_"), rows(sheet)))
            .collect(),
    )
}

fn study(studied: &Studied, delivery: &Delivery) -> Vec<Value> {
    let findings = &studied.findings;
    let head = json!({
        "answer": studied.answer(),
        "conclusions": conclusions::all(studied),
        "notes": ([&studied.notes(), delivery.warnings].concat()),
        "report": delivery.report(),
        "players": play::players(findings),
    });
    let mut parts = vec![head];
    match &studied.study {
        Study::Run => {
            let named = findings.sweeps.iter().zip(sheets::of_sweeps(findings));
            let sweeps =
                named.map(|(sweep, sheet)| json!({ "name": sweep.name, "rows": rows(sheet) }));
            parts.extend([
                tables(sheets::of_cases(findings)),
                tables(vec![choices_sheet::of(findings)]),
                json!({ "best_play": play::best_play(findings) }),
                json!({ "sweeps": sweeps.collect::<Value>() }),
            ]);
        }
        Study::Compare(rankings) => parts.extend([
            json!({ "ranking": ranking(findings, rankings) }),
            json!({ "best_play": play::best_play(findings) }),
            tables(studied.sheets()),
        ]),
        Study::Sweep => parts.push(tables(studied.sheets())),
        Study::Tune(tuned) => {
            parts.extend([
                json!({ "winner": winner(findings, tuned, delivery.saved_as) }),
                tables(studied.sheets()),
            ]);
        }
        Study::Luck => parts.push(luck(findings)),
    }
    parts
}

fn ranking(findings: &Findings, rankings: &[Ranking]) -> Value {
    let mut standings = Vec::new();
    for (group, ranking) in Group::all(findings).iter().zip(rankings) {
        let case = |&row: &usize| conclusions::case(findings, &group.cases[row].name);
        for standing in &ranking.standings {
            let beaten_by: Value = standing.beaten_by.iter().map(case).collect();
            standings.push(joined([
                case(&standing.row),
                json!({ "rank": standing.rank, "beaten_by": beaten_by }),
            ]));
        }
    }
    standings.into()
}

fn winner(findings: &Findings, tuned: &Tuned, saved_as: Option<&str>) -> Value {
    let winner = &tuned.tuning.settings[0];
    let miss = |miss: &Miss| {
        json!({
            "wish": tuned.tuning.goals[miss.goal].text,
            "measure": miss.fact.as_ref().map(|fact| &fact.measure.name),
            "side": miss.fact.as_ref().map(|fact| &fact.case.side),
            "value": miss.value,
            "by": miss.by,
        })
    };
    json!({
        "variant": findings.scenarios[0].variants[winner.name(&findings.sweeps[0]).variant].name,
        "set": tuned.varied.iter().map(ToString::to_string).collect::<Value>(),
        "met": sheets::met(winner.met),
        "misses": winner.misses.iter().map(miss).collect::<Value>(),
        "command": tuned.command,
        "saved_as": saved_as,
    })
}

fn luck(findings: &Findings) -> Value {
    let mut lines = rows(luck_sheets::questions(findings));
    let records = findings.luck.iter().flat_map(|question| &question.rows);
    for (line, record) in lines.as_array_mut().into_iter().flatten().zip(records) {
        let chances = [record.below, record.equal, record.above];
        line["exact"] = (!chances.iter().any(|chance| chance.is_simulated())).into();
    }
    let mut turns = rows(luck_sheets::turns(findings));
    let records = findings.logs.iter().flat_map(|log| &log.turns);
    for (line, record) in turns.as_array_mut().into_iter().flatten().zip(records) {
        let placings = [record.own].into_iter().chain(record.total.map(|it| it.1));
        let mut figures = placings.flat_map(|it| [it.below, it.equal, it.above, it.mean]);
        let is_simulated = record.reached.is_simulated() || figures.any(|it| it.is_simulated());
        line["exact"] = (!is_simulated).into();
    }
    json!({ "luck": lines, "luck_turns": turns })
}

/// As a scenario writes it.
fn goal(measure: &str, wants_highest: bool) -> String {
    let end = if wants_highest { "highest" } else { "lowest" };
    format!("{end} {measure}")
}

fn checked(scenario: &str, checked: &Checked) -> Value {
    let Checked {
        variants,
        sides,
        measures,
        sweeps,
        charts,
        trials,
    } = checked;
    json!({
        "scenario": scenario,
        "variants": variants,
        "sides": sides,
        "measures": measures,
        "sweeps": sweeps,
        "charts": charts,
        "games": trials.iter().map(|trial| trial.games).min(),
    })
}

fn mistake(mistake: &Mistake) -> Value {
    let span = mistake.span.as_ref();
    let (start, end) = (span.map(|span| span.start()), span.map(|span| span.end()));
    json!({
        "message": mistake.message,
        "advice": mistake.advice,
        "in": mistake.only_in,
        "source": span.map(|span| &span.source.name),
        "line": start.map(|start| start.line),
        "column": start.map(|start| start.column),
        "end_line": end.map(|end| end.line),
        "end_column": end.map(|end| end.column),
    })
}

/// What `check` prints for a scenario that has mistakes.
pub fn mistakes(mistakes: &[Mistake]) -> String {
    document(
        "check",
        [json!({ "mistakes": mistakes.iter().map(mistake).collect::<Value>(), "warnings": [] })],
    )
}
