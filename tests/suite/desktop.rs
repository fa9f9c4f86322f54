//! A scenario that is dropped on the program, and a double-click.

use crate::common::{Desk, Ran};
use std::process::Command;

/// As little to play and draw as a rule can have.
const RULE: &str = "turns = 1\nsteps.roll = 'x = 1'\nmeasures.one = 'x'";
const SLIP: &str = "steps.roll = 'orders += bsae'";

/// As a file manager starts it: in a folder that is nobody's choice.
fn from_desktop<'a>(desk: &Desk, command: &'a mut Command) -> &'a mut Command {
    for folder in ["system", "home", "temp"] {
        std::fs::create_dir_all(desk.path(folder)).unwrap();
    }
    command
        .current_dir(desk.path("system"))
        .env("HOME", desk.path("home"))
        .env("USERPROFILE", desk.path("home"))
        .env("TMPDIR", desk.path("temp"))
        .env("TMP", desk.path("temp"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
}

fn drop_on_it(desk: &Desk, files: &[&str]) -> Ran {
    let paths = files.iter().map(|name| desk.path(name));
    Ran::of(from_desktop(desk, &mut desk.command(&[])).args(paths))
}

#[test]
fn a_dropped_file_is_run_and_its_report_is_opened_from_beside_it() {
    let desk = Desk::new();
    desk.write("my rules/Ney's {quote}.toml", RULE);
    drop_on_it(&desk, &["my rules/Ney's {quote}.toml"])
        .succeeds()
        .says("Cannot start `no-such-browser`")
        .says("report.html yourself");
    assert!(
        desk.path("my rules/reports/Ney's {quote}/report.html")
            .is_file()
    );
    assert!(desk.files("system").is_empty() && desk.files("home").is_empty());
}

#[test]
fn a_scenario_as_the_only_argument_gives_the_report_of_run() {
    let desk = Desk::new();
    desk.write("club.toml", RULE);
    let by_run = desk.run("run club.toml").succeeds().stdout;
    let files = desk.files("reports");
    std::fs::remove_dir_all(desk.path("reports")).unwrap();
    assert_eq!(desk.run("club").succeeds().stdout, by_run);
    assert!(desk.files("reports") == files);
}

#[test]
fn each_of_several_dropped_files_is_run_and_a_mistake_sets_the_exit_code() {
    let desk = Desk::new();
    desk.write("bad.toml", SLIP);
    desk.write("good.toml", RULE);
    drop_on_it(&desk, &["bad.toml", "good.toml"])
        .exits(2)
        .says("bsae");
    assert!(desk.path("reports/good/report.html").is_file());
    drop_on_it(&desk, &["reports"]).exits(2).says("is a folder");
    assert!(desk.files("temp").is_empty());
}

#[test]
fn a_report_that_cannot_go_beside_its_file_goes_to_the_home_folder() {
    let desk = Desk::new();
    desk.write("club.toml", RULE);
    desk.write("reports", "a file");
    drop_on_it(&desk, &["club.toml"])
        .succeeds()
        .prints("friction-reports");
    assert!(
        desk.path("home/friction-reports/club/report.html")
            .is_file()
    );
}

#[test]
fn a_mistake_is_opened_as_a_file_on_a_desktop_that_gives_no_window() {
    let desk = Desk::new();
    desk.write("bad.toml", SLIP);
    let mut command = desk.command(&[]);
    let command = from_desktop(&desk, &mut command).env("WAYLAND_DISPLAY", "none");
    let ran = Ran::of(command.arg(desk.path("bad.toml"))).exits(2);
    let (name, text) = desk.files("temp").pop_first().unwrap();
    let text = String::from_utf8(text).unwrap();
    assert!(
        text.contains("orders += bsae") && !text.contains('\u{1b}'),
        "{text}"
    );
    ran.says(&format!("{name} yourself"));
}

#[test]
fn with_no_terminal_it_prints_its_help_and_a_command_comes_before_a_file() {
    let desk = Desk::new();
    assert_eq!(desk.run("").succeeds().stdout, desk.run("--help").stdout);
    for name in ["list", "help"] {
        desk.write(&format!("{name}.toml"), RULE);
        desk.run(name).succeeds().prints("zonal-command");
    }
    assert!(!desk.path("reports").exists());
}

/// `script` stands in for the window that a desktop opens.
#[cfg(target_os = "linux")]
mod in_a_window {
    use super::*;
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    const PROMPT: &str = "Enter by itself closes this window.";

    /// Types each line at a prompt. Gives what was shown before each prompt and after the last,
    /// and the exit code.
    fn session(desk: &Desk, start: &str, lines: &[&str]) -> (Vec<String>, Option<i32>) {
        let mut command = desk.program("script");
        let mut window = from_desktop(desk, &mut command)
            .args(["--quiet", "--return", "--command", start, "/dev/null"])
            .env("SHELL", "/bin/sh")
            .env("PROGRAM", env!("CARGO_BIN_EXE_friction"))
            .env("DESK", desk.path(""))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut keys, mut lines) = (window.stdin.take().unwrap(), lines.iter());
        let mut screens = vec![String::new()];
        for shown in BufReader::new(window.stdout.take().unwrap()).lines() {
            let shown = shown.unwrap();
            *screens.last_mut().unwrap() += &shown;
            if shown.contains(PROMPT) {
                writeln!(keys, "{}", lines.next().unwrap_or(&"")).unwrap();
                screens.push(String::new());
            }
        }
        (screens, window.wait().unwrap().code())
    }

    #[test]
    fn a_double_click_says_what_to_do_and_runs_what_is_dragged_in() {
        let desk = Desk::new();
        desk.write("my rule.toml", RULE);
        let dragged = format!("'{}' ", desk.path("my rule.toml").display());
        let (screens, code) = session(&desk, "\"$PROGRAM\"", &[&dragged, "starter"]);
        assert_eq!((screens.len(), code), (4, Some(0)), "{screens:?}");
        assert!(screens[0].contains("drag its file into this window"));
        assert!(desk.path("reports/my rule/report.html").is_file());
        assert!(
            desk.path("home/friction-reports/starter/report.html")
                .is_file()
        );
        assert!(desk.files("system").is_empty());
    }

    #[test]
    fn a_mistake_in_a_dropped_file_stays_until_enter_is_pressed() {
        let desk = Desk::new();
        desk.write("bad.toml", SLIP);
        let (screens, code) = session(&desk, "\"$PROGRAM\" \"$DESK/bad.toml\"", &[]);
        assert_eq!((screens.len(), code), (2, Some(2)), "{screens:?}");
        assert!(screens[0].contains("bsae"));
    }

    #[test]
    fn it_never_waits_when_it_is_typed_piped_or_given_a_command() {
        let desk = Desk::new();
        for start in [
            "PATH=$(dirname \"$PROGRAM\") friction",
            "\"$PROGRAM\" < /dev/null",
            "\"$PROGRAM\" | cat",
            "\"$PROGRAM\" list",
        ] {
            let (screens, code) = session(&desk, start, &[]);
            assert_eq!((screens.len(), code), (1, Some(0)), "{start}");
            assert!(screens[0].contains("zonal-command"), "{start}");
        }
    }
}
