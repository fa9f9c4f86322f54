//! Solves `worst_drought` and `attack_time` for the zonal baseline, and prints the seconds and the means as JSON.
//!
//! The clock leaves out the start of the process. It includes checking and lowering the rule.

use std::time::Instant;

use friction::{Engine, Error, Options, Scenario};

const MEASURES: [&str; 2] = ["worst_drought", "attack_time"];

fn main() -> Result<(), Error> {
    let scenario = Scenario::built_in("zonal-command")?;
    let options = MEASURES.into_iter().fold(
        Options::new().variant("baseline").engine(Engine::Exact),
        Options::show,
    );
    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .expect("a thread can be started");
    let (results, seconds) = one_thread.install(|| {
        let start = Instant::now();
        (scenario.run(&options), start.elapsed().as_secs_f64())
    });
    let results = results?;
    let mean = |measure: &str| {
        (
            measure.to_owned(),
            results.cases()[0]
                .figure(measure)
                .and_then(|figure| figure.exact())
                .into(),
        )
    };
    let means: serde_json::Map<_, _> = MEASURES.into_iter().map(mean).collect();
    println!(
        "{}",
        serde_json::json!({ "seconds": seconds, "means": means })
    );
    Ok(())
}
