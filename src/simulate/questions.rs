//! Lists what has to be tallied for the readings of some code. Readings that share a value share
//! its tally.
//!
//! Where turns or games may not count, the code gets a few more nodes: a value is summed as 0 there,
//! and counted as a number that it cannot be.

use rustc_hash::FxHashMap;

use super::remembering::remembers_earlier_turns;
use super::settled::{self, Settled, between, follows_from_a_small_spread};
use crate::rules::code::{Bounds, Code, Op, Per, Reading, Spread, Value};

/// A value that is summed, in every turn or in the last.
#[derive(Debug, Clone, Copy)]
pub struct Series {
    pub value: Value,
    pub per: Per,
    pub bounds: Bounds,
    /// Whether it is a fresh draw in every turn, from the same odds.
    pub independent: bool,
    /// Whether each turn is taken as a sample, which saves keeping each game's total.
    pub is_sampled_by_turn: bool,
    /// Whether its sums follow from a distribution's counts.
    pub is_settled: bool,
}

impl Series {
    /// Whether its turns are added up game by game.
    pub fn has_game_totals(&self) -> bool {
        self.per == Per::Turn && !self.is_sampled_by_turn
    }

    pub fn is_zero(&self) -> bool {
        self.bounds == Bounds { low: 0, high: 0 }
    }
}

/// Values whose joint outcomes are counted.
#[derive(Debug, Clone)]
pub struct Distribution {
    /// Indexes among the values that are read.
    pub of: Vec<usize>,
    pub per: Per,
    pub independent: bool,
    /// The series that says how many turns or games count, unless all of a fixed number do.
    pub counted: Option<usize>,
    /// What the first value is where it does not count.
    pub left_out: Option<i64>,
    /// The spread whose counts settle its own, which then need no counting, and its value.
    pub from_spread: Option<(usize, Value)>,
}

/// Two series whose products are summed, for the error of their ratio.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub top: usize,
    pub bottom: usize,
    /// Whether that is wanted in each turn, as well as over games.
    pub is_by_turn: bool,
}

/// Where a reading's tallies are.
#[derive(Debug, Clone, Copy)]
pub struct Answer {
    pub series: usize,
    /// An index in `pairs`.
    pub share: Option<usize>,
    /// As in a [`Distribution`].
    pub counted: Option<usize>,
    /// An index in `pairs`, for a turn measure of which each game has its own number of turns.
    pub per_turn: Option<usize>,
    /// A yes/no needs none, as its mean tells all.
    pub distribution: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct AskedSpread {
    /// An index in `distributions`.
    pub distribution: usize,
    pub orders: Vec<Value>,
    /// The values that lead from it to the distributions that follow from it, in order.
    pub followers: Vec<Value>,
}

#[derive(Debug)]
pub struct Questions {
    /// With the nodes that were added.
    pub code: Code,
    pub detail: bool,
    /// The first values that are read.
    pub series: Vec<Series>,
    /// The rest, which are not summed.
    others: Vec<Value>,
    pub pairs: Vec<Pair>,
    pub distributions: Vec<Distribution>,
    /// Empty without detail.
    pub spreads: Vec<AskedSpread>,
    /// One for each of the code's readings.
    pub answers: Vec<Answer>,
    /// Where games can end: the series that is 1 in every turn, and the index of the ending's value.
    pub ending: Option<(usize, usize)>,
    pub settled: Vec<Settled>,
    remembers: Vec<bool>,
    indexes: FxHashMap<(Value, Per), usize>,
    added: FxHashMap<Op, Value>,
}

impl Questions {
    pub fn new(code: &Code, detail: bool) -> Self {
        let (series, others, pairs, distributions, spreads, answers, indexes, added) =
            Default::default();
        let remembers = remembers_earlier_turns(code);
        let mut asked = Self {
            code: code.clone(),
            detail,
            series,
            others,
            pairs,
            distributions,
            spreads,
            answers,
            ending: None,
            settled: Vec::new(),
            remembers,
            indexes,
            added,
        };
        let every_turn = code.ending.map(|_| {
            let one = asked.constant(1);
            asked.series(one, Per::Turn)
        });
        for reading in &code.readings {
            let answer = asked.ask_for_mean(reading, every_turn);
            asked.answers.push(answer);
        }
        for spread in &code.spreads {
            for &value in spread
                .counts
                .iter()
                .chain(spread.orders.iter().filter(|_| spread.counts.is_none()))
            {
                asked.series(value, Per::Turn);
            }
        }
        asked.ending = every_turn.zip(
            code.ending
                .map(|ending| asked.place(ending.ends, Per::Turn)),
        );
        if detail {
            asked.ask_for_distributions(code);
        }
        asked.sample_whole_games_where_needed();
        asked.settled = settled::find(&asked);
        for (series, _) in asked.settled.iter().flat_map(|settled| &settled.series) {
            asked.series[*series].is_settled = true;
        }
        asked
    }

