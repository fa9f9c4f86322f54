//! Any bytes as a scenario file.

#![no_main]

use friction::Scenario;
use friction_fuzz::show;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    show(Scenario::from_bytes("fuzzed.toml", bytes).and_then(|scenario| scenario.check()));
});
