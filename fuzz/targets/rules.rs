//! Any bytes as a scenario file, and any text as a rule, which is played and solved if it compiles.
//!
//! A rule is `STEP @ MEASURE @ SET-UP STEP @ BATTLE'S STEP`, and may stop after any of them. Its
//! file gets only what it mentions, which keeps the file small, and leaves nothing in it unread.
//! A comment such as `#endless` or `#three` asks for a kind of game.

use crate::library::{brief, judge, on_both_engines};
use friction::{Engine, Scenario};

/// A word of the rule, and the line that it brings.
const PARTS: [(&str, &str); 14] = [
    ("base", "parameters.base = 2"),
    ("keen", "parameters.keen = true"),
    ("waited", "state.waited = 0"),
    ("at", "state.at = 'right'"),
    ("bonus", "zones.left.bonus = 1"),
    ("swing", "tables.swing = { 1- = -1, 2-5 = 0, '6+' = 1 }"),
    ("gaps", "tables.gaps = { 1-2 = 1, 5 = 2, otherwise = 0 }"),
    ("average", "tables.average = [2, 3, 3, 4]"),
    ("where", "tables.where = ['left', 'left', 'right']"),
    ("bag", "decks.bag.cards = { 1 = 2, 2 = 1 }"),
    (
        "command",
        "decks.command = { hand = 2, cards = { 0 = 2, 1 = 1, 3 = 1 } }",
    ),
    (
        "pack",
        "battle.decks.pack = { hand = 1, cards = { 1 = 2, 2 = 2 } }",
    ),
    ("mover", "battle.state.mover = 'Red'"),
    ("random", "player.plays = 'random'"),
];

pub fn scenario(bytes: &[u8]) {
    let scenario = Scenario::from_bytes("fuzzed.toml", bytes);
    judge(
        scenario.and_then(|file| file.outline(&brief(Engine::Both))),
        None,
    );
}

pub fn one_side(rule: &str) {
    play(&file_for(rule, false));
}

pub fn battle(rule: &str) {
    play(&file_for(rule, true));
}

fn play(file: &str) {
    let scenario = Scenario::from_bytes("fuzzed.toml", file.as_bytes());
    let outcome = scenario.and_then(|file| on_both_engines(|options| file.run(options)));
    // The reader takes some other characters for the end of a line.
    let has_plain_lines = file.is_ascii() && !file.contains(['\r', '\x0b', '\x0c']);
    judge(outcome, has_plain_lines.then_some(file));
}

fn file_for(rule: &str, is_battle: bool) -> String {
    let words: Vec<&str> = rule.split(|letter: char| !letter.is_alphabetic()).collect();
    let has = |word| words.contains(&word);
    let mut lines: Vec<String> = Vec::new();
    let mut add = |line: &str| lines.push(line.into());
    add(match (has("endless"), has("long")) {
        (true, _) => "turns = 'until it ends'",
        (_, true) => "turns = 40",
        _ => "turns = 2",
    });
    add(if has("quality") {
        "zones.left.units = { bows = { quality = 3 }, spears = { quality = 4 } }"
    } else {
        "zones.left.units = 2"
    });
    if ["right", "at", "where"].into_iter().any(has) {
        add("zones.right.units = 1");
    }
    for (_, line) in PARTS.into_iter().filter(|(word, _)| has(word)) {
        add(line);
    }
    let mut texts = rule.split('@').map(str::trim);
    let [step, measure, set_up, phase] =
        [(); 4].map(|()| texts.next().filter(|text| !text.is_empty()));
    add(&format!("steps.main = '''{} '''", step.unwrap_or_default()));
    if let Some(text) = set_up {
        add(&format!(
            "steps.first = {{ when = 'start', text = '''{text} ''' }}"
        ));
    }
    if let Some(text) = measure {
        add(&format!("measures.asked = '''{text} '''"));
    }
    if has("choose") && !has("win") {
        let end = if has("lowest") { "lowest" } else { "highest" };
        let goal = measure.map_or("total_used", |_| "asked");
        add(&format!("player.goal = '{end} {goal}'"));
    }
    if is_battle {
        add("battle.about = 'A fight'\nsides.Red = {}\nsides.Blue = {}");
        if has("three") {
            add("sides.Green.zones.rear.units = 1");
        }
        if let Some(text) = phase {
            add(&format!("battle.steps.phase = '''{text} '''"));
        }
    }
    lines.join("\n")
}
