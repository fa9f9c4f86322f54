//! Small rules on which words and pictures could easily mislead, and what must be said of each.

use crate::common::{Desk, Ran, in_repository, the_row};

/// A desk that has every file of `tests/data/reports`.
fn desk() -> Desk {
    let desk = Desk::new();
    for entry in std::fs::read_dir(in_repository("tests/data/reports"))
        .unwrap()
        .map(Result::unwrap)
    {
        desk.write(
            entry.file_name().to_str().unwrap(),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    desk
}

/// What a command prints, and its `report.md` with its marks unescaped and without the rule.
struct Told {
    ran: Ran,
    page: String,
}

fn told(desk: &Desk, line: &str) -> Told {
    let engine = if line.contains("--games") {
        ""
    } else {
        "--engine exact"
    };
    let size = if line.contains("--no-charts") {
        ""
    } else {
        "--size 600x400"
    };
    let ran = desk
        .run(&format!("{line} {engine} {size} --out out"))
        .succeeds();
    let page = desk
        .read("out/report.md")
        .replace("&#126;", "~")
        .replace("&gt;", ">")
        .replace("&lt;", "<");
    Told {
        ran,
        page: page.split("## The rule as run").next().unwrap().into(),
    }
}

impl Told {
    #[track_caller]
    fn prints(self, words: &str) -> Self {
        Self {
            ran: self.ran.prints(words),
            ..self
        }
    }

    #[track_caller]
    fn shows(self, words: &str) -> Self {
        assert!(self.page.contains(words), "no `{words}` in:\n{}", self.page);
        self
    }

    #[track_caller]
    fn nowhere(self, words: &str) -> Self {
        for text in [&self.page, &self.ran.stdout] {
            assert!(!text.contains(words), "`{words}` is in:\n{text}");
        }
        self
    }

    /// The description of the chart whose file has this name.
    #[track_caller]
    fn chart(&self, name: &str) -> &str {
        let line = self
            .page
            .lines()
            .find(|line| line.ends_with(&format!("](charts/{name}.png)")));
        line.unwrap_or_else(|| panic!("no chart {name} in:\n{}", self.page))
    }
}

#[test]
fn sampling_noise_is_not_stated_as_fact() {
    let desk = desk();
    told(
        &desk,
        "run published-noise.toml --engine simulate --games 100000 --seed 18",
    )
    .prints("the simulation, at ~49.6%, cannot tell")
    .shows("| cannot tell |")
    .nowhere("really");
    told(&desk, "run winner.toml --games 20000 --show result")
        .prints("too close to call between \"Saxons\" (~50.3%) and \"Normans\" (~49.7%)")
        .prints("from 20,000 games each; the 95% margin is at most 0.70 points")
        .shows("Winner: too close to call between")
        .nowhere("most often");
    told(&desk, "compare zonal-command command-cards --variant baseline --set turns=60 --show bad_patch --games 500")
        .prints("~100%")
        .nowhere("every time")
        .nowhere("~>");
}

#[test]
fn no_spread_is_ranked_on_a_few_sightings() {
    let desk = desk();
    let told = told(
        &desk,
        "run wide-spread.toml --engine simulate --games 2000 --show orders.*",
    );
    told.shows("No spread of orders stands out")
        .nowhere("commonest");
    let rows = desk.csv("out/spread.csv");
    assert!(
        rows.len() == 1 && &rows[0]["orders.z1"] == "other" && rows[0].number("simulated") == 1.0,
        "{rows:?}"
    );
}

#[test]
fn a_cut_off_mean_says_so_wherever_it_goes() {
    let desk = desk();
    told(&desk, "run published-wait.toml")
        .prints("cannot be judged by games this short, which give at least 22.2")
        .prints(">=22.22")
        .shows("≥22.22")
        .shows("at worst, in 79% of games")
        .nowhere("really");
    let grid = "two-armies.toml --vary base=1..3 --variant baseline --side Spanish";
    told(&desk, &format!("tune {grid} --want \"length in 24..26\""))
        .prints("too short to tell whether it meets the limit. Raise `turns`.")
        .prints("at least 24.94");
    assert!(
        desk.csv("out/tune.csv")
            .iter()
            .all(|row| &row["met"] == "unclear")
    );
    let sweep = told(&desk, &format!("sweep {grid} --show length"))
        .prints("at least 25.00")
        .shows("≥25.00");
    assert!(sweep.chart("sweep-base-length").contains("≥25"));
}

#[test]
fn waits_that_are_cut_off_are_not_ranked_backwards() {
    let desk = desk();
    told(&desk, "compare gate.toml --show open")
        .nowhere("worse with")
        .shows("(+1.12?)");
    told(&desk, "compare gate.toml --show open --set turns=80").shows("best with “ram”");
    told(&desk, "tune gate.toml --want \"lowest open\"")
        .prints("may be the baseline. Longer games could change the order.")
        .shows("the likely winner");
    desk.run("luck gate.toml open=8")
        .exits(2)
        .says("play stops after turn 6: write `never`");
    let luck = |seen: &str| {
        desk.run(&format!("luck gate.toml open={seen} --engine exact"))
            .succeeds()
            .stdout
    };
    assert_eq!(luck("7"), luck("never"));
}

#[test]
fn a_tuning_chart_draws_its_target_and_does_not_gainsay_the_wish() {
    let desk = Desk::new();
    told(
        &desk,
        "tune zonal-command --want \"bad_patch near baseline\" --svg",
    )
    .nowhere("Lower is better");
    assert!(
        desk.read("out/charts/settings-bad-patch.svg")
            .contains("Target: 86.3%")
    );
}

#[test]
fn games_of_different_lengths_are_not_ranked_as_alike() {
    told(&desk(), "run lengths.toml")
        .prints("in games of 5 to 30 turns")
        .prints("The games differ in length, from 5 to 30 turns")
        .shows("The games differ in length")
        .nowhere("best with");
}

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
        .shows("running: with the baseline, it falls from >99.9% of games at base points = 1");
}

#[test]
fn a_winner_at_the_end_of_its_range_says_so() {
    let tune = |wish: &str| {
        told(
            &desk(),
            &format!(
                "tune zonal-command --variant baseline --vary base --want \"{wish}\" --no-charts"
            ),
        )
    };
    tune("lowest stall.left")
        .prints("end of the range tried for base, so a wider range may do better");
    tune("stall.left near 23%")
        .prints("is base=4")
        .nowhere("wider range");
}

#[test]
fn a_figure_cut_too_short_is_not_called_right() {
    let desk = Desk::new();
    let measures = "a = { value = 'orders > 3', published = 0 }\nb = { value = 'orders <= 19', published = 0.1 }";
    desk.write(
        "cut.toml",
        format!("steps.roll = 'orders += d100'\n[measures]\n{measures}"),
    );
    told(&desk, "run cut.toml --no-charts")
        .prints("are cut too short from 0.97 and 0.19")
        .nowhere("are right");
}

#[test]
fn zones_are_matched_by_name_in_any_case_and_order() {
    let told = told(&desk(), "compare wings-a.toml wings-b.toml");
    let chart = told.chart("variants-stall-by-zone");
    assert!(
        chart.contains("Wings-a: Left 17%, Right 50%; Wings-b: Left 33%, Right 67%."),
        "{chart}"
    );
}

#[test]
fn a_title_gives_the_largest_change() {
    let told = told(&desk(), "run gain-and-loss.toml");
    let chart = told.chart("variants-stall-by-zone");
    assert!(
        chart.starts_with(
            "![“V” changes stalls: the left from 10% to 90%, the right from 40% to 39%."
        ),
        "{chart}"
    );
}

#[test]
fn bins_are_equal_and_are_not_called_outcomes() {
    let told = told(&desk(), "run bins.toml").nowhere("most often");
    let (far, near) = (
        told.chart("distribution-far"),
        told.chart("distribution-move"),
    );
    assert!(
        far.contains("every value from 1 to 1000 is equally likely")
            && far.contains("901–1000: 10.0%"),
        "{far}"
    );
    assert!(
        near.matches(": 10.0%").count() == 10 && near.contains(" 1–10: "),
        "{near}"
    );
}

#[test]
fn a_share_is_a_percentage_only_where_it_is_a_part() {
    told(&desk(), "run share.toml --no-charts")
        .prints("(per_turn): 2.33.")
        .prints("3.50")
        .nowhere("233");
}

#[test]
fn a_rule_that_gives_no_orders_gets_no_word_of_them() {
    let desk = desk();
    let told = told(&desk, "run no-orders.toml")
        .nowhere("tall")
        .nowhere("Orders")
        .nowhere("used");
    assert!(told.chart("chances").starts_with("![Three: 50% of turns."));
    assert_eq!(
        the_row(&desk.csv("out/summary.csv"), &[("measure", "stall")]).number("exact"),
        1.0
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
    assert!(
        desk.read("out/charts/sweep-base-length.svg")
            .contains("the rule has 4 for French and 3 for")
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

#[test]
fn the_tune_page_states_the_wishes_and_marks_the_winner() {
    let desk = Desk::new();
    let wishes = "--want \"bad_patch < 60%\" --want \"highest on_target\"";
    let told = told(
        &desk,
        &format!("tune zonal-command --vary strength=1..3 {wishes} --svg"),
    )
    .shows("> Some zone waits three turns running: below 60%")
    .shows("by the wish “The attack gets the orders it needs: as high as can be”")
    .shows("| 1 | Points bonus | 3 | yes |");
    assert!(told.chart("settings-bad-patch").contains("1. Points bonus"));
    assert!(
        desk.read("out/charts/settings-bad-patch.svg")
            .contains("Limit: 60%")
    );
}

#[test]
fn tune_chooses_among_variants_and_takes_relative_wishes() {
    let winner = |wishes: &str| {
        let line = format!("tune zonal-command {wishes} --engine exact --no-charts --json");
        let json = Desk::new().run(&line).succeeds().json();
        format!(
            "{} {}",
            json["winner"]["variant"].as_str().unwrap(),
            json["winner"]["set"]
        )
    };
    assert_eq!(winner("--want \"highest on_target\""), "borrow []");
    assert_eq!(
        winner("--want \"bad_patch <= baseline\" --want \"highest on_target\""),
        "couriers []"
    );
    assert_eq!(
        winner("--variant couriers --vary base=1..5 --want \"on_target near baseline\""),
        "couriers [\"base=2\"]"
    );
    assert_eq!(
        winner("--want \"stall.left > stall.centre\" --want \"lowest stall\""),
        "riding commander []"
    );
    let refused = |wish: &str| {
        Desk::new()
            .run(&format!("tune zonal-command --want \"{wish}\""))
            .exits(2)
    };
    refused("used near stall").says("only one of `used` and `stall` is a percentage");
    refused("used near basline").says("did you mean `baseline`?");
    refused("stall < stall.*").says("stands for several measures");
}

#[test]
fn sweep_and_luck_take_a_word() {
    let desk = Desk::new();
    let rule =
        "turns = 2\nparameters.n = 3\nsteps.roll = 'mood = \"glad\" if d6 <= n else \"sad\"'\n";
    desk.write(
        "mood.toml",
        format!("{rule}measures = {{ mood = 'mood', end = 'last(mood)' }}"),
    );
    told(&desk, "sweep mood.toml --vary n=0,3,6 --show end")
        .shows("End is “glad”: it rises from 0% of games");
    let rows = desk.csv("out/sweep.csv");
    let chance = |n, word: &str| {
        the_row(&rows, &[("vary.n", n), ("measure", &format!("end.{word}"))]).number("exact")
    };
    assert_eq!(
        [
            chance("0", "glad"),
            chance("3", "glad"),
            chance("6", "sad"),
            chance("0", "sad")
        ],
        [0.0, 0.5, 0.0, 1.0]
    );
    desk.run("luck mood.toml end=Glad mood=sad --set n=1 --engine exact --out luck")
        .succeeds()
        .prints("\"glad\" comes once in 6 games")
        .prints("\"sad\" comes in 83.3% of turns");
    assert_eq!(&desk.csv("luck/luck.csv")[0]["value"], "glad");
    desk.run("luck mood.toml end=gald")
        .exits(2)
        .says("did you mean `glad`?");
}
