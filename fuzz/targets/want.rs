//! Any text as a `--want`.

#![no_main]

use friction_fuzz::{one_game, sample, show};

libfuzzer_sys::fuzz_target!(|text: &str| {
    show(sample().tune(&["base=1,2"], &[text], &one_game()));
});
