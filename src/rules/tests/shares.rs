//! Which shares are written as percentages.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{file, programs};
use crate::rules::{Measure, MeasureKind, Program};
use crate::scenario::library;

const STEP: &str = "
    x = d6; y = d6; a = x > 2; b = y > 3; focus = left if a else right
    repeat x { orders[left] += d2 - 1; shots += 1; if d6 > 4 { hits += 1 } }
    orders[centre] += y
    orders[right] += d3 - 1";
const READS_ALL: &str = "all = 'x + y + a + b + hits + shots + orders[focus]'";

fn measure<'a>(program: &'a Program, family: &str) -> &'a Measure {
    let mut measures = program.measures.iter();
    measures.find(|measure| measure.family == family).unwrap()
}

fn is_percentage(stated: &str) -> bool {
    let text = file(STEP, &format!("[measures]\n{READS_ALL}\nm = {stated}"));
    let programs = programs(&text).unwrap_or_else(|mistakes| panic!("{}", mistakes[0]));
    measure(&programs[0], "m").is_percentage
}

#[test]
fn a_part_over_its_whole_is_a_percentage() {
    for share in [
        "orders[left] / orders",
        "orders[focus] / orders",
        "used[zone] / used",
        "used / orders",
        "wasted / orders",
        "used / units",
        "(used[left] + used[right]) / orders",
        "(a and b) / a",
        "(a and b) / b",
        "a / (a or b)",
        "(x == 6) / (x >= 4)",
        "stall[right] * stall[left] / stall[left]",
        "(x if b else 0) / x",
        "round_down(x / 2) / x",
        "x / (x + y)",
        "hits / shots",
        "total(used) / total(orders)",
        "total(used[left]) / total_used",
        "(total(orders[left]) + total(orders[right])) / total(orders)",
        "total(a and b) / total(b)",
        "total(a) / turns",
        "total(used) / (turns * units)",
        "longest(a) / total(a)",
        "(total(a) + 1) / total(x)",
    ] {
        assert!(is_percentage(&format!("'{share}'")), "{share}");
    }
}

#[test]
fn any_other_share_is_a_number() {
    for share in [
        "total(orders) / turns",
        "orders / (not stall[left])",
        "orders / used",
        "orders[left] / orders[centre]",
        "a / b",
        "(a or b) / a",
        "(x - y) / x",
        "shots / hits",
        "total(x) / total(y)",
        "total(a) / (turns - 1)",
        "total(a) / longest(a)",
        "total(a) / last(x)",
        "(total(b) + 1) / total(x)",
    ] {
        assert!(!is_percentage(&format!("'{share}'")), "{share}");
    }
}

#[test]
fn show_as_decides_for_a_share_and_suits_nothing_else() {
    assert!(is_percentage("{ value = 'x / y', show_as = 'Percent' }"));
    assert!(!is_percentage(
        "{ value = 'used / orders', show_as = 'number' }"
    ));
    assert!(is_percentage("'a'") && !is_percentage("'x'"));
    for (keys, words) in [
        ("value = 'stall', show_as = 'number'", "only for a share"),
        ("value = 'used', show_as = 'percent'", "only for a share"),
        ("value = 'used / orders', show_as = '%'", "cannot be '%'"),
        (
            "value = 'used / / orders', show_as = 'number'",
            "stands where",
        ),
    ] {
        let mistakes = programs(&file("", &format!("[measures]\nm = {{ {keys} }}"))).unwrap_err();
        assert!(
            mistakes.len() == 1 && mistakes[0].message.contains(words),
            "{mistakes:?}"
        );
    }
}

#[test]
fn the_attack_share_is_a_percentage_in_every_variant() {
    for name in ["zonal-command", "command-cards"] {
        for program in programs(library::find(name).unwrap().text).unwrap() {
            let share = measure(&program, "attack_share");
            assert!(
                share.kind == MeasureKind::Share && share.is_percentage,
                "{}",
                program.case
            );
        }
    }
}

#[test]
fn a_share_of_many_zones_is_still_proved() {
    let zones: String = (0..64).map(|zone| format!("z{zone}.units = 2\n")).collect();
    let text = format!(
        "[zones]\n{zones}[steps]\ns = 'for z in zones {{ orders[z] = d4 }}'\n\
         [measures]\nm = 'total(used) / total(orders)'"
    );
    assert!(measure(&programs(&text).unwrap()[0], "m").is_percentage);
}

/// Rule text, and its value for each of the 24 ways that `x = d6; y = d4` can fall.
type Formula = (String, Vec<i64>);

fn formulas() -> impl Strategy<Value = Formula> {
    let leaf = |text: &str, value: &dyn Fn(i64) -> i64| {
        (text.to_owned(), (0..24).map(value).collect::<Vec<_>>())
    };
    let mut leaves = vec![
        leaf("x", &|fall| fall / 4 + 1),
        leaf("y", &|fall| fall % 4 + 1),
    ];
    leaves.extend_from_within(..);
    leaves.extend([0, 2, 3].map(|number| leaf(&number.to_string(), &|_| number)));
    type Operation = (&'static str, fn(i64, i64) -> i64);
    let operations: Vec<Operation> = vec![
        ("(A + B)", |a, b| a + b),
        ("(A - B)", |a, b| a - b),
        ("(A * B)", |a, b| a * b),
        ("min(A, B)", i64::min),
        ("max(A, B)", i64::max),
        ("(A < B)", |a, b| (a < b).into()),
        ("(A >= B)", |a, b| (a >= b).into()),
        ("(A == B)", |a, b| (a == b).into()),
        ("(A != B)", |a, b| (a != b).into()),
        ("(A if B > 2 else 1)", |a, b| if b > 2 { a } else { 1 }),
        ("round_down((100 * A + B) / 70)", |a, b| {
            (100 * a + b).div_euclid(70)
        }),
        ("round_down((A + B) / 3)", |a, b| (a + b).div_euclid(3)),
    ];
    prop::sample::select(leaves).prop_recursive(3, 8, 2, move |inner| {
        let operation = prop::sample::select(operations.clone());
        (operation, inner.clone(), inner).prop_map(|((text, apply), a, b)| {
            let values = a.1.iter().zip(&b.1).map(|(&a, &b)| apply(a, b));
            (text.replace('A', &a.0).replace('B', &b.0), values.collect())
        })
    })
}

#[test]
fn no_random_share_is_wrongly_a_percentage_and_few_are_missed() {
    let (mut runner, pairs) = (TestRunner::deterministic(), (formulas(), formulas()));
    let (mut parts, mut proved) = (0, 0);
    for _ in 0..1000 {
        let ((top, tops), (bottom, bottoms)) = pairs.new_tree(&mut runner).unwrap().current();
        let is_part = tops
            .iter()
            .zip(&bottoms)
            .all(|(top, &bottom)| (0..=bottom).contains(top));
        // The dice can fall alike in every turn, so totals are parts in just the same cases.
        let text = format!(
            "turns = 3\nsteps.s = 'x = d6; y = d4'\n[measures]\nboth = 'x + y'\n\
             each = '{top} / {bottom}'\nall = 'total({top}) / total({bottom})'"
        );
        let program = programs(&text).unwrap().remove(0);
        for share in ["each", "all"] {
            let is_percentage = measure(&program, share).is_percentage;
            assert!(is_part || !is_percentage, "{share}: {top} / {bottom}");
            parts += usize::from(is_part);
            proved += usize::from(is_percentage);
        }
    }
    assert!(
        parts > 200 && proved * 10 > parts * 9,
        "{proved} of {parts}"
    );
}
