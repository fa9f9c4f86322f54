//! What a page holds, and in what order.

use super::{desk, told};
use crate::common::{Desk, Ran};

#[test]
fn each_heading_and_sentence_knows_its_case() {
    let desk = desk();
    let heading = "Command points by zone (the variant “own orders”, with base points = 2)";
    told(
        &desk,
        "run zonal-command --variant \"own orders\" --set base=2 --no-charts",
    )
    .shows(&format!("# {heading}"))
    .shows("*Own orders:* The first points go to the commander's zone")
    .prints("(the variant \"own orders\", with base=2)");
    told(&desk, "run zonal-command --against couriers --no-charts")
        .shows("With “couriers”, the worst zone")
        .shows(
            "running: with the baseline, raising base points from 1 to 6 takes it down from >99.9%",
        );
}

#[test]
fn two_armies_are_equals_and_their_own_charts_come_first() {
    let desk = desk();
    let told = told(&desk, "run two-armies.toml --svg").nowhere("?.");
    let names: Vec<&str> = told
        .page
        .split("](charts/")
        .skip(1)
        .filter_map(|rest| rest.split('.').next())
        .collect();
    let own = [
        "how-long",
        "how-long-by-variant",
        "trade",
        "fade",
        "three-things",
        "three-things-2",
    ];
    assert_eq!(names[..own.len()], own);
    assert!(!names.contains(&"trade-off") && !names.contains(&"distribution-length"));
    for name in &names[own.len()..] {
        let svg = desk.read(&format!("out/charts/{name}.svg"));
        assert!(svg.contains("French") && svg.contains("Spanish"), "{name}");
    }
    assert!(
        told.chart("how-long")
            .contains("15.5 on average for French, at least 20.4 for Spanish")
    );
    let svg = desk.read("out/charts/sweep-base-length.svg");
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let lines = svg.descendants().filter(|node| node.is_text());
    let words: Vec<_> = lines
        .flat_map(|node| node.text().unwrap().split_whitespace())
        .collect();
    assert!(
        words
            .join(" ")
            .contains("the rule has 4 for French and 3 for Spanish")
    );

    desk.run("run two-armies.toml --own-charts --engine exact --size 600x400 --out own")
        .succeeds();
    assert_eq!(desk.files("own/charts").len(), own.len());
    desk.run("compare two-armies.toml --variant baseline --engine exact --no-charts")
        .succeeds()
        .prints("39.6% of turns for French and 26.3% for Spanish, a gap of 13.3 points")
        .prints("measure French Spanish on_target 39.6% 26.3%");
}

#[test]
fn a_saved_report_can_be_repeated() {
    let desk = Desk::new();
    let quick = "--games 300 --no-charts";
    desk.run(&format!(
        "run order-dice --set decks.bag.cards.allies=5 {quick} --out A"
    ))
    .succeeds();
    desk.run(&format!("run A/scenario.toml {quick} --out B"))
        .succeeds();
    let steps =
        "--set \"steps.points=r = d6; points = max(0, base + swing[r])\" --measure \"ones=r == 1\"";
    desk.run(&format!(
        "run zonal-command {steps} --variant baseline --show ones {quick}"
    ))
    .succeeds()
    .prints("16.7%");

    desk.write(
        "old/rule.toml",
        "parameters.n = 0\nsteps.roll = 'orders += d6 + n'",
    );
    desk.write(
        "new/rule.toml",
        "parameters.n = 0\nsteps.roll = 'orders += d8 + n'",
    );
    let flags = "--set n=1 --measure big=orders>5 --against rule-2 --engine simulate";
    desk.run(&format!(
        "compare old/rule.toml new/rule.toml {flags} {quick} --out first"
    ))
    .succeeds();
    let manifest: serde_json::Value = serde_json::from_str(&desk.read("first/run.json")).unwrap();
    let repeat = manifest["repeat"]
        .as_str()
        .unwrap()
        .trim_start_matches("friction");
    assert!(
        repeat.starts_with(" compare scenario.toml scenario-rule-2.toml"),
        "{repeat}"
    );
    let mut again = desk.command(&crate::common::words(&format!("{repeat} --out ../again")));
    Ran::of(again.current_dir(desk.path("first"))).succeeds();
    let differences = |folder: &str| {
        let rows = desk.csv(&format!("{folder}/comparison.csv"));
        rows.iter()
            .map(|row| [&row["measure"], &row["value"], &row["difference"]].join(" "))
            .collect::<Vec<_>>()
    };
    assert_eq!(differences("first"), differences("again"));
}

#[test]
fn a_page_opens_with_its_answer_and_explains_its_words() {
    let desk = Desk::new();
    let told = told(&desk, "run zonal-command");
    let (opening, _) = told.page.split_once("\n![").unwrap();
    assert_eq!(
        opening
            .lines()
            .filter(|line| line.starts_with("- "))
            .count(),
        3,
        "{opening}"
    );
    for (word, gloss) in [
        ("baseline", "*Baseline:*"),
        ("stall", "*Stall:*"),
        ("points bonus", "*Points bonus:*"),
    ] {
        let first_use = opening
            .split("\n- ")
            .skip(1)
            .find(|finding| finding.to_lowercase().contains(word));
        assert!(first_use.unwrap().contains(gloss), "{word} in {opening}");
    }
    assert!(
        told.page
            .split("\n![")
            .nth(1)
            .unwrap()
            .contains("(charts/control-and-friction.png)")
    );
    told.shows("Cost. Some zone waits three turns running: up from 86% to >99% of games")
        .shows("| Borrow | 52.0% (+25.7) |")
        .nowhere("Your measures")
        .nowhere("Not repeated");
    assert!(
        !desk
            .read("out/report.md")
            .split("## The rule as run")
            .next()
            .unwrap()
            .contains("\\_")
    );
}

#[test]
fn a_description_keeps_its_paragraphs() {
    let desk = Desk::new();
    desk.write(
        "two.toml",
        "about = '''One.\nStill one.\n\nTwo.'''\nsteps.roll = 'orders += d6'",
    );
    told(&desk, "run two.toml --no-charts").shows("One. Still one.\n\nTwo.");
    assert!(
        desk.read("out/report.html")
            .contains("Still one.</p><p class=\"about\">Two.")
    );
}
