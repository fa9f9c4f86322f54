//! Solves one variant of a scenario file, and prints the seconds and the exact means as JSON.
//!
//! The clock leaves out the start of the process. It includes parsing, checking and lowering.

use std::time::Instant;

use friction::{Engine, Error, Options, Scenario};

fn main() -> Result<(), Error> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, file, variant] = &arguments[..] else {
        eprintln!("benches/compare.py runs this, with a file and a variant");
        return Ok(());
    };
    let bytes = std::fs::read(file).expect("the file can be read");
    let options = Options::new().variant(variant).engine(Engine::Exact);
    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .expect("a thread can be started");
    let (results, seconds) = one_thread.install(|| {
        let start = Instant::now();
        let results = Scenario::from_bytes(file, &bytes).and_then(|read| read.run(&options));
        (results, start.elapsed().as_secs_f64())
    });
    let results = results?;
    let case = &results.cases()[0];
    let mean = |measure: &str| {
        let exact = case.figure(measure).and_then(|figure| figure.exact());
        (measure.to_owned(), exact.into())
    };
    let means: serde_json::Map<_, _> = case.measures().map(mean).collect();
    println!(
        "{}",
        serde_json::json!({ "seconds": seconds, "means": means })
    );
    Ok(())
}
