//! Tests of the workbench, most of them through the same JSON that the page sends.

mod editor;
mod edits;
mod forms;
mod limits;
mod links;
mod player;
mod random_edits;
mod studies;

use super::Workbench;
use serde_json::{Value, json};

/// The reply, or the mistakes.
fn ask(kind: &str, request: Value) -> Result<Value, Value> {
    let outcome = Workbench::default().answer(kind, &request.to_string(), &[], &());
    let mut outcome: Value = serde_json::from_str(&outcome.json).unwrap();
    match outcome.get_mut("reply") {
        Some(reply) => Ok(reply.take()),
        None => Err(outcome["mistakes"].take()),
    }
}

fn built_in(name: &str) -> &'static str {
    crate::scenario::library::find(name).unwrap().text
}

fn source(text: &str) -> Value {
    json!({ "name": "mine.toml", "text": text, "builtIn": false })
}

fn mistakes_in(text: &str) -> Vec<Value> {
    let checked = ask("check", json!({ "source": source(text) })).unwrap();
    checked["mistakes"].as_array().unwrap().clone()
}

fn plain() -> Value {
    json!({ "kind": "plain" })
}

fn variant(name: &str) -> Value {
    json!({ "kind": "variant", "name": name })
}

fn side(name: &str) -> Value {
    json!({ "kind": "side", "name": name })
}

/// One field of each item of a list.
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item[field].as_str().unwrap()).collect()
}

/// A rule that is written in every odd way that the format allows.
const ODD: &str = include_str!("odd.toml");
