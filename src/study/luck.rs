//! Works out the chance that a game comes out below, at and above one that was played.

use super::engines::{Effort, Engines};
use super::options::Options;
use super::show::Catalogue;
use super::subject::{CaseId, Subject, gather};
use super::{Failure, parallel};
use crate::progress::Progress;
use crate::records::{
    Caveat, Figure, Findings, LuckQuestion, LuckRow, Seen, Unsolved, Within, same_name,
};
use crate::rules::code::{Binary, Bounds, Code, Op, Per, Reading, Running};
use crate::rules::{GameLength, Measure, MeasureKind, Program};
use crate::scenario::{Mistake, did_you_mean, key_of};
use std::sync::Arc;

/// The most that a measure can come to in a game, either side of 0.
const LARGEST_VALUE: i64 = 2_000_000_000;

const EFFORT: Effort = Effort {
    detail: false,
    ..Effort::CASE
};

/// Each of `seen` is `MEASURE=VALUE`.
pub fn luck(
    subject: &Subject,
    seen: &[String],
    options: &Options,
    progress: &Progress,
) -> Result<Findings, Failure> {
    if seen.is_empty() {
        let mistake = Mistake::new("luck needs to know what happened in your game");
        return Err(mistake
            .advise("name a measure and its value, as in `worst_drought=6`")
            .into());
    }
    let ids = subject.choose(options)?;
    let programs = subject.settle_all(&ids, progress)?;
    let catalogue = Catalogue::of(&programs);
    let read = |text: &String| read(text, &catalogue, &programs).map_err(|mistake| vec![mistake]);
    let asked: Vec<(&Measure, Seen)> = gather(seen.iter().map(read))?.concat();
    let mut jobs = Vec::new();
    for (question, (measure, _)) in asked.iter().enumerate() {
        for (&id, program) in ids.iter().zip(&programs) {
            if program.measures.iter().any(|own| is_alike(own, measure)) {
                jobs.push((question, id, program));
            }
        }
    }
    let engines = Engines {
        options,
        progress,
        programs: jobs.len(),
    };
    for (_, _, program) in &jobs {
        engines.expect(program.length, EFFORT, 1);
    }
    let answers = parallel::each(&jobs, |&(question, id, program)| {
        let (measure, seen) = &asked[question];
        ask(
            subject,
            id,
            &program.only(|own| is_alike(own, measure), false),
            seen,
            engines,
        )
    })?;

    let question = |(measure, _): &(&Measure, Seen)| LuckQuestion {
        measure: Arc::new((*measure).clone()),
        rows: Vec::new(),
    };
    let mut questions: Vec<LuckQuestion> = asked.iter().map(question).collect();
    let mut unsolved = Unsolved::default();
    for ((question, ..), (row, gaps)) in jobs.into_iter().zip(answers) {
        questions[question].rows.push(row);
        unsolved.add(gaps);
    }
    let caveat = (!unsolved.is_empty()).then_some(Caveat::Unsolved(Within::Scenario(0), unsolved));
    Ok(Findings {
        scenarios: vec![subject.as_run(catalogue.gives_orders)],
        seed: options.seed,
        luck: questions,
        caveats: caveat.into_iter().collect(),
        ..Findings::default()
    })
}

/// A variant may make a word of what is a number elsewhere, and the two cannot share a question.
fn is_alike(a: &Measure, b: &Measure) -> bool {
    same_name(&a.name, &b.name) && (a.kind == MeasureKind::Word) == (b.kind == MeasureKind::Word)
}

fn read<'a>(
    text: &str,
    catalogue: &'a Catalogue,
    programs: &[Program],
) -> Result<Vec<(&'a Measure, Seen)>, Mistake> {
    let is_assignment = |(name, _): &(&str, &str)| !name.trim_end().ends_with(['<', '>', '=', '!']);
    let Some((name, written)) = text.rsplit_once('=').filter(is_assignment) else {
        let problem = format!("`{text}` should be a measure, `=` and the value that you saw");
        let advice = "write it like `worst_drought=6`; the answer covers more and fewer as well";
        return Err(Mistake::new(problem).advise(advice));
    };
    let seen = |measure| Ok((measure, value(measure, written.trim(), programs)?));
    catalogue.find(name)?.into_iter().map(seen).collect()
}

