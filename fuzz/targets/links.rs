//! Any text as a link, and any bytes as what a well-formed link holds.

use crate::page::{ask, source};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::json;

pub fn any_text(packed: &str) {
    let Some(rule) = ask("unpack", json!({ "packed": packed }), "") else {
        return;
    };
    let again = ask("pack", rule.clone(), "").expect("a rule from a link can be shared");
    assert_eq!(ask("unpack", again, "").as_ref(), Some(&rule));

    // The page asks for all these as it opens a rule.
    let text = rule["text"].as_str().unwrap();
    ask("outline", json!({ "text": text }), text).unwrap();
    let checked = ask("check", source(text), text).unwrap();
    let layer = json!({ "kind": "plain" });
    let form = ask("form", json!({ "text": text, "layer": layer }), text);
    if checked["mistakes"] == json!([]) {
        form.expect("a sound rule has a form");
        ask("choices", source(text), text).expect("a sound rule has measures to choose from");
    }
}

/// A checksum keeps a changed link from opening, so this changes what is packed.
pub fn any_body(body: &[u8]) {
    let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(body, 1));
    any_text(&format!("1.{packed}"));
}
