//! Slips that leave a rule able to run: what is warned of, what is not, and where it shows.

use crate::common::{Desk, in_repository};
use friction::{Mistake, Options, Scenario};

fn warnings(text: &str) -> Vec<Mistake> {
    let scenario = Scenario::from_bytes("rule.toml", text.as_bytes());
    let outline = scenario.and_then(|scenario| scenario.roll(&Options::new()));
    outline
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .warnings()
}

fn texts_in(folder: &str) -> Vec<String> {
    let files = std::fs::read_dir(in_repository(folder)).unwrap();
    files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect()
}

fn slip(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("tests/data/slips/{name}.toml"))).unwrap()
}

/// The one warning of a file, in words. The line that it offers must silence it.
#[track_caller]
fn only_warning(text: &str) -> String {
    let found = warnings(text);
    let [warning] = &found[..] else {
        panic!("{found:#?}\n{text}");
    };
    assert!(warning.span().is_some(), "{warning:?}");
    let advice = warning.advice().unwrap();
    let line = advice.rsplit('`').nth(1).unwrap();
    let left = warnings(&format!("{line}\n{text}"));
    assert!(
        line.starts_with("meant = ") && left.is_empty(),
        "{advice}\n{left:#?}"
    );
    format!("{}; {advice}", warning.message())
}

#[track_caller]
fn warns(text: &str, words: &str) {
    let said = only_warning(text);
    assert!(said.contains(words), "{said}");
}

#[track_caller]
fn is_quiet(text: &str) {
    let found = warnings(text);
    assert!(found.is_empty(), "{found:#?}\n{text}");
}

#[test]
fn each_known_slip_gets_one_warning_that_names_it() {
    let slips = texts_in("tests/data/slips");
    assert_eq!(slips.len(), 12);
    for text in slips {
        let first = text.lines().next().unwrap();
        let said = only_warning(&text);
        let message = said.split("; ").next().unwrap();
        assert!(
            message.contains(first.strip_prefix("# warning names: ").unwrap()),
            "{said}"
        );
    }
}

#[test]
fn the_advice_on_each_known_slip_mends_it() {
    let mended = |name: &str, advised: &str, old: &str, new: &str| {
        let text = slip(name);
        warns(&text, advised);
        let text = text.replace(old, new);
        is_quiet(&text);
        let options = Options::new().engine(friction::Engine::Exact);
        let results = Scenario::from_bytes(name, text.as_bytes())
            .unwrap()
            .run(&options)
            .unwrap();
        move |measure: &str, right: f64| {
            let case = results.cases().last().unwrap();
            let figure = case.figure(measure).unwrap().exact().unwrap();
            assert!((figure - right).abs() < 0.005, "{measure}: {figure}");
        }
    };
    mended(
        "count-of-a-sum",
        "`(2d6 >= 7)`",
        "count(2d6 >= 7)",
        "2d6 >= 7",
    )("orders", 21.0 / 36.0);
    mended(
        "double-zero",
        "write `100` in place of `00`",
        " 00 =",
        " 100 =",
    )("orders", 0.59);
    let (list, rows) = (
        "[0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3]",
        "{ 2-4 = 0, 5-7 = 1, 8-10 = 2, 11-12 = 3 }",
    );
    mended(
        "list-with-modifier",
        "from `2 = ...` to `12 = ...`",
        list,
        rows,
    )("orders", 48.0 / 36.0);
    let (twice, once) = ("orders += d6 if d6", "roll = d6; orders += roll if roll");
    mended("two-rolls-for-one", "`roll = d6`", twice, once)("orders", 2.5);
    let state = "[state]\ncasualties = 0\n[steps]";
    // The zones are made big enough to bear any loss.
    let text = slip("state-forgotten");
    warns(&text, "write `casualties = 0` under [state]");
    is_quiet(
        &text
            .replace("[steps]", state)
            .replace("units = 3", "units = 10"),
    );
    mended(
        "variant-card",
        "did you mean `red`?",
        "cards.rde",
        "cards.red",
    )("is_red", 0.75);
    mended(
        "variant-deck",
        "did you mean `bag`?",
        "decks.bga",
        "decks.bag",
    )("is_red", 0.75);
    mended(
        "variant-measure",
        "did you mean `is_red`?",
        ".is_rde",
        ".is_red",
    )("is_red", 0.5);
    mended("variant-row", "did you mean `run`?", ".runn", ".run")("move", 3.0);
    mended(
        "variant-unit",
        "did you mean `Crossbows`?",
        ".Crosbows",
        ".Crossbows",
    )("orders", 5.0 / 6.0);
    mended(
        "word-in-a-step",
        "did you mean `fresh`?",
        "\"frseh\"",
        "\"fresh\"",
    )("orders", 0.86);
    mended(
        "word-in-a-table",
        "did you mean `charge`?",
        "\"chrage\"",
        "\"charge\"",
    )("charges", 1.0 / 3.0);
}

