//! `choices.csv`: what to choose in each situation, for players at a table.

use super::sheets::{CASE, Cell, Sheet, named, sheet};
use super::wording::aids::{best_options, situation};
use crate::records::{CaseResult, Choice, Findings};

pub const NAME: &str = "choices";

fn all(findings: &Findings) -> impl Iterator<Item = (&CaseResult, &Choice)> {
    findings.cases.iter().flat_map(|case| {
        let choices = case.play.iter().flat_map(|play| &play.choices);
        choices.map(move |choice| (case, choice))
    })
}

pub fn has_rows(findings: &Findings) -> bool {
    all(findings).any(|(_, choice)| !choice.situations.is_empty())
}

pub fn of(findings: &Findings) -> Sheet<'_> {
    let rows = all(findings).flat_map(|(case, choice)| {
        let listed = choice.situations.iter().map(|one| {
            let (next, loss) = one.next_best.clone().unzip();
            [
                Cell::Text(situation(choice, one).into()),
                Cell::Exact(one.per_game),
                option(best_options(one)),
                next.map_or(Cell::Empty, option),
                loss.map_or(Cell::Empty, Cell::Exact),
            ]
        });
        let (rarer, per_game) = choice.left_out;
        let other = (rarer > 0).then(|| {
            [
                Cell::Text("other".into()),
                Cell::Exact(per_game),
                Cell::Empty,
                Cell::Empty,
                Cell::Empty,
            ]
        });
        listed.chain(other).map(|cells| {
            let place = [&choice.step, &choice.variable].map(|name| Cell::Text(name.into()));
            let start = named(findings, &case.name).into_iter().chain(place);
            start.chain(cells).collect()
        })
    });
    let columns = [
        "step",
        "choice",
        "situation",
        "per_game",
        "best",
        "next_best",
        "loses",
    ];
    sheet(NAME, &[&CASE, &columns], rows)
}

/// A number below 0 is no formula, and needs no guard. A word such as `007` stays as it is.
fn option<'a>(text: String) -> Cell<'a> {
    let number = text.parse::<i64>().ok();
    let number = number.filter(|number| number.to_string() == text);
    number.map_or(Cell::Text(text.into()), Cell::Whole)
}
