//! What `roll` prints: each turn's dice, cards and orders, under the names of the steps.

use super::layout::Screen;
use crate::rules::{Event, EventKind};
use crate::study::{Game, RolledTurn};
use unicode_width::UnicodeWidthStr;

const ORDERS: &str = "=> orders";

pub fn print(screen: &mut Screen, title: &str, games: &[Game], seed: u64) {
    for game in games {
        let side = game.side.as_ref().map(|side| format!(" ({side})"));
        screen.sentence(&format!(
            "{title}: one game of {}{}",
            game.variant,
            side.unwrap_or_default()
        ));
        let steps = game
            .turns
            .iter()
            .flat_map(|turn| &turn.events)
            .map(|event| event.step.width());
        let margin = steps.fold(ORDERS.len(), usize::max).min(screen.width / 4);
        for (played, number) in game.turns.iter().zip(1..) {
            screen.blank();
            screen.line(&format!("Turn {number}"));
            turn(screen, game, played, margin);
        }
        screen.blank();
        if !game.ending.is_empty() {
            screen.line("At the end");
            entry(screen, "=> game", margin, values(&game.ending));
            screen.blank();
        }
    }
    if games.iter().all(|game| game.fault.is_none()) {
        screen.sentence(&format!(
            "This was seed {seed}. For another game, use --seed {}.",
            seed.wrapping_add(1)
        ));
    }
}

fn turn(screen: &mut Screen, game: &Game, turn: &RolledTurn, margin: usize) {
    for step in turn.events.chunk_by(|a, b| a.step == b.step) {
        let is_run = |a: &Event, b: &Event| {
            matches!(a.kind, EventKind::Die | EventKind::Drew)
                && (a.kind, &a.subject) == (b.kind, &b.subject)
        };
        for (place, line) in lines(step.chunk_by(is_run)).into_iter().enumerate() {
            entry(
                screen,
                if place == 0 { &step[0].step } else { "" },
                margin,
                line.into_iter().map(told).collect(),
            );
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
    entry(screen, ORDERS, margin, orders.collect());
    entry(screen, "=> shown", margin, values(&turn.measures));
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

fn entry(screen: &mut Screen, name: &str, margin: usize, mut items: Vec<String>) {
    let Some((_, earlier)) = items.split_last_mut() else {
        return;
    };
    for item in earlier {
        item.push(',');
    }
    let start = format!(
        "  {name}{}  ",
        " ".repeat(margin.saturating_sub(name.width()))
    );
    screen.hanging(&start, margin + 6, items);
}
