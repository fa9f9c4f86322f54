//! Gives a program readings of each of a game's first turns, and sorts their rows out by turn.

use super::test;
use crate::records::{Distribution, Figure, HIGHEST, LOWEST, Placing};
use crate::rules::Program;
use crate::rules::code::{Binary, Bounds, Code, Op, Per, Reading, Running, Value};
use crate::stats::{self, Moments};
use crate::study::engines::Worked;

/// A program that numbers the turns that count, and is given readings of the first few.
pub struct Follower {
    pub program: Program,
    /// How many turns were logged.
    pub turns: i64,
    pub value: Value,
    /// How many turns have counted so far.
    pub nth: Value,
    /// Whether this turn is one of those that were logged.
    is_logged: Value,
}

/// The readings of something in each logged turn. The first has its values, and the second whether
/// it is below (-1), at (0) or above (1) what was seen, which takes few rows however wide they are.
type Readings = [usize; 2];

impl Follower {
    pub fn new(program: &Program, turns: usize) -> Self {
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

    pub fn code(&mut self) -> &mut Code {
        &mut self.program.code
    }

    pub fn read(&mut self, reading: Reading) -> usize {
        self.code().readings.push(reading);
        self.code().readings.len() - 1
    }

    /// The sum of a value over the logged turns so far.
    pub fn total(&mut self, value: Value) -> Value {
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
    pub fn side_of(&mut self, value: Value, seen: &[i64]) -> Value {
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
    pub fn read_each_turn(&mut self, value: Value) -> usize {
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
    pub fn is_all(&mut self, count: Value) -> Value {
        let (turns, code) = (self.turns, self.code());
        let turns = code.constant(turns);
        test(code, Binary::AtMost, turns, count)
    }

    /// Whether the solver leaves out no game, however rare.
    fn is_complete(&self) -> bool {
        self.program.code.ending.is_none() && !self.program.code.has_open_loop()
    }

    /// The rows of a reading of each turn, turn by turn. They are empty if the simulator saw more
    /// values than it keeps.
    pub fn rows_by_turn(&self, worked: &Worked, reading: usize) -> Vec<Vec<(i64, Figure)>> {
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
    pub fn distribution(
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
    pub fn placings(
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

/// `against` is a distribution with the value in it that stands for what was seen.
pub fn placing(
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
