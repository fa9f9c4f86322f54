//! Mistakes with exploding dice, throws and gaps, and the advice on dice that may not be rolled.

use super::mistakes::assert_refused;
use super::{file, programs};

const CHART: &str = "[tables]\nt = { 11-16 = 0, 21-26 = 1, 31-36 = 2 }";
const WORDS: &str = "[tables]\nt = ['hit', 'miss']";

#[test]
fn slips_with_exploding_dice() {
    let list = "[tables]\nt = [1, 2, 3]";
    assert_refused(&[
        ("orders[left] += 2d1!", "", "d1", "explode for ever"),
        ("orders[left] += d6!!", "", "!", "one `!` straight after"),
        ("orders[left] += (2d6)!", "", "!", "`2d6!`"),
        ("orders[left] += d6!==3", "", "!==", "`d6! == 3`"),
        ("orders[left] += d(t)!", list, "t", "only numbered dice"),
        ("orders[left] += t[d3!]", list, "d3!", "\"3 or more\""),
    ]);
}

#[test]
fn slips_with_throws() {
    assert_refused(&[
        (
            "orders[left] += highest(d8, d6)",
            "",
            "highest(d8, d6)",
            "`throw = roll(d8, d6)`",
        ),
        (
            "orders[left] += lowest(2, d8, 2d6)",
            "",
            "lowest(2, d8, 2d6)",
            "`lowest(2, throw)`",
        ),
        (
            "x = roll(d6, d8 + 1); orders[left] += sum(x)",
            "",
            "d8 + 1",
            "only dice",
        ),
        (
            "x = roll(d6, d(t)); orders[left] += count(x == 1)",
            WORDS,
            "roll(d6, d(t))",
            "a throw for each",
        ),
        (
            "for die in 3d6 { orders[left] += die }",
            "",
            "3d6",
            "`throw = roll(3d6)`",
        ),
        (
            "x = choose(3d6); orders[left] += x",
            "",
            "3d6",
            "`choose(throw)`",
        ),
        (
            "x = 3d6; for die in x { orders[left] += die }",
            "",
            "x",
            "not a list",
        ),
        (
            "x = roll(3d6); for die in x by die { orders[left] += die }",
            "",
            "x",
            "`by` needs",
        ),
        (
            "x = roll(2d(t)); for die in x { orders[left] += die == hit }",
            WORDS,
            "x",
            "no order",
        ),
        (
            "x = roll(3d6)",
            "[measures]\nm = 'last(sum(total(die) for die in x))'",
            "total(die)",
            "last one turn",
        ),
    ]);
}

#[test]
fn a_gap_that_a_roll_may_fall_in_is_one_mistake() {
    let refused = |step: &str, sections: &str, roll, words| {
        assert_refused(&[(step, &format!("{CHART}\n{sections}"), roll, words)]);
    };
    for (before, roll) in [
        ("", "d20 + 10"),
        ("", "10 * d3 + d6 + 1"),
        ("", "17"),
        ("if d2 == 1 { ones = d6 }", "10 * d3 + ones"),
        ("r = 1; repeat until d2 == 1 { r += 1 }", "r"),
        ("r = 11; repeat until d2 == 1 { r = min(r + 1, 17) }", "r"),
    ] {
        let step = format!("{before}; orders[left] += t[{roll}] + t[d100 + 1]");
        refused(&step, "", roll, "add otherwise = ...");
    }
    refused(
        "orders[left] += t[r]; r += 1",
        "[state]\nr = 1",
        "r",
        "has 2 gaps",
    );
    refused("", "[measures]\nm = 't[turn]'", "turn", "a roll of 17-20");
    refused(
        "",
        "[checks]\nsound = 't[28] == 1'",
        "28",
        "a roll of 27-30",
    );
    let changed = "[parameters]\nplus = 0\n[variants.v]\nparameters.plus = 1";
    refused(
        "orders[left] += t[10 + d6 + plus]",
        changed,
        "10 + d6 + plus",
        "may fall in one",
    );
    let layered = "[tables]\nt = [1]\n[variants.v]\ntables.t.3 = 1";
    let inner = "[tables]\nt = [[1, 1, 1], { 1 = 1, 3-9 = 2 }]";
    assert_refused(&[
        ("orders[left] += d(t)", CHART, "t", "is no die"),
        ("orders[left] += t[turn]", layered, "turn", "a roll of 2"),
        ("orders[left] += t[d2][d3]", inner, "d3", "`t[2]` has a gap"),
    ]);
}

/// The advice has a statement, then the name to use, which stands for `replaced`.
#[test]
fn advice_on_dice_in_a_measure_leads_to_a_file_that_runs() {
    for (measure, replaced) in [
        ("count(5d6 >= 4)", "count(5d6 >= 4)"),
        ("total(count(4 <= 5d6!)) > 2", "count(4 <= 5d6!)"),
        ("count(5d6 in 2..3)", "count(5d6 in 2..3)"),
        ("highest(2, 3d6) + 1", "highest(2, 3d6)"),
        ("lowest(3d6)", "lowest(3d6)"),
        ("sum(3d6)", "sum(3d6)"),
        ("count(roll >= d6)", "d6"),
        ("highest(d2 + 0, roll)", "d2"),
        ("count(5d6 >= wasted)", "5d6"),
        ("count((zone.units)d6 >= 4)", "count((zone.units)d6 >= 4)"),
        (
            "sum((z.units)d6 for z in zones)",
            "sum((z.units)d6 for z in zones)",
        ),
        (
            "best(used[z] for z in zones)",
            "best(used[z] for z in zones)",
        ),
    ] {
        let (step, measures) = (
            "roll = roll(2d6); orders[left] = sum(roll)",
            "[measures]\nm =",
        );
        let mistakes = programs(&file(step, &format!("{measures} '{measure}'")));
        let mistakes = mistakes.expect_err(measure);
        assert_eq!(mistakes.len(), 1, "{measure}");
        let advice = mistakes[0].advice.as_deref().unwrap();
        let quoted: Vec<&str> = advice.split('`').collect();
        assert!(quoted[1].contains(replaced), "{advice}");
        let followed = file(
            &format!("{step}; {}", quoted[1]),
            &format!("{measures} '{}'", measure.replace(replaced, quoted[3])),
        );
        if let Err(mistakes) = programs(&followed) {
            panic!("{followed}\n{}", mistakes[0]);
        }
    }
}
