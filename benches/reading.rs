//! Times what the workbench does at each keystroke: it reads a built-in scenario, checks it, lowers
//! every case and looks for slips. Prints the seconds as JSON.
//!
//! No other tool reads these rules. So the peer is the least that any reader must do: parsing the
//! file's TOML. Each figure is the median of many goes.

use std::hint::black_box;
use std::time::Instant;

use friction::workbench::Workbench;
use friction::{Error, Scenario};
use serde_json::{Value, json};
use toml::de::DeTable;

const GOES: usize = 101;

fn seconds_of<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut go = || {
        let start = Instant::now();
        drop(black_box(work()));
        start.elapsed().as_secs_f64()
    };
    let mut seconds: Vec<f64> = (0..GOES).map(|_| go()).collect();
    seconds.sort_by(f64::total_cmp);
    seconds[GOES / 2]
}

fn main() -> Result<(), Error> {
    // `cargo bench` adds a flag of its own.
    let name = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let name = name.unwrap_or("zonal-command".into());
    let scenario = Scenario::built_in(&name)?;
    let text = String::from_utf8_lossy(scenario.bytes());
    let request = json!({ "source": { "name": name, "text": text, "builtIn": true } }).to_string();
    let mut workbench = Workbench::default();
    let mut keystroke = || workbench.answer("check", black_box(&request), &[], &());

    let answer: Value = serde_json::from_str(&keystroke().json).expect("a reply is JSON");
    assert_eq!(
        answer,
        json!({ "reply": { "mistakes": [], "warnings": [] } })
    );
    let seconds = seconds_of(keystroke);
    let toml = seconds_of(|| DeTable::parse(black_box(&text)).expect("the file is TOML"));
    println!("{}", json!({ "seconds": seconds, "toml_seconds": toml }));
    Ok(())
}
