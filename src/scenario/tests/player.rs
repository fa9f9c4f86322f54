//! `[player]`, in a file's layers and by its paths.

use super::*;

const ARMIES: &str = r#"
    steps.go = "x"
    player.goal = "highest used"
    sides.North = {}
    sides.South.player.goal = "lowest stall.left"
    variants.rash.sides.South.player.plays = "random"
    variants.idle.player = { goal = "lowest used", plays = "random" }
    variants.heir = { from = "idle", player.plays = "best" }
"#;

/// The player of each case.
fn players(file: &ScenarioFile, flags: &[&str]) -> Vec<String> {
    let cases = every_case(file, &changes(flags));
    let line = |case: &String| case.lines().last().unwrap().replace("player ", "");
    cases.iter().map(line).collect()
}

#[test]
fn each_layer_changes_only_the_keys_that_it_states() {
    assert_eq!(players(&read("turns = 1"), &[]), ["- best"]);
    assert_eq!(
        players(&read(ARMIES), &[]),
        [
            "highest used best",
            "lowest stall.left best",
            "highest used best",
            "lowest stall.left random",
            "lowest used random",
            "lowest used random",
            "lowest used best",
            "lowest used best",
        ]
    );
}

#[test]
fn case_spaces_and_line_ends_are_forgiven() {
    for goal in [
        "  LOWEST \t Long Wait ",
        "Lowest\u{a0}Long Wait",
        "\\u006Cowest Long Wait",
    ] {
        let text = format!("\u{feff}[Player]\r\nGOAL = \"{goal}\"\r\nPlays = ' Random '\r\n");
        let player = read(&text).case(0, None, &[]).unwrap().player.clone();
        let goal = player.goal.unwrap();
        assert!(!goal.wants_highest && !player.plays_best);
        assert_eq!(
            (&*goal.measure.key, goal.measure.span.text()),
            ("long wait", "Long Wait")
        );
    }
}

#[test]
fn its_paths_are_there_though_the_file_has_no_player() {
    let file = read("turns = 1");
    let flags = ["Player.Goal=Lowest stalls", "player.plays = 'RANDOM'"];
    for change in changes(&flags) {
        file.check_path(&change, &[]).unwrap();
    }
    assert_eq!(players(&file, &flags), ["lowest stalls random"]);
    assert_eq!(file.value_at(0, None, "player.plays").unwrap(), "best");
}

#[test]
fn a_path_can_lead_to_one_sides_player() {
    for flag in [
        "sides.North.player.plays=random",
        "north.player.plays=random",
    ] {
        assert_eq!(
            players(&read(ARMIES), &[flag])[..2],
            ["highest used random", "lowest stall.left best"]
        );
    }
}

#[test]
fn a_side_and_parameter_of_the_same_names_win() {
    let text = "parameters = { goal = 3, player = 1 }\nsides = { player = {}, rival = {} }\n\
                sweeps.s.vary.'player.goal' = '1..3'";
    let file = read(text);
    let flags = ["player.goal=5", "player=2", "player.plays=random"];
    let cases = every_case(&file, &changes(&flags));
    assert_has(&cases[0], "parameters goal=5 player=2");
    assert_has(&cases[1], "parameters goal=3 player=2");
    assert_eq!(players(&file, &flags), ["- random", "- random"]);
    assert_eq!(
        players(&file, &["player.player.goal=lowest used"]),
        ["lowest used best", "- best"]
    );
}

#[test]
fn a_saved_sweep_varies_it() {
    let sweep = |vary: &str| format!("{ARMIES}\n[sweeps.s]\nvary = {{ {vary} }}");
    let file = read(&sweep(
        "player.goal = 'highest used, lowest stalls', \
         North.player.plays = 'best, random', South.player.plays = 'best, random'",
    ));
    let last: Vec<_> = (file.sweeps()[0].vary.iter())
        .map(|vary| vary.change(1))
        .collect();
    assert_has(&every_case(&file, &last)[0], "player lowest stalls random");
    assert_says(
        &refused(&sweep("player.plays = 'best, rndom'")),
        "cannot be `rndom`",
    );
}

#[test]
fn a_bad_flag_says_what_to_write() {
    let file = read(ARMIES);
    for (flag, words) in [
        ("player.plays=well", "\"best\" or \"random\""),
        ("player.plays=true", "\"best\" or \"random\""),
        ("player.goal=3", "cannot be `3`"),
        ("player.goal=length", "\"lowest length\""),
        ("player.gaol=lowest used", "`player.goal` or `player.plays`"),
        ("North.player.gaol=1", "`player.goal` or `player.plays`"),
        ("player.goal.x=1", "`player.goal` or `player.plays`"),
        ("playr.goal=lowest used", "did you mean `player`?"),
        ("Nrth.player.plays=best", "did you mean `North`?"),
    ] {
        let checked = Change::parse(flag).and_then(|change| file.check_path(&change, &[]));
        assert_says(&checked.unwrap_err(), words);
    }
}

#[test]
fn written_files_keep_each_change_to_it() {
    let flags = [
        "player.plays=random",
        "player.plays=best",
        "player.goal=highest my measure",
        "South.player.plays=best",
        "sides.North.player.goal=lowest stalls",
    ];
    for text in [
        ARMIES,
        "sides = { North = {}, South = {} }\nvariants.v.turns = 2",
    ] {
        let file = read(text);
        for pair in flags
            .iter()
            .flat_map(|one| flags.map(|other| [*one, other]))
        {
            let (changes, wanted) = (changes(&pair), players(&file, &pair));
            let as_run = read(&file.text_as_run(&changes));
            assert_eq!(players(&as_run, &[]), wanted, "{pair:?}");
            // A variant lays what it says of one side last, so it cannot undo that for all.
            let key = |flag: &str| flag.contains("goal");
            if !pair[0].starts_with("player")
                && pair[1].starts_with("player")
                && key(pair[0]) == key(pair[1])
            {
                continue;
            }
            let saved = file.with_variant_appended(text.as_bytes(), "new", "", 1, &changes, &[]);
            let saved = read(str::from_utf8(&saved.unwrap()).unwrap());
            assert_eq!(
                players(&saved, &[])[wanted.len()..],
                wanted[2..4],
                "{pair:?}"
            );
        }
    }
}
