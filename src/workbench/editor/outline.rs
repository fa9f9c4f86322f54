//! Finds the rule text in a file's strings, and the names that the file has. Someone is typing, so
//! it makes what it can of a file with mistakes.

use super::offsets::{Offsets, Stretch};
use super::vocabulary::{BUILT_IN, FUNCTIONS, KEYWORDS, OF_WHOLE_GAMES};
use crate::rules::{Token, TokenKind, tokenize};
use crate::scenario::{
    MOST_FILE_BYTES, RuleText, Span, Written, holds_rule_text, key_of, tidy, written_values,
};
use crate::workbench::tree::is_bare;
use crate::workbench::view::outside_battle;
use indexmap::IndexMap;
use serde::Serialize;
use std::ops::Range;

/// A longer file is shown without colours, so that typing stays quick.
const MOST_TOKENS: usize = 100_000;
const MOST_NAMES: usize = 2_000;

#[derive(Debug, Default, Serialize)]
pub struct Outline {
    pub stretches: Vec<Stretch>,
    pub tokens: Vec<Coloured>,
    pub names: Vec<Completion>,
}

#[derive(Debug, Serialize)]
pub struct Coloured {
    #[serde(flatten)]
    pub stretch: Stretch,
    pub kind: &'static str,
}

#[derive(Debug, Serialize)]
pub struct Completion {
    pub label: String,
    pub kind: &'static str,
    pub detail: &'static str,
}

/// A path from the top of the file, less the variant, side or battle that it is in.
pub fn in_layer(path: &[String]) -> &[String] {
    match path {
        [section, _, rest @ ..] if section == "variants" || section == "sides" => in_layer(rest),
        _ => outside_battle(path),
    }
}

/// The inside of a string as it is written, and its tokens, both by offsets from its first quote.
pub fn tokens_of(written: &str) -> (Range<usize>, Vec<Token>) {
    let quotes = ["'''", "\"\"\"", "'", "\""]
        .into_iter()
        .find(|quotes| written.starts_with(quotes));
    let quotes = quotes.unwrap_or_default();
    let inside = &written[quotes.len()..];
    let inside = inside.strip_suffix(quotes).unwrap_or(inside);
    // Each escape gives way to text of the same length, so that offsets hold. An escaped quote
    // keeps to the outside of its word, so that the token covers the backslash.
    let mut text = " ".repeat(quotes.len());
    let mut letters = inside.chars();
    let mut is_in_word = false;
    while let Some(letter) = letters.next() {
        if letter != '\\' || !quotes.starts_with('"') {
            text.push(letter);
            continue;
        }
        match letters.next() {
            Some('"') => {
                is_in_word = !is_in_word;
                text += if is_in_word { "\" " } else { " \"" };
            }
            Some('n') => text += "\n ",
            other => text += &" ".repeat(1 + other.map_or(0, char::len_utf8)),
        }
    }
    let inside = quotes.len()..text.len();
    (
        inside,
        tokenize(&RuleText::verbatim(&Span::whole("", text))),
    )
}

pub fn outline(text: &str) -> Outline {
    if text.len() > MOST_FILE_BYTES {
        return Outline::default();
    }
    let tidied = tidy(text);
    let offsets = Offsets::new(text, &tidied.text);
    let values = written_values(&tidied);
    let mut names = Names::default();
    for value in &values {
        names.learn(value);
    }

    let mut outline = Outline::default();
    let is_rule_text =
        |value: &&Written| value.text.is_some() && holds_rule_text(in_layer(&value.keys()));
    for value in values.iter().filter(is_rule_text) {
        let written = &tidied.text[value.span.clone()];
        let stretch = |span: Range<usize>| {
            offsets.stretch(value.span.start + span.start..value.span.start + span.end)
        };
        let (inside, tokens) = tokens_of(written);
        outline.stretches.push(stretch(inside.clone()));
        let mut colour = |span: Range<usize>, kind| {
            if outline.tokens.len() < MOST_TOKENS {
                let stretch = stretch(span);
                outline.tokens.push(Coloured { stretch, kind });
            }
        };
        let mut at = inside.start;
        for (index, token) in tokens.iter().enumerate() {
            // The lexer passes over comments, so they lie between its tokens.
            for line in written[at..token.range.start].split_inclusive('\n') {
                if let Some(start) = line.find('#') {
                    colour(at + start..at + line.trim_end().len(), "comment");
                }
                at += line.len();
            }
            at = token.range.end;
            let is = |index: usize, word: &str| match tokens.get(index).map(|token| &token.kind) {
                Some(TokenKind::Name(name)) => &*name.key == word,
                _ => false,
            };
            if (index.saturating_sub(1)..=index)
                .any(|first| is(first, "end") && is(first + 1, "game"))
            {
                colour(token.range.clone(), "keyword");
            } else if let Some(kind) = names.kind_of(&token.kind, tokens.get(index + 1)) {
                colour(token.range.clone(), kind);
            }
        }
    }
    outline.names = names.completions();
    outline
}