fn value(measure: &Measure, written: &str, programs: &[Program]) -> Result<Seen, Mistake> {
    let name = &measure.name;
    let refuse = |advice: &str| {
        Mistake::new(format!("`{name}` cannot come to `{written}` in a game")).advise(advice)
    };
    let lengths = || programs.iter().map(|program| program.length);
    // Where games are of a fixed length, the turn after the last stands for never.
    let (last, latest) = match lengths().filter_map(GameLength::fixed).min() {
        Some(shortest) => (shortest, shortest + 1),
        None => lengths()
            .map(|length| (length.most(), length.most()))
            .max()
            .unwrap_or_default(),
    };
    match (&measure.kind, measure.per, key_of(written).as_str()) {
        (MeasureKind::Share, ..) => {
            let problem = format!(
                "`{name}` is {}, so one game cannot be above or below it",
                measure.what_share()
            );
            let advice = "ask about something that you can count, such as `total_used=60`";
            Err(Mistake::new(problem).advise(advice))
        }
        (MeasureKind::Word, _, word) => {
            let words = || programs.iter().flat_map(|program| &program.words);
            let found = words().find(|known| same_name(known, word.trim_matches(['"', '\''])));
            found.map(|word| Seen::Word(word.clone())).ok_or_else(|| {
                let near = did_you_mean(word, words().map(String::as_str));
                refuse(near.as_deref().unwrap_or("write one of the rule's words"))
            })
        }
        (MeasureKind::FirstTurn, _, "never") => Ok(Seen::Never),
        (MeasureKind::Chance, Per::Game, "yes" | "true" | "1") => Ok(Seen::YesNo(true)),
        (MeasureKind::Chance, Per::Game, "no" | "false" | "0") => Ok(Seen::YesNo(false)),
        (MeasureKind::Chance, Per::Game, _) => Err(refuse("write `yes` or `no`")),
        (_, per, number) => match number.parse::<i64>() {
            Ok(number) if measure.kind == MeasureKind::FirstTurn && number > latest.into() => {
                Err(refuse(&format!(
                    "play stops after turn {last}: write `never`, or lengthen the game with \
                     --set turns={number}"
                )))
            }
            Ok(number) if (-LARGEST_VALUE..=LARGEST_VALUE).contains(&number) => {
                Ok(Seen::Number(number))
            }
            _ if per == Per::Game => Err(refuse("write a whole number")),
            _ => Err(refuse(
                "write a whole number: its total over all the turns of the game",
            )),
        },
    }
}

/// The program has only the measure that is asked about.
fn ask(
    subject: &Subject,
    id: CaseId,
    program: &Program,
    seen: &Seen,
    engines: Engines,
) -> Result<(LuckRow, Unsolved), Failure> {
    let (mut program, turns) = (program.clone(), program.length);

    let is_never = program.measures[0].kind == MeasureKind::FirstTurn
        && matches!(seen, Seen::Number(number) if *number == turns.never());
    let seen = if is_never { &Seen::Never } else { seen };
    match seen {
        Seen::Number(number) => compare_with(&mut program.code, *number),
        Seen::YesNo(holds) => compare_with(&mut program.code, (*holds).into()),
        Seen::Never => compare_with(&mut program.code, turns.never()),
        Seen::Word(word) => {
            let number = program
                .words
                .iter()
                .position(|known| same_name(known, word));
            // No word has a number below 0.
            test_for(&mut program.code, number.map_or(-1, |number| number as i64));
        }
    }
    let chance = Measure {
        kind: MeasureKind::Chance,
        ..program.measures[0].clone()
    };
    program.measures = vec![chance; program.code.readings.len()];
    program.given = vec![None; program.measures.len()];
    let case = subject.describe(id, &[]);
    let worked = engines.work(&program, EFFORT, subject.stream(id, &[]), &case)?;
    let figure = |index| worked.figure(&program, index);
    let none = Figure::default();
    let [below, equal, above, at_most, at_least] = match seen {
        Seen::Word(_) => [none, figure(0), none, none, none],
        _ => std::array::from_fn(figure),
    };
    let row = LuckRow {
        case: subject.case_name(0, id, turns),
        seen: seen.clone(),
        below,
        equal,
        above,
        at_most,
        at_least,
    };
    Ok((row, worked.unsolved(&program, id.variant)))
}

/// Turns the code's one reading into whether it is this number.
fn test_for(code: &mut Code, number: i64) {
    let reading = code.readings[0];
    let number = code.append(Op::Constant(number), number, number);
    let value = code.append(Op::Binary(Binary::Equal, reading.value, number), 0, 1);
    code.readings = vec![Reading {
        value,
        distribution: false,
        ..reading
    }];
}

/// Turns the code's one reading into five: whether it ends below, at, above, at most and at least
/// `seen`. That is far less work for the solver than a whole distribution, and gives each tail its
/// own interval.
fn compare_with(code: &mut Code, seen: i64) {
    let Reading {
        per,
        mut value,
        counts,
        ..
    } = code.readings[0];
    if per == Per::Turn {
        let (Bounds { low, high }, turns) = (code.bounds(value), i64::from(code.turns));
        if let Some(when) = counts {
            let otherwise = code.append(Op::Constant(0), 0, 0);
            value = code.append(
                Op::Select {
                    when,
                    then: value,
                    otherwise,
                },
                low.min(0),
                high.max(0),
            );
        }
        value = code.append(
            Op::Running(Running::Total, value),
            (low * turns).min(0),
            (high * turns).max(0),
        );
    }
    let seen = code.append(Op::Constant(seen), seen, seen);
    let tests = [
        (Binary::Less, value, seen),
        (Binary::Equal, value, seen),
        (Binary::Less, seen, value),
        (Binary::AtMost, value, seen),
        (Binary::AtMost, seen, value),
    ];
    let values = tests.map(|(test, a, b)| code.append(Op::Binary(test, a, b), 0, 1));
    code.readings = values
        .map(|value| Reading {
            distribution: false,
            ..Reading::new(Per::Game, value)
        })
        .into();
}
