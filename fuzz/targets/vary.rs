//! Any text as a `--vary`.

#![no_main]

use friction_fuzz::{one_game, sample, show};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A sweep of thousands of cells is slow but sound, so with long numbers an unknown variant stops it once parsed.
    let is_small = !text
        .as_bytes()
        .windows(3)
        .any(|bytes| bytes.iter().all(u8::is_ascii_digit));
    show(
        sample().sweep(
            &[text],
            &one_game()
                .show("busy")
                .variant(if is_small { "baseline" } else { "unknown" }),
        ),
    );
});
