//! One slip gets one message, and doing what it says gives a file or a command that runs.
//!
//! In each text, « and » mark what the advice replaces.

use crate::common::{Desk, Ran};
use Mend::{Above, Below, Code, Rest, Told};

#[derive(Clone, Copy)]
enum Mend {
    /// With the piece of the advice that stands between this pair of backticks, counted from 0.
    Code(usize),
    /// With all that follows these words of the advice.
    Rest(&'static str),
    /// By putting the last piece between backticks at the top of the file.
    Above,
    /// By putting the first such piece at the end.
    Below,
    /// The advice has these words, and a reader makes this of them.
    Told(&'static str, &'static str),
}

fn as_typed(text: &str) -> String {
    text.replace(['«', '»'], "")
}

fn mended(text: &str, mend: Mend, advice: &str) -> Option<String> {
    let code = |index: usize| advice.split('`').nth(2 * index + 1);
    let new = match mend {
        Code(index) => code(index)?,
        Rest(words) => advice.split_once(words)?.1,
        Above => {
            return Some(format!(
                "{}\n{}",
                advice.rsplit('`').nth(1)?,
                as_typed(text)
            ));
        }
        Below => return Some(format!("{}\n{}", as_typed(text), code(0)?)),
        Told(words, new) => advice.contains(words).then_some(new)?,
    };
    let kept = text.split(['«', '»']).step_by(2);
    Some(Vec::from_iter(kept).join(new))
}

/// `None` unless the command is refused with exactly one message.
fn only_advice(ran: &Ran) -> Option<&str> {
    let messages = ran.stderr.lines().filter(|line| line.starts_with("error"));
    let (_, advice) = ran.stderr.split_once("= help: ")?;
    (ran.code == Some(2) && messages.count() == 1).then(|| advice.lines().next())?
}

/// What goes wrong on the way from a slip to a run.
fn follow(text: &str, mend: Mend, attempt: impl Fn(&str) -> Ran) -> Result<(), String> {
    let refused = attempt(&as_typed(text));
    let fault = |what: &str| format!("{text}\n{what}:\n{}", refused.stderr);
    let advice = only_advice(&refused).ok_or_else(|| fault("does not get one message"))?;
    let mended = mended(text, mend, advice).ok_or_else(|| fault("gets other advice"))?;
    let ran = attempt(&mended);
    if ran.code == Some(0) {
        return Ok(());
    }
    Err(fault("gets advice that fails") + &mended + "\n" + &ran.stderr)
}

#[track_caller]
fn assert_all(results: impl Iterator<Item = Result<(), String>>) {
    let faults = Vec::from_iter(results.filter_map(Result::err));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// Each is the text of a step, the sections above it, and how it is mended.
#[track_caller]
fn assert_files_are_mended(slips: &[(&str, &str, Mend)]) {
    let desk = Desk::new();
    assert_all(slips.iter().map(|(step, sections, mend)| {
        let text = format!("{sections}\n[steps]\ngo = '''\n{step}'''\n");
        follow(&text, *mend, |text| {
            desk.write("rule.toml", text);
            desk.run("run rule.toml --no-charts --out out")
        })
    }));
}

#[track_caller]
fn assert_commands_are_mended(file: &str, slips: &[(&str, Mend)]) {
    let desk = Desk::new();
    desk.write("rule.toml", file);
    assert_all(slips.iter().map(|(line, mend)| {
        follow(line, *mend, |line| {
            desk.run(&format!("{line} --no-charts --out out"))
        })
    }));
}

const ZONES: &str = "[zones]\nleft.units = 2\nright.units = 2";
const SIDES: &str = "[sides.French]\nparameters.base = 1\n[sides.Spanish]\nparameters.base = 2";
const BATTLE: &str =
    "[battle]\n[sides.Red]\nzones.left.units = 2\n[sides.Blue]\nzones.left.units = 2";
const DICE: &str = "[parameters]\ndice = 2";

#[test]
#[rustfmt::skip]
fn notes_that_are_written_as_values() {
    let saxons = "[zones.left.units]\n\
        Housecarls = { «commander = 'Harold', weapon = 'axe'» }\n\
        Fyrd = { «commander = 'Gyrth', weapon = 'spear'» }\n\
        Slingers = { «figures = 12» }";
    assert_files_are_mended(&[
        ("orders = d6; results[left]['hold'] += 1", saxons, Code(1)),
        ("card = draw(pack); orders = 1", "[decks.pack.cards]\nace = { «suit = 'spades', art = 'sword'» }", Code(1)),
        ("orders = 1", "[parameters]\n«commander = 'Harold'»", Told("or remove it", "")),
        ("orders = 1", "[state]\n«commander = 'Harold'»", Told("or remove it", "")),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_with_spaces_and_signs() {
    assert_files_are_mended(&[
        ("orders = «british units»", "[parameters]\n«british units» = 6", Code(0)),
        ("orders = british_units", "parameters.«british units» = 6", Code(0)),
        ("orders = british_units", "[parameters]\n«'british units'» = 6", Code(1)),
        ("orders = «'british units' »", "[parameters]\n«'british units'» = 6", Code(1)),
        ("orders = «british units»", "[parameters]\n«'british units'» = 6", Code(0)),
        ("orders = «british units»", "[parameters]\nbritish_units = 6", Code(0)),
        ("orders = «british-units»", "[parameters]\n«british-units» = 6", Code(1)),
        ("orders = lost_men", "[state]\n«lost men» = 6", Code(0)),
        ("orders = morale_test[d2]", "«[tables.morale test]»\n1-2 = 1", Rest("write ")),
        ("orders = 1", "«[variants.long battle]»\nturns = 3", Rest("write ")),
        ("orders = armée", "[parameters]\n«armée» = 6", Told("\"armée\" =", "\"armée\"")),
        ("«my roll» = d6; orders = my_roll", "", Code(0)),
    ]);
}

#[test]
#[rustfmt::skip]
fn habits_of_rule_books() {
    assert_files_are_mended(&[
        ("orders = d6 >= quality", "[parameters]\nquality = «4+»", Code(0)),
        ("orders = d6 >= quality", "[parameters]\nquality = «'4+'»", Code(0)),
        ("orders = d6 >= Guard.quality", "[zones.army.units]\nGuard = { quality = «4+» }", Code(0)),
        ("quality = «4+»\norders = d6 >= quality", "", Code(0)),
        ("if d6 >= «4+» { orders = 1 }", "", Code(0)),
        ("orders = d100 <= chance", "[parameters]\nchance = «35%»", Code(0)),
        ("orders = (dice)d6", "[parameters]\ndice = «2d6»", Code(0)),
        ("«roll dice d6»\norders = roll", DICE, Code(0)),
        ("«roll 2d6»\norders = roll", "", Code(0)),
        ("orders = «roll dice d6»", DICE, Code(1)),
        ("orders = «roll d6»", "", Code(1)),
        ("orders = «dice d6»", DICE, Code(0)),
        ("orders = «diced6»", DICE, Code(0)),
        ("orders = 2 «x» dice", DICE, Code(0)),
        ("orders = «d66»", "", Code(0)),
    ]);
}

#[test]
#[rustfmt::skip]
fn habits_of_other_languages() {
    assert_files_are_mended(&[
        ("«for each unit in units» { orders[unit.zone] += 1 }", ZONES, Code(0)),
        ("«foreach z in zones» { orders[z] += 1 }", ZONES, Code(0)),
        ("orders[left] = sum(z.units «for every z in zones»)", ZONES, Code(0)),
        ("if d6 > 3 { orders = 1 } «elif» turn > 1 { orders = 2 }", "", Code(0)),
        ("«orders++»", "", Code(0)),
        ("orders «==» 1", "", Code(0)),
        ("if d6 > 3 «&&» turn > 1 { orders = 1 }", "", Code(0)),
        ("if d6 «is» 6 { orders = 1 }", "", Code(0)),
        ("if d6 > 3 «then\n  orders = 1\nelse\n  orders = 2\nend»", "", Told("between `{` and `}`", "{ orders = 1 } else { orders = 2 }")),
    ]);
}

#[test]
#[rustfmt::skip]
fn losses_endings_and_battles() {
    assert_files_are_mended(&[
        ("for z in zones { orders[z] = 1; «z.units -= 1» }", ZONES, Code(0)),
        ("orders[left] = 1; «left.units -= d3»", ZONES, Code(0)),
        ("orders[left] = 1; «left.units = left.units - 1»", ZONES, Code(0)),
        ("orders[left] = 1; «units -= 1»", ZONES, Code(0)),
        ("orders = 1; «enemy.left.units -= 1»", BATTLE, Code(0)),
        ("orders = 1; «enemy.units -= 2»", BATTLE, Code(0)),
        ("orders = 1; if d6 == 6 { «end» }", "", Code(0)),
        ("orders = 1; if d6 == 6 { «game over» }", "", Code(0)),
        ("orders = 1; if d6 == 6 { «stop» }", "", Code(1)),
        ("orders = base; if d6 == 6 { «win(French)» }", SIDES, Code(0)),
        ("orders = French.base + Spanish.base", SIDES, Below),
        ("orders = base; if side == French { orders += 1 }", SIDES, Below),
        ("orders = base + hits; enemy.hits += 1", SIDES, Below),
        ("orders = enemy.base", "«»\n[parameters]\nbase = 1", Told("two sides", "[sides.Red]\n[sides.Blue]\n[battle]")),
    ]);
}

#[test]
fn an_attribute_that_should_change_is_moved_to_state() {
    let desk = Desk::new();
    let step = "[steps]\ngo = 'for z in zones { orders[z] = «z.morale» > 0; «z.morale» -= 1 }'";
    desk.write(
        "rule.toml",
        format!("zones.left.morale = 3\n{}", as_typed(step)),
    );
    let refused = desk
        .run("check rule.toml")
        .says("list `morale` under [state]");
    let step = mended(step, Code(1), only_advice(&refused).unwrap()).unwrap();
    desk.write(
        "rule.toml",
        format!("state.morale.left = 3\n[zones.left]\n{step}"),
    );
    desk.run("check rule.toml").succeeds();
}

#[test]
#[rustfmt::skip]
fn the_mistakes_that_the_manual_lists() {
    let table = "[tables.swing]\n1-3 = 1\n";
    let [overlap, backward, short] = ["«3»-6 = 2", "«6-4» = 2", "4-«6» = 2"].map(|row| format!("{table}{row}"));
    let twins = "variants.one.steps.«extra» = { after = 'go', text = 'orders += 1' }\n\
        variants.two.steps.extra = { after = 'go', text = 'orders += 2' }\n\
        variants.both.from = ['two', 'one']";
    assert_files_are_mended(&[
        ("orders = base", "[«paramters»]\nbase = 1", Code(0)),
        ("orders = 1", "«[parameters]\nturns = 3»", Told("to the top of the file", "turns = 3")),
        ("orders = 1", "variants.short.turns = 2\nvariants.other.from = '«shrot»'", Code(0)),
        ("orders = 1", twins, Code(0)),
        ("orders = «bonsu» + «bonsu»\norders += «bonsu»", "[parameters]\nbonus = 1", Code(0)),
        ("bonus += 1; orders = bonus; bonus -= 1", "«[parameters]»\nbonus = 1", Told("to [state]", "[state]")),
        ("orders = 1; roll = d6", "[measures]\n«»", Code(0)),
        ("«left» = d6; orders[right] = «left»", ZONES, Told("rename the variable", "roll")),
        ("if general == «1» { orders[general] = 1 }", &format!("parameters.general = 'left'\n{ZONES}"), Code(0)),
        ("orders[general] = 1", &format!("parameters.general = '«lefft»'\n{ZONES}"), Code(0)),
        ("if mood == \"fit\" { orders = 1 }", "parameters.mood = 'tired'", Above),
        ("if mood == \"woundid\" { orders = 1 }", "parameters.mood = '«wounded»'", Code(0)),
        ("orders = swing[d6]", &overlap, Told("one row only", "4")),
        ("orders = swing[d6]", &backward, Rest("first: ")),
        ("orders = swing[2d6]", &short, Told("12", "12")),
        ("x = d6; if x == 5 or «6» { orders = 1 }", "", Told("or x == 6`", "x == 6")),
        ("roll = d6; if «2 <= roll <= 4» { orders = 1 }", "", Code(2)),
        ("if d6 «=» 6 { orders = 1 }", "", Code(0)),
        ("roll = d6; if «roll == 3-4» { orders = 1 }", "", Code(0)),
        ("orders = «d6 / 2»", "", Told("`round_down(A / B)`", "round_down(d6 / 2)")),
        ("«if d6 == 1 { orders = 1 } else if d6» == 2 { orders = 2 }", "", Told("`roll = d6`", "roll = d6; if roll == 1 { orders = 1 } else if roll")),
        ("orders = «max(2d6)»", "", Code(0)),
        ("orders = «highest(d8, d6)»", "", Code(2)),
        ("orders = d6 in «4..2»", "", Code(0)),
        ("x[\"hit\"] += 1; x[\"«hitt»\"] += 1; orders = x[\"hit\"]", "", Code(0)),
        ("orders = 1", "[zones.van.units]\nGuard = { «zone = 'van'» }", Told("list it under", "")),
        ("roll = d6; if «roll» { orders = 1 }", "", Code(0)),
        ("«orders += 1»", ZONES, Code(0)),
    ]);
}

#[test]
fn a_far_fetched_name_is_not_offered() {
    let desk = Desk::new();
    for (written, known) in [("Harold", "hold"), ("spear", "speed"), ("rally", "ready")] {
        desk.write(
            "rule.toml",
            format!("parameters.{known} = 1\nsteps.go = 'orders = {known} + {written}'"),
        );
        let refused = desk.run("check rule.toml").exits(2);
        assert!(
            !refused.stderr.contains("did you mean"),
            "{}",
            refused.stderr
        );
    }
}

#[test]
#[rustfmt::skip]
fn a_dot_in_a_name_of_a_path() {
    let file = r#"
        decks.pack.cards = { "St. Cyr" = 2, "No.1" = 1 }
        steps.go = "card = draw(pack); orders = base"
        steps."2. Rally" = "orders += 1"
        sides."U.S." = { parameters.base = 1 }
        sides."Gen. Lee" = { parameters.base = 2 }"#;
    assert_commands_are_mended(file, &[
        (r#"run rule.toml --set "«decks.pack.cards.St. Cyr»=3""#, Code(0)),
        (r#"sweep rule.toml --vary "«decks.pack.cards.no.1»=1,2""#, Code(0)),
        (r#"run rule.toml --set "«Gen. Lee.base»=3""#, Code(0)),
        (r#"run rule.toml --set "«sides.Gen. Lee.base»=3""#, Code(0)),
        (r#"run rule.toml --set "«steps.2. Rally»=orders += 2""#, Code(0)),
        (r#"run rule.toml --set "«U.S..base»=3""#, Code(0)),
    ]);
}

const TWO_ARMIES: &str = "
    parameters.base = 1
    sides.French.parameters.bonus = 3
    sides.Spanish.parameters.bonus = 0
    steps.go = 'orders = base + bonus'
    measures.wanted = '4'";

#[test]
#[rustfmt::skip]
fn wishes() {
    let tune = |wish: &str| format!("tune rule.toml --vary base=1..3 {wish}");
    assert_commands_are_mended(TWO_ARMIES, &[
        (&tune(r#"--want «"orders = wanted"»"#), Told(r#""orders near wanted""#, r#""orders near wanted""#)),
        (&tune(r#"--want «"orders = 2..6"»"#), Rest("write ")),
        (&tune(r#"«--want "French.orders >= 6"»"#), Code(0)),
        (&tune(r#"«--want "highest orders.Spanish"»"#), Code(0)),
    ]);
}

#[test]
fn tune_offers_one_side_where_the_sides_pull_apart() {
    let desk = Desk::new();
    desk.write("rule.toml", TWO_ARMIES);
    let tune = |more: &str| {
        desk.run(&format!(
            "tune rule.toml --vary base=1..3 --no-charts --out out {more}"
        ))
    };
    let tip = r#"--side "French""#;
    tune(r#"--want "orders >= 6""#).exits(1).prints(tip);
    tune(r#"--want "highest orders""#).succeeds().prints(tip);
    // The winner makes the sides level, and is not what was meant.
    tune(r#"--vary Spanish.bonus=0..3 --want "highest orders""#).prints(tip);
    let helped = format!(r#"--want "orders >= 6" {tip}"#);
    for needless in [
        &helped,
        r#"--want "orders >= 2""#,
        r#"--want "highest wanted""#,
    ] {
        let ran = tune(needless).succeeds();
        assert!(!ran.stdout.contains("does worst"), "{}", ran.stdout);
    }
}

#[test]
fn a_word_that_only_a_sweep_gives_is_meant() {
    let rule = |policy: &str| {
        format!(
            "parameters.policy = {policy}\nsteps.go = 'orders = 2 if policy == \"neediest\" else 1'\n"
        )
    };
    let saved_sweep = rule("'even'") + "sweeps.all.vary.policy = 'even, neediest'";
    let with_range = rule("{ value = 'even', range = 'even, neediest' }");
    for (file, line) in [
        (
            &rule("'even'"),
            "sweep rule.toml --vary policy=even,neediest",
        ),
        (
            &rule("'even'"),
            "sweep rule.toml --vary policy=even,neediest --set turns=3",
        ),
        (
            &rule("'even'"),
            r#"tune rule.toml --vary policy=even,neediest --want "highest orders""#,
        ),
        (&saved_sweep, "run rule.toml"),
        (&with_range, "sweep rule.toml --vary policy"),
    ] {
        let desk = Desk::new();
        desk.write("rule.toml", file);
        desk.run(&format!("{line} --no-charts --out out"))
            .succeeds();
        desk.run("run out/scenario.toml --no-charts --out again")
            .succeeds();
        // A repeat from the saved file saves the same file.
        if !line.contains("--set") {
            let repeat = line.replace("rule.toml", "out/scenario.toml");
            desk.run(&format!("{repeat} --no-charts --out repeat"))
                .succeeds();
            assert_eq!(
                desk.read("repeat/scenario.toml"),
                desk.read("out/scenario.toml")
            );
        }
    }
    // A sweep does not vouch for its own slips.
    let desk = Desk::new();
    desk.write("rule.toml", with_range);
    desk.run("sweep rule.toml --vary policy=even,neediset --out out")
        .exits(2)
        .says("did you mean `neediest`?");
}

#[test]
fn a_slip_in_a_question_or_a_flag_gets_advice_that_fits_it() {
    let desk = Desk::new();
    desk.write("rule.toml", "steps.a = 'order = d6'");
    for (command, advice) in [
        ("check rule.toml", "did you mean `orders`?"),
        ("odds \"2d6 vs 3d6\"", "put `;` between"),
        ("odds \"2d6, 3d6\"", "put `;` between"),
        ("odds \"d6 x 10\"", "write `*`"),
        ("odds \"roll = d6\"", "only a rule's steps"),
        ("odds 4dF", "number of faces"),
        ("odds d%", "`d%` is `d100`"),
        ("run zonal-command base=4", "`--set base=4`"),
    ] {
        desk.run(command).exits(2).says(advice);
    }
}
