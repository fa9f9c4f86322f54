//! What `luck` prints: how rare a game like yours is, in words, then for each variant.

use super::layout::{Page, Table};
use super::{Method, case_name, labelled};
use crate::report::figures::{self, counted};
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind};
use crate::study::records::Figure;
use crate::study::{Luck, LuckQuestion, LuckRow};

/// A sentence for each question, on each side of the first variant.
pub fn answer(luck: &Luck) -> Vec<String> {
    let sentences = |question: &LuckQuestion| {
        let (measure, rows) = (&question.measure, &question.rows);
        let first_variant = rows.iter().filter(|row| row.variant == rows[0].variant);
        let sentence = |row: &LuckRow| {
            let tail = Tail::of(measure, &rows[0]);
            let is_plain = rows.len() == 1 && row.variant == "baseline";
            let variant = if row.variant == "baseline" {
                "the baseline rule"
            } else {
                &row.variant
            };
            let with = if is_plain {
                String::new()
            } else {
                format!(" with {}", case_name(variant, &row.side))
            };
            format!(
                "{} {}{with}.",
                event(measure, row, tail),
                how_often(tail.chance(row))
            )
        };
        first_variant.map(sentence).collect::<Vec<_>>()
    };
    luck.questions.iter().flat_map(sentences).collect()
}

/// The games that are at least as far from the usual as the one that was seen.
#[derive(Clone, Copy, PartialEq)]
enum Tail {
    Equal,
    AtLeast,
    AtMost,
}

impl Tail {
    fn of(measure: &Measure, row: &LuckRow) -> Self {
        let is_wait = measure.is_built_in()
            && ["drought", "worst_drought", "longest_stall"].contains(&measure.family.as_str());
        match (&measure.kind, measure.per) {
            (MeasureKind::Chance, Per::Game) => Self::Equal,
            _ if is_wait && row.value > 1 || row.at_least.value() <= row.at_most.value() => {
                Self::AtLeast
            }
            _ => Self::AtMost,
        }
    }

    fn chance(self, row: &LuckRow) -> Figure {
        match self {
            Self::Equal => row.equal,
            Self::AtLeast => row.at_least,
            Self::AtMost => row.at_most,
        }
    }

    fn words(self, value: &str) -> String {
        match self {
            Self::Equal => if value == "0" { "no" } else { "yes" }.into(),
            Self::AtLeast => format!("{value} or more"),
            Self::AtMost => format!("{value} or fewer"),
        }
    }
}

fn event(measure: &Measure, row: &LuckRow, tail: Tail) -> String {
    let wait = || {
        format!(
            "A wait of {}",
            tail.words(&counted(row.value.unsigned_abs(), "turn"))
        )
    };
    let amount = tail.words(&row.value.to_string());
    let is_wait = measure.is_built_in() && tail == Tail::AtLeast && row.value > 0;
    match (measure.family.as_str(), row.zone.as_deref()) {
        ("drought", Some(zone @ ("left" | "right"))) if is_wait => {
            format!("{} on the {zone}", wait())
        }
        ("drought", Some(zone)) if is_wait => format!("{} in the {zone} zone", wait()),
        ("worst_drought", _) if is_wait => format!("{} in some zone", wait()),
        ("longest_stall", _) if is_wait => format!("{} for the whole side", wait()),
        _ if measure.kind == MeasureKind::FirstTurn
            && row.value == i64::from(row.turns) + 1
            && tail == Tail::AtLeast =>
        {
            format!("{}: a game in which that never happens", labelled(measure))
        }
        _ if measure.per == Per::Turn
            && row.value == 0
            && tail == Tail::AtMost
            && row.below.value() == Some(0.0) =>
        {
            format!(
                "{}: none at all in {}",
                labelled(measure),
                counted(row.turns.into(), "turn")
            )
        }
        _ if measure.per == Per::Turn => {
            format!(
                "{}: a total of {amount} in {}",
                labelled(measure),
                counted(row.turns.into(), "turn")
            )
        }
        _ if tail == Tail::Equal => format!("{}: the answer \"{amount}\"", labelled(measure)),
        _ => format!("{}: {amount}", labelled(measure)),
    }
}

fn how_often(chance: Figure) -> String {
    match figures::chance(chance, 1).as_str() {
        "never" => "never comes".into(),
        "always" => "comes in every game".into(),
        "not seen" => "was not seen in any simulated game".into(),
        "every time" => "came in every simulated game".into(),
        percent => match one_in(chance) {
            Some(games) => format!("comes once in {games} games ({percent})"),
            None => format!("comes in {percent} of games"),
        },
    }
}

/// The N of "once in N games", for a chance of a half or less.
fn one_in(chance: Figure) -> Option<String> {
    const TRILLION: f64 = 1e12;
    let games = 1.0
        / chance
            .value()
            .filter(|chance| *chance > 0.0 && *chance <= 0.5 + 1e-9)?;
    let about = if chance.exact.is_some() { "" } else { "about " };
    Some(match games {
        _ if games > TRILLION => "more than a trillion".into(),
        _ if games < 9.95 => format!("{about}{}", figures::fixed(games, 1).trim_end_matches(".0")),
        _ if chance.exact.is_some() => figures::count(games.round() as u64),
        _ => {
            // A sample gives no more than two good digits.
            let unit = 10u64.pow((games as u64).ilog10().saturating_sub(1));
            format!(
                "{about}{}",
                figures::count((games / unit as f64).round() as u64 * unit)
            )
        }
    })
}

pub fn page(page: &mut Page, luck: &Luck, answer: &[String]) {
    page.sentence(&luck.scenario.title);
    page.blank();
    page.sentences(answer);
    // Every figure here is a chance, whatever the measure is.
    let chance = Measure {
        kind: MeasureKind::Chance,
        ..luck.questions[0].measure.clone()
    };
    let rows = luck.questions.iter().flat_map(|question| &question.rows);
    let method = Method::of(rows.flat_map(|row| {
        [row.below, row.equal, row.above].map(|figure| (&chance, figure, row.games))
    }));
    for LuckQuestion { measure, rows } in &luck.questions {
        let (tail, value) = (Tail::of(measure, &rows[0]), rows[0].value.to_string());
        let row = |row: &LuckRow| {
            let odds = one_in(tail.chance(row)).map(|games| format!("1 game in {games}"));
            let odds = odds.unwrap_or_else(|| method.cell(&chance, tail.chance(row)));
            let chances = match tail {
                Tail::Equal if row.value == 0 => vec![row.equal, row.above],
                Tail::Equal => vec![row.below, row.equal],
                Tail::AtLeast | Tail::AtMost => vec![row.below, row.equal, row.above],
            };
            let chances = chances
                .into_iter()
                .map(|figure| method.cell(&chance, figure));
            [case_name(&row.variant, &row.side)]
                .into_iter()
                .chain(chances)
                .chain([odds])
                .collect()
        };
        let outcomes = match tail {
            Tail::Equal => vec!["no".into(), "yes".into(), "like yours".into()],
            Tail::AtLeast | Tail::AtMost => {
                vec![
                    format!("below {value}"),
                    format!("at {value}"),
                    format!("above {value}"),
                    tail.words(&value),
                ]
            }
        };
        let header = [vec![measure.name.clone()], outcomes].concat();
        page.table(&Table {
            header,
            rows: rows.iter().map(row).collect(),
            labels: 1,
        });
    }
    page.sentence(&method.sentence());
}
