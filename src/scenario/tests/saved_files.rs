//! Files as people save and paste them.

use super::*;

type Encode = fn(&str) -> Vec<u8>;

pub const ENCODINGS: [(&str, Encode); 7] = [
    ("UTF-8", |text| text.into()),
    ("UTF-8 with a mark", |text| format!("\u{feff}{text}").into()),
    ("UTF-16LE", |text| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    }),
    ("UTF-16BE", |text| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect()
    }),
    ("UTF-16LE with no mark", |text| {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("UTF-16BE with no mark", |text| {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    }),
    ("Windows-1252", |text| {
        encoding_rs::WINDOWS_1252.encode(text).0.into()
    }),
];

#[test]
fn any_encoding_and_line_end_gives_the_same_cases() {
    let text = CHART.replace("Huscarls", "\"Húskarlar – 1st\"");
    let clean = read(&text);
    for (name, encode) in ENCODINGS {
        for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let file = ScenarioFile::read("test.toml", &encode(&text.replace('\n', line_end)))
                .expect(name);
            assert_eq!(
                every_case(&file, &[]),
                every_case(&clean, &[]),
                "{name} {line_end:?}"
            );
            assert_eq!(file.about(), clean.about());
        }
    }
}

#[test]
fn pasted_and_retyped_text_gives_the_same_cases() {
    let plain = |text: &str| {
        let cases = every_case(&read(text), &[]).join("\n").to_lowercase();
        cases
            .replace("\\t", " ")
            .replace("\\u{a0}", " ")
            .replace('–', "-")
            .replace('\u{a0}', " ")
    };
    for text in [ZONAL, CHART, CARDS] {
        for (how, other) in [
            ("capitals", text.to_uppercase()),
            ("tabs", text.replace(" = ", "\t=\t")),
            ("no-break spaces", text.replace(' ', "\u{a0}")),
            ("long dashes", text.replace('-', "–")),
            ("a code fence", format!("```toml\n{text}```\n")),
            (
                "marks that cannot be seen",
                format!(
                    "\u{feff}\u{feff}{}\u{1a}",
                    text.replace("\n[", "\n\u{200b}[")
                ),
            ),
        ] {
            assert_eq!(plain(&other), plain(text), "{how}");
        }
    }
}

#[test]
fn headings_in_different_letter_case_are_one_section() {
    let case = baseline(
        "[Zones.left]\nunits = 1\n[ZONES.\" True \"]\nUnits.a.x = TRUE\nunits.FALSE = {}\n[tables]\nt = [True, FALSE]",
    );
    assert!(
        case.contains("zone left 1\nzone True [a x=true, FALSE]\ntable t [1:true, 2:false]"),
        "{case}"
    );
}

#[test]
fn text_in_quotes_is_left_as_it_is() {
    let file = read("title = \"“TRUE” – it's # here\"\nabout = '''\n```\n= TRUE''''");
    assert_eq!(
        (file.title(), file.about()),
        ("“TRUE” – it's # here", Some("```\n= TRUE'"))
    );
}

#[test]
fn what_is_not_plain_text_is_named() {
    for (bytes, words) in [
        (&b"{\\rtf1\\ansi turns = 3}"[..], "rich text"),
        (b"PK\x03\x04\x14\0", "word processor"),
        (b"\xff\xfe\0\0t\0\0\0", "not plain text"),
        (b"\xef\xbb\xbftitle = '\xe9'", "starts as UTF-8"),
        (b"\xff\xfet\0u", "starts as UTF-16"),
        (b" \n# nothing\n", "is empty"),
    ] {
        assert_says(&ScenarioFile::read("test.toml", bytes).unwrap_err(), words);
    }
}

/// The line of each warning about how a file was saved.
fn doubted(file: &ScenarioFile) -> Vec<&str> {
    let doubts = file.doubts().iter();
    doubts
        .map(|doubt| doubt.span.as_ref().unwrap().text())
        .collect()
}

#[test]
fn a_line_separator_in_a_string_or_the_prose_of_a_comment_ends_no_line() {
    for mark in ['\u{2028}', '\u{2029}'] {
        let file = read(&format!(
            "# Ney's rule{mark}where a roll of 6 = success\ntitle = \"a{mark}b\"\nabout = 'c{mark}d'\n\
             tables.t = [1, # low{mark}and rare\n2]"
        ));
        assert_eq!(file.title(), format!("a{mark}b"));
        assert_eq!(file.about(), Some(&*format!("c{mark}d")));
        assert!(doubted(&file).is_empty());
    }
}

#[test]
fn a_file_that_has_separators_for_line_ends_keeps_its_cases() {
    for text in [
        ZONAL,
        CHART,
        CARDS,
        "# a\ntables.t = [ # b\n1, # c\n2 # d\n]\n# e\ntables.'x' = [1]",
    ] {
        let clean = every_case(&read(text), &[]);
        let all = read(&text.replace('\n', "\u{2028}"));
        assert_eq!(every_case(&all, &[]), clean);
        assert!(doubted(&all).is_empty());
        let some = read(&format!("\n{}", text.replace('\n', "\u{2029}")));
        assert_eq!(every_case(&some, &[]), clean);
    }
    refused("# no line is lost in a comment\u{2028}turns 5\u{2028}title = 'a'");
}

#[test]
fn a_key_that_only_a_separator_parts_from_a_comment_counts_with_a_warning() {
    let file = read("turns = 3\n# was:\u{2028}title = 'old'\n");
    assert_eq!(
        (file.title(), doubted(&file)),
        ("old", vec!["title = 'old'"])
    );
}

#[test]
fn a_stray_byte_leaves_the_rest_of_a_file_utf_8_with_a_warning() {
    for title in ["Armée", "voilà", "Ney’s", "Фланг", "左翼"] {
        let bytes = [
            format!("title = '{title}'\r\n").as_bytes(),
            b"about = 'a \x96 b'\r\n",
        ]
        .concat();
        let file = ScenarioFile::read("test.toml", &bytes).unwrap();
        assert_eq!((file.title(), file.about()), (title, Some("a – b")));
        assert_eq!(doubted(&file), ["about = 'a – b'"]);
    }
}

#[test]
fn windows_1252_that_could_pass_for_utf_8_is_read_as_it_was_saved() {
    for title in [
        "„Gruß“",
        "“café…”",
        "«ARMÉ»",
        "PRESSÉ\u{a0}!",
        "Úštek",
        "CAFÉ®",
        "ÉPÉE CASSÉ™",
        "Fuß²",
    ] {
        let text = format!("title = '{title}'\nabout = 'é'");
        let bytes = encoding_rs::WINDOWS_1252.encode(&text).0;
        let file = ScenarioFile::read("test.toml", &bytes).unwrap();
        assert_eq!((file.title(), doubted(&file)), (title, vec![]));
    }
}

#[test]
fn a_name_in_each_encoding_stays_two_names_with_a_warning() {
    let bytes = b"zones.'Arm\xc3\xa9e'.units = 1\nzones.'Arm\xe9e'.units = 2\n";
    let file = ScenarioFile::read("test.toml", bytes).unwrap();
    assert_eq!(doubted(&file), ["zones.'Armée'.units = 2"]);
    assert_says(file.doubts(), "may count as two");

    // A file that neither reading saves is refused in its writer's letters.
    let bytes = b"zones.'Arm\xc3\xa9e'.units = 1\nzones.'Arm\xe9e'.units = 2\nturns = 0";
    let mistakes = ScenarioFile::read("test.toml", bytes).unwrap_err();
    assert!(!mistakes[0].render(false).contains('Ã'));
}
