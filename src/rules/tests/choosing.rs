//! What the checker makes of `choose`, before anything is lowered.

use std::sync::Arc;

use super::file;
use super::mistakes::assert_refused;
use crate::rules::Rulebook;
use crate::rules::check::{Checked, Class, ExprKind, Options, Statement, check};
use crate::rules::vocabulary::Vocabulary;
use crate::scenario::{Case, Change, Mistakes, ScenarioFile};

const HAND: &str = "[decks.pack]\nhand = 2\ncards = { ace = { left = 2 }, king = 3 }";
const PILE: &str = "[decks.pack.cards]\nace = 1";
const TABLE: &str = "[tables]\nt = [1, 2]";
const BATTLE: &str = "[battle]\n[sides.North]\n[sides.South]";

fn cases(text: &str) -> (ScenarioFile, Vec<Arc<Case>>) {
    let file = ScenarioFile::read("rule.toml", text.as_bytes()).unwrap();
    let cases = file.every_case(&[]).map(Result::unwrap).collect();
    (file, cases)
}

fn mistakes(text: &str) -> Mistakes {
    let (file, cases) = cases(text);
    let rulebook = Rulebook::of_file(&file, &cases, &[]);
    rulebook.err().unwrap_or_default()
}

/// Looks at the first case of a file.
fn inspect<T>(text: &str, look: impl FnOnce(&Checked) -> T) -> T {
    let (file, cases) = cases(text);
    let vocabulary = Vocabulary::of(&cases, file.words());
    let checked = check(&cases[0], &vocabulary).unwrap();
    assert_eq!(checked.mistakes, [], "{text}");
    look(&checked)
}

#[test]
fn a_choice_is_of_the_kind_of_its_options() {
    let numbered = "[decks.pack]\nhand = 2\ncards = { 1 = 2, 3 = 2 }";
    for (options, sections, class, words) in [
        ("zones", "", Class::Word, 3),
        ("units", "", Class::Word, 13),
        ("left.units", "", Class::Word, 4),
        ("orders[z] == 0 for z in zones", "", Class::Word, 3),
        ("1..turn + 1", "", Class::Number, 0),
        ("n != 2 for n in -1..3", "", Class::Number, 0),
        ("1, turn, 5", "", Class::Number, 0),
        ("true, false", "", Class::YesNo, 0),
        ("\"halt\", \"press on\", none", "", Class::Word, 3),
        ("pack", HAND, Class::Word, 2),
        ("pack", numbered, Class::Number, 0),
        ("sides", BATTLE, Class::Word, 2),
        ("enemy.left.units", BATTLE, Class::Word, 4),
    ] {
        let found = inspect(
            &file(&format!("x = choose({options})"), sections),
            |checked| {
                let types = checked.types(checked.rules.statements()[0].parts()[0]);
                (types.class(), types.words.len())
            },
        );
        assert_eq!(found, (class, words), "{options}");
    }
}

#[test]
fn the_parts_of_a_choice_know_their_text() {
    let step = "Enemy.Pick[ left ] = ( CHOOSE( not lost[U] for U in Enemy.Units ) )\nlose(right)";
    let text = format!("\u{feff}{}", file(step, BATTLE).replace('\n', "\r\n"));
    inspect(&text, |checked| {
        let Statement::Assign {
            target_span, value, ..
        } = checked.rules.statements()[0]
        else {
            panic!("no assignment");
        };
        assert_eq!(target_span.text(), "Enemy.Pick[ left ]");
        assert_eq!(
            value.span.text(),
            "CHOOSE( not lost[U] for U in Enemy.Units )"
        );
        let ExprKind::Choose(options) = &value.kind else {
            panic!("no choice");
        };
        let Options::List { clause, .. } = &**options else {
            panic!("no list");
        };
        assert_eq!(&*clause.name.as_ref().unwrap().shown, "U");
        assert_eq!(clause.span.text(), "Enemy.Units");
        assert!(clause.skips_lost);
    });
}

#[test]
fn a_file_chooses_if_any_case_does() {
    let chooses = |text: &str| inspect(text, |checked| checked.rules.file_chooses());
    let step = "x = choose(1..2); orders[left] += x";
    let plain = file("orders[left] += 1", "");
    assert!(!chooses(&plain));
    assert!(chooses(&format!(
        "{plain}[variants.v]\nsteps.act = '{step}'"
    )));

    let (file, cases) = cases(&plain);
    let set = Change::parse(&format!("steps.act={step}")).unwrap();
    let (case, vocabulary) = (
        file.case(0, None, &[set]).unwrap(),
        Vocabulary::of(&cases, &[]),
    );
    assert!(check(&case, &vocabulary).unwrap().rules.file_chooses());
}

#[test]
fn rules_that_only_look_like_mistakes_are_accepted() {
    for (step, sections) in [
        ("choose = d6; player = choose; orders[left] += player", ""),
        ("choose = choose(1..choose + 2); orders[left] += choose", ""),
        (
            "x = choose(\"halt\", \"on\"); if x == \"halt\" or x == on { orders[left] = 1 }",
            "",
        ),
        (
            "card = choose(pack); orders[left] += card[left] + card.left",
            HAND,
        ),
        (
            "card = choose(pack)",
            "[decks.pack]\nhand = 1\ncards.ace = 1",
        ),
        (
            "throw = roll(3d6); x = choose(throw[1], sum(throw)); orders[left] = x",
            "",
        ),
        ("u = choose(enemy.units); lose(u)", BATTLE),
        ("s = choose(sides); orders[left] += s.standing", BATTLE),
        // The condition keeps out the zone that the table lacks.
        (
            "z = choose(y != centre for y in zones); orders[z] = t[z]",
            "[tables]\nt = { left = 1, right = 2 }",
        ),
        (
            "control = choose(1..2)",
            "[measures]\nat_random = 'control'\nm = 'at_random + 1'",
        ),
        // The message about this is that the goal names no measure.
        ("score = choose(1..2)", "[player]\ngoal = 'highest score'"),
    ] {
        assert_eq!(mistakes(&file(step, sections)), [], "{step}");
    }
}

