//! Parses the arguments, or complains in words that say what to type instead.

use super::arguments::Command;
use super::stop::Stop;
use super::{console, normalize_args};
use crate::report::shell;
use crate::scenario::Mistake;
use clap::error::{ContextKind, ErrorKind};
use clap::{FromArgMatches, Subcommand};
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// The command, or nothing if help or the version was asked for and has been printed.
pub fn parse(typed: Vec<OsString>) -> Result<Option<Command>, Stop> {
    let definition = Command::definition();
    let typed = if typed.is_empty() {
        vec!["--help".into()]
    } else {
        let read_back = |word: OsString| match word.to_str() {
            Some(text) => shell::read_back(text).into(),
            None => word,
        };
        let words = normalize_args::normalize(typed, &definition);
        words.into_iter().map(read_back).collect()
    };
    let parsed = definition
        .clone()
        .no_binary_name(true)
        .try_get_matches_from(&typed);
    let matches = match parsed {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => {
            return Err(reworded(&error, &definition, &typed).into());
        }
        Err(help) => {
            return console::print_styled(&help.render().ansi().to_string()).map(|()| None);
        }
    };
    let mut command = Command::from_arg_matches(&matches)
        .map_err(|error| reworded(&error, &definition, &typed))?;
    if let (Command::Tune(tune), Some((_, matches))) = (&mut command, matches.subcommand()) {
        let wishes = matches.indices_of("want").into_iter().flatten();
        tune.like_after = wishes
            .filter(|&place| Some(place) < matches.index_of("like"))
            .count();
    }
    Ok(Some(command))
}

/// `run` with no flags. The path is taken as it is, since no shell or web page has had it.
pub fn run_of(scenario: &Path) -> Result<Command, Stop> {
    let typed = ["run".into(), "--".into(), scenario.into()];
    let definition = Command::definition();
    let matches = (definition.clone().no_binary_name(true)).try_get_matches_from(&typed);
    matches
        .and_then(|matches| Command::from_arg_matches(&matches))
        .map_err(|error| reworded(&error, &definition, &typed).into())
}

pub fn is_command_or_flag(word: &OsStr) -> bool {
    let word = word.to_string_lossy().to_lowercase();
    word.starts_with('-') || word == "help" || Command::has_subcommand(&word)
}

/// clap's complaint as a mistake, with advice that suits someone who seldom uses a terminal.
fn reworded(error: &clap::Error, definition: &clap::Command, typed: &[OsString]) -> Mistake {
    let command = typed
        .first()
        .and_then(|name| definition.find_subcommand(name))
        .map(clap::Command::get_name);
    let see_help = format!(
        "see `friction {}--help`",
        command.map(|name| format!("{name} ")).unwrap_or_default()
    );
    let context = |kind| {
        error
            .get(kind)
            .map(ToString::to_string)
            .filter(|text| !text.is_empty())
    };
    let suggestions = [
        ContextKind::SuggestedArg,
        ContextKind::SuggestedSubcommand,
        ContextKind::SuggestedValue,
    ];
    let suggestion = suggestions
        .into_iter()
        .find_map(context)
        .map(|near| format!("did you mean `{}`?", near.replace(", ", "` or `")));
    let (message, advice) = match (
        error.kind(),
        context(ContextKind::InvalidArg),
        context(ContextKind::InvalidSubcommand),
    ) {
        (ErrorKind::UnknownArgument, Some(word), _) if !word.starts_with('-') => (
            format!("`{word}` is one word too many"),
            Some(if word.contains('=') {
                format!("put its flag before it, as in `--set {word}` or `--vary {word}`")
            } else {
                "put double quotes round a value or file name that has spaces in it, \
                 and `=` between a name and its value"
                    .into()
            }),
        ),
        (ErrorKind::UnknownArgument, Some(flag), _) => {
            let has_it = |other: &&clap::Command| {
                other.get_arguments().any(|known| {
                    known
                        .get_long()
                        .is_some_and(|long| flag == format!("--{long}"))
                })
            };
            let users: Vec<&str> = definition
                .get_subcommands()
                .filter(has_it)
                .map(clap::Command::get_name)
                .collect();
            let users = crate::text::listed(&users);
            match command {
                _ if users.is_empty() => (format!("there is no flag `{flag}`"), suggestion),
                Some(command) => (
                    format!("`friction {command}` has no use for {flag}"),
                    Some(format!("it is a flag of {users}")),
                ),
                None => (
                    format!("{flag} must come after a command"),
                    Some(format!("it is a flag of {users}")),
                ),
            }
        }
        (ErrorKind::InvalidSubcommand, _, Some(word)) => {
            let is_scenario = word.to_lowercase().ends_with(".toml")
                || crate::scenario::library::find(&word).is_some();
            let run_it = is_scenario
                .then(|| format!("did you mean `{}`?", shell::command_line(["run", &word])));
            (
                format!("there is no command `{word}`"),
                run_it.or(suggestion),
            )
        }
        _ => {
            let text = error.render().to_string();
            let first_paragraph = text
                .trim_start_matches("error: ")
                .split("\n\n")
                .next()
                .unwrap_or_default();
            (
                first_paragraph
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
                suggestion,
            )
        }
    };
    Mistake::new(message).advise(advice.unwrap_or(see_help))
}
