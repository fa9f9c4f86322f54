//! Files that friction writes give the cases that they were written from.

use super::*;
use proptest::prelude::*;

const AWKWARD: &str = r#"
    words = ["spare"]
    parameters = { n = 2, "long name" = "a \"b\" \\ é" }
    tables = { list = [1, 2, 3], open = { "1-" = 0, "2+" = 1, about = "note" }, deep = [{ a = [1, 2] }, { a = [3] }] }
    state = { cells = { left = 1, right = 2 }, one = 5 }
    decks.d.cards = { a = "n", b = { count = 2, left = 1 }, c = { left = 2, right = 1 } }
    steps = { a = "x\n'''\ny", b = "tab\there", c = "two\nlines'" }
    measures.m = { value = "x", published = 1.50 }
    sides.one.zones = { left.units = { u = { x = 1 }, v = {} }, right.units = 2 }
    sides.two.zones = { left.units = { w = {} }, right = {} }
    [variants."+1 point"]
    turns = 3
    tables = { list.2-3 = 7, open.4 = 9 }
    decks.d = { hand = 2, cards.b = false }
    steps.between = { after = "a", text = "z" }
    sides.one.zones.left.units.u = false
    [variants.heir]
    from = "+1 point"
    tables.list = [9, 8]
    state = { one = 0, cells.left = 3 }
    steps.b = false
"#;

const FLAGS: [&str; 16] = [
    "turns=7",
    "n=4",
    "long name=other",
    "tables.list.1-2=0",
    "tables.list=[5, 5, 5]",
    "tables.open.3=4",
    "tables.deep.1.a.2=6",
    "state.cells.left=9",
    "state.one=6",
    "decks.d.hand=3",
    "decks.d.cards.b=7",
    "decks.d.cards.c=false",
    "decks.d.cards.a.right=3",
    "zones.left.units.v.x=2",
    "zones.right.units=5",
    "steps.b=new",
];

/// Sides share a file's published figures, so a file cannot say that only one side has lost them.
fn without_figures(cases: Vec<String>) -> Vec<String> {
    cases
        .into_iter()
        .map(|case| case.replace("Some(\"1.50\")", "None"))
        .collect()
}

proptest! {
    #![proptest_config(mangled::seeded(200))]

    #[test]
    fn the_text_as_run_gives_the_same_cases(flags in proptest::sample::subsequence(FLAGS.to_vec(), 0..5)) {
        let mut file = read(AWKWARD);
        file.add_measure("extra=m + 1").unwrap();
        let changes = changes(&flags);
        let again = read(&file.text_as_run(&changes));
        prop_assert_eq!(without_figures(every_case(&again, &[])), without_figures(every_case(&file, &changes)));
    }

    #[test]
    fn a_saved_variant_is_the_changed_case(flags in proptest::sample::subsequence(FLAGS.to_vec(), 0..4), from in 0..3_usize) {
        let overlapping = flags.iter().filter(|flag| flag.starts_with("tables.list")).count() > 1;
        let (file, changes) = (read(AWKWARD), changes(&flags));
        let saved = file.with_variant_appended(AWKWARD.as_bytes(), "best", "Tuned.", from, &changes, &[]);
        prop_assume!(saved.is_ok() || !overlapping);
        let saved = read(str::from_utf8(&saved.unwrap()).unwrap());
        let wanted = without_figures(every_case(&file, &changes));
        prop_assert_eq!(&every_case(&saved, &[])[6..], &wanted[2 * from..2 * from + 2]);
    }
}

#[test]
fn built_in_scenarios_survive_being_written_afresh() {
    for scenario in library::all() {
        let mut file = read(scenario.text);
        assert_eq!(file.text_as_run(&[]), scenario.text);
        file.add_measure("extra=1").unwrap();
        let again = read(&file.text_as_run(&[]));
        assert_eq!(every_case(&again, &[]), every_case(&file, &[]));
        assert_eq!(
            (again.title(), again.about(), again.sweeps().len()),
            (file.title(), file.about(), file.sweeps().len())
        );
    }
}

#[test]
fn what_a_file_cannot_say_is_written_another_way() {
    let written = |text, flag| read(&read(text).text_as_run(&changes(&[flag])));
    let cells = variant(&written(CHART, "state.leader.centre=dead"), "attached", &[]);
    assert_has(
        &cells,
        "state leader - left='attached' centre='dead' right='attached'",
    );
    let steps = variant(&written(ZONAL, "steps.spread=false"), "borrow", &[]);
    assert_has(&steps, "step spread \"# removed\"");
}

#[test]
fn a_saved_variant_keeps_the_encoding_and_line_ends() {
    let crlf = format!("# é\n{}", ZONAL.trim_end()).replace('\n', "\r\n");
    let added = "\r\n\r\n[variants.\"Été Ω\"]\r\nabout = \"Tuned.\"\r\nfrom = \"pull\"\r\nparameters.base = 5\r\n";
    for (name, encode) in saved_files::ENCODINGS {
        let original = encode(&crlf);
        let file = ScenarioFile::read("test.toml", &original).unwrap();
        let saved = file
            .with_variant_appended(
                &original,
                "Été Ω",
                "Tuned.",
                2,
                &changes(&["base=4", "base=5"]),
                &[],
            )
            .unwrap();
        let added = if name == "Windows-1252" {
            added.replace('Ω', "\\U000003A9")
        } else {
            added.to_owned()
        };
        assert!(saved == encode(&format!("{crlf}{added}")), "{name}");
    }
}

#[test]
fn a_variant_is_not_saved_where_that_would_do_harm() {
    let save = |read_as: &str, now: &str, name: &str| {
        read(read_as)
            .with_variant_appended(now.as_bytes(), name, "", 0, &changes(&["turns=5"]), &[])
            .unwrap_err()
    };
    assert_says(&save(ZONAL, ZONAL, " PULL "), "is taken");
    assert_says(&save(ZONAL, ZONAL, "Baseline"), "is taken");
    assert_says(&save(ZONAL, ZONAL, ""), "empty");
    assert_says(&save(ZONAL, CARDS, "new"), "has changed");
    assert_says(
        &save("variants = { a = {} }", "variants = { a = {} }", "new"),
        "cannot be added",
    );
}
