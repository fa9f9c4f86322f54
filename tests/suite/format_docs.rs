//! Every example and command in the format's reference and in the tutorial, and the figures that
//! they claim.

use crate::common::{Desk, in_repository};
use crate::odds::Odds;
use friction::{Options, Scenario};

fn page(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("docs/{name}"))).unwrap()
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

#[test]
fn the_reference_is_true() {
    let desk = Desk::new();
    let page = page("format.md");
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
    // The introduction has one more, to explain them.
    assert_eq!(claims + 1, page.matches("# gives ").count());
    desk.run("run example.toml --games 2000").succeeds();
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
