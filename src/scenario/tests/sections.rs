//! What each section of a file can hold.

use super::*;

#[test]
fn what_is_left_out_has_its_usual_value() {
    let file = ScenarioFile::read("rules/My Rule.TOML", b"steps.go = 'orders += 1'").unwrap();
    assert_eq!(
        (file.name(), file.title(), file.about()),
        ("My Rule", "My Rule", None)
    );
    assert_eq!(
        variant(&file, "baseline", &[]),
        "turns 24\nparameters\nzone army any\nsteps [go]\nstep go \"orders += 1\"\nplayer - best"
    );
}

#[test]
fn every_way_to_write_a_roll() {
    let text = r#"[tables.t]
        "-3 or less" = 1
        "-2..0" = 2
        1 = 3
        2-3 = 4
        "4, 6" = 5
        "5 AND 7" = 6
        " 8 – 9 " = 7
        "10+" = 8
        about = "a note"
        [tables.u]
        "3 or more" = "b"
        "2-" = "a""#;
    let case = baseline(text);
    assert_has(
        &case,
        "table t ..[-3:1, -2:2, -1:2, 0:2, 1:3, 2:4, 3:4, 4:5, 5:6, 6:5, 7:6, 8:7, 9:7, 10:8]..",
    );
    assert_has(&case, "table u ..[2:'a', 3:'b']..");
}

#[test]
fn lists_and_tables_nest() {
    let case = baseline(
        "tables.t = [[1, 2], { 0 = true, 1 = false }]\ntables.u.\"1st line\" = { a = [3] }",
    );
    assert_has(&case, "table t [1:[1:1, 2:2], 2:[0:true, 1:false]]");
    assert_has(&case, "table u [1st line:[a:[1:3]]]");
}

#[test]
fn about_is_a_note_only_where_one_is_allowed() {
    let case = baseline(
        "parameters.about = 1\nstate.about = 2\nsteps.about = 'x'
         zones.left = { about = 'n', title = 'duke', units.a = { about = 'n', count = 2, units = 3 } }
         decks.d = { about = 'n', cards.about = { about = 'n', hand = 1 } }",
    );
    assert_has(&case, "parameters about=1");
    assert_has(&case, "state about 2");
    assert_has(&case, "steps [about]");
    assert_has(&case, "zone left [a count=2 units=3] title='duke'");
    assert_has(&case, "deck d None [about x1 hand=1]");
}

#[test]
fn a_count_follows_its_parameter() {
    let file =
        read("parameters.n = 2\n[decks.d.cards]\na = 'N'\nb = { count = 'n' }\nstop = 0\nd = {}");
    assert_has(
        &variant(&file, "baseline", &["n=5"]),
        "deck d None [a x5, b x5, stop x0, d x1]",
    );
}

#[test]
fn published_figures_keep_their_digits() {
    for (written, value, last_digit) in [
        ("'45%'", 0.45, 0.01),
        ("'30.6 %'", 0.306, 0.001),
        ("1.50", 1.5, 0.01),
        ("3", 3.0, 1.0),
        ("2.5e-3", 0.0025, 0.0001),
    ] {
        let case = read(&format!(
            "measures.m = {{ value = 'x', published = {written} }}"
        ))
        .case(0, None, &[])
        .unwrap();
        let figure = case.measures[0].published.as_ref().unwrap();
        assert_eq!(
            (figure.value, figure.last_digit),
            (value, last_digit),
            "{written}"
        );
    }
}

#[test]
fn words_are_gathered_from_every_layer() {
    let file = read(
        "words = ['a']\nparameters.p = 'b'\nzones.c = { rank = 'd', units.e = {} }\ntables.t = { f = ['g'] }
         state.s = { h = 1, 3 = 2 }\ndecks.k.cards.i = { j = 1, count = 2 }\nvariants.v.parameters.p = 'B'",
    );
    let words: Vec<_> = file.words().iter().map(Name::to_string).collect();
    assert_eq!(words.join(" "), "a b c d e f g h i B");
}

#[test]
fn order_is_that_of_first_mention() {
    let case = baseline("[zones.b.units.x]\n[zones.a]\n[zones.b]\nrank = 1");
    assert!(case.contains("zone b [x] rank=1\nzone a any"), "{case}");
}

#[test]
fn sweeps_and_charts_are_read() {
    let file = read(&format!(
        "{ZONAL}[sweeps.s]\nvary = {{ tables.swing.1 = '-2..0', 'zones.right.units' = '0, 4' }}
         [charts.c]\nkind = 'By-Turn'\nsweep = 'S'\ntitle = 'T'"
    ));
    let last: Vec<_> = file.sweeps()[2]
        .vary
        .iter()
        .map(|vary| vary.change(vary.len() - 1).to_string())
        .collect();
    assert_eq!(last, ["tables.swing.1=0", "zones.right.units=4"]);
    assert_eq!(&*file.sweeps()[0].variants[1].shown, "gentle swing");
    let chart = &file.charts()[1];
    assert_eq!(
        (chart.kind, chart.title.as_deref()),
        (ChartKind::ByTurn, Some("T"))
    );
}

#[test]
fn places_point_inside_rule_text() {
    for string in [
        r#""a HERE""#,
        r#"'a \ HERE'"#,
        r#""\"é\" \u00e9 \U0001F3B2 \x41 \\ \n HERE \t""#,
        "'''\r\na\r\n  HERE'''",
        "\"\"\"\r\na \\\r\n   \r\n  b \\\n HERE\"\"\"",
        "\"\"\"\"a\" HERE\"\"\"",
    ] {
        let file = read(&format!(
            "steps.s = ''\r\n[variants.v]\r\nsteps.s = {string}"
        ));
        let text = &file.case(1, None, &[]).unwrap().steps[0].text;
        let at = text.text.find("HERE").unwrap();
        assert_eq!(text.span_of(at..at + 4).text(), "HERE", "{string}");
    }
}

#[test]
fn every_scenario_in_the_folder_is_built_in() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap();
    for entry in folder {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let built_in =
            library::find(&name.to_uppercase()).unwrap_or_else(|| panic!("{name} is not built in"));
        assert!(
            read(built_in.text).about().is_some(),
            "{name} has no `about`"
        );
    }
}
