//! Puts requests to the workbench as its page does.

use friction::workbench::Workbench;
use serde_json::{Value, json};

/// The reply, or `None` for a refusal. Either may hold mistakes, which must lie in the `typed` text.
pub fn ask(kind: &str, request: Value, typed: &str) -> Option<Value> {
    let outcome = Workbench::default().answer(kind, &request.to_string(), &[], &());
    let mut outcome: Value = serde_json::from_str(&outcome.json).unwrap();
    let reply = &outcome["reply"];
    let lists = [&outcome["mistakes"], &reply["mistakes"], &reply["warnings"]];
    for mistake in lists.into_iter().filter_map(Value::as_array).flatten() {
        let message = mistake["message"].as_str().unwrap();
        assert!(!message.starts_with("friction cannot do this"), "{message}");
        let span = &mistake["span"];
        if let (Some(from), Some(to)) = (span["from"].as_u64(), span["to"].as_u64()) {
            let length = typed.encode_utf16().count() as u64;
            assert!(
                from <= to && to <= length,
                "{mistake} lies outside the text"
            );
        }
    }
    outcome.get_mut("reply").map(Value::take)
}

pub fn source(text: &str) -> Value {
    json!({ "source": { "name": "mine.toml", "text": text, "builtIn": false } })
}
