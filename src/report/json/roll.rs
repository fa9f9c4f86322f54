//! The games of `roll`, as JSON.

use super::goal;
use crate::rules::EventKind;
use crate::study::{Game, RolledTurn};
use serde_json::{Value, json};

pub fn games(scenario: &str, seed: u64, games: &[Game]) -> Value {
    let pairs = |pairs: &[(String, String)]| {
        Value::Object(
            pairs
                .iter()
                .map(|(name, value)| (name.clone(), plain(value)))
                .collect(),
        )
    };
    let turn = |game: &Game, number: usize, turn: &RolledTurn| {
        let events = turn.events.iter().filter_map(|event| {
            let kind = match event.kind {
                EventKind::Die => "die",
                // Scripts may count on the places of the events that a rule has always had.
                EventKind::LookedUp => return None,
                EventKind::Drew => "drew",
                EventKind::Played => "played",
                EventKind::Chose => "chose",
                EventKind::Set => "set",
                EventKind::Lost => "lost",
                EventKind::LostUnit => "lost_unit",
                EventKind::Ended => "ended",
                EventKind::Won => "won",
            };
            let options = (event.options.iter())
                .map(|(option, figure)| json!({ "option": plain(option), "figure": figure }));
            Some(json!({
                "side": event.side,
                "step": event.step,
                "kind": kind,
                "subject": event.subject,
                "value": plain(&event.value),
                "options": options.collect::<Value>(),
            }))
        });
        let zones = game.zones.iter().zip(&turn.orders);
        let zones = zones.map(
            |(zone, (orders, used, _))| json!({ "zone": zone, "orders": orders, "used": used }),
        );
        let (events, zones): (Value, Value) = (events.collect(), zones.collect());
        json!({
            "turn": number,
            "skipped": turn.is_skipped,
            "events": events,
            "zones": zones,
            "measures": pairs(&turn.measures),
        })
    };
    let game = |game: &Game| {
        let turns: Value = game
            .turns
            .iter()
            .zip(1..)
            .map(|(played, number)| turn(game, number, played))
            .collect();
        let goal = (game.goal.as_ref()).map(|(measure, is_high)| goal(&measure.name, *is_high));
        json!({
            "scenario": scenario,
            "variant": game.variant,
            "side": game.side,
            "goal": goal,
            "turns": turns,
            "measures": pairs(&game.ending),
        })
    };
    json!({ "seed": seed, "games": games.iter().map(game).collect::<Value>() })
}

/// A number if the text is one.
fn plain(text: &str) -> Value {
    text.parse::<i64>().map_or(text.into(), Value::from)
}