#[test]
fn a_choice_needs_a_statement_of_its_own() {
    const OK: &str = "orders[left] += 1";
    let at = "choose(1..3)";
    assert_refused(&[
        (
            "orders[left] = 1 + choose(1..3)",
            "",
            at,
            "a statement of its own",
        ),
        (
            "repeat choose(1..3) { orders[left] += 1 }",
            "",
            at,
            "a statement of its own",
        ),
        (
            "x = choose(1, choose(1..3)); orders[left] = x",
            "",
            at,
            "a statement of its own",
        ),
        ("choose(1..3)", "", at, "`pick = choose(1..3)`"),
        (
            "x += choose(1..3); orders[left] = x",
            "",
            at,
            "not with `+=`",
        ),
        (
            "orders[left] = choose(1..3)",
            "",
            at,
            "straight into `orders`",
        ),
        (
            "results[left][left] += choose(1..3)",
            "",
            at,
            "straight into `results`",
        ),
        (
            OK,
            "[measures]\nm = 'choose(1..3)'",
            at,
            "a measure only watches",
        ),
        (OK, "[checks]\nc = 'choose(1..3) > 0'", at, "a check"),
        // Nor is the parameter reported as unread.
        (
            "orders[left] = choose(1..n)",
            "[parameters]\nn = 2",
            "choose(1..n)",
            "`pick`",
        ),
    ]);
}

#[test]
fn nobody_chooses_in_the_battles_steps() {
    for step in ["x = choose(1..3)", "North.x = choose(1..3)"] {
        let sections = format!("{BATTLE}\n[battle.steps]\ns = '{step}'");
        let mistakes = mistakes(&file("orders[left] += 1", &sections));
        assert_eq!(mistakes.len(), 1, "{mistakes:?}");
        assert!(mistakes[0].message.contains("nobody can `choose` there"));
    }
}

#[test]
fn slips_in_the_options() {
    for (options, sections, pointed_at, words) in [
        ("", "", "choose()", "no options"),
        ("3", "", "3", "neither a list nor a deck"),
        ("zone", "", "zone", "did you mean `zones`?"),
        ("t", TABLE, "t", "neither a list nor a deck"),
        ("sides", "", "sides", "[battle]"),
        ("pack", PILE, "pack", "no hand to choose from"),
        (
            "c != ace for c in pack",
            &HAND.replace("{ left = 2 }", "1"),
            "pack",
            "no condition",
        ),
        ("1..3, 5", "", ",", "a range stands alone"),
        (
            "z for z in zones if z != left",
            "",
            "if",
            "the condition comes first",
        ),
        ("z for z in zones", "", "z", "write `choose(zones)`"),
        (
            "orders[z] for z in zones",
            "",
            "orders[z]",
            "not a condition",
        ),
        ("left..right.units", "", "left", "a number is needed"),
        (
            "left, 2",
            "",
            "choose(left, 2)",
            "`left` is a word and `2` is a number",
        ),
        ("true, 2", "", "choose(true, 2)", "don't mix"),
        ("t, 2", TABLE, "t", "is a table"),
        ("1..d6", "", "d6", "rolls dice"),
        ("1, 2d6", "", "2d6", "rolls dice"),
        ("d6 > 3 for z in zones", "", "d6", "rolls dice"),
        (
            "left, best(1 for z in zones)",
            "",
            "best(1 for z in zones)",
            "settles a tie",
        ),
        ("draw(pack), none", PILE, "draw", "a statement of its own"),
        (
            "play(1 for c in pack), none",
            &HAND.replace("{ left = 2 }", "1"),
            "play",
            "a statement of its own",
        ),
    ] {
        let step = format!("x = choose({options})\nif x == x {{ orders[left] += 1 }}");
        assert_refused(&[(&step, sections, pointed_at, words)]);
    }
    assert_refused(&[
        (
            "t = roll(2d6); x = choose(t, 1); orders[left] = x",
            "",
            "t",
            "a kept throw",
        ),
        (
            "x = chose(1, 2); orders[left] = x",
            "",
            "chose",
            "did you mean `choose`?",
        ),
        (
            "x = max(1..3); orders[left] = x",
            "",
            "..",
            "`choose(1..3)`",
        ),
        ("x = choose(zones)", "", "x", "nothing reads the variable"),
        (
            "x = choose(\"halt\", \"on\"); if x == \"hlat\" { orders[left] = 1 }",
            "",
            "\"hlat\"",
            "did you mean `halt`?",
        ),
    ]);
}

#[test]
fn other_measures_cannot_read_the_figures_of_play() {
    for step in ["x = choose(zones); orders[x] = 1", "orders[left] = 1"] {
        for name in ["control", "At_Random"] {
            let measure = format!("[measures]\nm = '{name} > 1'");
            assert_refused(&[(step, &measure, name, "other measures cannot read it")]);
        }
    }
}
