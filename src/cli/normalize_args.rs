//! Repairs arguments that were pasted from a web page, or typed in another shell's way.
//!
//! A blog turns `--` into a long dash and quotes into curly ones, cmd passes single quotes on and
//! splits what is between them, and people put spaces after commas. None of that can mean anything
//! else.

use super::arguments::{LOGS, QUESTIONS};
use super::dice_words;
use std::ffi::OsString;

const QUOTES: [(char, &str); 6] = [
    ('\'', "'"),
    ('“', "”“"),
    ('”', "”"),
    ('„', "“”"),
    ('‘', "’"),
    ('«', "»"),
];
const DASHES: [char; 5] = ['-', '–', '—', '−', '‑'];
/// The flags whose value has an `=` in it.
const PAIRS: [&str; 3] = ["--set", "--vary", "--measure"];

pub fn normalize(typed: Vec<OsString>, definition: &clap::Command) -> Vec<OsString> {
    let Some(words) = typed
        .iter()
        .map(|word| word.to_str())
        .collect::<Option<Vec<&str>>>()
    else {
        return typed;
    };
    let mut words = unquote(words.into_iter().flat_map(split_after_flag).collect());
    let command = words
        .first()
        .and_then(|first| definition.find_subcommand(first.to_lowercase()));
    let mut flags: Vec<&clap::Arg> = command
        .iter()
        .flat_map(|command| command.get_arguments())
        .collect();
    flags.retain(|flag| flag.get_long().is_some());
    if let Some(command) = command {
        words[0] = command.get_name().into();
    }

    let takes = |kind: &str| {
        let arguments = command.iter().flat_map(|command| command.get_positionals());
        let mut names = arguments.flat_map(|one| one.get_value_names().unwrap_or_default());
        names.any(|name| name == kind)
    };
    let mut tidied: Vec<String> = Vec::new();
    // They go last, after a `--`, since one may start with a minus sign.
    let mut questions: Vec<String> = Vec::new();
    let mut words = words.into_iter().peekable();
    while let Some(word) = words.next() {
        if word == "--" && takes(QUESTIONS) {
            questions.extend(words);
            break;
        }
        if word == "--" {
            tidied.extend([word].into_iter().chain(words));
            break;
        }
        let (flag, joined_value) = word
            .split_once('=')
            .map_or((word.as_str(), None), |(flag, value)| (flag, Some(value)));
        let name = flag
            .trim_start_matches(DASHES)
            .to_lowercase()
            .replace(DASHES, "-")
            .replace('_', "-");
        let known = flags.iter().find(|known| known.get_long() == Some(&name));
        if !word.starts_with(DASHES)
            || known.is_none() && !["help", "version"].contains(&name.as_str())
        {
            let is_flag = word.starts_with("--") || word == "-h";
            let goes_on = |log: &&mut String| {
                !log.starts_with("--")
                    && log.contains('=')
                    && !word.contains('=')
                    && (log.ends_with(',') || word.starts_with(','))
            };
            if takes(QUESTIONS) && !tidied.is_empty() && !is_flag {
                questions.push(word);
            } else if let Some(log) = (tidied.last_mut())
                .filter(|_| takes(LOGS) && !is_flag)
                .filter(goes_on)
            {
                *log = format!("{log} {word}");
            } else {
                tidied.push(word);
            }
            continue;
        }
        let flag = format!("--{name}");
        let takes_value = known.is_some_and(|known| known.get_action().takes_values());
        let is_value = |word: &String| takes_value && !word.starts_with("--");
        let Some(mut value) = joined_value
            .map(String::from)
            .or_else(|| words.next_if(is_value))
        else {
            // A flag that lacks its value is left last, so that the complaint is about that.
            tidied.push(flag);
            if takes_value {
                questions.clear();
                break;
            }
            continue;
        };
        let is_pair = PAIRS.contains(&flag.as_str());
        let goes_on = |value: &str, next: &String| {
            let at_equals =
                is_pair && (value.ends_with('=') || !value.contains('=') && next.starts_with('='));
            !next.starts_with("--")
                && (at_equals || value.ends_with(',') && (is_pair || flag == "--show"))
        };
        loop {
            while let Some(more) = words.next_if(|next| goes_on(&value, next)) {
                value = format!("{value} {more}");
            }
            tidied.push(format!("{flag}={}", unquote(vec![&value]).concat()));
            // `--vary a=1..3 b=1..3` is two paths.
            let Some(next) = words.next_if(|next| {
                flag == "--vary" && next.contains('=') && !next.starts_with(DASHES)
            }) else {
                break;
            };
            value = next;
        }
    }
    tidied.extend((!questions.is_empty()).then(|| "--".into()));
    tidied
        .into_iter()
        .chain(questions)
        .map(Into::into)
        .collect()
}

