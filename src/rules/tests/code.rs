//! What lowering promises the engines about the code, beyond the right odds.

use super::{file, programs};
use crate::rules::code::{Bounds, Code, Instruction, Op};

fn code(step: &str, sections: &str) -> Code {
    programs(&file(step, sections)).unwrap().remove(0).code
}

fn count(code: &Code, wanted: fn(&Instruction) -> bool) -> usize {
    code.turn
        .iter()
        .filter(|instruction| wanted(instruction))
        .count()
}

fn checks(code: &Code) -> usize {
    count(code, |instruction| {
        matches!(instruction, Instruction::Check { .. })
    })
}

#[test]
fn state_that_never_changes_is_folded_away() {
    let step = "if fallen and d6 == 1 { fallen = false }\norders[left] += d3 - fallen";
    assert_eq!(code(step, "[state]\nfallen = false").state.len(), 0);
    assert_eq!(code(step, "[state]\nfallen = true").state.len(), 1);
}

#[test]
fn a_capped_counter_keeps_small_bounds_and_needs_no_check() {
    for step in [
        "wait = min(wait + 1, 20) if d6 < 3 else 0",
        "if wait < 20 and d6 < 3 { wait += 1 }",
    ] {
        let code = code(
            &format!("{step}\norders[left] += wait"),
            "[state]\nwait = 0",
        );
        let Bounds { low, high } = code.bounds(code.state[0].value);
        assert!(
            low == 0 && (20..=100).contains(&high),
            "{step}: {low} to {high}"
        );
        assert_eq!(checks(&code), 0, "{step}");
    }
}

#[test]
fn an_uncapped_counter_is_checked() {
    assert_eq!(
        checks(&code(
            "score += d6\norders[left] += score > 9",
            "[state]\nscore = 0"
        )),
        1
    );
}

#[test]
fn short_repeats_are_written_out_and_long_ones_loop() {
    let loops = |step| {
        count(&code(step, ""), |instruction| {
            matches!(instruction, Instruction::Loop(_))
        })
    };
    assert_eq!(loops("repeat d6 { orders[left] += d2 }"), 0);
    assert_eq!(loops("repeat d100 { orders[left] += d2 }"), 1);
}

#[test]
fn variants_that_do_the_same_get_equal_code() {
    let sections = "[parameters]\nbase = 2\nbonus = 1\n[variants.same]\nparameters = { base = 7, bonus = -4 }\n\
                    [variants.other]\nparameters.base = 3";
    let programs = programs(&file("orders[left] += d6 + (base + bonus)", sections)).unwrap();
    assert_eq!(programs[0].code, programs[1].code);
    assert_ne!(programs[0].code, programs[2].code);
}

#[test]
fn one_measure_needs_only_its_own_dice_and_those_of_the_checks() {
    let step = "orders[left] += d6; orders[centre] += d8; orders[right] += d4 - 2";
    let program = programs(&file(step, ""))
        .unwrap()
        .remove(0)
        .only(|measure| measure.name == "stall.left", false);
    let rolls = program
        .code
        .nodes
        .iter()
        .filter(|node| matches!(node.op, Op::Roll { .. }));
    assert_eq!(rolls.map(|node| node.bounds.high).collect::<Vec<_>>(), [4]);
}
