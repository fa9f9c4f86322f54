//! Every fuzz target, in one program, which `fuzz/run` builds. `FRICTION_FUZZ` names the target.
//!
//! A panic, a hang or a runaway allocation is a finding, and so is a broken property. A refusal is not.

#![no_main]

mod library;
mod mutate;
mod page;
mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("FRICTION_FUZZ").unwrap_or_default();
    targets::find(&name).unwrap_or_else(|| panic!("there is no target called `{name}`"))
});

/// Handing a small job to another thread takes longer than doing it.
fn use_this_thread_alone() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
    pool.use_current_thread().build_global().unwrap();
}

libfuzzer_sys::fuzz_target!(init: use_this_thread_alone(), |bytes: &[u8]| TARGET(bytes));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::mutate(data, size, most, seed)
});
