//! Whatever runs with `--set` also runs from the file that it saves, and is the same rule.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::rules::code::Code;
use crate::rules::{Refusal, Rulebook};
use crate::scenario::{Case, Change, Constant, Mistakes, Rows, ScenarioFile, Units, library};

fn read(text: &str) -> Result<ScenarioFile, Mistakes> {
    ScenarioFile::read("rule.toml", text.as_bytes())
}

fn parse(flags: &[impl AsRef<str>]) -> Vec<Change> {
    flags
        .iter()
        .map(|flag| Change::parse(flag.as_ref()).unwrap())
        .collect()
}

/// The code of each case, as a run would make it.
fn codes(file: &ScenarioFile, changes: &[Change]) -> Result<Vec<Result<Code, Mistakes>>, Mistakes> {
    let unchanged = file.every_case(&[]).collect::<Result<Vec<_>, _>>()?;
    let rulebook = Rulebook::of_file(file, &unchanged, changes)?;
    let lower = |case: Result<Arc<Case>, _>| match rulebook.lower(&*case?) {
        Ok(program) => Ok(program.code),
        Err(Refusal::FailedCheck { mistake, .. }) => Err(vec![mistake]),
        Err(Refusal::Mistakes(mistakes)) => Err(mistakes),
    };
    Ok(file.every_case(changes).map(lower).collect())
}

fn first_message(text: &str) -> String {
    let baseline = read(text).and_then(|file| codes(&file, &[])?.remove(0));
    baseline.unwrap_err().remove(0).message
}

/// Gives how many cases ran with the flags.
fn assert_saved_file_is_the_same(file: &ScenarioFile, flags: &[impl AsRef<str>]) -> usize {
    let changes = parse(flags);
    let direct = codes(file, &changes).unwrap();
    let ran = direct.iter().flatten().count();
    if ran > 0 {
        let text = file.text_as_run(&changes);
        let saved = read(&text).and_then(|saved| codes(&saved, &[]));
        let saved = saved.unwrap_or_else(|mistakes| panic!("{}\n{text}", mistakes[0]));
        for (index, (direct, saved)) in direct.iter().zip(saved).enumerate() {
            let Ok(direct) = direct else { continue };
            let saved = saved.unwrap_or_else(|mistakes| panic!("{}\n{text}", mistakes[0]));
            assert!(*direct == saved, "case {index} differs:\n{text}");
        }
    }
    ran
}

/// Changes to everything that a case has. Many of them remove the only use of something.
fn flags_for(case: &Case, words: &[String]) -> Vec<String> {
    let mut flags = vec!["turns=3".to_owned()];
    let mut set = |path: String, values: &[&str]| {
        flags.extend(values.iter().map(|value| format!("{path}={value}")))
    };
    let words: Vec<&str> = words.iter().map(String::as_str).step_by(3).collect();
    let like = |value: &Constant| match value {
        Constant::Number(_) => vec!["0", "2"],
        Constant::YesNo(_) => vec!["true", "false"],
        Constant::Word(_) => words.clone(),
    };
    for parameter in &case.parameters {
        set(parameter.name.to_string(), &like(&parameter.value));
    }
    for variable in &case.state {
        let Some((fill, _)) = &variable.fill else {
            continue;
        };
        set(format!("state.{}", variable.name), &like(fill));
    }
    for zone in &case.zones {
        set(format!("zones.{}.units", zone.name), &["0", "2"]);
        if let Units::Named(units) = &zone.units {
            for unit in units {
                set(
                    format!("zones.{}.units.{}", zone.name, unit.name),
                    &["false"],
                );
            }
        }
    }
    for table in &case.tables {
        match &table.rows {
            Rows::Rolls { rows, .. } => {
                set(format!("tables.{}", table.name), &["[1, 1, 1, 2, 2, 2]"]);
                set(
                    format!("tables.{}.{}", table.name, rows[0].low),
                    &["1", "right"],
                );
            }
            Rows::Words(rows) => set(
                format!("tables.{}.{}", table.name, rows[0].0),
                &["1", "steady"],
            ),
        }
    }
    for deck in &case.decks {
        for card in &deck.cards {
            set(
                format!("decks.{}.cards.{}", deck.name, card.name),
                &["5", "false"],
            );
        }
    }
    let zone = &case.zones[0].name;
    let orders = format!("r = d6; points = r; orders[{zone}] += d2");
    for step in &case.steps {
        set(format!("steps.{}", step.name), &["false", &orders]);
    }
    for measure in &case.measures {
        set(format!("measures.{}", measure.name), &["used > 1"]);
    }
    for check in &case.checks {
        set(format!("checks.{}", check.sentence), &["true"]);
    }
    flags
}

