//! The commands that write no report: `roll`, `check`, `list`, `new` and `completions`.

use super::arguments::{Check, Command, Completions, List, New, Roll};
use super::scenarios::{self, Loaded};
use super::{Stop, console};
use crate::report::shell::command_line;
use crate::report::{json, terminal};
use crate::scenario::{ScenarioFile, library};
use crate::study;
use serde_json::{Value, json};

pub fn roll(roll: &Roll) -> Result<(), Stop> {
    let subject = Loaded::find(&roll.scenario)?.subject(&roll.changes)?;
    let games = study::roll(
        &subject,
        &study::Options {
            seed: roll.seed,
            ..roll.cases.options(&roll.show)
        },
    )?;
    if roll.json {
        console::print(&json::document(
            "roll",
            [json::games(&subject.name, roll.seed, &games)],
        ))?;
    } else {
        let mut page = console::page();
        terminal::roll::page(&mut page, subject.file.title(), &games, roll.seed);
        console::print(&page.finish())?;
    }
    games
        .into_iter()
        .find_map(|game| game.fault)
        .map_or(Ok(()), |fault| Err(fault.into()))
}

pub fn check(check: &Check) -> Result<(), Stop> {
    let checked = Loaded::find(&check.scenario).and_then(|loaded| {
        Ok((
            study::check(
                &loaded.subject(&check.changes)?,
                &crate::progress::Progress::new(&()),
            )?,
            loaded,
        ))
    });
    if let Some(mistakes) = checked
        .as_ref()
        .err()
        .and_then(Stop::mistakes)
        .filter(|_| check.talk.json)
    {
        console::print(&json::document("check", [json::mistakes(mistakes)]))?;
    }
    let (checked, loaded) = checked?;
    if check.talk.json {
        return console::print(&json::document(
            "check",
            [json::checked(loaded.file.name(), &checked)],
        ));
    }
    let mut page = console::page();
    terminal::overview::checked(&mut page, &loaded.as_typed(), &checked);
    if check.talk.quiet {
        Ok(())
    } else {
        console::print(&page.finish())
    }
}

pub fn list(list: &List) -> Result<(), Stop> {
    let read =
        |built_in: &library::BuiltIn| ScenarioFile::read(built_in.name, built_in.text.as_bytes());
    let files = library::all()
        .iter()
        .map(read)
        .collect::<Result<Vec<_>, _>>()?;
    if list.json {
        let entry = |file: &ScenarioFile| json!({ "name": file.name(), "title": file.title(), "about": file.about() });
        return console::print(&json::document(
            "list",
            [json!({ "scenarios": files.iter().map(entry).collect::<Value>() })],
        ));
    }
    let mut page = console::page();
    terminal::overview::library(
        &mut page,
        &files
            .iter()
            .map(|file| (file.name(), file.title()))
            .collect::<Vec<_>>(),
    );
    console::print(&page.finish())
}

pub fn new(new: &New) -> Result<(), Stop> {
    let model = new.from.as_deref().map(Loaded::find).transpose()?;
    let bytes = model
        .as_ref()
        .map_or(library::STARTER.as_bytes(), |model| &model.bytes);
    let file = scenarios::create(&new.file, bytes)?.display().to_string();
    if new.talk.json {
        return console::print(&json::document("new", [json!({ "file": file })]));
    }
    let mut page = console::page();
    page.line(&format!(
        "Wrote {file}. Change it in any text editor, then:"
    ));
    page.line(&format!("  {}", command_line(["roll", &file])));
    page.line(&format!("  {}", command_line(["run", &file])));
    if new.talk.quiet {
        Ok(())
    } else {
        console::print(&page.finish())
    }
}

pub fn completions(completions: &Completions) -> Result<(), Stop> {
    let mut script = Vec::new();
    clap_complete::generate(
        completions.shell,
        &mut Command::definition(),
        "friction",
        &mut script,
    );
    console::print(&String::from_utf8_lossy(&script))
}
