//! A study gives the page what it gives the command line.

use super::{built_in, each, source};
use crate::command::{Command, Flags, Request, Source, execute};
use crate::report::Report;
use crate::workbench::Workbench;
use serde_json::{Value, json};
use std::io::{Cursor, Read};

#[derive(Default)]
struct Worker {
    workbench: Workbench,
    bytes: Vec<Vec<u8>>,
}

impl Worker {
    fn outcome(&mut self, kind: &str, request: Value) -> Value {
        let outcome = self.workbench.answer(kind, &request.to_string(), &[], &());
        self.bytes = outcome.bytes;
        serde_json::from_str(&outcome.json).unwrap()
    }

    fn ask(&mut self, kind: &str, request: Value) -> Value {
        let mut outcome = self.outcome(kind, request);
        assert!(outcome["mistakes"].is_null(), "{outcome}");
        outcome["reply"].take()
    }

    fn study(&mut self, command: &str, name: &str, mut options: Value) -> Value {
        options["games"] = json!(200);
        let scenarios = [json!({ "name": name, "text": built_in(name), "builtIn": true })];
        self.ask(
            "study",
            json!({ "command": command, "scenarios": scenarios, "options": options }),
        )
    }

    fn bytes(&self, holder: &Value) -> &[u8] {
        &self.bytes[holder["bytes"].as_u64().unwrap() as usize]
    }
}

#[test]
fn the_files_the_zip_and_a_chart_are_those_of_the_command_layer() {
    let mut flags = Flags::default();
    flags.options.games = Some(200);
    flags.look.size = (600, 400);
    let scenarios = vec![Source::built_in("reaction-test").unwrap()];
    let Ok(Report::Study(studied)) = execute(
        &Request {
            command: Command::Run,
            scenarios,
            flags,
        },
        &(),
    ) else {
        panic!("the rule runs");
    };
    let wanted = studied.files(&()).unwrap().files;

    let mut worker = Worker::default();
    let answer = worker.study("run", "reaction-test", json!({ "size": [600, 400] }));
    let files = worker.ask("files", json!({ "report": answer["id"] }));
    let files = files.as_array().unwrap().iter();
    let files: Vec<_> = files
        .map(|file| {
            (
                file["path"].as_str().unwrap().to_owned(),
                worker.bytes(file).to_vec(),
            )
        })
        .collect();
    assert!(files == wanted);

    let zip = worker.ask("zip", json!({ "report": answer["id"] }));
    assert_eq!(zip["name"], "reaction-test.zip");
    let mut archive = zip::ZipArchive::new(Cursor::new(worker.bytes(&zip))).unwrap();
    assert_eq!(archive.len(), wanted.len());
    for (path, bytes) in &wanted {
        let mut found = Vec::new();
        archive
            .by_name(&format!("reaction-test/{path}"))
            .unwrap()
            .read_to_end(&mut found)
            .unwrap();
        assert!(found == *bytes, "{path}");
    }

    let png = worker.ask(
        "chartPng",
        json!({ "report": answer["id"], "chart": 0, "size": [600, 400], "theme": "light" }),
    );
    let path = format!("charts/{}.png", each(&answer["charts"], "name")[0]);
    assert!(wanted.contains(&(path, worker.bytes(&png).to_vec())));
}

#[test]
fn every_chart_has_a_table_of_its_figures() {
    let mut worker = Worker::default();
    for name in ["zonal-command", "activation-chart", "starter"] {
        let answer = worker.study("run", name, json!({ "engine": "simulate" }));
        assert_eq!(answer["simulated"], true);
        assert!(each(&answer["charts"], "title").len() > 2);
        for chart in 0..each(&answer["charts"], "title").len() {
            let table = worker.ask(
                "chartFigures",
                json!({ "report": answer["id"], "chart": chart }),
            );
            let (width, rows) = (
                table["headings"].as_array().unwrap().len(),
                table["rows"].as_array().unwrap(),
            );
            assert!(width > 1 && !rows.is_empty(), "{table}");
            assert!(
                rows.iter()
                    .all(|row| row.as_array().unwrap().len() == width),
                "{table}"
            );
        }
    }
}

#[test]
fn a_dice_question_gets_its_exact_odds_and_a_title_stays_text() {
    let mut worker = Worker::default();
    let typed = "2d6; 'hit' if d6 > 4 else \"miss\"";
    let scenario = worker.ask("dice", json!({ "question": typed }));
    let checked = worker.ask("check", json!({ "source": scenario }));
    assert_eq!(checked, json!({ "mistakes": [], "warnings": [] }));
    let options = json!({ "engine": "exact", "questions": [typed] });
    let answer = worker.ask(
        "study",
        json!({ "command": "odds", "scenarios": [], "options": options }),
    );
    assert_eq!(each(&answer["answer"], "topic")[0], "2d6");
    assert_eq!(answer["tables"][0]["rows"][5][1]["change"], "1/6");
    assert_eq!(answer["tables"][1]["rows"][0][1]["change"], "1/3");
    assert_eq!(answer["simulated"], false);
    let table = worker.ask(
        "chartFigures",
        json!({ "report": answer["id"], "chart": 0 }),
    );
    assert_eq!(each(&table["rows"][5], "text"), ["7", "16.7%"]);
    for width in [360, 800] {
        let chart = json!({
            "report": answer["id"], "chart": 0, "size": [width, 450], "theme": "dark",
            "title": "<script>",
        });
        let drawn = worker.ask("chartSvg", chart);
        let svg = drawn["svg"].as_str().unwrap();
        assert!(svg.contains("&lt;script&gt;") && !svg.contains("<script"));
    }
}

