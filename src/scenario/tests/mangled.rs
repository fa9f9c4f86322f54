//! However a file or flag is mangled, the answer is a case or a message that can be shown.

use super::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1815),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

const SCRAPS: [&str; 40] = [
    "",
    "\"",
    "'",
    "'''",
    "\"\"\"",
    "\\",
    "\\u00e9",
    "[",
    "]",
    "{",
    "}",
    "=",
    ",",
    ".",
    "..",
    "#",
    "\n",
    "\r",
    "\t",
    " ",
    "-",
    "+",
    ":",
    "0",
    "9",
    "99999999999999999999",
    "false",
    "TRUE",
    "é",
    "🎲",
    "“",
    "\u{a0}",
    "\u{1b}",
    "\u{202e}",
    "```",
    "about",
    "base",
    "tables.",
    "steps.",
    "\n[variants.x]\n",
];

fn mangle(text: &str, edits: &[(Index, usize, &str)]) -> String {
    let mut text = text.to_owned();
    for (at, length, scrap) in edits {
        let start = text.floor_char_boundary(at.index(text.len() + 1));
        text.replace_range(start..text.floor_char_boundary(start + length), scrap);
    }
    text
}

fn edits() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    proptest::collection::vec((any::<Index>(), 0..6_usize, select(&SCRAPS[..])), 1..4)
}

fn assert_fit_to_show(mistakes: &[Mistake]) {
    assert!(!mistakes.is_empty() && mistakes.iter().all(|mistake| mistake.advice.is_some()));
    assert!(!shown(mistakes).contains(|letter: char| letter.is_control() && letter != '\n'));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn files(scenario in select(library::all().iter().map(|scenario| scenario.text).collect::<Vec<_>>()), edits in edits()) {
        match ScenarioFile::read("test.toml", mangle(scenario, &edits).as_bytes()) {
            Ok(file) => {
                prop_assert!(file.every_case(&[]).all(|case| case.is_ok()));
                read(&file.text_as_run(&changes(&["turns=3"])));
            }
            Err(mistakes) => assert_fit_to_show(&mistakes),
        }
    }

    #[test]
    fn bytes(bytes in proptest::collection::vec(any::<u8>(), 0..40)) {
        assert_fit_to_show(&ScenarioFile::read("test.toml", &bytes).unwrap_err());
    }

    #[test]
    fn flags(flag in select(&["base=1..6:2", "tables.swing.3-4=[1, 2]", "'commander=\"left\", right'", "a=b"][..]), edits in edits()) {
        let mut file = read("parameters = { base = 3, commander = 'left' }\ntables.swing = { 1-6 = 0 }");
        let flag = mangle(flag, &edits);
        let added = file.add_measure(&flag);
        let tried = [Change::parse(&flag), Vary::parse(&flag).map(|vary| vary.change(vary.len() - 1))].map(|change| {
            let change = [change?];
            file.check_path(&change[0], &[])?;
            file.case(0, None, &change)?;
            read(&file.text_as_run(&change));
            Ok(())
        });
        for found in tried.iter().chain([&added]).filter_map(|result| result.as_ref().err()) {
            assert_fit_to_show(found);
        }
    }
}
