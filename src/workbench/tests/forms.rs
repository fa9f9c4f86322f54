//! A form shows what its layer has, with a control that suits each value.

use super::{ODD, ask, built_in, each, plain, side, source, variant};
use crate::scenario::{ScenarioFile, Vary, library};
use serde_json::{Value, json};

fn form(text: &str, layer: Value) -> Value {
    ask("form", json!({ "text": text, "layer": layer })).unwrap()
}

/// Each row as "name: value, value", with a star on what is overridden.
fn rows(grid: &Value) -> Vec<String> {
    let cell = |cell: &Value| {
        let star = if cell["overridden"] == true { "*" } else { "" };
        format!("{}{star}", cell["value"].as_str().unwrap_or("-"))
    };
    let row = |row: &Value| {
        let cells: Vec<_> = row["cells"].as_array().unwrap().iter().map(cell).collect();
        format!("{}: {}", row["name"].as_str().unwrap(), cells.join(", "))
    };
    grid["rows"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn parameters_get_sliders_switches_and_choices() {
    let zonal = form(built_in("zonal-command"), plain());
    assert_eq!(zonal["parameters"][0]["label"], "Base points");
    assert_eq!(
        zonal["parameters"][0]["control"],
        json!({ "kind": "slider", "min": 1, "max": 6, "step": 1 })
    );
    let zones = json!({ "kind": "choice", "words": ["left", "centre", "right"] });
    assert_eq!(zonal["parameters"][1]["control"], zones);
    assert_eq!(zonal["grids"][1]["rows"][0]["cells"][0]["control"], zones);

    let odd = form(ODD, plain());
    assert_eq!(odd["parameters"][0]["control"]["kind"], "number");
    assert_eq!(odd["parameters"][1]["control"]["kind"], "switch");
    assert_eq!(
        odd["parameters"][2]["control"]["words"],
        json!(["wary", "eager"])
    );

    let wide = form("parameters.a = { value = 77, range = '0..50:10' }", plain());
    assert_eq!(
        wide["parameters"][0]["control"],
        json!({ "kind": "slider", "min": 0, "max": 77, "step": 1 })
    );
}

#[test]
fn a_variant_shows_the_whole_table_and_marks_its_own_rows() {
    let form = form(built_in("zonal-command"), variant("Gentle Swing"));
    assert_eq!(form["layer"], variant("gentle swing"));
    assert_eq!(rows(&form["grids"][0]), ["1-2: -1*", "3-4: 0", "5-6: 1*"]);
    assert_eq!(form["grids"][0]["overridden"], true);
    assert_eq!(form["grids"][1]["overridden"], false);
    assert_eq!(form["grids"][2]["canAddRow"], false);
}

#[test]
fn like_inner_tables_share_a_grid_and_others_do_not() {
    let chart = &form(built_in("activation-chart"), plain())["grids"][0];
    assert_eq!(each(&chart["columns"], "name"), ["0", "1", "2"]);
    assert_eq!(rows(chart)[0], "cautious: withdraw, hold, free");
    let odd = form(ODD, plain());
    assert_eq!(
        each(&odd["grids"], "title"),
        [
            "Speed",
            "Average",
            "Split",
            "Reaction: wary",
            "Reaction: eager",
            "Rounds",
            "Army",
            "Units: left",
            "Units: right",
            "Deck: chits"
        ]
    );
    assert_eq!(odd["grids"][2]["about"], "Ends alike.");
    assert_eq!(
        rows(&odd["grids"][7]),
        ["Knights: 3, true", "Cross.bows: 4, "]
    );
}

#[test]
fn an_army_that_belongs_to_a_side_is_shown_there() {
    let text = built_in("activation-chart");
    let shared = form(text, plain());
    assert!(!each(&shared["grids"], "kind").contains(&"zones"));
    assert!(shared["notes"][0].as_str().unwrap().contains("side"));
    let vikings = form(text, side("Vikings"));
    assert_eq!(rows(&vikings["grids"][3])[0], "left: -, impulsive");
    assert_eq!(rows(&vikings["grids"][4])[1], "Mermaids: untried, 6, ");
}

#[test]
fn a_layer_that_is_gone_gives_the_plain_rule() {
    assert_eq!(form(ODD, variant("lost"))["layer"], plain());
}

#[test]
fn a_huge_table_is_left_to_the_rule_text() {
    let form = form(&format!("tables.big = [{}]", "1,".repeat(10_001)), plain());
    assert_eq!(each(&form["grids"], "kind"), ["zones"]);
    assert!(form["notes"][0].as_str().unwrap().contains("too large"));
}

#[test]
fn all_that_is_offered_for_varying_can_be_varied() {
    for text in library::all().iter().map(|rule| rule.text).chain([ODD]) {
        let file = ScenarioFile::read("mine.toml", text.as_bytes()).unwrap();
        let choices = ask("choices", json!({ "source": source(text) })).unwrap();
        let variables = &choices["variables"];
        for (path, values) in each(variables, "path")
            .into_iter()
            .zip(each(variables, "values"))
        {
            let vary = Vary::parse(&format!("{path}={values}")).unwrap();
            file.check_path(&vary.change(0), &[]).unwrap();
        }
        assert!(each(&choices["measures"], "name").contains(&"stall"));
    }
}
