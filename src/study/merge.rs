//! Merges the two engines' answers into one record for each measure.

use super::engines::Worked;
use super::show::has_mean;
use crate::conclusions::is_well_seen;
use crate::exact::{Denominator, SolvedReading};
use crate::records::{
    CutOff, DistributionRow, Figure, Fraction, MeasureResult, Outcome, SpreadRow,
};
use crate::rules::code::Per;
use crate::rules::{MeasureKind, Program, Role};
use crate::simulate::{SampledChances, SampledReading};
use crate::stats::Estimate;
use std::sync::Arc;

/// A distribution or spread keeps this many of its likeliest rows.
const MOST_ROWS: usize = 10_000;

impl Worked {
    fn readings(&self, place: usize) -> (Option<&SampledReading>, Option<&SolvedReading>) {
        let exact = self
            .solved
            .as_ref()
            .and_then(|solved| solved.readings[place].as_ref().ok());
        let sampled = self
            .sampled
            .as_ref()
            .map(|sampled| &sampled.readings[place]);
        // The solver may have reached the mean, and not the distribution or the turns.
        let adds_rows = |sampled: &SampledReading| {
            exact.is_none_or(|exact| {
                exact.distribution.is_empty() && !sampled.distribution.rows.is_empty()
                    || exact.by_turn.is_empty() && !sampled.by_turn.is_empty()
            })
        };
        (
            sampled.filter(|sampled| self.keep_both || adds_rows(sampled)),
            exact,
        )
    }

    pub fn games(&self) -> Option<u64> {
        self.sampled.as_ref().map(|sampled| sampled.games)
    }

    fn both(&self, simulated: Option<Estimate>, exact: Option<f64>) -> Figure {
        Figure {
            simulated,
            exact,
            games: simulated.and(self.games()),
            ..Figure::default()
        }
    }

    fn mean(&self, index: usize) -> Figure {
        let (sampled, exact) = self.readings(index);
        match exact {
            // A share whose bottom is truly 0 has no value, whatever a sample made of it.
            Some(SolvedReading { mean: None, .. }) => Figure::default(),
            _ => self.both(
                sampled.and_then(|sampled| sampled.mean),
                exact.and_then(|exact| exact.mean),
            ),
        }
    }

    /// The mean of the measure at this index in the program. For a `first(...)` the program must
    /// have its distribution, or the chance that it never happens, which always comes next.
    pub fn figure(&self, program: &Program, index: usize) -> Figure {
        if let Some(given) = program.given_figure(index) {
            return Figure::exact(given);
        }
        let (mean, turns) = (self.mean(index), program.code.turns);
        if program.measures[index].kind != MeasureKind::FirstTurn {
            return mean;
        }
        if program.length.fixed().is_none() {
            return Figure {
                left_out: self.mean(index + 1).value().unwrap_or(0.0),
                ..mean
            };
        }
        let never = if program.code.readings[index].distribution {
            let rows = self.chances(index).rows;
            let last = rows.last().filter(|(turn, _)| *turn > turns.into());
            last.and_then(|(_, chance)| chance.value())
        } else {
            self.mean(index + 1).value()
        };
        let never = never.unwrap_or(0.0);
        Figure {
            cut_off: Some(CutOff { turns, never }),
            ..mean
        }
    }

    pub fn measures(&self, program: &Program) -> Vec<MeasureResult> {
        let indexes = 0..program.measures.len();
        indexes.map(|index| self.measure(program, index)).collect()
    }

    pub fn measure(&self, program: &Program, index: usize) -> MeasureResult {
        let measure = program.measures[index].clone();
        let (figure, by_turn) = if has_mean(&measure) {
            // `at_random` is of the whole game, though it may be read as its goal is, in each turn.
            let by_turn = (measure.per == Per::Turn).then(|| self.by_turn(index));
            (self.figure(program, index), by_turn.unwrap_or_default())
        } else {
            Default::default()
        };
        let words = (measure.kind == MeasureKind::Word).then_some(&program.words[..]);
        let reading = program.code.readings[index];
        // With turns left out, a chance is a ratio of two others.
        let has_ways = measure.role == Role::Stall && reading.counts.is_none();
        let ways = has_ways.then(|| Denominator::of_chances(&program.code, reading.value));
        MeasureResult {
            fraction: Fraction::of(figure, ways.flatten()),
            distribution: distribution(self.chances(index), words),
            measure: Arc::new(measure),
            figure,
            by_turn,
        }
    }

