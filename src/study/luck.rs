//! A value seen at the table in; out, the chance that a game comes out below, at and above it.

use super::engines::{Effort, Engines};
use super::options::Options;
use super::records::{Figure, ScenarioAsRun};
use super::show::Catalogue;
use super::subject::{CaseId, Subject, gather, same_name};
use super::unsolved::Unsolved;
use super::{Failure, parallel};
use crate::progress::Progress;
use crate::rules::code::{
    Binary, Bounds, Code, Instruction, Node, Op, Per, Reading, Running, Value,
};
use crate::rules::{Measure, MeasureKind, Program};
use crate::scenario::{Mistake, key_of};

/// The most that a measure can come to in a game, either side of 0.
const LARGEST_VALUE: i64 = 2_000_000_000;

#[derive(Debug, Clone)]
pub struct Luck {
    pub scenario: ScenarioAsRun,
    pub questions: Vec<LuckQuestion>,
    pub caveats: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct LuckQuestion {
    pub measure: Measure,
    /// One for each case that has the measure.
    pub rows: Vec<LuckRow>,
}

#[derive(Debug, Clone)]
pub struct LuckRow {
    pub variant: String,
    pub side: Option<String>,
    /// The measure's zone, if it has one.
    pub zone: Option<String>,
    pub turns: u32,
    pub games: Option<u64>,
    pub value: i64,
    pub below: Figure,
    pub equal: Figure,
    pub above: Figure,
    pub at_most: Figure,
    pub at_least: Figure,
}

struct Seen {
    measure: Measure,
    /// Empty for the `never` of a `first(...)`, whose number depends on the length of the game.
    value: Option<i64>,
}

/// Each of `seen` is `MEASURE=VALUE`. A turn measure stands for its total over the game.
pub fn luck(
    subject: &Subject,
    seen: &[String],
    options: &Options,
    progress: &Progress,
) -> Result<Luck, Failure> {
    let ids = subject.choose(options)?;
    let programs = subject.lower_all(&ids)?;
    let catalogue = Catalogue::of(&programs);
    let seen = gather(
        seen.iter()
            .map(|text| read(text, &catalogue).map_err(|mistake| vec![mistake])),
    )?;
    let seen: Vec<Seen> = seen.into_iter().flatten().collect();
    let mut jobs = Vec::new();
    for (question, seen) in seen.iter().enumerate() {
        let has_it = |program: &&Program| {
            program
                .measures
                .iter()
                .any(|m| same_name(&m.name, &seen.measure.name))
        };
        let cases = ids
            .iter()
            .zip(&programs)
            .filter(|(_, program)| has_it(program));
        jobs.extend(cases.map(|(&id, program)| (question, id, program)));
    }
    let engines = Engines {
        options,
        progress,
        programs: jobs.len(),
    };
    let effort = Effort {
        detail: false,
        ..Effort::CASE
    };
    jobs.iter()
        .for_each(|(_, _, program)| engines.expect(program.code.turns, effort, 1));
    let work = |&(question, id, program): &(usize, CaseId, &Program)| {
        ask(subject, id, program, &seen[question], engines, effort)
    };
    let answers = parallel::each(&jobs, work)?;

    let mut questions: Vec<_> = seen
        .into_iter()
        .map(|seen| LuckQuestion {
            measure: seen.measure,
            rows: Vec::new(),
        })
        .collect();
    let mut unsolved = Unsolved::default();
    for ((question, ..), (row, gaps)) in jobs.into_iter().zip(answers) {
        questions[question].rows.push(row);
        unsolved.add(gaps);
    }
    Ok(Luck {
        scenario: subject.as_run(),
        questions,
        caveats: unsolved.caveat("").into_iter().collect(),
    })
}

fn read(text: &str, catalogue: &Catalogue) -> Result<Vec<Seen>, Mistake> {
    let parts = text
        .rsplit_once('=')
        .filter(|(name, _)| !name.trim_end().ends_with(['<', '>', '=', '!']));
    let Some((name, written)) = parts else {
        let mistake = Mistake::new(format!(
            "`{text}` should be a measure, `=` and the value that you saw"
        ));
        return Err(mistake
            .advise("write it like `worst_drought=6`; the answer covers more and fewer as well"));
    };
    let seen = |measure: &Measure| {
        let name = &measure.name;
        let is_yes_no = measure.kind == MeasureKind::Chance && measure.per == Per::Game;
        let value = match (&measure.kind, key_of(written).as_str()) {
            (MeasureKind::Word | MeasureKind::Share, _) => {
                let kind = if measure.kind == MeasureKind::Word {
                    "word"
                } else {
                    "share"
                };
                let mistake = Mistake::new(format!(
                    "`{name}` is a {kind}, so one game cannot be above or below it"
                ));
                return Err(mistake
                    .advise("ask about something that you can count, such as `total_used=60`"));
            }
            (MeasureKind::FirstTurn, "never") => None,
            (_, "yes" | "true" | "1") if is_yes_no => Some(1),
            (_, "no" | "false" | "0") if is_yes_no => Some(0),
            (_, number) => match number.parse::<i64>() {
                Ok(number) if !is_yes_no && (-LARGEST_VALUE..=LARGEST_VALUE).contains(&number) => {
                    Some(number)
                }
                _ => {
                    let advice = match (is_yes_no, measure.per) {
                        (true, _) => "write `yes` or `no`",
                        (_, Per::Turn) => {
                            "write a whole number: its total over all the turns of the game"
                        }
                        (_, Per::Game) => "write a whole number",
                    };
                    return Err(Mistake::new(format!(
                        "`{name}` cannot come to `{}` in a game",
                        written.trim()
                    ))
                    .advise(advice));
                }
            },
        };
        Ok(Seen {
            measure: measure.clone(),
            value,
        })
    };
    catalogue.find(name)?.into_iter().map(seen).collect()
}

fn ask(
    subject: &Subject,
    id: CaseId,
    program: &Program,
    seen: &Seen,
    engines: Engines,
    effort: Effort,
) -> Result<(LuckRow, Unsolved), Failure> {
    let mut program = program.only(
        |measure| same_name(&measure.name, &seen.measure.name),
        false,
    );
    let turns = program.code.turns;
    let value = seen.value.unwrap_or(i64::from(turns) + 1);
    compare_with(&mut program.code, value);
    program.measures = vec![program.measures[0].clone(); program.code.readings.len()];
    let worked = engines.work(
        &program,
        effort,
        subject.stream(id, &[]),
        &subject.describe(id, &[]),
    )?;
    let zones = subject.case(id, &[])?.zones;
    let [below, equal, above, at_most, at_least] =
        std::array::from_fn(|place| worked.figure(place));
    let row = LuckRow {
        variant: subject.variant_of(id).into(),
        side: subject.side_of(id).map(Into::into),
        zone: program.measures[0]
            .zone
            .map(|zone| zones[zone].name.to_string()),
        turns,
        games: worked.games(),
        value,
        below,
        equal,
        above,
        at_most,
        at_least,
    };
    let mut unsolved = Unsolved::default();
    unsolved.add(Unsolved::of(&program, &worked, subject.variant_of(id)));
    Ok((row, unsolved))
}

/// Turns the code's one reading into five: whether it ends below, at, above, at most and at least `seen`.
/// That is far less work for the solver than a whole distribution, and gives each tail its own interval.
fn compare_with(code: &mut Code, seen: i64) {
    let Reading { per, mut value, .. } = code.readings[0];
    if per == Per::Turn {
        let (Bounds { low, high }, turns) = (code.bounds(value), i64::from(code.turns));
        value = append(
            code,
            Op::Running(Running::Total, value),
            (low * turns).min(0),
            (high * turns).max(0),
        );
    }
    let seen = append(code, Op::Constant(seen), seen, seen);
    let tests = [
        (Binary::Less, value, seen),
        (Binary::Equal, value, seen),
        (Binary::Less, seen, value),
        (Binary::AtMost, value, seen),
        (Binary::AtMost, seen, value),
    ];
    let values = tests.map(|(test, a, b)| append(code, Op::Binary(test, a, b), 0, 1));
    code.readings = values
        .map(|value| Reading {
            per: Per::Game,
            value,
            over: None,
            distribution: false,
        })
        .into();
}

fn append(code: &mut Code, op: Op, low: i64, high: i64) -> Value {
    let value = Value(code.nodes.len() as u32);
    if !matches!(op, Op::Constant(_)) {
        code.turn.push(Instruction::Work(value));
    }
    code.nodes.push(Node {
        op,
        bounds: Bounds { low, high },
    });
    value
}
