//! Finds the control of every variant of `zonal-attack`, and prints the seconds and the figures as JSON.
//!
//! The clock leaves out the start of the process. It includes checking and lowering the rule.

use std::time::Instant;

use friction::{Case, Engine, Error, Options, Scenario};
use serde_json::json;

fn main() -> Result<(), Error> {
    let scenario = Scenario::built_in("zonal-attack")?;
    let options = Options::new().show("control").engine(Engine::Exact);
    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .expect("a thread can be started");
    let (results, seconds) = one_thread.install(|| {
        // As its peer does, it first solves the baseline untimed.
        drop(scenario.run(&options.clone().variant("baseline")));
        let start = Instant::now();
        (scenario.run(&options), start.elapsed().as_secs_f64())
    });
    let control = |case: &Case| {
        let control = case.figure("control").and_then(|figure| figure.exact());
        (case.variant().to_owned(), json!({ "control": control }))
    };
    let figures: serde_json::Map<_, _> = results?.cases().iter().map(control).collect();
    println!("{}", json!({ "seconds": seconds, "figures": figures }));
    Ok(())
}
