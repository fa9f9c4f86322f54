//! The message and span of each slip in a file.

use super::*;

/// Each gets one message.
const BAD_FILES: &[&str] = &[
    "commander = left",
    "zones.left = { units = 4, rating = bold leader }",
    "tables.t = [hold, charge]",
    "steps.go = orders[left] += 1",
    "tables.t.5+ = 1",
    "[parameters]\nbase points = 3",
    "[parameters]\ngénéral = 3",
    "[variants.long battle]",
    "[zones",
    "turns 8",
    "turns: 8",
    "turns =",
    "turns == 8",
    "turns = 1,000",
    "turns = 08",
    "parameters.fit = yes",
    "// a note",
    "title = \"Ours",
    "steps.go = \"if a == \"b\" { stop }\"",
    "steps.go = '''\nx = 1",
    "title = \"C:\\games\"",
    "tables.t = [1, 2\n[zones]",
    "zones.left = { units = 4 rating = 2 }",
    "zones.left = { units: 4 }",
    "turns = 1\nturns = 2",
    "[zones]\n[steps]\n[zones]",
    "zones.left = { units = 4 }\nzones.left.rating = 2",
    "title = \"bell\u{7}\"",
    "[zones.‘left’]",
    "[parameters]\nBase = 1\nbase = 2",
    "[[steps]]\ngo = ''",
    "turns = '8'",
    "words = 'fit, wounded'",
    "parameters.d20 = 1",
    "state.turn = 1",
    "parameters.rolls = [1, 2]",
    "zones.left = 4",
    "zones.about = 'a note'",
    "zones.none = {}",
    "zones.left.units = ['Archers', 'archers']",
    "tables.t = 3",
    "tables.t = {}",
    "tables.t = { 4-3 = 1, 5 = 2, 2 = 1 }",
    "tables.t = { 1 = 1, '2 to 3' = 1, 4 = 1 }",
    "tables.t = { '5+' = 1, 6 = 1 }",
    "tables.t = [1]\nvariants.v.tables.t.left = 1",
    "decks.d = { cards.a = 1, advance = 2 }",
    "decks.d.cards.a = 'many'",
    "decks.deck.cards.a = 1\nvariants.v.decks.dekc.hand = 1",
    "decks.d.cards.advance = 1\nvariants.v.decks.d.cards.advnace = false",
    "steps.go = ''\nvariants.v.steps.rally = ''",
    "steps.go = ''\nvariants.v.steps.go = { after = 'go', text = '' }",
    "steps.move = ''\nvariants.v.steps.rally = { after = 'mvoe', text = '' }",
    "steps = { a = { after = 'b', text = '' }, b = { after = 'a', text = '' } }",
    "measures.m = { value = 'x', better = 'more' }",
    "measures.m = { value = 'x', published = 'half' }",
    "measures.m = { value = 'x', title = 'M' }",
    "measures.m.label = 'M'",
    "checks.Sound = true",
    "sides.a.zones.left = {}\nsides.b.zones.right = {}\nvariants.v.zones.left.units = 0",
    "sides.Vikings = {}\nvariants.v.sides.Vikigns.turns = 2",
    "variants.baseline.turns = 2",
    "variants.v.title = 'V'",
    "variants.v.base = 2",
    "variants = { a.from = 'b', b.from = 'a' }",
    "sweeps.s.show = []",
    "sweeps.s.vary.turns = [1, 2]",
    "sweeps.s.vary.turns = '6..2'",
    "sweeps.s.vary.truns = '2..6'",
    "charts.c.kind = 'pie'",
    "charts.c = { kind = 'sweep', sweep = 'base' }",
    "player = 'best'",
    "goal = 'lowest length'",
    "player.gaol = 'lowest length'",
    "player.goal = 'length'",
    "player.goal = 'lowest'",
    "player.goal = ''",
    "player.goal = 3",
    "player.goal = 'higest used'",
    "player.goal = 'most used'",
    "player.goal = 'to win'",
    "player.plays = 'well'",
    "variants.v.player.plays = false",
];

#[test]
fn each_slip_has_its_own_message() {
    let messages = BAD_FILES.iter().map(|text| {
        let mistakes = refused(text);
        assert_eq!(mistakes.len(), 1, "{}", shown(&mistakes));
        let Mistake {
            message,
            span,
            advice,
            only_in,
        } = &mistakes[0];
        let cases = only_in
            .as_ref()
            .map_or(String::new(), |cases| format!(" ({cases})"));
        let (at, advice) = (span.as_ref().unwrap().text(), advice.as_ref().unwrap());
        format!("{text:?}\n  at {at:?}: {message}{cases}\n  {advice}\n")
    });
    insta::assert_snapshot!(messages.collect::<String>());
}

#[test]
fn independent_mistakes_come_together_and_once() {
    let text = ZONAL
        .replace("value = 3", "value = 3.5")
        .replace("3-4 = 0", "3-5 = 0")
        .replace("steps.points =", "steps.pionts =");
    let mistakes = refused(&text);
    let found: Vec<_> = mistakes
        .iter()
        .map(|found| {
            (
                found.span.as_ref().unwrap().text(),
                found.only_in.as_deref(),
            )
        })
        .collect();
    assert_eq!(
        found,
        [
            ("3.5", None),
            ("5", None),
            ("pionts", Some("variant `points bonus`"))
        ]
    );
    assert_eq!(
        refused(
            &ZONAL
                .replace("2 = \"left\"", "2 = left")
                .replace("6 = \"right\"", "6 = right")
        )
        .len(),
        2
    );
}

#[test]
fn a_message_shows_the_line_and_no_more_of_it_than_fits() {
    let long = format!(
        "\n\nparameters = {{ a = \"{0}\", b = 1.5, c = \"{0}\" }}",
        "é".repeat(5000)
    );
    let steering = "\t\"\\u001b[2J\u{202e}\" = 1";
    let mistakes = [
        refused(&long),
        refused(steering),
        Change::parse("turns=0").unwrap_err(),
    ]
    .concat();
    insta::assert_snapshot!(shown(&mistakes));
    assert!(mistakes[0].render(true).contains('\u{1b}'));
}
