//! What `roll` prints: each turn's dice, cards and orders, under the names of the steps.

use super::case_name;
use super::layout::Page;
use crate::rules::{Event, EventKind};
use crate::study::{Game, RolledTurn};
use unicode_width::UnicodeWidthStr;

const ORDERS: &str = "=> orders";

pub fn page(page: &mut Page, title: &str, games: &[Game], seed: u64) {
    for game in games {
        page.sentence(&format!(
            "{title}: one game of {}",
            case_name(&game.variant, &game.side)
        ));
        let steps = game
            .turns
            .iter()
            .flat_map(|turn| &turn.events)
            .map(|event| event.step.width());
        let margin = steps.fold(ORDERS.len(), usize::max).min(page.width / 4);
        for (played, number) in game.turns.iter().zip(1..) {
            page.blank();
            page.line(&format!("Turn {number}"));
            turn(page, game, played, margin);
        }
        page.blank();
        if !game.ending.is_empty() {
            page.line("At the end");
            entry(page, "=> game", margin, values(&game.ending));
            page.blank();
        }
    }
    if games.iter().all(|game| game.fault.is_none()) {
        page.sentence(&format!(
            "This was seed {seed}. For another game, use --seed {}.",
            seed.wrapping_add(1)
        ));
    }
}

fn turn(page: &mut Page, game: &Game, turn: &RolledTurn, margin: usize) {
    for step in turn.events.chunk_by(|a, b| a.step == b.step) {
        let is_run = |a: &Event, b: &Event| {
            matches!(a.kind, EventKind::Die | EventKind::Drew)
                && (a.kind, &a.subject) == (b.kind, &b.subject)
        };
        for (place, line) in lines(step.chunk_by(is_run)).into_iter().enumerate() {
            entry(
                page,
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
    entry(page, ORDERS, margin, orders.collect());
    entry(page, "=> shown", margin, values(&turn.measures));
}

/// A line for each throw and what came of it. A variable that is set again marks the next pass of a loop.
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

fn entry(page: &mut Page, name: &str, margin: usize, mut items: Vec<String>) {
    let Some((_, earlier)) = items.split_last_mut() else {
        return;
    };
    earlier.iter_mut().for_each(|item| item.push(','));
    let start = format!(
        "  {name}{}  ",
        " ".repeat(margin.saturating_sub(name.width()))
    );
    page.hanging(&start, margin + 6, items);
}
