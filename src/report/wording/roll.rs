//! One game in words: each turn's dice, cards and orders, under the names of the steps.

use crate::rules::{Event, EventKind};
use crate::study::{Game, RolledTurn};

pub struct Telling {
    pub heading: String,
    pub stages: Vec<Stage>,
}

/// A turn, or the end of the game.
pub struct Stage {
    pub heading: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    /// Empty where a step goes on from the line before.
    pub label: String,
    /// Whether it says what came of the steps.
    pub is_outcome: bool,
    /// Never empty.
    pub items: Vec<String>,
}

impl Telling {
    /// One for each game. The sides of a battle share one.
    pub fn all(title: &str, games: &[Game]) -> Vec<Self> {
        let battles = games.chunk_by(|a, b| a.is_battle && a.variant == b.variant);
        battles.map(|sides| Self::of(title, sides)).collect()
    }

    fn of(title: &str, sides: &[Game]) -> Self {
        let game = &sides[0];
        let side = (game.side.as_ref())
            .filter(|_| !game.is_battle)
            .map(|side| format!(" ({side})"));
        let turns = game.turns.iter().enumerate().map(|(index, played)| {
            let outcomes = sides
                .iter()
                .flat_map(|side| orders(side, &side.turns[index]));
            Stage {
                heading: format!("Turn {}", index + 1),
                lines: steps(played).into_iter().chain(outcomes).collect(),
            }
        });
        let ending = |side: &Game| {
            let label = side.side.as_deref().filter(|_| side.is_battle);
            outcome(label.unwrap_or("game"), values(&side.ending))
        };
        let lines: Vec<Line> = sides.iter().filter_map(ending).collect();
        let end = (!lines.is_empty()).then(|| Stage {
            heading: "At the end".into(),
            lines,
        });
        Self {
            heading: format!(
                "{title}: one game of {}{}",
                game.variant,
                side.unwrap_or_default()
            ),
            stages: turns.chain(end).collect(),
        }
    }
}

fn outcome(label: &str, items: Vec<String>) -> Option<Line> {
    (!items.is_empty()).then(|| Line {
        label: label.into(),
        is_outcome: true,
        items,
    })
}

fn steps(turn: &RolledTurn) -> Vec<Line> {
    let mut all = Vec::new();
    for step in turn
        .events
        .chunk_by(|a, b| (&a.side, &a.step) == (&b.side, &b.step))
    {
        let label = match &step[0].side {
            Some(side) => format!("{side}: {}", step[0].step),
            None => step[0].step.clone(),
        };
        let is_run = |a: &Event, b: &Event| {
            matches!(a.kind, EventKind::Die | EventKind::Drew)
                && (a.kind, &a.subject) == (b.kind, &b.subject)
        };
        for (place, line) in lines(step.chunk_by(is_run)).into_iter().enumerate() {
            all.push(Line {
                label: if place == 0 { &label } else { "" }.into(),
                is_outcome: false,
                items: line.into_iter().map(told).collect(),
            });
        }
    }
    all
}

/// What came of a turn for one side.
fn orders(game: &Game, turn: &RolledTurn) -> Vec<Line> {
    let label = |what: &str| match game.side.as_ref().filter(|_| game.is_battle) {
        Some(side) => format!("{side}: {what}"),
        None => what.into(),
    };
    if turn.is_skipped {
        return Vec::from_iter(outcome(&label("orders"), vec!["skips the turn".into()]));
    }
    let orders = game
        .zones
        .iter()
        .zip(&turn.orders)
        .map(
            |(zone, &(orders, used, stalls))| match (orders - used, stalls) {
                (0, true) => format!("{zone} 0 (stalls)"),
                (0, _) => format!("{zone} {orders}"),
                (wasted, true) => format!("{zone} {orders} ({wasted} wasted, stalls)"),
                (wasted, _) => format!("{zone} {orders} ({wasted} wasted)"),
            },
        );
    let lines = [
        outcome(&label("orders"), orders.collect()).filter(|_| game.gives_orders),
        outcome(&label("shown"), values(&turn.measures)),
    ];
    lines.into_iter().flatten().collect()
}

/// A line for each throw and what came of it. A variable that is set again marks the next pass of a
/// loop.
fn lines<'a>(happenings: impl Iterator<Item = &'a [Event]>) -> Vec<Vec<&'a [Event]>> {
    let mut lines: Vec<Vec<&[Event]>> = Vec::new();
    for events in happenings {
        let Event { kind, subject, .. } = &events[0];
        let follows = |earlier: &&[Event]| {
            earlier[0].kind != EventKind::Set
                || *kind == EventKind::Set && earlier[0].subject != *subject
        };
        match lines.last_mut().filter(|line| line.iter().all(follows)) {
            Some(line) => line.push(events),
            None => lines.push(vec![events]),
        }
    }
    lines
}

/// One event, or several dice or cards of a kind.
fn told(events: &[Event]) -> String {
    let Event {
        kind,
        subject,
        value,
        ..
    } = &events[0];
    let all = |between| {
        events
            .iter()
            .map(|event| event.value.as_str())
            .collect::<Vec<_>>()
            .join(between)
    };
    match kind {
        EventKind::Die => format!("{subject} rolls {}", all(" ")),
        EventKind::Drew => format!("draws {}", all(" + ")),
        EventKind::Played => format!("plays {value}"),
        EventKind::Set => format!("{subject} = {value}"),
        EventKind::Lost => format!("{subject} loses {value}"),
        EventKind::LostUnit => format!("{value} is lost"),
        EventKind::Ended => "the game ends".into(),
        EventKind::Won => format!("victory for {value}"),
    }
}

fn values(measures: &[(String, String)]) -> Vec<String> {
    measures
        .iter()
        .map(|(name, value)| format!("{name} = {value}"))
        .collect()
}
