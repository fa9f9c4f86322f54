//! Any text as the questions of `odds`.

use crate::library::{judge, on_both_engines};
use crate::page::{ask, source};
use serde_json::json;

pub fn questions(text: &str) {
    let outcome = on_both_engines(|options| friction::odds(&[text], options));
    // They are read as one line.
    let Some(results) = judge(outcome, Some(&text.replace('\n', " "))) else {
        return;
    };
    for case in results.cases() {
        let rows = case.distribution("result");
        let chances = rows.iter().map(|(_, chance)| chance.value());
        assert!(
            chances
                .clone()
                .all(|chance| (0.0..=1.0 + 1e-9).contains(&chance))
        );
        let sum: f64 = chances.sum();
        assert!((sum - 1.0).abs() < 1e-6, "the chances add up to {sum}");
    }
    let rule =
        ask("dice", json!({ "question": text }), text).expect("what is answered makes a rule");
    let rule = rule["text"].as_str().unwrap();
    let checked = ask("check", source(rule), rule).unwrap();
    assert_eq!(checked["mistakes"], json!([]), "{rule}");
}
