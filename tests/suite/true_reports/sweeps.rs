//! What is said of each path of a sweep.

use super::told;
use crate::common::{Desk, the_row};

#[test]
fn sweep_and_luck_take_a_word() {
    let desk = Desk::new();
    let rule =
        "turns = 2\nparameters.n = 3\nsteps.roll = 'mood = \"glad\" if d6 <= n else \"sad\"'\n";
    desk.write(
        "mood.toml",
        format!("{rule}measures = {{ mood = 'mood', end = 'last(mood)' }}"),
    );
    told(&desk, "sweep mood.toml --vary n=0,3,6 --show end")
        .shows("End is “glad”: it rises from 0% of games");
    let rows = desk.csv("out/sweep.csv");
    let chance = |n, word: &str| {
        the_row(&rows, &[("vary.n", n), ("measure", &format!("end.{word}"))]).number("exact")
    };
    assert_eq!(
        [
            chance("0", "glad"),
            chance("3", "glad"),
            chance("6", "sad"),
            chance("0", "sad")
        ],
        [0.0, 0.5, 0.0, 1.0]
    );
    desk.run("luck mood.toml end=Glad mood=sad --set n=1 --engine exact --out luck")
        .succeeds()
        .prints("\"glad\" comes once in 6 games")
        .prints("\"sad\" comes in 83.3% of turns");
    assert_eq!(&desk.csv("luck/luck.csv")[0]["value"], "glad");
    desk.run("luck mood.toml end=gald")
        .exits(2)
        .says("did you mean `glad`?");
}
