//! Sets a game that was logged turn by turn against all games.
//!
//! The engines follow whole games, so a total is right however its turns depend on each other. A
//! turn is set against the games that have it, and the turns that a side skips are not numbered.

use super::Gaps;
use crate::records::{
    CaseName, Distribution, Figure, HIGHEST, LOWEST, LoggedTotal, LoggedTurn, LuckLog, LuckRow,
    Placing, Seen, same_name,
};
use crate::rules::code::{Binary, Bounds, Code, Op, Per, Reading, Running, Value};
use crate::rules::{Measure, MeasureKind, Program};
use crate::stats::{self, Moments};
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

/// A program that numbers the turns that count, and is given readings of the first few.
struct Follower {
    program: Program,
    /// How many turns were logged.
    turns: i64,
    value: Value,
    /// How many turns have counted so far.
    nth: Value,
    /// Whether this turn is one of those that were logged.
    is_logged: Value,
}

/// The readings of something in each logged turn. The first has its values, and the second whether
/// it is below (-1), at (0) or above (1) what was seen, which takes few rows however wide they are.
type Readings = [usize; 2];

impl Follower {
    fn new(program: &Program, turns: usize) -> Self {
        let (mut program, turns) = (program.clone(), turns as i64);
        let code = &mut program.code;
        let Reading { value, counts, .. } = code.readings.remove(0);
        // Where every turn counts, those after the log need not be played.
        if counts.is_none() && turns < code.turns.into() {
            code.turns = turns as u32;
            if let Some(ending) = &mut code.ending {
                ending.too_long = None;
            }
        }
        let counts = counts.unwrap_or_else(|| code.constant(1));
        let (last, past) = (code.constant(turns), code.constant(turns + 1));
        let counted = code.append(Op::Running(Running::Total, counts), 0, code.turns.into());
        let nth = code.append(Op::Binary(Binary::Min, counted, past), 0, turns + 1);
        let is_early = test(code, Binary::AtMost, nth, last);
        Self {
            is_logged: test(code, Binary::Min, counts, is_early),
            program,
            turns,
            value,
            nth,
        }
    }

    fn code(&mut self) -> &mut Code {
        &mut self.program.code
    }

    fn read(&mut self, reading: Reading) -> usize {
        self.code().readings.push(reading);
        self.code().readings.len() - 1
    }

    /// The sum of a value over the logged turns so far.
    fn total(&mut self, value: Value) -> Value {
        let (when, turns, code) = (self.is_logged, self.turns, self.code());
        let Bounds { low, high } = code.bounds(value);
        let (low, high, otherwise) = (low.min(0), high.max(0), code.constant(0));
        let select = Op::Select {
            when,
            then: value,
            otherwise,
        };
        let added = code.append(select, low, high);
        code.append(
            Op::Running(Running::Total, added),
            low * turns,
            high * turns,
        )
    }

    /// Whether a value is below (-1), at (0) or above (1) this turn's entry of `seen`.
    fn side_of(&mut self, value: Value, seen: &[i64]) -> Value {
        let (index, code) = (self.nth, self.code());
        let Bounds { low, high } = code.bounds(value);
        let near = seen.iter().map(|seen| *seen.clamp(&(low - 1), &(high + 1)));
        let lookup = Op::Lookup {
            index,
            first: 1,
            entries: near.collect(),
        };
        let seen = code.append(lookup, low - 1, high + 1);
        let above = test(code, Binary::Less, seen, value);
        let below = test(code, Binary::Less, value, seen);
        code.append(Op::Binary(Binary::Subtract, above, below), -1, 1)
    }

    /// One reading serves all the logged turns, since each row has its turn's number in it.
    fn read_each_turn(&mut self, value: Value) -> usize {
        let (nth, counts, stride) = (self.nth, Some(self.is_logged), self.stride());
        let code = self.code();
        let Bounds { low, high } = code.bounds(value);
        let (low, high, factor) = (low * stride, high * stride, code.constant(stride));
        let spaced = code.append(Op::Binary(Binary::Multiply, value, factor), low, high);
        let value = code.append(Op::Binary(Binary::Add, spaced, nth), low, high + stride);
        self.read(Reading {
            counts,
            ..Reading::new(Per::Turn, value)
        })
    }

    fn stride(&self) -> i64 {
        self.turns + 2
    }

    /// Whether a count has come to the number of logged turns.
    fn is_all(&mut self, count: Value) -> Value {
        let (turns, code) = (self.turns, self.code());
        let turns = code.constant(turns);
        test(code, Binary::AtMost, turns, count)
    }

    fn work(&mut self, logged: &Logged) -> Result<Worked, Failure> {
        self.program.read_as(MeasureKind::Number);
        (logged.engines).work(&self.program, EFFORT, logged.stream, logged.described)
    }

    /// Whether the solver leaves out no game, however rare.
    fn is_complete(&self) -> bool {
        self.program.code.ending.is_none() && !self.program.code.has_open_loop()
    }