#[test]
fn no_rule_that_comes_with_friction_gets_a_warning() {
    for text in [texts_in("scenarios"), texts_in("tests/data/house-rules")].concat() {
        is_quiet(&text);
    }
}

const BAG: &str =
    "decks.bag.cards = { red = 3, blue = 3 }\nsteps.a = 'c = draw(bag); orders += c == red'\n";

#[test]
fn a_name_that_a_layer_adds_is_held_against_those_beside_it() {
    warns(
        &format!("{BAG}sides.A.decks.bag.cards.bleu = 1"),
        "new card `bleu`, and leaves `blue`",
    );
    let heir = "variants.a.decks.bag.cards.green = 1\nvariants.b = { from = 'a', decks.bag.cards.gren = 2 }";
    warns(&format!("{BAG}{heir}"), "`gren`, and leaves `green`");
    let own_side = "sides.A = {}\nvariants.a.sides.A.decks.bag.cards.Blu = 1";
    warns(&format!("{BAG}{own_side}"), "`Blu`");
    warns(
        "zones.centre.units = 1\nsteps.a = 'orders[centre] += d6'\nsides.A.zones.center.units = 2",
        "new zone `center`",
    );
    warns(
        "sides = { A = {}, B = {} }\nbattle.decks.bag.cards = { red = 1, blue = 1 }\n\
         steps.a = 'c = draw(bag); orders += c == red'\nvariants.a.battle.decks.bag.cards.bllue = 2",
        "`bllue`",
    );
    is_quiet(&format!(
        "{BAG}variants.a.decks.bag.cards = {{ green = 1, red2 = 1 }}"
    ));
    is_quiet(&format!(
        "{BAG}variants.a.decks.bag.cards = {{ blue = 1, blues = 1 }}"
    ));
    is_quiet(&format!(
        "{BAG}variants.a.steps.aa = {{ after = 'a', text = 'orders += 1' }}"
    ));
}

#[test]
fn what_changes_nothing_is_pointed_out() {
    warns(
        &format!("{BAG}decks.spare.cards.x = 1"),
        "nothing takes a card from the deck `spare`",
    );
    let file = "steps.a = 'orders += d6'\n\
        variants.aide = { parameters.aides = 1, steps.a = 'orders += d6 + aides' }\n";
    warns(
        &format!("{file}variants.more.parameters.aides = 2"),
        "the parameter `aides`",
    );
    warns(
        &format!("parameters.aides = 0\n{file}variants.more.parameters.aides = 2"),
        "`aides`",
    );
    is_quiet(&format!("parameters.aides = 0\n{file}"));
    is_quiet(
        "parameters.n = 1\nsteps.a = 'orders += n'\nvariants.a = { parameters.n = 6, steps.a = 'orders += d6' }",
    );
    is_quiet(&format!(
        "{file}variants.more = {{ from = 'aide', parameters.aides = 2 }}"
    ));

    let moods = "parameters.mood = 'wary'\ntables.pace = { wary = 1, eager = 2 }\nsteps.a = 'orders += pace[mood]'\n";
    is_quiet(moods);
    warns(
        &format!("{moods}variants.a.tables.pace.rash = 3"),
        "nothing reaches the row `rash`",
    );
    is_quiet(&format!(
        "{moods}variants.a = {{ tables.pace.rash = 3, parameters.mood = 'rash' }}"
    ));
}

#[test]
fn a_word_that_is_nearly_another_is_warned_of_however_often_it_is_typed() {
    let test = "steps.a = 'x = react[d3]; orders += x == charge'\n";
    warns(
        &format!("{test}tables.react = ['charge', 'chrage', 'chrage']"),
        "`chrage` is nearly `charge`",
    );
    is_quiet(&format!("{test}tables.react = ['charge', 'hold', 'bold']"));
    is_quiet(&format!(
        "words = ['charged']\n{test}tables.react = ['charge', 'charged', 'hold']"
    ));
    warns(
        "steps.a = 'results[army][t[d3]] += 1'\ntables.t = ['advance', 'advnace', 'advance']",
        "`advnace` is nearly `advance`",
    );
    warns(
        "sides = { A.zones.centre = {}, B.zones.center = {} }\nsteps.a = 'for z in zones { orders[z] = 1 }'",
        "spell them alike",
    );
    warns(&BAG.replace("blue", "rde"), "`rde` is nearly `red`");
    is_quiet("zones.a.units = ['Guard', 'Guards']\nsteps.a = 'orders += d2'");
    is_quiet(
        "tables.t = ['hit', 'hits']\nsteps.a = 'x = t[d2]; orders += (x == hit) + 2 * (x == hits)'",
    );
}

