//! The test on random rules, a test that it can fail, and a test of the search itself.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::panic::catch_unwind;

use rayon::prelude::*;

use super::compare::{Agreement, Problem, Truth, compare};
use super::generate;
use super::print::scenario;
use super::search::{NoAnswer, search};
use super::shrink::shrink;
use super::tree::{
    Action, HALT, Options, PRESS_ON, Plays, Rule, Side, Var, die, name, number, side, when,
};

const DEFAULT_RULES: u64 = 140;
const MOST_POSITIONS: usize = 4000;
/// How many features the generator and `features_of` can name between them.
const FEATURES: usize = 40;

fn seeds() -> Range<u64> {
    crate::tests::support::seeds("FRICTION_CHOICES", DEFAULT_RULES)
}

fn truth_of(rule: &Rule) -> Truth {
    let needs_win = |side: &Side| {
        side.plays == Plays::ToWin || side.measures.iter().any(|it| it.name == "wins")
    };
    let lacks_win = rule.sides.iter().any(needs_win) && !rule.has(|it| it == Action::Win);
    if lacks_win || !rule.sides.iter().any(Side::chooses) {
        return Err(NoAnswer::Unfit);
    }
    search(rule, MOST_POSITIONS)
}

/// Draws until the rule is small enough and, for most seeds, the choices of every side matter.
fn fit_rule(seed: u64) -> (Rule, BTreeSet<&'static str>, Truth) {
    let draw = |attempt| {
        let (rule, features) = generate::rule(seed, attempt);
        let truth = truth_of(&rule);
        let is_wanted = match &truth {
            Err(NoAnswer::Unfit) => false,
            Err(NoAnswer::Fault) => seed.is_multiple_of(9),
            Ok(_) if seed.is_multiple_of(9) || attempt > 40 => true,
            Ok(truths) => truths.iter().zip(&rule.sides).all(|(truth, side)| {
                !side.chooses() || truth.goal.is_none_or(|goal| goal.control > 1e-6)
            }),
        };
        is_wanted.then_some((rule, features, truth))
    };
    (0..).find_map(draw).unwrap()
}

fn judge(rule: &Rule, truth: &Truth) -> Result<Agreement, Problem> {
    catch_unwind(|| compare(rule, &scenario(rule, None), truth)).unwrap_or_else(|_| {
        Err(Problem {
            kind: "a panic".into(),
            detail: String::new(),
        })
    })
}

fn shrunk(seed: u64, kind: &str) -> String {
    let problem_of = |rule: &Rule| match truth_of(rule) {
        Err(NoAnswer::Unfit) => None,
        truth => judge(rule, &truth).err(),
    };
    let is_alike = |rule: &Rule| problem_of(rule).is_some_and(|problem| problem.kind == kind);
    let smallest = shrink(fit_rule(seed).0, is_alike);
    let detail = problem_of(&smallest).unwrap().detail;
    let text = scenario(&smallest, None);
    format!("rule {seed}, shrunk: {kind}: {detail}\n{text}")
}

fn features_of(rule: &Rule) -> impl Iterator<Item = &'static str> {
    let loses = |action| matches!(action, Action::Lose | Action::EnemyLose);
    let holds = |action| matches!(action, Action::Choose(Options::Hand, _));
    let features = [
        ("`skip`", rule.has(|action| action == Action::Skip)),
        ("`draw`", rule.has(|action| action == Action::Draw)),
        ("`lose`", rule.has(loses)),
        ("a shared deck", rule.shares_decks && rule.has(holds)),
    ];
    features
        .into_iter()
        .filter_map(|(feature, has)| has.then_some(feature))
}

