//! Any text as a paste. The first letter picks the grid, and a capital pastes at its first cell.

use crate::page::ask;
use friction::Scenario;
use serde_json::json;

/// A grid's path, its first row and column, and a file that has it.
const GRIDS: [(&str, [&str; 2], &str); 8] = [
    (
        "tables.t",
        ["1-3", "value"],
        "[tables.t]\n1-3 = 1 # low\n4-6 = 2",
    ),
    (
        "tables.t",
        ["left", "1"],
        "tables.t = { about = 'Hits', left = [0, 1], right = [1, 2] }",
    ),
    ("tables.t", ["1", "value"], "tables.t = ['hit', 'miss']"),
    (
        "zones",
        ["left", "units"],
        "[zones]\nleft = { units = 2, bonus = 1 }\nright.units.horse = {}",
    ),
    (
        "zones.left.units",
        ["bows", "quality"],
        "[zones.left.units]\nbows.quality = 3\npikes = { quality = 4, rash = true }",
    ),
    (
        "decks.d.cards",
        ["probe", "count"],
        "[decks.d]\nhand = 1\ncards = { probe = { count = 2, left = 1 }, rest = 1 }",
    ),
    (
        "battle.decks.d.cards",
        ["1", "count"],
        "sides = { Red = {}, Blue = {} }\nbattle.decks.d.cards = { 1 = 2, 2 = 1 }",
    ),
    (
        "tables.t",
        ["1-3", "value"],
        "tables.t = { 1-3 = 1, 4-6 = 2 }\n[variants.other]\ntables.t.6 = 3",
    ),
];

pub fn grid(bytes: &[u8]) {
    let Some((&letter, pasted)) = bytes.split_first() else {
        return;
    };
    let (path, [row, column], file) = GRIDS[usize::from(letter) % GRIDS.len()];
    let file = format!("steps.act = 'orders = d6'\n{file}\n");
    let layer = if file.contains("variants") && letter & 8 == 0 {
        json!({ "kind": "variant", "name": "other" })
    } else {
        json!({ "kind": "plain" })
    };
    let edit = json!({
        "kind": "paste",
        "grid": path.split('.').collect::<Vec<_>>(),
        "text": String::from_utf8_lossy(pasted),
        "at": letter.is_ascii_uppercase().then(|| json!({ "row": row, "column": column })),
    });
    let request = json!({ "text": file, "layer": layer, "edit": edit });
    let Some(edited) = ask("edit", request, &file) else {
        return;
    };
    let text = edited["text"].as_str().unwrap();
    Scenario::from_bytes("pasted.toml", text.as_bytes())
        .expect("a paste leaves a file that can be read");
    assert!(text.contains("steps.act = 'orders = d6'\n"), "{text}");
    let form = ask("form", json!({ "text": text, "layer": layer }), text);
    assert_eq!(form.as_ref(), Some(&edited["form"]), "{text}");
}