    /// The chance of an outcome that a measure's distribution has no row for.
    pub fn unlisted(&self, index: usize) -> Figure {
        let (sampled, exact) = self.readings(index);
        let is_solved = exact.is_some_and(|exact| !exact.distribution.is_empty());
        let unseen = sampled.map(|sampled| sampled.distribution.unseen);
        self.both(unseen, is_solved.then_some(0.0))
    }

    pub fn spread(&self) -> Vec<SpreadRow> {
        let solved = self.solved.as_ref();
        let exact = solved.and_then(|solved| solved.spread.as_deref().ok());
        let sampled = (self.sampled.as_ref()).filter(|_| self.keep_both || exact.is_none());
        let Chances {
            mut rows,
            mut left_out,
        } = self.merge(sampled.and_then(|sampled| sampled.spreads.first()), exact);
        rows.retain(|(orders, _)| !orders.is_empty());
        rows.sort_unstable_by_key(|(orders, chance)| (likeliest_first(chance), *orders));
        // Rare rows that outlasted the simulator's cut did so by luck, which their figures hide.
        if let Some(cut) = left_out.filter(|_| !rows.iter().all(|row| is_well_seen(row.1))) {
            rows.retain(|(_, chance)| is_well_seen(*chance));
            let kept: Vec<Figure> = rows.iter().map(|(_, chance)| *chance).collect();
            let rest = Figure::sum(&kept, cut).simulated.map(Estimate::complement);
            left_out = Some(self.both(rest, None));
        }
        let other = other(&rows[rows.len().min(MOST_ROWS)..], left_out);
        let listed = rows
            .into_iter()
            .take(MOST_ROWS)
            .map(|(orders, chance)| (Some(orders.clone()), chance));
        let all = listed.chain(other.map(|chance| (None, chance)));
        all.map(|(orders, chance)| SpreadRow { orders, chance })
            .collect()
    }

    fn by_turn(&self, index: usize) -> Vec<Figure> {
        let (sampled, exact) = self.readings(index);
        let sampled = sampled.map_or(&[][..], |sampled| &sampled.by_turn);
        let exact = exact.map_or(&[][..], |exact| &exact.by_turn);
        let figure = |turn| {
            self.both(
                sampled.get(turn).copied().flatten(),
                exact.get(turn).copied().flatten(),
            )
        };
        // Only the solver knows for sure at which turn games become too rare.
        let turns = if exact.is_empty() {
            sampled.len()
        } else {
            exact.len()
        };
        (0..turns).map(figure).collect()
    }

    pub(super) fn chances(&self, index: usize) -> Chances<i64> {
        let (sampled, exact) = self.readings(index);
        let Chances { rows, left_out } = self.merge(
            sampled.map(|sampled| &sampled.distribution),
            exact.map(|exact| &exact.distribution[..]),
        );
        let rows = rows.into_iter().map(|(&value, chance)| (value, chance));
        Chances {
            rows: rows.collect(),
            left_out,
        }
    }