#[test]
fn built_in_rules_run_the_same_from_the_files_that_they_save() {
    let mut runner = TestRunner::deterministic();
    for scenario in library::all() {
        let file = read(scenario.text).unwrap();
        let words: Vec<String> = file.words().iter().map(ToString::to_string).collect();
        let all = file.every_case(&[]).flatten();
        let choices: Vec<_> = all.map(|case| flags_for(&case, &words)).collect();
        let flag =
            (select(choices), any::<Index>()).prop_map(|(flags, index)| index.get(&flags).clone());
        let lists = prop::collection::vec(flag, 1..4);
        let mut ran = 0;
        for _ in 0..40 {
            let mut flags = lists.new_tree(&mut runner).unwrap().current();
            flags.retain(|flag| file.check_path(&parse(&[flag])[0], &[]).is_ok());
            ran += usize::from(assert_saved_file_is_the_same(&file, &flags) > 0);
        }
        assert!(
            ran >= 8,
            "only {ran} lists of changes ran for {}",
            scenario.name
        );
    }
}

#[test]
fn every_range_of_a_built_in_rule_can_be_swept() {
    for scenario in library::all()
        .iter()
        .filter(|scenario| scenario.name != "starter")
    {
        let file = read(scenario.text).unwrap();
        let baseline = file.every_case(&[]).next().unwrap().unwrap();
        for parameter in &baseline.parameters {
            let name = &parameter.name.shown;
            assert!(file.parameter_label(name).is_some(), "{name}");
            let vary = file.vary(name).unwrap();
            for index in 0..vary.len() {
                let change = [vary.change(index)];
                assert!(
                    codes(&file, &change).unwrap().iter().all(Result::is_ok),
                    "{}",
                    change[0]
                );
            }
        }
    }
}

const PACK: &str = r#"
    parameters = { mood = "wary", extra = 1, jokers = 1 }
    [decks.pack.cards]
    plain = 3
    joker = { count = "jokers", wild = true, bonus = 2, suit = "plain" }
    [steps]
    deal = """card = draw(pack); lucky = card.wild
        if lucky or card == joker or card.suit == plain or mood == wary { orders += 1 + card.bonus }"""
    more = 'if d6 > 3 { pace = "fast" }; orders += extra'
    [measures]
    quick = 'pace == "fast"'
    [variants.second]
    steps.last = { after = "more", text = "orders += extra if d2 == 1 else card.bonus" }
    [sweeps.jokers]
    vary = { decks.pack.cards.joker = "1..2" }
    [charts.jokers]
    kind = "sweep"
    sweep = "jokers"
"#;

#[test]
fn a_saved_file_runs_whatever_its_changes_lost() {
    let file = read(PACK).unwrap();
    for flags in [
        &["decks.pack.cards.joker=4"][..],
        &["decks.pack.cards.joker=false"],
        &["mood=fast"],
        &["steps.more=pace = \"fast\""],
        &["steps.more=pace = plain"],
        &["steps.more=pace = \"extra\" if d2 == 1 else \"fast\""],
        &["measures.quick=stall"],
        &["measures.quick=stall", "steps.deal=false"],
    ] {
        let Ok(direct) = codes(&file, &parse(flags)) else {
            panic!("{flags:?}")
        };
        let ran = assert_saved_file_is_the_same(&file, flags);
        assert!(ran > 0, "{flags:?}: {}", direct[0].as_ref().unwrap_err()[0]);
        // A saved file can be changed and saved in its turn.
        let saved = read(&file.text_as_run(&parse(flags))).unwrap();
        assert_eq!(assert_saved_file_is_the_same(&saved, &["extra=2"]), ran);
    }
}

#[test]
fn a_file_that_a_person_wrote_is_still_held_to_every_check() {
    let unread = "parameters = { base = 4, spare = 1 }\nsteps.s = 'orders += base'\n";
    for opening in [
        "",
        "# With luck\n",
        "# With --set base=4, try it\n",
        "# A note\n# With --set \"steps.s=orders += base\"\n",
        "# With --set \"base=4\"\n# With --measure \"m=used\"\n",
    ] {
        let message = first_message(&format!("{opening}{unread}"));
        assert_eq!(message, "nothing reads the parameter `spare`", "{opening}");
    }
    // As release 0.1.0 marks it. A slip that no change explains is still found.
    let saved = format!("# With --set \"steps.s=orders += base\"\n{unread}");
    assert!(codes(&read(&saved).unwrap(), &[]).unwrap()[0].is_ok());
    assert!(first_message(&saved.replace("+= base'", "+= bsae'")).contains("nothing sets `bsae`"));
    assert!(first_message(&saved.replace("+= base'", "+= army.size'")).contains("has no `size`"));
}

#[test]
fn an_added_measure_can_read_what_only_a_change_sets() {
    let step = "steps.points=r = d6; mood = \"glum\"; points = max(0, base + swing[r])";
    let lowered = |measure: &str| {
        let mut file = read(library::find("zonal-command").unwrap().text).unwrap();
        file.add_measure(measure).unwrap();
        codes(&file, &parse(&[step]))?
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        Ok::<_, Mistakes>(assert_saved_file_is_the_same(&file, &[step]))
    };
    for measure in ["ones=r == 1", "m=mood == glum", "m=mood == \"glum\""] {
        assert_eq!(lowered(measure), Ok(10), "{measure}");
    }
    assert!(
        lowered("m=q == 1").unwrap_err()[0]
            .message
            .contains("nothing sets `q`")
    );
}
