//! Makes reports from random rules with few games, and checks each conclusion against the figures:
//! the claim holds, its case is the one named, and its caveats are with it.

mod audit;
mod control;
mod rules;

use crate::command::{Command, Flags, Request, Source, execute};
use crate::conclusions::{Lead, PrintedVerdict, Verdict};
use crate::report::page::Page;
use crate::report::{Report, Studied};
use crate::study::{Engine, Options};
use audit::Audit;
use std::collections::BTreeSet;

fn study(text: &str, command: Command, options: Options) -> Studied {
    let source = Source {
        name: "random.toml".into(),
        bytes: text.into(),
        is_built_in: false,
    };
    let flags = Flags {
        options,
        ..Flags::default()
    };
    match execute(
        &Request {
            command,
            scenarios: vec![source],
            flags,
        },
        &(),
    ) {
        Ok(Report::Study(studied)) => *studied,
        other => panic!("{other:?}\n{text}"),
    }
}

fn commands(seed: u64) -> [Command; 4] {
    let vary = vec!["bonus=0..2".to_owned()];
    let two_paths = [vary.clone(), vec!["need=2,3".into()]].concat();
    let want = [
        ["hit >= 50%", "lowest wait"],
        ["wait <= 4", "highest hit"],
        ["used near baseline", "hit >= miss"],
    ];
    [
        Command::Run,
        Command::Compare,
        Command::Sweep {
            vary: if seed.is_multiple_of(3) {
                two_paths
            } else {
                vary.clone()
            },
        },
        Command::Tune {
            vary: if seed.is_multiple_of(4) {
                Vec::new()
            } else {
                vary
            },
            want: want[seed as usize % want.len()].map(String::from).into(),
            like: None,
            save: None,
        },
    ]
}

#[test]
fn every_conclusion_holds_names_its_case_and_keeps_its_caveats() {
    let mut seen = BTreeSet::new();
    for seed in 0..60 {
        let text = rules::random(seed);
        let engine = if seed.is_multiple_of(5) {
            Engine::Exact
        } else {
            Engine::Simulate
        };
        let games = Some([1, 30, 300, 3000][seed as usize % 4]);
        for command in commands(seed) {
            let studied = study(
                &text,
                command,
                Options {
                    engine,
                    games,
                    seed,
                    ..Options::default()
                },
            );
            let page = Page::of(&studied, &mut Vec::new());
            let context = format!("seed {seed}, {}\n{text}", studied.recipe.command);
            seen.extend(
                Audit {
                    studied: &studied,
                    context: &context,
                }
                .all(&page),
            );
        }
    }
    // The rules are varied enough to reach every kind of verdict and caveat.
    let kinds = [
        "best",
        "cut off",
        "level",
        "lengths",
        "likeliest",
        "pick",
        "published",
        "sides",
        "stalls",
        "too close",
        "trend",
        "unbeaten",
        "unclear",
        "wait",
        "winner",
    ];
    let missed: Vec<_> = kinds.iter().filter(|kind| !seen.contains(*kind)).collect();
    assert!(missed.is_empty(), "never checked: {missed:?}");
}

/// Ten variants that are all the baseline, and a right published figure.
#[test]
fn noise_is_seldom_called_a_difference_and_never_refutes_a_right_figure() {
    let variants: String = (1..10)
        .map(|number| format!("[variants.v{number}]\n"))
        .collect();
    let text = format!(
        "turns = 1\nsteps.roll = 'orders += d6'\n\
         measures.high = {{ value = 'orders >= 4', better = 'higher', published = '50.00%' }}\n{variants}"
    );
    let mut false_findings = 0;
    for seed in 0..200 {
        let options = Options {
            show: vec!["high".into()],
            engine: Engine::Simulate,
            games: Some(2000),
            seed,
            ..Options::default()
        };
        for claim in study(&text, Command::Run, options)
            .conclusions
            .iter()
            .flat_map(|told| &told.claims)
        {
            match &claim.verdict {
                Verdict::Contest(contest) => {
                    false_findings += usize::from(!matches!(contest.lead, Lead::TooClose))
                }
                Verdict::Published(printed) => {
                    assert_ne!(printed[0].verdict, PrintedVerdict::Wrong, "seed {seed}")
                }
                _ => {}
            }
        }
    }
    // One in twenty is allowed. Comparing each pair at 95% would give over half.
    assert!(false_findings <= 16, "{false_findings} of 200");
}

#[test]
fn the_conclusions_about_a_battle_hold() {
    let mut seen = BTreeSet::new();
    for seed in 0..24 {
        let text = format!(
            "turns = {}\nparameters.need = 4\nstate.score = 0\nsteps.fight = 'orders = d3; score += d6 >= need; if score == 2 {{ win(side) }}'\n\
[battle]\n[sides.Red]\n[sides.Blue]\nparameters.need = {}\n[variants.easy]\nsides.Red.parameters.need = 3\n",
            3 + seed % 5,
            3 + seed % 3
        );
        for command in [Command::Run, Command::Compare] {
            let options = Options {
                engine: Engine::Simulate,
                games: Some([1, 30, 3000][seed as usize / 8]),
                seed,
                ..Options::default()
            };
            let studied = study(&text, command, options);
            let audit = Audit {
                studied: &studied,
                context: &text,
            };
            seen.extend(audit.all(&Page::of(&studied, &mut Vec::new())));
        }
    }
    assert!(
        seen.contains("length") && seen.contains("victory"),
        "{seen:?}"
    );
}

#[test]
fn the_conclusions_about_control_hold() {
    let mut seen = BTreeSet::new();
    for seed in 0..40 {
        let text = rules::with_a_choice(seed);
        for command in [Command::Run, Command::Compare] {
            let options = Options {
                engine: Engine::Exact,
                games: Some(100),
                ..Options::default()
            };
            let studied = study(&text, command, options);
            let audit = Audit {
                studied: &studied,
                context: &text,
            };
            seen.extend(audit.all(&Page::of(&studied, &mut Vec::new())));
        }
    }
    let kinds = ["no control", "one control", "level control", "most control"];
    assert!(kinds.iter().all(|kind| seen.contains(kind)), "{seen:?}");
}
