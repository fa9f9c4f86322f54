//! Solves `worst_drought` and `attack_time` for the zonal baseline on one thread, again and again
//! from the rule text. Prints the means, and the seconds that each run took, as JSON.

use std::time::Instant;

use friction::{Engine, Error, Options, Scenario};
use serde_json::{Map, json};

const MEASURES: [&str; 2] = ["worst_drought", "attack_time"];
const RUNS: usize = 21;

fn main() -> Result<(), Error> {
    let scenario = Scenario::built_in("zonal-command")?;
    let options = MEASURES.into_iter().fold(Options::new().variant("baseline").engine(Engine::Exact), Options::show);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started");
    let (mut seconds, mut means) = (Vec::new(), Map::new());
    one_thread.install(|| {
        for _ in 0..RUNS {
            let start = Instant::now();
            let results = scenario.run(&options)?;
            seconds.push(start.elapsed().as_secs_f64());
            for measure in MEASURES {
                means.insert(
                    measure.into(),
                    results.cases()[0].figure(measure).and_then(|figure| figure.exact()).into(),
                );
            }
        }
        Ok::<(), Error>(())
    })?;
    println!("{}", json!({ "seconds": seconds, "means": means }));
    Ok(())
}