#[test]
fn a_table_is_held_against_its_dice() {
    let rule = |rows: &str, roll: &str, more: &str| {
        format!(
            "parameters.bonus = 0\ntables.t = {rows}\nsteps.a = 'r = {roll}; orders += t[r] + bonus'\n{more}"
        )
    };
    let (six, eight) = ("[1, 1, 2, 2, 3, 3]", "{ 1-3 = 1, 4-6 = 2, 7-8 = 3 }");
    warns(
        &rule(six, "2d6 + bonus", ""),
        "show 2 to 12, but the table `t` has rows for 1 to 6",
    );
    warns(
        &rule("{ 0 = 9, 1-9 = 1 }", "d10 + bonus", ""),
        "write `10` in place of `0`",
    );
    warns(
        &rule(eight, "d6", ""),
        "no roll reaches row 7-8 of the table `t`: `r` gives 1 to 6",
    );
    warns(&rule(eight, "d6 + bonus", ""), "row 7-8");
    warns(
        &rule(six, "d4", ""),
        "row 5 of the table `t`, nor one other",
    );
    warns(&rule("{ 1-6 = 1, '7+' = 2 }", "d6", ""), "row 7");
    warns(&rule(six, "d6", "variants.a.tables.t.7 = 4"), "row 7");
    warns(&rule("{ 11-56 = 1 }", "10 * d6 + d6", ""), "show 11 to 66");
    is_quiet(&rule("{ 2-8 = 1 }", "highest(2d6) + d6", ""));
    let ranged = rule("{ 00 = 9, 01-99 = 1 }", "d100 + bonus", "");
    warns(
        &ranged.replace("bonus = 0", "bonus = { value = 0, range = '-5..5' }"),
        "`00`",
    );

    is_quiet(&rule(six, "d6 + bonus", "").replace("bonus = 0", "bonus = 2"));
    is_quiet(&rule(
        eight,
        "d6 + bonus",
        "variants.a.parameters.bonus = 1",
    ));
    is_quiet(&rule(eight, "d6 + bonus", "sweeps.s.vary.bonus = '0..2'"));
    is_quiet(&rule(eight, "d6 + (2 if turn > 3 else 0)", ""));
    is_quiet(&rule(
        "{ '0 or less' = 0, 1-6 = 1, '7+' = 2 }",
        "d6 + bonus",
        "",
    ));
    is_quiet(&rule("{ 1-6 = 1, otherwise = 2 }", "d6", ""));
    is_quiet(&rule("{ '-5..5' = 1 }", "2d6 - 7 + bonus", "").replace("bonus = 0", "bonus = 1"));
    is_quiet(&rule("[0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3]", "2d6 - 1", ""));
    is_quiet(&rule("{ 11-36 = 0, 41-66 = 1 }", "10 * d6 + d6", ""));
}

