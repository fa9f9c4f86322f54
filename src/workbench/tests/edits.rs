//! Each edit changes the lines that it must, and no others.

use super::{ODD, ask, built_in, each, mistakes_in, plain, side, variant};
use serde_json::{Value, json};

fn edited(text: &str, layer: Value, edit: Value) -> String {
    let reply = ask(
        "edit",
        json!({ "text": text, "layer": layer, "edit": edit }),
    );
    reply.unwrap()["text"].as_str().unwrap().to_owned()
}

fn refusal(text: &str, layer: Value, edit: Value) -> String {
    let reply = ask(
        "edit",
        json!({ "text": text, "layer": layer, "edit": edit }),
    );
    reply.unwrap_err()[0]["message"]
        .as_str()
        .unwrap()
        .to_owned()
}

fn keys(path: &str) -> Vec<&str> {
    path.split('/').collect()
}

fn set(path: &str, value: &str) -> Value {
    json!({ "kind": "set", "path": keys(path), "value": value })
}

fn rename_row(grid: &str, row: &str, name: &str) -> Value {
    json!({ "kind": "renameRow", "grid": keys(grid), "row": row, "name": name })
}

fn remove_row(grid: &str, row: &str) -> Value {
    json!({ "kind": "removeRow", "grid": keys(grid), "row": row })
}

fn add_row(grid: &str, name: &str) -> Value {
    json!({ "kind": "addRow", "grid": keys(grid), "name": name })
}

fn paste(grid: &str, text: &str) -> Value {
    json!({ "kind": "paste", "grid": keys(grid), "text": text })
}

/// The edit must turn `old` into `new`, and leave every other byte.
#[track_caller]
fn assert_change(text: &str, layer: Value, edit: Value, old: &str, new: &str) {
    assert!(text.contains(old));
    assert_eq!(edited(text, layer, edit), text.replacen(old, new, 1));
}

#[test]
fn the_gaps_of_a_chart_outlast_its_edits() {
    let text = "[tables.t]\n11-13 = 0\n21-23 = 1\n31-32 = 2\n33 = 3\n\n\
                [steps]\nread = 'orders = t[10 * d3 + d3]'\n";
    for (edit, old, new) in [
        (set("tables/t/21-23", "5"), "21-23 = 1", "21-23 = 5"),
        (
            remove_row("tables/t", "21-23"),
            "11-13 = 0\n21-23 = 1",
            "11-30 = 0",
        ),
        (rename_row("tables/t", "21-23", "21-24"), "21-23", "21-24"),
        (add_row("tables/t", "34"), "33 = 3\n", "33 = 3\n34 = 3\n"),
    ] {
        assert_change(text, plain(), edit, old, new);
    }
    let pasted = |rows| mistakes_in(&edited(text, plain(), paste("tables/t", rows)));
    assert_eq!(pasted("11-13\t0\n21-33\t1"), [] as [Value; 0]);
    assert!(pasted("11-12\t0\n21-33\t1")[0].to_string().contains("gap"));
}

#[test]
fn a_value_is_changed_where_it_is_written() {
    for (path, value, old, new) in [
        ("parameters/bonus/value", "+2", "Bonus = 1 ", "Bonus = 2 "),
        ("parameters/drilled/value", "false", "TRUE", "false"),
        (
            "parameters/mood/value",
            "wary",
            "VALUE = \"eager\"",
            "VALUE = \"wary\"",
        ),
        (
            "title",
            "A \"new\" one",
            "\"Odd ways 🎲\"",
            r#""A \"new\" one""#,
        ),
        ("state/reserve/right", "3", "right = 1 }", "right = 3 }"),
        ("tables/average/4", "9", "3, 4,\n", "3, 9,\n"),
        (
            "tables/split/3-4",
            "7",
            "\"3 and 4\" = −1",
            "\"3 and 4\" = 7",
        ),
        (
            "tables/reaction/eager/3-4",
            "run",
            "3–4 = \"walk\"",
            "3–4 = \"run\"",
        ),
        ("tables/rounds/2/far", "4", "far = 1", "far = 4"),
        (
            "zones/right/units/levy/quality",
            "2",
            "quality = 5",
            "quality = 2",
        ),
        (
            "zones/left/units/Cross.bows/quality",
            "2",
            ".quality = 4",
            ".quality = 2",
        ),
        (
            "zones/left/units/Cross.bows/quality",
            "",
            ".quality = 4",
            " = {}",
        ),
        ("zones/left/units/Knights/rash", "", ", rash = true", ""),
        (
            "decks/chits/cards/1/count",
            "5",
            "cards.1 = 2",
            "cards.1 = 5",
        ),
        (
            "decks/chits/cards/1/bold",
            "true",
            "cards.1 = 2",
            "cards.1 = { count = 2, bold = true }",
        ),
        ("turns", "6", "'Mood' }\n", "'Mood' }\nturns = 6\n"),
    ] {
        assert_change(ODD, plain(), set(path, value), old, new);
    }
}

