//! Sets a game that was logged turn by turn against all games.
//!
//! The engines follow whole games, so a total is right however its turns depend on each other. A
//! turn is set against the games that have it, and the turns that a side skips are not numbered.

use super::follower::{Follower, placing};
use super::{Gaps, number_of_word, test};
use crate::records::{
    CaseName, HIGHEST, LoggedTotal, LoggedTurn, LuckLog, LuckRow, Placing, Seen, same_name,
};
use crate::rules::code::{Binary, Bounds, Per, Reading};
use crate::rules::{Measure, MeasureKind, Program};
use crate::study::Failure;
use crate::study::engines::{Effort, Engines, Worked};
use std::sync::Arc;

const EFFORT: Effort = Effort::CASE;
/// A log of words gets a count of at most so many, those that were logged first.
const MOST_WORDS: usize = 8;

/// One measure of one case, with what was logged of it.
pub struct Logged<'a> {
    /// It has only the measure.
    pub program: &'a Program,
    pub values: &'a [Seen],
    pub case: CaseName,
    /// Its place among the logs, and that of its question among those asked.
    pub index: usize,
    pub question: usize,
    pub engines: Engines<'a>,
    pub stream: u64,
    /// Names the case in a message.
    pub described: &'a str,
}

/// The log, its total or else the count of each word, and what was too big to solve.
pub(super) type Followed = (LuckLog, Vec<(Arc<Measure>, LuckRow)>, Gaps);

