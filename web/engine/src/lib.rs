//! Binds friction's workbench to the JavaScript of `web/src/engine/worker.ts`.

use friction::Host;
use friction::workbench::Workbench;
use std::cell::RefCell;
use wasm_bindgen::prelude::wasm_bindgen;

thread_local! {
    static WORKBENCH: RefCell<Workbench> = RefCell::default();
    /// The files and pictures of the last answer.
    static BYTES: RefCell<Vec<Vec<u8>>> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = frictionProgress)]
    fn progress(done: f64);

    #[wasm_bindgen(js_name = frictionPanic)]
    fn panicked(message: &str);
}

struct Worker;

impl Host for Worker {
    fn progress(&self, done: u64, total: u64) {
        progress(done as f64 / total.max(1) as f64);
    }
}

/// A panic ends in a trap that carries no message, so the worker is told first.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

#[wasm_bindgen]
pub fn answer(kind: &str, json: &str, bytes: &[u8]) -> String {
    let outcome = WORKBENCH.with_borrow_mut(|bench| bench.answer(kind, json, bytes, &Worker));
    BYTES.set(outcome.bytes);
    outcome.json
}

#[wasm_bindgen(js_name = takeBytes)]
pub fn take_bytes(index: usize) -> Vec<u8> {
    BYTES.with_borrow_mut(|all| all.get_mut(index).map(std::mem::take).unwrap_or_default())
}
