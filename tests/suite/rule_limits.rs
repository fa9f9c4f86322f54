//! Each limit on rule text: a rule at the limit is played, and one just past it gets a short
//! refusal.

use friction::{Engine, Error, Options, Scenario};

fn play(step: &str, measure: &str) -> Result<f64, Error> {
    play_with(step, measure, "")
}

fn play_with(step: &str, measure: &str, more: &str) -> Result<f64, Error> {
    let text = format!("turns = 1\nsteps.only = '{step}'\nmeasures.asked = '{measure}'\n{more}");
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
    for dice in ["22d9223372036854775807", "2000000000d99999999999999999999!"] {
        assert_refused(play(&format!("x = {dice}"), "x"), "is past the limit");
    }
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

#[test]
fn sides_in_a_battle() {
    let battle = |sides: u32| {
        let sides: String = (1..=sides)
            .map(|side| format!("[sides.s{side}]\n"))
            .collect();
        play_with(
            "x = count(true for s in sides)",
            "x",
            &format!("[battle]\n{sides}"),
        )
    };
    assert_eq!(battle(16).unwrap(), 16.0);
    assert_refused(battle(17), "17 sides, and the limit is 16");
}

#[test]
fn options_of_a_choice() {
    let forms: [fn(u32) -> String; 3] = [
        |count| format!("1..{count}"),
        |count| format!("n > 0 for n in 1..{count}"),
        |count| format!("{}{count}", "1, ".repeat(count as usize - 1)),
    ];
    for options in forms {
        let choose =
            |count, player| play_with(&format!("x = choose({})", options(count)), "x", player);
        let (best, random) = ("player.goal = 'highest asked'", "player.plays = 'random'");
        assert_eq!(choose(10_000, best).unwrap(), 10_000.0);
        assert_refused(choose(10_001, best), "10,000 options");
        assert_refused(choose(10_001, random), "10,000 options");
    }
}

#[test]
fn dice_questions() {
    let ask = |text: &str| {
        let results = friction::odds(&[text], &Options::new().engine(Engine::Exact))?;
        Ok(results.cases().len() as f64)
    };
    let spaced = |length: usize| format!("d6{}+ 1", " ".repeat(length - 5));
    assert_eq!(ask(&spaced(500)).unwrap(), 1.0);
    assert_refused(ask(&spaced(501)), "up to 500 characters");
    assert_refused(ask(&spaced(100_000)), "up to 500 characters");
    assert_eq!(ask(&"d6;".repeat(12)).unwrap(), 12.0);
    assert_refused(ask(&"d6;".repeat(13)), "up to 12");
}
