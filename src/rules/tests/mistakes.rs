//! Each mistake in rule text is refused once, at its span, with words that name the cause.

use super::{file, programs};
use crate::scenario::Span;

/// The step, further sections, the text that is pointed at, and words of the message or advice.
type Slip<'a> = (&'a str, &'a str, &'a str, &'a str);

const OK: &str = "orders[left] += d6";
const WHERE: &str = "[tables]\nwhere = ['left', 'centre', 'right']";
const DECK: &str = "[decks.pack.cards]\nace = { worth = 2 }\nking = 3";

pub fn assert_refused(slips: &[Slip]) {
    let wrong: Vec<String> = slips
        .iter()
        .filter_map(|&slip| fault_in_refusal(slip))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

fn fault_in_refusal((step, sections, pointed_at, words): Slip) -> Option<String> {
    let Err(mistakes) = programs(&file(step, sections)) else {
        return Some(format!("accepted: {step} {sections}"));
    };
    let is_right = match mistakes.as_slice() {
        [mistake] => {
            let said = format!(
                "{} {}",
                mistake.message,
                mistake.advice.as_deref().unwrap_or("NO ADVICE")
            );
            let at = mistake.span.as_ref().map(Span::text);
            said.contains(words) && mistake.advice.is_some() && at == Some(pointed_at)
        }
        _ => false,
    };
    let rendered: Vec<String> = mistakes.iter().map(ToString::to_string).collect();
    (!is_right).then(|| {
        format!(
            "wanted `{pointed_at}` and \"{words}\":\n{}",
            rendered.join("\n")
        )
    })
}

#[test]
fn slips_of_syntax() {
    assert_refused(&[
        (
            "if d6 == 3-4 { orders[left] += 1 }",
            "",
            "3-4",
            "roll in 3..4",
        ),
        ("orders[left] += d66", "", "d66", "10 * d6 + d6"),
        ("orders[left] += 1.5", "", "1.5", "no fractions"),
        (
            "orders[left] += 99999999999999999999",
            "",
            "99999999999999999999",
            "limit",
        ),
        (
            "if d6 > 3 && turn > 1 { orders[left] += 1 }",
            "",
            "&&",
            "write `and`",
        ),
        ("if d6 => 3 { orders[left] += 1 }", "", "=>", "write `>=`"),
        (
            "if d6 > 3 then orders[left] += 1",
            "",
            "then",
            "leave out `then`",
        ),
        (
            "if d6 > 3\n{ orders[left] += 1 }",
            "",
            "3",
            "`{` on this line",
        ),
        ("if d6 > 3 { orders[left] += 1", "", "{", "never closed"),
        ("orders[left] += 1 }", "", "}", "closes no block"),
        ("else { orders[left] += 1 }", "", "else", "follows no `if`"),
        ("orders[left] += (d6 + 1", "", "1", "close the `(`"),
        ("orders[left] += n d6", "[parameters]\nn = 2", "d6", "(n)d6"),
        ("orders[left] += 2n", "[parameters]\nn = 2", "n", "2 * n"),
        (
            "results[left][bold advance] += 1",
            "",
            "advance",
            "\"bold advance\"",
        ),
        (
            "results[left][\"hold] += 1",
            "",
            "\"hold] += 1",
            "never closed",
        ),
        (
            "while true { orders[left] += 1 }",
            "",
            "while",
            "repeat until",
        ),
        (
            "if d6 not in 2..4 { orders[left] += 1 }",
            "",
            "not",
            "`not d6 in",
        ),
        (
            "if turn > 1 and\n  turn < 5 { orders[left] += 1 }",
            "",
            "and",
            "may break only",
        ),
        ("orders.left += 1", "", "orders.left", "orders[left]"),
        ("orders[left] += 1 if d6 > 3", "", "3", "A if C else B"),
        (
            "orders[left] += sum(1 for z in zones if z == left)",
            "",
            "if",
            "to leave items out",
        ),
    ]);
}

#[test]
fn slips_of_names() {
    assert_refused(&[
        ("orders[lefft] += 1", "", "lefft", "did you mean `left`?"),
        (
            "x = d6; orders[left] += 1",
            "",
            "x",
            "nothing reads the variable `x`",
        ),
        (
            "x += d6; orders[left] += 1",
            "",
            "x",
            "nothing reads the variable `x`",
        ),
        (
            OK,
            "[tables]\nswing = [1, 2]",
            "swing",
            "nothing reads the table",
        ),
        (
            "left = 2; orders[centre] += left",
            "",
            "left",
            "both a variable and a zone",
        ),
        (
            "z = 1; for z in zones { orders[z] += 1 }",
            "",
            "z",
            "both a loop variable and a variable",
        ),
        (
            "for z in zones { z = left; orders[z] += 1 }",
            "",
            "z",
            "both a loop variable and a variable",
        ),
        ("used[left] = 1", "", "used", "follows from `orders`"),
        ("turn += 1", "", "turn", "fixed meaning"),
        ("orders += 1", "", "orders", "orders[left]"),
        ("results[left][\"hold\"] = 1", "", "results", "`+=`"),
        ("orders[left] += results", "", "results", "can't be read"),
        ("x[left] = 1; orders[left] += x", "", "x", "has cells"),
        (
            "x = 1; x[left] = 1; orders[left] += x",
            "",
            "x",
            "both with `[ ]` and without",
        ),
        ("orders[left] += mx(1, 2)", "", "mx", "did you mean `max`?"),
        ("orders[left] += total(1)", "", "total", "only a measure"),
        ("orders[left] += wasted", "", "wasted", "only a measure"),
        (
            "orders[left] += left.unts",
            "",
            "unts",
            "did you mean `units`?",
        ),
        ("for z in zone { orders[z] += 1 }", "", "zone", "not a list"),
        ("orders[left] += nd6", "[parameters]\nn = 2", "nd6", "(n)d6"),
        (
            "orders[left] += base-points",
            "[parameters]\nbase-points = 2",
            "base",
            "base_points",
        ),
        ("stop", "", "stop", "outside any loop"),
        (
            OK,
            "[measures]\nm = 'bonus'\n[variants.v]\nsteps.act = 'bonus = d6'",
            "bonus",
            "nothing sets `bonus`",
        ),
    ]);
}

#[test]
fn no_section_can_declare_a_reserved_name() {
    for (section, value) in [
        ("parameters", "1"),
        ("tables", "[1]"),
        ("state", "1"),
        ("decks", "{ cards.ace = 1 }"),
        ("measures", "'1'"),
    ] {
        for name in ["Until", "d8"] {
            let sections = format!("[{section}]\n{name} = {value}");
            assert_refused(&[(OK, &sections, name, "cannot have that name")]);
        }
    }
}

#[test]
fn slips_of_words_and_conditions() {
    assert_refused(&[
        ("if d6 { orders[left] += 1 }", "", "d6", "`d6 > 0`"),
        (
            "x = where[d3]; if x == left or centre { orders[x] += 1 }",
            WHERE,
            "centre",
            "in full",
        ),
        ("orders[d3] += 1", "", "d3", "where a word is needed"),
        (
            "orders[left] += where[d3]",
            WHERE,
            "where[d3]",
            "where a number is needed",
        ),
        ("orders[left] += where", WHERE, "where", "is a table"),
        (
            "x = left; x = 2; orders[left] += x",
            "",
            "x",
            "a number here, and a word elsewhere",
        ),
        (
            "x = 1; y = left; x = y; y = x",
            "",
            "x",
            "a number or a word",
        ),
        (
            "x = left if d2 == 1 else 0; orders[x] += 1",
            "",
            "left if d2 == 1 else 0",
            "don't mix",
        ),
        (
            "if where[d3] < right { orders[left] += 1 }",
            WHERE,
            "where[d3] < right",
            "in order",
        ),
        (
            "orders[left] += t[where[d3]]",
            &format!("{WHERE}\nt = {{ left = 1, centre = 2 }}"),
            "where[d3]",
            "`right`",
        ),
        (
            "orders[left] += t[d6]",
            "[tables]\nt = { left = 1 }",
            "d6",
            "rows of `t` are words",
        ),
        ("for u in units { orders[u] += 1 }", "", "u", "u.zone"),
        ("x[left] = 1; orders[left] += x[1]", "", "1", "go by words"),
        (
            "x[left] = 1; orders[left] += x[\"lefft\"]",
            "",
            "\"lefft\"",
            "nowhere else",
        ),
        (
            "orders[left] += x[left]",
            "[state]\nx = { lefft = 1 }",
            "lefft",
            "did you mean `left`?",
        ),
        (
            "x[t[d2]] += 1; for z in zones { orders[z] = x[z] }",
            "[tables]\nt = ['left', 'center']",
            "'center'",
            "`centre`?",
        ),
        ("orders[left] += d6 in 4..2", "", "d6 in 4..2", "`2..4`"),
        (
            "for u in units { orders[u.zone] += 1 }",
            "[zones.rear]\nunits.Guard.zone = 'left'",
            "zone",
            "can't be set",
        ),
        ("orders[left] += d6 / 2", "", "d6 / 2", "round_down"),
        (
            "orders[left] += round_up(d6 / 2 + 1)",
            "",
            "round_up(d6 / 2 + 1)",
            "one division",
        ),
        (
            "for z in zones by orders[z] { orders[z] += 1 }",
            "",
            "orders[z]",
            "best",
        ),
        ("orders[left] += 30001", "", "30001", "±30,000"),
    ]);
}

#[test]
fn slips_of_dice_and_cards() {
    assert_refused(&[
        (
            "if d6 > 2 and 1D6 < 5 { orders[left] += 1 }",
            "",
            "1D6",
            "save the roll first",
        ),
        (
            "orders[left] += 1 if d6 < 3 else 2 if d6 < 5 else 3",
            "",
            "d6",
            "save the roll first",
        ),
        ("orders[left] += max(2d6)", "", "max(2d6)", "highest(2d6)"),
        (
            "orders[left] += highest(d8, d6)",
            "",
            "highest(d8, d6)",
            "max(d8, d6)",
        ),
        ("orders[left] += count(5d6)", "", "5d6", "count(5d6 >= 5)"),
        (
            "orders[left] += count(5d6 + 1 >= 5)",
            "",
            "5d6 + 1 >= 5",
            "other side",
        ),
        ("x = 3d6; orders[left] += highest(x)", "", "x", "roll(3d6)"),
        ("x = roll(3d6); orders[left] += x", "", "x", "sum(x)"),
        (
            "x = roll(3d6); orders[left] += sum(x)",
            "[state]\nx = 0",
            "x",
            "lasts one turn",
        ),
        ("orders[where[d6]] += 1", WHERE, "d6", "can roll 6"),
        ("x = d6; orders[where[x]] += 1", WHERE, "x", "can roll 6"),
        (
            "orders[2d(where)] += 1",
            WHERE,
            "2d(where)",
            "can't be added up",
        ),
        (
            "orders[left] += d(t)",
            "[tables.t]\n1 = 1\n'2+' = 2",
            "t",
            "open-ended",
        ),
        ("orders[left] += 1001d6", "", "1001", "1,000 dice"),
        ("orders[left] += d10001", "", "d10001", "10,000 faces"),
        ("orders[left] += d0", "", "d0", "no faces"),
        (
            "c = draw(pak); orders[left] += c.worth",
            DECK,
            "pak",
            "did you mean `pack`?",
        ),
        (
            "orders[left] += draw(pack).worth",
            DECK,
            "draw",
            "statement of its own",
        ),
        ("x = play(c.worth for c in pack)", DECK, "pack", "no hand"),
        (
            "x = play(c.worth + d6 for c in pack)",
            &format!("[decks.pack]\nhand = 2\n{DECK}"),
            "d6",
            "rolls dice",
        ),
        (
            "c = draw(pack); orders[left] += c.worth; remove(pack, left)",
            DECK,
            "left",
            "not a card of `pack`",
        ),
    ]);
}

#[test]
fn slips_in_measures_and_checks() {
    assert_refused(&[
        (OK, "[measures]\nwasted = 'orders'", "wasted", "built-in"),
        (
            OK,
            "[measures]\nm = 'used[zone]'\n'm.left' = 'used'",
            "'m.left'",
            "another measure",
        ),
        (
            OK,
            "[measures]\nm = 'total(used) > used'",
            "used",
            "last(used)",
        ),
        (
            OK,
            "[measures]\nm = 'used / total(orders)'",
            "used",
            "whole game",
        ),
        (OK, "[measures]\nm = 'n'\nn = 'used'", "n", "move `n` up"),
        (
            OK,
            "[measures]\nm = 'used / orders'\nn = 'm > 0'",
            "m",
            "is a share",
        ),
        (
            OK,
            "[measures]\nm = 'used[zone]'\nn = 'm > 0'",
            "m",
            "m[left]",
        ),
        (
            OK,
            "[measures]\nm = 'first(stall)'\nn = 'm.never'",
            "never",
            "m > turns",
        ),
        (
            OK,
            "[measures]\nm = 'best(used[z] for z in zones)'",
            "best(used[z] for z in zones)",
            "rolls dice",
        ),
        (
            OK,
            "[measures]\nm = 'longest(used)'",
            "used",
            "not a condition",
        ),
        (OK, "[checks]\n'Sure' = 'turn > 1'", "turn", "constant"),
        (
            OK,
            "[checks]\n'Left is the strongest' = 'left.units > centre.units'",
            "'left.units > centre.units'",
            "Left is the strongest",
        ),
    ]);
}

#[test]
fn independent_mistakes_are_reported_together() {
    let step = "if d6 = 1 { x = 1 }\norders[lefft] += x\norders[left] += max(2d6)";
    let mistakes =
        programs(&file(step, "[parameters]\nspare = 1\n[measures]\nm = 'd6'")).unwrap_err();
    let spans: Vec<_> = mistakes
        .iter()
        .flat_map(|mistake| &mistake.span)
        .map(Span::text)
        .collect();
    assert_eq!(spans, ["=", "lefft", "max(2d6)", "d6", "spare"]);
}

#[test]
fn a_mistake_names_the_variant_that_has_it() {
    let mistakes = programs(&file(
        OK,
        "[variants.sound]\nturns = 3\n[variants.faulty]\nsteps.act = 'orders[left] += x'",
    ));
    assert_eq!(
        mistakes.unwrap_err()[0].only_in.as_deref(),
        Some("variant `faulty`")
    );
}

#[test]
fn rules_that_only_look_like_mistakes_are_accepted() {
    for (step, sections) in [
        ("if d6 > 2 { if d6 < 5 { orders[left] += 1 } }", ""),
        ("if d6 > 2 and d8 < 5 { orders[left] += 9-2d3 + d6-1 }", ""),
        ("orders[where[d6 + 0]] += 1", WHERE),
        ("x = d6; if x <= 3 { orders[where[x]] += 1 }", WHERE),
        (
            "x = t[d2]; if x != \"lost\" { orders[x] += 1 }",
            "[tables]\nt = ['left', 'lost']",
        ),
        (
            "orders[t[archers][\"home\"]] += t[archers][shots]",
            "[tables.t]\narchers = { home = 'left', shots = 2 }",
        ),
        (
            "c = draw(pack); worth = c.worth; orders[left] += worth",
            DECK,
        ),
        (
            OK,
            "[measures]\nlength = 'turns'\nm = 'total(used) > length'",
        ),
        (
            "c = draw(pack); orders[left] += 1",
            "[decks.pack.cards]\nace = 1",
        ),
        (
            "roll = d6; count = roll; total = count; d = total; orders[left] += d",
            "",
        ),
        (
            "orders[left] += bonus",
            "[parameters]\nbonus = 1\nextra = 2\n[variants.v]\nsteps.act = 'orders[left] += extra'",
        ),
        (
            "x = 1 if d6 > 3\n  else 2 # a note\n\nOrders[ LEFT ] += max(x,\n 2 D6) \u{2212} 1",
            "",
        ),
    ] {
        if let Err(mistakes) = programs(&file(step, sections)) {
            panic!("{}", mistakes[0]);
        }
    }
}
