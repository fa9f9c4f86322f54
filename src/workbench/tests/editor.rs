//! Mistakes, tokens and names are where a browser's editor expects them.

use super::{ODD, ask, built_in, each, mistakes_in, source};
use crate::workbench::Workbench;
use crate::workbench::editor::snippets::{Place, SNIPPETS};
use crate::workbench::editor::vocabulary::FUNCTIONS;
use serde_json::{Value, json};

/// As `text.slice(from, to)` in JavaScript.
fn slice(text: &str, span: &Value) -> String {
    let units: Vec<u16> = text.encode_utf16().collect();
    let [from, to] = ["from", "to"].map(|end| span[end].as_u64().unwrap() as usize);
    String::from_utf16(&units[from..to]).unwrap()
}

fn tokens(text: &str) -> Vec<String> {
    let outline = ask("outline", json!({ "text": text })).unwrap();
    let tokens = outline["tokens"].as_array().unwrap().iter();
    tokens
        .map(|token| format!("{}:{}", token["kind"].as_str().unwrap(), slice(text, token)))
        .collect()
}

#[test]
fn a_mistake_is_underlined_whatever_stands_before_it() {
    assert_eq!(mistakes_in(ODD), [] as [Value; 0]);
    let text = ODD.replace("+ drilled", "+ driled");
    for text in [
        text.clone(),
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
    ] {
        let mistake = &mistakes_in(&text)[0];
        assert_eq!(slice(&text, &mistake["span"]), "driled");
        let line = text
            .lines()
            .position(|line| line.contains("driled"))
            .unwrap()
            + 1;
        assert_eq!(mistake["line"], line);
        assert!(mistake["advice"].as_str().unwrap().contains("drilled"));
    }
}

#[test]
fn rule_text_is_coloured_inside_its_strings_alone() {
    let text = "about = \"if d6 🎲\"\n[zones]\nleft = {}\n[variants.v]\n\
                steps.a = \"x = max(2d6, 1) # é\\nif x == \\\"hot\\\" { orders[left] += 1 }\"";
    assert_eq!(
        tokens(text).join(" "),
        "name:x operator:= function:max operator:( number:2 dice:d6 operator:, number:1 \
         operator:) comment:# é keyword:if name:x operator:== word:\\\"hot\\\" operator:{ \
         builtIn:orders operator:[ word:left operator:] operator:+= number:1 operator:}"
    );
}

#[test]
fn every_half_typed_file_has_an_outline() {
    for (end, _) in ODD.char_indices() {
        let text = &ODD[..end];
        let outline = ask("outline", json!({ "text": text })).unwrap();
        for token in outline["tokens"].as_array().unwrap() {
            assert!(!slice(text, token).is_empty());
        }
    }
    let broken = built_in("zonal-command").replace("turns = 24", "turns = ");
    assert_eq!(tokens(&broken), tokens(built_in("zonal-command")));
}

#[test]
fn the_files_own_names_are_offered() {
    let outline = ask("outline", json!({ "text": built_in("activation-chart") })).unwrap();
    let names: Vec<_> = each(&outline["names"], "label")
        .into_iter()
        .zip(each(&outline["names"], "kind"))
        .collect();
    for name in [
        ("pass", "parameter"),
        ("chart", "table"),
        ("leader", "variable"),
        ("action", "variable"),
        ("centre", "zone"),
        ("escort", "attribute"),
        ("\"bold advance\"", "word"),
        ("any_stall", "measure"),
        ("highest", "function"),
        ("choose", "function"),
    ] {
        assert!(names.contains(&name), "{name:?}");
    }
}

#[test]
fn every_function_that_is_offered_is_in_the_format() {
    let format = concat!(
        include_str!("../../../docs/format.md"),
        include_str!("../../../docs/reference.md"),
        include_str!("../../../docs/battles.md"),
        include_str!("../../../docs/choices.md"),
    );
    for (name, _) in FUNCTIONS {
        assert!(
            format.contains(&format!("`{name}")) || format.contains(&format!(" {name}(")),
            "{name}"
        );
    }
}

#[test]
fn every_snippet_is_sound_as_it_comes() {
    for snippet in SNIPPETS {
        let mut parts = snippet.template.split("${");
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            text += &part.trim_start_matches("1:").replacen('}', "", 1);
        }
        let start = "[zones.left.units]\nfoot = {}\n[steps]\nfirst = 'orders += d2'\n";
        let text = match snippet.place {
            Place::Rule => {
                format!("{start}next = '''\n{text}'''\n[player]\ngoal = 'highest total_used'")
            }
            Place::File => format!("{start}{text}"),
        };
        // What a snippet brings in is for the user to go on and read.
        for mistake in mistakes_in(&text) {
            assert!(
                mistake["message"].as_str().unwrap().contains("read"),
                "{text}\n{mistake}"
            );
        }
    }
}

#[test]
fn a_dropped_file_is_decoded_as_on_the_command_line() {
    let decode = |bytes: &[u8]| {
        Workbench::default()
            .answer("decode", r#"{"name": "a.toml"}"#, bytes, &())
            .json
    };
    let utf16: Vec<u8> = "\u{feff}a = 'é'\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        decode(&utf16),
        r#"{"reply":{"text":"a = 'é'\n","warning":null}}"#
    );
    let mixed = decode(b"a = '\xc3\xa9'\nb = '\x96'");
    assert!(mixed.contains("is taken for `–`") && mixed.contains(r#""line":2"#));
    assert_eq!(decode(b"a = '\xe9'\r\n"), decode(&utf16));
    assert!(decode(b"PK\x03\x04").contains("zip file"));
}

#[test]
fn a_dice_question_is_one_expression_and_nothing_more() {
    for question in ["3d6", "count(5d6 >= 4) >= 3", " highest(2,\n3d6) # note"] {
        let scenario = ask("dice", json!({ "question": question })).unwrap();
        assert!(mistakes_in(scenario["text"].as_str().unwrap()).is_empty());
    }
    for question in ["", "3d", "d6; orders += 1", "d6\"\n[zones]", "max(2d6)"] {
        let mistakes = ask("dice", json!({ "question": question })).unwrap_err();
        assert!(mistakes[0]["advice"].is_string(), "{question}");
    }
    let mistakes = ask("dice", json!({ "question": "d4; bonus + d6" })).unwrap_err();
    assert_eq!(mistakes[0]["span"], json!({ "from": 4, "to": 9 }));
}

#[test]
fn every_rule_in_the_gallery_is_described_and_sound() {
    let gallery = ask("gallery", json!({})).unwrap();
    assert!(
        each(&gallery, "kind")
            .iter()
            .all(|kind| kind.ends_with('.'))
    );
    for text in each(&gallery, "text") {
        ask("choices", json!({ "source": source(text) })).unwrap();
    }
}

#[test]
fn a_request_that_makes_no_sense_gets_a_message() {
    assert!(ask("fly", json!({})).is_err());
    assert!(ask("form", json!({ "text": 3 })).is_err());
}
