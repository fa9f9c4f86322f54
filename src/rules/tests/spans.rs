//! A mistake's span is what an editor underlines, so it covers the whole of what is wrong.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::programs;
use crate::scenario::library;

#[test]
fn rule_text_is_underlined_as_it_was_written() {
    for (line, culprit) in [
        (r#"steps.s = "orders += 1\n\torders += bsae""#, "bsae"),
        (
            r#"steps.s = "orders += b\u00e9t\u00e9 + 1""#,
            r"b\u00e9t\u00e9",
        ),
        (r#"steps.s = "orders += \"bold\" + 1""#, r#"\"bold\""#),
        (
            "steps.s = \"\"\"\norders += \\\n   bsae\\\n   + 1\"\"\"",
            "bsae",
        ),
        (
            "steps.s = \"\"\"orders += \\\"a\\\"\\\n   + 1\"\"\"",
            "\\\"a\\\"",
        ),
        ("steps.s = 'orders += d6 +'", "+"),
        (r#"steps.s = "if stall  \n{ orders += 1 }""#, "stall"),
        ("steps.s = 'if stall || turn > 1 { orders += 1 }'", "||"),
        ("steps.s = 'orders += clamp(d6, 1)'", "clamp(d6, 1)"),
        ("steps.s = 'orders += (d6 + 1) / (2)'", "(d6 + 1) / (2)"),
        ("measures.m = '6 / (used + 1) / orders'", "6 / (used + 1)"),
        ("measures.m = ' # nothing'", "' # nothing'"),
    ] {
        let mistakes = programs(line).unwrap_err();
        assert_eq!(mistakes[0].span.as_ref().unwrap().text(), culprit, "{line}");
    }
}

#[test]
fn no_slip_of_the_finger_is_underlined_in_part_or_not_at_all() {
    let names = ["starter", "tea-break", "dba-pips"];
    let texts = names.map(|name| library::find(name).unwrap().text);
    let typed: Vec<char> = "\"'\\[]{}()=,.#+/ \néx7".chars().collect();
    let slips = (
        select(texts.to_vec()),
        any::<Index>(),
        prop::option::weighted(0.7, select(typed)),
    );
    let (mut runner, mut underlined) = (TestRunner::deterministic(), 0);
    for _ in 0..1500 {
        let (text, index, typed) = slips.new_tree(&mut runner).unwrap().current();
        let mut letters: Vec<char> = text.chars().collect();
        let index = index.index(letters.len());
        match typed {
            Some(letter) => letters.insert(index, letter),
            None => drop(letters.remove(index)),
        }
        for mistake in programs(&String::from_iter(letters))
            .err()
            .unwrap_or_default()
        {
            let span = mistake.span.as_ref().unwrap();
            let splits_a_word = |offset: usize| {
                let (before, after) = span.source.text.split_at(offset);
                before.ends_with(char::is_alphabetic)
                    && !before.ends_with("\\n")
                    && after.starts_with(char::is_alphabetic)
            };
            // An escape is whole, though the word around it goes on.
            let is_whole = span.text().starts_with('\\')
                || !(splits_a_word(span.range.start) || splits_a_word(span.range.end));
            assert!(is_whole && !span.text().trim().is_empty(), "{mistake}");
            underlined += 1;
        }
    }
    assert!(underlined > 500, "{underlined}");
}
