//! The command that a report gives, pasted into each shell that this computer has.

use crate::common::{Desk, Ran};
use std::path::Path;

const RULE: &str = r#"
turns = 2
steps.roll = "pips = d6; orders += pips; mood = 'bold' if pips > 3 else 'wary'"
steps.more = "orders += 1"
measures.moods = "mood"
[variants."Ney's $HOME & `co` ^ %PATH% \\ “50%”!"]
"#;
const AWKWARD: [&[&str]; 3] = [
    &[
        "run",
        "rule.toml",
        "--measure=m=pips != 1 and used > 2",
        "--measure=bold=mood == \"bold\" and mood != 'wary'",
        "--set=steps.more=orders += d2\norders += 1",
        "--variant=Ney's $HOME & `co` ^ %PATH% \\ “50%”!",
    ],
    &[
        "tune",
        "rule.toml",
        "--vary=turns=1,2",
        "--want=stall <= 25%",
        "--want=stall near 1%",
    ],
    &[
        "odds",
        "d6!>4",
        "d6! + 1",
        "'hit' if d6 > 3 else 'miss'",
        "2d6!",
    ],
];
const LEGACY: &str = "$PSNativeCommandArgumentPassing = 'Legacy'\n";

/// A shell's command, the name of its script, and the script's first lines.
const SHELLS: [(&str, &str, &str); 7] = [
    ("sh", "paste.sh", ""),
    // As at a prompt, where `!` calls up earlier commands.
    ("bash", "paste.sh", "set -o history -o histexpand\n"),
    ("zsh -f", "paste.sh", ""),
    ("pwsh -NoProfile -File", "paste.ps1", ""),
    // As Windows PowerShell 5.1 passes arguments on.
    ("pwsh -NoProfile -File", "paste.ps1", LEGACY),
    (
        "powershell -NoProfile -ExecutionPolicy Bypass -File",
        "paste.ps1",
        "",
    ),
    ("cmd /c", "paste.bat", "chcp 65001\r\n"),
];

#[test]
fn a_reports_command_repeats_it_in_every_shell() {
    let desk = Desk::new();
    desk.write("rule.toml", RULE);
    let mut repeats = Vec::new();
    for (number, arguments) in AWKWARD.iter().enumerate() {
        let out = format!("--out=first/{number}");
        desk.run_with(&[arguments, &["--games=50", "--no-charts", &out][..]].concat())
            .succeeds();
        let manifest = desk.read(&format!("first/{number}/run.json"));
        let manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
        let repeat = manifest["repeat"].as_str().unwrap();
        repeats.push(format!("{repeat} --out again/{number}\n"));
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_friction")).parent().unwrap();
    let usual = std::env::var_os("PATH").unwrap();
    let path = std::iter::once(programs.into()).chain(std::env::split_paths(&usual));
    let path = std::env::join_paths(path).unwrap();

    let mut tried = Vec::new();
    for (shell, script, opening) in SHELLS {
        let words: Vec<&str> = shell.split(' ').collect();
        // On Windows `bash` may be only the door to a Linux that is not there.
        let is_foreign = cfg!(windows) && script.ends_with(".sh");
        let has_it = |folder: std::path::PathBuf| {
            let name = format!("{}{}", words[0], std::env::consts::EXE_SUFFIX);
            folder.join(name).is_file()
        };
        if is_foreign || !std::env::split_paths(&usual).any(has_it) {
            continue;
        }
        desk.write(script, format!("{opening}{}", repeats.concat()));
        let mut command = desk.program(words[0]);
        let ran = Ran::of(command.args(&words[1..]).arg(script).env("PATH", &path)).succeeds();
        assert!(
            desk.files("again") == desk.files("first"),
            "{shell}: {ran:?}"
        );
        std::fs::remove_dir_all(desk.path("again")).unwrap();
        tried.push(shell);
    }
    println!("Tried {tried:?}");
    assert!(!tried.is_empty());
}