#[test]
fn a_key_for_several_rolls_is_split_when_one_of_them_changes() {
    let (old, new) = (
        "\"1, 6\" = 1, 2 = 0, \"3 and 4\" = −1, 5 = 2, about = \"Ends alike.\"",
        "1 = 1, 2 = 0, \"3 and 4\" = −1, 5 = 2, about = \"Ends alike.\", 6 = 3",
    );
    assert_change(ODD, plain(), set("tables/split/6", "3"), old, new);
}

#[test]
fn a_variant_states_only_its_change_and_a_reset_takes_it_back() {
    let text = built_in("zonal-command");
    let end = "zones.right.units = 0\n";
    for (path, value, line) in [
        ("parameters/base/value", "5", "parameters.base = 5"),
        ("tables/swing/3-4", "1", "tables.swing.3-4 = 1"),
        ("zones/left/units", "2", "zones.left.units = 2"),
        ("turns", "6", "turns = 6"),
    ] {
        let changed = edited(text, variant("broken wing"), set(path, value));
        assert_eq!(changed, text.replace(end, &format!("{end}{line}\n")));
        let reset = json!({ "kind": "reset", "path": keys(path) });
        assert_eq!(edited(&changed, variant("broken wing"), reset), text);
    }
}

#[test]
fn rows_of_rolls_give_way_to_each_other() {
    let text = built_in("zonal-command");
    let old = "1-2 = \"left\"\n3-4 = \"centre\"\n5-6 = \"right\"\n";
    for (edit, new) in [
        (
            rename_row("tables/where", "1-2", "1-3"),
            "1-3 = \"left\"\n4 = \"centre\"\n5-6 = \"right\"\n",
        ),
        (
            rename_row("tables/where", "1-2", "1"),
            "1 = \"left\"\n2-4 = \"centre\"\n5-6 = \"right\"\n",
        ),
        (
            remove_row("tables/where", "3-4"),
            "1-4 = \"left\"\n5-6 = \"right\"\n",
        ),
        (
            add_row("tables/where", "3"),
            "1-2 = \"left\"\n3 = \"right\"\n4 = \"centre\"\n5-6 = \"right\"\n",
        ),
        (
            add_row("tables/where", ""),
            &format!("{old}7 = \"right\"\n"),
        ),
    ] {
        assert_change(text, plain(), edit, old, new);
    }
}

#[test]
fn a_new_row_is_written_like_its_neighbours() {
    assert_change(
        ODD,
        plain(),
        add_row("tables/average", ""),
        "4, 5, ",
        "4, 5, 5, ",
    );
    assert_change(
        ODD,
        plain(),
        add_row("decks/chits/cards", ""),
        "\"bonus\"\n",
        "\"bonus\"\ncards.4 = 1\n",
    );
    let heading = "# under a heading\n";
    let new = format!("{heading}\n[zones . right . units . \"Old guard\"]\nquality = 5\n");
    assert_change(
        ODD,
        plain(),
        add_row("zones/right/units", "Old guard"),
        heading,
        &new,
    );
}

#[test]
fn a_removed_row_leaves_its_comment_and_leaves_the_variants() {
    assert_change(
        ODD,
        plain(),
        remove_row("decks/chits/cards", "1"),
        "cards.1 = 2   #",
        "#",
    );
    let text = edited(ODD, plain(), remove_row("zones/left/units", "Knights"));
    assert!(!text.contains("Knights") && text.contains("{ from = \"Wary\" }   # inline"));
    let cards = built_in("command-cards");
    let (old, new) = (
        "keenness = 0\n",
        "keenness = 0\ndecks.command.cards.tactic = false\n",
    );
    assert_change(
        cards,
        variant("biggest card"),
        remove_row("decks/command/cards", "tactic"),
        old,
        new,
    );
}

