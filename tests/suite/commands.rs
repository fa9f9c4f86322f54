//! `new`, `list`, `check`, `roll`, `completions` and `--help`, forgiving flags, and the commands in
//! the manual.

use crate::common::{Desk, in_repository, words};

#[test]
fn new_writes_a_starter_that_runs_and_never_overwrites() {
    let desk = Desk::new();
    desk.run("new mine")
        .succeeds()
        .prints("friction run mine.toml");
    desk.run("run mine --games 100 --no-charts").succeeds();
    desk.write("mine.toml", "my edits");
    desk.run("new mine.toml --from command-cards")
        .exits(2)
        .says("already exists");
    assert_eq!(desk.read("mine.toml"), "my edits");
    desk.run("new cards.toml --from command-cards").succeeds();
    assert_eq!(
        desk.read("cards.toml"),
        std::fs::read_to_string(in_repository("scenarios/command-cards.toml")).unwrap()
    );
    desk.run("new other.toml --from nothing").exits(2);
    assert!(!desk.path("other.toml").exists());
}

#[test]
fn every_listed_scenario_can_be_rolled_by_name_from_any_folder() {
    let desk = Desk::new();
    let (list, text) = (
        desk.run("list --json").succeeds().json(),
        desk.run("list").succeeds().stdout,
    );
    let scenarios = list["scenarios"].as_array().unwrap();
    assert_eq!(
        scenarios.len(),
        std::fs::read_dir(in_repository("scenarios"))
            .unwrap()
            .count()
    );
    for name in scenarios
        .iter()
        .map(|scenario| scenario["name"].as_str().unwrap())
    {
        assert!(text.lines().any(|line| line.starts_with(name)), "{name}");
        desk.run(&format!("roll {name}"))
            .succeeds()
            .prints("Turn 1");
    }
    assert!(desk.files("").is_empty());
}

#[test]
fn a_file_comes_before_a_built_in_scenario_of_its_name() {
    let desk = Desk::new();
    desk.write(
        "zonal-command.toml",
        "steps.roll = 'orders += 1'\n[variants.mine]",
    );
    desk.run("check zonal-command")
        .succeeds()
        .prints("baseline and mine")
        .says("not the built-in");
    desk.write("notepad.toml.txt", "");
    desk.run("check notepad.toml")
        .exits(2)
        .says("did you mean `notepad.toml.txt`?");
}

#[test]
fn check_gives_its_mistakes_as_json_with_their_places() {
    let desk = Desk::new();
    desk.write(
        "rule.toml",
        "[parameters]\nbase = 1\n[steps]\nroll = 'orders += base + bsae'",
    );
    let mistake = &desk.run("check rule.toml --json").exits(2).json()["mistakes"][0];
    assert_eq!(
        (&mistake["source"], &mistake["line"], &mistake["column"]),
        (&"rule.toml".into(), &4.into(), &26.into())
    );
}

#[test]
fn the_dice_that_roll_shows_give_the_orders_that_it_shows() {
    let desk = Desk::new();
    let json = desk.run("roll zonal-command --json").succeeds().json();
    let turns = json["games"][0]["turns"].as_array().unwrap();
    assert_eq!(turns.len(), 24);
    for turn in turns {
        let dice = turn["events"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|event| event["kind"] == "die");
        let dice: Vec<usize> = dice
            .map(|event| event["value"].as_u64().unwrap() as usize)
            .collect();
        assert_eq!(dice.len() - 1, [1, 2, 3, 3, 4, 5][dice[0] - 1]);
        for zone in 0..3 {
            assert_eq!(
                turn["zones"][zone]["orders"],
                dice[1..]
                    .iter()
                    .filter(|&die| (die - 1) / 2 == zone)
                    .count()
            );
        }
    }
    let text = |flags: &str| {
        desk.run(&format!("roll zonal-command {flags}"))
            .succeeds()
            .stdout
    };
    assert!(text("").contains(&format!(
        "Turn 1\n  points     d6 rolls {}, points = ",
        turns[0]["events"][0]["value"]
    )));
    assert!(text("") == text("--seed 1") && text("") != text("--seed 2"));
}

#[test]
fn roll_shows_where_a_modified_roll_reads_a_table() {
    let desk = Desk::new();
    desk.write(
        "rule.toml",
        "turns = 1\ntables.signal = { 1-4 = 0, '5+' = 1 }\n\
         steps.plain = 'orders = signal[3d1]'\nsteps.helped = 'orders = signal[3d1 + 2]'",
    );
    desk.run("roll rule.toml")
        .succeeds()
        .prints("plain 3d1 rolls 1 1 1, orders[army] = 0")
        .prints("helped 3d1 rolls 1 1 1, signal is read at 5, orders[army] = 1");
}