    /// The rows of a reading of each turn, turn by turn. They are empty if the simulator saw more
    /// values than it keeps.
    fn rows_by_turn(&self, worked: &Worked, reading: usize) -> Vec<Vec<(i64, Figure)>> {
        let mut turns = vec![Vec::new(); self.turns as usize];
        let (chances, stride) = (worked.chances(reading), self.stride());
        for (row, chance) in chances.rows {
            if chances.left_out.is_none() {
                turns[row.rem_euclid(stride) as usize - 1].push((row.div_euclid(stride), chance));
            }
        }
        turns
    }

    /// Rows that hold a share of all readings, as the whole of a distribution.
    fn distribution(
        &self,
        rows: Vec<(i64, Figure)>,
        bounds: (i64, i64),
        trials: u64,
    ) -> Option<Distribution> {
        let whole: f64 = rows.iter().filter_map(|(_, chance)| chance.value()).sum();
        let is_alone = rows.len() == 1;
        let scaled = |(value, chance): (i64, Figure)| {
            let share = (chance.value().unwrap_or(0.0) / whole).min(1.0);
            let figure = match chance.exact {
                None => Figure::simulated(stats::chance(share, trials.max(1)), None),
                Some(_) if is_alone => Figure::exact(1.0),
                Some(_) => Figure::exact(share.min(1f64.next_down())),
            };
            let games = chance.games;
            (value, Figure { games, ..figure })
        };
        let distribution =
            Distribution::new(rows.into_iter().map(scaled).collect(), bounds, trials)?;
        Some(if self.is_complete() && !distribution.is_simulated() {
            distribution.complete()
        } else {
            distribution
        })
    }

    /// Where each of `seen` falls. `bounds` gives those of a turn, counted from 1.
    fn placings(
        &self,
        worked: &Worked,
        readings: Readings,
        seen: &[i64],
        trials: &[u64],
        bounds: impl Fn(i64) -> (i64, i64),
    ) -> Vec<Placing> {
        let [values, sides] = readings.map(|reading| self.rows_by_turn(worked, reading));
        let placing = |(turn, (values, sides))| {
            let ((low, high), seen, trials) = (bounds(turn as i64 + 1), seen[turn], trials[turn]);
            let ends: (i64, i64) = (low - seen, high - seen);
            let sides = self.distribution(sides, (ends.0.signum(), ends.1.signum()), trials);
            let values = self.distribution(values, (low, high), trials);
            placing(
                sides.as_ref().map(|sides| (sides, 0)),
                values.as_ref(),
                trials,
            )
        };
        let turns = values.into_iter().zip(sides).enumerate();
        turns.map(placing).collect()
    }
}

fn test(code: &mut Code, binary: Binary, a: Value, b: Value) -> Value {
    code.append(Op::Binary(binary, a, b), 0, 1)
}

/// `against` is a distribution with the value in it that stands for what was seen.
fn placing(
    against: Option<(&Distribution, i64)>,
    values: Option<&Distribution>,
    trials: u64,
) -> Placing {
    let [below, equal, above, at_most, at_least] =
        against.map_or_else(Default::default, |(all, seen)| {
            let ranges = [
                (LOWEST, seen - 1),
                (seen, seen),
                (seen + 1, HIGHEST),
                (LOWEST, seen),
                (seen, HIGHEST),
            ];
            ranges.map(|(low, high)| all.within(low, high))
        });
    Placing {
        below,
        equal,
        above,
        at_most,
        at_least,
        mean: values.map(|all| mean(all, trials)).unwrap_or_default(),
        middles: values.map(|all| Placing::TAILS.map(|tail| all.middle(tail))),
    }
}

fn mean(all: &Distribution, trials: u64) -> Figure {
    let games = all.rows[0].1.games;
    let rows = (all.rows.iter()).map(|(value, chance)| (*value, chance.value().unwrap_or(0.0)));
    if !all.is_simulated() {
        let mean = rows.map(|(value, chance)| value as f64 * chance).sum();
        return Figure {
            games,
            ..Figure::exact(mean)
        };
    }
    let mut moments = Moments::default();
    for (value, share) in rows {
        moments += Moments::of(value, (share * trials as f64).round() as i64);
    }
    let scale = stats::Scale {
        low: all.bounds.0,
        high: all.bounds.1,
        readings: 1,
        independent: true,
    };
    Figure::simulated(stats::mean(moments, trials.max(1), scale), games)
}

impl Logged<'_> {
    fn measure(&self) -> &Measure {
        &self.program.measures[0]
    }

    /// What the engines call a value.
    fn number(&self, seen: &Seen) -> i64 {
        match seen {
            Seen::Number(number) => *number,
            Seen::YesNo(holds) => (*holds).into(),
            Seen::Word(word) => super::number_of_word(self.program, word),
            Seen::Never => unreachable!("only a whole game can go without something"),
        }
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
        let worked = follower.work(self)?;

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
            let word = code.constant(super::number_of_word(self.program, word));
            let is_it = test(code, Binary::Equal, value, word);
            let count = follower.total(is_it);
            follower.read(Reading {
                counts,
                ..Reading::new(Per::Game, count)
            });
        }
        self.engines.expect(self.program.length, EFFORT, 1);
        let worked = follower.work(self)?;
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
