//! The tables of `luck`: each log turn by turn, and each question for each variant and side.

use super::{Cell, MOST_ROWS, Table};
use crate::conclusions::{Misfit, Tail};
use crate::records::{LuckLog, LuckQuestion, Placing, Seen, grouped};
use crate::report::wording::{Writer, games_that_count, logged_value, one_in, tail_words};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind};
use crate::text::{counted, some_named};

const MOST_NAMED: usize = 12;

pub fn luck(writer: &Writer) -> Vec<Table> {
    let findings = writer.findings;
    let mut told = Vec::new();
    let logs = findings.leading_logs().map(|log| {
        let mut table = turns(writer, log);
        if !told.contains(&log.question) {
            told.push(log.question);
            table.notes.extend(misfits(writer, log.question));
        }
        table
    });
    let questions = findings.luck.iter();
    logs.chain(questions.filter_map(|question| cases(writer, question)))
        .collect()
}

/// Names the variants that cannot give a log, where there are several to tell apart.
fn misfits(writer: &Writer, question: usize) -> Vec<String> {
    if writer.findings.variants().len() == 1 {
        return Vec::new();
    }
    let logs = (writer.findings.logs.iter()).filter(|log| log.question == question);
    let are_alike =
        |a: &Misfit, b: &Misfit| (&a.case.side, a.turn, a.cause) == (&b.case.side, b.turn, b.cause);
    let note = |alike: &Vec<Misfit>| {
        format!(
            "Your log does not fit {}{}: {}.",
            some_named(alike, MOST_NAMED, |misfit| writer.mention(&misfit.case)),
            writer.for_side(&alike[0].case.side),
            writer.misfit(&alike[0])
        )
    };
    let groups = grouped(logs.filter_map(Misfit::of), are_alike);
    groups.iter().map(note).collect()
}

/// Every figure in these tables is a chance or a mean, whatever the measure is.
fn as_kind(measure: &Measure, kind: MeasureKind) -> Measure {
    Measure {
        is_percentage: kind == MeasureKind::Chance,
        kind,
        ..measure.clone()
    }
}

fn turns(writer: &Writer, log: &LuckLog) -> Table {
    let LuckLog { measure, case, .. } = log;
    let title = format!(
        "{}, turn by turn{}",
        writer.label(measure),
        writer.for_case(case)
    );
    let mut table = Table::new(title, vec![writer.word("Turn")]);
    let around = ["Average", "Below", "At", "Above"];
    let headings: Vec<&str> = match measure.kind {
        MeasureKind::Word => vec!["Yours", "Chance"],
        MeasureKind::Chance => [&["Yours", "Chance", "Yes so far"][..], &around].concat(),
        _ => [&["Yours"][..], &around, &["So far"], &around].concat(),
    };
    (table.headings).extend(headings.into_iter().map(|word| writer.word(word)));
    let [chance, number] =
        [MeasureKind::Chance, MeasureKind::Number].map(|kind| as_kind(measure, kind));
    let placed = |table: &mut Table, placing: Placing| {
        let mean = table.cell(writer, &number, placing.mean, case.turns);
        let chances = [placing.below, placing.equal, placing.above];
        let chances = chances.map(|figure| table.cell(writer, &chance, figure, case.turns));
        [mean].into_iter().chain(chances)
    };
    for (turn, nth) in log.turns.iter().zip(1..=MOST_ROWS) {
        let mut cells: Vec<Cell> = vec![nth.to_string().into(), logged_value(&turn.seen).into()];
        match turn.seen {
            Seen::Number(_) => cells.extend(placed(&mut table, turn.own)),
            _ => cells.push(table.cell(writer, &chance, turn.own.equal, case.turns)),
        }
        if let Some((total, placing)) = turn.total {
            cells.push(total.to_string().into());
            cells.extend(placed(&mut table, placing));
        }
        table.rows.push(cells);
    }
    table.notes.push(
        "A turn's chances are shares of all games, whatever their earlier turns were.".into(),
    );
    table.notes.extend(games_that_count(log));
    table.finish(log.turns.len())
}

/// `None` if it is the total of a log that no case can give.
fn cases(writer: &Writer, question: &LuckQuestion) -> Option<Table> {
    let (measure, rows) = (&question.measure, question.rows.iter());
    let rows: Vec<_> = rows.filter(|row| writer.findings.can_give(row)).collect();
    let (tail, seen) = (Tail::of(question), &rows.first()?.seen);
    let headings = match seen {
        Seen::YesNo(_) => vec!["no".into(), "yes".into(), "like yours".into()],
        Seen::Never => vec!["in the game".into(), "never".into(), "like yours".into()],
        Seen::Word(word) => vec![word.clone(), "like yours".into()],
        Seen::Number(number) => {
            let around = ["below", "at", "above"].map(|word| format!("{word} {number}"));
            around
                .into_iter()
                .chain([tail_words(tail, &number.to_string())])
                .collect()
        }
    };
    let mut table = match writer.findings.log_of(rows[0]) {
        Some(log) => {
            let turns = counted(log.turns.len() as u64, "turn");
            let title = format!("{}, over {turns}", writer.label(measure));
            Table::new(title, vec![writer.word("Variant")])
        }
        None => Table::new("", vec![writer.measure_heading(measure)]),
    };
    table.headings.extend(headings);
    if measure.kind == MeasureKind::FirstTurn && matches!(seen, Seen::Number(_)) {
        table
            .notes
            .push("A game in which it never happens counts as above.".into());
    }
    let chance = as_kind(measure, MeasureKind::Chance);
    let occasion = if matches!(seen, Seen::Word(_)) && measure.per == Per::Turn {
        "turn"
    } else {
        "game"
    };
    // A column is easier to read in one form.
    let is_rare = |row| tail.chance(row).value() == Some(0.0) || one_in(tail.chance(row)).is_some();
    let are_all_rare = rows.iter().copied().all(is_rare);
    for row in rows {
        let chances = match seen {
            Seen::YesNo(false) => vec![row.equal, row.above],
            Seen::YesNo(true) | Seen::Never => vec![row.below, row.equal],
            Seen::Word(_) => vec![row.equal],
            Seen::Number(_) => vec![row.below, row.equal, row.above],
        };
        let side = row.case.side.as_ref().map(|side| format!(" ({side})"));
        let mut cells: Vec<Cell> =
            vec![(writer.variant(&row.case) + &side.unwrap_or_default()).into()];
        for figure in chances {
            cells.push(table.cell(writer, &chance, figure, row.case.turns));
        }
        cells.push(match one_in(tail.chance(row)).filter(|_| are_all_rare) {
            Some(times) => format!("1 {occasion} in {times}").into(),
            None => table.cell(writer, &chance, tail.chance(row), row.case.turns),
        });
        table.rows.push(cells);
    }
    Some(table)
}
