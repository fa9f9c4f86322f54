//! Parameters with a label and a range.

use super::*;

const FILE: &str = r#"
    [parameters]
    base = { value = 3, label = "Base points", range = "1..6", about = "Before the roll." }
    at = { value = "left", range = "left, 'far right'" }
    plain = 1
    staff = { label = "Staff rating", range = "6..10:2" }
    [decks.bag.cards]
    chit = "base"
    [sides]
    French.parameters.staff = 9
    Spanish.parameters.staff = 7
    [variants.more]
    parameters = { base = 4, plain.label = "Plain", extra = { value = true, label = "Extra" } }
"#;

fn values(vary: &Vary) -> Vec<String> {
    (0..vary.len())
        .map(|index| vary.change(index).to_string())
        .collect()
}

#[test]
fn a_described_parameter_gives_the_same_cases_as_a_bare_one() {
    let bare = read(
        "parameters = { base = 3, at = 'left', plain = 1 }\ndecks.bag.cards.chit = 'base'\n\
         sides = { French.parameters.staff = 9, Spanish.parameters.staff = 7 }\n\
         variants.more.parameters = { base = 4, extra = true }",
    );
    for flags in [&[][..], &["base=5", "at=right", "staff=8"]] {
        let changes = changes(flags);
        assert_eq!(
            every_case(&read(FILE), &changes),
            every_case(&bare, &changes)
        );
    }
    assert_eq!(
        read(FILE).value_at(1, Some(0), "base").as_deref(),
        Some("4")
    );
}

#[test]
fn a_label_is_found_by_any_spelling_and_in_any_layer() {
    let file = read(FILE);
    for (path, label) in [
        ("base", Some("Base points")),
        (" Parameters.BASE ", Some("Base points")),
        ("parameters.\"base\"", Some("Base points")),
        ("plain", Some("Plain")),
        ("extra", Some("Extra")),
        ("at", None),
        ("turns", None),
        ("state.base", None),
        ("", None),
    ] {
        assert_eq!(file.parameter_label(path).as_deref(), label, "{path}");
    }
}

#[test]
fn a_name_alone_varies_over_its_range() {
    let file = read(FILE);
    let varied = |flag| values(&file.vary(flag).unwrap());
    assert_eq!(varied("base"), values(&Vary::parse("base=1..6").unwrap()));
    assert_eq!(varied("'Staff'"), ["Staff=6", "Staff=8", "Staff=10"]);
    assert_eq!(varied("at"), ["at=left", "at=far right"]);
    assert_eq!(
        varied("base=7,9"),
        ["base=7", "base=9"],
        "a range is no limit"
    );
    for (flag, words) in [
        ("plain", "has no `range`"),
        ("bsae", "did you mean `base`?"),
        ("turns", "PATH=VALUES"),
        ("base 1..6", "PATH=VALUES"),
        ("base=", "PATH=VALUES"),
    ] {
        assert_says(&file.vary(flag).expect_err(flag), words);
    }
    let two = read(&format!(
        "{FILE}[variants.wide]\nparameters.base.range = '0..9'"
    ));
    assert_says(&two.vary("base").unwrap_err(), "two ranges");
}

#[test]
fn saved_files_keep_labels_and_ranges() {
    let (file, changes) = (read(FILE), changes(&["base=5", "staff=8", "plain=2"]));
    let appended = file.with_variant_appended(FILE.as_bytes(), "best", "", 0, &changes, &[]);
    let appended = read(str::from_utf8(&appended.unwrap()).unwrap());
    let as_run = read(&file.text_as_run(&changes));
    let wanted = every_case(&file, &changes);
    assert_eq!(every_case(&as_run, &[]), wanted);
    assert_eq!(every_case(&appended, &[])[4..], wanted[..2]);
    for saved in [appended, as_run] {
        assert_eq!(
            saved.parameter_label("base").as_deref(),
            Some("Base points")
        );
        assert_eq!(saved.vary("base").unwrap().len(), 6);
    }
}

#[test]
fn slips_in_a_described_parameter_are_named() {
    for (keys, at, words) in [
        ("label = 'N'", "n", "has no `value`"),
        ("value = 1, lable = 'N'", "lable", "did you mean `label`?"),
        ("value = [1]", "[1]", "`n` must be a single value"),
        ("value = 1, label = ' '", "' '", "empty"),
        ("value = 1, label = 2", "2", "text in quotes"),
        ("value = 1, range = [1, 2]", "[1, 2]", "one text in quotes"),
        ("value = 1, range = '6..1'", "6..1", "runs backwards"),
        ("value = 1, range = '1, 1'", "1", "twice"),
        ("value = 1, range = '1, two'", "two", "is a whole number"),
        ("value = 'left', range = '1..3'", "1..3", "is a word"),
        ("1 = 2", "{ 1 = 2 }", "go under [tables]"),
    ] {
        let mistakes = refused(&format!("parameters.n = {{ {keys} }}"));
        assert_eq!(mistakes.len(), 1, "{}", shown(&mistakes));
        assert_eq!(mistakes[0].span.as_ref().unwrap().text(), at);
        assert_says(&mistakes, words);
    }
    for (flag, words) in [
        ("base={ value = 4 }", "a single value"),
        ("parameters.base.label=Points", "write only `base`"),
    ] {
        assert_says(&Change::parse(flag).unwrap_err(), words);
    }
}