#[test]
fn a_variable_that_was_meant_to_last_is_found() {
    let zones = "turns = 9\nzones = { a.units = 2, b.units = 2 }\nparameters.limit = 3\nchecks.c = 'limit > 0'\n";
    let rule = |steps: &str| format!("{zones}steps.a = '{steps}'\n");
    for steps in [
        "orders[a] += not tired; if d6 == 1 { tired = true }",
        "if not tired { orders[a] += 1; tired = d6 == 1 }",
        "for z in zones { orders[z] = 1 - tired[z]; if d6 == 1 { tired[z] = 1 } }",
        "for z in zones { tired += d6 == 1 }; if tired >= limit { end game }",
        "tired = tired + d2; if tired > 5 { end game }",
        "if tired and d6 > 3 { tired = false }; orders[a] += not tired; if d6 == 1 { tired = true }",
        "x = roll(5d6); tired += count(x == 5); if tired >= 6 { end game }",
        "if d6 == 6 { tired = min(2, tired + 1) }; orders[a] += 2 - tired",
        "tired += d6; orders[a] += min(3, tired); tired -= orders[a]",
        "if turn == 1 { tired = d6 }; orders[a] += tired",
    ] {
        warns(&rule(steps), "`tired` is not in [state]");
        is_quiet(&format!(
            "{}state.tired = {}",
            rule(steps),
            if steps.contains("not") { "false" } else { "0" }
        ));
    }
    let weather = "tables.next = { fair = ['fair', 'rain'], rain = ['rain', 'rain'] }\n\
        steps.a = 'sky = next[sky][d2]; orders += sky == rain'\n";
    warns(weather, "write `sky = \"fair\"` under [state]");
    is_quiet(&format!("{weather}state.sky = 'fair'"));
    is_quiet(&rule(
        "n = d3; if n > 0 { orders[a] += 1; n -= 1 }; if n > 0 { orders[b] += 1; n -= 1 }",
    ));
    is_quiet(&rule("n = n + d6; n = n + d6; orders[a] += n"));
    let set_up = "steps.s = { when = 'start', text = 'morale = d6' }";
    warns(
        &(rule("morale -= d2 - 1; orders[a] += morale > 0") + set_up),
        "gone after turn 1",
    );
    warns(
        &(rule("hits += d2") + "measures.m = 'last(hits)'"),
        "`last` sees only",
    );

    is_quiet(&(rule("hits += d2") + "measures.m = 'last(total(hits))'"));
    is_quiet(&rule(
        "if not done { done = d6 > 3 }; if not done { orders[a] += 1 }",
    ));
    is_quiet(&rule("for z in zones { orders[z] = spare; spare = d2 }"));
    is_quiet(&rule("repeat until n > 9 { n = n + d6 }; orders[a] += n"));
    is_quiet(&rule(
        "for z in zones { hits += d6 }; if hits >= 12 { end game }",
    ));
    is_quiet(&rule("orders[a] += not tired; tired = d6 == 1").replace("turns = 9", "turns = 1"));
}

#[test]
fn a_condition_that_can_never_hold_is_found() {
    let rule = |steps: &str| {
        format!(
            "parameters.p = 0\ntables.t = ['go', 'halt']\nsteps.a = 'w = t[d2]; r = d6 + p; orders += w == go; orders += r > 1; {steps}'"
        )
    };
    for (steps, words) in [
        (
            "orders += d6 > 6",
            "`d6 > 6` can never hold: here `d6` can only be 1 to 6",
        ),
        ("orders += 2d6 in 0..1", "2 to 12"),
        (
            "if r >= 4 { orders += 1 } else if r >= 5 { orders += 2 }",
            "`r` can only be 3 or less",
        ),
        ("orders += r < 2 and r > 5", "`r > 5`"),
        ("orders += w == go and w == halt", "`w` can only be `go`"),
        ("orders += d6! == 6", "1 to 5 or 7 or more"),
        ("x = roll(5d6); orders += count(x == 6) > 5", "0 to 5"),
        ("orders += turn == 0", "1 or more"),
        ("orders += 2 * d3 == 5", "2, 4 or 6"),
        (
            "if highest(3d6) == 7 { x = 1 }; orders += x == 1",
            "`highest(3d6) == 7`",
        ),
        ("x = roll(2d6); orders += count(x >= 7)", "`(sum(x) >= 7)`"),
        ("orders += count(2d6 <= 7)", "no die can show 7"),
    ] {
        warns(&rule(steps), words);
    }
    for steps in [
        "orders += r > 6",
        "orders += p > 0",
        "orders += turn > 30",
        "orders += d6! > 6",
        "orders += count(2d6 >= 6)",
        "if false { orders += 1 }",
        "x = d6; if x < 3 { x = 9 }; orders += x == 9",
        "repeat 3 { x = 7; if d2 == 1 { stop }; x = 1 }; orders += x == 7",
    ] {
        is_quiet(&rule(steps));
    }
    let by_variant = "steps.a = 'r = d6'\nsteps.b = 'orders += r > 6'\n";
    warns(by_variant, "`r > 6`");
    is_quiet(&format!("{by_variant}variants.big.steps.a = 'r = d8'"));
}

#[test]
fn slips_with_causes_of_their_own_each_get_a_warning() {
    let found = warnings("steps.a = 'orders += count(2d6 >= 7) + seen; seen = d6 > 7'");
    assert_eq!(found.len(), 3, "{found:#?}");
}

#[test]
fn signs_the_wrong_way_round_are_warned_of() {
    warns(
        "state.n = 0\nsteps.a = 'n =+ 1; orders += n'",
        "write `n +=`",
    );
    warns(
        "state.n = 0\nsteps.a = 'n =- 1; orders += -n'",
        "write `n -=`",
    );
    is_quiet("steps.a = 'n=-1; m = - 1; orders += n * m'");
}