#[test]
fn roll_shows_the_turns_that_led_to_an_error() {
    let desk = Desk::new();
    desk.write("rule.toml", "steps.pay = 'orders += 2 - turn'");
    let ran = desk
        .run("roll rule.toml")
        .exits(2)
        .prints("Turn 3")
        .says("turn 3");
    assert!(!ran.stdout.contains("Turn 4"));
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let desk = Desk::new();
    desk.write(
        "rule.toml",
        "title = \"a\\u001b[2Jb\"\nsteps.roll = 'orders += 1'",
    );
    assert!(
        !desk
            .run("run rule.toml --games 10 --no-charts")
            .succeeds()
            .stdout
            .contains('\u{1b}')
    );
}

#[test]
fn a_command_pasted_from_a_blog_or_typed_in_cmd_gives_the_same_figures() {
    let table = |line: &str| {
        let desk = Desk::new();
        desk.run_with(&line.split(' ').collect::<Vec<_>>())
            .succeeds();
        desk.read("out/sweep.csv")
    };
    let clean = table(
        "sweep zonal-command --vary base=2,3 --variant pull --show on_target --games 1000 --no-charts --out out",
    );
    for typed in [
        "Sweep Zonal-Command –vary “base=2, 3” –variant Pull –show ON_TARGET –games 1k –no-charts –out out",
        "sweep zonal-command --vary 'base = 2, 3' --variant 'pull' --show on_target --games 1,000 --no-charts --out=out",
        "sweep zonal-command --vary base=2, 3 --variant pull --show on_target --games 1e3 --engine BOTH --no-charts --out out",
    ] {
        assert_eq!(table(typed), clean, "{typed}");
    }
}

#[test]
fn help_leads_with_examples_and_ends_with_the_expert_flags() {
    let desk = Desk::new();
    for command in ["run", "compare", "sweep", "tune", "luck"] {
        let help = desk.run(&format!("{command} --help")).succeeds().stdout;
        let places = [
            "Examples:",
            "Usage:",
            "--set <",
            "--out <",
            "For experts:",
            "--threads",
        ]
        .map(|part| help.find(part).unwrap());
        assert!(places.is_sorted(), "{help}");
    }
    desk.run("completions bash")
        .succeeds()
        .prints("--no-sweeps")
        .prints("odds");
}

/// Runs a command of the manual or the help in less time: a few games check the figures, and
/// nothing is drawn.
fn run_quickly(desk: &Desk, line: &str) -> crate::common::Ran {
    let mut words = words(line.trim().trim_start_matches("friction"));
    let is_study = ["run", "compare", "sweep", "tune"].contains(&words[0]);
    words.extend(
        (is_study || ["luck", "odds"].contains(&words[0]))
            .then_some("--games=2000")
            .filter(|_| !line.contains("--games")),
    );
    words.extend(is_study.then_some("--no-charts"));
    desk.run_with(&words).succeeds()
}

#[test]
fn every_example_in_the_help_works() {
    let desk = Desk::new();
    for command in [
        "", "run", "compare", "sweep", "luck", "odds", "roll", "check", "tune",
    ] {
        let help = desk.run(&format!("{command} --help")).succeeds().stdout;
        let examples: Vec<&str> = help
            .lines()
            .filter(|line| line.starts_with("  friction "))
            .collect();
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            run_quickly(&desk, example.trim().split("  ").next().unwrap());
        }
    }
}

/// In a `console` block, a line after `$ ` is run, and each line below it must be printed. `...`
/// stands for the rest.
#[test]
fn the_manuals_commands_print_what_it_shows() {
    for page in ["docs/tuning.md", "docs/commands.md"] {
        let (desk, text) = (
            Desk::new(),
            std::fs::read_to_string(in_repository(page)).unwrap(),
        );
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|block| block.split("```").next().unwrap());
        let examples: Vec<&str> = blocks
            .flat_map(|block| block.split("\n$ ").skip(1))
            .collect();
        assert!(!examples.is_empty());
        for example in examples {
            let mut lines = example.lines();
            let ran = run_quickly(&desk, lines.next().unwrap());
            lines
                .filter(|line| *line != "...")
                .fold(ran, |ran, line| ran.prints(line));
        }
    }
}
