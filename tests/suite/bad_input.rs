//! Each file in tests/data/bad-input is refused, with the message that its snapshot pins.

use std::fs;

use crate::common::{Desk, in_repository};

/// The message without the lines that quote the file or give its name.
fn own_words(message: &str) -> String {
    let quotes_source = |line: &&str| {
        let line = line
            .trim_start()
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .trim_start();
        line.starts_with('|') || line.starts_with("-->")
    };
    message
        .lines()
        .filter(|line| !quotes_source(line))
        .collect()
}

#[test]
fn each_is_refused_with_its_cause_and_nothing_is_written() {
    let paths: Vec<_> = fs::read_dir(in_repository("tests/data/bad-input"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(paths.len() >= 28);
    for path in paths {
        let (text, name) = (
            fs::read_to_string(&path).unwrap(),
            path.file_stem().unwrap().to_str().unwrap(),
        );
        let cause = text
            .lines()
            .next()
            .unwrap()
            .strip_prefix("# expect: ")
            .unwrap();
        let desk = Desk::new();
        desk.write("rule.toml", &text);
        let refusal = desk.run("run rule.toml").exits(2);
        assert!(
            own_words(&refusal.stderr).contains(cause),
            "{name} did not name {cause}:\n{}",
            refusal.stderr
        );
        assert_eq!(
            (refusal.stdout.as_str(), desk.files("").len()),
            ("", 1),
            "{name}"
        );
        assert!(!desk.path("reports").exists(), "{name}");
        insta::assert_snapshot!(name, refusal.stderr, name);
    }
}