#[test]
fn a_renamed_zone_or_word_is_renamed_wherever_it_is_used() {
    for (text, grid, row) in [
        (built_in("zonal-command"), "zones", "left"),
        (built_in("command-cards"), "zones", "left"),
        (built_in("activation-chart"), "tables/moves", "free"),
        (built_in("activation-chart"), "tables/chart", "steady"),
        (built_in("warmaster"), "zones", "army"),
        (ODD, "zones", "right"),
        (ODD, "tables/speed", "run"),
    ] {
        for name in ["Van", "first line"] {
            let renamed = edited(text, plain(), rename_row(grid, row, name));
            assert!(renamed.contains(name));
            assert_eq!(mistakes_in(&renamed), [] as [Value; 0], "{renamed}");
        }
    }
    let edit = json!({
        "kind": "renameColumn", "grid": keys("zones/left/units"),
        "column": "quality", "name": "grade",
    });
    assert_eq!(edited(ODD, plain(), edit), ODD.replace("quality", "grade"));
}

#[test]
fn a_renamed_card_takes_no_roll_or_attribute_of_that_spelling_along() {
    assert_change(
        ODD,
        plain(),
        rename_row("decks/chits/cards", "1", "7"),
        "cards.1",
        "cards.7",
    );
    let text = "decks.d.cards.rash = { rash = true }\nsteps.a = 'c = draw(d); orders += c.rash'";
    assert_change(
        text,
        plain(),
        rename_row("decks/d/cards", "rash", "bold"),
        "rash",
        "bold",
    );
}

#[test]
fn pasted_rows_become_the_grid() {
    // Its published figures would go too.
    let text = &built_in("activation-chart").replace(", published = ", ", about = ");
    let rows = "Unit\tDistance\tRating\tEscort\r\nBondi\t3\tregular\t\r\n\
                \"Hird, old\"\t1\tuntried\tyes\r\n";
    let old = &text[text.find("units.Shieldmaidens").unwrap()
        ..text.find("\n[sides.Vikings.zones.centre").unwrap()];
    let new = "units.Bondi = { rating = \"regular\", distance = 3 }\n\
               units.\"Hird, old\" = { distance = 1, rating = \"untried\", escort = true }\n";
    assert_change(
        text,
        side("Vikings"),
        paste("zones/left/units", rows),
        old,
        new,
    );

    let zonal = built_in("zonal-command");
    let old = "1 = -2\n2 = -1\n3-4 = 0\n5 = +1\n6 = +2";
    assert_change(
        zonal,
        plain(),
        paste("tables/swing", "1-3,−1\n4+,1"),
        old,
        "1-3 = -1\n\"4 or more\" = 1",
    );
    let mut across = paste("tables/swing", "3\t4\n");
    across["at"] = json!({ "row": "5", "column": "value" });
    assert_change(zonal, plain(), across, "5 = +1\n6 = +2", "5 = 3\n6 = 4");
}

#[test]
fn changes_are_kept_as_a_variant_and_the_plain_rule_goes_back() {
    let earlier = built_in("command-cards");
    let mut text = earlier.replace(
        "orders[focus] = tactic_orders }'''\n\n[m",
        "orders[focus] = 1 }'''\nextra = \"orders[left] += 1\"\n\n[m",
    );
    for edit in [
        set("parameters/need/value", "3"),
        set("decks/command/cards/forward/left", ""),
        remove_row("decks/command/cards", "probe left"),
        json!({ "kind": "keepAsVariant", "name": "Mine", "earlier": earlier }),
    ] {
        text = edited(&text, plain(), edit);
    }
    let variant = text
        .strip_prefix(earlier)
        .unwrap_or_else(|| panic!("{text}"));
    for line in [
        "[variants.Mine]",
        "parameters.need = 3",
        "decks.command.cards.forward.left = 0",
        "decks.command.cards.\"probe left\" = false",
        "steps.extra = { after = \"order\", text = \"orders[left] += 1\" }",
        "orders[focus] = 1 }",
    ] {
        assert!(variant.contains(line), "{variant}");
    }

    let earlier = built_in("activation-chart");
    let text = edited(
        earlier,
        side("Vikings"),
        set("zones/left/units/Bondi/distance", "12"),
    );
    let text = edited(
        &text,
        plain(),
        json!({ "kind": "keepAsVariant", "name": "far", "earlier": earlier }),
    );
    let (old, new) = (
        "parameters.pass = 5\n",
        "\n[variants.far]\nsides.Vikings.zones.left.units.Bondi.distance = 12\n",
    );
    assert_eq!(text, earlier.replace(old, &format!("{old}{new}")));
}

