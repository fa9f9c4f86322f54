//! `run --watch` and `run --open`.

use crate::common::Desk;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

/// Ends the program even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn watch_runs_again_at_each_save_and_outlasts_a_mistake() {
    let desk = Desk::new();
    desk.write("rule.toml", "steps.roll = 'orders += 1'");
    let mut command = desk.command(&[
        "run",
        "rule.toml",
        "--watch",
        "--engine=exact",
        "--no-charts",
        "--out=out",
    ]);
    let mut running = Running(
        command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let mut lines = BufReader::new(running.0.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut until_watching = || {
        lines
            .by_ref()
            .take_while(|line| !line.contains("Watching"))
            .collect::<String>()
    };
    let orders = || desk.csv("out/summary.csv")[0].number("exact");

    assert_eq!((until_watching(), orders()), (String::new(), 1.0));
    desk.write("rule.toml", "steps.roll = 'orders += bsae'");
    assert!(until_watching().contains("bsae") && orders() == 1.0);
    desk.write("rule.toml", "steps.roll = 'orders += 2'");
    assert_eq!((until_watching(), orders()), (String::new(), 2.0));
}

#[test]
fn watch_needs_a_file() {
    Desk::new()
        .run("run starter --watch")
        .exits(2)
        .says("friction new my-rule.toml --from starter");
}

#[test]
fn open_says_so_where_it_cannot_start_a_browser() {
    let desk = Desk::new();
    let mut command = desk.command(&["run", "starter", "--open", "--engine=exact", "--no-charts"]);
    crate::common::Ran::of(command.env("BROWSER", "no-such-browser"))
        .succeeds()
        .says("report.html yourself");
}

#[cfg(unix)]
#[test]
fn open_hands_the_page_to_the_browser() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    // A pipe makes the test wait for the stand-in browser, which the program does not.
    assert!(
        std::process::Command::new("mkfifo")
            .arg(desk.path("opened"))
            .status()
            .unwrap()
            .success()
    );
    desk.write("browser", "#!/bin/sh\necho \"$1\" > opened\n");
    std::fs::set_permissions(desk.path("browser"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = desk.command(&[
        "run",
        "starter",
        "--open",
        "--engine=exact",
        "--no-charts",
        "--out=-a b",
    ]);
    let ran = crate::common::Ran::of(command.env("BROWSER", desk.path("browser"))).succeeds();
    assert_eq!(ran.stderr, "");
    let opened = desk.read("opened");
    assert!(
        opened.starts_with('/') && opened.ends_with("/-a b/report.html\n"),
        "{opened}"
    );
}