/// A no-break space is no separator to a shell, so a pasted `--set base=4` may arrive as one word.
fn split_after_flag(word: &str) -> Vec<&str> {
    let word = word.trim_matches('\u{a0}');
    match word
        .split_once('\u{a0}')
        .filter(|(flag, _)| flag.starts_with(DASHES) && !flag.contains('='))
    {
        Some((flag, rest))
            if flag
                .trim_start_matches(DASHES)
                .starts_with(char::is_alphabetic) =>
        {
            vec![flag, rest]
        }
        _ => vec![word],
    }
}

/// Drops the quotes that a shell left on, and joins the words that it split between them.
fn unquote(words: Vec<&str>) -> Vec<String> {
    let mut joined = Vec::new();
    let mut rest = &words[..];
    while let Some(first) = rest.first() {
        let quoted = QUOTES.iter().find_map(|(opening, closings)| {
            let start = first.strip_prefix(*opening)?;
            let is_closing = |letter: char| closings.contains(letter);
            let last = [start]
                .iter()
                .chain(&rest[1..])
                .position(|word| word.ends_with(is_closing))?;
            let whole = [&[start], &rest[1..=last]].concat().join(" ");
            let inside = whole.strip_suffix(is_closing)?;
            let closes_early = (inside.split_once(is_closing))
                .is_some_and(|(_, after)| dice_words::follows_a_word(after));
            (!closes_early).then(|| (inside.to_owned(), last + 1))
        });
        let (word, used) = quoted.unwrap_or((first.to_string(), 1));
        joined.push(word);
        rest = &rest[used..];
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::arguments::Command;

    fn tidied(line: &str) -> Vec<OsString> {
        normalize(
            line.split(' ').map(Into::into).collect(),
            &Command::definition(),
        )
    }

    #[test]
    fn pasted_and_cmd_spellings_mean_the_clean_command() {
        let clean = [
            "tune",
            "rule",
            "--vary=base=1..6",
            "--want=used near 3",
            "--no-charts",
        ];
        for line in [
            "tune rule --vary base=1..6 --want 'used near 3' --no-charts",
            "Tune rule –vary base=1..6 —want “used near 3” –no–charts",
            "TUNE 'rule' -vary ‘base=1..6’ --WANT „used near 3“ --no_charts",
            "tune rule --vary\u{a0}base=1..6 --want 'used near 3' --no-charts\u{a0}",
        ] {
            assert_eq!(tidied(line), clean, "{line}");
        }
    }

    #[test]
    fn spaces_round_commas_and_equals_signs_do_not_split_a_value() {
        let expected = [
            "sweep",
            "--vary=at=left, centre",
            "--vary=n = 1..2",
            "rule",
            "--variant=-1",
            "--show=a, b",
        ];
        assert_eq!(
            tidied("sweep --vary at=left, centre --vary n = 1..2 rule --variant -1 --show a, b"),
            expected
        );
        assert_eq!(
            tidied("sweep rule --vary a=1,2 b=3,4"),
            ["sweep", "rule", "--vary=a=1,2", "--vary=b=3,4"]
        );
    }

    #[test]
    fn an_apostrophe_is_left_alone() {
        assert_eq!(
            tidied("run '45.toml --variant king's"),
            ["run", "'45.toml", "--variant=king's"]
        );
    }
}
