//! `[variants.baseline]`, which only describes the file.

use super::*;

const FILE: &str = r#"
    [variants.long]
    turns = 30
    [variants.Baseline]
    label = "As printed"
    about = "The rule in the book."
    [variants.short]
    turns = 6
    [variants.heir]
    from = ["baseline", "short"]
"#;

#[test]
fn the_baseline_keeps_its_name_and_its_position() {
    let file = read(FILE);
    let saved = read(&file.text_as_run(&changes(&["turns=5"])));
    for file in [&file, &saved] {
        let infos = file.variants();
        let names: Vec<_> = infos.iter().map(|info| &info.name).collect();
        let labels: Vec<_> = infos.iter().map(|info| info.label.as_deref()).collect();
        assert_eq!(names, ["baseline", "long", "short", "heir"]);
        assert_eq!(labels, [Some("As printed"), None, None, None]);
        assert_eq!(infos[0].about.as_deref(), Some("The rule in the book."));
    }
    let turns = [0, 1, 2, 3].map(|variant| file.value_at(variant, None, "turns").unwrap());
    assert_eq!(turns, ["24", "30", "6", "6"]);
}

#[test]
fn only_the_baseline_has_a_label_and_it_changes_no_rule() {
    for (text, words) in [
        (
            "variants.baseline.parameters.n = 1",
            "cannot have `parameters`",
        ),
        ("variants.baseline.lable = 'A'", "did you mean `label`?"),
        ("variants.baseline.label = ''", "empty"),
        ("variants.baseline.label = 1", "text in quotes"),
        (
            "variants = { baseline.label = 'Old', old = {} }",
            "another variant",
        ),
        ("variants.other.label = 'A'", "`label` has no meaning"),
    ] {
        assert_says(&refused(text), words);
    }
}
