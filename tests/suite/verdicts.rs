//! The terminal, the pages, the chart titles and the JSON give one verdict, however close the call.

use friction::{Engine, Options, Scenario};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::BTreeSet;

const VARIANTS: [&str; 3] = ["plus", "minus", "other"];

/// The verdict in what follows a measure's label, and the variants that it calls best.
fn verdict_in(text: &str, label: &str) -> (&'static str, BTreeSet<&'static str>) {
    let flat = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let after = flat
        .split_once(label)
        .unwrap_or_else(|| panic!("no {label} in {text}"))
        .1;
    let sentence = after
        .split(". ")
        .next()
        .unwrap()
        .split(".<")
        .next()
        .unwrap();
    let has = |words: &[&str]| words.iter().any(|word| sentence.contains(word));
    if has(&["best with", "for best"]) {
        (
            "best",
            VARIANTS
                .into_iter()
                .filter(|variant| sentence.contains(variant))
                .collect(),
        )
    } else if has(&["does better", "beats the baseline", "worse with"]) {
        ("unbeaten", BTreeSet::new())
    } else {
        assert!(has(&["too close to call"]), "{sentence}");
        ("too_close", BTreeSet::new())
    }
}

#[test]
fn random_close_calls_get_the_same_verdict_everywhere() {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut seen = BTreeSet::new();
    for seed in 0..60 {
        let mut text = String::from(
            "turns = 1\nparameters.n = 50\nsteps.roll = 'orders += d100 <= n'\n\
             measures.moves = { value = 'not stall', better = 'higher', label = 'It moves' }\n\
             charts.own = { kind = 'variants', show = ['moves'] }\n",
        );
        for variant in VARIANTS.iter().take(1 + seed as usize % 3) {
            text += &format!(
                "variants.{variant}.parameters.n = {}\n",
                43 + generator.next_u32() % 15
            );
        }
        let scenario = Scenario::from_bytes("close.toml", text.as_bytes()).unwrap();
        let options = Options::new()
            .engine(Engine::Simulate)
            .games(1000)
            .seed(seed)
            .show("moves");
        let options = options.size(400, 300);
        let results = if seed % 2 == 0 {
            scenario.run(&options.own_charts())
        } else {
            scenario.compare(&[], &options.no_charts())
        };
        let results = results.unwrap();

        let json: serde_json::Value = serde_json::from_str(&results.json()).unwrap();
        let mut conclusions = json["conclusions"].as_array().unwrap().iter();
        let index = conclusions
            .position(|told| told["measure"] == "moves")
            .unwrap();
        let told = &json["conclusions"][index];
        let cases = told["cases"].as_array().unwrap();
        let best = VARIANTS
            .into_iter()
            .filter(|variant| cases.iter().any(|case| case["variant"] == *variant));
        let expected = (
            told["verdict"].as_str().unwrap(),
            best.collect::<BTreeSet<_>>(),
        );
        let files = results.files().unwrap();
        let file = |name: &str| {
            str::from_utf8(&files.iter().find(|(path, _)| path == name).unwrap().1).unwrap()
        };
        let mut places = vec![
            (results.text(), "It moves (moves):"),
            (
                format!("{} ", json["answer"][index].as_str().unwrap()),
                "It moves (moves):",
            ),
            (file("report.html").into(), "<b>It moves:"),
            (file("report.md").into(), "- It moves:"),
        ];
        places.extend((seed % 2 == 0).then(|| (file("report.md").into(), "![It moves:")));
        for (text, label) in places {
            assert_eq!(
                verdict_in(&text, label),
                expected,
                "seed {seed}, after {label}"
            );
        }
        // A ranking puts a best variant above the baseline, and nothing above it in a close call.
        if let Some(ranking) = json["ranking"].as_array() {
            let baseline = ranking
                .iter()
                .find(|case| case["variant"] == "baseline")
                .unwrap();
            assert_eq!(
                baseline["beaten_by"].as_array().unwrap().is_empty(),
                expected.0 != "best",
                "seed {seed}"
            );
        }
        seen.insert(expected.0.to_owned());
    }
    assert_eq!(
        seen,
        ["best", "too_close", "unbeaten"].map(String::from).into()
    );
}
