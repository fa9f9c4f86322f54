//! No run loses a file: neither the user's own, nor the earlier report's.

use crate::common::{Desk, Ran};
use std::process::Stdio;

const RULE: &str = "turns = 3\nparameters.n = 1\nsteps.roll = 'orders += d6 + n'\n[sweeps.more]\nvary = { n = '1..2' }\nshow = ['used']";
const RUN: &str = "run rule.toml --games 100 --no-charts --out out";
/// Would take hours, so it shows that a refusal comes first.
const LONG_RUN: &str = "run rule.toml --games 1e12 --out out";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("rule.toml", RULE);
    desk
}

fn desk_with_report() -> Desk {
    let desk = desk();
    desk.run(RUN).succeeds();
    desk
}

#[test]
fn a_rerun_clears_its_own_stale_files_and_no_others() {
    let desk = desk();
    desk.run("run rule.toml --games 100 --show used --size 640x360 --svg --out out")
        .succeeds();
    assert!(
        desk.files("out")
            .keys()
            .any(|name| name.starts_with("charts/"))
    );
    let own = ["out/notes.txt", "out/sweep-mine.csv", "out/charts/mine.png"];
    own.iter().for_each(|name| desk.write(name, "mine"));
    desk.run(&format!("{RUN} --no-sweeps")).succeeds();
    let fresh = self::desk();
    fresh.run(&format!("{RUN} --no-sweeps")).succeeds();
    own.iter().for_each(|name| fresh.write(name, "mine"));
    assert!(desk.files("") == fresh.files(""));
    assert!(!desk.path("out/.friction").exists());
}

#[test]
fn a_file_of_the_users_own_is_never_replaced() {
    for name in [
        "summary.csv",
        "sweep-more.csv",
        "run.json",
        "report.html",
        "scenario.toml",
        "charts",
    ] {
        let desk = desk();
        desk.write(&format!("out/{name}"), "{\"files\": [\"run.json\"]}");
        let before = desk.files("");
        desk.run(LONG_RUN).exits(2).says(name).says("in the way");
        assert!(desk.files("") == before);
    }
}

#[test]
fn a_picture_of_the_users_own_is_never_replaced() {
    let (desk, model) = (desk(), desk());
    let run = "run rule.toml --games 100 --show used --size 640x360 --out out";
    model.run(run).succeeds();
    let chart = model
        .files("")
        .into_keys()
        .find(|name| name.ends_with(".png"))
        .unwrap();
    desk.write(&chart, "mine");
    desk.run(run).exits(2).says("in the way");
    assert_eq!(
        desk.files("").into_keys().collect::<Vec<_>>(),
        [&chart, "rule.toml"]
    );
}

#[test]
fn an_edited_manifest_cannot_reach_other_files() {
    let desk = desk_with_report();
    let others = [
        "summary.csv",
        "out/notes.txt",
        "out/holiday.png",
        "out/deeper/summary.csv",
    ];
    others.iter().for_each(|name| desk.write(name, "mine"));
    let mut manifest: serde_json::Value = serde_json::from_str(&desk.read("out/run.json")).unwrap();
    let absolute = desk.path("summary.csv").display().to_string();
    let added = [
        "../summary.csv",
        "charts/../../summary.csv",
        "..\\summary.csv",
        &absolute,
        "notes.txt",
        "holiday.png",
        "deeper/summary.csv",
        "",
        ".",
    ];
    manifest["files"]
        .as_array_mut()
        .unwrap()
        .extend(added.map(Into::into));
    desk.write("out/run.json", format!("\u{feff}{manifest}"));
    desk.run(RUN).succeeds();
    others
        .iter()
        .for_each(|name| assert_eq!(desk.read(name), "mine"));
}

#[test]
fn the_scenario_being_read_is_never_overwritten() {
    let desk = desk_with_report();
    desk.write("out/scenario.toml", format!("# My notes\n{RULE}"));
    let before = desk.files("");
    desk.run("run out/scenario.toml --set n=2 --games 1e12 --out out/../out")
        .exits(2)
        .says("would overwrite");
    assert!(desk.files("") == before);
}

#[test]
fn a_folder_that_cannot_be_written_is_found_before_the_long_work() {
    let desk = desk();
    desk.write("out", "a file");
    desk.run(LONG_RUN).exits(2).says("not a folder");
    desk.run(&format!("{LONG_RUN}/inside"))
        .exits(2)
        .says("not a folder");
}

#[test]
fn a_failed_run_leaves_the_earlier_report_whole() {
    let desk = desk_with_report();
    let before = desk.files("");
    desk.run(&format!("{RUN} --set n=-3")).exits(2);
    assert!(desk.files("") == before);
}

#[test]
fn a_kill_during_the_work_leaves_the_earlier_report_whole() {
    let desk = desk_with_report();
    let before = desk.files("");
    let mut child = desk
        .command(&crate::common::words(LONG_RUN))
        .spawn()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(desk.files("") == before);
}

