//! Words for how rare a game was.

use super::Writer;
use super::figure::occasions;
use crate::conclusions::{Cause, Misfit, Rarity, Tail};
use crate::records::{Figure, LuckLog, Seen};
use crate::report::figures::{Unit, fixed};
use crate::rules::code::Per;
use crate::rules::{MeasureKind, Role};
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

/// One turn's entry in a log.
pub fn logged_value(seen: &Seen) -> String {
    match seen {
        Seen::Number(number) => number.to_string(),
        Seen::YesNo(holds) => if *holds { "yes" } else { "no" }.into(),
        Seen::Word(word) => word.clone(),
        Seen::Never => "never".into(),
    }
}

/// Says so if a log is set against only some games.
pub fn games_that_count(log: &LuckLog) -> Option<String> {
    let share = Some(log.reached()).filter(|share| share.exact != Some(1.0))?;
    Some(format!(
        "Each turn is set against only the games that have it: {} of games have turn {}.",
        Unit::Percent.figure(share, 1),
        log.turns.len()
    ))
}

impl Writer<'_> {
    /// `9 cannot come on turn 3`.
    pub fn misfit(&self, misfit: &Misfit) -> String {
        let (turn, value) = match &misfit.seen {
            Seen::Number(number) => (misfit.turn, number.to_string()),
            other => (misfit.turn, self.quoted(&logged_value(other))),
        };
        match misfit.cause {
            Cause::NoSuchTurn => format!("no game has a turn {turn}"),
            Cause::NoSuchValue => format!("{value} cannot come on turn {turn}"),
            Cause::EarlierTurns => {
                format!("{value} cannot come on turn {turn} after your earlier turns")
            }
        }
    }

    /// As [`Self::how_rare`], with the case, and for a log what it came to.
    pub(super) fn rarity(&self, rarity: &Rarity) -> String {
        let row = &rarity.row;
        let mean = (row.logged.as_ref()).filter(|logged| logged.mean.value().is_some());
        let lead = mean.map(|logged| {
            self.note_method(logged.mean);
            let mean = Unit::Number.figure(logged.mean, 0);
            format!(
                "you had {}, against {mean} on average; ",
                logged_value(&row.seen)
            )
        });
        lead.unwrap_or_default() + &self.how_rare(rarity) + &self.with(&row.case)
    }

    /// `a wait of 6 turns or more comes once in 51 games (1.9%)`.
    pub fn how_rare(&self, rarity: &Rarity) -> String {
        let Rarity { measure, row, tail } = rarity;
        let log = self.findings.log_of(row);
        let turns = log.map(|log| log.turns.len() as u32);
        let turns = (turns.or(row.case.turns.fixed()))
            .map_or("a game".into(), |turns| counted(turns.into(), "turn"));
        if tail.chance(row).value().is_none() {
            return format!("no simulated game had {turns}");
        }
        let counts_turns = log
            .is_some_and(|log| matches!(log.measure.kind, MeasureKind::Chance | MeasureKind::Word));
        let event = match &row.seen {
            Seen::Never => "a game in which that never happens".into(),
            Seen::YesNo(holds) => format!(
                "the answer {}",
                self.quoted(if *holds { "yes" } else { "no" })
            ),
            Seen::Word(word) => self.quoted(word),
            &Seen::Number(wait) if measure.role.is_wait() && wait > 0 => {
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
            Seen::Number(count) if counts_turns => {
                format!(
                    "a count of {} in {turns}",
                    tail_words(*tail, &count.to_string())
                )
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
            occasions(measure).into()
        } else if log.is_some_and(|log| log.reached().exact != Some(1.0)) {
            "games that get so far".to_owned()
        } else {
            "games".into()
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
            _ => format!("comes {}", super::how_often(chance, &occasions, 1)),
        };
        format!("{event} {often}")
    }
}
