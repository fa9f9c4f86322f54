//! Works out the chance that a game comes out below, at and above one that was played.

mod log;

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
use crate::rules::code::{Binary, Bounds, Code, Op, Per, Reading, Running};
use crate::rules::{GameLength, Measure, MeasureKind, Program};
use crate::scenario::{Mistake, did_you_mean, key_of};
use indexmap::IndexMap;
use log::Logged;
use std::sync::Arc;

/// The most that a measure can come to in a game, either side of 0.
const LARGEST_VALUE: i64 = 2_000_000_000;

const EFFORT: Effort = Effort {
    detail: false,
    ..Effort::CASE
};

/// The most turns in a log.
const LONGEST_LOG: usize = 500;

/// What a player says of one measure.
#[derive(Clone)]
enum Played {
    Game(Seen),
    /// A value for each turn, from the first.
    Log(Vec<Seen>),
}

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

/// Whether a `MEASURE=VALUE` may be a log, and so give charts.
pub fn is_log(text: &str) -> bool {
    let values = text.rsplit_once('=').map_or("", |(_, values)| values);
    values.trim().contains([',', ' '])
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
    let read = |text: &String| read(text, &catalogue, &programs).map_err(|mistake| vec![mistake]);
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
        let program = &program.only(|own| is_alike(own, measure), false);
        let values = match played {
            Played::Log(values) => values,
            Played::Game(seen) => {
                let (row, gaps) = ask(subject, id, program, seen, engines)?;
                return Ok((None, vec![(Arc::new((*measure).clone()), row)], gaps));
            }
        };
        let logged = Logged {
            program,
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

fn read<'a>(
    text: &str,
    catalogue: &'a Catalogue,
    programs: &[Program],
) -> Result<Vec<(&'a Measure, Played)>, Mistake> {
    let is_assignment = |(name, _): &(&str, &str)| !name.trim_end().ends_with(['<', '>', '=', '!']);
    let Some((name, written)) = text.rsplit_once('=').filter(is_assignment) else {
        let problem = format!("`{text}` should be a measure, `=` and the value that you saw");
        let advice = "write it like `worst_drought=6`; the answer covers more and fewer as well";
        return Err(Mistake::new(problem).advise(advice));
    };
    let written = written.trim();
    let seen = |measure: &'a Measure| {
        // A word may have a comma or a space in it.
        let played = match value(measure, written, programs) {
            Err(_) if is_log(text) && measure.kind != MeasureKind::Share => {
                Played::Log(read_log(measure, written, programs)?)
            }
            one => Played::Game(one?),
        };
        Ok((measure, played))
    };
    catalogue.find(name)?.into_iter().map(seen).collect()
}

fn read_log(measure: &Measure, written: &str, programs: &[Program]) -> Result<Vec<Seen>, Mistake> {
    let name = &measure.name;
    if measure.per == Per::Game {
        let problem =
            format!("`{name}` has one value for a whole game, and `{written}` is not one");
        return Err(Mistake::new(problem)
            .advise("write one value; only a measure of a turn can have one for each turn"));
    }
    // A comma at the end makes a log of one turn.
    let entries: Vec<&str> = if written.contains(',') {
        written
            .strip_suffix(',')
            .unwrap_or(written)
            .split(',')
            .collect()
    } else if measure.kind == MeasureKind::Word {
        return value(measure, written, programs).map(|word| vec![word]);
    } else {
        written.split_whitespace().collect()
    };
    let (turns, lengths) = (entries.len(), programs.iter().map(|one| one.length.most()));
    let last = lengths.max().unwrap_or(0) as usize;
    if turns > last.min(LONGEST_LOG) {
        let advice = if turns > LONGEST_LOG {
            format!("give up to {LONGEST_LOG}, or give their total")
        } else {
            format!("play stops after turn {last}: lengthen the game with --set turns={turns}")
        };
        return Err(Mistake::new(format!("the log of `{name}` has {turns} turns")).advise(advice));
    }
    let of_turn = |(entry, turn): (&str, usize)| {
        let entry = entry.trim();
        let refuse = |advice: &str| {
            let problem = match entry {
                "" => format!("the log of `{name}` has no value for turn {turn}"),
                _ => format!("`{name}` cannot be `{entry}`, as the log has it for turn {turn}"),
            };
            Mistake::new(problem).advise(advice)
        };
        match (&measure.kind, key_of(entry).as_str()) {
            (MeasureKind::Word, _) => value(measure, entry, programs)
                .map_err(|mistake| refuse(&mistake.advice.unwrap_or_default())),
            (MeasureKind::Chance, "yes" | "y" | "true" | "1") => Ok(Seen::YesNo(true)),
            (MeasureKind::Chance, "no" | "n" | "false" | "0") => Ok(Seen::YesNo(false)),
            (MeasureKind::Chance, _) => Err(refuse("write `yes` or `no` for each turn")),
            (_, number) => (number.replace(['−', '–'], "-").parse().ok())
                .filter(|number: &i64| (-LARGEST_VALUE..=LARGEST_VALUE).contains(number))
                .map(Seen::Number)
                .ok_or_else(|| refuse("write a whole number for each turn, with commas between")),
        }
    };
    entries.into_iter().zip(1..).map(of_turn).collect()
}

/// No word has a number below 0, so that stands for one that the case lacks.
fn number_of_word(program: &Program, word: &str) -> i64 {
    let place = program.words.iter().position(|own| same_name(own, word));
    place.map_or(-1, |place| place as i64)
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
                "write a whole number: its total over all the turns of the game, or else one for \
                 each turn with commas between",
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
) -> Result<(LuckRow, Gaps), Failure> {
    let (mut program, turns) = (program.clone(), program.length);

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

/// Turns the code's one reading into whether it is this number.
fn test_for(code: &mut Code, number: i64) {
    let reading = code.readings[0];
    let number = code.constant(number);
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
    let values = tests.map(|(test, a, b)| code.append(Op::Binary(test, a, b), 0, 1));
    code.readings = values
        .map(|value| Reading {
            distribution: false,
            ..Reading::new(Per::Game, value)
        })
        .into();
}
