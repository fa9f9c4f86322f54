//! Each limit on rule text: a rule at the limit is played, and one just past it gets a short
//! refusal.

use friction::{Engine, Error, Options, Scenario};

fn play(step: &str, measure: &str) -> Result<f64, Error> {
    let text = format!("turns = 1\nsteps.only = '{step}'\nmeasures.asked = '{measure}'");
    let options = Options::new()
        .engine(Engine::Simulate)
        .games(20)
        .show("asked");
    let results = Scenario::from_bytes("limit.toml", text.as_bytes())?.run(&options)?;
    Ok(results.cases()[0].figure("asked").unwrap().value())
}

#[track_caller]
fn assert_refused(played: Result<f64, Error>, words: &str) {
    let message = played.unwrap_err().to_string();
    assert!(
        message.contains(words) && message.len() < 1000,
        "{message:.2000}"
    );
}

#[test]
fn dice_and_faces() {
    assert_eq!(play("x = count(1000d6 >= 1)", "x").unwrap(), 1000.0);
    assert_refused(play("x = 1001d6", "x"), "1,000 dice");
    assert_refused(play("x = (1000 + d2)d6", "x"), "1,000");
    assert_eq!(play("x = d10000", "x in 1..10000").unwrap(), 1.0);
    assert_refused(play("x = d10001", "x"), "10,000 faces");
}

#[test]
fn numbers() {
    assert_eq!(play("x = 29998 + d2", "x >= 29999").unwrap(), 1.0);
    assert_refused(play("x = 29999 + d2", "x"), "30,000");
    assert_refused(play("x = -29999 - d2", "x"), "30,000");
    assert_eq!(play("x = d2", "x * 1000000000 >= 1000000000").unwrap(), 1.0);
    assert_refused(play("x = d2", "x * 1000000000 + 1"), "2,000,000,000");
}

#[test]
fn loop_passes() {
    // The outer loop's passes count too.
    let passes = |outer: u32| format!("repeat {outer} {{ repeat 99 {{ x = d2 }} }}");
    assert_eq!(play(&passes(1000), "x > 0").unwrap(), 1.0);
    assert_refused(play(&passes(1001), "x"), "100,000 passes");
    assert_refused(play("repeat until x > 2 { x = d2 }", "x"), "100,000 passes");
}

#[test]
fn instructions() {
    let lists =
        |last: u32| format!("for a in 1..{last} {{ for b in 1..{last} {{ x = max(x, d6) }} }}");
    assert_eq!(play(&lists(300), "x > 0").unwrap(), 1.0);
    assert_refused(play(&lists(1001), "x"), "1,000,000 instructions");
}

#[test]
fn nesting() {
    let nested = |depth: usize| format!("x = {}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(play(&nested(64), "x").unwrap(), 1.0);
    assert_refused(play(&nested(65), "x"), "64 deep");
    assert_refused(play(&nested(100_000), "x"), "64 deep");
}