#[test]
fn a_variant_is_renamed_and_removed_wherever_it_is_named() {
    let text = built_in("zonal-command");
    let rename = json!({ "kind": "renameVariant", "variant": "gentle swing", "name": "mild one" });
    assert_eq!(
        edited(text, plain(), rename),
        text.replace("gentle swing", "mild one")
    );
    let removed = edited(
        text,
        plain(),
        json!({ "kind": "removeVariant", "variant": "gentle swing" }),
    );
    assert!(
        removed.contains("variants = [\"baseline\"]\n")
            && !removed.contains("gentle")
            && !removed.contains("\n\n\n")
    );
}

#[test]
fn every_question_on_the_menu_suits_its_rule() {
    for rule in crate::scenario::library::all() {
        let form = ask("form", json!({ "text": rule.text, "layer": plain() })).unwrap();
        let mut text = rule.text.to_owned();
        for id in each(&form["offers"], "id") {
            text = edited(&text, plain(), json!({ "kind": "addQuestion", "id": id }));
        }
        assert!(text.len() > rule.text.len());
        assert_eq!(mistakes_in(&text), [] as [Value; 0], "{}", rule.name);
    }
}

#[test]
fn an_edit_that_cannot_be_made_says_why() {
    let zonal = built_in("zonal-command");
    for (text, layer, edit, why) in [
        (
            zonal,
            plain(),
            set("parameters/base/value", "1.5"),
            "not a whole number",
        ),
        (
            zonal,
            plain(),
            set("parameters/base/value", "many"),
            "must be a whole number",
        ),
        (zonal, plain(), set("turns", "0"), "from 1 to 10,000"),
        (zonal, plain(), set("tables/swing/1", ""), "needs a value"),
        (
            zonal,
            plain(),
            set("steps/points/text", "1"),
            "no longer there",
        ),
        (zonal, plain(), add_row("zones", "LEFT"), "is taken"),
        (
            zonal,
            plain(),
            add_row("tables/swing", "high"),
            "not a roll",
        ),
        (
            zonal,
            variant("pull"),
            add_row("zones", "reserve"),
            "cannot add",
        ),
        (
            zonal,
            variant("pull"),
            remove_row("zones", "left"),
            "cannot take `left` away",
        ),
        (
            zonal,
            plain(),
            paste("tables/swing", "1-2\t0\n2\t1"),
            "overlap",
        ),
        (
            zonal,
            plain(),
            paste("zones", &"a\t1\n".repeat(5_000)),
            "too large",
        ),
        (
            zonal,
            plain(),
            json!({ "kind": "addVariant", "name": "Pull" }),
            "is taken",
        ),
        (
            zonal,
            plain(),
            json!({ "kind": "keepAsVariant", "name": "a", "earlier": zonal }),
            "no changes",
        ),
        (
            ODD,
            plain(),
            json!({ "kind": "removeVariant", "variant": "wary" }),
            "builds on",
        ),
    ] {
        let message = refusal(text, layer, edit);
        assert!(message.contains(why), "{message}");
    }
}

