//! Works out the chance that a game comes out below, at and above one that was played.

mod follower;
mod log;
mod played;

pub use played::is_log;

use super::engines::{Effort, Engines, Worked};
use super::options::Options;
use super::show::Catalogue;
use super::subject::{CaseId, Subject, gather};
use super::{Failure, parallel};
use crate::progress::Progress;
use crate::records::{
    CaseName, Caveat, FewGames, Figure, Findings, LuckQuestion, LuckRow, Seen, Unsolved, Within,
    same_name,
};
use crate::rules::code::{Binary, Bounds, Code, Op, Per, Reading, Running, Value};
use crate::rules::{Measure, MeasureKind, Program};
use crate::scenario::{Mistake, key_of};
use indexmap::IndexMap;
use log::Logged;
use played::{Played, Reader};
use std::sync::Arc;

const EFFORT: Effort = Effort {
    detail: false,
    ..Effort::CASE
};

/// Where the engines fell short.
#[derive(Default)]
struct Gaps {
    unsolved: Unsolved,
    few_games: Vec<(CaseName, FewGames)>,
}

impl Gaps {
    fn of(case: &CaseName, program: &Program, worked: &Worked) -> Self {
        Self {
            unsolved: worked.unsolved(program, case.variant),
            few_games: Vec::from_iter(worked.few_games.map(|few| (case.clone(), few))),
        }
    }

    fn add(&mut self, other: Self) {
        self.unsolved.add(other.unsolved);
        self.few_games.extend(other.few_games);
    }

    fn caveats(self) -> Vec<Caveat> {
        let unsolved = Some(self.unsolved).filter(|unsolved| !unsolved.is_empty());
        let unsolved = unsolved.map(|unsolved| Caveat::Unsolved(Within::Scenario(0), unsolved));
        let few_games = Caveat::of_few_games(None, self.few_games);
        unsolved.into_iter().chain(few_games).collect()
    }
}

/// Each of `seen` is `MEASURE=VALUE`, or `MEASURE=VALUE,VALUE...` for a log.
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
    let reader = Reader {
        catalogue: &catalogue,
        programs: &programs,
        options,
    };
    let read = |text: &String| reader.read(text).map_err(|mistake| vec![mistake]);
    let asked: Vec<(&Measure, Played)> = gather(seen.iter().map(read))?.concat();
    let (mut jobs, mut log_count) = (Vec::new(), 0);
    for (question, (measure, played)) in asked.iter().enumerate() {
        for (&id, program) in ids.iter().zip(&programs) {
            if program.measures.iter().any(|own| is_alike(own, measure)) {
                jobs.push((question, id, program, log_count));
                log_count += usize::from(matches!(played, Played::Log(_)));
            }
        }
    }
    let engines = Engines {
        options,
        progress,
        // A log of words takes two.
        programs: jobs.len() + log_count,
    };
    for (_, _, program, _) in &jobs {
        engines.expect(program.length, EFFORT, 1);
    }
    let answers = parallel::each(&jobs, |&(question, id, program, index)| {
        let (measure, played) = &asked[question];
        let program = program.only(|own| is_alike(own, measure), false);
        let values = match played {
            Played::Log(values) => values,
            Played::Game(seen) => {
                let (row, gaps) = ask(subject, id, program, seen, engines)?;
                return Ok((None, vec![(Arc::new((*measure).clone()), row)], gaps));
            }
        };
        let logged = Logged {
            program: &program,
            values,
            case: subject.case_name(0, id, program.length),
            index,
            question,
            engines,
            stream: subject.stream(id, &[]),
            described: &subject.describe(id, &[]),
        };
        (logged.follow()).map(|(log, rows, gaps)| (Some(log), rows, gaps))
    })?;

    // A log of words has a question for each, and cases may differ in their words.
    let mut questions: IndexMap<(usize, String), LuckQuestion> = IndexMap::new();
    let (mut logs, mut all_gaps) = (Vec::new(), Gaps::default());
    for ((question, ..), (log, rows, gaps)) in jobs.into_iter().zip(answers) {
        for (measure, row) in rows {
            let entry = questions.entry((question, key_of(&measure.name)));
            let rows = Vec::new();
            entry
                .or_insert(LuckQuestion { measure, rows })
                .rows
                .push(row);
        }
        logs.extend(log);
        all_gaps.add(gaps);
    }
    Ok(Findings {
        scenarios: vec![subject.as_run(catalogue.gives_orders)],
        seed: options.seed,
        luck: questions.into_values().collect(),
        logs,
        caveats: all_gaps.caveats(),
        ..Findings::default()
    })
}

/// A variant may make a word of what is a number elsewhere, and the two cannot share a question.
fn is_alike(a: &Measure, b: &Measure) -> bool {
    same_name(&a.name, &b.name) && (a.kind == MeasureKind::Word) == (b.kind == MeasureKind::Word)
}

/// No word has a number below 0, so that stands for one that the case lacks.
fn number_of_word(program: &Program, word: &str) -> i64 {
    let place = program.words.iter().position(|own| same_name(own, word));
    place.map_or(-1, |place| place as i64)
}

/// The program has only the measure that is asked about.
fn ask(
    subject: &Subject,
    id: CaseId,
    mut program: Program,
    seen: &Seen,
    engines: Engines,
) -> Result<(LuckRow, Gaps), Failure> {
    let turns = program.length;
    let is_never = program.measures[0].kind == MeasureKind::FirstTurn
        && matches!(seen, Seen::Number(number) if *number == turns.never());
    let seen = if is_never { &Seen::Never } else { seen };
    match seen {
        Seen::Number(number) => compare_with(&mut program.code, *number),
        Seen::YesNo(holds) => compare_with(&mut program.code, (*holds).into()),
        Seen::Never => compare_with(&mut program.code, turns.never()),
        Seen::Word(word) => {
            let number = number_of_word(&program, word);
            test_for(&mut program.code, number);
        }
    }
    program.read_as(MeasureKind::Chance);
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
        logged: None,
    };
    let gaps = Gaps::of(&row.case, &program, &worked);
    Ok((row, gaps))
}

/// Appends a value that is 1 or 0.
fn test(code: &mut Code, binary: Binary, a: Value, b: Value) -> Value {
    code.append(Op::Binary(binary, a, b), 0, 1)
}

/// Turns the code's one reading into whether it is this number.
fn test_for(code: &mut Code, number: i64) {
    let reading = code.readings[0];
    let number = code.constant(number);
    let value = test(code, Binary::Equal, reading.value, number);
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
            let otherwise = code.constant(0);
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
    let seen = code.constant(seen);
    let tests = [
        (Binary::Less, value, seen),
        (Binary::Equal, value, seen),
        (Binary::Less, seen, value),
        (Binary::AtMost, value, seen),
        (Binary::AtMost, seen, value),
    ];
    let values = tests.map(|(binary, a, b)| test(code, binary, a, b));
    code.readings = values
        .map(|value| Reading {
            distribution: false,
            ..Reading::new(Per::Game, value)
        })
        .into();
}
