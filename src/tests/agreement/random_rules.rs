//! The test on random rules, and a test that it can fail.

use std::ops::Range;
use std::panic::catch_unwind;

use rayon::prelude::*;

use super::compare::{Verdict, judge, judge_program, lowered};
use super::print::scenario;
use super::shrink::shrink;
use super::tree::Rule;
use super::{generate, tree};
use crate::exact::{Rewrite, rewrites_of};
use crate::rules::Program;
use crate::rules::code::{Access, Instruction, Op};
use crate::tests::support::try_lower;

const DEFAULT_RULES: u64 = 200;

pub fn seeds() -> Range<u64> {
    crate::tests::support::seeds("FRICTION_RULES", DEFAULT_RULES)
}

fn judge_or_panic(rule: &Rule, seed: u64) -> Result<Verdict, String> {
    catch_unwind(|| judge(rule, seed)).unwrap_or_else(|_| Err("panic".into()))
}

#[test]
fn random_rules_have_the_same_odds_in_all_three() {
    agree(generate::rule, 50, 80);
}

#[test]
fn random_games_and_battles_have_the_same_odds_in_all_three() {
    agree(generate::game, 30, 60);
}

#[test]
fn random_card_games_have_the_same_odds_in_all_three() {
    agree(generate::card_game, 15, 50);
}

#[test]
fn random_pools_have_the_same_odds_in_all_three() {
    agree(generate::pool_game, 30, 70);
}

#[test]
fn random_pools_try_each_rewrite() {
    let lower = |seed| lowered(&generate::pool_game(seed), seed).ok();
    let programs = (0..DEFAULT_RULES).into_par_iter().filter_map(lower);
    let done: Vec<_> = programs
        .map(|program| rewrites_of(&program.for_solver().code))
        .collect();
    for rewrite in [
        Rewrite::SplitThreshold,
        Rewrite::DrewUpward,
        Rewrite::DrewDownward,
        Rewrite::DrewSideBySide,
        Rewrite::DrewInLoop,
        Rewrite::Regrouped,
    ] {
        let rules = done.iter().filter(|own| own.contains(&rewrite)).count();
        println!("{rewrite:?}: {rules} rules");
        assert!(rules >= 10, "only {rules} rules have {rewrite:?}");
    }
}

#[test]
fn random_card_games_try_each_way_of_saving_work() {
    let lower = |seed| lowered(&generate::card_game(seed), seed).ok();
    let programs = (0..DEFAULT_RULES).into_par_iter().filter_map(lower);
    let forms: Vec<_> = programs
        .map(|program| program.for_simulator().into_owned())
        .collect();
    let is_tried = |what: &str, has_it: &dyn Fn(&Program) -> bool| {
        let rules = forms.iter().filter(|form| has_it(form)).count();
        println!("{what}: {rules} rules");
        assert!(rules >= 4, "only {rules} rules have {what}");
    };
    let has = |form: &Program, block: &[Instruction], wanted: fn(Access) -> bool| {
        let is_wanted = |op: &Op| matches!(*op, Op::Array { access, .. } if wanted(access));
        let mut steps = block.iter();
        steps
            .any(|step| matches!(*step, Instruction::Work(value) if is_wanted(form.code.op(value))))
    };
    let has_in_a_loop = |form: &Program, is_counted: bool, wanted| {
        form.code.turn.iter().any(|step| {
            matches!(step, Instruction::Loop(inner) if inner.too_long.is_some() == is_counted && has(form, &inner.body, wanted))
        })
    };
    let is_draw: fn(Access) -> bool = |access| matches!(access, Access::Draw { .. });
    let is_write: fn(Access) -> bool = |access| matches!(access, Access::Write { .. });
    is_tried("merged cards", &|form| form.merges_cards);
    is_tried("a draw from an array", &|form| {
        has(form, &form.code.turn, is_draw)
    });
    is_tried("a draw in a loop", &|form| {
        has_in_a_loop(form, true, is_draw)
    });
    is_tried("a write in a loop", &|form| {
        has_in_a_loop(form, true, is_write)
    });
    is_tried("a repeat that is kept as a loop", &|form| {
        has_in_a_loop(form, false, is_draw)
    });
}

/// At least so many in a hundred must be played in every way, and wholly solved.
fn agree(generate: fn(u64) -> Rule, least_played_out: usize, least_solved: usize) {
    let verdicts: Vec<_> = seeds()
        .into_par_iter()
        .map(|seed| (seed, judge_or_panic(&generate(seed), seed)))
        .collect();
    let mut failures = Vec::new();
    for (seed, verdict) in &verdicts {
        match verdict {
            Err(problem) => failures.push((*seed, problem)),
            Ok(Verdict::Refused(message)) => println!("rule {seed} is refused: {message}"),
            Ok(_) => {}
        }
    }
    let count = |test: fn(&Verdict) -> bool| {
        verdicts
            .iter()
            .filter(|(_, verdict)| verdict.as_ref().is_ok_and(test))
            .count()
    };
    let (rules, refused) = (
        verdicts.len(),
        count(|verdict| matches!(verdict, Verdict::Refused(_))),
    );
    let faulty = count(|verdict| matches!(verdict, Verdict::Faulty));
    let unjudged = count(|verdict| matches!(verdict, Verdict::Unjudged));
    let played_out = count(|verdict| {
        matches!(
            verdict,
            Verdict::Agreed {
                in_every_way: true,
                ..
            }
        )
    });
    let solved = count(|verdict| {
        matches!(
            verdict,
            Verdict::Agreed {
                all_solved: true,
                ..
            }
        )
    });
    println!(
        "{rules} rules: {refused} refused, {faulty} faulty, {unjudged} unjudged, \
         {played_out} played in every way, {solved} wholly solved"
    );

    if let Some(&(seed, problem)) = failures.first() {
        for (seed, problem) in &failures {
            println!("rule {seed}: {problem}");
        }
        // A smaller rule may lose its ending, and so fail in another way.
        let kind = |problem: &str| (problem == "panic", problem.ends_with("is missing"));
        let is_alike = |other: String| kind(&other) == kind(problem);
        let smallest = shrink(generate(seed), |rule| {
            judge_or_panic(rule, seed).is_err_and(is_alike)
        });
        panic!(
            "rule {seed}, shrunk: {:?}\n{}",
            judge_or_panic(&smallest, seed),
            scenario(&smallest)
        );
    }
    if rules >= DEFAULT_RULES as usize {
        let percent = |count| 100 * count / rules;
        assert!(
            percent(refused) < 5 && percent(unjudged) < 3,
            "too many rules were not compared"
        );
        assert!(percent(faulty) >= 1, "errors in play were hardly tried");
        assert!(
            percent(played_out) >= least_played_out && percent(solved) >= least_solved,
            "too few rules were compared exactly"
        );
    }
}

#[test]
fn a_rule_that_is_read_wrongly_is_caught() {
    let with_die = |faces| {
        let mut rule = generate::rule(0);
        let zone = tree::Form::Word(rule.zones[0].name).alone();
        rule.steps = vec![vec![
            tree::Action::Set("orders", "+=").with(vec![tree::die(faces), zone], vec![]),
        ]];
        rule.measures.clear();
        rule
    };
    let program = try_lower(&scenario(&with_die(100))).unwrap();
    assert!(matches!(
        judge_program(&with_die(100), &program, 0),
        Ok(Verdict::Agreed { .. })
    ));
    assert!(judge_program(&with_die(99), &program, 0).is_err());
}
