//! Runs a rule through the reference and both engines, and says where two of the three disagree.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::odds::{Chances, Error, Odds, odds};
use super::print::{scenario, step_name};
use super::tolerance::{Figures, SURPRISE, means, over_the_game, same_measure};
use super::tree::{Datum, MOODS, Rule};
use crate::exact::{Budget, Solved};
use crate::rules::code::Fault;
use crate::rules::{MeasureKind, Program};
use crate::simulate::{Sampled, Sampling};
use crate::tests::support::{simulate, solve, try_lower_with_arrays};

/// Not a whole number of columns.
const SIMULATED_GAMES: u64 = 20_011;

#[derive(Debug)]
pub enum Verdict {
    Refused(String),
    /// All found an error in play.
    Faulty,
    /// An engine found an error that the reference's sample was too small to confirm.
    Unjudged,
    Agreed {
        in_every_way: bool,
        all_solved: bool,
    },
}

pub fn lowered(rule: &Rule, seed: u64) -> Result<Program, String> {
    let side = rule.battle.as_ref().map(|_| side_of(rule, seed));
    try_lower_with_arrays(&scenario(rule), side)
}

pub fn judge(rule: &Rule, seed: u64) -> Result<Verdict, String> {
    match lowered(rule, seed) {
        Ok(program) => judge_program(rule, &program, seed),
        Err(message) => Ok(Verdict::Refused(message)),
    }
}

/// The one side whose figures are compared.
fn side_of(rule: &Rule, seed: u64) -> usize {
    seed as usize % rule.sides()
}

pub fn judge_program(rule: &Rule, program: &Program, seed: u64) -> Result<Verdict, String> {
    let truth = odds(rule, side_of(rule, seed), seed);
    let solved = solve(&program.code, Budget::CELL);
    if let Cow::Owned(form) = program.for_simulator() {
        judge_form(program, &form, &truth, solved.clone(), seed)
            .map_err(|problem| format!("with arrays, {problem}"))?;
    }
    if let Cow::Owned(form) = program.for_solver() {
        judge_form(
            &form,
            program,
            &truth,
            solve(&form.code, Budget::CELL),
            seed,
        )
        .map_err(|problem| format!("with pools, {problem}"))?;
    }
    judge_form(program, program, &truth, solved, seed)
}

/// The solver has had `program`, and the simulator gets `form`.
fn judge_form(
    program: &Program,
    form: &Program,
    truth: &Odds,
    solved: Result<Solved, Fault>,
    seed: u64,
) -> Result<Verdict, String> {
    let sampled = simulate(
        &form.code,
        Sampling {
            games: SIMULATED_GAMES,
            seed,
            stream: 0,
            detail: true,
        },
    );
    let in_every_way = truth.games.is_none();
    let is_sure = in_every_way && !truth.is_cut_short;
    match (&truth.error, solved, sampled) {
        (Some(error), solved, sampled) => {
            let is_sure = is_sure
                || (in_every_way && error.turn == 1 && error.chance > 1e-12 && solved.is_ok());
            same_error(program, error, is_sure, solved, sampled.err()).map(|()| Verdict::Faulty)
        }
        (None, Ok(solved), Ok(sampled)) => {
            same_figures(program, truth, &solved, &sampled)?;
            Ok(Verdict::Agreed {
                in_every_way,
                all_solved: solved.free_of_faults && solved.readings.iter().all(Result::is_ok),
            })
        }
        (None, Ok(solved), Err(fault)) if solved.free_of_faults && !truth.is_cut_short => Err(
            format!("only the simulator finds: {}", form.explain(fault).message),
        ),
        (None, Ok(_), Err(fault)) if is_sure => Err(format!(
            "the reference does not find: {}",
            form.explain(fault).message
        )),
        (None, Err(fault), _) if is_sure => Err(format!(
            "the reference does not find: {}",
            program.explain(fault).message
        )),
        _ => Ok(Verdict::Unjudged),
    }
}

fn same_error(
    program: &Program,
    error: &Error,
    is_sure: bool,
    solved: Result<Solved, Fault>,
    sampled: Option<Fault>,
) -> Result<(), String> {
    let Error {
        turn,
        chance,
        steps,
    } = error;
    let expected = format!(
        "the reference fails in turn {turn}, in steps {steps:?}, with a chance of {chance}"
    );
    match solved {
        Ok(solved) if solved.free_of_faults && *chance > 1e-12 => {
            return Err(format!("{expected}; the solver doesn't"));
        }
        Err(fault) if is_sure => {
            let message = program.explain(fault).render(false);
            let names_step = steps
                .iter()
                .any(|step| step.is_none_or(|step| message.contains(&step_name(step))));
            if i64::from(fault.turn) != *turn || !names_step {
                return Err(format!("{expected}; the solver says: {message}"));
            }
        }
        _ => {}
    }
    match sampled {
        None if is_sure && chance * SIMULATED_GAMES as f64 > SURPRISE => {
            Err(format!("{expected}; the simulator doesn't"))
        }
        Some(fault) if is_sure && i64::from(fault.turn) < *turn => {
            Err(format!("{expected}; the simulator fails earlier"))
        }
        _ => Ok(()),
    }
}