#[test]
fn a_meant_line_below_a_heading_is_told_to_move_up() {
    for heading in [
        "parameters",
        "tables",
        "steps",
        "measures",
        "variants.a",
        "decks.bag.cards",
    ] {
        let desk = Desk::new();
        let steps = if heading == "steps" { "" } else { "[steps]\n" };
        desk.write(
            "rule.toml",
            format!("[{heading}]\nmeant = ['x']\n{steps}a = 'orders += d6'"),
        );
        let ran = desk
            .run("check rule.toml")
            .exits(2)
            .says("move this line to the top");
        assert_eq!(ran.stderr.matches("error:").count(), 1, "{}", ran.stderr);
    }
}

fn desk_with_a_slip() -> Desk {
    let desk = Desk::new();
    let slip = format!(
        "{BAG}parameters.n = 1\nchecks.c = 'n > 0'\nvariants.a.decks.bag.cards.\"<b>lue\" = 1"
    );
    desk.write(
        "club/rule.toml",
        slip.replace("blue = 3", "\"<b>blue\" = 3"),
    );
    desk
}

#[test]
fn every_command_shows_a_warning_and_strict_stops_at_it() {
    let desk = desk_with_a_slip();
    for command in [
        "check club/rule.toml",
        "run club/rule.toml --games 100 --no-charts",
        "compare club/rule.toml --games 100 --no-charts",
        "sweep club/rule.toml --vary n=1,2 --games 100 --no-charts",
        "tune club/rule.toml --want \"highest orders\" --games 100 --no-charts",
        "luck club/rule.toml orders=3 --games 100",
        "roll club/rule.toml",
    ] {
        let before = desk.files("");
        desk.run(&format!("{command} --strict"))
            .exits(2)
            .says("warning: this adds a new card");
        assert_eq!(desk.files(""), before);
        desk.run(command)
            .succeeds()
            .says("warning: this adds a new card")
            .says("club/rule.toml:5:");
        let json = desk.run(&format!("{command} --json")).succeeds().json();
        assert_eq!(json["warnings"][0]["line"], 5, "{command}");
    }
    assert_eq!(
        desk.run("check club/rule.toml --quiet").succeeds().stderr,
        ""
    );
    desk.run("check club/rule.toml --quiet --strict")
        .exits(2)
        .says("warning:");
    let checked = desk
        .run("check club/rule.toml --json --strict")
        .exits(2)
        .json();
    desk.write("wrong.toml", "steps.a = 'orders += x'");
    let refused = desk.run("check wrong.toml --json").exits(2).json();
    let keys =
        |entry: &serde_json::Value| Vec::from_iter(entry.as_object().unwrap().keys().cloned());
    assert_eq!(keys(&checked["warnings"][0]), keys(&refused["mistakes"][0]));
}

#[test]
fn a_report_opens_with_its_warnings_and_names_no_folder() {
    let desk = desk_with_a_slip();
    desk.run("run club/rule.toml --games 100 --no-charts --out out")
        .succeeds();
    for (page, answer) in [
        ("out/report.html", "id=\"answer\""),
        ("out/report.md", "\n## "),
    ] {
        let page = desk.read(page);
        let (top, _) = page.split_once(answer).unwrap();
        assert!(
            top.contains("Line 5 of") && top.contains("&lt;b&gt;lue"),
            "{top}"
        );
        assert!(!page.contains("club/"));
    }
}

#[test]
fn flags_are_warned_of_too_and_what_is_meant_is_saved() {
    let desk = Desk::new();
    let rule = "parameters.b = 0\ntables.t = { 1-6 = 1, 7-8 = 2 }\nsteps.a = 'r = d6; orders += t[r + b]'\n";
    desk.write("rule.toml", rule);
    desk.run("check rule.toml --strict").exits(2);
    desk.run("check rule.toml --strict --set b=1").succeeds();
    desk.run("sweep rule.toml --strict --vary b=0..2 --games 100 --no-charts")
        .succeeds();
    desk.write("rule.toml", format!("meant = [' T ']\n{rule}"));
    desk.run("check rule.toml --measure \"m=r == 7\"")
        .says("`r == 7` can never hold");
    desk.run("run rule.toml --strict --set turns=3 --games 100 --no-charts --out out")
        .succeeds();
    desk.run("check out/scenario.toml --strict").succeeds();
}
