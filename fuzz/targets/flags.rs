//! Any text as a flag.

use crate::library::{brief, judge};
use friction::{Engine, Scenario};

thread_local! {
    static SAMPLE: Scenario =
        Scenario::from_bytes("sample.toml", include_bytes!("../sample.toml")).unwrap();
}

/// As a `--set`, and as a `--measure`.
pub fn set(text: &str) {
    for change in [Scenario::set, Scenario::add_measure] {
        let mut scenario = SAMPLE.with(Scenario::clone);
        let changed = change(&mut scenario, text);
        judge(
            changed.and_then(|()| scenario.outline(&brief(Engine::Both))),
            None,
        );
    }
}

pub fn vary(text: &str) {
    // A sweep of thousands of cells is slow but sound, so with long numbers an unknown variant stops it once parsed.
    let is_long = |bytes: &[u8]| bytes.iter().all(u8::is_ascii_digit);
    let is_large = text.as_bytes().windows(3).any(is_long);
    let variant = if is_large { "unknown" } else { "baseline" };
    let options = brief(Engine::Simulate).show("busy").variant(variant);
    judge(SAMPLE.with(|sample| sample.sweep(&[text], &options)), None);
}

pub fn want(text: &str) {
    let options = brief(Engine::Simulate);
    judge(
        SAMPLE.with(|sample| sample.tune(&["base=1,2"], &[text], &options)),
        None,
    );
}
