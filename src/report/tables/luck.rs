//! One question of `luck`, for each variant and side.

use super::{Cell, Table};
use crate::conclusions::Tail;
use crate::records::{LuckQuestion, Seen};
use crate::report::wording::{Writer, one_in, tail_words};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind};

pub fn luck(writer: &Writer, question: &LuckQuestion) -> Table {
    let LuckQuestion { measure, rows } = question;
    let (tail, seen) = (Tail::of(question), &rows[0].seen);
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
    let mut table = Table::new("", vec![writer.measure_heading(measure)]);
    table.headings.extend(headings);
    if measure.kind == MeasureKind::FirstTurn && matches!(seen, Seen::Number(_)) {
        table
            .notes
            .push("A game in which it never happens counts as above.".into());
    }
    // Every figure here is a chance, whatever the measure is.
    let chance = Measure {
        kind: MeasureKind::Chance,
        is_percentage: true,
        ..(**measure).clone()
    };
    let occasion = if matches!(seen, Seen::Word(_)) && measure.per == Per::Turn {
        "turn"
    } else {
        "game"
    };
    // A column is easier to read in one form.
    let is_rare = |row| tail.chance(row).value() == Some(0.0) || one_in(tail.chance(row)).is_some();
    let are_all_rare = rows.iter().all(is_rare);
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
    table
}