    fn merge<'a, Outcome: Ord>(
        &self,
        sampled: Option<&'a SampledChances<Outcome>>,
        exact: Option<&'a [(Outcome, f64)]>,
    ) -> Chances<&'a Outcome> {
        let sampled = sampled.filter(|it| !it.rows.is_empty() || it.other.is_some());
        let exact = exact.filter(|rows| !rows.is_empty());
        // Only a simulator that kept every row knows that an outcome was never seen.
        let complete = sampled.filter(|sampled| sampled.other.is_none());
        let unseen = complete.map(|sampled| sampled.unseen);
        // The solver's may be a million rows, so they are neither copied nor put in a map.
        let known = exact.unwrap_or_default();
        let mut rows: Vec<_> = (known.iter())
            .map(|(outcome, chance)| (outcome, self.both(unseen, Some(*chance))))
            .collect();
        for (outcome, seen) in sampled.iter().flat_map(|sampled| &sampled.rows) {
            match known.binary_search_by(|(other, _)| other.cmp(outcome)) {
                Ok(row) => rows[row].1 = self.both(Some(*seen), Some(known[row].1)),
                Err(_) => rows.push((outcome, self.both(Some(*seen), None))),
            }
        }
        rows.sort_unstable_by_key(|&(outcome, _)| outcome);
        let left_out = sampled
            .and_then(|sampled| sampled.other)
            .filter(|_| exact.is_none());
        Chances {
            rows,
            left_out: left_out.map(|other| self.both(Some(other), None)),
        }
    }
}

pub(super) struct Chances<Outcome> {
    /// By rising outcome.
    pub rows: Vec<(Outcome, Figure)>,
    /// What neither engine has a row for.
    pub left_out: Option<Figure>,
}

/// A key that sorts by falling chance, and leaves chances that differ only by rounding in their
/// order.
fn likeliest_first(chance: &Figure) -> std::cmp::Reverse<u64> {
    const LAST_BITS: u32 = 20;
    std::cmp::Reverse(
        (chance.value().unwrap_or(0.0).to_bits() + (1 << (LAST_BITS - 1))) >> LAST_BITS,
    )
}

/// The `other` row, for the rows that are cut and whatever the simulator had cut already.
fn other<Outcome>(cut: &[(Outcome, Figure)], left_out: Option<Figure>) -> Option<Figure> {
    let exact = || cut.iter().filter_map(|(_, chance)| chance.exact).sum();
    left_out.or_else(|| (!cut.is_empty()).then(|| Figure::exact(exact())))
}

fn distribution(
    Chances { rows, left_out }: Chances<i64>,
    words: Option<&[String]>,
) -> Vec<DistributionRow> {
    let chances: Vec<f64> = rows
        .iter()
        .map(|(_, chance)| chance.value().unwrap_or(0.0))
        .collect();
    let at_most = running_chance(chances.iter());
    let at_least = running_chance(chances.iter().rev());
    let has_tails = words.is_none() && left_out.is_none();
    let mut ranked: Vec<(usize, Figure)> =
        rows.iter().map(|(_, chance)| *chance).enumerate().collect();
    ranked.sort_by_key(|(_, chance)| likeliest_first(chance));
    let cut = ranked.split_off(ranked.len().min(MOST_ROWS));
    ranked.sort_by_key(|(place, _)| *place);
    let row = |(place, chance): (usize, Figure)| {
        let value = rows[place].0;
        let word = words.and_then(|words| words.get(usize::try_from(value).ok()?));
        DistributionRow {
            outcome: word.map_or(Outcome::Number(value), |word| Outcome::Word(word.clone())),
            chance,
            at_least: has_tails.then(|| at_least[rows.len() - 1 - place]),
            at_most: has_tails.then(|| at_most[place]),
        }
    };
    let other = other(&cut, left_out);
    let other = other.map(|chance| DistributionRow {
        outcome: Outcome::Other,
        chance,
        at_least: None,
        at_most: None,
    });
    ranked.into_iter().map(row).chain(other).collect()
}

/// The sums so far, of which only the last is a certainty.
fn running_chance<'a>(chances: impl Iterator<Item = &'a f64>) -> Vec<f64> {
    let mut sum = 0.0;
    let add = |chance| {
        sum = f64::min(sum + chance, 1f64.next_down());
        sum
    };
    let mut sums: Vec<f64> = chances.map(add).collect();
    if let Some(whole) = sums.last_mut() {
        *whole = 1.0;
    }
    sums
}