impl Logged<'_> {
    fn measure(&self) -> &Measure {
        &self.program.measures[0]
    }

    /// What the engines call a value.
    fn number(&self, seen: &Seen) -> i64 {
        match seen {
            Seen::Number(number) => *number,
            Seen::YesNo(holds) => (*holds).into(),
            Seen::Word(word) => number_of_word(self.program, word),
            Seen::Never => unreachable!("only a whole game can go without something"),
        }
    }

    fn work(&self, program: &mut Program) -> Result<Worked, Failure> {
        program.read_as(MeasureKind::Number);
        self.engines
            .work(program, EFFORT, self.stream, self.described)
    }

    pub(super) fn follow(&self) -> Result<Followed, Failure> {
        let seen: Vec<i64> = self.values.iter().map(|seen| self.number(seen)).collect();
        let totals = seen.iter().scan(0, |total, value| {
            *total += value;
            Some(*total)
        });
        let totals: Vec<i64> = totals.collect();
        let is_word = self.measure().kind == MeasureKind::Word;

        let mut follower = Follower::new(self.program, seen.len());
        let (value, nth) = (follower.value, follower.nth);
        let lengths = follower.read(Reading::new(Per::Game, nth));
        let side = follower.side_of(value, &seen);
        let of_turns = [value, side].map(|value| follower.read_each_turn(value));
        let of_totals = (!is_word).then(|| {
            let total = follower.total(value);
            let side = follower.side_of(total, &totals);
            [total, side].map(|value| follower.read_each_turn(value))
        });
        // For how many turns a game goes just as the log does.
        let zero = follower.code().constant(0);
        let differs = test(follower.code(), Binary::NotEqual, side, zero);
        let differences = follower.total(differs);
        let is_alike = test(follower.code(), Binary::AtMost, differences, zero);
        let alike_for = follower.total(is_alike);
        let is_the_log = follower.is_all(alike_for);
        let likeness = [alike_for, is_the_log].map(|v| follower.read(Reading::new(Per::Game, v)));
        let worked = self.work(&mut follower.program)?;

        let all_games = worked.games().unwrap_or(1);
        let lengths_seen = worked.sampled.as_ref().map(|all| &all.readings[lengths]);
        let trials = |turn: i64| {
            let rows = lengths_seen.iter().flat_map(|seen| &seen.distribution.rows);
            let rows = rows.filter(|(length, _)| *length >= turn);
            (rows.map(|(_, share)| share.value).sum::<f64>() * all_games as f64).round() as u64
        };
        let trials: Vec<u64> = (1..=follower.turns).map(trials).collect();
        let code = &follower.program.code;
        // With no ending and no turn skipped, every game is as long as the next.
        let shortest = match (code.ending, self.program.code.readings[0].counts) {
            (None, None) => code.turns.into(),
            (Some(_), None) => 1,
            (_, Some(_)) => 0,
        };
        let lengths = worked.chances(lengths).rows;
        let lengths = follower.distribution(lengths, (shortest, code.turns.into()), all_games);

        let Bounds { low, high } = code.bounds(value);
        let own = follower.placings(&worked, of_turns, &seen, &trials, |_| (low, high));
        let so_far = of_totals.map(|readings| {
            let bounds = |turn| (turn * low, turn * high);
            follower.placings(&worked, readings, &totals, &trials, bounds)
        });
        let turn = |(index, own): (usize, Placing)| LoggedTurn {
            seen: self.values[index].clone(),
            reached: (lengths.as_ref())
                .map(|lengths| lengths.within(index as i64 + 1, HIGHEST))
                .unwrap_or_default(),
            own: if is_word {
                Placing {
                    equal: own.equal,
                    ..Placing::default()
                }
            } else {
                own
            },
            total: so_far.as_ref().map(|all| (totals[index], all[index])),
        };
        // A mean is 0 only if it truly is, though a distribution may lack its rarest rows.
        let is_ruled_out = worked.figure(&follower.program, likeness[1]).exact == Some(0.0);
        let longest_alike = worked.chances(likeness[0]).rows.last().copied();
        let first_unlike = longest_alike
            .filter(|(_, chance)| is_ruled_out && chance.exact.is_some())
            .map(|(turns, _)| turns as usize);
        let first_outside = seen.iter().position(|seen| !(low..=high).contains(seen));
        let log = LuckLog {
            question: self.question,
            measure: Arc::new(self.measure().clone()),
            case: self.case.clone(),
            turns: own.into_iter().enumerate().map(turn).collect(),
            impossible_from: first_unlike.into_iter().chain(first_outside).min(),
        };

        let mut gaps = Gaps::of(&self.case, &follower.program, &worked);
        let rows = match log.turns[seen.len() - 1].total {
            Some((total, placing)) => vec![(log.measure.clone(), self.row(total, placing))],
            None => {
                let possible = follower.rows_by_turn(&worked, of_turns[0]).concat();
                let possible = possible.into_iter().map(|(word, _)| word);
                self.count_words(possible, trials[seen.len() - 1], &mut gaps)?
            }
        };
        Ok((log, rows, gaps))
    }

    fn row(&self, total: i64, placing: Placing) -> LuckRow {
        LuckRow {
            case: self.case.clone(),
            seen: Seen::Number(total),
            below: placing.below,
            equal: placing.equal,
            above: placing.above,
            at_most: placing.at_most,
            at_least: placing.at_least,
            logged: Some(LoggedTotal {
                log: self.index,
                mean: placing.mean,
            }),
        }
    }

    /// Words have no total, so each is counted. One that never came may be the bad luck.
    fn count_words(
        &self,
        possible: impl Iterator<Item = i64>,
        trials: u64,
        gaps: &mut Gaps,
    ) -> Result<Vec<(Arc<Measure>, LuckRow)>, Failure> {
        let logged = self.values.iter().filter_map(|seen| match seen {
            Seen::Word(word) => Some(word),
            _ => None,
        });
        let mut words: Vec<&String> = Vec::new();
        let possible = possible.map(|number| &self.program.words[number as usize]);
        for word in logged.clone().chain(possible) {
            if words.len() < MOST_WORDS && !words.iter().any(|known| same_name(known, word)) {
                words.push(word);
            }
        }
        let mut follower = Follower::new(self.program, self.values.len());
        let counts = Some(follower.is_all(follower.nth));
        for word in &words {
            let (value, code) = (follower.value, follower.code());
            let word = code.constant(number_of_word(self.program, word));
            let is_it = test(code, Binary::Equal, value, word);
            let count = follower.total(is_it);
            follower.read(Reading {
                counts,
                ..Reading::new(Per::Game, count)
            });
        }
        self.engines.expect(self.program.length, EFFORT, 1);
        let worked = self.work(&mut follower.program)?;
        gaps.add(Gaps::of(&self.case, &follower.program, &worked));
        // The first simulation, if there was one, played other games.
        let trials = worked
            .sampled
            .as_ref()
            .map_or(trials, |sampled| sampled.readings[0].distribution.worth);
        let row = |(index, word): (usize, &&String)| {
            let count = logged.clone().filter(|seen| same_name(seen, word)).count() as i64;
            let rows = worked.chances(index).rows;
            let all = follower.distribution(rows, (0, follower.turns), trials);
            let placing = placing(all.as_ref().map(|all| (all, count)), all.as_ref(), trials);
            let own = self.measure();
            let measure = Measure {
                name: format!("{}.{word}", own.name),
                label: if own.label == own.name {
                    format!("{}.{word}", own.name)
                } else {
                    format!("{} ({word})", own.label)
                },
                kind: MeasureKind::Result((*word).clone()),
                ..own.clone()
            };
            (Arc::new(measure), self.row(count, placing))
        };
        Ok(words.iter().enumerate().map(row).collect())
    }
}