    fn series(&mut self, value: Value, per: Per) -> usize {
        *self.indexes.entry((value, per)).or_insert_with(|| {
            // A turn that may never be played is no fresh draw.
            let independent =
                self.code.ending.is_none() && self.remembers.get(value.index()) == Some(&false);
            self.series.push(Series {
                value,
                per,
                bounds: self.code.bounds(value),
                independent,
                is_sampled_by_turn: independent && per == Per::Turn,
                is_settled: false,
            });
            self.series.len() - 1
        })
    }

    /// The index of a value among those that are read. No series may be added after this.
    fn place(&mut self, value: Value, per: Per) -> usize {
        *self.indexes.entry((value, per)).or_insert_with(|| {
            self.others.push(value);
            self.series.len() + self.others.len() - 1
        })
    }

    fn add(&mut self, op: Op, low: i64, high: i64) -> Value {
        *self
            .added
            .entry(op.clone())
            .or_insert_with(|| self.code.append(op, low, high))
    }

    fn constant(&mut self, number: i64) -> Value {
        self.add(Op::Constant(number), number, number)
    }

    /// The value where it counts, and elsewhere this number.
    fn masked(&mut self, value: Value, counts: Option<Value>, number: i64) -> Value {
        let Some(when) = counts else { return value };
        let (Bounds { low, high }, otherwise) = (self.code.bounds(value), self.constant(number));
        match self.code.op(when) {
            Op::Constant(0) => otherwise,
            _ if (low, high) == (number, number) => value,
            _ => self.add(
                Op::Select {
                    when,
                    then: value,
                    otherwise,
                },
                low.min(number),
                high.max(number),
            ),
        }
    }

    fn pair(&mut self, pair: Pair) -> usize {
        self.pairs.push(pair);
        self.pairs.len() - 1
    }

    fn ask_for_mean(&mut self, reading: &Reading, every_turn: Option<usize>) -> Answer {
        let Reading { per, counts, .. } = *reading;
        let mut summed = |value| {
            let masked = self.masked(value, counts, 0);
            self.series(masked, per)
        };
        let (top, bottom) = (summed(reading.value), reading.over.map(summed));
        let counted = counts
            .map(|counts| self.series(counts, per))
            .or(every_turn.filter(|_| per == Per::Turn));
        let turns = counted.filter(|_| per == Per::Turn && bottom.is_none());
        Answer {
            series: top,
            share: bottom.map(|bottom| {
                self.pair(Pair {
                    top,
                    bottom,
                    is_by_turn: per == Per::Turn,
                })
            }),
            counted,
            per_turn: turns.map(|bottom| {
                self.pair(Pair {
                    top,
                    bottom,
                    is_by_turn: false,
                })
            }),
            distribution: None,
        }
    }

    fn distribution(
        &mut self,
        values: &[Value],
        per: Per,
        counts: Option<Value>,
        from_spread: Option<(usize, Value)>,
    ) -> usize {
        let left_out = counts.map(|_| self.code.bounds(values[0]).low - 1);
        let mut of = Vec::new();
        for (index, &value) in values.iter().enumerate().filter(|_| from_spread.is_none()) {
            let value = self.masked(value, counts.filter(|_| index == 0), left_out.unwrap_or(0));
            of.push(self.place(value, per));
        }
        let every_turn = self
            .ending
            .map(|(series, _)| series)
            .filter(|_| per == Per::Turn);
        let counted = counts
            .map(|counts| self.indexes[&(counts, per)])
            .or(every_turn);
        let independent =
            counted.is_none() && values.iter().all(|value| !self.remembers[value.index()]);
        self.distributions.push(Distribution {
            of,
            per,
            independent,
            counted,
            left_out,
            from_spread,
        });
        self.distributions.len() - 1
    }

