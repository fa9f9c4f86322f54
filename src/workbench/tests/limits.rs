//! Each limit on a link or a paste: one at the limit is taken, and one past it is refused by name.

use super::{ask, plain, variant};
use crate::scenario::MOST_FILE_BYTES;
use crate::workbench::link::unpack;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::{Value, json};

#[test]
fn a_link_holds_a_whole_file_and_no_more() {
    let link = |size: usize| {
        let body = format!("name\n{}", "#".repeat(size));
        let body = compress_to_vec_zlib(body.as_bytes(), 1);
        format!("1.{}", URL_SAFE_NO_PAD.encode(body))
    };
    let rule = unpack(&link(MOST_FILE_BYTES)).unwrap();
    assert_eq!(rule.text.len(), MOST_FILE_BYTES);
    let long = format!("1.{}", "A".repeat(3 * MOST_FILE_BYTES));
    for packed in [link(MOST_FILE_BYTES + 1), long] {
        assert!(unpack(&packed).unwrap_err().message.contains("4 MB"));
    }
}

/// The new text, or why there is none.
fn paste(text: &str, layer: Value, grid: &[&str], pasted: &str) -> Result<String, String> {
    let edit = json!({ "kind": "paste", "grid": grid, "text": pasted });
    let string = |value: &Value| value.as_str().unwrap().to_owned();
    ask(
        "edit",
        json!({ "text": text, "layer": layer, "edit": edit }),
    )
    .map(|reply| string(&reply["text"]))
    .map_err(|mistakes| string(&mistakes[0]["message"]))
}

fn into_table(text: &str, pasted: &str) -> Result<String, String> {
    paste(text, plain(), &["tables", "t"], pasted)
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

#[test]
fn rows_and_bytes_of_a_paste() {
    let text = "[tables.t]\n1 = 0\n";
    let rows = |count| format!("roll\tvalue\n{}", lines(count, |roll| format!("{roll}\t7")));
    let expected = format!("[tables.t]\n{}", lines(1000, |roll| format!("{roll} = 7")));
    assert_eq!(into_table(text, &rows(1000)), Ok(expected));
    assert!(
        into_table(text, &rows(1001))
            .unwrap_err()
            .ends_with("1,000 rows")
    );

    let padded = |bytes: usize| format!("1\t7{}", " ".repeat(bytes - 3));
    assert_eq!(
        into_table(text, &padded(200_000)).unwrap(),
        "[tables.t]\n1 = 7\n"
    );
    assert!(
        into_table(text, &padded(200_001))
            .unwrap_err()
            .ends_with("200 kB")
    );
}

/// Written a cell at a time, this would take minutes.
#[test]
fn a_paste_of_the_most_cells_changes_each_in_its_place() {
    let headings = lines(19, |column| format!("\t{column}")).replace('\n', "");
    let rows = |count| lines(count, |roll| format!("{roll}{}", "\t7".repeat(19)));
    let row = |roll| format!("{roll} = [{}] # kept", ["0"; 19].join(", "));
    let text = format!("[tables.t]\n{}", lines(499, row));
    let expected = text.replace("0,", "7,").replace("0]", "7]");
    assert_eq!(
        into_table(&text, &format!("roll{headings}\n{}", rows(499))),
        Ok(expected)
    );
    let refusal = into_table(&text, &format!("roll{headings}\n{}", rows(500))).unwrap_err();
    assert!(refusal.ends_with("10,000 cells"));
}

#[test]
fn new_rows_and_columns_of_one_paste_each_find_their_place() {
    let pasted = "card\tcount\tx\ty\nb\t1\t2\t3\na\t4\t5\t6\nc\t7\t8\t9\nd\t1\t1\t1";
    let cards = ["decks", "d", "cards"];
    assert_eq!(
        paste("[decks.d.cards]\na.count = 1\n", plain(), &cards, pasted).unwrap(),
        "[decks.d.cards]\nb = { count = 1, x = 2, y = 3 }\na.count = 4\na.x = 5\na.y = 6\n\
         c = { count = 7, x = 8, y = 9 }\nd = { count = 1, x = 1, y = 1 }\n"
    );
    let text = "decks.d.cards = { z = 1, a = 1 }\n[variants.v.decks.d.cards.a]\ncount = 2\n";
    assert_eq!(
        paste(
            text,
            variant("v"),
            &cards,
            "card\tcount\tx\nz\t1\t\na\t2\t5\nb\t1\t2"
        )
        .unwrap(),
        format!("{text}x = 5\n\n[variants.v.decks.d.cards.b]\ncount = 1\nx = 2\n")
    );
}