/// The file's own, by key.
#[derive(Default)]
struct Names(IndexMap<String, Completion>);

impl Names {
    fn add(&mut self, name: &str, kind: &'static str, detail: &'static str) {
        let key = key_of(name);
        let is_name = key.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if !is_name || key == "about" || self.0.len() >= MOST_NAMES {
            return;
        }
        let label = if is_bare(&key) {
            name.trim().to_owned()
        } else {
            format!("\"{}\"", name.trim())
        };
        let completion = Completion {
            label,
            kind,
            detail,
        };
        // A word is the least that a name can be.
        if self.0.get(&key).is_none_or(|known| known.kind == "word") {
            self.0.insert(key, completion);
        }
    }

    fn learn(&mut self, value: &Written) {
        let keys = value.keys();
        let path: Vec<&str> = in_layer(&keys).iter().map(String::as_str).collect();
        let name = value.path.last().map_or("", String::as_str);
        match path[..] {
            ["parameters", _] => self.add(name, "parameter", "parameter"),
            ["tables", _] => self.add(name, "table", "table"),
            ["decks", _] => self.add(name, "deck", "deck"),
            ["state", _] => self.add(name, "variable", "lasts from turn to turn"),
            ["measures", _] => self.add(name, "measure", "measure"),
            ["zones", _] => self.add(name, "zone", "zone"),
            ["zones", _, "units"] | ["decks", _, "cards", _, "count"] => {}
            ["zones", _, "units", _] => self.add(name, "word", "unit"),
            ["decks", _, "cards", _] => self.add(name, "word", "card"),
            ["zones", _, _] => self.add(name, "attribute", "of a zone"),
            ["zones", _, "units", _, _] => self.add(name, "attribute", "of a unit"),
            ["decks", _, "cards", _, _] => self.add(name, "attribute", "of a card"),
            ["tables", ..] => self.add(name, "word", "word"),
            _ => {}
        }
        let holds_word = match path[..] {
            [.., "about"] | ["parameters", _, "label" | "range"] => false,
            [section, ..] => {
                ["words", "parameters", "zones", "tables", "state", "decks"].contains(&section)
            }
            [] => false,
        };
        if let Some(word) = value.text.as_ref().filter(|_| holds_word) {
            self.add(word, "word", "word");
        }
    }

    /// How to colour a token. A name that the file does not define is noted as a variable.
    fn kind_of(&mut self, token: &TokenKind, next: Option<&Token>) -> Option<&'static str> {
        let name = match token {
            TokenKind::Name(name) => name,
            TokenKind::Number(_) => return Some("number"),
            TokenKind::Die(_) | TokenKind::Explodes => return Some("dice"),
            TokenKind::Quoted(_) => return Some("word"),
            TokenKind::Sign(_) => return Some("operator"),
            TokenKind::Break | TokenKind::End | TokenKind::Wrong(_) => return None,
        };
        let next = match next.map(|next| &next.kind) {
            Some(TokenKind::Sign(sign)) => *sign,
            Some(TokenKind::Name(name)) => &*name.key,
            _ => "",
        };
        let key = &*name.key;
        Some(if KEYWORDS.contains(&key) {
            "keyword"
        } else if next == "(" {
            if key == "d" { "dice" } else { "function" }
        } else if BUILT_IN.iter().any(|(built_in, _)| *built_in == key) {
            "builtIn"
        } else if self
            .0
            .get(key)
            .is_some_and(|known| ["word", "zone"].contains(&known.kind))
        {
            "word"
        } else {
            if ["=", "+=", "-=", "[", "in"].contains(&next) {
                self.add(&name.shown, "variable", "variable");
            }
            "name"
        })
    }

    fn completions(self) -> Vec<Completion> {
        let fixed = |kind| {
            move |&(label, detail): &(&str, &'static str)| Completion {
                label: label.to_owned(),
                kind,
                detail,
            }
        };
        let keywords = KEYWORDS.map(|keyword| (keyword, ""));
        let free = OF_WHOLE_GAMES
            .iter()
            .filter(|(name, _)| !self.0.contains_key(*name));
        let free: Vec<_> = free.collect();
        (self.0.into_values())
            .chain(BUILT_IN.iter().chain(free).map(fixed("builtIn")))
            .chain(FUNCTIONS.iter().map(fixed("function")))
            .chain(keywords.iter().map(fixed("keyword")))
            .collect()
    }
}
