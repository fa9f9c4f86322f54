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
    pub fn of(title: &str, game: &Game) -> Self {
        let side = game.side.as_ref().map(|side| format!(" ({side})"));
        let turns = game.turns.iter().zip(1..).map(|(played, number)| Stage {
            heading: format!("Turn {number}"),
            lines: turn(game, played),
        });
        let end = outcome("game", values(&game.ending)).map(|line| Stage {
            heading: "At the end".into(),
            lines: vec![line],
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

fn turn(game: &Game, turn: &RolledTurn) -> Vec<Line> {
    let mut all = Vec::new();
    for step in turn.events.chunk_by(|a, b| a.step == b.step) {
        let is_run = |a: &Event, b: &Event| {
            matches!(a.kind, EventKind::Die | EventKind::Drew)
                && (a.kind, &a.subject) == (b.kind, &b.subject)
        };
        for (place, line) in lines(step.chunk_by(is_run)).into_iter().enumerate() {
            all.push(Line {
                label: if place == 0 { &*step[0].step } else { "" }.into(),
                is_outcome: false,
                items: line.into_iter().map(told).collect(),
            });
        }
    }
    let orders = game
        .zones
        .iter()
        .zip(&turn.orders)
        .map(|(zone, &(orders, used))| match (orders - used, used) {
            (0, 0) => format!("{zone} 0 (stalls)"),
            (0, _) => format!("{zone} {orders}"),
            (wasted, 0) => format!("{zone} {orders} ({wasted} wasted, stalls)"),
            (wasted, _) => format!("{zone} {orders} ({wasted} wasted)"),
        });
    all.extend(outcome("orders", orders.collect()));
    all.extend(outcome("shown", values(&turn.measures)));
    all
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
    }
}

fn values(measures: &[(String, String)]) -> Vec<String> {
    measures
        .iter()
        .map(|(name, value)| format!("{name} = {value}"))
        .collect()
}