#[test]
fn best_play_is_what_a_brute_force_search_finds() {
    let try_seed = |seed| {
        let (rule, mut features, truth) = fit_rule(seed);
        features.extend(features_of(&rule));
        (seed, features, judge(&rule, &truth))
    };
    let verdicts: Vec<_> = seeds().into_par_iter().map(try_seed).collect();

    let (mut agreements, mut failures) = (Vec::new(), BTreeMap::new());
    let mut met = BTreeMap::new();
    for (seed, features, verdict) in verdicts {
        match verdict {
            Err(Problem { kind, detail }) => {
                println!("rule {seed}: {kind}: {detail}");
                failures.entry(kind).or_insert(seed);
            }
            Ok(agreement) => {
                for feature in features {
                    *met.entry(feature).or_insert(0) += usize::from(agreement.has_control);
                }
                agreements.push(agreement);
            }
        }
    }
    let count = |of: fn(&Agreement) -> usize| agreements.iter().map(of).sum::<usize>();
    let rules = agreements.len();
    let with_control = count(|it| it.has_control.into());
    let faulty = count(|it| it.is_faulty.into());
    let (habits, worse) = (count(|it| it.habits), count(|it| it.worse_habits));
    let pasted = count(|it| it.rules_of_thumb);
    println!(
        "{rules} rules agree: {with_control} with control, {faulty} faulty; \
         {worse} of {habits} habits do worse; {pasted} rules of thumb hold\n\
         Rules with control: {met:#?}"
    );

    let examples = failures.iter().map(|(kind, &seed)| shrunk(seed, kind));
    let examples: Vec<String> = examples.collect();
    assert!(examples.is_empty(), "{}", examples.join("\n"));
    if rules >= DEFAULT_RULES as usize {
        assert!(with_control * 10 >= rules * 8, "too few choices matter");
        assert!(pasted * 8 >= rules, "rules of thumb were hardly tried");
        assert!(faulty * 100 >= rules, "errors in play were hardly tried");
        assert!(
            worse * 2 >= rules && worse < habits,
            "habits were hardly tried"
        );
        assert!(
            met.len() == FEATURES && met.values().all(|&rules| rules >= 3),
            "a feature was hardly tried"
        );
    }
}

#[test]
fn play_for_the_wrong_goal_is_caught() {
    let mut tried = 0;
    for seed in (1..30).filter(|seed| seed % 9 != 0) {
        let (rule, _, truth) = fit_rule(seed);
        let text = scenario(&rule, None);
        if text.contains("'highest ") {
            let problem = compare(&rule, &text.replace("'highest ", "'lowest "), &truth);
            assert_eq!(problem.unwrap_err().kind, "a wrong figure", "{text}");
            tried += 1;
        }
    }
    assert!(tried >= 5);
}

/// The figures are those of `tests/data/expected/press-on.csv`.
#[test]
fn the_search_finds_the_known_figures_of_press_on() {
    let [ground, gained, roll, call] =
        [Var::Supply, Var::Gained, Var::Luck, Var::Call].map(Var::get);
    let clear = |place: &super::tree::Expr| Action::Set.of([place.clone(), number(0)]);
    let calls = [call.clone(), number(0), HALT.alone(), PRESS_ON.alone()];
    let is_there = (ground.clone().op("+", gained.clone())).op(">=", number(20));
    let march = vec![
        Action::Set.of([roll.clone(), die(6)]),
        when(
            roll.clone().op("==", number(1)),
            [clear(&gained), Action::Stop.of([])],
        ),
        Action::Add.of([gained.clone(), roll.clone()]),
        clear(&roll),
        when(is_there, [Action::Win.of([name("side")])]),
        Action::Choose(Options::Values, Var::N).of(calls),
    ];
    let mut step = vec![
        Action::Until.around([call.clone().op("==", HALT.alone())], [march]),
        Action::Add.of([ground, gained.clone()]),
    ];
    // Clearing what is no longer read keeps the positions few.
    step.extend([&gained, &roll, &call].map(clear));
    let column = Side {
        set_up: Vec::new(),
        step,
        plays: Plays::ToWin,
        measures: vec![generate::length()],
    };
    let rule = Rule {
        sides: vec![column; 2],
        turn: [0, 1].map(|index| Action::Act.of([side(index)])).into(),
        ..Rule::default()
    };
    let truths = search(&rule, usize::MAX).unwrap();
    let [north, south] = [0, 1].map(|index| truths[index].goal.unwrap());
    for (found, known) in [
        (north.best, 0.615558549805),
        (north.at_random, 0.248987750011),
        (south.control, 0.229574407481),
        (truths[0].measures[0], 1.639482015296),
    ] {
        assert!((found - known).abs() < 1e-11, "{found}, not {known}");
    }
}
