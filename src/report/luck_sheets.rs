//! The sheets of `luck`.

use super::sheets::{CASE, Cell, Sheet, like, named, sheet, text};
use crate::records::{CaseName, Figure, Findings, Placing, Seen};

pub const TURNS: &str = "luck-turns";

fn value<'a>(seen: &'a Seen, case: &CaseName) -> Cell<'a> {
    match seen {
        Seen::Number(number) => Cell::Whole(*number),
        Seen::YesNo(holds) => Cell::Whole((*holds).into()),
        Seen::Never => Cell::Whole(case.turns.never()),
        Seen::Word(word) => text(word),
    }
}

fn figure<'a>(figure: Figure) -> Cell<'a> {
    like(figure, figure.value())
}

pub fn questions(findings: &Findings) -> Sheet<'_> {
    let rows = findings.luck.iter().flat_map(move |question| {
        question.rows.iter().map(move |row| {
            let mut cells = Vec::from(named(findings, &row.case));
            cells.extend([text(&question.measure.name), value(&row.seen, &row.case)]);
            cells.extend([row.below, row.equal, row.above].map(figure));
            let turns = findings.log_of(row).map(|log| log.turns.len() as i64);
            cells.push(turns.map_or(Cell::Empty, Cell::Whole));
            cells
        })
    });
    let columns = ["measure", "value", "below", "equal", "above", "turns"];
    sheet("luck", &[&CASE, &columns], rows)
}

pub fn turns(findings: &Findings) -> Sheet<'_> {
    let placed = |it: Placing| [it.below, it.equal, it.above, it.mean].map(figure);
    let rows = findings.logs.iter().flat_map(move |log| {
        log.turns.iter().enumerate().map(move |(index, turn)| {
            let mut cells = Vec::from(named(findings, &log.case));
            cells.extend([text(&log.measure.name), Cell::Whole(index as i64 + 1)]);
            cells.push(value(&turn.seen, &log.case));
            cells.extend(placed(turn.own));
            let (total, placing) = turn.total.unzip();
            cells.push(total.map_or(Cell::Empty, Cell::Whole));
            cells.extend(placed(placing.unwrap_or_default()));
            let is_impossible = log.impossible_from.is_some_and(|first| first <= index);
            cells.extend([figure(turn.reached), Cell::Whole(is_impossible.into())]);
            cells
        })
    });
    let own = [
        "measure", "turn", "value", "below", "equal", "above", "mean",
    ];
    let total = [
        "total",
        "total_below",
        "total_equal",
        "total_above",
        "total_mean",
    ];
    sheet(
        TURNS,
        &[&CASE, &own, &total, &["reached", "impossible"]],
        rows,
    )
}