    fn ask_for_distributions(&mut self, code: &Code) {
        for Spread { orders, counts } in &code.spreads {
            let distribution = self.distribution(orders, Per::Turn, *counts, None);
            self.spreads.push(AskedSpread {
                distribution,
                orders: orders.clone(),
                followers: Vec::new(),
            });
        }

        // Each series gets one distribution, however many readings ask for it.
        let follows: Vec<_> = code
            .spreads
            .iter()
            .map(|spread| follows_from_a_small_spread(code, &spread.orders))
            .collect();
        let mut indexes = FxHashMap::default();
        for (
            index,
            &Reading {
                per,
                value,
                counts,
                distribution,
                ..
            },
        ) in code.readings.iter().enumerate()
        {
            if distribution && code.bounds(value) != (Bounds { low: 0, high: 1 }) {
                let settles = |&spread: &usize| {
                    per == Per::Turn
                        && code.spreads[spread].counts == counts
                        && follows[spread][value.index()]
                };
                let from_spread = (0..follows.len())
                    .find(settles)
                    .map(|spread| (spread, value));
                let known = indexes.entry((value, per, counts));
                self.answers[index].distribution = Some(
                    *known.or_insert_with(|| self.distribution(&[value], per, counts, from_spread)),
                );
            }
        }

        for (index, spread) in self.spreads.iter_mut().enumerate() {
            let derived = self.distributions.iter().filter_map(|it| it.from_spread);
            let derived = derived.filter_map(|(own, value)| (own == index).then_some(value));
            spread.followers = between(code, &spread.orders, derived.collect());
        }
    }

    /// The turns that count are judged from whole games, and so is all that is divided by them.
    fn sample_whole_games_where_needed(&mut self) {
        let mut by_turn: Vec<_> = self.series.iter().map(|it| it.is_sampled_by_turn).collect();
        for answer in &self.answers {
            if let Some(counted) = answer.counted {
                (by_turn[counted], by_turn[answer.series]) = (false, false);
            }
        }
        for counted in self.distributions.iter().filter_map(|it| it.counted) {
            by_turn[counted] = false;
        }
        self.even_out_pairs(&mut by_turn, false);
        for (series, by_turn) in self.series.iter_mut().zip(by_turn) {
            series.is_sampled_by_turn = by_turn;
        }
    }

    /// The two series of a pair must be summed in one way. Where they differ, both get the `plain` way.
    pub fn even_out_pairs<Way: Copy + PartialEq>(&self, ways: &mut [Way], plain: Way) {
        while let Some(pair) = self.pairs.iter().find(|it| ways[it.top] != ways[it.bottom]) {
            (ways[pair.top], ways[pair.bottom]) = (plain, plain);
        }
    }

    /// All that are read at the end of a turn.
    pub fn values(&self) -> Vec<Value> {
        let summed = self.series.iter().map(|series| series.value);
        summed.chain(self.others.iter().copied()).collect()
    }

    /// Those, with how often each is needed. Nothing needs a settled series, but a game is the least.
    pub fn read(&self) -> Vec<(Value, Per)> {
        let mut read: Vec<_> = self
            .values()
            .into_iter()
            .map(|it| (it, Per::Game))
            .collect();
        let is_summed = |series: &Series| series.per == Per::Turn && !series.is_settled;
        let summed = (0..self.series.len()).filter(|&index| is_summed(&self.series[index]));
        let counted = self.distributions.iter().filter(|it| it.per == Per::Turn);
        let counted = counted.flat_map(|distribution| distribution.of.iter().copied());
        for index in summed
            .chain(counted)
            .chain(self.ending.map(|(_, ends)| ends))
        {
            read[index].1 = Per::Turn;
        }
        read
    }

    /// How many times a game of full length is read.
    pub fn readings_per_game(&self, per: Per) -> u32 {
        if per == Per::Turn { self.code.turns } else { 1 }
    }
}
