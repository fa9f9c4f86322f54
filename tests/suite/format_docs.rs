//! Every example and command in the format's pages and in the tutorial, and the figures that they
//! claim. Also the links between all the pages.

use crate::common::{Desk, in_repository};
use crate::odds::Odds;
use friction::{Options, Scenario};
use std::fs;

fn page(name: &str) -> String {
    fs::read_to_string(in_repository(&format!("docs/{name}"))).unwrap()
}

/// The language and text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
}

/// Runs each `$ friction` line. The lines below one are part of what it prints.
fn type_in(desk: &Desk, console: &str) {
    for session in console.split("$ friction ").skip(1) {
        let (command, shown) = session.split_once('\n').unwrap_or((session, ""));
        let is_long = ["run", "sweep", "compare"]
            .iter()
            .any(|study| command.starts_with(study));
        let ran = desk
            .run(&format!(
                "{command}{}",
                if is_long { " --games 2000" } else { "" }
            ))
            .succeeds();
        assert!(!ran.stderr.contains("warning:"), "{}", ran.stderr);
        shown
            .lines()
            .filter(|line| line.trim() != "...")
            .fold(ran, |ran, line| ran.prints(line));
    }
}

/// Each example of the page is a whole scenario.
fn assert_is_true(name: &str) {
    let desk = Desk::new();
    let page = page(name);
    let mut claims = 0;
    for (language, text) in blocks(&page) {
        if language == "console" {
            type_in(&desk, text);
            continue;
        }
        desk.write("example.toml", text);
        let scenario = Scenario::from_bytes("example.toml", text.as_bytes()).unwrap();
        let results = scenario.run(&Options::new().games(2000)).unwrap();
        assert!(results.warnings().is_empty(), "{:#?}", results.warnings());
        let odds = Odds::of(scenario, "baseline", &[]);
        for (line, claim) in text.lines().filter_map(|line| line.split_once("# gives ")) {
            let (digits, scale) = claim
                .strip_suffix('%')
                .map_or((claim, 1.0), |digits| (digits, 100.0));
            let decimals = digits
                .split_once('.')
                .map_or(0, |(_, decimals)| decimals.len());
            assert_eq!(
                format!(
                    "{:.decimals$}",
                    scale * odds.exact(line.split(' ').next().unwrap())
                ),
                digits,
                "{line}"
            );
            claims += 1;
        }
    }
    assert!(claims > 0);
    assert_eq!(claims, page.matches(" # gives ").count());
    desk.run("run example.toml --games 2000").succeeds();
}

#[test]
fn the_basics_are_true() {
    assert_is_true("format.md");
}

#[test]
fn the_reference_is_true() {
    assert_is_true("reference.md");
}

#[test]
fn the_page_on_battles_is_true() {
    assert_is_true("battles.md");
}

#[test]
fn the_page_on_choices_is_true() {
    assert_is_true("choices.md");
}

#[test]
fn the_tutorial_can_be_followed() {
    let desk = Desk::new();
    let page = page("tutorial.md");
    let mut file = String::new();
    for (language, text) in blocks(&page) {
        if language == "console" {
            type_in(&desk, text);
        } else {
            file += &format!("{text}\n\n");
            desk.write("club.toml", &file);
        }
    }
    let quoted = || page.split('`');
    quoted()
        .filter_map(|text| text.strip_prefix("friction "))
        .for_each(|command| drop(desk.run(command).succeeds()));
    let promised: Vec<_> = quoted()
        .filter(|text| text.starts_with("reports/"))
        .collect();
    assert!(
        !promised.is_empty() && promised.iter().all(|path| desk.path(path).is_file()),
        "{promised:?}"
    );
}

#[test]
fn the_page_on_warnings_shows_a_real_one() {
    let (desk, page) = (Desk::new(), page("warnings.md"));
    let [("toml", rule), ("console", session)] = blocks(&page).collect::<Vec<_>>()[..] else {
        panic!("one rule, and what `check` says of it");
    };
    desk.write("example.toml", rule);
    let lines: Vec<&str> = session.lines().collect();
    let ran = desk.run(lines[0].strip_prefix("$ friction ").unwrap());
    ran.succeeds().says(lines[1]).prints(lines[3]);
}

/// The lines outside fenced blocks.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("\n```").step_by(2).flat_map(str::lines)
}

/// A heading's anchor, as GitHub and the workbench's Help make it.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    words
        .replace(|c: char| !c.is_alphanumeric() && !" _-".contains(c), "")
        .replace(' ', "-")
}

#[test]
fn every_link_between_the_pages_leads_somewhere() {
    let docs = fs::read_dir(in_repository("docs")).unwrap();
    let pages = docs
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain(["README.md", "CHANGELOG.md"].map(in_repository));
    let (mut links, mut broken) = (0, Vec::new());
    for path in pages {
        let text = fs::read_to_string(&path).unwrap();
        for after in prose(&text).flat_map(|line| line.split("](").skip(1)) {
            let link = after.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            // A package leaves the example reports out. `.ci/release` follows links to other files.
            let is_page = file.ends_with(".md") && !file.contains("reports/");
            let target = match file {
                "" => path.clone(),
                _ if is_page && !file.contains("://") => path.with_file_name(file),
                _ => continue,
            };
            let is_there = fs::read_to_string(target).is_ok_and(|target| {
                let mut headings = prose(&target).filter(|line| line.starts_with('#'));
                anchor.is_empty() || headings.any(|heading| anchor_of(heading) == anchor)
            });
            links += 1;
            if !is_there {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(links > 0 && broken.is_empty(), "{broken:#?}");
}
