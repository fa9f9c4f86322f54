//! What is said of each path of a sweep.

use super::{Told, told};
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
        .shows("End is “glad”: raising n from 0 to 6 takes it up from 0% to 100% of games");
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

/// The chance of passing is (7 - need + bonus) / 6. Only the variant reads `post`.
const FORD: &str = r#"
turns = 1
words = ["rear", "van", "left", "right"]
[parameters]
need = { value = 4, label = "Roll needed to cross" }
post = { value = "rear", label = "Where the general rides" }
bonus = 0
[steps]
roll = "score = d6 + bonus"
[measures]
across = { value = "score >= need", label = "The wing is across", better = "higher" }
[variants.led]
steps.lead = { after = "roll", text = 'if post == "van" { score += 1 }' }
[sides.French]
parameters.bonus = 1
[sides.Spanish]
"#;

fn ford(flags: &str) -> Told {
    let desk = Desk::new();
    desk.write("ford.toml", FORD);
    told(&desk, &flags.replacen(' ', " ford.toml ", 1))
}

#[test]
fn each_path_gets_a_sentence_and_sides_share_it() {
    ford("sweep --vary post=rear,van --vary need=4..6")
        .shows(
            "with the baseline, raising “Roll needed to cross” from 4 to 6 takes it down from 66.7% \
             to 33.3% of turns for French and from 50.0% to 16.7% of turns for Spanish.",
        )
        .shows("Changing “Where the general rides” makes no difference with the baseline, though it does with “led”.")
        .shows("= van and “Roll needed to cross” = 4 (83.3% for French and 66.7% for Spanish).");
}

#[test]
fn the_best_cell_names_no_path_that_does_nothing() {
    ford("sweep --vary post=rear,van --vary need=4..6 --vary bonus=0..1 --variant baseline")
        .shows("from 4 to 6 takes it down from 66.7% to 33.3% of turns (at bonus = 1)")
        .shows(
            "Best of all is at “Roll needed to cross” = 4 and bonus = 1 (66.7% for both sides).",
        );
}

#[test]
fn the_best_cell_owns_up_to_a_tie() {
    ford("sweep --vary need=1..3 --set post=van --side French --no-charts")
        .shows("Best of all is the baseline at “Roll needed to cross” = 1 (100% for French), level with 4 other settings.");
}

#[test]
fn noise_is_seldom_called_the_effect_of_a_path() {
    let flags = "sweep --vary need=1..6 --vary post=rear,van,left,right --variant baseline --side French \
                 --engine simulate --games 500 --no-charts";
    let is_fooled = |seed: &u32| {
        let told = ford(&format!("{flags} --seed {seed}"));
        !told
            .page
            .contains("“Where the general rides” has no clear effect")
    };
    // Judging each of the six lines alone would give about one in five.
    assert!((0..30).filter(is_fooled).count() <= 2);
}

#[test]
fn a_sweep_says_whose_values_it_replaces() {
    let desk = Desk::new();
    desk.write(
        "ford.toml",
        format!("{FORD}[variants.easy]\nparameters.need = 2\n"),
    );
    told(&desk, "sweep ford.toml --vary need=4..6 --no-charts")
        .shows("The values tried for “Roll needed to cross” replace what “easy” would set.");
    told(&desk, "sweep ford.toml --vary bonus=0..1 --no-charts")
        .shows("The values tried for bonus replace what each side would set.");
    told(&desk, "sweep ford.toml --vary post=rear,van --no-charts").nowhere("would set");
}

#[test]
fn compare_says_so_when_no_variant_does_best() {
    ford("compare --no-charts")
        .shows("For both sides, no variant beats the baseline on the measures compared.");
}

#[test]
fn variants_that_all_agree_are_not_ranked() {
    let told = ford("sweep --vary bonus=0..2 --show across")
        .shows("with every variant, raising bonus from 0 to 2 takes it up from 50.0% to 83.3%")
        .nowhere("Best of all");
    let chart = told.chart("sweep-bonus-across");
    assert!(chart.contains("Every variant and side"), "{chart}");
}