#[test]
fn each_command_has_its_answer() {
    let mut worker = Worker::default();
    let sweep = worker.study("sweep", "reaction-test", json!({ "vary": ["turns=2..3"] }));
    assert!(!each(&sweep["tables"], "title").is_empty());
    let tuned = worker.study(
        "tune",
        "dba-pips",
        json!({ "vary": ["turns=2..3"], "want": ["highest total_used"], "save": "long" }),
    );
    assert!(tuned["saved"].as_str().unwrap().ends_with("turns = 3\n"));
    let luck = worker.study("luck", "reaction-test", json!({ "seen": ["stalls=3"] }));
    assert!(
        luck["answer"][0]["sentences"][0]
            .as_str()
            .unwrap()
            .contains("comes")
    );
    assert!(
        luck["tables"][0]["headings"]
            .as_array()
            .unwrap()
            .contains(&json!("at 3"))
    );
    let rolled = worker.study("roll", "reaction-test", json!({}));
    let first_turn = &rolled["games"][0]["stages"][0];
    assert_eq!(first_turn["heading"], "Turn 1");
    assert!(each(&first_turn["lines"], "label").contains(&"orders"));
    assert!(worker.outcome("zip", json!({ "report": rolled["id"] }))["mistakes"].is_array());
    assert!(worker.outcome("files", json!({ "report": 99 }))["mistakes"].is_array());
}

#[test]
fn only_a_mistake_in_the_text_has_a_span() {
    let mut worker = Worker::default();
    let mut first_mistake = |text: &str, options: Value| {
        let study = json!({ "command": "run", "scenarios": [source(text)], "options": options });
        worker.outcome("study", study)["mistakes"][0].take()
    };
    assert_eq!(
        first_mistake("\nsteps.a = 'orders += round_up(1 / (d2 - 1))'", json!({}))["line"],
        2
    );
    let of_option = first_mistake("steps.a = 'orders += 1'", json!({ "set": ["base=1"] }));
    assert!(of_option["message"].is_string() && of_option["span"].is_null());
}

#[test]
fn a_first_look_at_a_slow_rule_plays_fewer_games_in_every_study() {
    let text = "turns = 2\nparameters.most = 2000\nsteps.act = 'repeat most { orders = d6 }'";
    let notes = |command: &str, mut options: Value, may_play_fewer: bool| {
        options["games"] = json!(40);
        options["engine"] = json!("simulate");
        options["mayPlayFewer"] = json!(may_play_fewer);
        let scenario = json!({ "name": "slow.toml", "text": text, "builtIn": false });
        let scenarios = Vec::from_iter((command != "odds").then_some(scenario));
        let request = json!({ "command": command, "scenarios": scenarios, "options": options });
        Worker::default().ask("study", request)["notes"].to_string()
    };
    let vary = ["most=2000,2001"];
    for (command, options) in [
        ("run", json!({})),
        ("sweep", json!({ "vary": vary })),
        ("tune", json!({ "vary": vary, "want": ["highest used"] })),
        ("luck", json!({ "seen": ["total_used=7"] })),
        ("luck", json!({ "seen": ["used=3,4"] })),
        ("odds", json!({ "questions": ["highest(500, 1000d20)"] })),
    ] {
        let cut = notes(command, options.clone(), true);
        for words in ["cut to ", " 32 ", "from the usual 40.", "Games to simulate"] {
            assert!(cut.contains(words), "{command}: {cut}");
        }
        assert!(!notes(command, options, false).contains("cut to"));
    }
}

#[test]
fn advice_names_no_flag() {
    let text = "turns = 2\nparameters.n = 1\n\
        steps.a = 'pick = choose(1, n); orders += pick'\n\
        measures.wait = 'first(orders > 1)'\nplayer.goal = 'highest used'\n\
        [sides.A]\n[sides.B]\nparameters.own = 1\n\
        steps.a = 'pick = choose(1, n); orders += pick * own'\n\
        [variants.meek]\nplayer.goal = 'lowest stalls'\n";
    for (command, options, advice) in [
        (
            "luck",
            json!({ "seen": ["used=1,1,1"] }),
            "lengthen the game",
        ),
        ("luck", json!({ "seen": ["wait=9"] }), "lengthen the game"),
        (
            "sweep",
            json!({ "vary": ["n=1,2", "n=3,4"] }),
            "between them",
        ),
        (
            "sweep",
            json!({ "vary": ["n=1..400", "turns=1..400"] }),
            "variants",
        ),
        (
            "sweep",
            json!({ "vary": ["own=1,2"], "side": ["A"] }),
            "side too",
        ),
        ("tune", json!({ "want": ["used near 2x"] }), "or 2.5"),
        (
            "tune",
            json!({ "want": ["highest control"], "games": 10 }),
            "give them one",
        ),
    ] {
        let study = json!({ "command": command, "scenarios": [source(text)], "options": options });
        let outcome = Worker::default().outcome("study", study);
        let given = outcome["mistakes"][0]["advice"].as_str();
        assert!(
            given.is_some_and(|given| given.ends_with(advice) && !given.contains("--")),
            "{options}: {outcome}"
        );
    }
}
