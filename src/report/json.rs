//! Records in, what `--json` prints out. A table is a list of objects whose keys are its CSV columns.

use super::sheets::{self, Cell, Sheet};
use crate::rules::EventKind;
use crate::scenario::Mistake;
use crate::study::records::Findings;
use crate::study::{Checked, Comparison, Game, Luck, Miss, RolledTurn, Setting, Tuning};
use serde_json::{Map, Value, json};

/// Rises only if a key goes or changes its meaning.
pub const FORMAT: u32 = 1;

/// The whole text: `format` and `command`, then the keys of each part.
pub fn document(command: &str, parts: impl IntoIterator<Item = Value>) -> String {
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

pub fn run(findings: &Findings) -> Value {
    let named = findings.sweeps.iter().zip(sheets::of_sweeps(findings));
    let sweeps: Value = named
        .map(|(sweep, sheet)| json!({ "name": sweep.name, "rows": rows(sheet) }))
        .collect();
    joined([
        tables(sheets::of_cases(findings)),
        json!({ "sweeps": sweeps }),
    ])
}

pub fn sweep(findings: &Findings) -> Value {
    tables(sheets::of_sweeps(findings))
}

pub fn comparison(comparison: &Comparison) -> Value {
    let case = |&place: &usize| {
        let case = &comparison.findings.cases[place];
        json!({ "scenario": case.scenario, "variant": case.variant, "side": case.side })
    };
    let standings = comparison
        .rankings
        .iter()
        .flat_map(|ranking| &ranking.standings)
        .map(|standing| {
            let beaten_by: Value = standing.beaten_by.iter().map(case).collect();
            joined([
                case(&standing.case),
                json!({ "rank": standing.rank, "beaten_by": beaten_by }),
            ])
        });
    joined([
        json!({ "ranking": standings.collect::<Value>() }),
        tables(sheets::of_cases(&comparison.findings)),
    ])
}

/// `command` runs the winner, and `saved_as` is the variant that `--save` made of it.
pub fn tuning(tuning: &Tuning, command: &str, saved_as: Option<&str>) -> Value {
    let winner: &Setting = &tuning.settings[0];
    let miss = |miss: &Miss| {
        json!({
            "wish": tuning.wishes[miss.wish].text,
            "measure": miss.measure.as_ref().map(|measure| &measure.name),
            "side": miss.side,
            "value": miss.figure.value(),
            "by": miss.by,
        })
    };
    let winner = json!({
        "variant": tuning.findings.sweeps[0].cells[winner.cells[0]].variant,
        "set": winner.changes.iter().map(ToString::to_string).collect::<Value>(),
        "met": sheets::met(winner.met),
        "misses": winner.misses.iter().map(miss).collect::<Value>(),
        "command": command,
        "saved_as": saved_as,
    });
    joined([
        json!({ "winner": winner }),
        tables(vec![sheets::of_tuning(tuning)]),
    ])
}

pub fn luck(luck: &Luck) -> Value {
    let mut lines = rows(sheets::of_luck(luck));
    let records = luck.questions.iter().flat_map(|question| &question.rows);
    for (line, record) in lines.as_array_mut().into_iter().flatten().zip(records) {
        line["exact"] = [record.below, record.equal, record.above]
            .iter()
            .all(|chance| chance.exact.is_some())
            .into();
    }
    json!({ "luck": lines })
}

pub fn games(scenario: &str, seed: u64, games: &[Game]) -> Value {
    let pairs = |pairs: &[(String, String)]| {
        Value::Object(
            pairs
                .iter()
                .map(|(name, value)| (name.clone(), plain(value)))
                .collect(),
        )
    };
    let turn = |game: &Game, number: usize, turn: &RolledTurn| {
        let events = turn.events.iter().map(|event| {
            let kind = match event.kind {
                EventKind::Die => "die",
                EventKind::Drew => "drew",
                EventKind::Played => "played",
                EventKind::Set => "set",
            };
            json!({ "step": event.step, "kind": kind, "subject": event.subject, "value": plain(&event.value) })
        });
        let zones = game.zones.iter().zip(&turn.orders);
        let zones = zones
            .map(|(zone, (orders, used))| json!({ "zone": zone, "orders": orders, "used": used }));
        let (events, zones): (Value, Value) = (events.collect(), zones.collect());
        json!({ "turn": number, "events": events, "zones": zones, "measures": pairs(&turn.measures) })
    };
    let game = |game: &Game| {
        let turns: Value = game
            .turns
            .iter()
            .zip(1..)
            .map(|(played, number)| turn(game, number, played))
            .collect();
        json!({ "scenario": scenario, "variant": game.variant, "side": game.side, "turns": turns, "measures": pairs(&game.ending) })
    };
    json!({ "seed": seed, "games": games.iter().map(game).collect::<Value>() })
}

/// A number if the text is one.
fn plain(text: &str) -> Value {
    text.parse::<i64>().map_or(text.into(), Value::from)
}

pub fn checked(scenario: &str, checked: &Checked) -> Value {
    let Checked {
        variants,
        sides,
        measures,
        sweeps,
        charts,
        ..
    } = checked;
    json!({
        "mistakes": [],
        "scenario": scenario,
        "variants": variants,
        "sides": sides,
        "measures": measures,
        "sweeps": sweeps,
        "charts": charts,
    })
}

pub fn mistakes(mistakes: &[Mistake]) -> Value {
    let mistake = |mistake: &Mistake| {
        let place = mistake.span.as_ref();
        let before = place.and_then(|place| place.source.text.get(..place.range.start));
        json!({
            "message": mistake.message,
            "advice": mistake.advice,
            "in": mistake.only_in,
            "source": place.map(|place| &place.source.name),
            "line": before.map(|before| before.split('\n').count()),
            "column": before.and_then(|before| before.rsplit('\n').next()).map(|line| line.chars().count() + 1),
        })
    };
    json!({ "mistakes": mistakes.iter().map(mistake).collect::<Value>() })
}