#[test]
fn runs_into_one_folder_at_once_leave_one_whole_report() {
    let desk = desk_with_report();
    let before = desk.files("");
    let start = |_| {
        desk.command(&crate::common::words(RUN))
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let children: Vec<_> = (0..4).map(start).collect();
    children
        .into_iter()
        .for_each(|mut child| assert!(child.wait().unwrap().success()));
    assert!(desk.files("") == before);
}

#[test]
fn a_closed_pipe_is_no_error() {
    for (line, code) in [
        (RUN, 0),
        ("roll zonal-command", 0),
        ("list --json", 0),
        ("completions bash", 0),
        ("--help", 0),
        ("run nothing", 2),
    ] {
        let (desk, (reader, writer)) = (desk(), std::io::pipe().unwrap());
        drop(reader);
        Ran::of(
            desk.command(&crate::common::words(line))
                .stdout(writer.try_clone().unwrap())
                .stderr(writer),
        )
        .exits(code);
        assert_eq!(desk.path("out/run.json").exists(), line == RUN);
    }
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let has_colour = |settings: &[(&str, &str)]| {
        Ran::of(
            desk()
                .command(&["run", "nothing"])
                .envs(settings.iter().copied()),
        )
        .stderr
        .contains('\u{1b}')
    };
    assert!(!has_colour(&[]) && has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    /// Runs with no room for a file of more than a few kilobytes.
    fn with_little_room(desk: &Desk, first: &str, line: &str) -> Ran {
        let script = format!("{first}; ulimit -c 0; ulimit -f 4; exec \"$0\" {line}");
        Ran::of(
            std::process::Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_friction")])
                .current_dir(desk.path("")),
        )
    }

    #[test]
    fn a_full_disk_leaves_the_earlier_report_whole_and_no_litter() {
        for desk in [desk_with_report(), desk()] {
            let (before, had_folder) = (desk.files(""), desk.path("out").exists());
            with_little_room(&desk, "trap '' XFSZ", &format!("{RUN} --seed 2"))
                .exits(1)
                .says("cannot write the report");
            assert!(desk.files("") == before && desk.path("out").exists() == had_folder);
        }
    }

    #[test]
    fn a_kill_while_writing_leaves_the_earlier_report_whole() {
        let desk = desk_with_report();
        let before = desk.files("");
        assert_eq!(
            with_little_room(&desk, "true", &format!("{RUN} --seed 2")).code,
            None
        );
        assert!(
            before
                .iter()
                .all(|(name, bytes)| desk.files("").get(name) == Some(bytes))
        );
        desk.run(RUN).succeeds();
        assert!(desk.files("") == before);
    }

    #[test]
    fn a_full_disk_leaves_the_scenario_whole_on_save() {
        let desk = desk();
        let long = format!("{RULE}\n#{}\n", "-".repeat(8000));
        desk.write("rule.toml", &long);
        let line = "tune rule.toml --vary n=1..2 --want 'highest used' --games 100 --no-charts --save best";
        with_little_room(&desk, "trap '' XFSZ", line).exits(1);
        assert!(desk.files("") == [("rule.toml".into(), long.into_bytes())].into());
    }

    #[test]
    fn a_read_only_folder_is_found_before_the_long_work() {
        let desk = desk();
        fs::create_dir(desk.path("out")).unwrap();
        fs::set_permissions(desk.path("out"), fs::Permissions::from_mode(0o555)).unwrap();
        Ran::of(desk.unprivileged().args(crate::common::words(LONG_RUN)))
            .exits(1)
            .says("cannot write the report into `out`");
    }

    #[test]
    fn no_link_inside_the_folder_is_followed() {
        for (link, target) in [
            ("out/summary.csv", "mine/precious"),
            ("out/charts", "mine"),
            ("out/.friction", "mine"),
        ] {
            let desk = desk_with_report();
            desk.write("mine/precious", "mine");
            fs::remove_file(desk.path(link)).ok();
            symlink(desk.path(target), desk.path(link)).unwrap();
            let before = desk.files("");
            assert_ne!(
                desk.run("run rule.toml --games 100 --show used --size 640x360 --out out")
                    .says("in the way")
                    .code,
                Some(0)
            );
            assert!(desk.files("") == before, "{link}");
        }
    }

    #[test]
    fn save_keeps_a_link_and_the_files_permissions() {
        let desk = desk();
        fs::set_permissions(desk.path("rule.toml"), fs::Permissions::from_mode(0o664)).unwrap();
        symlink("rule.toml", desk.path("link.toml")).unwrap();
        desk.run("tune link.toml --vary n=1..2 --want \"highest used\" --games 100 --no-charts --save best").succeeds();
        assert!(desk.path("link.toml").is_symlink() && desk.read("rule.toml").contains("best"));
        assert_eq!(
            fs::metadata(desk.path("rule.toml"))
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            0o664
        );
    }
}
