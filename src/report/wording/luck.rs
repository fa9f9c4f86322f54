//! Words for how rare a game was.

use super::Writer;
use super::figure::occasions;
use crate::conclusions::{Rarity, Tail};
use crate::records::{Figure, Seen};
use crate::report::figures::{Unit, fixed};
use crate::rules::Role;
use crate::rules::code::Per;
use crate::text::{count, counted};

/// `6 or more`.
pub fn tail_words(tail: Tail, value: &str) -> String {
    match tail {
        Tail::Equal => value.into(),
        Tail::AtLeast => format!("{value} or more"),
        Tail::AtMost => format!("{value} or fewer"),
    }
}

/// The N of "once in N games", for a chance of a half or less.
pub fn one_in(chance: Figure) -> Option<String> {
    const TRILLION: f64 = 1e12;
    let games = 1.0
        / chance
            .value()
            .filter(|chance| *chance > 0.0 && *chance <= 0.5 + 1e-9)?;
    let about = if chance.is_simulated() { "about " } else { "" };
    Some(if games > TRILLION {
        "more than a trillion".into()
    } else if games < 9.95 {
        format!("{about}{}", fixed(games, 1).trim_end_matches(".0"))
    } else if chance.is_simulated() {
        // A sample gives no more than two good digits, and one if it seldom saw the thing.
        let digits = if chance.margin() * games > 0.1 { 0 } else { 1 };
        let unit = 10u64.pow((games as u64).ilog10().saturating_sub(digits));
        format!(
            "{about}{}",
            count((games / unit as f64).round() as u64 * unit)
        )
    } else {
        count(games.round() as u64)
    })
}

impl Writer<'_> {
    /// `a wait of 6 turns or more comes once in 51 games (1.9%)`.
    pub(super) fn rarity(&self, rarity: &Rarity) -> String {
        let Rarity { measure, row, tail } = rarity;
        let is_wait = matches!(
            measure.role,
            Role::Drought | Role::WorstDrought | Role::LongestStall
        );
        let turns = row
            .case
            .turns
            .fixed()
            .map_or("a game".into(), |turns| counted(turns.into(), "turn"));
        let event = match &row.seen {
            Seen::Never => "a game in which that never happens".into(),
            Seen::YesNo(holds) => format!(
                "the answer {}",
                self.quoted(if *holds { "yes" } else { "no" })
            ),
            Seen::Word(word) => self.quoted(word),
            &Seen::Number(wait) if is_wait && wait > 0 => {
                format!(
                    "a wait of {}",
                    tail_words(*tail, &counted(wait as u64, "turn"))
                )
            }
            &Seen::Number(length) if measure.role == Role::Length && length > 0 => {
                format!(
                    "a game of {}",
                    tail_words(*tail, &counted(length as u64, "turn"))
                )
            }
            Seen::Number(0)
                if measure.per == Per::Turn
                    && *tail == Tail::AtMost
                    && row.below.exact == Some(0.0) =>
            {
                format!("none at all in {turns}")
            }
            Seen::Number(total) if measure.per == Per::Turn => {
                format!(
                    "a total of {} in {turns}",
                    tail_words(*tail, &total.to_string())
                )
            }
            Seen::Number(number) => tail_words(*tail, &number.to_string()),
        };
        let occasions = if matches!(row.seen, Seen::Word(_)) {
            occasions(measure)
        } else {
            "games"
        };
        let chance = tail.chance(row);
        let percent = Unit::Percent.figure(chance, 1);
        let often = match (chance.value(), one_in(chance)) {
            (Some(0.0), _) if chance.is_simulated() => "was not seen in any simulated game".into(),
            (Some(0.0), _) => "never comes".into(),
            (Some(value), Some(times)) if value < 0.001 => {
                format!("comes once in {times} {occasions}")
            }
            (_, Some(times)) => format!("comes once in {times} {occasions} ({percent})"),
            _ => format!("comes {}", super::how_often(chance, occasions, 1)),
        };
        format!("{event} {often}{}", self.with(&row.case))
    }
}
