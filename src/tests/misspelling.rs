//! Misspells each name and word of each built-in rule in turn. No such file may pass in silence
//! with other figures.

use rayon::prelude::*;

use super::support::simulate;
use crate::rules::Rulebook;
use crate::rules::code::Code;
use crate::scenario::{ScenarioFile, library};
use crate::simulate::Sampling;

#[derive(PartialEq)]
enum Outcome {
    Refused,
    Warned,
    /// The code of each case. Equal code gives equal figures.
    Runs(Vec<Code>),
}

fn outcome(text: &str) -> Outcome {
    let read = || {
        let file = ScenarioFile::read("rule.toml", text.as_bytes()).ok()?;
        let cases: Vec<_> = file.every_case(&[]).collect::<Result<_, _>>().ok()?;
        let rulebook = Rulebook::of_file(&file, &cases, &[]).ok()?;
        if !rulebook.warnings(&file, &cases, &[]).is_empty() {
            return Some(Outcome::Warned);
        }
        let code = cases
            .iter()
            .map(|case| Some(rulebook.lower(case).ok()?.code));
        code.collect::<Option<_>>().map(Outcome::Runs)
    };
    read().unwrap_or(Outcome::Refused)
}

fn fails_in_play(code: &Code) -> bool {
    let sampling = Sampling {
        games: 200,
        seed: 1,
        stream: 0,
        detail: false,
    };
    simulate(code, sampling).is_err()
}

/// Where each run of letters starts and ends, apart from comments and the text of notes.
fn words_in(text: &str) -> Vec<(usize, usize)> {
    let (mut words, mut at) = (Vec::new(), 0);
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = rest
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(rest.len());
        let (word, after) = rest.split_at(length);
        let note = after
            .strip_prefix(" = ")
            .filter(|_| ["about", "label", "title", "subtitle"].contains(&word));
        words.extend((length > 0).then_some((at, at + length)));
        at += if let Some(note) = note {
            let quotes = if note.starts_with("\"\"\"") { 3 } else { 1 };
            let inside = note[quotes..].replace("\\\"", "..");
            length + 3 + quotes + inside.find(&note[..quotes]).unwrap() + quotes
        } else if next == '#' {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            length.max(next.len_utf8())
        };
    }
    words
}

/// With two letters swapped, one left out, one doubled or one wrong.
fn misspelt(word: &str, slip: usize) -> String {
    let (mut letters, middle) = (word.as_bytes().to_vec(), word.len() / 2);
    match slip % 4 {
        0 if word.len() > 2 && letters[middle] != letters[middle + 1] => {
            letters.swap(middle, middle + 1)
        }
        1 if word.len() > 2 => drop(letters.remove(middle)),
        2 if word.len() > 2 => letters[middle] = if letters[middle] == b'q' { b'k' } else { b'q' },
        _ => letters.insert(middle, letters[middle]),
    }
    String::from_utf8(letters).unwrap()
}

#[test]
fn no_misspelling_of_a_built_in_rule_changes_its_figures_in_silence() {
    // Each word gets one kind of slip, unless all are asked for.
    let kinds = if std::env::var_os("FRICTION_EVERY_SLIP").is_some() {
        4
    } else {
        1
    };
    let (mut counts, mut silent) = ([0; 3], Vec::new());
    for built_in in library::all() {
        let (text, right) = (built_in.text, outcome(built_in.text));
        assert!(matches!(right, Outcome::Runs(_)), "{}", built_in.name);
        let words = words_in(text);
        let try_one = |trial: usize| {
            let (start, end) = words[trial / kinds];
            let wrong = misspelt(&text[start..end], trial);
            match outcome(&[&text[..start], &wrong, &text[end..]].concat()) {
                Outcome::Refused => Ok(0),
                Outcome::Warned => Ok(1),
                runs if runs == right => Ok(2),
                Outcome::Runs(cases) if cases.iter().any(fails_in_play) => Ok(0),
                Outcome::Runs(_) => {
                    let line = text[..end].lines().count();
                    Err(format!("{}:{line}: {wrong}", built_in.name))
                }
            }
        };
        let trials: Vec<_> = (0..words.len() * kinds)
            .into_par_iter()
            .map(try_one)
            .collect();
        for trial in trials {
            match trial {
                Ok(kind) => counts[kind] += 1,
                Err(place) => silent.push(place),
            }
        }
    }
    println!("refused, warned of, and the same: {counts:?}");
    assert!(silent.is_empty(), "{silent:#?}");
    assert!(
        counts[0] > 1000 && counts[1] > 20 && counts[2] > 20,
        "{counts:?}"
    );
}