fn same_figures(
    program: &Program,
    truth: &Odds,
    solved: &Solved,
    sampled: &Sampled,
) -> Result<(), String> {
    let is_whole = truth.games.is_none() && !truth.is_cut_short;
    let reference = |means, chances| Figures {
        source: "reference",
        games: truth.games,
        is_whole,
        means,
        chances,
    };
    let solver = |means, chances| Figures {
        source: "solver",
        games: None,
        is_whole,
        means,
        chances,
    };
    let simulator = |means, chances| Figures {
        source: "simulator",
        games: Some(sampled.games),
        is_whole: false,
        means,
        chances,
    };
    let mut unmatched: BTreeSet<&str> = truth
        .measures
        .keys()
        .map(String::as_str)
        .filter(|name| !name.ends_with('/'))
        .collect();

    for (index, measure) in program.measures.iter().enumerate() {
        let name = &measure.name;
        let turns = unmatched
            .take(name.as_str())
            .map(|name| &truth.measures[name])
            .ok_or(format!("`{name}` is no measure"))?;
        let (is_word, reading) = (
            measure.kind == MeasureKind::Word,
            program.code.readings[index],
        );
        let datum = |value: i64| {
            if is_word {
                word(&program.words[value as usize], turns)
            } else {
                Datum::Number(value)
            }
        };
        let wholes = truth.measures.get(&format!("{name}/"));
        let wanted = |means: Vec<Option<f64>>| if is_word { Vec::new() } else { means };

        let true_means = if is_word {
            Vec::new()
        } else {
            means(turns, wholes.map(Vec::as_slice), measure.per)
        };
        let mut all = vec![reference(
            true_means,
            reading.distribution.then(|| over_the_game(turns)),
        )];
        if let Ok(solved) = &solved.readings[index] {
            let chances: Chances = solved
                .distribution
                .iter()
                .map(|&(value, chance)| (datum(value), chance))
                .collect();
            let means = [solved.mean]
                .into_iter()
                .chain(solved.by_turn.iter().copied())
                .collect();
            all.push(solver(
                wanted(means),
                Some(chances).filter(|chances| !chances.is_empty()),
            ));
        }
        let sampled = &sampled.readings[index];
        let means = [sampled.mean]
            .into_iter()
            .chain(sampled.by_turn.iter().copied())
            .map(|mean| mean.map(|mean| mean.value));
        let chances = sampled
            .distribution
            .rows
            .iter()
            .map(|(value, chance)| (datum(*value), chance.value));
        all.push(simulator(
            wanted(means.collect()),
            reading.distribution.then(|| chances.collect()),
        ));
        if program.length.fixed().is_none() {
            same_turns(truth, &mut all).map_err(|problem| format!("`{name}`: {problem}"))?;
        }
        same_measure(
            &all,
            turns,
            wholes.map(Vec::as_slice),
            measure.kind == MeasureKind::Chance,
        )
        .map_err(|problem| format!("`{name}`: {problem}"))?;
    }

    let spreads = &truth.measures[unmatched.take("spread").expect("it is always asked")];
    let rows = sampled.spreads[0]
        .rows
        .iter()
        .map(|(orders, chance)| (Datum::Dice(orders.clone()), chance.value));
    let mut all = vec![
        reference(Vec::new(), Some(over_the_game(spreads))),
        simulator(
            Vec::new(),
            sampled.spreads[0].other.is_none().then(|| rows.collect()),
        ),
    ];
    if let Ok(rows) = &solved.spread {
        all.push(solver(
            Vec::new(),
            Some(
                rows.iter()
                    .map(|(orders, chance)| (Datum::Dice(orders.clone()), *chance))
                    .collect(),
            ),
        ));
    }
    same_measure(&all, spreads, None, false).map_err(|problem| format!("the spread: {problem}"))?;

    let is_always_zero = |name: &str| {
        over_the_game(&truth.measures[name])
            .into_keys()
            .all(|value| value == Datum::Number(0))
    };
    match unmatched
        .into_iter()
        .find(|name| !((name.is_empty() || name.starts_with("results.")) && is_always_zero(name)))
    {
        Some(name) => Err(format!("`{name}` is missing")),
        None => Ok(()),
    }
}

/// Figures by turn stop where games become rare, which a sample places only roughly. This leaves
/// the turns that all have, once the solver is seen to stop at the right one.
fn same_turns(truth: &Odds, all: &mut [Figures]) -> Result<(), String> {
    let played = |least: f64| {
        truth
            .played
            .iter()
            .filter(|&&chance| chance >= least)
            .count()
    };
    let solver = all
        .iter()
        .find(|figures| figures.source == "solver" && figures.means.len() > 1);
    if let Some(turns) = solver.map(|solver| solver.means.len() - 1)
        && truth.games.is_none()
        && !(played(1.000_001e-3)..=played(0.999_999e-3)).contains(&turns)
    {
        return Err(format!(
            "the solver has {turns} turns of {:?}",
            truth.played
        ));
    }
    let shared = all
        .iter()
        .map(|figures| figures.means.len())
        .min()
        .unwrap_or(0);
    all.iter_mut()
        .for_each(|figures| figures.means.truncate(shared));
    Ok(())
}

fn word(text: &str, turns: &[Chances]) -> Datum {
    let seen = turns
        .iter()
        .flat_map(Chances::keys)
        .cloned()
        .chain(MOODS.map(Datum::Word));
    // A word that the reference's sample missed is rare, and the test is short-lived.
    seen.into_iter()
        .find(|seen| matches!(seen, Datum::Word(word) if *word == text))
        .unwrap_or_else(|| Datum::Word(text.to_owned().leak()))
}