#[test]
fn a_published_figure_stays_with_the_rule_that_it_was_printed_for() {
    let printed = "[parameters]\ntarget = 4\n\n[steps]\nroll = \"orders += d6 >= target\"\n\n\
        [measures]\npass = { value = \"orders == 1\", published = \"50%\" }\n\n\
        [variants.easy]\nparameters.target = 2\nmeasures.pass.published = \"83%\"\n";
    let changed = edited(printed, plain(), set("parameters/target/value", "5"));
    assert!(
        !changed.contains("50%") && changed.contains("83%"),
        "{changed}"
    );

    let note = |text: &str| {
        let edit = set("parameters/target/value", "6");
        let request = json!({ "text": text, "layer": plain(), "edit": edit });
        ask("edit", request).unwrap()["note"].take()
    };
    assert!(note(printed).as_str().unwrap().contains("published"));
    assert!(note(&changed).is_null());

    let keep = json!({ "kind": "keepAsVariant", "name": "hard", "earlier": printed });
    let kept = edited(&changed, plain(), keep);
    assert!(kept.starts_with(printed), "{kept}");

    let changed = edited(
        printed,
        variant("easy"),
        set("parameters/target/value", "3"),
    );
    assert!(
        changed.contains("50%") && !changed.contains("83%"),
        "{changed}"
    );
}

#[test]
fn the_forms_reach_endings_and_what_a_battle_shares() {
    let chits = built_in("morale-chits");
    let more = edited(chits, plain(), set("battle/decks/pot/cards/5/count", "9"));
    assert_eq!(more, chits.replace("5 = 4", "5 = 9"));
    let limited = edited(&more, plain(), set("turns", "12"));
    let keep = json!({ "kind": "keepAsVariant", "name": "harsh", "earlier": chits });
    let kept = edited(&limited, plain(), keep);
    assert!(
        kept.starts_with(chits) && mistakes_in(&kept).is_empty(),
        "{kept}"
    );
    let form = ask("form", json!({ "text": kept, "layer": variant("harsh") })).unwrap();
    assert_eq!(
        (
            &form["turns"]["value"],
            &form["grids"][1]["rows"][4]["cells"][0]["value"]
        ),
        (&json!("12"), &json!("9"))
    );
    let form = ask("form", json!({ "text": kept, "layer": plain() })).unwrap();
    assert_eq!(form["turns"]["value"], "until it ends");
    let endless = edited(&limited, plain(), set("turns", "until it ends"));
    assert!(endless.contains("turns = \"until it ends\""), "{endless}");
}

#[test]
fn a_list_of_units_and_a_table_with_otherwise_can_be_edited() {
    let text = "[zones.left]\nunits = [\"Fyrd\", \"Slingers\"]\n[tables]\nluck = { 6 = 2, otherwise = 0 }\n[steps]\nroll = \"orders = luck[d6]\"\n";
    let units = "zones/left/units";
    assert_eq!(
        edited(text, plain(), add_row(units, "Thegns")),
        text.replace("\"]", "\", \"Thegns\"]")
    );
    assert_eq!(
        edited(text, plain(), remove_row(units, "Fyrd")),
        text.replace("\"Fyrd\", ", "")
    );
    assert_eq!(
        edited(text, plain(), rename_row(units, "Fyrd", "Levy")),
        text.replace("Fyrd", "Levy")
    );
    let form = ask("form", json!({ "text": text, "layer": plain() })).unwrap();
    assert_eq!(
        each(&form["grids"][0]["rows"], "name"),
        ["5 or less", "6", "7 or more"]
    );
    assert_eq!(
        edited(text, plain(), set("tables/luck/6", "3")),
        text.replace("6 = 2", "6 = 3")
    );
    assert!(edited(text, plain(), set("tables/luck/5 or less", "1")).contains("\"5 or less\" = 1"));
}

#[test]
fn the_form_tells_the_changes_of_zones_that_cannot_be_kept() {
    let (zonal, chart) = (built_in("zonal-command"), built_in("activation-chart"));
    let zones = |text: &str| {
        ask("form", json!({ "text": text, "layer": plain() })).unwrap()["zones"].take()
    };
    for (earlier, layer, edit, can_be_kept) in [
        (zonal, plain(), set("zones/left/units", "6"), true),
        (zonal, plain(), add_row("zones", "reserve"), false),
        (zonal, plain(), rename_row("zones", "left", "van"), false),
        (chart, side("Vikings"), add_row("zones", "reserve"), false),
    ] {
        let text = edited(earlier, layer, edit);
        let keep = json!({ "kind": "keepAsVariant", "name": "mine", "earlier": earlier });
        let kept = ask(
            "edit",
            json!({ "text": text, "layer": plain(), "edit": keep }),
        );
        assert_eq!(kept.is_ok(), can_be_kept);
        assert_eq!(zones(&text) == zones(earlier), can_be_kept);
    }
}
