//! Any text as a step and as a measure, played for one game if it is accepted.

#![no_main]

use friction_fuzz::{one_game, sample, show};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for path in ["steps.second", "measures.busy"] {
        let mut scenario = sample();
        show(
            scenario
                .set(&format!("{path}={text}"))
                .and_then(|()| scenario.run(&one_game())),
        );
    }
});
