//! `[player]` is shown and edited in the forms, in every kind of layer.

use super::{ask, built_in, each, mistakes_in, plain, side, source, variant};
use serde_json::{Value, json};

const RULE: &str = "turns = 2

[zones]
left = { units = 1 }
right = { units = 2 }

[steps]
help = 'helped = choose(zones); orders[helped] += d2'

[measures]
helped = 'helped'
share = 'used / orders'
busy = 'used == 2'

[variants.careless]
about = 'No thought.'
";

const DUEL: &str = "[steps]
shoot = 'orders = 1; need = choose(3..4); if d6 >= need { win(side) }'

[battle]

[sides.North]
[sides.South]

[variants.rash]
";

fn with_goal(goal: &str) -> String {
    format!("{RULE}\n[player]\ngoal = \"{goal}\"\n")
}

fn fields(text: &str, layer: Value) -> Value {
    ask("form", json!({ "text": text, "layer": layer })).unwrap()["player"].take()
}

fn edit(text: &str, layer: Value, edit: Value) -> Result<String, Value> {
    let request = json!({ "text": text, "layer": layer, "edit": edit });
    Ok(ask("edit", request)?["text"].as_str().unwrap().to_owned())
}

fn set(key: &str, value: &str) -> Value {
    json!({ "kind": "set", "path": ["player", key], "value": value })
}

fn offered(fields: &Value) -> Vec<&str> {
    let measures = fields[0]["control"]["measures"].as_array().unwrap();
    measures.iter().map(|name| name.as_str().unwrap()).collect()
}

#[test]
fn only_a_rule_that_chooses_has_a_player() {
    assert_eq!(fields(built_in("zonal-command"), plain()), json!([]));
    assert_eq!(each(&fields(RULE, plain()), "value"), ["", "best"]);
    let stated = with_goal("Lowest  stall.left") + "plays = ' RANDOM'";
    assert_eq!(
        each(&fields(&stated, plain()), "value"),
        ["Lowest  stall.left", "random"]
    );
}

#[test]
fn every_goal_on_the_menu_suits_its_rule() {
    let fixed = fields(RULE, plain());
    assert_eq!(offered(&fixed)[0], "busy");
    assert!(offered(&fixed).contains(&"stall.left"));
    assert!(!offered(&fixed).contains(&"share") && !offered(&fixed).contains(&"helped"));

    let ending = RULE.replace("+= d2", "+= d2; if d6 == 6 { end game }");
    assert_eq!(offered(&fields(&ending, plain()))[0], "length");
    for text in [RULE, &ending] {
        for measure in offered(&fields(text, plain())) {
            let text = edit(text, plain(), set("goal", &format!("lowest {measure}"))).unwrap();
            assert_eq!(mistakes_in(&text), [] as [Value; 0], "{measure}");
        }
    }
}

#[test]
fn a_wrong_goal_or_step_still_leaves_a_menu() {
    assert_eq!(
        offered(&fields(&with_goal("highest bsuy"), plain())),
        offered(&fields(RULE, plain()))
    );
    let broken = RULE.replace("+= d2", "+= nothing");
    assert!(offered(&fields(&broken, plain())).contains(&"busy"));
}

#[test]
fn a_goal_is_added_changed_and_taken_away() {
    let added = edit(RULE, plain(), set("goal", " highest busy ")).unwrap();
    assert_eq!(added, with_goal("highest busy"));
    let changed = edit(&added, plain(), set("goal", "lowest stalls")).unwrap();
    assert_eq!(changed, with_goal("lowest stalls"));
    let removed = edit(&changed, plain(), set("goal", "")).unwrap();
    assert_eq!(removed.trim_end(), RULE.trim_end());
    let refusal = edit(RULE, plain(), set("goal", "busy")).unwrap_err();
    assert!(
        refusal[0]["advice"]
            .as_str()
            .unwrap()
            .contains("highest busy")
    );
}

#[test]
fn a_variant_changes_the_player_and_is_reset() {
    let (text, layer) = (with_goal("highest busy"), || variant("careless"));
    let careless = edit(&text, layer(), set("plays", "random")).unwrap();
    let shown = fields(&careless, layer());
    assert_eq!(each(&shown, "value"), ["highest busy", "random"]);
    assert_eq!(
        (&shown[0]["overridden"], &shown[1]["overridden"]),
        (&json!(false), &json!(true))
    );
    assert_eq!(fields(&careless, plain())[1]["value"], "best");
    let reset = json!({ "kind": "reset", "path": ["player", "plays"] });
    assert_eq!(edit(&careless, layer(), reset).unwrap(), text);

    // What lies beneath can be changed, but not taken away.
    assert!(shown[0]["control"]["unstated"].is_null());
    assert!(edit(&text, layer(), set("goal", "")).is_err());
}

#[test]
fn each_side_of_a_battle_has_its_own_player() {
    assert_eq!(
        fields(DUEL, side("South"))[0]["control"]["unstated"],
        "to win"
    );
    let rash_south = json!({ "kind": "variant", "name": "rash", "side": "South" });
    for layer in [side("South"), rash_south] {
        let text = edit(DUEL, layer.clone(), set("plays", "random")).unwrap();
        assert_eq!(fields(&text, layer)[1]["value"], "random");
        assert_eq!(fields(&text, side("North"))[1]["value"], "best");
        assert_eq!(mistakes_in(&text), [] as [Value; 0]);
    }
}

#[test]
fn a_changed_player_is_kept_as_a_variant() {
    let earlier = with_goal("highest busy");
    let changed = edit(&earlier, plain(), set("goal", "lowest stall.left")).unwrap();
    let changed = edit(&changed, plain(), set("plays", "random")).unwrap();
    let keep = json!({ "kind": "keepAsVariant", "name": "wary", "earlier": earlier });
    let kept = edit(&changed, plain(), keep).unwrap();
    assert_eq!(
        each(&fields(&kept, plain()), "value"),
        ["highest busy", "best"]
    );
    assert_eq!(
        each(&fields(&kept, variant("wary")), "value"),
        ["lowest stall.left", "random"]
    );
}

#[test]
fn a_goal_follows_a_zone_that_is_renamed() {
    let rename = json!({ "kind": "renameRow", "grid": ["zones"], "row": "left", "name": "van" });
    let renamed = edit(&with_goal("lowest stall.left"), plain(), rename).unwrap();
    assert_eq!(fields(&renamed, plain())[0]["value"], "lowest stall.van");
}

#[test]
fn the_way_of_playing_is_offered_for_varying() {
    let text = with_goal("highest busy");
    let choices = ask("choices", json!({ "source": source(&text) })).unwrap();
    assert!(each(&choices["variables"], "path").contains(&"player.plays"));
}
