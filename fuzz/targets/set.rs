//! Any text as a `--set` and as a `--measure`.

#![no_main]

use friction_fuzz::{sample, show};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut changed, mut asked) = (sample(), sample());
    show(changed.set(text).and_then(|()| changed.check()));
    show(asked.add_measure(text).and_then(|()| asked.check()));
});
